"""Choosing a subtree by its RSS and a penalty for each leaf."""

from itertools import pairwise, product
from typing import NamedTuple, Self

from srmgen.authoring import (
    NO_STORY,
    NOT_NEGATIVE,
    Family,
    Figure,
    Matrix,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Undefined,
    Vector,
    decimal_number,
    given,
    literal,
    numbered_table,
    part,
    require,
    smallest,
    step,
    table,
)
from srmgen.families.trees import rules
from srmgen.families.trees.random_trees import draw_splits
from srmgen.families.trees.tree import MAX_SPLITS, Tree, require_tree

# The nodes that split.
_SHAPES = ((1, 2, 3, 4), (1, 2, 3, 5), (1, 2, 3, 6), (1, 2, 3, 7))
_HARD_SHAPES = ((1, 2, 3, 5, 6), (1, 2, 3, 4, 7))


class Branch(NamedTuple):
    """What is lost by making a split into a leaf."""

    condition: str
    added_rss: Number
    lost_leaves: int

    def ratio(self) -> Number:
        return self.added_rss / self.lost_leaves


class Subtrees(Family):
    id = "tree-pruning"
    title = "Pruning a tree"
    topic = "trees"
    syllabus = ("ISLR 8.1.1",)
    form = "penalty"
    legend = """`splits` is as in `tree-read`, `rss` has each leaf's RSS from left to right,
        `merged` has the RSS at each split if it were a leaf, and `alpha` is the penalty. Or
        `training_mse` and `cv_mse` are the errors with 1, 2, 3, ... leaves, from `n` observations,
        and `se` is the standard error of the least of `cv_mse`. The optional `test_mse` adds a
        third curve."""
    goals = ("size", "first_change")  # the least cost would mostly be the least option
    prose_helpers = (numbered_table,)
    stem = r"""<< story.analyst >> grows this regression tree for << story.outcome.name >>. Each
        leaf shows its residual sum of squares (RSS). << tree.units() >> << diagram >>
        Pruning at a split removes it and everything below it, and puts in their place one leaf with
        the RSS in the table. << listing >>
        Cost complexity pruning, with tuning parameter $\alpha$, chooses the best subtree, which may
        be the full tree or a single leaf."""
    check = r"""The best subtree cannot cost more than the full tree,
        $<< rss.total + alpha * len(rss) >>$, or than a single leaf,
        $<< node_rss[1] + alpha >>$."""
    trap = """Judging a subtree by its training error alone. That falls with every split, so it
        always favors the largest tree."""

    story: Story = NO_STORY
    splits: Matrix = given(length=(1, MAX_SPLITS), columns=3)
    rss: Vector = given(least=0)
    merged: Vector = given(length="splits")
    alpha: Number = given(least=0)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        story, unit = options.story, rng.choice((3, 7) if options.hard else (5, 10))
        nodes = rng.choice(_HARD_SHAPES if options.hard else _SHAPES)
        splits = draw_splits(rng, story, nodes, 6)
        leaves = Tree(splits, story).leaves
        falls = sorted(rng.sample(range(4, 40, 2), len(nodes)), reverse=True)
        gains = dict(zip(nodes, falls, strict=True))
        if rng.chance(1, 2):  # a weak split that opens the way to a good one
            gains[nodes[-1] // 2], gains[nodes[-1]] = gains[nodes[-1]], gains[nodes[-1] // 2]
        rss = {leaf: rng.randint(12, 45) for leaf in leaves}
        for node in reversed(nodes):
            rss[node] = rss[2 * node] + rss[2 * node + 1] + gains[node]
        # The penalty lies between two neighboring gains, and seldom below them all.
        high, low = rng.choice([*pairwise([falls[0] + 6, *falls])] * 3 + [(falls[-1], 1)])
        return cls(
            splits=splits,
            rss=Vector(rss[leaf] for leaf in leaves) * unit,
            merged=Vector(rss[node] for node in nodes) * unit,
            alpha=unit * rng.randint(low + 1, high - 1),
        )

    def validate(self) -> None:
        require_tree(self.splits, len(self.story.variables), len(self.rss))
        require(not self.is_degenerate(), "splits: no two may have the same variable and cut.")
        rss = self.node_rss
        require(
            all(rss[node] > rss[2 * node] + rss[2 * node + 1] for node in self.tree.tests),
            "merged: each value must be more than the total RSS of the two nodes below it.",
        )

    def is_degenerate(self) -> bool:
        return len(set(self.tree.tests.values())) < len(self.splits)

    @step
    def tree(self) -> Tree:
        return Tree(self.splits, self.story)

    @step
    def node_rss(self) -> dict[int, Number]:
        nodes = [*self.tree.leaves, *self.tree.tests]
        return dict(zip(nodes, [*self.rss, *self.merged], strict=True))

    def least_from(self, node: int) -> list[Number]:
        """The least RSS that pruning can leave under `node`, with one leaf, with two, and so on."""
        by_size = {1: self.node_rss[node]}
        if node in self.tree.tests:
            sides = (enumerate(self.least_from(child), 1) for child in (2 * node, 2 * node + 1))
            for (j, left), (k, right) in product(*sides):
                by_size[j + k] = min(left + right, by_size.get(j + k, left + right))
        return [by_size[size] for size in sorted(by_size)]

    @step
    def least_rss(self) -> Vector:
        return Vector(self.least_from(1))

    @step
    def costs(self) -> Vector:
        return Vector(rss + self.alpha * size for size, rss in enumerate(self.least_rss, 1))

    @step
    def branches(self) -> list[Branch]:
        branches = []
        for node in self.tree.tests:
            below = [self.node_rss[leaf] for leaf in self.tree.leaves_under(node)]
            condition = literal(self.tree.condition(node))
            branches.append(Branch(condition, self.node_rss[node] - sum(below), len(below) - 1))
        return branches

    @step
    def weakest(self) -> Branch:
        return self.branches[smallest(branch.ratio() for branch in self.branches)]

    @step
    def diagram(self) -> Figure:
        return self.tree.diagram([f"RSS {decimal_number(rss, 4)}" for rss in self.rss])

    @step
    def listing(self) -> str:
        conditions = (branch.condition for branch in self.branches)
        return table(["Split", "RSS as one leaf"], zip(conditions, self.merged, strict=True))

    @step
    def by_branch(self) -> str:
        rows = ([b.condition, b.added_rss, str(b.lost_leaves), b.ratio()] for b in self.branches)
        return table(["Pruned at", "RSS added", "Leaves lost", "Ratio"], rows)

    @part(
        r"How many leaves does the best subtree have when $\alpha = << alpha >>$?",
        title="the size of the best subtree",
        points=2,
        possible=lambda self: Possible(1, len(self.rss), whole=True),
        rule=rules.COST,
    )
    def size(self) -> int:
        """Among subtrees of one size, only the one with the least RSS can win. Add
        $<< alpha >>$ for each leaf.
        << numbered_table("Leaves", {"Least RSS": least_rss, "Cost": costs}) >> The cost is least
        with << in_words(size | int) >> << "leaf" if size == 1 else "leaves" >>."""
        return 1 + smallest(self.costs)

    @size.mistake(title="Left out the penalty", sometimes=True)
    def no_penalty(self) -> int:
        """The full tree has the least RSS, but not the least cost."""
        return len(self.rss)

    @size.mistake(title="Counted splits, not leaves", sometimes=True, harmless_in=("cost",))
    def counted_splits(self) -> int | None:
        """You counted splits. A tree has one more leaf than that."""
        return self.size - 1 or None

    @part(
        r"Find the cost complexity of the best subtree when $\alpha = << alpha >>$.",
        possible=lambda self: Possible(self.rss.total, spread=2 * float(self.alpha) or None),
        rule=rules.COST,
    )
    def cost(self) -> Number:
        """Add the penalty for its leaves to its RSS.
        $$<< cost - alpha * size >> + << product(alpha, size) >> = << worked(cost) >>$$"""
        if self.size not in range(1, len(self.costs) + 1):
            raise Undefined("a size that no subtree has")
        return self.costs[int(self.size) - 1]

    @cost.mistake(title="Counted splits, not leaves", name="counted-splits")
    def charged_splits(self) -> Number:
        r"""You charged $\alpha$ for each split. It is for each leaf."""
        return self.cost - self.alpha

    @cost.mistake(title="Left out the penalty", name="no-penalty", sometimes=True)
    def rss_alone(self) -> Number | None:
        """This is the RSS alone. Add the penalty."""
        return self.cost - self.alpha * self.size if self.size > 1 else None

    @part(
        r"As $\alpha$ rises from 0, at what value does the full tree stop being the best subtree?",
        title=r"the $\alpha$ of the first pruning",
        boundary=True,
        points=2,
        possible=NOT_NEGATIVE,
        rule=(rules.COST, rules.WEAKEST_LINK),
        demand="backward",
    )
    def first_change(self) -> Number:
        r"""Try pruning at each split.
        << by_branch >> The least ratio is $<< worked(first_change) >>$."""
        return self.weakest.ratio()

    @first_change.mistake(title="Did not divide by the leaves lost", sometimes=True)
    def no_leaf_difference(self) -> Number:
        """That pruning loses several leaves. Divide the added RSS by how many."""
        return self.weakest.added_rss

    @first_change.mistake(title="Tried only the lowest splits", sometimes=True)
    def lowest_splits_only(self) -> Number:
        """You tried only the lowest splits. A whole branch can go at once."""
        return min(branch.ratio() for branch in self.branches if branch.lost_leaves == 1)

    @first_change.mistake(title="Divided by all the leaves")
    def divided_by_all_leaves(self) -> Number:
        """You divided by all the branch's leaves. One leaf stays in their place."""
        return self.weakest.added_rss / (self.weakest.lost_leaves + 1)
