"""Forecasts when the errors are white noise: around a fixed mean, or a trend with seasons."""

from typing import Self

from srmgen.authoring import (
    MOST_OBSERVATIONS,
    MOST_VALUES,
    NO_SERIES,
    NOT_NEGATIVE,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Vector,
    counted,
    fraction,
    given,
    mean,
    part,
    sqrt,
    step,
    t_value,
    tex,
)
from srmgen.families.time_series import rules
from srmgen.families.time_series.common import (
    LEVEL,
    MAX_LEAD,
    SHORT,
    TAIL,
    by_time,
    draw_deviations,
    draw_level,
    in_cycles,
    require_short,
    term,
    within_range,
)


class FixedPattern(Family):
    id = "ts-white-noise-trend"
    title = "Forecasting white noise, or a trend with seasons"
    topic = "time-series"
    legend = """`series` is white noise, forecast `lead` periods past its end. Or `intercept` and
        `slope` give a trend fitted to `n` quarters, and `seasons` the effects of quarters 1 to 3
        against quarter 4."""
    calculator = True

    story: Story = NO_SERIES
    lead: int = given(1, least=1, most=MAX_LEAD)

    def validate(self) -> None:
        require_short(self)


class WhiteNoise(FixedPattern):
    form = "white-noise"
    syllabus = ("Frees 7.3",)
    prose_helpers = (by_time,)
    goals = ("standard_error", "upper")
    stem = """<< story.tracking >> << by_time({"$y_t$": series}) >> The series is modeled as
        normal white noise with an unknown mean and variance."""
    check = """The standard error is a little larger than $s$: a new value varies by $s$, and the
        estimated mean adds some error of its own."""
    trap = """Widening the interval with the lead. That is for a random walk; white noise is no
        harder to forecast far ahead than one step ahead."""

    series: Vector = given(length=(3, MOST_VALUES), varies=True, **SHORT)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n, limit = (rng.randint(7, 8), 9) if options.hard else (rng.randint(5, 6), 6)
        series = Vector(draw_deviations(rng, n, limit, not options.hard)) + draw_level(rng, options)
        return cls(series=series, lead=rng.randint(2, 5))

    @step
    def n(self) -> int:
        return len(self.series)

    @step
    def percentiles(self) -> list[str]:
        return [f"${tex(t_value(TAIL, df))}$" for df in range(self.n - 2, self.n + 1)]

    @step
    def centered(self) -> Vector:
        return self.series - self.forecast

    @part(
        "Find the forecast of $y_{<< n + lead >>}$.",
        possible=lambda self: within_range(self.series),
        rule=rules.NOISE_FORECAST,
    )
    def forecast(self) -> Number:
        r"""White noise has no pattern to carry forward, so every forecast is the mean.
        $$\bar y = << arithmetic("forecast") >>$$"""
        return mean(self.series)

    @part(
        "Find $s^2$, the unbiased estimate of the variance of the series.",
        possible=NOT_NEGATIVE,
        rule=rules.SAMPLE_VARIANCE,
    )
    def variance(self) -> Number:
        """Add the squared deviations of the $T$ values, and divide by $T - 1$.
        $$s^2 = << worked(over(squares(centered)[-1], n ~ " - 1"), variance) >>$$"""
        return self.centered.squared_length / (self.n - 1)

    @variance.alternative
    def variance_by_shortcut(self) -> Number:
        return (self.series.squared_length - self.n * self.forecast**2) / (self.n - 1)

    @variance.mistake(title="Used the divisor $n$")
    def divisor_n(self) -> Number:
        """You divided by the number of values. Divide by one less."""
        return self.centered.squared_length / self.n

    @part(
        "Find the standard error of prediction for $y_{<< n + lead >>}$.",
        possible=NOT_NEGATIVE,
        rule=rules.NOISE_ERROR,
    )
    def standard_error(self) -> Number:
        r"""The error has two sources, the new value's own noise and the estimated mean.
        Neither depends on the lead.
        $$\sqrt{<< variance >> \left(1 + \frac{1}{<< n >>}\right)}
        << worked(" ", standard_error) >>$$"""
        return sqrt(self.variance * fraction(self.n + 1, self.n))

    @standard_error.mistake(title="Widened it with the lead")
    def widened_with_lead(self) -> list[Number]:
        """You let the error grow with the lead. For white noise it does not."""
        spreads = (self.standard_error, sqrt(self.variance))
        return [spread * sqrt(self.lead) for spread in spreads if self.lead > 1]

    @standard_error.mistake(title="Allowed for the mean's error alone")
    def mean_interval(self) -> Number:
        """This allows only for the error in the mean. A new value varies too."""
        return sqrt(self.variance / self.n)

    @part(
        r"""With << n - 2 >>, << n - 1 >> and << n >> degrees of freedom, the 97.5th percentiles of
        the $t$ distribution are << percentiles | join(", ") >>, in that order. Find the upper end
        of the $95\%$ prediction interval for $y_{<< n + lead >>}$.""",
        title="the upper end of the interval",
        possible=lambda self: Possible(likely=(self.forecast, 2 * self.upper), spread=4),
        rule=rules.INTERVAL,
        demand="chain",
    )
    def upper(self) -> Number:
        """Add $t$ standard errors to the forecast, with $T - 1 = << n - 1 >>$ degrees of
        freedom. $$<< arithmetic("upper") >>$$"""
        return self.forecast + t_value(TAIL, self.n - 1) * self.standard_error

    @upper.mistake(title="Used the wrong degrees of freedom", sometimes=True)
    def wrong_df(self) -> list[Number]:
        """You used the wrong degrees of freedom. One mean was estimated, which leaves $T - 1$."""
        dfs = (self.n - 2, self.n)
        return [self.forecast + t_value(TAIL, df) * self.standard_error for df in dfs]


class Seasonal(FixedPattern):
    form = "seasonal"
    syllabus = ("Frees 7.2", "Frees 9.3")
    prose_helpers = (counted, in_cycles)
    stem = r"""<< in_cycles(story, 4).tracking >> Time $t = 1$ is the first quarter of a year. A
        regression on the first <<
        counted(n, "observation") >> gives $$\hat y_t = << equation >>,$$ where
        $z_j$ is 1 if time $t$ is quarter $j$ of its year, and 0 otherwise."""
    trap = """Putting the lead in place of $t$. The trend's clock started at the first observation,
        and keeps running past the last."""

    intercept: Number = given(**SHORT)
    slope: Number = given(**SHORT)
    seasons: Vector = given(length=3, **SHORT)
    n: int = given(least=1, most=MOST_OBSERVATIONS)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        grid = 10 if options.hard else 1
        effects = rng.sample([k for k in range(-9 * grid, 9 * grid) if abs(k) >= 2 * grid], 3)
        return cls(
            intercept=draw_level(rng, options),
            slope=fraction(rng.randint(3 * grid, 9 * grid) * rng.choice((1, 1, 1, -1)), 10 * grid),
            seasons=Vector(effects) / grid,
            n=rng.randint(13, 23),
            lead=rng.randint(2, 7),
        )

    @step
    def equation(self) -> str:
        terms = map(term, (self.slope, *self.seasons), ("t", "z_1", "z_2", "z_3"))
        return tex(self.intercept) + "".join(terms)

    @step
    def time(self) -> int:
        return self.n + self.lead

    def effect_at(self, time: int) -> Number:
        return self.seasons[time % 4 - 1] if time % 4 else 0

    @part(
        """Find the trend alone, without any seasonal term, << lead >>
        quarter<< "s" if lead > 1 else "" >> after the last observation.""",
        possible=LEVEL,
        rule=rules.TREND_FORECAST,
    )
    def trend(self) -> Number:
        """The time is $t = << n >> + << lead >> = << time >>$. $$<< arithmetic("trend") >>$$"""
        return self.intercept + self.slope * self.time

    @trend.mistake(title="Took the lead for the time")
    def lead_as_time(self) -> Number:
        """You put the lead in place of $t$. Add it to the number of observations."""
        return self.intercept + self.slope * self.lead

    @part(
        """Find the forecast for << lead >> quarter<< "s" if lead > 1 else "" >> after the last
        observation.""",
        points=2,
        possible=LEVEL,
        rule=rules.TREND_FORECAST,
    )
    def forecast(self) -> Number:
        r"""Time << time >> is quarter << (time - 1) % 4 + 1 >> of year
        << (time - 1) // 4 + 1 >>. <% if time % 4 %>Add that quarter's coefficient to the trend.
        <% else %>That is the base quarter, so every indicator is 0.<% endif %>
        $$\hat y_{<< time >>} = << arithmetic("forecast") >>$$"""
        return self.trend + self.effect_at(self.time)

    @forecast.mistake(title="Used another quarter")
    def wrong_season(self) -> list[Number]:
        """You used another quarter's effect. Count quarters in fours from $t = 1$."""
        return [self.trend + self.effect_at(self.time + shift) for shift in (1, 2, 3)]
