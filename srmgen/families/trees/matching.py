"""From a tree to its regions, as pictures or as inequalities."""

from math import inf
from typing import Self

from srmgen.authoring import (
    LETTERS,
    NO_STORY,
    Choice,
    Family,
    Figure,
    Matrix,
    Options,
    Point,
    Rng,
    Story,
    Vector,
    decimal_number,
    given,
    part,
    require,
    step,
    tex,
)
from srmgen.families.trees import rules
from srmgen.families.trees.panels import SIDE, Panel, outline, side_by_side
from srmgen.families.trees.regions import Span, are_real, regions_of, require_cuts_inside
from srmgen.families.trees.tree import Tree, require_tree

_PLANE = NO_STORY.renamed(("X1", "X2"), "", ())
_SHAPES = ((1, 2, 3, 4), (1, 2, 3, 5), (1, 2, 3, 6), (1, 2, 3, 7), (1, 2, 4, 5), (1, 3, 6, 7))
# What is wrong with an option is a sum of these.
_OWN_FAULT, _LOW_SWAP, _HIGH_SWAP = 1, 2, 4
_FAULTS = range(8)
_LOW = "The two leaves of one split have changed places. A “yes” goes left."
_HIGH = "A split's two branches are on the wrong sides of its cut. A “yes” goes left."


def _inequalities(spans: list[Span]) -> str:
    texts = []
    for k, (low, high) in enumerate(spans, 1):
        if high != inf:
            start = "" if low == -inf else rf"{tex(low)} \le "
            texts.append(f"{start}X_{k} < {tex(high)}")
        elif low != -inf:
            texts.append(rf"X_{k} \ge {tex(low)}")
    return r"$\{" + r",\ ".join(texts) + r"\}$"


def _picture(regions: list[list[Span]]) -> Panel:
    """The cuts on an axis are evenly spaced, whatever their values."""
    places, lines, alts = [], [], []
    labels: list[tuple[str, Point]] = []
    for k in range(2):
        cuts = sorted({end for spans in regions for end in spans[k] if abs(end) != inf})
        at = {end: SIDE * rank / (len(cuts) + 1) for rank, end in enumerate([-inf, *cuts, inf])}
        labels += [(decimal_number(c, 2), (-1, at[c]) if k else (at[c], -1)) for c in cuts]
        places.append(at)
    for leaf, (across, up) in enumerate(regions, 1):
        left, right, bottom, top = (
            *map(places[0].__getitem__, across),
            *map(places[1].__getitem__, up),
        )
        lines.append(outline(left, right, bottom, top))
        labels.append((f"R{leaf}", ((left + right) / 2, (bottom + top) / 2)))
        alts.append(f"R{leaf} has X1 {across.in_words()} and X2 {up.in_words()}")
    return Panel("; ".join(alts), lines, labels)


def _draw_splits(rng: Rng, options: Options) -> Matrix:
    """A tree that tests one predictor twice on a path."""
    nodes, first = rng.choice(_SHAPES[: 6 if options.hard else 4]), rng.randint(0, 1)
    rows = zip(nodes, rng.sample(range(1, 10), len(nodes)), strict=True)
    return Matrix((node, 1 + (first + node.bit_length()) % 2, cut) for node, cut in rows)


def _draw_faults(rng: Rng) -> Vector:
    """Any faults may go together, so that the right option is not the one most like the rest."""
    return Vector(rng.sample([0, *rng.sample(_FAULTS[1:], 4)], 5))


class TreeRegions(Family):
    id = "tree-regions"
    title = "The regions of a tree"
    topic = "trees"
    syllabus = ("ISLR 8.1.1",)
    legend = """`splits` is as in `tree-read`, on two predictors. `pictures` or `lists` says what is
        wrong with each of five options, as in (3, 0, 1, 4, 2): 0 for nothing, or a sum of 1 (axes
        swapped, or a bound dropped), 2 (two leaves swapped) and 4 (two branches swapped)."""
    opening = """<< story.analyst >> fits a tree to two scores of its << story.subjects >>, $X_1$
        and $X_2$. A case goes left when it meets the condition, and each leaf names its region.
        << diagram >>"""
    trap = """Reading only a leaf's last split. Its region meets every condition on the way down
        from the root."""

    story: Story = NO_STORY
    splits: Matrix = given(length=(2, 12), columns=3, rational=True)

    def validate(self) -> None:
        require_tree(self.splits, 2, len(self.splits) + 1)
        require_cuts_inside(self.regions)
        require(self.swappable[1:], "splits: this tree is too simple to have four wrong options.")
        is_sound = 0 in self.faults and len(set(self.faults)) == len(self.faults)
        require(is_sound, "the five options must differ, and one must be 0.")

    def is_degenerate(self) -> bool:
        return not are_real(self.regions)

    @step
    def faults(self) -> list[int]:
        raise NotImplementedError

    @step
    def tree(self) -> Tree:
        return Tree(self.splits, _PLANE)

    @step
    def regions(self) -> list[list[Span]]:
        return regions_of(self.tree)

    @step
    def diagram(self) -> Figure:
        return self.tree.diagram([f"R{k + 1}" for k in range(len(self.regions))])

    @step
    def swappable(self) -> list[int]:
        """The splits whose sides can change places and leave no region empty."""
        return [node for node in sorted(self.tree.tests) if are_real(regions_of(self.tree, [node]))]

    def with_fault(self, fault: int, skipped: int = 0) -> list[list[Span]]:
        nodes = {_HIGH_SWAP: self.swappable[0], _LOW_SWAP: self.swappable[-1]}
        return regions_of(self.tree, [node for bit, node in nodes.items() if fault & bit], skipped)

    def in_symbols(self, regions: list[list[Span]]) -> str:
        return "; ".join(f"R{k} is {_inequalities(spans)}" for k, spans in enumerate(regions, 1))

    def those_with(self, bit: int, options: str) -> list[Choice]:
        """The options whose first fault is this one."""
        return [Choice.at(k, options) for k, f in enumerate(self.faults) if f & -f == bit]


class ToPicture(TreeRegions):
    form = "picture"
    stem = f"""{TreeRegions.opening} The pictures show five ways to divide the plane, not to scale.
        << figure >>"""

    pictures: Vector = given(length=5, among=_FAULTS)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        return cls(splits=_draw_splits(rng, options), pictures=_draw_faults(rng))

    @step
    def faults(self) -> list[int]:
        return list(map(int, self.pictures))

    @step
    def offered(self) -> list[list[list[Span]]]:
        return [
            [spans[:: -1 if fault & _OWN_FAULT else 1] for spans in self.with_fault(fault)]
            for fault in self.faults
        ]

    @step
    def figure(self) -> Figure:
        return side_by_side([_picture(regions) for regions in self.offered])

    @part("Which picture shows the tree's regions?", rule=rules.REGIONS)
    def picture(self) -> Choice:
        """A cut on $X_1$ is a vertical line, and one on $X_2$ is horizontal. Follow the path to
        each leaf: << in_symbols(regions) >>. Only picture << picture.picks[0] >> agrees."""
        return Choice.at(self.faults.index(0), "12345")

    @picture.mistake(title="Swapped the axes")
    def swapped_axes(self) -> list[Choice]:
        """That picture has the axes swapped. A cut on $X_1$ is a vertical line."""
        return self.those_with(_OWN_FAULT, "12345")

    @picture.mistake(_LOW, title="Swapped two leaves")
    def swapped_leaves(self) -> list[Choice]:
        return self.those_with(_LOW_SWAP, "12345")

    @picture.mistake(_HIGH, title="Took the other branch")
    def reversed_branches(self) -> list[Choice]:
        return self.those_with(_HIGH_SWAP, "12345")


class ToInequalities(TreeRegions):
    form = "inequalities"
    stem = TreeRegions.opening

    lists: Vector = given(length=5, among=_FAULTS)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        return cls(splits=_draw_splits(rng, options), lists=_draw_faults(rng))

    @step
    def faults(self) -> list[int]:
        return list(map(int, self.lists))

    @step
    def offered(self) -> list[list[list[Span]]]:
        lowest = max(self.tree.tests)
        return [self.with_fault(f, lowest if f & _OWN_FAULT else 0) for f in self.faults]

    @part(
        "Which list gives the tree's regions?",
        title="the regions",
        options=lambda self: [self.in_symbols(regions) for regions in self.offered],
        rule=rules.REGIONS,
    )
    def listed(self) -> Choice:
        """Collect the conditions on the path to each leaf. Where a predictor is tested twice, both
        bounds hold. So << in_symbols(regions) >>."""
        return Choice.at(self.faults.index(0), LETTERS)

    @listed.mistake(title="Dropped an earlier bound")
    def dropped_bound(self) -> list[Choice]:
        """That list forgets a condition from higher in the tree, so its regions overlap."""
        return self.those_with(_OWN_FAULT, LETTERS)

    @listed.mistake(_LOW, title="Swapped two leaves")
    def swapped_leaves(self) -> list[Choice]:
        return self.those_with(_LOW_SWAP, LETTERS)

    @listed.mistake(_HIGH, title="Took the other branch")
    def reversed_branches(self) -> list[Choice]:
        return self.those_with(_HIGH_SWAP, LETTERS)
