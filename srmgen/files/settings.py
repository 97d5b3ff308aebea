"""Read a TOML file of settings, with errors that name the key."""

import re
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from srmgen.errors import InputError, unknown
from srmgen.files.reading import read_text

MAX_SETTINGS_BYTES = 2**20

_Settings = TypeVar("_Settings", bound=msgspec.Struct)


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, MAX_SETTINGS_BYTES)
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except ValueError as error:
        hint = "Text and fractions go in quotes, and text with backslashes in 'single quotes'."
        raise InputError(f"{path}: is not valid TOML: {error}. {hint}") from None
    except RecursionError:
        raise InputError(f"{path}: is nested too deeply.") from None


def convert(table: dict[str, Any], kind: type[_Settings]) -> _Settings:
    for key in table:
        if key not in kind.__struct_fields__:
            raise unknown("key", key, kind.__struct_fields__)
    try:
        return msgspec.convert(table, kind, strict=False)
    except msgspec.ValidationError as error:
        cause, _, key = str(error).replace("`", "").partition(" - at $.")
        cause = re.sub(r"Object missing required field (\w+)", r"\1 is missing", cause)
        cause = cause.replace(" | null", "").replace("Expected", "expected")
        raise InputError(f"{key}: {cause}." if key else f"{cause}.") from None
