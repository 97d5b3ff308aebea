"""The family engine: parts, named mistakes, pinned evaluation and redraws."""

from srmgen.problem.family import Family
from srmgen.problem.part import part, step
from srmgen.problem.rng import Options, Rng

__all__ = ["Family", "Options", "Rng", "part", "step"]
