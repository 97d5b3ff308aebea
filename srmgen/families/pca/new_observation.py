"""Scoring an observation that the fit has never seen."""

from typing import Any, Self

import sympy

from srmgen.errors import require
from srmgen.exact.bases import covariance_frame, normalized, oriented
from srmgen.exact.compare import rounded, sign
from srmgen.exact.numbers import MAX_PLACES, last_place
from srmgen.exact.values import Matrix, Vector
from srmgen.families.pca.draws import (
    draw_centered,
    draw_directions,
    draw_mean,
    draw_story,
)
from srmgen.families.pca.scores import CenteredScores
from srmgen.problem import Options, Rng, part

# Perpendicular columns that each add up to zero. Rows built from them have exactly known
# directions.
_PATTERNS = ((1, 1, -1, -1), (1, -1, 1, -1), (1, -1, -1, 1))
_MAX_DEVIATION = 18


class NewObservation(CenteredScores):
    id = "pca-new-observation"
    title = "Scoring a new observation"
    form = "statistics"
    stem = r"""<< opening("covariance") >> The fit used << n >> << story.subjects >>, whose means
        are $<< mean >>$. The << the_directions >> << arrivals >>"""
    trap = r"""Updating the means with the new data. A score is comparable with the training scores
        only if it is measured from the same center along the same directions."""

    n: int
    others: Matrix | None = None

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        givens = _arrivals(rng, options)
        directions = draw_directions(rng, options, givens["story"]).first(rng.randint(1, 2))
        return cls(n=rng.choice((9, 11, 14, 15)), directions=directions, **givens)

    def validate(self) -> None:
        super().validate()
        require(self.n > len(self.directions), "n must be more than the number of directions.")

    @property
    def new_rows(self) -> Matrix:
        return Matrix([self.x, *(self.others or ())])

    @property
    def arrivals(self) -> str:
        count, story = len(self.new_rows), self.story
        arrive = f"{story.subjects} are" if count > 1 else f"{story.subject} is"
        rows = self.by_observation("New", "A B C D E F G H I J K", self.new_rows)
        return (
            f"Later, {self.in_words(count)} new {arrive} recorded.{rows}"
            f"Score {story.subject} A with the fitted model. The parts below are about A."
        )

    @property
    def updated_means(self) -> list[Vector]:
        """The means with A added in, and with all the new rows added in."""
        return [
            (self.mean * self.n + rows.column_means * len(rows)) / (self.n + len(rows))
            for rows in (Matrix([self.x]), self.new_rows)
        ]

    @CenteredScores.centered.mistake(
        "You added new data into the means. The training means stay as they were."
    )
    def updated_mean(self) -> list[Vector]:
        return [self.x - mean for mean in self.updated_means]

    @CenteredScores.centered.mistake(
        "You centered on the means of the new observations. Use the training means."
    )
    def new_batch_statistics(self) -> Vector | None:
        return self.x - self.new_rows.column_means if self.others else None


class NewObservationFromTable(NewObservation):
    form = "table"
    sizes = (2, 3)
    fixable = ("story",)
    stem = r"""<< opening("covariance") >> These are the training data.
        << by_observation("Training", "1 2 3 4 5 6 7 8 9 10", training) >>
        The << the_directions >> << arrivals >>"""

    training: Matrix

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        givens = _arrivals(rng, options)
        rows = covariance_frame(rng, options.variables, options.hard)
        longest_first = sorted(rows, key=lambda row: -sum(entry * entry for entry in row))
        frame = oriented(tuple(longest_first), givens["story"].signs)
        weights = sorted(rng.sample(range(1, 5), len(frame)), reverse=True)
        spokes = Matrix(Vector(row) * weight for row, weight in zip(frame, weights, strict=True))
        offsets = Matrix(rng.sample(_PATTERNS, len(frame))).T @ spokes
        mean = givens.pop("mean")
        training = Matrix(mean + offset for offset in rng.sample(offsets.rows, len(offsets)))
        return cls(training=training, directions=normalized(frame).first(1), **givens)

    def validate(self) -> None:
        super().validate()
        centered = Matrix(row - self.mean for row in self.training)
        scatter = centered.T @ centered
        require(all(entry.is_Rational for entry in scatter.entries), "training: give decimals.")
        characteristic = sympy.Matrix(*scatter.shape, scatter.entries).charpoly()
        for j, v in enumerate(self.directions, 1):
            spread = scatter.times(v).dot(v)
            is_eigenvector = not any(map(sign, scatter.times(v) - v * spread))
            just_above = rounded(spread, MAX_PLACES) + last_place(MAX_PLACES)
            require(
                is_eigenvector and characteristic.count_roots(inf=just_above) == j - 1,
                f"directions: direction {j} is not component {j} of the training data.",
            )

    def is_degenerate(self) -> bool:
        is_wide = any(abs(e) > _MAX_DEVIATION for row in self.training for e in row - self.mean)
        return is_wide or super().is_degenerate()

    @property
    def n(self) -> int:
        return len(self.training)

    @part(
        r"Find the vector of means $\bar{x}$ that the model centers on.",
        work=r"""Average the training rows, and only those.
        <% for column in training.T %>
        $$\bar{x}_<< loop.index >>
        = << worked(over(added(column), n | string), column.total / n) >>$$
        <% endfor %>""",
    )
    def mean(self) -> Vector:
        return self.training.column_means

    @mean.mistake("You averaged new rows with the training rows. The fit does not change.")
    def updated_mean(self) -> list[Vector]:
        return self.updated_means

    @mean.mistake("These are the means of the new observations. Use the training rows.")
    def new_batch_statistics(self) -> Vector | None:
        return self.new_rows.column_means if self.others else None


def _arrivals(rng: Rng, options: Options) -> dict[str, Any]:
    story = draw_story(rng)
    mean = draw_mean(rng, options, story)
    x, other = (mean + draw_centered(rng, options) for _ in range(2))
    return {"story": story, "mean": mean, "x": x, "others": Matrix([other])}
