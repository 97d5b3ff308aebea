"""GIFT, Moodle's text format."""

from base64 import b64encode

from srmgen.lms.markup import ForMathJax
from srmgen.lms.moodle import QUIZ_STEPS, category_name
from srmgen.lms.package import Package, System

_ESCAPES = str.maketrans({c: f"\\{c}" for c in "\\~=#{}:"} | {"\n": ""})


def _write(package: Package) -> dict[str, bytes]:
    # GIFT carries no files.
    package.link_images(
        lambda name: f"data:image/png;base64,{b64encode(package.images[name]).decode()}"
    )
    package.add_filters(gift=lambda html: str(html).translate(_ESCAPES), category=category_name)
    return {SYSTEM.file: package.fill("gift.txt")}


SYSTEM = System(
    "gift",
    "gift.txt",
    "one",
    ForMathJax,
    _write,
    (
        "In the course's question bank, choose Import and GIFT format.",
        QUIZ_STEPS[0],
        "Set the quiz's 'Shuffle within questions' to No, which GIFT cannot do for you.",
        QUIZ_STEPS[1],
    ),
)
