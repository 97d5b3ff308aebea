"""The 3 × 3 covariance matrices that can be decomposed by hand."""

from dataclasses import replace
from itertools import combinations
from typing import Self

from srmgen.authoring import (
    NO_STORY,
    Direction,
    Family,
    Matrix,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Undefined,
    Vector,
    equal,
    given,
    oriented,
    part,
    require,
    step,
)
from srmgen.families.pca import eigen, rules, spectra
from srmgen.families.pca.common import with_entry
from srmgen.families.pca.eigen import FIND_DIRECTION, FIND_PVE, PVE_TITLE, PVE_WORK, RULED_DIRECTION

# The problem on a table of three columns shares these.
FIND_LARGEST = r"Find $\lambda_1$, the largest eigenvalue of the covariance matrix."
LARGEST_WORK = r"""Multiplying an eigenvector by $S$ stretches it by its eigenvalue.
    $$S w = << covariance.times(w) >> = << scaled(largest, w) >>$$
    $$\lambda_1 = << worked(largest) >>$$"""
W_NOT_UNIT = r"You took $w \cdot S w$, but $w$ is not a unit vector. Divide by $\|w\|^2$."
TRACE_AS_P = "You took the total variance to be 3. That holds only for a correlation matrix."

_TITLE = "PCA of a 3 × 3 covariance matrix"
_TRAP = """Reading eigenvalues off the diagonal. The diagonal and the eigenvalues have the same
    total, but an entry is itself an eigenvalue only if its variable is uncorrelated."""


def first_variance(covariance: Matrix) -> Possible:
    """The values that the largest of three eigenvalues can have."""
    total = covariance.diagonal.total
    return Possible(0, likely=(total / 3, total))


def stretches(covariance: Matrix, w: Vector) -> list[Number]:
    """The factor by which the matrix multiplies each nonzero entry of `w`."""
    return [row.dot(w) / entry for row, entry in zip(covariance, w, strict=True) if entry != 0]


def _cross(a: Vector, b: Vector) -> Vector:
    """The cross product, which is perpendicular to both vectors."""
    return Vector(a[k - 2] * b[k - 1] - a[k - 1] * b[k - 2] for k in range(3))


class FromEigenvector(Family):
    id = "pca-eigen-3x3"
    title = _TITLE
    topic = "pca"
    syllabus = ("ISLR 12.2.1", "ISLR 12.2.3")
    form = "from-eigenvector"
    sizes = (3,)
    goals = ("largest", "pve")
    stem = eigen.STEM + "The first component points along $w = << w >>$."
    check = r"""The same value is the variance of the scores:
        $$\frac{w \cdot S w}{\|w\|^2}
        = << worked(over(covariance.times(w).dot(w), w.squared_length), largest) >>$$"""
    trap = _TRAP

    story: Story = NO_STORY
    covariance: Matrix = given(length=3, rational=True, positive_definite=True)
    w: Vector = given(length=3)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        frame = spectra.draw_small_frame(rng, options)
        covariance, _ = spectra.draw_covariance(rng, frame)
        return cls(covariance=covariance, w=frame[0])

    def validate(self) -> None:
        spectra.require_components(self.covariance, [self.w], "the covariance matrix")

    @part(
        FIND_LARGEST,
        work=LARGEST_WORK,
        title="the largest eigenvalue",
        points=2,
        possible=lambda self: first_variance(self.covariance),
        rule=rules.EIGENVECTOR,
    )
    def largest(self) -> Number:
        return spectra.variance_along(self.covariance, self.w)

    @largest.alternative
    def largest_from_one_row(self) -> list[Number]:
        return stretches(self.covariance, self.w)

    @largest.mistake(W_NOT_UNIT, title="Did not scale to unit length")
    def not_normalized(self) -> Number:
        return self.covariance.times(self.w).dot(self.w)

    @largest.mistake(eigen.DIAGONAL, title="Took the diagonal for eigenvalues")
    def diagonal_as_eigenvalues(self) -> Number:
        return max(self.covariance.diagonal)

    @part(
        FIND_PVE,
        work=PVE_WORK,
        title=PVE_TITLE,
        possible=eigen.first_share(3),
        rule=(rules.PVE, rules.TOTAL),
        demand="chain",
    )
    def pve(self) -> Number:
        return self.largest / self.covariance.diagonal.total

    @pve.mistake(TRACE_AS_P, title="Took the total variance to be 3")
    def trace_taken_as_p(self) -> Number:
        return self.largest / 3


class FindsDirection(Family):
    """The base of the two forms in which the student finds the first direction."""

    id = "pca-eigen-3x3"
    title = _TITLE
    topic = "pca"
    syllabus = ("ISLR 12.2.1", "ISLR 12.2.3")
    sizes = (3,)
    prose_helpers = (eigen.whole, spectra.shifted)
    check = r"""<% set w = whole(direction) %>With $w = << w >>$ along the direction,
        $$S w = << covariance.times(w) >> = << scaled(largest, w) >>.$$"""
    trap = _TRAP

    story: Story = NO_STORY
    covariance: Matrix = given(length=3, rational=True, positive_definite=True)

    @step
    def largest(self) -> Number:
        raise NotImplementedError

    @part(
        FIND_PVE,
        work=PVE_WORK,
        title=PVE_TITLE,
        possible=eigen.first_share(3),
        rule=(rules.PVE, rules.TOTAL),
    )
    def pve(self) -> Number:
        return self.largest / self.covariance.diagonal.total

    @pve.mistake(TRACE_AS_P, title="Took the total variance to be 3")
    def trace_taken_as_p(self) -> Number:
        return self.largest / 3

    @step
    def solutions(self) -> list[Vector]:
        """The nonzero vectors that are perpendicular to a pair of rows of S − λ₁I."""
        pairs = combinations(spectra.shifted(self.covariance, self.largest), 2)
        crossed = [_cross(a, b) for a, b in pairs]
        return [w for w in crossed if eigen.leading_sign(w) != 0]

    @part(
        FIND_DIRECTION,
        title="the first direction",
        points=2,
        possible=RULED_DIRECTION,
        rule=(rules.EIGENVECTOR, rules.UNIT_LENGTH),
        demand="chain",
    )
    def direction(self) -> Direction:
        r"""Solve $(S - \lambda_1 I) w = 0$, where
        $$S - \lambda_1 I = << shifted(covariance, largest) >>.$$
        Set one entry of $w$ to a convenient number, and two rows give the others. Every solution is
        a multiple of $<< whole(direction) >>$. Divide by the length.
        $$v_1 = << worked(direction) >>$$"""
        if not self.solutions:
            raise Undefined("a repeated eigenvalue")
        return eigen.by_sign_rule(self.solutions[0])

    @direction.alternative
    def direction_from_other_rows(self) -> list[Direction]:
        return [eigen.by_sign_rule(w) for w in self.solutions]

    @direction.mistake(eigen.NOT_NORMALIZED, title="Did not scale to unit length")
    def not_normalized(self) -> list[Vector]:
        return eigen.unnormalized(self.direction)

    @direction.mistake(eigen.OTHER_SIGN, title="Took the other sign", credit=eigen.HALF)
    def other_sign(self) -> Vector:
        return -self.direction


class FromEigenvalues(FindsDirection):
    form = "from-eigenvalues"
    goals = ("direction", "pve")
    stem = rf"""{eigen.STEM}The two smaller eigenvalues are $\lambda_2 = << smaller[0] >>$
    and $\lambda_3 = << smaller[1] >>$."""

    smaller: Vector = given(length=2, above=0, falling=True)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        covariance, values = spectra.draw_covariance(rng, spectra.draw_small_frame(rng, options))
        return cls(covariance=covariance, smaller=values.entries[1:])

    def validate(self) -> None:
        for value in (self.largest, *self.smaller):
            a, b, c = spectra.shifted(self.covariance, value)
            determinant = a.dot(_cross(b, c))
            require(equal(determinant, 0), "smaller: these are not eigenvalues of the matrix.")
        require(self.largest > self.smaller[0], "smaller: each must be below the largest of all.")

    @part(
        r"Find $\lambda_1$, the largest eigenvalue.",
        title="the largest eigenvalue",
        possible=lambda self: first_variance(self.covariance),
        rule=rules.TOTAL,
    )
    def largest(self) -> Number:
        r"""The eigenvalues add up to the sum of the diagonal.
        $$\lambda_1 = << arithmetic("largest") >>$$"""
        return self.covariance.diagonal.total - self.smaller[0] - self.smaller[1]

    @largest.mistake(eigen.DIAGONAL, title="Took the diagonal for eigenvalues", sometimes=True)
    def diagonal_as_eigenvalues(self) -> Number:
        return max(self.covariance.diagonal)

    @FindsDirection.pve.alternative
    def pve_from_all_eigenvalues(self) -> Number:
        return self.largest / (self.largest + self.smaller.total)


class Block(FindsDirection):
    form = "block"
    goals = ("eigenvalues", "pve")
    stem = eigen.STEM

    pve = FindsDirection.pve.demanding("chain")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        alone = rng.randrange(3)
        signs = [sign for k, sign in enumerate(options.story.signs[:3]) if k != alone]
        frame = oriented(spectra.draw_small_frame(rng, replace(options, variables=2)), signs)
        block, (largest, _) = spectra.draw_covariance(rng, frame)
        rows = [with_entry(row, alone + 1, 0) for row in block]
        rows.insert(alone, [rng.randint(3, largest - 1) * (k == alone) for k in range(3)])
        return cls(covariance=Matrix(rows))

    def validate(self) -> None:
        zeros = self.covariance.entries.count(0)
        require(zeros == 4, "exactly one variable must be uncorrelated, or give w or smaller.")
        require(self.largest > self.eigenvalues[1], "the two largest eigenvalues are equal.")

    def is_degenerate(self) -> bool:
        return len(set(self.eigenvalues)) < 3

    @step
    def alone(self) -> int:
        """The index of the variable that is uncorrelated with the other two."""
        return next(k for k, row in enumerate(self.covariance) if row.entries.count(0) == 2)

    @step
    def block(self) -> Matrix:
        pair = [k for k in range(3) if k != self.alone]
        return Matrix([self.covariance[i][j] for j in pair] for i in pair)

    @step
    def roots(self) -> Vector:
        return eigen.roots_of(self.block)

    @part(
        r"Find the eigenvalues $(\lambda_1, \lambda_2, \lambda_3)$, largest first.",
        points=2,
        possible=eigen.DECREASING,
        rule=rules.ROOTS,
    )
    def eigenvalues(self) -> Vector:
        r"""<% set a, b, _, d = block.entries %>Variable << alone + 1 >> is
        uncorrelated with the others, so its variance $<< covariance.diagonal[alone] >>$ is an
        eigenvalue. The other two belong to the remaining $2 \times 2$ matrix, and solve
        $$(<< a >> - \lambda)(<< d >> - \lambda) - << square(b) >> = 0.$$
        The roots are $<< roots[0] >>$ and $<< roots[1] >>$. In order,
        $$(\lambda_1, \lambda_2, \lambda_3) = << worked(eigenvalues) >>.$$"""
        return Vector(sorted([*self.roots, self.covariance.diagonal[self.alone]], reverse=True))

    @eigenvalues.mistake(eigen.DIAGONAL, title="Took the diagonal for eigenvalues", sometimes=True)
    def diagonal_as_eigenvalues(self) -> Vector:
        return Vector(sorted(self.covariance.diagonal, reverse=True))

    @eigenvalues.mistake(title="Did not put the largest first", sometimes=True)
    def not_sorted(self) -> list[Vector]:
        """These are the eigenvalues, but not largest first."""
        high, low = self.roots
        own = self.covariance.diagonal[self.alone]
        return [Vector(order) for order in ((own, high, low), (high, own, low), (high, low, own))]

    @step
    def largest(self) -> Number:
        return self.eigenvalues[0]

    @FindsDirection.pve.alternative
    def pve_from_all_eigenvalues(self) -> Number:
        return self.largest / self.eigenvalues.total
