"""The decorators that a family is written with."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, Self, TypeAlias, TypeVar, overload

from srmgen.problem.possible import ANY, Possible

if TYPE_CHECKING:
    from srmgen.problem.family import Family

T = TypeVar("T")
Formula: TypeAlias = Callable[[Any], Any]
_PERCENT = re.compile(r"(?<=[\d.)}]) ?(?:\\?[%％]|per ?cent\b)", re.I)


@dataclass(frozen=True)
class Mistake:
    """A named wrong way to do a part.

    Its formula returns the wrong value, a list of them, or None where it cannot happen.
    """

    name: str
    part: str
    feedback: str
    formula: Formula
    credit: Fraction = Fraction(0)
    harmless_in: tuple[str, ...] = ()
    sometimes: bool = False
    stacked_on: "Mistake | None" = None


@dataclass(frozen=True)
class Alternative:
    """Another right way to do a part, from other earlier answers."""

    part: str
    formula: Formula


@dataclass(frozen=True, eq=False)
class Part(Generic[T]):
    """One step of a problem. It is asked if it has a prompt and its formula gives a value."""

    name: str
    formula: Callable[[Any], T] = field(repr=False)
    prompt: str = ""
    work: str = ""
    points: int = 1
    possible: Possible | Callable[[Any], Possible] = ANY
    options: Callable[[Any], Sequence[str]] | None = None
    percent: bool = False

    @overload
    def __get__(self, problem: None, owner: type) -> Self: ...
    @overload
    def __get__(self, problem: "Family", owner: type) -> T: ...
    def __get__(self, problem: "Family | None", owner: type) -> Self | T:
        return self if problem is None else problem.value_of(self)

    def without_unit(self, answer: str) -> str:
        """Where the key is a number of percent, 7.5% means 7.5 and not 0.075."""
        return _PERCENT.sub("", answer) if self.percent else answer

    def mistake(
        self,
        feedback: str,
        *,
        name: str = "",
        credit: Fraction = Fraction(0),
        harmless_in: tuple[str, ...] = (),
        sometimes: bool = False,
    ) -> Callable[[Formula | Mistake], Mistake]:
        """Name a wrong way to do this part. Stack the decorator to share a formula among parts.

        `harmless_in` lists later parts that come out right in spite of the mistake. One that
        only `sometimes` shows in the answer is left out where it does not, and forces no redraw.
        """

        def define(formula: Formula | Mistake) -> Mistake:
            if isinstance(formula, Mistake):
                return replace(formula, part=self.name, feedback=feedback, stacked_on=formula)
            known_as = name or formula.__name__.replace("_", "-")
            return Mistake(known_as, self.name, feedback, formula, credit, harmless_in, sometimes)

        return define

    def alternative(self, formula: Formula) -> Alternative:
        """Add another right way to do this part, so that follow-through credits it too."""
        return Alternative(self.name, formula)


def part(
    prompt: str,
    *,
    work: str,
    points: int = 1,
    possible: Possible | Callable[[Any], Possible] = ANY,
    options: Callable[[Any], Sequence[str]] | None = None,
    percent: bool = False,
) -> Callable[[Callable[[Any], T]], Part[T]]:
    """Make a method an answerable step. `prompt` and `work` are prose, like the stem.

    A prompt must make sense with only the stem before it, since a part can be asked alone.
    `possible` limits the options made for it; `options` words those of a choice among letters.
    """
    return lambda formula: Part(
        formula.__name__, formula, prompt, work, points, possible, options, percent
    )


def step(formula: Callable[[Any], T]) -> Part[T]:
    """Make a method a value that is not asked for, but that a student may round on the way."""
    return Part(formula.__name__, formula)
