"""Predictions from a model for a yes-or-no response."""

from collections.abc import Callable
from typing import Literal, Self

from srmgen.authoring import (
    NO_STORY,
    NOT_NEGATIVE,
    PROPORTION,
    Family,
    Number,
    Options,
    Rng,
    Story,
    Vector,
    exp,
    fraction,
    given,
    normal_cdf,
    normal_table,
    part,
    rounded,
    step,
)
from srmgen.families.glm import rules
from srmgen.families.glm.distributions import logistic

_INVERSE_LINKS: dict[str, Callable[[Number], Number]] = {
    "logit": logistic,
    "probit": normal_cdf,
    "cloglog": lambda eta: 1 - exp(-exp(eta)),
}


class Binary(Family):
    id = "glm-binary"
    title = "A probability from a binary GLM"
    topic = "glm"
    syllabus = ("Frees 11.2", "Frees 13.2.2")
    legend = """`intercept` and `slopes` are the coefficients under the `link`, and `x` holds one
        subject's values. The odds ratio is for a rise of `change` in the variable numbered
        `variable`."""
    calculator = True
    sizes = (2, 3, 4)
    easy_sizes = (2, 2, 3)
    fixable = ("link",)
    prose_helpers = (normal_table, rounded)
    goals = ("probability", "odds_ratio")
    stem = r"""<< story.analyst >> models the probability $p$ that << story.a_subject >>
        << story.event >>, by a GLM with the
        << "complementary log-log" if link == "cloglog" else link >> link. The intercept is
        $<< intercept >>$. The table gives each slope, and the values for one << story.subject >>.
        << story.by_variable({"Coefficient": slopes, "This " ~ story.subject: x}) >>
        <% if link == "probit" %>The standard normal distribution function has these values.
        << normal_table(eta | abs, place=x.total | int) >><% endif %>"""
    check = r"""<% if link == "logit" %>The log-odds give back the linear predictor:
        $\ln(<< decimals(probability) >> / << decimals(1 - probability) >>) \approx << eta >>$.
        <% endif %>"""
    trap = r"""Reporting $\eta$ or $e^\eta$ as the probability. Only the inverse of the stated link
        is sure to land between 0 and 1."""

    story: Story = NO_STORY
    intercept: Number
    slopes: Vector = given(length=(1, 50))
    x: Vector = given(length="slopes")
    link: Literal["logit", "probit", "cloglog"] = "logit"
    variable: int = given(1, least=1, most="x")
    change: int = 10

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        grid = 1000 if options.hard else 100
        variables = options.story.variables[: options.variables]
        x = Vector(v.typical + rng.nonzero(v.spread) for v in variables)
        slopes = Vector(
            fraction(v.sign * rng.randint(grid // 100, grid * 3 // 5 // v.spread), grid)
            for v in variables
        )
        return cls(
            intercept=fraction(rng.nonzero(16), 10) - slopes.dot(x),
            slopes=slopes,
            x=x,
            link=rng.choice(("logit", "logit", "probit", "cloglog")),
            variable=rng.randint(1, options.variables),
            change=rng.choice((5, 10, 15, 20)),
        )

    def validate(self) -> None:
        self.story.require_variables(len(self.x))

    def is_degenerate(self) -> bool:
        return not fraction(1, 20) < rounded(self.probability, 2) < fraction(19, 20)

    @step
    def slope(self) -> Number:
        return self.slopes[self.variable - 1]

    @part(
        r"Find the linear predictor $\eta$ for this << story.subject >>.",
        title="the linear predictor",
        rule=rules.LINEAR_PREDICTOR,
    )
    def eta(self) -> Number:
        r"""$$\eta = << intercept >> + << worked(dot(slopes, x)[:1], eta) >>$$"""
        return self.intercept + self.slopes.dot(self.x)

    @eta.mistake(title="Left out the intercept", sometimes=True)
    def no_intercept(self) -> Number:
        """You left out the intercept."""
        return self.slopes.dot(self.x)

    @part(
        "Find the probability $p$ for this << story.subject >>.",
        points=2,
        possible=PROPORTION,
        rule=lambda self: rules.LINKS[self.link],
    )
    def probability(self) -> Number:
        r"""Invert the link.
        <% if link != "probit" %>$$p = << arithmetic("probability") >>$$
        <% else %><% set z = rounded(eta, 2) %><% if z != eta %>The table has two places, so round
        $\eta$ first. <% endif %>$$p = \Phi(<< z >>) <% if z < 0 %>= 1 - \Phi(<< -z >>)
        <% endif %>= << worked(probability) >>$$<% endif %>"""
        return _INVERSE_LINKS[self.link](self.eta)

    @probability.mistake(title="Gave the odds")
    def odds_for_probability(self) -> Number:
        r"""You stopped at $e^\eta$. Under the logit link, that is the odds."""
        return exp(self.eta)

    @probability.mistake(title="Gave the complement")
    def complement(self) -> Number:
        """This is the probability that the event does not happen."""
        return 1 - self.probability

    @probability.mistake(title="Used another link", sometimes=True)
    def wrong_link(self) -> list[Number]:
        """You inverted another link than the one stated."""
        return [inverse(self.eta) for link, inverse in _INVERSE_LINKS.items() if link != self.link]

    @part(
        """By what factor are the odds multiplied when << story.variables[variable - 1].with_unit >>
        rises by << change >>, with the other variables fixed?""",
        possible=NOT_NEGATIVE,
        rule=rules.ODDS_RATIO,
        demand="one-step",
    )
    def odds_ratio(self) -> Number | None:
        """The log-odds change by the slope times << change >>.
        $$<< arithmetic("odds_ratio") >>$$"""
        return exp(self.change * self.slope) if self.link == "logit" else None

    @odds_ratio.alternative
    def odds_ratio_unit_by_unit(self) -> Number:
        return exp(self.slope) ** self.change

    @odds_ratio.mistake(title="Allowed for one unit only")
    def one_unit_change(self) -> Number:
        """This is the factor for a rise of one unit."""
        return exp(self.slope)

    @odds_ratio.mistake(title="Multiplied outside the exponent")
    def multiplied_the_factor(self) -> Number:
        """You multiplied outside the exponent. The change goes inside it."""
        return self.change * exp(self.slope)

    @odds_ratio.mistake(title="Left it as log-odds")
    def left_as_log_odds(self) -> Number:
        """This is the change in the log-odds. Raise $e$ to it."""
        return self.slope * self.change
