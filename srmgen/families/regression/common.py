"""What the regression families share: words, plausible sizes and basic formulas."""

from typing import Any

from srmgen.authoring import Number, Options, Possible, Rng, fraction

ON_K_PREDICTORS = """<< story.analyst >> regresses << story.response >> on << in_words(k) >>
    predictor<< "s" if k > 1 else "" >> and an intercept, using << n >> << story.subjects >>."""
NO_DF_IN_F = "Divide each sum of squares by its degrees of freedom before taking the ratio."
NO_INTERCEPT = "The intercept uses a degree of freedom too, which leaves $n - k - 1$."
REGIONS = ("Central", "North", "South", "East", "West", *(f"No. {j}" for j in range(5, 51)))
MOST_PREDICTORS = 1000
TOO_FEW_OBSERVATIONS = "n must be at least k + 2."


def f_ratio(gain: Number, terms: int, error: Number, df: int) -> Number:
    """Divide the error removed per term by the error left per degree of freedom."""
    return gain / terms / (error / df)


def draw_error_sd(rng: Rng, options: Options) -> int:
    spread = options.story.outcome.spread
    return rng.randint(spread * 2 // 5 + 1, spread * 4 // 5)


def draw_share(rng: Rng, options: Options) -> tuple[int, int, Number]:
    """Draw the numbers of observations and predictors, and the share explained."""
    k, grid = rng.randint(2, 6), 100 if options.hard else 20
    df = rng.randint(11, 45) if options.hard else rng.choice((10, 12, 15, 16, 20, 24, 25, 30))
    shares = [s for s in range(grid * 7 // 20, grid * 17 // 20) if abs(2 * s - grid) >= grid // 10]
    return df + k + 1, k, fraction(rng.choice(shares), grid)


def draw_total(rng: Rng, options: Options, n: int) -> int:
    """Draw a total sum of squares, in whole hundreds."""
    return 100 * max(2, n * options.story.outcome.spread**2 * rng.randint(5, 10) // 1000)


def like_a_response(problem: Any) -> Possible:
    """Spread a part's wrong options about as widely as the story's response."""
    return Possible(spread=problem.story.outcome.spread)
