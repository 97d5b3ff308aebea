"""Fill a family's prose with a problem's numbers. The result is Markdown with TeX math."""

from functools import cache, partial
from inspect import cleandoc
from typing import Any, cast

import jinja2
from jinja2.sandbox import SandboxedEnvironment

from srmgen.exact.numbers import Number
from srmgen.exact.tex import fraction_tex, tex
from srmgen.exact.values import Array, Choice, tidied
from srmgen.problem import working
from srmgen.problem.family import Family
from srmgen.problem.templating import DELIMITERS, environment

_HELPERS = {
    helper.__name__: helper
    for helper in (
        *(
            working.added,
            working.averaged,
            working.dot,
            working.operand,
            working.over,
            working.product,
        ),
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


class Prose:
    """The words of one problem."""

    def __init__(self, problem: Family, places: int) -> None:
        self._problem = problem
        self._own = _names_of(cast(Any, type(problem)))
        self._helpers = _helpers(places, problem.calculator)
        self._is_shipped = type(problem).__module__.startswith("srmgen.families.")

    def fill(self, source: str) -> str:
        template = _template(source, self._is_shipped)
        if isinstance(template, str):
            return template
        # A shared context takes this object as its mapping, so a name is looked up only when used.
        context = template.new_context(cast(Any, self), shared=True)
        return "".join(template.root_render_func(context)).strip()

    def __contains__(self, name: str) -> bool:
        return name in self._own or name in self._helpers

    def __getitem__(self, name: str) -> Any:
        return getattr(self._problem, name) if name in self._own else self._helpers[name]


@cache
def _names_of(form: Any) -> frozenset[str]:
    return frozenset([*form.kinds, *dir(form)])


@cache
def _helpers(places: int, calculator: bool) -> dict[str, Any]:
    def worked(*steps: Any, exact: bool = not calculator, places: int = places) -> str:
        return working.worked(*steps, places=places, exact=exact)

    return _HELPERS | {"worked": worked, "decimals": partial(working.decimals, places=places)}


def _as_text(value: object) -> object:
    if type(value) is not str and isinstance(value, _VALUES):
        return tex(tidied(value))
    return value


_VALUES = (Number, Array, Choice)


@cache
def _environment(is_shipped: bool) -> jinja2.Environment:
    kind = jinja2.Environment if is_shipped else SandboxedEnvironment
    return environment(kind, None, _as_text, optimized=False, **DELIMITERS)


@cache
def _template(source: str, is_shipped: bool) -> jinja2.Template | str:
    if "<<" not in source and "<%" not in source:
        return cleandoc(source)
    return _environment(is_shipped).from_string(cleandoc(source))
