"""Points, each labeled with its cluster."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from srmgen.authoring import Matrix, Rng, Undefined, Vector, in_words, series, wide_table

MOST_POINTS = 200
# P to Z without X, and then P2 to Z2, and so on.
NAMES = tuple(f"{letter}{lap}" for lap in ("", *range(2, 21)) for letter in "PQRSTUVWYZ")


def around(rng: Rng, center: Sequence[int], size: int, reach: int) -> list[Vector]:
    """Whole-number points whose mean is `center`. Two of them may be the same."""
    gaps = [row for row in product(range(-reach, reach + 1), repeat=size) if sum(row) == 0]
    return list(Matrix(Vector(rng.choice(gaps)) + middle for middle in center).T)


def has_twins(points: Matrix) -> bool:
    return len(set(points)) < len(points)


def as_rows(points: Matrix) -> Matrix:
    """A row for each point. A plain list is of points that have one rating each."""
    return points.T if len(points) == 1 else points


def squared_distances(first: Iterable[Vector], second: Matrix) -> Matrix:
    """A row for each of the `first` points, of its squared distances from the `second`."""
    return Matrix([(a - b).squared_length for b in second] for a in first)


def clusters_of(points: Matrix, labels: Sequence[int] | Vector, k: int) -> list[Matrix]:
    """The points that have each label from 1 to `k`."""
    if any(label not in labels for label in range(1, k + 1)):
        raise Undefined("an empty cluster")
    labeled = list(zip(points, labels, strict=True))
    return [Matrix(x for x, own in labeled if own == label) for label in range(1, k + 1)]


def by_point(corner: str, rows: Mapping[str, Sequence[str] | Vector]) -> str:
    """A table with a column for each point, under the point's letter."""
    return wide_table(corner, NAMES[: max(map(len, rows.values()))], rows)


def _symbols(points: Matrix, letters: str) -> list[str]:
    count = points.shape[1]
    if count <= len(letters):
        return [f"${letter}$" for letter in letters[:count]]
    return [f"${letters[0]}_{{{j}}}$" for j in range(1, count + 1)]


def ratings(points: Matrix, letters: str = "xy") -> str:
    """What the coordinates are called, as in "two ratings, $x$ and $y$"."""
    symbols = _symbols(points, letters)
    return f"{in_words(len(symbols))} rating{'s' if symbols[1:] else ''}, {series(symbols)}"


def point_table(
    points: Matrix, more: Mapping[str, Sequence[str] | Vector], letters: str = "xy"
) -> str:
    """A row for each coordinate, and then `more` rows."""
    return by_point(
        "Point", {**dict(zip(_symbols(points, letters), points.T, strict=True)), **more}
    )


def named(pair: Vector) -> str:
    """The letters of two points that are numbered from 1, as in "P and R"."""
    return " and ".join(NAMES[int(number) - 1] for number in pair)
