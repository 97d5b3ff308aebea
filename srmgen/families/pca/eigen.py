"""Eigenvalues and the first direction of a 2 × 2 covariance matrix.

The problems on a 3 × 3 matrix and on a table share the wording and the functions at the top.
"""

from fractions import Fraction
from itertools import pairwise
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
    fraction,
    given,
    over_denominator,
    part,
    require,
    sign,
    sqrt,
    step,
)
from srmgen.families.pca import rules
from srmgen.families.pca.spectra import draw_covariance, draw_small_frame

STEM = r"""<< story.fitting("a covariance PCA", len(covariance)) >> The sample covariance matrix is
    $$S = << covariance >>.$$"""
CHECK = r"""The eigenvalues add up to the total variance $<< covariance.diagonal.total >>$. With
    $w = << whole(direction) >>$ along the direction,
    $$S w = << covariance.times(whole(direction)) >> = << scaled(largest, whole(direction)) >>.$$"""
UNCORRELATED = "with a covariance of 0, the directions are the axes."

FIND_ROOTS = (
    r"Find the eigenvalues $(\lambda_1, \lambda_2)$ of the covariance matrix, largest first."
)
ROOTS_WORK = r"""<% set a, b, _, d = covariance.entries %>Solve $\det(S - \lambda I) = 0$, a
    quadratic. Its roots are
    $$\lambda
    = \frac{<< a + d >> \pm \sqrt{<< square(a - d) >> + 4 << product(b) >>^2}}{2}$$
    $$(\lambda_1, \lambda_2) = << worked(eigenvalues) >>$$"""
DECREASING = Possible(0, that=lambda values: all(a > b for a, b in pairwise(values)))
DIAGONAL = "These are variances from the diagonal. With covariances present, eigenvalues differ."
SMALLER_ROOT = "You put the smaller root first. The first component has the larger one."

FIND_PVE = "Find the proportion of variance that the first component explains."
PVE_TITLE = "the proportion of variance explained"
PVE_WORK = r"""The total variance is the sum of the diagonal of $S$.
    $$\text{PVE} = << arithmetic("pve") >>$$"""

SIGN_RULE = "Take the sign that makes its first nonzero entry positive."
FIND_DIRECTION = f"Find the unit direction $v_1$ of the first component. {SIGN_RULE}"
DIRECTION_WORK = r"""<% set w = along_first(covariance, largest) %>The first row of
    $(S - \lambda_1 I) v = 0$ shows that $v_1$ lies along $(b, \lambda_1 - a) = << w >>$. Divide by
    the length<< ", and change the sign" if w[0] < 0 else "" >>.
    $$v_1 = << worked(direction) >>$$"""
RULED_DIRECTION = Possible(that=lambda v: leading_sign(v) > 0 and equal(v.squared_length, 1))
NOT_NORMALIZED = "This points the right way, but its length is not 1. Divide by the length."
SWAPPED = "The entries are swapped. Check by multiplying by $S$."
OTHER_SIGN = "This is the right line, but the problem asks for a positive first entry."
HALF = Fraction(1, 2)


def roots_of(covariance: Matrix) -> Vector:
    """The eigenvalues of a 2 × 2 matrix, largest first."""
    a, b, _, d = covariance.entries
    root = sqrt((a - d) ** 2 + 4 * b**2)
    return Vector((a + d + root, a + d - root)) / 2


def along_first(covariance: Matrix, eigenvalue: Number) -> Vector:
    """The eigenvector that the first row of a 2 × 2 matrix gives, before it is scaled."""
    a, b = covariance[0]
    return Vector((b, eigenvalue - a))


def along_second(covariance: Matrix, eigenvalue: Number) -> Vector:
    """The same from the second row."""
    b, d = covariance[1]
    return Vector((eigenvalue - d, b))


def first_share(count: int) -> Possible:
    """The proportions of variance that the first of `count` components can explain."""
    return Possible(0, 1, likely=(fraction(1, count), 1))


def leading_sign(vector: Vector) -> int:
    """The sign of the first entry that is not zero, or 0 if there is none."""
    return next(filter(None, map(sign, vector)), 0)


def by_sign_rule(vector: Vector) -> Direction:
    """The unit vector on the line of `vector` whose first nonzero entry is positive."""
    if not leading_sign(vector):
        raise Undefined("a direction of length zero")
    return Direction.along(vector * leading_sign(vector))


def whole(direction: Vector) -> Vector:
    """The multiple of `direction` that is in whole numbers, if it has one."""
    return over_denominator(direction)[0]


def unnormalized(direction: Vector) -> list[Vector]:
    """The multiples of a direction that people give: in whole numbers, or with an entry of 1."""
    multiples = [whole(direction), *(direction / entry for entry in direction if entry != 0)]
    return [vector for vector in multiples if not equal(vector.squared_length, 1)]


class Eigen2x2(Family):
    id = "pca-eigen-2x2"
    title = "PCA of a 2 × 2 covariance matrix"
    topic = "pca"
    syllabus = ("ISLR 12.2.1", "ISLR 12.2.3")
    sizes = (2,)
    goals = ("direction", "pve")
    prose_helpers = (along_first, whole)
    stem = STEM
    check = CHECK
    trap = """Taking the larger variance for the first eigenvalue. A tilted direction collects more
        variance than either variable has alone."""

    story: Story = NO_STORY
    covariance: Matrix = given(length=2, rational=True, positive_definite=True)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        covariance, _ = draw_covariance(rng, draw_small_frame(rng, options))
        return cls(covariance=covariance)

    def validate(self) -> None:
        require(self.covariance[0][1] != 0, UNCORRELATED)

    @part(FIND_ROOTS, work=ROOTS_WORK, points=2, possible=DECREASING, rule=rules.ROOTS)
    def eigenvalues(self) -> Vector:
        return roots_of(self.covariance)

    @eigenvalues.mistake(DIAGONAL, title="Took the diagonal for eigenvalues", sometimes=True)
    def diagonal_as_eigenvalues(self) -> Vector:
        return Vector(sorted(self.covariance.diagonal, reverse=True))

    @eigenvalues.mistake(SMALLER_ROOT, title="Put the smaller root first")
    def smaller_root(self) -> Vector:
        return Vector(self.eigenvalues.entries[::-1])

    @step
    def largest(self) -> Number:
        return self.eigenvalues[0]

    @part(
        FIND_PVE,
        work=PVE_WORK,
        title=PVE_TITLE,
        possible=first_share(2),
        rule=(rules.PVE, rules.TOTAL),
        demand="chain",
    )
    def pve(self) -> Number:
        return self.largest / self.covariance.diagonal.total

    @pve.alternative
    def pve_from_both_eigenvalues(self) -> Number:
        return self.largest / self.eigenvalues.total

    @part(
        FIND_DIRECTION,
        work=DIRECTION_WORK,
        title="the first direction",
        points=2,
        possible=RULED_DIRECTION,
        rule=(rules.EIGENVECTOR, rules.UNIT_LENGTH),
        demand="chain",
    )
    def direction(self) -> Direction:
        return by_sign_rule(along_first(self.covariance, self.largest))

    @direction.alternative
    def direction_from_second_row(self) -> Direction:
        return by_sign_rule(along_second(self.covariance, self.largest))

    @direction.mistake(NOT_NORMALIZED, title="Did not scale to unit length")
    def not_normalized(self) -> list[Vector]:
        w = along_first(self.covariance, self.largest)
        return [*unnormalized(self.direction), w * leading_sign(w)]

    @direction.mistake(SWAPPED, title="Swapped the entries", sometimes=True)
    def swapped_entries(self) -> Direction:
        return by_sign_rule(Vector(self.direction.entries[::-1]))

    @direction.mistake(OTHER_SIGN, title="Took the other sign", credit=HALF)
    def other_sign(self) -> Vector:
        return -self.direction
