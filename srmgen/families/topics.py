"""The topics of the syllabus, in its order."""

from collections.abc import Iterable

TOPICS = {
    "learning": "Basics of statistical learning",
    "linear": "Linear models",
    "glm": "Generalized linear models",
    "time-series": "Time series",
    "trees": "Decision trees",
    "pca": "Principal components",
    "clustering": "Clustering",
}


def in_syllabus_order(topics: Iterable[str]) -> list[str]:
    """Each once, with an instructor's own last."""
    return sorted(dict.fromkeys(topics), key=lambda topic: [*TOPICS, topic].index(topic))


def topic_title(topic: str) -> str:
    """An instructor's own topic is shown as it is written."""
    return TOPICS.get(topic) or topic[:1].upper() + topic[1:]
