"""A trend estimated from the differences of a series, or of its logarithms."""

from itertools import accumulate
from math import log10
from typing import Self

from srmgen.authoring import (
    MOST_OBSERVATIONS,
    MOST_VALUES,
    NO_SERIES,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Vector,
    deviations,
    exp,
    fraction,
    given,
    ln,
    mean,
    part,
    require,
    step,
)
from srmgen.families.time_series import rules
from srmgen.families.time_series.common import (
    LEVEL,
    MAX_LEAD,
    POSITIVE,
    SHORT,
    by_time,
    draw_deviations,
    draw_level,
    require_short,
    same_side,
)


class FromDifferences(Family):
    id = "ts-trend-from-differences"
    title = "A trend from differences"
    topic = "time-series"
    syllabus = ("Frees 7.2", "Frees 7.4")
    calculator = True
    prose_helpers = (by_time,)
    legend = """`series` holds the values in time order. Or give the `first` and `last` of `n`
        values whose logarithms are a random walk. `lead` is how far ahead to forecast."""

    story: Story = NO_SERIES
    lead: int = given(1, least=1, most=MAX_LEAD)

    def validate(self) -> None:
        require_short(self)


class AgainstLine(FromDifferences):
    form = "against-line"
    stem = """<< story.tracking >> << by_time({"$y_t$": series}) >> One model takes the differences
        of the series to be white noise with an unknown mean. Another is a linear trend in time,
        fitted by least squares."""
    trap = """Starting both forecasts from the latest value. A linear trend treats that value's
        error as passing, and goes back to the line."""

    series: Vector = given(length=(3, MOST_VALUES), **SHORT)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        drift = rng.choice((-3, 3, 4, 5, 6))
        changes = Vector(draw_deviations(rng, 4, 7 if options.hard else 5)) + drift
        series = Vector(accumulate(changes, initial=draw_level(rng, options)))
        return cls(series=series, lead=rng.randint(2, 5))

    @step
    def n(self) -> int:
        return len(self.series)

    @step
    def times(self) -> Vector:
        return deviations(Vector(range(1, self.n + 1)))

    @step
    def average(self) -> Number:
        return mean(self.series)

    @step
    def drift(self) -> Number:
        return (self.series[-1] - self.series[0]) / (self.n - 1)

    @part(
        "Find the forecast of $y_{<< n + lead >>}$ from the model for the differences.",
        title="the forecast from the differences",
        possible=LEVEL,
        rule=(rules.DRIFT, rules.WALK_FORECAST),
    )
    def walk(self) -> Number:
        r"""This model is a random walk. The differences add up to the whole change, so their mean
        is $<< arithmetic("drift") >>$. $$\hat y_{<< n + lead >>} = << arithmetic("walk") >>$$"""
        return self.series[-1] + self.lead * self.drift

    @walk.mistake(title="Counted values, not changes")
    def counted_values(self) -> Number:
        """You divided the whole change by the number of values. There is one difference fewer."""
        return self.series[-1] + self.lead * (self.series[-1] - self.series[0]) / self.n

    @part(
        "Find the slope of the linear trend.",
        possible=lambda self: same_side(self.slope),
        rule=rules.TREND_LINE,
    )
    def slope(self) -> Number:
        r"""The centered times add up to zero, so the values need no centering.
        << by_time({"$t - \\bar t$": times}) >>
        $$b_1 = << worked(over(times.dot(series), times.squared_length), slope) >>$$"""
        return self.times.dot(self.series) / self.times.squared_length

    @part(
        "Find the forecast of $y_{<< n + lead >>}$ from the linear trend.",
        title="the forecast from the line",
        possible=LEVEL,
        rule=rules.TREND_FORECAST,
    )
    def line(self) -> Number:
        r"""Follow the line from the mean of the series, which it passes at the middle time.
        $$\hat y_{<< n + lead >>} = << arithmetic("line") >>$$"""
        return self.average + self.slope * (self.n + self.lead - fraction(self.n + 1, 2))

    @line.mistake(title="Started from the latest value")
    def from_the_latest(self) -> Number:
        """You added the slope to the latest value. The forecast lies on the fitted line."""
        return self.series[-1] + self.slope * self.lead

    @part(
        """Find the forecast of $y_{<< n + lead >>}$ from the differences, less that from the linear
        trend.""",
        title="the difference of the forecasts",
        demand="compare",
    )
    def gap(self) -> Number:
        """The models differ in both the start and the slope. $$<< arithmetic("gap") >>$$"""
        return self.walk - self.line


class Logarithms(FromDifferences):
    form = "logarithms"
    syllabus = ("Frees 7.4", "Frees 7.5")
    stem = """<< story.tracking >> The series runs from $y_1 = << first >>$ to
        $y_{<< n >>} = << last >>$. The differences of its natural logarithms are white noise with
        an unknown mean."""
    trap = """Adding a fixed amount each period. A steady change in the logarithm is a steady
        percentage."""

    first: Number = given(**POSITIVE)
    last: Number = given(**POSITIVE)
    n: int = given(least=2, most=MOST_OBSERVATIONS)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        first = draw_level(rng, options) - 10
        last = first + rng.randint(first // 2, first)
        n = rng.randint(7, 14) if options.hard else rng.choice((6, 9, 11))
        return cls(first=first, last=last, n=n, lead=rng.randint(3, 6))

    def validate(self) -> None:
        growth = log10(self.last / self.first) * self.lead / (self.n - 1)
        require(abs(growth) < 12, "lead is too long for so fast a change.")

    @part(
        "Estimate the mean difference of the logarithms.",
        possible=lambda self: same_side(self.drift),
        rule=rules.DRIFT,
    )
    def drift(self) -> Number:
        r"""<% if n == 2 %>The one difference is<% else %>The <<
        n - 1 >> differences add up to<% endif %> the whole change in the logarithm.
        $$\bar c = << arithmetic("drift") >>$$"""
        return ln(self.last / self.first) / (self.n - 1)

    @drift.alternative
    def from_two_logarithms(self) -> Number:
        return (ln(self.last) - ln(self.first)) / (self.n - 1)

    @drift.mistake(title="Counted values, not changes")
    def counted_values(self) -> Number:
        """You divided by the number of values. There is one difference fewer."""
        return ln(self.last / self.first) / self.n

    @part(
        """Find the forecast of $y_{<< n + lead >>}$, as the exponential of the forecast of its
        logarithm.""",
        points=2,
        possible=Possible(0, spread=15),
        rule=rules.WALK_FORECAST,
    )
    def forecast(self) -> Number:
        r"""The logarithm is a random walk. Adding to it multiplies the series.
        $$\hat y_{<< n + lead >>} = << arithmetic("forecast") >>$$"""
        return self.last * exp(self.lead * self.drift)

    @forecast.alternative
    def on_the_log_scale(self) -> Number:
        return exp(ln(self.last) + self.lead * self.drift)

    @forecast.mistake(title="Did not take logarithms")
    def no_logarithms(self) -> Number:
        """You added the mean change of the series itself. Work with its logarithm."""
        return self.last + self.lead * (self.last - self.first) / (self.n - 1)
