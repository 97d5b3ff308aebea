"""The topics of the syllabus, in its order."""

TOPICS = {
    "learning": "Basics of statistical learning",
    "linear": "Linear models",
    "glm": "Generalized linear models",
    "time-series": "Time series",
    "trees": "Decision trees",
    "pca": "Principal components",
    "clustering": "Clustering",
}


def topic_title(topic: str) -> str:
    """An instructor's own topic is shown as it is written."""
    return TOPICS.get(topic) or topic[:1].upper() + topic[1:]
