"""Fill Jinja templates, preferring an instructor's own."""

import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path
from types import CodeType
from typing import Any

import jinja2
import markupsafe
from jinja2.bccache import Bucket

from srmgen.assignment.points import percent, points_text
from srmgen.errors import InputError, require, unknown
from srmgen.files.reading import shipped_folder
from srmgen.problem.templating import PageSandbox, environment
from srmgen.render.markup import Markup

_STRINGS_PER_PIECE = 5000


def built_in_folder() -> Path:
    return shipped_folder("templates")


def built_in_templates() -> list[Path]:
    """The shipped templates that an instructor may copy and replace."""
    return sorted(
        path
        for path in built_in_folder().glob("[a-z]*/*")
        if path.is_file()
        and path.parent.name not in ("figures", "local", "notebook", "review", "site")
    )


def overrides_in(templates: str | PathLike[str] | None) -> Path | None:
    """An instructor's folder of templates. One that replaces nothing is taken for a misspelling."""
    if templates is None:
        return None
    folder = Path(templates)
    require(folder.is_dir(), f"{folder}: is not a folder of templates.")
    built_in = built_in_templates()
    known = [path.name for path in built_in]
    places = {folder, *(folder / path.parent.name for path in built_in)}
    names = sorted(path.name for place in places for path in place.glob("*.*"))
    require(names, f"{folder}: has no templates. `srmgen templates {folder}` copies them there.")
    if not set(names) & set(known):
        raise InputError(f"{folder}: {unknown('template', names[0], known)}")
    return folder


class _Compiled(jinja2.BytecodeCache):
    def __init__(self) -> None:
        self._code: dict[str, CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get(bucket.key)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.code


@cache
def _compiled(markup: str, *folders: str) -> _Compiled:
    """The templates compiled so far for one kind of markup, whose escaping is in the code."""
    return _Compiled()


class Templates:
    """The templates in some built-in `folders`. Every string is written through `markup`."""

    def __init__(
        self, folders: Sequence[str], markup: Markup, overrides: Path | None, **options: Any
    ) -> None:
        self.markup = markup
        self._overrides = overrides
        own = [*(overrides / name for name in folders), overrides] if overrides else []
        built_in = (built_in_folder() / name for name in folders)
        self.environment = environment(
            PageSandbox if overrides else jinja2.Environment,
            jinja2.FileSystemLoader([*own, *built_in], "utf-8-sig"),
            self._as_text,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            bytecode_cache=None if overrides else _compiled(type(markup).__name__, *folders),
            **options,
        )
        self._text = lru_cache(maxsize=4096)(lambda text: markupsafe.Markup(markup.text(text)))
        self.environment.filters.update(
            prose=lambda source: markupsafe.Markup(markup.prose(source)),
            points=points_text,
            percent=percent,
            phrase=lru_cache(maxsize=4096)(lambda source: markupsafe.Markup(markup.phrase(source))),
        )

    def _as_text(self, value: object) -> object:
        """Escape a string as a user's text, unless a filter has marked it as finished markup."""
        if type(value) is markupsafe.Markup or not isinstance(value, str):
            return value
        return self._text(value)

    def fill(self, template: str, values: dict[str, Any]) -> str:
        with self.blaming_overrides(template):
            return self.environment.get_template(template).render(values)

    def fill_in_pieces(self, template: str, values: dict[str, Any]) -> Iterator[str]:
        with self.blaming_overrides(template):
            stream = self.environment.get_template(template).stream(values)
            stream.enable_buffering(_STRINGS_PER_PIECE)
            yield from stream

    @contextmanager
    def blaming_overrides(self, template: str) -> Iterator[None]:
        """Report any failure inside as bad input, if an instructor's own templates are in use."""
        try:
            yield
        except Exception as error:
            if self._overrides is None or isinstance(error, InputError):
                raise
            raise InputError(f"{self._place_of(error, template)}: {error}") from None

    def _place_of(self, error: Exception, template: str) -> str:
        """Find an error's place in an instructor's templates. Jinja puts it in the traceback."""
        frames = traceback.extract_tb(error.__traceback__)
        own = [
            frame for frame in frames if Path(frame.filename).is_relative_to(str(self._overrides))
        ]
        return (
            f"{own[-1].filename}, line {own[-1].lineno}"
            if own
            else f"{self._overrides}: {template}"
        )
