"""What the time series families share: limits, a table by time, and ways to draw a series."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import accumulate
from math import lcm, log10
from typing import Any

from srmgen.authoring import (
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Vector,
    entries,
    fraction,
    number,
    numbered_table,
    require,
    sqrt,
    tex,
)

MAX_LEAD = 200
SHORT: dict[str, Any] = {"rational": True, "above": -(10**12), "below": 10**12}
POSITIVE: dict[str, Any] = {**SHORT, "above": 0}
# Wrong forecasts are a few units off; options that differed by half would give the key away.
LEVEL = Possible(spread=5)
TAIL = fraction(1, 40)  # beyond each end of a 95% interval
REVERSED = "You took forecast minus actual, which changes the sign."
_MOST_DIGITS = 1500


def require_short(problem: Family, factor: Number = 1, steps: int = 0) -> None:
    """Refuse fractions that make a key too long to store, with `factor` used `steps` times."""
    values = (value for value in problem.givens.values() if isinstance(value, Number | Vector))
    common = lcm(*(entry.q for value in values for entry in entries(value)))
    digits = 4 * log10(common) + steps * log10(number(factor).q)
    require(digits < _MOST_DIGITS, "these givens have too many digits. Round them.")


def by_time(rows: Mapping[str, Iterable[object]], first: int = 1) -> str:
    """A table with a column for each time, from time `first` on."""
    return numbered_table("Time $t$", rows, first)


def in_cycles(story: Story, base: int) -> Story:
    """The story, told by the quarter if a cycle has four periods."""
    return replace(story, subject="quarter") if base == 4 else story


def term(coefficient: Number, symbol: str) -> str:
    """A later term of an equation, with its sign."""
    size = "" if abs(coefficient) == 1 else tex(abs(coefficient))
    return f" {'-' if coefficient < 0 else '+'} {size} {symbol}" if coefficient else ""


def lagged_pairs(series: Vector, lag: int) -> tuple[Vector, Vector]:
    """The earlier and the later value of each pair that is `lag` apart."""
    return Vector(series.entries[:-lag]), Vector(series.entries[lag:])


def changes_in(series: Vector) -> Vector:
    earlier, later = lagged_pairs(series, 1)
    return later - earlier


def autocorrelation_of(centered: Vector, lag: int) -> Number:
    """The sample autocorrelation of a series whose mean has already been subtracted."""
    earlier, later = lagged_pairs(centered, lag)
    return earlier.dot(later) / centered.squared_length


def ar1_path(intercept: Number, slope: Number, last: Number, lead: int) -> list[Number]:
    """The latest value, and the forecast at each lead."""
    return list(accumulate(range(lead), lambda y, _: intercept + slope * y, initial=last))


def ar1_residuals(series: Vector, intercept: Number, slope: Number) -> Vector:
    earlier, later = lagged_pairs(series, 1)
    return later - (earlier * slope + intercept)


def ar1_standard_error(variance: Number, slope: Number, lead: int) -> Number:
    return sqrt(variance * sum((slope ** (2 * j) for j in range(1, lead)), 1))


def blend(w: Number, new: Number, past: Number) -> Number:
    """One step of exponential smoothing, with the weight `w` on the past."""
    return (1 - w) * new + w * past


def near(value: Number) -> Possible:
    return Possible(spread=max(float(abs(value)) / 4, 2))


def within_range(values: Vector) -> Possible:
    """Keep the options for an average near the range of the values averaged."""
    return Possible(likely=(min(values) - 1, max(values) + 1), spread=3)


def same_side(value: Number) -> Possible:
    """Give the options for a rate of change its own sign, which is plain from the data."""
    return Possible(likely=(0, 10 * value) if value > 0 else (10 * value - 1, 0))


def draw_level(rng: Rng, options: Options) -> int:
    return options.story.outcome.typical + rng.randint(-9, 9)


def draw_deviations(rng: Rng, count: int, limit: int, whole_variance: bool = False) -> list[int]:
    """Search for whole numbers that add up to zero, so that a mean is whole."""
    while True:  # Redrawing a whole problem for this one ingredient would be slow.
        drawn = [rng.randint(-limit, limit) for _ in range(count - 1)]
        drawn.append(-sum(drawn))
        is_friendly = not whole_variance or sum(d * d for d in drawn) % (count - 1) == 0
        if abs(drawn[-1]) <= limit and len(set(drawn)) > 2 and is_friendly:
            return drawn
