import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from html import unescape

PNG = b"\x89PNG"


@dataclass
class Question:
    id: str
    stem: str  # HTML, as a student gets it
    options: list[list[str] | None]  # for each answer; None for a blank
    points: Decimal
    solution: str
    mark: Callable[[list], tuple[float, str]]  # the share earned, and all feedback shown

    @property
    def code(self):
        return re.search(r"Ref: ([A-Z]+)$", words(self.stem))[1]


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def sources(html):
    return re.findall(r'<img src="([^"]*)"', html)


def plain_decimal(text):
    assert re.fullmatch(r"-?\d+(\.\d+)?", text), text
    return Decimal(text)


def first_match(answers, response):
    """Moodle's rule. An answer is a share, a value and a tolerance or an option, and feedback."""
    if isinstance(response, int):
        share, _, feedback = answers[response]
        return share, feedback
    for share, (value, tolerance), feedback in answers:
        if abs(Decimal(response) - plain_decimal(value)) <= plain_decimal(tolerance):
            return share, feedback
    return 0, ""
