"""Making forecasts of later values, and then scoring them."""

from itertools import accumulate
from typing import Self

from srmgen.authoring import (
    MOST_OBSERVATIONS,
    MOST_VALUES,
    NO_SERIES,
    NOT_NEGATIVE,
    Family,
    Number,
    Options,
    Rng,
    Story,
    Vector,
    absolute,
    fraction,
    given,
    mean,
    mean_square,
    part,
    step,
)
from srmgen.families.time_series import rules
from srmgen.families.time_series.common import (
    LEVEL,
    REVERSED,
    SHORT,
    ar1_path,
    ar1_residuals,
    by_time,
    draw_deviations,
    draw_level,
    require_short,
)

_FROM_ORIGIN = """You built each forecast on the forecast before it. A one-step forecast starts from
    the actual value before it."""


class ForecastErrors(Family):
    id = "ts-forecast-errors"
    title = "Making forecasts and scoring them"
    topic = "time-series"
    syllabus = ("Frees 7.4", "Frees 7.6")
    calculator = True
    prose_helpers = (by_time,)
    legend = """`drift` is a random walk's mean change up to time `n`. Give the later `changes`; or
        the whole `series`; or the `last` value, the later `actuals`, and the `intercept` and
        `slope` of a rival AR(1) model."""

    story: Story = NO_SERIES
    drift: Number = given(**SHORT)
    n: int = given(20, least=1, most=MOST_OBSERVATIONS)

    def validate(self) -> None:
        require_short(self)


class LaterChanges(ForecastErrors):
    form = "later-changes"
    stem = """<< story.tracking >> The series is a random walk with drift. Its changes $c_t$
        up to time << n >> have mean $<< drift >>$. These changes are observed afterward.
        << by_time({"$c_t$": changes}, first=n + 1) >>"""
    trap = """Looking for the level of the series. It is in both the actual value and the forecast,
        so it cancels."""

    changes: Vector = given(length=(1, MOST_VALUES), **SHORT)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        drift = fraction(rng.randint(5, 18), 4) if options.hard else rng.randint(2, 5)
        changes = Vector(rng.randint(-3, 9) for _ in range(rng.randint(4, 6)))
        return cls(drift=drift, n=rng.randint(8, 30), changes=changes)

    @step
    def lead(self) -> int:
        return len(self.changes)

    @part(
        """Find the change from time << n >> to time << n + lead >> that is forecast at time << n
        >>.""",
        title="the forecast change",
        rule=rules.WALK_FORECAST,
    )
    def expected(self) -> Number:
        """Each step ahead adds the mean change. $$<< arithmetic("expected") >>$$"""
        return self.lead * self.drift

    @expected.mistake(title="Went only one step ahead")
    def one_step_only(self) -> Number:
        """You added the drift only once. Add it for each step ahead."""
        return self.drift

    @part(
        "Find the error of the forecast of $y_{<< n + lead >>}$ made at time << n >>.",
        points=2,
        possible=LEVEL,
        rule=rules.ERROR,
    )
    def error(self) -> Number:
        """The actual value and its forecast both start from $y_{<< n >>}$, which cancels. That
        leaves the later changes less the forecast change. $$<< arithmetic("error") >>$$"""
        return self.changes.total - self.expected

    @error.mistake(REVERSED, title="Took forecast minus actual")
    def reversed_error(self) -> Number:
        return -self.error

    @error.mistake(title="Used only the last change", sometimes=True)
    def last_change_only(self) -> Number:
        """This is the error of a forecast made one step before. Use every later change."""
        return self.changes[-1] - self.drift


class HeldOut(ForecastErrors):
    form = "held-out"
    goals = ("mse", "gap")
    stem = """<< story.tracking >> << by_time({"$y_t$": series}) >> A random walk is fitted to the
        values up to time << n >>, and its drift is estimated as $<< drift >>$. The later values are
        held out, and each is forecast one step ahead without refitting."""
    check = r"""The MSE is at least the square of the ME."""
    trap = """Forecasting every held-out value from the end of the fitting period. A one-step
        forecast uses the latest actual value."""

    series: Vector = given(length=(2, MOST_VALUES), **SHORT)
    n: int = given(least=1, below="series")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        drift, n = rng.randint(2, 5), rng.randint(5, 6)
        later = (drift + rng.randint(-5, 5) for _ in range(5 if options.hard else 4))
        changes = [*(Vector(draw_deviations(rng, n - 1, 4)) + drift), *later]
        series = Vector(accumulate(changes, initial=draw_level(rng, options) - 15))
        return cls(series=series, n=n, drift=drift)

    @step
    def errors(self) -> Vector:
        return Vector(self.series.entries[self.n :]) - self.forecasts

    @part(
        "Find the one-step forecasts of the held-out values, in order.",
        possible=LEVEL,
        rule=rules.WALK_FORECAST,
    )
    def forecasts(self) -> Vector:
        r"""Add the drift to the actual value of the << story.subject >> before.
        << by_time({"$\\hat y_t$": forecasts, "Error": errors}, first=n + 1) >>"""
        return Vector(self.series.entries[self.n - 1 : -1]) + self.drift

    @forecasts.mistake(_FROM_ORIGIN, title="Never used the new values")
    def from_the_origin(self) -> Vector:
        leads = Vector(range(1, len(self.series) - self.n + 1))
        return leads * self.drift + self.series[self.n - 1]

    @forecasts.mistake(title="Left out the drift")
    def no_drift(self) -> Vector:
        """You carried each value forward with no drift."""
        return self.forecasts - self.drift

    @part(
        "Find the mean error (ME) on the held-out values.",
        title="the mean error",
        rule=(rules.ERROR, rules.ME),
    )
    def me(self) -> Number:
        r"""$$\text{ME} = << arithmetic("me") >>$$"""
        return mean(self.errors)

    @me.mistake(REVERSED, title="Took forecast minus actual")
    def reversed_error(self) -> Number:
        return -self.me

    @part(
        "Find the mean square error (MSE) on the held-out values.",
        title="the mean square error",
        possible=NOT_NEGATIVE,
        rule=rules.MSE,
        demand="chain",
    )
    def mse(self) -> Number:
        r"""$$\text{MSE} = << arithmetic("mse") >>$$"""
        return mean_square(self.errors)

    @mse.mistake(title="Used the divisor $n - 1$")
    def divisor_n_minus_one(self) -> Number:
        """You divided by one less than the number of errors. Divide by their number."""
        return self.errors.squared_length / (len(self.errors) - 1)

    @part(
        """Find the absolute difference between the mean error (ME) and the mean square error (MSE)
        on the held-out values.""",
        possible=NOT_NEGATIVE,
        demand="chain",
    )
    def gap(self) -> Number:
        """The ME keeps its sign. $$<< arithmetic("gap") >>$$"""
        return absolute(self.mse - self.me)


class TwoModels(ForecastErrors):
    form = "two-models"
    syllabus = ("Frees 7.6", "Frees 8.4")
    stem = r"""<< story.tracking >> Two models are fitted to the values up to time << n >>, when
        $y_{<< n >>} = << last >>$. One is a random walk with drift $<< drift >>$. The other is
        AR(1), with $b_0 = << intercept >>$ and $b_1 = << slope >>$. Each model forecasts these
        held-out values one step ahead, without refitting.
        << by_time({"$y_t$": actuals}, first=n + 1) >>"""
    trap = "Choosing a model by its fit to the early values. Only held-out values test a forecast."

    last: Number = given(**SHORT)
    actuals: Vector = given(length=(1, MOST_VALUES), **SHORT)
    intercept: Number = given(**SHORT)
    slope: Number = given(**SHORT)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        slope = fraction(rng.randint(5, 8), 10)
        center = 10 * round(draw_level(rng, options) / 10)
        changes = (rng.randint(-5, 6) for _ in range(4 if options.hard else 3))
        last, *actuals = accumulate(changes, initial=center + rng.nonzero(6))
        return cls(
            drift=fraction(rng.choice((-1, 1, 2)), 2),
            n=rng.randrange(20, 49, 4),
            last=last,
            actuals=Vector(actuals),
            intercept=center * (1 - slope),
            slope=slope,
        )

    def errors_of(self, intercept: Number, slope: Number) -> Vector:
        return ar1_residuals(Vector([self.last, *self.actuals]), intercept, slope)

    def mse_from_the_origin(self, intercept: Number, slope: Number) -> Number:
        _, *path = ar1_path(intercept, slope, self.last, len(self.actuals))
        return mean_square(self.actuals - Vector(path))

    @part(
        "Find the random walk's mean square error (MSE) on the held-out values.",
        title="the random walk's MSE",
        possible=NOT_NEGATIVE,
        rule=(rules.WALK_FORECAST, rules.MSE),
    )
    def walk_mse(self) -> Number:
        """Each forecast is the actual value before it plus the drift.
        << by_time({"Error": errors_of(drift, 1)}, first=n + 1) >>
        $$<< worked(over(squares(errors_of(drift, 1))[-1], len(actuals) ~ ""), walk_mse) >>$$"""
        return mean_square(self.errors_of(self.drift, 1))

    @walk_mse.mistake(_FROM_ORIGIN, title="Never used the new values")
    def walk_from_the_origin(self) -> Number:
        return self.mse_from_the_origin(self.drift, 1)

    @part(
        "Find the AR(1) model's mean square error (MSE) on the held-out values.",
        title="the AR(1) model's MSE",
        possible=NOT_NEGATIVE,
        rule=(rules.AR1_FORECAST, rules.MSE),
    )
    def ar1_mse(self) -> Number:
        """Each forecast is $b_0$ plus $b_1$ times the actual value before it.
        <% set errors = errors_of(intercept, slope) %><< by_time({"Error": errors}, first=n + 1) >>
        $$<< worked(over(squares(errors)[-1], len(actuals) ~ ""), ar1_mse) >>$$"""
        return mean_square(self.errors_of(self.intercept, self.slope))

    @ar1_mse.mistake(_FROM_ORIGIN, title="Never used the new values")
    def ar1_from_the_origin(self) -> Number:
        return self.mse_from_the_origin(self.intercept, self.slope)

    @part(
        "Find the random walk's mean square error on the held-out values, less the AR(1) model's.",
        title="the difference in MSE",
        demand="compare",
    )
    def gap(self) -> Number:
        """The model with the smaller MSE forecasts better. $$<< arithmetic("gap") >>$$"""
        return self.walk_mse - self.ar1_mse
