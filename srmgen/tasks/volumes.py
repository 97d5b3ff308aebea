"""Join a class's PDFs, in volumes that are small enough to make and to print."""

from collections.abc import Iterator
from itertools import islice

from srmgen.files.folders import Batch
from srmgen.render.joining import joined

SHEETS_PER_VOLUME = 250


def volume_names(stem: str, sheets: int) -> list[str]:
    later = range(2, 1 + -(-sheets // SHEETS_PER_VOLUME))
    return [f"{stem}.pdf", *(f"{stem}-{number}.pdf" for number in later)]


def write_volumes(
    names: list[str],
    pdfs: Iterator[tuple[str, bytes]],
    sheets_in_each: int,
    batch: Batch,
    double_sided: bool,
) -> None:
    """Join the named `pdfs` into the volumes, adding each while later ones are being compiled."""
    for name in names:
        own = islice(pdfs, SHEETS_PER_VOLUME // sheets_in_each)
        batch.write(name, joined(own, double_sided))
