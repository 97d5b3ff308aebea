"""Concepts from every topic."""

FAMILIES = {"concept-statements": "statements: NumberedConcepts OneOfFiveConcepts"}
