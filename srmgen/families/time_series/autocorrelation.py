"""Sample autocorrelations, and whether they are too large for white noise."""

from operator import mul
from typing import Self

from srmgen.authoring import (
    MOST_OBSERVATIONS,
    MOST_VALUES,
    NO_SERIES,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Vector,
    decimal_cells,
    fraction,
    given,
    mean,
    numbered_table,
    part,
    require,
    sqrt,
    step,
    sum_of_products,
    sum_of_squares,
)
from srmgen.families.time_series import rules
from srmgen.families.time_series.common import (
    SHORT,
    autocorrelation_of,
    by_time,
    draw_deviations,
    draw_level,
    lagged_pairs,
    require_short,
    within_range,
)


class Autocorrelations(Family):
    id = "ts-autocorrelation"
    title = "Sample autocorrelations"
    topic = "time-series"
    legend = """`series` holds the observations in time order, and `lag` is the lag asked for. Or
        `autocorrelations` holds those at lags 1, 2, ... of a series of `n` observations."""

    story: Story = NO_SERIES


class FromSeries(Autocorrelations):
    form = "series"
    syllabus = ("Frees 8.1",)
    prose_helpers = (by_time,)
    stem = """<< story.tracking >> << by_time({"$y_t$": series}) >>"""
    check = """The deviations from the mean add up to zero, and an autocorrelation lies between
        $-1$ and $1$."""
    trap = """Using a calculator's correlation key on the lagged pairs. It gives each column its own
        mean and spread, and so a different number."""

    series: Vector = given(length=(3, MOST_VALUES), varies=True, **SHORT)
    lag: int = given(1, least=1, below="n")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n, limit = (rng.randint(7, 8), 9) if options.hard else (rng.randint(5, 6), 6)
        series = Vector(draw_deviations(rng, n, limit)) + draw_level(rng, options)
        return cls(series=series, lag=rng.randint(1, 3 if options.hard else 2))

    def validate(self) -> None:
        require_short(self)

    def is_degenerate(self) -> bool:
        return abs(self.autocorrelation) < fraction(1, 10)

    @step
    def n(self) -> int:
        return len(self.series)

    @step
    def centered(self) -> Vector:
        return self.series - self.average

    @step
    def pairs(self) -> tuple[Vector, Vector]:
        return lagged_pairs(self.centered, self.lag)

    @part(
        r"Find the sample mean $\bar y$.",
        title="the sample mean",
        possible=lambda self: within_range(self.series),
    )
    def average(self) -> Number:
        r"""$$\bar y = << arithmetic("average") >>$$"""
        return mean(self.series)

    @part(
        "Find $r_{<< lag >>}$, the sample autocorrelation at lag << lag >>.",
        points=2,
        possible=Possible(-1, 1, likely=(fraction(-9, 10), fraction(9, 10))),
        rule=rules.AUTOCORRELATION,
    )
    def autocorrelation(self) -> Number:
        r"""Subtract the mean from each value. << by_time({"$y_t - \\bar y$": centered}) >>
        Multiply each deviation by the one at time $t - << lag >>$, and add.
        <% set products = pairs[0].dot(pairs[1]) %>$$<< worked(dot(*pairs)[0], products) >>$$
        Divide by the sum of all << n >> squared deviations.
        $$r_{<< lag >>} = << worked(over(products, squares(centered)[-1]),
            over(products, centered.squared_length), autocorrelation) >>$$"""
        return autocorrelation_of(self.centered, self.lag)

    @autocorrelation.mistake(title="Correlated the lagged pairs", sometimes=True)
    def pearson_on_pairs(self) -> Number:
        """This is the ordinary correlation of the lagged pairs. Use one mean and one sum of
        squares, both from the whole series."""
        earlier, later = self.pairs
        spreads = sum_of_squares(earlier) * sum_of_squares(later)
        return sum_of_products(earlier, later) / sqrt(spreads)

    @autocorrelation.mistake(title="Shortened the denominator", sometimes=True)
    def short_denominator(self) -> list[Number]:
        """Your denominator has only as many terms as the numerator. It needs every observation."""
        earlier, later = self.pairs
        return [earlier.dot(later) / side.squared_length for side in (later, earlier) if any(side)]

    @autocorrelation.mistake(title="Used another lag")
    def wrong_lag(self) -> Number:
        """You paired values at another lag than the one asked for."""
        return autocorrelation_of(self.centered, self.lag - 1 or 2)

    @autocorrelation.mistake(title="Did not center")
    def no_centering(self) -> Number:
        """You multiplied the values themselves. Subtract the mean first."""
        return autocorrelation_of(self.series, self.lag)


def could_occur(autocorrelations: Vector) -> bool:
    """Whether some series has these autocorrelations: their matrix must be positive definite."""
    # The Durbin-Levinson recursion, in floats: exact fractions would take minutes for many lags.
    values, unexplained = [float(r) for r in autocorrelations], 1.0
    weights: list[float] = []
    for lag, r in enumerate(values):
        partial = (r - sum(map(mul, weights, reversed(values[:lag])))) / unexplained
        unexplained *= 1 - partial**2
        if unexplained < 1e-12:
            return False
        weights = [*(a - partial * b for a, b in zip(weights, weights[::-1], strict=True)), partial]
    return True


class Significance(Autocorrelations):
    form = "significance"
    syllabus = ("Frees 8.1", "Frees 8.2")
    calculator = True
    stem = """<< story.tracking >> These sample autocorrelations come from << n >> observations.
        << by_lag >> An autocorrelation is called significant if it is more than two standard
        errors from zero."""
    trap = """Passing over negative autocorrelations. A large negative one is just as strong
        evidence against white noise as a large positive one."""

    n: int = given(least=5, most=MOST_OBSERVATIONS)
    autocorrelations: Vector = given(length=(1, MOST_VALUES), above=-1, below=1, rational=True)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n = rng.choice((60, 72, 80, 96, 108, 120) if options.hard else (64, 81, 100, 144))
        edge, large = round(200 / n**0.5), rng.randint(1, 5)
        sizes = [edge + rng.randint(2, 12) for _ in range(large)]
        sizes += [rng.randint(2, edge - 2) for _ in range(6 - large)]
        # They tend to fade as the lag grows.
        sizes.sort(key=lambda size: rng.randint(0, 15) - size)
        values = Vector(size * rng.choice((1, 1, -1)) for size in sizes) / 100
        return cls(n=n, autocorrelations=values)

    def validate(self) -> None:
        require(could_occur(self.autocorrelations), "autocorrelations: no series has these.")

    def is_degenerate(self) -> bool:
        return not could_occur(self.autocorrelations)

    @step
    def by_lag(self) -> str:
        cells = decimal_cells(self.autocorrelations)
        return numbered_table("Lag $k$", {"$r_k$": cells})

    @step
    def significant_lags(self) -> list[int]:
        return [lag for lag, r in enumerate(self.autocorrelations, 1) if abs(r) > self.cutoff]

    @part(
        "How far from zero must an autocorrelation be to count as significant?",
        boundary=True,
        possible=Possible(0, 1),
        rule=rules.AUTOCORRELATION_ERROR,
    )
    def cutoff(self) -> Number:
        """Take two standard errors, which are the same at every lag.
        $$<< arithmetic("cutoff") >>$$"""
        return 2 / sqrt(self.n)

    @cutoff.mistake(title="Used one standard error", sometimes=True)
    def one_standard_error(self) -> Number:
        """This uses one standard error. The rule asks for two."""
        return 1 / sqrt(self.n)

    @cutoff.mistake(title="Left out the square root", sometimes=True)
    def no_square_root(self) -> Number:
        """You divided by the number of observations, not by its root."""
        return fraction(2, self.n)

    @part(
        "How many of the listed autocorrelations are significant?",
        title="the number of significant lags",
        possible=lambda self: Possible(0, len(self.autocorrelations), whole=True),
        rule=rules.AUTOCORRELATION_ERROR,
    )
    def count(self) -> int:
        """Compare each $|r_k|$ with $<< decimals(cutoff) >>$. It is larger at
        <% if count > 1 %>lags <% elif count %>lag <% else %>no lag<% endif
        %><< significant_lags | join(", ") >>, so the count is $<< count >>$."""
        return len(self.significant_lags)

    @count.mistake(title="Ignored the negative ones", sometimes=True)
    def ignored_negatives(self) -> int:
        """You counted only the positive ones. Compare their sizes."""
        return len([r for r in self.autocorrelations if r > self.cutoff])
