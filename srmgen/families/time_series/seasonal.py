"""Seasons as sine and cosine terms, or as an autoregression on earlier years."""

from math import lcm
from typing import Self

from srmgen.authoring import (
    MOST_OBSERVATIONS,
    MOST_VALUES,
    NO_SERIES,
    Family,
    Number,
    Options,
    Rng,
    Rule,
    Story,
    Vector,
    counted,
    fraction,
    given,
    number,
    part,
    require,
    sqrt,
    step,
    tex,
)
from srmgen.families.time_series import rules
from srmgen.families.time_series.common import (
    LEVEL,
    MAX_LEAD,
    SHORT,
    by_time,
    draw_deviations,
    draw_level,
    in_cycles,
    require_short,
    term,
)

_WAVES = Rule(
    "Trigonometric seasonal effect",
    r"""$S_t = \sum_i (a_i \sin f_i t + b_i \cos f_i t)$, with $f_i = 2\pi i/SB$
    radians for a cycle of $SB$ periods""",
)
_SEASONAL_AR = Rule(
    "Seasonal autoregression SAR($P$)",
    r"""$y_t = \beta_0 + \beta_1 y_{t-SB} + \cdots + \beta_P y_{t-P \cdot SB} + \varepsilon_t$, for
    a cycle of $SB$ periods. A forecast stands in for any value not yet seen""",
    remind=True,
)
_SQUARED_SINES = {0: 0, 30: 1, 45: 2, 60: 3, 90: 4}  # in quarters


def _sine(degrees: int) -> Number:
    turned = degrees % 180
    size = sqrt(number(_SQUARED_SINES[min(turned, 180 - turned)])) / 2
    return size if degrees % 360 < 180 else -size


class Seasons(Family):
    id = "ts-seasonal"
    title = "Forecasting a seasonal series"
    topic = "time-series"
    syllabus = ("Frees 9.3",)
    calculator = True
    legend = """`base` periods make a cycle, and the forecast is `lead` periods ahead. Give a
        trend's `intercept` and `slope`, fitted to `n` values, with the coefficients of the `sines`
        and `cosines`; or a `series` with the `intercept` and `coefficients` of a seasonal
        autoregression."""

    story: Story = NO_SERIES
    intercept: Number = given(**SHORT)
    lead: int = given(1, least=1, most=MAX_LEAD)


class Trigonometric(Seasons):
    form = "trigonometric"
    prose_helpers = (counted,)
    stem = r"""<< story.tracking >> A regression on the first <<
        counted(n, "observation") >> gives
        $$\hat y_t = << equation >>.$$ The frequency is $f = 2\pi/SB$, where the seasonal base is
        $SB = << base >>$."""
    trap = "Keying $ft$ into a calculator that is set to degrees. It is in radians."

    slope: Number = given(number(0), **SHORT)
    sines: Vector = given(length=(1, 6), **SHORT)
    cosines: Vector = given(length="sines", **SHORT)
    base: int = given(12, among=(2, 3, 4, 6, 8, 12))
    n: int = given(least=1, most=MOST_OBSERVATIONS)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        story = options.story
        count = 2 if options.hard and story.subject == "month" else 1
        return cls(
            intercept=draw_level(rng, options),
            slope=fraction(rng.randint(2, 9), 10),
            sines=Vector(rng.nonzero(9) for _ in range(count)),
            cosines=Vector(rng.nonzero(9) for _ in range(count)),
            base=12 if story.subject == "month" else 4,
            n=rng.randint(25, 46),
            lead=rng.randint(2, 7),
        )

    @step
    def time(self) -> int:
        return self.n + self.lead

    @step
    def equation(self) -> str:
        text = tex(self.intercept) + term(self.slope, "t")
        for i, (a, b) in enumerate(zip(self.sines, self.cosines, strict=True), 1):
            angle = f"({i if i > 1 else ''}ft)"
            text += term(a, rf"\sin{angle}") + term(b, rf"\cos{angle}")
        return text

    def waves(self, time: int, shift: int = 0) -> Vector:
        """The sine at each frequency, or with a `shift` of 90 degrees the cosine."""
        angle = 360 // self.base * time
        return Vector(_sine(i * angle + shift) for i in range(1, len(self.sines) + 1))

    @step
    def sine_values(self) -> Vector:
        return self.waves(self.time)

    @step
    def cosine_values(self) -> Vector:
        return self.waves(self.time, 90)

    @part(
        "Find the seasonal effect, the sum of the sine and cosine terms, at time << time >>.",
        title="the seasonal effect",
        points=2,
        possible=LEVEL,
        rule=_WAVES,
    )
    def effect(self) -> Number:
        r"""Whole cycles drop out, which leaves << time % base >> of << base >> periods. So $ft$
        points the same way as << 360 // base * (time % base) >> degrees.
        $$S_{<< time >>} = << arithmetic("effect") >>$$"""
        return self.sines.dot(self.sine_values) + self.cosines.dot(self.cosine_values)

    @effect.mistake(title="Swapped sine and cosine", sometimes=True)
    def swapped_waves(self) -> Number:
        """You gave the sine's coefficient to the cosine, and the cosine's to the sine."""
        return self.sines.dot(self.cosine_values) + self.cosines.dot(self.sine_values)

    @effect.mistake(title="Took the lead for the time", sometimes=True)
    def lead_as_time(self) -> Number:
        """You put the lead in the angles. They take the time $t$, counted from the start."""
        return self.sines.dot(self.waves(self.lead)) + self.cosines.dot(self.waves(self.lead, 90))

    @part(
        """Find the forecast for << lead >> << story.subject if lead == 1 else story.subjects >>
        after the last observation.""",
        possible=LEVEL,
        rule=rules.TREND_FORECAST,
    )
    def forecast(self) -> Number:
        r"""Add the seasonal effect to the trend at $t = << n >> + << lead >> = << time >>$.
        $$\hat y_{<< time >>} = << arithmetic("forecast") >>$$"""
        return self.intercept + self.slope * self.time + self.effect

    @forecast.mistake(title="Left out the season")
    def trend_only(self) -> Number:
        """This is the trend alone. Add the sine and cosine terms."""
        return self.forecast - self.effect


class Autoregression(Seasons):
    form = "autoregression"
    stem = r"""<< in_cycles(story, base).tracking >>
        << by_time({"$y_t$": series}) >> The model is a seasonal autoregression of order
        << len(coefficients) >>, with the seasonal base $SB = << base >>$. The estimates are
        $b_0 = << intercept >>$<% for b in coefficients %>,
        $b_{<< loop.index >>} = << b >>$<% endfor %>."""
    prose_helpers = (by_time, in_cycles)
    trap = "Using the latest value. A seasonal autoregression looks back by whole cycles."

    series: Vector = given(length=(2, MOST_VALUES), **SHORT)
    coefficients: Vector = given(length=(1, 12), **SHORT)
    base: int = given(4, least=2, most=MOST_VALUES)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        tenths = [rng.randint(4, 6), rng.randint(2, 3)]
        coefficients = Vector(tenths if options.hard else [rng.randint(5, 8)]) / 10
        center, seasons = 10 * round(draw_level(rng, options) / 10), draw_deviations(rng, 4, 14)
        return cls(
            series=Vector(center + effect + rng.randint(-3, 3) for effect in seasons * 2),
            intercept=center * (1 - coefficients.total),
            coefficients=coefficients,
            lead=rng.randint(5, 8),
        )

    def validate(self) -> None:
        needed = self.base * len(self.coefficients)
        require(len(self.series) >= needed, f"series must have at least {needed} values.")
        require_short(self, fraction(1, lcm(*(b.q for b in self.coefficients))), self.lead)

    @step
    def time(self) -> int:
        return len(self.series) + self.lead

    @step
    def past(self) -> list[Number]:
        """The values and then the forecasts in the season asked for, up to a cycle before it."""
        values = list(self.series.entries[(self.time - 1) % self.base :: self.base])
        for _ in range((self.lead - 1) // self.base):
            values.append(self.after(values))
        return values

    def after(self, values: list[Number]) -> Number:
        return sum(
            (b * y for b, y in zip(self.coefficients, values[::-1], strict=False)), self.intercept
        )

    @part(
        "Find the forecast of $y_{<< time - base >>}$.",
        title="the forecast a cycle earlier",
        possible=LEVEL,
        rule=_SEASONAL_AR,
    )
    def earlier(self) -> Number | None:
        r"""Go back by whole cycles, to time << time - 2 * base >> first.
        $$\hat y_{<< time - base >>} = << arithmetic("earlier") >>$$"""
        return self.after(self.past[:-1]) if self.lead > self.base else None

    @part("Find the forecast of $y_{<< time >>}$.", possible=LEVEL, rule=_SEASONAL_AR)
    def forecast(self) -> Number:
        r"""A cycle before it is time << time - base >><% if lead > base %>, whose forecast stands
        in for its value<% endif %>. $$\hat y_{<< time >>} = << arithmetic("forecast") >>$$"""
        return self.after(self.past if self.earlier is None else [*self.past[:-1], self.earlier])

    @forecast.mistake(title="Stopped a cycle early")
    def one_cycle_short(self) -> Number | None:
        """This is the forecast for a cycle earlier. Put it back into the equation."""
        return self.earlier

    @forecast.mistake(title="Used the latest values")
    def ordinary_lags(self) -> Number:
        """You stepped from one period to the next. Each lag here is a whole cycle."""
        values = list(self.series)
        for _ in range(self.lead):
            values.append(self.after(values))
        return values[-1]
