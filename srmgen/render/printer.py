"""Make the pages of one format."""

import base64
import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import markupsafe

from srmgen.problem.prose import DELIMITERS
from srmgen.render.markup import Markup
from srmgen.render.templates import Templates, built_in_folder

# Each format's folder under templates/, and the suffix of its templates.
TEMPLATE_SUFFIXES = {"pdf": "typ", "html": "html", "tex": "tex"}
_MAX_WORKERS = 8


class Page(NamedTuple):
    name: str  # of the file
    template: str
    values: dict[str, Any]


class Printer:
    def __init__(self, name: str, overrides: Path | None = None) -> None:
        self.name = name
        self.markup = _markup(name, overrides)
        options = {} if name == "html" else DELIMITERS
        self._templates = Templates([name], self.markup, overrides, **options)
        self._templates.environment.globals["math_font"] = _math_font

    def render(self, page: str, **values: Any) -> bytes:
        return self._finish(page, self.fill(page, values))

    def render_all(self, pages: Iterable[Page]) -> Iterator[tuple[str, bytes]]:
        """The name and contents of each file, in order. PDFs are compiled on all cores."""
        if not self.markup.is_compiled:
            yield from ((page.name, self.render(page.template, **page.values)) for page in pages)
            return
        workers = min(os.cpu_count() or 1, _MAX_WORKERS)
        pending: deque[tuple[str, Future[bytes]]] = deque()
        with ThreadPoolExecutor(workers) as pool:
            for name, template, values in pages:
                pending.append(
                    (name, pool.submit(self._finish, template, self.fill(template, values)))
                )
                if len(pending) > 2 * workers:
                    name, oldest = pending.popleft()
                    yield name, oldest.result()
            yield from ((name, future.result()) for name, future in pending)

    def fill(self, page: str, values: dict[str, Any]) -> str:
        return self._templates.fill(self._template(page), values)

    def _finish(self, page: str, source: str) -> bytes:
        with self._templates.blaming_overrides(self._template(page)):
            return self.markup.finish(source)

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
def _math_font() -> markupsafe.Markup:
    data = (built_in_folder() / "html" / "math.woff2").read_bytes()
    return markupsafe.Markup(base64.b64encode(data).decode())
