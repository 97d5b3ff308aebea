"""Clustering."""

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances_argmin


def kmeans_step(points, labels):
    centroids = np.array([points[labels == k].mean(axis=0) for k in np.unique(labels)])
    new_labels = pairwise_distances_argmin(points, centroids)
    one_round = KMeans(len(centroids), init=centroids, n_init=1, max_iter=1).fit(points)
    return {
        "centroids": centroids,
        "new_labels": new_labels,
        "moved": (new_labels + 1 != labels).sum(),
        "next_centroids": one_round.cluster_centers_,
    }
