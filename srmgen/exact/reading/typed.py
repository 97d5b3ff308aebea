"""What a typed answer works out to, before it is given a shape."""

from dataclasses import dataclass
from typing import TypeAlias

from srmgen.exact.reading.entry import Entry


@dataclass(frozen=True, slots=True)
class Grid:
    """A typed vector or matrix."""

    rows: tuple[tuple[Entry, ...], ...]
    is_transposed: bool = False

    @property
    def cells(self) -> tuple[Entry, ...]:
        return tuple(cell for row in self.rows for cell in row)

    @property
    def is_vector(self) -> bool:
        return len(self.rows) == 1 or len(self.rows[0]) == 1

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self.cells),) if self.is_vector else (len(self.rows), len(self.rows[0]))


@dataclass(frozen=True, slots=True)
class Terms:
    """A typed polynomial: its coefficients, constant first."""

    coefficients: tuple[Entry, ...]


Typed: TypeAlias = Entry | Grid | Terms
