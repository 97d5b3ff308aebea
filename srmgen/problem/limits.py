"""Limits that a family declares on a given, and the message for each."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeAlias, TypedDict, Unpack

from srmgen.errors import InputError, counted, require
from srmgen.exact.compare import compare, equal, rounded, sign
from srmgen.exact.numbers import MAX_PLACES, Number, number, terminates
from srmgen.exact.plain import decimal
from srmgen.exact.values import Matrix, Vector, entries
from srmgen.problem.working import series

# A text is the name of another given, or of a step, that holds the value or has that length.
Bound: TypeAlias = Number | int | str
Size: TypeAlias = int | str | tuple[int, int]

MOST_OBSERVATIONS = 10**9
MOST_VALUES = 200  # in a typed list

REQUIRED: Any = object()
_LONGEST_RATIO = 10**18
_FAR_ABOVE_REAL_USE = 10**7


class Limits(TypedDict, total=False):
    least: Bound  # from here to `among`, limits on each entry
    most: Bound
    above: Bound
    below: Bound
    places: int  # of decimals, at most; 0 for whole numbers
    rational: bool
    among: Collection[Number | int]
    length: Size  # of a vector, or the rows of a matrix
    columns: Size
    per_variable: bool  # an entry or column for each variable
    varies: bool
    falling: bool  # no entry is above the one before
    positive_definite: bool


@dataclass(frozen=True)
class Given:
    """A given's default and limits. Read from a problem that lacks the given, it is the default."""

    default: Any
    limits: Limits

    def __get__(self, problem: object, owner: type) -> Any:
        return self.default


def given(default: Any = REQUIRED, **limits: Unpack[Limits]) -> Any:
    """Declare the limits that a typed given must keep to, as in `n: int = given(least=3)`."""
    for name in limits.keys() - Limits.__optional_keys__:
        raise TypeError(f"given has no limit {name}. Use {series(Limits.__annotations__, 'or')}")
    return Given(default, limits)


def require_within(problem: object, name: str, limits: Limits) -> None:
    """Raise an InputError if the given `name` of `problem` breaks one of its limits."""
    value = getattr(problem, name)
    numbers = entries(number(value) if isinstance(value, int) else value)
    subject = f"each entry of {name}" if isinstance(value, Vector | Matrix) else name
    if "length" in limits:
        noun = ("row", "rows") if isinstance(value, Matrix) else ("entry", "entries")
        _require_size(problem, name, len(value), limits["length"], noun)
    if "columns" in limits:
        _require_size(problem, name, value.shape[1], limits["columns"], ("column", "columns"))
    _require_spelling(subject, numbers, limits)
    _require_range(problem, subject, numbers, limits)
    if limits.get("varies"):
        require(len(set(numbers)) > 1, f"{name}: the values must not all be the same.")
    if limits.get("falling"):
        never_rises = all(compare(a, b) >= 0 for a, b in pairwise(numbers))
        require(never_rises, f"{name}: list them from the largest to the smallest.")
    if limits.get("positive_definite"):
        require(value == value.T, f"{name} must be square and symmetric.")
        require(is_positive_definite(value), f"{name} must be positive definite.")


def _looked_up(problem: object, limit: Bound) -> Any:
    value = getattr(problem, limit) if isinstance(limit, str) else limit
    return len(value) if isinstance(value, Collection | Vector | Matrix) else value


def _require_size(
    problem: object, name: str, size: int, wanted: Size, noun: tuple[str, str]
) -> None:
    if isinstance(wanted, tuple):
        least, most = wanted
        require(least <= size <= most, f"{name} must have {least} to {most} {noun[1]}, not {size}.")
        return
    count = _looked_up(problem, wanted)
    reason = f", to match {wanted.replace('_', ' ')}" if isinstance(wanted, str) else ""
    require(size == count, f"{name} must have {counted(count, *noun)}{reason}, not {size}.")


def _require_spelling(subject: str, numbers: Collection[Number], limits: Limits) -> None:
    if "places" in limits:
        places = limits["places"]
        kind = f"a decimal of at most {counted(places, 'place')}" if places else "a whole number"
        require(all(terminates(each, places) for each in numbers), f"{subject} must be {kind}.")
    for each in numbers if limits.get("rational") else ():
        require(each.is_Rational, f"{subject} must be a whole number, decimal or fraction.")
        require(max(abs(each.p), each.q) < _LONGEST_RATIO, f"{subject} has too many digits.")
    if allowed := [number(each) for each in limits.get("among", ())]:
        listed = series((decimal(each, 6) for each in allowed), "or")
        require(set(numbers) <= set(allowed), f"{subject} must be {listed}.")


def _require_range(
    problem: object, subject: str, numbers: Collection[Number], limits: Limits
) -> None:
    sides = {"least": (0, 1), "above": (1,), "most": (-1, 0), "below": (-1,)}
    ends: dict[str, Any] = {kind: end for kind, end in limits.items() if kind in sides}
    values = {kind: number(_looked_up(problem, end)) for kind, end in ends.items()}
    broken = [k for k in ends if any(compare(each, values[k]) not in sides[k] for each in numbers)]
    if broken:
        # A cap far above real use would only distract from a sign that is wrong.
        told = [k for k in ends if k in broken or abs(values[k]) < _FAR_ABOVE_REAL_USE]
        if "most" in told and "below" in told:
            told.remove("most" if compare(values["below"], values["most"]) <= 0 else "below")
        texts = {kind: decimal(values[kind], 6) for kind in told}
        raise InputError(f"{subject} must be {_range_in_words(texts)}.")


def _range_in_words(ends: dict[str, str]) -> str:
    if ends.keys() == {"least", "most"}:
        return f"from {ends['least']} to {ends['most']}"
    if ends.keys() == {"above", "below"}:
        return f"between {ends['above']} and {ends['below']}"
    words = {"least": "at least", "above": "above", "most": "at most", "below": "below"}
    phrases = (f"{words[kind]} {ends[kind]}" for kind in words if kind in ends)
    return " and ".join("positive" if phrase == "above 0" else phrase for phrase in phrases)


def require_one_width(widths: dict[str, int], most: int) -> None:
    """Raise an InputError unless the givens agree on the number of variables."""
    for name, width in widths.items():
        first = next(iter(widths))
        require(
            width == widths[first],
            f"the lengths do not match: {first} is for {counted(widths[first], 'variable')}, "
            f"but {name} is for {width}.",
        )
        require(2 <= width <= most, f"{name} must be for 2 to {most} variables, not {width}.")


def could_print_as(value: Number, typed: Number, least: int = 0) -> bool:
    """Whether `typed` is `value`, exactly or rounded to at `least` so many places."""
    roundings = (rounded(value, places) for places in range(least, MAX_PLACES + 1))
    return equal(value, typed) or typed in roundings


def is_positive_definite(matrix: Matrix) -> bool:
    """Whether every pivot of Gaussian elimination is positive."""
    rows = list(matrix)
    for index in range(len(rows)):
        pivot = rows[index]
        if sign(pivot[index]) <= 0:
            return False
        rows = [row - pivot * (row[index] / pivot[index]) for row in rows]
    return True
