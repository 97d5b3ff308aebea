"""Linear regression: fitting and inference."""

FAMILIES: dict[str, str] = {}
