from itertools import combinations

import numpy as np

from by_hand.pca_scores import score_on
from by_hand.student import Stuck


def unit_along(s, w):
    v = w / s.sqrt(w @ w)
    return v if next(entry for entry in v if entry) > 0 else -v


def roots_of(s, covariance):
    (a, b), (_, d) = covariance
    root = s.sqrt((a - d) ** 2 + 4 * b**2)
    return [(a + d + root) / 2, (a + d - root) / 2]


def stretch_of(covariance, w):
    k = np.flatnonzero(w)[0]
    return covariance[k] @ w / w[k]


def solution_of(s, rows):
    """Set one entry to 1, and the first two rows that will do give the others."""
    for first, second in combinations(rows, 2):
        for i, j, k in ((1, 2, 0), (0, 2, 1), (0, 1, 2)):
            if determinant := first[i] * second[j] - first[j] * second[i]:
                w = np.full(3, s.enter(1))
                w[i] = (first[j] * second[k] - first[k] * second[j]) / determinant
                w[j] = (first[k] * second[i] - first[i] * second[k]) / determinant
                return w
    raise Stuck


def eigen_2x2(s, covariance):
    largest, _ = s.write("eigenvalues", roots_of(s, covariance))
    s.write("pve", largest / covariance.trace())
    a, b = covariance[0]
    return s.write("direction", unit_along(s, np.array([b, largest - a])))


def eigen_3x3(s, covariance, w=None, smaller=None):
    rows = [0, 1, 2]
    if w is not None:
        largest = s.write("largest", stretch_of(covariance, w))
    elif smaller is not None:
        largest = s.write("largest", covariance.trace() - smaller[0] - smaller[1])
    else:
        lone, *pair = rows = sorted(rows, key=lambda k: np.count_nonzero(covariance[k]))
        found = [covariance[lone, lone], *roots_of(s, covariance[np.ix_(pair, pair)])]
        largest, *_ = s.write("eigenvalues", sorted(found, reverse=True))
    s.write("pve", largest / covariance.trace())
    if w is None:
        shifted = covariance - np.diag([largest] * 3)
        s.write("direction", unit_along(s, solution_of(s, shifted[rows])))


def from_table(s, training, w=None):
    n = len(training)
    z = training - s.write("mean", training.sum(axis=0) / n)
    covariance = s.write("covariance", z.T @ z / (n - 1))
    if w is None:
        s.write("score", z[0] @ eigen_2x2(s, covariance))
    else:
        eigen_3x3(s, covariance, w)
        s.write("score", z[0] @ w / s.sqrt(w @ w))


def covariance_vs_correlation(s, covariance):
    (a, b), (_, d) = covariance
    r = s.write("correlation", b / (s.sqrt(a) * s.sqrt(d)))
    s.write("pve", (1 + abs(r)) / 2)
    s.write("direction", np.array([1, 1 if r > 0 else -1], dtype=object) / s.sqrt(2))


def pve(s, component=2, eigenvalues=None, sdev=None, scores=None, known=None):
    if sdev is not None:
        eigenvalues = s.write("eigenvalues", sdev**2)
    elif scores is not None:
        eigenvalues = s.write("eigenvalues", (scores**2).sum(axis=0) / (len(scores) - 1))
    elif known is not None:
        missing = s.write("missing", len(known) + 1 - known.sum())
        eigenvalues = np.insert(known, component - 1, missing)
    total = eigenvalues.sum()
    s.write("pve", eigenvalues[component - 1] / total)
    s.write("cumulative", eigenvalues[:component].sum() / total)


def scree(s, pve, threshold=None):
    if threshold is not None:
        s.write("kept", 1 + sum(total < threshold for total in pve.cumsum()))
    else:
        falls = pve[:-1] - pve[1:]
        s.write("kept", 1 + max(k for k, fall in enumerate(falls) if fall > s.enter("0.03")))


def component_count(s, n, variables):
    s.write("count", min(n - 1, variables))


def score_variance(s, direction, variable, covariance=None, variances=None, scores=None):
    v, k = direction, variable - 1
    if covariance is None:
        variance = scores @ scores / (len(scores) - 1)
    else:
        variances, pairs = covariance.diagonal(), combinations(range(len(v)), 2)
        variance = variances @ v**2 + sum(2 * covariance[i, j] * v[i] * v[j] for i, j in pairs)
    variance = s.write("variance", variance)
    s.write("correlation", v[k] * s.sqrt(variance) / s.sqrt(variances[k]))


def reconstruction_error(s, kept, eigenvalues=None, n=None, scores=None):
    if scores is None:
        s.write("error", (n - 1) * eigenvalues[kept:].sum())
    else:
        s.write("error", scores[kept:] @ scores[kept:])


def pcr_fit_predict(s, scores=None, y=None, new_scores=None, **given):
    if scores is not None:
        theta = s.write("theta", [t @ y / (t @ t) for t in scores.T])
        s.write("prediction", y.sum() / len(y) + theta @ new_scores)
        return
    theta, sd, k = given["theta"], given["sd"], given["variable"] - 1
    directions = given["directions"][: len(theta)]
    s.write("coefficient", theta @ directions[:, k] / sd[k])
    z = (given["x"] - given["mean"]) / sd
    s.write("prediction", given["intercept"] + theta @ [score_on(s, z, v) for v in directions])


def pls_first_direction(s, correlation, principal, r, z=None):
    w = s.write("direction", r / s.sqrt(r @ r))
    if z is not None:
        s.write("score", z @ w)
