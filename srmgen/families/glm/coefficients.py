"""Which variables are significant, from a logistic regression's table of coefficients."""

from math import erfc
from typing import Any, Self

from srmgen.authoring import (
    LETTERS,
    NO_STORY,
    NOT_NEGATIVE,
    Choice,
    Family,
    Number,
    Options,
    Rng,
    Rule,
    Story,
    Vector,
    absolute,
    as_printed,
    decimal,
    exp,
    fixed_number,
    fraction,
    given,
    part,
    rounded,
    series,
    step,
    z_value,
)
from srmgen.families.glm import rules

_RATIO = Rule("Wald statistic", "$z = b / se(b)$, an estimate over its standard error")
_BY_RATIO = Rule(
    "Wald test",
    "a slope is significant if $|z|$ is above the normal value with half the level in each tail",
)
_BY_P_VALUE = Rule(
    "Test by a $p$-value", "a coefficient is significant if its $p$-value is below the level"
)
_INTERVAL = Rule(
    "Wald interval", r"$b \pm z \cdot se(b)$, for the two-sided normal critical value $z$"
)
_FIT = """<< story.analyst >> fits a logistic regression for the probability that
        << story.a_subject >> << story.event >>. The table gives the results for every term but the
        intercept."""
_ASK = """Each coefficient is tested against 0, with a two-sided alternative. Which is the full set
        of variables that are significant at the << decimals(100 * level) >>% level?"""
_HALVED = "You tested at half the level. The two tails together have the level that is stated."


def _draw_table(rng: Rng, options: Options) -> dict[str, Any]:
    """Four variables. Any number may be significant, and one is near enough to test the student."""
    level = fraction(rng.choice((1, 2, 5, 10)), 100)
    cut, passing = int(100 * z_value(level / 2)), rng.randint(0, 4)
    above = [rng.randint(8, 22), *rng.sample(range(30, 100), 3)][:passing]
    below = [rng.randint(8, 22), *rng.sample(range(30, 140), 3)][: 4 - passing]
    sizes = rng.sample([cut + k for k in above] + [cut - k for k in below], 4)
    errors = Vector(rng.sample((12, 15, 20, 25, 30, 40, 50), 4)) / 1000
    estimates = Vector(sizes) * Vector(options.story.signs[:4]) * errors / 100
    return {"estimates": estimates.map(lambda b: rounded(b, 4)), "errors": errors, "level": level}


class CoefficientTable(Family):
    id = "glm-coefficients"
    title = "Significance in a GLM's table of coefficients"
    topic = "glm"
    syllabus = ("Frees 11.3", "Frees 11.4")
    calculator = True
    legend = """Give the `estimates` of the slopes, their standard `errors` and the `level` of the
        tests, with or without their `p_values`. The interval is for the numbered `variable`."""
    trap = """Judging a variable by the size of its estimate. That depends on its units, and only
        the ratio to the standard error measures the evidence."""

    story: Story = NO_STORY
    estimates: Vector = given(length=(1, 50))
    errors: Vector = given(length="estimates", above=0)
    level: Number = given(fraction(1, 20), least=fraction(1, 10**4), most=fraction(1, 4))

    def validate(self) -> None:
        self.story.require_variables(len(self.estimates))

    def passing(self, level: Number) -> int:
        """How many variables are significant at a level."""
        raise NotImplementedError

    @step
    def ranking(self) -> list[int]:
        """The variables, from the strongest evidence to the weakest."""
        raise NotImplementedError

    @step
    def sizes_offered(self) -> range:
        most = len(self.estimates)
        first = max(0, min(self.passing(self.level) - 2, most + 1 - len(LETTERS)))
        return range(first, most + 1)[: len(LETTERS)]

    def strongest(self, count: int) -> str:
        names = [self.story.names[k] for k in sorted(self.ranking[:count])] or ["no variable"]
        return series(names)[0].upper() + series(names)[1:]

    def sets(self) -> list[str]:
        return [self.strongest(count) for count in self.sizes_offered]

    def at_level(self, level: Number) -> Choice | None:
        count, sizes = self.passing(level), self.sizes_offered
        return Choice.at(sizes.index(count), LETTERS[: len(sizes)]) if count in sizes else None


class FromErrors(CoefficientTable):
    form = "errors"
    goals = ("significant", "upper")
    stem = rf"""{_FIT}
        << story.by_variable({{"Estimate": estimates, "Standard error": errors}}) >>
        Standard normal quantiles include << quantiles >>."""

    variable: int = given(1, least=1, most="estimates")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        return cls(**_draw_table(rng, options), variable=rng.randint(1, 4))

    def passing(self, level: Number) -> int:
        return sum(bool(absolute(z) > z_value(level / 2)) for z in self.ratios)

    @step
    def ranking(self) -> list[int]:
        return sorted(range(len(self.ratios)), key=lambda k: -absolute(self.ratios[k]))

    @step
    def critical(self) -> Number:
        return z_value(self.level / 2)

    @step
    def quantiles(self) -> str:
        tails = (self.level, self.level / 2, self.level / 4)
        return series(f"$z_{{{decimal(1 - a, 6)}}} = {fixed_number(z_value(a), 3)}$" for a in tails)

    @part(
        "Find the $z$-statistic of each variable, in the order of the table.",
        title="the $z$-statistics",
        rule=_RATIO,
    )
    def ratios(self) -> Vector:
        return self.estimates / self.errors

    @part(_ASK, title="the significant set", options=CoefficientTable.sets, rule=_BY_RATIO)
    def significant(self) -> Choice | None:
        """A variable is significant if its statistic is larger than $<< critical >>$ in size,
        whatever its sign. That is true of
        << in_words(passing(level)) if passing(level) else "none" >> of them."""
        return self.at_level(self.level)

    @significant.mistake(title="Made a one-sided test", sometimes=True)
    def one_sided(self) -> Choice | None:
        """You put the whole level in one tail. The test is two-sided, so each has half."""
        return self.at_level(2 * self.level)

    @significant.mistake(_HALVED, title="Halved the level once too often", sometimes=True)
    def halved_level(self) -> Choice | None:
        return self.at_level(self.level / 2)

    def limit(self, multiple: Number) -> Number:
        """The slope, plus so many standard errors."""
        return self.estimates[self.variable - 1] + multiple * self.errors[self.variable - 1]

    @part(
        """Find the upper end of the << decimals(100 - 100 * level) >>% Wald confidence interval for
        the factor by which the odds are multiplied when
        << story.variables[variable - 1].with_unit >> rises by 10.""",
        title="the upper limit of the odds ratio",
        points=2,
        possible=NOT_NEGATIVE,
        rule=(_INTERVAL, rules.ODDS_RATIO),
        demand="chain",
    )
    def upper(self) -> Number:
        """Find the upper limit for the slope, and turn that into an odds ratio.
        $$<< arithmetic("upper") >>$$"""
        return exp(10 * self.limit(self.critical))

    @upper.mistake(title="Made a one-sided test", name="one-sided")
    def one_sided_limit(self) -> Number:
        """You put the whole level in one tail. The interval leaves half of it in each."""
        return exp(10 * self.limit(z_value(self.level)))

    @upper.mistake(title="Gave the estimate")
    def no_margin(self) -> Number:
        """This is the estimated odds ratio. Add the margin to the slope first."""
        return exp(10 * self.estimates[self.variable - 1])

    @upper.mistake(title="Allowed for one unit only")
    def one_unit_change(self) -> Number:
        """This is the limit for a rise of one unit."""
        return exp(self.limit(self.critical))


class FromPValues(CoefficientTable):
    form = "p-values"
    stem = f"""{_FIT} << story.by_variable(
        {{"Estimate": estimates, "Standard error": errors, "$p$-value": p_values}}) >>"""

    p_values: Vector = given(length="estimates", least=0, most=1)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        fit = _draw_table(rng, options)
        ratios = fit["estimates"] / fit["errors"]
        p_values = ratios.map(lambda z: as_printed(erfc(abs(float(z)) / 2**0.5), 4))
        return cls(**fit, p_values=p_values)

    def passing(self, level: Number) -> int:
        return sum(bool(p < level) for p in self.p_values)

    @step
    def ranking(self) -> list[int]:
        return sorted(range(len(self.p_values)), key=lambda k: self.p_values[k])

    @part(
        _ASK,
        title="the significant set",
        options=CoefficientTable.sets,
        rule=_BY_P_VALUE,
        demand="one-step",
    )
    def significant(self) -> Choice | None:
        """A printed $p$-value already counts both tails, so compare it with $<< level >>$ itself.
        The sign and size of the estimate play no further part."""
        return self.at_level(self.level)

    @significant.mistake(title="Made a one-sided test", sometimes=True)
    def one_sided(self) -> Choice | None:
        """You halved each $p$-value. That is for a one-sided test."""
        return self.at_level(2 * self.level)

    @significant.mistake(_HALVED, title="Halved the level once too often", sometimes=True)
    def halved_level(self) -> Choice | None:
        return self.at_level(self.level / 2)
