"""Each family's keys, worked out in floats by scikit-learn and scipy from the givens alone."""

import numpy as np
from scipy import linalg, optimize
from sklearn.decomposition import PCA
from sklearn.metrics.pairwise import cosine_similarity

from srmgen.exact.numbers import Number
from srmgen.exact.values import Array, Choice, Matrix


def floats(value):
    if isinstance(value, Array):
        numbers = np.array([float(entry) for entry in value.entries])
        return numbers.reshape(value.shape) if isinstance(value, Matrix) else numbers
    if isinstance(value, Choice):
        return value.options.index(value.picks[0])
    return float(value) if isinstance(value, Number) else value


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


def score_covariance(mean, x, directions, component=None):
    pca = covariance_pca(directions, mean)
    scores = pca.transform([x])[0]
    return {"centered": x - pca.mean_, "scores": scores[component - 1] if component else scores}


def score_correlation(mean, x, directions, sd=None, variance=None):
    z, scores = correlation_scores(directions, mean, np.sqrt(variance) if sd is None else sd, x)
    return {"standardized": z, "scores": scores}


def choose_preparation(matrix, mean, sd, x, directions):
    if matrix == "correlation":
        return dict(
            zip(("prepared", "scores"), correlation_scores(directions, mean, sd, x), strict=True)
        )
    pca = fit(table_with(matrix_with(directions, sd**2), mean), directions)
    return {"prepared": x - pca.mean_, "scores": pca.transform([x])[0]}


def vector_projection(direction, z=None, score=None, mean=None):
    pca = covariance_pca(direction)
    keys = {} if z is None else {"score": pca.transform([z])[0]}
    scores = [keys.get("score", [score])]
    keys["projection"] = pca.inverse_transform(scores)[0]
    if mean is not None:
        keys["raw_point"] = covariance_pca(direction, mean).inverse_transform(scores)[0]
    return keys


def residual(z, direction):
    score, squared_error, *_ = linalg.lstsq(direction[:, None], z)
    left = z - direction * score
    length = np.sqrt(squared_error)
    return {"score": score, "residual": left, "length": length, "dot_product": left @ direction}


def non_unit_direction(z, w):
    pca = covariance_pca(w / linalg.norm(w))
    score = pca.transform([z])
    return {
        "coefficient": linalg.lstsq(w[:, None], z)[0],
        "score": score,
        "projection": pca.inverse_transform(score),
    }


def minimize_distance(z, direction):
    def distance(c):
        return linalg.norm(z - c * direction) ** 2

    best = optimize.minimize_scalar(distance)
    quadratic = np.polyfit([-1, 0, 1], [distance(c) for c in (-1, 0, 1)], 2)
    return {"quadratic": quadratic, "minimizer": best.x, "minimum": best.fun}


def score_matrix(directions, z=None, x=None, mean=0, row=None, column=None):
    pca = covariance_pca(directions, mean)
    scores = pca.transform(z if x is None else x)
    for index in filter(None, (row, column)):
        scores = scores[index - 1]
    return {"scores": scores} | ({} if x is None else {"centered": x - pca.mean_})


def length_identity(mean, x, scores):
    length = linalg.norm(x - mean)
    last = optimize.brentq(lambda t: linalg.norm([*scores, t]) - length, 0, length + 1)
    return {"squared_length": length**2, "last_score": last}


def length_shortfall(z, directions):
    pca = covariance_pca(directions)
    scores = pca.transform([z])
    return {"scores": scores, "gap": linalg.norm(z - pca.inverse_transform(scores)) ** 2}


def cosine(z=None, direction=None, length=None, score=None, angle=None):
    if z is not None:
        return {
            "score": covariance_pca(direction).transform([z]),
            "length": linalg.norm(z),
            "cosine": cosine_similarity([z], [direction]),
        }
    if angle is None:
        point = [score, np.sqrt(length**2 - score**2)]
        return {"cosine": cosine_similarity([point], [[1, 0]])}
    unit = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    unit_score = covariance_pca([1.0, 0.0]).transform([unit])[0, 0]
    return {"length": score / unit_score} if length is None else {"score": length * unit_score}


def linear_combination(directions, z, component, variable, change, sd=None):
    def score(raw):
        if sd is None:
            return covariance_pca(directions).transform([raw])[0, component - 1]
        return correlation_scores(directions, 0, sd, raw)[1][component - 1]

    raw = z if sd is None else z * sd
    axis = np.eye(len(z))[variable - 1]
    return {
        "term": score(raw * axis),
        "score": score(raw),
        "score_change": score(raw + change * axis) - score(raw),
    }


def shapes(n, variables, kept):
    data = np.random.default_rng(0).normal(size=(n, variables))
    pca = PCA(kept).fit(data)
    return {
        "loadings_shape": pca.components_.T.shape,
        "scores_shape": pca.transform(data).shape,
        "terms": pca.n_features_in_,
    }


def new_observation(x, directions, others, n=None, mean=None, training=None):
    pca = covariance_pca(directions, mean) if training is None else fit(training, directions)
    keys = {"centered": x - pca.mean_, "scores": pca.transform([x, *others])[0]}
    return keys if training is None else keys | {"mean": pca.mean_}


def orthonormal_check(first, second):
    pairs = np.stack([first, second], axis=1)
    [valid] = [index for index, v in enumerate(pairs) if np.allclose(v @ v.T, np.eye(2))]
    return {"valid_pair": valid}


def keys_by_library(problem):
    givens = {name: floats(v) for name, v in problem.givens.items() if name not in problem.cosmetic}
    return globals()[problem.id.removeprefix("pca-").replace("-", "_")](**givens)
