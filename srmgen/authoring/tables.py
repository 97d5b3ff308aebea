"""Tables that run across the page, with a labeled row for each quantity, and their cells."""

from collections.abc import Iterable, Mapping
from math import ceil

from srmgen.authoring.r_output import at_one_precision
from srmgen.exact.numbers import Number
from srmgen.problem.working import table

_MOST_COLUMNS = 12


def decimal_cells(values: Iterable[Number], least: int = 0) -> list[str]:
    """Cells such as 0.30 and 0.05, all with the same number of places and at `least` so many."""
    return [f"${text}$" for text in at_one_precision(values, least)]


def wide_table(corner: str, headings: Iterable[str], rows: Mapping[str, Iterable[object]]) -> str:
    """A table with a labeled row for each quantity. If too wide for a page, it continues below."""
    titles, cells = list(headings), {label: list(values) for label, values in rows.items()}
    width = ceil(len(titles) / ceil(len(titles) / _MOST_COLUMNS))
    stretches = (slice(start, start + width) for start in range(0, len(titles), width))
    return "".join(
        table([corner, *titles[each]], ([label, *values[each]] for label, values in cells.items()))
        for each in stretches
    )


def numbered_table(corner: str, rows: Mapping[str, Iterable[object]], first: int = 1) -> str:
    """A wide table whose columns are numbered from `first`."""
    cells = {label: list(values) for label, values in rows.items()}
    count = len(next(iter(cells.values())))
    return wide_table(corner, map(str, range(first, first + count)), cells)
