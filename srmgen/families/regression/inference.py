"""A test and a confidence interval for one regression coefficient."""

from typing import Any, Literal, Self

from srmgen.authoring import (
    MOST_OBSERVATIONS,
    NO_STORY,
    NOT_NEGATIVE,
    Choice,
    Cutoffs,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    absolute,
    counted,
    fraction,
    given,
    part,
    require,
    rounded,
    sqrt,
    step,
    t_value,
    z_value,
)
from srmgen.families.regression import rules
from srmgen.families.regression.common import (
    MOST_PREDICTORS,
    ON_K_PREDICTORS,
    TOO_FEW_OBSERVATIONS,
    draw_error_sd,
)
from srmgen.families.regression.t_table import CONFIDENCE_LEVELS, TAILS, t_table, tail_beyond

_ONE_TAIL = """You put the whole level in one tail. A two-sided test or interval puts half
    of it in each."""


def _cutoffs(alternative: str, df: int, sides: int | None = None) -> Cutoffs:
    """List a test's critical values. A mistake splits each level among the wrong `sides`."""
    is_two_sided = alternative == "different"
    levels = [2 * tail for tail in TAILS[1:]] if is_two_sided else TAILS[:-1]
    sides = sides or (2 if is_two_sided else 1)
    return Cutoffs([t_value(level / sides, df) for level in levels], 4, levels)


def _draw_spreads(rng: Rng, options: Options, n: int) -> tuple[int, int]:
    """Draw the residual standard error, and the root of the predictor's sum of squares."""
    most = options.story.variables[0].spread * (n - 1) ** 0.5
    roots = [root for root in (10, 20, 25, 40, 50) if root <= most]
    return draw_error_sd(rng, options), rng.choice(roots[-2:])


def _draw_test(rng: Rng, options: Options, se: Number, df: int) -> dict[str, Any]:
    """Draw a hypothesis, and a positive estimate that lies a friendly `t` away from it."""
    alternative = rng.choice(("different", "different", "different", "greater", "less"))
    t = _cutoffs(alternative, df).draw_statistic(rng, 100 if options.hard else 10)
    hypothesized = rounded(se * rng.randint(1, 3), 1) if rng.chance(2, 3) else 0
    if alternative == "less" or (alternative == "different" and rng.chance(1, 4)):
        hypothesized, t = rounded(se * (t + rng.randint(3, 4)), 1), -t
    return {
        "estimate": rounded(hypothesized + t * se, 4),
        "hypothesized": hypothesized,
        "alternative": alternative,
        "confidence": rng.choice((90, 95, 95, 99)),
    }


class Inference(Family):
    id = "lm-coefficient-inference"
    title = "A test and an interval for a coefficient"
    topic = "linear"
    syllabus = ("Frees 2.5", "Frees 3.4", "ISLR 3.1.2")
    calculator = True
    goals = ("conclusion", "lower")  # the parts that use the table
    check = r"""A two-sided test at the << 100 - confidence >>% level rejects just the values
        outside the interval from $<< decimals(lower) >>$ to $<< decimals(2 * estimate - lower) >>$.
        """
    trap = """Reading the wrong column. A two-sided test or interval at level 5% uses the value with
        0.025 in the upper tail."""
    prose_helpers = (counted, t_table)

    story: Story = NO_STORY
    n: int = given(least=3, most=MOST_OBSERVATIONS)
    estimate: Number = given(rational=True)
    hypothesized: Number = given(0, rational=True)
    alternative: Literal["different", "greater", "less"] = "different"
    confidence: int = given(95, among=CONFIDENCE_LEVELS)

    def is_degenerate(self) -> bool:
        is_close = self.cutoffs.is_close_call(self.evidence)
        return is_close or absolute(self.lower) < fraction(1, 20)

    @step
    def k(self) -> int:
        return 1

    @step
    def df(self) -> int:
        return self.n - self.k - 1

    @step
    def se(self) -> Number:
        raise NotImplementedError

    @step
    def cutoffs(self) -> Cutoffs:
        return _cutoffs(self.alternative, self.df)

    @step
    def evidence(self) -> Number:
        """This is how far `t` lies toward the alternative."""
        return {"greater": self.t, "less": -self.t}.get(self.alternative, absolute(self.t))

    @step
    def multiplier(self) -> Number:
        return t_value(tail_beyond(self.confidence), self.df)

    @part(
        r"Find the $t$ statistic for $H_0: \beta_1 = << hypothesized >>$.",
        title="the $t$ statistic",
        rule=rules.T_RATIO,
        demand="one-step",
    )
    def t(self) -> Number:
        """Count the standard errors from the hypothesized value to the estimate.
        $$t = << arithmetic("t") >>$$"""
        return (self.estimate - self.hypothesized) / self.se

    @t.mistake(sometimes=True)
    def tested_against_zero(self) -> Number:
        """This tests a slope of zero. Subtract the hypothesized value."""
        return self.estimate / self.se

    @t.mistake(title="Used a variance for a standard error", sometimes=True)
    def variance_for_se(self) -> Number:
        """You divided by the variance. Divide by the standard error."""
        return (self.estimate - self.hypothesized) / self.se**2

    @part(
        r"""Test $H_0: \beta_1 = << hypothesized >>$ against
        $H_1: \beta_1 << {"different": "\\ne", "greater": ">", "less": "<"}[alternative] >>
        << hypothesized >>$. Which conclusion follows?""",
        options=lambda self: self.cutoffs.conclusions(),
        rule=rules.T_TEST,
    )
    def conclusion(self) -> Choice:
        """There << "is" if df == 1 else "are" >> $<< n >> - << n - df >> = << df >>$ <<
        "degree" if df == 1 else "degrees" >> of freedom.
        <% if alternative == "different" %>The test is two-sided, so each tail holds half of the
        level.<% else %>The test is one-sided, so one tail holds the whole level.<% endif %> Here
        $<< {"different": "|t|", "greater": "t", "less": "-t"}[alternative] >> =
        << decimals(evidence) >>$ is << cutoffs.comparison(evidence) >>."""
        return self.cutoffs.conclusion(self.evidence)

    @conclusion.mistake(
        _ONE_TAIL, title="Used one tail instead of two", name="one-tail-for-two", sometimes=True
    )
    def one_tailed_conclusion(self) -> Choice:
        return _cutoffs(self.alternative, self.df, sides=1).conclusion(self.evidence)

    @conclusion.mistake(title="Used two tails instead of one", sometimes=True)
    def two_tails_for_one(self) -> Choice:
        """You halved the level, but this test is one-sided."""
        return _cutoffs(self.alternative, self.df, sides=2).conclusion(self.evidence)

    @part(
        r"""Find the lower end of the two-sided << confidence >>% confidence interval for
        $\beta_1$.""",
        title="the lower end of the interval",
        points=2,
        possible=lambda self: Possible(high=self.estimate, spread=float(self.se)),
        rule=rules.INTERVAL,
    )
    def lower(self) -> Number:
        """With << counted(df, "degree") >> of freedom and $<<
        (100 - confidence) / 200 >>$ in each tail,
        the table gives $<< multiplier >>$. Go that many standard errors below the estimate.
        $$<< arithmetic("lower") >>$$"""
        return self.estimate - self.multiplier * self.se

    @lower.mistake(title="Used the normal distribution", sometimes=True)
    def normal_for_t(self) -> Number:
        r"""You used the normal row. Since $\sigma$ is estimated, use the $t$ distribution."""
        return self.estimate - z_value(tail_beyond(self.confidence)) * self.se

    @lower.mistake(_ONE_TAIL, title="Used one tail instead of two", sometimes=True)
    def one_tail_for_two(self) -> Number:
        return self.estimate - t_value(2 * tail_beyond(self.confidence), self.df) * self.se

    @lower.mistake(title="Used a variance for a standard error", name="variance-for-se")
    def lower_from_variance(self) -> Number:
        """You used the variance in place of the standard error."""
        return self.estimate - self.multiplier * self.se**2


class FromEstimate(Inference):
    form = "estimate"
    legend = """A slope's `estimate` comes from `n` observations, with `k` predictors and standard
        error `se`, or with one predictor, its sum of squares `sxx` and the error sum of squares
        `rss`. The test is of the value `hypothesized` against the `alternative`, and `confidence`
        is the interval's level in percent."""
    stem = rf"""{ON_K_PREDICTORS} The coefficient $\beta_1$ of << story.predictor >> is estimated as
    $<< estimate >>$, with standard error $<< se >>$. << t_table(df) >>"""

    k: int = given(least=1, most=MOST_PREDICTORS)
    se: Number = given(above=0, rational=True)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        k, df = rng.randint(2, 5), rng.randint(8, 24)
        s, root = _draw_spreads(rng, options, df + k + 1)
        se = rounded(fraction(s, root), 2)
        return cls(n=df + k + 1, k=k, se=se, **_draw_test(rng, options, se, df))

    def validate(self) -> None:
        require(self.df >= 1, TOO_FEW_OBSERVATIONS)


class FromSums(Inference):
    form = "sums"
    stem = r"""<< story.analyst >> fits $y = \beta_0 + \beta_1 x + \varepsilon$ to << n >>
        << story.subjects >>, where $y$ is << story.response >> and $x$ is << story.predictor >>.
        The fitted slope is $b_1 = << estimate >>$, and
        $$\sum (x_i - \bar{x})^2 = << sxx >>, \qquad \sum (y_i - \hat{y}_i)^2 = << rss >>.$$
        << t_table(df) >>"""

    sxx: Number = given(above=0, rational=True)
    rss: Number = given(above=0, rational=True)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        df = rng.randint(8, 24)
        s, root = _draw_spreads(rng, options, df + 2)
        test = _draw_test(rng, options, fraction(s, root), df)
        return cls(n=df + 2, sxx=root**2, rss=s * s * df, **test)

    @part(
        "Find the standard error of the slope.",
        title="the standard error",
        possible=NOT_NEGATIVE,
        rule=(rules.RESIDUAL_SE, rules.SLOPE_SE),
    )
    def se(self) -> Number:
        r"""Estimate the error variance on $n - 2$ degrees of freedom. The more $x$ is spread
        out, the better the slope is known. $$s^2 = << arithmetic("rss / df") >>$$
        $$se(b_1) = << worked("\\sqrt{" ~ over(decimals(rss / df), sxx) ~ "}", se) >>$$"""
        return sqrt(self.rss / self.df / self.sxx)

    @se.mistake(
        title="Used a variance for a standard error",
        name="variance-for-se",
        harmless_in=("t", "conclusion", "lower"),  # which name this mistake themselves
    )
    def variance_of_slope(self) -> Number:
        """This is the variance of the slope. Take its square root."""
        return self.rss / self.df / self.sxx

    @se.mistake(title="Took the error sum for the variance", sometimes=True)
    def rss_for_variance(self) -> Number:
        """Divide the error sum of squares by $n - 2$ to get $s^2$ first."""
        return sqrt(self.rss / self.sxx)
