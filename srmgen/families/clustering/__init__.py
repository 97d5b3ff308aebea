"""Clustering."""

FAMILIES = {
    "kmeans-step": "kmeans: KMeansStep",
    "kmeans-variation": "variation: Variation",
    "hclust-linkage": "agglomeration: FromPoints FromMatrix",
    "hclust-dendrogram": "dendrogram: Dendrogram",
}
