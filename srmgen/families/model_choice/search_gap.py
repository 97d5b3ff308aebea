"""What forward selection loses against best subset selection."""

from collections.abc import Callable
from typing import Self

from srmgen.authoring import (
    NO_STORY,
    NOT_NEGATIVE,
    Family,
    Number,
    Options,
    Rng,
    Story,
    Vector,
    given,
    part,
    step,
)
from srmgen.families.model_choice.common import UNDOUBLED
from srmgen.families.model_choice.rules import BEST_SUBSET, FORWARD, FULL_VARIANCE, ISLR_CP
from srmgen.families.model_choice.subset_fits import draw_rss
from srmgen.families.model_choice.subset_table import SETTING, Subset, SubsetTable

_NO_GAP = "You took the searches to agree. Forward selection never drops a predictor it has added."


class SearchGap(Family):
    id = "lm-search-gap"
    title = "Best subset against forward selection"
    topic = "linear"
    syllabus = ("ISLR 6.1.1", "ISLR 6.1.2", "ISLR 6.1.3")
    calculator = True
    goals = ("rss_gap", "cp_gap")
    legend = """`rss` lists the residual sums of squares of every model from three to seven
        predictors on `n` observations, in an order like none, 1, 2, 3, 12, 13, 23, 123. The two
        searches are compared at this `size`."""
    stem = SETTING
    check = (
        "Neither gap can be negative: best subset selection sees every model that the other does."
    )
    trap = """Expecting both searches to find the same models. They must agree only with no
        predictors, with one, and with all."""

    story: Story = NO_STORY
    n: int
    rss: Vector = given(above=0)
    size: int = given(least=1, most="count")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n = rng.choice((20, 25, 40, 50))
        rss = draw_rss(rng, options, n)
        fits = SubsetTable(rss)
        missed = [size for size in (2, 3) if fits.forward(size) != fits.best(size)]
        return cls(n=n, rss=rss, size=rng.choice(missed or [2]))

    def validate(self) -> None:
        self.fits.validate(self.n)

    def is_degenerate(self) -> bool:
        return not self.rss_gap or self.cp_gap < self.least_cp(self.fits.best) / 100

    @step
    def fits(self) -> SubsetTable:
        return SubsetTable(self.rss)

    @step
    def count(self) -> int:
        return self.fits.count

    @step
    def best_rss(self) -> Number:
        return self.fits.rss[self.fits.best(self.size)]

    @part(
        """Forward stepwise selection and best subset selection each find a model with
        << in_words(size) >> predictor<< "s" * (size > 1) >>. Find the RSS of forward selection's
        model minus that of the best subset.""",
        title="the gap in RSS",
        possible=NOT_NEGATIVE,
        rule=(FORWARD, BEST_SUBSET),
        demand="compare",
    )
    def rss_gap(self) -> Number:
        """Forward selection reaches << fits.described(fits.path(fits.forward)[1:size + 1]) >>. The
        best subset of that size is << fits.described([fits.best(size)]) >>.
        $$<< arithmetic("rss_gap") >>$$"""
        return self.fits.rss[self.fits.forward(self.size)] - self.best_rss

    @rss_gap.mistake(_NO_GAP, title="Took the searches to agree")
    def no_gap(self) -> int:
        return 0

    @rss_gap.mistake(title="Ranked the predictors singly", sometimes=True)
    def ranked_singly(self) -> Number:
        """You took the predictors that fit best alone. Each step judges a predictor together with
        those already in the model."""
        ranked = sorted(self.fits.predictors, key=lambda j: self.fits.rss[j,])
        return self.fits.rss[tuple(sorted(ranked[: self.size]))] - self.best_rss

    @step
    def variance(self) -> Number:
        return self.fits.variance(self.n)

    def least_cp(self, search: Callable[[int], Subset], charge: int = 2) -> Number:
        return min(self.fits.cps(search, self.variance, self.n, charge))

    @step
    def forward_cp(self) -> Number:
        return self.least_cp(self.fits.forward)

    @step
    def best_cp(self) -> Number:
        return self.least_cp(self.fits.best)

    @part(
        """Forward stepwise selection and best subset selection each end by choosing a size by
        ISLR's $C_p$. Find the $C_p$ of forward selection's choice minus that of best subset's.""",
        title="the gap in $C_p$",
        points=2,
        possible=NOT_NEGATIVE,
        rule=(FORWARD, BEST_SUBSET, ISLR_CP, FULL_VARIANCE),
        demand="compare",
    )
    def cp_gap(self) -> Number:
        r"""Here $\hat\sigma^2 = << arithmetic("variance") >>$. Forward selection has these models.
        << fits.cp_table(fits.forward, variance, n) >> Best subset selection has these.
        << fits.cp_table(fits.best, variance, n) >> Subtract the least of the second table from the
        least of the first. $$<< arithmetic("cp_gap") >>$$"""
        return self.forward_cp - self.best_cp

    @cp_gap.mistake(_NO_GAP, title="Took the searches to agree", name="no-gap")
    def no_cp_gap(self) -> int:
        return 0

    @cp_gap.mistake(title="Did not divide by $n$")
    def undivided(self) -> Number:
        """You left out the division by $n$."""
        return self.cp_gap * self.n

    @cp_gap.mistake(UNDOUBLED, title="Halved the penalty", sometimes=True)
    def undoubled(self) -> Number:
        return self.least_cp(self.fits.forward, 1) - self.least_cp(self.fits.best, 1)
