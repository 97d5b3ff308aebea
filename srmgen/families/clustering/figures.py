"""Pictures of points in clusters."""

from collections.abc import Sequence

from srmgen.exact.plain import decimal
from srmgen.exact.values import Matrix
from srmgen.problem.figure import (
    Axis,
    Dots,
    Figure,
    Ink,
    Label,
    Line,
    Shape,
    point,
    steps,
    tick_step,
)

_STYLES: tuple[tuple[Ink, Shape], ...] = (("blue", "disk"), ("orange", "square"), ("black", "ring"))


def cluster_plot(
    points: Matrix, names: Sequence[str], labels: Sequence[int], centers: Matrix
) -> Figure:
    """Each point joined to the centroid that its label, from 1, names."""
    spots, hubs = [point(*row) for row in points], [point(*row) for row in centers]
    low, high = (extreme(value for spot in spots for value in spot) for extreme in (min, max))
    step = tick_step(high - low, 6)
    low, high = low - 0.7 * step, high + 0.7 * step
    marks: list[Dots | Line | Label] = []
    for name, spot, label in zip(names, spots, labels, strict=False):
        (ink, shape), hub = _STYLES[label - 1], hubs[label - 1]
        away = (spot[0] - hub[0], spot[1] - hub[1]) if spot != hub else (0, 1)
        marks += [Line([hub, spot], "gray"), Dots([spot], ink, shape), Label(name, spot, away, ink)]
    marks += [Dots([hub], ink, "cross") for hub, (ink, _) in zip(hubs, _STYLES, strict=False)]
    joined = "; ".join(
        f"{name} to {decimal(centers[label - 1], 2)}"
        for name, label in zip(names, labels, strict=False)
    )
    x, y = (Axis(low, high, title, steps(low, high, step)) for title in ("x", "y"))
    return Figure(f"Each point joined to a centroid: {joined}.", x, y, marks, 5, 5)
