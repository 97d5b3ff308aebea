"""Measures of fit from a regression's sums of squares."""

from typing import Literal, Self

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
    fraction,
    given,
    part,
    require,
    sqrt,
    step,
    table,
    tex,
)
from srmgen.families.regression import rules
from srmgen.families.regression.common import (
    MOST_PREDICTORS,
    NO_DF_IN_F,
    NO_INTERCEPT,
    ON_K_PREDICTORS,
    TOO_FEW_OBSERVATIONS,
    draw_share,
    draw_total,
    f_ratio,
)


class Anova(Family):
    """Each form gives the working its own `about_rss` and `f_arithmetic`."""

    id = "lm-anova"
    title = "Measures of fit from sums of squares"
    topic = "linear"
    syllabus = ("Frees 2.3", "Frees 3.3", "ISLR 3.2.2")
    calculator = True
    goals = ("r_squared", "s", "adjusted", "f")
    check = r"""Adjusting can only lower $R^2$: $<< decimals(adjusted) >>$ is below
        $<< decimals(r_squared) >>$."""
    trap = """Giving the error $n - k$ degrees of freedom. With $k$ predictors, $k + 1$ coefficients
        are estimated."""

    story: Story = NO_STORY
    n: int = given(least=3, most=MOST_OBSERVATIONS)
    k: int = given(least=1, most=MOST_PREDICTORS)

    def validate(self) -> None:
        require(self.df >= 1, TOO_FEW_OBSERVATIONS)

    @step
    def df(self) -> int:
        return self.n - self.k - 1

    @step
    def tss(self) -> Number:
        raise NotImplementedError

    @step
    def rss(self) -> Number:
        raise NotImplementedError

    @step
    def r_squared(self) -> Number:
        raise NotImplementedError

    @step
    def explained_ss(self) -> Number:
        return self.tss - self.rss

    @part(
        "Find the residual standard error $s$.",
        title="the residual standard error",
        possible=NOT_NEGATIVE,
        rule=rules.RESIDUAL_SE,
    )
    def s(self) -> Number:
        """<< about_rss >> The error has $<< n >> - << k + 1 >> = << df >>$ <<
        "degree" if df == 1 else "degrees" >> of freedom.
        $$s = << arithmetic("s") >>$$"""
        return sqrt(self.rss / self.df)

    @s.alternative
    def s_from_r_squared(self) -> Number:
        return sqrt((1 - self.r_squared) * self.tss / self.df)

    @s.mistake(title="Gave the variance")
    def variance_for_sd(self) -> Number:
        """This is $s^2$, the mean square error. Take its square root."""
        return self.rss / self.df

    @s.mistake(NO_INTERCEPT, title="Did not count the intercept", sometimes=True)
    def df_without_intercept(self) -> Number:
        return sqrt(self.rss / (self.df + 1))

    @part(
        "Find the adjusted $R^2$, as a proportion.",
        title="the adjusted $R^2$",
        possible=lambda self: Possible(high=1, likely=(0, max(self.r_squared, fraction(1, 2)))),
        rule=rules.ADJUSTED,
    )
    def adjusted(self) -> Number:
        r"""Put the error and the total each on its own degrees of freedom.
        $$R_a^2 = << arithmetic("adjusted") >>$$"""
        return 1 - (1 - self.r_squared) * fraction(self.n - 1, self.df)

    @adjusted.alternative
    def adjusted_from_s(self) -> Number:
        return 1 - self.s**2 * (self.n - 1) / self.tss

    @adjusted.mistake(title="Did not adjust $R^2$", sometimes=True)
    def not_adjusted(self) -> Number:
        """This is $R^2$ before the adjustment."""
        return self.r_squared

    @part(
        "Find the $F$ statistic for the hypothesis that every slope is zero.",
        title="the $F$ statistic",
        points=2,
        possible=NOT_NEGATIVE,
        rule=rules.OVERALL_F,
    )
    def f(self) -> Number:
        """Compare what is explained per predictor with what is left per error degree of freedom.
        $$F = << arithmetic(f_arithmetic) >>$$"""
        return f_ratio(self.explained_ss, self.k, self.rss, self.df)

    @f.alternative
    def f_from_s(self) -> Number:
        return self.explained_ss / self.k / self.s**2

    @f.alternative
    def f_from_r_squared(self) -> Number:
        return f_ratio(self.r_squared, self.k, 1 - self.r_squared, self.df)

    @f.mistake(NO_DF_IN_F, title="Left out the degrees of freedom")
    def no_df_in_f(self) -> Number:
        return self.explained_ss / self.rss

    @f.mistake(NO_INTERCEPT, title="Did not count the intercept", name="df-without-intercept")
    def f_without_intercept(self) -> Number:
        return f_ratio(self.explained_ss, self.k, self.rss, self.df + 1)

    @f.mistake(title="Counted the intercept")
    def counted_intercept(self) -> Number:
        """The regression has $k$ degrees of freedom. The intercept is not being tested."""
        return f_ratio(self.explained_ss, self.k + 1, self.rss, self.df)


class FromTable(Anova):
    form = "table"
    legend = """`n` observations and `k` predictors leave the error sum of squares `rss` out of the
        total `tss`, and `blank` is the row that the table omits. Or give `r2`, which is $R^2$, and
        `sd_y`, the sample standard deviation of the response."""
    fixable = ("blank",)
    stem = ON_K_PREDICTORS + " Part of the analysis of variance table follows. << anova_table >>"
    f_arithmetic = "explained_ss / k / (rss / df)"

    rss: Number = given(above=0, below="tss", rational=True)
    tss: Number = given(above=0, rational=True)
    blank: Literal["regression", "error", "total"] = "error"

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n, k, share = draw_share(rng, options)
        tss = draw_total(rng, options, n)
        blank = rng.choice(("regression", "error", "total"))
        return cls(n=n, k=k, rss=tss * (1 - share), tss=tss, blank=blank)

    @step
    def anova_table(self) -> str:
        rows = {
            "regression": ("Regression (explained)", self.explained_ss),
            "error": ("Error (residual)", self.rss),
            "total": ("Total", self.tss),
        }
        shown = ([name, "?" if row == self.blank else ss] for row, (name, ss) in rows.items())
        return table(["Source", "Sum of squares"], shown)

    @step
    def about_rss(self) -> str:
        difference = f"{tex(self.tss)} - {tex(self.explained_ss)} = {tex(self.rss)}"
        return f"The error sum of squares is ${difference}$." if self.blank == "error" else ""

    @part(
        "Find $R^2$, as a proportion.",
        title="$R^2$",
        possible=PROPORTION,
        rule=rules.R_SQUARED,
        demand="one-step",
    )
    def r_squared(self) -> Number:
        """The regression and error sums of squares add up to the total, and $R^2$ is the
        regression's share. $$R^2 = << arithmetic("explained_ss / (explained_ss + rss)") >>$$"""
        return self.explained_ss / self.tss

    @r_squared.mistake(title="Gave the unexplained share")
    def unexplained_share(self) -> Number:
        """This is the share that is left unexplained. Subtract it from 1."""
        return self.rss / self.tss


class FromRSquared(Anova):
    form = "r-squared"
    stem = f"""{ON_K_PREDICTORS} The fit has $R^2 = << r2 >>$. The sample standard deviation of the
    response, with divisor $n - 1$, is $<< sd_y >>$."""
    f_arithmetic = "r2 / k / ((1 - r2) / df)"

    r2: Number = given(above=0, below=1, rational=True)
    sd_y: Number = given(above=0, rational=True)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n, k, share = draw_share(rng, options)
        spread = options.story.outcome.spread
        return cls(n=n, k=k, r2=share, sd_y=rng.randint(spread * 2 // 3, spread))

    @step
    def r_squared(self) -> Number:
        return self.r2

    @step
    def tss(self) -> Number:
        return (self.n - 1) * self.sd_y**2

    @step
    def rss(self) -> Number:
        return (1 - self.r2) * self.tss

    @step
    def about_rss(self) -> str:
        total = f"The total sum of squares is $(n - 1) s_y^2 = {tex(self.tss)}$"
        return f"{total}, and the error is the share $1 - R^2$ of it."
