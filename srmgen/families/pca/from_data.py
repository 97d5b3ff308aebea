"""Problems on a fit to real data, worked from its rounded output."""

from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any, Self

from srmgen.authoring import (
    STORIES,
    Family,
    Library,
    Matrix,
    Number,
    NumericTable,
    Options,
    Rng,
    Texts,
    Vector,
    as_printed,
    at_one_precision,
    decimal_cells,
    given,
    literal,
    located,
    part,
    r_block,
    r_columns,
    read_numeric_table,
    require,
    step,
    table,
    unknown,
)
from srmgen.families.pca import rules
from srmgen.families.pca.common import DROPPED_MINUS, NO_CENTERING, with_a_minus_lost
from srmgen.families.pca.fitting import Fit, fit, small_fit

_MOST_VARIABLES = 8
_LOADING_PLACES = 3
_NAME_LENGTH = 40
_YES = ("true", "t", "yes", "1")
_NO = ("false", "f", "no", "0")


class FromData(Family):
    id = "pca-from-data"
    title = "Scores from software output"
    topic = "pca"
    syllabus = ("ISLR 12.2.1", "ISLR 12.5.1")
    calculator = True
    settings = ("data", "scale", "columns")
    cosmetic = ("names", "label")
    stem = r"""A PCA is fitted to << "standardized" if sd else "centered, unscaled" >> data. The
        output shows the loadings of its first components. << rotation >>
        The table gives the training statistics, and the values of
        << "the row labeled “" ~ literal(label) ~ "”" if label else "a new observation" >>.
        <% if omitted == 1 %>Its other variable, which is not shown, equals its training mean.<%
        elif omitted %>Its other << omitted >> variables, which are not shown, equal their
        training means.<% endif %> << statistics >> Work from the numbers as they are printed."""
    trap = """Expecting software to print the same score to the last place. It keeps digits that
        this output drops, and it may reverse the sign of a whole component."""

    names: Texts
    directions: Matrix = given(columns="names")
    mean: Vector = given(length="names")
    x: Vector = given(length="names")
    sd: Vector | None = given(None, length="names", above=0)
    component: int = given(1, least=1, most="directions")
    label: str = ""
    omitted: int = given(0, least=0)

    @classmethod
    def load(cls, settings: Mapping[str, str], library: Library) -> Fit | None:
        require("data" in settings or not settings, "a given is missing. Add data, a file's path.")
        if not settings:
            return None
        if (scale := settings.get("scale", "false").strip().lower()) not in _YES + _NO:
            raise unknown("value for scale", scale, ("true", "false"))
        wanted = [name.strip() for name in settings.get("columns", "").strip("[]").split(",")]
        path = library.folder / Path(settings["data"]).expanduser()
        data = read_numeric_table(path, list(filter(None, wanted)))
        with located(path):
            return fit(data, scale in _YES)

    @classmethod
    def summary(cls, source: Fit | None) -> tuple[str, dict[str, Any]]:
        return (source.as_prose(), {"fit": source.as_dict()}) if source else ("", {})

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        fit: Fit = options.source or _simulated_fit(rng)
        data, p, component = fit.table, len(fit.mean), rng.randint(1, 2)
        # With many variables, a new observation differs from the means only in the weightiest.
        by_weight = sorted(range(p), key=lambda k: -abs(fit.directions[component - 1][k]))
        shown = sorted(by_weight if p <= _MOST_VARIABLES else by_weight[: _MOST_VARIABLES - 2])
        row = rng.randrange(len(data.rows))
        is_new = len(shown) < p or rng.chance(1, 2)
        values = {k: _near(rng, data, row, k) if is_new else data.rows[row][k] for k in shown}

        def printed(numbers: Any) -> Vector:
            return Vector(as_printed(numbers[k], fit.places(k)) for k in shown)

        return cls(
            names=Texts(data.variables[k][:_NAME_LENGTH] for k in shown),
            directions=Matrix(
                [as_printed(v[k], _LOADING_PLACES) for k in shown] for v in fit.directions[:3]
            ),
            mean=printed(fit.mean),
            sd=printed(fit.sd) if fit.scaled else None,
            x=printed(values),
            component=component,
            label=None if is_new else data.labels[row][: 2 * _NAME_LENGTH],
            omitted=p - len(shown) or None,
        )

    def is_degenerate(self) -> bool:
        return self.score == 0

    @step
    def rotation(self) -> str:
        texts = zip(*(at_one_precision(v, _LOADING_PLACES) for v in self.directions), strict=True)
        header = ["", *(f"PC{j}" for j in range(1, len(self.directions) + 1))]
        return r_block(
            r_columns(header, ([n, *row] for n, row in zip(self.names, texts, strict=True)))
        )

    @step
    def statistics(self) -> str:
        shown = {"Mean": self.mean, "Standard deviation": self.sd, "Value": self.x}
        filled = {heading: values for heading, values in shown.items() if values}
        rows = zip(self.names, *filled.values(), strict=True)
        cells = ([literal(n), *decimal_cells(row)] for n, *row in rows)
        return table(["Variable", *filled], cells)

    @step
    def loadings(self) -> Vector:
        return self.directions[self.component - 1]

    @part(
        """Find the << "standardized" if sd else "centered" >> values $z$, in the table's order.""",
        title="the centered or standardized values",
        points=2,
        rule=lambda self: rules.preparing(self.sd),
    )
    def prepared(self) -> Vector:
        r"""Subtract each mean<< ", then divide by the standard deviation" if sd else "" >>.
        $$<< worked("x - \\bar{x}" if sd else "z", x - mean) >>$$
        <% if sd %>$$<< worked("z", prepared) >>$$<% endif %>"""
        return (self.x - self.mean) / self.sd if self.sd else self.x - self.mean

    @prepared.mistake(NO_CENTERING, title="Did not center", sometimes=True)
    def no_centering(self) -> Vector:
        return self.x / self.sd if self.sd else self.x

    @prepared.mistake(title="Did not scale", sometimes=True)
    def no_scaling(self) -> Vector:
        """You did not divide by the standard deviations."""
        return self.x - self.mean

    @part("Find the score on PC<< component >>.", points=2, rule=rules.SCORE)
    def score(self) -> Number:
        """Multiply each value by its loading in column PC<< component >>, and add.
        <% set terms %><% for a, b in zip(prepared, loadings) %>
        (<< decimals(a) >>)(<< decimals(b) >>)<< "" if loop.last else " +" >>
        <% endfor %><% endset %>$$t = << worked(terms, score) >>$$"""
        return self.prepared.dot(self.loadings)

    @score.mistake(title="Used another component", sometimes=True)
    def wrong_component(self) -> list[Number]:
        """You read the column of another component."""
        return [self.prepared.dot(v) for v in self.directions if v != self.loadings]

    @score.mistake(DROPPED_MINUS, title="Dropped a minus sign", sometimes=True)
    def dropped_minus(self) -> list[Number]:
        return [self.prepared.dot(damaged) for damaged in with_a_minus_lost(self.loadings)]


def _near(rng: Rng, data: NumericTable, row: int, variable: int) -> Decimal:
    """Of three values picked at random from the variable's column, the nearest to this row's."""
    own = data.rows[row][variable]
    return min((rng.choice(data.rows)[variable] for _ in range(3)), key=lambda v: abs(v - own))


def _simulated_fit(rng: Rng) -> Fit:
    """A fit to a made-up table, for when the instructor gives no data."""
    variables = rng.choice(STORIES).variables[:4]
    rows = []
    for _ in range(30):
        shared = rng.gauss(0, 0.65)
        values = (v.typical + v.spread * (v.sign * shared + rng.gauss(0, 0.5)) for v in variables)
        rows.append([Decimal(round(value)) for value in values])
    names = [variable.name.replace(" ", "_") for variable in variables]
    return small_fit(
        NumericTable(names, [str(n) for n in range(1, 31)], rows, []), rng.chance(3, 4)
    )
