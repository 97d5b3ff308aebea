"""Decision trees and ensembles."""

FAMILIES = {
    "tree-read": "regions: Regression Classification Partition",
    "tree-regression-split": "splitting: RegressionSplit",
    "tree-impurity": "candidates: OfATree BestSplit",
    "tree-pruning": "curves: Subtrees Curves",
    "ensemble-bagging": "bagging: Averaging Voting",
    "ensemble-forest-odds": "forests: Predictors Observations",
    "ensemble-boosting": "boosting: FromStumps FromData",
}
