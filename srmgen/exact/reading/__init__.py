"""Read typed answers, keys and givens. No text is ever run as code."""

from srmgen.exact.reading.entry import Entry
from srmgen.exact.reading.limits import Unreadable
from srmgen.exact.reading.reader import Reading, is_blank, read_answer, read_given, read_key

__all__ = ["Entry", "Reading", "Unreadable", "is_blank", "read_answer", "read_given", "read_key"]
