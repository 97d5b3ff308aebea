from itertools import count

import numpy as np


def score_on(s, z, direction):
    """A direction is printed as whole numbers over a root, and the division comes last."""
    v = direction.astype(float)
    for square in count(1):
        whole = np.rint(v * square**0.5).astype(int)
        if whole @ whole == square and np.allclose(whole / square**0.5, v, rtol=0, atol=1e-4):
            break
    return z @ whole.astype(object) / s.sqrt(square)


def scores_on(s, z, directions, component=None):
    if component or len(directions) == 1:
        return score_on(s, z, directions[(component or 1) - 1])
    return np.array([score_on(s, z, v) for v in directions])


def cos_of(s, angle):
    size = s.sqrt({30: 3, 45: 2, 60: 1}[min(angle, 180 - angle)]) / 2
    return size if angle < 90 else -size


def score_covariance(s, directions, mean, x, component=None):
    z = s.write("centered", x - mean)
    s.write("scores", scores_on(s, z, directions, component))


def score_correlation(s, directions, mean, x, sd=None, variance=None, component=None):
    if sd is None:
        sd = np.array([s.sqrt(v) for v in variance])
    z = s.write("standardized", (x - mean) / sd)
    s.write("scores", scores_on(s, z, directions, component))


def choose_preparation(s, directions, mean, sd, x, matrix, component=None):
    z = s.write("prepared", (x - mean) / sd if matrix == "correlation" else x - mean)
    s.write("scores", scores_on(s, z, directions, component))


def vector_projection(s, direction, z=None, score=None, mean=None):
    if score is None:
        score = s.write("score", score_on(s, z, direction))
    projection = s.write("projection", score * direction)
    if mean is not None:
        s.write("raw_point", mean + projection)


def residual(s, z, direction):
    t = s.write("score", score_on(s, z, direction))
    e = s.write("residual", z - t * direction)
    s.write("length", s.sqrt(e @ e))
    s.write("dot_product", score_on(s, e, direction))


def non_unit_direction(s, z, w):
    dot, square = z @ w, w @ w
    c = s.write("coefficient", dot / square)
    s.write("score", dot / s.sqrt(square))
    s.write("projection", c * w)


def minimize_distance(s, z, direction):
    a, b, constant = s.write("quadratic", [1, -2 * score_on(s, z, direction), z @ z])
    c = s.write("minimizer", -b / (2 * a))
    s.write("minimum", constant - c**2)


def score_matrix(s, directions, z=None, mean=None, x=None, row=None, column=None):
    if z is None:
        z = s.write("centered", x - mean)
    scores = np.array([[score_on(s, values, v) for v in directions] for values in z])
    if row:
        scores = scores[row - 1]
    s.write("scores", scores[..., column - 1] if column else scores)


def length_identity(s, mean, x, scores):
    z = x - mean
    left = s.write("squared_length", z @ z)
    for t in scores:
        left -= t**2
    s.write("last_score", s.sqrt(left))


def length_shortfall(s, directions, z, component=None):
    t = np.ravel(s.write("scores", scores_on(s, z, directions, component)))
    s.write("gap", z @ z - t @ t)


def cosine(s, z=None, direction=None, length=None, score=None, angle=None):
    if z is not None:
        score = s.write("score", score_on(s, z, direction))
        length = s.write("length", s.sqrt(z @ z))
    if angle is None:
        s.write("cosine", score / length)
    elif score is None:
        s.write("score", length * cos_of(s, angle))
    else:
        s.write("length", score / cos_of(s, angle))


def linear_combination(s, directions, z, component, variable, change, sd=None):
    v, k = directions[component - 1], variable - 1
    terms = z * v
    terms[k] = s.write("term", terms[k])
    s.write("score", terms.sum())
    s.write("score_change", (change if sd is None else change / sd[k]) * v[k])


def shapes(s, n, variables, kept):
    s.write("loadings_shape", [variables, kept])
    s.write("scores_shape", [n, kept])
    s.write("terms", variables)


def new_observation(s, directions, x, mean=None, training=None, component=None, **unused):
    if mean is None:
        mean = s.write("mean", training.sum(axis=0) / len(training))
    score_covariance(s, directions, mean, x, component)


def missing_loading(s, known, variable, side=None, z=None, direction=None):
    k = variable - 1
    if direction is not None:
        s.write("loading", -(np.delete(direction, k) @ known) / direction[k])
        return
    size = s.sqrt(1 - known @ known)
    loading = s.write("loading", size if side == "positive" else -size)
    if z is not None:
        s.write("score", z @ np.insert(known, k, loading))


def solve_backwards(s, known, variable, mean, direction, score, sd=None):
    k = variable - 1
    z = known - np.delete(mean, k)
    if sd is not None:
        z = z / np.delete(sd, k)
    share = z[0] * direction[1 - k] if len(z) == 1 else score_on(s, np.insert(z, k, 0), direction)
    missing = s.write("prepared", (score - share) / direction[k])
    s.write("raw", mean[k] + (missing if sd is None else sd[k] * missing))


def reconstruction(s, directions, mean, scores, sd=None):
    z = s.write("prepared", scores @ directions[: len(scores)])
    s.write("raw", mean + (z if sd is None else sd * z))


def sign_ambiguity(s, directions, scores, reported):
    is_same = [u @ v > 0 for u, v in zip(reported, directions, strict=True)]
    t = s.write("new_scores", np.where(is_same, scores, -scores))
    s.write("projection", t @ reported)


def from_data(s, directions, mean, x, component, sd=None):
    z = s.write("prepared", x - mean if sd is None else (x - mean) / sd)
    s.write("score", z @ directions[component - 1])
