"""Two splits judged by three measures, and a leaf recovered from its measure."""

from typing import Self

from srmgen.authoring import (
    NO_STORY,
    PROPORTION,
    Choice,
    Family,
    Matrix,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Vector,
    absolute,
    could_print_as,
    decimal,
    fraction,
    given,
    mean,
    part,
    require,
    rounded,
    sign,
    sqrt,
    step,
    terminates,
)
from srmgen.families.trees import rules
from srmgen.families.trees.candidates import Measure, leaves_of, require_real, trials, weighted
from srmgen.families.trees.impurity import (
    HALF_GINI,
    MAX_COUNT,
    UNWEIGHTED,
    entropy_of,
    gini_of,
    misclassified,
)

_VERDICTS = ("first", "second", "tie")


def _winners(*scores: Vector) -> Choice:
    picks = ({-1: "first", 1: "second", 0: "tie"}[sign(a - b)] for a, b in scores)
    return Choice(tuple(picks), _VERDICTS, ordered=True)


def _draw_lefts(rng: Rng, yes: int, no: int) -> list[tuple[int, int]]:
    """Search for two splits on which the Gini index and the error count disagree."""
    while True:  # Only about one pair in thirty does.
        lefts = [(rng.randint(1, yes), rng.randint(0, no - 1)) for _ in range(2)]
        splits = [((a, b), (yes - a, no - b)) for a, b in lefts]
        first, second = (sum(2 * a * b / (a + b) for a, b in split) for split in splits)
        one, other = (sum(map(min, split)) for split in splits)
        is_close = 0.005 < abs(first - second) / (yes + no) < 0.05
        if (
            is_close
            and min(map(sum, (*splits[0], *splits[1]))) > 3
            and (first - second) * (one - other) <= 0
            and max(one, other) < min(yes, no)
        ):
            return lefts


class SplitCriteria(Family):
    id = "tree-split-criteria"
    title = "Two splits by three criteria"
    topic = "trees"
    syllabus = ("ISLR 8.1.2",)
    calculator = True
    legend = """`totals` counts the yes and the no in a node, and `lefts` has a row with the counts
        that each of two splits sends left."""
    prose_helpers = (entropy_of, gini_of, trials)
    stem = """<< story.analyst >> compares two ways to split a node, in a tree that predicts whether
        << story.a_subject >> << story.event >>.<% for left, right in candidates %> The
        << "first" if loop.first else "second" >> split makes one leaf of << left.total >>
        << story.subject if left.total == 1 else story.subjects >>, with <<
        left[0] >> yes, and another of << right.total >>, with
        << right[0] >> yes.<% endfor %>"""
    trap = """Expecting the criteria to agree. The Gini index and the entropy reward a nearly pure
        leaf, and the error rate does not."""

    story: Story = NO_STORY
    totals: Vector = given(length=2, places=0, least=1, most=MAX_COUNT)
    lefts: Matrix = given(length=2, columns=2, places=0, least=0, most=MAX_COUNT)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n = rng.choice((60, 80, 120) if options.hard else (20, 40, 50))
        yes = n * rng.randint(4, 6) // 10
        lefts = Matrix(_draw_lefts(rng, yes, n - yes))
        return cls(totals=Vector((yes, n - yes)), lefts=lefts)

    def validate(self) -> None:
        require_real(self.candidates)

    def is_degenerate(self) -> bool:
        return bool(absolute(self.entropies[0] - self.entropies[1]) < fraction(3, 1000))

    @step
    def candidates(self) -> list[Matrix]:
        return leaves_of(self.totals, self.lefts)

    def unweighted(self, measure: Measure) -> Vector:
        return Vector(mean(Vector(map(measure, split))) for split in self.candidates)

    @part(
        "Find the weighted Gini index of the first split, and of the second.",
        title="the Gini indexes",
        possible=Possible(0, fraction(1, 2)),
        rule=(rules.GINI, rules.WEIGHTED),
    )
    def ginis(self) -> Vector:
        """Find each leaf's index, and weight it by the leaf's size.
        << trials(candidates, gini_of) >>"""
        return Vector(weighted(split, gini_of) for split in self.candidates)

    @ginis.mistake(UNWEIGHTED, title="Did not weight the leaves", sometimes=True)
    def unweighted_ginis(self) -> Vector:
        return self.unweighted(gini_of)

    @ginis.mistake(HALF_GINI, title="Gave half the Gini index", harmless_in=("verdicts",))
    def half_gini(self) -> Vector:
        return self.ginis / 2

    @part(
        "Find the weighted entropy of the first split, and of the second, in natural logarithms.",
        possible=PROPORTION,
        rule=(rules.ENTROPY, rules.WEIGHTED),
    )
    def entropies(self) -> Vector:
        """Find each leaf's entropy, and weight it likewise. << trials(candidates, entropy_of) >>"""
        return Vector(weighted(split, entropy_of) for split in self.candidates)

    @entropies.mistake(UNWEIGHTED, title="Did not weight the leaves", sometimes=True)
    def unweighted_entropies(self) -> Vector:
        return self.unweighted(entropy_of)

    @part(
        "Find the number of cases that the first split misclassifies, and that the second does.",
        title="the numbers misclassified",
        possible=Possible(0, whole=True),
        rule=rules.ERROR_RATE,
    )
    def errors(self) -> Vector:
        """Add the smaller count of each leaf, which gives $<< errors >>$."""
        return Vector(misclassified(split).total for split in self.candidates)

    @errors.mistake(title="Counted those that are right", sometimes=True)
    def counted_right(self) -> Vector:
        """You counted the cases that are classified correctly."""
        return -self.errors + self.totals.total

    @part(
        """Which split is better by the Gini index, which by entropy, and which by the
        classification error rate? Write first, second or tie for each, in that order.""",
        title="the better split by each criterion",
        points=2,
        rule=(rules.GINI, rules.ENTROPY, rules.WEIGHTED, rules.ERROR_RATE),
        demand="compare",
    )
    def verdicts(self) -> Choice:
        """Less is better by each. The Gini indexes are $<< decimals(ginis) >>$, the entropies
        $<< decimals(entropies) >>$, and the numbers misclassified $<< errors >>$."""
        return _winners(self.ginis, self.entropies, self.errors)

    @verdicts.mistake(title="Preferred the larger value", sometimes=True)
    def chose_greatest(self) -> Choice:
        """You chose the larger values. Each criterion measures impurity, so less is better."""
        return _winners(-self.ginis, -self.entropies, -self.errors)

    @verdicts.mistake(title="Let one criterion stand for all", sometimes=True)
    def all_agree(self) -> Choice:
        """You took the Gini index's choice for all three. They can disagree."""
        return _winners(self.ginis, self.ginis, self.ginis)


class HiddenLeaf(Family):
    id = "tree-hidden-leaf"
    title = "A leaf from its split's Gini index"
    topic = "trees"
    syllabus = ("ISLR 8.1.2",)
    calculator = True
    legend = """`left` counts the yes and the no in the left leaf, `size` is the size of the right
        leaf, which predicts yes, and `gini` is the weighted Gini index of the two."""
    goals = ("share", "error")
    stem = """<< story.analyst >> fits a tree with one split, to predict whether
        << story.a_subject >> << story.event >>. The left leaf holds << left[0] >> yes and
        << left[1] >> no. The right leaf holds << story.counted(size) >>, and predicts yes.
        The weighted average of the two leaves' Gini indexes is $<< gini >>$."""
    trap = """Taking either root of the quadratic. The shares $p$ and $1 - p$ have the same Gini
        index, and only the leaf's prediction tells them apart."""

    story: Story = NO_STORY
    left: Vector = given(length=2, places=0, least=0, most=MAX_COUNT)
    size: Number = given(places=0, least=1, most=MAX_COUNT)
    gini: Number = given(least=0, rational=True)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n, grid = rng.choice(((200, 20), (400, 20)) if options.hard else ((100, 10), (200, 10)))
        size = n * rng.choice((2, 3, 4, 6, 7, 8)) // 10
        yes = (n - size) * rng.randint(1, 4) // 10
        left = Vector((yes, n - size - yes))
        right = size * rng.randint(grid * 3 // 5, grid - 1) // grid
        gini = weighted(Matrix([left, (right, size - right)]), gini_of)
        return cls(left=left, size=size, gini=gini)

    def validate(self) -> None:
        require(self.left.total > 0, "left: a leaf cannot be empty.")
        require(0 <= 2 * self.right_gini < 1, "gini: no right leaf that predicts yes gives this.")
        yes = self.size * self.share
        near = (rounded(yes, 0) + shift for shift in (-1, 0, 1))
        leaves = ((k, self.size - k) for k in near if self.size / 2 < k <= self.size)
        ginis = (weighted(Matrix([self.left, leaf]), gini_of) for leaf in leaves)
        # Rounded to one place, an index would fit almost any leaf.
        require(
            any(could_print_as(gini, self.gini, least=2) for gini in ginis),
            f"gini: the right leaf would hold {decimal(yes, 4)} yes, which is not a whole number.",
        )

    def is_degenerate(self) -> bool:
        return not terminates(self.gini, 4)

    @step
    def n(self) -> Number:
        return self.left.total + self.size

    @step
    def left_gini(self) -> Number:
        return 2 * (self.left[0] / self.left.total) * (self.left[1] / self.left.total)

    @part(
        "Find the Gini index of the right leaf.",
        title="the right leaf's Gini index",
        possible=Possible(0, fraction(1, 2)),
        rule=(rules.GINI, rules.WEIGHTED),
        demand="backward",
    )
    def right_gini(self) -> Number:
        """The left leaf has $<< arithmetic("left_gini") >>$. Undo the weighted average.
        $$<< arithmetic("right_gini") >>$$"""
        return (self.n * self.gini - self.left.total * self.left_gini) / self.size

    @right_gini.mistake(UNWEIGHTED, title="Did not weight the leaves", sometimes=True)
    def unweighted_children(self) -> Number:
        return 2 * self.gini - self.left_gini

    @part(
        "Find the proportion of yes in the right leaf.",
        title="the proportion of yes",
        possible=Possible(0, 1, likely=(fraction(1, 2), 1), spread=0.2),
        rule=(rules.GINI, rules.WEIGHTED),
        demand="backward",
    )
    def share(self) -> Number:
        """Solve $2p(1 - p) = << decimals(right_gini) >>$. The leaf predicts yes, so take the root
        above a half. $$p = << arithmetic("share") >>$$"""
        return (1 + sqrt(1 - 2 * self.right_gini)) / 2

    @share.mistake(title="Took the other root")
    def other_root(self) -> Number:
        """This is the proportion of no. A leaf that predicts yes is mostly yes."""
        return 1 - self.share

    @share.mistake(title="Took the index for an error rate", sometimes=True)
    def gini_as_error(self) -> Number:
        """You took the Gini index for the proportion of no. It is $2p(1 - p)$."""
        return 1 - self.right_gini

    @step
    def left_errors(self) -> Number:
        return min(self.left)

    @part(
        "Find the tree's classification error rate on these data, as a proportion.",
        title="the error rate",
        possible=Possible(0, 1, likely=(0, fraction(1, 2))),
        rule=(rules.GINI, rules.WEIGHTED, rules.ERROR_RATE),
        demand="backward",
    )
    def error(self) -> Number:
        """Each leaf is wrong for its smaller class. $$<< arithmetic("error") >>$$"""
        return (self.left_errors + self.size * (1 - self.share)) / self.n

    @error.mistake(title="Gave the right leaf's rate", sometimes=True)
    def one_leaf(self) -> Number:
        """This is the right leaf's rate alone. Count the errors in both leaves."""
        return 1 - self.share
