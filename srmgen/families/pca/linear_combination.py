"""A score read from a table of loadings, as a weighted sum."""

from typing import Self

from srmgen.authoring import (
    CORRELATION_FRAMES,
    NO_STORY,
    Family,
    Matrix,
    Number,
    Options,
    Rng,
    Story,
    Vector,
    given,
    part,
    step,
)
from srmgen.families.pca import rules
from srmgen.families.pca.common import DROPPED_MINUS, require_nearly_orthonormal, with_a_minus_lost
from srmgen.families.pca.draws import draw_centered, draw_directions, draw_sd, draw_standardized


class LinearCombination(Family):
    id = "pca-linear-combination"
    title = "A score as a weighted sum"
    topic = "pca"
    syllabus = ("ISLR 12.2.1",)
    sizes = (3, 4, 5, 6)
    easy_sizes = (3, 4, 4, 5)
    goals = ("score", "score_change")
    stem = r"""<< story.fitting("a correlation PCA" if sd else "a covariance PCA", len(z)) >> The
        table gives the loadings.
        << story.by_variable(columns) >>
        In the table's order, the << "standardized" if sd else "centered" >> values of one
        << story.subject >> are $z = << z >>$."""
    check = r"""The loadings used are one whole direction, so their squares add up to
        1<< "" if loadings.squared_length == 1 else ", apart from their rounding" >>:
        $$<< worked(squares(loadings), loadings.squared_length) >>$$"""
    trap = r"""Reading across a row of the table. A row is one variable in every component; the
        weights of one score run down a column."""

    story: Story = NO_STORY
    # These are not Directions, since an instructor may give loadings as software rounds them.
    directions: Matrix = given(per_variable=True)
    z: Vector = given(per_variable=True)
    sd: Vector | None = given(None, per_variable=True, above=0)
    component: int = given(1, least=1, most="directions")
    variable: int = given(1, least=1, most="z")
    change: Number | None = None

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        size, sd = options.variables, None
        is_friendly = (size, options.hard) in CORRELATION_FRAMES and (size == 4 or options.hard)
        if is_friendly and rng.chance(2, 3):
            directions = draw_directions(rng, options, correlation=True)
            sd = draw_sd(rng, options)
            z = draw_standardized(rng, options, sd)
        else:
            directions = draw_directions(rng, options)
            z = draw_centered(rng, options)
        return cls(
            directions=Matrix(map(Vector, directions)),
            z=z,
            sd=sd,
            component=rng.randint(1, 2),
            variable=rng.randint(1, size),
            change=rng.choice((2, 3, 4, 5, 6, 8, 10)) * rng.choice((1, 1, -1)),
        )

    def validate(self) -> None:
        require_nearly_orthonormal(self.directions)

    def is_degenerate(self) -> bool:
        return len(set(self.sd or ())) == 1

    @step
    def columns(self) -> dict[str, Vector]:
        return {f"PC{j}": v for j, v in enumerate(self.directions, 1)}

    @step
    def loadings(self) -> Vector:
        return self.directions[self.component - 1]

    @step
    def loading(self) -> Number:
        return self.loadings[self.variable - 1]

    @step
    def spread(self) -> Number:
        """What the variable is divided by after it is centered."""
        return self.sd[self.variable - 1] if self.sd else 1

    @step
    def value(self) -> Number:
        return self.z[self.variable - 1]

    @part(
        """The score on PC<< component >> is a sum with a term for each variable. Find the term for
        << story.name_of(variable) >>.""",
        title="one term of the score",
        rule=rules.SCORE,
    )
    def term(self) -> Number:
        """Multiply the value of << story.name_of(variable) >> by its loading in column
        PC<< component >>. $$<< arithmetic("term") >>$$"""
        return self.value * self.loading

    @part("Find the score on PC<< component >>.", points=2, rule=rules.SCORE, demand="one-step")
    def score(self) -> Number:
        """Add one such term for every variable, going down the column.
        $$t_<< component >> = << worked(dot(z, loadings), score) >>$$"""
        return self.z.dot(self.loadings)

    @score.alternative
    def score_with_own_term(self) -> Number:
        return self.z.dot(self.loadings) - self.value * self.loading + self.term

    @score.mistake(title="Read along a row")
    def read_row_not_column(self) -> Number | None:
        """You read the loadings across a row. A component's loadings run down a column."""
        is_square = len(self.directions) == len(self.z)
        return self.z.dot(self.directions.T[self.component - 1]) if is_square else None

    @score.mistake(title="Used another component")
    def wrong_component(self) -> list[Number]:
        """You read the column of another component."""
        return [self.z.dot(v) for v in self.directions.rows[:2] if v != self.loadings]

    @term.mistake(title="Squared the loadings", name="squared-loadings")
    def squared_loading(self) -> Number:
        """You squared the loading. Use it as printed."""
        return self.value * self.loading**2

    @score.mistake(title="Squared the loadings")
    def squared_loadings(self) -> Number:
        """You squared the loadings. Squares add up to 1, but the weights are unsquared."""
        return self.z.dot(self.loadings * self.loadings)

    @score.mistake(title="Averaged the terms")
    def averaged_terms(self) -> Number:
        """You averaged the terms. A score is their sum."""
        return self.score / len(self.z)

    @term.mistake(DROPPED_MINUS, title="Dropped a minus sign", name="dropped-minus")
    def unsigned_loading(self) -> Number | None:
        return -self.term if self.loading < 0 else None

    @score.mistake(DROPPED_MINUS, title="Dropped a minus sign")
    def dropped_minus(self) -> list[Number]:
        return [self.z.dot(v) for v in with_a_minus_lost(self.loadings)]

    @part(
        """<% if sd %>The training standard deviations are $s = << sd >>$. <% endif %>Suppose the
        raw value of << story.variables[variable - 1].with_unit >> were
        << "higher" if change > 0 else "lower" >> by $<< change | abs >>$, with all else the same.
        Find the change in the score on PC<< component >>, with its sign.""",
        title="the change in the score",
        rule=lambda self: (rules.SCORE, rules.preparing(self.sd)),
    )
    def score_change(self) -> Number | None:
        r"""<% if sd %>The raw change must be standardized before the loading weights it.
        $$\Delta z_<< variable >> = << worked(over(change, spread), change / spread) >>$$
        <% else %>Centering does not alter a difference, so only this term moves.<% endif %>
        $$\Delta t_<< component >>
        = << worked(product(change / spread, loading), score_change) >>$$"""
        return self.change / self.spread * self.loading if self.change else None

    @score_change.mistake(title="Did not scale")
    def no_scaling(self) -> Number | None:
        """The change is in raw units. Divide it by the standard deviation first."""
        return self.change * self.loading if self.sd else None
