"""One step of Holt-Winters smoothing. The weights are on the past, as in Frees."""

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
    Rule,
    Story,
    Vector,
    given,
    part,
)
from srmgen.families.time_series.common import (
    LEVEL,
    MAX_LEAD,
    SHORT,
    blend,
    by_time,
    draw_deviations,
    draw_level,
    in_cycles,
)

_LEVEL = Rule(
    "Holt–Winters level",
    r"""$b_{0,t} = (1 - w_1)(y_t - \hat S_{t-SB}) + w_1 (b_{0,t-1} + b_{1,t-1})$, for a cycle of
    $SB$ periods""",
    remind=True,
)
_SLOPE = Rule(
    "Holt–Winters slope", r"$b_{1,t} = (1 - w_2)(b_{0,t} - b_{0,t-1}) + w_2 b_{1,t-1}$", remind=True
)
_SEASON = Rule(
    "Holt–Winters seasonal effect",
    r"$\hat S_t = (1 - w_3)(y_t - b_{0,t}) + w_3 \hat S_{t-SB}$",
    remind=True,
)
_FORECAST = Rule(
    "Holt–Winters forecast",
    r"""$\hat y_{T+l} = b_{0,T} + b_{1,T} \, l + \hat S$, from the level, the slope, and the latest
    effect $\hat S$ for the season of time $T + l$""",
)


class HoltWinters(Family):
    id = "ts-holt-winters"
    title = "Holt–Winters seasonal smoothing"
    topic = "time-series"
    syllabus = ("Frees 9.3",)
    calculator = True
    goals = ("new_season", "forecast")
    prose_helpers = (by_time, in_cycles)
    legend = """`level`, `slope` and `seasons` are the estimates at time `n`, with the oldest
        seasonal effect first. `value` is the next observation, `weights` are those on the past for
        the level, slope and season, and `lead` is how far past the new value to forecast."""
    stem = r"""<< in_cycles(story, len(seasons)).tracking >>
        The additive Holt–Winters method is used as in Frees, with a cycle of << len(seasons) >>
        periods. The weights on the past are $w_1 = << weights[0] >>$ for the level,
        $w_2 = << weights[1] >>$ for the slope and $w_3 = << weights[2] >>$ for the season. At time
        << n >>, the level is $b_{0,<< n >>} = << level >>$ and the slope is
        $b_{1,<< n >>} = << slope >>$. These are the latest seasonal effects.
        << by_time({"$\\hat S_t$": seasons}, first=n - len(seasons) + 1) >> The next value is
        $y_{<< n + 1 >>} = << value >>$."""
    trap = "Using the latest seasonal effect. The one that applies is from a whole cycle before."

    story: Story = NO_SERIES
    level: Number = given(**SHORT)
    slope: Number = given(**SHORT)
    seasons: Vector = given(length=(2, MOST_VALUES), **SHORT)
    value: Number = given(**SHORT)
    weights: Vector = given(length=3, least=0, most=1, rational=True)
    n: int = given(200, least="seasons", most=MOST_OBSERVATIONS)
    lead: int = given(1, least=1, most=MAX_LEAD)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        slope, seasons = rng.randint(2, 4), draw_deviations(rng, 4, 12)
        level = draw_level(rng, options)
        surprise = rng.nonzero(1) * (rng.randint(4, 12) if options.hard else rng.choice((5, 10)))
        return cls(
            level=level,
            slope=slope,
            seasons=Vector(seasons),
            value=level + slope + seasons[0] + surprise,
            weights=Vector(rng.sample((6, 7, 8, 9), 3)) / 10,
            n=rng.randint(12, 30),
            lead=rng.randint(2, 6),
        )

    def effect_at(self, lead: int) -> Number:
        place = lead % len(self.seasons)
        return self.seasons[place] if place else self.new_season

    @part("Find the level at time << n + 1 >>.", possible=LEVEL, rule=_LEVEL)
    def new_level(self) -> Number:
        """Take the season out of the new value, and average it with the level that was expected.
        $$b_{0,<< n + 1 >>} = << arithmetic("new_level") >>$$"""
        return blend(self.weights[0], self.value - self.seasons[0], self.level + self.slope)

    @new_level.mistake(title="Left the season in")
    def not_adjusted(self) -> Number:
        """You used the new value as it stands. Subtract its season's effect first."""
        return blend(self.weights[0], self.value, self.level + self.slope)

    @new_level.mistake(title="Left out the slope")
    def no_slope(self) -> Number:
        """You used the old level as it stands. Move it on by the slope first."""
        return blend(self.weights[0], self.value - self.seasons[0], self.level)

    @part("Find the slope at time << n + 1 >>.", rule=_SLOPE)
    def new_slope(self) -> Number:
        """Average the change in the level with the old slope.
        $$b_{1,<< n + 1 >>} = << arithmetic("new_slope") >>$$"""
        return blend(self.weights[1], self.new_level - self.level, self.slope)

    @part(
        "Find the seasonal effect at time << n + 1 >>.",
        title="the new seasonal effect",
        possible=Possible(spread=2),
        rule=_SEASON,
    )
    def new_season(self) -> Number:
        r"""Average what the new level leaves unexplained with the effect of a cycle before.
        $$\hat S_{<< n + 1 >>} = << arithmetic("new_season") >>$$"""
        return blend(self.weights[2], self.value - self.new_level, self.seasons[0])

    @new_season.mistake(title="Swapped the weights")
    def swapped_weights(self) -> Number:
        """You swapped the weights. Here $w_3$ multiplies the old seasonal effect."""
        return blend(1 - self.weights[2], self.value - self.new_level, self.seasons[0])

    @part(
        "Find the forecast of $y_{<< n + 1 + lead >>}$ made at time << n + 1 >>.",
        points=2,
        possible=LEVEL,
        rule=_FORECAST,
        demand="chain",
    )
    def forecast(self) -> Number:
        r"""The latest effect for that season is from time << n + 1 - (-lead) % len(seasons) >>.
        $$\hat y_{<< n + 1 + lead >>} = << arithmetic("forecast") >>$$"""
        return self.new_level + self.new_slope * self.lead + self.effect_at(self.lead)

    @forecast.mistake(title="Left out the season")
    def trend_only(self) -> Number:
        """This is the trend alone. Add the effect for the season."""
        return self.new_level + self.new_slope * self.lead
