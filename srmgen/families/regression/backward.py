"""Working back from a regression's measures of fit."""

from typing import Self

from srmgen.authoring import (
    MOST_OBSERVATIONS,
    NO_STORY,
    NOT_NEGATIVE,
    PROPORTION,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    given,
    part,
    require,
    rounded,
    sqrt,
    step,
)
from srmgen.families.regression import rules
from srmgen.families.regression.common import (
    MOST_PREDICTORS,
    NO_INTERCEPT,
    ON_K_PREDICTORS,
    TOO_FEW_OBSERVATIONS,
    draw_share,
    draw_total,
    f_ratio,
)


class Backward(Family):
    id = "lm-anova"
    title = "Measures of fit from sums of squares"
    topic = "linear"
    syllabus = ("Frees 2.3", "Frees 3.3", "ISLR 3.2.2")
    calculator = True

    story: Story = NO_STORY
    n: int = given(least=3, most=MOST_OBSERVATIONS)
    k: int = given(1, least=1, most=MOST_PREDICTORS)

    def validate(self) -> None:
        require(self.df >= 1, TOO_FEW_OBSERVATIONS)

    @step
    def df(self) -> int:
        return self.n - self.k - 1


class FromErrorSum(Backward):
    form = "total"
    goals = ("tss", "sd_y")
    legend = "Give `rss` with `r2` to ask for the total sum of squares."
    stem = rf"""{ON_K_PREDICTORS} The fit has $R^2 = << r2 >>$. The fitted values satisfy
    $\sum (y_i - \hat{{y}}_i)^2 = << rss >>$."""
    trap = "Dividing the error sum of squares by $R^2$. The error is the share $1 - R^2$."

    rss: Number = given(above=0, rational=True)
    r2: Number = given(least=0, below=1, rational=True)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n, k, share = draw_share(rng, options)
        rss = 10 * rounded(draw_total(rng, options, n) * (1 - share) / 10, 0)
        return cls(n=n, k=k, rss=rss, r2=share)

    @part(
        "Find the total sum of squares.",
        title="the total sum of squares",
        points=2,
        possible=NOT_NEGATIVE,
        rule=rules.R_SQUARED,
        demand="one-step",
    )
    def tss(self) -> Number:
        r"""The sum given is the error sum of squares, which is the share $1 - R^2$ of the total.
        $$\text{TSS} = << arithmetic("tss") >>$$"""
        return self.rss / (1 - self.r2)

    @tss.mistake(title="Took the error for the explained part")
    def error_as_explained(self) -> Number:
        """You divided by $R^2$. The error is the share $1 - R^2$ of the total."""
        return self.rss / self.r2

    @tss.mistake(title="Gave the regression sum of squares")
    def regression_sum(self) -> Number:
        """This is the explained part. Add the error sum of squares to it."""
        return self.rss * self.r2 / (1 - self.r2)

    @tss.mistake(title="Squared $R^2$ again", sometimes=True)
    def squared_again(self) -> Number:
        """The number given is already $R^2$. Do not square it."""
        return self.rss / (1 - self.r2**2)

    @part(
        "Find the sample standard deviation of the response, with divisor $n - 1$.",
        title="the standard deviation of the response",
        possible=NOT_NEGATIVE,
        rule=rules.TOTAL_SUM,
    )
    def sd_y(self) -> Number:
        """The total sum of squares measures the response about its mean, whatever the model.
        $$s_y = << arithmetic("sd_y") >>$$"""
        return sqrt(self.tss / (self.n - 1))

    @sd_y.mistake(title="Gave the residual standard error", sometimes=True)
    def residual_error(self) -> Number:
        """This is the spread about the fitted values. Use the total sum of squares."""
        return sqrt(self.rss / self.df)


class FromF(Backward):
    form = "f"
    goals = ("r_squared", "adjusted")
    legend = "Give the overall statistic `f` to ask for $R^2$."
    stem = f"""{ON_K_PREDICTORS} The $F$ statistic for the hypothesis that every slope is zero is
    $<< f >>$."""
    trap = "Thinking that a sum of squares is needed. The total cancels from both $F$ and $R^2$."

    f: Number = given(least=0, rational=True)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n, k, share = draw_share(rng, options)
        f = rounded(f_ratio(share, k, 1 - share, n - k - 1), 2 if options.hard else 1)
        return cls(n=n, k=k, f=f)

    @part(
        "Find $R^2$, as a proportion.",
        title="$R^2$",
        points=2,
        possible=PROPORTION,
        rule=rules.OVERALL_F,
        demand="backward",
    )
    def r_squared(self) -> Number:
        """The error has $<< n >> - << k + 1 >> = << df >>$ <<
        "degree" if df == 1 else "degrees" >> of freedom. Solve for $R^2$: the
        explained and unexplained shares are in the ratio of $kF$ to << df >>.
        $$R^2 = << arithmetic("r_squared") >>$$"""
        return self.k * self.f / (self.k * self.f + self.df)

    @r_squared.mistake(title="Left out the number of predictors")
    def no_k(self) -> Number:
        """The explained share is divided by $k$ in $F$, so multiply $F$ by $k$."""
        return self.f / (self.f + self.df)

    @r_squared.mistake(title="Gave the unexplained share")
    def unexplained_share(self) -> Number:
        """This is the share that is left unexplained. Subtract it from 1."""
        return 1 - self.r_squared

    @r_squared.mistake(NO_INTERCEPT, title="Did not count the intercept", sometimes=True)
    def df_without_intercept(self) -> Number:
        return self.k * self.f / (self.k * self.f + self.df + 1)

    @part(
        "Find the adjusted $R^2$, as a proportion.",
        title="the adjusted $R^2$",
        possible=Possible(high=1, likely=(0, 1)),
        rule=rules.ADJUSTED,
        demand="chain",
    )
    def adjusted(self) -> Number:
        """Scale up the unexplained share for the coefficients that were estimated.
        $$R_a^2 = << arithmetic("adjusted") >>$$"""
        return 1 - (1 - self.r_squared) * (self.n - 1) / self.df

    @adjusted.mistake(title="Did not adjust $R^2$", sometimes=True)
    def not_adjusted(self) -> Number:
        """This is $R^2$ before the adjustment."""
        return self.r_squared
