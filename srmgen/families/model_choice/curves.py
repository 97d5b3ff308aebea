"""Naming the curves of error, and of the coefficients, against a penalty or a budget."""

from typing import Literal, Self

from srmgen.authoring import (
    NO_STORY,
    Choice,
    Family,
    Figure,
    Number,
    Options,
    Rng,
    Rule,
    Story,
    Vector,
    fraction,
    given,
    letter_of,
    part,
    require,
    step,
)
from srmgen.families.model_choice.curve_plots import NAMES, error_plot, path_plot, sketches

_RISES, _FALLS, _DIPS, _PEAKS, _LEVEL = range(5)
_BIAS, _VARIANCE, _TRAINING, _TEST = range(4)
_TRADE_OFF = Rule(
    "Shrinkage and error",
    r"""a larger $\lambda$, or a smaller budget, raises the squared bias and the training error and
    lowers the variance. Test error is squared bias plus variance plus irreducible error""",
)
_PATHS = Rule(
    "Coefficient paths",
    r"""a penalty of 0, or a large budget, gives least squares. Ridge shrinks every slope smoothly,
    the lasso takes them to 0 one by one, and best subset selection drops them whole""",
)
_REVERSED = r"You reversed the trend. Flexibility falls with $\lambda$, and rises with the budget."
_AGAINST = r"""<% if against == "penalty" %>the penalty $\lambda$<% else %>the budget $s$ on the
    coefficients' size<% endif %>"""
_PICTURES = {
    "ridge-penalty": r"Ridge regression, against the penalty $\lambda$",
    "ridge-budget": "Ridge regression, against the budget $s$",
    "lasso-penalty": r"The lasso, against the penalty $\lambda$",
    "lasso-budget": "The lasso, against the budget $s$",
    "subset": "Best subset selection, against the number of predictors allowed",
}


def _indices(order: Vector) -> list[int]:
    require(len(set(order)) == len(order), "order must have each number once.")
    return [int(k) - 1 for k in order]


class Curves(Family):
    id = "ridge-lasso-curves"
    title = "Curves against a penalty or a budget"
    topic = "linear"
    syllabus = ("ISLR 6.2.1", "ISLR 6.2.2")
    legend = """A `method` is tuned `against` a penalty or a budget, and `order` gives the shapes of
        five sketches: 1 rises, 2 falls, 3 dips, 4 peaks and 5 is level. Or `order` says what four
        curves show: 1 squared bias, 2 variance, 3 training error and 4 test error. Then `noise` is
        the irreducible error, `spread` the variance of least squares, and `signal` the squared bias
        with no slopes. Or `slopes` are least squares slopes, and `shown` names their picture."""
    trap = r"""Reading the horizontal axis the wrong way. Least squares is at the left end for
        $\lambda$, and at the right end for a budget."""

    story: Story = NO_STORY


class Sketches(Curves):
    form = "sketches"
    goals = ("bias", "variance", "training", "test")
    stem = f"""<< story.analyst >> models << story.response >> by
        << "ridge regression" if method == "ridge" else "the lasso" >>, with many predictors. The
        sketches show five ways in which a quantity might change as {_AGAINST} rises from 0. Two
        quantities may share a sketch. << figure >>"""

    method: Literal["ridge", "lasso"]
    against: Literal["penalty", "budget"]
    order: Vector = given(length=5, among=range(1, 6))

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        return cls(
            method=rng.choice(("ridge", "lasso")),
            against=rng.choice(("penalty", "budget")),
            order=Vector(rng.sample(range(1, 6), 5)),
        )

    @step
    def figure(self) -> Figure:
        return sketches(_indices(self.order), self.against)

    @step
    def trend(self) -> str:
        return "less" if self.against == "penalty" else "more"

    def sketch(self, shape: int) -> Choice:
        return Choice.at(_indices(self.order).index(shape), NAMES)

    def steady(self, grows_with_shrinkage: bool) -> Choice:
        return self.sketch(_RISES if grows_with_shrinkage == (self.trend == "less") else _FALLS)

    @part("Which sketch shows the squared bias?", rule=_TRADE_OFF, demand="one-step")
    def bias(self) -> Choice:
        """The fit grows << trend >> flexible to the right, and flexibility lowers bias."""
        return self.steady(True)

    @part("Which sketch shows the variance of the fit?", rule=_TRADE_OFF, demand="one-step")
    def variance(self) -> Choice:
        """The fit grows << trend >> flexible to the right, and a more flexible fit varies more."""
        return self.steady(False)

    @part(
        "Which sketch shows the training RSS?",
        title="the training RSS",
        rule=_TRADE_OFF,
        demand="one-step",
    )
    def training(self) -> Choice:
        """The fit grows << trend >> flexible to the right, and a more flexible fit is closer to the
        training data."""
        return self.steady(True)

    @part(
        "Which sketch shows the usual course of the test MSE?",
        title="the test MSE",
        rule=_TRADE_OFF,
        demand="one-step",
    )
    def test(self) -> Choice:
        """Variance is high at one end and bias at the other, so their sum is least in between."""
        return self.sketch(_DIPS)

    @bias.mistake(_REVERSED)
    @training.mistake(_REVERSED, title="Reversed the trend")
    def reversed_trend(self) -> Choice:
        return self.steady(False)

    @variance.mistake(_REVERSED, title="Reversed the trend", name="reversed-trend")
    def reversed_variance(self) -> Choice:
        return self.steady(True)

    @training.mistake(title="Gave the test error")
    def test_for_training(self) -> Choice:
        """This is the test error. The training error is least at least squares."""
        return self.sketch(_DIPS)

    @test.mistake(title="Gave the training error")
    def training_for_test(self) -> Choice:
        """This is the training error. Some shrinkage usually lowers the test error."""
        return self.steady(True)

    @test.mistake(title="Turned the curve over")
    def upside_down(self) -> Choice:
        """The best fit lies between the ends, and there the error is least."""
        return self.sketch(_PEAKS)


class ErrorCurves(Curves):
    form = "errors"
    stem = f"""<< story.analyst >> studies ridge regression on simulated data with many predictors.
        The figure plots four quantities against {_AGAINST}. << figure >> In some order, the curves
        are the squared bias, the variance, the training MSE and the test MSE."""

    against: Literal["penalty", "budget"]
    order: Vector = given(length=4, among=range(1, 5))
    noise: Number = given(least=fraction(1, 100), most=10**9)
    spread: Number = given(above=0, below="noise")
    signal: Number = given(above=0, most=10**9)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        noise = rng.randrange(20, 90, 10)
        return cls(
            against=rng.choice(("penalty", "budget")),
            order=Vector(rng.sample(range(1, 5), 4)),
            noise=noise,
            spread=noise * rng.randint(65, 75) // 100,
            signal=noise * rng.randint(90, 130) // 100,
        )

    @step
    def figure(self) -> Figure:
        sizes = map(float, (self.noise, self.spread, self.signal))
        return error_plot(_indices(self.order), self.against, *sizes)

    def curves(self, *quantities: int) -> Choice:
        picks = tuple(NAMES[_indices(self.order).index(each)] for each in quantities)
        return Choice(picks, tuple(NAMES[:4]), ordered=True)

    @part(
        """Which curves are the squared bias, the variance, the training MSE and the test MSE, in
        that order?""",
        title="the four curves",
        points=2,
        rule=_TRADE_OFF,
    )
    def naming(self) -> Choice:
        """Least squares is at the << "left" if against == "penalty" else "right" >> end. It has no
        bias, so the curve that is 0 there, << naming.picks[0] >>, is the squared bias. Only the
        variance, << naming.picks[1] >>, keeps falling away from that end. The test MSE,
        << naming.picks[3] >>, includes both and lies above the rest. That leaves
        << naming.picks[2] >>, the training MSE, which is least at least squares."""
        return self.curves(_BIAS, _VARIANCE, _TRAINING, _TEST)

    @naming.mistake(_REVERSED, title="Swapped bias and variance")
    def reversed_trend(self) -> Choice:
        return self.curves(_VARIANCE, _BIAS, _TRAINING, _TEST)

    @naming.mistake(title="Swapped the two errors")
    def swapped_errors(self) -> Choice:
        """You swapped the errors. The training error is least at least squares."""
        return self.curves(_BIAS, _VARIANCE, _TEST, _TRAINING)

    @naming.mistake(title="Swapped bias and training error")
    def bias_for_training(self) -> Choice:
        """Both grow with shrinkage, but least squares has no bias and does leave residuals."""
        return self.curves(_TRAINING, _VARIANCE, _BIAS, _TEST)


class Paths(Curves):
    form = "paths"
    stem = """<< story.analyst >> models << story.response >> on << in_words(len(slopes)) >>
        standardized, uncorrelated risk scores. The figure shows each coefficient as a tuning value
        rises from 0. << figure >>"""

    slopes: Vector = given(length=(2, 50), above=-(10**9), below=10**9)
    shown: Literal["ridge-penalty", "ridge-budget", "lasso-penalty", "lasso-budget", "subset"]

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        sizes = rng.sample(range(2, 11, 2), 4)
        signs = rng.sample((1, 1, 1, -1, -1), 4)
        slopes = Vector(sizes) * Vector(signs) * fraction(rng.randint(2, 6), 4)
        return cls(slopes=slopes, shown=rng.choice(list(_PICTURES)))

    def validate(self) -> None:
        sizes = set(map(abs, self.slopes))
        require(min(sizes) >= fraction(1, 1000), "slopes: each must be at least 0.001 in size.")
        require(len(sizes) > 1, "slopes: they must not all have the same size.")

    @step
    def figure(self) -> Figure:
        return path_plot(list(map(float, self.slopes)), self.shown)

    def swapped(self, first: str, second: str) -> Choice | None:
        """The option that has one of these words where the key has the other."""
        other = self.shown.replace(*((first, second) if first in self.shown else (second, first)))
        return None if other == self.shown else letter_of(other, _PICTURES)

    @part(
        "Which method and tuning value does the figure show?",
        title="the method and its tuning value",
        options=lambda self: list(_PICTURES.values()),
        rule=_PATHS,
    )
    def reading(self) -> Choice:
        """<% if shown == "subset" %>Each coefficient jumps from 0 to its full size, with no
        shrinkage.<% elif "lasso" in shown %>Some coefficients are exactly 0 while others are only
        shrunk, as in the lasso.<% else %>No coefficient is 0 while another is not, as in ridge
        regression.<% endif %> <% if "penalty" in shown %>They shrink to the right, so the axis is a
        penalty.<% else %>They grow to the right, so the axis is a limit that is being
        eased.<% endif %>"""
        return letter_of(self.shown, _PICTURES)

    @reading.mistake(title="Swapped ridge and the lasso")
    def swapped_methods(self) -> Choice | None:
        """You swapped the methods. Only the lasso sets some slopes to 0 and keeps others."""
        return self.swapped("ridge", "lasso")

    @reading.mistake(_REVERSED, title="Swapped the penalty and the budget")
    def reversed_trend(self) -> Choice | None:
        return self.swapped("penalty", "budget")
