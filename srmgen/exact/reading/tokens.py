"""Split a plainly spelled answer into the tokens of answer.lark."""

import re
from enum import Enum
from typing import NamedTuple

from srmgen.exact.reading.limits import MAX_BRACKET_DEPTH, Unreadable
from srmgen.exact.reading.spelling import NUMBER_COMMA


class Commas(Enum):
    """What a comma between two digits means."""

    SEPARATE = r"\d+\.?\d*|\.\d+"
    DECIMAL = (
        rf"[1-9]\d{{0,2}}(?:[. ]\d{{3}})+[,{NUMBER_COMMA}]\d+"
        r"|[1-9]\d{0,2}(?:\.\d{3}){2,}(?!\d)"
        rf"|(?<!\d,)\d+[,{NUMBER_COMMA}]\d+(?!\d|[,.]\d)|\d+\.?\d*|\.\d+"
    )
    THOUSANDS = rf"[1-9]\d{{0,2}}(?:[, '{NUMBER_COMMA}]\d{{3}})+(?!\d)(?:\.\d+)?|\d+\.?\d*|\.\d+"


class Token(NamedTuple):
    type: str
    value: str
    after_space: bool = False


def _pattern(commas: Commas) -> re.Pattern[str]:
    return re.compile(
        r"([ \t]*)(?:"
        r"(?P<MIXED>\d+(?:[ ]+\d+[ ]?/[ ]?\d+(?![.\d])|[ ]*\\frac\{\d+\}\{\d+\}))"
        rf"|(?P<NUMBER>(?:{commas.value})(?:[eE][-+]?\d+)?)"
        r"|(?P<_TRANSPOSE>\^\s*(?:T|\{+T\}+|\(T\))(?![A-Za-z])|\.T\b|\.?')"
        r"|(?P<_ROOT>\\sqrt(?=\[))"
        r"|(?P<DEGREES>°|\^\{?\\circ\}?|deg(?:rees)?\b)"
        r"|(?P<WORD>\\(?:sqrt|cbrt|pi)|\\?(?i:log)(?:10|2)(?=[ ]*[({]|[ ]+[\d.])"
        r"|\\?[A-Za-z]+(?:(?<=float)\d\d|(?<=int)\d\d)?)"
        r"|(?P<SIGN>\*\*|.))",
        re.S | re.A,
    )


_PATTERNS = {commas: _pattern(commas) for commas in Commas}
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_SIGNS = {
    "+": "_PLUS",
    "-": "_MINUS",
    "*": "_TIMES",
    "/": "_SLASH",
    "^": "_CARET",
    "**": "_CARET",
    ",": "_COMMA",
    ";": "_SEMICOLON",
    "\n": "NEWLINE",
    "%": "_PERCENT",
    "=": "EQUALS",
    "~": "EQUALS",
    ":": "COLON",
    **dict.fromkeys(_CLOSERS, "_OPEN"),
    **dict.fromkeys(_CLOSERS.values(), "_CLOSE"),
}
# Names that software puts around a list or a number without changing it.
WRAPPERS = (
    "c",
    "array",
    "matrix",
    "vector",
    "list",
    "tensor",
    "rbind",
    "float",
    "float64",
    "int64",
)
_FUNCTIONS = (
    "sqrt",
    "cbrt",
    "exp",
    "ln",
    "log",
    "log10",
    "log2",
    "abs",
    "power",
    "pow",
    "rational",
    "fraction",
    "t",
    "cbind",
)
_WORDS = {
    **dict.fromkeys((*_FUNCTIONS, *WRAPPERS), "FUNCTION"),
    **dict.fromkeys(("pi", "e"), "CONSTANT"),
    **dict.fromkeys(("is", "equals", "about", "approx", "approximately"), "EQUALS"),
    "frac": "_FRAC",
    "x": "_TIMES",
    "and": "_COMMA",
}
_TAKES_A_BARE_NUMBER = ("sqrt", "cbrt", "ln", "log", "log10", "log2")

ENDS_OPERAND = {"NUMBER", "MIXED", "CONSTANT", "VARIABLE", "_CLOSE", "_PERCENT", "_TRANSPOSE"}
_STARTS_OPERAND = {"NUMBER", "MIXED", "CONSTANT", "VARIABLE", "FUNCTION", "_OPEN", "_FRAC", "_ROOT"}
_BINDS_TIGHTLY = {"_SLASH", "_CARET", "FUNCTION", "_FRAC", "_ROOT"}


def scan(text: str, commas: Commas, variable: str, mixed_numbers: bool) -> list[Token]:
    """All tokens of `text`, labels included, with the brackets checked."""
    tokens: list[Token] = []
    pattern, position = _PATTERNS[commas], 0
    while match := pattern.match(text, position):
        kind, position = match.lastgroup or "", match.end()
        value = match[kind]
        if kind == "MIXED" and not mixed_numbers and " " in value:
            kind, value = "NUMBER", value.partition(" ")[0]
            position = match.start("MIXED") + len(value)
        elif kind == "NUMBER" and commas is Commas.THOUSANDS:
            value = re.sub(f"[, '{NUMBER_COMMA}]", "", value)
        elif kind == "NUMBER" and commas is Commas.DECIMAL and not _is_plain_number(value):
            value = re.sub("[. ]", "", value).replace(",", ".").replace(NUMBER_COMMA, ".")
        elif kind == "WORD":
            word = value.lstrip("\\").lower()
            kind = "VARIABLE" if word == variable.lower() else _WORDS.get(word, "WORD")
            value = value if kind == "WORD" else word
        elif kind == "SIGN":
            kind = _SIGNS.get(value, "SIGN")
        if kind != "DEGREES":
            tokens.append(Token(kind, value, bool(match[1])))
    _require_matching_brackets(tokens)
    return _line_breaks_as_rows(tokens) if "\n" in text else tokens


def _is_plain_number(value: str) -> bool:
    return "," not in value and NUMBER_COMMA not in value and value.count(".") < 2


def _require_matching_brackets(tokens: list[Token]) -> None:
    opened = []
    for kind, value, _ in tokens:
        if kind == "_OPEN":
            opened.append(value)
            if len(opened) > MAX_BRACKET_DEPTH:
                raise Unreadable(f"its brackets are nested more than {MAX_BRACKET_DEPTH} deep")
        elif kind == "_CLOSE" and (not opened or _CLOSERS[opened.pop()] != value):
            raise Unreadable(f"the bracket {value!r} has no matching opening bracket")
    if opened:
        raise Unreadable(f"the bracket {opened[-1]!r} is never closed")


def _line_breaks_as_rows(tokens: list[Token]) -> list[Token]:
    """A line break ends a row, unless the line before or after it is plainly unfinished."""
    kept: list[Token] = []
    after_break = False
    for token in tokens:
        if token.type == "NEWLINE":
            after_break = True
            continue
        continues = token.type in ("_CLOSE", "_COMMA", "_SEMICOLON", "EQUALS")
        if after_break and kept and kept[-1].type in ENDS_OPERAND and not continues:
            kept.append(Token("_SEMICOLON", ";"))
        kept.append(token)
        after_break = False
    return kept


def spaces_as_commas(tokens: list[Token]) -> list[Token]:
    """Separate entries at spaces as MATLAB does: `1 -2` is two entries and `1 - 2` is one."""
    separated = tokens[:1]
    for index, token in enumerate(tokens[1:], 1):
        is_signed = token.type in ("_PLUS", "_MINUS") and not all(
            following.after_space for following in tokens[index + 1 : index + 2]
        )
        starts_entry = token.after_space and (is_signed or token.type in _STARTS_OPERAND)
        if starts_entry and tokens[index - 1].type in ENDS_OPERAND:
            separated.append(Token("_COMMA", " "))
        separated.append(token)
    return separated


def require_plain_meaning(tokens: list[Token]) -> None:
    """Refuse words that are not math, and spellings that the grammar would have to guess at."""
    kinds = ["", *(token.type for token in tokens), "", ""]
    for index, (kind, value, _) in enumerate(tokens):
        before, after, then = kinds[index], kinds[index + 2], kinds[index + 3]
        takes_brackets = kind == "FUNCTION" and value not in _TAKES_A_BARE_NUMBER
        if kind in ("WORD", "SIGN") or (takes_brackets and after != "_OPEN"):
            raise Unreadable(f"{value!r} is not part of a number or formula")
        if kind == "MIXED" and (before in _BINDS_TIGHTLY or after in _BINDS_TIGHTLY | {"_OPEN"}):
            raise Unreadable(f"{value!r} could be a mixed number or a product; add brackets")
        if kind == "NUMBER" and value.endswith(".") and after == "_OPEN":
            raise Unreadable("it could be a repeating decimal or a product")
        if value == "log" and after == "NUMBER" and then == "_OPEN":
            raise Unreadable("the number after log could be its base or its argument")
        if value.startswith(("ln", "log")) and after == "NUMBER" and then == "_CARET":
            raise Unreadable("the power could be inside or outside the logarithm; add brackets")
