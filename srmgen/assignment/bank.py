"""A bank: the TOML file that says which problems a worksheet has."""

import re
import tomllib
from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from srmgen.errors import InputError, located, require, unknown
from srmgen.files.reading import read_text, shipped_folder

MAX_BANK_BYTES = 2**20
MAX_PROBLEMS = 200
PAPERS = ("letter", "a4")
DIFFICULTIES = ("easy", "hard")
DEFAULT_CREDIT = {
    "correct": Decimal(1),
    "follow-through": Decimal(1),
    "imprecise": Decimal("0.5"),
    "mistake": Decimal(0),
    "incorrect": Decimal(0),
    "unreadable": Decimal(0),
    "blank": Decimal(0),
}

_Centimeters = Annotated[float, Meta(ge=0, le=10)]
_Settings = TypeVar("_Settings", bound=Struct)


class Entry(Struct, omit_defaults=True):
    """One [[problems]] table. An option left out takes the bank's value."""

    family: str
    count: Annotated[int, Meta(ge=1, le=MAX_PROBLEMS)] = 1
    variables: Annotated[int, Meta(ge=1)] | None = None
    difficulty: str | None = None
    form: str | None = None
    points: Decimal | dict[str, Decimal] | None = None
    work_space: _Centimeters | None = None
    given: dict[str, str] = {}


class Bank(Struct, omit_defaults=True):
    title: Annotated[str, Meta(min_length=1, max_length=200)]
    problems: list[Entry]
    instructions: Annotated[str, Meta(max_length=2000)] = ""
    paper: str = "letter"
    decimals: Annotated[int, Meta(ge=2, le=8)] = 4
    variables: Annotated[int, Meta(ge=1)] | None = None
    difficulty: str = "easy"
    work_space: _Centimeters | None = None
    credit: dict[str, Decimal] = {}


def shipped_banks() -> dict[str, Path]:
    folder = shipped_folder("problem_banks")
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def bank_path(name: str | PathLike[str]) -> Path:
    """The file of a shipped bank's name, or the path itself."""
    path = Path(name)
    if path.is_file() or path.suffix or len(path.parts) > 1:
        return path
    if str(name) not in shipped_banks():
        raise unknown("bank", str(name), shipped_banks())
    return shipped_banks()[str(name)]


def load_bank(name: str | PathLike[str]) -> Bank:
    """Read a shipped bank by name, or a bank file by path."""
    path = bank_path(name)
    text = read_text(path, MAX_BANK_BYTES)
    with located(name):
        try:
            return _bank(tomllib.loads(text, parse_float=Decimal))
        except ValueError as error:
            raise InputError(
                f"is not valid TOML: {error}. Text and fractions go in quotes."
            ) from None
        except RecursionError:
            raise InputError("is nested too deeply.") from None


def _bank(table: dict[str, Any]) -> Bank:
    tables = table.get("problems", [])
    is_list = isinstance(tables, list) and all(isinstance(entry, dict) for entry in tables)
    require(is_list, "each problem must be a [[problems]] table, with double brackets.")
    bank = _convert(table | {"problems": []}, Bank)
    require(tables, 'has no problems. Add a [[problems]] table with family = "...".')
    for number, entry in enumerate(tables, 1):
        with located(f"problem {number}"):
            bank.problems.append(_entry(entry))
    total = sum(entry.count for entry in bank.problems)
    require(total <= MAX_PROBLEMS, f"has {total} problems; the limit is {MAX_PROBLEMS}.")
    bank.paper = one_of("paper", bank.paper, PAPERS)
    bank.difficulty = one_of("difficulty", bank.difficulty, DIFFICULTIES)
    bank.credit = {
        one_of("credit", status.replace("_", "-"), tuple(DEFAULT_CREDIT)): share
        for status, share in bank.credit.items()
    }
    for status, share in bank.credit.items():
        require(share.is_finite() and 0 <= share <= 1, f"credit: {status} must be from 0 to 1.")
    return bank


def _entry(table: dict[str, Any]) -> Entry:
    if isinstance(given := table.get("given"), dict):
        table = table | {"given": {name: _as_typed(value) for name, value in given.items()}}
    entry = _convert(table, Entry)
    entry.family, entry.form = entry.family.lower(), entry.form and entry.form.lower()
    if entry.difficulty is not None:
        entry.difficulty = one_of("difficulty", entry.difficulty, DIFFICULTIES)
    for points in entry.points.values() if isinstance(entry.points, dict) else [entry.points]:
        is_usable = points is None or (points.is_finite() and 0 <= points <= 1000)
        require(is_usable, "points must be from 0 to 1000.")
    return entry


def _as_typed(value: object) -> str:
    """A TOML number or array as the text that a person would type for it."""
    return f"[{', '.join(map(_as_typed, value))}]" if isinstance(value, list) else str(value)


def _convert(table: dict[str, Any], kind: type[_Settings]) -> _Settings:
    for key in table:
        if key not in kind.__struct_fields__:
            if kind is Entry and key in Bank.__struct_fields__:
                raise InputError(f"{key} is for the whole bank; move it above [[problems]].")
            raise unknown("key", key, kind.__struct_fields__)
    try:
        return msgspec.convert(table, kind, strict=False)
    except msgspec.ValidationError as error:
        cause, _, key = str(error).replace("`", "").partition(" - at $.")
        cause = re.sub(r"Object missing required field (\w+)", r"\1 is missing", cause)
        cause = cause.replace(" | null", "").replace("Expected", "expected")
        raise InputError(f"{key}: {cause}." if key else f"{cause}.") from None


def one_of(what: str, value: str, allowed: tuple[str, ...]) -> str:
    if value.lower() not in allowed:
        raise unknown(what, value, allowed)
    return value.lower()
