"""Write the gradebook, the class report and the feedback pages."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from srmgen.assignment.points import points_text
from srmgen.assignment.record import Assignment, Sheet
from srmgen.assignment.roster import Student
from srmgen.files.workbooks import xlsx_bytes
from srmgen.files.writing import Batch, csv_bytes, file_stem
from srmgen.grading.gradebook import gradebook_rows
from srmgen.grading.other_sheets import OtherSheet
from srmgen.grading.results import StudentMarks
from srmgen.grading.statistics import ClassStatistics
from srmgen.lms.gradebooks import GRADEBOOKS, lms_gradebook
from srmgen.render.printer import Page, Printer
from srmgen.render.views import solution_view
from srmgen.tasks.printing import find_unprintable, heading, page_values, problem_views
from srmgen.tasks.progress import Progress, tracked

_FEEDBACK_FOLDER = "results/feedback"


def write_gradebooks(
    assignment: Assignment,
    students: Sequence[StudentMarks],
    batch: Batch,
    system: str | None,
    downloaded: Path | None,
) -> list[str]:
    """A gradebook that would change is first moved aside, since it may hold marks made by hand."""
    rows = gradebook_rows(assignment, students)
    books = {"gradebook.csv": csv_bytes(rows), "gradebook.xlsx": xlsx_bytes(rows)}
    notes: list[str] = []
    kept = []
    if system:
        rows, notes = lms_gradebook(system, assignment, students, downloaded)
        books[name := f"gradebook-{system}.csv"] = csv_bytes(rows)
        notes.insert(0, f"Import {batch.folder / 'results' / name} into {system.title()}.")
    # One for an LMS that is not asked for again could carry marks that no longer stand.
    for name in dict.fromkeys([*books, *(f"gradebook-{other}.csv" for other in GRADEBOOKS)]):
        path = batch.folder / "results" / name
        if path.exists() and (earlier := path.read_bytes()) != books.get(name):
            kept.append(batch.unused_name(f"results/earlier/{{}}-{name}"))
            batch.write(kept[-1], earlier)
            if name not in books:
                batch.remove(f"results/{name}")
    for name, data in books.items():
        batch.write(f"results/{name}", data)
    if kept:
        notes.append(f"The gradebook changed; the last one is {batch.folder / kept[0]}.")
    return notes


def write_report(
    assignment: Assignment,
    students: Sequence[StudentMarks],
    absent: Sequence[Sheet],
    other_sheets: Sequence[OtherSheet],
    statistics: ClassStatistics,
    batch: Batch,
    overrides: Path | None,
) -> None:
    page = Printer("html", overrides).render(
        "report",
        **page_values(assignment),
        students=students,
        absent=absent,
        other_sheets=list(map(str, other_sheets)),
        statistics=statistics,
        waiting=[(s, m) for s in students for m in s.parts if m.needs_review],
    )
    batch.write("results/report.html", page)


def write_feedback(
    assignment: Assignment,
    students: Sequence[StudentMarks],
    batch: Batch,
    format_name: str,
    overrides: Path | None,
    progress: Progress,
) -> list[str]:
    # Pages from an earlier run would show marks that no longer stand.
    for suffix in ("html", "pdf"):
        for path in (batch.folder / _FEEDBACK_FOLDER).glob(f"*.{suffix}"):
            batch.remove(f"{_FEEDBACK_FOLDER}/{path.name}")
    if format_name == "none":
        return []
    printer = Printer(format_name, overrides)
    people = [Student(student.id, student.name) for student in students]
    typed = (m.answer + m.message + m.comment for student in students for m in student.parts)
    notes = find_unprintable(assignment, people, printer, typed)
    files = printer.render_all(
        assignment.bank, partial(_feedback_page, assignment, printer), students
    )
    for written in tracked(files, students, "Feedback", progress):
        batch.write(*written.popitem())
    return notes


def _feedback_page(assignment: Assignment, printer: Printer, student: StudentMarks) -> list[Page]:
    sheet = student.sheet
    values = {
        "sheet": heading(assignment, sheet, printer),
        "student": Student(student.id, printer.markup.whole_or_nothing(student.name)),
        "score": f"{points_text(student.points)} of {points_text(student.max_points)}",
        "topics": student.topics,
        "marks": {mark.label: mark for mark in student.parts},
        "solutions": list(map(solution_view, sheet.problems, problem_views(assignment, sheet))),
    }
    name = f"{_FEEDBACK_FOLDER}/{file_stem(student.id)}.{printer.name}"
    return [Page(name, "feedback", page_values(assignment) | values)]
