"""Refuse hedges and spreadsheet damage, and reduce the rest to one plain spelling."""

import re

from srmgen.exact.reading.latex import without_latex
from srmgen.exact.reading.limits import Unreadable
from srmgen.exact.reading.pastes import without_software_notation

# Stands for LaTeX's {,}: a comma that is inside a number and never separates entries.
NUMBER_COMMA = "\u066b"

_MONTH = "(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
_DATE = re.compile(
    rf"\d{{1,2}}[-./ ]+{_MONTH}\.?(?:[-/ ]+\d+)?|{_MONTH}[-./ ]+\d+(?:,? \d+)?"
    r"|(?:\d{1,2}/\d{1,2}/(?:\d\d|\d{4})|\d{1,2}([-.])\d{1,2}\1\d{4}|\d{4}([-/])\d\d?\2\d\d?)"
    r"(?:[ T]\d.*)?|\d{1,2}:\d\d(?::\d\d)?(?: [ap]m)?",
    re.I,
)
_CELL_ERROR = re.compile(r"#(?:[A-Z][A-Z/0]*[!?]?|#+)|Err:\d+")
_HEDGE = re.compile(
    r"[±∓≠≤≥?]|\+\s*/\s*-|(?:^|[=:(])\s*\+-|[!<>/\\]=|^[\d.]+~[\d.]+$"
    r"|\\(?:pm|mp|neq?|[lg]eq?)(?![a-z])"
    r"|\b(?:or|not|no|either|maybe|perhaps|probably|possibly|least|most|than|between|unless|if"
    r"|isn't|never|except|minus|negative)\b",
    re.I,
)

_COUNTED = (
    "unit|term|product|variable|component|point|claim|dollar|leaf|leave|tree|split|cluster|model"
    "|parameter|coefficient|predictor|observation|df|degrees? of freedom"
)
# Everyday ways of writing that change no value.
_EVERYDAY = [
    (re.compile(pattern, re.I), replacement)
    for pattern, replacement in [
        (r"^\*\*(.+)\*\*$", r"\1"),
        (r"^(?:\(\d*[a-df-h]\)|\d*[a-h]\)|\d+[a-h]\.) +(?=[^-+*/^=~]|-\S)", ""),
        ("=>|(?<= )->", "="),
        (r"\bapprox\.", "~"),
        (r"^(?:split|cluster|model|component|degree) +#?(?=\d+$)", ""),
        (r"(?<![\w.])([\d.]*\d\.?) +e([-+]\d{1,2})(?![\d.])", r"\1e\2"),
        (r"\blog_(?:\{(10|2)\}|(10|2)(?!\d))", r"log\1\2 "),
        (r" *\(?(?:rounded )?(?:to )?\b\d+ ?(?:d\.?p\.?|decimal places)\)?\.?$", ""),
        (r"\bper ?cent\b", "%"),
        (r"(?<![\d./])(\d+) and (\d+/\d+)", r"\1 \2"),
        # Other words, such as "million" or "squared", would change the value.
        (rf"(?<=[\d)\]}}]) +(?:{_COUNTED})s?\.?$", ""),
        (r"(\.\d*?(\d)\2\2)\.\.\.", r"\1" + r"\2" * 12),
        (r"(\.\d+)\.\.\.", r"\1"),
        (r"\|([^|,;]+)\|", r"abs(\1)"),
        (r"(?<=[)\]])T\b", "^T"),
        (r"^([^,]*[./][^,]*),$", r"\1"),
    ]
]
_MAY_BE_EVERYDAY = re.compile(r"[A-Za-z>|]|^\*|\.\.|,$")


def plain_spelling(text: str) -> str:
    """Text from `simple_characters`, ready to be split into tokens."""
    if _DATE.fullmatch(text):
        raise Unreadable("it looks like a date; a spreadsheet may have changed what was typed")
    if _CELL_ERROR.fullmatch(text):
        raise Unreadable("it is a spreadsheet error, not what was typed")
    if hedge := _HEDGE.search(text):
        raise Unreadable(f"{hedge[0].strip()!r} leaves open which one value is meant")
    text = without_latex(text.replace("{,}", NUMBER_COMMA).replace("&", ", "))
    text = without_software_notation(text)
    for pattern, replacement in _EVERYDAY if _MAY_BE_EVERYDAY.search(text) else ():
        text = pattern.sub(replacement, text)
    return text if text.endswith("..") else text.removesuffix(".").rstrip(" \t\n;")
