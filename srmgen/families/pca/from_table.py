"""A whole PCA by hand, from a small table."""

from typing import Self

from srmgen.authoring import (
    NO_STORY,
    Direction,
    Family,
    Frame,
    Matrix,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Vector,
    given,
    is_positive_definite,
    part,
    require,
    sqrt,
    step,
)
from srmgen.families.pca import eigen, eigen_3x3, rules, spectra
from srmgen.families.pca.draws import draw_mean

_SCALE_FREE = ("direction", "pve", "score")
_SYMMETRIC = Possible(that=lambda matrix: matrix == matrix.T and min(matrix.diagonal) > 0)


def _draw_training(rng: Rng, options: Options) -> tuple[Matrix, Frame]:
    rows = rng.choice((4, 5, 6) if options.hard else (5,))
    return spectra.draw_table(rng, options, draw_mean(rng, options), rows)


class FromTable(Family):
    id = "pca-from-table"
    title = "PCA from a table"
    topic = "pca"
    syllabus = ("ISLR 12.2.1", "ISLR 12.2.3")
    stem = r"""<< story.fitting("a covariance PCA", len(mean)) >> These are all the data, and
        variances use the divisor $n - 1$. << story.by_observation("Row", training) >>"""
    trap = r"""Dividing by $n = << n >>$. That shrinks every eigenvalue by the same factor, though
        it changes neither the directions nor the proportions."""

    story: Story = NO_STORY
    training: Matrix = given(length=(3, 200), rational=True)

    def validate(self) -> None:
        require(len(self.mean) in self.sizes, "give 2 variables, or 3 variables and w.")
        require(self.n > len(self.mean), "training needs more rows than variables.")
        require(is_positive_definite(self.covariance), "the covariance must be positive definite.")

    def is_degenerate(self) -> bool:
        return spectra.is_too_wide(self.training) or self.score == 0

    @step
    def n(self) -> int:
        return len(self.training)

    @part(
        r"Find the vector of means $\bar{x}$.",
        title="the means",
        possible=Possible(0, spread=4),
        rule=rules.MEANS,
    )
    def mean(self) -> Vector:
        r"""Divide each column's total by << n >>.
        $$\bar{x} = << worked(mean) >>$$"""
        return self.training.column_means

    @step
    def z(self) -> Matrix:
        return Matrix(row - self.mean for row in self.training)

    @step
    def scatter(self) -> Matrix:
        return self.z.T @ self.z

    @part(
        "Find the sample covariance matrix $S$.",
        title="the covariance matrix",
        points=2,
        possible=_SYMMETRIC,
        rule=rules.COVARIANCE,
    )
    def covariance(self) -> Matrix:
        r"""Center the rows, and call the result $Z$. Each entry of $Z^T Z$ is the dot product
        of two of its columns:
        $$<% for column in z.T %><< column >><< "." if loop.last else ", \\quad " >><% endfor %>$$
        $$S = \frac{1}{<< n - 1 >>} << scatter >> = << worked(covariance) >>$$"""
        return self.scatter.map(lambda entry: entry / (self.n - 1))

    @covariance.alternative
    def covariance_by_shortcut(self) -> Matrix:
        sums = zip(self.training.T @ self.training, self.mean, strict=True)
        return Matrix((row - self.mean * own * self.n) / (self.n - 1) for row, own in sums)

    @covariance.convention(spectra.DIVISOR_N, is_right=False)
    def divisor_n(self) -> Matrix:
        return self.scatter.map(lambda entry: entry / self.n)

    @covariance.mistake(title="Left out the divisor", harmless_in=_SCALE_FREE)
    def no_divisor(self) -> Matrix:
        """You did not divide the sums by $n - 1$."""
        return self.scatter

    @covariance.mistake(title="Did not center", sometimes=True)
    def no_centering(self) -> Matrix:
        """You multiplied raw values. Center each column first."""
        return (self.training.T @ self.training).map(lambda entry: entry / (self.n - 1))

    @covariance.mistake(title="Gave correlations", sometimes=True)
    def correlation_for_covariance(self) -> Matrix:
        """You scaled to correlations. This PCA uses covariances."""
        sd = self.covariance.diagonal.map(sqrt)
        return Matrix(row / sd / s for row, s in zip(self.covariance, sd, strict=True))

    @step
    def largest(self) -> Number:
        raise NotImplementedError

    @part(
        eigen.FIND_PVE,
        work=eigen.PVE_WORK,
        title=eigen.PVE_TITLE,
        possible=lambda self: eigen.first_share(len(self.mean)),
        rule=(rules.PVE, rules.TOTAL),
        demand="chain",
    )
    def pve(self) -> Number:
        return self.largest / self.covariance.diagonal.total

    @step
    def direction(self) -> Direction:
        raise NotImplementedError

    @part("Find the score of row 1 on the first component<< sign_note >>.", rule=rules.SCORE)
    def score(self) -> Number:
        r"""$$t = << worked(dot(z[0], direction), score) >>$$"""
        return self.z[0].dot(self.direction)

    @score.mistake(title="Did not center", name="no-centering")
    def raw_score(self) -> Number:
        """You used the raw row. Subtract the means first."""
        return self.training[0].dot(self.direction)


class TwoColumns(FromTable):
    form = "two-columns"
    sizes = (2,)
    goals = ("eigenvalues", "pve")
    prose_helpers = (eigen.along_first, eigen.whole)
    sign_note = ". Take the first entry of $v_1$ to be positive"
    check = eigen.CHECK

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        return cls(training=_draw_training(rng, options)[0])

    def validate(self) -> None:
        super().validate()
        require(self.covariance[0][1] != 0, eigen.UNCORRELATED)

    @part(
        eigen.FIND_ROOTS,
        work=eigen.ROOTS_WORK,
        points=2,
        possible=eigen.DECREASING,
        rule=rules.ROOTS,
        demand="chain",
    )
    def eigenvalues(self) -> Vector:
        return eigen.roots_of(self.covariance)

    @eigenvalues.mistake(eigen.DIAGONAL, title="Took the diagonal for eigenvalues", sometimes=True)
    def diagonal_as_eigenvalues(self) -> Vector:
        return Vector(sorted(self.covariance.diagonal, reverse=True))

    @eigenvalues.mistake(eigen.SMALLER_ROOT, title="Put the smaller root first")
    def smaller_root(self) -> Vector:
        return Vector(self.eigenvalues.entries[::-1])

    @step
    def largest(self) -> Number:
        return self.eigenvalues[0]

    @FromTable.pve.alternative
    def pve_from_both_eigenvalues(self) -> Number:
        return self.largest / self.eigenvalues.total

    @part(
        eigen.FIND_DIRECTION,
        work=eigen.DIRECTION_WORK,
        title="the first direction",
        points=2,
        possible=eigen.RULED_DIRECTION,
        rule=(rules.EIGENVECTOR, rules.UNIT_LENGTH),
    )
    def direction(self) -> Direction:
        return eigen.by_sign_rule(eigen.along_first(self.covariance, self.largest))

    @direction.alternative
    def direction_from_second_row(self) -> Direction:
        return eigen.by_sign_rule(eigen.along_second(self.covariance, self.largest))

    @direction.mistake(eigen.NOT_NORMALIZED, title="Did not scale to unit length")
    def not_normalized(self) -> list[Vector]:
        w = eigen.along_first(self.covariance, self.largest)
        return [*eigen.unnormalized(self.direction), w * eigen.leading_sign(w)]

    @direction.mistake(eigen.SWAPPED, title="Swapped the entries", sometimes=True)
    def swapped_entries(self) -> Direction:
        return eigen.by_sign_rule(Vector(self.direction.entries[::-1]))

    @direction.mistake(eigen.OTHER_SIGN, title="Took the other sign", credit=eigen.HALF)
    def other_sign(self) -> Vector:
        return -self.direction


class ThreeColumns(FromTable):
    form = "three-columns"
    sizes = (3,)
    goals = ("largest", "pve")
    stem = FromTable.stem + "The first component points along $w = << w >>$."
    sign_note = ", taking the direction of $w$ as positive"
    check = eigen_3x3.FromEigenvector.check

    w: Vector = given(length=3)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        training, frame = _draw_training(rng, options)
        return cls(training=training, w=frame[0])

    def validate(self) -> None:
        super().validate()
        spectra.require_components(self.covariance, [self.w], "the covariance matrix")

    @part(
        eigen_3x3.FIND_LARGEST,
        work=eigen_3x3.LARGEST_WORK,
        title="the largest eigenvalue",
        points=2,
        possible=lambda self: eigen_3x3.first_variance(self.covariance),
        rule=rules.EIGENVECTOR,
        demand="chain",
    )
    def largest(self) -> Number:
        return spectra.variance_along(self.covariance, self.w)

    @largest.alternative
    def largest_from_one_row(self) -> list[Number]:
        return eigen_3x3.stretches(self.covariance, self.w)

    @largest.mistake(eigen_3x3.W_NOT_UNIT, title="Did not scale to unit length")
    def not_normalized(self) -> Number:
        return self.covariance.times(self.w).dot(self.w)

    @largest.mistake(eigen.DIAGONAL, title="Took the diagonal for eigenvalues")
    def diagonal_as_eigenvalues(self) -> Number:
        return max(self.covariance.diagonal)

    @FromTable.pve.mistake(eigen_3x3.TRACE_AS_P, title="Took the total variance to be 3")
    def trace_taken_as_p(self) -> Number:
        return self.largest / 3

    @step
    def direction(self) -> Direction:
        return Direction.along(self.w)
