"""Linear regression: fitting and inference."""
