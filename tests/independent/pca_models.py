"""Real data sets, fitted by scikit-learn, that have the directions a problem prints."""

import numpy as np
from scipy import linalg, optimize
from sklearn.decomposition import PCA


def fit(rows, directions):
    """A PCA of `rows`, with signs turned to match `directions`, which it must have found."""
    pca = PCA(n_components=len(directions)).fit(rows)
    pca.components_ *= np.sign((pca.components_ * directions).sum(axis=1))[:, None]
    np.testing.assert_allclose(pca.components_, directions, atol=1e-7)
    return pca


def table_with(covariance, mean):
    size = len(covariance)
    return mean + linalg.helmert(size + 1).T @ linalg.cholesky(covariance) * np.sqrt(size)


def completed(directions):
    return np.vstack([directions, linalg.null_space(directions).T])


def covariance_pca(directions, mean=0):
    directions = np.atleast_2d(directions)
    basis = completed(directions)
    covariance = basis.T @ np.diag(np.arange(len(basis), 0, -1.0)) @ basis
    return fit(table_with(covariance, mean), directions)


def matrix_with(directions, diagonal):
    """A positive definite matrix with this diagonal, whose leading eigenvectors are these."""
    kept, size = directions.shape
    rest = linalg.null_space(directions)
    pairs = [(i, j) for i in range(size - kept) for j in range(i + 1)]
    blocks = [np.outer(v, v) for v in directions]
    blocks += [
        np.outer(rest[:, i], rest[:, j]) + np.outer(rest[:, j], rest[:, i]) for i, j in pairs
    ]
    blocks = np.array(blocks)
    system = np.array([np.diag(block) for block in blocks]).T
    start, free = linalg.lstsq(system, diagonal, cond=1e-9)[0], linalg.null_space(system, 1e-9)

    def matrix(steps):
        return np.tensordot(start + free @ steps, blocks, 1)

    def least_gap(steps):
        leading = [v @ matrix(steps) @ v for v in directions]
        others = linalg.eigvalsh(rest.T @ matrix(steps) @ rest) if kept < size else [0.0]
        return min(*-np.diff([*leading, max(others)]), min(others) if kept < size else np.inf)

    steps = np.zeros(free.shape[1])
    for attempt in range(20):
        if least_gap(steps) > 1e-3 or not len(steps):
            break
        guess = np.random.default_rng(attempt).normal(size=len(steps)) * diagonal.mean() / 3
        steps = optimize.minimize(lambda s: -min(least_gap(s), 0.01), guess, method="Nelder-Mead").x
    np.testing.assert_allclose(np.diag(matrix(steps)), diagonal, rtol=1e-8)
    assert least_gap(steps) > 1e-3, "no such matrix has these directions"
    return matrix(steps)


def correlation_scores(directions, mean, sd, x):
    """Standardizes a raw table that has this mean and sd, and projects `x` on its PCA."""
    raw = mean + table_with(matrix_with(directions, np.ones(len(sd))), 0) * sd
    center, scale = raw.mean(axis=0), raw.std(axis=0, ddof=1)
    z = (x - center) / scale
    return z, fit((raw - center) / scale, directions).transform([z])[0]
