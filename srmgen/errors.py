"""The one error that bad input raises, and helpers that word it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class InputError(Exception):
    """Something a user supplied is wrong. The message names the place and the cause."""


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put `place` in front of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def require(condition: object, message: str) -> None:
    if not condition:
        raise InputError(message)


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    """An error for a misspelled name, with the nearest right one."""
    names = list(known)
    typed = name.lower()
    nearest = get_close_matches(typed, names, n=1) or [n for n in names if typed and typed in n]
    if nearest:
        return InputError(f"unknown {what} {name!r}. Did you mean {nearest[0]!r}?")
    return InputError(f"unknown {what} {name!r}. Choose from: {', '.join(names)}.")


def counted(count: object, noun: str, plural: str = "") -> str:
    """`1 row`, `2 rows`."""
    return f"{count} {noun if str(count) == '1' else plural or noun + 's'}"
