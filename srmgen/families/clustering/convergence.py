"""Running k-means until no point changes cluster."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple, Self

from srmgen.authoring import (
    NO_STORY,
    NOT_NEGATIVE,
    Choice,
    Family,
    Matrix,
    Number,
    Options,
    Rng,
    Rule,
    Story,
    Undefined,
    Vector,
    given,
    part,
    require,
    step,
    sum_of_sizes,
)
from srmgen.families.clustering.figures import cluster_plot
from srmgen.families.clustering.points import MOST_POINTS, as_rows, point_table, ratings
from srmgen.families.clustering.rounds import (
    CENTROID,
    FROM_LABELS,
    HALF_OF_W,
    MANHATTAN,
    MOST_CLUSTERS,
    OBJECTIVE,
    ROUND,
    VARIATION,
    among,
    as_labels,
    assigned,
    centroids_of,
    require_labels,
    round_table,
)

_MOST_ROUNDS = 50
_STOPPING = Rule("Convergence of $k$-means", "repeat the rounds until no point changes cluster")


class _Round(NamedTuple):
    centers: Matrix
    labels: list[int]


def _rounds(
    points: Matrix, centers: Matrix, assign: Callable[[Matrix, Matrix], list[int]]
) -> list[_Round]:
    """Every round, down to one whose clusters give back its own centers."""
    rounds: list[_Round] = []
    while len(rounds) < _MOST_ROUNDS:
        rounds.append(_Round(centers, assign(points, centers)))
        centers = centroids_of(points, rounds[-1].labels, len(centers))
        if centers == rounds[-1].centers:
            return rounds
    raise Undefined(f"more than {_MOST_ROUNDS} rounds")


def _on_a_grid(rng: Rng, n: int) -> Matrix:
    """Points whose ratings differ by multiples of 3, so that no centroid has thirds in it."""
    xs, ys = (range(rng.randint(0, 2), 19, 3) for _ in range(2))
    return Matrix(rng.sample(list(product(xs, ys)), n))


class Convergence(Family):
    id = "kmeans-convergence"
    title = "K-means to convergence"
    topic = "clustering"
    syllabus = ("ISLR 12.4.1",)
    legend = """`points` has a row of coordinates for each point. Give each point's starting cluster
        in `labels`, numbered from 1; or a row for each starting centroid in `centers`."""
    calculator = True
    goals = ("final_centroids", "objective")
    prose_helpers = (cluster_plot, round_table, point_table, ratings)
    check = """Another start could end in other clusters: $k$-means finds only a local minimum.
        << cluster_plot(cases, settled, final_centroids) or "" >>"""
    trap = """Stopping after one round. Moving points moves the centroids, which can move more
        points."""

    story: Story = NO_STORY
    points: Matrix = given(length=(1, MOST_POINTS), columns=(1, MOST_POINTS))

    def is_degenerate(self) -> bool:
        """The second round must move a point, and the third none."""
        return len(self.rounds) != 3

    @step
    def cases(self) -> Matrix:
        return as_rows(self.points)

    @step
    def start(self) -> Matrix:
        raise NotImplementedError

    @step
    def k(self) -> int:
        return len(self.start)

    @step
    def rounds(self) -> list[_Round]:
        return _rounds(self.cases, self.start, assigned)

    @part(
        "Give the cluster of each point when the algorithm has converged, in the table's order.",
        title="the final clusters",
        points=3,
        rule=(ROUND, _STOPPING),
    )
    def final_labels(self) -> Choice:
        """<% for each in rounds %>Round << loop.index >> has these centroids, a row for each
        cluster. $$<< worked(each.centers) >>$$
        << round_table(cases, each.centers, each.labels) >>
        <% endfor %>The last round moves no point, so the algorithm stops."""
        return as_labels(self.rounds[-1].labels, self.k)

    @final_labels.mistake(title="Stopped after one round")
    def stopped_early(self) -> Choice:
        """You stopped after one round. Go on until a round moves no point."""
        return as_labels(self.rounds[0].labels, self.k)

    @final_labels.mistake(MANHATTAN, title="Used Manhattan distance", sometimes=True)
    def manhattan(self) -> Choice:
        rounds = _rounds(self.cases, self.start, lambda xs, cs: assigned(xs, cs, sum_of_sizes))
        return as_labels(rounds[-1].labels, self.k)

    @step
    def settled(self) -> list[int]:
        return list(map(int, self.final_labels.picks))

    @part(
        """Find the centroids when the algorithm has converged, with a row for each cluster,
        cluster 1 first.""",
        possible=lambda self: among(self.cases),
        rule=CENTROID,
    )
    def final_centroids(self) -> Matrix:
        """These are the centroids of the last round. $$<< worked(final_centroids) >>$$"""
        return centroids_of(self.cases, self.settled, self.k)

    @final_centroids.mistake(title="Did not update the centroids", sometimes=True)
    def not_updated(self) -> Matrix:
        """You used the starting centroids. Use the means of the final clusters."""
        return self.start

    def spreads_about(self, centers: Matrix) -> Vector:
        pairs = zip(self.cases, self.settled, strict=True)
        return Vector((x - centers[label - 1]).squared_length for x, label in pairs)

    @step
    def spreads(self) -> Vector:
        return self.spreads_about(self.final_centroids)

    @part(
        """Find the total within-cluster variation, as ISLR defines it, when the algorithm has
        converged.""",
        title="the final variation",
        points=2,
        possible=NOT_NEGATIVE,
        rule=(VARIATION, OBJECTIVE),
        demand="chain",
    )
    def objective(self) -> Number:
        """The last table has each point's squared distance from its own centroid.
        $$<< worked("2(" ~ added(spreads) ~ ")", objective) >>$$"""
        return 2 * self.spreads.total

    @objective.alternative
    def from_the_clusters(self) -> Number:
        return 2 * self.spreads_about(centroids_of(self.cases, self.settled, self.k)).total

    @objective.convention(HALF_OF_W, is_right=False)
    def half_value(self) -> Number:
        return self.spreads.total

    @objective.mistake(title="Did not divide by the clusters' sizes")
    def no_size_divisor(self) -> Number:
        """You added over the pairs, but did not divide each cluster's sum by its size."""
        return 2 * self.spreads.dot(Vector(map(self.settled.count, self.settled)))


class FromLabels(Convergence):
    form = "labels"
    stem = FROM_LABELS

    labels: Vector = given(length="cases")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        labels = [1, 1, 2, 2, 3, 3, 3] if options.hard else [1, 1, 1, 2, 2, 2]
        rng.shuffle(labels)
        return cls(points=_on_a_grid(rng, len(labels)), labels=labels)

    def validate(self) -> None:
        require_labels(self.labels)

    @step
    def start(self) -> Matrix:
        return centroids_of(self.cases, self.labels, int(max(self.labels)))


class FromCenters(Convergence):
    form = "centers"
    stem = """<< story.analyst >> groups << story.counted_in_words(len(cases)) >> by
        << ratings(cases) >>. << point_table(cases, {}) >>
        The method is $k$-means, with $k = << k >>$ and Euclidean distance. The first round uses
        the centroids <% for c in start %>$<< c >>$ for cluster << loop.index >><<
        "." if loop.last else " and " if loop.revindex == 2 else ", " >><% endfor %>"""

    centers: Matrix = given(length=(1, MOST_CLUSTERS), columns=(1, MOST_CLUSTERS))

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        points = _on_a_grid(rng, 7 if options.hard else 6)
        return cls(points=points, centers=rng.sample(points.rows, 3 if options.hard else 2))

    def validate(self) -> None:
        is_alike = self.start.shape[1] == self.cases.shape[1]
        require(is_alike, "centers and points must have the same number of columns.")

    @step
    def start(self) -> Matrix:
        return as_rows(self.centers) if self.cases.shape[1] == 1 else self.centers
