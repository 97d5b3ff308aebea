"""Join PDFs into one file."""

import re
from collections.abc import Iterator
from contextlib import closing
from io import SEEK_END, BytesIO
from itertools import chain, islice
from threading import Lock

from srmgen.errors import InputError, require

_PDFIUM = Lock()  # it takes one caller at a time
_RANDOM_ID = re.compile(rb"/ID\[<\w+><\w+>\](?=>>\s+startxref)")
_TRAILER_BYTES = 500
_DAMAGED = "is damaged. Delete it, and it will be made again."


def joined(pdfs: Iterator[tuple[str, bytes]], double_sided: bool) -> bytes:
    """Named PDFs in one file. If it is `double_sided`, each starts on the front of a leaf."""
    first, *second = islice(pdfs, 2)
    if not second:
        return first[1]
    from pypdfium2 import PdfDocument, PdfiumError, raw

    # Without the date and the ID, the same pages give the same file.
    raw.FPDF_SetSandBoxPolicy(raw.FPDF_POLICY_MACHINETIME_ACCESS, False)
    with _PDFIUM, closing(PdfDocument.new()) as whole:
        for name, pdf in chain([first], second, pdfs):
            try:
                with closing(PdfDocument(pdf)) as part:
                    # PDFium would repair a damaged file, leaving out what it cannot find.
                    is_whole = raw.FPDF_DocumentHasValidCrossReferenceTable(part)
                    require(is_whole, f"{name}: {_DAMAGED}")
                    whole.import_pages(part)
            except PdfiumError:
                raise InputError(f"{name}: {_DAMAGED}") from None
            if double_sided and len(whole) % 2:
                whole.new_page(*whole.get_page_size(len(whole) - 1)).close()
        whole.save(saved := BytesIO())
    _drop_id(saved)
    return saved.getvalue()


def _drop_id(pdf: BytesIO) -> None:
    """Rewrite only the end, since a copy of a class's file would take tens of megabytes."""
    start = pdf.seek(-_TRAILER_BYTES, SEEK_END)
    trailer = _RANDOM_ID.sub(b"", pdf.read())
    pdf.seek(start)
    pdf.write(trailer)
    pdf.truncate()
