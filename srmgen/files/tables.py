"""Find the table in a CSV, TSV or spreadsheet file, under whatever is above it."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from srmgen.errors import InputError
from srmgen.files.reading import read_text
from srmgen.files.workbooks import read_workbook

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
_HEADER_SEARCH_ROWS = 50
_EMPTY_ROW = re.compile(r"\s*(```\w*\s*)?")  # or the fence around a table pasted from a chat


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass
class Table:
    path: Path
    header: Row
    rows: list[Row]
    faults: dict[int, str] = field(default_factory=dict)  # by row number

    def place(self, row: Row) -> str:
        return f"{self.path}, row {row.number}"

    def require_whole(self, row: Row) -> None:
        if row.number in self.faults:
            raise InputError(self.faults[row.number])


def heading_key(heading: str) -> str:
    """A heading without case, spaces or punctuation: `Student ID` is `studentid`."""
    return re.sub(r"[\W_]+", "", heading.casefold())


def find_column(header: list[str], names: tuple[str, ...]) -> int | None:
    """The column headed by the earliest of `names` that is there."""
    keys = [heading_key(heading) for heading in header]
    return next((keys.index(name) for name in names if name in keys), None)


def read_table(path: Path, rate_header: Callable[[list[str]], int]) -> Table | None:
    """The table whose header `rate_header` rates highest, or None if it rates every row 0."""
    is_workbook = path.suffix.lower() in WORKBOOK_SUFFIXES
    best: list[tuple[list[Row], int, str]] = []
    best_rating = 0
    for rows, problem in _workbook_sheets(path) if is_workbook else _delimited_readings(path):
        filled = [row for row in rows if not _EMPTY_ROW.fullmatch("".join(row.cells))]
        ratings = [rate_header(row.cells) for row in filled[:_HEADER_SEARCH_ROWS]]
        if (rating := max(ratings, default=0)) > best_rating:
            best, best_rating = [], rating
        if rating == best_rating > 0:
            best.append((filled, ratings.index(rating), problem))
    if not best:
        return None
    if is_workbook and sum(len(rows) > start + 1 for rows, start, _ in best) > 1:
        raise InputError(f"{path}: more than one sheet has such a table. Keep only one.")
    rows, start, problem = max(best, key=lambda found: is_workbook and len(found[0]) - found[1])
    if problem:
        raise InputError(f"{path}, {problem}")
    header = rows[start]
    table = Table(path, header, [row for row in rows[start + 1 :] if row.cells != header.cells])
    if not is_workbook:
        table.faults = _split_rows(table)
    return table


def _workbook_sheets(path: Path) -> Iterator[tuple[list[Row], str]]:
    for sheet in read_workbook(path):
        yield [Row(number, cells) for number, cells in enumerate(sheet, 1)], ""


def _delimited_readings(path: Path) -> Iterator[tuple[list[Row], str]]:
    """The rows under each separator, with the fault that stopped the reading, if any."""
    text = read_text(path)
    for separator in (s for s in ",;\t|" if s == "," or s in text):
        rows: list[Row] = []
        problem = ""
        lines = io.StringIO(text, newline="")
        try:
            for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
                rows.append(Row(len(rows) + 1, cells))
        except csv.Error as error:
            cause = (
                "a cell is too long" if "limit" in str(error) else "a quote mark is out of place"
            )
            problem = f"row {len(rows) + 1}: {cause}, so the rest of the file cannot be read."
        yield rows, problem


def _split_rows(table: Table) -> dict[int, str]:
    """Rows in which a separator inside an unquoted cell has pushed later cells to the right."""
    width = len(table.header.cells)
    all_padded_alike = len({len(row.cells) for row in table.rows}) == 1 < len(table.rows)
    faults = {}
    for row in table.rows:
        opened = [_open_brackets(cell) for cell in row.cells]
        start = next((index for index, count in enumerate(opened) if count > 0), len(opened))
        # Two separate slips of a bracket look the same, but leave the row its proper length.
        is_split = any(count < 0 for count in opened[start:]) and _may_be_split(row, width, start)
        is_long = len(row.cells) > width and (any(row.cells[width:]) or not all_padded_alike)
        if is_split or is_long:
            what = f"{row.cells[start]!r} is cut short" if is_split else "it has too many cells"
            faults[row.number] = (
                f"{what}, so the cells after it may be in the wrong columns. "
                'Put quotes around any cell that holds a comma, as in "(1, 2)".'
            )
    return faults


def _may_be_split(row: Row, width: int, start: int) -> bool:
    return len(row.cells) != width or "," not in row.cells[start]


def _open_brackets(cell: str) -> int:
    return cell.count("(") + cell.count("[") - cell.count(")") - cell.count("]")
