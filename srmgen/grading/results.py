"""Turn submissions into points."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from functools import partial

from srmgen.assignment.bank import DEFAULT_CREDIT, Bank
from srmgen.assignment.points import tidy_points
from srmgen.assignment.record import PartRecord, ProblemRecord, Sheet
from srmgen.assignment.spreading import on_every_core
from srmgen.errors import InputError
from srmgen.exact.reading import Reading
from srmgen.families.topics import in_syllabus_order, topic_title
from srmgen.grading.letters import mark_letter
from srmgen.grading.marks import Outcome, Status, mark_problem
from srmgen.grading.review import Decision, Review
from srmgen.grading.submissions import Submission


@dataclass(frozen=True, slots=True)
class PartMark:
    label: str
    status: Status
    points: Decimal
    max_points: Decimal
    answer: str  # as typed
    key: str
    mistake: str | None
    feedback: str  # the mistake's explanation, as Markdown with TeX math
    message: str  # plain text
    decided: bool  # by the instructor, in the review file
    comment: str
    reading: Reading | None = field(repr=False)

    @property
    def read_as(self) -> str | None:
        return self.reading.text if self.reading else None

    @property
    def needs_review(self) -> bool:
        return self.status == "unreadable" and not self.decided


@dataclass(frozen=True)
class TopicMarks:
    topic: str
    points: Decimal
    max_points: Decimal

    @property
    def title(self) -> str:
        return topic_title(self.topic)

    @property
    def percent(self) -> Decimal:
        return _percent(self.points, self.max_points)


def by_topic(marks: Iterable[tuple[str, Decimal, Decimal]]) -> list[TopicMarks]:
    """The totals of some topics' points and maximum points, in the order of the syllabus."""
    totals: dict[str, tuple[Decimal, Decimal]] = {}
    for topic, points, most in marks:
        earned, possible = totals.get(topic, (0, 0))
        totals[topic] = earned + points, possible + most
    return [
        TopicMarks(topic, *map(tidy_points, totals[topic])) for topic in in_syllabus_order(totals)
    ]


def _exact_percent(points: Decimal, most: Decimal) -> Decimal:
    return 100 * points / (most or 1)


def _percent(points: Decimal, most: Decimal) -> Decimal:
    return _exact_percent(points, most).quantize(Decimal("0.1"), ROUND_HALF_UP)


@dataclass(frozen=True, slots=True)
class StudentMarks:
    id: str
    name: str
    email: str
    parts: list[PartMark]
    sheet: Sheet = field(repr=False)

    @property
    def points(self) -> Decimal:
        return tidy_points(sum((part.points for part in self.parts), Decimal(0)))

    @property
    def max_points(self) -> Decimal:
        return self.sheet.points

    @property
    def percent(self) -> Decimal:
        return _percent(self.points, self.max_points)

    @property
    def exact_percent(self) -> Decimal:
        return _exact_percent(self.points, self.max_points)

    @property
    def topics(self) -> list[TopicMarks]:
        topics = (record.problem.topic for record in self.sheet.problems for _ in record.parts)
        return by_topic(
            (t, m.points, m.max_points) for t, m in zip(topics, self.parts, strict=True)
        )


def mark_class(
    submissions: Sequence[Submission], bank: Bank, review: Review
) -> Iterator[StudentMarks]:
    """Unreadable answers that have no decision yet are added to `review`."""
    decided = [(submission, review.decisions(submission)) for submission in submissions]
    marked = on_every_core(bank, partial(_mark_decided, bank.credit), decided)
    for submission, marks in zip(submissions, marked, strict=True):
        for part, mark in zip(submission.sheet.parts, marks, strict=True):
            if mark.status == "unreadable":
                review.ask(submission, part, mark.message)
        yield StudentMarks(**vars(submission.student), parts=marks, sheet=submission.sheet)


def points_before_review(submission: Submission, credit: Mapping[str, Decimal]) -> Decimal:
    return sum((mark.points for mark in _mark_decided(credit, (submission, {}))), Decimal(0))


def _mark_decided(
    credit: Mapping[str, Decimal], decided: tuple[Submission, Mapping[str, Decision]]
) -> list[PartMark]:
    submission, decisions = decided
    marks = []
    for record in submission.sheet.problems:
        answers = {part.name: submission.answers.get(part.label, "") for part in record.parts}
        marks += mark_parts(record, answers, credit, decisions)
    return marks


def mark_parts(
    record: ProblemRecord,
    answers: Mapping[str, str],
    credit: Mapping[str, Decimal],
    decisions: Mapping[str, Decision] = {},
) -> list[PartMark]:
    """One problem's marks. Answers are by part name, and decisions by label."""
    own = {part.name: decisions[part.label] for part in record.parts if part.label in decisions}
    readings = {name: decision.reading for name, decision in own.items() if decision.reading}
    outcomes = mark_record(record, {**answers, **readings})
    marks = []
    for part in record.parts:
        outcome, decision = outcomes[part.name], own.get(part.name)
        if outcome.status == "unreadable" and decision and decision.reading:
            raise InputError(f"{decision.place}: {decision.reading!r}: {outcome.message}")
        marks.append(_part_mark(part, answers.get(part.name, ""), outcome, decision, credit))
    return marks


def mark_record(record: ProblemRecord, answers: Mapping[str, str]) -> dict[str, Outcome]:
    """The outcome of each part, from the answers typed under the parts' names."""
    typed = {part.name: record.keys[part.name] for part in record.parts if not part.options}
    return mark_problem(record.problem, typed, answers, record.decimals) | {
        part.name: mark_letter(record, part, answers.get(part.name, ""))
        for part in record.parts
        if part.options
    }


def _part_mark(
    part: PartRecord,
    answer: str,
    outcome: Outcome,
    decision: Decision | None,
    credit: Mapping[str, Decimal],
) -> PartMark:
    mistake = outcome.mistake
    usual = DEFAULT_CREDIT[outcome.status]
    if mistake:
        usual = Decimal(mistake.credit.numerator) / mistake.credit.denominator
    points = tidy_points(part.points * credit.get(outcome.status, usual))
    if decision and decision.points is not None:
        points = decision.points
    return PartMark(
        label=part.label,
        status=outcome.status,
        points=points,
        max_points=part.points,
        answer=answer,
        key=part.key,
        mistake=mistake.name if mistake else None,
        feedback=mistake.feedback if mistake else "",
        message=outcome.message,
        decided=bool(decision and (decision.reading or decision.points is not None)),
        comment=decision.comment if decision else "",
        reading=outcome.reading,
    )
