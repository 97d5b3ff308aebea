"""Wrong options for the places that named mistakes leave empty.

A filler is a step away from the key or a mistake, on the same grid of numbers, so that neither
its roundness nor its neighbors show which option is the key.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import neg

from srmgen.exact.compare import SCALE, compare, floor_of
from srmgen.exact.directions import Direction
from srmgen.exact.numbers import ONE, Number, fraction, last_place
from srmgen.exact.values import Choice, Polynomial, Value, entries, map_entries
from srmgen.problem.possible import Possible
from srmgen.problem.rng import Rng

_TRIES = 120
_TRIES_PER_GRID = 30
_FINER = (1, 2, 5, 10)
_FRIENDLY_DENOMINATOR = 100
_FAR = 5  # times the size of the key; a mistake beyond that gets no neighbors


def fillers(taken: Sequence[Value], possible: Possible, places: int, rng: Rng) -> Iterator[Value]:
    """Possible values like those `taken`, of which the first is the key. `taken` may grow."""
    if possible.among:
        yield from rng.sample(possible.among, len(possible.among))
        return
    key = taken[0]
    if isinstance(key, Choice):
        # Were they all variations on the key, a vote in each position would find it.
        center = latest = _other_choice(key, rng)
        for _ in range(_TRIES):
            yield latest
            latest = _other_choice(rng.choice((center, center, latest)), rng)
        return
    # Were the key and its mirror image the only such pair, they would stand out.
    for mirror in (neg, lambda entry: 1 - entry):
        if map_entries(key, mirror) in taken[1:]:
            mirrored = [map_entries(value, mirror) for value in taken[1:]]
            yield from (value for value in mirrored if possible.holds(value))
    reach = _FAR * (max(map(_size, entries(key))) or 1)
    near: list[Value] = []
    sorted_out = 0
    for attempt in range(_TRIES):
        near += [v for v in taken[sorted_out:] if max(map(_size, entries(v))) <= reach]
        sorted_out = len(taken)
        anchor = key if rng.chance(1, 4) else rng.choice(near)
        if isinstance(key, Direction):
            value: Value = _other_direction(entries(anchor), rng, attempt >= _TRIES_PER_GRID)
        else:
            value = _moved(anchor, possible, places, _FINER[attempt // _TRIES_PER_GRID], rng)
        if possible.is_likely(value):
            yield value


def _other_choice(choice: Choice, rng: Rng) -> Choice:
    picks = list(choice.picks)
    if len(picks) > len(choice.options) or len(set(picks)) < len(picks):
        picks[rng.randrange(len(picks))] = rng.choice(choice.options)
        return replace(choice, picks=tuple(picks))
    return replace(choice, picks=tuple(rng.sample(choice.options, len(picks))))


def _other_direction(loadings: Sequence[Number], rng: Rng, is_late: bool) -> Direction:
    if is_late:
        return Direction.along(rng.nonzero(4) for _ in loadings)
    return Direction(e * rng.choice((1, -1)) for e in rng.sample(loadings, len(loadings)))


def _moved(anchor: Value, possible: Possible, places: int, finer: int, rng: Rng) -> Value:
    if not possible.whole and rng.chance(1, 5):
        factor = rng.choice((-1, -1, 2, fraction(1, 2))) if possible.spread is None else 1
        return map_entries(anchor, lambda entry: entry * factor)
    count = len(entries(anchor))
    # A polynomial's leading coefficient is rarely what is in question.
    varying = range(isinstance(anchor, Polynomial), count)
    moving = rng.sample(varying, rng.randint((len(varying) + 1) // 2, len(varying)))
    typical = sum(map(_size, entries(anchor))) / count
    index = iter(range(count))

    def move(entry: Number) -> Number:
        if next(index) not in moving:
            return entry
        unit = ONE if possible.whole else _finer(_grid(entry, places), finer, places)
        reach = possible.spread or 0.5 * max(_size(entry), typical / 2) or 2
        most = max(3, round(reach / finer / _size(unit)))
        steps = rng.randint(1 + most // 5, most) * rng.choice((1, -1))
        return entry + unit * steps

    return map_entries(anchor, move)


def _finer(grid: Number, times_finer: int, places: int) -> Number:
    step = fraction(grid.p, grid.q * times_finer)
    return step if compare(step, last_place(places)) > 0 else last_place(places)


def _size(value: Number) -> float:
    return abs(floor_of(value)) / SCALE


def _grid(entry: Number, places: int) -> Number:
    """The step between numbers as round as `entry`."""
    if not entry.is_Rational or entry.q > _FRIENDLY_DENOMINATOR:
        return last_place(places)
    tens = (
        step for step in (100, 10, 5) if entry.p % step == 0 and abs(entry.p) >= 5 * step * entry.q
    )
    return fraction(next(tens, 1), entry.q)
