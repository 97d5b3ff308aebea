"""Draw each problem's pool of distinct variants."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace

from srmgen.assignment.questions import draw_record
from srmgen.assignment.record import ProblemRecord
from srmgen.assignment.slots import Slot
from srmgen.errors import TooFewProblems, located
from srmgen.files.writing import letter_code
from srmgen.lms.targets import Targets, targets_of
from srmgen.problem import Rng
from srmgen.problem.drawing import identity

CODE_LENGTH = 10
_DRAWS_FOR_A_TYPED_ANSWER = 20


@dataclass(frozen=True)
class Variant:
    record: ProblemRecord
    targets: dict[str, Targets]  # of the typed parts


@dataclass
class _Taken:
    """What a pool must not draw: any earlier variant, or material that another pool uses."""

    owners: dict[Hashable, int | None] = field(default_factory=dict)
    drawing: int = 0

    def __contains__(self, thing: object) -> bool:
        return self.owners.get(thing, self.drawing) != self.drawing

    def note(self, record: ProblemRecord) -> None:
        self.owners[identity(record.problem)] = None
        for material in record.problem.uses():
            self.owners.setdefault(material, self.drawing)


def draw_pools(
    slots: Sequence[Slot], count: int, seed: int, export_code: str, most_places: int
) -> list[list[Variant]]:
    """Up to `count` variants for each slot. A larger count gives the same ones, and more."""
    pools: dict[int, list[Variant]] = {slot.number: [] for slot in slots}
    taken = _Taken()
    in_order = sorted(slots, key=lambda slot: (slot.fixed is None, slot.key))
    # In rounds, so that pools of one family share out what it has.
    for index in range(count):
        for slot in in_order:
            pool, taken.drawing = pools[slot.number], slot.number
            if len(pool) < index or (pool and slot.fixed):
                continue
            with located(slot.place):
                try:
                    variant = _draw(slot, Rng.keyed(seed, slot.key, index), taken, most_places)
                except TooFewProblems:
                    if pool:
                        continue
                    raise
            record = variant.record
            taken.note(record)
            printed = (export_code, slot.key, record.given, record.printed_numbers())
            record.code = letter_code(repr(printed), CODE_LENGTH)
            pool.append(variant)
    return list(pools.values())


def _draw(slot: Slot, rng: Rng, taken: _Taken, most_places: int) -> Variant:
    for _ in range(1 if slot.fixed else _DRAWS_FOR_A_TYPED_ANSWER):
        record = draw_record(slot, rng, taken)
        typed = (part.name for part in record.parts if not part.options)
        targets = {name: targets_of(record, name) for name in typed}
        if all(
            t.tell_mistakes_from_key and record.decimals <= most_places for t in targets.values()
        ):
            return Variant(record, targets)
    return Variant(draw_record(replace(slot, choice=True, typed=()), rng, taken), {})
