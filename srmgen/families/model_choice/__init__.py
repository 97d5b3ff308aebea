"""Linear regression: diagnostics, selection and shrinkage."""

FAMILIES: dict[str, str] = {}
