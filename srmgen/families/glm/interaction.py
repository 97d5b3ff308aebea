"""A GLM with an interaction and a predictor in scaled units, worked forward and backward."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, Self

from srmgen.authoring import (
    AUTO_LINE,
    NOT_NEGATIVE,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Rule,
    Story,
    Vector,
    exp,
    fraction,
    given,
    ln,
    part,
    require,
    rounded,
    sqrt,
    step,
    table,
)
from srmgen.families.glm import rules


class Link(NamedTuple):
    of: Callable[[Number], Number]
    inverse: Callable[[Number], Number]
    usual: Number  # a linear predictor that gives a mean of some hundreds
    grid: Number  # that the coefficients lie on


_LINKS = {
    "log": Link(ln, exp, fraction(6, 1), fraction(1, 100)),
    "square-root": Link(sqrt, lambda eta: eta**2, fraction(20, 1), fraction(1, 10)),
    "identity": Link(lambda mu: mu, lambda eta: eta, fraction(400, 1), fraction(2, 1)),
}
_INTERACTION = Rule(
    "Interaction term of a GLM", "a product of two variables, which counts only if neither is 0"
)
_FIT = r"""<< line.analyst >> models the expected yearly claim cost of a << line.subject >>, in
        dollars, by a GLM with the << link >> link. The variable $x_1$ is the insured value, in
        << "units of {:,} dollars".format(unit)
            if unit > 1 else "dollars" >>. The indicator $x_2$ is 1 for the
        << line.levels[2] >> class, and $x_3$ is 1 if there was a claim last year.
        The table gives the fit. << fit >>
        One << line.subject >> is << "" if indicators[0] else "not " >>in the << line.levels[2] >>
        class, and had << "a" if indicators[1] else "no" >> claim last year."""
_NO_INTERACTION = "You left out the interaction. Neither of its variables is 0 here, so it counts."


def _draw_fit(rng: Rng, links: tuple[str, ...]) -> dict[str, Any]:
    link, crossed = rng.choice(links), rng.choice(("indicators", "indicators", "slope"))
    product = rng.randint(1, 3) if crossed == "slope" else 3 * rng.choice((-5, -4, -3, 3, 4, 6))
    steps = (rng.randint(-60, 20), rng.randint(3, 8), rng.randint(15, 40), rng.randint(15, 45))
    return {
        "coefficients": Vector((*steps, product)) * _LINKS[link].grid
        + Vector((_LINKS[link].usual, 0, 0, 0, 0)),
        "indicators": Vector(rng.choice(((1, 1), (1, 1), (1, 1), (1, 0), (0, 1)))),
        "unit": rng.choice((20_000, 25_000, 50_000, 100_000)),
        "link": link,
        "crossed": crossed,
    }


class Interaction(Family):
    id = "glm-interaction"
    title = "A GLM with an interaction"
    topic = "glm"
    syllabus = ("Frees 3.5", "Frees 13.2")
    calculator = True
    legend = """`coefficients` are the intercept, those of x₁, x₂ and x₃, and that of the product of
        x₂ with x₃ (`crossed=indicators`) or with x₁ (`slope`). `indicators` holds x₂ and x₃, and x₁
        is in units of `unit` dollars. Give the insured `value` in dollars; or the `target` mean,
        and the deductible as a `percent` of the value."""

    line: Story = AUTO_LINE
    coefficients: Vector = given(length=5)
    indicators: Vector = given(length=2, among=(0, 1))
    unit: int = given(1, least=1, most=10**9)
    link: Literal["log", "square-root", "identity"] = "log"
    crossed: Literal["indicators", "slope"] = "indicators"

    @step
    def fit(self) -> str:
        product = "$x_1 x_2$" if self.crossed == "slope" else "$x_2 x_3$"
        terms = ("Intercept", "$x_1$", "$x_2$", "$x_3$", product)
        return table(["Term", "Coefficient"], zip(terms, self.coefficients, strict=True))

    def constant(self, interacts: bool = True) -> Number:
        """The part of the linear predictor that does not depend on the insured value."""
        b0, _, b2, b3, b4 = self.coefficients
        x2, x3 = self.indicators
        terms = ((b2, x2), (b3, x3), (b4, interacts and self.crossed == "indicators" and x2 * x3))
        return sum((b for b, is_on in terms if is_on), b0)

    def slope(self, interacts: bool = True) -> Number:
        is_on = interacts and self.crossed == "slope" and self.indicators[0]
        return self.coefficients[1] + self.coefficients[4] if is_on else self.coefficients[1]


class MeanOfACase(Interaction):
    form = "mean"
    stem = f"""{_FIT} The insured value is << "{{:,}}".format(value) >> <<
        "dollar" if value == 1 else "dollars" >>."""
    trap = "Adding the two main effects and stopping. The product has a coefficient of its own."

    value: int = given(least=0)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        fit = _draw_fit(rng, ("log", "square-root", "square-root", "identity"))
        tenths = rng.randrange(30, 121, 2 if options.hard else 5)
        return cls(**fit, value=fit["unit"] * tenths // 10)

    def validate(self) -> None:
        require(self.link != "square-root" or self.eta >= 0, "this link needs a positive eta.")
        require(
            self.link != "identity" or self.eta >= 0,
            "with the identity link, these givens make a negative expected cost.",
        )

    @step
    def x(self) -> Number:
        return fraction(self.value, self.unit)

    @part(
        r"Find the linear predictor $\eta$ for this << line.subject >>.",
        title="the linear predictor",
        possible=lambda self: Possible(spread=float(abs(self.coefficients[2]))),
        rule=(rules.LINEAR_PREDICTOR, _INTERACTION),
    )
    def eta(self) -> Number:
        r"""In the model's units $x_1 = << decimals(x) >>$, and the indicators are
        $x_2 = << indicators[0] >>$ and $x_3 = << indicators[1] >>$.
        $$\eta = << arithmetic("eta") >>$$"""
        return self.constant() + self.slope() * self.x

    @eta.mistake(_NO_INTERACTION, title="Left out the interaction", sometimes=True)
    def no_interaction(self) -> Number:
        return self.constant(interacts=False) + self.slope(interacts=False) * self.x

    @eta.mistake(title="Left out the indicators", sometimes=True)
    def no_main_effects(self) -> Number:
        """You left out the indicators' own coefficients. An interaction does not replace them."""
        return self.eta - self.constant(interacts=False) + self.coefficients[0]

    @part(
        "Find the expected yearly claim cost of this << line.subject >>, in dollars.",
        points=2,
        possible=NOT_NEGATIVE,
        rule=lambda self: rules.LINKS[self.link],
    )
    def mean(self) -> Number:
        r"""Invert the link. $$\mu = << arithmetic("mean") >>$$"""
        return _LINKS[self.link].inverse(self.eta)

    @mean.mistake(title="Gave the linear predictor", sometimes=True)
    def gave_linear_predictor(self) -> Number:
        """This is the linear predictor. Invert the link to get a mean."""
        return self.eta

    @mean.mistake(title="Applied the link, not its inverse", sometimes=True)
    def link_for_inverse(self) -> Number:
        """You applied the link to the linear predictor. The mean needs its inverse."""
        return _LINKS[self.link].of(self.eta)


class ValueForAMean(Interaction):
    form = "target"
    stem = f"""{_FIT} The fitted yearly claim cost of that << line.subject >> is
        $<< decimals(target) >>$ << "dollar" if target == 1 else "dollars" >>."""
    trap = """Setting the linear predictor equal to the mean. It equals the link of the mean, and
        the solution is in the model's units and not in dollars."""

    target: Number = given(above=0)
    percent: Number = given(above=0, most=100)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        fit = _draw_fit(rng, ("log", "log", "log", "square-root"))
        mean = MeanOfACase(**fit, value=fit["unit"] * rng.randint(4, 12)).mean
        grid = 10 if options.hard else 50
        return cls(**fit, target=grid * rounded(mean / grid, 0), percent=rng.choice((1, 2, 4, 5)))

    def validate(self) -> None:
        require(self.slope() != 0 and self.x >= 0, "no insured value gives this target.")

    def is_degenerate(self) -> bool:
        return self.x < 2

    @part(
        r"Find the linear predictor $\eta$ for this << line.subject >>.",
        title="the linear predictor",
        rule=lambda self: rules.LINKS[self.link],
    )
    def eta(self) -> Number:
        r"""Apply the link to the fitted mean. $$\eta = << arithmetic("eta") >>$$"""
        return _LINKS[self.link].of(self.target)

    @part(
        "Find $x_1$ for this << line.subject >>.",
        title="the value of $x_1$",
        points=2,
        possible=NOT_NEGATIVE,
        rule=(rules.LINEAR_PREDICTOR, _INTERACTION),
    )
    def x(self) -> Number:
        """Here $x_2 = << indicators[0] >>$ and $x_3 = << indicators[1] >>$. Subtract the terms
        without $x_1$, and divide by what multiplies it. $$x_1 = << arithmetic("x") >>$$"""
        return (self.eta - self.constant()) / self.slope()

    @x.mistake(_NO_INTERACTION, title="Left out the interaction", sometimes=True)
    def no_interaction(self) -> Number:
        return (self.eta - self.constant(interacts=False)) / self.slope(interacts=False)

    @x.mistake(title="Left out the indicators", sometimes=True)
    def base_class(self) -> Number:
        """You solved for a case whose indicators are both 0."""
        return (self.eta - self.coefficients[0]) / self.coefficients[1]

    @part(
        """The deductible of this << line.subject >> is << decimals(percent) >>% of its insured
        value. Find the deductible, in dollars.""",
        possible=NOT_NEGATIVE,
        demand="backward",
    )
    def deductible(self) -> Number:
        """Turn $x_1$ into dollars, and take the share. $$<< arithmetic("deductible") >>$$"""
        return self.x * self.unit * self.percent / 100

    @deductible.mistake(title="Gave the insured value")
    def whole_value(self) -> Number:
        """This is the insured value. The deductible is a share of it."""
        return self.x * self.unit
