"""Exponential smoothing, once or twice. The weight w is on the past, as in Frees."""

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
    Possible,
    Rng,
    Story,
    Vector,
    decimals,
    fraction,
    given,
    part,
    step,
    tex,
    worked,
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
    same_side,
    within_range,
)
from srmgen.families.time_series.figures import series_plot

SWAPPED = "You swapped the weights. Here $w$ multiplies the previous smoothed value."


def smooth(values: Vector, w: Number, start: Number) -> Vector:
    _, *smoothed = accumulate(values, lambda past, y: blend(w, y, past), initial=start)
    return Vector(smoothed)


def smoothing_lines(symbol: str, values: Vector, w: Number, start: Number, first: int = 1) -> str:
    """A line of working for each smoothed value, from time `first`."""
    smoothed, lines = [start, *smooth(values, w, start)], []
    for t, y in enumerate(values, 1):
        terms = f"({tex(1 - w)})({decimals(y, 4)}) + ({tex(w)})({decimals(smoothed[t - 1], 4)})"
        working = worked(terms, smoothed[t], places=4, exact=False)
        lines.append(f"$${symbol}_{{{first + t - 1}}} = {working}$$")
    return " ".join(lines)


class Exponential(Family):
    id = "ts-exponential-smoothing"
    title = "Exponential smoothing"
    topic = "time-series"
    syllabus = ("Frees 9.2",)
    calculator = True
    prose_helpers = (by_time, smoothing_lines)

    story: Story = NO_SERIES
    series: Vector = given(length=(1, MOST_VALUES), **SHORT)
    w: Number = given(above=0, below=1, rational=True)
    start: Number = given(**SHORT)
    lead: int = given(1, least=1, most=MAX_LEAD)

    def validate(self) -> None:
        require_short(self, self.w, 2 * self.n)

    @step
    def n(self) -> int:
        return len(self.series)


class Single(Exponential):
    form = "single"
    legend = """`series` holds the observations from time 1, `w` is the weight on the past, `start`
        is the smoothed value at time 0, and `lead` is how far ahead to forecast. Add
        `second_start`, the twice-smoothed value at time 0, for double smoothing."""
    goals = ("forecast", "squared_errors")
    stem = r"""<< story.tracking >> << by_time({"$y_t$": series}) >> The series is smoothed
        exponentially, with the weight $w = << w >>$ on the past. The starting value is
        $\hat s_0 = << start >>$."""
    check = """Each smoothed value lies between the one before it and the new observation."""
    trap = r"""Comparing $y_t$ with $\hat s_t$ for a one-step error. That value has already seen
        $y_t$; the forecast was $\hat s_{t-1}$."""

    series: Vector = given(length=(2, MOST_VALUES), **SHORT)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        w = fraction(rng.choice((2, 3, 4, 6, 6, 7, 8, 8)), 10)
        start = smoothed = draw_level(rng, options)
        values = []
        # The early smoothed values are whole, or decimal places would pile up.
        for _ in range(2):
            values.append(smoothed + w.q * rng.nonzero(10 // w.q))
            smoothed = blend(w, values[-1], smoothed)
        values += [smoothed + rng.nonzero(9) for _ in range(3 if options.hard else 2)]
        return cls(series=Vector(values), w=w, start=start, lead=rng.randint(1, 3))

    def between(self) -> Possible:
        return within_range(Vector([self.start, *self.series]))

    @step
    def errors(self) -> Vector:
        return self.series - Vector([self.start, *self.smoothed.entries[:-1]])

    @step
    def plot(self) -> Figure:
        return series_plot(self.series, {"smoothed": [self.start, *self.smoothed]}, 0)

    @part(
        r"Find the smoothed values $\hat s_1$ to $\hat s_{<< n >>}$, in order.",
        title="the smoothed values",
        points=2,
        possible=between,
        rule=rules.SMOOTHING,
    )
    def smoothed(self) -> Vector:
        r"""Each one moves a share $1 - w$ of the way from the one before toward the new
        observation. << smoothing_lines("\\hat s", series, w, start) >> << plot >>"""
        return smooth(self.series, self.w, self.start)

    @smoothed.mistake(SWAPPED, title="Swapped the weights")
    def swapped_weights(self) -> Vector:
        return smooth(self.series, 1 - self.w, self.start)

    @part(
        "Find the forecast of $y_{<< n + lead >>}$ made at time << n >>.",
        possible=between,
        rule=rules.SMOOTHED_FORECAST,
    )
    def forecast(self) -> Number:
        r"""Smoothing once allows for no trend, so the forecast at any lead is the latest
        smoothed value.
        $$\hat y_{<< n + lead >>} = \hat s_{<< n >>} << worked(" ", forecast) >>$$"""
        return self.smoothed[-1]

    @forecast.mistake(title="Stopped one step early")
    def one_step_short(self) -> Number:
        """You stopped one step early, before the latest observation was used."""
        return self.smoothed[-2]

    @part(
        "Find the sum of the squared one-step forecast errors for times 1 to << n >>.",
        title="the sum of squared errors",
        points=2,
        possible=NOT_NEGATIVE,
        rule=rules.ONE_STEP_ERRORS,
        demand="chain",
    )
    def squared_errors(self) -> Number:
        r"""The forecast of $y_t$ is $\hat s_{t-1}$.
        << by_time({"$y_t - \\hat s_{t-1}$": errors}) >>
        $$<< worked(squares(errors)[0], squared_errors) >>$$"""
        return self.errors.squared_length

    @squared_errors.mistake(title="Compared with the same period")
    def error_against_same_period(self) -> Number:
        """You compared each value with the smoothed value of its own period. Use the one
        before."""
        return (self.series - self.smoothed).squared_length


class Double(Exponential):
    form = "double"
    goals = ("twice", "slope", "forecast")
    stem = r"""<< story.tracking >> << by_time({"$y_t$": series}) >>
        Double exponential smoothing is used, with the weight $w = << w >>$ on the past. The
        starting values are $\hat s^{(1)}_0 = << start >>$ and
        $\hat s^{(2)}_0 = << second_start >>$."""
    check = r"""Smoothing lags behind a trend, and smoothing again lags as much again. So
        $\hat s^{(1)}_T$ lies midway between $\hat s^{(2)}_T$ and the level $b_0$."""
    trap = """Turning the slope's factor upside down. A larger $w$ means a longer lag, so the same
        gap between the two smoothed values stands for a gentler slope."""

    second_start: Number = given(**SHORT)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        w = fraction(rng.choice((6, 6, 7, 8, 8)), 10)
        # A series that rises by about `rise` runs ahead of its smoothed value by rise / (1 - w).
        start, rise = draw_level(rng, options) - 10, rng.randint(2, 4)
        ahead = w.q * max(1, round(rise / (1 - w) / w.q))
        values = [start + ahead]
        for _ in range(2 if options.hard else 1):
            values.append(values[-1] + rise + rng.randint(-1, 3))
        return cls(
            series=Vector(values),
            w=w,
            start=start,
            second_start=start - int(ahead * w) - rng.nonzero(2),
            lead=rng.randint(2, 5),
        )

    @step
    def level(self) -> Number:
        return 2 * self.once - self.twice

    @step
    def first_pass(self) -> Vector:
        """The once-smoothed values. They end in `once`, so that a student's slip carries on."""
        return Vector([*smooth(self.series, self.w, self.start).entries[:-1], self.once])

    @part(
        r"Find $\hat s^{(1)}_{<< n >>}$.",
        title="the once-smoothed value",
        possible=LEVEL,
        rule=rules.SMOOTHING,
    )
    def once(self) -> Number:
        r"""Smooth the observations. << smoothing_lines("\\hat s^{(1)}", series, w, start) >>"""
        return smooth(self.series, self.w, self.start)[-1]

    @once.mistake(SWAPPED, title="Swapped the weights")
    def swapped_weights(self) -> Number:
        return smooth(self.series, 1 - self.w, self.start)[-1]

    @part(
        r"Find $\hat s^{(2)}_{<< n >>}$.",
        title="the twice-smoothed value",
        possible=LEVEL,
        rule=rules.SMOOTHING_TWICE,
    )
    def twice(self) -> Number:
        r"""Smooth the smoothed values in the same way.
        << smoothing_lines("\\hat s^{(2)}", first_pass, w, second_start) >>"""
        return smooth(self.first_pass, self.w, self.second_start)[-1]

    @twice.mistake()
    def smoothed_the_data_again(self) -> Number:
        """The second pass smooths the once-smoothed values, not the observations."""
        return smooth(self.series, self.w, self.second_start)[-1]

    @part(
        "Find $b_1$, the slope of the trend estimated at time << n >>.",
        possible=lambda self: same_side(self.slope),
        rule=rules.SMOOTHED_SLOPE,
        demand="chain",
    )
    def slope(self) -> Number:
        r"""The second pass lags the first by $w/(1 - w)$ periods, so divide their gap by that.
        $$b_1 = << arithmetic("slope") >>$$"""
        return (1 - self.w) / self.w * (self.once - self.twice)

    @slope.mistake(title="Turned the factor upside down")
    def inverted_slope_factor(self) -> Number:
        """You multiplied the gap by $w/(1 - w)$. The factor is $(1 - w)/w$."""
        return (self.once - self.twice) * self.w / (1 - self.w)

    @part(
        "Find the forecast of $y_{<< n + lead >>}$.",
        possible=LEVEL,
        rule=rules.DOUBLE_FORECAST,
        demand="chain",
    )
    def forecast(self) -> Number:
        r"""The level makes up for the lag in the smoothed value: $b_0 = << arithmetic("level") >>$.
        Then add the slope for each step ahead.
        $$\hat y_{<< n + lead >>} = << arithmetic("forecast") >>$$"""
        return self.level + self.slope * self.lead

    @forecast.mistake(title="Went only one step ahead", sometimes=True)
    def one_step_only(self) -> Number:
        """You added the slope only once. Add it for each step ahead."""
        return self.level + self.slope

    @forecast.mistake(title="Started from the smoothed value")
    def level_is_s1(self) -> Number:
        """You started from the once-smoothed value, which lags behind the level."""
        return self.once + self.slope * self.lead
