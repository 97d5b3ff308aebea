"""Draw one variant that a system can mark."""

from collections.abc import Container, Hashable
from dataclasses import dataclass, replace

from srmgen.assignment.questions import draw_record
from srmgen.assignment.record import ProblemRecord
from srmgen.assignment.slots import Slot
from srmgen.lms.targets import Targets, targets_of
from srmgen.problem import Rng

_DRAWS_FOR_A_TYPED_ANSWER = 20


@dataclass(frozen=True)
class Variant:
    record: ProblemRecord
    targets: dict[str, Targets]  # of the typed parts


def draw_variant(slot: Slot, rng: Rng, avoid: Container[Hashable], most_places: int) -> Variant:
    for _ in range(1 if slot.fixed else _DRAWS_FOR_A_TYPED_ANSWER):
        record = draw_record(slot, rng, avoid)
        if (targets := targets_of(record, most_places)) is not None:
            return Variant(record, targets)
    return Variant(draw_record(replace(slot, choice=True, typed=()), rng, avoid), {})
