"""Scores and projections."""

import numpy as np
from scipy import linalg, optimize
from sklearn.decomposition import PCA
from sklearn.metrics.pairwise import cosine_similarity

from independent.pca_models import correlation_scores, covariance_pca, fit, matrix_with, table_with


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
