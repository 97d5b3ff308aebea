"""Decision trees and ensembles."""

FAMILIES = {
    "tree-read": "reading: Regression Classification",
}
