"""Estimating an AR(1) model from a short series."""

from itertools import pairwise
from typing import Self

from srmgen.authoring import (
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
    deviations,
    fraction,
    given,
    least_squares,
    mean,
    part,
    require,
    rounded,
    step,
)
from srmgen.families.time_series import rules
from srmgen.families.time_series.common import (
    SHORT,
    ar1_residuals,
    autocorrelation_of,
    by_time,
    draw_deviations,
    draw_level,
    near,
    require_short,
)

_MODEL = r"""<< story.tracking >> << by_time({"$y_t$": series}) >> The model is AR(1):
        $y_t = \beta_0 + \beta_1 y_{t-1} + \varepsilon_t$."""
_AS_MEAN = "You gave the mean. The intercept is what is left of it after the lagged term."


def _search_for_friendly_slope(rng: Rng, pairs: int, limit: int, grid: int) -> Vector:
    """Small whole numbers whose least squares slope is a multiple of 1/grid, of size 0.2 to 0.8."""
    while True:  # With hard numbers only one try in twelve succeeds.
        xs = draw_deviations(rng, pairs, limit)
        squares, lasts = sum(x * x for x in xs), []
        for last in range(-limit - 1, limit + 2):
            products = sum(a * b for a, b in pairwise([*xs, last]))
            is_friendly = grid * products % squares == 0 and 1 <= 5 * abs(products) / squares <= 4
            has_short_later_mean = 10 * (last - xs[0]) % pairs == 0
            if is_friendly and has_short_later_mean and (products > 0 or rng.chance(1, 4)):
                lasts.append(last)
        if lasts:
            return Vector([*xs, rng.choice(lasts)])


class Ar1Fit(Family):
    id = "ts-ar1-fit"
    title = "Fitting an AR(1) model"
    topic = "time-series"
    syllabus = ("Frees 8.3",)
    calculator = True
    prose_helpers = (by_time, deviations, mean)
    trap = """Dividing by $T - 2$ for a series of $T$ values. The first has no value before it, so
        there are only $T - 1$ residuals, and $T - 3$ degrees of freedom."""

    story: Story = NO_SERIES
    series: Vector = given(length=(4, MOST_VALUES), **SHORT)

    def validate(self) -> None:
        require_short(self)
        require(len(set(self.earlier)) > 1, "series: the values before the last must vary.")

    @step
    def n(self) -> int:
        return len(self.series)

    @step
    def earlier(self) -> Vector:
        return Vector(self.series.entries[:-1])

    @step
    def later(self) -> Vector:
        return Vector(self.series.entries[1:])

    @step
    def residuals(self) -> Vector:
        raise NotImplementedError

    @step
    def mean_residual(self) -> Number:
        return mean(self.residuals)

    @step
    def centered(self) -> Vector:
        return self.residuals - self.mean_residual

    @step
    def residual_table(self) -> str:
        fitted = self.later - self.residuals
        return by_time({"$y_t$": self.later, "Fitted": fitted, "Residual $e_t$": self.residuals}, 2)

    @part(
        "Find $s^2$, the estimate of the error variance, as Frees defines it.",
        points=2,
        possible=NOT_NEGATIVE,
        rule=rules.AR1_ERROR_VARIANCE,
        demand="chain",
    )
    def variance(self) -> Number:
        r"""<< residual_working >>There are << n - 1 >> residuals and 2 coefficients.
        $$\sum (e_t - \bar e)^2 = << squares(centered)[0] >>$$
        $$s^2 = << worked(over(decimals(centered.squared_length), (n - 1) ~ " - 2"), variance) >>$$
        """
        return self.centered.squared_length / (self.n - 3)

    @variance.alternative
    def variance_by_shortcut(self) -> Number:
        return (self.residuals.squared_length - (self.n - 1) * self.mean_residual**2) / (self.n - 3)

    @variance.mistake(title="Used the divisor $T - 1$")
    def divisor_t_minus_one(self) -> Number:
        """You divided by the number of residuals. Take off 2 for the coefficients."""
        return self.centered.squared_length / (self.n - 1)

    @variance.mistake(title="Used the divisor $T - 2$")
    def divisor_t_minus_two(self) -> Number:
        """You took 2 from the number of values. There is one residual fewer."""
        return self.centered.squared_length / (self.n - 2)


class LeastSquares(Ar1Fit):
    form = "least-squares"
    legend = """`series` holds the observations in time order. Give its lag-1 autocorrelation as
        `slope` to use the shortcut in place of exact least squares."""
    goals = ("slope", "intercept", "variance")
    stem = f"""{_MODEL} The fit is by exact conditional least squares, and not by the
        approximation that uses the autocorrelation."""
    check = "The residuals of a least squares line with an intercept add up to zero."

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        pairs, limit, grid = (6, 7, 20) if options.hard else (rng.randint(4, 5), 5, 10)
        series = _search_for_friendly_slope(rng, pairs, limit, grid) + draw_level(rng, options)
        return cls(series=series)

    def is_degenerate(self) -> bool:
        return self.variance < 2

    @step
    def residuals(self) -> Vector:
        return ar1_residuals(self.series, self.intercept, self.slope)

    @step
    def residual_working(self) -> str:
        sentence = "Each fitted value is $b_0 + b_1 y_{t-1}$, and the residuals have mean 0."
        return sentence + self.residual_table

    @part(
        r"Find $b_1$, the estimate of $\beta_1$.",
        points=2,
        possible=Possible(likely=(-1, 1)),
        rule=rules.AR1_LEAST_SQUARES,
    )
    def slope(self) -> Number:
        r"""There are << n - 1 >> pairs. Their earlier values have mean $<< mean(earlier) >>$, and
        their later values have mean $<< mean(later) >>$.
        <% set u, v = deviations(earlier), deviations(later) %>
        << by_time({"$u$: $y_{t-1}$ less its mean": u, "$v$: $y_t$ less its mean": v}, first=2) >>
        $$b_1 = << worked(over(u.dot(v), u.squared_length), slope) >>$$
        """
        return least_squares(self.earlier, self.later).slope

    @slope.convention(
        "This is Frees's shortcut, the lag-1 autocorrelation. Here the exact slope is asked for.",
        is_right=False,
    )
    def shortcut_for_exact(self) -> Number:
        return autocorrelation_of(deviations(self.series), 1)

    @slope.mistake(title="Regressed on the next value", sometimes=True)
    def reversed_regression(self) -> Number:
        """You regressed each value on the next one, not the one before."""
        return least_squares(self.later, self.earlier).slope

    @part(
        r"Find $b_0$, the estimate of $\beta_0$.",
        possible=lambda self: near(self.intercept),
        rule=rules.AR1_LEAST_SQUARES,
    )
    def intercept(self) -> Number:
        """The line passes through the means of the earlier and later values.
        $$b_0 = << mean(later) >> - << worked(product(slope, mean(earlier)), intercept) >>$$"""
        return mean(self.later) - self.slope * mean(self.earlier)

    @intercept.mistake(_AS_MEAN, title="Took the mean for the intercept", harmless_in=("variance",))
    def mean_as_intercept(self) -> Number:
        return mean(self.later)

    @intercept.mistake(title="Swapped the two means", harmless_in=("variance",), sometimes=True)
    def swapped_means(self) -> Number:
        """You swapped the two means. The later values are the response."""
        return mean(self.earlier) - self.slope * mean(self.later)

    @Ar1Fit.variance.alternative
    def without_centering(self) -> Number:
        return self.residuals.squared_length / (self.n - 3)


class Shortcut(Ar1Fit):
    form = "shortcut"
    goals = ("variance",)
    residual_working = ""  # An earlier part shows the residuals.
    stem = rf"""{_MODEL} As a shortcut to least squares, $b_1$ is set to $<< slope >>$, which is
        near the lag-1 autocorrelation. The estimate $b_0$ makes the model's mean that of the whole
        series."""
    check = r"""The sum of squares about the mean is also $\sum e_t^2 - (T - 1) \bar e^2$."""

    slope: Number = given(**SHORT)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        count, limit = (6, 9) if options.hard else (rng.randint(5, 6), 6)
        # Short series mostly have a negative autocorrelation, so take the highest of several.
        candidates = [Vector(draw_deviations(rng, count, limit)) for _ in range(3)]
        centered = max(candidates, key=lambda values: autocorrelation_of(values, 1))
        slope = rounded(autocorrelation_of(centered, 1), 1)
        return cls(series=centered + draw_level(rng, options), slope=slope)

    def validate(self) -> None:
        super().validate()
        actual = autocorrelation_of(deviations(self.series), 1)
        require(
            abs(self.slope - actual) <= fraction(1, 20),
            f"slope: the lag-1 autocorrelation of this series is about {float(actual):.2f}.",
        )

    def is_degenerate(self) -> bool:
        return abs(self.slope) < fraction(1, 5) or abs(self.mean_residual) < fraction(1, 2)

    @step
    def residuals(self) -> Vector:
        return ar1_residuals(self.series, self.intercept, self.slope)

    @part(
        r"Find $b_0$, the estimate of $\beta_0$.",
        possible=lambda self: near(self.intercept),
        rule=rules.AR1_APPROXIMATION,
    )
    def intercept(self) -> Number:
        r"""The model's mean is $b_0/(1 - b_1)$, and the series has mean $<< mean(series) >>$.
        $$b_0 = << worked(product(mean(series), 1 - slope), intercept) >>$$"""
        return mean(self.series) * (1 - self.slope)

    @intercept.mistake(_AS_MEAN, title="Took the mean for the intercept", harmless_in=("variance",))
    def mean_as_intercept(self) -> Number:
        return mean(self.series)

    @part("Find the mean of the residuals.", rule=rules.AR1_RESIDUAL)
    def mean_residual(self) -> Number:
        r"""Each fitted value is $b_0 + b_1 y_{t-1}$, so the first is at time 2.
        << residual_table >> $$\bar e = << arithmetic("mean_residual") >>$$
        It need not be zero, since these coefficients only approximate least squares."""
        return mean(self.residuals)

    @Ar1Fit.variance.mistake(title="Did not center the residuals")
    def uncentered_residuals(self) -> Number:
        """You did not subtract the mean of the residuals before squaring."""
        return self.residuals.squared_length / (self.n - 3)
