"""Deal a bank's problems onto sheets."""

import secrets
from collections.abc import Hashable, Iterable

from srmgen.assignment.questions import draw_record
from srmgen.assignment.record import ProblemRecord, Sheet
from srmgen.assignment.roster import Student, loose_id
from srmgen.assignment.slots import OpenBank, Slot, slots_of
from srmgen.errors import located
from srmgen.files.writing import letter_code
from srmgen.problem import Rng
from srmgen.problem.drawing import identity

_MAX_SHEET_REDRAWS = 20


def random_seed() -> int:
    """A seed too large to guess, and small enough for any JSON reader."""
    return secrets.randbits(53)


def deal(bank: OpenBank, students: Iterable[Student], seed: int, dealt: list[Sheet]) -> list[Sheet]:
    """A sheet for each student, unlike those already `dealt` and each other where possible."""
    slots = sorted(
        slots_of(bank, seed, dealt[0] if dealt else None),
        key=lambda slot: (slot.fixed is None, slot.key),
    )
    can_vary = any(slot.fixed is None for slot in slots)
    students = list(students)
    taken = {sheet.code for sheet in dealt}
    sheets = {}
    # In id order, so that the roster's order does not decide who redraws.
    for student in sorted(students, key=lambda student: student.id):
        for attempt in range(_MAX_SHEET_REDRAWS if can_vary else 1):
            problems = _problems(bank, slots, (seed, loose_id(student.id), attempt))
            if (code := _code(problems, seed)) not in taken:
                break
        taken.add(code)
        sheets[student.id] = Sheet(**vars(student), code=code, problems=problems)
    return [sheets[student.id] for student in students]


def _problems(bank: OpenBank, slots: list[Slot], sheet_key: Hashable) -> list[ProblemRecord]:
    on_sheet: set[Hashable] = set()
    records = {}
    for slot in slots:
        with located(slot.place):
            record = draw_record(slot, Rng.keyed(sheet_key, slot.key), on_sheet)
        on_sheet.update([identity(record.problem), *record.problem.uses()])
        space = slot.entry.work_space
        record.work_space = bank.settings.work_space if space is None else space
        records[slot.number] = record
    return [records[number] for number in sorted(records)]


def _code(problems: list[ProblemRecord], seed: int) -> str:
    """With the secret seed in it, the code cannot be used to test guesses at a hidden given."""
    numbers = sorted(
        (record.family, name, text)
        for record in problems
        for name, text in record.printed_numbers()
    )
    return letter_code(repr((seed, numbers)), 7)
