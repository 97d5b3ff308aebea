"""How a long task reports its progress."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")
R = TypeVar("R")


class Progress(Protocol):
    """Yields `items`, and may show how far it has got under `label`."""

    def __call__(self, items: Sequence[T], label: str) -> Iterable[T]: ...


def no_progress(items: Sequence[T], label: str) -> Iterable[T]:
    return items


def tracked(
    results: Iterable[R], items: Sequence[T], label: str, progress: Progress
) -> Iterator[R]:
    """The `results` of `items`, with progress shown as each arrives."""
    return (result for _, result in zip(progress(items, label), results, strict=True))
