"""A bank: the TOML file that says which problems a worksheet has."""

from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct

from srmgen.errors import InputError, located, require, unknown
from srmgen.families import all_families
from srmgen.files.reading import shipped_folder
from srmgen.files.settings import convert, read_toml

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

_LISTS = ("parts", "families", "among")  # one item may be written without brackets
_Centimeters = Annotated[float, Meta(ge=0, le=10)]
_Settings = TypeVar("_Settings", bound=Struct)


class Entry(Struct, omit_defaults=True):
    """One [[problems]] table. An option left out takes the bank's value."""

    family: str = ""
    topic: str = ""  # these two instead of `family`, which is then drawn
    among: list[str] = []
    count: Annotated[int, Meta(ge=1, le=MAX_PROBLEMS)] = 1
    variables: Annotated[int, Meta(ge=1)] | None = None
    difficulty: str | None = None
    form: str | None = None
    points: Decimal | dict[str, Decimal] | None = None
    work_space: _Centimeters | None = None
    given: dict[str, str] = {}
    parts: list[str] = []
    choice: bool | str | None = None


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
    choice: bool | str = False
    families: list[str] = []
    shuffle: bool = False
    answer_sheet: bool = False


def shipped_banks() -> dict[str, Path]:
    folder = shipped_folder("problem_banks")
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def bank_path(name: str | PathLike[str]) -> Path:
    """The file of a shipped bank's name, or the path itself."""
    path = Path(name)
    require(
        path.suffix != ".py", f'{name}: is not a bank. Name it in one: families = ["{path.name}"].'
    )
    if path.is_file() or path.suffix or len(path.parts) > 1:
        return path
    if str(name) not in shipped_banks():
        is_family = str(name) in all_families()
        require(not is_family, f"{name} is a family, not a bank. Try: srmgen solve {name}")
        raise unknown("bank", str(name), shipped_banks())
    return shipped_banks()[str(name)]


def load_bank(name: str | PathLike[str]) -> Bank:
    """Read a shipped bank by name, or a bank file by path."""
    table = read_toml(bank_path(name))
    with located(name):
        return _bank(table)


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
    bank.choice = _choice(bank.choice)
    names = [Path(name).name.casefold() for name in bank.families]
    require(len(set(names)) == len(names), "families: two files have the same name.")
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
    for key in (key for key in table if key not in Entry.__struct_fields__):
        is_for_bank = key in Bank.__struct_fields__
        require(not is_for_bank, f"{key} is for the whole bank; move it above [[problems]].")
        error = unknown("key", key, Entry.__struct_fields__)
        hint = "" if "Did you mean" in str(error) else " A family's own values go under given."
        raise InputError(f"{error}{hint}")
    entry = _convert(table, Entry)
    entry.family, entry.form = entry.family.lower(), entry.form and entry.form.lower()
    entry.topic, entry.among = entry.topic.lower(), [name.lower() for name in entry.among]
    named = [key for key in ("family", "topic", "among") if getattr(entry, key)]
    require(named, 'family is missing. Write family = "...", or topic = "..." to have it drawn.')
    require(len(named) == 1, f"give {' or '.join(named)}, not both.")
    for key in ("form", "given", "parts") if not entry.family else ():
        require(not getattr(entry, key), f"{key} needs a family, not {named[0]}.")
    is_by_part = isinstance(entry.points, dict)
    require(entry.family or not is_by_part, f"points by part need a family, not {named[0]}.")
    entry.parts = [name.lower().replace("-", "_") for name in entry.parts]
    entry.choice = None if entry.choice is None else _choice(entry.choice)
    if entry.difficulty is not None:
        entry.difficulty = one_of("difficulty", entry.difficulty, DIFFICULTIES)
    for points in entry.points.values() if isinstance(entry.points, dict) else [entry.points]:
        is_usable = points is None or (points.is_finite() and 0 <= points <= 1000)
        require(is_usable, "points must be from 0 to 1000.")
    return entry


def _choice(value: bool | str) -> bool | str:
    if isinstance(value, bool):
        return value
    meanings: dict[str, bool | str] = {"true": True, "false": False, "ranges": "ranges"}
    return meanings[one_of("choice", value, tuple(meanings))]


def _as_typed(value: object) -> str:
    """A TOML number or array as the text that a person would type for it."""
    return f"[{', '.join(map(_as_typed, value))}]" if isinstance(value, list) else str(value)


def _convert(table: dict[str, Any], kind: type[_Settings]) -> _Settings:
    return convert(
        {k: [v] if k in _LISTS and isinstance(v, str) else v for k, v in table.items()}, kind
    )


def one_of(what: str, value: str, allowed: tuple[str, ...]) -> str:
    if value.lower() not in allowed:
        raise unknown(what, value, allowed)
    return value.lower()
