"""Reading a tree from the rectangles into which it divides the plane."""

from collections.abc import Collection
from math import inf
from operator import le
from typing import NamedTuple, Self

from srmgen.authoring import (
    LETTERS,
    NO_STORY,
    Axis,
    Choice,
    Dots,
    Family,
    Figure,
    Label,
    Line,
    Matrix,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Vector,
    at_one_precision,
    decimal_number,
    given,
    literal,
    part,
    point,
    require,
    step,
)
from srmgen.families.trees import rules
from srmgen.families.trees.random_trees import draw_predictions, onto_a_cut
from srmgen.families.trees.reading import CASE_NAMES, Regression
from srmgen.families.trees.tree import MAX_SPLITS, Tree, require_tree


class Span(NamedTuple):
    """The values from `low` up to, but not including, `high`."""

    low: Number = -inf
    high: Number = inf

    def surrounds(self, value: Number) -> bool:
        return bool(self.low < value < self.high)

    def in_words(self) -> str:
        ends = {"at least": self.low, "below": self.high}
        limits = [f"{word} {decimal_number(x, 4)}" for word, x in ends.items() if abs(x) != inf]
        return " but ".join(limits) or "of any value"

    def ends_on(self, axis: Axis) -> tuple[float, float]:
        return point(max(self.low, axis.low), min(self.high, axis.high))


def _region(
    tests: dict[int, tuple[int, Number]], node: int, swapped: Collection[int] = (), skipped: int = 0
) -> list[Span]:
    """The span of each of the two predictors, among the cases that reach `node`."""
    if node == 1:
        return [Span(), Span()]
    parent = node // 2
    spans, (k, cut) = _region(tests, parent, swapped, skipped), tests[parent]
    if node != skipped:
        low, high = spans[k - 1]
        is_above = bool(node % 2) != (parent in swapped)
        spans[k - 1] = Span(cut, high) if is_above else Span(low, cut)
    return spans


def regions_of(tree: Tree, swapped: Collection[int] = (), skipped: int = 0) -> list[list[Span]]:
    """Each leaf's spans, with some splits' sides `swapped` and the test into `skipped` ignored."""
    return [_region(tree.tests, leaf, swapped, skipped) for leaf in tree.leaves]


def are_real(regions: list[list[Span]]) -> bool:
    return all(span.low < span.high for spans in regions for span in spans)


def require_cuts_inside(regions: list[list[Span]]) -> None:
    require(are_real(regions), "splits: each cut must lie inside the region that it divides.")


def region_in_words(tree: Tree, leaf: int) -> str:
    (across, up), names = _region(tree.tests, leaf), tree.story.names
    return f"{names[0]} {across.in_words()} and {names[1]} {up.in_words()}"


def _axis(tree: Tree, k: int) -> Axis:
    variable = tree.story.variables[k - 1]
    cuts = sorted({round(float(cut), 4) for j, cut in tree.tests.values() if j == k})
    low, high = min(cuts, default=0), max(cuts, default=0)
    margin = (high - low) / 2 or variable.spread
    return Axis(low - margin, high + margin, variable.name[0].upper() + variable.name[1:], cuts)


def partition_plot(tree: Tree, predictions: Vector) -> Figure:
    x, y = _axis(tree, 1), _axis(tree, 2)
    marks: list[Dots | Line | Label] = []
    for node, (k, cut) in tree.tests.items():
        across, up = _region(tree.tests, node)
        if k == 1:
            marks.append(Line([point(cut, end) for end in up.ends_on(y)]))
        else:
            marks.append(Line([point(end, cut) for end in across.ends_on(x)]))
    described, names = [], tree.story.names
    for leaf, text in zip(tree.leaves, at_one_precision(predictions), strict=True):
        across, up = _region(tree.tests, leaf)
        middle = point(sum(across.ends_on(x)) / 2, sum(up.ends_on(y)) / 2)
        marks.append(Label(text, middle, ink="blue", box="white"))
        described.append((middle, f"{text} for {region_in_words(tree, leaf)}"))
    # By position, since the tree's own order would hint at its first split.
    regions = "; ".join(words for _, words in sorted(described))
    alt = f"Rectangular regions, with {names[0]} across and {names[1]} up: {regions}."
    return Figure(alt, x, y, marks, 8, 6)


def _draw_splits(rng: Rng, grids: list[list[int]], count: int) -> Matrix:
    """Splits in random order, with cuts from the grids. Only the root's crosses the plane."""
    tests: dict[int, tuple[int, Number]] = {}
    leaves = [1]
    while len(tests) < count:
        node = rng.choice([leaf for leaf in leaves if leaf < 16])
        # Below the root the other variable comes next, or a second line would cross the plane.
        k = 3 - tests[1][0] if node in (2, 3) else rng.randint(1, 2)
        cut = rng.choice(grids[k - 1][1:-1] if node == 1 else grids[k - 1])
        if _region(tests, node)[k - 1].surrounds(cut) and (k, cut) not in tests.values():
            tests[node] = k, cut
            leaves.remove(node)
            leaves += [2 * node, 2 * node + 1]
    order = rng.sample(list(tests)[1:], count - 1)
    order.insert(rng.randrange(5), 1)  # the options for the first split come in this order
    return Matrix((node, *tests[node]) for node in order)


class Partition(Family):
    id = "tree-read"
    title = Regression.title
    topic = "trees"
    syllabus = ("ISLR 8.1.1",)
    form = "partition"
    goals = ("prediction", "first_split")
    prose_helpers = (at_one_precision, partition_plot, region_in_words)
    stem = """<< story.analyst >> fits a regression tree with two predictors to the
        << story.response >> of its << story.subjects >>. The dark lines bound the tree's
        regions, each shown with its prediction. Every split tests whether a predictor is less than
        a cut, so a case on a line belongs to the region above it or to its right.
        << partition_plot(tree, regions) >>"""
    check = """The tree has a leaf for each of the << in_words(len(regions)) >> regions.
        << tree.diagram(at_one_precision(regions)) >>"""
    trap = Regression.trap

    story: Story = NO_STORY
    splits: Matrix = given(length=(1, MAX_SPLITS), columns=3, above=-(10**9), below=10**9)
    cases: Matrix = given(length=(1, len(CASE_NAMES)), columns=2)
    regions: Vector

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        story = options.story
        scales = [(v.typical, max(2, v.spread // 2)) for v in story.variables[:2]]
        grids = [[middle + gap * k for k in range(-2, 3)] for middle, gap in scales]
        splits = _draw_splits(rng, grids, 6 if options.hard else 5)
        case = [rng.choice(grid) + rng.nonzero((grid[1] - grid[0]) // 2) for grid in grids]
        if rng.chance(1, 2):
            case = onto_a_cut(rng, Tree(splits, story), case)
        regions = draw_predictions(rng, splits, story)
        return cls(splits=splits, cases=Matrix([case]), regions=regions)

    def validate(self) -> None:
        require_tree(self.splits, 2, len(self.regions))
        require_cuts_inside(self.spans)

    @step
    def tree(self) -> Tree:
        return Tree(self.splits, self.story)

    @step
    def spans(self) -> list[list[Span]]:
        return regions_of(self.tree)

    @part(
        """Find the predicted << story.response >> for a case whose << story.predictor >> is
        $<< cases[0][0] >>$ and whose << story.variables[1].with_unit >> is $<< cases[0][1] >>$.""",
        possible=lambda self: Possible(among=list(self.regions)),
        rule=rules.REGIONS,
        demand="one-step",
    )
    def prediction(self) -> Number:
        """Go across to $<< cases[0][0] >>$ and up to $<< cases[0][1] >>$. That point is in the
        region with << region_in_words(tree, tree.path(cases[0])[-1]) >>, where the prediction is
        $<< prediction >>$."""
        return self.regions[self.tree.leaf_of(self.cases[0])]

    @prediction.mistake(title="Misplaced a boundary value", sometimes=True)
    def boundary_side(self) -> Number:
        """A case on a line belongs to the region above it or to its right."""
        return self.regions[self.tree.leaf_of(self.cases[0], goes_left=le)]

    @prediction.mistake(title="Checked only one predictor", sometimes=True)
    def one_predictor_only(self) -> list[Number]:
        """That region fits only one of the case's two values. Check both axes."""
        (x, y), half_right = self.cases[0], []
        for (across, up), value in zip(self.spans, self.regions, strict=True):
            if (across.low <= x < across.high) != (up.low <= y < up.high):
                half_right.append(value)
        across_the_line = self.regions[self.tree.leaf_of(self.cases[0], goes_left=le)]
        return [value for value in half_right if value != across_the_line]

    @step
    def offered(self) -> list[int]:
        """Five of the splits, in the order given, with the root among them."""
        others = [node for node in self.tree.tests if node != 1][: len(LETTERS) - 1]
        return [node for node in self.tree.tests if node == 1 or node in others]

    @step
    def possible_roots(self) -> set[tuple[int, Number]]:
        """The tests whose lines would cut through no region if they crossed the whole figure."""
        tests, regions = self.tree.tests.values(), self.spans
        return {(k, cut) for k, cut in tests if not any(r[k - 1].surrounds(cut) for r in regions)}

    @part(
        "Which condition does the tree test first, at its root?",
        options=lambda self: [literal(self.tree.condition(node)) for node in self.offered],
        rule=rules.REGIONS,
        demand="one-step",
    )
    def first_split(self) -> Choice | None:
        """The first split divides all the cases, so its line runs from one edge of the figure
        to the other. Each later line stays on one side of it. Only the line for
        << literal(tree.condition(1)) >> crosses the whole figure."""
        if len(self.offered) < len(LETTERS) or len(self.possible_roots) > 1:
            return None
        return Choice.at(self.offered.index(1), LETTERS)

    @first_split.mistake(title="Chose a later split")
    def later_split(self) -> list[Choice]:
        """That line stops at another line, so the other split came before it."""
        return [Choice.at(k, LETTERS) for k, node in enumerate(self.offered) if node != 1]
