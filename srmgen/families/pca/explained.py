"""The proportion of variance that components explain."""

from typing import ClassVar, Self

from srmgen.authoring import (
    NO_STORY,
    NOT_NEGATIVE,
    Family,
    Matrix,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Vector,
    fraction,
    given,
    numbered_table,
    part,
    printed_vector,
    require,
    step,
    table,
)
from srmgen.families.pca import rules
from srmgen.families.pca.common import with_entry, without
from srmgen.families.pca.spectra import COLUMNS, DIVISOR_N, draw_shares, require_score_columns

_FIND_VARIANCES = "Find the variances of the << in_words(p) >> components, in order."
_SQUARED = "You squared the eigenvalues. They are variances already."


class Explained(Family):
    id = "pca-pve"
    title = "The proportion of variance explained"
    topic = "pca"
    syllabus = ("ISLR 12.2.3",)
    sizes: ClassVar[tuple[int, ...]] = (3, 4, 5, 6)
    easy_sizes: ClassVar[tuple[int, ...]] = (3, 4, 4, 5)
    fixable = ("component",)
    goals = ("pve", "cumulative")
    prose_helpers = (numbered_table, printed_vector, with_entry)
    check = r"""The proportions of all the components are about
        $<< decimals(eigenvalues / total) >>$. They never rise, and they add up to 1."""
    trap = """Dividing by the variance of the components in hand. The total counts every component,
        kept or not."""

    story: Story = NO_STORY
    component: int = given(2, least=1, most="p")

    def validate(self) -> None:
        is_falling = list(self.eigenvalues) == sorted(self.eigenvalues, reverse=True)
        require(is_falling, "list the components from the largest variance to the smallest.")
        require(self.eigenvalues[-1] >= 0, "the variance of a component cannot be negative.")
        require(self.eigenvalues[0] > 0, "the variances of the components must not all be 0.")

    @step
    def eigenvalues(self) -> Vector:
        """The variances of all the components, largest first."""
        raise NotImplementedError

    @step
    def p(self) -> int:
        return len(self.eigenvalues)

    @step
    def total(self) -> Number:
        return self.eigenvalues.total

    @step
    def leading(self) -> Vector:
        return Vector(self.eigenvalues.entries[: self.component])

    @part(
        "Find the proportion of variance explained by component << component >> alone.",
        title="the proportion of variance explained",
        possible=lambda self: Possible(0, 1, likely=(0, fraction(1, self.component))),
        rule=rules.PVE,
    )
    def pve(self) -> Number:
        r"""The total variance is $<< arithmetic("total") >>$.
        $$\text{PVE}_<< component >> = << arithmetic("pve") >>$$"""
        return self.leading[-1] / self.total

    @pve.mistake(title="Gave a cumulative value")
    def cumulative_for_single(self) -> Number:
        """This includes the earlier components. Only one component was asked for."""
        return self.leading.total / self.total

    @pve.mistake(title="Divided by part of the total")
    def kept_only_denominator(self) -> Number:
        """You divided by the variance of the first few components. Use all of them."""
        return self.leading[-1] / self.leading.total

    @part(
        "Find the cumulative proportion explained by the first "
        '<< in_words(component) ~ " components" if component > 1 else "component" >>.',
        title="the cumulative proportion",
        possible=lambda self: Possible(0, 1, likely=(fraction(self.component, self.p), 1)),
        rule=(rules.PVE, rules.CUMULATIVE),
    )
    def cumulative(self) -> Number:
        """Add their variances, and divide by the total of all << in_words(p) >>.
        $$<< arithmetic("cumulative") >>$$"""
        return self.leading.total / self.total

    @cumulative.alternative
    def cumulative_share_by_share(self) -> Number:
        return (self.leading / self.total).total

    @cumulative.alternative
    def cumulative_from_own_share(self) -> Number:
        return self.pve + (self.leading.total - self.leading[-1]) / self.total

    @cumulative.mistake(title="Gave one component's share")
    def single_for_cumulative(self) -> Number:
        """This is one component's share. Add those of the earlier components."""
        return self.leading[-1] / self.total

    @cumulative.mistake(title="Gave the unexplained share")
    def gave_unexplained(self) -> Number:
        """This is the share that is left unexplained."""
        return 1 - self.cumulative


class FromEigenvalues(Explained):
    form = "eigenvalues"
    stem = """<< story.fitting("a covariance PCA", p) >> The covariance matrix has these
        eigenvalues. << numbered_table("Component", {"Eigenvalue": eigenvalues}) >>"""

    eigenvalues: Vector = given(per_variable=True, least=0, falling=True)

    pve = Explained.pve.demanding("one-step")
    cumulative = Explained.cumulative.demanding("one-step")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        total = rng.randint(150, 900) if options.hard else rng.choice((200, 250, 400, 500))
        values = draw_shares(rng, options.variables, total)
        return cls(eigenvalues=values, component=rng.randint(2, len(values) - 1))

    @Explained.pve.mistake(_SQUARED, title="Squared the eigenvalues")
    def squared_eigenvalues(self) -> Number:
        return self.leading[-1] ** 2 / self.eigenvalues.squared_length

    @Explained.cumulative.mistake(
        _SQUARED, title="Squared the eigenvalues", name="squared-eigenvalues"
    )
    def squared_cumulative(self) -> Number:
        return self.leading.squared_length / self.eigenvalues.squared_length


class FromOutput(Explained):
    form = "output"
    stem = """<< story.fitting("a covariance PCA", p) >> R's prcomp function prints this about the
        components. << printed_vector("Standard deviations (1, .., p=" ~ p ~ "):", sdev) >>"""
    trap = "Using the standard deviations as they are printed. It is variances that add up."

    sdev: Vector = given(per_variable=True, least=0, falling=True, places=8)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        grid = 10 if options.hard else 2
        units = rng.sample(range(2 * grid, 20 * grid), options.variables)
        sdev = Vector(sorted(units, reverse=True)) / grid
        return cls(sdev=sdev, component=rng.randint(2, len(sdev) - 1))

    @part(_FIND_VARIANCES, possible=NOT_NEGATIVE, rule=rules.VARIANCE)
    def eigenvalues(self) -> Vector:
        r"""Square each standard deviation. $$\lambda = << worked(eigenvalues) >>$$"""
        return self.sdev * self.sdev

    @eigenvalues.mistake(title="Used standard deviations")
    def unsquared_sdev(self) -> Vector:
        """You used the standard deviations. Square them to get variances."""
        return self.sdev


class FromScores(Explained):
    form = "scores"
    sizes = easy_sizes = (3,)
    stem = """<< story.fitting("a covariance PCA", p) >> These are the scores of all
        << in_words(len(scores)) >> << story.subjects >>. << listing >>
        Variances use the divisor $n - 1$."""

    scores: Matrix = given(per_variable=True, length=(2, 200))

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        columns = rng.choice(COLUMNS[rng.choice((5, 6)) if options.hard else 5])
        scaled = [Vector(column) * rng.nonzero(9) for column in columns]
        rows = Matrix(sorted(scaled, key=lambda column: -column.squared_length)).T.rows
        return cls(scores=Matrix(rng.sample(rows, len(rows))))

    def validate(self) -> None:
        require_score_columns(self.scores)
        super().validate()

    def is_degenerate(self) -> bool:
        return len(set(self.eigenvalues)) < self.p

    @step
    def listing(self) -> str:
        rows = ([str(k), *row] for k, row in enumerate(self.scores, 1))
        return table(["Row", *(f"PC{j}" for j in range(1, self.p + 1))], rows)

    @part(_FIND_VARIANCES, points=2, possible=NOT_NEGATIVE, rule=rules.VARIANCE)
    def eigenvalues(self) -> Vector:
        r"""Each column has mean 0, so add its squares and divide by $n - 1$.
        <% for column in scores.T %>$$\lambda_<< loop.index >> = << worked(
        over(column.squared_length, (len(scores) - 1) | string), eigenvalues[loop.index0]) >>$$
        <% endfor %>"""
        return Vector(column.squared_length for column in self.scores.T) / (len(self.scores) - 1)

    @eigenvalues.convention(DIVISOR_N, is_right=False)
    def divisor_n(self) -> Vector:
        return self.eigenvalues * fraction(len(self.scores) - 1, len(self.scores))


class MissingEigenvalue(Explained):
    form = "missing"
    stem = """<< story.fitting("a correlation PCA", p) >> One eigenvalue of the correlation matrix
        is missing from the table.
        << numbered_table("Component", {"Eigenvalue": with_entry(known, component, "?")}) >>"""
    trap = """Forgetting that standardized variables each have variance 1, so that the total is
        known before any eigenvalue is."""

    known: Vector

    pve = Explained.pve.demanding("chain")
    cumulative = Explained.cumulative.demanding("chain")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        p, grid = options.variables, 100 if options.hard else 10
        values, j = draw_shares(rng, p, p * grid) / grid, rng.randint(2, p - 1)
        return cls(known=without(values, j), component=j)

    def validate(self) -> None:
        most = len(self.story.variables)
        require(self.p <= most, f"known must have fewer than {most} entries.")
        super().validate()

    @step
    def p(self) -> int:
        return len(self.known) + 1

    @step
    def eigenvalues(self) -> Vector:
        return Vector(with_entry(self.known, self.component, self.missing))

    @part(
        "Find the missing eigenvalue.",
        title="the missing eigenvalue",
        possible=NOT_NEGATIVE,
        rule=rules.TOTAL,
    )
    def missing(self) -> Number:
        r"""Each standardized variable has variance 1, so the eigenvalues add up to << p >>.
        $$\lambda_<< component >> = << arithmetic("missing") >>$$"""
        return self.p - self.known.total

    @Explained.pve.alternative
    def pve_over_p(self) -> Number:
        return self.leading[-1] / self.p

    @Explained.cumulative.alternative
    def cumulative_over_p(self) -> Number:
        return self.leading.total / self.p
