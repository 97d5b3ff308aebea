"""Coefficients and standard errors from the matrix form of least squares."""

from typing import Self

from srmgen.authoring import (
    NO_STORY,
    NOT_NEGATIVE,
    Family,
    Matrix,
    Number,
    Options,
    Rng,
    Story,
    Vector,
    fraction,
    given,
    part,
    require,
    rounded,
    sqrt,
    step,
    tex,
)
from srmgen.families.regression import rules
from srmgen.families.regression.common import draw_error_sd

_SKIPS_INTERCEPT = "The first row belongs to the intercept, so $b_j$ goes with row $j + 1$."
_NO_S_SQUARED = "Multiply the matrix by $s^2$ to get variances and covariances."


class FromInverse(Family):
    id = "mlr-matrix"
    title = "Least squares in matrix form"
    topic = "linear"
    syllabus = ("Frees 3.1", "Frees 3.2", "Frees 3.4")
    calculator = True
    goals = ("estimate", "se", "contrast_se")
    legend = """`inverse` is the inverse of $X^T X$, `xty` is $X^T y$ and `variance` is $s^2$.
        `coefficient` is the slope asked about, and `weights` combine the first two slopes."""
    stem = r"""<< story.analyst >> fits $y = \beta_0 <% for j in range(1, k + 1) %>
        + \beta_<< j >> x_<< j >><% endfor %> + \varepsilon$ by least squares, where $y$ is
        << story.response >>, and << series(symbols) >>
        << "are scores" if k > 1 else "is a score" >> for << story.listed(k) >>. The columns of $X$
        are << series(["the constant"] + symbols) >>, in that order. The mean square error is
        $s^2 = << variance >>$. The data give $$(X^T X)^{-1} = << inverse >>.$$"""
    check = r"""<% if k > 1 %>The correlation of $b_1$ and $b_2$ must lie between $-1$ and $1$. It
        is $<< arithmetic("inverse[1][2] / sqrt(inverse[1][1] * inverse[2][2])") >>$.<% endif %>"""
    trap = "Reading $b_1$ from the first row. That row is the intercept's."

    story: Story = NO_STORY
    inverse: Matrix = given(length=(2, 10), positive_definite=True, rational=True)
    xty: Vector = given(length="inverse", rational=True)
    variance: Number = given(above=0, rational=True)
    coefficient: int = given(1, least=1, most="k")
    weights: Vector = given(Vector((1, -1)), length=2, rational=True)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        story, grid = options.story, 1000 if options.hard else 100
        n, s = rng.choice((20, 25, 50)), draw_error_sd(rng, options)
        a, d = rng.sample(range(grid * 3 // 100, grid // 10), 2)
        b = -story.signs[1] * rng.randint(min(a, d) // 3, min(a, d) * 2 // 3)
        # The slopes' block settles the rest, given the sample size and the means.
        block = Matrix((Vector((a, b)) / grid, Vector((b, d)) / grid))
        means = Vector((rng.randint(2, 4), rng.randint(2, 4)))
        edge = -block.times(means)
        corner = fraction(1, n) - edge.dot(means)
        first, second = (sign * fraction(s * rng.randint(4, 9), 10) for sign in story.signs[:2])
        sxy = Vector((d * first - b * second, a * second - b * first)) * grid / (a * d - b * b)
        sxy = sxy.map(lambda entry: 10 * rounded(entry / 10, 0))
        total = n * (story.outcome.typical + rng.randint(-3, 3))
        return cls(
            inverse=Matrix(((corner, *edge), (edge[0], *block[0]), (edge[1], *block[1]))),
            xty=Vector((total, *(means * total + sxy))),
            variance=s * s + (rng.randint(1, s) if options.hard else 0),
            coefficient=rng.randint(1, 2),
            weights=Vector(rng.choice(((1, -1), (1, -1), (1, 1), (2, -1), (1, 2)))),
        )

    def validate(self) -> None:
        require(all(self.weights), "neither of the weights may be 0.")
        self.story.require_variables(self.k)

    def is_degenerate(self) -> bool:
        return not (self.estimate and all(self.inverse.entries))

    @step
    def k(self) -> int:
        return len(self.inverse) - 1

    @step
    def symbols(self) -> list[str]:
        return [f"$x_{j + 1}$" for j in range(self.k)]

    @step
    def contrast(self) -> str:
        first, second = ({1: "", -1: "-"}.get(w, tex(w)) for w in self.weights)
        return f"{first} b_1 {'' if self.weights[1] < 0 else '+'} {second} b_2".strip()

    def terms_from(self, i: int, j: int) -> Vector:
        """Weight the two variances and the covariance in rows `i` and `j` of the inverse."""
        (u, v), rows = self.weights, self.inverse
        return Vector((u * u * rows[i][i], v * v * rows[j][j], 2 * u * v * rows[i][j]))

    @step
    def terms(self) -> Vector:
        return self.terms_from(1, 2)

    @part(
        r"""The entries of $X^T y$ are $<< xty >>$. Find the estimate $b_<< coefficient >>$ of
        $\beta_<< coefficient >>$.""",
        rule=rules.ESTIMATES,
        demand="one-step",
    )
    def estimate(self) -> Number:
        """Multiply row << coefficient + 1 >> of the inverse into $X^T y$.
        $$b_<< coefficient >> = << worked(dot(inverse[coefficient], xty), estimate) >>$$"""
        return self.inverse[self.coefficient].dot(self.xty)

    @estimate.mistake(_SKIPS_INTERCEPT, title="Skipped the intercept's row")
    def index_skips_intercept(self) -> Number:
        return self.inverse[self.coefficient - 1].dot(self.xty)

    @part(
        "Find the standard error of the estimate $b_<< coefficient >>$.",
        title="the standard error",
        possible=NOT_NEGATIVE,
        rule=rules.COVARIANCES,
        demand="one-step",
    )
    def se(self) -> Number:
        r"""The variance of the estimate is diagonal entry << coefficient + 1 >> of the covariance
        matrix. $$<< arithmetic("se") >>$$"""
        return sqrt(self.variance * self.inverse.diagonal[self.coefficient])

    @se.mistake(_SKIPS_INTERCEPT, title="Skipped the intercept's row", name="index-skips-intercept")
    def se_from_row_above(self) -> Number:
        return sqrt(self.variance * self.inverse.diagonal[self.coefficient - 1])

    @se.mistake(_NO_S_SQUARED, title="Left out $s^2$")
    def no_s_squared(self) -> Number:
        return sqrt(self.inverse.diagonal[self.coefficient])

    @se.mistake(title="Used a variance for a standard error", sometimes=True)
    def variance_for_se(self) -> Number:
        """This is the variance. Take its square root."""
        return self.se**2

    @part(
        "Find the standard error of $<< contrast >>$, where $b_1$ and $b_2$ are fitted slopes.",
        title="the standard error of the combination",
        points=2,
        possible=NOT_NEGATIVE,
        rule=(rules.COVARIANCES, rules.COMBINATION),
    )
    def contrast_se(self) -> Number | None:
        r"""Here $(u, v) = << weights >>$, and each entry of the inverse is multiplied by $s^2$.
        $$<< arithmetic("contrast_se") >>$$"""
        return sqrt(self.variance * self.terms.total) if self.k > 1 else None

    @contrast_se.mistake(title="Left out the covariance")
    def no_covariance_term(self) -> Number:
        """The two estimates are correlated. Include the covariance term."""
        return sqrt(self.variance * (self.terms[0] + self.terms[1]))

    @contrast_se.mistake(title="Wrong sign on the covariance")
    def covariance_sign(self) -> Number:
        """The covariance term has the wrong sign. It is $2uv$ times the covariance."""
        return sqrt(self.variance * (self.terms[0] + self.terms[1] - self.terms[2]))

    @contrast_se.mistake(_NO_S_SQUARED, title="Left out $s^2$", name="no-s-squared")
    def contrast_without_s_squared(self) -> Number:
        return sqrt(self.terms.total)

    @contrast_se.mistake(
        _SKIPS_INTERCEPT, title="Skipped the intercept's row", name="index-skips-intercept"
    )
    def contrast_from_rows_above(self) -> Number:
        return sqrt(self.variance * self.terms_from(0, 1).total)
