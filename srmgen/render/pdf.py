"""PDF, by way of Typst."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import ClassVar

import tylax
import typst

from srmgen.render.markup import Markup

_OPTIONS = tylax.L2TOptions(frac_to_slash=False)
# Bars get their proper spacing in Typst only as a matched pair.
_BARS = re.compile(r"(\\\||\|)(.+?)\1")
_FONTS = '("New Computer Modern", "Libertinus Serif")'


class Typst(Markup):
    wrappers: ClassVar = {
        "paragraph": ("", "\n\n"),
        "strong": ("#strong[", "];"),
        "em": ("#emph[", "];"),
        "bullet_list": ("#list(", ")\n\n"),
        "ordered_list": ("#enum(", ")\n\n"),
        "list_item": ("[", "], "),
    }

    def __init__(self, folder: Path | None = None) -> None:
        """`folder` holds an instructor's templates, and any images or fonts that they use."""
        super().__init__()
        self._folder = folder
        self._needs_system_fonts = folder is not None

    def escape(self, text: str) -> str:
        # Inside a string, nothing is markup.
        return '#"{}";'.format(text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n"))

    def formula(self, tex: str, display: bool) -> str:
        tex = _BARS.sub(r"\\left\1\2\\right\1", tex).replace(r"^\circ", "°")
        math = tylax.latex_to_typst(tex, options=_OPTIONS).strip()
        return f"#step[${math}$]\n" if display else f"${math}$"

    def table(self, header: list[str], rows: list[list[str]]) -> str:
        lines = ("(" + "".join(f"[{cell}], " for cell in row) + ")" for row in [header, *rows])
        return f"#data({', '.join(lines)})\n\n"

    def find_missing(self, characters: Iterable[str]) -> frozenset[str]:
        missing = self._unshown(characters)
        # Listing the machine's fonts is slow, so it waits until the built-in ones fall short.
        if missing and not self._needs_system_fonts:
            self._needs_system_fonts = True
            del self._compiler
            missing = self._unshown(missing)
        return missing

    def finish(self, source: str) -> bytes:
        pdf = self._compiler.compile(source.encode())
        assert isinstance(pdf, bytes)
        return pdf

    def _unshown(self, characters: Iterable[str]) -> frozenset[str]:
        return frozenset(
            c for c in characters if not (" " <= c <= "~" or c.isspace()) and not self._can_show(c)
        )

    def _can_show(self, character: str) -> bool:
        # Typst prints a missing glyph as a box without a word, except in archival PDF.
        source = f"#set text(font: {_FONTS})\n{self.escape(character)}"
        try:
            self._compiler.compile(source.encode(), pdf_standards="a-2b")
        except typst.TypstError:
            return False
        return True

    @cached_property
    def _compiler(self) -> typst.Compiler:
        folders = [str(self._folder)] if self._folder else []
        fonts = typst.Fonts(include_system_fonts=self._needs_system_fonts, font_paths=folders)
        return typst.Compiler(root=self._folder, font_paths=fonts)
