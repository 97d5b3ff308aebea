"""Friendly, plausible numbers for the PCA families."""

from typing import Any

from srmgen.exact.bases import covariance_directions
from srmgen.exact.directions import Direction, over_denominator
from srmgen.exact.numbers import fraction, terminates
from srmgen.exact.values import Vector
from srmgen.families.stories import STORIES, Story
from srmgen.problem import Options, Rng

_EASY_SDS = (2, 4, 5, 10, 20)
_HARD_SDS = (4, 5, 6, 8, 12, 15)


def draw_story(rng: Rng) -> Story:
    return rng.choice(STORIES)


def draw_mean(rng: Rng, options: Options, story: Story) -> Vector:
    """Whole-number means near the story's typical values; multiples of 5 if easy."""
    grid = 1 if options.hard else 5
    variables = story.variables[: options.variables]
    near = (v.typical + rng.randint(-v.spread // 2, v.spread // 2) for v in variables)
    return Vector((value + grid // 2) // grid * grid for value in near)


def draw_sd(rng: Rng, options: Options, story: Story) -> Vector:
    friendly = _HARD_SDS if options.hard else _EASY_SDS
    return Vector(
        rng.choice([sd for sd in friendly if variable.spread <= 3 * sd <= 3 * variable.spread])
        for variable in story.variables[: options.variables]
    )


def draw_centered(rng: Rng, options: Options) -> Vector:
    """A centered observation in small whole numbers, none of them zero."""
    return Vector(rng.nonzero(12 if options.hard else 7) for _ in range(options.variables))


def draw_standardized(rng: Rng, options: Options, sd: Vector) -> Vector:
    """Standardized values within 2.5, in halves if easy, that put raw values on whole numbers."""
    grid = 20 if options.hard else 2
    steps = range(-5 * grid // 2, 5 * grid // 2 + 1)
    return Vector(
        fraction(rng.choice([k for k in steps if k and k * s.p % grid == 0]), grid) for s in sd
    )


def draw_direction(rng: Rng, options: Options) -> Direction:
    return Direction(covariance_directions(rng, options.variables, options.hard)[0])


def draw_point_and_direction(rng: Rng, options: Options) -> dict[str, Any]:
    """A story, `z` and `direction`, such that the projection of one on the other stays simple."""
    while True:
        direction = draw_direction(rng, options)
        whole, divisor = over_denominator(direction)
        if divisor**2 <= 13**2:
            break
    z = draw_centered(rng, options)
    # A score in thirteenths would put the projection in 169ths, so such a score must be whole.
    if divisor.is_Integer and not terminates(1 / divisor, 1):
        while z.dot(whole) % divisor:
            z = draw_centered(rng, options)
    return {"story": draw_story(rng), "z": z, "direction": direction}
