"""Following cases down the diagram of a tree."""

from operator import ge, le
from typing import Literal, Self

from srmgen.authoring import (
    NO_STORY,
    Choice,
    Family,
    Matrix,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Texts,
    Value,
    Vector,
    at_one_precision,
    decimal_number,
    exp,
    given,
    ln,
    part,
    require,
    rounded,
    step,
)
from srmgen.families.trees import rules
from srmgen.families.trees.random_trees import (
    draw_predictions,
    draw_splits,
    onto_a_cut,
    onto_leaves,
)
from srmgen.families.trees.tree import MAX_SPLITS, REVERSED_BRANCHES, Tree, require_tree

CASE_NAMES = "PQRSTUVWXYZ"
_BANDS = ("lowest", "lower", "middle", "higher", "highest")
# The nodes that split.
_SHAPES = ((1, 2, 3, 5), (1, 2, 3, 6), (1, 2, 3, 4), (1, 2, 3, 7))
_HARD_SHAPES = ((1, 2, 3, 5, 6), (1, 2, 3, 4, 7))


def _draw_splits_and_cases(rng: Rng, options: Options) -> tuple[Matrix, Matrix]:
    """There are three cases, and half the time the first lies exactly on a cut."""
    story, nodes = options.story, rng.choice(_HARD_SHAPES if options.hard else _SHAPES)
    splits = draw_splits(rng, story, nodes, options.variables)
    variables = story.variables[: options.variables]
    cases = [[v.typical + rng.nonzero(v.spread * 3 // 2) for v in variables] for _ in range(3)]
    if rng.chance(1, 2):
        cases[0] = onto_a_cut(rng, Tree(splits, story), cases[0])
    return splits, Matrix(cases)


def ranked(values: list[Number]) -> Choice | None:
    """The cases from highest to lowest, if there are three or more and none tie."""
    if len(values) < 3 or len(set(values)) < len(values):
        return None
    order = (CASE_NAMES[values.index(value)] for value in sorted(values, reverse=True))
    return Choice(tuple(order), tuple(CASE_NAMES[: len(values)]), ordered=True)


class FromDiagram(Family):
    """A form has its leaves, possible `answers`, and the words `predicted` and `conversion`."""

    id = "tree-read"
    title = "Reading a tree"
    topic = "trees"
    syllabus = ("ISLR 8.1.1", "ISLR 8.1.2")
    sizes = (3, 4)
    case_names = CASE_NAMES
    trap = """Sending a case left when its value equals the cut. The test is strictly “less than”,
        so such a case fails it."""

    story: Story = NO_STORY
    splits: Matrix = given(length=(1, MAX_SPLITS), columns=3)
    cases: Matrix = given(length=(1, len(CASE_NAMES)))

    def validate(self) -> None:
        most = len(self.story.variables)
        require(self.cases.shape[1] <= most, f"cases must be for at most {most} variables.")
        require_tree(self.splits, self.cases.shape[1], len(self.leaf_texts))

    @step
    def tree(self) -> Tree:
        return Tree(self.splits, self.story)

    @step
    def places(self) -> list[int]:
        """The leaf that each case reaches."""
        return [self.tree.leaf_of(x) for x in self.cases]

    @step
    def leaf_texts(self) -> list[str]:
        raise NotImplementedError

    def result(self, leaf: int) -> Value:
        """What a leaf predicts. The leaves are counted from 0 on the left."""
        raise NotImplementedError

    def route(self, case: int) -> str:
        x, tests = self.cases[case], []
        for node in self.tree.path(x)[:-1]:
            k, cut = self.tree.tests[node]
            value, side = decimal_number(x[k - 1], 4), "below" if x[k - 1] < cut else "not below"
            tests.append(f"{self.story.name_of(k)} ${value}$ is {side} ${decimal_number(cut, 4)}$")
        leaf = self.leaf_texts[self.places[case]]
        return f"Case {CASE_NAMES[case]}: {'; '.join(tests)}. So it reaches the leaf {leaf}."

    @part(
        "Find the << predicted >> for case P.",
        points=2,
        possible=lambda self: self.answers,
        rule=rules.ROUTE,
        demand="one-step",
    )
    def prediction(self) -> Value:
        """<< route(0) >><% if conversion %> << conversion >>
        $$<< arithmetic("prediction") >>$$<% endif %>"""
        return self.result(self.places[0])

    @prediction.mistake(REVERSED_BRANCHES, title="Took the other branch", sometimes=True)
    def reversed_branches(self) -> Value:
        return self.result(self.tree.leaf_of(self.cases[0], goes_left=ge))

    @prediction.mistake(title="Misplaced a boundary value", sometimes=True)
    def boundary_side(self) -> Value:
        """A value equal to the cut is not below it, so it goes right."""
        return self.result(self.tree.leaf_of(self.cases[0], goes_left=le))

    @prediction.mistake(title="Stopped at the wrong leaf", sometimes=True)
    def stopped_early(self) -> list[Value]:
        """You stopped at a leaf beside the path. Follow every test."""
        leaves, path = self.tree.leaves, self.tree.path(self.cases[0])
        siblings = (node - 1 if node % 2 else node + 1 for node in path[1:-1])
        return [self.result(leaves.index(node)) for node in siblings if node in leaves]


class Regression(FromDiagram):
    form = "regression"
    legend = """`splits` has a row (node, variable, cut) for each split, where the root is node 1
        and node k has children 2k and 2k + 1; `cases` has a row for each case. The predictions, in
        the tree's order from left to right, are `leaves` (logarithms if `scale` is `log`),
        `classes`, or `regions` to show a partition of two predictors."""
    calculator = True
    goals = ("prediction", "ranking")
    stem = """<< story.analyst >> fits this regression tree to the
        <% if scale == "log" %>natural logarithm of <% endif %><< story.response >> of its
        << story.subjects >>. A case goes left when it meets the condition.
        << tree.diagram(leaf_texts) >> << story.by_observation("Case", cases, case_names) >>"""

    leaves: Vector
    scale: Literal["plain", "log"] = "plain"

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        splits, cases = _draw_splits_and_cases(rng, options)
        leaves = draw_predictions(rng, splits, options.story)
        if rng.chance(1, 3):
            logs = leaves.map(lambda value: rounded(ln(value), 2))
            return cls(splits=splits, cases=cases, leaves=logs, scale="log")
        return cls(splits=splits, cases=cases, leaves=leaves)

    def is_degenerate(self) -> bool:
        return self.ranking is None

    @step
    def leaf_texts(self) -> list[str]:
        return at_one_precision(self.leaves)

    def result(self, leaf: int) -> Number:
        return exp(self.leaves[leaf]) if self.scale == "log" else self.leaves[leaf]

    @step
    def predicted(self) -> str:
        warning = ", and not its logarithm," if self.scale == "log" else ""
        return f"predicted {self.story.response}{warning}"

    @step
    def conversion(self) -> str:
        return "Undo the logarithm:" if self.scale == "log" else ""

    @step
    def answers(self) -> Possible:
        results = [self.result(leaf) for leaf in range(len(self.leaves))]
        logarithm = [self.reached[0]] if self.scale == "log" else []
        return Possible(among=results + logarithm)

    @FromDiagram.prediction.mistake(title="Left it on the log scale")
    def left_on_log_scale(self) -> Number | None:
        """The leaf holds a logarithm. Raise $e$ to it."""
        return self.reached[0] if self.scale == "log" else None

    @step
    def reached(self) -> list[Number]:
        return [self.leaves[place] for place in self.places]

    @part("Rank the cases from the highest prediction to the lowest.", points=2, rule=rules.ROUTE)
    def ranking(self) -> Choice | None:
        """<% for case in range(len(cases)) %><< route(case) >>

        <% endfor %>"""
        return ranked(self.reached)

    @ranking.mistake(
        REVERSED_BRANCHES, title="Took the other branch", name="reversed-branches", sometimes=True
    )
    def reversed_ranking(self) -> Choice | None:
        return ranked([self.leaves[self.tree.leaf_of(x, goes_left=ge)] for x in self.cases])

    @ranking.mistake(title="Ranked the lowest first", sometimes=True)
    def lowest_first(self) -> Choice | None:
        """You ranked from the lowest to the highest."""
        return ranked([-value for value in self.reached])


class Classification(FromDiagram):
    form = "classification"
    predicted = "predicted class"
    conversion = ""
    answers = Possible()  # a choice has its own options
    stem = """<< story.analyst >> sorts << story.subjects >> into classes by
        << story.outcome.name >>, and predicts the class with this tree. A case goes left when it
        meets the condition.
        << tree.diagram(leaf_texts) >> << story.by_observation("Case", cases, case_names) >>"""

    classes: Texts

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        splits, cases = _draw_splits_and_cases(rng, options)
        repeats = rng.sample(_BANDS, len(splits) + 1 - len(_BANDS))
        rising = sorted([*_BANDS, *repeats], key=_BANDS.index)
        classes = onto_leaves(rng, splits, options.story, rising)
        return cls(splits=splits, cases=Matrix([cases[0]]), classes=Texts(classes))

    def validate(self) -> None:
        super().validate()
        are_words = all(name.isascii() and name.isalpha() for name in self.classes)
        require(are_words, "classes: use one word for each.")

    @step
    def leaf_texts(self) -> list[str]:
        return list(self.classes)

    def result(self, leaf: int) -> Choice:
        others = sorted(set(self.classes) - set(_BANDS))
        bands = [band for band in _BANDS if band in self.classes]
        return Choice((self.classes[leaf],), (*others, *bands))
