"""Making, drawing and reading a plot of residuals against fitted values."""

from math import ceil

from srmgen.authoring import (
    Axis,
    Dots,
    Figure,
    Line,
    Options,
    Rng,
    Undefined,
    Vector,
    decimal,
    deviations,
    fraction,
    least_squares,
    point,
    rounded,
    tick_step,
    ticks_between,
)

# Every run of six points gets these errors, so that chance makes no pattern of its own.
_ERRORS = (-14, -8, -3, 3, 8, 14)


def _unexplained(xs: Vector, ys: Vector) -> Vector:
    return least_squares(xs, ys).residuals(xs, ys)


def draw_points(rng: Rng, options: Options, pattern: str) -> tuple[Vector, Vector]:
    """Fitted values, and residuals that a least squares fit could leave."""
    y, hard = options.story.outcome, options.hard
    runs, side = 7 if hard else 6, rng.choice((1, -1))
    n, narrowest = 6 * runs, 25 if hard else 12
    places = [100 * i // n + rng.randrange(2) for i in range(n)]  # percents of the way across
    noise = [e + rng.randint(-2, 2) for _ in range(runs) for e in rng.sample(_ERRORS, 6)]
    if pattern == "outlier":
        noise[rng.randrange(n // 4, 3 * n // 4)] = rng.randint(68, 80)
    errors = {
        "widening": lambda e, t: e * (narrowest + 3 * t // 2),
        "narrowing": lambda e, t: e * (narrowest + 3 * (100 - t) // 2),
        "curve": lambda e, t: 35 * e + side * (t - 50) ** 2,
        "outlier": lambda e, t: 40 * e,
        "even": lambda e, t: 100 * e,
    }[pattern]
    xs = (Vector(places) - 50) * fraction(3 * y.spread, 100) + y.typical
    ys = Vector(map(errors, noise, places)) * fraction(y.spread, 1800)
    fitted, residuals = (v.map(lambda x: rounded(x, 1)) for v in (xs, _unexplained(xs, ys)))
    return fitted, residuals


def residual_plot(fitted: Vector, residuals: Vector) -> Figure:
    dots = list(map(point, fitted, residuals))
    left, right = min(dots)[0], max(dots)[0]
    left, right = left - (right - left) / 20, right + (right - left) / 20
    reach = 1.08 * max(abs(y) for _, y in dots)
    step = tick_step(reach, 4)
    top = ceil(reach / step) * step
    pairs = (decimal(Vector(pair), 4) for pair in zip(fitted, residuals, strict=True))
    return Figure(
        f"Residual plot. Each point is a fitted value and its residual: {', '.join(pairs)}.",
        Axis.ticked(left, right, "Fitted value", steps=7),
        Axis(-top, top, "Residual", ticks_between(-top, top, step)),
        [Line([(left, 0), (right, 0)], "gray", dashed=True), Dots(dots, "blue")],
    )


def pattern_of(fitted: Vector, residuals: Vector) -> str:
    """The pattern that a plot shows. One that could be read two ways is undefined."""
    pairs = sorted(zip(fitted, residuals, strict=True), key=lambda p: p[0])
    xs, errors = map(Vector, zip(*pairs, strict=True))
    squares, third = (errors * errors).entries, len(errors) // 3
    total, worst = errors.squared_length, max(squares)
    left, right = Vector(squares[:third]).total, Vector(squares[-third:]).total
    # `curved` is the part of the total that adding a squared term would explain.
    bend = _unexplained(xs, deviations(xs) * deviations(xs))
    if not bend.squared_length:
        raise Undefined("a plot with too few distinct fitted values")
    curved = bend.dot(errors) ** 2 / bend.squared_length
    if 2 * worst > total:
        return "outlier"
    if 5 * curved > 3 * total:
        return "curve"
    if 10 * curved < total and 4 * worst < total:
        if max(left, right) > 5 * min(left, right):
            return "widening" if right > left else "narrowing"
        if 2 * max(left, right) < 3 * min(left, right) and 8 * worst < total:
            return "even"
    raise Undefined("a plot with no clear pattern")
