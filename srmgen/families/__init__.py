"""The families that ship, by id."""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import TypeAlias

from srmgen.errors import unknown
from srmgen.problem import Family

Forms: TypeAlias = tuple[type[Family], ...]
_PACKAGES = (
    "pca",
    "learning",
    "regression",
    "model_choice",
    "glm",
    "time_series",
    "trees",
    "clustering",
    "concepts",
)


def by_id(forms: Iterable[type[Family]]) -> dict[str, Forms]:
    families: dict[str, Forms] = {}
    for form in forms:
        families[form.id] = (*families.get(form.id, ()), form)
    return families


@cache
def _places() -> dict[str, str]:
    """Each topic lists its ids as "module: Form Form", so that a bank imports only what it uses."""
    topics = (import_module(f"{__name__}.{topic}") for topic in _PACKAGES)
    return {name: f"{t.__name__}.{place}" for t in topics for name, place in t.FAMILIES.items()}


@cache
def _shipped(family_id: str) -> Forms:
    module, _, classes = _places()[family_id].partition(":")
    return tuple(getattr(import_module(module), name) for name in classes.split())


def all_families() -> dict[str, Forms]:
    """Each family's forms, in teaching order."""
    return {family_id: _shipped(family_id) for family_id in _places()}


def forms_of(family_id: str, own: Mapping[str, Forms] = {}) -> Forms:
    """An instructor's `own` family comes first, so that no later release can take its id."""
    if family_id not in own and family_id not in _places():
        raise unknown("family", family_id, [*own, *_places()])
    return own.get(family_id) or _shipped(family_id)
