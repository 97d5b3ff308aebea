"""Safe file names, CSV that a spreadsheet leaves as text, and writes that finish or do nothing."""

import csv
import hashlib
import io
import re
import tempfile
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from srmgen.errors import InputError

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_PLAIN_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.@-]{0,59}")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)
_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")


def file_stem(text: str) -> str:
    """`text` if it is a safe file name everywhere; otherwise its letters and a short digest."""
    if _PLAIN_NAME.fullmatch(text) and not _WINDOWS_DEVICE.fullmatch(text):
        return text
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    digest = hashlib.sha256(text.encode()).hexdigest()[:8]
    return "-".join([*re.findall(r"[A-Za-z0-9]+", letters[:40]), digest])


def letter_code(text: str, length: int) -> str:
    """A digest in consonants, which no spreadsheet takes for a number or a date."""
    digest = hashlib.sha256(text.encode(errors="replace")).digest()
    return "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[:length])


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """UTF-8 that Excel recognizes. Text that would start a formula gets a leading apostrophe."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{c}" if isinstance(c, str) and c.startswith(_FORMULA_START) else c for c in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def unguarded(cell: str) -> str:
    """A cell without the apostrophe that `csv_bytes` and other programs put before it."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_START) else cell


def zip_bytes(files: Mapping[str, bytes]) -> bytes:
    """Without dates, so that equal contents give equal bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as package:
        for name, contents in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            package.writestr(member, contents, zipfile.ZIP_DEFLATED, compresslevel=3)
    return data.getvalue()


class Batch:
    """Changes to a folder that are prepared aside, and made only once all are ready."""

    def __init__(self, folder: Path, aside: Path) -> None:
        self.folder = folder
        self._aside = aside
        self._prepared: dict[str, Path] = {}
        self._removed: list[Path] = []

    @property
    def written(self) -> list[Path]:
        return [self.folder / name for name in self._prepared]

    def write(self, name: str, data: bytes) -> None:
        self._prepared.setdefault(name, self._aside / str(len(self._prepared))).write_bytes(data)

    def read(self, name: str) -> bytes:
        """What the file will hold once the changes are made."""
        return self._prepared.get(name, self.folder / name).read_bytes()

    def remove(self, name: str) -> None:
        self._removed.append(self.folder / name)

    def unused_name(self, pattern: str) -> str:
        """`pattern` with the lowest number, from 1, that names no file yet."""
        names = (pattern.format(number) for number in count(1))
        return next(name for name in names if not (self.folder / name).exists())

    def _commit(self) -> None:
        for path in self._removed:
            path.unlink(missing_ok=True)
        for parent in {path.parent for path in self.written}:
            parent.mkdir(parents=True, exist_ok=True)
        for name, prepared in self._prepared.items():
            prepared.replace(self.folder / name)


@contextmanager
def batch_of_changes(folder: Path) -> Iterator[Batch]:
    """Removals go first; then each file appears whole, in the order it was written."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=folder) as aside:
            batch = Batch(folder, Path(aside))
            yield batch
            batch._commit()
    except OSError as error:
        path = error.filename2 or error.filename or folder
        raise InputError(f"{path}: cannot be written: {error.strerror}.") from None
