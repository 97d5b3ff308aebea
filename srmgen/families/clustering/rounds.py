"""The rules of k-means, and the two steps of each of its rounds."""

from collections.abc import Callable, Iterable, Sequence

from srmgen.authoring import (
    Choice,
    Matrix,
    Number,
    Possible,
    Rng,
    Rule,
    Vector,
    require,
    smallest,
    table,
    terminates,
)
from srmgen.families.clustering.points import NAMES, by_point, clusters_of, squared_distances

MOST_CLUSTERS = 20
_MOST_ACROSS = 6  # columns of decimals that fit on a page
CENTROID = Rule("Centroid", "the mean of a cluster's points, coordinate by coordinate")
ROUND = Rule(
    "One round of $k$-means",
    "find all the centroids, and then put each point with its nearest centroid",
    remind=True,
)
VARIATION = Rule(
    "Within-cluster variation",
    r"""$W(C) = \frac{1}{|C|} \sum_{i \in C} \sum_{j \in C} d_{ij}^2$, where $C$ has $|C|$ points
    and $d_{ij}$ is the distance between two of them. Each pair counts in both orders, so $W$ is
    twice the sum of the squared distances from the centroid""",
    remind=True,
)
OBJECTIVE = Rule("Total within-cluster variation", "the sum of $W$ over the clusters")
HALF_OF_W = "This is the sum of squares about the centroid, as R reports it. W is twice that."
MANHATTAN = "You added absolute differences. Use Euclidean distance."
FROM_LABELS = """<< story.analyst >> groups << story.counted_in_words(len(cases)) >> by
    << ratings(cases) >>. The method is $k$-means, with $k = << k >>$ and Euclidean distance.
    The table gives the clusters that were assigned at the start.
    << point_table(cases, {"Starting cluster": labels}) >>"""


def friendly_points(rng: Rng, labels: list[int]) -> Matrix:
    """Search for distinct whole-number points whose centroids have at most one decimal place."""
    spots: list[Vector] = []
    while len(spots) < len(labels):
        spot, label = Vector(rng.randint(0, 10) for _ in range(2)), labels[len(spots)]
        own = Matrix(x for x, k in zip([*spots, spot], labels, strict=False) if k == label)
        is_unfinished = len(own) < labels.count(label)
        if spot not in spots and (is_unfinished or all(terminates(m, 1) for m in own.column_means)):
            spots.append(spot)
    return Matrix(spots)


def require_labels(labels: Vector) -> None:
    k = len(set(labels))
    require(set(labels) == set(range(1, k + 1)), "labels must use 1, 2 and so on, with no gap.")
    require(k <= MOST_CLUSTERS, f"labels must use at most {MOST_CLUSTERS} clusters.")


def centroids_of(points: Matrix, labels: Sequence[int] | Vector, k: int) -> Matrix:
    return Matrix(cluster.column_means for cluster in clusters_of(points, labels, k))


def among(points: Matrix) -> Possible:
    """The values that a coordinate of a centroid can have."""
    return Possible(min(points.entries), max(points.entries))


def assigned(
    points: Iterable[Vector],
    centers: Matrix,
    size: Callable[[Vector], Number] = lambda gap: gap.squared_length,
) -> list[int]:
    """For each point, the number from 1 of the center whose gap from it has the least `size`."""
    return [1 + smallest(size(x - center) for center in centers) for x in points]


def as_labels(numbers: Iterable[int], k: int) -> Choice:
    return Choice(tuple(map(str, numbers)), tuple(map(str, range(1, k + 1))), ordered=True)


def round_table(points: Matrix, centers: Matrix, labels: Iterable[int]) -> str:
    """Each point's squared distance from each center, and the cluster that it goes to."""
    rows = {f"To centroid {j}": row for j, row in enumerate(squared_distances(centers, points), 1)}
    rows["New cluster"] = Vector(labels)
    if len(points) <= _MOST_ACROSS:
        return by_point("Squared distance", rows)
    return table(["Point", *rows], zip(NAMES, *rows.values(), strict=False))
