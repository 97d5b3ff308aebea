"""Pearson's test of a count model, on a table of how many policies had each number of claims."""

from typing import Self

from srmgen.authoring import (
    AUTO_LINE,
    NOT_NEGATIVE,
    Choice,
    Cutoffs,
    Family,
    Number,
    Options,
    Rng,
    Rule,
    Story,
    Vector,
    chi_square_cutoffs,
    chi_square_table,
    fraction,
    given,
    part,
    require,
    rounded,
    step,
    wide_table,
)
from srmgen.families.glm import rules
from srmgen.families.glm.distributions import poisson

_PEARSON = Rule(
    "Pearson's chi-square on a frequency table",
    r"$\sum (O - E)^2 / E$, over cells with the observed count $O$ and the fitted count $E$",
    remind=True,
)
_TEST = Rule(
    "Goodness-of-fit test",
    """reject the model if the statistic is above the chi-square critical value, whose degrees of
    freedom are the cells, less 1, less the estimated parameters""",
)
_TESTED = """The null hypothesis $H_0$ is that the model is right.
        << chi_square_table(range([1, df - 2] | max, df + 3)) >>"""


def _poisson_cells(n: Number, mu: Number, cells: int) -> Vector:
    """The fitted counts, of which the last holds the whole tail."""
    counts = [n * poisson(mu, k) for k in range(cells - 1)]
    return Vector((*counts, n - Vector(counts).total))


def _draw_observed(rng: Rng, fitted: Vector, df: int) -> Vector:
    """Counts with the same total that stray from these, so far that any conclusion may follow."""
    target = float(chi_square_cutoffs(df).draw_statistic(rng, 10))
    means = [float(count) for count in fitted]
    # Too many in the first and last cells leaves the mean much as it was.
    first, last = rng.uniform(1, 2), len(means) - 1
    moves = [first, *[-(first + 1) / (last - 1)] * (last - 1), 1]
    size = (target / sum(move**2 / mean for move, mean in zip(moves, means, strict=True))) ** 0.5
    counts = [round(mean + size * move) for move, mean in zip(moves, means, strict=True)]
    return Vector((round(sum(means)) - sum(counts[1:]), *counts[1:]))


class FrequencyTable(Family):
    id = "glm-frequency-fit"
    title = "Goodness of fit on a table of claim counts"
    topic = "glm"
    syllabus = ("Frees 12.1.1",)
    calculator = True
    prose_helpers = (chi_square_table,)
    goals = ("statistic", "decision")
    legend = """`observed` holds the policies with 0, 1, 2 and so on claims. Give the `fitted`
        counts and the number of `parameters` estimated; or the estimated Poisson mean `mu`."""
    trap = """Using as many degrees of freedom as there are cells. The total uses up one, and so
        does each parameter that was estimated."""

    line: Story = AUTO_LINE
    observed: Vector = given(length=(3, 30), places=0, least=0)

    def is_degenerate(self) -> bool:
        return self.cutoffs.is_close_call(self.statistic) or min(self.observed) < 3

    @step
    def fitted(self) -> Vector:
        raise NotImplementedError

    @step
    def parameters(self) -> int:
        return 1

    @step
    def df(self) -> int:
        return len(self.observed) - 1 - self.parameters

    @step
    def cutoffs(self) -> Cutoffs:
        return chi_square_cutoffs(self.df)

    def frequencies(self, rows: dict[str, Vector]) -> str:
        last = len(self.observed) - 1
        return wide_table("Claims", [*map(str, range(last)), f"{last} or more"], rows)

    def term(self, cell: int) -> Number:
        return (self.observed[cell] - self.fitted[cell]) ** 2 / self.fitted[cell]

    @part(
        "Find Pearson's chi-square statistic, using the cells of the table.",
        points=2,
        possible=NOT_NEGATIVE,
        rule=_PEARSON,
    )
    def statistic(self) -> Number:
        r"""Work out each cell's term.
        <% for cell in range(len(observed)) %>$$<< arithmetic("term(" ~ cell ~ ")") >>$$<% endfor %>
        The total is about $<< decimals(statistic) >>$."""
        return Vector(map(self.term, range(len(self.observed)))).total

    @statistic.mistake(title="Divided by the observed counts", sometimes=True)
    def divided_by_observed(self) -> Number | None:
        """You divided by the observed counts. Divide by the fitted ones."""
        gaps = self.observed - self.fitted
        return (gaps * gaps / self.observed).total if all(self.observed) else None

    @statistic.mistake(title="Left out the last cell", sometimes=True)
    def no_last_cell(self) -> Number:
        """You left out the last cell. Every cell adds a term."""
        return Vector(map(self.term, range(len(self.observed) - 1))).total

    @part(
        "What does Pearson's chi-square test of $H_0$ conclude, using the cells of the table?",
        title="the conclusion",
        options=lambda self: self.cutoffs.conclusions(),
        rule=_TEST,
        demand="chain",
    )
    def decision(self) -> Choice:
        """The degrees of freedom are $<< len(observed) >> - 1 - << parameters >> = << df >>$. Here
        $<< decimals(statistic) >>$ is << cutoffs.comparison(statistic) >>."""
        return self.cutoffs.conclusion(self.statistic)

    @decision.mistake(title="Did not count the estimates", sometimes=True)
    def no_parameters(self) -> Choice:
        """Take off a degree of freedom for each parameter that was estimated."""
        return chi_square_cutoffs(len(self.observed) - 1).conclusion(self.statistic)


class OfFittedCounts(FrequencyTable):
    form = "fitted"
    stem = f"""<< line.analyst >> fits a model for the number of claims on a policy, and estimates
        << in_words(parameters) >> parameter<< "" if parameters == 1 else "s" >> from the data. The
        table gives the numbers of policies.
        << frequencies({{"Observed": observed, "Fitted": fitted}}) >> {_TESTED}"""

    fitted: Vector = given(length="observed", above=0)
    parameters: int = given(1, least=0)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        parameters, cells = rng.randint(1, 2), 5 if options.hard else rng.randint(4, 5)
        n, mu = 100 * rng.randint(4, 10), fraction(rng.randint(10, 16), 10)
        rest = [rounded(count, int(options.hard)) for count in _poisson_cells(n, mu, cells)][1:]
        fitted = Vector((n - sum(rest), *rest))
        observed = _draw_observed(rng, fitted, cells - 1 - parameters)
        return cls(observed=observed, fitted=fitted, parameters=parameters)

    def validate(self) -> None:
        require(self.df > 0, "there must be at least two more cells than parameters.")


class OfAPoisson(FrequencyTable):
    form = "poisson"
    stem = rf"""<< line.analyst >> fits a Poisson distribution to the claim <%
        if observed.total == 1 %>count of 1 policy. The mean is estimated<% else %>counts of
        << observed.total >> policies. The mean is estimated from these policies<% endif %> as
        $\hat\mu = << mu >>$. The table gives the numbers of policies.
        << frequencies({{"Observed": observed}}) >> {_TESTED}"""

    mu: Number = given(above=0, most=50)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        # With more policies, rounding a probability would move the statistic by a percent.
        cells, n = 4 if options.hard else 3, 20 * rng.randint(4, 10)
        mu = fraction(rng.randint(14, 24) if options.hard else rng.randint(8, 18), 20)
        observed = _draw_observed(rng, _poisson_cells(n, mu, cells), cells - 2)
        return cls(observed=observed, mu=mu)

    def is_degenerate(self) -> bool:
        # The mean must be one that these counts can have, with a plausible tail.
        last = len(self.observed) - 1
        beyond = self.mu * self.observed.total - self.observed.dot(Vector(range(last + 1)))
        return super().is_degenerate() or not 0 <= beyond <= self.observed[last]

    def validate(self) -> None:
        require(self.observed.total > 0, "observed must count at least one policy.")

    @part(
        "Find the fitted number of policies in each cell of the table, in order.",
        title="the fitted counts",
        points=2,
        possible=NOT_NEGATIVE,
        rule=rules.POISSON,
    )
    def fitted(self) -> Vector:
        r"""Multiply each probability by the number of policies. The last cell has all the rest.
        <% for cell in range(len(observed)) %>
        $$E_{<< cell >>} = << arithmetic("expected(" ~ cell ~ ")") >>$$<% endfor %>"""
        return Vector(map(self.expected, range(len(self.observed))))

    @step
    def n(self) -> Number:
        return self.observed.total

    @step
    def exactly(self) -> Vector:
        """The fitted counts of all the cells but the last."""
        return Vector(map(self.expected, range(len(self.observed) - 1)))

    def expected(self, cell: int) -> Number:
        is_last = cell == len(self.observed) - 1
        return self.n - self.exactly.total if is_last else self.n * poisson(self.mu, cell)

    @fitted.mistake(title="Left out the tail", sometimes=True)
    def no_tail(self) -> Vector:
        """The last cell is for that many claims or more, and not for exactly that many."""
        return Vector(self.n * poisson(self.mu, cell) for cell in range(len(self.observed)))
