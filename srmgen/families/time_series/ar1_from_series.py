"""An AR(1) model, from the raw series through to a forecast interval."""

from itertools import pairwise
from typing import Self

from srmgen.authoring import (
    MOST_VALUES,
    NO_SERIES,
    NOT_NEGATIVE,
    SIGNED_UNIT,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Vector,
    given,
    least_squares,
    mean,
    part,
    sqrt,
    step,
    t_value,
)
from srmgen.families.time_series import rules
from srmgen.families.time_series.common import (
    LEVEL,
    MAX_LEAD,
    SHORT,
    TAIL,
    ar1_path,
    ar1_residuals,
    ar1_standard_error,
    autocorrelation_of,
    by_time,
    draw_deviations,
    draw_level,
    lagged_pairs,
    near,
    require_short,
)


class FromSeries(Family):
    id = "ts-ar1-from-series"
    title = "From a series to an AR(1) forecast interval"
    topic = "time-series"
    syllabus = ("Frees 8.3", "Frees 8.4")
    legend = (
        "`series` holds the observations in time order, and `lead` is how far ahead to forecast."
    )
    calculator = True
    goals = ("variance", "forecast", "upper")
    prose_helpers = (by_time,)
    stem = r"""<< story.tracking >> << by_time({"$y_t$": series}) >> The model is AR(1):
        $y_t = \beta_0 + \beta_1 y_{t-1} + \varepsilon_t$. The coefficients are estimated by the
        approximation to conditional least squares that uses the lag-1 autocorrelation."""
    trap = """Taking the residuals to have mean zero. That holds for exact least squares, and not
        for this approximation."""

    story: Story = NO_SERIES
    series: Vector = given(length=(4, MOST_VALUES), varies=True, **SHORT)
    lead: int = given(1, least=1, most=MAX_LEAD)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        grid = 20 if options.hard else 10
        while True:  # Only about one series in a hundred has a short slope.
            values = draw_deviations(rng, 6, 7)
            products, squares = sum(a * b for a, b in pairwise(values)), sum(v * v for v in values)
            is_friendly = grid * products % squares == 0 and 4 * abs(products) >= squares
            if is_friendly and (products > 0 or rng.chance(1, 8)):
                series = Vector(values) + draw_level(rng, options)
                return cls(series=series, lead=3 if options.hard else 2)

    def validate(self) -> None:
        require_short(self)
        require_short(self, self.slope, 2 * self.lead)

    def is_degenerate(self) -> bool:
        return abs(self.centered[-1]) < 2

    @step
    def n(self) -> int:
        return len(self.series)

    @step
    def average(self) -> Number:
        return mean(self.series)

    @step
    def centered(self) -> Vector:
        return self.series - self.average

    @step
    def pairs(self) -> tuple[Vector, Vector]:
        return lagged_pairs(self.centered, 1)

    @step
    def residuals(self) -> Vector:
        return ar1_residuals(self.series, self.intercept, self.slope)

    @step
    def mean_residual(self) -> Number:
        return mean(self.residuals)

    @step
    def squares_about_mean(self) -> Number:
        return (self.residuals - self.mean_residual).squared_length

    @step
    def path(self) -> list[Number]:
        return ar1_path(self.intercept, self.slope, self.series[-1], self.lead)

    @step
    def t(self) -> Number:
        return t_value(TAIL, self.n - 3)

    @part(
        r"Find $b_1$, the estimate of $\beta_1$.",
        points=2,
        possible=SIGNED_UNIT,
        rule=(rules.AR1_APPROXIMATION, rules.AUTOCORRELATION),
    )
    def slope(self) -> Number:
        r"""Subtract the mean, $<< decimals(average) >>$, from each value.
        << by_time({"$y_t - \\bar y$": centered}) >>
        The products of neighbors go on top, and all the squares below.
        $$b_1 = << worked(over(added(pairs[0] * pairs[1]), squares(centered)[-1]), slope) >>$$"""
        return autocorrelation_of(self.centered, 1)

    @slope.convention(
        "This is the exact least squares slope. Here the approximation is asked for.",
        is_right=False,
    )
    def exact_slope(self) -> Number:
        return least_squares(*lagged_pairs(self.series, 1)).slope

    @slope.mistake(title="Shortened the denominator", sometimes=True)
    def short_denominator(self) -> Number:
        """You left the first squared deviation out of the denominator. It needs them all."""
        earlier, later = self.pairs
        return earlier.dot(later) / later.squared_length

    @part(
        r"Find $b_0$, the estimate of $\beta_0$.",
        possible=lambda self: near(self.intercept),
        rule=rules.AR1_APPROXIMATION,
    )
    def intercept(self) -> Number:
        """This gives the model the mean of the series. $$b_0 = << arithmetic("intercept") >>$$"""
        return self.average * (1 - self.slope)

    @part(
        "Find $s^2$, the estimate of the error variance, as Frees defines it.",
        points=2,
        possible=NOT_NEGATIVE,
        rule=(rules.AR1_RESIDUAL, rules.AR1_ERROR_VARIANCE),
        demand="chain",
    )
    def variance(self) -> Number:
        """The first value has no residual. << by_time({"$e_t$": residuals}, first=2) >>
        The residuals have mean $<< decimals(mean_residual) >>$. Subtract it, square, and add.
        $$s^2 = << worked(over(decimals(squares_about_mean), n ~ " - 3"), variance) >>$$"""
        return self.squares_about_mean / (self.n - 3)

    @variance.alternative
    def variance_by_shortcut(self) -> Number:
        return (self.residuals.squared_length - (self.n - 1) * self.mean_residual**2) / (self.n - 3)

    @variance.mistake(title="Used another divisor")
    def wrong_divisor(self) -> list[Number]:
        """You divided by too much. There are $T - 1$ residuals, less 2 for the coefficients."""
        return [self.squares_about_mean / (self.n - lost) for lost in (1, 2)]

    @variance.mistake(title="Did not center the residuals", sometimes=True)
    def uncentered_residuals(self) -> Number:
        """You did not subtract the mean of the residuals before squaring."""
        return self.residuals.squared_length / (self.n - 3)

    @part(
        "Find the forecast of $y_{<< n + lead >>}$.",
        possible=Possible(spread=2),
        rule=rules.AR1_FORECAST,
        demand="chain",
    )
    def forecast(self) -> Number:
        r"""Each forecast stands in for the unknown value.
        <% for k in range(lead) %>$$\hat y_{<< n + k + 1 >>} = << decimals(intercept) >>
        + (<< decimals(slope) >>)(<< decimals(path[k]) >>) << worked(" ", path[k + 1]) >>$$<% endfor
        %>"""
        return self.path[-1]

    @forecast.mistake(title="Went only one step ahead", sometimes=True)
    def one_step_only(self) -> Number:
        """You stopped after one step. Put each forecast back into the equation."""
        return self.path[1]

    @part(
        "Find the standard error of the forecast of $y_{<< n + lead >>}$.",
        possible=NOT_NEGATIVE,
        rule=rules.AR1_STANDARD_ERROR,
    )
    def standard_error(self) -> Number:
        """Put the estimates in place of the parameters. $$<< arithmetic("standard_error") >>$$"""
        return ar1_standard_error(self.variance, self.slope, self.lead)

    @standard_error.mistake(title="Treated it as a random walk", sometimes=True)
    def random_walk_se(self) -> Number:
        """This is for a random walk. Here the effect of each error fades."""
        return sqrt(self.variance * self.lead)

    @part(
        r"""Find the upper end of the $95\%$ forecast interval for $y_{<< n + lead >>}$, using the
        $t$-value $<< t >>$.""",
        title="the upper end of the interval",
        possible=LEVEL,
        rule=rules.INTERVAL,
        demand="chain",
    )
    def upper(self) -> Number:
        """$$<< arithmetic("upper") >>$$"""
        return self.forecast + self.t * self.standard_error
