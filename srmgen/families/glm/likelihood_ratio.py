"""Comparing two nested models by their likelihoods."""

from typing import Any, Self

from srmgen.authoring import (
    COUNT,
    LOG_BASE_TEN,
    NO_STORY,
    NOT_NEGATIVE,
    Choice,
    Cutoffs,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Rule,
    Story,
    Undefined,
    chi_square_cutoffs,
    chi_square_table,
    common_log,
    fraction,
    given,
    information_criterion,
    ln,
    part,
    require,
    step,
)
from srmgen.families.glm import rules

_MAX_DF = 200
_TABLE_ROWS = 7
_MODELS = """<< story.analyst >> fits two logistic regressions to << n >> << story.subjects >>, for
        the probability that one << story.event >>. The smaller model has << coefficients >>
        coefficient<< "s" if coefficients > 1 else "" >>, counting the intercept. The larger model
        adds <% if levels > 1 %>a categorical variable with << levels >>
        levels<< " and " if numeric else "" >><% endif %><% if numeric %><< in_words(numeric) >>
        numeric variable<< "s" if numeric > 1 else "" >><% endif %>."""
_ASK_STATISTIC = "Find the likelihood ratio statistic for comparing the two models."
_AIC = Rule(
    "AIC from a likelihood",
    r"$-2\ell + 2q$, for a model with log-likelihood $\ell$ and $q$ parameters",
    remind=True,
)
_BIC = Rule(
    "BIC from a likelihood",
    r"$-2\ell + q \ln n$, for log-likelihood $\ell$, $q$ parameters and $n$ observations",
    remind=True,
)
_DROP = Rule(
    "Likelihood ratio statistic from deviances",
    r"$D_{\text{smaller}} - D_{\text{larger}}$, for two nested models with dispersion 1",
)


def _draw_test(rng: Rng, hard: bool) -> tuple[dict[str, Any], Number, Number]:
    """The shared givens, the smaller model's deviance, and a statistic clear of any cut-off."""
    levels, numeric, n = rng.randint(3, 6), rng.randint(0, 2), 50 * rng.randint(4, 16)
    grid = 100 if hard else 10
    # Both are twice a log-likelihood, so that their halves fall on the grid.
    statistic = chi_square_cutoffs(levels - 1 + numeric).draw_statistic(rng, grid // 2)
    deviance = 2 * fraction(rng.randint(n * grid * 2 // 5, n * grid * 3 // 5), grid)
    givens = {"n": n, "coefficients": rng.randint(2, 6), "levels": levels, "numeric": numeric}
    return givens, deviance, statistic


class NestedModels(Family):
    id = "glm-likelihood-ratio"
    title = "A likelihood ratio test"
    topic = "glm"
    syllabus = ("Frees 11.3", "Frees 12.1.4", "Frees 13.3")
    calculator = True
    check = """If the added variables were useless, the statistic would be near its degrees of
        freedom on average. Compare $<< statistic >>$ with $<< df >>$."""
    trap = """Counting a categorical variable as one degree of freedom. It adds a coefficient for
        every level but the base."""

    story: Story = NO_STORY
    n: int
    coefficients: int = given(least=1)
    levels: int = given(1, least=1, most=100)
    numeric: int = given(0, least=0, most=100)

    def validate(self) -> None:
        require(self.df > 0, "the larger model must add something. Give levels or numeric.")
        require(self.n > self.parameters, "n must exceed the larger model's count of coefficients.")
        require(self.statistic >= 0, "the larger model cannot fit worse than the smaller.")

    @step
    def parameters(self) -> Number:
        return self.coefficients + self.df

    @step
    def critical_table(self) -> str:
        first = max(1, int(self.df) + 2 - _TABLE_ROWS)
        return chi_square_table(range(first, first + _TABLE_ROWS))

    @step
    def cutoffs(self) -> Cutoffs:
        if not (self.df.is_Integer and 1 <= self.df <= _MAX_DF):
            raise Undefined("degrees of freedom that are not in the table")
        return chi_square_cutoffs(int(self.df))

    @part(
        "Find the degrees of freedom of the likelihood ratio test.",
        title="the degrees of freedom",
        possible=COUNT,
        rule=rules.LIKELIHOOD_RATIO_TEST,
    )
    def df(self) -> Number:
        r"""Count the added coefficients. A categorical variable needs an indicator for every
        level but the base<% if numeric %>, and a numeric variable needs one slope<% endif %>.
        $$\text{df} = <% if levels > 1 %><< levels >> - 1
        <% if numeric %>+ << numeric >><% endif %> = <% endif %><< df >>$$"""
        return self.levels - 1 + self.numeric

    @df.mistake(title="Counted every coefficient", sometimes=True)
    def total_df(self) -> Number:
        """You counted all the larger model's coefficients. Count the added ones."""
        return self.parameters

    @df.mistake(title="Counted a factor as one coefficient", sometimes=True)
    def factor_as_one_df(self) -> int | None:
        """A categorical variable adds a coefficient for each level but the base."""
        return 1 + self.numeric if self.levels > 1 else None

    @df.mistake(title="Counted the base level", sometimes=True)
    def counted_base_level(self) -> int | None:
        """You counted the base level, which has no coefficient."""
        return self.levels + self.numeric if self.levels > 1 else None

    @part(
        """The null hypothesis $H_0$ is that every added coefficient is 0. What does the likelihood
        ratio test conclude?""",
        title="the conclusion",
        options=lambda self: self.cutoffs.conclusions(),
        rule=rules.LIKELIHOOD_RATIO_TEST,
    )
    def decision(self) -> Choice:
        """<% set degrees = "degree" if df == 1 else "degrees" %>
        Under that hypothesis the statistic is about chi-square, with $<< df >>$ << degrees >> of
        freedom. Here $<< statistic >>$ is << cutoffs.comparison(statistic) >>."""
        return self.cutoffs.conclusion(self.statistic)

    @step
    def statistic(self) -> Number:
        raise NotImplementedError


class FromLikelihoods(NestedModels):
    form = "likelihoods"
    legend = """On `n` observations, the smaller model has `coefficients`, and the larger adds a
        factor with `levels` levels and `numeric` other variables. Give the log-likelihoods
        `smaller` and `larger`, or `smaller_deviance` and `larger_deviance`."""
    goals = ("decision", "bic")
    stem = f"""{_MODELS} The maximized log-likelihood is $<< smaller >>$ for the smaller model, and
        $<< larger >>$ for the larger. << critical_table >>"""

    smaller: Number
    larger: Number = given(below=0)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        givens, deviance, statistic = _draw_test(rng, options.hard)
        return cls(**givens, smaller=-deviance / 2, larger=(statistic - deviance) / 2)

    @part(
        _ASK_STATISTIC,
        title="the test statistic",
        possible=NOT_NEGATIVE,
        rule=rules.LIKELIHOOD_RATIO,
    )
    def statistic(self) -> Number:
        """Double the gain in log-likelihood.
        $$<< arithmetic("statistic") >>$$"""
        return 2 * (self.larger - self.smaller)

    @statistic.mistake(title="Left out the factor 2", sometimes=True)
    def no_factor_two(self) -> Number:
        """You left out the factor 2."""
        return self.larger - self.smaller

    @part(
        "Find the larger model's AIC.", rule=_AIC, title="the AIC", possible=Possible(0, spread=10)
    )
    def aic(self) -> Number:
        r"""The larger model has $q = << coefficients >> + << df >> = << parameters >>$.
        $$\text{AIC} = << arithmetic("aic") >>$$"""
        return information_criterion(self.larger, self.parameters, 2)

    @part(
        "Find the larger model's BIC.", rule=_BIC, title="the BIC", possible=Possible(0, spread=20)
    )
    def bic(self) -> Number:
        r"""Each of the $q = << coefficients >> + << df >>$ coefficients costs $\ln n$.
        $$\text{BIC} = << arithmetic("bic") >>$$"""
        # Written out, so that the working shows q before ln n.
        return -2 * self.larger + self.parameters * ln(self.n)

    @bic.alternative
    def bic_from_aic(self) -> Number:
        return self.aic + self.parameters * (ln(self.n) - 2)

    @aic.mistake(title="Counted only the added coefficients", name="added-only", sometimes=True)
    def aic_of_added(self) -> Number:
        """You counted only the added coefficients. Count them all."""
        return self.aic - 2 * self.coefficients

    @bic.mistake(title="Counted only the added coefficients", sometimes=True)
    def added_only(self) -> Number:
        """You counted only the added coefficients. Count them all."""
        return self.bic - self.coefficients * ln(self.n)

    @bic.mistake(LOG_BASE_TEN, title="Used logarithms to base 10")
    def log_base_ten(self) -> Number:
        return information_criterion(self.larger, self.parameters, common_log(self.n))


class FromDeviances(NestedModels):
    form = "deviances"
    goals = ("decision", "aic_change")
    stem = f"""{_MODELS} The deviance is $<< smaller_deviance >>$ for the smaller model, and
        $<< larger_deviance >>$ for the larger. << critical_table >>"""

    smaller_deviance: Number
    larger_deviance: Number = given(least=0)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        givens, deviance, statistic = _draw_test(rng, options.hard)
        return cls(**givens, smaller_deviance=deviance, larger_deviance=deviance - statistic)

    def is_degenerate(self) -> bool:
        return abs(self.aic_change) < fraction(1, 4)

    @part(_ASK_STATISTIC, title="the test statistic", possible=NOT_NEGATIVE, rule=_DROP)
    def statistic(self) -> Number:
        """A deviance is already twice a difference of log-likelihoods, and the saturated
        model's cancels.
        $$<< arithmetic("statistic") >>$$"""
        return self.smaller_deviance - self.larger_deviance

    @statistic.mistake(title="Doubled the deviance", sometimes=True)
    def doubled_deviance(self) -> Number:
        """You doubled the difference. A deviance has the 2 in it."""
        return 2 * self.statistic

    @part(
        "Find the larger model's AIC minus the smaller's.",
        rule=_AIC,
        demand="compare",
        title="the change in AIC",
        possible=Possible(spread=4),
    )
    def aic_change(self) -> Number:
        r"""Each added coefficient costs 2, and $-2\ell$ falls as much as the deviance does.
        $$<< arithmetic("aic_change") >>$$
        <% if aic_change %>So AIC favors the << "larger" if aic_change < 0 else "smaller" >>
        model.<% endif %>"""
        return 2 * self.df - self.statistic

    @aic_change.mistake(title="Subtracted the wrong way round", sometimes=True)
    def reversed_difference(self) -> Number:
        """You subtracted the other way around."""
        return -self.aic_change
