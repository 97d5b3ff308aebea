"""How mixed the classes in a tree's leaves are."""

from typing import Self

from srmgen.authoring import (
    NO_STORY,
    NOT_NEGATIVE,
    PROPORTION,
    Family,
    Matrix,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Vector,
    counted,
    fraction,
    given,
    largest,
    ln,
    mean,
    numbered_table,
    part,
    require,
    step,
)
from srmgen.families.trees import rules
from srmgen.families.trees.random_trees import draw_splits, onto_leaves
from srmgen.families.trees.tree import MAX_SPLITS, Tree, require_tree

MAX_COUNT = 10**9
_SIZES = [(10, 40), (20, 80), (30, 70), (20, 60), (50, 150), (60, 140), (40, 160)]  # of the leaves
_HARD_SIZES = [(20, 30, 50), (10, 30, 60), (40, 40, 120), (20, 80, 100)]
UNWEIGHTED = "You gave the leaves equal weights. Weight each by its share of the observations."
HALF_GINI = "You have half the Gini index. Add $p(1 - p)$ for every class."


def gini_of(counts: Vector) -> Number:
    return 1 - counts.squared_length / counts.total**2


def entropy_of(counts: Vector) -> Number:
    """The entropy is written in logarithms of whole numbers, which keeps its exact form short."""
    present = Vector(count for count in counts if count)
    return ln(counts.total) - (present / counts.total).dot(present.map(ln))


def row_totals(counts: Matrix) -> Vector:
    return Vector(row.total for row in counts)


def misclassified(leaves: Matrix) -> Vector:
    """How many in each leaf are not of its most common class."""
    return Vector(leaf.total - max(leaf) for leaf in leaves)


def _draw_tenths(rng: Rng, leaves: int, classes: int) -> list[list[int]]:
    """Search for class shares in tenths that differ by leaf, each with one most common class."""
    rows: list[list[int]] = []
    while len(rows) < leaves:
        row = rng.summands(classes, 10)
        if row.count(max(row)) == 1 and row not in rows:
            rows.append(row)
    return sorted(rows, key=lambda row: row[0] if classes == 2 else row[2] - row[0])


class OfATree(Family):
    id = "tree-impurity"
    title = "Impurity of a classification tree"
    topic = "trees"
    syllabus = ("ISLR 8.1.2", "ISLR 8.3.1")
    form = "tree"
    calculator = True
    legend = """`splits` is as in `tree-read`, and `counts` has a row of class counts for each leaf,
        from left to right; without `splits`, the leaves are only listed.
        Or `totals` counts the two classes in a node, and `lefts` has a row with
        the counts that each candidate split sends left."""
    goals = ("gini", "entropy", "error", "deviance")
    prose_helpers = (counted, gini_of)
    stem = r"""<< story.analyst >> fits this classification tree to << story.counted(n) >>.
        <% if classes == 2 %>The response is whether << story.a_subject >> << story.event >>, and
        each leaf shows its counts of (yes, no).<% elif classes > 3 %>Each leaf shows its counts
        of << in_words(classes) >> classes.<% else %>Each leaf shows its counts of
        << story.subjects >> with (low, medium, high) << story.outcome.name >>.<% endif %>
        << diagram >>"""
    check = """Splitting cannot raise the Gini index. Before any split the counts are
        $<< root >>$, and the index is $<< decimals(gini_of(root)) >>$."""
    trap = """Averaging the leaves with equal weights. A small pure leaf then makes a poor split
        look good."""

    story: Story = NO_STORY
    splits: Matrix | None = given(None, length=(1, MAX_SPLITS), columns=3)
    counts: Matrix = given(
        length=(1, MAX_SPLITS + 1), columns=(2, 20), places=0, least=0, most=MAX_COUNT
    )

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        story, classes = options.story, rng.choice((2, 2, 3))
        splits = draw_splits(rng, story, (1, rng.choice((2, 3))) if options.hard else (1,), 4)
        sizes = rng.choice(_HARD_SIZES if options.hard else _SIZES)
        tenths = onto_leaves(rng, splits, story, _draw_tenths(rng, len(sizes), classes))
        rows = zip(tenths, rng.sample(sizes, len(sizes)), strict=True)
        return cls(splits=splits, counts=Matrix(Vector(r) * n / 10 for r, n in rows))

    def validate(self) -> None:
        if self.splits is not None:
            require_tree(self.splits, len(self.story.variables), len(self.counts))
        require(all(self.leaf_sizes), "counts: a leaf cannot be empty.")

    def is_degenerate(self) -> bool:
        return len({largest(leaf) for leaf in self.counts}) == 1

    @step
    def classes(self) -> int:
        return self.counts.shape[1]

    @step
    def root(self) -> Vector:
        """The class counts before any split."""
        return row_totals(self.counts.T)

    @step
    def n(self) -> Number:
        return self.root.total

    @step
    def leaf_sizes(self) -> Vector:
        return row_totals(self.counts)

    @step
    def shares(self) -> list[Vector]:
        """The class proportions in each leaf, without any zeros."""
        return [Vector(count for count in leaf if count) / leaf.total for leaf in self.counts]

    @step
    def missed(self) -> Vector:
        return misclassified(self.counts)

    @step
    def diagram(self) -> str:
        texts = [f"({', '.join(map(str, leaf))})" for leaf in self.counts]
        if self.splits is None:
            return numbered_table("Leaf", {"Counts": texts})
        tree = Tree(self.splits, self.story)
        return f"{tree.units()} {tree.diagram(texts)}"

    @part(
        "Find the tree's classification error rate on these data, as a proportion.",
        title="the error rate",
        possible=PROPORTION,
        rule=rules.ERROR_RATE,
    )
    def error(self) -> Number:
        """Each leaf predicts its most common class, and is wrong for the rest.
        $$<< arithmetic("error") >>$$"""
        return self.missed.total / self.n

    @error.mistake(
        UNWEIGHTED, title="Did not weight the leaves", name="unweighted-children", sometimes=True
    )
    def unweighted_error(self) -> Number:
        return mean(self.missed / self.leaf_sizes)

    @error.mistake(title="Gave the complement", sometimes=True)
    def complement(self) -> Number:
        """This is the proportion that the tree gets right."""
        return 1 - self.error

    @error.mistake(title="Gave the rate before splitting", sometimes=True)
    def before_splitting(self) -> Number:
        """This is the error rate before any split."""
        return 1 - max(self.root) / self.n

    @part(
        "Find the Gini index of each leaf, from left to right.",
        title="the leaves' Gini indexes",
        possible=lambda self: Possible(0, 1 - fraction(1, self.classes)),
        rule=rules.GINI,
    )
    def leaf_ginis(self) -> Vector:
        """Divide a leaf's counts by its own size, and add a term for each class.
        <% for p in shares %>$$<% for share in p %><< " + " if not loop.first else "" >>
        << product(share, 1 - share) >><% endfor %> = << decimals(leaf_ginis[loop.index0]) >>$$
        <% endfor %>"""
        return Vector(map(gini_of, self.counts))

    @leaf_ginis.mistake(HALF_GINI, title="Gave half the Gini index")
    def half_gini(self) -> Vector:
        return self.leaf_ginis / 2

    @part(
        "Find the Gini index of the tree, as a weighted average.",
        title="the Gini index",
        possible=lambda self: Possible(0, 1 - fraction(1, self.classes)),
        rule=(rules.GINI, rules.WEIGHTED),
    )
    def gini(self) -> Number:
        """Weight each leaf's index by its share of the << counted(n, "observation") >>.
        $$<< worked(dot(leaf_sizes / n, leaf_ginis)[:1], gini) >>$$"""
        return (self.leaf_sizes / self.n).dot(self.leaf_ginis)

    @gini.mistake(UNWEIGHTED, title="Did not weight the leaves", sometimes=True)
    def unweighted_children(self) -> Number:
        return mean(self.leaf_ginis)

    @gini.mistake(title="Gave the fall in impurity", sometimes=True)
    def gain_for_impurity(self) -> Number:
        """This is how far the index falls, and not what is left of it."""
        return gini_of(self.root) - self.gini

    @step
    def leaf_entropies(self) -> Vector:
        return Vector(map(entropy_of, self.counts))

    @part(
        "Find the entropy of the tree, as a weighted average and in natural logarithms.",
        points=2,
        possible=Possible(0, likely=(0, fraction(11, 10))),
        rule=(rules.ENTROPY, rules.WEIGHTED),
    )
    def entropy(self) -> Number:
        r"""Find each leaf's entropy from its class proportions.
        <% for p in shares %>$$<% for share in p %> - << product(share) >> \ln << share >>
        <% endfor %> \approx << decimals(leaf_entropies[loop.index0]) >>$$<% endfor %>
        Then weight the leaves by size.
        $$<< arithmetic("entropy") >>$$"""
        return (self.leaf_sizes / self.n).dot(self.leaf_entropies)

    @entropy.mistake(
        UNWEIGHTED, title="Did not weight the leaves", name="unweighted-children", sometimes=True
    )
    def unweighted_entropy(self) -> Number:
        return mean(self.leaf_entropies)

    @entropy.mistake(title="Used logarithms to base 2")
    def log_base_two(self) -> Number:
        """You used logarithms to base 2. Use natural logarithms."""
        return self.entropy / ln(2)

    @entropy.mistake(title="Used logarithms to base 10")
    def log_base_ten(self) -> Number:
        """You used logarithms to base 10. Use natural logarithms."""
        return self.entropy / ln(10)

    @part(
        r"""Find the tree's deviance, $-2 \sum n_k \ln p_k$, where $n_k$ is a class count and the
        sum runs over all classes in all leaves.""",
        possible=NOT_NEGATIVE,
        rule=rules.DEVIANCE,
    )
    def deviance(self) -> Number:
        r"""A count is its leaf's size times $p_k$, so the deviance is $2n$ times the entropy.
        $$2(<< n >>)(<< decimals(entropy, places=6) >>) \approx << decimals(deviance) >>$$"""
        return 2 * self.n * self.entropy

    @deviance.mistake(title="Left out the factor 2", sometimes=True)
    def no_factor_two(self) -> Number:
        """You left out the factor 2."""
        return self.n * self.entropy
