"""Work out the value of an answer's tokens."""

import re

from srmgen.exact.reading import entry
from srmgen.exact.reading.entry import Entry
from srmgen.exact.reading.limits import MAX_OPERATIONS, Unreadable
from srmgen.exact.reading.tokens import Token
from srmgen.exact.reading.typed import Grid, Typed

_PLAIN = {"NUMBER": "n", "_MINUS": "-", "_SLASH": "/", "_COMMA": ",", "_OPEN": "<", "_CLOSE": ">"}
_PLAIN_LIST = re.compile("(<)?-?n(?:/n)?(?:,-?n(?:/n)?)*(?(1)>)")


def evaluate(tokens: list[Token]) -> Typed:
    if len(tokens) > MAX_OPERATIONS:
        raise Unreadable(f"it has more than {MAX_OPERATIONS} numbers and signs")
    if value := _plain_list(tokens):
        return value
    from srmgen.exact.reading.grammar import parse

    return parse(tokens)


def _plain_list(tokens: list[Token]) -> Typed | None:
    """Most answers are such as `-16/5` or `(1.2, 3)`, and need not wait for the parser."""
    if not _PLAIN_LIST.fullmatch("".join([_PLAIN.get(token.type, "?") for token in tokens])):
        return None
    cells: list[Entry] = []
    before = ""
    for kind, value, _ in tokens:
        if kind == "NUMBER":
            cell = entry.literal(value)
            if before == "_SLASH":
                cell = entry.divide(cells.pop(), cell)
            cells.append(entry.negate(cell) if before == "_MINUS" else cell)
        before = kind
    return Grid((tuple(cells),)) if len(cells) > 1 else cells[0]
