"""What a figure shows, in no output format. Prose includes one with `<< figure >>`."""

from math import floor, log10
from typing import Literal, Self, TypeAlias
from zlib import crc32

import msgspec
from msgspec import Struct

from srmgen.exact.numbers import Number

# Private-use characters around a figure, so that it can travel inside a string of prose.
OPENING, CLOSING = "\ue002", "\ue003"

CENTIMETERS_PER_PIXEL = 2.54 / 96

Point: TypeAlias = tuple[float, float]
Ink: TypeAlias = Literal["black", "blue", "orange", "gray"]
Shape: TypeAlias = Literal["disk", "ring", "square", "cross"]


class _Mark(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Dots(_Mark, frozen=True):
    points: list[Point]
    ink: Ink = "black"
    shape: Shape = "disk"


class Line(_Mark, frozen=True):
    points: list[Point]
    ink: Ink = "black"
    dashed: bool = False
    arrow: bool = False


class Label(_Mark, frozen=True):
    """A plain-text label, centered on `at` or set beside it in the direction `toward`."""

    text: str
    at: Point
    toward: Point = (0, 0)
    ink: Ink = "black"
    italic: bool = False
    box: Literal["none", "white", "outlined", "tinted"] = "none"


class Axis(Struct, frozen=True):
    low: float
    high: float
    title: str = ""
    ticks: list[float] = []  # each gets a number and a grid line

    @classmethod
    def ticked(cls, low: float, high: float, title: str, steps: int = 6) -> Self:
        """An axis with round ticks, which divide it into at most so many `steps`."""
        return cls(low, high, title, ticks_between(low, high, tick_step(high - low, steps)))


class _InProse(Struct, frozen=True, tag=True):
    def __str__(self) -> str:
        return f"\n\n{OPENING}{msgspec.json.encode(self).decode()}{CLOSING}\n\n"


class Figure(_InProse, frozen=True):
    """A figure. `alt` describes it for someone who cannot see it: the data, and no conclusion."""

    alt: str
    x: Axis
    y: Axis
    marks: list[Dots | Line | Label]
    width: float = 8  # these two in centimeters, without the margins for the axes
    height: float = 5


class Image(_InProse, frozen=True):
    """An instructor's picture."""

    alt: str
    png: bytes
    width: float  # these two in centimeters
    height: float

    @property
    def width_in_pixels(self) -> int:
        return round(self.width / CENTIMETERS_PER_PIXEL)

    def __repr__(self) -> str:
        return f"Image({self.alt!r}, {crc32(self.png)})"


def figure_from(text: str) -> Figure | Image:
    return msgspec.json.decode(text, type=Figure | Image)


def point(*coordinates: Number | float) -> Point:
    x, y = map(float, coordinates)
    return round(x, 6), round(y, 6)


def ticks_between(low: float, high: float, step: float) -> list[float]:
    """The multiples of `step` from `low` to `high`, for an axis's ticks."""
    near = range(int(low // step), int(high // step) + 2)
    return [tick for k in near if low <= (tick := round(k * step, 9)) <= high]


def tick_step(span: float, most: int) -> float:
    """The least round step that covers `span` in at most `most` steps."""
    power = 10.0 ** floor(log10(span / most))
    return next(round(k * power, 12) for k in (1, 2, 5, 10) if k * power * most >= span)
