"""Forecasts from a random walk with drift."""

from itertools import accumulate
from typing import Self

from srmgen.authoring import (
    MOST_VALUES,
    NO_SERIES,
    NOT_NEGATIVE,
    Family,
    Figure,
    Number,
    Options,
    Rng,
    Story,
    Vector,
    given,
    mean,
    part,
    sample_variance,
    sqrt,
    step,
)
from srmgen.families.time_series import rules
from srmgen.families.time_series.common import (
    LEVEL,
    MAX_LEAD,
    SHORT,
    by_time,
    changes_in,
    draw_deviations,
    draw_level,
    require_short,
    same_side,
)
from srmgen.families.time_series.figures import series_plot

_MODEL = """The series is modeled as a random walk with drift, whose changes are $c_t$. Standard
        errors ignore the error in the estimated drift."""


def _draw_changes(rng: Rng, options: Options) -> Vector:
    count, limit = (rng.randint(6, 7), 6) if options.hard else (rng.randint(4, 5), 4)
    drift = rng.choice((-2, 2, 3, 4, 5))
    return Vector(draw_deviations(rng, count, limit, not options.hard)) + drift


class RandomWalk(Family):
    id = "ts-random-walk"
    title = "Forecasting a random walk"
    topic = "time-series"
    syllabus = ("Frees 7.3", "Frees 7.4")
    calculator = True
    prose_helpers = (by_time,)
    check = r"""The changes add up to the whole rise or fall of the series, so the drift is also
        $(<< last >> - << operand(levels[0]) >>)/<< n - 1 >>$."""
    trap = r"""Multiplying $s_c$ by the lead. It is the variances of the future changes that add,
        so the standard error grows with the square root of the lead."""

    story: Story = NO_SERIES
    lead: int = given(1, least=1, most=MAX_LEAD)

    def validate(self) -> None:
        require_short(self)

    @step
    def levels(self) -> Vector:
        """The values of the series, from time 1."""
        raise NotImplementedError

    @step
    def differences(self) -> Vector:
        return changes_in(self.levels)

    @step
    def n(self) -> int:
        return len(self.levels)

    @step
    def last(self) -> Number:
        return self.levels[-1]

    @step
    def centered(self) -> Vector:
        return self.differences - self.drift

    @part(
        "Estimate the drift, the mean change per << story.subject >>.",
        possible=lambda self: same_side(self.drift),
        rule=rules.DRIFT,
    )
    def drift(self) -> Number:
        r"""Average the << n - 1 >> changes from one << story.subject >> to the next.
        $$\bar c = << arithmetic("drift") >>$$"""
        return mean(self.differences)

    @part("Find the forecast of $y_{<< n + lead >>}$.", possible=LEVEL, rule=rules.WALK_FORECAST)
    def forecast(self) -> Number:
        r"""Start from the last value, $y_{<< n >>} = << last >>$, and add the drift once for
        each step ahead. $$\hat y_{<< n + lead >>} = << arithmetic("forecast") >>$$"""
        return self.last + self.lead * self.drift

    @forecast.mistake(title="Left out the drift")
    def no_drift(self) -> Number:
        """You carried the last value forward with no drift."""
        return self.last

    @forecast.mistake(title="Went only one step ahead")
    def one_step_only(self) -> Number | None:
        """You added the drift only once. Add it for each step ahead."""
        return self.last + self.drift if self.lead > 1 else None

    @part(
        "Find $s_c^2$, the sample variance of the changes.",
        possible=NOT_NEGATIVE,
        rule=rules.SAMPLE_VARIANCE,
    )
    def variance(self) -> Number:
        """Subtract the drift from each change, square, and add.
        $$s_c^2 = << worked(over(squares(centered)[-1], (n - 1) ~ " - 1"), variance) >>$$"""
        return self.centered.squared_length / (len(self.differences) - 1)

    @variance.alternative
    def variance_by_shortcut(self) -> Number:
        count = len(self.differences)
        return (self.differences.squared_length - count * self.drift**2) / (count - 1)

    @variance.mistake(title="Used the divisor $n$")
    def divisor_n(self) -> Number:
        """You divided by the number of changes. Divide by one less."""
        return self.centered.squared_length / len(self.differences)

    @variance.mistake(title="Used levels, not changes")
    def sd_of_levels(self) -> Number:
        """You measured the spread of the series itself. Use its changes."""
        return sample_variance(self.levels)

    @part(
        "Find the standard error of the forecast of $y_{<< n + lead >>}$.",
        possible=NOT_NEGATIVE,
        rule=rules.WALK_ERROR,
        demand="chain",
    )
    def standard_error(self) -> Number:
        r"""The future changes are independent, so each of the $l$ steps ahead adds $s_c^2$
        to the variance. $$<< arithmetic("standard_error") >>$$"""
        return sqrt(self.lead * self.variance)

    @standard_error.mistake(title="Multiplied by the whole lead")
    def se_times_lead(self) -> Number | None:
        """You multiplied $s_c$ by the lead. Multiply by the lead's square root."""
        return self.lead * sqrt(self.variance) if self.lead > 1 else None

    @standard_error.mistake(title="Ignored the lead")
    def se_ignores_lead(self) -> Number | None:
        """You used $s_c$ alone, which is the error only one step ahead."""
        return sqrt(self.variance) if self.lead > 1 else None


class FromLevels(RandomWalk):
    form = "levels"
    legend = """`series` holds the values in time order; or give the first as `start`, then the
        `changes`, and optionally the `actual` value at the time forecast. `lead` is how many
        periods past the end to forecast."""
    goals = ("forecast", "standard_error", "upper")
    stem = '<< story.tracking >> << by_time({"$y_t$": series}) >> ' + _MODEL

    series: Vector = given(length=(3, MOST_VALUES), **SHORT)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        series = Vector(accumulate(_draw_changes(rng, options), initial=draw_level(rng, options)))
        return cls(series=series, lead=rng.randint(2, 6))

    @step
    def levels(self) -> Vector:
        return self.series

    @step
    def plot(self) -> Figure:
        def path(errors: int) -> list[float]:
            last, drift, variance = map(float, (self.last, self.drift, self.variance))
            return [last + k * drift + errors * (k * variance) ** 0.5 for k in range(self.lead + 1)]

        paths = {"forecast": path(0), "upper limit": path(2), "lower limit": path(-2)}
        return series_plot(self.series, paths, self.n)

    @RandomWalk.drift.mistake(title="Counted values, not changes", sometimes=True)
    def counted_values(self) -> Number:
        """You divided by the number of values. There is one change fewer."""
        return self.differences.total / self.n

    @part(
        r"""Find the upper end of the approximate $95\%$ prediction interval for
        $y_{<< n + lead >>}$, using 2 standard errors.""",
        title="the upper end of the interval",
        possible=LEVEL,
        rule=rules.INTERVAL,
        demand="chain",
    )
    def upper(self) -> Number:
        """Add two standard errors to the forecast. $$<< arithmetic("upper") >>$$
        The interval widens with the lead, but ever more slowly. << plot >>"""
        return self.forecast + 2 * self.standard_error


class FromChanges(RandomWalk):
    form = "changes"
    goals = ("forecast", "standard_error", "error")
    stem = f"""<< story.tracking >> The series starts at $y_1 = << start >>$, and then changes by
        these amounts. << by_time({{"$c_t$": changes}}, first=2) >> {_MODEL}"""

    start: Number = given(**SHORT)
    changes: Vector = given(length=(2, MOST_VALUES), **SHORT)
    actual: Number | None = given(None, **SHORT)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        changes, lead = _draw_changes(rng, options), rng.randint(2, 6)
        start = draw_level(rng, options)
        actual = start + changes.total + lead * mean(changes) + rng.nonzero(7)
        return cls(start=start, changes=changes, lead=lead, actual=actual)

    @step
    def levels(self) -> Vector:
        return Vector(accumulate(self.changes, initial=self.start))

    @RandomWalk.forecast.mistake(title="Began at the first value", sometimes=True)
    def from_the_start(self) -> Number:
        """You began at the first value. Add the changes to it first."""
        return self.start + self.lead * self.drift

    @part(
        """Later, $y_{<< n + lead >>}$ turns out to be $<< actual >>$. Find the error of its
        forecast made at time << n >>.""",
        title="the forecast error",
        possible=LEVEL,
        rule=rules.ERROR,
    )
    def error(self) -> Number | None:
        r"""The error is positive when the series ends above its forecast.
        $$y_{<< n + lead >>} - \hat y_{<< n + lead >>} = << arithmetic("error") >>$$"""
        return None if self.actual is None else self.actual - self.forecast

    @error.mistake(title="Took forecast minus actual", sometimes=True)
    def reversed_error(self) -> Number:
        """You took forecast minus actual."""
        return self.forecast - self.actual
