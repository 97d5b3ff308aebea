"""Draw many problems from a bank, and report what would go wrong in front of a class."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from os import PathLike
from typing import Any

import msgspec

from srmgen.assignment.bank import Entry
from srmgen.assignment.questions import draw_record, record_of
from srmgen.assignment.record import ProblemRecord, to_json
from srmgen.assignment.slots import OpenBank, Slot, candidates, fixed_problem, open_bank, recipe_of
from srmgen.errors import InputError, counted, located, require
from srmgen.families import forms_of
from srmgen.families.own import blaming_own_families
from srmgen.grading.marks import mark_record
from srmgen.problem import Family, Rng
from srmgen.problem.drawing import Recipe, collisions, draw_problem, identity, unchecked_draw
from srmgen.render.proofs import Proofs
from srmgen.tasks.progress import Progress, no_progress

MAX_DRAWS = 10_000
_ENOUGH_DISTINCT = 30
_CHOICE_DRAWS = 10


@dataclass
class Findings:
    """For one entry of the bank."""

    place: str
    drawn: int = 0
    distinct: int = 0
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Verification:
    problems: list[Findings]
    notes: list[str]

    @property
    def faults(self) -> list[str]:
        return [f"{found.place}: {fault}" for found in self.problems for fault in found.faults]

    def as_dict(self) -> dict[str, Any]:
        """What `verify --json` prints."""
        return {"problems": list(map(vars, self.problems)), "notes": self.notes}


def verify(
    bank: str | PathLike[str], *, draws: int = 100, seed: int = 0, progress: Progress = no_progress
) -> Verification:
    """Draw each entry of `bank` so many times. What is found is returned, and not raised."""
    require(1 <= draws <= MAX_DRAWS, f"draws must be from 1 to {MAX_DRAWS}.")
    opened, proofs = open_bank(bank), Proofs()
    problems = []
    entries = []
    for number, entry in enumerate(opened.settings.problems, 1):
        with located(f"{bank}: problem {number}"):
            names = [entry.family] if entry.family else candidates(opened, entry)
        count = entry.count if entry.family else 1
        entries += [(number, msgspec.structs.replace(entry, family=n, count=count)) for n in names]
    for number, entry in progress(entries, "Verifying"):
        problems.append(found := Findings(f"problem {number} ({entry.family})"))
        with _noting_faults(found):
            _verify_entry(opened, entry, Rng.keyed(seed, number), draws, proofs, found)
    return Verification(problems, proofs.notes)


@contextmanager
def _noting_faults(found: Findings) -> Iterator[None]:
    try:
        with blaming_own_families():
            yield
    except InputError as error:
        if str(error) not in found.faults:
            found.faults.append(str(error))


def _verify_entry(
    bank: OpenBank, entry: Entry, rng: Rng, draws: int, proofs: Proofs, found: Findings
) -> None:
    recipe = recipe_of(bank, entry, forms_of(entry.family, bank.own))
    if fixed := fixed_problem(recipe, entry):
        problems = [fixed]
        found.notes += (
            f"{_colliding(*c)}." for c in dict.fromkeys(collisions(fixed, recipe.places))
        )
    else:
        if not recipe.given:
            _survey_collisions(recipe, rng, draws, found)
        problems = [draw_problem(recipe, rng) for _ in range(draws)]
        found.notes += _unseen_mistakes(problems)
    found.drawn, found.distinct = len(problems), len(set(map(identity, problems)))
    if not fixed and found.distinct < (
        enough := max(entry.count, min(_ENOUGH_DISTINCT, draws // 2))
    ):
        found.faults.append(
            f"{counted(draws, 'draw')} gave only {counted(found.distinct, 'distinct problem')}; "
            f"a class needs at least {enough}."
        )
    records = [record_of(problem, 1, recipe.places) for problem in problems]
    choice = bank.choice_for(entry)
    try:
        for problem in problems[: None if choice else _CHOICE_DRAWS]:
            parts = list(recipe.parts or problem.lone_questions)
            slot = Slot(1, "", Entry(""), recipe, choice or True, problem, None, parts, "")
            records.append(draw_record(slot, rng))
    except InputError as error:
        (found.faults if choice else found.notes).append(str(error))
    with _noting_faults(found):
        for record in records:
            _require_full_marks(record, recipe)
    proofs.require_typeset(records)


def _survey_collisions(recipe: Recipe, rng: Rng, draws: int, found: Findings) -> None:
    """Redraws hide collisions, so these draws are taken as they come."""
    colliding: Counter[tuple[str, str, str | None]] = Counter()
    occurring: Counter[tuple[str, str]] = Counter()
    for _ in range(draws):
        try:
            problem = unchecked_draw(recipe, rng)
            if not problem.is_degenerate():
                wrong = problem.wrong_answers.items()
                occurring.update({(part, w.mistake.name) for part, values in wrong for w in values})
                colliding.update(set(collisions(problem, recipe.places)))
        except ArithmeticError as error:
            # The engine's own kinds, such as a tie, just mean another draw.
            if type(error) in (ZeroDivisionError, OverflowError):
                raise
    for (part, first, second), count in colliding.most_common():
        chances = min(occurring[part, name] for name in (first, second) if name)
        if count == chances > draws // 5:
            found.faults.append(f"{_colliding(part, first, second)}, in every draw that has it.")
        elif count > draws // 2:
            found.notes.append(
                f"{_colliding(part, first, second)} in {count} of {draws} draws, "
                "which are drawn again."
            )


def _colliding(part: str, first: str, second: str | None) -> str:
    return f"in part {part}, the mistake {first} cannot be told from {second or 'the key'}"


def _unseen_mistakes(problems: list[Family]) -> list[str]:
    named = {m.name for p in problems for m in p.mistakes if m.part in p.keys}
    seen = {w.mistake.name for p in problems for wrong in p.wrong_answers.values() for w in wrong}
    return [f"the mistake {name} never came up." for name in sorted(named - seen)]


def _require_full_marks(record: ProblemRecord, recipe: Recipe) -> None:
    """As `grade` will see it: stored as text, and read back."""
    stored = msgspec.json.decode(to_json(record), type=ProblemRecord)
    stored.forms = tuple(recipe.forms)
    with located(f"once stored, the givens {record.given}"):
        require(
            stored.problem and not stored.outdated,
            "give other keys. Does a formula use anything else?",
        )
        outcomes = mark_record(stored, {part.name: part.key for part in stored.parts})
        for name, outcome in outcomes.items():
            require(outcome.status == "correct", f"give part {name} a key that earns no mark.")
