"""PDF, by way of Typst."""

import json
import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import ClassVar

import tylax
import typst

from srmgen.errors import InputError
from srmgen.problem.figure import Figure, Image
from srmgen.render.figures import Drawing
from srmgen.render.html import data_url
from srmgen.render.markup import Markup
from srmgen.render.pictures import svg

_OPTIONS = tylax.L2TOptions(frac_to_slash=False)
# Bars get their proper spacing in Typst only as a matched pair.
_BARS = re.compile(r"(\\\||\|)(.+?)\1")
_SUFFIX, _JOINER = re.compile(r"-[a-z]"), "\u2060"
_UNBROKEN = 24  # characters of TeX; a formula this short reads badly across two lines
# Typst keeps the layout of its last ten documents, so empty ones push a long one out of memory.
_REMEMBERED, _LONG = 10, 60_000
_FONTS = '("New Computer Modern", "Libertinus Serif")'


class Typst(Markup):
    is_compiled = True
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
        # The joiner keeps the second half of $K$-nearest on the line of its first.
        return f"#{_string(_JOINER + text if _SUFFIX.match(text) else text)};"

    def formula(self, tex: str, display: bool) -> str:
        tex = _BARS.sub(r"\\left\1\2\\right\1", tex).replace(r"^\circ", "°")
        math = tylax.latex_to_typst(tex, options=_OPTIONS).strip()
        if display:
            return f"#step[${math}$]\n"
        return f"#box[${math}$];" if len(tex) <= _UNBROKEN and " " in tex else f"${math}$"

    def table(self, header: list[str], rows: list[list[str]]) -> str:
        lines = ("(" + "".join(f"[{cell}], " for cell in row) + ")" for row in [header, *rows])
        return f"#data({', '.join(lines)})\n\n"

    def figure(self, figure: Figure) -> str:
        drawing = Drawing(figure)
        source, alt = _string(svg(drawing)), _string(figure.alt)
        return _set_off(f"image(bytes({source}), alt: {alt}, width: {drawing.width:.1f}pt)")

    def image(self, image: Image) -> str:
        # Typst's source is text, so the picture travels inside an SVG.
        size = f'width="{image.width}" height="{image.height}"'
        picture = f'<image {size} href="{data_url(image)}"/>'
        source = f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{picture}</svg>'
        return _set_off(
            f"image(bytes({_string(source)}), alt: {_string(image.alt)}, width: {image.width}cm)"
        )

    def output(self, text: str) -> str:
        return _set_off(f"raw({_string(text)}, block: true)")

    def find_missing(self, characters: Iterable[str]) -> frozenset[str]:
        missing = self._unshown(characters)
        # Listing the machine's fonts is slow, so it waits until the built-in ones fall short.
        if missing and not self._needs_system_fonts:
            self._needs_system_fonts = True
            del self._fonts
            missing = self._unshown(missing)
        return missing

    def compile(self, source: bytes) -> bytes:
        try:
            pdf = self._compile(source)
        except typst.TypstError as error:
            if self._folder:
                raise
            raise InputError(f"a formula cannot be set in PDF: {error}") from None
        if len(source) > _LONG:
            for _ in range(_REMEMBERED + 1):
                self._compile(b"")
        return pdf

    def page_code(self, text: str) -> str:
        """A QR code of `text`, as the string of an SVG."""
        import zxingcpp

        code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="Q")
        source = code.to_svg(add_quiet_zones=False)
        return _string(source[source.index("<svg") :])

    def heights_in(self, source: str) -> list[float]:
        """The values of a document's metadata that is labeled `height`."""
        root = self._folder and str(self._folder)
        found = typst.query(source.encode(), "<height>", "value", root=root, font_paths=self._fonts)  # type: ignore[type-var]
        return json.loads(found)

    def _unshown(self, characters: Iterable[str]) -> frozenset[str]:
        return frozenset(
            c for c in characters if not (" " <= c <= "~" or c.isspace()) and not self._can_show(c)
        )

    def _can_show(self, character: str) -> bool:
        # Typst prints a missing glyph as a box without a word, except in archival PDF.
        source = f"#set text(font: {_FONTS})\n{self.escape(character)}"
        try:
            self._compile(source.encode(), archival=True)
        except typst.TypstError:
            return False
        return True

    def _compile(self, source: bytes, archival: bool = False) -> bytes:
        # A compiler for each document, since documents are compiled on several threads.
        compiler = typst.Compiler(root=self._folder, font_paths=self._fonts)
        pdf = compiler.compile(source, pdf_standards="a-2b" if archival else [])
        assert isinstance(pdf, bytes)
        return pdf

    @cached_property
    def _fonts(self) -> typst.Fonts:
        folders = [str(self._folder)] if self._folder else []
        return typst.Fonts(include_system_fonts=self._needs_system_fonts, font_paths=folders)


def _string(text: str) -> str:
    """`text` as a Typst string literal, inside which nothing is markup."""
    return '"{}"'.format(text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n"))


def _set_off(content: str) -> str:
    return f"#block(inset: (left: 1.6em), above: 0.9em, below: 0.9em, {content})\n\n"
