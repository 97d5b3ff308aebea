"""The local practice page."""
