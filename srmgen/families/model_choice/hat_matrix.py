"""A fitted value and its residual, from one row of the hat matrix."""

from typing import Self

from srmgen.authoring import (
    MOST_VALUES,
    NO_STORY,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Rule,
    Story,
    Vector,
    fraction,
    given,
    least_squares,
    numbered_table,
    part,
    require,
    rounded,
    sqrt,
    step,
)
from srmgen.families.model_choice.common import NO_LEVERAGE, NO_ROOT
from srmgen.families.model_choice.rules import STANDARDIZED

_HAT = Rule(
    "Hat matrix",
    r"$\hat{y}_i = \sum_j h_{ij}\, y_j$, and the diagonal entry $h_{ii}$ is the leverage",
)
_RESIDUAL = Rule("Residual", r"$e_i = y_i - \hat{y}_i$")
# Centered values of a predictor, for which the hat matrix has short decimals.
_EASY_XS = ((-2, -1, 0, 1, 2), (-3, -1, 0, 1, 3), (-4, -3, 0, 3, 4), (-4, -2, -1, 2, 5))
_HARD_XS = ((-5, -1, 1, 2, 3), (-4, -2, -1, 2, 5), (-3, -2, -1, 0, 6), (-7, -3, 1, 4, 5))


class HatRow(Family):
    id = "lm-hat-matrix"
    title = "A residual from the hat matrix"
    topic = "linear"
    syllabus = ("Frees 5.4", "Frees 5.3")
    calculator = True
    goals = ("residual", "standardized")
    legend = """`row` is the row of the hat matrix for observation `case`, and `ys` holds the
        responses. `s` is the residual standard error, if that is known."""
    stem = """<< story.analyst >> fits a linear model for << story.response >> to
        << in_words(len(ys)) >> << story.subjects >> by least squares. The table gives the
        responses, and row << case >> of the hat matrix.
        << numbered_table("Observation, $j$", {"Response": ys, "Row " ~ case: row}) >>"""
    check = "With an intercept, each row of the hat matrix adds up to 1."
    trap = """Using the leverage alone. It is the weight of an observation's own response in its
        fitted value, but every other response has a weight too."""
    prose_helpers = (numbered_table,)

    story: Story = NO_STORY
    row: Vector = given(length=(2, MOST_VALUES), least=-1, most=1)
    ys: Vector = given(length="row")
    case: int = given(least=1, most="row")
    s: Number | None = given(None, above=0)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        xs = Vector(rng.sample(rng.choice(_HARD_XS if options.hard else _EASY_XS), 5))
        y, case = options.story.outcome, rng.randint(1, len(xs))
        ys = Vector(y.typical + rng.randint(-y.spread, y.spread) for _ in xs)
        row = xs * (xs[case - 1] / xs.squared_length) + fraction(1, len(xs))
        rss = least_squares(xs, ys).residuals(xs, ys).squared_length
        return cls(row=row, ys=ys, case=case, s=rounded(sqrt(rss / (len(xs) - 2)), 1))

    def validate(self) -> None:
        require(self.leverage >= 0, "row: the entry for this case is a leverage, so at least 0.")

    def is_degenerate(self) -> bool:
        return len(set(self.row)) < 3 or abs(self.residual) < 1 or self.leverage > fraction(3, 4)

    @step
    def leverage(self) -> Number:
        return self.row[self.case - 1]

    @part("Find the fitted value of observation << case >>.", title="the fitted value", rule=_HAT)
    def fitted(self) -> Number:
        r"""Weight each response by its entry in the row, and add.
        $$\hat{y} = << arithmetic("fitted") >>$$"""
        return self.row.dot(self.ys)

    @fitted.mistake(title="Used the leverage alone")
    def own_term_only(self) -> Number:
        """You used only the diagonal entry. Every response adds to the fitted value."""
        return self.leverage * self.ys[self.case - 1]

    @part("Find the residual of observation << case >>.", rule=_RESIDUAL)
    def residual(self) -> Number:
        """Subtract the fitted value from the response. $$e = << arithmetic("residual") >>$$"""
        return self.ys[self.case - 1] - self.fitted

    @residual.mistake(title="Subtracted the wrong way")
    def reversed_sign(self) -> Number:
        """You subtracted the response from the fitted value."""
        return -self.residual

    @part(
        """The residual standard error is $s = << s >>$. Find the standardized residual of
        observation << case >>, whose standard error is based on $s$ and allows for the
        leverage.""",
        title="the standardized residual",
        possible=Possible(likely=(-3, 3)),
        rule=STANDARDIZED,
        demand="chain",
    )
    def standardized(self) -> Number | None:
        """The leverage is entry << case >> of the row. $$r = << arithmetic("standardized") >>$$"""
        if self.s is None or self.leverage == 1:
            return None
        return self.residual / (self.s * sqrt(1 - self.leverage))

    @standardized.convention(NO_LEVERAGE, is_right=False)
    def no_leverage(self) -> Number:
        return self.residual / self.s

    @standardized.mistake(NO_ROOT, title="Left out the square root")
    def no_root(self) -> Number:
        return self.residual / (self.s * (1 - self.leverage))
