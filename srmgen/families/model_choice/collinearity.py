"""What collinearity does to a coefficient's standard error."""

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
    fraction,
    given,
    part,
    sqrt,
    step,
    tex,
)
from srmgen.families.model_choice.rules import INFLATED_SE, VIF


class Vif(Family):
    id = "lm-vif"
    title = "The variance inflation factor"
    topic = "linear"
    syllabus = ("ISLR 3.3.3", "Frees 5.5")
    calculator = True
    goals = ("vif", "se")
    check = """A variance inflation factor is never below 1, its value for a predictor that is
        uncorrelated with the others. One above 10 is usually taken as severe."""
    trap = """Multiplying the standard error by the factor itself. It inflates the variance, so the
        standard error grows by its square root."""

    story: Story = NO_STORY

    @step
    def overlap(self) -> Number:
        """The R² of the first predictor on the others."""
        raise NotImplementedError

    @step
    def se_alone(self) -> Number:
        """The standard error that the first slope would have with no collinearity."""
        raise NotImplementedError

    def is_degenerate(self) -> bool:
        # Rounding a smaller variance to four places could move the answer by over half a percent.
        return bool(self.se_alone**2 < fraction(6, 1000))

    @part(
        "Find the variance inflation factor of << story.name_of(1) >>.",
        title="the variance inflation factor",
        possible=Possible(1, likely=(1, 50)),
        rule=VIF,
        demand="one-step",
    )
    def vif(self) -> Number:
        r"""<< why_overlap >> $$\text{VIF} = << arithmetic("vif") >>$$"""
        return 1 / (1 - self.overlap)

    @vif.mistake(title="Gave the tolerance")
    def tolerance_for_vif(self) -> Number:
        """You used the tolerance, $1 - R_j^2$. The factor is its reciprocal."""
        return 1 - self.overlap

    @part(
        "Find the standard error of the coefficient of << story.name_of(1) >> in the fitted model.",
        title="the standard error",
        points=2,
        possible=NOT_NEGATIVE,
        rule=INFLATED_SE,
        demand="chain",
    )
    def se(self) -> Number:
        r"""<< why_alone >> Collinearity multiplies that by $\sqrt{\text{VIF}}$.
        $$<< arithmetic("se") >>$$"""
        return self.se_alone * sqrt(self.vif)

    @se.alternative
    def se_from_variance(self) -> Number:
        return sqrt(self.se_alone**2 * self.vif)

    @se.mistake(title="Multiplied by the whole factor")
    def se_times_vif(self) -> Number:
        """You multiplied by the factor. A standard error grows by its square root."""
        return self.se_alone * self.vif

    @se.mistake(title="Left out the inflation")
    def no_inflation(self) -> Number:
        """This would be the standard error if the predictors were uncorrelated."""
        return self.se_alone


class Auxiliary(Vif):
    form = "auxiliary"
    legend = """A fit to `n` observations has `model_r2` and residual standard error `s`; one
        predictor has standard deviation `sd`, and `auxiliary_r2` when regressed on the others. Or
        two predictors have correlation `r`, and `uncorrelated_se` is what the first slope's
        standard error would be if `r` were 0."""
    stem = """<< story.analyst >> regresses << story.response >> on << story.predictor >>
        and several other predictors, for << n >> << story.subjects >>. The fit has
        $R^2 = << model_r2 >>$ and residual standard error $s = << s >>$. Regressing
        << story.name_of(1) >> on the other predictors gives $R^2 = << auxiliary_r2 >>$. The sample
        standard deviation of << story.name_of(1) >>, with divisor $n - 1$, is $<< sd >>$."""
    why_overlap = "Use $R_j^2$ from the regression of this predictor on the others."

    n: int = given(least=3, most=MOST_OBSERVATIONS)
    model_r2: Number = given(least=0, below=1)
    auxiliary_r2: Number = given(least=0, below=1)
    s: Number = given(above=0)
    sd: Number = given(above=0)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        x, y = options.story.variables[0], options.story.outcome
        overlap = rng.randint(45, 94) if options.hard else rng.choice((60, 64, 75, 80, 84, 90, 92))
        return cls(
            n=rng.randint(40, 150) if options.hard else rng.randint(5, 12) ** 2 + 1,
            model_r2=fraction(rng.randint(30, 72), 100),
            auxiliary_r2=fraction(overlap, 100),
            s=rng.randint(y.spread // 2, y.spread * 3 // 4),
            sd=rng.randint(x.spread // 2 + 1, x.spread),
        )

    @step
    def overlap(self) -> Number:
        return self.auxiliary_r2

    @step
    def se_alone(self) -> Number:
        return self.s / (self.sd * sqrt(self.n - 1))

    @step
    def why_alone(self) -> str:
        return (
            "With no collinearity the standard error would be "
            rf"${tex(self.s)}/({tex(self.sd)} \times \sqrt{{{self.n - 1}}})$."
        )

    @Vif.vif.mistake(title="Used the main model's $R^2$")
    def main_model_r2(self) -> Number:
        """You used the main model's $R^2$. Use the one from regressing this predictor on the
        others."""
        return 1 / (1 - self.model_r2)

    @Vif.vif.mistake(title="Squared a square", sometimes=True)
    def squared_again(self) -> Number:
        """You squared $R_j^2$, which is a square already."""
        return 1 / (1 - self.auxiliary_r2**2)


class TwoPredictors(Vif):
    form = "correlation"
    stem = """<< story.analyst >> regresses << story.response >> on two predictors,
        << story.listed(2) >>, whose sample correlation is $<< r >>$. If the two were uncorrelated,
        with the same spreads and the same residual standard error, the coefficient of
        << story.name_of(1) >> would have standard error $<< uncorrelated_se >>$."""
    why_overlap = "With two predictors, $R_j^2$ is the square of their correlation."
    why_alone = "Start from the standard error for uncorrelated predictors."

    r: Number = given(above=-1, below=1)
    uncorrelated_se: Number = given(above=0)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        size = rng.randint(45, 85) if options.hard else rng.randrange(45, 90, 5)
        r = fraction(size * options.story.signs[1], 100)
        return cls(r=r, uncorrelated_se=fraction(rng.randint(6, 40), 100))

    @step
    def overlap(self) -> Number:
        return self.r**2

    @step
    def se_alone(self) -> Number:
        return self.uncorrelated_se

    @Vif.vif.mistake(title="Did not square the correlation")
    def unsquared_r(self) -> Number:
        """You did not square the correlation. Here $R_j^2 = r^2$."""
        return 1 / (1 - self.r)
