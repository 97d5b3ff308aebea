"""Models with 1, 2, ... predictors: how much each gains on the last, and tables of them."""

from srmgen.authoring import (
    Number,
    Rng,
    Vector,
    decimal_cells,
    fixed_number,
    ln,
    numbered_table,
    rounded,
)

MODELS = 5
# Pairs of the size that BIC chooses and the size that Cp or AIC chooses.
_WINNERS = ((1, 1), (1, 2), (2, 2), (2, 3), (2, 4), (3, 3), (3, 4), (3, 5), (4, 5), (5, 5))


def draw_gains(rng: Rng, n: int) -> list[int]:
    """What each added predictor gains, in tenths. Cp and AIC charge 2 for it, and BIC ln n."""
    strict, lenient = rng.choice(_WINNERS)
    log = int(rounded(ln(n), 1) * 10)
    gains = [
        *(rng.randint(log + 6, 3 * log) for _ in range(1, strict)),
        *(rng.randint(24, log - 4) for _ in range(strict, lenient)),
        *(rng.randint(3, 15) for _ in range(lenient, MODELS)),
    ]
    return sorted(gains, reverse=True)


def fit_table(label: str, fits: Vector) -> str:
    return numbered_table("Predictors, $d$", {label: decimal_cells(fits)})


def score_table(label: str, scores: list[Number]) -> str:
    return numbered_table("Predictors, $d$", {label: [f"${fixed_number(s, 2)}$" for s in scores]})
