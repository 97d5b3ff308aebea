"""The share of the possible gain in log-likelihood that a model achieves."""

from typing import Self

from srmgen.authoring import (
    AUTO_LINE,
    MOST_OBSERVATIONS,
    NOT_NEGATIVE,
    PROPORTION,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Rule,
    Story,
    could_print_as,
    decimal,
    exp,
    fraction,
    given,
    ln,
    number,
    part,
    require,
    rounded,
    step,
)
from srmgen.families.glm import rules
from srmgen.families.glm.distributions import group_likelihood

_PSEUDO = Rule(
    "Pseudo-$R^2$",
    r"""$(\ell - \ell_0)/(\ell_{\text{max}} - \ell_0)$, from the log-likelihoods of the fitted
    model, the intercept-only model and the saturated model""",
    remind=True,
)
_MAX_SCALED = Rule(
    "Max-scaled $R^2$",
    r"""$R^2 = 1 - e^{-2(\ell - \ell_0)/n}$ over its greatest value, $1 - e^{2\ell_0/n}$, for $n$
    observations and the fitted and intercept-only log-likelihoods $\ell$ and $\ell_0$""",
    remind=True,
)


class PseudoR2(Family):
    id = "glm-pseudo-r2"
    title = "Pseudo-R² from log-likelihoods"
    topic = "glm"
    syllabus = ("Frees 11.3.2", "Frees 13.3.3")
    calculator = True
    goals = ("pseudo_r2",)
    trap = """Dividing the two log-likelihoods. Pseudo-$R^2$ compares gains over the model with only
        an intercept, so it is 0 for that model and 1 for a perfect fit."""

    line: Story = AUTO_LINE
    n: int = given(least=2)
    fitted: Number

    def validate(self) -> None:
        require(
            self.null <= self.fitted < self.saturated,
            "the log-likelihoods must rise from the null model's to the fitted and the saturated.",
        )

    @part(
        "Find Frees's pseudo-$R^2$, as a proportion.",
        rule=_PSEUDO,
        title="the pseudo-$R^2$",
        points=2,
        possible=PROPORTION,
    )
    def pseudo_r2(self) -> Number:
        r"""The greatest gain is the saturated model's, which fits every response exactly.
        <% if not saturated %>It gives each outcome probability 1, so its log-likelihood is
        0.<% endif %>
        $$<< arithmetic("(fitted - null) / (saturated - null)") >>$$"""
        # This is the same ratio with `null` written once, which keeps the exact key short.
        return 1 - (self.saturated - self.fitted) / (self.saturated - self.null)

    @pseudo_r2.mistake(title="Gave the bare ratio")
    def bare_ratio(self) -> Number:
        """This is the ratio of the two log-likelihoods, and not a share of a gain."""
        return self.fitted / self.null

    @pseudo_r2.mistake(title="Divided by the wrong total", sometimes=True)
    def wrong_denominator(self) -> list[Number]:
        """Divide by the saturated model's log-likelihood minus the intercept-only model's."""
        gain = self.fitted - self.null
        by_shortfall = gain / (self.saturated - self.fitted)
        return [by_shortfall, -gain / self.null] if self.saturated else [by_shortfall]

    @pseudo_r2.mistake(title="Used another measure", sometimes=True)
    def cox_snell_form(self) -> Number:
        r"""This is $1 - e^{-2(\ell - \ell_0)/n}$, another measure than the one asked for."""
        # Rounded, since sympy turns an exponential of logarithms into high roots.
        return 1 - exp(2 * (rounded(self.null, 8) - self.fitted) / self.n)

    @step
    def null(self) -> Number:
        raise NotImplementedError

    @step
    def saturated(self) -> Number:
        return 0  # for a yes-or-no response


class OfCounts(PseudoR2):
    form = "counts"
    legend = """`fitted` is the log-likelihood of a model of `n` observations. Give the `null` and
        `saturated` log-likelihoods for a Poisson model. For a logistic one, give the number of
        `events`, or `null` alone for the max-scaled R²."""
    stem = """<< line.analyst >> fits a Poisson regression to the claim counts of << n >> policies.
        The maximized log-likelihood is $<< fitted >>$. The model with only an intercept has
        log-likelihood $<< null >>$. The saturated model has log-likelihood $<< saturated >>$."""
    check = r"""Pseudo-$R^2$ is also the share of the intercept-only model's deviance that is
        removed: $<< worked("1 - " ~ over(deviance, 2 * (saturated - null)), pseudo_r2) >>$."""

    null: Number = given(below=0)
    saturated: Number = given(most=0)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        # Counts with a mean near 1 have log-likelihoods of these sizes per observation.
        n, grid = 50 * rng.randint(4, 16), 10 if options.hard else 1
        saturated = -fraction(rng.randint(grid * n * 3 // 5, grid * n * 4 // 5), grid)
        gap = 10 * rng.randint(n * 6 // 100, n * 8 // 100)
        gain = rounded(fraction(gap * rng.randint(10 * grid, 35 * grid), 100 * grid), 1)
        null = saturated - gap
        return cls(n=n, fitted=null + gain, null=null, saturated=saturated)

    @part("Find the deviance of the fitted model.", possible=NOT_NEGATIVE, rule=rules.DEVIANCE)
    def deviance(self) -> Number:
        """Compare with the saturated model, and not with the intercept-only one.
        $$D = << arithmetic("deviance") >>$$"""
        return 2 * (self.saturated - self.fitted)

    @deviance.alternative
    def deviance_from_pseudo_r2(self) -> Number:
        return 2 * (1 - self.pseudo_r2) * (self.saturated - self.null)

    @deviance.mistake(title="Left out the factor 2")
    def no_factor_two(self) -> Number:
        """You left out the factor 2."""
        return self.deviance / 2

    @deviance.mistake(title="Took the saturated value to be 0")
    def saturated_as_zero(self) -> Number:
        """The saturated log-likelihood is 0 for a yes-or-no response, but not here."""
        return -2 * self.fitted

    @deviance.mistake(title="Compared with the null model")
    def against_the_null(self) -> Number:
        """You compared with the intercept-only model. Compare with the saturated one."""
        return 2 * (self.fitted - self.null)


class OfEvents(PseudoR2):
    form = "events"
    stem = """<< line.analyst >> fits a logistic regression for whether a policy has a claim. Of
        the << n >> policies in the data, << events >> had a claim. The maximized log-likelihood
        is $<< fitted >>$."""

    n: int = given(least=2, most=MOST_OBSERVATIONS)
    events: int = given(above=0, below="n")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n = 100 * rng.randint(2, 9)
        events = n * rng.randrange(10, 45, 1 if options.hard else 5) // 100
        null = group_likelihood(number(events), number(n))
        fitted = rounded(null * fraction(rng.randint(68, 90), 100), 1)
        return cls(n=n, events=events, fitted=fitted)

    @step
    def share(self) -> Number:
        return fraction(self.events, self.n)

    @part(
        "Find the maximized log-likelihood of the model with only an intercept.",
        title="the intercept-only log-likelihood",
        possible=Possible(high=0),
        rule=rules.GROUP_LIKELIHOOD,
    )
    def null(self) -> Number:
        r"""That model gives every policy the observed share, $<< share >>$, as its probability.
        $$\ell_0 = << arithmetic("events * ln(share) + (n - events) * ln(1 - share)") >>$$"""
        return group_likelihood(number(self.events), number(self.n))

    @null.alternative
    def null_per_policy(self) -> Number:
        share = fraction(self.events, self.n)
        return self.n * (share * ln(share) + (1 - share) * ln(1 - share))

    @null.alternative
    def null_from_counts(self) -> Number:
        counts = (self.events, self.n - self.events)
        return sum(count * ln(count) for count in counts) - self.n * ln(self.n)

    @null.mistake(title="Assumed even odds")
    def even_odds(self) -> Number:
        """You used a probability of 0.5. The intercept fits the observed share."""
        return -self.n * ln(2)

    @null.mistake(title="Counted only the events")
    def events_only(self) -> Number:
        """The policies without a claim add to the log-likelihood too."""
        return self.events * ln(self.share)


class MaxScaled(PseudoR2):
    form = "max-scaled"
    goals = ("max_scaled",)
    stem = """<< line.analyst >> fits a logistic regression to << n >> policies, for whether each
        has a claim. The maximized log-likelihood is $<< fitted >>$. The model with only an
        intercept has log-likelihood $<< null >>$."""
    trap = """Stopping before the scaling. For a yes-or-no response even a perfect fit leaves the
        unscaled measure below 1."""

    null: Number = given(below=0)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n, spacing = 100 * rng.randint(2, 9), 1 if options.hard else 10
        null = -fraction(n * rng.randrange(350, 680, spacing), 1000)
        gain = fraction(n * rng.randrange(40, 150, spacing), 1000)
        return cls(n=n, fitted=null + gain, null=null)

    def validate(self) -> None:
        super().validate()
        even_odds = -self.n * ln(2)
        require(
            self.null >= even_odds or could_print_as(even_odds, self.null),
            f"null must be at least -n ln 2, which is {decimal(even_odds, 4)}: for a yes-or-no "
            "response, an intercept fits no worse than even odds.",
        )

    @step
    def unscaled(self) -> Number:
        return 1 - exp(-2 * (self.fitted - self.null) / self.n)

    @step
    def greatest(self) -> Number:
        return 1 - exp(2 * self.null / self.n)

    @part(
        "Find Frees's max-scaled $R^2$, which is 1 for a perfect fit, as a proportion.",
        title="the max-scaled $R^2$",
        points=2,
        possible=PROPORTION,
        rule=_MAX_SCALED,
    )
    def max_scaled(self) -> Number:
        r"""$$R^2 = << arithmetic("unscaled") >>$$
        A perfect fit has log-likelihood 0, and would reach
        $$R^2_{\text{max}} = << arithmetic("greatest") >>$$
        $$R^2 / R^2_{\text{max}} = << arithmetic("max_scaled") >>$$"""
        return self.unscaled / self.greatest

    @max_scaled.convention(
        """This follows the formula as Frees prints it, without a square in the numerator. The
        usual measure has the square, so that a perfect fit scores 1.""",
        is_right=True,
    )
    def as_frees_prints_it(self) -> Number:
        return (1 - exp((self.null - self.fitted) / self.n)) / self.greatest

    @max_scaled.mistake(title="Did not scale")
    def not_scaled(self) -> Number:
        """This is the unscaled measure. Divide it by its greatest value."""
        return self.unscaled

    @max_scaled.mistake(title="Gave the pseudo-$R^2$")
    def gave_pseudo_r2(self) -> Number:
        """This is the pseudo-$R^2$, which is another measure."""
        return 1 - self.fitted / self.null
