"""Unit vectors and orthonormal sets of them."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from math import gcd, lcm

import sympy

from srmgen.errors import InputError
from srmgen.exact.compare import compare, sign
from srmgen.exact.numbers import ONE, Number, tidy
from srmgen.exact.values import Matrix, Vector


class Direction(Vector):
    """A unit vector. It prints in fractions, so that its length can be checked by eye."""

    __slots__ = ()

    @classmethod
    def along(cls, entries: Iterable[Number | int]) -> "Direction":
        vector = Vector(entries)
        return cls(vector / vector.length)


class Directions(Matrix):
    """Orthonormal directions, one row for each component."""

    __slots__ = ()

    def __init__(self, rows: Iterable[Iterable[Number | int]]) -> None:
        super().__init__(row if isinstance(row, Direction) else Direction(row) for row in rows)

    def first(self, count: int) -> "Directions":
        return Directions(self.rows[:count])


@lru_cache(maxsize=1024)
def over_denominator(vector: Vector) -> tuple[Vector, Number]:
    """Whole numbers and one divisor that give `vector`, as (1, 2) and √5; else itself and 1."""
    terms = [entry.as_coeff_Mul() for entry in vector]
    surds = {surd for coefficient, surd in terms if coefficient != 0}
    if len(surds) != 1 or not ((surd := surds.pop()) ** 2).is_Rational:
        return Vector(vector), ONE
    denominator = lcm(*(coefficient.q for coefficient, _ in terms))
    whole = [c.p * denominator // c.q for c, _ in terms]
    divisor = sympy.Integer(denominator) / surd
    if surd is not ONE:
        common = gcd(*whole)
        whole, divisor = [entry // common for entry in whole], divisor / common
        if not (divisor**2).is_Integer:
            return Vector(vector), ONE
    return Vector(whole), divisor


def require_orthonormal(vectors: Iterable[Vector]) -> None:
    """Raise an InputError that says which vector is not a unit vector, or not perpendicular."""
    numbered = list(enumerate(vectors, 1))
    for index, vector in numbered:
        if compare(vector.squared_length, ONE):
            name = f"direction {index}" if len(numbered) > 1 else "the direction"
            raise InputError(
                f"{name} is not a unit vector: its squared length is "
                f"{tidy(vector.squared_length)}, not 1. Directions must be exactly orthonormal; "
                "write them as (3/5, 4/5) or (1, 1)/sqrt(2)."
            )
    for (i, first), (j, second) in combinations(numbered, 2):
        if sign(first.dot(second)):
            raise InputError(
                f"directions {i} and {j} are not perpendicular: their dot product is "
                f"{tidy(first.dot(second))}, not 0. Directions must be exactly orthonormal."
            )
