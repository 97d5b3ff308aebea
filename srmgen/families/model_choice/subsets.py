"""Best subset and stepwise selection."""

from typing import Literal, Self

from srmgen.authoring import (
    COUNT,
    MOST_VALUES,
    NO_STORY,
    Choice,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Rule,
    Story,
    Vector,
    counted,
    given,
    part,
    smallest,
    step,
)
from srmgen.families.model_choice.common import COUNTED_INTERCEPT
from srmgen.families.model_choice.rules import BEST_SUBSET, FORWARD, FULL_VARIANCE, ISLR_CP
from srmgen.families.model_choice.subset_fits import draw_rss
from srmgen.families.model_choice.subset_table import SETTING, Subset, SubsetTable

_WHICH_PAIR = "Which two predictors, by number, are in the two-predictor model of "
_COUNTED_FORCED = "A predictor that is in every model adds no choices. Count only the others."
_BEST_FOR_STEPWISE = "This is the best pair of all, but a stepwise search never looks at it here."
_BACKWARD = Rule(
    "Backward stepwise selection",
    "start with all the predictors, and at each step drop the one that raises the RSS least",
)
_STEPWISE_COUNT = Rule("Models fitted by a stepwise search", "$1 + p(p + 1)/2$, for $p$ predictors")


def _stepwise_count(free: int) -> int:
    return 1 + free * (free + 1) // 2


def _near_powers_of_two(exponent: int) -> Possible:
    """Options that are powers of two or one less, so that the key does not stand out."""
    powers = (2**k for k in range(max(1, exponent - 2), exponent + 4))
    return Possible(among=list(Vector(power - less for power in powers for less in (0, 1))))


class SubsetSearch(Family):
    id = "lm-subset-search"
    title = "Best subset and stepwise selection"
    topic = "linear"
    syllabus = ("ISLR 6.1.1", "ISLR 6.1.2", "ISLR 6.1.3", "Frees 5.2")

    story: Story = NO_STORY


class Search(SubsetSearch):
    form = "table"
    goals = ("forward_pair", "backward_pair", "least_cp")
    legend = """`rss` lists the residual sums of squares of all 16 models from four predictors on
        `n` observations, in the order none, 1, 2, 3, 4, 12, 13, 14, 23, 24, 34, 123, 124, 134, 234,
        1234; or likewise for three to seven predictors. Or a search in a `direction` has
        `candidates` predictors, `forced` of them in every model."""
    stem = SETTING
    check = "No stepwise model can have a lower RSS than the best subset of the same size."
    trap = """Taking the least RSS of each size for a stepwise search. Each step keeps what the
        earlier steps decided, so it can miss the best model."""

    n: int
    rss: Vector = given(above=0)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n = rng.choice((20, 25, 40, 50))
        return cls(n=n, rss=draw_rss(rng, options, n))

    def validate(self) -> None:
        self.fits.validate(self.n)

    def is_degenerate(self) -> bool:
        first, second, *_ = sorted(self.fits.cps(self.fits.forward, self.variance, self.n))
        return second - first < first / 200

    @step
    def fits(self) -> SubsetTable:
        return SubsetTable(self.rss)

    def pair(self, subset: Subset) -> Choice:
        return Choice(tuple(map(str, subset)), tuple(map(str, self.fits.predictors)))

    @part(
        _WHICH_PAIR + "forward stepwise selection?",
        title="the pair by forward selection",
        rule=FORWARD,
    )
    def forward_pair(self) -> Choice:
        """The best single predictor is << fits.described([fits.forward(1)]) >>, and it stays. Of
        the pairs that contain it, << fits.described(fits.neighbors(fits.forward(1), 2)) >>, take
        the least RSS."""
        return self.pair(self.fits.forward(2))

    @part(
        _WHICH_PAIR + "backward stepwise selection?",
        title="the pair by backward selection",
        rule=_BACKWARD,
    )
    def backward_pair(self) -> Choice:
        """Dropping predictors from the full model until three remain leaves
        << fits.described([fits.backward(3)]) >>. Of the pairs inside that,
        << fits.described(fits.neighbors(fits.backward(3), 2)) >>, take the least RSS."""
        return self.pair(self.fits.backward(2))

    @forward_pair.mistake(_BEST_FOR_STEPWISE)
    @backward_pair.mistake(_BEST_FOR_STEPWISE, title="Searched every subset", sometimes=True)
    def best_for_stepwise(self) -> Choice:
        return self.pair(self.fits.best(2))

    def unless_best(self, subset: Subset) -> Choice | None:
        """The pair, or None if it is the best of all, which another mistake accounts for."""
        return None if subset == self.fits.best(2) else self.pair(subset)

    @forward_pair.mistake(title="Searched in the other direction", sometimes=True)
    def wrong_direction(self) -> Choice | None:
        """You searched backward. Start with no predictors."""
        return self.unless_best(self.fits.backward(2))

    @backward_pair.mistake(
        title="Searched in the other direction", name="wrong-direction", sometimes=True
    )
    def went_forward(self) -> Choice | None:
        """You searched forward. Start with all the predictors."""
        return self.unless_best(self.fits.forward(2))

    @step
    def variance(self) -> Number:
        return self.fits.variance(self.n)

    @part(
        """Best subset selection ends by comparing models of different sizes by ISLR's $C_p$. Find
        $C_p$ for the model that it chooses.""",
        rule=(BEST_SUBSET, ISLR_CP, FULL_VARIANCE),
        demand="chain",
        title="the least $C_p$",
        points=2,
        possible=lambda self: Possible(0, spread=float(self.variance) / 4),
    )
    def least_cp(self) -> Number:
        r"""Here $\hat\sigma^2 =
        << worked(over(rss[-1], n ~ " - " ~ (fits.count + 1)), variance, exact=false) >>$. Take the
        least RSS of each size, and then the least $C_p$.
        << fits.cp_table(fits.best, variance, n) >>"""
        values = self.fits.cps(self.fits.best, self.variance, self.n)
        return values[smallest(values)]

    @least_cp.mistake(title="Compared sizes by RSS", sometimes=True)
    def rss_across_sizes(self) -> Number:
        """You took the model with the least RSS. That is always the full one, so sizes are
        compared by $C_p$."""
        return self.fits.cps(self.fits.best, self.variance, self.n)[-1]

    @least_cp.mistake(COUNTED_INTERCEPT, title="Counted the intercept", sometimes=True)
    def counted_intercept(self) -> Number:
        return self.least_cp + 2 * self.variance / self.n


class ModelCount(SubsetSearch):
    form = "count"
    goals = ("best_subset", "stepwise")
    prose_helpers = (counted,)
    stem = """<< story.analyst >> has <<
        counted(candidates, "possible predictor") >> of << story.response >>,
        and far more << story.subjects >> than predictors. Every model has an intercept.
        <% if forced %>The first
        << in_words(forced) ~ " predictors" if forced > 1 else "predictor" >> must be in every
        model, and only the rest are open to selection.<% endif %> A count of fitted models
        includes the smallest model and the largest."""
    trap = """Counting one model for each step of a stepwise search. A step fits a model for every
        predictor that it could add or drop."""

    candidates: int = given(least=1, most=MOST_VALUES)
    forced: int = given(0, least=0, below="candidates")
    direction: Literal["forward", "backward"] = "forward"

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        forced = rng.choice((0, 0, 1, 2, 3, 4))
        free = rng.randint(10, 20) if options.hard else rng.randint(5, 15)
        direction = rng.choice(("forward", "backward"))
        return cls(candidates=free + forced, forced=forced, direction=direction)

    @step
    def free(self) -> int:
        return self.candidates - self.forced

    @part(
        "How many models does best subset selection fit?",
        title="the number of models in best subset selection",
        possible=lambda self: _near_powers_of_two(self.free),
        rule=BEST_SUBSET,
        demand="one-step",
    )
    def best_subset(self) -> int:
        """<% if free == 1 %>The one predictor<% else %>Each of the <<
        free >> predictors<% endif %> open to selection is either in or out.
        $$2^{<< free >>} = << best_subset >>$$"""
        return 2**self.free

    @best_subset.mistake(title="Left out the starting model")
    def no_null_model(self) -> int:
        """You left out the smallest model, in which nothing is selected."""
        return 2**self.free - 1

    @best_subset.mistake(_COUNTED_FORCED, title="Counted a forced predictor")
    def counted_forced(self) -> int | None:
        return 2**self.candidates if self.forced else None

    @part(
        "How many models does << direction >> stepwise selection fit, if it runs to the end?",
        title="the number of models in stepwise selection",
        possible=COUNT,
        rule=_STEPWISE_COUNT,
        demand="one-step",
    )
    def stepwise(self) -> int:
        r"""It fits the model that it starts from. The first step then tries
        << "adding" if direction == "forward" else "dropping" >> <% if free == 1 %>the one predictor
        open to selection.<% else %>each of the << free >> predictors
        open to selection, and each later step has one fewer to try.<% endif %>
        $$1 + \frac{<< product(free, free + 1) >>}{2} = << stepwise >>$$"""
        return _stepwise_count(self.free)

    @stepwise.mistake(title="Left out the starting model", name="no-null-model")
    def no_starting_model(self) -> int:
        """You left out the model that the search starts from."""
        return _stepwise_count(self.free) - 1

    @stepwise.mistake(title="Searched every subset")
    def best_for_stepwise(self) -> int:
        """This counts every subset. A stepwise search fits far fewer."""
        return 2**self.free

    @stepwise.mistake(title="Counted one model a step")
    def one_per_step(self) -> int:
        """You counted only the model kept at each size, and not all those tried."""
        return self.free + 1

    @stepwise.mistake(_COUNTED_FORCED, title="Counted a forced predictor", name="counted-forced")
    def stepped_through_forced(self) -> int | None:
        return _stepwise_count(self.candidates) if self.forced else None
