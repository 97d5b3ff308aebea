"""Time series."""

FAMILIES: dict[str, str] = {}
