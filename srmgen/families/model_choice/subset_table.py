"""A table of every subset's fit, and the models that each kind of search chooses from it."""

from collections.abc import Callable
from itertools import combinations, zip_longest
from typing import TypeAlias

from srmgen.authoring import (
    Number,
    Vector,
    decimal_number,
    require,
    series,
    smallest,
    table,
    tex,
    wide_table,
)
from srmgen.families.model_choice.common import islr_cp, require_sample

Subset: TypeAlias = tuple[int, ...]

PREDICTORS = (1, 2, 3, 4)  # of a drawn table
SETTING = """<< story.analyst >> regresses << story.response >> on every subset of
    << in_words(fits.count) >> predictors, numbered 1 to << fits.count >>, for $n = << n >>$
    << story.subjects >>. Every model has an intercept. The residual sum of squares (RSS) is
    $<< rss[0] >>$ with no predictors, and $<< rss[-1] >>$ with all << in_words(fits.count) >>. The
    table gives the RSS of the other models. << fits.listing() >>"""


def subsets_of(predictors: Subset) -> list[Subset]:
    return [s for size in range(len(predictors) + 1) for s in combinations(predictors, size)]


SUBSETS = subsets_of(PREDICTORS)


def named(subset: Subset) -> str:
    return ", ".join(map(str, subset))


class SubsetTable:
    def __init__(self, rss: Vector) -> None:
        is_whole = len(rss) in (8, 16, 32, 64, 128)
        require(is_whole, "rss must have 8, 16, 32, 64 or 128 entries, one for each subset.")
        self.predictors = tuple(range(1, len(rss).bit_length()))
        self.count = len(self.predictors)
        self.sizes = range(self.count + 1)
        self.rss = dict(zip(subsets_of(self.predictors), rss, strict=True))

    def validate(self, n: int) -> None:
        require_sample(n, self.count)
        for small, large in combinations(self.rss, 2):
            rises = set(small) < set(large) and self.rss[large] > self.rss[small]
            require(not rises, f"rss: model {named(large)} fits worse than a model inside it.")

    def neighbors(self, subset: Subset, size: int) -> list[Subset]:
        """The models of this size that adding or dropping one predictor can reach."""
        return [s for s in combinations(self.predictors, size) if len(set(s) ^ set(subset)) == 1]

    def best_of(self, subsets: list[Subset]) -> Subset:
        return subsets[smallest(self.rss[subset] for subset in subsets)]

    def best(self, size: int) -> Subset:
        return self.best_of(list(combinations(self.predictors, size)))

    def forward(self, size: int) -> Subset:
        return self.best_of(self.neighbors(self.forward(size - 1), size)) if size else ()

    def backward(self, size: int) -> Subset:
        if size == self.count:
            return self.predictors
        return self.best_of(self.neighbors(self.backward(size + 1), size))

    def path(self, search: Callable[[int], Subset]) -> list[Subset]:
        return [search(size) for size in self.sizes]

    def described(self, subsets: list[Subset]) -> str:
        """Each model with its RSS, as in "{1, 2} at 50 and {1, 3} at 52"."""
        return series(rf"$\{{{named(s)}\}}$ at ${tex(self.rss[s])}$" for s in subsets)

    def variance(self, n: int) -> Number:
        """The full model's estimate of the error variance."""
        return self.rss[self.predictors] / (n - self.count - 1)

    def cps(
        self, search: Callable[[int], Subset], variance: Number, n: int, charge: int = 2
    ) -> list[Number]:
        """ISLR's Cp for the model of each size that `search` finds."""
        return [islr_cp(self.rss[s], len(s), variance, n, charge) for s in self.path(search)]

    def cp_table(self, search: Callable[[int], Subset], variance: Number, n: int) -> str:
        subsets = self.path(search)
        cps = (decimal_number(cp, 4) for cp in self.cps(search, variance, n))
        rows = ([named(s) or "none", self.rss[s], cp] for s, cp in zip(subsets, cps, strict=True))
        return table(["Predictors", "RSS", "$C_p$"], rows)

    def listing(self) -> str:
        """Every model but the smallest and the largest. Of four predictors, by size."""
        if self.predictors != PREDICTORS:
            inner = list(self.rss)[1:-1]
            return wide_table("Predictors", map(named, inner), {"RSS": map(self.rss.get, inner)})
        columns = ([(named(s), self.rss[s]) for s in SUBSETS if len(s) == d] for d in (1, 2, 3))
        rows = (
            one + two + three for one, two, three in zip_longest(*columns, fillvalue=("–", "–"))
        )
        return table(
            ["One predictor", "RSS", "Two predictors", "RSS", "Three predictors", "RSS"], rows
        )
