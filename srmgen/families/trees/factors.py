"""Trees that split on categorical predictors too."""

from operator import ge, le, lt
from typing import Self

from srmgen.authoring import (
    NO_STORY,
    NOT_NEGATIVE,
    Choice,
    Family,
    Matrix,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Undefined,
    Vector,
    at_one_precision,
    given,
    mean,
    mean_square,
    part,
    require,
    step,
    table,
)
from srmgen.families.trees import rules
from srmgen.families.trees.mixed_tree import LEGEND, MixedTree, draw_record, draw_tests
from srmgen.families.trees.reading import CASE_NAMES, ranked
from srmgen.families.trees.tree import MAX_ROWS, MAX_SPLITS, REVERSED_BRANCHES, Comparison

_TRAP = """Assuming that smaller values always go left. A case goes left when it meets the
    condition, whatever its sign."""


class FactorSplits(Family):
    id = "tree-factor-splits"
    title = "A tree with categorical splits"
    topic = "trees"
    syllabus = ("ISLR 8.1.1", "ISLR 8.1.2")
    legend = f"{LEGEND} `leaves` has the predictions, from left to right."
    goals = ("prediction", "ranking")
    prose_helpers = (at_one_precision,)
    case_names = CASE_NAMES
    stem = """<< story.analyst >> fits a regression tree to predict << story.response >>. A case
        goes left when it meets the condition. << tree.diagram(at_one_precision(leaves)) >>
        The table describes the cases to predict. << tree.listing(records, case_names, {}) >>"""
    trap = _TRAP

    story: Story = NO_STORY
    splits: Matrix = given(length=(1, MAX_SPLITS), columns=4)
    leaves: Vector
    records: Matrix = given(length=(1, len(CASE_NAMES)), columns=(2, 8))

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        story = options.story
        nodes = (1, 2, 3, *sorted(rng.sample(range(4, 8), 2 if options.hard else 1)))
        y = story.outcome
        leaves = rng.sample(range(y.typical - y.spread, y.typical + 2 * y.spread), len(nodes) + 1)
        return cls(
            splits=draw_tests(rng, story, nodes, 4),
            leaves=Vector(leaves),
            records=Matrix(draw_record(rng, story, 3) for _ in range(3)),
        )

    def validate(self) -> None:
        self.tree.require_sound(self.records, len(self.leaves))

    def is_degenerate(self) -> bool:
        return self.ranking is None

    @step
    def tree(self) -> MixedTree:
        return MixedTree(self.splits, self.story)

    def predicted(self, goes_left: Comparison = lt) -> list[Number]:
        return [self.leaves[self.tree.leaf_of(x, goes_left)] for x in self.records]

    @part(
        "Find the predicted << story.response >> for case P.",
        possible=lambda self: Possible(among=list(self.leaves)),
        rule=rules.ROUTE,
        demand="one-step",
    )
    def prediction(self) -> Number:
        """Only the predictors on the path matter. << tree.route(records[0]) >>: the leaf predicts
        $<< prediction >>$."""
        return self.predicted()[0]

    @prediction.mistake(REVERSED_BRANCHES, title="Took the other branch", sometimes=True)
    def reversed_branches(self) -> Number:
        return self.predicted(ge)[0]

    @prediction.mistake(title="Misread a sign", sometimes=True)
    def read_as_below(self) -> Number:
        """You sent the smaller values left at every cut. Read the sign of each condition."""
        return self.leaves[self.tree.all_below().leaf_of(self.records[0])]

    @prediction.mistake(title="Misplaced a boundary value", sometimes=True)
    def boundary_side(self) -> Number:
        """A value equal to the cut is not below it."""
        return self.predicted(le)[0]

    @part("Rank the cases from the highest prediction to the lowest.", points=2, rule=rules.ROUTE)
    def ranking(self) -> Choice | None:
        """<% for x in records %>Case << case_names[loop.index0] >>. << tree.route(x) >>: the leaf
        predicts $<< predicted()[loop.index0] >>$.

        <% endfor %>"""
        return ranked(self.predicted())

    @ranking.mistake(
        REVERSED_BRANCHES, title="Took the other branch", name="reversed-branches", sometimes=True
    )
    def reversed_ranking(self) -> Choice | None:
        return ranked(self.predicted(ge))

    @ranking.mistake(title="Ranked the lowest first", sometimes=True)
    def lowest_first(self) -> Choice | None:
        """You ranked from the lowest to the highest."""
        return ranked([-value for value in self.predicted()])


class LeafMeans(Family):
    id = "tree-leaf-means"
    title = "A tree's leaves from its training data"
    topic = "trees"
    syllabus = ("ISLR 8.1.1",)
    legend = f"{LEGEND} `ys` has the responses."
    goals = ("means", "mse")
    calculator = True
    stem = """<< story.analyst >> builds a regression tree to predict << story.outcome.name >>. The
        table holds all the training data.
        << tree.listing(records, (), {story.outcome.heading: ys}) >> The tree has these splits, and
        a case goes left when it meets the condition. << tree.diagram(leaf_names) >>"""
    trap = _TRAP

    story: Story = NO_STORY
    splits: Matrix = given(length=(1, MAX_SPLITS), columns=4)
    records: Matrix = given(length=(2, MAX_ROWS), columns=(2, 8))
    ys: Vector = given(length="records")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        story = options.story
        splits, y = draw_tests(rng, story, (1, 2, 3), 3), story.outcome
        tree, rows = MixedTree(splits, story), []
        for leaf, count in enumerate(rng.sample((2, 3, 3, 4) if options.hard else (1, 2, 2, 3), 4)):
            level = y.typical + rng.nonzero(y.spread)
            errors = [rng.nonzero(4) for _ in range(count - 1)]
            anywhere = (draw_record(rng, story, 1) for _ in range(1000))
            inside = (record for record in anywhere if tree.leaf_of(record) == leaf)
            rows += [(next(inside), level + error) for error in (*errors, -sum(errors))]
        records, ys = zip(*rng.sample(rows, len(rows)), strict=True)
        return cls(splits=splits, records=Matrix(records), ys=Vector(ys))

    def validate(self) -> None:
        self.tree.require_sound(self.records, len(self.splits) + 1)
        require(len(set(self.places)) > len(self.splits), "records: each leaf needs at least one.")

    @step
    def tree(self) -> MixedTree:
        return MixedTree(self.splits, self.story)

    @step
    def leaf_names(self) -> list[str]:
        return [f"Leaf {k + 1}" for k in range(len(self.splits) + 1)]

    @step
    def places(self) -> list[int]:
        return [self.tree.leaf_of(x) for x in self.records]

    def groups(self, places: list[int]) -> list[Vector]:
        leaves, pairs = range(len(self.leaf_names)), list(zip(places, self.ys, strict=True))
        if len(set(places)) < len(leaves):
            raise Undefined("an empty leaf")
        return [Vector(y for place, y in pairs if place == leaf) for leaf in leaves]

    @step
    def by_leaf(self) -> str:
        rows = []
        for leaf, group in enumerate(self.groups(self.places)):
            members = (str(k) for k, place in enumerate(self.places, 1) if place == leaf)
            rows.append([str(leaf + 1), ", ".join(members), group.total, self.means[leaf]])
        return table(["Leaf", "Cases", "Total response", "Mean"], rows)

    @part(
        "Find the prediction of each leaf, from left to right.",
        title="the leaves' predictions",
        points=2,
        possible=Possible(spread=4),
        rule=(rules.ROUTE, rules.LEAF_MEAN),
        demand="chain",
    )
    def means(self) -> Vector:
        """Send each case down the tree, and average the responses that meet in a leaf.
        << by_leaf >>"""
        return Vector(map(mean, self.groups(self.places)))

    @means.mistake(REVERSED_BRANCHES, title="Took the other branch", sometimes=True)
    def reversed_branches(self) -> Vector:
        places = [self.tree.leaf_of(x, ge) for x in self.records]
        return Vector(map(mean, self.groups(places)))

    @means.mistake(title="Added the responses")
    def totals(self) -> Vector:
        """You added each leaf's responses. Divide by how many there are."""
        return Vector(group.total for group in self.groups(self.places))

    @step
    def errors(self) -> Vector:
        return self.ys - Vector(self.means[place] for place in self.places)

    @part(
        "Find the tree's mean squared error on the training data.",
        title="the training MSE",
        possible=NOT_NEGATIVE,
        rule=(rules.LEAF_MEAN, rules.MSE),
        demand="chain",
    )
    def mse(self) -> Number:
        """Take its leaf's prediction from each response, which leaves $<< errors >>$.
        $$<< worked(over(errors.squared_length, len(ys) | string), mse) >>$$"""
        return mean_square(self.errors)

    @mse.mistake(title="Gave the RSS")
    def gave_rss(self) -> Number:
        """This is the RSS. Divide by the number of cases."""
        return self.errors.squared_length

    @mse.mistake(title="Used one mean for every leaf", sometimes=True)
    def one_mean(self) -> Number:
        """You measured from the overall mean. Each leaf has its own."""
        return mean_square(self.ys - mean(self.ys))
