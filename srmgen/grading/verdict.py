"""Judge one answer against one key."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from typing import Literal, TypeAlias

import sympy

from srmgen.errors import InputError, counted, require
from srmgen.exact.compare import bounds, compare, sign, within
from srmgen.exact.numbers import (
    MAX_PLACES,
    Number,
    fraction,
    last_place,
    negated,
    number,
    plus,
)
from srmgen.exact.reading import Entry, Reading, Unreadable, is_blank, read_answer, read_key
from srmgen.exact.values import (
    Array,
    Choice,
    Matrix,
    Polynomial,
    Value,
    Vector,
    describe,
    entries,
    map_entries,
    shape,
)

Match: TypeAlias = Literal["correct", "imprecise", "incorrect"]

# Spreadsheets count days from here; the range covers the years 2020 to 2060.
_DAY_ZERO = date(1899, 12, 30)
_DATE_SERIALS = range(43831, 58806)
ACCOUNTING_NEGATIVE = re.compile(r"\([\d.,]+\)")


@dataclass(frozen=True, slots=True)
class Verdict:
    """How one answer was read, and whether it is the key."""

    status: Match | Literal["unreadable", "blank"]
    message: str = ""
    reading: Reading | None = None

    @property
    def read_as(self) -> str | None:
        return self.reading.text if self.reading else None


def check(key: object, answer: str, decimals: int = 4) -> Verdict:
    """Judge a typed `answer`. The `key` is text or a sympy value; `decimals` is the precision."""
    require(0 <= decimals <= MAX_PLACES, f"decimals must be from 0 to {MAX_PLACES}")
    return judge(_key_value(key), answer, decimals)


def judge(key: Value, answer: str, places: int) -> Verdict:
    if is_blank(answer):
        return Verdict("blank")
    try:
        reading = read_answer(answer, key)
        status = match(reading, key, places)
        if status == "incorrect":
            _rule_out_spreadsheet_damage(answer, reading, key, places)
    except Unreadable as error:
        return Verdict("unreadable", f"This could not be read: {error}.")
    except ArithmeticError as error:
        return Verdict("unreadable", f"This could not be marked: it is {error}.")
    message = ""
    if status == "imprecise":
        message = too_few_places(places)
    elif shape(reading.value) != shape(key):
        message = f"This is {describe(reading.value)}, but the answer is {describe(key)}."
    elif status == "incorrect":
        message = _what_is_wrong(reading, key, places)
    return Verdict(status, f"{reading.note} {message}".strip(), reading)


def _what_is_wrong(reading: Reading, key: Value, places: int) -> str:
    if isinstance(key, Choice):
        return "This is not the right choice."
    if match(reading, map_entries(key, negated), places) == "correct":
        return "The sign is wrong."
    pairs = list(zip(reading.entries, entries(key), strict=True))
    unit = last_place(places)
    wrong = [n for n, (typed, wanted) in enumerate(pairs, 1) if not _is_close(typed, wanted, unit)]
    misses = [pairs[n - 1] for n in wrong]
    if all(not typed.has_decimal and within(typed.value, wanted, unit) for typed, wanted in misses):
        return "This is close, but an answer with no decimal point must be exact."
    if all(within(typed.value, wanted, 10 * unit) for typed, wanted in misses):
        return f"This is close, but not right to {counted(places, 'decimal place')}."
    if len(wrong) < len(pairs) and not isinstance(key, Polynomial):
        which = f"Entry {wrong[0]} is" if len(wrong) == 1 else f"Entries {str(wrong)[1:-1]} are"
        return f"{which} wrong{', counting along the rows' if isinstance(key, Matrix) else ''}."
    return "This is not the right value."


def too_few_places(places: int) -> str:
    return f"Rounded too far: give {counted(places, 'decimal place')} or an exact value."


def match(reading: Reading, target: Value, places: int, drift: tuple[Number, ...] = ()) -> Match:
    """Compare entry by entry. `drift` widens what each entry may be off by, if it is a decimal."""
    if isinstance(target, Choice):
        return "correct" if reading.value == target else "incorrect"
    if shape(reading.value) != shape(target):
        return "incorrect"
    outcome: Match = "correct"
    unit = last_place(places)
    for index, (typed, wanted) in enumerate(zip(reading.entries, entries(target), strict=True)):
        if not _is_close(typed, wanted, plus(unit, drift[index]) if drift else unit):
            if not _is_short_rounding(typed, wanted, places):
                return "incorrect"
            outcome = "imprecise"
    return outcome


def _is_close(typed: Entry, wanted: Number, tolerance: Number) -> bool:
    if not typed.has_decimal:
        return compare(typed.value, wanted) == 0
    return within(typed.value, wanted, tolerance) and sign(wanted) in (0, sign(typed.value))


def _is_short_rounding(typed: Entry, wanted: Number, places: int) -> bool:
    if typed.places is None or not 0 <= typed.places < places:
        return False
    has_two_digits = abs(typed.value) * 10**typed.places >= 10
    half = fraction(1, 2 * 10**typed.places)
    low, high = typed.value - half, typed.value + half
    return bool(has_two_digits) and compare(low, wanted) <= 0 <= compare(high, wanted)


def _rule_out_spreadsheet_damage(answer: str, reading: Reading, key: Value, places: int) -> None:
    """Some wrong numbers are how a spreadsheet writes the right one."""
    if _is_date_serial(reading.value, key):
        raise Unreadable("it is the day number of a date; a spreadsheet changed a fraction")
    is_in_brackets = not shape(key) and ACCOUNTING_NEGATIVE.fullmatch(answer.strip())
    if is_in_brackets and match(reading, map_entries(key, negated), places) == "correct":
        raise Unreadable("its brackets may be a spreadsheet's way to write a negative number")


def _is_date_serial(value: Value, key: Value) -> bool:
    """Whether `value` is what a spreadsheet stores when the fraction `key` is taken for a date."""
    if not (isinstance(value, sympy.Integer) and value.p in _DATE_SERIALS):
        return False
    day = _DAY_ZERO + timedelta(days=value.p)
    return key in (fraction(day.month, day.day), fraction(day.day, day.month))


def _key_value(key: object) -> Value:
    if isinstance(key, str):
        try:
            return read_key(key)
        except Unreadable as error:
            raise InputError(f"the key {key[:60]!r} cannot be read: {error}") from None
    if isinstance(key, Array | Choice):
        return key
    if isinstance(key, sympy.MatrixBase):
        key = list(key) if 1 in key.shape else key.tolist()
    if isinstance(key, list | tuple | sympy.Tuple) and key:
        items = [_key_value(item) for item in key]
        require(len(set(map(shape, items))) == 1, "the key's rows have different lengths")
        return Matrix(map(entries, items)) if isinstance(items[0], Vector) else Vector(items)
    is_exact = isinstance(key, sympy.Expr) and not key.has(sympy.Float)
    if not (is_exact or isinstance(key, int | Fraction)):
        raise InputError(f"the key {key!r} is not exact; give it as text or a sympy value")
    value = number(key)
    if not value.free_symbols:
        try:
            bounds(value)
        except ArithmeticError:
            raise InputError(f"the key {key} is not a real number that can be checked") from None
        return value
    variable, *others = value.free_symbols
    require(
        not others and value.is_polynomial(), f"the key {key} is not a polynomial in one variable"
    )
    return Polynomial(variable.name, sympy.Poly(value, variable).all_coeffs())
