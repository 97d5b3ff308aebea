"""A binary tree of splits, and its diagram."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from operator import lt

from srmgen.authoring import (
    Axis,
    Dots,
    Figure,
    Label,
    Line,
    Matrix,
    Number,
    Story,
    Vector,
    decimal_number,
    point,
    require,
    series,
    table,
    tex,
)

REVERSED_BRANCHES = "You went right where a test holds. A “yes” goes left."
Comparison = Callable[[Number, Number], bool]

MAX_SPLITS, MAX_ROWS = 200, 200
_STUMPS_IN_A_ROW = 3
_LEAF_WIDTH, _LEVEL_HEIGHT = 2.3, 1.55  # centimeters


def require_variables(name: str, tested: Vector, count: int) -> None:
    require(set(tested) <= set(range(1, count + 1)), f"{name}: variables run from 1 to {count}.")


def require_tree(splits: Matrix, variables: int, leaves: int) -> None:
    """Refuse typed splits that are not a tree with so many variables and leaves."""
    nodes = set(splits.T[0])
    has_parents = all(node in range(2, 1024) and node // 2 in nodes for node in nodes - {1})
    is_tree = len(nodes) == len(splits) and has_parents
    require(is_tree, "splits: each node, from 1 to 1023, comes once and needs its parent.")
    require_variables("splits", splits.T[1], variables)
    require(leaves == len(splits) + 1, f"give {len(splits) + 1} leaves, from left to right.")


class Tree:
    """`splits` has a row (node, variable, cut) for each split.

    The root is node 1, and the children of node k are 2k on the left and 2k + 1 on the right.
    """

    def __init__(self, splits: Matrix, story: Story) -> None:
        self.tests = {int(node): (int(variable), cut) for node, variable, cut in splits}
        self.story = story

    @cached_property
    def leaves(self) -> list[int]:
        return self.leaves_under(1)

    def leaves_under(self, node: int) -> list[int]:
        """The leaves at or below `node`, from left to right."""
        if node not in self.tests:
            return [node]
        return self.leaves_under(2 * node) + self.leaves_under(2 * node + 1)

    def path(self, x: Vector, goes_left: Comparison = lt) -> list[int]:
        """The nodes that a case visits. It goes left where `goes_left(value, cut)` holds."""
        nodes = [1]
        while (node := nodes[-1]) in self.tests:
            nodes.append(2 * node if self.holds(node, x, goes_left) else 2 * node + 1)
        return nodes

    def holds(self, node: int, x: Vector, is_below: Comparison = lt) -> bool:
        variable, cut = self.tests[node]
        return is_below(x[variable - 1], cut)

    def leaf_of(self, x: Vector, goes_left: Comparison = lt) -> int:
        """The leaf that a case reaches, counted from 0 on the left."""
        return self.leaves.index(self.path(x, goes_left)[-1])

    def condition(self, node: int) -> str:
        variable, cut = self.tests[node]
        return f"{self.story.name_of(variable)} < {_as_label(cut)}"

    def units(self) -> str:
        """A sentence for a diagram that has no table of cases to give its units."""
        tested = (self.story.variables[k - 1].with_unit for k, _ in self.tests.values())
        return f"The splits are on {series(dict.fromkeys(tested))}."

    def diagram(self, leaf_texts: Sequence[str]) -> Figure:
        count, depth = len(leaf_texts), max(self.tests).bit_length()
        alt = f"A tree: {self.in_words(1, leaf_texts)[1:-1]}."
        x, y = Axis(-0.5, count - 0.5), Axis(-depth - 0.25, 0.35)
        width, height = min(_LEAF_WIDTH * count, 15), _LEVEL_HEIGHT * (depth + 0.6)
        return Figure(alt, x, y, self.marks(leaf_texts), width, height)

    def in_words(self, node: int, leaf_texts: Sequence[str]) -> str:
        if node not in self.tests:
            return leaf_texts[self.leaves.index(node)]
        left, right = self.in_words(2 * node, leaf_texts), self.in_words(2 * node + 1, leaf_texts)
        return f"(if {self.condition(node)}, {left}; otherwise {right})"

    def marks(self, leaf_texts: Sequence[str], start: int = 0) -> list[Dots | Line | Label]:
        """The diagram's lines and boxes. The leaves are one unit apart, from `start` on."""
        at = {leaf: point(k, 1 - leaf.bit_length()) for k, leaf in enumerate(self.leaves, start)}
        for node in sorted(self.tests, reverse=True):
            at[node] = point((at[2 * node][0] + at[2 * node + 1][0]) / 2, 1 - node.bit_length())
        marks: list[Dots | Line | Label] = []
        for node in self.tests:
            for child, word in ((2 * node, "yes"), (2 * node + 1, "no")):
                (x0, y0), (x1, y1) = at[node], at[child]
                bend = y0 - 0.5
                marks.append(Line([(x0, y0), (x0, bend), (x1, bend), (x1, y1)], "gray"))
                marks.append(Label(word, point((x0 + x1) / 2, bend), italic=True, box="white"))
        for node in self.tests:
            marks.append(Label(_wrapped(self.condition(node)), at[node], box="outlined"))
        for leaf, text in zip(self.leaves, leaf_texts, strict=True):
            marks.append(Label(text, at[leaf], box="tinted"))
        return marks


def stumps_diagram(stumps: Matrix, story: Story) -> Figure | str:
    """Numbered trees in a row, each from a row (variable, cut, left value, right value)."""
    if len(stumps) > _STUMPS_IN_A_ROW:
        rows = (
            [str(b), f"{story.name_of(int(k))} below ${tex(cut)}$", left, right]
            for b, (k, cut, left, right) in enumerate(stumps, 1)
        )
        return table(["Tree", "Condition", "Left", "Right"], rows)
    marks: list[Dots | Line | Label] = []
    alts = []
    for k, (variable, cut, left, right) in enumerate(stumps):
        tree, texts = Tree(Matrix([(1, variable, cut)]), story), [_as_label(left), _as_label(right)]
        marks += [Label(f"Tree {k + 1}", point(2 * k + 0.5, 0.5)), *tree.marks(texts, 2 * k)]
        alts.append(f"Tree {k + 1}: {tree.in_words(1, texts)[1:-1]}.")
    x, y = Axis(-0.5, 2 * len(stumps) - 0.5), Axis(-1.25, 0.65)
    return Figure(" ".join(alts), x, y, marks, 2 * len(stumps) * _LEAF_WIDTH, 1.9 * _LEVEL_HEIGHT)


def _as_label(value: Number) -> str:
    return decimal_number(value, 4).replace("-", "−")


def _wrapped(condition: str) -> str:
    """A long condition on two lines of about equal length."""
    spaces = [k for k, c in enumerate(re.split("[<>=]", condition)[0]) if c == " "]
    at = min(spaces, key=lambda k: abs(2 * k - len(condition)))
    return f"{condition[:at]}\n{condition[at + 1 :]}" if len(condition) > 26 else condition
