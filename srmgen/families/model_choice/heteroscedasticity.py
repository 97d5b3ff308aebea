"""Whether the errors have one variance: by eye, and by the Breusch-Pagan test."""

from typing import Self

from srmgen.authoring import (
    MOST_VALUES,
    NO_STORY,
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
    letter_of,
    part,
    require,
    step,
)
from srmgen.families.model_choice.common import MOST_PREDICTORS, require_sample
from srmgen.families.model_choice.residual_plots import draw_points, pattern_of, residual_plot

# For each pattern, the conclusion to draw and the reason for it.
_PATTERNS = {
    "widening": (
        "The variance rises with the fitted value. Try modeling the logarithm of the response.",
        "The residuals stay centered on zero, but fan out to the right. A logarithm compresses "
        "large responses the most, which evens out the spread.",
    ),
    "narrowing": (
        "The variance falls as the fitted value rises. Try weighted least squares.",
        "The residuals stay centered on zero, but close in to the right. Weights in inverse "
        "proportion to the variance let the more precise observations count for more.",
    ),
    "curve": (
        "The variance is steady, but the mean is not linear. Try adding a squared term.",
        "The residuals have one sign at both ends and the other in the middle, in a band of even "
        "width. So the fault is in the mean, and a squared term can follow the bend.",
    ),
    "outlier": (
        "The variance is steady, but there is an outlier. Investigate that observation.",
        "All the residuals but one lie in a level band of even width. One point is no trend in "
        "the variance, so look into that record before changing the model.",
    ),
    "even": (
        "The variance is steady, with no curve or outlier. Keep the model as it is.",
        "The residuals lie in a level band of even width about zero, as the model assumes.",
    ),
}
_READING = Rule(
    "Reading a residual plot",
    """a band of changing width shows unequal variances, a bend shows a mean that is not linear,
    and a stray point is an outlier""",
)
_BREUSCH_PAGAN = Rule(
    "Breusch–Pagan test",
    """regress $e_i^2/s^2$ on $p$ variables, and compare half of the regression sum of squares
    with a chi-square on $p$ degrees of freedom""",
)


def _conclusion(pattern: str) -> Choice:
    return letter_of(pattern, _PATTERNS)


class Heteroscedasticity(Family):
    id = "lm-heteroscedasticity"
    title = "Unequal error variances"
    topic = "linear"
    syllabus = ("Frees 5.7", "ISLR 3.3.3")

    story: Story = NO_STORY


class ResidualPlot(Heteroscedasticity):
    form = "plot"
    legend = """`fitted` and `residuals` are the points of a residual plot. Or a fit has `n`
        observations and `k` predictors, and regressing its scaled squared residuals on `suspects`
        variables gives `explained_ss` and `residual_ss`."""
    stem = """<< story.analyst >> fits a linear model for << story.response >> to
        << len(fitted) >> << story.subjects >>, and plots the residuals against the fitted values.
        << residual_plot(fitted, residuals) >>"""
    trap = """Calling every pattern heteroscedasticity. That word is about the width of the band of
        residuals, and not about where its middle lies."""
    prose_helpers = (residual_plot,)

    fitted: Vector = given(length=(9, MOST_VALUES), rational=True, above=-(10**9), below=10**9)
    residuals: Vector = given(length="fitted", rational=True, above=-(10**9), below=10**9)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        fitted, residuals = draw_points(rng, options, rng.choice(list(_PATTERNS)))
        return cls(fitted=fitted, residuals=residuals)

    def validate(self) -> None:
        for name, values in (("fitted", self.fitted), ("residuals", self.residuals)):
            require(max(values) - min(values) >= fraction(1, 100), f"{name}: the values must vary.")
        is_centered = self.residuals.total**2 < self.residuals.squared_length
        require(is_centered, "residuals: those of a least squares fit add up to about zero.")

    @step
    def pattern(self) -> str:
        return pattern_of(self.fitted, self.residuals)

    @step
    def reason(self) -> str:
        return _PATTERNS[self.pattern][1]

    @part(
        "Which conclusion and next step does the plot best support?",
        options=lambda self: [conclusion for conclusion, _ in _PATTERNS.values()],
        rule=_READING,
        demand="one-step",
    )
    def remedy(self) -> Choice:
        """<< reason >>"""
        return _conclusion(self.pattern)

    @remedy.mistake(title="Reversed the trend")
    def reversed_trend(self) -> Choice | None:
        """You reversed the trend. Compare the spread at the left with that at the right."""
        opposite = {"widening": "narrowing", "narrowing": "widening"}.get(self.pattern)
        return _conclusion(opposite) if opposite else None

    @remedy.mistake(title="Saw a change in spread")
    def pattern_for_variance(self) -> list[Choice]:
        """You saw a changing variance, but the band of points has an even width."""
        changing = ("widening", "narrowing")
        return [] if self.pattern in changing else [_conclusion(each) for each in changing]

    @remedy.mistake()
    def missed_the_pattern(self) -> Choice | None:
        """A sound model leaves a level band of even width, with no stray point."""
        return None if self.pattern == "even" else _conclusion("even")


class BreuschPagan(Heteroscedasticity):
    form = "test"
    stem = """<< story.analyst >> regresses << story.response >> on << in_words(k) >>
        predictor<< "s" * (k > 1) >> for << n >> << story.subjects >>. For a Breusch–Pagan test,
        each squared residual is divided by the fit's mean squared error $s^2$, and the results are
        regressed on an intercept and << in_words(suspects) >> variable<< "s" * (suspects > 1) >>
        that may affect the variance. The second regression has a regression (explained) sum of
        squares of $<< explained_ss >>$ and an error sum of squares of $<< residual_ss >>$. The test
        takes Frees's form, which assumes normal errors, and not the $nR^2$ form.
        << chi_square_table(printed_dfs) >>"""
    trap = """Taking the degrees of freedom from the first regression. They count the variables of
        the second one, without its intercept."""
    prose_helpers = (chi_square_table,)

    n: int
    k: int = given(least=1, most=MOST_PREDICTORS)
    suspects: int = given(least=1, most=90)
    explained_ss: Number = given(least=0)
    residual_ss: Number = given(above=0)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n, suspects = rng.randrange(60, 210, 1 if options.hard else 10), rng.randint(1, 4)
        statistic = chi_square_cutoffs(suspects).draw_statistic(rng, 20 if options.hard else 10)
        return cls(
            n=n,
            k=suspects + rng.randint(1, 2),
            suspects=suspects,
            explained_ss=2 * statistic,
            # Squared normal errors have variance 2, and insurance data have heavier tails.
            residual_ss=rng.randint(n * 5 // 2, n * 7 // 2),
        )

    def validate(self) -> None:
        require_sample(self.n, max(self.k, self.suspects))

    @step
    def cutoffs(self) -> Cutoffs:
        return chi_square_cutoffs(self.suspects)

    @step
    def printed_dfs(self) -> range:
        """The rows of the table, chosen so that the right one is not always in the same place."""
        first = max(1, self.suspects - self.n // 10 % 2)
        return range(first, first + 3 + (first < self.suspects))

    @part(
        "Find the test statistic.",
        title="the test statistic",
        possible=NOT_NEGATIVE,
        rule=_BREUSCH_PAGAN,
    )
    def statistic(self) -> Number:
        """If the variance is constant, the second regression should explain little.
        $$<< arithmetic("statistic") >>$$"""
        return self.explained_ss / 2

    @statistic.mistake(title="Did not halve the sum", sometimes=True)
    def not_halved(self) -> Number:
        """You did not halve the regression sum of squares."""
        return self.explained_ss

    @statistic.mistake(title="Used the error sum of squares", name="residual-ss", sometimes=True)
    def unexplained_part(self) -> Number:
        """You used the error sum of squares. The evidence is in the part that is explained."""
        return self.residual_ss / 2

    @statistic.mistake(title="Used $nR^2$", sometimes=True)
    def n_r_squared_form(self) -> Number:
        """You used $nR^2$, which is another version of the test."""
        return self.n * self.explained_ss / (self.explained_ss + self.residual_ss)

    @part(
        "What does the test conclude?",
        options=lambda self: self.cutoffs.conclusions(
            "Reject constant variance", "Do not reject constant variance"
        ),
        rule=_BREUSCH_PAGAN,
    )
    def conclusion(self) -> Choice:
        """Use the row for << suspects >>, the number of variables in the second regression.
        The statistic is << cutoffs.comparison(statistic) >>."""
        return self.cutoffs.conclusion(self.statistic)

    @conclusion.mistake(title="Used the wrong degrees of freedom", sometimes=True)
    def wrong_df(self) -> list[Choice]:
        """You used too many degrees of freedom. Count the second regression's variables,
        without its intercept."""
        too_many = range(self.suspects + 1, self.printed_dfs.stop)
        dfs = (df for df in (self.suspects + 1, self.k) if df in too_many)
        return list(dict.fromkeys(chi_square_cutoffs(df).conclusion(self.statistic) for df in dfs))
