"""Scaled residuals, and how much one observation moves a fit."""

from typing import Self

from srmgen.authoring import (
    NO_STORY,
    NOT_NEGATIVE,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Rule,
    Story,
    decimal,
    fraction,
    given,
    part,
    require,
    rounded,
    sqrt,
)
from srmgen.families.model_choice.common import (
    MOST_PREDICTORS,
    NO_LEVERAGE,
    NO_ROOT,
    require_sample,
)
from srmgen.families.model_choice.rules import STANDARDIZED

_STUDENTIZED = Rule(
    "Studentized residual",
    r"""$e/(s_{(i)}\sqrt{1 - h})$, for a residual $e$ and leverage $h$, with $s_{(i)}$ from the fit
    without the observation""",
)
_COOK = Rule(
    "Cook's distance",
    r"""$D = \frac{r^2}{k + 1} \times \frac{h}{1 - h}$, for a standardized residual $r$, leverage
    $h$ and $k$ predictors""",
)


def _deleted_s(df: int, s: Number, residual: Number, h: Number) -> Number:
    """The residual standard error of the fit without the observation."""
    return sqrt((df * s**2 - residual**2 / (1 - h)) / (df - 1))


def _with_the_residuals_sign(problem: "Influence") -> Possible:
    return Possible(low=0) if problem.residual > 0 else Possible(high=0)


class Influence(Family):
    id = "lm-residual-influence"
    title = "Scaled residuals and Cook's distance"
    topic = "linear"
    syllabus = ("Frees 5.3", "Frees 5.4", "ISLR 3.3.3")
    calculator = True
    goals = ("standardized", "studentized", "cooks_distance")
    legend = """A fit has `n` observations, `k` predictors and residual standard error `s`. One
        observation has this `residual` and `leverage`, and `deleted_s` is the residual standard
        error of the fit without it, if that is known."""
    stem = """<< story.analyst >> regresses << story.response >> on << in_words(k) >>
        predictor<< "s" * (k > 1) >> and an intercept, for << n >> << story.subjects >>. The
        residual standard error is $s = << s >>$. Observation $i$ has residual
        $e = << residual >>$ and leverage $h = << leverage >>$. <% if deleted_s %>Without
        observation $i$, the residual standard error is $s_{(i)} = << deleted_s >>$.<% endif %>"""
    check = """The studentized residual is farther from zero than the standardized one exactly when
        leaving the observation out lowers the residual standard error."""
    trap = """Judging an observation by its raw residual. A point with high leverage pulls the fit
        toward itself, which makes its residual look small."""

    story: Story = NO_STORY
    n: int
    k: int = given(least=1, most=MOST_PREDICTORS)
    s: Number = given(above=0)
    residual: Number
    leverage: Number = given(below=1)
    deleted_s: Number | None = given(None, above=0)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        k, df, spread = rng.randint(2, 4), rng.randint(12, 26), options.story.outcome.spread
        s = rng.randint(spread // 2, spread * 3 // 4)
        # The easy leverages leave 1 - h a perfect square.
        h = fraction(rng.randint(15, 55) if options.hard else rng.choice((19, 36, 36, 51)), 100)
        size = fraction(rng.randint(17, 30) * rng.choice((1, -1)), 10)
        residual = rounded(size * s * sqrt(1 - h), 1 if options.hard else 2)
        deleted_s = rounded(_deleted_s(df, s, residual, h), 2)
        return cls(n=df + k + 1, k=k, s=s, residual=residual, leverage=h, deleted_s=deleted_s)

    def validate(self) -> None:
        require_sample(self.n, self.k, spare=2)
        df, h = self.n - self.k - 1, self.leverage
        require(h >= fraction(1, self.n), "leverage must be at least 1/n.")
        fits = self.residual**2 < df * self.s**2 * (1 - h)
        require(fits, "residual is too large for a fit with this s, n and leverage.")
        implied = _deleted_s(df, self.s, self.residual, h)
        agrees = self.deleted_s is None or abs(self.deleted_s - implied) < implied / 20
        require(agrees, f"deleted_s: the other givens make it about {decimal(implied, 4)}.")

    def scaled_by(self, s: Number | None) -> Number | None:
        return None if s is None else self.residual / (s * sqrt(1 - self.leverage))

    @part(
        """Find the standardized residual of observation $i$, whose standard error is based on $s$
        and allows for the leverage.""",
        title="the standardized residual",
        rule=STANDARDIZED,
        demand="one-step",
        possible=_with_the_residuals_sign,
    )
    def standardized(self) -> Number:
        r"""A residual has variance $\sigma^2(1 - h)$. Divide it by its estimated standard
        deviation. $$r = << arithmetic("standardized") >>$$"""
        return self.scaled_by(self.s)

    @standardized.convention(NO_LEVERAGE, is_right=False)
    def no_leverage(self) -> Number:
        return self.residual / self.s

    @standardized.mistake(NO_ROOT, title="Left out the square root")
    def no_root(self) -> Number:
        return self.residual / (self.s * (1 - self.leverage))

    @standardized.convention(
        "This is the third of Frees's definitions. Here s comes from all the observations.",
        is_right=False,
    )
    def wrong_s(self) -> Number | None:
        return self.scaled_by(self.deleted_s)

    @part(
        """Find the studentized residual of observation $i$, whose standard error is based on
        $s_{(i)}$ and allows for the leverage.""",
        title="the studentized residual",
        rule=_STUDENTIZED,
        demand="one-step",
        possible=_with_the_residuals_sign,
    )
    def studentized(self) -> Number | None:
        r"""An outlier inflates $s$ and so hides itself. The fit without it is free of that.
        $$<< arithmetic("studentized") >>$$"""
        return self.scaled_by(self.deleted_s)

    @studentized.alternative
    def by_rescaling(self) -> Number:
        return self.standardized * self.s / self.deleted_s

    @studentized.mistake(title="Left out the leverage", name="no-leverage")
    def studentized_without_leverage(self) -> Number:
        r"""You left out the leverage. A residual's standard error has $\sqrt{1 - h}$ in it."""
        return self.residual / self.deleted_s

    @studentized.mistake(NO_ROOT, title="Left out the square root", name="no-root")
    def studentized_without_root(self) -> Number:
        return self.residual / (self.deleted_s * (1 - self.leverage))

    @studentized.convention(
        "You used s, as ISLR does. Here use the fit without this observation.", is_right=False
    )
    def studentized_with_s(self) -> Number:
        return self.scaled_by(self.s)

    @part(
        "Find Cook's distance for observation $i$.",
        title="Cook's distance",
        rule=_COOK,
        points=2,
        possible=NOT_NEGATIVE,
    )
    def cooks_distance(self) -> Number:
        r"""Influence needs both a large standardized residual $r$ and high leverage. The model
        has $k + 1 = << k + 1 >>$ coefficients.
        $$D = << arithmetic("cooks_distance") >>$$"""
        return self.standardized**2 / (self.k + 1) * (self.leverage / (1 - self.leverage))

    @cooks_distance.mistake(title="Did not count the intercept", sometimes=True)
    def k_for_k_plus_one(self) -> Number:
        """You divided by the number of predictors. Count the intercept too."""
        return self.standardized**2 / self.k * (self.leverage / (1 - self.leverage))
