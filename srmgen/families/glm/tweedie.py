"""The Tweedie distribution: a Poisson number of gamma claims."""

from math import gcd
from typing import Self

from srmgen.errors import require
from srmgen.exact.compare import exp, rounded
from srmgen.exact.numbers import Number, Power, fraction
from srmgen.exact.traced import traceable
from srmgen.families.glm.distributions import NO_DISPERSION, VARIANCE_UNIT
from srmgen.families.glm.lines import InLine, draw_line
from srmgen.problem import NOT_NEGATIVE, PROPORTION, Options, Possible, Rng, part

# By the denominator of the power, in tenths: the mean is a power of one, so that roots are exact.
_ROOTS = {2: (12, 14, 15, 16, 18, 20, 22, 24, 25, 30, 35, 40), 3: (20, 30), 4: (20,), 5: (20,)}
_MAX_SIZE = 10**6
_MAX_ROOT = 10
_RATE = r"\lambda = \mu^{2 - p}/[\phi\,(2 - p)]"


@traceable("^")
def _raised(base: Number, power: Number) -> Number:
    # Sympy can take minutes to simplify a high root.
    is_simple = base.is_Rational and power.is_Rational and power.q <= _MAX_ROOT
    return base**power if is_simple else Power(base, power)


class _Tweedie(InLine):
    id = "glm-tweedie"
    title = "A Tweedie loss"


class Tweedie(_Tweedie):
    form = "power"
    legend = """Give the mean `mu`, the `dispersion` and the `power`; or the Poisson mean `rate`
        with the `shape` and `scale` of the gamma claim sizes."""
    goals = ("variance", "zero")
    stem = r"""<< words.insurer >> models yearly losses, in thousands of dollars, by a Tweedie GLM
        with power $p = << power >>$ and dispersion $\phi = << dispersion >>$. One << words.risk >>
        has the fitted mean $\mu = << mu >>$."""
    trap = r"""Taking $e^{-\mu}$ for the probability of no loss. The mean $\mu$ is an amount of
        money, and $\lambda$ is the expected number of claims."""

    mu: Number
    dispersion: Number
    power: Number

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        index = rng.choice((2, 3, 4, 5, 5) if options.hard else (2, 2, 2, 4))
        power = 1 + fraction(rng.choice([k for k in range(1, index) if gcd(k, index) == 1]), index)
        mu = fraction(rng.choice(_ROOTS[index]), 10) ** index
        rate = fraction(rng.randint(4, 40), 20)
        dispersion = rounded(2 * _raised(mu, 2 - power) / (rate * (2 - power)), 0) / 2
        return cls(line=draw_line(rng), mu=mu, dispersion=dispersion, power=power)

    def validate(self) -> None:
        require(0 < self.mu < _MAX_SIZE, f"mu must be positive, and below {_MAX_SIZE:,}.")
        self.require_positive("dispersion")
        require(1 < self.power < 2, "power must be between 1 and 2.")

    @part(
        f"Find the variance of this << words.risk >>'s yearly loss, in {VARIANCE_UNIT}.",
        possible=NOT_NEGATIVE,
        work=r"""The variance function is $\mu^p$, between the Poisson's and the gamma's.
        $$\phi\, \mu^p = << worked(tex(dispersion) ~ " \\times " ~ tex(mu)
            ~ "^{" ~ tex(power) ~ "}", variance) >>$$""",
    )
    def variance(self) -> Number:
        return self.dispersion * _raised(self.mu, self.power)

    @variance.mistake(NO_DISPERSION, title="Left out the dispersion")
    def no_dispersion(self) -> Number:
        return _raised(self.mu, self.power)

    @variance.mistake(
        r"You used the Poisson's or the gamma's power. Raise $\mu$ to $p$.",
        title="Used the wrong variance function",
    )
    def wrong_power(self) -> list[Number]:
        return [self.dispersion * self.mu, self.dispersion * self.mu**2]

    @part(
        f"Find the expected number of claims for this << words.risk >>, ${_RATE}$.",
        title="the expected number of claims",
        possible=NOT_NEGATIVE,
        work=r"""The expected number of claims is the Poisson mean.
        $$\lambda = << worked(over(tex(mu) ~ "^{" ~ tex(2 - power) ~ "}",
            product(dispersion, 2 - power)), rate) >>$$""",
    )
    def rate(self) -> Number:
        return _raised(self.mu, 2 - self.power) / (self.dispersion * (2 - self.power))

    @rate.mistake(
        r"You used $\mu$, which is the expected loss and not the expected count.",
        title="Took the mean loss for the rate",
    )
    def mean_as_rate(self) -> Number | None:
        # A larger mean would make the probability of no loss print as 0, which names no mistake.
        return self.mu if self.mu < 7 else None

    @part(
        f"""The loss is a sum of gamma claims, whose number is Poisson with mean ${_RATE}$. Find the
        probability that this << words.risk >> has no loss in a year.""",
        title="the probability of zero",
        possible=PROPORTION,
        work=r"""A gamma claim is never 0, so the loss is 0 only when there are no claims.
        $$e^{-\lambda} = << worked("e^{-" ~ decimals(rate) ~ "}", zero) >>$$""",
    )
    def zero(self) -> Number:
        return exp(-self.rate)

    @zero.mistake(
        r"This is $\lambda$. The Poisson probability of 0 is $e^{-\lambda}$.",
        title="Gave the claim rate",
    )
    def gave_rate(self) -> Number:
        return self.rate

    @zero.mistake("This is the probability of at least one claim.", title="Gave the complement")
    def complement(self) -> Number:
        return 1 - self.zero


class Compound(_Tweedie):
    form = "compound"
    goals = ("variance",)
    stem = r"""<< words.insurer >> finds that the yearly number of claims of a << words.risk >> is
        Poisson with mean $\lambda = << rate >>$. Claim sizes, in thousands of dollars, are
        independent of it and of each other. They are gamma with shape $\alpha = << shape >>$ and
        scale $\theta = << scale >>$, and so have mean $\alpha\theta$ and variance $\alpha\theta^2$.
        The yearly loss then has a Tweedie distribution."""
    check = """The power lies between 1, for a Poisson count, and 2, for a gamma amount."""
    trap = """Counting only the variance of the claim sizes. The number of claims is random too."""

    rate: Number
    shape: Number
    scale: Number

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        grid = 20 if options.hard else 10
        return cls(
            line=draw_line(rng),
            rate=fraction(rng.randint(grid // 5, 2 * grid), grid),
            shape=fraction(rng.choice((1, 3, 4, 5, 6, 8) if options.hard else (3, 4, 6, 8)), 2),
            scale=rng.randint(2, 9),
        )

    def validate(self) -> None:
        self.require_positive("rate", "shape", "scale")

    @part(
        r"Find the mean of the yearly loss, in thousands of dollars.",
        possible=NOT_NEGATIVE,
        work=r"""Multiply the expected count by the expected size.
        $$\mu = \lambda\alpha\theta = << worked(product(rate, shape, scale), mean) >>$$""",
    )
    def mean(self) -> Number:
        return self.rate * self.shape * self.scale

    @mean.mistake(
        "This is the mean of one claim. Multiply by the expected number of claims.",
        title="Gave the mean of one claim",
    )
    def one_claim(self) -> Number:
        return self.shape * self.scale

    @part(
        f"Find the variance of the yearly loss, in {VARIANCE_UNIT}.",
        points=2,
        possible=NOT_NEGATIVE,
        work=r"""A compound Poisson variance is $\lambda$ times the second moment of one claim.
        $$\lambda\,(\alpha\theta^2 + (\alpha\theta)^2) = << worked(tex(rate) ~ "("
            ~ added([shape * scale ** 2, (shape * scale) ** 2]) ~ ")", variance) >>$$""",
    )
    def variance(self) -> Number:
        return self.rate * self.shape * (1 + self.shape) * self.scale**2

    @variance.alternative
    def from_the_mean(self) -> Number:
        return self.mean * self.scale * (1 + self.shape)

    @variance.mistake(
        "You used the variance of a claim. Use its second moment.",
        title="Treated the count as fixed",
    )
    def fixed_count(self) -> Number:
        return self.rate * self.shape * self.scale**2

    @variance.mistake(
        "You used the squared mean of a claim. Add the variance of a claim to it.",
        title="Treated the claim size as fixed",
    )
    def fixed_size(self) -> Number:
        return self.rate * (self.shape * self.scale) ** 2

    @part(
        r"Find the Tweedie power $p$, which satisfies $\alpha = (2 - p)/(p - 1)$.",
        title="the Tweedie power",
        possible=Possible(1, 2, spread=0.2),
        work=r"""Solve for $p$. It depends on the shape alone.
        $$p = \frac{\alpha + 2}{\alpha + 1} = << worked(over(shape + 2, shape + 1), power) >>$$""",
    )
    def power(self) -> Number:
        return (self.shape + 2) / (self.shape + 1)

    @power.mistake(
        r"You solved $\alpha = (p - 1)/(2 - p)$, which is upside down.",
        title="Turned the formula upside down",
        sometimes=True,
    )
    def inverted_shape(self) -> Number:
        return 3 - self.power
