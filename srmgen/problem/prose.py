"""Fill a family's prose with a problem's numbers. The result is Markdown with TeX math."""

from dataclasses import dataclass
from functools import cache, partial
from inspect import cleandoc
from typing import Any

import jinja2

from srmgen.exact.numbers import Number, tidy
from srmgen.exact.tex import fraction_tex, tex
from srmgen.exact.values import Array, Choice, map_entries
from srmgen.problem import working
from srmgen.problem.family import Family

# TeX is full of braces: with Jinja's own delimiters, \frac{{a}}{2} would silently lose a pair.
DELIMITERS: dict[str, Any] = {
    "variable_start_string": "<<",
    "variable_end_string": ">>",
    "block_start_string": "<%",
    "block_end_string": "%>",
    "comment_start_string": "<#",
    "comment_end_string": "#>",
}
_HELPERS = {
    helper.__name__: helper
    for helper in (
        *(working.added, working.dot, working.operand, working.over, working.product),
        *(working.scaled, working.series, working.square, working.squares),
        *(
            working.standardizing,
            working.table,
            working.literal,
            working.linear,
            fraction_tex,
            tex,
            zip,
            range,
        ),
    )
}


@dataclass(frozen=True)
class Prose:
    """The words of one problem."""

    problem: Family
    places: int

    def fill(self, source: str) -> str:
        if "<<" not in source and "<%" not in source:
            return cleandoc(source)
        return _filled(source, self.problem, self.places)


def _filled(source: str, problem: Family, places: int) -> str:
    template = _template(source)
    context = template.new_context(_Names(problem, places), shared=True)  # type: ignore[arg-type]
    return "".join(template.root_render_func(context)).strip()


class _Names:
    """Looks names up on the problem only when the prose uses them."""

    def __init__(self, problem: Family, places: int) -> None:
        self.problem = problem
        self.helpers = _HELPERS | {
            "worked": partial(working.worked, places=places, exact=not problem.calculator),
            "decimals": partial(working.decimals, places=places),
        }

    def __contains__(self, name: str) -> bool:
        return (
            name in self.problem.kinds or name in self.helpers or hasattr(type(self.problem), name)
        )

    def __getitem__(self, name: str) -> Any:
        is_own = name in self.problem.kinds or hasattr(type(self.problem), name)
        return getattr(self.problem, name) if is_own else self.helpers[name]


def _as_text(value: object) -> object:
    if isinstance(value, Number | Array | Choice):
        return tex(map_entries(value, tidy))
    return value


_ENVIRONMENT = jinja2.Environment(
    undefined=jinja2.StrictUndefined, finalize=_as_text, optimized=False, **DELIMITERS
)


@cache
def _template(source: str) -> jinja2.Template:
    return _ENVIRONMENT.from_string(cleandoc(source))
