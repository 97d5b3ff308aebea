"""What the families on diagnostics, selection and shrinkage share."""

from collections.abc import Iterable

from srmgen.errors import require
from srmgen.exact.compare import sign
from srmgen.exact.numbers import Number, number
from srmgen.exact.values import entries, largest
from srmgen.families.in_story import InStory

MAX_COUNT = 10**6


def least(values: Iterable[Number]) -> int:
    """The index of the least. A tie is undefined."""
    return largest(-value for value in values)


def islr_cp(rss: Number, d: int, variance: Number, n: int, charge: Number | int = 2) -> Number:
    """Mallows' Cp as ISLR scales it. A `charge` of ln n for each predictor gives its BIC."""
    return rss / n + charge * (d * variance / n)


class LinearModel(InStory):
    topic = "linear"

    def validate(self) -> None:
        """No given here has an entry for each of the story's variables."""

    @property
    def response(self) -> str:
        return self.story.outcome.with_unit

    def require_positive(self, *names: str) -> None:
        for name in names:
            value = getattr(self, name)
            values = entries(number(value) if isinstance(value, int) else value)
            require(all(sign(entry) > 0 for entry in values), f"{name} must be positive.")

    @staticmethod
    def require_sample(n: int, k: int, spare: int = 1) -> None:
        """`spare` is the least number of residual degrees of freedom."""
        require(k >= 1, "there must be at least one predictor.")
        fewest = k + 1 + spare
        require(n >= fewest, f"n must be at least {fewest} for this many predictors.")
        require(n <= MAX_COUNT, f"n must be at most {MAX_COUNT}.")
