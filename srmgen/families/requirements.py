"""The usual limits on typed givens, each with its message."""

from itertools import pairwise
from typing import ClassVar

from srmgen.errors import require
from srmgen.exact.compare import compare, sign
from srmgen.exact.numbers import number
from srmgen.exact.values import Matrix, Vector, entries
from srmgen.problem import Family

_MAX_PREDICTORS = 100


def never_rises(values: Vector) -> bool:
    return all(compare(a, b) >= 0 for a, b in pairwise(values))


def is_positive_definite(matrix: Matrix) -> bool:
    """Every pivot of Gaussian elimination is positive."""
    rows = list(matrix)
    for index in range(len(rows)):
        pivot = rows[index]
        if pivot[index] <= 0:
            return False
        rows = [row - pivot * (row[index] / pivot[index]) for row in rows]
    return True


class Validated(Family):
    """A family whose `validate` can state a limit by the name of the given."""

    most_observations: ClassVar[int] = 10_000

    def require_between(self, name: str, least: int, most: int) -> None:
        require(least <= getattr(self, name) <= most, f"{name} must be from {least} to {most}.")

    def require_index(self, name: str, most: int) -> None:
        self.require_between(name, 1, most)

    def require_positive(self, *names: str) -> None:
        for name in names:
            value = getattr(self, name)
            values = entries(number(value) if isinstance(value, int) else value)
            require(all(sign(entry) > 0 for entry in values), f"{name} must be positive.")

    def require_proportion(self, name: str) -> None:
        require(0 < getattr(self, name) < 1, f"{name} must be between 0 and 1.")

    def require_sample(self, k: int, spare: int = 1) -> None:
        """That `n` leaves `spare` degrees of freedom after an intercept and `k` predictors."""
        require(1 <= k <= _MAX_PREDICTORS, f"k must be from 1 to {_MAX_PREDICTORS}.")
        self.require_between("n", k + 1 + spare, self.most_observations)
