"""Pearson and deviance residuals, and the statistics that add up their squares."""

from typing import Literal, Self

from srmgen.authoring import (
    AUTO_LINE,
    NOT_NEGATIVE,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Vector,
    counted,
    fraction,
    given,
    ln,
    numbered_table,
    part,
    require,
    sign,
    sqrt,
    step,
)
from srmgen.families.glm import rules
from srmgen.families.glm.distributions import DISTRIBUTIONS, Distribution, require_mean

_NO_FACTOR_TWO = "You left out the factor 2. A deviance is twice a difference of log-likelihoods."


def _poisson_deviance(y: Number, mu: Number) -> Number:
    """What one count adds to the deviance, where 0 ln 0 is taken to be 0."""
    log_term = y * ln(y / mu) if y else 0
    return 2 * (log_term - (y - mu))


def _with_its_sign(problem: "OneResidual") -> Possible:
    """The sign of a residual is plain at a glance, so no option has the other one."""
    return {1: NOT_NEGATIVE, -1: Possible(high=0)}.get(sign(problem.y - problem.mu), Possible())


class Residuals(Family):
    id = "glm-deviance-residuals"
    title = "Deviance and residuals of a GLM"
    topic = "glm"
    syllabus = ("Frees 12.1.4", "Frees 13.3", "Frees 13.5")
    calculator = True

    line: Story = AUTO_LINE


class OneResidual(Residuals):
    form = "observation"
    legend = """Give one response `y` with its fitted mean `mu` and its `distribution`; or all the
        Poisson counts `ys`, their `fitted` means and the number of `coefficients`."""
    goals = ("pearson", "residual")
    stem = r"""<< line.analyst >> fits a << response.title >> GLM to
        <% if distribution == "bernoulli" %>an indicator that is 1 if a << line.subject >> has a
        claim<% elif distribution == "poisson" %>claim counts<% else %>claim sizes, in
        thousands of dollars<% endif %>. One << line.subject >> has the response $y = << y >>$
        and the fitted mean $\hat\mu = << mu >>$.
        <% if distribution == "gamma" %>Residuals are not scaled by the dispersion.<% endif %>"""
    check = r"""Both residuals have the sign of $y - \hat\mu = << y - mu >>$."""
    trap = r"""Dropping the sign of a deviance residual. The square root is never negative, so the
        sign has to come from $y - \hat\mu$."""

    y: Number = given(least=0)
    mu: Number
    distribution: Literal["poisson", "bernoulli", "gamma"] = "poisson"

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        distribution = rng.choice(("poisson", "poisson", "bernoulli", "gamma"))
        grid = 100 if options.hard else 10
        if distribution == "bernoulli":
            y = rng.randint(0, 1)
            mu = fraction(rng.randrange(15, 80, 1 if options.hard else 5), 100)
        elif distribution == "poisson":
            mu = fraction(rng.randint(grid + 1, 4 * grid), grid)
            y = rng.randint(0, int(mu) + 4)
        else:
            mu = fraction(rng.randint(3 * grid + 1, 9 * grid), grid)
            y = rng.randint(1, int(5 * mu / 2))
        return cls(distribution=distribution, y=y, mu=mu)

    def validate(self) -> None:
        require_mean(self.distribution, self.mu)
        require(self.distribution != "poisson" or self.y.is_Integer, "y must be a count.")
        require(self.distribution != "bernoulli" or self.y in (0, 1), "y must be 0 or 1.")
        require(self.distribution != "gamma" or self.y > 0, "y must be positive.")

    def is_degenerate(self) -> bool:
        return self.pearson**2 < fraction(1, 8)

    @step
    def response(self) -> Distribution:
        return DISTRIBUTIONS[self.distribution]

    @part(
        "Find the Pearson residual of this observation.",
        rule=(rules.PEARSON_RESIDUAL, rules.VARIANCE_FUNCTIONS),
        demand="one-step",
        title="the Pearson measure",
        possible=_with_its_sign,
    )
    def pearson(self) -> Number:
        r"""Divide by the square root of the variance function,
        $V(\mu) = << response.variance_tex >>$.
        $$<< arithmetic("pearson") >>$$"""
        return (self.y - self.mu) / sqrt(self.response.variance(self.mu))

    @pearson.mistake(title="Divided by the variance")
    def divided_by_variance(self) -> Number:
        """You divided by the variance function. Divide by its square root."""
        return (self.y - self.mu) / self.response.variance(self.mu)

    @pearson.mistake(title="Used the raw residual")
    def raw_residual(self) -> Number:
        """This is the raw residual. Divide by the root of the variance function."""
        return self.y - self.mu

    @pearson.mistake(title="Subtracted the wrong way round")
    def reversed_difference(self) -> Number:
        """A residual is the response minus the fitted mean, in that order."""
        return -self.pearson

    @part(
        "Find the amount $d$ that this observation adds to the deviance.",
        rule=lambda self: rules.UNIT_DEVIANCES[self.distribution],
        points=2,
        possible=NOT_NEGATIVE,
    )
    def deviance(self) -> Number:
        r"""The saturated model has mean $y$. <% if distribution == "bernoulli" %>Its
        log-likelihood is 0, and the fit gives what happened the probability
        $<< mu if y else 1 - mu >>$. $$d = << arithmetic("-2 * ln(mu if y else 1 - mu)") >>$$
        <% else %><% if not y %>Take $0 \ln 0 = 0$.<% endif %>
        $$d = << arithmetic("deviance") >>$$<% endif %>"""
        if self.distribution == "bernoulli":
            return 2 * ln(1 / (self.mu if self.y else 1 - self.mu))
        if self.distribution == "poisson":
            return _poisson_deviance(self.y, self.mu)
        return 2 * ((self.y - self.mu) / self.mu - ln(self.y / self.mu))

    @deviance.mistake(_NO_FACTOR_TWO, title="Left out the factor 2")
    def no_factor_two(self) -> Number:
        return self.deviance / 2

    @part(
        "Find the deviance residual of this observation.",
        rule=rules.DEVIANCE_RESIDUAL,
        title="the deviance residual",
        possible=_with_its_sign,
    )
    def residual(self) -> Number:
        r"""The response is << "below" if y < mu else "above" if y > mu else "at" >> its fitted
        mean, which sets the sign.
        $$<< arithmetic("-sqrt(deviance)" if y < mu else "sqrt(deviance)") >>$$"""
        return sign(self.y - self.mu) * sqrt(self.deviance)

    @residual.mistake(title="Took the wrong sign")
    def wrong_sign(self) -> Number:
        r"""The residual takes the sign of $y - \hat\mu$."""
        return -self.residual

    @residual.mistake(title="Left out the square root", sometimes=True)
    def no_root(self) -> Number:
        """You left out the square root."""
        return sign(self.y - self.mu) * self.deviance

    @residual.mistake(title="Gave the Pearson residual", sometimes=True)
    def pearson_for_deviance(self) -> Number:
        """This is the Pearson residual."""
        return (self.y - self.mu) / sqrt(self.response.variance(self.mu))


class WholeFit(Residuals):
    form = "table"
    goals = ("deviance", "dispersion")
    prose_helpers = (counted, numbered_table)
    stem = r"""<< line.analyst >> fits a Poisson GLM with <<
        counted(coefficients, "coefficient") >>,
        counting the intercept, to these << n >> claim counts.
        << numbered_table(line.subject | capitalize,
            {"Count $y$": ys, "Fitted mean $\\hat\\mu$": fitted}) >>"""
    check = r"""The deviance and the Pearson statistic measure the same misfit, so they should be of
        like size: $<< decimals(deviance) >>$ and $<< decimals(pearson) >>$."""
    trap = r"""Passing over a count of 0. Its logarithmic term is 0, but it still adds $2\hat\mu$ to
        the deviance."""

    ys: Vector = given(length=(2, 200), places=0, least=0)
    fitted: Vector = given(length="ys", above=0)
    coefficients: int = given(2, least=1, below="n")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        # With one factor as its only predictor, a Poisson GLM fits each level's mean count.
        sizes = rng.choice(((2, 2, 2), (2, 4)) if options.hard else ((2, 2), (2, 3), (3, 2)))
        ys: list[int] = []
        fitted: list[Number] = []
        for level, size in enumerate(sizes):
            group = [rng.randint(level, 5 + 2 * level) for _ in range(size)]
            if level == 0:
                group[rng.randrange(size)] = 0
            ys += group
            fitted += [fraction(sum(group), size)] * size
        return cls(ys=Vector(ys), fitted=Vector(fitted), coefficients=len(sizes))

    def is_degenerate(self) -> bool:
        # Each level needs a mean of its own, in halves, and a count that differs from it.
        means = {mu for y, mu in zip(self.ys, self.fitted, strict=True) if y != mu}
        return len(means) < self.coefficients or not all((2 * mu).is_Integer for mu in means)

    @step
    def n(self) -> int:
        return len(self.ys)

    @step
    def squared_errors(self) -> Vector:
        return (self.ys - self.fitted) * (self.ys - self.fitted)

    def term(self, index: int) -> Number:
        """What one count adds to the deviance."""
        return _poisson_deviance(self.ys[index], self.fitted[index])

    @part(
        "Find the deviance.", points=2, rule=rules.UNIT_DEVIANCES["poisson"], possible=NOT_NEGATIVE
    )
    def deviance(self) -> Number:
        r"""Work out what each count adds, even a count of 0.
        <% for index in range(n) %>$$<< arithmetic("term(" ~ index ~ ")") >>$$<% endfor %>
        The total is $D \approx << decimals(deviance) >>$."""
        return Vector(map(self.term, range(self.n))).total

    @deviance.mistake(_NO_FACTOR_TWO, title="Left out the factor 2")
    def no_factor_two(self) -> Number:
        return self.deviance / 2

    @deviance.mistake(title="Skipped the zero counts")
    def skipped_zero_counts(self) -> Number:
        r"""You left out the counts of 0. Each adds $2\hat\mu$."""
        return sum(self.term(index) for index in range(self.n) if self.ys[index] > 0)

    @part(
        "Find the Pearson chi-square statistic.",
        title="the Pearson measure",
        possible=NOT_NEGATIVE,
        rule=rules.PEARSON_STATISTIC,
    )
    def pearson(self) -> Number:
        r"""Add the squared Pearson residuals. A Poisson count has $V(\mu) = \mu$.
        $$X^2 = << worked(added(squared_errors / fitted), pearson) >>$$"""
        return (self.squared_errors / self.fitted).total

    @pearson.alternative
    def pearson_from_residuals(self) -> Number:
        return ((self.ys - self.fitted) / self.fitted.map(sqrt)).squared_length

    @pearson.mistake(title="Divided by the variance")
    def divided_by_variance(self) -> Number:
        r"""You divided each residual by $\hat\mu$ before squaring. Divide by its root."""
        return (self.squared_errors / self.fitted / self.fitted).total

    @pearson.mistake(title="Used the raw residual")
    def raw_residual(self) -> Number:
        r"""You added the squared raw residuals. Divide each by $\hat\mu$."""
        return self.squared_errors.total

    @part(
        r"Find the estimate of the dispersion $\phi$ that is based on the Pearson statistic.",
        rule=rules.DISPERSION,
        demand="chain",
        possible=NOT_NEGATIVE,
    )
    def dispersion(self) -> Number:
        r"""Divide by the degrees of freedom: the counts, less the coefficients.
        $$\hat\phi = << worked(over(decimals(pearson), n ~ " - " ~ coefficients),
            dispersion) >>$$"""
        return self.pearson / (self.n - self.coefficients)

    @dispersion.mistake(title="Used the divisor $n$")
    def divisor_n(self) -> Number:
        """You divided by the number of counts. Subtract the coefficients from it."""
        return self.pearson / self.n

    @dispersion.mistake(title="Did not count the intercept")
    def df_without_intercept(self) -> Number:
        """The intercept uses up a degree of freedom too."""
        return self.pearson / (self.n - self.coefficients + 1)
