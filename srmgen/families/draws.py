"""Random draws that families of several topics need."""

from itertools import pairwise

from srmgen.problem import Rng


def draw_summands(rng: Rng, count: int, total: int) -> list[int]:
    """Positive whole numbers that add up to `total`."""
    cuts = [0, *sorted(rng.sample(range(1, total), count - 1)), total]
    return [end - start for start, end in pairwise(cuts)]
