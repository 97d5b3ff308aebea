"""Generalized linear models."""

import numpy as np
from statsmodels.genmod.families import links


def glm_binary(intercept, slopes, x, link, variable, change):
    inverse = {"logit": links.Logit, "probit": links.Probit, "cloglog": links.CLogLog}[
        link
    ]().inverse
    eta = intercept + slopes @ x
    p, later = inverse(eta), inverse(eta + slopes[variable - 1] * change)
    keys = {"eta": eta, "probability": np.round(p, 4) if link == "probit" else p}
    return keys | ({"odds_ratio": later / (1 - later) / (p / (1 - p))} if link == "logit" else {})
