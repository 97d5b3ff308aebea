"""A model with one indicator against the model with only an intercept."""

from typing import Self

from srmgen.authoring import (
    MOST_OBSERVATIONS,
    NO_STORY,
    NOT_NEGATIVE,
    Family,
    Number,
    Options,
    Rng,
    Story,
    fraction,
    given,
    part,
    sqrt,
    step,
)
from srmgen.families.regression import rules
from srmgen.families.regression.common import NO_DF_IN_F, draw_total, f_ratio


class AgainstTheMean(Family):
    id = "lm-against-the-mean"
    title = "One indicator against the mean alone"
    topic = "linear"
    syllabus = ("ISLR 3.2.2", "ISLR 3.3.1", "Frees 2.3")
    calculator = True
    goals = ("f", "t")
    legend = """The model with the indicator leaves the error sum of squares `rss` on `n`
        observations, and `tss` is the total sum of squares."""
    stem = r"""<< story.analyst >> compares two models for $y$, << story.response >>, on << n >>
        << story.subjects >>. Model 1 is $y = \beta_0 + \varepsilon$. Model 2 is
        $y = \beta_0 + \beta_1 d + \varepsilon$, where $d$ is 1 for << story.a_subject >> in the
        North region and 0 for any other. Model 2 has an error (residual) sum of squares of
        $<< rss >>$. The total sum of squares is $<< tss >>$."""
    trap = """Looking for Model 1's error sum of squares. That model fits the mean, so its error is
        the total sum of squares."""

    story: Story = NO_STORY
    n: int = given(least=3, most=MOST_OBSERVATIONS)
    rss: Number = given(above=0, most="tss", rational=True)
    tss: Number = given(rational=True)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n = rng.randint(14, 60) if options.hard else 2 + 5 * rng.randint(3, 10)
        tss = draw_total(rng, options, n)
        return cls(n=n, rss=tss * fraction(rng.randint(55, 88), 100), tss=tss)

    @step
    def gain(self) -> Number:
        return self.tss - self.rss

    @part(
        "Find the $F$ statistic for testing whether Model 2 improves on Model 1.",
        title="the $F$ statistic",
        points=2,
        possible=NOT_NEGATIVE,
        rule=rules.PARTIAL_F,
    )
    def f(self) -> Number:
        """Model 1 predicts the mean, so its error sum of squares is the total. Model 2 adds one
        coefficient, and leaves $<< n >> - 2 = << n - 2 >>$ degree<< "s" * (n > 3) >> of freedom.
        $$F = << arithmetic("(tss - rss) / (rss / (n - 2))") >>$$"""
        return self.gain / (self.rss / (self.n - 2))

    @f.mistake(title="Used the smaller model's error")
    def small_model_denominator(self) -> Number:
        """The denominator is Model 2's mean square error."""
        return self.gain / (self.tss / (self.n - 1))

    @f.mistake(title="Counted both coefficients")
    def counted_intercept(self) -> Number:
        """Both models have an intercept, so only one coefficient is tested."""
        return f_ratio(self.gain, 2, self.rss, self.n - 2)

    @f.mistake(NO_DF_IN_F, title="Left out the degrees of freedom")
    def no_df_in_f(self) -> Number:
        return self.gain / self.rss

    @part(
        r"Find the absolute value of the $t$ statistic for $H_0: \beta_1 = 0$ in Model 2.",
        title="the size of the $t$ statistic",
        possible=NOT_NEGATIVE,
        rule=rules.F_AND_T,
        demand="chain",
    )
    def t(self) -> Number:
        """The $F$ test of the two models is a test of this one coefficient.
        $$|t| = << arithmetic("t") >>$$"""
        return sqrt(self.f)

    @t.mistake(title="Gave the $F$ statistic")
    def no_root(self) -> Number:
        """This is $F$. Take its square root."""
        return self.f
