"""The decimals that an LMS accepts for a key, or takes for a named mistake."""

from functools import lru_cache
from typing import NamedTuple

from srmgen.assignment.record import ProblemRecord
from srmgen.exact.compare import SCALE, floor_of, rounded_units
from srmgen.exact.numbers import fraction
from srmgen.exact.plain import decimal_number
from srmgen.exact.values import entries, shape
from srmgen.problem.part import Mistake
from srmgen.problem.precision import drift

_MISTAKE_MARGIN = 4  # drawn mistakes are over ten units apart, so theirs cannot overlap
MAX_DIGITS = 12  # a longer wrong number is not listed: nobody types it


class Target(NamedTuple):
    """An interval with its ends, in units of the last place. Its properties are plain decimals."""

    units: int
    margin: int
    places: int

    @property
    def value(self) -> str:
        return self._decimal(self.units)

    @property
    def tolerance(self) -> str:
        return self._decimal(self.margin)

    @property
    def padded_tolerance(self) -> str:
        """For a system that compares in floats, and so may leave out the ends."""
        return self._replace(margin=100 * self.margin + 1, places=self.places + 2).tolerance

    @property
    def low(self) -> str:
        return self._decimal(self.units - self.margin)

    @property
    def high(self) -> str:
        return self._decimal(self.units + self.margin)

    def meets(self, other: "Target") -> bool:
        return abs(self.units - other.units) <= self.margin + other.margin

    def _decimal(self, units: int) -> str:
        return _decimal(units, self.places)


@lru_cache(maxsize=4096)
def _decimal(units: int, places: int) -> str:
    return decimal_number(fraction(units, 10**places), places)


class Targets(NamedTuple):
    """For one typed part, entry by entry."""

    key: list[Target]
    mistakes: list[tuple[Mistake, list[Target]]]

    @property
    def tell_mistakes_from_key(self) -> bool:
        return not any(all(map(Target.meets, self.key, wrong)) for _, wrong in self.mistakes)


def targets_of(record: ProblemRecord, name: str) -> Targets:
    """The key's interval holds every decimal of the stated places that `grade` calls correct."""
    problem, places = record.problem, record.decimals
    key, unit = problem.keys[name], SCALE // 10**places
    accepted = []
    for entry, slack in zip(
        entries(key), drift(problem, problem.routes(name), key, places), strict=True
    ):
        units, excess = divmod(floor_of(entry) + unit // 2, unit)
        reach = abs(excess - unit // 2) + floor_of(slack)
        accepted.append(Target(units, max(1, -(-reach // unit)), places))
    mistakes = []
    for wrong in problem.wrong_answers[name]:
        if shape(wrong.value) == shape(key) and wrong.value != key:
            rounded = [rounded_units(entry, places) for entry in entries(wrong.value)]
            if max(map(abs, rounded)) < 10**MAX_DIGITS:
                mistakes.append(
                    (wrong.mistake, [Target(u, _MISTAKE_MARGIN, places) for u in rounded])
                )
    return Targets(accepted, mistakes)
