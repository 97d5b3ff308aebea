"""The projected point, its residual, and why the dot product finds them."""

from typing import Self

from srmgen.errors import require
from srmgen.exact.compare import absolute, sign, sqrt
from srmgen.exact.directions import Direction
from srmgen.exact.numbers import Number
from srmgen.exact.values import Polynomial, Vector
from srmgen.families.pca.common import Pca, ScoreOfPoint
from srmgen.families.pca.draws import (
    draw_centered,
    draw_frame,
    draw_mean,
    draw_point_and_direction,
    draw_story,
)
from srmgen.problem import Options, Rng, part, step


class ProjectionFromScore(Pca):
    id = "pca-vector-projection"
    title = "The projected point"
    form = "from-score"
    stem = r"""<< opening("covariance") >> One << story.subject >> has the score $t = << score >>$
        on the first component, whose unit direction is $$v = << direction >>.$$
        <% if mean %>The training means are $\bar{x} = << mean >>$.<% endif %>"""
    check = r"""The projected point must have the same score as the observation:
        $$\hat{z} \cdot v = << worked(dot(projection, direction), score) >>$$
        So the residual $z - \hat{z}$ is perpendicular to the direction:
        $(z - \hat{z}) \cdot v = t - t = 0$."""
    trap = r"""Confusing the score with the point. The score is one signed number, how far to go
        along $v$; the projection is the place you reach, with one entry for each variable."""

    score: Number
    direction: Direction
    mean: Vector | None = None

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        givens = draw_point_and_direction(rng, options)
        score = givens.pop("z").dot(givens["direction"])
        return cls(score=score, mean=draw_mean(rng, options, givens["story"]), **givens)

    def is_degenerate(self) -> bool:
        return self.score in (-1, 0, 1)

    @part(
        r"Find the projected point $\hat{z}$ on the component line, as centered values.",
        points=2,
        work=r"""Go $t$ units from the center along $v$.
        $$\hat{z} = t v = << worked(scaled(score, direction), projection) >>$$""",
    )
    def projection(self) -> Vector:
        return self.direction * self.score

    @projection.mistake("You dropped the sign of the score. A negative score goes against $v$.")
    def lost_sign(self) -> Vector | None:
        return -self.projection if sign(self.score) < 0 else None

    @part(
        r"Give the same point as raw values $\hat{x}$, before centering.",
        work=r"""Undo the centering by adding the training means.
        $$\hat{x} = \bar{x} + \hat{z} = << mean >> + << projection >>
        = << worked(raw_point) >>$$""",
    )
    def raw_point(self) -> Vector | None:
        return self.mean + self.projection if self.mean else None

    @raw_point.mistake("This is still centered. Add the training means to return to raw units.")
    def mean_not_added(self) -> Vector:
        return self.projection


class ProjectionOfPoint(ScoreOfPoint, ProjectionFromScore):
    form = "from-point"
    stem = (
        ScoreOfPoint.stem
        + r"<% if mean %>The training means are $\bar{x} = << mean >>$.<% endif %>"
    )
    check = r"""What is left over must be perpendicular to the direction.
        $$z - \hat{z} = << z >> - << projection >> = << z - projection >>$$
        $$(z - \hat{z}) \cdot v
        = << worked(dot(z - projection, direction), (z - projection).dot(direction)) >>$$"""

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        return cls(**draw_point_and_direction(rng, options))

    @ProjectionFromScore.projection.mistake("You multiplied $z$ by the score. Multiply $v$ by it.")
    def score_times_observation(self) -> Vector:
        return self.z * self.score

    @ProjectionFromScore.projection.mistake(
        "You multiplied $z$ and $v$ entry by entry. Add those products to get $t$, then take $t v$."
    )
    def elementwise_product(self) -> Vector:
        return self.z * self.direction

    @ProjectionFromScore.projection.mistake(
        "This is the residual $z - t v$, the part off the line."
    )
    def gave_residual(self) -> Vector:
        return self.z - self.projection


class Residual(ScoreOfPoint):
    id = "pca-residual"
    title = "The residual of a projection"
    check = r"""The projection and the residual are the legs of a right triangle, so their squared
        lengths add up to that of $z$.
        $$t^2 + \|e\|^2 = << worked(added([score ** 2, residual.squared_length]),
            score ** 2 + residual.squared_length) >>$$
        $$\|z\|^2 = << worked(squares(z), z.squared_length) >>$$"""
    trap = r"""Subtracting lengths, as in $\|z\| - |t|$. In a right triangle only the squared
        lengths subtract."""

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        return cls(**draw_point_and_direction(rng, options))

    @part(
        "Find the residual $e$: the observation $z$ minus its projection onto $v$.",
        points=2,
        work=r"""Find the projection first, then take it away.
        $$t v = << scaled(score, direction) >> = << direction * score >>$$
        $$e = z - t v = << z >> - << direction * score >> = << worked(residual) >>$$""",
    )
    def residual(self) -> Vector:
        return self.z - self.direction * self.score

    @residual.mistake("You subtracted $v$ itself. Subtract the projection $t v$.")
    def subtracted_direction(self) -> Vector:
        return self.z - self.direction

    @residual.mistake(
        "You subtracted the wrong way round. The residual is observation minus projection.",
        name="reversed",
        harmless_in=("length", "dot_product"),
    )
    def reversed_residual(self) -> Vector:
        return -self.residual

    @part(
        r"Find the length $\|e\|$ of the residual.",
        work=r"""$$\|e\|^2 = << worked(squares(residual), residual.squared_length) >>$$
        $$\|e\| = << worked("\\sqrt{" ~ tex(residual.squared_length) ~ "}", length) >>$$""",
    )
    def length(self) -> Number:
        return self.residual.length

    @length.alternative
    def length_by_pythagoras(self) -> Number:
        return sqrt(self.z.squared_length - self.score**2)

    @length.mistake(r"You took $\|z\| - |t|$. Subtract the squares, then take the square root.")
    def subtracted_lengths(self) -> Number:
        return self.z.length - absolute(self.score)

    @length.mistake("This is the squared length. Take its square root.")
    def no_root(self) -> Number:
        return self.residual.squared_length

    @part(
        r"Find the dot product $e \cdot v$.",
        work=r"""A residual is always perpendicular to the direction.
        $$e \cdot v = << worked(dot(residual, direction), dot_product) >>$$""",
    )
    def dot_product(self) -> Number:
        return self.residual.dot(self.direction)


class NonUnitDirection(Pca):
    id = "pca-non-unit-direction"
    title = "A direction that is not a unit vector"
    fixable = ("story", "w")
    stem = r"""<< opening("covariance") >> The first component points along the vector $w$, and one
        << story.subject >> has the centered values $z$: $$w = << w >>, \quad z = << z >>.$$"""
    check = r"""The residual $z - c w = << z - projection >>$ must be perpendicular to $w$.
        $$(z - c w) \cdot w = << worked(dot(z - projection, w), (z - projection).dot(w)) >>$$"""
    trap = r"""Treating $z \cdot w$, $c$ and $t$ as one number. They agree only for a unit vector:
        the score divides by $\|w\|$, and the coefficient divides by $\|w\|^2$."""

    z: Vector
    w: Vector

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        story = draw_story(rng)
        w = Vector(draw_frame(rng, options, story)[0])
        return cls(story=story, z=draw_centered(rng, options), w=w)

    def validate(self) -> None:
        super().validate()
        require(sign(self.w.squared_length), "w is the zero vector, which has no direction.")

    def is_degenerate(self) -> bool:
        return bool(self.coefficient.is_Rational and self.coefficient.q > 30)

    @step
    def w_length(self) -> Number:
        return self.w.length

    @part(
        "The projection of $z$ onto the component is $c w$. Find the coefficient $c$.",
        work=r"""$$z \cdot w = << worked(dot(z, w), z.dot(w)) >>$$
        $$\|w\|^2 = << worked(squares(w), w.squared_length) >>$$
        $$c = \frac{z \cdot w}{\|w\|^2}
        = << worked(over(z.dot(w), w.squared_length), coefficient) >>$$""",
    )
    def coefficient(self) -> Number:
        return self.z.dot(self.w) / self.w.squared_length

    @part(
        "Find the score $t$ of $z$ on this component, taking the direction of $w$ as positive.",
        work=r"""A score is measured along the unit vector $w / \|w\|$.
        $$t = \frac{z \cdot w}{\|w\|} = << worked(over(z.dot(w), w_length), score) >>$$""",
    )
    def score(self) -> Number:
        return self.z.dot(self.w) / self.w_length

    @score.alternative
    def score_from_coefficient(self) -> Number:
        return self.coefficient * self.w_length

    @coefficient.mistake(r"You stopped at $z \cdot w$. Divide it by $\|w\|^2$.")
    @score.mistake(
        r"You stopped at $z \cdot w$. Since $w$ is not a unit vector, divide by $\|w\|$."
    )
    def bare_dot_product(self) -> Number:
        return self.z.dot(self.w)

    @coefficient.mistake(r"You divided by the sum of the entries of $w$. Divide by $\|w\|^2$.")
    @score.mistake(r"You divided by the sum of the entries of $w$. Divide by its length.")
    def divided_by_sum(self) -> Number | None:
        is_another_mistake = self.w.total in (1, self.w.length)
        return None if is_another_mistake else self.z.dot(self.w) / self.w.total

    @coefficient.mistake(r"This is the score. The coefficient on $w$ divides by $\|w\|^2$.")
    def score_for_coefficient(self) -> Number:
        return self.z.dot(self.w) / self.w_length

    @score.mistake(r"This is the coefficient on $w$. The score divides by $\|w\|$, not its square.")
    def coefficient_for_score(self) -> Number:
        return self.coefficient

    @part(
        r"Find the projected point $\hat{z}$, as centered values.",
        work=r"$$\hat{z} = c w = << worked(scaled(coefficient, w), projection) >>$$",
    )
    def projection(self) -> Vector:
        return self.w * self.coefficient

    @projection.alternative
    def projection_from_score(self) -> Vector:
        return self.w * (self.score / self.w_length)


class MinimizeDistance(Pca):
    id = "pca-minimize-distance"
    title = "The closest point on the component line"
    stem = (
        ScoreOfPoint.stem
        + r"""Each point of the component line is $c v$ for some number $c$. Its squared distance
        from $z$ is $D(c) = \|z - c v\|^2$."""
    )
    check = r"""The minimizer is the score $z \cdot v$, and the minimum is the squared length of the
        residual $z - c v = << residual >>$:
        $$<< worked(squares(residual), residual.squared_length) >>$$"""
    trap = r"""Matching one coordinate of $c v$ to $z$, as a regression line would. PCA measures
        distance at right angles to the line, so all coordinates count."""

    z: Vector
    direction: Direction

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        return cls(**draw_point_and_direction(rng, options))

    @property
    def t(self) -> Number:
        return self.z.dot(self.direction)

    @property
    def residual(self) -> Vector:
        return self.z - self.direction * self.t

    def with_cross_term(self, coefficient: Number) -> Polynomial:
        return Polynomial("c", (1, coefficient, self.z.squared_length))

    @part(
        "Expand $D(c)$ as a quadratic in $c$.",
        points=2,
        work=r"""Expand the square, and use $\|v\|^2 = 1$.
        $$D(c) = c^2 \|v\|^2 - 2 c (z \cdot v) + \|z\|^2$$
        $$z \cdot v = << worked(dot(z, direction), t) >>$$
        $$\|z\|^2 = << worked(squares(z), z.squared_length) >>$$
        $$D(c) = << worked(quadratic) >>$$""",
    )
    def quadratic(self) -> Polynomial:
        return self.with_cross_term(-2 * self.t)

    @quadratic.mistake(r"You lost the 2 in the cross term, which is $-2 c (z \cdot v)$.")
    def lost_factor_two(self) -> Polynomial:
        return self.with_cross_term(-self.t)

    @quadratic.mistake(
        r"The cross term has the wrong sign. It is $-2 c (z \cdot v)$.", harmless_in=("minimum",)
    )
    def sign_of_cross_term(self) -> Polynomial:
        return self.with_cross_term(2 * self.t)

    @part(
        "Find the value of $c$ that minimizes $D(c)$.",
        work=r"""Set the derivative to zero.
        $$\frac{dD}{dc} = << quadratic.derivative >> = 0$$
        $$c = << worked(minimizer) >>$$""",
    )
    def minimizer(self) -> Number:
        square, linear, _ = self.quadratic.entries
        return -linear / (2 * square)

    @minimizer.mistake("You lost a 2: the derivative of $c^2$ is $2 c$.", name="lost-factor-two")
    def doubled_minimizer(self) -> Number:
        return 2 * self.minimizer

    @minimizer.mistake("This is the least value of $D$, not the $c$ that gives it.")
    def minimum_for_minimizer(self) -> Number:
        return self.minimum

    @minimizer.mistake("You matched the first coordinate alone. The closest point uses them all.")
    def vertical_distance(self) -> Number:
        return self.z[0] / self.direction[0]

    @part(
        "Find the minimum value of $D(c)$.",
        work=r"""Put $c = z \cdot v$ into the quadratic, which leaves $\|z\|^2 - c^2$.
        $$D(c) = << z.squared_length >> - << square(minimizer) >> = << worked(minimum) >>$$""",
    )
    def minimum(self) -> Number:
        return self.quadratic.at(self.minimizer)

    @minimum.alternative
    def minimum_by_pythagoras(self) -> Number:
        return self.z.squared_length - self.minimizer**2

    @minimum.alternative
    def minimum_from_the_point(self) -> Number:
        return (self.z - self.direction * self.minimizer).squared_length
