"""Which pages an assignment has, and what goes on each."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from srmgen.assignment.bank import Bank
from srmgen.assignment.record import Assignment, Sheet
from srmgen.assignment.roster import Student
from srmgen.files.writing import Batch, file_stem
from srmgen.render.templates import TEMPLATE_SUFFIXES, Printer
from srmgen.render.views import (
    Heading,
    ProblemView,
    answers,
    in_points,
    precision_rule,
    problem_view,
    solution_view,
)
from srmgen.tasks.progress import Progress

_CLASS_FILE = "instructor/class"
_KEY_FILE = "instructor/answer-key"
_REMEDIES = {
    "pdf": "Install a font that has them and make the pages again, or use HTML.",
    "tex": "pdflatex cannot set them; use PDF or HTML.",
}


def _own_pages(sheet: Sheet) -> tuple[str, str]:
    stem = file_stem(sheet.id)
    return f"students/{stem}", f"instructor/solutions/{stem}"


def page_names(assignment: Assignment) -> Iterator[str]:
    """Every page file that `assignment` could have, in any format."""
    own = (page for sheet in assignment.sheets for page in _own_pages(sheet))
    for page in (_CLASS_FILE, _KEY_FILE, *own):
        yield from (f"{page}.{name}" for name in TEMPLATE_SUFFIXES)


def print_pages(
    assignment: Assignment,
    batch: Batch,
    formats: list[str],
    overrides: Path | None,
    is_fresh: bool,
    has_grown: bool,
    progress: Progress,
) -> list[str]:
    """Write the pages that are missing, or all if `is_fresh`. Returns notes for the instructor."""
    printers = [Printer(name, overrides) for name in formats]
    notes = [n for p in printers for n in find_unprintable(assignment.bank, assignment.sheets, p)]
    common = page_values(assignment)

    def is_due(page: str, printer: Printer) -> bool:
        is_outdated = has_grown and page in (_CLASS_FILE, _KEY_FILE)
        return is_fresh or is_outdated or not (batch.folder / f"{page}.{printer.name}").exists()

    def write(page: str, printer: Printer, template: str, **values: Any) -> None:
        batch.write(f"{page}.{printer.name}", printer.render(template, **common, **values))

    views: list[list[ProblemView]] = []
    for sheet in progress(assignment.sheets, "Sheets"):
        problems = problem_views(assignment, sheet)
        views.append(problems)
        sheet_page, solutions_page = _own_pages(sheet)
        solutions = None
        for printer in printers:
            who = heading(assignment, sheet, printer)
            if is_due(sheet_page, printer):
                write(sheet_page, printer, "sheet", sheets=[(who, problems)])
            if is_due(solutions_page, printer):
                solutions = solutions or list(map(solution_view, sheet.problems, problems))
                write(solutions_page, printer, "solutions", sheet=who, solutions=solutions)
    for printer in printers:
        headings = [heading(assignment, sheet, printer) for sheet in assignment.sheets]
        if printer.name != "html" and is_due(_CLASS_FILE, printer):
            write(_CLASS_FILE, printer, "sheet", sheets=list(zip(headings, views, strict=True)))
        if is_due(_KEY_FILE, printer):
            keys = [[a for p in sheet.problems for a in answers(p)] for sheet in assignment.sheets]
            write(_KEY_FILE, printer, "key", sheets=list(zip(headings, keys, strict=True)))
    return notes


def page_values(assignment: Assignment) -> dict[str, Any]:
    """What every template is given."""
    bank = assignment.bank
    return {
        "title": bank.title,
        "instructions": bank.instructions,
        "precision": precision_rule(bank.decimals),
        "a4": bank.paper == "a4",
    }


def problem_views(assignment: Assignment, sheet: Sheet) -> list[ProblemView]:
    places = assignment.bank.decimals
    return [problem_view(record, number, places) for number, record in enumerate(sheet.problems, 1)]


def heading(assignment: Assignment, sheet: Sheet, printer: Printer) -> Heading:
    name = printer.markup.whole_or_nothing(sheet.name)
    return Heading(sheet.id, name, sheet.code, assignment.by_version, in_points(sheet.points))


def find_unprintable(
    bank: Bank, people: Sequence[Sheet | Student], printer: Printer, other_texts: Iterable[str] = ()
) -> list[str]:
    """Tell `printer` which of the users' characters it cannot show, and say where they are."""
    names = {f"the name of {person.id} ({person.name})": person.name for person in people}
    texts = {f"the id {person.id}": person.id for person in people}
    texts |= {"the title": bank.title, "the instructions": bank.instructions}
    characters = set("".join([*names.values(), *texts.values(), *other_texts]))
    missing = printer.markup.find_missing(characters)
    printer.markup.missing = missing
    return [
        f"The {printer.name} fonts lack characters in {place}, so {outcome}. "
        + _REMEDIES[printer.name]
        for group, outcome in (
            (names, "its name line is left blank"),
            (texts, "they print as codes"),
        )
        for place, text in group.items()
        if not missing.isdisjoint(text)
    ]
