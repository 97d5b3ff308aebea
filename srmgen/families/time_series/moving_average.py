"""Moving averages, taken once or twice."""

from typing import Self

from srmgen.authoring import (
    MOST_VALUES,
    NO_SERIES,
    Family,
    Number,
    Options,
    Rng,
    Story,
    Vector,
    fraction,
    given,
    mean,
    number,
    part,
    require,
    step,
    terminates,
)
from srmgen.families.time_series import rules
from srmgen.families.time_series.common import (
    LEVEL,
    MAX_LEAD,
    SHORT,
    by_time,
    draw_level,
    require_short,
    same_side,
    within_range,
)

_DRAWN = 8
_OFF_BY_ONE = (
    "Your window is off by one. It ends at the time asked for, and has exactly $k$ values."
)


class MovingAverage(Family):
    id = "ts-moving-average"
    title = "Moving averages"
    topic = "time-series"
    syllabus = ("Frees 9.1",)
    legend = """`series` holds the observations in time order, and `length` is the number averaged.
        Give `time` for one smoothed value, or `lead` to smooth twice and forecast that far
        ahead."""
    calculator = True
    prose_helpers = (by_time,)

    story: Story = NO_SERIES
    series: Vector = given(length=(2, MOST_VALUES), **SHORT)
    length: int = given(least=2, most="n")

    def validate(self) -> None:
        require_short(self)

    @step
    def n(self) -> int:
        return len(self.series)

    def window(self, length: int, time: int) -> Vector:
        """The `length` values that end at `time`."""
        return Vector(self.series.entries[time - length : time])


class Single(MovingAverage):
    form = "single"
    goals = ("smoothed", "next_value")
    stem = r"""<< story.tracking >> << by_time({"$y_t$": series}) >> The series is smoothed by a
        moving average $\hat s_t$ of length $k = << length >>$, which uses no later values."""
    trap = """Centering the window on the time asked for. An average meant for forecasting can use
        only the present and the past."""

    time: int = given(least="length", most="n")
    target: Number | None = given(None, **SHORT)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        length = rng.choice((4, 5, 5) if options.hard else (3, 3, 4))
        level, time = draw_level(rng, options), rng.randint(length + 1, _DRAWN - length // 2)
        values = [level + rng.randint(-9, 9) for _ in range(_DRAWN)]
        if length == 3:  # The average is made whole, since thirds have no short decimal.
            values[time - 1] -= sum(values[time - 3 : time]) % 3
        target = fraction(sum(values[1 - length :]) + level + rng.nonzero(9), length)
        target = target if terminates(target, 2) else target.floor()
        return cls(series=Vector(values), length=length, time=time, target=target)

    @part(
        r"Find $\hat s_{<< time >>}$.",
        title="the moving average",
        possible=lambda self: within_range(self.series),
        rule=rules.MOVING_AVERAGE,
        demand="one-step",
    )
    def smoothed(self) -> Number:
        r"""Average the values from time << time - length + 1 >> to time << time >>.
        $$\hat s_{<< time >>} = << arithmetic("smoothed") >>$$"""
        return mean(self.window(self.length, self.time))

    @smoothed.mistake(title="Centered the window")
    def centered_window(self) -> Number | None:
        """You centered the window, which uses later values. End it at this time."""
        end = self.time + self.length // 2
        return mean(self.window(self.length, end)) if self.length % 2 and end <= self.n else None

    @smoothed.mistake(_OFF_BY_ONE, title="Misplaced the window by one", sometimes=True)
    def window_off_by_one(self) -> list[Number]:
        k, time = self.length, self.time
        windows = [(k, time - 1), (k + 1, time), (k - 1, time)]
        return [mean(self.window(length, end)) for length, end in windows if length <= end]

    @part(
        r"""One more value is observed, and then $\hat s_{<< n + 1 >>} = << target >>$. Find
        $y_{<< n + 1 >>}$.""",
        possible=LEVEL,
        rule=rules.MOVING_AVERAGE,
    )
    def next_value(self) -> Number | None:
        """The new window adds up to $k$ times its average. Take off the values already known.
        $$y_{<< n + 1 >>} = << arithmetic("next_value") >>$$"""
        known = self.window(self.length - 1, self.n)
        return None if self.target is None else self.length * self.target - known.total

    @next_value.alternative
    def next_value_by_recursion(self) -> Number | None:
        last = self.window(self.length, self.n)
        return None if self.target is None else last[0] + self.length * (self.target - mean(last))

    @next_value.mistake(_OFF_BY_ONE, title="Misplaced the window by one", name="window-off-by-one")
    def dropped_nothing(self) -> Number | None:
        total = self.window(self.length, self.n).total
        return None if self.target is None else (self.length + 1) * self.target - total


class Double(MovingAverage):
    form = "double"
    goals = ("twice", "slope", "forecast")
    stem = r"""<< story.tracking >> << by_time({"$y_t$": series}) >> The series is smoothed
        twice by moving averages of length $k = << length >>$, which gives $\hat s^{(1)}_t$ and then
        $\hat s^{(2)}_t$. Forecasts follow a linear trend from the latest moving average, as in
        Frees."""
    check = r"""An average lags behind a trend, so some books start the forecast from the level
        $2 \hat s^{(1)}_T - \hat s^{(2)}_T$ instead. That gives
        $<< decimals(lag_corrected) >>$, which is also right."""
    trap = """Dividing by $k$ in the slope. An average of $k$ values is centered $(k - 1)/2$ periods
        in the past, and that is the time over which the gap builds up."""

    lead: int = given(least=1, most=MAX_LEAD)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        k = 4 if options.hard else 3
        values = [draw_level(rng, options) - 10]
        for _ in range(k - 1):
            values.append(values[-1] + rng.randint(1, 5))
        # Each average is whole: the first is made so, and each later one moves by a whole step.
        values[-1] += -sum(values) % k
        rises = [rng.randint(2, 5) for _ in range(k)]
        rises[2] = rng.choice([r for r in range(1, 6) if (r - rises[1]) % 3 == 0])  # no thirds
        for rise in rises:
            values.append(values[-k] + k * rise)
        return cls(series=Vector(values), length=k, lead=rng.randint(2, 5))

    def validate(self) -> None:
        super().validate()
        needed = 2 * self.length - 1
        require(self.n >= needed, f"series must have at least {needed} values to average twice.")

    @step
    def lag_corrected(self) -> Number:
        return 2 * self.once - self.twice + self.slope * self.lead

    @step
    def averages(self) -> Vector:
        """The once-smoothed values that the last twice-smoothed value uses."""
        times = range(self.n - self.length + 1, self.n)
        return Vector([*(mean(self.window(self.length, time)) for time in times), self.once])

    @part(
        r"Find $\hat s^{(1)}_{<< n >>}$.",
        title="the once-smoothed value",
        possible=LEVEL,
        rule=rules.MOVING_AVERAGE,
    )
    def once(self) -> Number:
        r"""Average the latest << length >> values.
        $$\hat s^{(1)}_{<< n >>} = << arithmetic("once") >>$$"""
        return mean(self.window(self.length, self.n))

    @once.mistake(_OFF_BY_ONE, title="Misplaced the window by one", sometimes=True)
    def window_off_by_one(self) -> Number:
        return mean(self.window(self.length + 1, self.n))

    @part(
        r"Find $\hat s^{(2)}_{<< n >>}$.",
        title="the twice-smoothed value",
        points=2,
        possible=LEVEL,
        rule=rules.AVERAGING_TWICE,
    )
    def twice(self) -> Number:
        r"""Find the latest << length >> moving averages, and average them.
        << by_time({"$\\hat s^{(1)}_t$": averages}, first=n - length + 1) >>
        $$\hat s^{(2)}_{<< n >>} = << arithmetic("twice") >>$$"""
        return mean(self.averages)

    @part(
        "Find $b_1$, the slope that the gap between the two averages implies at time << n >>.",
        possible=lambda self: same_side(self.slope),
        rule=rules.AVERAGED_SLOPE,
        demand="chain",
    )
    def slope(self) -> Number:
        r"""The second average lags the first by $(k - 1)/2$ periods, so divide their gap by that.
        $$b_1 = << arithmetic("slope") >>$$"""
        return 2 * (self.once - self.twice) / (number(self.length) - 1)

    @slope.mistake(title="Divided by $k$, not $k - 1$")
    def k_for_k_minus_one(self) -> Number:
        """You divided by $k$ in the slope. Divide by $k - 1$."""
        return 2 * (self.once - self.twice) / self.length

    @slope.mistake(title="Left out the factor 2", sometimes=True)
    def no_factor_two(self) -> Number:
        """You left the factor 2 out of the slope."""
        return (self.once - self.twice) / (self.length - 1)

    @part(
        "Find the forecast of $y_{<< n + lead >>}$.",
        possible=LEVEL,
        rule=rules.AVERAGED_FORECAST,
        demand="chain",
    )
    def forecast(self) -> Number:
        r"""Frees takes the level $b_0$ to be the latest moving average, $\hat s^{(1)}_T$. Then add
        the slope for each step ahead. $$\hat y_{<< n + lead >>} = << arithmetic("forecast") >>$$"""
        return self.once + self.slope * self.lead

    @forecast.mistake(title="Went only one step ahead", sometimes=True)
    def one_step_only(self) -> Number:
        """You added the slope only once. Add it for each step ahead."""
        return self.once + self.slope

    @forecast.convention(
        "You corrected the level for its lag. Frees starts from the latest moving average.",
        is_right=True,
    )
    def from_corrected_level(self) -> Number:
        return self.lag_corrected
