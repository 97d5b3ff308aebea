"""Cp, AIC and BIC, from residual sums of squares or from log-likelihoods."""

from itertools import accumulate, pairwise
from typing import ClassVar, Literal, Self

from srmgen.authoring import (
    LOG_BASE_TEN,
    MOST_VALUES,
    NO_STORY,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Rule,
    Story,
    Vector,
    common_log,
    fraction,
    given,
    information_criterion,
    ln,
    part,
    require,
    rounded,
    smallest,
    step,
)
from srmgen.families.model_choice.common import COUNTED_INTERCEPT, islr_cp, require_sample
from srmgen.families.model_choice.nested_models import MODELS, draw_gains, fit_table, score_table
from srmgen.families.model_choice.rules import FREES_CP, ISLR_BIC, ISLR_CP

_BEST_FIT = "You chose the closest fit, which the largest model always has. Add the penalty."
_TOO_FEW = "You counted too few parameters. The intercept and the variance make $q = d + 2$."
_PARAMETERS = r"for a maximized log-likelihood $\ell$ and $q$ parameters"
_AIC = Rule("AIC", rf"$-2\ell + 2q$, {_PARAMETERS}", remind=True)
_BIC = Rule("BIC", rf"$-2\ell + q \ln n$, {_PARAMETERS}, on $n$ observations", remind=True)


def _a_size(problem: "Criteria") -> Possible:
    return Possible(1, problem.largest, whole=True)


def _cp_rule(problem: "FromRss") -> Rule:
    return ISLR_CP if problem.book == "islr" else FREES_CP


class Criteria(Family):
    """Each form gives its own `penalty_note`, and `near_the_key` for the spread of options."""

    id = "lm-selection-criteria"
    title = "Choosing a model by Cp, AIC or BIC"
    topic = "linear"
    syllabus = ("ISLR 6.1.3", "Frees 5.6")
    calculator = True
    check = r"""From $n = 8$ on, $\ln n > 2$, so BIC charges more for a predictor than $C_p$ or AIC
        does, and never chooses a larger model than they do."""
    trap = """Choosing the model that fits the training data best. That is always the largest one,
        which is why each criterion adds a penalty for size."""
    prose_helpers = (fit_table, ln, score_table)
    bic_name: ClassVar[str]
    bic_rule: ClassVar[Rule]
    bic_arithmetic: ClassVar[str]  # the rule, in the problem's names

    story: Story = NO_STORY
    n: int
    d: int = given(least=1, most="largest")

    def validate(self) -> None:
        require_sample(self.n, self.largest)

    @step
    def largest(self) -> int:
        """The number of predictors in the largest model."""
        raise NotImplementedError

    def score(self, d: int, charge: Number | int, extra: int = 0) -> Number:
        """The criterion for `d` predictors, with `charge` for each and for `extra` more."""
        raise NotImplementedError

    def scores(self, charge: Number | int) -> list[Number]:
        return [self.score(d, charge) for d in range(1, self.largest + 1)]

    def best_with(self, own: Number, scores: list[Number]) -> int:
        """The best size, for someone who has found `own` for the model that was asked about."""
        return 1 + smallest(own if d == self.d else score for d, score in enumerate(scores, 1))

    @part(
        "Find << bic_name >> for the model with $d = << d >>$.",
        title="the BIC",
        rule=lambda self: self.bic_rule,
        demand="one-step",
        possible=lambda self: self.near_the_key,
    )
    def bic(self) -> Number:
        r"""<< penalty_note >> $$\text{BIC} = << arithmetic(bic_arithmetic) >>$$"""
        return self.score(self.d, ln(self.n))

    @bic.mistake(LOG_BASE_TEN, title="Used logarithms to base 10")
    def log_base_ten(self) -> Number:
        return self.score(self.d, common_log(self.n))

    @part(
        "How many predictors are in the model chosen by << bic_name >>?",
        title="the best model by BIC",
        rule=lambda self: self.bic_rule,
        points=2,
        possible=_a_size,
    )
    def best_by_bic(self) -> int:
        """Work out the criterion for every model, and take the least.
        << score_table("BIC", scores(ln(n))) >>"""
        return 1 + smallest(self.scores(ln(self.n)))

    @best_by_bic.alternative
    def best_with_own_bic(self) -> int:
        return self.best_with(self.bic, self.scores(ln(self.n)))

    @best_by_bic.mistake(_BEST_FIT, title="Left out the penalty", sometimes=True)
    def no_penalty(self) -> int:
        return self.largest

    @best_by_bic.mistake(
        LOG_BASE_TEN, title="Used logarithms to base 10", name="log-base-ten", sometimes=True
    )
    def best_with_common_log(self) -> int:
        return 1 + smallest(self.scores(common_log(self.n)))


class FromRss(Criteria):
    form = "rss"
    goals = ("cp", "bic", "best_by_cp", "best_by_bic")
    fixable = ("book",)
    legend = """`rss`, or `loglik`, lists the residual sums of squares or log-likelihoods of models
        with 1, 2, ... predictors on `n` observations, and `d` is the size asked about. `variance`
        is the full model's estimate of the error variance, and `book` picks the form of Cp."""
    stem = r"""<< story.analyst >> compares linear models for << story.response >>, each with an
        intercept and $d$ predictors, fitted to $n = << n >>$ << story.subjects >>. The table gives
        the residual sums of squares. << fit_table("RSS", rss) >> The model with all the
        predictors estimates the error variance as $\hat\sigma^2 = << variance >>$."""
    bic_name = "ISLR's BIC (second edition)"
    bic_rule = ISLR_BIC
    bic_arithmetic = "(rss[d - 1] + d * variance * ln(n)) / n"
    penalty_note = r"BIC charges $\hat\sigma^2 \ln n$ for each predictor."

    rss: Vector = given(length=(1, MOST_VALUES), above=0, falling=True)
    variance: Number = given(above=0)
    book: Literal["islr", "frees"] = "islr"

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n = rng.randint(27, 70) if options.hard else rng.choice((25, 30, 40, 50, 60))
        spread = options.story.outcome.spread
        variance = rng.randint(max(10, spread**2 // 5), spread**2 // 2)
        drops = [variance * gain // 10 for gain in draw_gains(rng, n)]
        rss = list(accumulate(drops[::-1], initial=variance * (n - MODELS - 1)))[::-1]
        book = rng.choice(("islr", "islr", "frees"))
        return cls(n=n, d=rng.randint(2, MODELS - 1), rss=Vector(rss), variance=variance, book=book)

    @step
    def largest(self) -> int:
        return len(self.rss)

    @step
    def near_the_key(self) -> Possible:
        return Possible(spread=float(self.variance) / 5)

    @step
    def cp_name(self) -> str:
        return "ISLR's $C_p$" if self.book == "islr" else "Frees's $C_p$"

    def score(self, d: int, charge: Number | int, extra: int = 0) -> Number:
        return islr_cp(self.rss[d - 1], d + extra, self.variance, self.n, charge)

    def cp_in(self, book: str, d: int, variance: Number) -> Number:
        if book == "islr":
            return islr_cp(self.rss[d - 1], d, variance, self.n)
        return self.rss[d - 1] / variance - self.n + 2 * (d + 1)

    @step
    def cps(self) -> list[Number]:
        return [self.cp_in(self.book, d, self.variance) for d in range(1, self.largest + 1)]

    @part(
        "Find << cp_name >> for the model with $d = << d >>$.",
        title="$C_p$",
        rule=_cp_rule,
        demand="one-step",
        possible=lambda self: self.near_the_key if self.book == "islr" else Possible(spread=3),
    )
    def cp(self) -> Number:
        r"""The penalty offsets the optimism of the training error, and uses the full model's
        $\hat\sigma^2$.
        <% if book == "islr" %>$$C_p = << arithmetic("(rss[d - 1] + 2 * (d * variance)) / n") >>$$
        <% else %>$$C_p = << over(rss[d - 1], variance) >> - << n >>
        + << worked("2(" ~ d ~ " + 1)", cp) >>$$<% endif %>"""
        return self.cp_in(self.book, self.d, self.variance)

    @cp.convention("This is another book's form of Cp. Use the one that is stated.", is_right=False)
    def other_book_form(self) -> Number:
        return self.cp_in("frees" if self.book == "islr" else "islr", self.d, self.variance)

    @cp.mistake(title="Used this model's variance", sometimes=True)
    def own_variance(self) -> Number:
        """You estimated the variance from this model. Use the full model's estimate."""
        return self.cp_in(self.book, self.d, self.rss[self.d - 1] / (self.n - self.d - 1))

    @cp.mistake(COUNTED_INTERCEPT, title="Counted the intercept")
    def counted_intercept(self) -> Number:
        return self.score(self.d, 2, extra=1) if self.book == "islr" else self.cps[self.d - 1] + 2

    @Criteria.bic.mistake(
        COUNTED_INTERCEPT, title="Counted the intercept", name="counted-intercept"
    )
    def bic_with_intercept(self) -> Number:
        return self.score(self.d, ln(self.n), extra=1)

    @part(
        "How many predictors are in the model chosen by << cp_name >>?",
        title="the best model by $C_p$",
        rule=_cp_rule,
        points=2,
        possible=_a_size,
    )
    def best_by_cp(self) -> int:
        """Work out the criterion for every model, and take the least.
        << score_table("$C_p$", cps) >>"""
        return 1 + smallest(self.cps)

    @best_by_cp.alternative
    def best_with_own_cp(self) -> int:
        return self.best_with(self.cp, self.cps)

    @best_by_cp.mistake(_BEST_FIT, title="Left out the penalty", name="no-penalty", sometimes=True)
    def closest_fit(self) -> int:
        return self.largest


class FromLikelihood(Criteria):
    form = "likelihood"
    goals = ("aic", "bic", "best_by_aic", "best_by_bic")
    stem = r"""<< story.analyst >> compares normal linear models for << story.response >>, each with
        $d$ predictors, fitted to $n = << n >>$ << story.subjects >>. The table gives the
        maximized log-likelihoods $\ell$. << fit_table("Log-likelihood", loglik) >> The criteria
        are based on the likelihood, and count the intercept and the error variance as
        parameters."""
    bic_name = "the BIC"
    bic_rule = _BIC
    bic_arithmetic = "-2 * loglik[d - 1] + (d + 2) * ln(n)"
    near_the_key = Possible(spread=6)

    loglik: Vector = given(length=(1, MOST_VALUES))

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n = rng.randrange(40, 250, 1 if options.hard else 10)
        # A normal fit has a log-likelihood of about -n(ln s + 1.42), here counted in twentieths.
        start = -int(rounded(ln(options.story.outcome.spread), 1) * 10 + rng.randint(9, 12)) * 2 * n
        twentieths = accumulate(draw_gains(rng, n), initial=start - rng.randrange(20))
        loglik = Vector(rounded(fraction(v, 20), 2 if options.hard else 1) for v in twentieths)
        return cls(n=n, d=rng.randint(2, MODELS), loglik=loglik)

    def validate(self) -> None:
        super().validate()
        rises = all(a <= b for a, b in pairwise(self.loglik))
        require(rises, "loglik cannot fall when a predictor is added.")

    @step
    def largest(self) -> int:
        return len(self.loglik)

    @step
    def penalty_note(self) -> str:
        return f"With the intercept and the variance, there are $q = {self.d + 2}$ parameters."

    def score(self, d: int, charge: Number | int, extra: int = 0) -> Number:
        return information_criterion(self.loglik[d - 1], d + 2 + extra, charge)

    @part(
        "Find the AIC for the model with $d = << d >>$.",
        title="the AIC",
        rule=_AIC,
        demand="one-step",
        possible=near_the_key,
    )
    def aic(self) -> Number:
        r"""<< penalty_note >>
        $$\text{AIC} = -2<< product(loglik[d - 1]) >> + << worked("2" ~ product(d + 2), aic) >>$$"""
        return self.score(self.d, 2)

    @aic.alternative
    def aic_from_bic(self) -> Number:
        return self.bic - (self.d + 2) * (ln(self.n) - 2)

    @aic.mistake(_TOO_FEW, title="Counted too few parameters")
    def too_few_parameters(self) -> list[Number]:
        return [self.score(self.d, 2, extra) for extra in (-1, -2)]

    @Criteria.bic.mistake(_TOO_FEW, title="Counted too few parameters", name="too-few-parameters")
    def bic_with_too_few(self) -> list[Number]:
        return [self.score(self.d, ln(self.n), extra) for extra in (-1, -2)]

    @part(
        "How many predictors are in the model chosen by the AIC?",
        title="the best model by AIC",
        rule=_AIC,
        points=2,
        possible=_a_size,
    )
    def best_by_aic(self) -> int:
        """Work out the criterion for every model, and take the least.
        << score_table("AIC", scores(2)) >>"""
        return 1 + smallest(self.scores(2))

    @best_by_aic.alternative
    def best_with_own_aic(self) -> int:
        return self.best_with(self.aic, self.scores(2))

    @best_by_aic.mistake(_BEST_FIT, title="Left out the penalty", name="no-penalty", sometimes=True)
    def closest_fit(self) -> int:
        return self.largest
