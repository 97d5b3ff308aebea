"""The best cut on one predictor, for a numeric response."""

from collections.abc import Callable
from itertools import pairwise
from typing import Self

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
    Variable,
    Vector,
    decimal_number,
    deviations,
    given,
    largest,
    mean,
    numbered_table,
    part,
    smallest,
    step,
    sum_of_sizes,
    sum_of_squares,
    table,
)
from srmgen.families.trees import rules
from srmgen.families.trees.tree import MAX_ROWS, Tree

Loss = Callable[[Vector], Number]


def draw_xs(rng: Rng, variable: Variable, count: int) -> Vector:
    """Increasing values that are all even or all odd, so that each cut is a whole number."""
    reach = max(2 * variable.spread, count)
    grid = range(variable.typical - reach, variable.typical + reach + 1, 2)
    return Vector(sorted(rng.sample(grid, count)))


def data_table(story: Story, xs: Vector, ys: Vector) -> str:
    rows = {story.variables[0].heading: xs, story.outcome.heading: ys}
    return numbered_table("Observation", rows)


def midpoints(xs: Vector) -> list[Number]:
    return [(a + b) / 2 for a, b in pairwise(sorted(xs)) if a < b]


def sides(xs: Vector, ys: Vector, cut: Number) -> tuple[Vector, Vector]:
    """The responses below the cut, and the rest."""
    below: list[Number] = []
    above: list[Number] = []
    for x, y in zip(xs, ys, strict=True):
        (below if x < cut else above).append(y)
    if not (below and above):
        raise Undefined("a cut with nothing on one side")
    return Vector(below), Vector(above)


def side_means(xs: Vector, ys: Vector, cut: Number) -> Vector:
    return Vector(map(mean, sides(xs, ys, cut)))


def loss_at(xs: Vector, ys: Vector, cut: Number, loss: Loss = sum_of_squares) -> Number:
    below, above = sides(xs, ys, cut)
    return loss(below) + loss(above)


def best_cut(xs: Vector, ys: Vector, loss: Loss = sum_of_squares) -> Number:
    cuts = midpoints(xs)
    return cuts[smallest(loss_at(xs, ys, cut, loss) for cut in cuts)]


def _variance(values: Vector) -> Number:
    return sum_of_squares(values) / len(values)


class RegressionSplit(Family):
    id = "tree-regression-split"
    title = "The first split of a regression tree"
    topic = "trees"
    syllabus = ("ISLR 8.1.1",)
    legend = """`xs` holds the predictor, and `ys` the response. `new` is the
        predictor's value for the case to predict."""
    goals = ("cut", "rss", "prediction")
    prose_helpers = (data_table, sum_of_squares)
    stem = """<< story.analyst >> fits a regression tree with one split to
        << in_words(len(xs)) >> << story.subjects >>, to predict << story.outcome.name >> from
        << story.name_of(1) >>. << data_table(story, xs, ys) >> The cut lies midway between two
        neighboring values of the predictor, and is chosen to minimize the residual sum of squares
        (RSS)."""
    check = """A split cannot raise the RSS, which is $<< decimals(sum_of_squares(ys)) >>$ with no
        split. This is the fitted tree. << diagram >>"""
    trap = """Adding the two variances. That counts a small group as much as a large one; the RSS
        adds a squared error for every observation."""

    story: Story = NO_STORY
    xs: Vector = given(length=(2, MAX_ROWS), varies=True)
    ys: Vector = given(length="xs")
    new: Number | None = None

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        story, n = options.story, 7 if options.hard else 6
        y, left = story.outcome, rng.randint(1, n - 1)
        low, ys = y.typical - rng.randint(2, y.spread), []
        for count, level in ((left, low), (n - left, low + rng.randint(6, 10))):
            errors = [rng.randint(-4, 4) for _ in range(count)]
            errors[rng.randrange(count)] -= sum(errors) % count  # so that the mean is whole
            ys += [level + error for error in errors]
        xs = draw_xs(rng, story.variables[0], n)
        return cls(xs=xs, ys=Vector(ys), new=rng.randint(int(xs[0]), int(xs[-1])))

    def is_degenerate(self) -> bool:
        best, second, *_ = sorted(loss_at(self.xs, self.ys, cut) for cut in self.cuts)
        return best > second * 9 / 10 or not best.is_Integer or self.new in self.cuts

    @step
    def cuts(self) -> list[Number]:
        return midpoints(self.xs)

    @step
    def groups(self) -> tuple[Vector, Vector]:
        return sides(self.xs, self.ys, self.cut)

    @step
    def errors(self) -> Vector:
        return Vector(error for group in self.groups for error in deviations(group))

    @step
    def diagram(self) -> Figure:
        tree = Tree(Matrix([(1, 1, self.cut)]), self.story)
        return tree.diagram([decimal_number(mean(group), 4) for group in self.groups])

    @step
    def trials(self) -> str:
        rows = []
        for cut in self.cuts:
            values = cut, *side_means(self.xs, self.ys, cut), loss_at(self.xs, self.ys, cut)
            rows.append([f"${decimal_number(value, 2)}$" for value in values])
        return table(["Cut", "Mean below", "Mean above", "RSS"], rows)

    @part(
        "Find the cut.",
        boundary=True,
        points=2,
        possible=lambda self: Possible(among=self.cuts),
        rule=rules.RSS,
    )
    def cut(self) -> Number:
        """Each side is predicted by its own mean. For each cut, add the squared errors about
        the two means. << trials >> The RSS is least at $<< cut >>$."""
        return best_cut(self.xs, self.ys)

    @cut.mistake(title="Split at the median", sometimes=True)
    def split_at_median(self) -> Number | None:
        """You split the data in half. The best cut need not be central."""
        half, odd = divmod(len(self.xs), 2)
        return None if odd or len(self.cuts) < len(self.xs) - 1 else self.cuts[half - 1]

    @cut.mistake(title="Split at the largest jump", sometimes=True)
    def largest_jump(self) -> Number:
        """You cut at the largest jump between neighbors. Compare the RSS of each cut."""
        neighbors = pairwise(sorted(zip(self.xs, self.ys, strict=True)))
        return self.cuts[largest((b - a) ** 2 for (x, a), (z, b) in neighbors if x < z)]

    @cut.mistake(title="Added variances", name="summed-variances", sometimes=True)
    def cut_by_variances(self) -> Number:
        """You compared sums of variances. Compare sums of squared errors."""
        return best_cut(self.xs, self.ys, _variance)

    @part(
        "Find the RSS of the fitted tree.", title="the RSS", possible=NOT_NEGATIVE, rule=rules.RSS
    )
    def rss(self) -> Number:
        """Square each response's distance from the mean of its side of the cut.
        $$<< worked(squares(errors)[:1], rss) >>$$"""
        return self.errors.squared_length

    @rss.mistake(title="Added variances")
    def summed_variances(self) -> Number:
        """You divided each side's squared errors by its size. The RSS only adds them."""
        return loss_at(self.xs, self.ys, self.cut, _variance)

    @rss.mistake(title="Used absolute errors")
    def absolute_errors(self) -> Number:
        """You added absolute errors. Square them."""
        return sum_of_sizes(self.errors)

    @rss.mistake(title="Used one mean for both sides")
    def one_mean(self) -> Number:
        """You measured from the overall mean. Each side has its own mean."""
        return sum_of_squares(self.ys)

    @part(
        """Find the tree's prediction for << story.a_subject >> whose << story.name_of(1) >> is
        $<< new >>$.""",
        possible=lambda self: Possible(min(self.ys), max(self.ys), spread=4),
        rule=(rules.RSS, rules.LEAF_MEAN),
        demand="chain",
    )
    def prediction(self) -> Number | None:
        """The value $<< new >>$ is << "below" if new < cut else "not below" >> the cut at
        $<< cut >>$. Take the mean response on that side.
        $$<< arithmetic("prediction") >>$$"""
        return None if self.new is None else mean(self.groups[0 if self.new < self.cut else 1])

    @prediction.mistake(title="Took the other branch")
    def reversed_branches(self) -> Number:
        """This is the mean on the other side of the cut."""
        return mean(self.groups[1 if self.new < self.cut else 0])
