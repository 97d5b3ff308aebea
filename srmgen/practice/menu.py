"""What a person has chosen to practice, and drawing a problem from it."""

from collections import deque
from collections.abc import Hashable
from os import PathLike
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from srmgen.assignment.bank import Bank, Entry, shipped_banks
from srmgen.assignment.dealing import random_seed
from srmgen.assignment.questions import draw_record
from srmgen.assignment.slots import OpenBank, Slot, candidates, open_bank, plan, recipe_of
from srmgen.errors import located, require
from srmgen.families import forms_of
from srmgen.families.topics import TOPICS
from srmgen.practice.history import Work
from srmgen.problem import Rng
from srmgen.problem.drawing import Recipe

KINDS = {"both": "Both", "calculations": "Calculations", "concepts": "Concept statements"}
_REMEMBERED_STATEMENTS = 60


class Selection(Struct):
    bank: str = ""  # if set, it replaces the topics
    topics: list[str] = []
    kind: str = "both"
    choice: bool = False
    hard: bool = False


class Menu:
    """The banks on offer: those that ship, and the one that the command was given."""

    def __init__(self, given: str | PathLike[str] | None) -> None:
        self.given = "" if given is None else str(given)
        names = dict.fromkeys([*filter(None, [self.given]), *shipped_banks()])
        # A file of the same name in the working folder must not stand in for a shipped bank.
        self.banks = {n: open_bank(n if n == self.given else shipped_banks()[n]) for n in names}
        self.own = self.banks[self.given].own if self.given else {}
        self._no_bank = OpenBank(Bank("", []), Path(), self.own)
        self._recipes: dict[str, Recipe] = {}
        self._recent: deque[Hashable] = deque(maxlen=_REMEMBERED_STATEMENTS)

    def bank(self, name: str) -> OpenBank:
        return self.banks.get(name, self._no_bank)

    def entries(self, selection: Selection) -> list[Entry]:
        """One for each family that may come up."""
        bank = self.bank(selection.bank)
        entries = bank.settings.problems or [
            entry for topic in selection.topics for entry in _on_topic(topic, selection.kind)
        ]
        require(entries, "Choose at least one topic, or a bank.")
        changes = ({"choice": True} if selection.choice else {}) | (
            {"difficulty": "hard"} if selection.hard else {}
        )
        return [replace(e, family=name, **changes) for e in entries for name in candidates(bank, e)]

    def draw(self, bank_name: str, entry: Entry) -> Work:
        bank, rng = self.bank(bank_name), Rng(random_seed())
        with located(entry.family):
            if (key := repr((bank_name, entry))) not in self._recipes:
                self._recipes[key] = recipe_of(bank, entry, forms_of(entry.family, self.own))
            recipe = self._recipes[key]
            choice = bank.choice_for(entry)
            fixed = recipe.fixed_problem()
            slot = Slot(1, "", entry, recipe, choice, fixed, *plan(recipe, fixed, choice, rng), "")
            record = draw_record(slot, rng, self._recent)
        self._recent.extend(record.problem.uses())
        return Work(record, bank_name, entry)

    def like(self, work: Work) -> Work:
        """Another of the same form and topic, with its numbers drawn even if these were fixed."""
        problem, entry = work.record.rebuilt, work.entry
        if problem is None:
            return self.draw(work.bank, entry)
        given = {name: text for name, text in entry.given.items() if name in problem.settings}
        if not given and "pairs" in problem.settings:
            given = entry_for(problem.id, problem.topic).given
        is_choice = all(part.options for part in work.record.parts)
        return self.draw(
            work.bank,
            replace(
                entry,
                form=problem.form or None,
                given=given,
                choice=self.bank(work.bank).choice_for(entry) or is_choice,
            ),
        )


def topic_of(entry: Entry) -> str | None:
    """That of a statement entry's problems, where it keeps to one."""
    pairs = entry.given.get("pairs", "").lower()
    return pairs if pairs in TOPICS else None


def entry_for(family: str, topic: str) -> Entry:
    is_concept = family == "concept-statements" and topic in TOPICS
    return Entry(family, given={"pairs": topic} if is_concept else {})


def _on_topic(topic: str, kind: str) -> list[Entry]:
    calculations = [Entry(topic=topic)] if kind != "concepts" else []
    return calculations + (
        [entry_for("concept-statements", topic)] if kind != "calculations" else []
    )
