"""Stories whose response has several categories, and names for any story's levels."""

from dataclasses import replace

from srmgen.authoring import Story, Variable


def _story(name: str, subject: str, response: str, levels: str, predictor: str) -> Story:
    """An insurer's story, in which the `predictor` runs from about 25 to 65."""
    story = Story(name, "An insurer", subject, f"{subject}s", Variable(response))
    return replace(story, variables=(Variable(predictor),), levels=tuple(levels.split(", ")))


def level_names(story: Story, count: int) -> list[str]:
    """The story's names for so many levels, and numbers where it has too few."""
    return [*story.levels[:count], *(f"level {j + 1}" for j in range(len(story.levels), count))]


# A problem with three categories uses the first three.
UNORDERED = (
    _story(
        "life",
        "customer",
        "type of life insurance bought",
        "term, whole life, universal, variable",
        "age in years",
    ),
    _story(
        "health",
        "employee",
        "health plan chosen",
        "HMO, PPO, high-deductible, indemnity",
        "salary in thousands of dollars",
    ),
    _story(
        "auto",
        "auto claim",
        "cause of loss",
        "collision, theft, weather, vandalism",
        "vehicle value in thousands of dollars",
    ),
)
ORDERED = (
    _story(
        "life",
        "applicant",
        "underwriting class",
        "preferred, standard, substandard, declined",
        "age in years",
    ),
    _story(
        "health", "member", "level of medical use", "low, medium, high, extreme", "age in years"
    ),
    _story(
        "auto",
        "auto claim",
        "severity of injury",
        "minor, moderate, serious, critical",
        "speed at impact in mph",
    ),
)
LIFE_PRODUCT = replace(UNORDERED[0], others=UNORDERED)
LIFE_CLASS = replace(ORDERED[0], others=ORDERED)
