"""Jinja, set up for filling the same few templates many times."""

from types import FunctionType, MethodType
from typing import Any

import jinja2
from jinja2.runtime import Context

# TeX is full of braces: with Jinja's own delimiters, \frac{{a}}{2} would silently lose a pair.
DELIMITERS: dict[str, Any] = {
    "variable_start_string": "<<",
    "variable_end_string": ">>",
    "block_start_string": "<%",
    "block_end_string": "%>",
    "comment_start_string": "<#",
    "comment_end_string": "#>",
}


class _Context(Context):
    def call(self, function: Any, /, *arguments: Any, **named: Any) -> Any:
        # Jinja's search for what else to pass takes longer than most of our functions do.
        if type(function) in (FunctionType, MethodType) and not hasattr(function, "jinja_pass_arg"):
            named.pop("_loop_vars", None)
            named.pop("_block_vars", None)
            return function(*arguments, **named)
        return super().call(function, *arguments, **named)


def environment(loader: jinja2.BaseLoader, finalize: Any, **options: Any) -> jinja2.Environment:
    made = jinja2.Environment(
        loader=loader,
        undefined=jinja2.StrictUndefined,
        finalize=finalize,
        auto_reload=False,
        cache_size=-1,
        **options,
    )
    made.context_class = _Context
    return made
