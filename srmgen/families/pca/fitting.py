"""A PCA of an instructor's table, in floats. Problems use only its rounded, printed numbers."""

from dataclasses import dataclass
from itertools import accumulate
from math import floor, log10
from statistics import correlation, covariance, fmean, stdev
from typing import Any

from mpmath import mp

from srmgen.authoring import NumericTable, counted, literal, r_block, r_columns, require, series

_SHOWN_ROWS = 60
_SHOWN_COMPONENTS = 6
_SMALLEST_SD = 1e-8


@dataclass(frozen=True)
class Fit:
    """A fitted PCA. As in R's prcomp, the divisor is n - 1 and there are min(n, p) components."""

    table: NumericTable
    scaled: bool
    mean: list[float]
    sd: list[float]
    eigenvalues: list[float]
    directions: list[list[float]]  # one for each component
    scores: list[list[float]]  # a row for each observation

    @property
    def pve(self) -> list[float]:
        return [value / sum(self.eigenvalues) for value in self.eigenvalues]

    def places(self, variable: int) -> int:
        """Decimal places that give three digits of the variable's standard deviation."""
        return max(0, 2 - floor(log10(self.sd[variable])))

    def as_dict(self) -> dict[str, Any]:
        names = ("mean", "sd", "eigenvalues", "pve", "directions", "scores")
        described = {"variables": self.table.variables, "labels": self.table.labels}
        numbers = {name: getattr(self, name) for name in names}
        return described | {"scale": self.scaled} | numbers

    def as_prose(self) -> str:
        table, shown = self.table, min(len(self.eigenvalues), _SHOWN_COMPONENTS)
        heads = ["", *(f"PC{j}" for j in range(1, shown + 1))]
        shares = {
            "Eigenvalue": self.eigenvalues,
            "PVE": self.pve,
            "Cumulative PVE": list(accumulate(self.pve)),
        }
        sections = {
            "Variables": _listing(
                ["", "Mean", "SD"], table.variables, zip(self.mean, self.sd, strict=True)
            ),
            "Components": _listing(heads, list(shares), list(shares.values())),
            "Directions, whose signs are arbitrary": _listing(
                heads, table.variables, zip(*self.directions, strict=True)
            ),
            "Scores": _listing(heads, table.labels[:_SHOWN_ROWS], self.scores),
        }
        kind = "correlation" if self.scaled else "covariance"
        opening = (
            f"A {kind} PCA of {counted(len(table.rows), 'row')} and {len(self.mean)} variables."
        )
        if named := list(map(literal, filter(None, table.label_columns))):
            opening += f" Taken as labels: {series(named)}."
        if len(table.rows) > _SHOWN_ROWS or len(self.eigenvalues) > shown:
            opening += (
                f" At most {_SHOWN_ROWS} rows and {shown} components are shown; JSON has all."
            )
        return opening + "".join(f"\n\n{title}{listing}" for title, listing in sections.items())


def fit(table: NumericTable, scaled: bool) -> Fit:
    import numpy as np  # slow to load, and too large for the site

    require(len(table.rows) > 2, f"the table has {counted(len(table.rows), 'row')}; a PCA needs 3.")
    data = np.array(table.rows, dtype=float)
    mean, sd = data.mean(axis=0), data.std(axis=0, ddof=1)
    for name, spread in zip(table.variables, sd, strict=True):
        require(spread >= _SMALLEST_SD, f"column {name!r} is nearly constant. Change its units.")
    prepared = (data - mean) / sd if scaled else data - mean
    _, singular, directions = np.linalg.svd(prepared, full_matrices=False)
    # The largest loading is made positive, so that every machine prints the same signs.
    leading = np.abs(directions).round(9).argmax(axis=1)
    directions *= np.sign(directions[np.arange(len(directions)), leading])[:, None]
    values = singular**2 / (len(data) - 1)
    scores = prepared @ directions.T
    return Fit(table, scaled, *(array.tolist() for array in (mean, sd, values, directions, scores)))


def small_fit(table: NumericTable, scaled: bool) -> Fit:
    """The fit to a made-up table of a few columns, without scores. It needs no numpy."""
    columns = [list(map(float, column)) for column in zip(*table.rows, strict=True)]
    measure = correlation if scaled else covariance
    values, vectors = mp.eigsy(mp.matrix([[measure(a, b) for b in columns] for a in columns]))
    directions = [list(map(float, direction)) for direction in vectors.T.tolist()]
    means, sds = list(map(fmean, columns)), list(map(stdev, columns))
    return Fit(table, scaled, means, sds, list(map(float, values))[::-1], directions[::-1], [])


def _listing(header: list[str], names: list[str], rows: Any) -> str:
    lines = (
        [name[:30], *(_shown(value) for value in row[: len(header) - 1])]
        for name, row in zip(names, rows, strict=False)
    )
    return r_block(r_columns(header, lines))


def _shown(value: float) -> str:
    return f" {value + 0.0:.4f}" if value == 0 or 1e-3 <= abs(value) < 1e9 else f" {value:.3e}"
