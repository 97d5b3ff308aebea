"""What the families on diagnostics, selection and shrinkage share."""

from srmgen.authoring import MOST_OBSERVATIONS, Number, require

MOST_PREDICTORS = 10**4

COUNTED_INTERCEPT = "You counted the intercept in $d$, which is the number of predictors."
UNDOUBLED = "You left out the 2 in the penalty."
NO_ROOT = "You divided by $1 - h$, which scales the variance. Take its square root."
NO_LEVERAGE = "This is the simplest of Frees's definitions. Here the leverage is allowed for too."


def islr_cp(
    rss: Number, d: Number | int, variance: Number, n: int, charge: Number | int = 2
) -> Number:
    """Mallows' Cp as ISLR scales it. A `charge` of ln n for each predictor gives its BIC."""
    return rss / n + charge * (d * variance / n)


def require_sample(n: int, k: int, spare: int = 1) -> None:
    """Require `spare` degrees of freedom to be left after an intercept and `k` predictors."""
    least = k + 1 + spare
    require(least <= n <= MOST_OBSERVATIONS, f"n must be from {least} to {MOST_OBSERVATIONS}.")
