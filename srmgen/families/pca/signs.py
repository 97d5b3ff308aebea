"""A direction can be reversed without changing the fit."""

from typing import Self

from srmgen.authoring import (
    LETTERS,
    NO_STORY,
    Choice,
    Directions,
    Family,
    Matrix,
    Options,
    Rng,
    Story,
    Vector,
    given,
    normalized,
    part,
    require,
    step,
)
from srmgen.families.pca import rules
from srmgen.families.pca.common import listed_directions, the_directions, with_a_sign_changed
from srmgen.families.pca.draws import draw_directions, draw_frame


class SignAmbiguity(Family):
    id = "pca-sign-ambiguity"
    title = "The sign of a component"
    topic = "pca"
    syllabus = ("ISLR 12.2.4",)
    sizes = (3, 4)
    easy_sizes = (3, 3, 4)
    prose_helpers = (listed_directions, the_directions)

    story: Story = NO_STORY


class SameFit(SignAmbiguity):
    form = "same-fit"
    stem = r"""<< story.fitting("a covariance PCA", len(directions[0])) >> The eigenvalues all
        differ. The << the_directions(directions) >>
        Another program fits the same data correctly, and reports one of these pairs.
        <% for letter, pair in pairs.items() %>
        $$\text{<< letter >>:} \quad << listed_directions(pair) >>$$
        <% endfor %>"""
    check = r"""Each direction of pair << same.picks[0] >> has a dot product of $1$ or $-1$ with the
        original: here $<< pairs[same.picks[0]][0].dot(directions[0]) >>$ and
        $<< pairs[same.picks[0]][1].dot(directions[1]) >>$."""
    trap = """Ignoring signs one entry at a time. A whole direction may be reversed, but changing
        only some of its signs gives another line."""

    directions: Directions = given(per_variable=True, length=2)
    first: Matrix = given(per_variable=True, length=(2, len(LETTERS)))  # a row for each pair
    second: Matrix = given(per_variable=True, length="first")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        u, v = directions = draw_directions(rng, options).first(2)
        i, j, k = rng.sample(range(options.variables), 3)
        pairs = []
        for a, b in [
            (u, v),
            (with_a_sign_changed(u, i), v),
            (u, with_a_sign_changed(v, j)),
            (with_a_sign_changed(u, k), with_a_sign_changed(v, k)),
            (v, u),
        ]:
            sign_a, sign_b = rng.choice(((1, -1), (-1, 1), (-1, -1)))
            pairs.append((a * sign_a, b * sign_b))
        rng.shuffle(pairs)
        first, second = map(Matrix, zip(*pairs, strict=True))
        return cls(directions=directions, first=first, second=second)

    def validate(self) -> None:
        require(len(self.matching(self.directions)) == 1, "exactly one pair must be the same fit.")

    def is_degenerate(self) -> bool:
        return 0 in self.directions.entries

    @step
    def pairs(self) -> dict[str, Matrix]:
        rows = zip(LETTERS, self.first, self.second, strict=False)
        return {letter: Matrix([u, v]) for letter, u, v in rows}

    def matching(self, directions: Matrix) -> list[Choice]:
        """The pairs that are these directions, in this order, up to their signs."""
        return [
            Choice((letter,), tuple(self.pairs))
            for letter, pair in self.pairs.items()
            if all(own in (v, -v) for own, v in zip(pair, directions, strict=True))
        ]

    @step
    def swapped(self) -> list[Choice]:
        return self.matching(Matrix(self.directions.rows[::-1]))

    @part("Which pair does it report?", title="the equivalent pair", points=2, rule=rules.SIGN)
    def same(self) -> Choice:
        """Each direction must be the original or its exact negative, in the same place. Only
        pair << same.picks[0] >> is."""
        return self.matching(self.directions)[0]

    @same.mistake(title="Flipped only some signs")
    def flipped_one_entry(self) -> list[Choice]:
        """Only some signs of a direction changed here, which makes it another line."""
        sizes = self.directions.map(abs)
        alike = [letter for letter, pair in self.pairs.items() if pair.map(abs) == sizes]
        picks = [Choice((letter,), tuple(self.pairs)) for letter in alike]
        return [pick for pick in picks if pick != self.same and pick not in self.swapped]

    @same.mistake(title="Swapped the components")
    def swapped_components(self) -> list[Choice]:
        """These are the same lines in the wrong order. Variance fixes the order."""
        return self.swapped


class AfterFlip(SignAmbiguity):
    form = "after-flip"
    stem = r"""<< story.fitting("a covariance PCA", len(directions[0])) >> The
        << the_directions(directions) >> One << story.subject >> has the scores
        $<< scores >>$ on these directions. A second program fits the same data, and reports
        the directions $$<< listed_directions(reported, "u") >>.$$"""
    check = r"""The first fit gives the same point:
        $$<% for t, v in zip(scores, directions) %><< v * t >><< "" if loop.last else " + " >>
        <% endfor %> = << projection >>$$"""
    trap = """Thinking that the two programs disagree. A reversed direction reverses its scores, so
        projections, eigenvalues and proportions of variance are all unchanged."""

    directions: Directions = given(per_variable=True, length=(1, 50))
    scores: Vector = given(length="directions")
    reported: Directions = given(per_variable=True, length="directions")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        frame = draw_frame(rng, options)[:2]
        # A multiple of a row's length makes the projection come out in whole numbers.
        scores = Vector(
            Vector(row).length * rng.nonzero(max(1, 8 // max(map(abs, row)))) for row in frame
        )
        directions, flip = normalized(frame), rng.choice((1, -1))
        reported = Directions([directions[0] * flip, directions[1] * -flip])
        return cls(directions=directions, reported=reported, scores=scores)

    def validate(self) -> None:
        require(all(flip in (1, -1) for flip in self.flips), "reported: these are other lines.")

    @step
    def flips(self) -> Vector:
        """-1 for each direction that the second program reversed, and 1 for each other."""
        return Vector(u.dot(v) for u, v in zip(self.directions, self.reported, strict=True))

    @part(
        "Find the scores of this << story.subject >> in the second program's fit.",
        title="the second program's scores",
        rule=rules.SIGN,
    )
    def new_scores(self) -> Vector:
        r"""A score is $z \cdot v$, so it changes sign exactly where its direction does.
        $$t = << worked(new_scores) >>$$"""
        return self.scores * self.flips

    @new_scores.mistake(title="Did not flip the score")
    def score_not_flipped(self) -> Vector:
        """When a direction is reversed, its score changes sign too."""
        return self.scores

    @new_scores.mistake(sometimes=True)
    def flipped_every_score(self) -> Vector:
        """A score changes sign only if its direction was reversed."""
        return -self.scores

    @part(
        """Find the approximation to the centered values of this << story.subject >> that the second
        program's scores and directions give.""",
        points=2,
        rule=rules.PROJECTION,
    )
    def projection(self) -> Vector:
        r"""Multiply each reported direction by its own score. Two changes of sign cancel.
        $$\hat{z} = <% for t, v in zip(new_scores, reported) %><< v * t >>
        << "" if loop.last else " + " >><% endfor %> = << worked(projection) >>$$"""
        return self.reported.T.times(self.new_scores)

    @projection.mistake(title="Flipped the projection")
    def projection_flipped(self) -> Vector:
        """You reversed the projection. It is the same point in both fits."""
        return -self.projection
