"""GIFT, Moodle's text format."""

from srmgen.lms.markup import ForMathJax
from srmgen.lms.moodle import QUIZ_STEPS, category_name
from srmgen.lms.package import Package, System

_ESCAPES = str.maketrans({c: f"\\{c}" for c in "\\~=#{}:"} | {"\n": ""})


def _write(package: Package) -> dict[str, bytes]:
    return {SYSTEM.file: package.fill("gift.txt")}


def _escaped(html: str) -> str:
    return html.translate(_ESCAPES)


SYSTEM = System(
    "gift",
    "gift.txt",
    "one",
    ForMathJax,
    "gift-item.txt",
    _write,
    (
        "In the course's question bank, choose Import and GIFT format.",
        QUIZ_STEPS[0],
        "Set the quiz's 'Shuffle within questions' to No, which GIFT cannot do for you.",
        QUIZ_STEPS[1],
    ),
    image_source="data:image/png;base64,{data}",  # GIFT carries no files
    filters={"gift": _escaped, "category": category_name},
)
