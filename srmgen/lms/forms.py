"""Ask a bank's problem in a form that a system can mark."""

from dataclasses import replace
from decimal import Decimal
from typing import Literal, TypeAlias

import msgspec

from srmgen.assignment.points import part_points
from srmgen.assignment.slots import Slot
from srmgen.exact.values import Choice, shape
from srmgen.problem import Rng

# How many typed numbers one question can mark. With "one" or "none", it has only one part.
Blanks: TypeAlias = Literal["several", "one", "none"]


def markable(slot: Slot, blanks: Blanks, most_places: int, rng: Rng) -> Slot:
    keys = slot.example.keys
    parts = slot.parts if blanks == "several" else [_lone_part(slot, blanks, rng)]
    typed = [
        name
        for name in parts
        if not (slot.choice or blanks == "none" or isinstance(keys[name], Choice))
        if blanks == "several" or not shape(keys[name])
        # One interval cannot accept two right answers.
        if not any(c.part == name and c.is_right for c in slot.example.conventions)
    ]
    # The points are settled here, so that a variant that must offer options is worth the same.
    usual = {name: slot.example.parts[name].points if name in typed else 1 for name in parts}
    points: dict[str, Decimal] = part_points(usual, slot.entry.points)
    return replace(
        slot,
        entry=msgspec.structs.replace(slot.entry, points=points),
        recipe=replace(slot.recipe, places=min(slot.recipe.places, most_places)),
        choice=slot.choice or len(typed) < len(parts),
        parts=parts,
        typed=typed,
    )


def _lone_part(slot: Slot, blanks: Blanks, rng: Rng) -> str:
    """A part that makes a question by itself: one that is a single number, where there is one."""
    goals = [name for name in slot.example.lone_questions if name in slot.parts] or slot.parts[-1:]
    numbers = [name for name in goals if blanks == "one" and not shape(slot.example.keys[name])]
    return rng.choice(numbers or goals)
