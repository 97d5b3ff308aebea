"""Clustering."""

from srmgen.families.clustering import kmeans

FORMS = (kmeans.KMeansStep,)
