"""Jinja templates, one folder per output format."""
