"""What a class's marks say about the scores, each part, and the mistakes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import StatisticsError, correlation, fmean, median

from srmgen.grading.results import StudentMarks, TopicMarks, by_topic

_LEAST_FOR_DISCRIMINATION = 5


@dataclass(frozen=True)
class PartStatistics:
    label: str
    title: str  # of the problem's family
    name: str  # of the part
    difficulty: float | None  # the share of its points that the class earned
    discrimination: float | None  # the correlation of its points with those of the other problems
    statuses: dict[str, int]


@dataclass(frozen=True)
class CommonMistake:
    name: str
    students: int
    labels: list[str]
    feedback: str


@dataclass(frozen=True)
class ClassStatistics:
    mean: float  # these two in percent
    median: float
    histogram: list[int]  # students in each band of ten percent; 100 is in the last
    parts: list[PartStatistics]
    mistakes: list[CommonMistake]  # the most common first
    topics: list[TopicMarks]  # for the whole class


def class_statistics(students: Sequence[StudentMarks]) -> ClassStatistics:
    bands = Counter(min(int(float(student.percent) // 10), 9) for student in students)
    percents = [float(student.exact_percent) for student in students]
    return ClassStatistics(
        fmean(percents or [0]),
        median(percents or [0]),
        [bands[band] for band in range(10)],
        _parts(students) if students else [],
        _mistakes(students),
        by_topic((t.topic, t.points, t.max_points) for student in students for t in student.topics),
    )


def _parts(students: Sequence[StudentMarks]) -> list[PartStatistics]:
    points = [[float(mark.points) for mark in student.parts] for student in students]
    totals = list(map(sum, points))
    parts = []
    start = 0
    for record in students[0].sheet.problems:
        end = start + len(record.parts)
        # Parts of one problem build on each other, so the whole problem is left out of the rest.
        rest = [total - sum(row[start:end]) for total, row in zip(totals, points, strict=True)]
        for index, part in enumerate(record.parts, start):
            earned = [row[index] for row in points]
            parts.append(
                PartStatistics(
                    part.label,
                    record.problem.title,
                    part.name.replace("_", " "),
                    fmean(earned) / float(part.points) if part.points else None,
                    _correlation(earned, rest),
                    Counter(student.parts[index].status for student in students),
                )
            )
        start = end
    return parts


def _correlation(first: list[float], second: list[float]) -> float | None:
    if len(first) < _LEAST_FOR_DISCRIMINATION:
        return None
    try:
        return correlation(first, [round(value, 6) for value in second])
    except StatisticsError:
        return None


def _mistakes(students: Sequence[StudentMarks]) -> list[CommonMistake]:
    makers: dict[str, set[str]] = {}
    labels: dict[str, set[str]] = {}
    feedback: dict[str, Counter[str]] = {}
    for student in students:
        for mark in student.parts:
            if mark.mistake:
                makers.setdefault(mark.mistake, set()).add(student.id)
                labels.setdefault(mark.mistake, set()).add(mark.label)
                feedback.setdefault(mark.mistake, Counter())[mark.feedback] += 1
    mistakes = (
        CommonMistake(
            name,
            len(ids),
            sorted(labels[name], key=lambda label: (len(label), label)),
            feedback[name].most_common(1)[0][0],
        )
        for name, ids in makers.items()
    )
    return sorted(mistakes, key=lambda mistake: (-mistake.students, mistake.name))
