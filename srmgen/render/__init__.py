"""Prose, math and pages in each output format."""
