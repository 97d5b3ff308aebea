"""One worked problem."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from srmgen.assignment.bank import DIFFICULTIES, Entry, one_of
from srmgen.assignment.dealing import random_seed, record_of
from srmgen.assignment.record import ProblemRecord
from srmgen.errors import located
from srmgen.exact.plain import decimal, plain
from srmgen.exact.values import Value
from srmgen.families import forms_of
from srmgen.problem import Rng
from srmgen.problem.drawing import Recipe, draw_problem
from srmgen.problem.givens import under_known_names
from srmgen.problem.precision import DEFAULT_PLACES
from srmgen.render.views import SolutionView, problem_view, solution_view


@dataclass(frozen=True)
class Solution:
    """A problem with its keys and working."""

    record: ProblemRecord
    seed: int | None  # None if nothing was drawn

    @property
    def given(self) -> dict[str, str]:
        return self.record.given

    @property
    def keys(self) -> dict[str, str]:
        """Each part's exact key, as plain text."""
        return {part.name: part.key for part in self.record.parts}

    @property
    def values(self) -> dict[str, Value]:
        """Each part's key: a sympy number, or a vector or matrix of them."""
        return self.record.problem.keys

    @property
    def _view(self) -> SolutionView:
        return solution_view(self.record, problem_view(self.record, 1, self.record.decimals))

    def as_dict(self) -> dict[str, Any]:
        """What `solve --json` prints. Prose is Markdown with TeX math."""
        record = self.record
        view = self._view
        parts = [
            {
                "name": part.name,
                "key": part.key,
                "decimal": decimal(self.values[part.name], record.decimals),
                "points": int(part.points),
                "prompt": question.prompt,
                "work": worked.work,
                "mistakes": [
                    {
                        "name": w.mistake.name,
                        "value": plain(w.value),
                        "feedback": w.mistake.feedback,
                    }
                    for w in record.problem.wrong_answers[part.name]
                    if w.value != self.values[part.name]
                ],
            }
            for part, (question, worked) in zip(record.parts, view.parts, strict=True)
        ]
        return {
            "family": record.family,
            "seed": self.seed,
            "given": record.given,
            "decimals": record.decimals,
            "stem": view.problem.stem,
            "parts": parts,
            "check": view.check,
            "trap": view.trap,
        }

    def as_text(self, width: int = 88) -> str:
        """What `solve` prints."""
        from srmgen.render.terminal import Terminal

        view = self._view
        show = Terminal().laid_out
        blocks = [view.title, show(view.problem.stem, "", width)]
        for question, worked in view.parts:
            prompt = show(f"({question.label[-1]}) {question.prompt}", "", width)
            work = show(f"{worked.work}\n\nAnswer: {worked.key}", "    ", width)
            blocks.append(f"{prompt}\n{work}")
        blocks += [show(f"Check. {view.check}", "", width), show(f"Trap. {view.trap}", "", width)]
        return "\n\n".join(blocks)


def solve(
    family: str,
    given: Mapping[str, object] | None = None,
    *,
    seed: int | None = None,
    variables: int | None = None,
    difficulty: str = "easy",
    form: str | None = None,
) -> Solution:
    """Work a problem of `family`. Givens are typed as answers are; without them it is drawn."""
    forms = forms_of(family)
    texts = {name: str(value) for name, value in (given or {}).items()}
    with located(family):
        hard = one_of("difficulty", difficulty, DIFFICULTIES) == "hard"
        recipe = Recipe(forms, variables, hard, form, under_known_names(forms, texts))
        if problem := recipe.fixed_problem():
            seed = None
        else:
            seed = random_seed() if seed is None else seed
            problem = draw_problem(recipe, Rng.keyed(seed, family))
    return Solution(record_of(problem, 1, DEFAULT_PLACES, Entry(family)), seed)
