"""Each family's keys, worked out in floats by other libraries from the givens alone.

A family's function has its id for a name, without `pca-`. A choice is given as its indices.
"""

import pkgutil
from importlib import import_module

import numpy as np

from srmgen.exact.numbers import Number
from srmgen.exact.values import Array, Choice, Matrix

_MODULES = [import_module(f"independent.{found.name}") for found in pkgutil.iter_modules(__path__)]


def floats(value):
    if isinstance(value, Array):
        numbers = np.array([float(entry) for entry in value.entries])
        return numbers.reshape(value.shape) if isinstance(value, Matrix) else numbers
    if isinstance(value, Choice):
        return [value.options.index(pick) for pick in value.picks]
    return float(value) if isinstance(value, Number) else value


def keys_by_library(problem):
    givens = {name: floats(v) for name, v in problem.givens.items() if name not in problem.cosmetic}
    name = problem.id.removeprefix("pca-").replace("-", "_")
    [function] = {getattr(module, name) for module in _MODULES if hasattr(module, name)}
    return function(**givens)
