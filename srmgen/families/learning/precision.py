"""Decimals that a table prints side by side."""

from srmgen.authoring import MAX_PLACES, Vector, decimal_cells, terminates, tex


def even_cells(values: Vector) -> list[str]:
    """Table cells such as 0.30 and 0.05. If one is a fraction like 1/3, none is padded."""
    if all(terminates(value, MAX_PLACES) for value in values):
        return decimal_cells(values)
    return [f"${tex(value)}$" for value in values]
