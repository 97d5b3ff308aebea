"""Statistics that compare forecasts with held-out values."""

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
    counted,
    decimals,
    fraction,
    given,
    mean,
    mean_square,
    part,
    step,
)
from srmgen.families.time_series import rules
from srmgen.families.time_series.common import REVERSED, SHORT, by_time, require_short

_BY_FORECAST = "You divided each error by the forecast. Divide by the actual value."
_SIGNED = "You let errors of opposite signs cancel. Take absolute values before averaging."


class Accuracy(Family):
    id = "ts-forecast-accuracy"
    title = "Measuring the accuracy of forecasts"
    topic = "time-series"
    syllabus = ("Frees 7.6",)
    legend = """`actuals` are the held-out values and `forecasts` their forecasts, from a model
        fitted to the first `n` periods."""
    calculator = True
    goals = ("mpe", "mse", "mae", "mape")
    prose_helpers = (by_time, counted)
    stem = """<< story.tracking >> A model is fitted to the first << story.counted(n) >>,
        and its one-step forecasts are compared with the next << counted(len(actuals), "value") >>.
        << by_time({"Actual": actuals, "Forecast": forecasts}, first=n + 1) >>"""
    check = r"""The statistics must satisfy $|\text{ME}| \le \text{MAE} \le \sqrt{\text{MSE}}$."""
    trap = """Taking a small mean error for accuracy. Large errors of opposite signs cancel in ME
        and MPE, which measure only bias."""

    story: Story = NO_SERIES
    actuals: Vector = given(length=(1, MOST_VALUES), **SHORT)
    forecasts: Vector = given(length="actuals", **SHORT)
    n: int = given(20, least=0, most=MOST_OBSERVATIONS)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        typical = options.story.outcome.typical
        reach = typical // 5
        cases = [
            (actual, error)
            for actual in range(typical - reach, typical + reach + 1)
            for error in range(1, actual // 7 + 1)
            if options.hard or 200 * error % actual == 0  # a percentage in halves
        ]
        actuals, sizes = zip(*rng.sample(cases, 5 if options.hard else 4), strict=True)
        forecasts = Vector(actuals) - Vector(size * rng.choice((1, -1)) for size in sizes)
        n = rng.randrange(20, 49, 4)
        return cls(actuals=Vector(actuals), forecasts=forecasts, n=n)

    def validate(self) -> None:
        require_short(self)

    def is_degenerate(self) -> bool:
        # Below 1, rounding each ratio to four places could move the MPE by over half a percent.
        is_small = abs(self.me) < fraction(1, 4) or abs(mean(self.percentages)) < 1
        return len(set(self.actuals)) < 3 or is_small

    @step
    def errors(self) -> Vector:
        return self.actuals - self.forecasts

    @step
    def percentages(self) -> Vector:
        return self.errors / self.actuals * 100

    @step
    def error_sizes(self) -> Vector:
        return self.errors.map(absolute)

    @step
    def error_table(self) -> str:
        shown = (f"${decimals(percentage, 4)}$" for percentage in self.percentages)
        return by_time({"Error": self.errors, "Percentage": shown}, first=self.n + 1)

    @part("Find the mean error (ME).", title="the mean error", rule=(rules.ERROR, rules.ME))
    def me(self) -> Number:
        r"""Subtract each forecast from its actual value, and average.
        $$\text{ME} = << arithmetic("me") >>$$"""
        return mean(self.errors)

    @me.mistake(REVERSED, title="Took forecast minus actual")
    def reversed_error(self) -> Number:
        return -self.me

    @part(
        "Find the mean percentage error (MPE). Give it in percent.",
        title="the mean percentage error",
        percent=True,
        rule=(rules.ERROR, rules.MPE),
    )
    def mpe(self) -> Number | None:
        r"""Write each error as a percentage of its actual value, and average. << error_table >>
        $$\text{MPE} = << worked(over(decimals(percentages.total), len(actuals) ~ ""), mpe) >>$$"""
        return mean(self.percentages) if all(self.actuals) else None

    @mpe.alternative
    def mpe_from_mean_ratio(self) -> Number:
        return 100 * mean(self.errors / self.actuals)

    @mpe.mistake(REVERSED, title="Took forecast minus actual", name="reversed-error")
    def reversed_percentage(self) -> Number:
        return -mean(self.percentages)

    @mpe.mistake(_BY_FORECAST, title="Divided by the forecast", sometimes=True)
    def divided_by_forecast(self) -> Number:
        return mean(self.errors * 100 / self.forecasts)

    @part(
        "Find the mean square error (MSE).",
        title="the mean square error",
        possible=NOT_NEGATIVE,
        rule=(rules.ERROR, rules.MSE),
        demand="one-step",
    )
    def mse(self) -> Number:
        r"""Average the squared errors. Nothing was estimated from these values, so the
        divisor is their number. $$\text{MSE} = << arithmetic("mse") >>$$"""
        return mean_square(self.errors)

    @mse.mistake(title="Used the divisor $n - 1$")
    def divisor_n_minus_one(self) -> Number:
        """You divided by one less than the number of errors. Divide by their number."""
        return self.errors.squared_length / (len(self.errors) - 1)

    @mse.mistake(title="Squared the mean error")
    def squared_the_mean(self) -> Number:
        """You averaged the errors and then squared. Square each error first."""
        return mean(self.errors) ** 2

    @part(
        "Find the mean absolute error (MAE).",
        title="the mean absolute error",
        possible=NOT_NEGATIVE,
        rule=(rules.ERROR, rules.MAE),
        demand="one-step",
    )
    def mae(self) -> Number:
        r"""Average the sizes of the errors, whatever their signs.
        $$\text{MAE} = << arithmetic("mae") >>$$"""
        return mean(self.error_sizes)

    @mae.mistake(_SIGNED, title="Let the errors cancel")
    def signed_for_absolute(self) -> Number:
        return absolute(mean(self.errors))

    @part(
        "Find the mean absolute percentage error (MAPE). Give it in percent.",
        title="the mean absolute percentage error",
        percent=True,
        possible=NOT_NEGATIVE,
        rule=(rules.ERROR, rules.MAPE),
    )
    def mape(self) -> Number | None:
        r"""Write the size of each error as a percentage of its actual value, and average.
        $$\text{MAPE} = \frac{100}{<< len(actuals) >>} \left(<% for size in error_sizes %>
        << over(size, actuals[loop.index0] | abs) >>
        << "" if loop.last else "+" >><% endfor %>\right)
        << worked(" ", mape) >>$$"""
        return mean(self.percentages.map(absolute)) if all(self.actuals) else None

    @mape.alternative
    def mape_from_mean_ratio(self) -> Number:
        return 100 * mean(self.error_sizes / self.actuals.map(absolute))

    @mape.mistake(_SIGNED, title="Let the errors cancel", name="signed-for-absolute")
    def signed_percentages(self) -> Number:
        return absolute(mean(self.percentages))

    @mape.mistake(
        _BY_FORECAST, title="Divided by the forecast", name="divided-by-forecast", sometimes=True
    )
    def sizes_by_forecast(self) -> Number:
        return mean((self.errors * 100 / self.forecasts).map(absolute))
