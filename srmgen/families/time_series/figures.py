"""A series against time, with any forecasts or smoothed values, and its correlogram."""

from collections.abc import Iterable, Mapping

from srmgen.authoring import (
    Axis,
    Dots,
    Figure,
    Label,
    Line,
    Number,
    Point,
    Vector,
    point,
    tick_step,
    ticks_between,
)


def series_plot(
    series: Vector, paths: Mapping[str, Iterable[Number | float]], first: int
) -> Figure:
    """Plot the series, and labeled `paths` from time `first`. Only the first path is solid."""
    observed = _points(series, 1)
    lines = {name: _points(values, first) for name, values in paths.items()}
    marks: list[Dots | Line | Label] = [Line(observed, "gray"), Dots(observed)]
    for index, (name, line) in enumerate(lines.items()):
        marks += [Line(line, "blue", dashed=index > 0), Label(name, line[-1], (1, 0), "blue")]
    times, heights = zip(*observed, *(p for line in lines.values() for p in line), strict=True)
    margin = max(max(heights) - min(heights), 1) / 8
    low, high = min(heights) - margin, max(heights) + margin
    start, end = min(times), max(times)
    # The labels need room on the right.
    x = Axis(start - 0.4, end + 0.3 * (end - start), "Time", _whole_ticks(start, end))
    y = Axis.ticked(low, high, "Value")
    alt = " ".join(
        f"{name.capitalize()}, from time {line[0][0]:g}: {_heights(line)}."
        for name, line in {"observed values": observed, **lines}.items()
    )
    return Figure(f"A plot against time. {alt}", x, y, marks, width=9, height=3.8)


def time_plot(series: Vector) -> Figure:
    """The series alone, across the page."""
    observed = _points(series, 1)
    low, high = float(min(series)), float(max(series))
    low, high = low - (high - low) / 10, high + (high - low) / 10
    x = Axis(0, len(series) + 1, "Time", _whole_ticks(1, len(series)))
    y = Axis.ticked(low, high, "Value")
    alt = f"A plot against time. From time 1: {_heights(observed)}."
    return Figure(alt, x, y, [Line(observed, "gray"), Dots(observed)], width=11, height=4)


def correlogram(autocorrelations: Vector, cutoff: float | None = None) -> Figure:
    """A spike at each lag from 1, and dashed lines at plus and minus any `cutoff`."""
    tips, end = _points(autocorrelations, 1), len(autocorrelations) + 1
    marks: list[Dots | Line | Label] = [Line([(0, 0), (end, 0)]), Dots(tips)]
    marks += [Line([(lag, 0), (lag, r)]) for lag, r in tips]
    alt = f"A correlogram. From lag 1: {_heights(tips)}."
    if cutoff:
        marks += [Line([point(0, h), point(end, h)], "blue", True) for h in (cutoff, -cutoff)]
        alt += f" Dashed lines are at plus and minus {cutoff:.2f}."
    y = Axis(-1, 1, "Autocorrelation", ticks_between(-1, 1, 0.2))
    return Figure(alt, Axis(0, end, "Lag", _whole_ticks(1, end - 1)), y, marks, 9, 5.5)


def _heights(points: list[Point]) -> str:
    return ", ".join(f"{round(height, 2) + 0:.10g}" for _, height in points)


def _whole_ticks(start: float, end: float) -> list[float]:
    return ticks_between(start, end, 1 if end - start <= 16 else tick_step(end - start, 10))


def _points(values: Iterable[Number | float], first: int) -> list[Point]:
    return [point(time, value) for time, value in enumerate(values, first)]
