"""Reading R's summary of a linear model: filling in blanks, and choosing a term to drop."""

from collections.abc import Sequence
from typing import Self

from srmgen.authoring import (
    LETTERS,
    MOST_OBSERVATIONS,
    NO_STORY,
    NOT_NEGATIVE,
    SIGNED_UNIT,
    Choice,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Vector,
    fraction,
    given,
    part,
    r_block,
    require,
    rounded,
    series,
    sqrt,
    step,
    t_value,
)
from srmgen.families.regression import rules
from srmgen.families.regression.common import NO_DF_IN_F, f_ratio
from srmgen.families.regression.lm_summary import coefficient_lines, draw_fit, fit_lines

_OPENING = """<< story.analyst >> regresses y, << story.response >>, on these predictors for a
    sample of << story.subjects >>: <% for variable in story.variables[:k] %>x<< loop.index >>,
    << variable.with_unit >><< "." if loop.last else "; " >><% endfor %>"""


class Output(Family):
    """The intercept comes first, and the predictors are called x1, x2 and so on."""

    id = "lm-read-output"
    title = "Reading a regression summary"
    topic = "linear"
    syllabus = ("Frees 3.3", "Frees 3.4", "ISLR 3.2.2")
    calculator = True
    sizes = (3, 4, 5)
    easy_sizes = (3, 4)

    story: Story = NO_STORY
    estimates: Vector = given(length=(2, 51), rational=True)
    errors: Vector = given(length="estimates", above=0, rational=True)
    sigma: Number = given(above=0, rational=True)
    df: int = given(least=1, most=MOST_OBSERVATIONS)
    r_squared: Number = given(above=0, below=1, rational=True)

    def validate(self) -> None:
        self.story.require_variables(self.k)
        k_times_f = self.df * self.r_squared / (1 - self.r_squared)
        largest_square = max(t**2 for t in self.t_values.entries[1:])
        # With one predictor the two are equal, but for the rounding of what is typed.
        slack = fraction(11, 10) if self.k == 1 else 1
        require(slack * k_times_f >= largest_square, "r_squared is too small for these t values.")
        is_enough = self.errors[0] ** 2 * (self.df + self.k + 1) >= self.sigma**2
        require(is_enough, "the intercept's standard error is too small for this sigma.")

    @step
    def k(self) -> int:
        return len(self.estimates) - 1

    @step
    def t_values(self) -> Vector:
        """These are rounded as R prints them."""
        return Vector(rounded(t, 3) for t in self.estimates / self.errors)

    def printed(self, *blanks: str) -> str:
        coefficients = coefficient_lines(self.estimates, self.errors, self.df, blanks)
        fit = fit_lines(self.sigma, self.r_squared, self.k, self.df, blanks)
        return r_block([*coefficients, "", *fit])


class Blanks(Output):
    form = "blanks"
    legend = """`estimates` and their standard `errors` start with the intercept; `sigma` is the
        residual standard error on `df` degrees of freedom, and `r_squared` is $R^2$. Give `row`,
        the predictor whose $t$ value is blank, or `level`, in percent, to ask which term to drop.
        """
    goals = ("se", "observations", "f", "partial_correlation")
    stem = _OPENING + " Three entries of R's summary are replaced by question marks. << output >>"
    check = r"""Dropping x<< row >> alone would give a partial $F$ of $t^2 = << decimals(t * t) >>$,
        which << "cannot exceed" if k > 1 else "up to rounding is" >> $k F = << decimals(k * f) >>$.
        """
    trap = """Taking the residual degrees of freedom for the sample size. One is used for each
        coefficient, including the intercept."""

    row: int = given(least=1, most="k")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        t_sizes = [fraction(rng.randint(12, 42), 10) for _ in range(options.variables)]
        return cls(row=rng.randint(1, options.variables), **draw_fit(rng, options, t_sizes))

    def validate(self) -> None:
        super().validate()
        require(self.next_t, f"{self.next_term} needs a t value other than 0.")

    @step
    def next_row(self) -> int:
        """This is the row whose standard error is blank."""
        return self.row % self.k + 1 if self.k > 1 else 0

    @step
    def next_term(self) -> str:
        return f"x{self.next_row}" if self.next_row else "(Intercept)"

    @step
    def next_t(self) -> Number:
        return self.t_values[self.next_row]

    @step
    def output(self) -> str:
        return self.printed(f"t x{self.row}", f"error {self.next_term}", "f")

    @part(
        "Find the $t$ value for x<< row >>.",
        title="the $t$ statistic",
        rule=rules.T_RATIO,
        demand="one-step",
    )
    def t(self) -> Number:
        """A $t$ value is the estimate divided by its standard error.
        $$t = << arithmetic("t") >>$$"""
        return self.estimates[self.row] / self.errors[self.row]

    @t.mistake(title="Turned the ratio upside down")
    def inverted_ratio(self) -> Number:
        """You divided the wrong way. The standard error goes underneath."""
        return 1 / self.t

    @part(
        "Find the standard error of the coefficient of << next_term >>.",
        title="the standard error",
        possible=NOT_NEGATIVE,
        rule=rules.T_RATIO,
        demand="one-step",
    )
    def se(self) -> Number:
        """Since $t$ is the estimate over its standard error, divide the estimate by $t$.
        $$<< arithmetic("se") >>$$"""
        return self.estimates[self.next_row] / self.next_t

    @se.mistake(title="Multiplied by $t$")
    def multiplied_by_t(self) -> Number:
        """You multiplied the estimate by $t$. Divide it by $t$."""
        return self.estimates[self.next_row] * self.next_t

    @se.mistake(title="Turned the ratio upside down", name="inverted-ratio")
    def inverted_se(self) -> Number:
        """You divided $t$ by the estimate. Turn the ratio over."""
        return 1 / self.se

    @part(
        "How many << story.subjects >> are in the sample?",
        title="the number of observations",
        possible=Possible(1, whole=True, spread=4),
        rule=rules.RESIDUAL_DF,
        demand="one-step",
    )
    def observations(self) -> Number:
        """Each of the << k + 1 >> coefficients uses one degree of freedom.
        $$n = << df >> + << k + 1 >> = << observations >>$$"""
        return self.df + self.k + 1

    @observations.mistake(title="Did not count the intercept")
    def df_without_intercept(self) -> Number:
        """The intercept uses a degree of freedom too."""
        return self.observations - 1

    @observations.mistake(title="Gave the degrees of freedom")
    def df_for_n(self) -> Number:
        """These are the degrees of freedom. Add the number of coefficients."""
        return self.df

    @part(
        "Find the $F$ statistic.",
        title="the $F$ statistic",
        possible=NOT_NEGATIVE,
        rule=rules.OVERALL_F,
        demand="one-step",
    )
    def f(self) -> Number:
        """Compare the share explained per predictor with the share left per residual degree
        of freedom. $$F = << arithmetic("f") >>$$"""
        return f_ratio(self.r_squared, self.k, 1 - self.r_squared, self.df)

    @f.alternative
    def f_from_own_count(self) -> Number:
        return f_ratio(self.r_squared, self.k, 1 - self.r_squared, self.observations - self.k - 1)

    @f.mistake(NO_DF_IN_F, title="Left out the degrees of freedom")
    def no_df_in_f(self) -> Number:
        return self.r_squared / (1 - self.r_squared)

    @f.mistake(title="Did not divide by the predictors")
    def no_k(self) -> Number:
        """Divide the explained share by the number of predictors."""
        return self.k * self.f

    @part(
        "Find the partial correlation of y and x<< row >>, given the other predictors.",
        points=2,
        possible=SIGNED_UNIT,
        rule=rules.PARTIAL_CORRELATION,
        demand="chain",
    )
    def partial_correlation(self) -> Number:
        r"""It follows from the $t$ value and the residual degrees of freedom.
        $$r = << arithmetic("partial_correlation") >>$$"""
        return self.t / sqrt(self.t**2 + self.df)

    @partial_correlation.alternative
    def partial_correlation_from_own_count(self) -> Number:
        return self.t / sqrt(self.t**2 + self.observations - self.k - 1)

    @partial_correlation.mistake(title="Gave the squared correlation")
    def squared_correlation(self) -> Number:
        """This is its square. Take the root, with the sign of $t$."""
        return self.t**2 / (self.t**2 + self.df)

    @partial_correlation.mistake(title="Left out the square root", sometimes=True)
    def no_root(self) -> Number:
        """Take the square root of the denominator."""
        return self.t / (self.t**2 + self.df)


class TermToDrop(Output):
    form = "drop"
    syllabus = ("ISLR 3.2.2", "Frees 3.4", "Frees 5.2")
    stem = _OPENING + " Here is part of R's summary. << printed() >>"
    trap = """Dropping every insignificant predictor at once. Each $p$-value assumes that the other
        predictors stay, and it changes when one of them goes."""

    level: int = given(least=1, most=50)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        tenths = [rng.randint(3, 8), rng.randint(10, 15)]
        tenths += rng.sample(range(24, 46), options.variables - 2)
        t_sizes = [fraction(t, 10) for t in rng.sample(tenths, len(tenths))]
        return cls(level=rng.choice((5, 5, 10)), **draw_fit(rng, options, t_sizes))

    def validate(self) -> None:
        super().validate()
        require(self.k >= 3, "estimates must have at least 3 slopes.")
        require(len(self.insignificant) >= 2, "at least 2 predictors must be insignificant.")
        first, second = (abs(self.t_values[j]) for j in self.weakest_first[:2])
        require(first != second, "two predictors tie for the largest p-value.")

    @step
    def weakest_first(self) -> list[int]:
        return sorted(range(1, self.k + 1), key=lambda j: abs(self.t_values[j]))

    @step
    def insignificant(self) -> list[int]:
        critical = t_value(fraction(self.level, 200), self.df)
        return sorted(j for j in self.weakest_first if abs(self.t_values[j]) < critical)

    @step
    def removals(self) -> list[list[int]]:
        """List the rows that each option removes, in an order that differs among problems."""
        rows = [*([j] for j in sorted(self.weakest_first[:3])), self.insignificant, [0]]
        turn = self.df % len(rows)
        return rows[turn:] + rows[:turn]

    def removing(self, *rows: int) -> Choice | None:
        is_offered = list(rows) in self.removals
        return Choice.at(self.removals.index(list(rows)), LETTERS) if is_offered else None

    def in_prose(self, rows: Sequence[int]) -> str:
        return series(f"x{j}" if j else "the intercept" for j in rows)

    @part(
        "Backward selection is run at the << level >>% significance level. What is its next step?",
        options=lambda self: [
            f"Remove {self.in_prose(rows)} {'together' if rows[1:] else 'only'}, and refit"
            for rows in self.removals
        ],
        rule=rules.DROPPING,
        demand="one-step",
    )
    def next_step(self) -> Choice | None:
        """Backward selection keeps the intercept and removes one predictor at a time. Here
        << in_prose(insignificant) >> have $p$-values above << level >>%, and the largest is that of
        << in_prose(weakest_first[:1]) >>. Remove it, refit, and look at the $p$-values again."""
        return self.removing(self.weakest_first[0])

    @next_step.mistake(title="Dropped several at once")
    def dropped_all_at_once(self) -> Choice | None:
        """Remove one predictor at a time. The other $p$-values change on refitting."""
        return self.removing(*self.insignificant)

    @next_step.mistake(title="Went by the smallest coefficient", sometimes=True)
    def smallest_coefficient(self) -> Choice | None:
        """A coefficient's size depends on its units. Go by the $p$-value."""
        return self.removing(min(self.weakest_first, key=lambda j: abs(self.estimates[j])))

    @next_step.mistake(title="Dropped the intercept")
    def dropped_intercept(self) -> Choice | None:
        """The intercept stays, whatever its $p$-value. Only predictors are removed."""
        return self.removing(0)
