"""Answer files, marking, and what is worked out from the marks."""
