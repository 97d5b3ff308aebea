"""The projection picture, the scree plot and the biplot."""

from collections.abc import Sequence
from math import ceil, hypot

from srmgen.authoring import (
    Axis,
    Dots,
    Figure,
    Label,
    Line,
    Matrix,
    Point,
    Vector,
    at_one_precision,
    decimal,
    point,
    tick_step,
    ticks_between,
)

_LEAST_VISIBLE = 0.1  # of the length of z; a shorter residual is hidden by the dots at its ends
_PICTURE_SIZE = 5.6  # centimeters, along its longer side


def projection_picture(z: Vector, along: Vector, name: str = "v") -> str:
    """A picture of `z`, its projection and its residual. It is empty beyond two variables."""
    projection = along * (z.dot(along) / along.squared_length)
    if len(z) != 2 or abs(complex(*z - projection)) <= _LEAST_VISIBLE * abs(complex(*z)):
        return ""
    top, foot, unit = point(*z), point(*projection), point(*along / along.length)
    backwards = -1 if z.dot(along) > 0 else 1
    size = hypot(*top)
    x, y = (_axis_around((0, top[k], foot[k]), size, f"Centered variable {k + 1}") for k in (0, 1))
    start, end = _line_ends(unit, x, y)
    residual = (top[0] - foot[0], top[1] - foot[1])
    to_z, to_origin = _times(residual, 1 / hypot(*residual)), _times(unit, backwards)
    side = min(0.08 * size, hypot(*residual) / 2)  # of the square that marks the right angle
    corner = _moved(foot, to_z, side)
    marks: list[Dots | Line | Label] = [
        Line([start, end], "blue", arrow=True),
        Line([corner, _moved(corner, to_origin, side), _moved(foot, to_origin, side)], "gray"),
        Line([(0, 0), top], "gray"),
        Line([foot, top], "orange", dashed=True),
        Dots([top]),
        Dots([foot], "blue", "ring"),
        Label(name, _moved(end, unit, -0.05 * size), _times(to_z, backwards), "blue", italic=True),
        Label("z", top, to_z, italic=True),
        Label("projection", foot, _times(to_z, -1), "blue"),
        Label("e", _moved(foot, residual, 0.5), _times(to_origin, -1), "orange", italic=True),
    ]
    alt = (
        f"The point z at {decimal(z, 2)} and the component line through the origin. The residual "
        f"meets the line at a right angle, at the projection {decimal(projection, 2)}."
    )
    zoom = _PICTURE_SIZE / max(x.high - x.low, y.high - y.low)
    figure = Figure(alt, x, y, marks, zoom * (x.high - x.low), zoom * (y.high - y.low))
    return f"The dashed residual $e$ meets the component line at a right angle.{figure}"


def _axis_around(values: Sequence[float], size: float, title: str) -> Axis:
    low, high = min(values) - 0.6 * size, max(values) + 0.6 * size
    return Axis(low, high, title, ticks_between(low, high, tick_step(2.2 * size, 7)))


def _line_ends(unit: Point, x: Axis, y: Axis) -> tuple[Point, Point]:
    """The two ends of a line through the origin that runs to the edges of the picture."""
    reaches = [
        end / u for u, axis in zip(unit, (x, y), strict=True) if u for end in (axis.low, axis.high)
    ]
    behind, ahead = max(r for r in reaches if r < 0), min(r for r in reaches if r > 0)
    return _times(unit, behind), _times(unit, 0.92 * ahead)


def _times(vector: Point, factor: float) -> Point:
    return point(vector[0] * factor, vector[1] * factor)


def _moved(start: Point, vector: Point, factor: float) -> Point:
    return point(start[0] + vector[0] * factor, start[1] + vector[1] * factor)


def scree_plot(values: Vector, labeled: bool) -> Figure:
    title = "Proportion of variance explained"
    dots = [point(j, value) for j, value in enumerate(values, 1)]
    texts = at_one_precision(values)
    step = tick_step(dots[0][1], 6)
    gap = 1 if len(values) <= 20 else 5 * ceil(len(values) / 50)
    top = ceil(dots[0][1] * 1.15 / step) * step
    labels = [Label(text, dot, (0.8, 1)) for text, dot in zip(texts, dots, strict=True)]
    return Figure(
        f"Scree plot. {title} of components 1 to {len(values)}: {', '.join(texts)}.",
        Axis(0.5, len(values) + 0.8, "Component", ticks_between(gap, len(values), gap)),
        Axis(0, top, title, ticks_between(0, top, step)),
        [Line(dots, "blue"), Dots(dots, "blue"), *labels * labeled],
        height=4.2,
    )


def biplot(
    arrows: Matrix, variables: Sequence[str], points: Matrix, names: Sequence[str]
) -> Figure:
    tips, dots = [point(*arrow) for arrow in arrows], [point(*scores) for scores in points]
    reach = max(abs(entry) for place in (*tips, *dots) for entry in place)
    step = tick_step(reach, 5)
    edge = (ceil(reach / step) + 1) * step
    marks: list[Dots | Line | Label] = [Line([(0, 0), tip], "orange", arrow=True) for tip in tips]
    for name, tip in zip(variables, tips, strict=False):
        marks.append(Label(name, tip, _label_direction(tip, tips, step), "orange"))
    marks += [Dots(dots), *(Label(n, dot, dot) for n, dot in zip(names, dots, strict=False))]
    alt = (
        f"Biplot, with PC1 across and PC2 up. Arrow tips: {_places(variables, arrows)}. "
        f"Points: {_places(names, points)}."
    )
    ticks = ticks_between(-edge + step, edge - step, step)
    x, y = Axis(-edge, edge, "PC1", ticks), Axis(-edge, edge, "PC2", ticks)
    return Figure(alt, x, y, marks, 6.8, 6.8)


def _places(names: Sequence[str], rows: Matrix) -> str:
    return ", ".join(f"{name} at {decimal(row, 2)}" for name, row in zip(names, rows, strict=False))


def _label_direction(tip: Point, tips: Sequence[Point], step: float) -> Point:
    """An arrow's label goes straight ahead, or away from another arrow that runs close by."""
    ahead = _times(tip, 1 / (hypot(*tip) or 1))
    for other in tips:
        sideways = other[0] * -ahead[1] + other[1] * ahead[0]
        if other != tip and abs(sideways) < step and other[0] * tip[0] + other[1] * tip[1] > 0:
            return _moved(ahead, (ahead[1], -ahead[0]), 1.5 if sideways > 0 else -1.5)
    return ahead
