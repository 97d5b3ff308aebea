"""A score is the length of the observation times the cosine of its angle to the direction."""

from typing import Self

import sympy

from srmgen.authoring import (
    NO_STORY,
    NOT_NEGATIVE,
    SIGNED_UNIT,
    Direction,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Vector,
    absolute,
    fraction,
    given,
    part,
    require,
    sqrt,
    step,
)
from srmgen.families.pca import rules
from srmgen.families.pca.common import (
    DROPPED_MINUS,
    POINT_STEM,
    SCORE_PROMPT,
    SCORE_WORK,
    with_a_minus_lost,
)
from srmgen.families.pca.draws import draw_point_and_direction

_USED_SINE = "You used the sine, which gives the distance from the line. The score uses the cosine."
_LOST_SIGN = r"You lost the sign. Beyond $90^\circ$, the cosine and the score are both negative."
_SETTING = r"""<< story.analyst >> fits a covariance PCA to data on << story.subjects >>. For one
    << story.subject >>, let $z$ be the centered observation, $t$ its score on the first component,
    and $\theta$ the angle between $z$ and that component's direction. This << story.subject >> has
    """
_CHECK = r"""A projection cannot be longer than the vector it comes from, and here
    $|t| = << worked(score | abs) >>$ against $\|z\| = << worked(length) >>$. The score and the
    cosine have the same sign."""
_TRAP = r"""Reading a score as a distance. It is a signed coordinate, and is negative whenever the
    angle to the direction is more than $90^\circ$."""


class FindCosine(Family):
    """Asks for the cosine. Each form gives the score and the length, or asks for them first."""

    id = "pca-cosine"
    title = "Score, length and angle"
    topic = "pca"
    syllabus = ("ISLR 12.2.2",)
    sizes = (2, 3, 4)
    easy_sizes = (2, 2, 3)
    check = _CHECK
    trap = _TRAP

    story: Story = NO_STORY

    @step
    def score(self) -> Number:
        raise NotImplementedError

    @step
    def length(self) -> Number:
        raise NotImplementedError

    @part(
        r"Find $\cos\theta$.", possible=SIGNED_UNIT, points=2, rule=rules.ANGLE, demand="one-step"
    )
    def cosine(self) -> Number:
        r"""The score is the side next to $\theta$ in a right triangle with hypotenuse $\|z\|$.
        $$\cos\theta = << worked(over(score, length), cosine) >>$$"""
        return self.score / self.length

    @cosine.mistake(title="Used the sine")
    def used_sine(self) -> Number:
        """This is the sine. The cosine is the score over the length."""
        return sqrt(1 - self.cosine**2)

    @cosine.mistake(title="Used the squared length")
    def squared_length(self) -> Number:
        r"""You divided by $\|z\|^2$. Divide by the length itself."""
        return self.score / self.length**2

    @cosine.mistake(_LOST_SIGN, title="Lost the sign")
    def lost_sign(self) -> Number | None:
        return -self.cosine if self.score < 0 else None

    @cosine.mistake(title="Turned the ratio upside down")
    def inverted_ratio(self) -> Number:
        """The ratio is upside down. A cosine is never larger than 1 in size."""
        return self.length / self.score


class CosineFromScore(FindCosine):
    form = "cosine-from-score"
    stem = _SETTING + r"$\|z\| = << length >>$ and $t = << score >>$."

    length: Number = given(above=0)
    score: Number = given()

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        length = rng.randint(3, 15) if options.hard else rng.choice((4, 5, 8, 10, 12, 15, 20))
        score = fraction(rng.nonzero(2 * length - 1), 2)
        return cls(length=length, score=score)

    def validate(self) -> None:
        is_possible = absolute(self.score) <= self.length
        require(is_possible, "score: it cannot be larger in size than the length.")


class CosineOfPoint(FindCosine):
    form = "from-point"
    fixable = ("direction",)
    stem = POINT_STEM + r"Let $\theta$ be the angle between $z$ and $v$."

    z: Vector = given(per_variable=True)
    direction: Direction = given(per_variable=True)

    cosine = FindCosine.cosine.demanding("steps")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        return cls(**draw_point_and_direction(rng, options))

    @part(SCORE_PROMPT, work=SCORE_WORK, rule=rules.SCORE)
    def score(self) -> Number:
        return self.z.dot(self.direction)

    @score.mistake(DROPPED_MINUS, title="Dropped a minus sign")
    def dropped_minus(self) -> list[Number]:
        return [self.z.dot(v) for v in with_a_minus_lost(self.direction)]

    @step
    def length_squared(self) -> Number:
        return self.z.squared_length

    @part(r"Find the length $\|z\|$.", possible=NOT_NEGATIVE, rule=rules.LENGTH)
    def length(self) -> Number:
        r"""$$\|z\|^2 = << worked(squares(z), length_squared) >>$$
        $$\|z\| = << arithmetic("length") >>$$"""
        return sqrt(self.length_squared)

    @length.mistake(title="Used the squared length", name="squared-length")
    def unrooted_length(self) -> Number:
        """This is the squared length. Take its square root."""
        return self.length_squared


class FromAngle(Family):
    """Gives the angle, with either the length or the score."""

    id = FindCosine.id
    title = FindCosine.title
    topic = "pca"
    syllabus = ("ISLR 12.2.2",)
    sizes = (2, 3, 4)
    easy_sizes = (2, 2, 3)
    check = _CHECK
    trap = _TRAP

    story: Story = NO_STORY
    angle: int = given(among=range(0, 181, 15))

    @step
    def cosine(self) -> Number:
        return _cosine_of(self.angle)

    @step
    def sine(self) -> Number | None:
        """None at 45 and 135 degrees, where using the sine would look like something else."""
        return None if self.angle in (45, 135) else _cosine_of(90 - self.angle)


class ScoreFromAngle(FromAngle):
    form = "score-from-angle"
    stem = _SETTING + r"$\|z\| = << length >>$ and $\theta = << angle >>^\circ$."

    length: Number = given(above=0)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        return cls(length=rng.randint(3, 18), angle=_draw_angle(rng, options))

    @part(
        "Find the score $t$.",
        possible=lambda self: Possible(likely=(-self.length, self.length)),
        points=2,
        rule=rules.ANGLE,
        demand="one-step",
    )
    def score(self) -> Number:
        r"""The direction has unit length, so $z \cdot v$ is the length times the cosine.
        $$t = << operand(length) >> \cos << angle >>^\circ
        = << arithmetic("score") >>$$"""
        return self.length * self.cosine

    @score.mistake(_USED_SINE, title="Used the sine")
    def used_sine(self) -> Number | None:
        return None if self.sine is None else self.length * self.sine

    @score.mistake(title="Used the squared length")
    def squared_length(self) -> Number:
        r"""You multiplied by $\|z\|^2$. Use the length itself."""
        return self.length**2 * self.cosine

    @score.mistake(_LOST_SIGN, title="Lost the sign")
    def lost_sign(self) -> Number | None:
        return -self.score if self.angle > 90 else None

    @score.mistake(title="Turned the ratio upside down")
    def inverted_ratio(self) -> Number:
        """You divided by the cosine. The score is the length times the cosine."""
        return self.length / self.cosine


class LengthFromScore(FromAngle):
    form = "length-from-score"
    stem = _SETTING + r"$t = << score >>$ and $\theta = << angle >>^\circ$."

    score: Number

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        angle = _draw_angle(rng, options)
        score = fraction(rng.randint(3, 24), 2) * (1 if angle < 90 else -1)
        return cls(score=score, angle=angle)

    def validate(self) -> None:
        require(self.angle != 90, "angle: at 90 degrees the score is 0 whatever the length.")
        is_possible = self.score * self.cosine > 0
        require(is_possible, "score: it must be positive below 90 degrees, and negative above.")

    @part(
        r"Find the length $\|z\|$.",
        possible=lambda self: Possible(0, likely=(abs(self.score), 4 * abs(self.score))),
        points=2,
        rule=rules.ANGLE,
        demand="one-step",
    )
    def length(self) -> Number:
        r"""Solve for the length, with $\cos << angle >>^\circ = << cosine >>$.
        $$\|z\| = << arithmetic("length") >>$$"""
        return self.score / self.cosine

    @length.mistake(_USED_SINE, title="Used the sine")
    def used_sine(self) -> Number | None:
        return None if self.sine is None else absolute(self.score) / self.sine

    @length.mistake(title="Lost the sign")
    def lost_sign(self) -> Number | None:
        """A length cannot be negative. The cosine is negative too, so the signs cancel."""
        return -self.length if self.angle > 90 else None

    @length.mistake(title="Turned the ratio upside down")
    def inverted_ratio(self) -> Number:
        """You multiplied by the cosine. To get the length, divide the score by it."""
        return self.score * self.cosine


def _draw_angle(rng: Rng, options: Options) -> int:
    return rng.choice((30, 45, 135, 150) if options.hard else (30, 60, 60, 120, 120, 150))


def _cosine_of(degrees: int) -> Number:
    return sympy.cos(sympy.pi * fraction(degrees, 180))
