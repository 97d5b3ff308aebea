"""A regression split from its summaries, and against a straight line."""

from typing import Self

from srmgen.authoring import (
    MOST_OBSERVATIONS,
    NO_STORY,
    NOT_NEGATIVE,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Rule,
    Story,
    Vector,
    given,
    least_squares,
    mean,
    mean_square,
    part,
    require,
    series,
    step,
    tex,
)
from srmgen.families.trees import rules
from srmgen.families.trees.splitting import best_cut, data_table, side_means
from srmgen.families.trees.tree import MAX_ROWS

_POOLED = Rule(
    "Mean of a node",
    r"$n \bar y = n_L \bar y_L + n_R \bar y_R$, from the sizes and means of its two leaves",
)
_FALL = Rule(
    "Fall in RSS at a split",
    r"$n_L (\bar y_L - \bar y)^2 + n_R (\bar y_R - \bar y)^2$, where $\bar y$ is the node's mean",
)
_LINE = Rule(
    "Least squares line",
    r"""it passes through $(\bar x, \bar y)$ with slope
    $\sum (x_i - \bar x)(y_i - \bar y) / \sum (x_i - \bar x)^2$""",
)
_ON_TRAINING = "This is the error on the training data. Use the test cases."


class SplitSummary(Family):
    id = "tree-split-summary"
    title = "A regression split from its summaries"
    topic = "trees"
    syllabus = ("ISLR 8.1.1",)
    calculator = True
    legend = """A node has `n` observations, with the mean response `average` and the `rss`. A split
        sends `n_left` of them to a leaf that predicts `left_mean`."""
    goals = ("right_mean", "alpha", "rss_after")
    stem = """<< story.analyst >> grows a regression tree for << story.response >>. Left as a leaf,
        one node of << n >> << story.subjects >> predicts $<< average >>$ and has a residual sum of
        squares (RSS) of $<< rss >>$. A split divides the node into two leaves. The left leaf holds
        << n_left >> of the << story.subjects >>, and predicts $<< left_mean >>$."""
    trap = """Putting the node's mean midway between its leaves' means. It is nearer to that of the
        larger leaf."""

    story: Story = NO_STORY
    n: int = given(least=2, most=MOST_OBSERVATIONS)
    n_left: int = given(least=1, below="n")
    average: Number
    left_mean: Number
    rss: Number = given(least=0)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        unit = rng.choice((3, 6, 7) if options.hard else (5, 10))
        left, right = rng.sample(range(1, 6), 2)
        gap, average = rng.nonzero(3), options.story.outcome.typical + rng.randint(-5, 5)
        fall = unit * left * right * (left + right) * gap**2
        return cls(
            n=unit * (left + right),
            n_left=unit * left,
            average=average,
            left_mean=average - gap * right,
            rss=10 * (fall * rng.randint(15, 40) // 100 + 1),
        )

    def validate(self) -> None:
        require(self.rss_after >= 0, "rss is too small for leaves with these means.")

    @step
    def n_right(self) -> Number:
        return self.n - self.n_left

    @part(
        "Find the prediction of the right leaf.",
        title="the right leaf's prediction",
        possible=Possible(spread=6),
        rule=(rules.LEAF_MEAN, _POOLED),
    )
    def right_mean(self) -> Number:
        """Take the left leaf's total from the node's, and average what remains.
        $$<< arithmetic("right_mean") >>$$"""
        return (self.n * self.average - self.n_left * self.left_mean) / self.n_right

    @right_mean.mistake(title="Did not weight the leaves")
    def unweighted_children(self) -> Number:
        """You put the node's mean midway between the leaves'. Weight them by size."""
        return 2 * self.average - self.left_mean

    @right_mean.mistake(title="Swapped the sizes", sometimes=True)
    def swapped_sizes(self) -> Number:
        """You gave each leaf the other's size."""
        return (self.n * self.average - self.n_right * self.left_mean) / self.n_left

    @part(
        r"""Find the value of $\alpha$ above which cost complexity pruning prefers the node as one
        leaf to these two leaves.""",
        title=r"the $\alpha$ that undoes the split",
        boundary=True,
        possible=NOT_NEGATIVE,
        rule=(_POOLED, _FALL, rules.COST),
        demand="chain",
    )
    def alpha(self) -> Number:
        r"""The split adds one leaf, which costs $\alpha$, so it pays while the RSS falls by more.
        $$<< arithmetic("alpha") >>$$"""
        left, right = self.left_mean - self.average, self.right_mean - self.average
        return self.n_left * left**2 + self.n_right * right**2

    @alpha.mistake(title="Counted one leaf only", sometimes=True)
    def left_only(self) -> Number:
        """You counted the fall in the left leaf only. The right leaf's RSS falls too."""
        return self.n_left * (self.left_mean - self.average) ** 2

    @alpha.mistake(title="Divided by both leaves", sometimes=True, harmless_in=("rss_after",))
    def divided_by_two(self) -> Number:
        """You divided the fall in RSS by two leaves. The split adds only one."""
        return self.alpha / 2

    @part(
        "Find the total RSS of the two leaves.",
        title="the RSS after the split",
        possible=lambda self: Possible(0, self.rss),
        rule=(_POOLED, _FALL),
        demand="chain",
    )
    def rss_after(self) -> Number:
        """Take the fall from the node's RSS. $$<< arithmetic("rss_after") >>$$"""
        return self.rss - self.alpha

    @rss_after.mistake(title="Gave the fall in RSS", sometimes=True)
    def gave_fall(self) -> Number:
        """This is how far the RSS falls, and not what is left of it."""
        return self.alpha


class AgainstLine(Family):
    id = "tree-against-line"
    title = "A tree against a straight line"
    topic = "trees"
    syllabus = ("ISLR 8.1.3", "ISLR 2.2.1")
    calculator = True
    legend = """`xs` and `ys` are the training data, `cut` is the tree's one cut, and `test_xs` and
        `test_ys` are the test cases."""
    prose_helpers = (data_table, mean)
    stem = """<< story.analyst >> compares two models that predict << story.outcome.name >> from
        << story.name_of(1) >>. Both are fitted to these training data.
        << data_table(story, xs, ys) >> One is a regression tree with a single split, at
        $<< cut >>$, and the other is a least squares line. The test cases, as (predictor,
        response), are << test_cases >>."""
    trap = """Assuming that one kind of model always wins. A line suits a steady trend, and a tree
        suits a jump."""

    story: Story = NO_STORY
    xs: Vector = given(length=(2, MAX_ROWS), varies=True)
    ys: Vector = given(length="xs")
    cut: Number
    test_xs: Vector = given(length=(1, MAX_ROWS))
    test_ys: Vector = given(length="test_xs")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        story, below = options.story, rng.randint(2, 3)
        center, level = story.variables[0].typical + rng.randint(-3, 3), story.outcome.typical
        cut, (slope, jump) = center + 2 * below - 5, rng.choice(((0, 12), (0, 8), (2, 0), (1, 4)))
        xs = [center + k for k in range(-4, 5, 2)]
        tests = [cut - rng.randint(1, 4), *rng.sample(range(cut + 1, cut + 5), 1 + options.hard)]
        ys = [level + slope * (x - center) + jump * (x > cut) + rng.nonzero(2) for x in xs + tests]
        ys[2] -= sum(ys[2:5] if below == 2 else ys[:3]) % 3  # for a whole mean
        return cls(
            xs=Vector(xs),
            ys=Vector(ys[:5]),
            cut=cut,
            test_xs=Vector(tests),
            test_ys=Vector(ys[5:]),
        )

    def is_degenerate(self) -> bool:
        return self.cut != best_cut(self.xs, self.ys) or not self.tree_mse

    @step
    def test_cases(self) -> str:
        pairs = zip(self.test_xs, self.test_ys, strict=True)
        return series(f"${tex(Vector(pair))}$" for pair in pairs)

    @step
    def leaves(self) -> Vector:
        return side_means(self.xs, self.ys, self.cut)

    @step
    def slope(self) -> Number:
        return least_squares(self.xs, self.ys).slope

    def by_tree(self, xs: Vector) -> Vector:
        return Vector(self.leaves[0 if x < self.cut else 1] for x in xs)

    def by_line(self, xs: Vector) -> Vector:
        return (xs - mean(self.xs)) * self.slope + mean(self.ys)

    @part(
        "Find the tree's test MSE.",
        title="the tree's test MSE",
        possible=NOT_NEGATIVE,
        rule=(rules.LEAF_MEAN, rules.MSE),
        demand="chain",
    )
    def tree_mse(self) -> Number:
        """The leaves predict $<< decimals(leaves[0]) >>$ below the cut, and
        $<< decimals(leaves[1]) >>$ from there on. $$<< arithmetic("tree_mse") >>$$"""
        return mean_square(self.test_ys - self.by_tree(self.test_xs))

    @tree_mse.mistake(_ON_TRAINING, title="Used the training data", sometimes=True)
    def tree_on_training(self) -> Number:
        return mean_square(self.ys - self.by_tree(self.xs))

    @step
    def line_predictions(self) -> Vector:
        return self.by_line(self.test_xs)

    @part(
        "Find the line's test MSE.",
        title="the line's test MSE",
        possible=NOT_NEGATIVE,
        rule=(_LINE, rules.MSE),
        demand="chain",
    )
    def line_mse(self) -> Number:
        """The line passes through $(<< decimals(mean(xs)) >>, << decimals(mean(ys)) >>)$ with slope
        $<< decimals(slope) >>$, so it predicts $<< decimals(line_predictions) >>$.
        $$<< arithmetic("line_mse") >>$$"""
        return mean_square(self.test_ys - self.line_predictions)

    @line_mse.mistake(_ON_TRAINING, title="Used the training data", sometimes=True)
    def line_on_training(self) -> Number:
        return mean_square(self.ys - self.by_line(self.xs))

    @part(
        "Find the line's test MSE minus the tree's.",
        title="the difference in test MSE",
        rule=(rules.LEAF_MEAN, _LINE, rules.MSE),
        demand="compare",
    )
    def gap(self) -> Number:
        """A positive difference favors the tree. $$<< arithmetic("gap") >>$$"""
        return self.line_mse - self.tree_mse

    @gap.mistake(title="Did not average", sometimes=True)
    def summed(self) -> Number:
        """You added the squared errors. Divide by the number of test cases."""
        return self.gap * len(self.test_xs)

    @gap.mistake(title="Subtracted the other way")
    def other_way(self) -> Number:
        """You took the line's MSE from the tree's."""
        return -self.gap
