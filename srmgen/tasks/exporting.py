"""Write a bank as pools of variants for an LMS."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from os import PathLike
from pathlib import Path

from srmgen.assignment.bank import BankSource, one_of
from srmgen.assignment.open_bank import OpenBank, open_bank
from srmgen.assignment.posed import PosedProblem
from srmgen.assignment.questions import by_hand
from srmgen.assignment.roster import Student, version_name
from srmgen.assignment.saved import RECORD_NAME, Assignment, Sheet, to_json
from srmgen.assignment.slots import Slot, slots_of
from srmgen.course import Forms
from srmgen.course.own import blaming_own_families
from srmgen.errors import counted, located, require
from srmgen.files.folders import batch_of_changes
from srmgen.lms import SYSTEMS, system_named
from srmgen.lms.forms import markable_slots
from srmgen.lms.package import Package, Pool
from srmgen.lms.pools import draw_pools
from srmgen.render.templates import overrides_in
from srmgen.tasks.family_copies import write_family_copies
from srmgen.tasks.replacing import earlier_assignment, repeat_notes, seed_for, set_aside

MAX_QUESTIONS = 50_000
_USUAL_VARIANTS = 20
_TAKEN = (
    "holds other problems, which grading may still need. Choose another folder, or pass --force "
    "to replace them."
)


@dataclass(frozen=True)
class ExportedProblem:
    number: int
    family: str
    variants: int | None  # None where each attempt draws afresh
    points: Decimal
    form: str  # how it is asked, in words


@dataclass(frozen=True)
class Export:
    """What a run of `export` did."""

    path: Path  # the file to import
    problems: list[ExportedProblem]
    how_to_import: list[str]
    assignment: Assignment | None = field(repr=False)  # a SCORM package has none
    notes: list[str]


@blaming_own_families()
def export(
    bank: BankSource,
    out: str | PathLike[str],
    *,
    to: str,
    variants: int | None = None,
    seed: int | None = None,
    choice: bool = False,
    templates: str | PathLike[str] | None = None,
    force: bool = False,
    redraw: bool = False,
) -> Export:
    """Write the package for the system `to`, and the record that grades its reports, into `out`."""
    to, folder = one_of("system", to, (*SYSTEMS, "scorm")), Path(out)
    overrides, opened = overrides_in(templates), open_bank(bank, choice)
    if to == "scorm":
        require(seed is None, "a SCORM package takes no seed, since each attempt draws its own.")
        return _as_homework(opened, folder, overrides)
    system, force = system_named(to), force or redraw
    with batch_of_changes(folder) as batch:
        earlier = earlier_assignment(folder, opened.own, force)
        require(force or earlier is None or earlier.system, f"{folder}: {_TAKEN}")
        usual = _USUAL_VARIANTS
        if redraw and earlier and earlier.system:
            opened.settings.choice = opened.settings.choice or earlier.bank.choice
            usual = len(earlier.sheets)
        variants = usual if variants is None else variants
        seed = seed_for(seed, earlier, redraw)
        package = Package(system, opened.settings, seed, overrides)
        with located(opened.name):
            slots, notes = markable_slots(
                slots_of(opened, seed), system.blanks, system.most_places, seed
            )
        most = MAX_QUESTIONS // len(slots)
        require(1 <= variants <= most, f"variants must be from 1 to {most:,} for this bank.")
        with located(opened.name):
            package.pools = pools = draw_pools(package, slots, variants)
            files = system.write(package)
        assignment = Assignment(
            seed=seed,
            by_version=True,
            system=system.name,
            bank=opened.settings,
            sheets=_sheets(pools, opened.own),
        )
        is_kept = earlier is None or _has_every_variant(assignment, earlier)
        require(is_kept or force, f"{folder}: {_TAKEN}")
        notes += [
            f"{slot.place} has only {counted(len(pool.items), 'distinct variant')}, not {variants}."
            for slot, pool in zip(slots, pools, strict=True)
            if len(pool.items) < variants and not slot.plan.is_fixed
        ]
        if not (is_kept and earlier):
            notes += set_aside(earlier, assignment, batch)
        notes += repeat_notes(earlier, assignment, redraw) if force else []
        batch.write(RECORD_NAME, to_json(assignment))
        write_family_copies(opened, batch)
        for name, data in files.items():
            batch.write(f"instructor/{name}", data)
    problems = list(map(_summary, slots, pools))
    path = folder / "instructor" / system.file
    return Export(path, problems, list(system.how_to_import), assignment, notes)


def _as_homework(bank: OpenBank, folder: Path, overrides: Path | None) -> Export:
    from srmgen.tasks import homework_packages  # Flask is slow to load

    sample, notes = homework_packages.write_homework(bank, folder, overrides)
    problems = [
        ExportedProblem(number, posed.family, None, posed.points, counted(len(posed.parts), "part"))
        for number, posed in enumerate(sample, 1)
    ]
    path, steps = folder / homework_packages.FILE, homework_packages.HOW_TO_IMPORT
    return Export(path, problems, list(steps), None, notes)


def _sheets(pools: list[Pool], own: Mapping[str, Forms]) -> list[Sheet]:
    """The record's sheets: sheet k has variant k of each pool. A short pool starts again."""
    return [
        Sheet(
            **vars(Student(version_name(k))),
            code="",
            problems=[PosedProblem(p.items[k % len(p.items)].record, own) for p in pools],
        )
        for k in range(max(len(pool.items) for pool in pools))
    ]


def _has_every_variant(assignment: Assignment, earlier: Assignment) -> bool:
    now = {posed.code: posed for sheet in assignment.sheets for posed in sheet.problems}
    return all(now.get(r.code) == r for sheet in earlier.sheets for r in sheet.problems)


def _summary(slot: Slot, pool: Pool) -> ExportedProblem:
    (form, _), *others = Counter(item.form for item in pool.items).most_common()
    form += "".join(f"; {count} as {other}" for other, count in others)
    if slot.part and slot.part not in by_hand(slot.plan.example):
        form += f", asking {slot.part}"
    return ExportedProblem(pool.number, pool.family, len(pool.items), pool.points, form)
