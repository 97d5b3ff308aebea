"""The basics of statistical learning."""

FAMILIES: dict[str, str] = {}
