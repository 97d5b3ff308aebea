"""Trees."""

import numpy as np
from sklearn.tree._tree import NODE_DTYPE, Tree

BANDS = ("lowest", "lower", "middle", "higher", "highest")


def _leaf_places(splits, cases):
    """Each case's leaf, counted from the left, by scikit-learn's own traversal."""
    tests = {int(node): (int(variable) - 1, cut) for node, variable, cut in splits}
    nodes = np.zeros(2 * max(tests) + 1, dtype=NODE_DTYPE)
    nodes["left_child"] = nodes["right_child"] = -1
    for node, (feature, cut) in tests.items():
        row = nodes[node - 1]
        # scikit-learn goes left on "at most", and the printed values are whole numbers.
        row["left_child"], row["right_child"] = 2 * node - 1, 2 * node
        row["feature"], row["threshold"] = feature, cut - 0.5
    tree = Tree(cases.shape[1], np.ones(1, dtype=np.intp), 1)
    values = np.zeros((len(nodes), 1, 1))
    tree.__setstate__({"max_depth": 4, "node_count": len(nodes), "nodes": nodes, "values": values})
    children = (child for node in tests for child in (2 * node, 2 * node + 1))
    leaves = sorted((child for child in children if child not in tests), key=bin)
    return [leaves.index(node + 1) for node in tree.apply(cases.astype(np.float32))]


def tree_read(splits, cases, leaves=None, scale="plain", classes=None):
    places = _leaf_places(splits, cases)
    if classes:
        return {"prediction": BANDS.index(classes[places[0]])}
    values = np.exp(leaves[places]) if scale == "log" else leaves[places]
    return {"prediction": values[0], "ranking": np.argsort(-values)}
