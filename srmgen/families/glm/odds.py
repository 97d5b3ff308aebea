"""Odds in a logistic regression, and the way back from probabilities to the model."""

from typing import Self

from srmgen.authoring import (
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
    exp,
    fraction,
    given,
    ln,
    part,
    require,
    rounded,
    step,
)
from srmgen.families.glm import rules
from srmgen.families.glm.distributions import logistic

_ODDS = Rule("Odds", r"$p/(1 - p)$, which under the logit link is $e^{\eta}$")
_MODEL = """<< story.analyst >> fits a logistic regression for the probability that
        << story.a_subject >> << story.event >>."""


def _logit(p: Number) -> Number:
    return ln(p / (1 - p))


class Odds(Family):
    id = "glm-odds"
    title = "Odds in a logistic regression"
    topic = "glm"
    syllabus = ("Frees 11.2",)
    calculator = True
    legend = """Give the `intercept` and `slopes`, one subject's values `x`, and a `target`
        probability to reach through the first variable. Or give the fitted `probabilities` at two
        values `xs` of a lone predictor, and a `new` value."""

    story: Story = NO_STORY


class AtAPoint(Odds):
    form = "point"
    goals = ("odds", "needed")
    stem = f"""{_MODEL} The intercept is $<< intercept >>$. The table gives each slope, and the
        values for one << story.subject >>.
        << story.by_variable({{"Coefficient": slopes, "This " ~ story.subject: x}}) >>"""
    trap = "Taking the odds for the probability. Odds of 1 mean a probability of one half."

    intercept: Number
    slopes: Vector = given(length=(1, 50))
    x: Vector = given(length="slopes")
    target: Number = given(fraction(1, 2), above=0, below=1)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        variables = options.story.variables[: 3 if options.hard else 2]
        x = Vector(v.typical + rng.nonzero(v.spread) for v in variables)
        slopes = Vector(fraction(v.sign * rng.randint(3, 100 // v.spread), 100) for v in variables)
        intercept = fraction(rng.nonzero(15), 10) - slopes.dot(x)
        target = fraction(rng.choice((20, 25, 30, 40, 60, 70, 75, 80)), 100)
        return cls(intercept=intercept, slopes=slopes, x=x, target=target)

    def validate(self) -> None:
        self.story.require_variables(len(self.x))
        require(self.slopes[0] != 0, "the first slope cannot be 0.")

    def is_degenerate(self) -> bool:
        return not 4 < (self.needed - self.x[0]) ** 2 < (2 * self.story.variables[0].spread) ** 2

    @part(
        "Find the log-odds for this << story.subject >>.",
        title="the log-odds",
        rule=(rules.LINKS["logit"], rules.LINEAR_PREDICTOR),
    )
    def eta(self) -> Number:
        r"""$$\eta = << arithmetic("eta") >>$$"""
        return self.intercept + self.slopes.dot(self.x)

    @part(
        "Find the odds that this << story.subject >> << story.event >>.",
        possible=NOT_NEGATIVE,
        rule=_ODDS,
    )
    def odds(self) -> Number:
        """Undo the logarithm. $$<< arithmetic("odds") >>$$"""
        return exp(self.eta)

    @odds.mistake(title="Gave the probability")
    def gave_probability(self) -> Number:
        """This is the probability. The odds divide it by its complement."""
        return logistic(self.eta)

    @odds.mistake(title="Gave the odds against")
    def odds_against(self) -> Number:
        """These are the odds against the event."""
        return exp(-self.eta)

    def reaching(self, eta: Number) -> Number:
        """The value of the first variable that gives these log-odds."""
        return self.x[0] + (eta - self.eta) / self.slopes[0]

    @part(
        """Find the << story.predictor >> at which this << story.subject >>'s fitted probability
        would be $<< target >>$, with nothing else changed.""",
        title="the value needed",
        points=2,
        possible=lambda self: Possible(spread=self.story.variables[0].spread),
        rule=rules.LINKS["logit"],
        demand="backward",
    )
    def needed(self) -> Number:
        """Turn the target into log-odds. Each unit of the variable closes the gap by its slope.
        $$<< arithmetic("needed") >>$$"""
        return self.reaching(_logit(self.target))

    @needed.alternative
    def needed_from_the_other_terms(self) -> Number:
        others = self.eta - self.slopes[0] * self.x[0]
        return (_logit(self.target) - others) / self.slopes[0]

    @needed.mistake(title="Took the log of the probability")
    def log_for_logit(self) -> Number:
        """You took the logarithm of the probability. Take that of the odds."""
        return self.reaching(ln(self.target))

    @needed.mistake(title="Left out the link")
    def no_link(self) -> Number:
        """You set the linear predictor equal to the probability. It equals the log-odds."""
        return self.reaching(self.target)


class FromTwoPoints(Odds):
    form = "two-points"
    stem = f"""{_MODEL} The only predictor is $x$, << story.predictor >>. The fitted probability is
        $<< probabilities[0] >>$ at $x = << xs[0] >>$, and $<< probabilities[1] >>$ at
        $x = << xs[1] >>$."""
    trap = "Drawing a line through the probabilities. It is the log-odds that lie on a line."

    xs: Vector = given(length=2, varies=True)
    probabilities: Vector = given(length=2, above=0, below=1)
    new: Number

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        spacing, gap = 1 if options.hard else 5, rng.choice((4, 6, 8, 10))
        first = options.story.variables[0].typical - rng.randint(5, 12)
        low = rng.randrange(5, 26, spacing)
        return cls(
            xs=Vector((first, first + gap)),
            probabilities=Vector((low, low + rng.randrange(10, 26, spacing))) / 100,
            new=first + gap + gap * rng.randint(1, 4) // 2,
        )

    def is_degenerate(self) -> bool:
        # Log-odds that cancel to 0 leave a one half that cannot be compared exactly.
        values = (self.probability, *(wrong.value for wrong in self.wrong_answers["probability"]))
        return any(rounded(value, 8) == fraction(1, 2) for value in values)

    @step
    def logits(self) -> Vector:
        return self.probabilities.map(_logit)

    @part("Find the coefficient of $x$.", rule=rules.LINKS["logit"])
    def slope(self) -> Number:
        """Turn each probability into log-odds, and find the slope of the line through them.
        $$<< arithmetic("logits") >>$$ $$b_1 = << arithmetic("slope") >>$$"""
        return (self.logits[1] - self.logits[0]) / (self.xs[1] - self.xs[0])

    @slope.mistake(title="Took the log of the probability")
    def log_for_logit(self) -> Number:
        """You took the logarithms of the probabilities. Take those of the odds."""
        return ln(self.probabilities[1] / self.probabilities[0]) / (self.xs[1] - self.xs[0])

    @step
    def eta(self) -> Number:
        return self.logits[1] + self.slope * (self.new - self.xs[1])

    @part(
        "Find the fitted probability at $x = << new >>$.",
        points=2,
        possible=PROPORTION,
        rule=rules.LINKS["logit"],
        demand="backward",
    )
    def probability(self) -> Number:
        r"""Follow the line of the log-odds to the new value, and invert the link.
        $$\eta = << arithmetic("eta") >>$$ $$p = << arithmetic("probability") >>$$"""
        return logistic(self.eta)

    @probability.alternative
    def probability_from_the_intercept(self) -> list[Number]:
        points = zip(self.logits, self.xs, strict=True)
        return [logistic(logit - self.slope * x + self.slope * self.new) for logit, x in points]

    @probability.mistake(title="Drew a line through the probabilities")
    def linear_probability(self) -> Number:
        """You extended the probabilities in a straight line. Extend the log-odds."""
        rise = (self.probabilities[1] - self.probabilities[0]) / (self.xs[1] - self.xs[0])
        return self.probabilities[1] + rise * (self.new - self.xs[1])

    @probability.mistake(title="Gave the odds")
    def odds_for_probability(self) -> Number:
        """These are the odds. Divide them by one more than themselves."""
        return exp(self.eta)
