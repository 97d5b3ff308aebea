"""Forecasting a linear trend from a series that has been smoothed twice, in either way."""

from srmgen.exact.numbers import Number
from srmgen.families.time_series.common import LEVEL, Observed
from srmgen.problem import part

FORECAST_RULE = r"""The forecast $l$ steps past the latest time $T$ is $b_0 + b_1 l$, where
        $b_0 = 2 \hat s^{(1)}_T - \hat s^{(2)}_T$ and $b_1$ is the estimated slope of the trend."""


class DoubleSmoothing(Observed):
    form = "double"
    calculator = True
    goals = ("twice", "slope", "forecast")
    check = r"""Smoothing lags behind a trend, and smoothing again lags as much again. So
        $\hat s^{(1)}_T$ lies midway between $\hat s^{(2)}_T$ and the level $b_0$."""

    once: Number
    twice: Number
    slope: Number
    lead: int

    @property
    def level(self) -> Number:
        return 2 * self.once - self.twice

    @part(
        "Find the forecast of $y_{<< n + lead >>}$.",
        possible=LEVEL,
        work=r"""The level makes up for the lag in the smoothed value. Then add the slope for each
        step ahead. $$b_0 = 2(<< once >>) - << worked(operand(twice), level) >>$$
        $$\hat y_{<< n + lead >>} = << level >> + << worked(product(slope, lead), forecast) >>$$""",
    )
    def forecast(self) -> Number:
        return self.level + self.slope * self.lead

    @forecast.mistake("You started from the once-smoothed value, which lags behind the level.")
    def level_is_s1(self) -> Number:
        return self.once + self.slope * self.lead

    @forecast.mistake("You added the slope only once. Add it for each step ahead.", sometimes=True)
    def one_step_only(self) -> Number:
        return self.level + self.slope
