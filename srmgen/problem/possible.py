"""Which values a part's answer could take, so that no option is absurd."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from srmgen.exact.compare import compare
from srmgen.exact.numbers import Number, number
from srmgen.exact.values import Value, entries


@dataclass(frozen=True)
class Possible:
    """Limits on an answer. Those on size apply to each entry, and include their ends."""

    low: Number | int | None = None
    high: Number | int | None = None
    whole: bool = False
    among: Sequence[Value] = ()  # every possible answer, where there are few
    that: Callable[[Any], bool] | None = None  # a test of the whole answer
    # Only a named mistake is offered outside these ends: a good student rules them out unworked.
    likely: tuple[Number | int, Number | int] | None = None
    spread: float | None = None  # how far a wrong answer tends to be off; by default, by its size

    def holds(self, value: Value) -> bool:
        if self.among:
            return value in self.among
        return all(map(self._holds_entry, entries(value))) and (not self.that or self.that(value))

    def is_likely(self, value: Value) -> bool:
        ends = [end for end in (self.low, self.high, *(self.likely or ())) if end is not None]
        is_extreme = not self.whole and value in ends
        is_within = self.likely is None or Possible(*self.likely).holds(value)
        return not is_extreme and is_within and self.holds(value)

    def _holds_entry(self, entry: Number) -> bool:
        return (
            (self.low is None or compare(entry, number(self.low)) >= 0)
            and (self.high is None or compare(entry, number(self.high)) <= 0)
            and (not self.whole or entry.is_Integer)
        )


ANY = Possible()
NOT_NEGATIVE = Possible(0)
PROPORTION = Possible(0, 1)
SIGNED_UNIT = Possible(-1, 1)
COUNT = Possible(1, whole=True)
