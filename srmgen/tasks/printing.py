"""Which pages an assignment has, and what goes on each."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from markupsafe import Markup

from srmgen.assignment.page_codes import page_code, sheet_token
from srmgen.assignment.saved import Assignment, Sheet, sheet_page
from srmgen.errors import require
from srmgen.files.folders import Batch
from srmgen.files.writing import file_stem
from srmgen.render.appendix import Section
from srmgen.render.printer import TEMPLATE_SUFFIXES, Draft, Page, Printer
from srmgen.render.views import Heading, KeyLine, ProblemView, in_points, solution_view
from srmgen.tasks.page_values import (
    find_unprintable,
    heading,
    page_values,
    problem_views,
    sheet_key,
)
from srmgen.tasks.progress import Progress, tracked
from srmgen.tasks.volumes import SHEETS_PER_VOLUME, volume_names, write_volumes

_CLASS_FILE = "instructor/class"
_KEY_FILE = "instructor/answer-key"
_KEYS_AT_ONCE = 10  # sheets of the PDF key; Typst needs about 5 MB for each
_MOST_ALIKE = 26  # versions; with more, they are not those of one exam


def _own_pages(sheet: Sheet) -> tuple[str, str]:
    return sheet_page(sheet), f"instructor/solutions/{file_stem(sheet.id)}"


def page_names(assignment: Assignment) -> Iterator[str]:
    """Every page file that `assignment` could have, in any format."""
    own = (page for sheet in assignment.sheets for page in _own_pages(sheet))
    for page in (_CLASS_FILE, _KEY_FILE, *own):
        yield from (f"{page}.{name}" for name in TEMPLATE_SUFFIXES)
    yield from _later_volumes(assignment)


def _later_volumes(assignment: Assignment) -> list[str]:
    keys = volume_names(_KEY_FILE, len(assignment.distinct_sheets))
    return [*volume_names(_CLASS_FILE, len(assignment.sheets))[1:], *keys[1:]]


def formats_in(folder: Path) -> list[str]:
    return [name for name in TEMPLATE_SUFFIXES if (folder / f"{_KEY_FILE}.{name}").exists()]


def print_pages(
    assignment: Assignment,
    appendix: list[Section],
    batch: Batch,
    formats: list[str],
    overrides: Path | None,
    is_fresh: bool,
    has_grown: bool,
    progress: Progress,
) -> list[str]:
    """Write the pages that are missing, or all if `is_fresh`. Returns notes for the instructor."""
    notes = []
    for name in formats:
        printer = Printer(name, overrides)
        notes += find_unprintable(assignment, assignment.sheets, printer)
        common = page_values(assignment) | {"appendix": appendix}
        if overrides:
            notes += _check_own_sheet(assignment, printer, common, overrides)
        pages = [page for page in page_names(assignment) if page.endswith(f".{name}")]
        outdated = {f"{page}.{name}" for page in (_CLASS_FILE, _KEY_FILE) if has_grown}
        due = {p for p in pages if is_fresh or p in outdated or not (batch.folder / p).exists()}
        if due:
            common["heights"] = _shared_heights(assignment, printer, common)
        _write_pages(assignment, printer, common, due, batch, progress)
        if name == "pdf" and due and _later_volumes(assignment):
            notes.append(
                f"{batch.folder / _CLASS_FILE}.pdf has the first {SHEETS_PER_VOLUME} sheets. "
                "The rest are in class-2.pdf and so on."
            )
    return notes


def _write_pages(
    assignment: Assignment,
    printer: Printer,
    common: dict[str, Any],
    due: set[str],
    batch: Batch,
    progress: Progress,
) -> None:
    key_name, class_name = (f"{page}.{printer.name}" for page in (_KEY_FILE, _CLASS_FILE))
    sheets = assignment.sheets
    own_pages = partial(_pages, assignment, printer, common, due)
    drafts = printer.drafts(assignment.bank, own_pages, sheets)
    if printer.markup.is_compiled:
        files = _after_compiled_key(assignment, printer, common, due, drafts, batch)
    else:
        files = printer.files(drafts)
        views = ((heading(assignment, s, printer), problem_views(assignment, s)) for s in sheets)
        pages = [Page(key_name, "key", common | {"sheets": _keys(assignment, printer)})]
        pages += [Page(class_name, "class", common | {"sheets": views})] * (printer.name == "tex")
        for page in (page for page in pages if page.name in due):
            batch.write(page.name, printer.render_in_pieces(page))
    written = _written(sheets, tracked(files, sheets, f"Sheets ({printer.name})", progress), batch)
    if not due.isdisjoint(volumes := volume_names(_CLASS_FILE, len(sheets))):
        names = (f"{sheet_page(sheet)}.pdf" for sheet in written)
        pdfs = ((str(batch.folder / name), batch.read(name)) for name in names)
        write_volumes(volumes, pdfs, 1, batch, double_sided=True)
    deque(written, maxlen=0)


def _after_compiled_key(
    assignment: Assignment,
    printer: Printer,
    common: dict[str, Any],
    due: set[str],
    drafts: Iterator[list[Draft]],
    batch: Batch,
) -> Iterator[dict[str, bytes]]:
    """Write the key if it is due, and give the files of `drafts`, which are compiled meanwhile."""
    count, keys = len(assignment.distinct_sheets), _keys(assignment, printer)
    if due.isdisjoint(volumes := volume_names(_KEY_FILE, count)):
        return printer.files(drafts)
    pieces = -(-count // _KEYS_AT_ONCE)
    pages = (
        Page(volumes[0], "key", common | {"sheets": islice(keys, _KEYS_AT_ONCE), "piece": piece})
        for piece in (range(1, pieces + 1) if pieces > 1 else [0])
    )
    files = printer.files(chain(([printer.draft(page)] for page in pages), drafts))
    pdfs = (named.popitem() for named in islice(files, pieces))
    write_volumes(volumes, pdfs, _KEYS_AT_ONCE, batch, double_sided=False)
    return files


def _keys(assignment: Assignment, printer: Printer) -> Iterator[tuple[Heading, list[KeyLine]]]:
    distinct = assignment.distinct_sheets
    headings = (_key_heading(assignment, sheet, printer) for sheet in distinct)
    return zip(headings, printer.each(assignment.bank, sheet_key, distinct), strict=True)


def _sheet_values(assignment: Assignment, sheet: Sheet, printer: Printer) -> dict[str, Any]:
    """What the template of one sheet is given, beside the values of every page."""
    problems, codes = problem_views(assignment, sheet), []
    if printer.name == "pdf":
        token = sheet_token(assignment, sheet)
        texts = (page_code(token, page + 1) for page in range(_most_pages(assignment, problems)))
        codes = [Markup(printer.markup.page_code(text)) for text in texts]
    return {"sheet": heading(assignment, sheet, printer), "problems": problems, "codes": codes}


def _most_pages(assignment: Assignment, problems: list[ProblemView]) -> int:
    """A bound on a sheet's pages, since their codes are made before it is set."""
    lines = sum(problem.stem.count("\n") + len(problem.stem) // 80 for problem in problems)
    parts = [part for problem in problems for part in problem.parts]
    tall = sum(part.lines > 8 or part.work_space > 6 for part in parts)
    pieces = len(problems) + len(parts) // 3 + tall
    return 3 + pieces + lines // 40 + 8 * len(assignment.bank.appendix)


def _shared_heights(
    assignment: Assignment, printer: Printer, common: dict[str, Any]
) -> list[float]:
    """For each piece of a sheet, the room that any version needs, so that all break pages alike."""
    versions = assignment.distinct_sheets
    if not (printer.name == "pdf" and assignment.has_versions and 1 < len(versions) <= _MOST_ALIKE):
        return []
    measuring = common | {"is_measuring": True, "appendix": []}
    heights = [
        printer.heights_in("sheet", measuring | _sheet_values(assignment, sheet, printer))
        for sheet in versions
    ]
    return [round(max(piece) + 0.01, 2) for piece in zip(*heights, strict=False)]


def _check_own_sheet(
    assignment: Assignment, printer: Printer, common: dict[str, Any], overrides: Path
) -> list[str]:
    """Refuse a sheet template that prints no options, and note one that prints no page codes."""
    sheet = assignment.sheets[0]
    values = common | _sheet_values(assignment, sheet, printer)
    source = printer.fill("sheet", values)
    texts = (option.text for part in sheet.parts for option in part.options)
    require(
        all(printer.markup.phrase(text) in source for text in texts),
        f"{overrides}: the {printer.name} sheet template does not print part.options, which "
        "multiple choice needs. The built-in one shows how.",
    )
    if all(code in source for code in values["codes"][:1]):
        return []
    return [
        f"{overrides}: the pdf sheet template prints no page codes, so these sheets cannot be "
        "scanned. The built-in one shows how."
    ]


def _pages(
    assignment: Assignment,
    printer: Printer,
    common: dict[str, Any],
    due: set[str],
    sheet: Sheet,
) -> list[Page]:
    """The pages of `sheet` that are `due`."""
    blank, solved = (f"{page}.{printer.name}" for page in _own_pages(sheet))
    if due.isdisjoint((blank, solved)):
        return []
    for posed in sheet.problems if blank in due else ():
        require(
            posed.can_be_asked,
            f"{blank}: cannot be made again, since the family {posed.family} has changed.",
        )
    values = common | _sheet_values(assignment, sheet, printer)
    pages = [Page(blank, "sheet", values)] if blank in due else []
    if solved in due:
        solutions = list(map(solution_view, sheet.problems, values["problems"]))
        pages.append(Page(solved, "solutions", values | {"solutions": solutions}))
    return pages


def _key_heading(assignment: Assignment, sheet: Sheet, printer: Printer) -> Heading:
    if sheet.version:
        return Heading(sheet.version, "", sheet.code, True, in_points(sheet.points))
    return heading(assignment, sheet, printer)


def _written(
    sheets: Sequence[Sheet], files: Iterable[dict[str, bytes]], batch: Batch
) -> Iterator[Sheet]:
    """Write the files, and give each sheet once its own are there."""
    for sheet, named in zip(sheets, files, strict=True):
        for name, data in named.items():
            batch.write(name, data)
        yield sheet
