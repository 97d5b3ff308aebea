"""A bank's entries as slots: what every sheet has at each place."""

from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import cast

from srmgen.assignment.bank import Bank, Entry, bank_path, load_bank
from srmgen.assignment.record import ProblemRecord, Sheet
from srmgen.errors import located, require, unknown
from srmgen.families import Forms, forms_of
from srmgen.families.own import load_families
from srmgen.problem import Family, Rng
from srmgen.problem.drawing import Layout, Recipe, draw_layout
from srmgen.problem.givens import under_known_names


@dataclass(frozen=True)
class OpenBank:
    """A bank with the files that it names."""

    settings: Bank
    folder: Path
    own: Mapping[str, Forms]

    @property
    def family_files(self) -> list[Path]:
        return [self.folder / name for name in self.settings.families]


@dataclass(frozen=True)
class Slot:
    """One problem's place on every sheet."""

    number: int
    place: str
    entry: Entry
    recipe: Recipe
    choice: bool | str
    fixed: Family | None
    layout: Layout | None
    parts: list[str]  # those that are asked
    key: str  # says what is drawn here but not where, so that reordering a bank changes nothing
    typed: Container[str] = ()  # parts that get no options, whatever `choice` says

    @property
    def example(self) -> Family:
        """A problem with the parts and the shapes of keys that all here have."""
        return self.layout.example if self.layout else cast(Family, self.fixed)


def open_bank(name: str | PathLike[str], choice: bool = False) -> OpenBank:
    settings, folder = load_bank(name), bank_path(name).parent
    settings.choice = settings.choice or choice
    with located(name):
        return OpenBank(settings, folder, load_families(folder / n for n in settings.families))


def recipe_of(bank: OpenBank, entry: Entry, forms: Forms) -> Recipe:
    settings = bank.settings
    known = {name: None for form in forms for name, part in form.parts.items() if part.prompt}
    for name in [*entry.parts, *(entry.points if isinstance(entry.points, dict) else ())]:
        if name not in known:
            raise unknown("part", name, known)
    return Recipe(
        forms,
        entry.variables or (settings.variables if any(form.sizes for form in forms) else None),
        (entry.difficulty or settings.difficulty) == "hard",
        entry.form,
        under_known_names(forms, entry.given),
        settings.decimals,
        entry.parts,
        bank.folder,
    )


def slots_of(bank: OpenBank, seed: int, model: Sheet | None = None) -> list[Slot]:
    """Slots for a new assignment, or those of the `model` sheet that was already dealt."""
    slots: list[Slot] = []
    seen: Counter[str] = Counter()
    for index, entry in enumerate(bank.settings.problems, 1):
        with located(f"problem {index}"):
            forms = forms_of(entry.family, bank.own)
        with located(place := f"problem {index} ({entry.family})"):
            recipe = recipe_of(bank, entry, forms)
            fixed = recipe.fixed_problem()
            require(fixed is None or entry.count == 1, "its givens are fixed, so count must be 1.")
            choice = bank.settings.choice if entry.choice is None else entry.choice
            drawn = (entry.family, recipe.variables, recipe.hard, entry.form)
            what = repr(
                (*drawn, sorted(entry.given.items()), *entry.parts, *filter(None, [choice]))
            )
            for _ in range(entry.count):
                seen[what] += 1
                record = model.problems[len(slots)] if model else None
                key = f"{what} {seen[what]:03}"
                layout, parts = plan(recipe, fixed, choice, Rng.keyed(seed, key), record)
                number = len(slots) + 1
                slots.append(Slot(number, place, entry, recipe, choice, fixed, layout, parts, key))
    return slots


def plan(
    recipe: Recipe,
    fixed: Family | None,
    choice: bool | str,
    rng: Rng,
    like: ProblemRecord | None = None,
) -> tuple[Layout | None, list[str]]:
    """The layout that every copy of a problem will have, and the parts that it asks."""
    layout = None
    if (example := fixed) is None:
        layout = draw_layout(recipe, rng, like.problem if like else None)
        example = layout.example
    if like:
        return layout, [part.name for part in like.parts]
    if recipe.parts or not choice:
        return layout, [name for name in example.keys if name in (recipe.parts or example.keys)]
    return layout, [rng.choice(example.lone_questions)]
