"""Following cases down a tree."""

from collections.abc import Callable
from typing import Any, Literal, Self, TypeVar

from srmgen.errors import require
from srmgen.exact.compare import bounds, compare, exp, ln, rounded
from srmgen.exact.numbers import Number
from srmgen.exact.plain import decimal_number
from srmgen.exact.values import Choice, Matrix, Value, Vector
from srmgen.families.in_story import InStory
from srmgen.families.r_output import at_one_precision
from srmgen.families.stories import Story, draw_story
from srmgen.families.trees.tree import Tree, goes_left
from srmgen.problem import Options, Possible, Rng, part
from srmgen.problem.figure import Figure
from srmgen.problem.texts import Texts

T = TypeVar("T")

_CASES = tuple("PQRS")
_BANDS = ("lowest", "lower", "middle", "higher", "highest")
_SHAPES = ((1, 2, 3, 5), (1, 2, 3, 6), (1, 2, 3, 4), (1, 2, 3, 7), (1, 2, 3, 5, 6), (1, 2, 3, 4, 7))


class TreeRead(InStory):
    id = "tree-read"
    title = "Reading a tree"
    topic = "trees"
    sizes = (3, 4)
    any_length = ("splits", "leaves")
    trap = """Sending a case left when its value equals the cut. The test is strictly “less than”,
        so such a case fails it."""

    splits: Matrix
    cases: Matrix

    @classmethod
    def draw_tree(cls, rng: Rng, options: Options, story: Story) -> dict[str, Any]:
        """No variable is tested twice on one path, so that every leaf can be reached."""
        tests: dict[int, tuple[int, int]] = {}
        for node in rng.choice(_SHAPES[4:] if options.hard else _SHAPES[:4]):
            above = {tests[node >> up][0] for up in range(1, node.bit_length())}
            k = rng.choice([k for k in range(1, options.variables + 1) if k not in above])
            v = story.variables[k - 1]
            tests[node] = k, v.typical + rng.randint(-v.spread // 2, v.spread // 2)
        variables = story.variables[: options.variables]
        cases = [[v.typical + rng.nonzero(v.spread * 3 // 2) for v in variables] for _ in range(3)]
        splits = Matrix((node, *test) for node, test in tests.items())
        if rng.chance(1, 2):
            k, cut = tests[rng.choice(Tree(splits).path(Vector(cases[0]))[:-1])]
            cases[0][k - 1] = cut
        return {"story": story, "splits": splits, "cases": Matrix(cases)}

    @staticmethod
    def onto_leaves(rng: Rng, givens: dict[str, Any], rising: list[T]) -> list[T]:
        """`rising` in the order of the leaves, so that the response moves as the story has it."""
        tree, signs = Tree(givens["splits"]), givens["story"].signs
        effects = {node: signs[k - 1] * rng.uniform(1, 3) for node, (k, _) in tree.tests.items()}

        def level(node: int) -> float:
            return level(node // 2) + effects[node // 2] * (node % 2 - 0.5) if node > 1 else 0

        return [rising[sorted(tree.leaves(), key=level).index(leaf)] for leaf in tree.leaves()]

    def validate(self) -> None:
        super().validate()
        self.tree.validate(self.p)
        require(len(self.cases) <= len(_CASES), f"give at most {len(_CASES)} cases.")
        count = len(self.tree.leaves())
        require(len(self.leaf_texts) == count, f"give {count} leaves, from left to right.")

    @property
    def tree(self) -> Tree:
        return Tree(self.splits)

    @property
    def leaf_texts(self) -> list[str]:
        raise NotImplementedError

    def result(self, leaf: int) -> Value:
        """What the leaf with this place, counted from the left, predicts."""
        raise NotImplementedError

    @property
    def diagram(self) -> Figure:
        return self.tree.diagram([v.name for v in self.story.variables], self.leaf_texts)

    @property
    def listing(self) -> str:
        return self.by_observation("Case", " ".join(_CASES), self.cases)

    def leaf_of(self, x: Vector, left: Callable[[Number, Number], bool] = goes_left) -> int:
        return self.tree.leaves().index(self.tree.path(x, left)[-1])

    def route(self, case: int) -> str:
        x, steps = self.cases[case], []
        for node in self.tree.path(x)[:-1]:
            k, cut = self.tree.tests[node]
            side = "below" if goes_left(x[k - 1], cut) else "not below"
            value, limit = (decimal_number(entry, 4) for entry in (x[k - 1], cut))
            steps.append(f"{self.name_of(k)} ${value}$ is {side} ${limit}$")
        leaf = self.leaf_texts[self.leaf_of(x)]
        return f"Case {_CASES[case]}: {'; '.join(steps)}. So it reaches the leaf {leaf}."

    @part(
        "Find the << predicted >> for case P.",
        points=2,
        possible=lambda self: Possible(among=self.results),
        work="""<< route(0) >><% if is_logged %> Undo the logarithm:
        $$<< worked("e^{" ~ leaf_texts[leaf_of(cases[0])] ~ "}", prediction) >>$$<% endif %>""",
    )
    def prediction(self) -> Value:
        return self.result(self.leaf_of(self.cases[0]))

    @prediction.mistake("You went right where a test holds. A “yes” goes left.", sometimes=True)
    def reversed_branches(self) -> Value:
        return self.result(
            self.leaf_of(self.cases[0], lambda value, cut: not goes_left(value, cut))
        )

    @prediction.mistake(
        "A value equal to the cut is not below it, so it goes right.", sometimes=True
    )
    def boundary_side(self) -> Value:
        return self.result(self.leaf_of(self.cases[0], lambda value, cut: compare(value, cut) <= 0))

    @prediction.mistake("You stopped at a leaf beside the path. Follow every test.", sometimes=True)
    def stopped_early(self) -> list[Value]:
        leaves = self.tree.leaves()
        passed = (node ^ 1 for node in self.tree.path(self.cases[0])[1:-1])
        return [self.result(leaves.index(node)) for node in passed if node in leaves]

    @property
    def results(self) -> list[Value]:
        return list(map(self.result, range(len(self.leaf_texts))))


class Regression(TreeRead):
    form = "regression"
    calculator = True
    goals = ("prediction", "ranking")
    stem = """<< story.analyst >> fits this regression tree to the
        << "natural logarithm of " * is_logged >><< story.outcome.with_unit >> of its
        << story.subjects >>. A case goes left when it meets the condition.
        << diagram >> << listing >>"""

    leaves: Vector
    scale: Literal["plain", "log"] = "plain"

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        story = draw_story(rng)
        givens, y = cls.draw_tree(rng, options, story), story.outcome
        grid = range(y.typical - 2 * y.spread, y.typical + 3 * y.spread, y.spread // 2)
        rising = sorted(rng.sample(grid, len(givens["splits"]) + 1))
        values = Vector(cls.onto_leaves(rng, givens, rising))
        if rng.chance(1, 3):
            return cls(leaves=values.map(lambda v: rounded(ln(v), 2)), scale="log", **givens)
        return cls(leaves=values, **givens)

    def is_degenerate(self) -> bool:
        return self.ranking is None

    @property
    def is_logged(self) -> bool:
        return self.scale == "log"

    @property
    def predicted(self) -> str:
        return (
            f"predicted {self.story.outcome.with_unit}"
            + ", and not its logarithm," * self.is_logged
        )

    @property
    def leaf_texts(self) -> list[str]:
        return at_one_precision(self.leaves)

    def result(self, leaf: int) -> Number:
        return exp(self.leaves[leaf]) if self.is_logged else self.leaves[leaf]

    @property
    def results(self) -> list[Value]:
        return [*super().results, *filter(None, [self.left_on_log_scale.formula(self)])]

    @TreeRead.prediction.mistake("The leaf holds a logarithm. Raise $e$ to it.")
    def left_on_log_scale(self) -> Number | None:
        return self.leaves[self.leaf_of(self.cases[0])] if self.is_logged else None

    def ranked(self, left: Callable[[Number, Number], bool]) -> Choice | None:
        values = {
            name: self.leaves[self.leaf_of(x, left)]
            for name, x in zip(_CASES, self.cases, strict=False)
        }
        if len(set(values.values())) < max(3, len(values)):
            return None
        order = sorted(values, key=lambda name: bounds(values[name]), reverse=True)
        return Choice(tuple(order), tuple(values), ordered=True)

    @part(
        "Rank the cases from the highest prediction to the lowest.",
        points=2,
        work="<% for case in range(cases | length) %><< route(case) >>\n\n<% endfor %>",
    )
    def ranking(self) -> Choice | None:
        return self.ranked(goes_left)

    @ranking.mistake(
        "You went right where a test holds. A “yes” goes left.",
        name="reversed-branches",
        sometimes=True,
    )
    def reversed_ranking(self) -> Choice | None:
        return self.ranked(lambda value, cut: not goes_left(value, cut))

    @ranking.mistake("You ranked from the lowest to the highest.", sometimes=True)
    def lowest_first(self) -> Choice | None:
        return self.ranking and Choice(self.ranking.picks[::-1], self.ranking.options, ordered=True)


class Classification(TreeRead):
    form = "classification"
    stem = """<< story.analyst >> uses this tree to predict the class of << story.outcome.name >>
        for its << story.subjects >>. A case goes left when it meets the condition.
        << diagram >> << listing >>"""
    predicted = "predicted class"
    is_logged = False

    classes: Texts

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        givens = cls.draw_tree(rng, options, draw_story(rng))
        repeats = rng.sample(_BANDS, len(givens["splits"]) + 1 - len(_BANDS))
        classes = cls.onto_leaves(rng, givens, sorted([*_BANDS, *repeats], key=_BANDS.index))
        return cls(classes=Texts(classes), **givens | {"cases": Matrix(givens["cases"].rows[:1])})

    def validate(self) -> None:
        super().validate()
        require(
            all(name.isascii() and name.isalpha() for name in self.classes),
            "classes: use one word for each.",
        )

    @property
    def leaf_texts(self) -> list[str]:
        return list(self.classes)

    def result(self, leaf: int) -> Choice:
        in_order = sorted(
            set(self.classes), key=lambda c: (_BANDS.index(c) if c in _BANDS else -1, c)
        )
        return Choice((self.classes[leaf],), tuple(in_order))
