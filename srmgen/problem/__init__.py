"""The family engine: parts, named mistakes, pinned evaluation and redraws."""

from srmgen.problem.family import Family
from srmgen.problem.part import part, step
from srmgen.problem.possible import COUNT, NOT_NEGATIVE, PROPORTION, SIGNED_UNIT, Possible
from srmgen.problem.rng import Options, Rng

__all__ = [
    "COUNT",
    "NOT_NEGATIVE",
    "PROPORTION",
    "SIGNED_UNIT",
    "Family",
    "Options",
    "Possible",
    "Rng",
    "part",
    "step",
]
