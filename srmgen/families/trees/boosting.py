"""Boosting with stumps: start at zero, fit the residuals, and add a fraction of each tree."""

from typing import Self

from srmgen.authoring import (
    NO_STORY,
    NOT_NEGATIVE,
    Family,
    Matrix,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Vector,
    fraction,
    given,
    mean,
    part,
    require,
    step,
)
from srmgen.families.trees import rules
from srmgen.families.trees.random_trees import draw_cut
from srmgen.families.trees.splitting import best_cut, data_table, draw_xs, midpoints, side_means
from srmgen.families.trees.tree import (
    MAX_ROWS,
    REVERSED_BRANCHES,
    require_variables,
    stumps_diagram,
)

STARTED_AT_MEAN = "You started from the mean response. This model starts from 0."
NO_SHRINKAGE = r"You added whole trees. Multiply each by $\lambda$."
AVERAGED = r"You averaged the trees, as bagging does. Boosting adds $\lambda$ times each."


def draw_rate(rng: Rng, options: Options) -> Number:
    return fraction(rng.choice((15, 25, 35) if options.hard else (10, 20, 30, 40, 50)), 100)


class Boosting(Family):
    id = "ensemble-boosting"
    title = "A few rounds of boosting"
    topic = "trees"
    syllabus = ("ISLR 8.2.3",)
    calculator = True
    legend = """`rate` is the shrinkage parameter. `stumps` has a row (variable, cut, left value,
        right value) for each tree, `x` and `y` are one observation's predictors and response, and
        `average` is the mean response. Or `xs` and `ys` are the training data, and
        `row` is the observation asked about."""
    prose_helpers = (data_table, stumps_diagram)
    trap = """Reading a later tree as a prediction of the response. It predicts what the earlier
        trees left unexplained."""

    story: Story = NO_STORY
    rate: Number = given(above=0, most=1)


class FromStumps(Boosting):
    form = "stumps"
    goals = ("residual", "prediction")
    stem = r"""<< story.analyst >> boosts << in_words(len(stumps)) >> regression
        tree<< "s" if len(stumps) > 1 else "" >> to predict << story.response >><% if average is not
        none %>, whose mean in the training data is $<< average >>$<% endif %>.
        The model starts from $\hat f = 0$, and the shrinkage parameter is $\lambda = << rate >>$.
        The trees are shown as fitted, before shrinkage. A case goes left when it meets the
        condition. << stumps_diagram(stumps, story) >>
        One << story.subject >> in the training data has a response of $<< y >>$, and these values.
        << story.by_variable({"Value": x}) >>"""
    check = r"""Each round takes up only the share $\lambda$ of what is left, so a few
        rounds with a small $\lambda$ leave the prediction short of a typical response."""

    stumps: Matrix = given(length=(1, MAX_ROWS), columns=4)
    x: Vector
    y: Number
    average: Number | None = None

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        story, rate = options.story, draw_rate(rng, options)
        variables, outcome = story.variables[:3], story.outcome
        average, stumps = outcome.typical + rng.randint(-4, 4), []
        for done, k in enumerate(rng.sample(range(3), 3)):
            # The mean residual shrinks by 1 - rate each round, and lies between a stump's leaves.
            center, v = int(average * (1 - rate) ** done), variables[k]
            reach = outcome.spread * (5 - done) // 8
            down, up = (v.sign * rng.randint(max(2, reach // 2), max(2, reach)) for _ in range(2))
            stumps.append((k + 1, draw_cut(rng, v), center - down, center + up))
        return cls(
            rate=rate,
            stumps=Matrix(stumps),
            x=Vector(v.typical + rng.nonzero(v.spread) for v in variables),
            y=average + rng.nonzero(outcome.spread),
            average=average,
        )

    def validate(self) -> None:
        most = len(self.story.variables)
        require(len(self.x) <= most, f"x must be for at most {most} variables.")
        require_variables("stumps", self.stumps.T[0], len(self.x))

    def is_degenerate(self) -> bool:
        return any(self.x[k - 1] == cut for k, cut, _, _ in self.stumps)

    @step
    def reached(self) -> Vector:
        """The leaf that the observation reaches in each tree."""
        return Vector(yes if self.x[k - 1] < cut else no for k, cut, yes, no in self.stumps)

    @step
    def earlier(self) -> Vector:
        """The leaves that it reaches in all but the last tree, or in the only one."""
        return Vector(self.reached.entries[:-1] or self.reached)

    @part(
        """Find this << story.subject >>'s residual in the data that tree << len(earlier) + 1 >>
        is fitted to.""",
        points=2,
        rule=rules.BOOSTED,
    )
    def residual(self) -> Number:
        """A tree is fitted to what the shrunken trees before it leave unexplained. From
        those, this << story.subject >> reaches<% for leaf in earlier %>
        << "and " if not loop.first else "" >>$<< leaf >>$<% endfor %>.
        $$<< arithmetic("residual") >>$$"""
        return self.y - self.rate * self.earlier.total

    @residual.mistake(NO_SHRINKAGE, title="Left out the shrinkage", name="no-shrinkage")
    def unshrunken_residual(self) -> Number:
        return self.y - self.earlier.total

    @residual.mistake(STARTED_AT_MEAN, title="Started from the mean")
    def started_at_mean(self) -> Number | None:
        return None if self.average is None else self.residual - self.average

    @residual.mistake(title="Went one round too far")
    def one_round_late(self) -> Number | None:
        """You took away the last tree too. It is fitted before it is added."""
        return self.y - self.rate * self.reached.total if len(self.stumps) > 1 else None

    @part(
        "Find the boosted model's prediction for this << story.subject >>.",
        points=2,
        possible=NOT_NEGATIVE,
        rule=rules.BOOSTED,
    )
    def prediction(self) -> Number:
        r"""Add the leaves that it reaches, each shrunk by $\lambda$.
        $$<< arithmetic("prediction") >>$$"""
        return self.rate * self.reached.total

    @prediction.alternative
    def from_residual(self) -> Number:
        so_far = self.y - self.residual
        return so_far + self.rate * self.reached[-1] if len(self.stumps) > 1 else so_far

    @prediction.mistake(STARTED_AT_MEAN, title="Started from the mean", name="started-at-mean")
    def prediction_from_mean(self) -> Number | None:
        return None if self.average is None else self.average + self.prediction

    @prediction.mistake(NO_SHRINKAGE, title="Left out the shrinkage")
    def no_shrinkage(self) -> Number:
        return self.reached.total

    @prediction.mistake(AVERAGED, title="Averaged the trees")
    def averaged_trees(self) -> Number:
        return mean(self.reached)

    @prediction.mistake(REVERSED_BRANCHES, title="Took the other branch", sometimes=True)
    def reversed_branches(self) -> Number:
        missed = Vector(no if self.x[k - 1] < cut else yes for k, cut, yes, no in self.stumps)
        return self.rate * missed.total


class FromData(Boosting):
    form = "data"
    stem = r"""<< story.analyst >> boosts regression trees with one split each, to predict
        << story.outcome.name >> from << story.name_of(1) >>. << data_table(story, xs, ys) >> The
        model starts from $\hat f = 0$, and the shrinkage parameter is $\lambda = << rate >>$. The
        first tree cuts << story.name_of(1) >> at $<< first_cut >>$, and the second at
        $<< second_cut >>$."""
    check = r"""Each round multiplies the total of the residuals by $1 - \lambda$. After one round
        it is $<< product(1 - rate, ys.total) >> = << residuals.total >>$."""

    xs: Vector = given(length=(2, MAX_ROWS), varies=True)
    ys: Vector = given(length="xs")
    row: int = given(least=1, most="xs")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        story = options.story
        y = story.outcome
        # Three levels about equally far apart, so that the second tree takes the other cut.
        rise = rng.randint(8, max(9, y.spread))
        middle = y.typical + rng.randint(-3, 3)
        ys = []
        for level in (middle - rise, middle, middle + rise + rng.choice((-1, 1))):
            error = rng.nonzero(3)
            ys += [level + error, level - error]
        xs, rate = draw_xs(rng, story.variables[0], 6), draw_rate(rng, options)
        return cls(xs=xs, ys=Vector(ys), rate=rate, row=rng.randint(1, 6))

    def is_degenerate(self) -> bool:
        between_levels = midpoints(self.xs)[1::2]
        return {self.first_cut, self.second_cut} != set(between_levels)

    @step
    def first_cut(self) -> Number:
        return best_cut(self.xs, self.ys)

    @step
    def second_cut(self) -> Number:
        """The stem states this cut, so it does not follow a student's own residuals."""
        return best_cut(self.xs, self.ys - self.first_tree * self.rate)

    def fitted(self, values: Vector, cut: Number) -> Vector:
        """What a stump that is fitted to `values` gives for each observation."""
        left, right = side_means(self.xs, values, cut)
        return Vector(left if x < cut else right for x in self.xs)

    @step
    def first_tree(self) -> Vector:
        return self.fitted(self.ys, self.first_cut)

    @step
    def first_leaves(self) -> Vector:
        return side_means(self.xs, self.ys, self.first_cut)

    @step
    def first_leaf(self) -> Number:
        return self.first_tree[self.row - 1]

    def second_leaf_for(self, values: Vector) -> Number:
        return self.fitted(values, self.second_cut)[self.row - 1]

    @step
    def stumps(self) -> Matrix:
        second = side_means(self.xs, self.residuals, self.second_cut)
        return Matrix([(1, self.first_cut, *self.first_leaves), (1, self.second_cut, *second)])

    @part(
        "Find the residuals that the second tree is fitted to, in the order of the table.",
        points=2,
        possible=Possible(spread=5),
        rule=(rules.LEAF_MEAN, rules.BOOSTED),
    )
    def residuals(self) -> Vector:
        r"""The first tree predicts each side's mean response: $<< first_leaves[0] >>$ below the
        cut and $<< first_leaves[1] >>$ above it. Take $\lambda$ times that from each response:
        $<< arithmetic("rate * first_leaves[0]") >>$ below, and
        $<< arithmetic("rate * first_leaves[1]") >>$ above."""
        return self.ys - self.first_tree * self.rate

    @residuals.mistake(STARTED_AT_MEAN, title="Started from the mean")
    def started_at_mean(self) -> Vector:
        return self.residuals - mean(self.ys) * (1 - self.rate)

    @residuals.mistake(NO_SHRINKAGE, title="Left out the shrinkage", name="no-shrinkage")
    def unshrunken_residuals(self) -> Vector:
        return self.ys - self.first_tree

    @step
    def second_leaf(self) -> Number:
        return self.second_leaf_for(self.residuals)

    @part(
        "Find the model's fitted value for observation << row >> after two rounds.",
        title="the fitted value",
        points=2,
        possible=NOT_NEGATIVE,
        rule=(rules.LEAF_MEAN, rules.BOOSTED),
        demand="chain",
    )
    def fit(self) -> Number:
        r"""The second tree predicts the mean residual on each side of its cut.
        << stumps_diagram(stumps, story) >>
        Add the two leaves that observation << row >> reaches, each shrunk by $\lambda$.
        $$<< arithmetic("rate * (first_leaf + second_leaf)") >>$$"""
        return (self.ys - self.residuals)[self.row - 1] + self.rate * self.second_leaf

    @fit.alternative
    def from_leaves(self) -> Number:
        return self.rate * (self.first_leaf + self.second_leaf)

    @fit.mistake(NO_SHRINKAGE, title="Left out the shrinkage")
    def no_shrinkage(self) -> Number:
        return self.first_leaf + self.second_leaf_for(self.ys - self.first_tree)

    @fit.mistake(title="Fitted the responses again")
    def refit_response(self) -> Number:
        """You fitted the second tree to the responses. Fit it to the residuals."""
        return self.rate * (self.first_leaf + self.second_leaf_for(self.ys))

    @fit.mistake(AVERAGED, title="Averaged the trees", sometimes=True)
    def averaged_trees(self) -> Number:
        return (self.first_leaf + self.second_leaf) / 2
