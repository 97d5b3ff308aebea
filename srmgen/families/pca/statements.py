"""Statement questions about PCA."""

from srmgen.families.statements import Numbered


class PcaStatements(Numbered):
    id = "pca-statements"
    title = "True or false, about PCA"
    topic = "pca"
    subject = "principal components analysis (PCA)"
    sets = ("pca",)
