"""How many places a problem states, and how far an honest calculator answer may drift."""

from srmgen.exact.compare import SCALE, floor_of, sign
from srmgen.exact.numbers import MAX_PLACES, ZERO, Number, fraction, terminates
from srmgen.exact.values import Value, entries, shape
from srmgen.problem.closeness import entry_gaps
from srmgen.problem.family import Family
from srmgen.problem.part import Formula


def stated_places(problem: Family, least: int) -> int:
    """At least `least` places, and enough for three significant digits of every key."""
    places = least
    for key in problem.keys.values():
        for entry in entries(key):
            while places < MAX_PLACES and not _has_three_digits(entry, places):
                places += 1
    return places


def _has_three_digits(entry: Number, places: int) -> bool:
    if terminates(entry, places):
        return True
    return abs(floor_of(entry)) * 10**places >= 100 * SCALE or sign(entry) == 0


def drift(problem: Family, routes: list[Formula], exact: Value, places: int) -> tuple[Number, ...]:
    """For each entry, the most that rounding the givens and earlier results moves it.

    It is allowed on both sides, since dividing by 1.4142 errs one way and multiplying by 0.7071
    errs the other.
    """
    gaps = [0] * len(entries(exact))
    for calculator in problem.calculators(places):
        for route in routes:
            for value in calculator.attempt(route):
                if shape(value) == shape(exact):
                    gaps = list(map(max, gaps, entry_gaps(value, exact)))
    return tuple(fraction(gap, SCALE) if gap else ZERO for gap in gaps)
