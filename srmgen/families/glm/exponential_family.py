"""The canonical link, mean and variance of a member of the linear exponential family."""

from collections.abc import Callable
from typing import NamedTuple, Self

from srmgen.authoring import (
    AUTO_LINE,
    NOT_NEGATIVE,
    PROPORTION,
    Choice,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Rule,
    Story,
    exp,
    fraction,
    given,
    letter_of,
    ln,
    number,
    part,
    require,
    sqrt,
    step,
    tex,
)
from srmgen.families.glm import rules
from srmgen.families.glm.distributions import (
    DISTRIBUTIONS,
    NO_DISPERSION,
    Distribution,
    Name,
    logistic,
    other_variances,
    require_mean,
)


class Member(NamedTuple):
    """A distribution written with its natural parameter θ, and the function b(θ)."""

    example: str  # of a response that has it, with {} for the story's subject
    link: str
    theta_tex: str  # in terms of the mean
    b_tex: str
    mean_tex: str
    b: Callable[[Number], Number]
    mean: Callable[[Number], Number]


_MEMBERS: dict[Name, Member] = {
    "normal": Member(
        "the yearly premium of a {}, in thousands of dollars,",
        r"Identity: $g(\mu) = \mu$",
        r"\mu",
        r"\theta^2/2",
        r"\theta",
        lambda theta: theta**2 / 2,
        lambda theta: theta,
    ),
    "bernoulli": Member(
        "whether a {} has a claim in a year",
        r"Logit: $g(\mu) = \ln(\mu/(1 - \mu))$",
        r"\ln(\mu/(1 - \mu))",
        r"\ln(1 + e^{\theta})",
        r"\frac{e^{\theta}}{1 + e^{\theta}}",
        lambda theta: ln(1 + exp(theta)),
        logistic,
    ),
    "poisson": Member(
        "the yearly number of claims of a {}",
        r"Log: $g(\mu) = \ln \mu$",
        r"\ln \mu",
        r"e^{\theta}",
        r"e^{\theta}",
        exp,
        exp,
    ),
    "gamma": Member(
        "the size of a claim on a {}, in thousands of dollars,",
        r"Reciprocal: $g(\mu) = 1/\mu$",
        r"-1/\mu",
        r"-\ln(-\theta)",
        r"-\frac{1}{\theta}",
        lambda theta: -ln(-theta),
        lambda theta: -1 / theta,
    ),
    "inverse-gaussian": Member(
        "the months taken to settle a claim on a {}",
        r"Reciprocal square: $g(\mu) = 1/\mu^2$",
        r"-1/(2\mu^2)",
        r"-\sqrt{-2\theta}",
        r"\frac{1}{\sqrt{-2\theta}}",
        lambda theta: -sqrt(-2 * theta),
        lambda theta: 1 / sqrt(-2 * theta),
    ),
}
_MEANS = {"normal": Possible(spread=8), "bernoulli": PROPORTION}
_SKEWED = ("gamma", "inverse-gaussian")
_CANONICAL = Rule(
    "Canonical link", r"the function that turns the mean $\mu$ into the natural parameter $\theta$"
)
_MOMENTS = Rule(
    "Linear exponential family",
    r"the mean is $\mu = b'(\theta)$, and the variance function is $V(\mu) = b''(\theta)$",
)


def _link_of(distribution: Name) -> Choice:
    return letter_of(distribution, _MEMBERS)


def _swapped_link(distribution: Name, first: Name, second: Name) -> Choice | None:
    """The other one's link, if `distribution` is one of the two."""
    return {first: _link_of(second), second: _link_of(first)}.get(distribution)


def _draw_dispersion(rng: Rng, distribution: Name) -> Number:
    return {
        "normal": fraction(rng.randint(3, 16), 2),
        "bernoulli": 1,
        "poisson": fraction(rng.randint(12, 25), 10),
        "gamma": fraction(rng.randint(4, 16), 20),
        "inverse-gaussian": fraction(rng.randint(2, 25), 100),
    }[distribution]


class ExponentialFamily(Family):
    """Each form gives `variance_facts`: what the variance needs beyond what the stem says."""

    id = "glm-family"
    title = "The canonical link and the variance of a GLM"
    topic = "glm"
    syllabus = ("Frees 13.2",)
    calculator = True
    trap = """Taking the usual link for the canonical one. Claim sizes are mostly modeled with the
        log link, but it is canonical only for the Poisson distribution."""

    line: Story = AUTO_LINE
    distribution: Name
    dispersion: Number = given(number(1), above=0)

    def validate(self) -> None:
        is_fixed = self.distribution == "bernoulli"
        require(not is_fixed or self.dispersion == 1, "a Bernoulli response has dispersion 1.")

    @step
    def member(self) -> Member:
        return _MEMBERS[self.distribution]

    @step
    def response(self) -> Distribution:
        return DISTRIBUTIONS[self.distribution]

    @part(
        "Which is the canonical link, apart from a constant factor?",
        title="the canonical link",
        options=lambda self: [member.link for member in _MEMBERS.values()],
        rule=(_CANONICAL, _MOMENTS),
        demand="one-step",
    )
    def link(self) -> Choice:
        r"""The << response.title >> distribution has
        $b(\theta) = << member.b_tex >>$, so
        $$\mu = << member.mean_tex >>, \qquad \theta = << member.theta_tex >>.$$"""
        return _link_of(self.distribution)

    @link.mistake(title="Took the usual link for the canonical one")
    def log_canonical_for_gamma(self) -> Choice | None:
        """The log link is often used with this distribution, but it is not canonical."""
        return _link_of("poisson") if self.distribution in _SKEWED else None

    @link.mistake(title="Swapped the reciprocal links")
    def swapped_reciprocals(self) -> Choice | None:
        r"""The gamma has $1/\mu$, and the inverse Gaussian has $1/\mu^2$."""
        return _swapped_link(self.distribution, "gamma", "inverse-gaussian")

    @link.mistake(title="Swapped the log and the logit")
    def swapped_log_and_logit(self) -> Choice | None:
        """The logit is for a probability, and the log is for the mean of a count."""
        return _swapped_link(self.distribution, "bernoulli", "poisson")

    @part(
        "<< variance_facts >> Find the variance of the response.",
        points=2,
        rule=(rules.VARIANCE, rules.VARIANCE_FUNCTIONS),
        possible=lambda self: PROPORTION if self.distribution == "bernoulli" else NOT_NEGATIVE,
    )
    def variance(self) -> Number:
        r"""In terms of the mean, $b''(\theta)$ is the
        variance function, which for the << response.title >> distribution is
        $V(\mu) = << response.variance_tex >>$.
        $$\text{Var}(Y) = << arithmetic("variance") >>$$"""
        return self.dispersion * self.response.variance(self.mu)

    @variance.mistake(NO_DISPERSION, title="Left out the dispersion", sometimes=True)
    def no_dispersion(self) -> Number:
        return self.response.variance(self.mu)

    @variance.mistake(title="Used the wrong variance function", sometimes=True)
    def wrong_power(self) -> list[Number]:
        """You used another distribution's variance function."""
        return [self.dispersion * v for v in other_variances(self.distribution, self.mu)]

    @step
    def mu(self) -> Number:
        """The mean, which a form either takes as a given or asks for."""
        raise NotImplementedError


class Named(ExponentialFamily):
    form = "named"
    goals = ("link", "variance")
    legend = """`distribution` is the response's, and `dispersion` is φ. Give its mean `mu`, or its
        natural parameter `theta`."""
    stem = r"""<< line.analyst >> models << member.example.format(line.subject) >> by a GLM
        with <% if distribution == "poisson" and dispersion != 1 %>a Poisson response that has a
        dispersion parameter<% else %>the << response.title >> distribution<% endif %>."""

    mu: Number = given()

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        distribution, grid = rng.choice(list(_MEMBERS)), 10 if options.hard else 2
        mu = {
            "normal": fraction(rng.randint(12 * grid, 30 * grid), grid),
            "bernoulli": fraction(rng.randint(12, 45), 100),
            "poisson": fraction(rng.randint(13, 48), 10),
        }.get(distribution, fraction(rng.randint(2 * grid, 12 * grid), grid))
        dispersion = _draw_dispersion(rng, distribution)
        return cls(distribution=distribution, dispersion=dispersion, mu=mu)

    def validate(self) -> None:
        super().validate()
        require_mean(self.distribution, self.mu)

    @step
    def variance_facts(self) -> str:
        return (
            rf"One {self.line.subject}'s response $Y$ has mean $\mu = {tex(self.mu)}$, and the "
            rf"dispersion is $\phi = {tex(self.dispersion)}$."
        )


class Cumulant(ExponentialFamily):
    form = "density"
    goals = ("link", "mu", "variance")
    stem = r"""<< line.analyst >> fits a GLM. The response of one << line.subject >> has the density
        or probability function
        $$f(y) = \exp\left(\frac{y\theta - b(\theta)}{\phi} + S(y, \phi)\right),$$
        with $b(\theta) = << member.b_tex >>$. The parameters are $\theta = << theta >>$ and
        $\phi = << dispersion >>$."""
    variance_facts = ""

    theta: Number

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        distribution, grid = rng.choice(list(_MEMBERS)), 100 if options.hard else 20
        theta = {
            "normal": rng.randint(12, 30),
            "bernoulli": fraction(-rng.randint(grid // 4, 2 * grid), grid),
            "poisson": fraction(rng.randint(grid // 4, 3 * grid // 2), grid),
            "gamma": fraction(-rng.choice((40, 50, 80, 100, 125, 200, 250, 400)), 1000),
            "inverse-gaussian": fraction(-rng.choice((5, 20, 80, 125)), 1000),
        }[distribution]
        dispersion = 1 if distribution == "poisson" else _draw_dispersion(rng, distribution)
        return cls(distribution=distribution, dispersion=dispersion, theta=theta)

    def validate(self) -> None:
        super().validate()
        is_fixed = self.distribution == "poisson"
        require(not is_fixed or self.dispersion == 1, "a Poisson density has dispersion 1.")
        require(self.distribution not in _SKEWED or self.theta < 0, "theta must be negative.")

    @part(
        "Find the mean of the response.",
        title="the mean",
        rule=_MOMENTS,
        possible=lambda self: _MEANS.get(self.distribution, NOT_NEGATIVE),
    )
    def mu(self) -> Number:
        r"""The mean is the first derivative of $b$, here at $\theta = << theta >>$.
        $$\mu = << worked(member.mean_tex, mu) >>$$"""
        return self.member.mean(self.theta)

    @mu.mistake(title="Did not differentiate", sometimes=True)
    def not_differentiated(self) -> Number:
        r"""This is $b(\theta)$. The mean is its derivative."""
        return self.member.b(self.theta)

    @mu.mistake(title="Took the second derivative", sometimes=True)
    def second_derivative(self) -> Number:
        r"""This is $b''(\theta)$. The mean is the first derivative."""
        return self.response.variance(self.mu)
