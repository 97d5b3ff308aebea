"""How far an observation's predictors are from the rest."""

from typing import Self

from srmgen.authoring import (
    MOST_VALUES,
    NO_STORY,
    NOT_NEGATIVE,
    PROPORTION,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Rule,
    Story,
    Vector,
    absolute,
    at_one_precision,
    deviations,
    fraction,
    given,
    mean,
    numbered_table,
    part,
    require,
    sample_variance,
    step,
    sum_of_squares,
)
from srmgen.families.model_choice.common import MOST_PREDICTORS, require_sample

_LEVERAGE = Rule(
    "Leverage with one predictor",
    r"$h = 1/n + (x - \bar{x})^2/S_{xx}$, where $S_{xx} = \sum (x_i - \bar{x})^2$",
)
_AVERAGE = Rule(
    "Average leverage", "$(k + 1)/n$, for $n$ observations, $k$ predictors and an intercept"
)


class Leverage(Family):
    id = "lm-leverage"
    title = "Leverage"
    topic = "linear"
    syllabus = ("Frees 5.4", "ISLR 3.3.3")

    story: Story = NO_STORY


class FromValues(Leverage):
    form = "values"
    legend = """`xs` holds the values of the only predictor, and `case` numbers the observation
        asked about. Or, for a fit with `n` observations and `k` predictors, `leverages` lists the
        largest leverages, and one above `multiple` times the average is high."""
    stem = """<< story.analyst >> regresses << story.response >> on << story.predictor >>, with an
        intercept, for << in_words(n) >> << story.subjects >>. The table gives the predictor's
        values. << numbered_table("Observation", {"$x$": xs}) >>"""
    check = r"""With an intercept, every leverage lies between
        $1/n = << decimals(fraction(1, n)) >>$ and 1, and with one predictor the leverages add up
        to 2."""
    trap = """Looking for the responses. Leverage depends on the predictor alone, so a point can
        have high leverage and still lie on the fitted line."""
    prose_helpers = (deviations, fraction, mean, numbered_table)

    xs: Vector = given(length=(2, MOST_VALUES), varies=True)
    case: int = given(least=1, most="n")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        x = options.story.variables[0]
        if options.hard:
            gaps = rng.sample(range(-x.spread * 3 // 2, x.spread * 3 // 2), rng.randint(6, 8))
            gaps[-1] -= sum(gaps) % len(gaps)  # so that the mean is whole
        else:  # One value with each remainder by 5 makes the mean whole, and Sxx a multiple of 10.
            gaps = [k + 5 * rng.randint(-1, 1) for k in rng.sample(range(-2, 3), 5)]
        xs = Vector(gaps) + (x.typical + rng.randint(-3, 3))
        by_distance = sorted(range(len(xs)), key=lambda i: abs(xs[i] - mean(xs)))
        return cls(xs=xs, case=rng.choice(by_distance[-3:]) + 1)

    def is_degenerate(self) -> bool:
        return len(set(self.xs)) < self.n

    @step
    def n(self) -> int:
        return len(self.xs)

    @step
    def gap(self) -> Number:
        return self.xs[self.case - 1] - mean(self.xs)

    @part(r"Find $S_{xx} = \sum (x_i - \bar{x})^2$.", title="$S_{xx}$", possible=NOT_NEGATIVE)
    def sxx(self) -> Number:
        r"""Subtract the mean, $\bar{x} = << mean(xs) >>$, from each value, then square and add.
        $$S_{xx} = << worked(squares(deviations(xs))[:1], sxx) >>$$"""
        return sum_of_squares(self.xs)

    @sxx.mistake(title="Confused the variance with $S_{xx}$")
    def variance_for_sxx(self) -> Number:
        """You divided by $n - 1$, which gives the sample variance. $S_{xx}$ is the sum."""
        return sample_variance(self.xs)

    @part(
        "Find the leverage of observation << case >>.",
        points=2,
        possible=PROPORTION,
        rule=_LEVERAGE,
    )
    def leverage(self) -> Number:
        r"""Each observation has $1/n$ for the intercept, plus its share of $S_{xx}$.
        $$h = << arithmetic("leverage") >>$$"""
        return fraction(1, self.n) + self.gap**2 / self.sxx

    @leverage.mistake(title="Left out $1/n$")
    def no_one_over_n(self) -> Number:
        """You left out $1/n$, which the intercept adds to every leverage."""
        return self.gap**2 / self.sxx

    @leverage.mistake(title="Did not square the distance")
    def unsquared_distance(self) -> Number:
        """You did not square the distance from the mean."""
        return fraction(1, self.n) + absolute(self.gap) / self.sxx


class HighLeverage(Leverage):
    form = "cutoff"
    goals = ("cutoff", "flagged")
    stem = """<< story.analyst >> regresses << story.response >> on << in_words(k) >>
        predictor<< "s" * (k > 1) >> and an intercept, for << n >> << story.subjects >>. The
        largest leverages, in no order, are << series(at_one_precision(leverages)) >>. A leverage
        counts as high when it is more than $<< multiple >>$ times the average leverage of all
        << n >> observations."""
    trap = """Averaging the listed leverages. The average over all observations is $(k + 1)/n$,
        whatever the data are."""
    prose_helpers = (at_one_precision,)

    n: int
    k: int = given(least=1, most=MOST_PREDICTORS)
    leverages: Vector = given(length=(1, MOST_VALUES), most=1)
    multiple: Number = given(above=0)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n = rng.randint(61, 140) if options.hard else rng.choice((60, 75, 80, 100, 120, 125))
        k, high = rng.randint(3, 7), rng.randint(1, 4)
        multiple = 2 if high > 2 else rng.choice((2, 3, 3))
        cutoff = 1000 * multiple * (k + 1) // n  # in thousandths, like the leverages
        # As in real data, they thin out toward the top.
        above, below = [cutoff], [cutoff]
        for rank in range(high):
            above.append(above[-1] * (rng.randint(106, 118) + 8 * rank) // 100)
        for _ in range(7 - high):
            below.append(below[-1] * rng.randint(85, 95) // 100)
        leverages = Vector(rng.sample(above[1:] + below[1:], 7)) / 1000
        return cls(n=n, k=k, leverages=leverages, multiple=multiple)

    def validate(self) -> None:
        require_sample(self.n, self.k)
        require(len(self.leverages) <= self.n, "leverages: give at most n values.")
        require(min(self.leverages) >= fraction(1, self.n), "leverages: each must be at least 1/n.")
        require(self.can_add_up, "leverages: with these the largest, all n cannot add up to k + 1.")

    @step
    def can_add_up(self) -> bool:
        """Whether the unlisted leverages, each from 1/n to the least listed, can make up k + 1."""
        unlisted, remainder = self.n - len(self.leverages), self.k + 1 - self.leverages.total
        return bool(fraction(unlisted, self.n) <= remainder <= unlisted * min(self.leverages))

    def is_degenerate(self) -> bool:
        is_close = any(abs(h - self.cutoff) < fraction(1, 500) for h in self.leverages)
        return is_close or not self.can_add_up

    @step
    def high(self) -> list[str]:
        """The high leverages, as the stem prints them."""
        pairs = zip(at_one_precision(self.leverages), self.leverages, strict=True)
        return [text for text, h in pairs if h > self.cutoff]

    @part(
        "Above what value does a leverage count as high?",
        boundary=True,
        possible=NOT_NEGATIVE,
        rule=_AVERAGE,
        demand="one-step",
    )
    def cutoff(self) -> Number:
        r"""The leverages add up to the number of coefficients, which gives their average.
        $$<< multiple >> \times << worked(over(k ~ " + 1", n | string), cutoff, exact=false) >>$$"""
        return self.multiple * fraction(self.k + 1, self.n)

    @cutoff.mistake(title="Did not count the intercept", sometimes=True)
    def k_over_n(self) -> Number:
        """You left out the intercept. The average is $(k + 1)/n$."""
        return self.multiple * fraction(self.k, self.n)

    @cutoff.mistake(title="Left out the multiple", sometimes=True)
    def no_multiple(self) -> Number:
        """You used the average leverage itself, without the multiple."""
        return fraction(self.k + 1, self.n)

    @part(
        "How many of the listed leverages are high?",
        title="the number of high leverages",
        possible=lambda self: Possible(0, len(self.leverages), whole=True),
    )
    def flagged(self) -> int:
        """Compare each with the cutoff, $<< decimals(cutoff) >>$.
        <% if high %>It is exceeded by << series(high) >>.
        <% else %>No value exceeds it.<% endif %>"""
        return len(self.high)
