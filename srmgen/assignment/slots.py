"""A bank's entries as slots: what every sheet has at each place."""

from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import cast

from msgspec.structs import replace

from srmgen.assignment.bank import Bank, Entry, bank_path, load_bank
from srmgen.assignment.record import ProblemRecord, Sheet
from srmgen.errors import located, require, unknown
from srmgen.families import Forms, all_families, forms_of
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

    def choice_for(self, entry: Entry) -> bool | str:
        return self.settings.choice if entry.choice is None else entry.choice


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
    sizes = {size for form in forms for size in form.sizes}
    variables = entry.variables or (settings.variables if sizes else None)
    return Recipe(
        forms,
        None if (entry.topic or entry.among) and variables not in sizes else variables,
        (entry.difficulty or settings.difficulty) == "hard",
        entry.form,
        under_known_names(forms, entry.given),
        settings.decimals,
        entry.parts,
        bank.folder,
    )


def fixed_problem(recipe: Recipe, entry: Entry) -> Family | None:
    fixed = recipe.fixed_problem()
    require(fixed is None or entry.count == 1, "its givens are fixed, so count must be 1.")
    return fixed


def candidates(bank: OpenBank, entry: Entry) -> list[str]:
    """The families that an entry may turn out to be."""
    if not entry.topic:
        names = entry.among or [entry.family]
        return [forms_of(name, bank.own)[0].id for name in dict.fromkeys(names)]
    forms = [forms[0] for forms in (all_families() | dict(bank.own)).values()]
    topics = dict.fromkeys(form.topic.lower() for form in forms if form.drawn_by_topic)
    if entry.topic not in topics:
        raise unknown("topic", entry.topic, topics)
    return [f.id for f in forms if f.topic.lower() == entry.topic and f.drawn_by_topic]


def _settled_entries(bank: OpenBank, seed: int, model: Sheet | None) -> list[tuple[int, Entry]]:
    """For each problem of a sheet in order, the number of its entry, and that with its family."""
    settled = []
    times_drawn = Counter(entry.family for entry in bank.settings.problems)
    for index, entry in enumerate(bank.settings.problems, 1):
        with located(f"problem {index}"):
            names = candidates(bank, entry)
        for _ in range(entry.count):
            # Each family comes once before any comes twice.
            least = min(times_drawn[name] for name in names)
            rng = Rng.keyed(seed, names, sum(times_drawn[name] for name in names))
            family = rng.choice([name for name in names if times_drawn[name] == least])
            times_drawn[family] += 1
            settled.append((index, replace(entry, family=family)))
    if bank.settings.shuffle:
        Rng.keyed(seed, "order").shuffle(settled)
    if model:  # a later release may have more families to draw from
        pairs = zip(settled, model.problems, strict=True)
        return [(index, replace(entry, family=record.family)) for (index, entry), record in pairs]
    return settled


def slots_of(bank: OpenBank, seed: int, model: Sheet | None = None) -> list[Slot]:
    """Slots for a new assignment, or those of the `model` sheet that was already dealt."""
    slots: list[Slot] = []
    seen: Counter[str] = Counter()
    recipes: dict[str, tuple[Recipe, Family | None]] = {}
    for number, (index, entry) in enumerate(_settled_entries(bank, seed, model), 1):
        with located(place := f"problem {index} ({entry.family})"):
            if place not in recipes:
                recipe = recipe_of(bank, entry, forms_of(entry.family, bank.own))
                recipes[place] = recipe, fixed_problem(recipe, entry)
            recipe, fixed = recipes[place]
            choice = bank.choice_for(entry)
            drawn = (entry.family, recipe.variables, recipe.hard, entry.form)
            what = repr(
                (*drawn, sorted(entry.given.items()), *entry.parts, *filter(None, [choice]))
            )
            seen[what] += 1
            record = model.problems[number - 1] if model else None
            key = f"{what} {seen[what]:03}"
            layout, parts = plan(recipe, fixed, choice, Rng.keyed(seed, key), record)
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
    require(
        like is None or like.can_be_asked,
        "its family has changed, so no more problems can be drawn like those on the sheets.",
    )
    if (example := fixed) is None:
        layout = draw_layout(recipe, rng, like.problem if like else None)
        example = layout.example
    if like:
        return layout, [part.name for part in like.parts]
    if recipe.parts or not choice:
        return layout, [name for name in example.keys if name in (recipe.parts or example.keys)]
    return layout, [rng.choice(example.lone_questions)]
