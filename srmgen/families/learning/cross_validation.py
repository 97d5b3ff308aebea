"""Estimating test error by k-fold and by leave-one-out cross-validation."""

from functools import cache
from itertools import combinations_with_replacement
from typing import Self

from srmgen.authoring import (
    NO_STORY,
    NOT_NEGATIVE,
    Choice,
    Family,
    Matrix,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Vector,
    deviations,
    fraction,
    given,
    mean,
    numbered_table,
    over,
    part,
    require,
    smallest,
    step,
    terminates,
    wide_table,
)
from srmgen.families.learning.precision import even_cells
from srmgen.families.learning.rules import HELD_OUT, K_FOLD, LEAVE_ONE_OUT, PRESS


def _leverages(xs: Vector) -> Vector:
    gaps = deviations(xs)
    return gaps * gaps / gaps.squared_length + fraction(1, len(xs))


@cache
def _designs(n: int) -> list[Vector]:
    """Values of a predictor, rising from 0, whose leverages are short decimals up to 0.8."""
    rising = ((0, *rest) for rest in combinations_with_replacement(range(1, 10), n - 1))
    spreads = {xs: n * sum(x * x for x in xs) - sum(xs) ** 2 for xs in rising}
    short = (Vector(xs) for xs, spread in spreads.items() if 10_000 % spread == 0)  # a quick sieve
    return [xs for xs in short if all(terminates(h, 2) and 5 * h <= 4 for h in _leverages(xs))]


def _residuals(rng: Rng, xs: Vector, reach: int) -> Vector:
    """Search for whole numbers that a least squares line on `xs` could leave as residuals."""
    *inner, last = map(int, xs.entries[1:])
    while True:  # Too few tries succeed to leave this to a redraw.
        middle = [rng.nonzero(reach) for _ in inner]
        end, remainder = divmod(-sum(x * e for x, e in zip(inner, middle, strict=True)), last)
        residuals = [-sum(middle) - end, *middle, end]
        if not remainder and all(0 < abs(e) <= reach for e in residuals):
            return Vector(residuals)


class CrossValidation(Family):
    id = "learn-cross-validation"
    title = "Cross-validation"
    topic = "learning"
    prose_helpers = (even_cells, numbered_table)

    story: Story = NO_STORY


class Folds(CrossValidation):
    form = "folds"
    syllabus = ("ISLR 5.1.3",)
    legend = """`errors` has a row of held-out MSEs for each polynomial degree, from 1, `n` counts
        the observations, and `degree` is the one asked about. For leave-one-out, give `residuals`,
        `leverages`, and the number of the `observation` asked about."""
    goals = ("estimate", "best")
    stem = """<< story.analyst >> fits polynomial regressions of << story.response >> on
        << story.name_of(1) >>, and compares them by << k >>-fold cross-validation. The << n >>
        << story.subjects >> are split into folds of equal size. The table gives the mean squared
        error (MSE) on each fold when it is held out. << listing >>"""
    check = """The estimate for degree << degree >> is a mean, so it lies between
        $<< row | min >>$ and $<< row | max >>$."""
    trap = """Choosing the model that has the best single fold. One fold can be lucky, which is why
        all of them are averaged."""

    errors: Matrix = given(length=(1, 50), columns=(2, 200), least=0)
    n: int = given(above=0)
    degree: int = given(1, least=1, most="errors")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        k = 5 if options.hard else 4
        best, floor = rng.randrange(5), options.story.outcome.spread**2 // 3 + rng.randint(8, 16)
        # As the degree grows, the error falls steeply to its minimum and then rises slowly.
        falling, rising = rng.randint(3, 5), rng.randint(2, 3)
        levels = [floor + max(falling * (best - d), rising * (d - best)) for d in range(5)]
        # A fold that is hard to predict is hard for every degree.
        folds = [rng.randint(-floor // 6, floor // 6) for _ in range(k)]
        errors = Matrix([level + fold + rng.randint(-4, 4) for fold in folds] for level in levels)
        return cls(errors=errors, n=20 * rng.randint(4, 20), degree=rng.randint(1, 5))

    def validate(self) -> None:
        require(self.n % self.k == 0, f"n must be a multiple of {self.k}.")
        require(self.training_size > len(self.errors), "n is too small to fit every degree.")

    def is_degenerate(self) -> bool:
        least, second, *_ = sorted(self.estimates)
        return second - least < fraction(1, 2) or not self.wrong_answers["best"]

    @step
    def k(self) -> int:
        return len(self.errors[0])

    @step
    def row(self) -> Vector:
        return self.errors[self.degree - 1]

    @step
    def degrees(self) -> list[str]:
        return [str(degree) for degree in range(1, len(self.errors) + 1)]

    @step
    def listing(self) -> str:
        folds = (f"Fold {j + 1}" for j in range(self.k))
        return wide_table("Degree", folds, dict(zip(self.degrees, self.errors, strict=True)))

    @step
    def estimates(self) -> Vector:
        return Vector(map(mean, self.errors))

    def among_the_folds(self) -> Possible:
        low, high = min(self.row), max(self.row)
        return Possible(0, likely=(low, high), spread=float(high - low) / 3)

    @part(
        "When one fold is held out, how many << story.subjects >> are used to fit a regression?",
        possible=lambda self: Possible(1, self.n, whole=True),
    )
    def training_size(self) -> int:
        r"""Each fit uses every fold but the one that is held out.
        $$<< n >> - \frac{<< n >>}{<< k >>} = << training_size >>$$"""
        return self.n - self.n // self.k

    @training_size.mistake(title="Gave the held-out size")
    def held_out_size(self) -> int:
        """This is the size of the held-out fold. The fit uses all the others."""
        return self.n // self.k

    @part(
        "Find the cross-validation estimate of the test MSE for degree << degree >>.",
        title="the cross-validation estimate",
        possible=among_the_folds,
        rule=K_FOLD,
        demand="one-step",
    )
    def estimate(self) -> Number:
        """The folds are of equal size, so take the plain mean of their MSEs.
        $$<< arithmetic("estimate") >>$$"""
        return mean(self.row)

    @estimate.mistake(title="Gave the sum, not the mean")
    def sum_not_mean(self) -> Number:
        """You added the folds' MSEs. Take their mean."""
        return self.row.total

    @estimate.mistake(title="Used the best fold alone", sometimes=True)
    def best_fold(self) -> Number:
        """This is the least of the folds' MSEs. Take their mean."""
        return min(self.row)

    @part(
        "Which degree has the least cross-validation estimate of the test MSE?",
        title="the best degree",
        rule=K_FOLD,
    )
    def best(self) -> Choice:
        """Average each row over the folds.
        << numbered_table("Degree", {"Mean MSE": estimates}) >>
        The least is at degree << best.picks[0] >>."""
        return Choice.at(smallest(self.estimates), self.degrees)

    @best.alternative
    def best_with_own_estimate(self) -> Choice:
        own = (self.estimate if d == self.degree else e for d, e in enumerate(self.estimates, 1))
        return Choice.at(smallest(own), self.degrees)

    @best.mistake(title="Used the best fold alone", name="best-fold", sometimes=True)
    def best_on_one_fold(self) -> list[Choice]:
        """This degree is best on one fold. Compare the means over all the folds."""
        winners = {fold.entries.index(min(fold)) for fold in self.errors.T}
        return [Choice.at(index, self.degrees) for index in sorted(winners)]


class LeaveOneOut(CrossValidation):
    form = "leverages"
    syllabus = ("ISLR 5.1.2", "Frees 5.6")
    calculator = True
    goals = ("press", "estimate")
    stem = """<< story.analyst >> fits a linear regression of << story.response >> to
        << story.counted_in_words(n) >> by least squares. The table gives each residual,
        actual minus fitted, and each leverage.
        << numbered_table(story.subject | capitalize,
        {"Residual": even_cells(residuals), "Leverage": even_cells(leverages)}) >>"""
    check = """Leaving a point out cannot improve the fit to it, so PRESS is at least the residual
        sum of squares, $<< residuals.squared_length >>$."""
    trap = """Squaring the residual but not $1 - h$. Divide first, and then square the result."""

    residuals: Vector = given(length=(1, 200))
    leverages: Vector = given(length="residuals", least=0, below=1)
    observation: int = given(1, least=1, most="n")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n = 5 if options.hard else rng.choice((4, 5, 5))
        xs = rng.choice(_designs(n))
        residuals = _residuals(rng, xs, 9 if options.hard else 7)
        points = rng.sample(list(zip(residuals, _leverages(xs), strict=True)), n)
        residuals, leverages = Matrix(points).T
        observation = rng.randint(1, n)
        return cls(residuals=residuals, leverages=leverages, observation=observation)

    @step
    def n(self) -> int:
        return len(self.residuals)

    @step
    def one_minus_h(self) -> Vector:
        return Vector(1 - h for h in self.leverages)

    @step
    def errors(self) -> Vector:
        """Each observation's error when it is left out of the fit."""
        return self.residuals / self.one_minus_h

    @step
    def squared_ratios(self) -> str:
        ratios = map(over, self.residuals, self.one_minus_h)
        return " + ".join(rf"\left({ratio}\right)^2" for ratio in ratios)

    @part(
        """The regression is fitted again without << story.subject >> << observation >>, and used to
        predict it. Find the error, actual minus predicted.""",
        title="the held-out error",
        rule=HELD_OUT,
    )
    def held_out_error(self) -> Number:
        """No refit is needed. $$<< arithmetic("held_out_error") >>$$"""
        return self.residuals[self.observation - 1] / (1 - self.leverages[self.observation - 1])

    @held_out_error.mistake(title="Multiplied by $1 - h$")
    def multiplied_by_leverage(self) -> Number:
        """You multiplied the residual by $1 - h$. Divide by it."""
        return (self.residuals * self.one_minus_h)[self.observation - 1]

    @part("Find the PRESS statistic.", title="PRESS", points=2, possible=NOT_NEGATIVE, rule=PRESS)
    def press(self) -> Number:
        """Each term is a squared leave-one-out error.
        $$<< worked(squared_ratios, press) >>$$"""
        return self.errors.squared_length

    @press.alternative
    def press_with_own_error(self) -> Number:
        others = (e**2 for k, e in enumerate(self.errors, 1) if k != self.observation)
        return sum(others, self.held_out_error**2)

    @press.mistake(title="Left out the leverage")
    def no_leverage(self) -> Number:
        """You squared the ordinary residuals. Divide each by $1 - h$ first."""
        return self.residuals.squared_length

    @press.mistake(title="Did not square the denominator")
    def unsquared_denominator(self) -> Number:
        """You divided each squared residual by $1 - h$. Square the denominator too."""
        return self.residuals.dot(self.errors)

    @part(
        "Find the leave-one-out cross-validation estimate of the test mean squared error.",
        title="the cross-validation estimate",
        possible=NOT_NEGATIVE,
        rule=LEAVE_ONE_OUT,
    )
    def estimate(self) -> Number:
        """This is the mean of the squared leave-one-out errors.
        $$<< worked(over(decimals(press), n | string), estimate) >>$$"""
        return self.press / self.n

    @estimate.mistake(title="Gave the sum, not the mean")
    def sum_not_mean(self) -> Number:
        """This is PRESS, the sum. Divide by the number of observations."""
        return self.press
