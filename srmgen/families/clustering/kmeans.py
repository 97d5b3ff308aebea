"""One round of k-means, and the within-cluster variation that it minimizes."""

from itertools import combinations
from statistics import median
from typing import Self

from srmgen.authoring import (
    NO_STORY,
    NOT_NEGATIVE,
    Choice,
    Family,
    Matrix,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Vector,
    given,
    part,
    sqrt,
    step,
    sum_of_sizes,
    sum_of_squares,
)
from srmgen.families.clustering.figures import cluster_plot
from srmgen.families.clustering.points import (
    MOST_POINTS,
    NAMES,
    around,
    as_rows,
    clusters_of,
    has_twins,
    point_table,
    ratings,
    squared_distances,
)
from srmgen.families.clustering.rounds import (
    CENTROID,
    FROM_LABELS,
    HALF_OF_W,
    MANHATTAN,
    OBJECTIVE,
    ROUND,
    VARIATION,
    among,
    as_labels,
    assigned,
    centroids_of,
    friendly_points,
    require_labels,
    round_table,
)

_CORNERS = ((3, 3), (9, 3), (3, 9), (9, 9))
_MOST_PAIRED = 12  # points in a cluster whose pairs are gone through one by one


class InClusters(Family):
    topic = "clustering"
    syllabus = ("ISLR 12.4.1",)
    legend = """`points` has a row of coordinates for each point, and `labels` gives each point's
        present cluster, numbered from 1. With one coordinate, `points` is a plain list."""
    prose_helpers = (cluster_plot, point_table, ratings, round_table)

    story: Story = NO_STORY
    points: Matrix = given(length=(1, MOST_POINTS), columns=(1, MOST_POINTS))
    labels: Vector = given(length="cases")

    def validate(self) -> None:
        require_labels(self.labels)

    @step
    def cases(self) -> Matrix:
        return as_rows(self.points)

    @step
    def k(self) -> int:
        return int(max(self.labels))

    @part(
        "Find the centroids of the table's clusters, with a row for each, cluster 1 first.",
        possible=lambda self: among(self.cases),
        rule=CENTROID,
    )
    def centroids(self) -> Matrix:
        """Average each rating within each cluster. $$<< worked(centroids) >>$$"""
        return centroids_of(self.cases, self.labels, self.k)


class KMeansStep(InClusters):
    id = "kmeans-step"
    title = "One round of k-means"
    goals = ("new_labels", "next_centroids")
    stem = FROM_LABELS
    check = """<% set plot = cluster_plot(cases, reassigned, centroids) %><% if plot %>Each point
        is joined to the centroid, marked with a cross, that it was given to. << plot >>
        <% endif %>"""
    trap = "Moving a centroid as soon as a point changes cluster. Centroids stay put for the round."

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        labels = [1, 1, 1, 2, 2, 3, 3] if options.hard else [1, 1, 1, 2, 2, 2]
        rng.shuffle(labels)
        return cls(points=friendly_points(rng, labels), labels=labels)

    def is_degenerate(self) -> bool:
        share_a_coordinate = any(len(set(column)) < self.k for column in self.centroids.T)
        return share_a_coordinate or self.moved == 0 or not self.wrong_answers["new_labels"]

    @InClusters.centroids.mistake(title="Took medians", sometimes=True)
    def median_center(self) -> Matrix:
        """You took medians. A centroid is the mean of its points."""
        clusters = clusters_of(self.cases, self.labels, self.k)
        return Matrix(map(median, cluster.T) for cluster in clusters)

    @part(
        "Give the cluster of each point after one round, in the order of the table.",
        title="the new clusters",
        points=2,
        rule=ROUND,
    )
    def new_labels(self) -> Choice:
        """Compare squared distances, and take the least for each point.
        << round_table(cases, centroids, reassigned) >>"""
        return as_labels(assigned(self.cases, self.centroids), self.k)

    @new_labels.mistake(MANHATTAN, title="Used Manhattan distance", sometimes=True)
    def manhattan(self) -> Choice:
        return as_labels(assigned(self.cases, self.centroids, sum_of_sizes), self.k)

    @new_labels.mistake(title="Moved the centroids too soon", sometimes=True)
    def updated_after_each_point(self) -> Choice:
        """You moved the centroids after each point. Keep them fixed."""
        labels = list(map(int, self.labels))
        for index, x in enumerate(self.cases):
            [labels[index]] = assigned([x], centroids_of(self.cases, labels, self.k))
        return as_labels(labels, self.k)

    @step
    def reassigned(self) -> list[int]:
        return list(map(int, self.new_labels.picks))

    @step
    def movers(self) -> list[str]:
        return [NAMES[i] for i, label in enumerate(self.labels) if label != self.reassigned[i]]

    @part(
        "How many points change cluster in the first round?",
        title="the number of points that move",
        possible=lambda self: Possible(0, len(self.cases), whole=True),
    )
    def moved(self) -> int:
        """<% if movers %>The cluster changes for << series(movers) >>.
        <% else %>No point moves, so the algorithm has finished.<% endif %>"""
        return len(self.movers)

    @part(
        "Find the centroids of the clusters after one round's reassignment, with a row "
        "for each cluster, cluster 1 first.",
        title="the new centroids",
        possible=lambda self: among(self.cases),
        rule=CENTROID,
    )
    def next_centroids(self) -> Matrix:
        """Take the mean of each new cluster. $$<< worked(next_centroids) >>$$"""
        return centroids_of(self.cases, self.reassigned, self.k)

    @next_centroids.mistake(title="Did not update the centroids", sometimes=True)
    def not_updated(self) -> Matrix:
        """These are the starting centroids. Use the new clusters."""
        return self.centroids


class Sizes(InClusters):
    id = "kmeans-sizes"
    title = "Cluster sizes after a round of k-means"
    calculator = True
    stem = FROM_LABELS
    check = "The sizes add up to the number of points, $<< len(cases) >>$."
    trap = """Expecting clusters of equal size. A centroid takes every point that is nearest to it,
        which may be most of them or none."""

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        sizes = rng.choice(((4, 4, 4), (3, 4, 5)) if options.hard else ((5, 5, 2), (3, 4, 5)))
        labels = [j for j, size in enumerate(rng.sample(sizes, 3), 1) for _ in range(size)]
        return cls(points=friendly_points(rng, labels), labels=labels)

    def is_degenerate(self) -> bool:
        return has_twins(self.centroids) or self.reassigned == list(self.labels)

    def counted(self, labels: list[int]) -> Vector:
        return Vector(labels.count(j + 1) for j in range(self.k))

    @step
    def reassigned(self) -> list[int]:
        return assigned(self.cases, self.centroids)

    @part(
        "Find the number of points in each cluster after one round, cluster 1 first.",
        title="the sizes of the clusters",
        points=2,
        possible=lambda self: Possible(
            0, len(self.cases), whole=True, that=lambda row: row.total == len(self.cases)
        ),
        rule=ROUND,
    )
    def counts(self) -> Vector:
        """Each point goes where its squared distance is least.
        << round_table(cases, centroids, reassigned) >>
        Counting gives $<< counts >>$."""
        return self.counted(self.reassigned)

    @counts.mistake(MANHATTAN, title="Used Manhattan distance", sometimes=True)
    def manhattan(self) -> Vector:
        return self.counted(assigned(self.cases, self.centroids, sum_of_sizes))

    @counts.mistake(title="Counted the starting clusters", sometimes=True)
    def starting_sizes(self) -> Vector:
        """You counted the starting clusters. First move each point to its nearest centroid."""
        return self.counted(list(map(int, self.labels)))

    @counts.mistake(title="Counted only the points that stay", sometimes=True)
    def stayers_only(self) -> Vector:
        """You counted the points that stay in a cluster. Add those that join it."""
        pairs = zip(self.labels, self.reassigned, strict=True)
        return self.counted([new for old, new in pairs if old == new])

    @part(
        "Find the number of points in the smallest cluster after one round.",
        title="the size of the smallest cluster",
        possible=lambda self: Possible(0, len(self.cases) // self.k, whole=True),
    )
    def fewest(self) -> Number:
        """The least of the sizes is $<< fewest >>$."""
        return min(self.counts)


class Variation(InClusters):
    id = "kmeans-variation"
    title = "Within-cluster variation"
    stem = """<< story.analyst >> has grouped << story.counted_in_words(len(cases)) >> by
        << ratings(cases) >>. << point_table(cases, {"Cluster": labels}) >>
        The within-cluster variation $W$ is as ISLR defines it, with squared Euclidean distance."""
    check = r"""<% if first_pairs %>From the definition, with each pair in cluster 1 counted twice,
        $W(C_1) = << arithmetic("2 * first_pairs.total / counts[0]") >>$.<% endif %>"""
    trap = """Stopping at the sum of squares about the centroid. With every pair counted in both
        orders, $W$ is twice that sum."""

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        sizes = rng.choice(((3, 3, 2), (4, 4)) if options.hard else ((3, 3), (3, 4), (3, 2)))
        corners, labeled = rng.sample(_CORNERS, 3), []
        for j, size in enumerate(sizes):
            center = [c + rng.randint(0, 1) for c in corners[j]]
            labeled += [(x, j + 1) for x in around(rng, center, size, 3 if options.hard else 2)]
        points, labels = zip(*rng.sample(labeled, len(labeled)), strict=True)
        return cls(points=points, labels=labels)

    def is_degenerate(self) -> bool:
        return has_twins(self.cases) or len(set(self.variations)) < self.k

    @step
    def clusters(self) -> list[Matrix]:
        return clusters_of(self.cases, self.labels, self.k)

    @step
    def counts(self) -> Vector:
        return Vector(map(len, self.clusters))

    @step
    def first_pairs(self) -> Vector:
        """The squared distance of each pair of points in cluster 1, in one order only."""
        pairs = combinations(self.clusters[0], 2) if self.counts[0] <= _MOST_PAIRED else ()
        return Vector((a - b).squared_length for a, b in pairs)

    @step
    def pair_sums(self) -> Vector:
        """For each cluster, the sum of the squared distances of its pairs, in both orders."""
        if max(self.counts) > _MOST_PAIRED:
            return Vector(2 * len(c) * sum(map(sum_of_squares, c.T)) for c in self.clusters)
        return Vector(sum(squared_distances(c, c).entries) for c in self.clusters)

    @step
    def spreads(self) -> list[Vector]:
        """For each cluster, the squared distances of its points from its centroid."""
        pairs = zip(self.centroids, self.clusters, strict=True)
        return [squared_distances([center], cluster)[0] for center, cluster in pairs]

    @part(
        "Find $W$ for each cluster, cluster 1 first.",
        title="each cluster's variation",
        points=2,
        possible=NOT_NEGATIVE,
        rule=VARIATION,
    )
    def variations(self) -> Vector:
        """Measuring from the centroid is quicker than going through the pairs.
        <% for spread in spreads %>
        $$W(C_{<< loop.index >>}) = << worked("2(" ~ added(spread) ~ ")", 2 * spread.total) >>$$
        <% endfor %>"""
        return Vector(2 * spread.total for spread in self.spreads)

    @variations.alternative
    def from_pairs(self) -> Vector:
        return self.pair_sums / self.counts

    @variations.convention(HALF_OF_W, is_right=False)
    def half_value(self) -> Vector:
        return self.pair_sums / self.counts / 2

    @variations.mistake(title="Did not divide by the cluster's size")
    def no_size_divisor(self) -> Vector:
        """You did not divide by the number of points in the cluster."""
        return self.pair_sums

    @variations.mistake(title="Did not square the distances", sometimes=True)
    def unsquared_distances(self) -> Vector | None:
        """You added distances. Add squared distances."""
        if max(self.counts) > _MOST_PAIRED:
            return None
        sums = Vector(sum(map(sqrt, squared_distances(c, c).entries)) for c in self.clusters)
        return sums / self.counts

    @part(
        "Find the total within-cluster variation, which $k$-means tries to minimize.",
        possible=NOT_NEGATIVE,
        rule=OBJECTIVE,
    )
    def objective(self) -> Number:
        """The clusters' sizes give no further weights.
        $$<< arithmetic("objective") >>$$"""
        return self.variations.total
