"""The F test of a group of predictors."""

from typing import Self

from srmgen.authoring import (
    LEVELS,
    MOST_OBSERVATIONS,
    NO_STORY,
    NOT_NEGATIVE,
    Choice,
    Cutoffs,
    Family,
    Number,
    Options,
    Rng,
    Story,
    f_value,
    fraction,
    given,
    part,
    require,
    rounded,
    step,
)
from srmgen.families.regression import rules
from srmgen.families.regression.common import (
    MOST_PREDICTORS,
    TOO_FEW_OBSERVATIONS,
    draw_error_sd,
    f_ratio,
)

_OPENING = """<< story.analyst >> fits two linear models for << story.response >> to the same
    << n >> << story.subjects >>. Each model has an intercept, and the full model has all the
    predictors of the reduced one. The hypothesis $H_0$ is that the extra predictors have
    coefficients of zero. The table describes the two fits."""


def _cutoffs(terms: int, df: int) -> Cutoffs:
    return Cutoffs([f_value(level, terms, df) for level in LEVELS], 2)


def _draw_test(rng: Rng, options: Options) -> tuple[int, int, int, Number]:
    """Draw the full model's predictors, those tested, its error degrees of freedom, and F."""
    q = rng.randint(2, 4 if options.hard else 3)
    df = rng.randint(14, 40) if options.hard else rng.choice((12, 15, 16, 20, 24, 25, 30))
    f = _cutoffs(q, df).draw_statistic(rng, 20 if options.hard else 10)
    return q + rng.randint(1, 4), q, df, f


class PartialF(Family):
    """Each form gives the working its own `about_errors`."""

    id = "lm-partial-f"
    title = "The F test for a group of predictors"
    topic = "linear"
    syllabus = ("ISLR 3.2.2",)
    calculator = True
    goals = ("f", "conclusion")
    check = r"""The degrees of freedom add up: the reduced model's error has << df + q >>, which is
        << q >> for the test and << df >> for the full model's error."""
    trap = """Taking the denominator from the reduced model. Only the full model estimates the error
        variance whether or not $H_0$ is true."""

    story: Story = NO_STORY
    n: int = given(least=3, most=MOST_OBSERVATIONS)
    k: int = given(least=1, most=MOST_PREDICTORS)
    q: int = given(least=1, most="k")

    def validate(self) -> None:
        require(self.df >= 1, TOO_FEW_OBSERVATIONS)

    def is_degenerate(self) -> bool:
        return self.cutoffs.is_close_call(self.f)

    @step
    def df(self) -> int:
        return self.n - self.k - 1

    @step
    def reduced_rss(self) -> Number:
        raise NotImplementedError

    @step
    def full_rss(self) -> Number:
        raise NotImplementedError

    @step
    def gain(self) -> Number:
        return self.reduced_rss - self.full_rss

    @step
    def cutoffs(self) -> Cutoffs:
        return _cutoffs(self.q, self.df)

    @part(
        "Find the $F$ statistic for testing $H_0$.",
        title="the $F$ statistic",
        points=2,
        possible=NOT_NEGATIVE,
        rule=rules.PARTIAL_F,
    )
    def f(self) -> Number:
        """<< about_errors >> Compare the fall in error per extra predictor with the full model's
        error per degree of freedom, of which it has $<< n >> - << k + 1 >> = << df >>$.
        $$F = << arithmetic("(reduced_rss - full_rss) / q / (full_rss / df)") >>$$"""
        return f_ratio(self.gain, self.q, self.full_rss, self.df)

    @f.mistake(title="Used the reduced model's error", sometimes=True)
    def small_model_denominator(self) -> Number:
        """The denominator is the full model's mean square error."""
        return f_ratio(self.gain, self.q, self.reduced_rss, self.df + self.q)

    @f.mistake(title="Did not divide by the predictors tested", sometimes=True)
    def no_q(self) -> Number:
        """Divide the fall in error by the number of predictors tested."""
        return f_ratio(self.gain, 1, self.full_rss, self.df)

    @f.mistake(title="Used the wrong degrees of freedom", sometimes=True)
    def wrong_df(self) -> list[Number]:
        """Check the degrees of freedom: the number of extra predictors on top, and the full
        model's $n - k - 1$ underneath."""
        pairs = ((self.k, self.df), (self.q, self.df + self.q), (self.q, self.df + 1))
        return [f_ratio(self.gain, terms, self.full_rss, df) for terms, df in pairs]

    @part(
        """For the degrees of freedom of the $F$ test of $H_0$, << cutoffs.in_words >>. Which
        conclusion follows?""",
        options=lambda self: self.cutoffs.conclusions(),
        rule=rules.F_TEST,
    )
    def conclusion(self) -> Choice:
        """The test has << q >> and << df >> degrees of freedom, and the statistic
        $<< decimals(f) >>$ is << cutoffs.comparison(f) >>."""
        return self.cutoffs.conclusion(self.f)


class FromErrorSums(PartialF):
    form = "sums"
    legend = """The full model has `k` predictors, of which `q` are tested, and `n` observations.
        Give the error sums of squares `reduced_rss` and `full_rss`, or the values of $R^2$,
        `reduced_r2` and `full_r2`."""
    stem = f"""{_OPENING} << table(["Model", "Predictors", "Error (residual) sum of squares"],
    [["Reduced", (k - q) | string, reduced_rss], ["Full", k | string, full_rss]]) >>"""
    about_errors = ""

    reduced_rss: Number = given(above=0, rational=True)
    full_rss: Number = given(above=0, most="reduced_rss", rational=True)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        k, q, df, f = _draw_test(rng, options)
        variance = 5 * max(2, draw_error_sd(rng, options) ** 2 // 5)
        full, reduced = variance * df, variance * (df + q * f)
        return cls(n=df + k + 1, k=k, q=q, reduced_rss=reduced, full_rss=full)


class FromRSquared(PartialF):
    form = "r-squared"
    stem = f"""{_OPENING} << table(["Model", "Predictors", "$R^2$"],
    [["Reduced", (k - q) | string, reduced_r2], ["Full", k | string, full_r2]]) >>"""
    about_errors = """Each error sum of squares is the share $1 - R^2$ of the same total, which
        cancels."""

    reduced_r2: Number = given(least=0, most="full_r2", rational=True)
    full_r2: Number = given(above=0, below=1, rational=True)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        k, q, df, f = _draw_test(rng, options)
        reduced = fraction(rng.randint(20, 65), 100)
        full = rounded(1 - (1 - reduced) * df / (df + q * f), 3 if options.hard else 2)
        return cls(n=df + k + 1, k=k, q=q, reduced_r2=reduced, full_r2=full)

    def validate(self) -> None:
        super().validate()
        require(self.q < self.k or not self.reduced_r2, "with no predictors, reduced_r2 must be 0.")

    # These two are shares of the total sum of squares, which cancels.
    @step
    def reduced_rss(self) -> Number:
        return 1 - self.reduced_r2

    @step
    def full_rss(self) -> Number:
        return 1 - self.full_r2
