"""The Dickey-Fuller test, and the changing variance of ARCH and GARCH models."""

from typing import Literal, Self

from srmgen.authoring import (
    LEVELS,
    MOST_OBSERVATIONS,
    NO_SERIES,
    NOT_NEGATIVE,
    Choice,
    Cutoffs,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Vector,
    conclusion_at,
    cutoff_table,
    fraction,
    given,
    part,
    require,
    rounded,
    step,
)
from srmgen.families.time_series import rules
from srmgen.families.time_series.common import POSITIVE, SHORT

# The large-sample percentiles of the Dickey-Fuller statistic.
CUTOFFS = {
    "constant": Cutoffs((Vector([-257, -286, -312, -343]) / 100).entries, 2),
    "trend": Cutoffs((Vector([-313, -341, -366, -396]) / 100).entries, 2),
}


class UnitRootOrVolatility(Family):
    id = "ts-unit-root-volatility"
    title = "Unit roots and changing volatility"
    topic = "time-series"
    calculator = True
    legend = """`phi` and `se` are the lagged value's coefficient and standard error from `n`
        observations, with `terms` `constant` or `trend`. Or `w`, `gamma` and the latest `shock`
        give an ARCH model, to which GARCH adds `delta` and the `latest` variance."""


class DickeyFuller(UnitRootOrVolatility):
    form = "dickey-fuller"
    syllabus = ("Frees 9.4",)
    stem = r"""<< story.tracking >> To test for a unit root, the regression
        $$y_t = \beta_0 + <% if terms == "trend" %>\beta_1 t + <% endif %>\phi y_{t-1}
        + \varepsilon_t$$ is fitted to << n >> observations. The estimate is
        $\hat\phi = << phi >>$, with standard error $<< se >>$. The Dickey–Fuller test has these
        critical values. << critical_table >>"""
    trap = r"""Using the $t$ ratio that a regression program prints. It tests $\phi = 0$; a unit
        root is $\phi = 1$, and its test has critical values of its own."""

    story: Story = NO_SERIES
    phi: Number = given(**SHORT)
    se: Number = given(**POSITIVE)
    n: int = given(120, least=10, most=MOST_OBSERVATIONS)
    terms: Literal["constant", "trend"] = "trend"

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        terms, n = rng.choice(("constant", "trend")), rng.randrange(100, 161, 4)
        ratio = CUTOFFS[terms].draw_statistic(rng, 20 if options.hard else 10)
        # In a real fit, se squared is near (1 - phi squared) / n, which settles its size.
        grid = 500 if options.hard else 200
        se = rounded(-2 * ratio / (n + ratio**2) * grid, 0) / grid
        phi = 1 + ratio * se
        return cls(phi=phi, se=se, n=n, terms=terms)

    @step
    def critical_table(self) -> str:
        rows = {"No time trend": CUTOFFS["constant"], "With a time trend": CUTOFFS["trend"]}
        return cutoff_table("Significance level", rows)

    @step
    def cutoffs(self) -> Cutoffs:
        return CUTOFFS[self.terms]

    @part(
        "Find the Dickey–Fuller test statistic.",
        title="the test statistic",
        possible=lambda self: Possible(likely=(self.statistic - 3, self.statistic + 3), spread=1.5),
        rule=rules.DICKEY_FULLER,
    )
    def statistic(self) -> Number:
        r"""The null hypothesis is a unit root, $\phi = 1$, so measure the estimate from 1.
        $$<< arithmetic("statistic") >>$$"""
        return (self.phi - 1) / self.se

    @statistic.mistake(sometimes=True)
    def tested_against_zero(self) -> Number:
        """You tested whether the coefficient is 0. A unit root makes it 1."""
        return self.phi / self.se

    @part(
        """At which of the listed levels does the test give evidence that the series is
        stationary<% if terms == "trend" %> around a trend<% endif %>?""",
        options=lambda self: self.cutoffs.conclusions("There is evidence", "There is no evidence"),
        rule=rules.UNIT_ROOT_TEST,
    )
    def conclusion(self) -> Choice:
        """Evidence of stationarity means rejecting the unit root, which takes a statistic
        below the critical value. The regression has << "a" if terms == "trend" else "no" >> time
        trend. In that row, $<< decimals(statistic) >>$ is << cutoffs.comparison(statistic) >>."""
        return self.cutoffs.conclusion(self.statistic)

    @conclusion.mistake(title="Reversed the hypotheses")
    def reversed_null(self) -> Choice:
        """You took stationarity for the null hypothesis. The null is a unit root, and only a
        statistic below the critical value is evidence against it."""
        return conclusion_at(0 if self.conclusion == conclusion_at(len(LEVELS)) else len(LEVELS))

    @conclusion.mistake(title="Read the wrong row", sometimes=True)
    def wrong_row(self) -> Choice:
        """You used the wrong row. It depends on whether the regression has a time trend."""
        return CUTOFFS["constant" if self.terms == "trend" else "trend"].conclusion(self.statistic)


class Volatility(UnitRootOrVolatility):
    form = "volatility"
    syllabus = ("Frees 9.5",)
    goals = ("next_variance", "long_run")
    stem = r"""An actuary models the monthly return on the fund behind a variable annuity, in
        percent. The shock $\varepsilon_t$ is the return less its mean. The variance of a
        shock, given the past, follows the << "GARCH(1, 1)" if delta else "ARCH(1)" >> model
        $$\sigma_t^2 = << w >> + << gamma >> \varepsilon_{t-1}^2<% if delta %>
        + << delta >> \sigma_{t-1}^2<% endif %>.$$"""
    check = r"""Putting $<< decimals(long_run) >>$ for each squared term on the right of the model
        gives the same number back on the left."""
    trap = """Letting a negative shock lower the variance. The shock is squared, so a fall raises
        the variance just as much as a rise does."""

    w: Number = given(**POSITIVE)
    gamma: Number = given(least=0, rational=True)
    shock: Number = given(**SHORT)
    delta: Number = given(0, least=0, rational=True)
    latest: Number = given(0, **SHORT)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        long_run, grid = rng.randint(10, 25), 1 if options.hard else 5
        shock = fraction(rng.randint(4, 16) if options.hard else 2 * rng.randint(2, 8), 2)
        shock *= rng.choice((1, -1))
        if rng.chance(1, 4):
            gamma = fraction(rng.randrange(20, 46, grid), 100)
            return cls(w=long_run * (1 - gamma), gamma=gamma, shock=shock)
        gamma = fraction(rng.randrange(10, 26, grid), 100)
        rest = fraction(rng.randrange(5, 21, grid), 100)
        latest = long_run + rng.nonzero(5)
        return cls(
            w=long_run * rest, gamma=gamma, shock=shock, delta=1 - gamma - rest, latest=latest
        )

    def validate(self) -> None:
        require(self.gamma + self.delta < 1, "gamma and delta must add up to less than 1.")
        require(not self.delta or self.latest >= self.w, "give latest, a variance of at least w.")

    @part(
        r"""In the latest month, $T$, the shock was $\varepsilon_T = << shock >>$<% if delta %> and
        the conditional variance was $\sigma_T^2 = << latest >>$<% endif %>. Find next month's
        conditional variance, $\sigma_{T+1}^2$.""",
        possible=NOT_NEGATIVE,
        rule=rules.GARCH,
        demand="one-step",
    )
    def next_variance(self) -> Number:
        r"""Put the latest month's values into the model, with the shock squared.
        $$\sigma_{T+1}^2
        = << arithmetic("next_variance" if delta else "w + gamma * shock**2") >>$$"""
        return self.w + self.gamma * self.shock**2 + self.delta * self.latest

    @next_variance.mistake(title="Did not square the shock")
    def unsquared_shock(self) -> Number:
        """You did not square the shock."""
        return self.w + self.gamma * self.shock + self.delta * self.latest

    @next_variance.mistake(title="Left out the variance term")
    def no_delta(self) -> Number | None:
        """You left out the term for the latest variance."""
        return self.w + self.gamma * self.shock**2 if self.delta else None

    @part(
        "Find the long-run (unconditional) variance of the shocks.",
        title="the long-run variance",
        possible=NOT_NEGATIVE,
        rule=rules.GARCH_LONG_RUN,
        demand="one-step",
    )
    def long_run(self) -> Number:
        """In the long run, every squared term in the model has the same mean $v$. Solve
        $v = << w >> + << gamma >> v<% if delta %> + << delta >> v<% endif %>$.
        $$v = << arithmetic("long_run" if delta else "w / (1 - gamma)") >>$$"""
        return self.w / (1 - self.gamma - self.delta)

    @long_run.mistake(title="Left out the variance term", name="no-delta")
    def no_delta_in_the_long_run(self) -> Number | None:
        """Take both coefficients from 1, not just the shock's."""
        return self.w / (1 - self.gamma) if self.delta else None

    @long_run.mistake(title="Squared the coefficients", sometimes=True)
    def squared_coefficients(self) -> Number:
        """You squared the coefficients, as for an AR(1) model. These already multiply squares."""
        return self.w / (1 - self.gamma**2 - self.delta**2)
