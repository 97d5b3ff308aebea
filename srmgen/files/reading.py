"""Bytes and text from a file, and where the shipped files are."""

from math import inf
from pathlib import Path

from srmgen.errors import InputError, require

MAX_FILE_BYTES = 100 * 2**20
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def shipped_folder(name: str) -> Path:
    """`templates` or `problem_banks`: inside the package once installed, beside it in a clone."""
    package = Path(__file__).parent.parent
    return package / name if (package / name).is_dir() else package.parent / name


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from None
    require(len(data) <= limit, f"{path}: is larger than the limit of {limit // 2**20} MB.")
    return data


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    from charset_normalizer import from_bytes

    # The first encoding that fits wins: math symbols look like noise to the library's own ranking.
    fits = from_bytes(read_bytes(path, limit), cp_isolation=_ENCODINGS, threshold=inf)
    require(fits, f"{path}: is not text in UTF-8, UTF-16 or Windows-1252.")
    return str(min(fits, key=lambda fit: _ENCODINGS.index(fit.encoding)))
