"""One problem as it is stored: its givens, its keys and its options."""

from decimal import Decimal
from functools import cache
from sys import intern
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from srmgen.assignment.wording import Wording
from srmgen.exact.numbers import MAX_PLACES
from srmgen.problem.multiple_choice import LETTERS

_shared_decimal = cache(Decimal)


class OptionRecord(Struct, frozen=True, omit_defaults=True):
    text: str  # prose
    value: str
    mistake: str | None = None
    made_in: str | None = None  # the part in which that mistake is made


class PartRecord(Struct, frozen=True, omit_defaults=True):
    name: str
    label: str
    key: str
    points: Decimal
    options: Annotated[list[OptionRecord], Meta(max_length=len(LETTERS))] = []
    exact: str | None = None  # with options, the answer that the key's letter stands for
    by_hand: bool = False  # it has no key, and a person marks it

    @property
    def is_typed(self) -> bool:
        """Whether its answer is a value that the student types."""
        return not (self.options or self.by_hand)


class ProblemRecord(Struct, frozen=True, omit_defaults=True):
    family: str
    given: dict[str, str]
    parts: list[PartRecord]
    decimals: Annotated[int, Meta(ge=0, le=MAX_PLACES)]
    work_space: float | None = None
    code: str | None = None  # identifies a variant in an LMS
    wording: Wording | None = None
    exam_style: bool = False

    @property
    def points(self) -> Decimal:
        return sum((part.points for part in self.parts), Decimal(0))

    def compact(self) -> "ProblemRecord":
        """An equal record that shares its texts and points with others, in much less memory."""
        given = {intern(name): intern(text) for name, text in self.given.items()}
        parts = [
            replace(
                p, label=intern(p.label), key=intern(p.key), points=_shared_decimal(str(p.points))
            )
            for p in self.parts
        ]
        return replace(self, given=given, parts=parts)
