"""Everything that an instructor's own family may import."""

from srmgen.errors import require
from srmgen.exact.compare import absolute, exp, ln, rounded, sqrt
from srmgen.exact.numbers import Number, fraction
from srmgen.exact.values import Choice, Matrix, Vector, largest
from srmgen.problem import (
    COUNT,
    NOT_NEGATIVE,
    PROPORTION,
    SIGNED_UNIT,
    Family,
    Options,
    Possible,
    Rng,
    part,
    step,
)
from srmgen.problem.figure import Axis, Dots, Figure, Label, Line, point

__all__ = [
    "COUNT",
    "NOT_NEGATIVE",
    "PROPORTION",
    "SIGNED_UNIT",
    "Axis",
    "Choice",
    "Dots",
    "Family",
    "Figure",
    "Label",
    "Line",
    "Matrix",
    "Number",
    "Options",
    "Possible",
    "Rng",
    "Vector",
    "absolute",
    "exp",
    "fraction",
    "largest",
    "ln",
    "part",
    "point",
    "require",
    "rounded",
    "sqrt",
    "step",
]
