"""Exponential smoothing, carried on from a table that is partly filled in."""

from itertools import accumulate
from typing import Self

from srmgen.authoring import (
    MOST_OBSERVATIONS,
    MOST_VALUES,
    NO_SERIES,
    NOT_NEGATIVE,
    PROPORTION,
    Family,
    Number,
    Options,
    Rng,
    Story,
    Vector,
    absolute,
    fraction,
    given,
    part,
    require,
    rounded,
    step,
)
from srmgen.families.time_series import rules
from srmgen.families.time_series.common import (
    LEVEL,
    MAX_LEAD,
    SHORT,
    blend,
    by_time,
    draw_level,
    require_short,
    within_range,
)
from srmgen.families.time_series.exponential_smoothing import SWAPPED, smooth, smoothing_lines


class SmoothingTable(Family):
    id = "ts-smoothing-table"
    title = "Completing a table of smoothed values"
    topic = "time-series"
    syllabus = ("Frees 9.2",)
    calculator = True
    prose_helpers = (smoothing_lines,)
    legend = """`series` holds the latest values, which end at time `n`. `once` and `twice` hold
        the first few smoothed values for those times, `w` is the weight on the past, and `lead` is
        how far ahead to forecast. With just two values in `once`, leave out `w` to find it."""

    story: Story = NO_SERIES
    series: Vector = given(length=(2, MOST_VALUES), **SHORT)
    once: Vector = given(length=(1, MOST_VALUES), **SHORT)
    n: int = given(200, least="series", most=MOST_OBSERVATIONS)
    lead: int = given(1, least=1, most=MAX_LEAD)

    @step
    def first(self) -> int:
        return self.n - len(self.series) + 1

    @step
    def unsmoothed(self) -> Vector:
        return Vector(self.series.entries[len(self.once) :])

    def partly_filled(self, rows: dict[str, Vector]) -> str:
        filled = {name: [*row, *[""] * (len(self.series) - len(row))] for name, row in rows.items()}
        return by_time({"$y_t$": self.series, **filled}, self.first)


class SingleAgainstDouble(SmoothingTable):
    form = "single-against-double"
    stem = r"""<< story.tracking >> The table has the latest values, and some of the results of
        smoothing them exponentially once and twice.
        << partly_filled({"$\\hat s^{(1)}_t$": once, "$\\hat s^{(2)}_t$": twice}) >>
        The weight on the past is $w = << w >>$."""
    trap = r"""Forecasting by $\hat s^{(2)}_T$ for double smoothing. It lags further behind a trend
        than $\hat s^{(1)}_T$ does, and serves only to measure that lag."""

    twice: Vector = given(length=(1, MOST_VALUES), **SHORT)
    w: Number = given(above=0, below=1, rational=True)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        w = fraction(rng.choice((4, 6, 6, 7, 8, 8)), 10)
        rise, start = rng.randint(2, 4), draw_level(rng, options)
        series = Vector(accumulate((rise + rng.randint(-2, 2) for _ in range(3)), initial=start))
        lag, known = rounded(rise * w / (1 - w), 0), 2 if options.hard else 3
        once, twice = [start - lag], [start - 2 * lag + rng.randint(-1, 1)]
        for y in series.entries[1:known]:
            once.append(rounded(blend(w, y, once[-1]), 2))
            twice.append(blend(w, once[-1], twice[-1]))
        return cls(
            series=series,
            once=Vector(once),
            twice=Vector(twice[:-1]),
            w=w,
            n=rng.randrange(24, 97, 12),
            lead=rng.randint(2, 4),
        )

    def validate(self) -> None:
        is_staggered = len(self.twice) <= len(self.once) < len(self.series)
        require(is_staggered, "once must be shorter than series, and twice no longer than once.")
        require_short(self, self.w, 2 * len(self.series))

    @step
    def to_smooth_again(self) -> Vector:
        """These end in `single`, so that a student's slip carries on."""
        *between, _ = smooth(self.unsmoothed, self.w, self.once[-1])
        return Vector([*self.once.entries[len(self.twice) :], *between, self.single])

    @step
    def level(self) -> Number:
        return 2 * self.single - self.last_twice

    @step
    def slope(self) -> Number:
        return (1 - self.w) / self.w * (self.single - self.last_twice)

    @part(
        "Find the forecast of $y_{<< n + lead >>}$ by single exponential smoothing.",
        title="the forecast by single smoothing",
        possible=LEVEL,
        rule=(rules.SMOOTHING, rules.SMOOTHED_FORECAST),
    )
    def single(self) -> Number:
        r"""Complete the once-smoothed row. Its last value is the forecast at any lead.
        << smoothing_lines("\\hat s^{(1)}", unsmoothed, w, once[-1], first + len(once)) >>"""
        return smooth(self.unsmoothed, self.w, self.once[-1])[-1]

    @single.mistake(SWAPPED, title="Swapped the weights")
    def swapped_weights(self) -> Number:
        return smooth(self.unsmoothed, 1 - self.w, self.once[-1])[-1]

    @part(
        r"Find $\hat s^{(2)}_{<< n >>}$.",
        title="the twice-smoothed value",
        possible=LEVEL,
        rule=rules.SMOOTHING_TWICE,
    )
    def last_twice(self) -> Number:
        r"""Complete the twice-smoothed row from the row above it.
        << smoothing_lines("\\hat s^{(2)}", to_smooth_again, w, twice[-1], first + len(twice)) >>"""
        return smooth(self.to_smooth_again, self.w, self.twice[-1])[-1]

    @part(
        "Find the forecast of $y_{<< n + lead >>}$ by double exponential smoothing.",
        title="the forecast by double smoothing",
        points=2,
        possible=LEVEL,
        rule=(rules.DOUBLE_FORECAST, rules.SMOOTHED_SLOPE),
    )
    def double(self) -> Number:
        r"""The gap between the smoothed values gives a level and a slope.
        $$b_0 = << arithmetic("level") >>$$ $$b_1 = << arithmetic("slope") >>$$
        $$\hat y_{<< n + lead >>} = << arithmetic("double") >>$$"""
        return self.level + self.slope * self.lead

    @double.mistake(title="Forecast by the twice-smoothed value")
    def twice_as_forecast(self) -> Number:
        """This is the twice-smoothed value. Use it to find a level and a slope."""
        return self.last_twice

    @double.mistake(title="Turned the factor upside down")
    def inverted_slope_factor(self) -> Number:
        """For the slope, you multiplied the gap by $w/(1 - w)$. The factor is $(1 - w)/w$."""
        return self.level + (self.single - self.last_twice) * self.w / (1 - self.w) * self.lead

    @double.mistake(title="Went only one step ahead", sometimes=True)
    def one_step_only(self) -> Number:
        """You added the slope only once. Add it for each step ahead."""
        return self.level + self.slope

    @part(
        """Find the absolute difference between the forecasts of $y_{<< n + lead >>}$ by single and
        by double exponential smoothing.""",
        possible=NOT_NEGATIVE,
        demand="compare",
    )
    def gap(self) -> Number:
        """Only double smoothing allows for a trend. $$<< arithmetic("gap") >>$$"""
        return absolute(self.double - self.single)


class UnknownWeight(SmoothingTable):
    form = "weight"
    stem = r"""<< story.tracking >> The table has the latest values, and two results of smoothing
        them exponentially. << partly_filled({"$\\hat s_t$": once}) >> The weight $w$ on the past is
        the same at every time."""
    trap = "Solving for $1 - w$, the weight on the new value, and then using it as $w$."

    once: Vector = given(length=2, **SHORT)
    series: Vector = given(length=(3, MOST_VALUES), **SHORT)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        w = fraction(rng.choice((2, 3, 4, 6, 7, 8)), 10)
        start = draw_level(rng, options)
        series = Vector(start + rng.nonzero(12) for _ in range(5 if options.hard else 4))
        once = Vector([start, blend(w, series[1], start)])
        n = rng.randrange(24, 97, 12)
        return cls(series=series, once=once, n=n, lead=rng.randint(1, 3))

    def validate(self) -> None:
        low, high = sorted((self.once[0], self.series[1]))
        is_between = low < self.once[1] < high
        require(is_between, "once: the second must lie between the first and its observation.")
        require_short(self, self.w, len(self.series))

    @part("Find $w$.", title="the weight", possible=PROPORTION, rule=rules.SMOOTHING)
    def w(self) -> Number:
        """Write the recursion for time << first + 1 >>, and solve it.
        $$w = << arithmetic("w") >>$$"""
        return (self.series[1] - self.once[1]) / (self.series[1] - self.once[0])

    @w.mistake(SWAPPED, title="Swapped the weights")
    def swapped_weights(self) -> Number:
        return 1 - self.w

    @part(
        "Find the forecast of $y_{<< n + lead >>}$ made at time << n >>.",
        points=2,
        possible=lambda self: within_range(self.series),
        rule=rules.SMOOTHED_FORECAST,
        demand="backward",
    )
    def forecast(self) -> Number:
        r"""Complete the row. Its last value is the forecast at any lead.
        << smoothing_lines("\\hat s", unsmoothed, w, once[1], first + 2) >>"""
        return smooth(self.unsmoothed, self.w, self.once[1])[-1]

    @forecast.mistake(title="Stopped one step early")
    def one_step_short(self) -> Number:
        """You stopped one step early, before the latest observation was used."""
        return [self.once[1], *smooth(self.unsmoothed, self.w, self.once[1])][-2]
