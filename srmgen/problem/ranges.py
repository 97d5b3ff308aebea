"""Four cut points that put a key into one of five ranges."""

from bisect import bisect_right
from collections.abc import Sequence
from math import floor, log10

from srmgen.exact.compare import SCALE, bounds
from srmgen.exact.numbers import Number, fraction, number
from srmgen.problem.possible import Possible
from srmgen.problem.rng import Rng

CUTS = 4
_CLEARANCE = 0.15  # of a range's width, between a cut and the key


def band_of(value: Number, cuts: Sequence[Number]) -> int:
    return bisect_right([bounds(cut)[0] for cut in cuts], bounds(value)[0])


def cut_points(
    key: Number, wrong: Sequence[Number], possible: Possible, band: int, rng: Rng
) -> list[Number] | None:
    """Evenly spaced round cuts with the key well inside `band`, and no wrong value with it."""
    size = possible.spread or abs(bounds(key)[0]) / SCALE or 1
    power = number(10) ** (floor(log10(size)) - 2)
    widths = [power * width for width in (2, 5, 10, 20, 25, 50, 100, 200, 250, 500)]
    found = []
    for width in (w for w in widths if size / 25 <= w <= size / 2):
        for offset in (0, fraction(1, 2)):
            steps, left = divmod(bounds(key / width - offset)[0], SCALE)
            cuts = [(steps + offset + 1 - band + k) * width for k in range(CUTS)]
            bands = {band_of(value, cuts) for value in wrong}
            is_clear = _CLEARANCE <= left / SCALE <= 1 - _CLEARANCE and band not in bands
            ends = (cuts[0] - width / 2, cuts[-1] + width / 2)
            if is_clear and all(map(possible.holds, ends)):
                found.append(((len(bands), not offset, rng.random()), cuts))
    return max(found)[1] if found else None
