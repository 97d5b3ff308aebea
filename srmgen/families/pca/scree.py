"""How many components there are, and how many to keep."""

from itertools import accumulate
from typing import Literal, Self

from srmgen.authoring import (
    NO_STORY,
    Family,
    Figure,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Vector,
    absolute,
    fraction,
    given,
    in_words,
    numbered_table,
    part,
    require,
    step,
)
from srmgen.families.pca import rules
from srmgen.families.pca.figures import scree_plot
from srmgen.families.pca.spectra import draw_shares

_ROUNDING_SLACK = fraction(1, 100)  # by which printed proportions may miss a total of 1
_MOST_LABELED = 12
_SETTING = "<< story.analyst >> fits a PCA to << p >> variables for a set of << story.subjects >>."
_HOW_MANY = "How many components are kept?"
_KEPT_ALL = "That is every component. The rule keeps only as many as it needs."


def _up_to_all(problem: "Scree") -> Possible:
    return Possible(1, problem.p, whole=True)


class Scree(Family):
    id = "pca-scree"
    title = "How many components to keep"
    topic = "pca"
    syllabus = ("ISLR 12.2.3", "ISLR 12.2.4")

    story: Story = NO_STORY
    pve: Vector = given(length=(2, 200), least=0, falling=True, rational=True)

    def validate(self) -> None:
        is_whole = absolute(self.pve.total - 1) <= _ROUNDING_SLACK
        require(is_whole, "pve: the proportions must add up to 1.")

    @step
    def p(self) -> int:
        return len(self.pve)

    @step
    def running(self) -> Vector:
        return Vector(accumulate(self.pve))

    def plot(self, labeled: bool) -> Figure:
        return scree_plot(self.pve, labeled)


class Threshold(Scree):
    form = "threshold"
    sizes = (7, 8, 9)
    easy_sizes = (7, 8)
    fixable = cosmetic = ("shown",)
    prose_helpers = (numbered_table,)
    stem = rf"""{_SETTING} The << medium >> gives the proportion of variance explained by each
        component.
        << plot(true) if medium == "plot" else numbered_table("Component", {{"PVE": pve}}) >>
        The rule is to keep as few components as will together explain at least
        $<< threshold * 100 >>\%$ of the variance."""
    trap = "Comparing single components with the threshold. The rule is about their running total."

    threshold: Number = given(above=0, most=1)
    shown: Literal["plot", "table"] = "plot"

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        pve = draw_shares(rng, options.variables, 100) / 100
        threshold = fraction(rng.randrange(60, 100, 5), 100)
        shown = "plot" if rng.chance(3, 4) else "table"
        return cls(pve=pve, threshold=threshold, shown=shown)

    def validate(self) -> None:
        super().validate()
        require(self.threshold <= self.pve.total, "threshold: the proportions never reach it.")

    def is_degenerate(self) -> bool:
        return self.threshold in self.running.entries or self.kept == 1

    @step
    def medium(self) -> str:
        return self.shown if self.p <= _MOST_LABELED else "table"

    @part(
        _HOW_MANY,
        title="the number of components kept",
        points=2,
        possible=_up_to_all,
        rule=rules.CUMULATIVE,
    )
    def kept(self) -> int:
        """Add the proportions from the left.
        << numbered_table("Component", {"Cumulative": running}) >>
        The total first reaches $<< threshold >>$ at component << kept >>."""
        return 1 + len([total for total in self.running if total < self.threshold])

    @kept.mistake(title="Stopped one component short")
    def one_short(self) -> int:
        """You stopped one component too soon. The running total is still below the threshold
        there."""
        return self.kept - 1

    @kept.mistake(_KEPT_ALL, title="Kept every component")
    def kept_all(self) -> int:
        return self.p

    @kept.mistake(title="Did not add up the shares", sometimes=True)
    def read_single_as_cumulative(self) -> int:
        """You read one component's share as all that is left unexplained. Add the shares up."""
        return 1 + len([share for share in self.pve if share > 1 - self.threshold])


class Elbow(Scree):
    form = "elbow"
    sizes = (8, 9)
    stem = f"""{_SETTING} This is the scree plot. << plot(false) >>
        The rule is to keep the components that stand clearly above the plot's nearly level tail,
        and none of those in the tail."""
    check = r"""The kept components together explain $<< running[kept - 1] * 100 >>\%$ of the
        variance, and no later one adds more than $<< pve[kept] * 100 >>\%$."""
    trap = """Treating an elbow as a formula. This one is plain, but real plots often bend
        gradually, and the choice is then a judgment."""

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        kept = rng.randint(2, options.variables - 3)
        start = rng.randint(21, 30)  # so that the longest tail stays above 0
        tail = [start - 3 * k - rng.randrange(3) for k in range(options.variables - kept)]
        floor = start + 85
        head = draw_shares(rng, kept, 1000 - sum(tail) - kept * floor)
        return cls(pve=Vector([*(head + floor), *tail]) / 1000)

    def validate(self) -> None:
        super().validate()
        require(self.kept <= self.p - 2, "pve: the plot has no clear elbow with a level tail.")

    def is_degenerate(self) -> bool:
        return self.pve[0] > fraction(3, 5)

    @step
    def standing(self) -> str:
        return "first one stands" if self.kept == 1 else f"first {in_words(int(self.kept))} stand"

    @part(
        _HOW_MANY,
        title="the number of components kept",
        points=2,
        possible=_up_to_all,
        rule=rules.ELBOW,
        demand="one-step",
    )
    def kept(self) -> int:
        """The plot falls steeply from component << kept >> to component << kept + 1 >>, and
        is nearly level from there on. So the << standing >> above the tail."""
        # The elbow is a drop three times as large as the whole fall of the tail after it.
        for j in range(self.p - 3, 0, -1):
            if self.pve[j - 1] - self.pve[j] > 3 * (self.pve[j] - self.pve[-1]):
                return j
        return self.p

    @kept.mistake(title="Stopped one component short")
    def one_short(self) -> int:
        """You stopped one component too soon. The next one is also well above the tail."""
        return self.kept - 1

    @kept.mistake(title="Kept one from the tail")
    def kept_the_elbow(self) -> int:
        """You also kept the first component of the level tail, which the rule leaves out."""
        return self.kept + 1

    @kept.mistake(_KEPT_ALL, title="Kept every component")
    def kept_all(self) -> int:
        return self.p


class ComponentCount(Family):
    id = "pca-component-count"
    title = "How many components have variance"
    topic = "pca"
    syllabus = ("ISLR 12.2.1", "ISLR 12.2.3")
    sizes = tuple(range(6, 61))
    easy_sizes = tuple(range(8, 31))
    stem = """<< story.analyst >> records << variables >> numeric variables for each of << n >>
        << story.subjects >>, centers each variable, and fits a PCA."""
    check = """Two observations lie on one line, and three lie in one plane, however many variables
        there are. In general $n$ observations span at most $n - 1$ dimensions."""
    trap = "Answering with the number of variables without looking at the number of observations."

    story: Story = NO_STORY
    n: int = given(least=2)
    variables: int = given(least=2)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        p = options.variables
        n = rng.randint(5, p - 1) if rng.chance(3, 4) else rng.randint(p + 3, 3 * p)
        return cls(n=n, variables=p)

    @part(
        "At most how many components can have a variance above zero?",
        title="the number of components",
        possible=Possible(1, whole=True, spread=3),
        rule=rules.COMPONENTS,
        demand="one-step",
    )
    def count(self) -> int:
        r"""The centered rows add up to zero, so they span at most $n - 1$ dimensions. There
        are also no more directions than variables.
        $$\min(<< n - 1 >>, << variables >>) = << count >>$$"""
        return min(self.n - 1, self.variables)

    @count.mistake(title="Counted the variables alone")
    def always_p(self) -> int | None:
        """With so few observations, the data cannot fill every variable's dimension."""
        return self.variables if self.n <= self.variables else None

    @count.mistake(title="Forgot what centering costs")
    def forgot_centering(self) -> int | None:
        """Centering makes the rows add up to zero, which costs one dimension."""
        return self.n if self.n <= self.variables else None

    @count.mistake(title="Counted the observations alone")
    def always_n_minus_one(self) -> int | None:
        """There cannot be more perpendicular directions than variables."""
        return self.n - 1 if self.n - 1 > self.variables else None
