"""Make the pages of one format."""

import base64
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import markupsafe

from srmgen.assignment.bank import Bank
from srmgen.assignment.spreading import on_every_core
from srmgen.problem.templating import DELIMITERS
from srmgen.render.markup import Markup
from srmgen.render.templates import Templates, built_in_folder
from srmgen.workers import core_count

# Each format's folder under templates/, and the suffix of its templates.
TEMPLATE_SUFFIXES = {"pdf": "typ", "html": "html", "tex": "tex"}
_GROUPS_AHEAD = 8  # for each core, so that one long document leaves no core idle
T = TypeVar("T")
R = TypeVar("R")


class Page(NamedTuple):
    name: str  # of the file
    template: str
    values: dict[str, Any]


class Draft(NamedTuple):
    """A filled page. It is the finished file, unless its format is compiled."""

    name: str
    template: str
    source: bytes


class Printer:
    def __init__(
        self, name: str, overrides: Path | None = None, missing: Iterable[str] = ()
    ) -> None:
        self.name, self.overrides = name, overrides
        self.markup = _markup(name, overrides)
        self.markup.missing = frozenset(missing)
        options = {} if name == "html" else DELIMITERS
        self._templates = Templates([name], self.markup, overrides, **options)
        self._templates.environment.globals["math_font"] = math_font

    def __reduce__(self) -> tuple[Any, ...]:
        return Printer, (self.name, self.overrides, self.markup.missing)

    def render(self, page: str, **values: Any) -> bytes:
        return self._compiled(self.draft(Page("", page, values)))

    def render_in_pieces(self, page: Page) -> Iterator[bytes]:
        """A page of a format that is not compiled, which may be too long to hold at once."""
        pieces = self._templates.fill_in_pieces(self._template(page.template), page.values)
        return map(self.markup.finish, pieces)

    def draft(self, page: Page) -> Draft:
        name, template, values = page
        return Draft(name, template, self.markup.finish(self.fill(template, values)))

    def drafts(
        self, bank: Bank, pages_of: Callable[[T], list[Page]], items: Sequence[T]
    ) -> Iterator[list[Draft]]:
        """The drafts of each item, in order."""
        return self.each(bank, partial(self._drafts_of, pages_of), items)

    def each(self, bank: Bank, work: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
        """Do `work` on each item: on every core, unless compiling keeps the others busy."""
        return map(work, items) if self.markup.is_compiled else on_every_core(bank, work, items)

    def _drafts_of(self, pages_of: Callable[[T], list[Page]], item: T) -> list[Draft]:
        return list(map(self.draft, pages_of(item)))

    def files(self, groups: Iterable[list[Draft]]) -> Iterator[dict[str, bytes]]:
        """The files of each group of drafts by name, in order, compiled on every core."""
        if not self.markup.is_compiled:
            yield from ({draft.name: draft.source for draft in group} for group in groups)
            return
        from concurrent.futures import Future, ThreadPoolExecutor

        pending: deque[dict[str, Future[bytes]]] = deque()

        def earliest() -> dict[str, bytes]:
            return {name: future.result() for name, future in pending.popleft().items()}

        with ThreadPoolExecutor(core_count()) as pool:
            for group in groups:
                pending.append({draft.name: pool.submit(self._compiled, draft) for draft in group})
                if len(pending) > _GROUPS_AHEAD * core_count():
                    yield earliest()
            while pending:
                yield earliest()

    def fill(self, page: str, values: dict[str, Any]) -> str:
        return self._templates.fill(self._template(page), values)

    def heights_in(self, page: str, values: dict[str, Any]) -> list[float]:
        source = self.fill(page, values)
        with self._templates.blaming_overrides(self._template(page)):
            return self.markup.heights_in(source)

    def _compiled(self, draft: Draft) -> bytes:
        with self._templates.blaming_overrides(self._template(draft.template)):
            return self.markup.compile(draft.source)

    def _template(self, page: str) -> str:
        return f"{page}.{TEMPLATE_SUFFIXES[self.name]}"


def _markup(name: str, overrides: Path | None) -> Markup:
    # Each format's libraries are imported only when it is asked for.
    if name == "pdf":
        from srmgen.render.pdf import Typst

        return Typst(overrides)
    if name == "html":
        from srmgen.render.html import Html

        return Html()
    from srmgen.render.latex import Latex

    return Latex()


@cache
def math_font() -> markupsafe.Markup:
    data = (built_in_folder() / "html" / "math.woff2").read_bytes()
    return markupsafe.Markup(base64.b64encode(data).decode())
