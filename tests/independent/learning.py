"""The basics of statistical learning."""
