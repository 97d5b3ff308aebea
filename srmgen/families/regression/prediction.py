"""Intervals for a new response and for the mean response, with one predictor."""

from typing import Self

from srmgen.authoring import (
    MOST_OBSERVATIONS,
    NO_STORY,
    NOT_NEGATIVE,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    counted,
    fraction,
    given,
    part,
    rounded,
    sqrt,
    step,
    t_value,
)
from srmgen.families.regression import rules
from srmgen.families.regression.common import draw_error_sd, like_a_response
from srmgen.families.regression.t_table import CONFIDENCE_LEVELS, t_table, tail_beyond

_HALF_WIDTH = "This is the distance from the center to one end. The width is twice that."
_NO_DISTANCE = r"You left out the term for the distance of $x$ from $\bar{x}$."


class PredictionInterval(Family):
    id = "lm-prediction-interval"
    title = "A prediction interval"
    topic = "linear"
    syllabus = ("Frees 2.5.3", "ISLR 3.2.2")
    calculator = True
    goals = ("width", "upper", "mean_width")
    legend = """The line with `intercept`, `slope` and residual standard error `s` is fitted to `n`
        observations, whose predictor has mean `mean_x` and sample variance `variance_x`. The
        intervals are at `new_x`, and `confidence` is their level in percent."""
    stem = """<< story.analyst >> regresses $y$, << story.response >>, on $x$,
        << story.predictor >>, using << n >> << story.subjects >>. The fitted line has intercept
        $<< intercept >>$ and slope $<< slope >>$, and the residual standard error is $s = << s >>$.
        The sample mean of $x$ is $<< mean_x >>$, and its sample variance, with divisor $n - 1$, is
        $<< variance_x >>$. A new << story.subject >> has $x = << new_x >>$. << t_table(n - 2) >>"""
    check = r"""A new response varies about the line even if the line is known, so the standard
        error of prediction, $<< decimals(se) >>$, must exceed $s = << s >>$."""
    trap = """Using the interval for the mean to predict one response. The new response has its own
        error, which adds the 1 under the root."""
    prose_helpers = (counted, t_table)

    story: Story = NO_STORY
    intercept: Number = given(rational=True)
    slope: Number = given(rational=True)
    s: Number = given(above=0, rational=True)
    n: int = given(least=3, most=MOST_OBSERVATIONS)
    mean_x: Number = given(rational=True)
    variance_x: Number = given(above=0, rational=True)
    new_x: Number = given(rational=True)
    confidence: int = given(95, among=CONFIDENCE_LEVELS)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        x, y, s = options.story.variables[0], options.story.outcome, draw_error_sd(rng, options)
        mean_x, sd_x = x.typical + rng.randint(-3, 3), rng.randint(x.spread // 2 + 1, x.spread)
        slope = rounded(fraction(s * rng.randint(7, 15), 10 * sd_x), 2 if options.hard else 1)
        return cls(
            intercept=y.typical - rounded(slope * mean_x, 1 if options.hard else 0),
            slope=slope,
            s=s + fraction(rng.randint(0, 9) if options.hard else 0, 10),
            n=rng.randint(9, 24) if options.hard else rng.choice((8, 10, 11, 12, 16, 20)),
            mean_x=mean_x,
            variance_x=sd_x**2,
            new_x=mean_x + rng.choice((1, -1)) * rng.randint(sd_x * 5 // 4 + 1, 2 * sd_x),
            confidence=rng.choice((90, 95, 95, 99)),
        )

    def is_degenerate(self) -> bool:
        return not self.intercept or self.fitted < rounded(self.width, 0) / 2

    @step
    def multiplier(self) -> Number:
        return t_value(tail_beyond(self.confidence), self.n - 2)

    def leverage_with(self, sxx: Number) -> Number:
        return fraction(1, self.n) + (self.new_x - self.mean_x) ** 2 / sxx

    @step
    def leverage(self) -> Number:
        return self.leverage_with((self.n - 1) * self.variance_x)

    @part(
        "Find the predicted response for the new << story.subject >>.",
        title="the fitted value",
        possible=like_a_response,
        rule=rules.FITTED,
        demand="one-step",
    )
    def fitted(self) -> Number:
        r"""$$\hat{y} = << arithmetic("fitted") >>$$"""
        return self.intercept + self.slope * self.new_x

    @part(
        "Find the standard error of prediction for the new << story.subject >>'s response.",
        title="the standard error",
        points=2,
        possible=NOT_NEGATIVE,
        rule=(rules.PREDICTION_SE, rules.LINE_LEVERAGE),
    )
    def se(self) -> Number:
        r"""The 1 is for the new response's own error, and the leverage $h$ for the error in the
        line.
        $$h = << arithmetic("leverage") >>$$ $$se = << arithmetic("se") >>$$"""
        return self.s * sqrt(1 + self.leverage)

    @se.mistake(title="Worked for the mean response")
    def mean_for_new_value(self) -> Number:
        """This is for the mean response. For one new response, add 1 under the root."""
        return self.s * sqrt(self.leverage)

    @se.mistake(_NO_DISTANCE, title="Left out the distance term")
    def no_distance_term(self) -> Number:
        return self.s * sqrt(1 + fraction(1, self.n))

    @se.mistake(title="Confused the variance with $S_{xx}$")
    def variance_for_sxx(self) -> Number:
        """You divided the squared distance by the variance of $x$. Divide by the sum of squares,
        $(n - 1) s_x^2$."""
        return self.s * sqrt(1 + self.leverage_with(self.variance_x))

    @part(
        """Find the width of the << confidence >>% prediction interval for the new
        << story.subject >>'s response.""",
        title="the width of the prediction interval",
        possible=NOT_NEGATIVE,
        rule=rules.INTERVAL,
    )
    def width(self) -> Number:
        """With $n - 2 = << n - 2 >>$ degree<< "s" * (n > 3) >> of freedom, the interval runs
        $<< multiplier >>$ standard errors to each side. $$<< arithmetic("width") >>$$"""
        return 2 * self.multiplier * self.se

    @width.mistake(_HALF_WIDTH, title="Gave half the width")
    def half_width(self) -> Number:
        return self.multiplier * self.se

    @part(
        """Find the upper end of the << confidence >>% prediction interval for the new
        << story.subject >>'s response.""",
        title="the upper end of the interval",
        possible=lambda self: Possible(self.fitted, spread=self.story.outcome.spread),
        rule=rules.INTERVAL,
        demand="chain",
    )
    def upper(self) -> Number:
        """Add $t$ standard errors to the prediction, with <<
        counted(n - 2, "degree") >> of freedom.
        $$<< arithmetic("upper") >>$$"""
        return self.fitted + self.multiplier * self.se

    @upper.alternative
    def upper_from_width(self) -> Number:
        return self.fitted + self.width / 2

    @part(
        """Find the width of the << confidence >>% confidence interval for the mean response at
        $x = << new_x >>$.""",
        title="the width of the confidence interval",
        possible=NOT_NEGATIVE,
        rule=(rules.MEAN_SE, rules.LINE_LEVERAGE, rules.INTERVAL),
    )
    def mean_width(self) -> Number:
        r"""Only the error in the line counts, so no 1 is added to the leverage $h$ under the root.
        With << counted(n - 2, "degree") >> of freedom, the interval runs $<<
        multiplier >>$ standard errors to
        each side. $$h = << arithmetic("leverage") >>$$
        $$<< arithmetic("mean_width") >>$$"""
        return 2 * self.multiplier * self.s * sqrt(self.leverage)

    @mean_width.alternative
    def mean_width_from_se(self) -> Number:
        return 2 * self.multiplier * sqrt(self.se**2 - self.s**2)

    @mean_width.mistake(title="Worked for a new response")
    def new_value_for_mean(self) -> Number:
        """This is for one new response. For the mean, add no 1 under the root."""
        return 2 * self.multiplier * self.s * sqrt(1 + self.leverage)

    @mean_width.mistake(_NO_DISTANCE, title="Left out the distance term", name="no-distance-term")
    def mean_width_at_the_center(self) -> Number:
        return 2 * self.multiplier * self.s / sqrt(self.n)

    @mean_width.mistake(_HALF_WIDTH, title="Gave half the width", name="half-width", sometimes=True)
    def half_of_mean_width(self) -> Number:
        return self.mean_width / 2
