"""Spreadsheet cells as the text that was typed into them."""

import io
import zipfile
from datetime import timedelta
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from srmgen.errors import InputError, require
from srmgen.files.reading import MAX_FILE_BYTES, read_bytes

MAX_UNPACKED_BYTES = 5 * MAX_FILE_BYTES


def read_workbook(path: Path) -> list[list[list[str]]]:
    """The rows of each sheet. A date cell becomes an ISO date."""
    data = io.BytesIO(read_bytes(path))
    try:
        if zipfile.is_zipfile(data):
            unpacked = sum(member.file_size for member in zipfile.ZipFile(data).infolist())
            require(unpacked <= MAX_UNPACKED_BYTES, f"{path}: unpacks to more than 500 MB.")
        data.seek(0)
        workbook = CalamineWorkbook.from_filelike(data)
        sheets = (workbook.get_sheet_by_name(name) for name in workbook.sheet_names)
        return [
            [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            for sheet in sheets
        ]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"{path}: is not a readable spreadsheet ({error}).") from None


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # A spreadsheet keeps 15 digits, so this is the decimal that it shows.
        return f"{cell:.15g}"
    if isinstance(cell, timedelta):
        return "{}:{:02}".format(*divmod(cell // timedelta(minutes=1), 60))
    return str(cell)
