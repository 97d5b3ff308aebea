"""Ridge and the lasso as choices among candidate coefficients."""

from typing import Any, ClassVar, Literal, Self

from srmgen.authoring import (
    MOST_VALUES,
    NO_STORY,
    NOT_NEGATIVE,
    Choice,
    Family,
    Matrix,
    Number,
    Options,
    Possible,
    Rng,
    Rule,
    Story,
    Undefined,
    Vector,
    decimal_number,
    fraction,
    given,
    part,
    smallest,
    step,
    sum_of_sizes,
    table,
    wide_table,
)

_NAMES = "PQRST"
_PENALIZED_INTERCEPT = "You included the intercept, which is never penalized."
_SWAPPED = "You swapped the methods. Ridge adds the squared slopes, and the lasso their sizes."
_SIZE = Rule(
    "Size of the coefficients",
    r"$\sum \beta_j^2$ for ridge and $\sum |\beta_j|$ for the lasso, without the intercept",
)
_PENALIZED = Rule(
    "Penalized form", r"minimize RSS plus $\lambda$ times the coefficients' size", remind=True
)
_CONSTRAINED = Rule(
    "Constrained form",
    "minimize RSS, with the coefficients' size at most the budget $s$",
    remind=True,
)
# Some books write ridge with a square root. This rules that out, giving no formula.
_NO_ROOT = '<% if method == "ridge" %>No square root is taken in measuring size.<% endif %>'


def _names(count: int) -> list[str]:
    return list(_NAMES[:count]) if count <= len(_NAMES) else [f"P{k + 1}" for k in range(count)]


def _slopes(coefficients: Vector) -> Vector:
    return Vector(coefficients.entries[1:])


def _norm(method: str, values: Vector) -> Number:
    return values.squared_length if method == "ridge" else sum_of_sizes(values)


def _by_candidate(rows: dict[str, Vector]) -> str:
    cells = {label: [f"${decimal_number(v, 4)}$" for v in row] for label, row in rows.items()}
    return wide_table("Candidate", _names(len(rows["Size of the slopes"])), cells)


def _draw_candidates(rng: Rng, options: Options) -> dict[str, Any]:
    """The shared givens. The RSS values fit one data set, with centered, orthogonal predictors."""
    n, grid = rng.randint(12, 30), 2 if options.hard else 1
    target = [rng.randint(3 * grid, 5 * grid) * side for side in rng.sample((1, 1, -1, -1), 3)]
    weights = Vector([n, *(grid**2 * rng.randint(5, 12) for _ in target)])
    level, least_rss = rng.randint(5, 12), n * rng.randint(15, 40)
    best_fit = Vector([level, *(fraction(b, grid) for b in target)])
    rows = []
    for _ in _NAMES:
        slopes = [fraction(rng.randint(min(0, b), max(0, b)), grid) for b in target]
        rows.append(Vector([level + rng.randint(-1, 1), *slopes]))
    return {
        "method": rng.choice(("ridge", "lasso")),
        "coefficients": Matrix(rows),
        "rss": Vector(least_rss + weights.dot((row - best_fit) * (row - best_fit)) for row in rows),
        "candidate": rng.randint(1, len(_NAMES)),
    }


class Objective(Family):
    id = "ridge-lasso-objective"
    title = "The ridge and lasso criteria"
    topic = "linear"
    syllabus = ("ISLR 6.2.1", "ISLR 6.2.2")
    fixable = ("method",)
    trap = """Penalizing the intercept. It only sets the level of the response, so both methods
        leave it free."""
    use_of_size: ClassVar[str]
    criterion: ClassVar[Rule]

    story: Story = NO_STORY
    method: Literal["ridge", "lasso"]
    coefficients: Matrix = given(length=(1, MOST_VALUES), columns=(2, 51))
    rss: Vector = given(length="coefficients", least=0)
    candidate: int = given(least=1, most="count")

    def is_degenerate(self) -> bool:
        is_repeated = len(set(map(_slopes, self.coefficients))) < self.count
        return is_repeated or len(set(self.rss)) < self.count or self.slopes.entries.count(0) > 1

    @step
    def count(self) -> int:
        return len(self.coefficients)

    @step
    def setting(self) -> str:
        betas = (rf"$\beta_{{{j}}}$" for j in range(len(self.slopes) + 1))
        rows = zip(_names(self.count), self.coefficients, self.rss, strict=True)
        return (
            f"{self.story.analyst} compares candidate coefficients for a linear model of a "
            r"risk score. The intercept is $\beta_0$, and RSS is the residual sum of squares."
        ) + table(["Candidate", *betas, "RSS"], ([name, *row, rss] for name, row, rss in rows))

    @step
    def method_name(self) -> str:
        return "ridge regression" if self.method == "ridge" else "the lasso"

    @step
    def name(self) -> str:
        return _names(self.count)[self.candidate - 1]

    @step
    def slopes(self) -> Vector:
        return _slopes(self.coefficients[self.candidate - 1])

    @step
    def norms(self) -> Vector:
        return Vector(_norm(self.method, _slopes(row)) for row in self.coefficients)

    @step
    def norms_with_intercept(self) -> Vector:
        return Vector(_norm(self.method, row) for row in self.coefficients)

    @step
    def swapped_norms(self) -> Vector:
        other = "lasso" if self.method == "ridge" else "ridge"
        return Vector(_norm(other, _slopes(row)) for row in self.coefficients)

    def chosen_by(self, norms: Vector) -> Choice:
        """The candidate that wins if the candidates have these sizes."""
        raise NotImplementedError

    def pick(self, index: int) -> Choice:
        return Choice.at(index, _names(self.count))

    @part(
        """For candidate << name >>, find the measure of the coefficients' size that
        << method_name >> << use_of_size >>.""",
        title="the size of the coefficients",
        possible=NOT_NEGATIVE,
        rule=_SIZE,
    )
    def norm(self) -> Number:
        """Add the << "squares" if method == "ridge" else "absolute values" >> of the slopes, and
        leave out the intercept. $$<< arithmetic("norm") >>$$"""
        return _norm(self.method, self.slopes)

    @norm.mistake(_PENALIZED_INTERCEPT, title="Penalized the intercept", sometimes=True)
    def penalized_intercept(self) -> Number:
        return self.norms_with_intercept[self.candidate - 1]

    @norm.mistake(_SWAPPED, title="Swapped ridge and the lasso", sometimes=True)
    def swapped_penalties(self) -> Number:
        return self.swapped_norms[self.candidate - 1]

    @norm.mistake(title="Added slopes with their signs", sometimes=True)
    def signed_sum(self) -> Number | None:
        """You added the slopes with their signs. The lasso adds their absolute values."""
        return self.slopes.total if self.method == "lasso" else None

    @norm.mistake(title="Took the root of the penalty", sometimes=True)
    def rooted_ridge_penalty(self) -> Number | None:
        """You took the square root. Ridge uses the sum of the squared slopes itself."""
        return self.slopes.length if self.method == "ridge" else None

    @part(
        "Which candidate does << method_name >> prefer?",
        title="the preferred candidate",
        points=2,
        rule=lambda self: self.criterion,
    )
    def winner(self) -> Choice:
        """<< comparison >>"""
        return self.chosen_by(self.norms)

    @winner.alternative
    def winner_with_own_norm(self) -> Choice:
        norms = list(self.norms)
        norms[self.candidate - 1] = self.norm
        return self.chosen_by(Vector(norms))

    @winner.mistake(
        _PENALIZED_INTERCEPT,
        title="Penalized the intercept",
        name="penalized-intercept",
        sometimes=True,
    )
    def winner_with_intercept(self) -> Choice:
        return self.chosen_by(self.norms_with_intercept)

    @winner.mistake(
        _SWAPPED, title="Swapped ridge and the lasso", name="swapped-penalties", sometimes=True
    )
    def other_winner(self) -> Choice:
        return self.chosen_by(self.swapped_norms)

    @winner.mistake(title="Went by the RSS alone")
    def least_rss(self) -> Choice:
        """You chose the least RSS, as least squares would, with no regard for the slopes' size."""
        return self.pick(smallest(self.rss))


class Penalized(Objective):
    form = "penalty"
    goals = ("objective", "winner")
    legend = """Each row of `coefficients` is a candidate's intercept and slopes, `rss` has their
        residual sums of squares, and `candidate` numbers the row asked about. The `method` has a
        `penalty`, which is λ, or a `budget`."""
    stem = rf"""<< setting >> The criterion is that of << method_name >>, as ISLR writes it,
        with $\lambda = << penalty >>$. {_NO_ROOT}"""
    use_of_size = r"multiplies by $\lambda$"
    criterion = _PENALIZED

    penalty: Number = given(least=0)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        givens = _draw_candidates(rng, options)
        penalty = rng.randint(6, 20) if givens["method"] == "ridge" else rng.randrange(25, 75, 5)
        return cls(penalty=penalty * (3 if options.hard else 1), **givens)

    def chosen_by(self, norms: Vector) -> Choice:
        return self.pick(smallest(self.rss + norms * self.penalty))

    @step
    def comparison(self) -> str:
        rows = {"Size of the slopes": self.norms, "Criterion": self.rss + self.norms * self.penalty}
        lead = r"Add $\lambda$ times the slopes' size to each RSS, and take the least total."
        return lead + _by_candidate(rows)

    @part(
        "Find the value of the criterion for candidate << name >>.",
        possible=lambda self: Possible(0, likely=(self.rss[self.candidate - 1], 10**9)),
        rule=_PENALIZED,
    )
    def objective(self) -> Number:
        """The penalty is added to the RSS, so a closer fit must pay for its larger slopes.
        $$<< arithmetic("objective") >>$$"""
        return self.rss[self.candidate - 1] + self.penalty * self.norm


class Budget(Objective):
    form = "budget"
    stem = f"""<< setting >> The method is << method_name >> in its constrained form, with the
        budget $s = << budget >>$. {_NO_ROOT}"""
    use_of_size = "compares with the budget"
    criterion = _CONSTRAINED

    budget: Number = given(least=0)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        givens = _draw_candidates(rng, options)
        norms = sorted(_norm(givens["method"], _slopes(row)) for row in givens["coefficients"])
        allowed = rng.randint(2, 3)
        low, high = norms[allowed - 1], norms[allowed]
        middle = (low + high) / 2
        return cls(budget=middle // 1 if high - low >= 2 else middle, **givens)

    def is_degenerate(self) -> bool:
        return super().is_degenerate() or self.budget in self.norms.entries

    def chosen_by(self, norms: Vector) -> Choice:
        allowed = [index for index, norm in enumerate(norms) if norm <= self.budget]
        if not allowed:
            raise Undefined("a budget that no candidate meets")
        return self.pick(allowed[smallest(self.rss[index] for index in allowed)])

    @step
    def comparison(self) -> str:
        lead = "Of the candidates whose slopes are within the budget, take the least RSS."
        return lead + _by_candidate({"Size of the slopes": self.norms, "RSS": self.rss})
