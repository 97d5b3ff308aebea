"""Mark the parts of one problem: follow-through, rounding on the way, and named mistakes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from srmgen.exact.compare import SCALE, floor_of
from srmgen.exact.numbers import fraction
from srmgen.exact.reading import Reading
from srmgen.exact.values import Value, Vector, entries, shape
from srmgen.grading.verdict import Match, judge, match, too_few_places
from srmgen.problem import Family
from srmgen.problem.closeness import entry_gaps
from srmgen.problem.family import WrongAnswer
from srmgen.problem.part import Formula, Mistake
from srmgen.problem.precision import drift

Status: TypeAlias = Literal[
    "correct", "follow-through", "imprecise", "mistake", "incorrect", "unreadable", "blank"
]

_FOLLOWS = "This is right, given your earlier answer."
_BEST_FIRST: tuple[Match, ...] = ("correct", "imprecise")


@dataclass(frozen=True, slots=True)
class Outcome:
    status: Status
    message: str = ""
    reading: Reading | None = None
    mistake: Mistake | None = None


def mark_problem(
    problem: Family, keys: Mapping[str, Value], answers: Mapping[str, str], places: int
) -> dict[str, Outcome]:
    """The outcome of each part in `keys`, from the answers typed under the same names."""
    marker = _Marker(problem, places)
    return {name: marker.mark(name, key, answers.get(name, "")) for name, key in keys.items()}


class _Marker:
    """Goes through one student's parts in order, remembering what can be built on."""

    def __init__(self, problem: Family, places: int) -> None:
        self.problem = problem
        self.places = places
        self.right: dict[str, Value] = {}
        self.wrong: dict[str, Value] = {}
        self.unexplained: list[Value] = []  # wrong answers that may have been made up

    def mark(self, name: str, key: Value, answer: str) -> Outcome:
        verdict = judge(key, self.problem.parts[name].without_unit(answer), self.places)
        outcome = Outcome(verdict.status, verdict.message, verdict.reading)
        reading = verdict.reading
        if reading is None:
            return outcome
        if outcome.status != "correct":
            try:
                outcome = self._second_look(name, key, reading, outcome)
            except ArithmeticError as error:
                return Outcome("unreadable", f"This could not be marked: it is {error}.")
        if outcome.status == "correct":
            self.right[name] = reading.value
        elif shape(reading.value) == shape(key) and not self._is_zero(reading.value):
            is_explained = outcome.status != "incorrect"
            if is_explained or not _is_axis(reading.value):
                self.wrong[name] = reading.value
                self.unexplained += [] if is_explained else [reading.value]
        return outcome

    def _second_look(self, name: str, key: Value, reading: Reading, first: Outcome) -> Outcome:
        routes = self.problem.routes(name)
        is_near = self._match(reading, self.problem, routes, key) == "correct"
        # At few places, the allowance for rounding can be wide enough to reach a mistake.
        if is_near and not self._is_a_known_mistake(name, reading):
            return Outcome("correct", reading.note, reading)
        is_rounded = any(value != self.problem.keys[n] for n, value in self.right.items())
        if is_rounded and self._follows(reading, self.right, routes) == "correct":
            return Outcome("correct", reading.note, reading)
        earlier = self.right | self.wrong
        follows = self._follows(reading, earlier, routes) if self.wrong else "incorrect"
        if follows == "correct":
            return Outcome("follow-through", _FOLLOWS, reading)
        if "imprecise" in (first.status, follows):
            return Outcome("imprecise", too_few_places(self.places), reading)
        if mistake := self._diagnose(name, reading, earlier):
            return Outcome("mistake", reading.note, reading, mistake)
        return first

    def _is_a_known_mistake(self, name: str, reading: Reading) -> bool:
        key = self.problem.keys[name]
        values = (wrong.value for wrong in self.problem.wrong_answers[name] if wrong.value != key)
        return any(match(reading, value, self.places) == "correct" for value in values)

    def _follows(self, reading: Reading, pins: Mapping[str, Value], routes: list[Formula]) -> Match:
        own = self.problem.pinned(pins)
        found = {
            self._match(reading, own, [route], value)
            for route in routes
            for value in own.attempt(route)
            if not self._is_trivial(value)
        }
        return next((best for best in _BEST_FIRST if best in found), "incorrect")

    def _match(
        self, reading: Reading, problem: Family, routes: list[Formula], value: Value
    ) -> Match:
        """`match`, allowing for rounding on the way where that could make the difference."""
        found = match(reading, value, self.places)
        if found == "correct" or not any(entry.has_decimal for entry in reading.entries):
            return found
        if shape(reading.value) != shape(value):
            return found
        # Working out the drift is costly, and it never comes near ten thousand units.
        if max(entry_gaps(reading.value, value)) * 10**self.places > 10_000 * SCALE:
            return found
        return match(reading, value, self.places, drift(problem, routes, value, self.places))

    def _diagnose(
        self, name: str, reading: Reading, earlier: Mapping[str, Value]
    ) -> Mistake | None:
        candidates = list(self.problem.wrong_answers[name])
        if self.wrong:
            own = self.problem.pinned(earlier)
            candidates += (
                WrongAnswer(mistake, value)
                for mistake in own.mistakes
                if mistake.part == name
                for value in own.attempt(mistake.formula)
                if not self._is_trivial(value)
            )
        # An instructor's own givens can make a mistake come out right; it then explains nothing.
        candidates = [wrong for wrong in candidates if wrong.value != self.problem.keys[name]]
        for wrong in candidates:
            if match(reading, wrong.value, self.places) == "correct":
                return wrong.mistake
        # Someone who makes a mistake may round on the way too, or give too few places.
        for wrong in candidates:
            slack = tuple(
                fraction(abs(floor_of(entry)) // 1000 + 5 * SCALE // 10**self.places, SCALE)
                for entry in entries(wrong.value)
            )
            if match(reading, wrong.value, self.places, slack) != "incorrect":
                return wrong.mistake
        return None

    def _is_zero(self, value: Value) -> bool:
        """Whether `value` is zero, or so near it that the precision would hide all later work."""
        sizes = [abs(floor_of(entry)) * 10**self.places for entry in entries(value)]
        return bool(sizes) and max(sizes) < 10 * SCALE

    def _is_trivial(self, result: Value) -> bool:
        """A vector times 1 takes no work. Nor does a zero, unless a dot product's terms cancel."""
        wrong = self.wrong.values()
        if isinstance(result, Vector) and self._copies_a_given(result):
            return any(value in (1, -1) for value in self.unexplained)
        is_dot_product = not shape(result) and all(isinstance(v, Vector) and all(v) for v in wrong)
        return self._is_zero(result) and not is_dot_product

    def _copies_a_given(self, result: Vector) -> bool:
        return any(given in (result, -result) for given in self.problem.givens.values())


def _is_axis(answer: Value) -> bool:
    """Building on a vector such as (0, 1) would only copy printed numbers."""
    return isinstance(answer, Vector) and [e for e in answer if e] in ([1], [-1])
