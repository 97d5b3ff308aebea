"""The students who get a sheet."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from srmgen.errors import InputError, located, require
from srmgen.files.tables import Row, find_column, read_table
from srmgen.files.writing import unguarded

MAX_STUDENTS = 50_000
MAX_FIELD_LENGTH = 120

ID_HEADINGS = (
    *("studentid", "id", "idnumber", "studentnumber", "studentno", "sisuserid", "sisid"),
    *("orgdefinedid", "userid", "username", "login"),
)
NAME_HEADINGS = ("name", "studentname", "fullname", "student")
EMAIL_HEADINGS = ("email", "emailaddress", "mail")
_NAME_HALVES = (("firstname", "givenname"), ("lastname", "surname", "familyname"))


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    email: str = ""

    def __post_init__(self) -> None:
        require(self.id.strip(), "the id is empty.")
        for field, text in vars(self).items():
            is_short = len(text) <= MAX_FIELD_LENGTH
            require(is_short, f"the {field} is longer than {MAX_FIELD_LENGTH} characters.")


def tidy_field(text: str) -> str:
    """`text` on one line, without control characters, as a name or id is compared and printed."""
    words = " ".join(unicodedata.normalize("NFC", unguarded(text)).split())
    return re.sub("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\ufeff]", "", words)


def loose_id(text: str) -> str:
    """An id without what typing and spreadsheets change: case, spaces, `.0` and leading zeros."""
    squeezed = tidy_field(text).casefold().replace(" ", "")
    number = re.fullmatch(r"['#]?0*(\d+)(?:[.,]0+)?", squeezed)
    return number[1] if number else squeezed


def find_name_columns(header: list[str]) -> list[int]:
    """The one column of whole names, or those of first and last names."""
    whole = find_column(header, NAME_HEADINGS)
    found = [find_column(header, names) for names in _NAME_HALVES] if whole is None else [whole]
    return [column for column in found if column is not None]


def read_roster(path: str | PathLike[str]) -> list[Student]:
    """The students of a CSV, TSV, XLSX or ODS file with an `id` column."""
    table = read_table(Path(path), _rate_header)
    if table is None:
        raise InputError(f"{path}: no column is headed id. A roster starts: id,name,email")
    header = table.header.cells
    id_column, email = find_column(header, ID_HEADINGS), find_column(header, EMAIL_HEADINGS)
    name_columns = find_name_columns(header)

    def student(row: Row) -> Student:
        with located(table.place(row)):
            table.require_whole(row)
            name = " ".join(map(row.cell, name_columns))
            return Student(*map(tidy_field, (row.cell(id_column), name, row.cell(email))))

    with located(path):
        require(table.rows, "has a header but no students.")
        require(len(table.rows) <= MAX_STUDENTS, f"has more than {MAX_STUDENTS} students.")
    students = list(map(student, table.rows))
    with located(path):
        require_distinct(students, (f"row {row.number}" for row in table.rows))
    return students


def require_distinct(students: list[Student], places: Iterable[str]) -> None:
    """Ids that an answer file could not tell apart would share marks, so they are refused."""
    seen: dict[str, str] = {}
    for student, place in zip(students, places, strict=True):
        first = seen.setdefault(loose_id(student.id), place)
        require(first == place, f"{place}: the id {student.id!r} repeats the id of {first}.")


def version_name(index: int) -> str:
    """A, B, ..., Z, AA, AB, ... for index 0, 1, ..."""
    return (version_name(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _rate_header(cells: list[str]) -> int:
    found = [
        find_column(cells, n) is not None for n in (ID_HEADINGS, NAME_HEADINGS, EMAIL_HEADINGS)
    ]
    return sum(found) if found[0] else 0
