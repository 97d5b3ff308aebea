"""One page for each student, with only the marks that they lost."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from srmgen.assignment.points import points_text
from srmgen.assignment.roster import Student
from srmgen.assignment.saved import Assignment
from srmgen.files.folders import Batch
from srmgen.files.writing import file_stem
from srmgen.grading.results import StudentMarks
from srmgen.render.joining import joined
from srmgen.render.printer import Page, Printer
from srmgen.tasks.page_values import find_unprintable, page_values, sheet_key
from srmgen.tasks.progress import Progress, tracked

_FOLDER, _ALL = "results/slips", "results/slips.pdf"


def write_slips(
    assignment: Assignment,
    students: Sequence[StudentMarks],
    batch: Batch,
    overrides: Path | None,
    progress: Progress,
) -> None:
    """Write these students' slips. Earlier ones are removed, since their marks may not stand."""
    for path in (batch.folder / _FOLDER).glob("*.pdf"):
        batch.remove(f"{_FOLDER}/{path.name}")
    batch.remove(_ALL)
    if not students:
        return
    printer = Printer("pdf", overrides)
    typed = (student.written_text for student in students)
    find_unprintable(assignment, [Student(s.id, s.name) for s in students], printer, typed)
    files = printer.files(
        printer.drafts(assignment.bank, partial(_slip, assignment, printer), students)
    )
    slips = dict(written.popitem() for written in tracked(files, students, "Slips", progress))
    for name, pdf in slips.items():
        batch.write(name, pdf)
    batch.write(_ALL, joined(iter(slips.items()), double_sided=False))


def _slip(assignment: Assignment, printer: Printer, student: StudentMarks) -> list[Page]:
    pairs = zip(sheet_key(student.sheet), student.parts, strict=True)
    values = {
        "student": Student(student.id, printer.markup.whole_or_nothing(student.name)),
        "score": f"{points_text(student.points)} of {points_text(student.max_points)}",
        "extras": list(map(str, student.adjustments)),
        "lost": [(key, mark) for key, mark in pairs if mark.points < mark.max_points],
    }
    return [
        Page(f"{_FOLDER}/{file_stem(student.id)}.pdf", "slip", page_values(assignment) | values)
    ]
