"""Combining the trees of a bagged model."""

from statistics import median
from typing import Self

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
    Vector,
    decimal_cells,
    decimal_number,
    fraction,
    given,
    mean,
    part,
    require,
    step,
    table,
    wide_table,
)
from srmgen.families.trees import rules
from srmgen.families.trees.reading import CASE_NAMES
from srmgen.families.trees.tree import MAX_ROWS

_HALF = fraction(1, 2)


def _draw_sample(rng: Rng, n: int, row: int, lacks_row: bool) -> list[int]:
    """A bootstrap sample that lacks `row`, or one that holds it."""
    rows = range(1, n + 1)
    if lacks_row:
        return sorted(rng.choices([k for k in rows if k != row], k=n))
    return sorted([row, *rng.choices(rows, k=n - 1)])


def _draw_probabilities(rng: Rng, trees: int, rules_differ: bool) -> Vector:
    """Search for one case's probabilities, on which the vote and the average differ or agree."""
    while True:  # A redraw would need every case to succeed at once.
        majority = trees // 2 + rng.choice((1, 1, 2))
        leans = [rng.randint(1, 5) for _ in range(majority)]  # in twentieths from a half
        leans += [-rng.randint(1, 9) for _ in range(trees - majority)]
        if abs(sum(leans)) > 2 and (sum(leans) < 0) == rules_differ:
            return Vector(rng.sample(leans, trees)) * rng.choice((1, -1)) / 20 + _HALF


def _classes(shares: Vector) -> Choice:
    picks = tuple("yes" if share > _HALF else "no" for share in shares)
    return Choice(picks, ("no", "yes"), ordered=True)


class Bagging(Family):
    id = "ensemble-bagging"
    title = "A bagged prediction"
    topic = "trees"
    syllabus = ("ISLR 8.2.1",)
    legend = """`samples` has a row for each tree, listing the observations in its bootstrap sample,
        and `predictions` has each tree's prediction for observation number `row`. Or
        `probabilities` has a row for each case, with each tree's probability of yes."""

    story: Story = NO_STORY


class Averaging(Bagging):
    form = "regression"
    stem = """<< story.analyst >> bags << in_words(len(samples)) >> regression <<
        "trees" if len(samples) > 1 else "tree" >> to predict
        << story.response >>, from << in_words(n) >> << story.subjects >> numbered 1 to
        << n >>. The table gives each tree's bootstrap sample, and its prediction for
        << story.subject >> << row >>. << listing >>"""
    check = """An average lies between the least and the greatest of the predictions that go into
        it."""
    trap = """Using the trees that were fitted to the observation. Out-of-bag means those that never
        saw it, which is why their error estimates the test error."""

    samples: Matrix = given(
        length=(1, MAX_ROWS), columns=(2, MAX_ROWS), places=0, least=1, most="n"
    )
    predictions: Vector = given(length="samples")
    row: int = given(least=1, most="n")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        trees, n = (8, 8) if options.hard else (rng.choice((5, 6)), 6)
        row, y = rng.randint(1, n), options.story.outcome
        unseen = rng.sample(range(trees), rng.randint(2, trees // 2))
        samples = [_draw_sample(rng, n, row, lacks_row=k in unseen) for k in range(trees)]
        # Trees that saw the observation stay near its response, and the others miss to one side.
        own = y.typical + rng.nonzero(y.spread)
        miss = rng.choice((1, -1)) * rng.randint(y.spread // 2, y.spread)
        values = [own + rng.randint(-4, 4) + miss * (k in unseen) for k in range(trees)]
        values[unseen[0]] -= sum(values[k] for k in unseen) % len(unseen)  # for a whole mean
        if trees == 6:  # so that the mean of all six is a short decimal
            values[min({*range(trees)} - {*unseen})] -= sum(values) % 3
        return cls(samples=Matrix(samples), predictions=Vector(values), row=row)

    def validate(self) -> None:
        require(self.unseen, f"every sample holds observation {self.row}, so none is out of bag.")

    @step
    def n(self) -> int:
        return self.samples.shape[1]

    @step
    def unseen(self) -> dict[str, Number]:
        """The prediction of each tree whose sample lacks the observation, by the tree's number."""
        trees = enumerate(zip(self.samples, self.predictions, strict=True), 1)
        return {str(k): value for k, (sample, value) in trees if self.row not in sample.entries}

    @step
    def listing(self) -> str:
        trees = enumerate(zip(self.samples, self.predictions, strict=True), 1)
        rows = ([str(k), ", ".join(map(str, sample)), value] for k, (sample, value) in trees)
        return table(["Tree", "Bootstrap sample", "Prediction"], rows)

    def among_the_predictions(self) -> Possible:
        return Possible(likely=(min(self.predictions) - 3, max(self.predictions) + 3), spread=4)

    @part(
        "Find the bagged prediction for << story.subject >> << row >>.",
        title="the bagged prediction",
        possible=among_the_predictions,
        rule=rules.BAGGED,
    )
    def bagged(self) -> Number:
        """Bagging averages all the trees.
        $$<< arithmetic("bagged") >>$$"""
        return mean(self.predictions)

    @bagged.mistake(title="Took the median", sometimes=True)
    def took_median(self) -> Number:
        """You took the median. Bagging takes the mean."""
        return median(self.predictions)

    @part(
        "Find the out-of-bag prediction for << story.subject >> << row >>.",
        title="the out-of-bag prediction",
        points=2,
        possible=among_the_predictions,
        rule=rules.OUT_OF_BAG,
    )
    def out_of_bag(self) -> Number:
        """Average only the trees whose samples lack << story.subject >> << row >>, namely
        << "trees" if len(unseen) > 1 else "tree" >> << series(unseen) >>.
        $$<< arithmetic("out_of_bag") >>$$"""
        return mean(Vector(self.unseen.values()))

    @out_of_bag.mistake(title="Averaged every tree")
    def all_trees(self) -> Number:
        """You averaged every tree. Use only those that never saw the observation."""
        return mean(self.predictions)

    @out_of_bag.mistake(title="Averaged the in-bag trees")
    def in_bag_trees(self) -> Number | None:
        """You averaged the trees whose samples hold the observation. Use the rest."""
        count = len(self.samples) - len(self.unseen)
        return (self.predictions.total - sum(self.unseen.values())) / count if count else None


class Voting(Bagging):
    form = "classification"
    goals = ("by_vote", "by_average")
    stem = """<< story.analyst >> bags << in_words(trees) >> classification <<
        "trees" if trees > 1 else "tree" >> to predict whether
        << story.a_subject >> << story.event >>. The table gives each tree's probability of yes for
        << in_words(len(probabilities)) >> new case<< "s" if len(probabilities) > 1 else "" >>.
        << listing >>
        A probability above $0.5$ means a prediction of yes."""
    check = """The two rules can disagree only where a minority of the trees is more confident than
        the majority."""
    trap = """Taking the two rules to be the same. A vote ignores how sure each tree is, and an
        average does not."""

    probabilities: Matrix = given(
        length=(1, len(CASE_NAMES)), columns=(1, MAX_ROWS), least=0, most=1
    )

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        trees = 7 if options.hard else 5
        disagreements = rng.sample([True, False, rng.chance(1, 2), False], 4)
        rows = [_draw_probabilities(rng, trees, rules_differ) for rules_differ in disagreements]
        return cls(probabilities=Matrix(rows))

    def validate(self) -> None:
        is_clear = _HALF not in (*self.probabilities.entries, *self.averages)
        require(is_clear, "probabilities: none, and no case's average, may be exactly 0.5.")
        require(all(2 * votes != self.trees for votes in self.votes), "probabilities: a vote ties.")

    @step
    def trees(self) -> int:
        return self.probabilities.shape[1]

    @step
    def votes(self) -> Vector:
        return Vector(len([p for p in row if p > _HALF]) for row in self.probabilities)

    @step
    def averages(self) -> Vector:
        return Vector(map(mean, self.probabilities))

    @step
    def listing(self) -> str:
        headings = (f"Tree {k + 1}" for k in range(self.trees))
        cells = (decimal_cells(row, 2) for row in self.probabilities)
        return wide_table("Case", headings, dict(zip(CASE_NAMES, cells, strict=False)))

    def by_case(self, heading: str, values: Vector, classes: Choice) -> str:
        rows = {heading: [f"${decimal_number(v, 3)}$" for v in values], "Class": classes.picks}
        return wide_table("Case", CASE_NAMES[: len(values)], rows)

    @part(
        "Classify each case as yes or no by a majority vote of the trees, in the table's order.",
        title="the classes by vote",
        rule=rules.VOTE,
    )
    def by_vote(self) -> Choice:
        """Each tree casts one vote, and yes needs << trees // 2 + 1 >> of the << trees >>.
        << by_case("Votes for yes", votes, by_vote) >>"""
        return _classes(self.votes / self.trees)

    @by_vote.mistake(title="Averaged instead of voting")
    def averaged_probabilities_for_vote(self) -> Choice:
        """You averaged the probabilities. Count the trees that predict yes."""
        return _classes(self.averages)

    @part(
        "Classify each case as yes or no by the trees' average probability, in the table's order.",
        title="the classes by average",
        rule=rules.BAGGED,
    )
    def by_average(self) -> Choice:
        """Average each row, and compare it with $0.5$.
        << by_case("Average", averages, by_average) >>"""
        return _classes(self.averages)

    @by_average.mistake(title="Voted instead of averaging")
    def vote_for_average(self) -> Choice:
        """You counted votes. Average the probabilities themselves."""
        return _classes(self.votes / self.trees)
