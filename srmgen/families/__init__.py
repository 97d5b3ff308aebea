"""The families that ship, by id."""

from functools import cache

from srmgen.errors import unknown
from srmgen.problem import Family


@cache
def all_families() -> dict[str, tuple[type[Family], ...]]:
    """Each family's forms, in teaching order."""
    from srmgen.families import pca

    families: dict[str, tuple[type[Family], ...]] = {}
    for form in pca.FORMS:
        families[form.id] = (*families.get(form.id, ()), form)
    return families


def forms_of(family_id: str) -> tuple[type[Family], ...]:
    if family_id not in all_families():
        raise unknown("family", family_id, all_families())
    return all_families()[family_id]
