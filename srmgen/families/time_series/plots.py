"""Choosing a model from a plot of the series."""

from itertools import accumulate
from typing import Literal, Self

from srmgen.authoring import (
    MOST_VALUES,
    NO_SERIES,
    Choice,
    Family,
    Options,
    Rng,
    Rule,
    Story,
    Vector,
    given,
    least_squares,
    letter_of,
    part,
    sum_of_squares,
)
from srmgen.families.time_series.common import SHORT, autocorrelation_of, draw_level
from srmgen.families.time_series.figures import time_plot

_PATTERNS = Rule(
    "Time series plots",
    """a stationary series keeps one level and one spread. A random walk wanders, a trend is
    returned to, and seasons repeat. A spread that grows with the level calls for logarithms""",
)
# For each model, its option and what gives it away.
_MODELS = {
    "noise": (
        "White noise",
        "The level and the spread are steady, and no value says anything about the next.",
    ),
    "trend": (
        "A linear trend in time, plus white noise",
        "The values keep returning to a sloping line, and their spread about it is steady.",
    ),
    "walk": (
        "A random walk",
        "Each value is near the one before, but the series wanders with no line to return to.",
    ),
    "seasonal": (
        "Fixed seasonal effects, plus white noise",
        "The same rise and fall comes back at a fixed interval, around a steady level.",
    ),
    "growth": (
        "A linear trend in the logarithm, plus white noise",
        "The series bends upward, and its spread grows with its level. Logarithms steady both.",
    ),
}
_TIMES = range(48)
_YEARS = {"quarter": (1, 0, -1, 0), "month": (2, 3, 4, 3, 2, 0, -2, -3, -4, -3, -2, 0)}


def _pick(model: str) -> Choice:
    return letter_of(model, _MODELS)


def _is_clear(process: str, values: Vector) -> bool:
    """Whether chance has left the pattern plain, and made no other."""
    times = Vector(_TIMES)
    line = least_squares(times, values)
    residuals = line.residuals(times, values)
    memory = autocorrelation_of(residuals, 1)
    if process == "walk":
        return bool(5 * memory > 4 and 3 * residuals.squared_length > 2 * sum_of_squares(values))
    is_level = process != "noise" or abs(line.slope) * 20 < 1
    return process in ("seasonal", "growth") or bool(is_level and abs(memory) * 7 < 1)


class SeriesPlot(Family):
    id = "ts-series-plot"
    title = "Choosing a model from a time series plot"
    topic = "time-series"
    syllabus = ("Frees 7.2", "Frees 7.3", "Frees 7.4", "Frees 7.5")
    legend = """`series` holds the values in time order, and `process` says what made them: `noise`,
        `trend`, `walk`, `seasonal` or `growth`."""
    prose_helpers = (time_plot,)
    models = _MODELS
    stem = "<< story.tracking >> The figure shows the series. << time_plot(series) >>"
    trap = """Taking a long run of rises for a trend. A random walk makes such runs by chance, and
        has no line to come back to."""

    story: Story = NO_SERIES
    series: Vector = given(length=(8, MOST_VALUES), varies=True, **SHORT)
    process: Literal["noise", "trend", "walk", "seasonal", "growth"]

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        process = rng.choice(list(_MODELS))
        level, rise = draw_level(rng, options), rng.randint(7, 10) * rng.choice((1, 1, -1)) / 10
        year = _YEARS.get(options.story.subject, _YEARS["month"])
        start = rng.randrange(len(year))
        while True:  # A redraw would pick the process again, and a clear walk is rare.
            noise = [rng.randint(-4, 4) + rng.randint(-3, 3) for _ in _TIMES]
            seasons = (year[(t + start) % len(year)] * 16 / max(year) for t in _TIMES)
            values = {
                "noise": (level + e for e in noise),
                "trend": (level + rise * (t - 24) + e for t, e in enumerate(noise)),
                "walk": (level + total for total in accumulate(noise)),
                "seasonal": (level + s + e for s, e in zip(seasons, noise, strict=True)),
                "growth": (level * 1.055 ** (t - 30) * (1 + e / 25) for t, e in enumerate(noise)),
            }[process]
            series = Vector(map(round, values))
            if min(series) > 0 and _is_clear(process, series):
                return cls(series=series, process=process)

    @part(
        "Which model suits the series best?",
        options=lambda self: [option for option, _ in _MODELS.values()],
        rule=_PATTERNS,
        demand="one-step",
    )
    def model(self) -> Choice:
        """<< models[process][1] >>"""
        return _pick(self.process)

    @model.mistake(title="Mixed up a walk and its steps")
    def walk_or_noise(self) -> Choice | None:
        """White noise stays around one level. A random walk adds it up, and so wanders."""
        other = {"noise": "walk", "walk": "noise"}.get(self.process)
        return _pick(other) if other else None

    @model.mistake(title="Mixed up a walk and a trend")
    def walk_or_trend(self) -> Choice | None:
        """After a jump, a trend goes back to its line. A random walk carries on from where it
        is."""
        other = {"trend": "walk", "walk": "trend"}.get(self.process)
        return _pick(other) if other else None

    @model.mistake(title="Missed the growing spread")
    def missed_the_spread(self) -> Choice | None:
        """A linear trend has a steady spread. Here the swings grow with the level."""
        return _pick("trend") if self.process == "growth" else None

    @model.mistake(title="Missed the repeats")
    def missed_the_seasons(self) -> Choice | None:
        """The peaks come at a fixed interval, which those of white noise do not."""
        return _pick("noise") if self.process == "seasonal" else None
