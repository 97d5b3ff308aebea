"""Draw and write each problem's pool of distinct variants."""

from collections.abc import Container, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial

from srmgen.assignment.slots import Slot
from srmgen.assignment.spreading import on_every_core
from srmgen.errors import TooFewProblems, located
from srmgen.files.writing import letter_code
from srmgen.lms.items import VARIANT_CODE_LENGTH, item_of
from srmgen.lms.package import Package, Pool, Written
from srmgen.lms.variants import draw_variant
from srmgen.problem import Rng
from srmgen.problem.drawing import identity


@dataclass
class _Taken:
    """What the pool now `drawing` must avoid: any earlier variant, and other pools' material."""

    owners: dict[Hashable, int | None] = field(default_factory=dict)
    drawing: int = 0

    def __contains__(self, thing: object) -> bool:
        return self.owners.get(thing, self.drawing) != self.drawing

    def note(self, item: Written) -> None:
        self.owners[item.identity] = None
        for material in item.uses:
            self.owners.setdefault(material, self.drawing)


def draw_pools(package: Package, slots: Sequence[Slot], count: int) -> list[Pool]:
    """Up to `count` variants for each slot. A larger count gives the same ones, and more."""
    pools = {s.number: Pool(s.number, s.example.id, s.example.title, []) for s in slots}
    in_order = sorted(slots, key=lambda slot: (slot.fixed is None, slot.key))
    # In rounds, so that pools of one family share out what it has.
    wanted = [(s, index) for index in range(count) for s in in_order if not (index and s.fixed)]
    # Variants are first drawn without regard to each other, which many cores can do at once.
    drawn = on_every_core(package.bank, partial(_first_try, package), wanted)
    taken = _Taken()
    for (slot, index), item in zip(wanted, drawn, strict=True):
        items, taken.drawing = pools[slot.number].items, slot.number
        if len(items) < index:
            continue
        if item is None or (item.identity in taken and not slot.fixed):
            try:
                item = _written(package, slot, index, taken)
            except TooFewProblems:
                if items:
                    continue
                raise
        taken.note(item)
        items.append(item)
    return list(pools.values())


def _first_try(package: Package, wanted: tuple[Slot, int]) -> Written | None:
    slot, index = wanted
    return None if any(True for _ in slot.example.uses()) else _written(package, slot, index, ())


def _written(package: Package, slot: Slot, index: int, avoid: Container[Hashable]) -> Written:
    with located(slot.place):
        rng = Rng.keyed(package.seed, slot.key, index)
        variant = draw_variant(slot, rng, avoid, package.system.most_places)
        record, problem = variant.record, variant.record.problem
        printed = (package.code, slot.key, record.given, record.printed_numbers())
        record.code = letter_code(repr(printed), VARIANT_CODE_LENGTH)
        item = item_of(variant, slot.number, index)
        text, images = package.item_text(item)
    vars(record).clear()  # thousands of worked problems would fill the memory
    return Written(item.id, text, images, item.form, record, identity(problem), [*problem.uses()])
