"""A story: the given that says who measures what. It changes a problem's words, and no key."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from srmgen.errors import counted, require, unknown
from srmgen.exact.numbers import Number
from srmgen.exact.values import Matrix
from srmgen.problem.working import in_words, series, table

MAX_VARIABLES = 50
_NO_BREAK = "\u00a0"


class Variable(NamedTuple):
    name: str
    unit: str = ""
    typical: int = 50
    spread: int = 10  # the largest plausible standard deviation
    sign: int = 1  # -1 if it tends to fall when the story's first variable rises

    @property
    def with_unit(self) -> str:
        return self.name + (f" ({self.unit.replace(' ', _NO_BREAK)})" if self.unit else "")

    @property
    def heading(self) -> str:
        return self.with_unit[0].upper() + self.with_unit[1:]


_RESPONSE = Variable("response")


@dataclass(frozen=True, eq=False)
class Story:
    """The setting of a problem: its subject and variables.

    A problem with p variables uses the first p. The subject of a time series is its period.
    """

    name: str
    analyst: str
    subject: str
    subjects: str
    outcome: Variable = _RESPONSE  # it rises with the first variable
    event: str = ""  # what "a driver" may do, as in "files a claim this year"
    variables: tuple[Variable, ...] = ()
    factor: str = ""
    levels: tuple[str, ...] = ()  # of the factor: the base first, and each riskier than the last
    # A given's default story holds those that may be typed in its place.
    others: Sequence["Story"] = field(default=(), repr=False)

    def __str__(self) -> str:
        return self.name

    def named(self, name: str) -> "Story":
        """This story or one of its `others`, by name."""
        stories = {story.name: story for story in (*self.others, self)}
        if name.lower() not in stories:
            raise unknown("story", name, stories)
        return stories[name.lower()]

    def renamed(self, variables: Sequence[str], response: str, subject: Sequence[str]) -> "Story":
        """A copy with other words for its first variables, its response, and one or more cases."""
        pairs = zip(self.variables, variables, strict=False)
        named = (variable._replace(name=name, unit="") for variable, name in pairs)
        one, many = subject or (self.subject, self.subjects)
        return replace(
            self,
            variables=(*named, *self.variables[len(variables) :]),
            outcome=self.outcome._replace(name=response, unit="") if response else self.outcome,
            subject=one,
            subjects=many,
        )

    def require_variables(self, count: int) -> None:
        """Refuse typed givens for more variables than the story can name."""
        most = len(self.variables)
        require(count <= most, f"this story has only {counted(most, 'variable')}.")

    @property
    def a_subject(self) -> str:
        return f"{'an' if self.subject[0] in 'aeiou' else 'a'} {self.subject}"

    @property
    def signs(self) -> list[int]:
        return [variable.sign for variable in self.variables]

    @property
    def names(self) -> list[str]:
        return [variable.name for variable in self.variables]

    @property
    def response(self) -> str:
        return self.outcome.with_unit

    @property
    def predictor(self) -> str:
        return self.variables[0].with_unit

    @property
    def tracking(self) -> str:
        """The sentence that introduces a time series."""
        unit = f" (in {self.outcome.unit})" if self.outcome.unit else ""
        return f"{self.analyst} tracks $y_t$, {self.outcome.name} in {self.subject} $t${unit}."

    def fitting(self, method: str, count: int) -> str:
        """The sentence that says who fits `method` to the first `count` variables."""
        if self.names[0] == "variable 1":
            return f"{self.analyst} fits {method} to {in_words(count)} variables."
        return (
            f"{self.analyst} fits {method} to the {self.listed(count)} of a set of {self.subjects}."
        )

    def listed(self, count: int) -> str:
        """The names of the first `count` variables, as in "age, weight and waist"."""
        return series(self.names[:count])

    def counted(self, count: Number | int) -> str:
        """So many subjects, as in "1 driver" or "40 drivers"."""
        return counted(count, self.subject, self.subjects)

    def counted_in_words(self, count: int) -> str:
        """So many subjects, as in "one driver" or "six drivers"."""
        return f"{in_words(count)} {self.subject if count == 1 else self.subjects}"

    def name_of(self, variable: int) -> str:
        """The name of a variable, counting from 1."""
        return self.variables[variable - 1].name

    def by_variable(self, columns: Mapping[str, Iterable[object] | None]) -> str:
        """A table with a row for each variable. A column of None is left out."""
        filled = {heading: values for heading, values in columns.items() if values is not None}
        headings = (variable.heading for variable in self.variables)
        return table(["Variable", *filled], zip(headings, *filled.values(), strict=False))

    def by_observation(self, heading: str, rows: Matrix, labels: Iterable[str] = ()) -> str:
        """A table with a row for each observation. Without `labels` the rows are numbered."""
        headings = (variable.heading for variable in self.variables[: rows.shape[1]])
        labels = labels or map(str, range(1, len(rows) + 1))
        labeled = ([label, *row] for label, row in zip(labels, rows, strict=False))
        return table([heading, *headings], labeled)
