"""What a bagged model reports: its out-of-bag error, and its variables' importance."""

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
    given,
    mean,
    mean_square,
    numbered_table,
    part,
    require,
    step,
    table,
)
from srmgen.families.trees import rules
from srmgen.families.trees.tree import MAX_ROWS, require_variables


class OutOfBagError(Family):
    id = "ensemble-oob-error"
    title = "The out-of-bag error"
    topic = "trees"
    syllabus = ("ISLR 8.2.1",)
    calculator = True
    legend = """`ys` has the responses. For each tree, `samples` has a row listing the observations
        in its bootstrap sample, and `predictions` has a row with its prediction for each."""
    goals = ("oob_mse", "optimism")
    stem = """<< story.analyst >> bags << in_words(len(samples)) >> regression trees to predict
        << story.response >>. The training data are << in_words(n) >> << story.subjects >>, with
        these responses. << numbered_table("Observation", {"Response": ys}) >> The table gives each
        tree's bootstrap sample, and its prediction for each observation. << listing >>"""
    prose_helpers = (numbered_table,)
    trap = """Scoring each tree by itself. Average an observation's out-of-bag predictions first,
        and square the error afterward."""

    story: Story = NO_STORY
    ys: Vector = given(length=(2, MAX_ROWS))
    samples: Matrix = given(length=(2, 50), columns="ys", places=0, least=1, most="n")
    predictions: Matrix = given(length="samples", columns="ys")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n, trees = 4, 5 if options.hard else 4
        y, rows = options.story.outcome, range(1, n + 1)
        ys = [y.typical + k for k in rng.sample(range(-y.spread, y.spread), n)]
        held = [list(rows) for _ in range(trees)]
        for row in rows:  # Each is left out of one sample or two.
            for seen in rng.sample([seen for seen in held if len(seen) > 1], rng.randint(1, 2)):
                seen.remove(row)
        samples = [sorted(seen + rng.choices(seen, k=n - len(seen))) for seen in held]
        # A fully grown tree has a leaf for each observation that it saw, and for no other.
        predictions = Matrix(
            [ys[(k if k in seen else rng.choice(seen)) - 1] for k in rows] for seen in samples
        )
        return cls(ys=Vector(ys), samples=Matrix(samples), predictions=predictions)

    def validate(self) -> None:
        require(all(self.unseen), "samples: every observation must be missing from at least one.")

    @step
    def n(self) -> int:
        return len(self.ys)

    @step
    def unseen(self) -> list[list[int]]:
        """For each observation, the trees whose samples lack it."""
        held = [set(map(int, sample)) for sample in self.samples]
        return [[b for b, rows in enumerate(held) if k + 1 not in rows] for k in range(self.n)]

    @step
    def listing(self) -> str:
        trees = enumerate(zip(self.samples, self.predictions, strict=True), 1)
        rows = ([str(b), ", ".join(map(str, sample)), *values] for b, (sample, values) in trees)
        return table(["Tree", "Bootstrap sample", *(f"For {k + 1}" for k in range(self.n))], rows)

    @step
    def by_row(self) -> str:
        trees = [", ".join(str(b + 1) for b in each) for each in self.unseen]
        return numbered_table("Observation", {"Trees": trees, "Average": self.out_of_bag})

    @step
    def bagged(self) -> Vector:
        return self.predictions.column_means

    @part(
        "Find the out-of-bag prediction for each observation, in order.",
        title="the out-of-bag predictions",
        possible=Possible(spread=3),
        rule=rules.OUT_OF_BAG,
    )
    def out_of_bag(self) -> Vector:
        """For each observation, find the trees that never saw it. << by_row >>"""
        columns = zip(self.predictions.T, self.unseen, strict=True)
        return Vector(mean(Vector(column[b] for b in trees)) for column, trees in columns)

    @out_of_bag.mistake(title="Averaged every tree")
    def all_trees(self) -> Vector:
        """You averaged every tree. Use only those that never saw the observation."""
        return self.bagged

    @part(
        "Find the out-of-bag estimate of the test MSE.",
        title="the out-of-bag MSE",
        possible=NOT_NEGATIVE,
        rule=(rules.OUT_OF_BAG, rules.MSE),
        demand="chain",
    )
    def oob_mse(self) -> Number:
        """Compare each response with its out-of-bag prediction.
        $$<< arithmetic("oob_mse") >>$$"""
        return mean_square(self.ys - self.out_of_bag)

    @oob_mse.mistake(title="Squared before averaging", sometimes=True)
    def tree_by_tree(self) -> Number:
        """You averaged single trees' squared errors. Average their predictions first."""
        pairs = ((b, k) for k, trees in enumerate(self.unseen) for b in trees)
        return mean_square(Vector(self.ys[k] - self.predictions[b][k] for b, k in pairs))

    @oob_mse.mistake(title="Did not average")
    def summed(self) -> Number:
        """You added the squared errors. Divide by the number of observations."""
        return self.oob_mse * self.n

    @step
    def training_mse(self) -> Number:
        return mean_square(self.ys - self.bagged)

    @part(
        "Find the out-of-bag MSE minus the bagged model's training MSE.",
        title="the excess over the training MSE",
        rule=(rules.OUT_OF_BAG, rules.BAGGED, rules.MSE),
        demand="compare",
    )
    def optimism(self) -> Number:
        """With all its trees the model predicts $<< decimals(bagged) >>$, so its training MSE is
        $$<< arithmetic("training_mse") >>$$ That flatters it, since most trees saw each response.
        $$<< arithmetic("optimism") >>$$"""
        return self.oob_mse - self.training_mse


class Importance(Family):
    id = "ensemble-importance"
    title = "Variable importance"
    topic = "trees"
    syllabus = ("ISLR 8.2.1",)
    calculator = True
    legend = """`splits` has a row (tree, variable, RSS of the node, RSS of its left child, RSS of
        its right child) for every split, and `asked` is the variable to compare with the first in
        importance."""
    stem = """<< story.analyst >> bags << in_words(trees) >> small regression <<
        "trees" if trees > 1 else "tree" >> to predict
        << story.outcome.name >>. The table lists every split, with the residual sum of squares
        (RSS) of its node and of the two nodes that it makes. << listing >>"""
    trap = """Counting how often a predictor is used. One split that removes much of the RSS
        outweighs several that remove little."""

    story: Story = NO_STORY
    splits: Matrix = given(length=(2, MAX_ROWS), columns=5, least=0)
    asked: int = given(least=1)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        rows, unit = [], 6 if options.hard else 30
        for tree in range(1, 5 if options.hard else 4):
            rss = unit * rng.randint(30, 45)
            for variable in rng.sample((1, 2, 3), 2):
                rest = rss // unit * rng.randint(50, 85) // 100
                left = rest * rng.randint(30, 70) // 100
                rows.append((tree, variable, rss, unit * left, unit * (rest - left)))
                rss = max(rows[-1][3:])
        return cls(splits=Matrix(rows), asked=rng.choice(rows)[1])

    def validate(self) -> None:
        require_variables("splits", self.splits.T[1], len(self.story.variables))
        require(self.asked in self.used, "asked must be a variable that some split uses.")
        require(min(self.falls) > 0, "splits: each split must lower the RSS.")

    def is_degenerate(self) -> bool:
        return len(self.used) < 3 or self.relative == 100

    @step
    def trees(self) -> int:
        return len(set(self.splits.T[0]))

    @step
    def used(self) -> list[int]:
        return sorted(set(map(int, self.splits.T[1])))

    @step
    def names(self) -> list[str]:
        return [self.story.name_of(k) for k in self.used]

    @step
    def falls(self) -> Vector:
        return Vector(rss - left - right for _, _, rss, left, right in self.splits)

    def by_variable(self, values: Vector) -> list[Vector]:
        pairs = list(zip(self.splits.T[1], values, strict=True))
        return [Vector(value for j, value in pairs if j == k) for k in self.used]

    @step
    def listing(self) -> str:
        rows = ([str(b), self.story.name_of(int(k)), *rss] for b, k, *rss in self.splits)
        return table(["Tree", "Split on", "Node RSS", "Left RSS", "Right RSS"], rows)

    @part(
        """Find the importance of << series(names) >>, in that order, as the mean decrease in RSS
        per tree.""",
        possible=NOT_NEGATIVE,
        rule=rules.IMPORTANCE,
    )
    def importances(self) -> Vector:
        """A split's fall is its node's RSS less that of both new nodes.
        <% for own in by_variable(falls) %>For << names[loop.index0] >>:
        $$<< worked(over(added(own), trees | string), importances[loop.index0]) >>$$<% endfor %>"""
        return Vector(own.total / self.trees for own in self.by_variable(self.falls))

    @importances.mistake(title="Averaged over the splits", sometimes=True)
    def per_split(self) -> Vector:
        """You divided by the predictor's number of splits. Divide by the number of trees."""
        return Vector(map(mean, self.by_variable(self.falls)))

    @importances.mistake(title="Used the RSS that is left", sometimes=True)
    def what_is_left(self) -> Vector:
        """You added the RSS that each split leaves. Add what it removes."""
        left = self.by_variable(self.splits.T[2] - self.falls)
        return Vector(own.total / self.trees for own in left)

    @step
    def own(self) -> Number:
        return self.importances[self.used.index(self.asked)]

    @part(
        """Find the importance of << story.name_of(asked) >>, as a percentage of that of the most
        important predictor.""",
        title="the relative importance",
        percent=True,
        possible=Possible(0, 100),
        rule=rules.IMPORTANCE,
    )
    def relative(self) -> Number:
        """The most important predictor is scaled to 100. $$<< arithmetic("relative") >>$$"""
        return 100 * self.own / max(self.importances)

    @relative.mistake(title="Gave a share of the total")
    def share_of_total(self) -> Number:
        """You divided by the total importance. Divide by the largest."""
        return 100 * self.own / self.importances.total
