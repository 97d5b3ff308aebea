"""Whether two answers are far enough apart to be told from each other."""

from srmgen.exact.compare import SCALE, bounds
from srmgen.exact.values import Choice, Value, entries, shape

DEFAULT_PLACES = 4


def entry_gaps(first: Value, second: Value) -> list[int]:
    """How far apart matching entries are, in units of 1/SCALE."""
    pairs = zip(entries(first), entries(second), strict=True)
    return [abs(bounds(a)[0] - bounds(b)[0]) for a, b in pairs]


def could_pass_for_key(wrong: Value, key: Value, places: int) -> bool:
    """A key rounded to two digits, or to one place, earns half credit. No mistake may."""
    sizes = (abs(bounds(entry)[0]) for entry in entries(key))
    return _within(wrong, key, [max(_margin(places), min(s // 10, SCALE // 10)) for s in sizes])


def look_alike(first: Value, second: Value, places: int) -> bool:
    return _within(first, second, [_margin(places)] * len(entries(first)))


def _margin(places: int) -> int:
    return 10 * SCALE // 10**places


def _within(first: Value, second: Value, margins: list[int]) -> bool:
    if isinstance(first, Choice) or shape(first) != shape(second):
        return first == second
    return all(
        gap <= margin for gap, margin in zip(entry_gaps(first, second), margins, strict=True)
    )
