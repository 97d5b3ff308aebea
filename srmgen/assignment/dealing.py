"""Deal a bank's problems onto sheets."""

import secrets
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from string import ascii_lowercase

from srmgen.assignment.bank import Bank, Entry
from srmgen.assignment.points import part_points, require_known_parts
from srmgen.assignment.record import PartRecord, ProblemRecord, Sheet
from srmgen.assignment.roster import Student, loose_id
from srmgen.errors import located, require
from srmgen.exact.plain import plain
from srmgen.families import forms_of
from srmgen.files.writing import letter_code
from srmgen.problem import Family, Rng
from srmgen.problem.drawing import Layout, Recipe, draw_layout, draw_problem, identity
from srmgen.problem.givens import given_texts, under_known_names
from srmgen.problem.precision import stated_places

_MAX_SHEET_REDRAWS = 20


@dataclass(frozen=True)
class _Slot:
    """One problem's place on every sheet."""

    number: int
    place: str
    entry: Entry
    recipe: Recipe
    fixed: Family | None
    layout: Layout | None
    key: str  # says what is drawn here but not where, so that reordering a bank changes nothing


def random_seed() -> int:
    """A seed too large to guess, and small enough for any JSON reader."""
    return secrets.randbits(53)


def deal(bank: Bank, students: Iterable[Student], seed: int, dealt: list[Sheet]) -> list[Sheet]:
    """A sheet for each student, unlike those already `dealt` and each other where possible."""
    slots = sorted(
        _slots(bank, seed, dealt[0] if dealt else None),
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
            if (code := _code(problems)) not in taken:
                break
        taken.add(code)
        sheets[student.id] = Sheet(**vars(student), code=code, problems=problems)
    return [sheets[student.id] for student in students]


def _slots(bank: Bank, seed: int, model: Sheet | None) -> list[_Slot]:
    slots: list[_Slot] = []
    seen: Counter[str] = Counter()
    for index, entry in enumerate(bank.problems, 1):
        with located(f"problem {index}"):
            forms = forms_of(entry.family)
        place = f"problem {index} ({entry.family})"
        with located(place):
            hard = (entry.difficulty or bank.difficulty) == "hard"
            variables = entry.variables or bank.variables
            given = under_known_names(forms, entry.given)
            recipe = Recipe(forms, variables, hard, entry.form, given, bank.decimals)
            fixed = recipe.fixed_problem()
            require(fixed is None or entry.count == 1, "its givens are fixed, so count must be 1.")
            if isinstance(entry.points, dict):
                require_known_parts(forms, entry.points)
        what = repr((entry.family, variables, hard, entry.form, sorted(entry.given.items())))
        for _ in range(entry.count):
            seen[what] += 1
            key = f"{what} {seen[what]:03}"
            with located(place):
                like = model.problems[len(slots)].problem if model else None
                layout = None if fixed else draw_layout(recipe, Rng.keyed(seed, key), like)
            slots.append(_Slot(len(slots) + 1, place, entry, recipe, fixed, layout, key))
    return slots


def _problems(bank: Bank, slots: list[_Slot], sheet_key: Hashable) -> list[ProblemRecord]:
    on_sheet: set[Hashable] = set()
    records = {}
    for slot in slots:
        with located(slot.place):
            rng = Rng.keyed(sheet_key, slot.key)
            problem = slot.fixed or draw_problem(slot.recipe, rng, on_sheet, slot.layout)
        on_sheet.add(identity(problem))
        records[slot.number] = record_of(problem, slot.number, bank.decimals, slot.entry)
        if slot.entry.work_space is None:
            records[slot.number].work_space = bank.work_space
    return [records[number] for number in sorted(records)]


def record_of(problem: Family, number: int, decimals: int, entry: Entry) -> ProblemRecord:
    points = part_points(problem, entry.points)
    parts = [
        PartRecord(name, f"{number}{letter}", plain(key), points[name])
        for letter, (name, key) in zip(ascii_lowercase, problem.keys.items(), strict=False)
    ]
    places = stated_places(problem, decimals)
    record = ProblemRecord(problem.id, given_texts(problem), parts, places, entry.work_space)
    # Spares reading back the givens and keys that were just written.
    record.problem, record.keys = problem, problem.keys
    return record


def _code(problems: list[ProblemRecord]) -> str:
    numbers = sorted(
        (record.family, name, text)
        for record in problems
        for name, text in record.given.items()
        if name not in record.problem.cosmetic
    )
    return letter_code(repr(numbers), 7)
