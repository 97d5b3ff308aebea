"""Whether a table of coefficients calls for dropping a predictor."""

from typing import Self

from srmgen.authoring import (
    LETTERS,
    MOST_OBSERVATIONS,
    NO_STORY,
    Choice,
    Family,
    Options,
    Rng,
    Story,
    Vector,
    absolute,
    fixed_number,
    fraction,
    given,
    part,
    require,
    step,
    t_p_value,
    t_value,
    table,
    z_value,
)
from srmgen.families.regression import rules
from srmgen.families.regression.lm_summary import draw_fit


class AnyToDrop(Family):
    id = "lm-drop-predictor"
    title = "Whether to drop a predictor"
    topic = "linear"
    syllabus = ("ISLR 3.2.2", "Frees 3.4", "Frees 5.2")
    calculator = True
    legend = """`estimates` and their standard `errors` start with the intercept, `df` is the error
        degrees of freedom, and `level` is the significance level in percent."""
    stem = """<< story.analyst >> regresses << story.response >> on << in_words(k) >> predictors,
        using << df + k + 1 >> << story.subjects >>. The table gives the fit, with two-sided
        $p$-values. << coefficients >>"""
    trap = """Going by the size of a coefficient, which depends on its units. A predictor is
        insignificant when its $p$-value is above the level."""

    story: Story = NO_STORY
    estimates: Vector = given(length=(3, 51), rational=True)
    errors: Vector = given(length="estimates", above=0, rational=True)
    df: int = given(least=1, most=MOST_OBSERVATIONS)
    level: int = given(5, least=1, most=50)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        level = rng.choice((1, 5, 5, 10))
        cut = round(10 * float(z_value(fraction(level, 200))))
        weakest = cut + 3 if rng.chance(1, 4) else cut - rng.choice((1, 1, 2, 5, 9))
        tenths = [weakest, cut + rng.randint(4, 7), cut + rng.randint(8, 16)]
        fit = draw_fit(rng, options, [fraction(t, 10) for t in rng.sample(tenths, 3)])
        del fit["sigma"], fit["r_squared"]
        return cls(level=level, **fit)

    def validate(self) -> None:
        self.story.require_variables(self.k)
        first, second = (self.sizes_of_t[j] for j in self.weakest_first[:2])
        require(first != second, "two predictors tie for the largest p-value.")

    def is_degenerate(self) -> bool:
        return not self.is_kept(self.weakest_first[1], self.level)

    @step
    def k(self) -> int:
        return len(self.estimates) - 1

    @step
    def sizes_of_t(self) -> Vector:
        return (self.estimates / self.errors).map(absolute)

    @step
    def weakest_first(self) -> list[int]:
        return sorted(range(1, self.k + 1), key=lambda j: self.sizes_of_t[j])

    @step
    def offered(self) -> list[int]:
        return sorted(self.weakest_first[:3])

    @step
    def p_values(self) -> list[str]:
        found = (t_p_value(t, self.df) for t in self.sizes_of_t)
        return [f"${p:.4f}$" if p >= 1e-4 else "below $0.0001$" for p in found]

    @step
    def coefficients(self) -> str:
        terms = ["Intercept", *(variable.heading for variable in self.story.variables)]
        t_values = (f"${fixed_number(t, 2)}$" for t in self.estimates / self.errors)
        rows = zip(terms, self.estimates, self.errors, t_values, self.p_values, strict=False)
        return table(["Term", "Estimate", "Standard error", "$t$", "$p$-value"], rows)

    def is_kept(self, row: int, level: int) -> bool:
        return bool(self.sizes_of_t[row] >= t_value(fraction(level, 200), self.df))

    def dropping(self, row: int | None) -> Choice | None:
        """A `row` of None drops no predictor."""
        rows = [*self.offered, None]
        return Choice.at(rows.index(row), LETTERS[: len(rows) + 1]) if row in rows else None

    def decision_at(self, level: int) -> Choice | None:
        weakest = self.weakest_first[0]
        return self.dropping(None if self.is_kept(weakest, level) else weakest)

    @part(
        """At the << level >>% significance level, what should be dropped before the model is fitted
        again?""",
        title="what to drop",
        options=lambda self: [
            *(f"Only {self.story.name_of(j)}" for j in self.offered),
            "None of the predictors",
            "All of the predictors",
        ],
        rule=rules.DROPPING,
        demand="one-step",
    )
    def drop(self) -> Choice | None:
        """<% set row = weakest_first[0] %>The predictor with the largest $p$-value is
        << story.name_of(row) >>, at << p_values[row] >>.
        <% if is_kept(row, level) %>Even that is below << level >>%, so every predictor stays.
        <% else %>That is above << level >>%, so drop it and keep the others.<% endif %>"""
        return self.decision_at(self.level)

    @drop.mistake(title="Dropped the most significant predictor")
    def smallest_p_value(self) -> Choice | None:
        """A small $p$-value is evidence that a predictor matters. Look for a large one."""
        return self.dropping(self.weakest_first[-1])

    @drop.mistake(title="Went by the smallest coefficient", sometimes=True)
    def smallest_coefficient(self) -> Choice | None:
        """A coefficient's size depends on its units. Go by the $p$-value."""
        return self.dropping(min(self.weakest_first, key=lambda j: abs(self.estimates[j])))

    @drop.mistake(title="Dropped a significant predictor", sometimes=True)
    def ignored_the_level(self) -> Choice | None:
        """This predictor has the largest $p$-value, but even that is below the level."""
        return self.dropping(self.weakest_first[0])

    @drop.mistake(title="Halved the $p$-value", sometimes=True)
    def halved_p_value(self) -> Choice | None:
        """The $p$-values are already two-sided. Compare them with the level as they are."""
        return self.decision_at(2 * self.level)
