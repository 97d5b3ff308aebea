"""A shortcut for the commonest answers, such as `-16/5` and `(1.25, 3)`, which have one reading."""

import re

from srmgen.exact.reading import entry
from srmgen.exact.reading.entry import Entry

_NUMBER = r"-?[0-9]{1,20}(?:\.[0-9]{1,20}|/[1-9][0-9]{0,19})?"
_LIST = rf"{_NUMBER}(?:, {_NUMBER}){{1,30}}"
_PLAIN = re.compile(rf"{_NUMBER}|\({_LIST}\)|\[{_LIST}\]")


def plain_entries(text: str) -> tuple[Entry, ...]:
    """Empty for any other text, which the grammar must read."""
    if not _PLAIN.fullmatch(text):
        return ()
    return tuple(map(_entry, text.strip("()[]").split(", ")))


def _entry(text: str) -> Entry:
    top, _, bottom = text.removeprefix("-").partition("/")
    value = entry.negate(entry.literal(top)) if text[0] == "-" else entry.literal(top)
    return entry.divide(value, entry.literal(bottom)) if bottom else value
