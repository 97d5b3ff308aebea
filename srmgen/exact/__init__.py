"""Exact numbers: arithmetic, comparison, orthonormal bases, and reading and writing as text."""
