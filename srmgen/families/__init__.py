"""The families that ship, by id."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import TypeAlias

from srmgen.errors import unknown
from srmgen.problem import Family

Forms: TypeAlias = tuple[type[Family], ...]


def by_id(forms: Iterable[type[Family]]) -> dict[str, Forms]:
    families: dict[str, Forms] = {}
    for form in forms:
        families[form.id] = (*families.get(form.id, ()), form)
    return families


@cache
def all_families() -> dict[str, Forms]:
    """Each family's forms, in teaching order."""
    from srmgen.families import clustering, glm, pca, trees

    return by_id(form for topic in (pca, glm, trees, clustering) for form in topic.FORMS)


def forms_of(family_id: str, own: Mapping[str, Forms] = {}) -> Forms:
    """An instructor's `own` family comes first, so that no later release can take its id."""
    if forms := own.get(family_id) or all_families().get(family_id):
        return forms
    raise unknown("family", family_id, [*own, *all_families()])
