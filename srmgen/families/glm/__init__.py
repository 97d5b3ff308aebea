"""Generalized linear models."""

FAMILIES = {
    "glm-binary": "binary: Binary",
}
