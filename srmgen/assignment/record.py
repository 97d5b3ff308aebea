"""The saved assignment: every sheet's givens and keys, as assignment.json holds them."""

from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from srmgen.assignment.bank import Bank
from srmgen.errors import InputError, require
from srmgen.exact.numbers import MAX_PLACES
from srmgen.exact.plain import plain
from srmgen.exact.reading import Unreadable, read_answer
from srmgen.exact.values import Value
from srmgen.families import forms_of
from srmgen.files.reading import read_bytes
from srmgen.problem import Family
from srmgen.problem.givens import choose_form, read_givens

FORMAT = 1
RECORD_NAME = "instructor/assignment.json"
_MAX_RECORD_BYTES = 2**30


class PartRecord(Struct):
    name: str
    label: str
    key: str
    points: Decimal


class ProblemRecord(Struct, dict=True, omit_defaults=True):
    family: str
    given: dict[str, str]
    parts: list[PartRecord]
    decimals: Annotated[int, Meta(ge=0, le=MAX_PLACES)]
    work_space: float | None = None

    @cached_property
    def problem(self) -> Family:
        form = choose_form(forms_of(self.family), list(self.given))
        return form(**read_givens(form, self.given))

    @cached_property
    def keys(self) -> dict[str, Value]:
        """The stored keys as values. They decide marks, even if the family now computes others."""
        keys = {}
        for part in self.parts:
            require(
                part.name in self.problem.keys, f"{part.label}: {self.family} has no such part."
            )
            key = self.problem.keys[part.name]
            try:
                keys[part.name] = (
                    key if plain(key) == part.key else read_answer(part.key, key).value
                )
            except Unreadable as error:
                raise InputError(f"{part.label}: the key cannot be read: {error}.") from None
        return keys

    @property
    def points(self) -> Decimal:
        return sum((part.points for part in self.parts), Decimal(0))


class Sheet(Struct, kw_only=True):
    id: str
    name: str = ""
    email: str = ""
    code: str  # a digest of the printed givens, which ties an answer file to this sheet
    problems: list[ProblemRecord]

    @property
    def parts(self) -> list[PartRecord]:
        return [part for problem in self.problems for part in problem.parts]

    @property
    def points(self) -> Decimal:
        return sum((problem.points for problem in self.problems), Decimal(0))


class Assignment(Struct, kw_only=True):
    format: int = FORMAT
    seed: int
    by_version: bool  # the sheets are lettered versions, not students
    bank: Bank
    sheets: Annotated[list[Sheet], Meta(min_length=1)]

    @property
    def labels(self) -> list[str]:
        """The labels of the parts, which every sheet shares."""
        return [part.label for part in self.sheets[0].parts]


class _Version(Struct):
    format: int


def to_json(value: object) -> bytes:
    data = msgspec.json.Encoder(decimal_format="number").encode(value)
    return msgspec.json.format(data, indent=1) + b"\n"


def load_assignment(folder: Path) -> Assignment:
    path = folder / RECORD_NAME
    require(path.is_file(), f"{folder}: has no {RECORD_NAME}. Give the folder that `sheet` made.")
    data = read_bytes(path, _MAX_RECORD_BYTES)
    try:
        version = msgspec.json.decode(data, type=_Version).format
        require(version <= FORMAT, f"{path}: has format {version}. Upgrade srmgen to open it.")
        return msgspec.json.decode(data, type=Assignment)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{path}: is damaged: {error}.") from None
