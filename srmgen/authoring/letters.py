"""Keys for prompts that list their own options under letters."""

from collections.abc import Iterable

from srmgen.exact.values import Choice
from srmgen.problem.multiple_choice import LETTERS


def letter_of(name: str, names: Iterable[str]) -> Choice:
    """The letter of `name`, where the options A to E are `names` in order."""
    return Choice.at(list(names).index(name), LETTERS)
