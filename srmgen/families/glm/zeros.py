"""Claim counts with more zeros than a Poisson distribution has."""

from typing import Literal, Self

from srmgen.authoring import (
    AUTO_LINE,
    NOT_NEGATIVE,
    PROPORTION,
    Family,
    Number,
    Options,
    Rng,
    Rule,
    Story,
    exp,
    fraction,
    given,
    part,
    step,
)
from srmgen.families.glm import rules
from srmgen.families.glm.distributions import poisson

_SWAPPED = """You used the hurdle model. In a zero-inflated one, the Poisson part keeps its zeros
    and is not rescaled."""
_NOT_RENORMALIZED = r"""You treated the model as zero-inflated. Past the hurdle, a count cannot be
    0, so divide by $1 - e^{-\mu}$."""
_POISSON_ONLY = r"You left out $1 - \pi$, the probability that the Poisson part applies."

_INFLATED = Rule(
    "Zero-inflated model",
    r"""$P(Y = 0) = \pi + (1 - \pi) g(0)$ and otherwise $P(Y = k) = (1 - \pi) g(k)$, where $\pi$ is
    the weight of the point mass and $g$ gives the Poisson probabilities""",
)
_HURDLE = Rule(
    "Hurdle model",
    r"""$P(Y = 0) = \pi$ and otherwise $P(Y = k) = (1 - \pi) g(k) / [1 - g(0)]$, where $g$ gives the
    Poisson probabilities""",
)
_INFLATED_MOMENTS = Rule(
    "Zero-inflated Poisson moments",
    r"""$E(Y) = (1 - \pi)\mu$ and $\text{Var}(Y) = (1 - \pi)(\mu + \mu^2) - E(Y)^2$, for the weight
    $\pi$ of the point mass and the Poisson mean $\mu$""",
)
_HURDLE_MEAN = Rule(
    "Hurdle Poisson mean",
    r"$E(Y) = (1 - \pi)\mu / (1 - e^{-\mu})$, where $\pi = P(Y = 0)$ and $\mu$ is the Poisson mean",
)


class CountVariants(Family):
    id = "glm-count-variants"
    title = "A zero-inflated or hurdle count"
    topic = "glm"
    syllabus = ("Frees 12.4",)
    calculator = True
    legend = """`model` is `zero-inflated` or `hurdle`, `share` is the probability π of its zero
        part, and `mu` is the Poisson parameter. The probability asked for is that of `count`."""
    fixable = ("model",)
    goals = ("zero", "probability", "mean")
    stem = r"""<< line.analyst >> uses a << model >> Poisson model for yearly claim counts.
        <% if is_hurdle %>One << line.subject >> fails to clear the hurdle, and so has no claims,
        with probability $\pi = << share >>$. Past the hurdle, the count is Poisson with
        parameter $\mu = << mu >>$, truncated at zero.
        <% else %>For one << line.subject >>, the point mass at zero has weight $\pi = << share >>$.
        The Poisson component has mean $\mu = << mu >>$.<% endif %>"""
    check = r"""<% if is_hurdle %>Given that there is a claim, the mean count is
        $<< decimals(mean / (1 - share)) >>$, which must be above both 1 and $\mu$.<%
        elif share == 0 %>No zeros are added, so the variance equals the mean, as for any
        Poisson.<% else %>The
        variance is above the mean, as it must be when zeros are added to a Poisson.<% endif %>"""
    trap = """Mixing up the two models. A zero-inflated model has two sources of zeros, and a hurdle
        model has one."""

    line: Story = AUTO_LINE
    model: Literal["zero-inflated", "hurdle"]
    share: Number = given(least=0, below=1)
    mu: Number = given(above=0)
    count: int = given(1, least=1, most=200)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        return cls(
            model=rng.choice(("zero-inflated", "hurdle")),
            share=fraction(rng.randrange(15, 66, 1 if options.hard else 5), 100),
            mu=fraction(rng.choice([k for k in range(5, 23) if k != 10]), 10),
            count=rng.randint(1, 3 if options.hard else 2),
        )

    @step
    def is_hurdle(self) -> bool:
        return self.model == "hurdle"

    def weight(self, hurdle: bool) -> Number:
        """What multiplies the Poisson probability of each positive count."""
        return (1 - self.share) / (1 - exp(-self.mu) if hurdle else 1)

    @step
    def plain_poisson(self) -> Number:
        return poisson(self.mu, self.count)

    @part(
        "Find the probability that this << line.subject >> has no claims.",
        title="the probability of zero",
        possible=PROPORTION,
        rule=(_INFLATED, rules.POISSON),
        demand="one-step",
    )
    def zero(self) -> Number | None:
        r"""A zero comes from the point mass, or from the Poisson component.
        $$P(Y = 0) = << arithmetic("zero") >>$$"""
        return None if self.is_hurdle else self.share + (1 - self.share) * exp(-self.mu)

    @zero.mistake(title="Left out the Poisson zeros")
    def no_poisson_zeros(self) -> Number:
        """The Poisson component gives zeros too. Add them."""
        return self.share

    @zero.mistake(title="Did not weight the Poisson zeros")
    def unweighted_zeros(self) -> Number:
        r"""You added all of $e^{-\mu}$. Weight it by $1 - \pi$."""
        return self.share + exp(-self.mu)

    @zero.mistake(title="Left out the point mass")
    def no_point_mass(self) -> Number:
        """These are the zeros of the Poisson component alone. Add the point mass."""
        return self.zero - self.share

    @part(
        """Find the probability that this << line.subject >> has exactly << count >>
        claim<< "s" if count > 1 else "" >>.""",
        points=2,
        rule=lambda self: (_HURDLE if self.is_hurdle else _INFLATED, rules.POISSON),
        possible=PROPORTION,
    )
    def probability(self) -> Number:
        r"""<% if is_hurdle %>The positive Poisson probabilities add up to $1 - e^{-\mu}$, and are
        rescaled to add up to $1 - \pi$.<% else %>A positive count can come only from the Poisson
        component, which has weight $1 - \pi$.<% endif %>
        For a plain Poisson count, the probability of << count >> is
        $$g(<< count >>) = << arithmetic("plain_poisson") >>$$
        $$P(Y = << count >>) = << arithmetic("probability") >>$$"""
        return self.weight(self.is_hurdle) * self.plain_poisson

    @probability.mistake(_SWAPPED, title="Used the hurdle model")
    def swapped_models(self) -> Number | None:
        return None if self.is_hurdle else self.weight(hurdle=True) * self.plain_poisson

    @probability.mistake(_NOT_RENORMALIZED, title="Did not rescale past the hurdle")
    def not_renormalized(self) -> Number | None:
        return self.weight(hurdle=False) * self.plain_poisson if self.is_hurdle else None

    @probability.mistake(_POISSON_ONLY, title="Used the Poisson part alone")
    def poisson_only(self) -> Number:
        return self.probability / (1 - self.share)

    @part(
        "Find the expected number of claims for this << line.subject >>.",
        possible=NOT_NEGATIVE,
        rule=lambda self: _HURDLE_MEAN if self.is_hurdle else _INFLATED_MOMENTS,
        demand="one-step",
    )
    def mean(self) -> Number:
        """Zeros add nothing to a mean, so the factor that multiplies each positive Poisson
        probability multiplies the Poisson mean too. $$E(Y) = << arithmetic("mean") >>$$"""
        return self.weight(self.is_hurdle) * self.mu

    @mean.mistake(_SWAPPED, title="Used the hurdle model", name="swapped-models")
    def hurdle_mean(self) -> Number | None:
        return None if self.is_hurdle else self.weight(hurdle=True) * self.mu

    @mean.mistake(
        _NOT_RENORMALIZED, title="Did not rescale past the hurdle", name="not-renormalized"
    )
    def zero_inflated_mean(self) -> Number | None:
        return self.weight(hurdle=False) * self.mu if self.is_hurdle else None

    @mean.mistake(_POISSON_ONLY, title="Used the Poisson part alone", name="poisson-only")
    def poisson_mean(self) -> Number:
        return self.mean / (1 - self.share)

    @part(
        "Find the variance of the number of claims for this << line.subject >>.",
        possible=NOT_NEGATIVE,
        rule=_INFLATED_MOMENTS,
    )
    def variance(self) -> Number | None:
        r"""The Poisson component has second moment $\mu + \mu^2$, and the point mass has 0.
        $$\text{Var}(Y) = << arithmetic("variance") >>$$"""
        if self.is_hurdle:
            return None
        return (1 - self.share) * (self.mu + self.mu**2) - self.mean**2

    @variance.alternative
    def variance_from_mean(self) -> Number:
        return self.mean * (1 + self.share * self.mu)

    @variance.mistake(title="Took the mean for the variance")
    def variance_is_mean(self) -> Number:
        """The variance equals the mean only for a plain Poisson count."""
        return self.mean

    @variance.mistake(title="Gave the second moment")
    def second_moment(self) -> Number:
        """This is the second moment. Subtract the square of the mean."""
        return (1 - self.share) * (self.mu + self.mu**2)
