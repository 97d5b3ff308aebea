"""Predictions from a GLM with one rating factor and one numeric variable."""

from typing import Any, Literal, Self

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
    step,
    table,
)
from srmgen.families.glm import rules
from srmgen.families.glm.distributions import (
    DISTRIBUTIONS,
    NO_DISPERSION,
    VARIANCE_UNIT,
    Distribution,
    other_variances,
)
from srmgen.families.glm.outcomes import level_names

_FIT = """The base level of << line.factor >> is << line.levels[0] >>. << coefficients >>
        One << line.subject >> is in the << names[level - 1] >> class, and its
        << line.predictor >> is $<< age >>$ << "year" if age == 1 else "years" >>."""
_GAVE_ETA = "This is on the scale of the linear predictor. Invert the link to get a mean."
_OFFSET = Rule(
    "Exposure as an offset",
    r"$\ln \mu = \ln E + \eta$, so $\mu = E\, e^{\eta}$, where $E$ is the exposure",
)
_RELATIVITY = Rule(
    "Ratio of means under the log link",
    "$e^{b - a}$, for two cases that differ only in levels with the coefficients $b$ and $a$",
)


def _draw_fit(rng: Rng, eta: Number, unit: Number, hard: bool) -> dict[str, Any]:
    """The shared givens, with coefficients in steps of `unit` and the linear predictor `eta`."""
    spacing = 1 if hard else 5
    low = rng.randrange(15, 35, spacing)
    effects = Vector((low, low + rng.randrange(15, 40, spacing))) * unit
    slope, level, age = rng.randint(2, 6) * unit, rng.choice((1, 2, 2, 3, 3)), rng.randint(3, 12)
    intercept = eta - (0, *effects)[level - 1] - slope * age
    return {"intercept": intercept, "effects": effects, "slope": slope, "level": level, "age": age}


class Prediction(Family):
    id = "glm-predict"
    title = "A prediction from a GLM"
    topic = "glm"
    calculator = True
    about_the_offset = ""

    line: Story = AUTO_LINE
    intercept: Number
    effects: Vector = given(length=(1, 50))
    slope: Number
    level: int = given(least=1, most="names")
    age: Number

    def is_degenerate(self) -> bool:
        return self.intercept == 0

    def effect(self, level: int) -> Number:
        """What a level of the factor adds to the linear predictor. Level 1 is the base."""
        return (0, *self.effects)[level - 1]

    @step
    def names(self) -> list[str]:
        return level_names(self.line, len(self.effects) + 1)

    @step
    def coefficients(self) -> str:
        levels = [f"{self.line.factor.capitalize()}: {name}" for name in self.names[1:]]
        terms = ["Intercept", *levels, f"{self.line.predictor.capitalize()} (years)"]
        values = [self.intercept, *self.effects, self.slope]
        return table(["Term", "Coefficient"], zip(terms, values, strict=True))

    @part(
        r"Find the linear predictor $\eta$ for this << line.subject >><< about_the_offset >>.",
        title="the linear predictor",
        possible=lambda self: Possible(spread=float(abs(self.effects[-1]))),
        rule=rules.LINEAR_PREDICTOR,
    )
    def eta(self) -> Number:
        r"""<% if level == 1 %>The base level has no coefficient of its own.<% else %>The
        << names[level - 1] >> indicator is 1, and any other is 0.<% endif %>
        $$\eta = << arithmetic("eta") >>$$"""
        return self.intercept + self.effect(self.level) + self.slope * self.age

    @eta.mistake(title="Used the wrong level")
    def wrong_base_level(self) -> list[Number]:
        """You used the coefficient of another level. Only the base level adds nothing."""
        others = (b for level, b in enumerate((0, *self.effects), 1) if level != self.level)
        return [self.eta - self.effect(self.level) + effect for effect in others]

    @eta.mistake(title="Left out the intercept", sometimes=True)
    def no_intercept(self) -> Number:
        """You left out the intercept."""
        return self.eta - self.intercept


class Frequency(Prediction):
    form = "frequency"
    syllabus = ("Frees 12.1",)
    legend = """`intercept`, `effects` (of a factor's levels, from 2 on) and `slope` are the
        coefficients, for a risk with this `level` and `age`. Give its `exposure` for a claim count,
        or the `dispersion`, `distribution` and `link` for a claim size."""
    goals = ("mean", "ratio")
    stem = f"""<< line.analyst >> models claim counts by a Poisson GLM with the log link, and with
        the natural log of exposure as an offset. {_FIT} The exposure is $<< exposure >>$ <<
        "year" if exposure == 1 else "years" >>."""
    check = r"""The mean per unit of exposure is $<< decimals(mean / exposure) >>$, and its log
        gives back $\eta = << eta >>$."""
    trap = r"""Stopping at $e^\eta$. That is the mean for one unit of exposure."""
    about_the_offset = ", leaving out the offset"

    exposure: Number = given(above=0)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        eta = fraction(-rng.randrange(50, 220, 1 if options.hard else 5), 100)
        exposure = fraction(rng.randint(4, 24), 2) if options.hard else rng.randint(2, 12)
        return cls(**_draw_fit(rng, eta, fraction(1, 100), options.hard), exposure=exposure)

    @part(
        "Find the expected number of claims for this << line.subject >>.",
        rule=_OFFSET,
        points=2,
        possible=NOT_NEGATIVE,
    )
    def mean(self) -> Number:
        r"""The offset makes the mean proportional to the exposure.
        $$\mu = << arithmetic("mean") >>$$"""
        return self.exposure * exp(self.eta)

    @mean.alternative
    def mean_from_relativities(self) -> Number:
        base = self.exposure * exp(self.intercept)
        return base * exp(self.effect(self.level)) * exp(self.slope * self.age)

    @mean.mistake(title="Left out the exposure")
    def no_exposure(self) -> Number:
        """This is the mean for one unit of exposure. Multiply by the exposure."""
        return exp(self.eta)

    @mean.mistake(_GAVE_ETA, title="Gave the linear predictor")
    def gave_linear_predictor(self) -> Number:
        return self.eta + ln(self.exposure)

    @mean.mistake(title="Did not log the exposure")
    def unlogged_offset(self) -> Number | None:
        """You added the exposure itself to the linear predictor. The offset is its log."""
        # Any more exposure, and the result is too wild for a student to keep.
        return exp(self.eta + self.exposure) if self.exposure < 5 else None

    @part(
        """Find the ratio of the expected claims of a << line.subject >> in the << line.levels[2] >>
        class to those of one in the << line.levels[1] >> class, all else being equal.""",
        possible=Possible(0, spread=0.4),
        rule=_RELATIVITY,
        demand="one-step",
    )
    def ratio(self) -> Number | None:
        """Under the log link, the terms that the two share cancel in the ratio.
        $$<< arithmetic("ratio") >>$$"""
        return exp(self.effect(3) - self.effect(2)) if len(self.effects) > 1 else None

    @ratio.alternative
    def ratio_of_means(self) -> list[Number]:
        bases = (0, self.intercept + self.slope * self.age)
        return [exp(base + self.effect(3)) / exp(base + self.effect(2)) for base in bases]

    @ratio.mistake(title="Used the wrong level", name="wrong-base-level")
    def ratio_to_base(self) -> Number:
        """This is the ratio to the base level."""
        return exp(self.effect(3))

    @ratio.mistake(title="Turned the ratio upside down")
    def inverted_ratio(self) -> Number | None:
        """You divided the means the other way around."""
        return self.ratio and 1 / self.ratio

    @ratio.mistake(title="Divided the coefficients", sometimes=True)
    def divided_coefficients(self) -> Number:
        """You divided the coefficients. Subtract them, and exponentiate."""
        return self.effect(3) / self.effect(2)


class Severity(Prediction):
    form = "severity"
    syllabus = ("Frees 13.2",)
    fixable = ("distribution",)
    goals = ("mean", "variance")
    stem = f"""<< line.analyst >> models claim size, in thousands of dollars, by a GLM with the
        << response.title >> distribution and the << link >> link. {_FIT}"""
    trap = """Letting the link choose the variance function. The link gives the mean, and the
        distribution says how the variance depends on it."""

    dispersion: Number = given(above=0)
    distribution: Literal["gamma", "inverse-gaussian"] = "gamma"
    link: Literal["log", "reciprocal"] = "log"

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        link = rng.choice(("log", "log", "reciprocal"))
        distribution = rng.choice(("gamma", "gamma", "inverse-gaussian"))
        if link == "log":
            eta, unit = fraction(rng.randint(14, 44), 20), fraction(1, 100)
        else:  # a larger claim has a smaller reciprocal
            eta, unit = fraction(rng.randint(15, 40), 100), fraction(-1, 1000)
        return cls(
            **_draw_fit(rng, eta, unit, options.hard),
            dispersion=fraction(rng.randint(4, 16), 20 if distribution == "gamma" else 100),
            distribution=distribution,
            link=link,
        )

    def validate(self) -> None:
        require(self.link == "log" or self.eta > 0, "the reciprocal link needs a positive eta.")

    @step
    def response(self) -> Distribution:
        return DISTRIBUTIONS[self.distribution]

    @part(
        "Find the expected claim size for this << line.subject >>, in thousands of dollars.",
        rule=lambda self: rules.LINKS[self.link],
        possible=NOT_NEGATIVE,
    )
    def mean(self) -> Number:
        r"""Invert the link.
        $$\mu = << arithmetic("mean") >>$$"""
        return exp(self.eta) if self.link == "log" else 1 / self.eta

    @mean.mistake(_GAVE_ETA, title="Gave the linear predictor")
    def gave_linear_predictor(self) -> Number:
        return self.eta

    @mean.mistake(title="Applied the link, not its inverse", sometimes=True)
    def link_for_inverse(self) -> Number | None:
        """You applied the link. The mean needs its inverse, the exponential."""
        return ln(self.eta) if self.link == "log" else None

    @mean.mistake(title="Used another link", sometimes=True)
    def wrong_link(self) -> Number:
        """You inverted another link than the one stated."""
        return 1 / self.eta if self.link == "log" else exp(self.eta)

    @part(
        rf"""The dispersion is $\phi = << dispersion >>$. Find the variance
        of claim size for this << line.subject >>, in {VARIANCE_UNIT}.""",
        rule=(rules.VARIANCE, rules.VARIANCE_FUNCTIONS),
        demand="chain",
        points=2,
        possible=NOT_NEGATIVE,
    )
    def variance(self) -> Number:
        r"""The << response.title >> distribution has the variance function
        $<< response.variance_tex >>$, whatever the link.
        $$\text{Var}(Y) = << arithmetic("variance") >>$$"""
        return self.dispersion * self.response.variance(self.mean)

    @variance.mistake(NO_DISPERSION, title="Left out the dispersion")
    def no_dispersion(self) -> Number:
        return self.response.variance(self.mean)

    @variance.mistake(title="Used the wrong variance function")
    def wrong_power(self) -> list[Number]:
        """You used another distribution's variance function."""
        return [self.dispersion * v for v in other_variances(self.distribution, self.mean)]
