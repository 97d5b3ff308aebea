"""Clustering."""

FAMILIES = {
    "kmeans-step": "kmeans: KMeansStep",
}
