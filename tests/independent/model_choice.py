"""Linear regression: diagnostics, selection and shrinkage."""
