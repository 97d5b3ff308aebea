"""Students who work each family on a pocket calculator, from its printed text alone.

A family's function has its id for a name, without `pca-`. It takes a `Student` and the givens, and
writes each part. It shares no arithmetic with the engine that marks it.
"""

import pkgutil
from contextlib import suppress
from importlib import import_module

import numpy as np
from independent import keys_by_library

from by_hand.student import Stuck
from srmgen.exact.numbers import Number
from srmgen.exact.values import Array, Choice, Matrix

_MODULES = [import_module(f"by_hand.{found.name}") for found in pkgutil.iter_modules(__path__)]


def worked_by(student, problem):
    """The student's answers by part. A pick that takes no arithmetic comes from a library."""

    def keyed_in(value):
        if isinstance(value, Array):
            numbers = np.array([keyed_in(entry) for entry in value.entries], dtype=object)
            return numbers.reshape(value.shape) if isinstance(value, Matrix) else numbers
        return student.enter(str(value.evalf(40))) if isinstance(value, Number) else value

    student.boxes = problem.keys
    givens = {n: keyed_in(v) for n, v in problem.givens.items() if n not in problem.cosmetic}
    name = problem.id.removeprefix("pca-").replace("-", "_")
    picks = [part for part, key in problem.keys.items() if isinstance(key, Choice)]
    if picks != list(problem.keys):
        [function] = {getattr(module, name) for module in _MODULES if hasattr(module, name)}
        with suppress(Stuck):
            function(student, **givens)
    if not student.slips_in and (left := [part for part in picks if part not in student.answers]):
        by_library = keys_by_library(problem)
        for part in left:
            student.pick(part, *np.ravel(by_library[part]))
    return student.answers
