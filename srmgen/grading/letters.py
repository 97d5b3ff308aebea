"""Mark a multiple-choice part."""

import re
from dataclasses import replace

from srmgen.assignment.record import PartRecord, ProblemRecord
from srmgen.exact.reading import Unreadable, read_answer
from srmgen.exact.values import Value
from srmgen.grading.marks import Outcome
from srmgen.grading.verdict import judge
from srmgen.problem.multiple_choice import LETTERS

_LETTER_AND_MORE = re.compile(r"\(?([A-E])[).:,\s-]+(.+)", re.I | re.S)
_DECORATION = re.compile(r"\\[()]|\$|\b(?:only|and)\b|[\s,]|\.$", re.I)


def mark_letter(record: ProblemRecord, part: PartRecord, answer: str) -> Outcome:
    key = record.keys[part.name]
    verdict = judge(key, answer, record.decimals)
    if verdict.status == "unreadable" and (letter := _letter_meant(record, part, answer.strip())):
        verdict = judge(key, letter, record.decimals)
    outcome = Outcome(verdict.status, verdict.message, verdict.reading)
    if verdict.status != "incorrect" or not verdict.read_as:
        return outcome
    mistake = record.mistake_behind(part, LETTERS.index(verdict.read_as))
    return replace(outcome, status="mistake", message="", mistake=mistake) if mistake else outcome


def _letter_meant(record: ProblemRecord, part: PartRecord, answer: str) -> str | None:
    """The letter of an option that was copied out, with or without its letter."""
    if both := _LETTER_AND_MORE.fullmatch(answer):
        return both[1] if _letter_of(record, part, both[2]) == both[1].upper() else None
    return _letter_of(record, part, answer)


def _letter_of(record: ProblemRecord, part: PartRecord, text: str) -> str | None:
    like = record.problem.keys[part.name]
    value = _value_of(text, like)
    if value is not None and value == like:
        return part.key
    for letter, option in zip(LETTERS, part.options, strict=False):
        if value is None and _bare(text) == _bare(option.text):
            return letter
        if value is not None and value == _value_of(option.value, like):
            return letter
    return None


def _value_of(text: str, like: Value) -> Value | None:
    try:
        return read_answer(text, like).value
    except (Unreadable, ArithmeticError):
        return None


def _bare(text: str) -> str:
    return " ".join(_DECORATION.sub(" ", text).casefold().split())
