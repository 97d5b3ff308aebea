"""Fill the Jinja templates of one format, preferring an instructor's own."""

import base64
import os
import traceback
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import markupsafe

from srmgen.assignment.points import points_text
from srmgen.errors import InputError, require, unknown
from srmgen.files.reading import shipped_folder
from srmgen.problem.prose import DELIMITERS
from srmgen.render.markup import Markup

# Each format's folder under templates/, and the suffix of its templates.
TEMPLATE_SUFFIXES = {"pdf": "typ", "html": "html", "tex": "tex"}
_MAX_WORKERS = 8


class Page(NamedTuple):
    name: str  # of the file
    template: str
    values: dict[str, Any]


def built_in_folder() -> Path:
    return shipped_folder("templates")


def built_in_templates() -> list[Path]:
    folders = (built_in_folder() / name for name in TEMPLATE_SUFFIXES)
    return sorted(path for folder in folders for path in folder.iterdir() if path.is_file())


def overrides_in(templates: str | PathLike[str] | None) -> Path | None:
    """An instructor's folder of templates. One that replaces nothing is taken for a misspelling."""
    if templates is None:
        return None
    folder = Path(templates)
    require(folder.is_dir(), f"{folder}: is not a folder of templates.")
    known = [path.name for path in built_in_templates()]
    places = (folder, *(folder / name for name in TEMPLATE_SUFFIXES))
    names = sorted(path.name for place in places for path in place.glob("*.*"))
    require(names, f"{folder}: has no templates. `srmgen templates {folder}` copies them there.")
    if not set(names) & set(known):
        raise InputError(f"{folder}: {unknown('template', names[0], known)}")
    return folder


class Printer:
    """Makes the files of one format."""

    def __init__(self, name: str, overrides: Path | None = None) -> None:
        self.name = name
        self.markup = _markup(name, overrides)
        self._overrides = overrides
        folders = [overrides / name, overrides] if overrides else []
        self._environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader([*folders, built_in_folder() / name], "utf-8-sig"),
            undefined=jinja2.StrictUndefined,
            finalize=self._as_text,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            **({} if name == "html" else DELIMITERS),
        )
        self._environment.filters.update(
            prose=lambda source: markupsafe.Markup(self.markup.prose(source)),
            points=points_text,
            phrase=lambda source: markupsafe.Markup(self.markup.phrase(source)),
        )
        self._environment.globals["math_font"] = _math_font

    def _as_text(self, value: object) -> object:
        """Every string is a user's text unless a filter has marked it as finished markup."""
        if isinstance(value, str) and not isinstance(value, markupsafe.Markup):
            return self.markup.text(value)
        return value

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
        with self._blaming_overrides(page) as template:
            return self._environment.get_template(template).render(values)

    def _finish(self, page: str, source: str) -> bytes:
        with self._blaming_overrides(page):
            return self.markup.finish(source)

    @contextmanager
    def _blaming_overrides(self, page: str) -> Iterator[str]:
        """With an instructor's own templates, any failure is reported as bad input."""
        template = f"{page}.{TEMPLATE_SUFFIXES[self.name]}"
        try:
            yield template
        except Exception as error:
            if self._overrides is None or isinstance(error, InputError):
                raise
            raise InputError(f"{self._place_of(error, template)}: {error}") from None

    def _place_of(self, error: Exception, template: str) -> str:
        """Jinja puts the template's own lines into the traceback."""
        frames = traceback.extract_tb(error.__traceback__)
        own = [
            frame for frame in frames if Path(frame.filename).is_relative_to(str(self._overrides))
        ]
        return (
            f"{own[-1].filename}, line {own[-1].lineno}"
            if own
            else f"{self._overrides}: {template}"
        )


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
