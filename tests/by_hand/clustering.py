from itertools import combinations

import numpy as np

from by_hand.student import Stuck


def _clusters(points, labels, k):
    return [points[labels == label] for label in range(1, k + 1)]


def _mean(values):
    if not len(values):
        raise Stuck
    return sum(values) / len(values)


def _squared_distances(rows, columns):
    return np.array([((columns - row) ** 2).sum(axis=1) for row in rows])


def kmeans_step(s, points, labels):
    k = int(labels.max())
    centroids = s.write("centroids", [_mean(c) for c in _clusters(points, labels, k)])
    new_labels = _squared_distances(centroids, points).argmin(axis=0) + 1
    s.pick("new_labels", *(new_labels - 1))
    s.write("moved", (labels != new_labels).sum())
    s.write("next_centroids", [_mean(c) for c in _clusters(points, new_labels, k)])


def kmeans_variation(s, points, labels):
    clusters = _clusters(points, labels, int(labels.max()))
    centroids = s.write("centroids", [_mean(cluster) for cluster in clusters])
    variations = [
        2 * _squared_distances([centroid], cluster).sum()
        for centroid, cluster in zip(centroids, clusters, strict=True)
    ]
    s.write("objective", s.write("variations", variations).sum())


def hclust_linkage(s, points=None, labels=None, **given):
    if points is None:
        _merge(s, **given)
        return
    first, second = _clusters(points, labels, 2)
    squares = s.write("cross_squares", _squared_distances(first, second))
    s.write("single", s.sqrt(squares.min()))
    s.write("complete", s.sqrt(squares.max()))
    s.write("average", _mean([s.sqrt(square) for square in squares.flat]))
    s.write("centroid", s.sqrt(((_mean(first) - _mean(second)) ** 2).sum()))


def _merge(s, distances, linkage, pair):
    link = {"single": min, "complete": max, "average": _mean}[linkage]
    clusters, heights, formed = [(i,) for i in range(len(distances))], [], []
    while len(clusters) > 1:
        gaps = {(a, b): link(distances[np.ix_(a, b)].ravel()) for a, b in combinations(clusters, 2)}
        a, b = min(gaps, key=gaps.get)
        if len(heights) == 1:
            s.pick("second_merge", *sorted([min(a), min(b)]))
        clusters = [c for c in clusters if c not in (a, b)] + [a + b]
        heights.append(gaps[a, b])
        formed.append(a + b)
    heights = s.write("heights", heights)
    together = [all(int(i) - 1 in cluster for i in pair) for cluster in formed]
    s.write("fusion", heights[together.index(True)])


def hclust_dendrogram(s, heights, cut, pair, pairs):
    s.write("clusters", len(heights) + 1 - sum(height < cut for height in heights))
    left, right = sorted(map(int, pair))
    s.write("fusion", heights[left - 1 : right - 1].max())
