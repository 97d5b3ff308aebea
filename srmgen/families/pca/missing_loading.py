"""Find the loading that is missing from a direction."""

from typing import Literal, Self

from srmgen.authoring import (
    NO_STORY,
    SIGNED_UNIT,
    Direction,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Vector,
    equal,
    given,
    part,
    require,
    sqrt,
    step,
)
from srmgen.families.pca import rules
from srmgen.families.pca.common import ONE_SHORT, with_entry, without
from srmgen.families.pca.draws import draw_centered, draw_directions


class MissingLoading(Family):
    """`known` has every loading of a direction but that of `variable`."""

    id = "pca-missing-loading"
    title = "A missing loading"
    topic = "pca"
    syllabus = ("ISLR 12.2.1",)
    sizes = (3, 4, 5)
    easy_sizes = (3, 4, 4)
    prose_helpers = (with_entry, without)
    check = r"""With the loading put back, the direction has unit length:
        $$<< worked(squares(full), full.squared_length) >>$$"""

    story: Story = NO_STORY
    known: Vector
    variable: int = given(least=1, most="variables")

    @step
    def variables(self) -> int:
        return len(self.known) + 1

    @step
    def loading(self) -> Number:
        raise NotImplementedError

    @step
    def full(self) -> Direction:
        return Direction(with_entry(self.known, self.variable, self.loading))


class LoadingFromLength(MissingLoading):
    form = "from-length"
    goals = ("loading", "score")
    stem = r"""<< story.fitting("a covariance PCA", variables) >> The table gives the first unit
        direction, whose missing loading is << side >>.
        << story.by_variable({"PC1": with_entry(known, variable, "?")}) >>"""
    trap = "Making the loadings add up to 1. It is their squares that do."

    side: Literal["positive", "negative"]
    z: Vector | None = given(None, per_variable=True, length="variables")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        k = rng.randint(1, options.variables)
        v = draw_directions(rng, options)[0]
        side = "negative" if v[k - 1] < 0 else "positive"
        return cls(known=without(v, k), variable=k, side=side, z=draw_centered(rng, options))

    def validate(self) -> None:
        require(self.variables <= len(self.story.variables), ONE_SHORT)
        require(self.known.squared_length < 1, "known: the squares reach 1 already.")

    def is_degenerate(self) -> bool:
        return self.score == 0

    @step
    def sign(self) -> int:
        return 1 if self.side == "positive" else -1

    @part(
        "Find the missing loading.",
        title="the missing loading",
        points=2,
        possible=lambda self: Possible(min(0, self.sign), max(0, self.sign)),
        rule=rules.UNIT_LENGTH,
    )
    def loading(self) -> Number:
        r"""The squares of the known loadings give
        $$<< worked(squares(known), known.squared_length) >>.$$
        The missing one is << side >>, so it is
        $$<< "-" if sign < 0 else "" >>\sqrt{1 - << known.squared_length >>}
        = << worked(loading) >>.$$"""
        return self.sign * sqrt(1 - self.known.squared_length)

    @loading.mistake(title="Made the loadings add up to 1")
    def entries_sum_to_one(self) -> Number:
        """You made the loadings add up to 1. It is their squares that do."""
        return 1 - self.known.total

    @loading.mistake(title="Left out the square root")
    def no_root(self) -> Number:
        """This is the size of the squared loading. Take the square root."""
        return self.sign * self.loading**2

    @loading.mistake(title="Took the wrong sign")
    def wrong_sign(self) -> Number:
        """The size is right, but the problem states the other sign."""
        return -self.loading

    @part(
        "Find the PC1 score of one << story.subject >> with the centered values $z = << z >>$.",
        rule=rules.SCORE,
        demand="chain",
    )
    def score(self) -> Number | None:
        r"""$$t_1 = << worked(dot(z, full), score) >>$$"""
        return self.z.dot(self.full) if self.z else None


class LoadingFromRightAngle(MissingLoading):
    form = "from-right-angle"
    stem = r"""<< story.fitting("a covariance PCA", variables) >> The table gives the first two unit
        directions.
        << story.by_variable({"PC1": direction, "PC2": with_entry(known, variable, "?")}) >>"""
    trap = "Using only the unit length. That gives the size of the loading, but not its sign."

    direction: Direction = given(per_variable=True)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        k = rng.randint(1, options.variables)
        first, second, *_ = draw_directions(rng, options)
        return cls(direction=first, known=without(second, k), variable=k)

    def validate(self) -> None:
        require(len(self.direction) == self.variables, ONE_SHORT)
        is_unit = not equal(self.weight, 0) and equal(self.full.squared_length, 1)
        require(is_unit, "known: no loading gives a unit vector perpendicular to direction.")

    def is_degenerate(self) -> bool:
        return self.weight == 0

    @step
    def weight(self) -> Number:
        return self.direction[self.variable - 1]

    @step
    def known_terms(self) -> Number:
        return without(self.direction, self.variable).dot(self.known)

    @part(
        "Find the missing loading, with its sign.",
        title="the missing loading",
        points=2,
        possible=SIGNED_UNIT,
        rule=rules.RIGHT_ANGLES,
        demand="backward",
    )
    def loading(self) -> Number:
        """The known terms of the dot product give
        $$<< worked(dot(without(direction, variable), known), known_terms) >>.$$
        So the missing loading $a$ has $<< known_terms >> + << product(weight) >> a = 0$.
        $$a = << worked(loading) >>$$"""
        return -self.known_terms / self.weight

    @loading.mistake(title="Made the loadings add up to 1")
    def entries_sum_to_one(self) -> Number:
        """You made the loadings add up to 1. Use the zero dot product instead."""
        return 1 - self.known.total

    @loading.mistake(title="Took the wrong sign")
    def wrong_sign(self) -> Number:
        """The size is right, but with this sign the directions are not perpendicular."""
        return -self.loading

    @loading.mistake(title="Gave the term, not the loading")
    def gave_term(self) -> Number:
        """This is the missing term of the dot product. Divide by the PC1 loading."""
        return -self.known_terms
