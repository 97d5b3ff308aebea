"""The variance of a score, and its correlation with a variable."""

from itertools import combinations
from typing import Self

from srmgen.authoring import (
    NO_STORY,
    NOT_NEGATIVE,
    SIGNED_UNIT,
    Direction,
    Family,
    Matrix,
    Number,
    Options,
    Rng,
    Story,
    Vector,
    equal,
    fraction,
    given,
    mean_square,
    normalized,
    part,
    require,
    sqrt,
    step,
)
from srmgen.families.pca import rules, spectra

_SLACK = fraction(101, 100)  # for variances and scores that were rounded for printing


def _draw_rational_fit(rng: Rng, options: Options) -> tuple[Matrix, Vector]:
    """A narrow, centered table and its first direction, which has no square root in it."""
    center = Vector([0] * options.variables)
    # This is a search, since the table that must be narrow is not among the givens.
    while True:
        z, frame = spectra.draw_table(rng, options, center, rng.choice((5, 5, 6)))
        v = normalized(frame)[0]
        if v[0].is_Rational and not spectra.is_too_wide(z):
            return z, v


class ScoreVariance(Family):
    id = "pca-score-variance"
    title = "The variance of a score"
    topic = "pca"
    syllabus = ("ISLR 12.2.1", "ISLR 12.2.3")
    sizes = (2, 3)
    easy_sizes = (2, 2, 3)
    fixable = ("variable",)
    goals = ("variance", "correlation")
    check = r"""No single variable has more variance than the first component:
        $<< variance >>$ against $<< variances >>$. Its scores are uncorrelated with those of every
        other component."""
    trap = """Reading a loading as a correlation. A loading is a weight; the correlation also
        depends on the spread of the score and of the variable."""

    story: Story = NO_STORY
    direction: Direction = given(per_variable=True)
    variable: int = given(1, least=1, most="direction")

    @step
    def variances(self) -> Vector:
        """The variances of the variables."""
        raise NotImplementedError

    @step
    def variance(self) -> Number:
        raise NotImplementedError

    @step
    def loading(self) -> Number:
        return self.direction[self.variable - 1]

    @part(
        """Find the correlation between << story.name_of(variable) >> and the first component's
        scores.""",
        points=2,
        possible=SIGNED_UNIT,
        rule=rules.SCORE_CORRELATION,
        demand="chain",
    )
    def correlation(self) -> Number:
        r"""Since $S v = \lambda v$, the covariance of the score with variable $k$ is
        $\lambda v_k$. Divide by both standard deviations.
        $$r = << arithmetic("correlation") >>$$"""
        return self.loading * sqrt(self.variance / self.variances[self.variable - 1])

    @correlation.mistake(title="Gave the loading")
    def loading_as_correlation(self) -> Number:
        """This is the loading, which is a weight and not a correlation."""
        return self.loading

    @correlation.mistake(title="Gave the squared correlation")
    def squared_correlation(self) -> Number:
        """This is the squared correlation. Take its root, with the loading's sign."""
        return self.correlation**2


class FromMatrix(ScoreVariance):
    form = "from-matrix"
    stem = r"""<< story.fitting("a covariance PCA", len(direction)) >> The sample covariance matrix
        and the first direction are $$S = << covariance >>, \quad v = << direction >>.$$"""

    covariance: Matrix = given(per_variable=True, rational=True, positive_definite=True)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        frame = spectra.draw_small_frame(rng, options)
        covariance, _ = spectra.draw_covariance(rng, frame)
        v, k = normalized(frame)[0], rng.randint(1, options.variables)
        return cls(covariance=covariance, direction=v, variable=k)

    def validate(self) -> None:
        spectra.require_components(self.covariance, [self.direction], "the covariance matrix")

    @step
    def variances(self) -> Vector:
        return self.covariance.diagonal

    @step
    def from_diagonal(self) -> Number:
        return self.variances.dot(self.direction * self.direction)

    @part(
        "Find the sample variance of the scores on the first component.",
        points=2,
        possible=NOT_NEGATIVE,
        rule=rules.WEIGHTED_VARIANCE,
    )
    def variance(self) -> Number:
        r"""Add each variance times its squared
        loading, and twice each covariance times its two loadings.
        $$v^T S v = << worked(added([from_diagonal, variance - from_diagonal]), variance) >>$$
        This is the eigenvalue $\lambda$ of the first component."""
        return self.covariance.times(self.direction).dot(self.direction)

    @variance.alternative
    def variance_term_by_term(self) -> Number:
        v, pairs = self.direction, combinations(range(len(self.direction)), 2)
        return sum((2 * self.covariance[i][j] * v[i] * v[j] for i, j in pairs), self.from_diagonal)

    @variance.mistake(title="Left out the covariance")
    def no_covariance_term(self) -> Number:
        """You left out the covariances. The variables are correlated."""
        return self.from_diagonal

    @variance.mistake(title="Counted each covariance once", sometimes=True)
    def covariance_counted_once(self) -> Number:
        """You counted each covariance once. It appears twice in $v^T S v$."""
        return (self.variance + self.from_diagonal) / 2


class FromScores(ScoreVariance):
    form = "from-scores"
    stem = r"""<< story.fitting("a covariance PCA", len(direction)) >> The sample variances of the
        variables, with the divisor $n - 1$, are $<< variances >>$. The first direction, and the
        scores of all << in_words(len(scores)) >> << story.subjects >> on it, are
        $$v = << direction >>, \quad t = << scores >>.$$"""

    variances: Vector = given(per_variable=True, above=0)
    scores: Vector = given(length=(2, 200))

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        z, v = _draw_rational_fit(rng, options)
        variances = (z.T @ z).diagonal / (len(z) - 1)
        k = rng.randint(1, options.variables)
        return cls(direction=v, variances=variances, scores=z.times(v), variable=k)

    def validate(self) -> None:
        require(equal(self.scores.total, 0), "scores must add up to 0.")
        require(self.correlation**2 <= 1, "these givens would make the correlation larger than 1.")
        require(
            max(self.variances) <= self.variance * _SLACK,
            "variances: no variable can have more variance than the first component's scores.",
        )
        for k, (loading, own) in enumerate(zip(self.direction, self.variances, strict=True), 1):
            require(
                self.variance * loading**2 <= own * _SLACK,
                f"variances: variable {k} would have a correlation beyond 1 with the scores.",
            )

    @part(
        "Find the sample variance of the scores on the first component, with the same divisor.",
        possible=NOT_NEGATIVE,
        rule=rules.VARIANCE,
        demand="one-step",
    )
    def variance(self) -> Number:
        r"""Training scores have mean 0, so add their squares and divide by $n - 1$.
        $$\lambda = << arithmetic("variance") >>$$"""
        return self.scores.squared_length / (len(self.scores) - 1)

    @variance.convention(spectra.DIVISOR_N, is_right=False)
    def divisor_n(self) -> Number:
        return mean_square(self.scores)

    @variance.mistake(title="Used a standard deviation for a variance")
    def sd_for_variance(self) -> Number:
        """This is the standard deviation. The variance is its square."""
        return sqrt(self.variance)
