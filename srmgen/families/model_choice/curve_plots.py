"""Pictures of shrinkage, worked out for uncorrelated predictors of equal spread."""

from collections.abc import Callable
from math import sqrt

from srmgen.authoring import Axis, Figure, Ink, Label, Line, Point, point, tick_step, ticks_between

NAMES = "PQRST"
SHAPES = ("rises steadily", "falls steadily", "falls, then rises", "rises, then falls", "is level")
_SKETCHES: tuple[Callable[[float], float], ...] = (
    lambda t: 0.15 + 0.7 * t**1.6,
    lambda t: 0.15 + 0.7 * (1 - t) ** 1.6,
    lambda t: 0.2 + 2.6 * (t - 0.5) ** 2,
    lambda t: 0.8 - 2.6 * (t - 0.5) ** 2,
    lambda t: 0.5,
)
_INKS: tuple[Ink, ...] = ("blue", "orange", "black", "gray")
_STEPS = 60
_ACROSS = [k / _STEPS for k in range(_STEPS + 1)]
_TITLES = {"penalty": "Penalty, λ", "budget": "Budget, s"}


def sketches(order: list[int], against: str) -> Figure:
    """Five small graphs side by side. `order` gives each one's place in `SHAPES`."""
    marks: list[Line | Label] = []
    for k, shape in enumerate(order):
        left = 1.25 * k + 0.15
        marks += [
            Line([point(left, 1), point(left, 0), point(left + 1, 0)], "gray"),
            Line([point(left + t, _SKETCHES[shape](t)) for t in _ACROSS[::3]], "blue"),
            Label(NAMES[k], point(left + 0.5, 1.12)),
        ]
    told = "; ".join(f"{name} {SHAPES[shape]}" for name, shape in zip(NAMES, order, strict=True))
    x = Axis(0, 6.3, f"{_TITLES[against]}, rising from 0 in each sketch")
    return Figure(
        f"Five sketches. From left to right, {told}.", x, Axis(-0.12, 1.3), [*marks], 13, 2.8
    )


def _plot(
    curves: dict[str, list[Point]], x: str, y: str, labeled_at: int, numbered: bool
) -> Figure:
    """Each curve is named beside its first or its last point."""
    heights = [0, *(height for curve in curves.values() for _, height in curve)]
    pad, right = (max(heights) - min(heights)) / 14, next(iter(curves.values()))[-1][0]
    low, high, side = min(heights) - pad, max(heights) + pad, 1 if labeled_at else -1
    marks: list[Line | Label] = []
    for k, (name, curve) in enumerate(curves.items()):
        ink = _INKS[k % len(_INKS)]
        marks += [Line(curve, ink), Label(name, curve[labeled_at], (side, 0), ink, box="white")]
    told = "; ".join(
        f"{name}: {', '.join(f'{height:z.2f}' for _, height in curve[:: len(curve) // 6])}"
        for name, curve in curves.items()
    )
    ticks = ticks_between(0, right, tick_step(right, 5)) if numbered else []
    return Figure(
        f"Each curve's height at seven even steps from left to right. {told}.",
        Axis(
            -right * (0.02 if labeled_at else 0.08),
            right * (1.08 if labeled_at else 1.02),
            x,
            ticks,
        ),
        Axis.ticked(low, high, y),
        [*marks],
    )


def error_plot(
    order: list[int], against: str, noise: float, variance: float, signal: float
) -> Figure:
    """Squared bias, variance, training and test error of ridge, named by `order`."""
    curves: list[list[Point]] = [[], [], [], []]
    for t in _ACROSS:
        # The share of each least squares slope that is kept, where Sxx is 20.
        kept = 1 / (1 + 5 * t) if against == "penalty" else sqrt(t)
        bias, spread = signal * (1 - kept) ** 2, variance * kept**2
        training = noise - variance + (signal + variance) * (1 - kept) ** 2
        across = t * (100 if against == "penalty" else signal + variance)
        for curve, height in zip(
            curves, (bias, spread, training, noise + bias + spread), strict=True
        ):
            curve.append(point(across, height))
    named = {NAMES[k]: curves[quantity] for k, quantity in enumerate(order)}
    return _plot(named, _TITLES[against], "Squared error", 0 if against == "penalty" else -1, True)


def _lasso(slopes: list[float], amount: float) -> list[float]:
    return [b * max(0, 1 - amount / abs(b)) for b in slopes]


def _slopes_at(slopes: list[float], shown: str, t: float) -> list[float]:
    """The estimates at the fraction `t` of the way across."""
    sizes = sorted(map(abs, slopes), reverse=True)
    if shown == "lasso-budget":
        amounts = ((sum(sizes[:k]) - t * sum(sizes)) / k for k in range(1, len(sizes) + 1))
        return _lasso(slopes, max(amounts))
    if shown == "lasso-penalty":
        return _lasso(slopes, 1.1 * t * sizes[0])
    if shown == "subset":
        return [b if abs(b) in sizes[: int(t * (len(sizes) + 1))] else 0 for b in slopes]
    return [b * (sqrt(t) if shown == "ridge-budget" else 1 / (1 + 5 * t)) for b in slopes]


def path_plot(slopes: list[float], shown: str) -> Figure:
    across = [k / (3 * _STEPS) for k in range(3 * _STEPS + 1)]
    paths = zip(*(_slopes_at(slopes, shown, t) for t in across), strict=True)
    curves = {str(j): list(map(point, across, path)) for j, path in enumerate(paths, 1)}
    labeled_at = 0 if shown.endswith("penalty") else -1
    return _plot(curves, "Tuning value, rising from 0", "Coefficient", labeled_at, False)
