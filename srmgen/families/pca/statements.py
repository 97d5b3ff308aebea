"""Statement questions about PCA."""

from srmgen.families.statements import Statements


class PcaStatements(Statements):
    id = "pca-statements"
    title = "True or false, about PCA"
    topic = "pca"
    subject = "principal components analysis (PCA)"
    sets = ("pca",)
