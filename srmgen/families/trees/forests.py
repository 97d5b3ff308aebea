"""The chances that a random forest's two kinds of sampling leave something out."""

from math import comb, log1p
from typing import Literal, Self

from srmgen.authoring import (
    MOST_OBSERVATIONS,
    NO_STORY,
    PROPORTION,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    exp,
    fraction,
    given,
    part,
    rounded,
    sqrt,
    step,
)
from srmgen.families.trees import rules

# For these, rounding either default down or to the nearest whole number gives the same count.
_PREDICTORS = (16, 18, 25, 30, 36, 40)
_HARD_PREDICTORS = (19, 27, 28, 37, 39, 42, 49, 51, 54)
_LONGEST_EXACT_POWER = 30


class ForestOdds(Family):
    id = "ensemble-forest-odds"
    title = "What a random forest leaves out"
    topic = "trees"
    syllabus = ("ISLR 8.2.1", "ISLR 8.2.2")
    calculator = True
    legend = """A forest for a `task` of `regression` or `classification` tries `m` of its
        `predictors` at each split, and one tree has `depth` splits on a path. Or it has `trees`
        trees, each from a bootstrap sample of the `n` observations."""

    story: Story = NO_STORY


class Predictors(ForestOdds):
    form = "predictors"
    syllabus = ("ISLR 8.2.2", "ISLR 8.3.3")
    goals = ("never_offered", "either_offered", "usual_m")
    stem = """<< story.analyst >> fits a random forest of << task >> trees to predict
        <% if task == "regression" %><< story.outcome.name >><% else %>whether
        << story.a_subject >> << story.event >><% endif %>. There are $p = << predictors >>$
        predictors, including << story.name_of(1) >> and << story.name_of(2) >>, and the forest is
        set to try $m = << m >>$ of them for a split."""
    check = """With $m = p$ no predictor is ever left out, and the forest is the same as bagging."""
    trap = """Drawing the candidates once for a whole tree. A forest draws them afresh at every
        split."""

    predictors: int = given(least=2, most=10**7)
    m: int = given(least=1, most="predictors")
    depth: int = given(3, least=1, most=50)  # so that exact powers stay short
    task: Literal["regression", "classification"] = "classification"

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        p = rng.choice(_HARD_PREDICTORS if options.hard else _PREDICTORS)
        return cls(
            predictors=p,
            m=rng.randint(3, p * 2 // 5),
            depth=rng.randint(2, 5 if options.hard else 4),
            task=rng.choice(("regression", "classification")),
        )

    def is_degenerate(self) -> bool:
        return self.m in (self.usual_m, self.other_m)

    def default_for(self, task: str) -> Number:
        p = self.predictors
        return rounded(fraction(p, 3) if task == "regression" else sqrt(p), 0)

    @step
    def other_m(self) -> Number:
        return self.default_for("classification" if self.task == "regression" else "regression")

    @part(
        "Find the probability that << story.name_of(1) >> is not a candidate at a given split.",
        title="the probability at one split",
        possible=PROPORTION,
        rule=rules.CANDIDATE,
        demand="one-step",
    )
    def not_offered(self) -> Number:
        r"""The candidates are a random $m$ of the $p$ predictors.
        $$<< arithmetic("not_offered") >>$$"""
        return 1 - fraction(self.m, self.predictors)

    @not_offered.mistake(title="Gave the complement")
    def complement(self) -> Number:
        """This is the probability that it is a candidate."""
        return fraction(self.m, self.predictors)

    @part(
        """A case passes through << in_words(depth) >> <<
        "splits" if depth > 1 else "split" >> in one tree. Find the probability that
        << story.name_of(1) >> is never among << "their" if depth > 1 else "its" >> candidates.""",
        title="the probability at every split",
        possible=PROPORTION,
        rule=rules.CANDIDATE,
    )
    def never_offered(self) -> Number:
        """Each split draws its own candidates, independently of the others.
        $$<< arithmetic("never_offered") >>$$"""
        return self.not_offered**self.depth

    @never_offered.mistake(title="Drew the candidates once")
    def drawn_once(self) -> Number:
        """You drew the candidates once for the tree. Each split has a new draw."""
        return self.not_offered

    @never_offered.mistake(title="Found the chance of at least once", sometimes=True)
    def at_least_once(self) -> Number:
        """This is the probability that it is a candidate at least once."""
        return 1 - self.never_offered

    @part(
        """Find the probability that at least one of << story.name_of(1) >> and
        << story.name_of(2) >> is a candidate at a given split.""",
        title="the probability for either predictor",
        points=2,
        possible=PROPORTION,
        rule=rules.CANDIDATE,
    )
    def either_offered(self) -> Number:
        """Candidates are drawn without replacement. If the first is left out, so are
        $p - m - 1$ of the other $p - 1$.
        $$<< arithmetic("either_offered") >>$$"""
        return 1 - self.not_offered * fraction(self.predictors - self.m - 1, self.predictors - 1)

    @either_offered.mistake(title="Found the chance of neither", sometimes=True)
    def neither(self) -> Number:
        """This is the probability that neither is a candidate."""
        return 1 - self.either_offered

    @either_offered.mistake(title="Added the probabilities", sometimes=True)
    def added_chances(self) -> Number:
        """You added the two probabilities, which counts twice a draw that has both."""
        return fraction(2 * self.m, self.predictors)

    @either_offered.mistake(title="Found the chance of both", sometimes=True)
    def both(self) -> Number:
        """This is the probability that both are candidates."""
        return fraction(comb(self.m, 2), comb(self.predictors, 2))

    @part(
        """Instead of $m = << m >>$, the analyst takes a usual default for a forest with $p$
        predictors. Give $m$ under either of the usual rules, to the nearest whole number.""",
        title="the usual $m$",
        possible=lambda self: Possible(1, self.predictors, whole=True),
        rule=rules.USUAL_M,
        demand="one-step",
    )
    def usual_m(self) -> Number:
        r"""Both $\sqrt{p}$ and $p/3$ are usual, so either earns the mark. For << task >>,
        programs start from
        <% if task == "regression" %>$<< predictors >>/3$<% else %>$\sqrt{<< predictors >>}$
        <%- endif %>, which gives << usual_m >>. The other rule gives << other_m >>."""
        return self.default_for(self.task)

    @usual_m.convention("The square root of p and a third of p are both usual.", is_right=True)
    def by_the_other_rule(self) -> Number:
        return self.other_m

    @usual_m.mistake(title="Tried every predictor")
    def bagging(self) -> int:
        """Trying every predictor at each split is bagging."""
        return self.predictors


class Observations(ForestOdds):
    form = "observations"
    goals = ("out_of_bag_trees",)  # the two probabilities hardly change with n
    stem = """<< story.analyst >> tries out a random forest of << trees >> <<
        "trees" if trees > 1 else "tree" >> on a pilot set of
        only << n >> << story.subjects >>. Each tree is grown on its own bootstrap sample, of size
        << n >>. Consider one particular << story.subject >>."""
    check = r"""As $n$ grows, the chance of being left out rises toward $e^{-1} \approx 0.368$, so
        it is a little less than that here."""
    trap = """Using one third, or $e^{-1}$, for a small sample. Those describe large ones."""

    n: int = given(least=2, most=MOST_OBSERVATIONS)
    trees: int = given(least=1, most=10**9)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n = rng.randint(9, 20) if options.hard else rng.randint(4, 10)
        return cls(n=n, trees=rng.randrange(100, 1001, 50))

    @step
    def missed_once(self) -> Number:
        return 1 - fraction(1, self.n)

    def missed(self, draws: int) -> Number:
        """The chance that so many draws all miss. Where it would be too long, to 15 places."""
        if self.n <= _LONGEST_EXACT_POWER:
            return self.missed_once**draws
        return rounded(exp(fraction(round(draws * log1p(-1 / self.n) * 10**15), 10**15)), 15)

    @step
    def exactly_once(self) -> Number:
        return self.missed(self.n - 1)

    @part(
        "Find the probability that this << story.subject >> is left out of a given tree's sample.",
        title="the probability of being left out",
        possible=Possible(0, 1, spread=0.1),
        rule=rules.LEFT_OUT,
        demand="one-step",
    )
    def left_out(self) -> Number:
        """Each of the $n$ draws, made with replacement, misses with probability $1 - 1/n$.
        $$<< worked(product(missed_once) ~ "^{" ~ n ~ "}", left_out) >>$$"""
        return self.missed(self.n)

    @left_out.mistake(title="Gave the complement")
    def complement(self) -> Number:
        """This is the probability that it is in the sample."""
        return 1 - self.left_out

    @left_out.mistake(title="Used the large-sample limit", sometimes=True)
    def limit_for_exact(self) -> Number:
        """You used the limit for large $n$. Use $(1 - 1/n)^n$."""
        return exp(-1)

    @left_out.mistake(title="Allowed for one draw only")
    def one_draw(self) -> Number:
        """You allowed for one draw only. All $n$ draws must miss it."""
        return self.missed_once

    @part(
        """Find the expected number of trees that contribute to the out-of-bag prediction for this
        << story.subject >>.""",
        title="the number of out-of-bag trees",
        possible=lambda self: Possible(0, self.trees, spread=self.trees / 10),
        rule=(rules.LEFT_OUT, rules.OUT_OF_BAG),
    )
    def out_of_bag_trees(self) -> Number:
        """A tree contributes when its sample leaves the << story.subject >> out.
        $$<< worked(trees ~ product(missed_once) ~ "^{" ~ n ~ "}", out_of_bag_trees) >>$$"""
        return self.trees * self.left_out

    @part(
        """Find the probability that this << story.subject >> appears more than once in a given
        tree's sample.""",
        title="the probability of a repeat",
        points=2,
        possible=PROPORTION,
        rule=rules.LEFT_OUT,
    )
    def repeated(self) -> Number:
        r"""The number of times is binomial, with $n$ trials and probability $1/n$. Exactly
        once has probability
        $$n \cdot \frac{1}{n} \left(1 - \frac{1}{n}\right)^{n - 1}
        = << worked(product(missed_once) ~ "^{" ~ (n - 1) ~ "}", exactly_once) >>$$
        Take away that, and the probability of never.
        $$<< arithmetic("1 - exactly_once - left_out") >>$$"""
        return 1 - self.left_out - self.exactly_once

    @repeated.alternative
    def repeated_from_left_out(self) -> Number:
        return 1 - self.left_out - self.left_out / self.missed_once

    @repeated.mistake(title="Found the chance of at least once")
    def at_least_once(self) -> Number:
        """This is the probability of at least once. Take away exactly once."""
        return 1 - self.left_out

    @repeated.mistake(title="Found the chance of exactly once")
    def once(self) -> Number:
        """This is the probability of exactly once."""
        return self.exactly_once
