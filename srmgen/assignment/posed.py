"""A stored problem together with the family that words and works it today."""

import re
from collections import deque
from collections.abc import Mapping
from decimal import Decimal
from functools import cached_property
from typing import Any

import msgspec

from srmgen.assignment.exam_wording import as_an_order, as_given_facts
from srmgen.assignment.record import PartRecord, ProblemRecord
from srmgen.assignment.stored_keys import is_key, read_stored_key
from srmgen.assignment.wording import Wording
from srmgen.course import Forms, forms_of
from srmgen.errors import located, require
from srmgen.exact.plain import plain
from srmgen.exact.values import Choice, NoKey, Value, entries
from srmgen.problem import Family
from srmgen.problem.givens import choose_form, read_givens
from srmgen.problem.multiple_choice import LETTERS
from srmgen.problem.part import Mistake, spaced
from srmgen.problem.prose import Prose

_THIS_IS = re.compile(r"^(?:Th(?:is|at) is|(Th[eo]se are))\b")
_USUAL_WORDING = Wording()

_WORKED_OUT = ("problem", "rebuilt", "prose", "outdated", "keys")
# Working takes ten times the memory of a record, so only the latest problems keep theirs.
MOST_WORKED = 1200
_worked: deque["PosedProblem"] = deque()


class PosedProblem:
    """A `record`, and what is worked out from it. `own` has the families that do not ship.

    A problem that was just `drawn` spares reading its givens back.
    """

    def __init__(
        self, record: ProblemRecord, own: Mapping[str, Forms] = {}, drawn: Family | None = None
    ) -> None:
        self.record, self._own = record, own
        self.family, self.given, self.parts = record.family, record.given, record.parts
        self.decimals, self.code = record.decimals, record.code
        self._wording = record.wording or _USUAL_WORDING
        if drawn:
            self.problem = drawn
            self._note_as_worked()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PosedProblem) and self.record == other.record

    def __repr__(self) -> str:
        return f"PosedProblem({self.family!r}, {self.given!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return PosedProblem, (self.record,)  # an instructor's classes cannot be pickled

    def among(self, own: Mapping[str, Forms]) -> "PosedProblem":
        """This problem, joined again to the families that it lost if it came from a worker."""
        return self if self._own else PosedProblem(self.record.compact(), own)

    def changed(self, **fields: Any) -> "PosedProblem":
        """A copy of this problem, with other values in some fields of its record."""
        record = msgspec.structs.replace(self.record, **fields)
        return PosedProblem(record, self._own, vars(self).get("problem"))

    @cached_property
    def problem(self) -> Family:
        form = choose_form(forms_of(self.family, self._own), list(self.given))
        self._note_as_worked()
        return self._wording.with_names(form(**read_givens(form, self.given)))

    def _note_as_worked(self) -> None:
        _worked.append(self)
        if len(_worked) > MOST_WORKED:
            oldest = vars(_worked.popleft())
            for name in _WORKED_OUT:
                oldest.pop(name, None)

    @cached_property
    def prose(self) -> Prose:
        return Prose(self.problem, self.decimals)

    @property
    def stem(self) -> str:
        stem = self._filled(self._wording.stem, self.problem.stem)
        if self.record.exam_style:
            return as_given_facts(stem)
        asked = (part.name for part in self.parts if part.name in self.problem.keys)
        reminders = (str(rule) for rule in self.problem.rules_behind(asked) if rule.remind)
        return "\n\n".join([stem, *reminders])

    def prompt(self, name: str) -> str:
        prompt = self._filled(self._wording.prompts.get(name, ""), self.problem.parts[name].prompt)
        if self.record.exam_style:
            return as_an_order(prompt, is_a_number=bool(entries(self.problem.keys[name])))
        return prompt

    def _filled(self, reworded: str, usual: str) -> str:
        if reworded:
            return Prose(self.problem, self.decimals, from_bank=True).fill(reworded)
        return self.prose.fill(usual)

    @cached_property
    def rebuilt(self) -> Family | None:
        """The problem built from its givens; None if its family is missing or cannot work them."""
        try:
            return self.problem if self.problem.keys else None
        except Exception:  # whatever today's family does, the stored keys must still decide
            return None

    @property
    def can_be_asked(self) -> bool:
        """Whether the family still has the words of the problem and of each of its parts."""
        return self.rebuilt is not None and all(p.name in self.rebuilt.keys for p in self.parts)

    @cached_property
    def outdated(self) -> frozenset[str]:
        """The parts for which the family no longer gives the stored key."""
        computed = self.rebuilt.keys if self.rebuilt else {}
        return frozenset(
            part.name
            for part in self.parts
            if part.name not in computed
            or not any(
                is_key(part.exact or part.key, v) for v in self.problem.right_answers(part.name)
            )
        )

    @cached_property
    def keys(self) -> dict[str, Value]:
        """The stored keys as values. They decide marks, even if the family now computes others."""
        return {part.name: self._key_of(part) for part in self.parts}

    def _key_of(self, part: PartRecord) -> Value:
        with located(part.label):
            if part.by_hand:
                today = self.rebuilt.keys.get(part.name) if self.rebuilt else None
                return today if isinstance(today, NoKey) else NoKey()
            if part.options:
                letters = tuple(LETTERS[: len(part.options)])
                require(part.key in letters, "the key is not the letter of an option.")
                return Choice((part.key,), letters)
            computed = self.rebuilt.keys.get(part.name) if self.rebuilt else None
            is_as_computed = computed is not None and plain(computed) == part.key
            return computed if is_as_computed else read_stored_key(part.key, computed)

    @property
    def title(self) -> str:
        return self._wording.title or (self.rebuilt.title if self.rebuilt else self.family)

    @property
    def topic(self) -> str:
        return self.rebuilt.topic if self.rebuilt else Family.topic

    def part_title(self, name: str) -> str:
        part = self.rebuilt.parts.get(name) if self.rebuilt else None
        return part.title if part and part.title else spaced(name)

    def mistake_behind(self, part: PartRecord, index: int) -> Mistake | None:
        """The mistake that produces this wrong option, if any."""
        if part.name in self.outdated:
            return None
        option = part.options[index]
        made = (wrong.mistake for wrong in self.problem.wrong_answers[part.name])
        return next((m for m in made if (m.name, m.part) == (option.mistake, option.made_in)), None)

    def explanation(self, mistake: Mistake) -> str:
        """A mistake's feedback. In a bank it may print the problem's numbers."""
        return self.prose.fill(mistake.feedback) if self.problem.is_from_bank else mistake.feedback

    def feedback_on(self, mistake: Mistake, name: str) -> str:
        """What to say of an answer to part `name`, which may lie some steps after the mistake."""
        if mistake.part == name:
            return self.explanation(mistake)
        letters = (f" in part ({p.label[-1]})" for p in self.parts if p.name == mistake.part)
        step = self.part_title(mistake.part) + next(letters, "")
        there = _THIS_IS.sub(
            lambda found: "Your values there are" if found[1] else "Your value there is",
            self.explanation(mistake),
        )
        return f"This follows from a mistake in an earlier step, finding {step}. {there}"

    def printed_numbers(self) -> list[tuple[str, str]]:
        """The givens and options that make this problem differ from another, by name."""
        givens = [item for item in self.given.items() if item[0] not in self.problem.cosmetic]
        return givens + [
            (part.name, option.value) for part in self.parts for option in part.options
        ]

    @property
    def points(self) -> Decimal:
        return self.record.points
