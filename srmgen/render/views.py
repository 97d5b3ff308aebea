"""What templates are given. A student's page gets views that hold no key."""

from dataclasses import dataclass
from decimal import Decimal

from srmgen.assignment.points import points_text
from srmgen.assignment.record import ProblemRecord
from srmgen.errors import counted
from srmgen.exact.tex import exact_tex, tex
from srmgen.exact.values import Choice, Dimensions, Matrix, Polynomial, Value, Vector
from srmgen.problem.prose import Prose
from srmgen.problem.working import decimal_after


@dataclass(frozen=True)
class Question:
    label: str
    prompt: str
    points: str
    expects: str  # the form of the answer, such as "2 numbers"
    example: str  # how to type that form
    lines: int  # how many lines of writing the answer takes


@dataclass(frozen=True)
class ProblemView:
    number: int
    points: str
    stem: str
    precision: str  # empty unless this problem needs more places than the sheet states
    work_space: float  # centimeters
    parts: list[Question]


@dataclass(frozen=True)
class Answer:
    label: str
    key: str


@dataclass(frozen=True)
class WorkedPart:
    work: str
    key: str


@dataclass(frozen=True)
class SolutionView:
    title: str
    problem: ProblemView
    parts: list[tuple[Question, WorkedPart]]
    check: str
    trap: str


@dataclass(frozen=True)
class Heading:
    """Whose sheet this is."""

    id: str
    name: str
    code: str
    is_version: bool
    points: str

    @property
    def title(self) -> str:
        return f"{'Version' if self.is_version else 'Sheet'} {self.id}"


def in_points(points: Decimal) -> str:
    return counted(points_text(points), "point")


def precision_rule(places: int) -> str:
    return f"Give exact values, or decimals to {places} places, which you may carry forward."


def problem_view(record: ProblemRecord, number: int, sheet_places: int) -> ProblemView:
    problem = record.problem
    prose = Prose(problem, record.decimals)
    questions = [
        Question(
            part.label,
            prose.fill(problem.parts[part.name].prompt),
            in_points(part.points),
            *_form_of(problem.keys[part.name]),
        )
        for part in record.parts
    ]
    usual_space = 0.4 + 0.5 * sum(problem.parts[name].points for name in problem.keys)
    return ProblemView(
        number,
        in_points(record.points),
        prose.fill(problem.stem),
        precision_rule(record.decimals) if record.decimals != sheet_places else "",
        round(usual_space, 1) if record.work_space is None else record.work_space,
        questions,
    )


def solution_view(record: ProblemRecord, view: ProblemView) -> SolutionView:
    problem = record.problem
    prose = Prose(problem, record.decimals)
    worked = [
        WorkedPart(prose.fill(problem.parts[part.name].work), answer.key)
        for part, answer in zip(record.parts, answers(record), strict=True)
    ]
    parts = list(zip(view.parts, worked, strict=True))
    return SolutionView(
        problem.title, view, parts, prose.fill(problem.check), prose.fill(problem.trap)
    )


def answers(record: ProblemRecord) -> list[Answer]:
    return [Answer(p.label, key_math(record.keys[p.name], record.decimals)) for p in record.parts]


def key_math(key: Value, places: int) -> str:
    """An exact key with its decimal, as prose."""
    exact = tex(key, exact_tex)
    return f"${exact}{decimal_after(exact, key, places)}$"


def _form_of(key: Value) -> tuple[str, str, int]:
    """Only the form of a key: its description, a pattern for typing it, and its height."""
    if isinstance(key, Dimensions):
        return "rows × columns", "… x …", 1
    if isinstance(key, Vector):
        return f"{len(key)} numbers", f"({', '.join('…' * len(key))})", 1 + (len(key) > 3)
    if isinstance(key, Matrix):
        height, width = key.shape
        row = ", ".join("…" * width)
        return f"{height} rows of {width}", f"[{'; '.join([row] * height)}]", height
    if isinstance(key, Polynomial):
        return f"a formula in {key.variable}", f"use {key.variable}^2 for a square", 1
    if isinstance(key, Choice):
        return f"{', '.join(key.options[:-1])} or {key.options[-1]}", "", 1
    return "a number", "", 1
