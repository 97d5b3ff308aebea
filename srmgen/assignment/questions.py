"""Draw the problem for one slot, with its options if it has any, as a record."""

from collections.abc import Container, Hashable, Mapping
from decimal import Decimal
from string import ascii_lowercase

from srmgen.assignment.points import part_points
from srmgen.assignment.record import OptionRecord, PartRecord, ProblemRecord
from srmgen.assignment.slots import Slot
from srmgen.errors import InputError
from srmgen.exact.plain import plain
from srmgen.problem import Family, Rng
from srmgen.problem.drawing import draw_problem
from srmgen.problem.givens import given_texts
from srmgen.problem.multiple_choice import LETTERS, Offer, offer, own_offer
from srmgen.problem.precision import stated_places

_DRAWS_FOR_A_POSITION = 60
_DRAWS_FOR_THE_MISTAKES = 4
_DRAWS_FOR_RANGES = 8


def draw_record(slot: Slot, rng: Rng, avoid: Container[Hashable] = ()) -> ProblemRecord:
    if slot.choice:
        problem, offers = _with_options(slot, rng, avoid)
    else:
        problem, offers = slot.fixed or draw_problem(slot.recipe, rng, avoid, slot.layout), {}
    points, places = slot.entry.points, slot.recipe.places
    return record_of(problem, slot.number, places, slot.parts, points, offers)


def _with_options(
    slot: Slot, rng: Rng, avoid: Container[Hashable]
) -> tuple[Family, dict[str, Offer]]:
    """Each key's position is drawn first and kept through redraws, which makes it uniform."""
    positions = {name: rng.random() for name in slot.parts if name not in slot.typed}
    found: list[tuple[Family, dict[str, Offer]]] = []
    for attempt in range(1, _DRAWS_FOR_A_POSITION + 1):
        problem = slot.fixed or draw_problem(slot.recipe, rng, avoid, slot.layout)
        # An open-ended range may hold a mistake in every draw, and then values must do.
        ranges = slot.choice == "ranges" and attempt <= (1 if slot.fixed else _DRAWS_FOR_RANGES)
        wanted = [name for name in positions if not problem.parts[name].options]
        tried = {name: offer(problem, name, positions[name], ranges, rng) for name in wanted}
        offers = {name: made for name, made in tried.items() if made}
        if len(offers) == len(wanted):
            found.append((problem, offers))
            if not _unused(offers) or len(found) == _DRAWS_FOR_THE_MISTAKES:
                break
        elif attempt >= _DRAWS_FOR_THE_MISTAKES and (found or slot.fixed):
            break
    if found:
        return min(found, key=lambda pair: _unused(pair[1]))
    return problem, {name: offers.get(name) or _anywhere(problem, name, rng) for name in wanted}


def _unused(offers: Mapping[str, Offer]) -> int:
    return sum(made.unused for made in offers.values())


def _anywhere(problem: Family, name: str, rng: Rng) -> Offer:
    """Some keys, such as the least possible count, fit only one position."""
    for rank in rng.sample(range(len(LETTERS)), len(LETTERS)):
        if made := offer(problem, name, (rank + 0.5) / len(LETTERS), False, rng):
            return made
    raise InputError(f"part {name} has too few possible answers for multiple choice.")


def record_of(
    problem: Family,
    number: int,
    decimals: int,
    names: list[str] | None = None,
    points: Decimal | Mapping[str, Decimal] | None = None,
    offers: Mapping[str, Offer] = {},
) -> ProblemRecord:
    names = names or list(problem.keys)
    made = {name: offers.get(name) or own_offer(problem, name) for name in names}
    weights = {name: 1 if made[name] else problem.parts[name].points for name in names}
    shares = part_points(weights, points)
    parts = [
        _part(problem, name, f"{number}{letter}", shares[name], made[name])
        for letter, name in zip(ascii_lowercase, names, strict=False)
    ]
    places = stated_places(problem, decimals)
    record = ProblemRecord(problem.id, given_texts(problem), parts, places)
    record.problem = problem  # which spares reading back the givens that were just written
    return record


def _part(
    problem: Family, name: str, label: str, points: Decimal, made: Offer | None
) -> PartRecord:
    key = plain(problem.keys[name])
    if made is None:
        return PartRecord(name, label, key, points)
    options = [
        OptionRecord(o.text, o.value, *((o.mistake.name, o.mistake.part) if o.mistake else ()))
        for o in made.options
    ]
    return PartRecord(name, label, LETTERS[made.key], points, options, key)
