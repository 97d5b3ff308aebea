"""Four cut points that put a key into one of five ranges."""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from math import floor, log10

from srmgen.exact.compare import SCALE, floor_of
from srmgen.exact.numbers import Number, number
from srmgen.problem.possible import Possible

CUTS = 4
_CLEARANCE = 0.15  # of a range's width, between a cut and the key


def band_of(value: Number, cuts: Sequence[Number]) -> int:
    return bisect_right([floor_of(cut) for cut in cuts], floor_of(value))


def cut_points(
    key: Number, wrong: Sequence[Number], possible: Possible, band: int
) -> list[Number] | None:
    """Evenly spaced round cuts with the key well inside `band`, and no wrong value with it."""
    size = possible.spread or abs(floor_of(key)) / SCALE or 1
    power = Fraction(10) ** (floor(log10(size)) - 2)
    widths = [power * width for width in (2, 5, 10, 20, 25, 50, 100, 200, 250, 500)]
    value, *others = (Fraction(floor_of(value), SCALE) for value in (key, *wrong))
    found = []
    for width in (w for w in widths if size / 40 <= w <= size / 2):
        for offset in (0, Fraction(1, 2)):
            steps, left = divmod(value / width - offset, 1)
            cuts = [(steps + offset + 1 - band + k) * width for k in range(CUTS)]
            bands = {bisect_right(cuts, other) for other in others}
            if _CLEARANCE <= left <= 1 - _CLEARANCE and band not in bands:
                found.append(((len(bands), not offset, width), cuts, width))
    for _, cuts, width in sorted(found, reverse=True):
        if all(
            possible.is_likely(number(end)) for end in (cuts[0] - width / 2, cuts[-1] + width / 2)
        ):
            return list(map(number, cuts))
    return None
