"""Generalized linear models."""

from srmgen.families.glm import binary

FORMS = (binary.Binary,)
