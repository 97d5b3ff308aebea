"""What the common tests cannot know about the time series families."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from helpers import drawn, statuses
from independent import floats, keys_by_library
from scipy.linalg import toeplitz
from statsmodels.tsa.adfvalues import mackinnonp
from statsmodels.tsa.stattools import adfuller

import srmgen
from srmgen.course import forms_of
from srmgen.errors import InputError
from srmgen.exact.plain import decimal
from srmgen.exact.values import Vector
from srmgen.families.time_series.autocorrelation import Significance, could_occur
from srmgen.families.time_series.unit_root_volatility import CUTOFFS, DickeyFuller
from srmgen.problem import Rng


def solved(family, typed):
    return srmgen.solve(family, dict(given.split("=") for given in typed.split())).posed.problem


@pytest.mark.parametrize(
    ("family", "typed", "message"),
    [
        ("ts-autocorrelation", "series=(4,4,4,4)", "must not all be the same"),
        ("ts-autocorrelation", "series=(1,5,2) lag=3", "lag must be at least 1 and below 3"),
        ("ts-autocorrelation", "n=100 autocorrelations=(.9,-.9,0,0)", "no series has these"),
        ("ts-white-noise-trend", "series=(1,2)", "3 to 200 entries"),
        ("ts-white-noise-trend", "intercept=9 slope=1 seasons=(1,2) n=12", "must have 3 entries"),
        ("ts-random-walk", "series=(1,3,4,7) lead=10^9", "lead must be from 1 to 200"),
        ("ts-random-walk", "start=sqrt(2) changes=(1,2,4)", "start must be a whole number"),
        ("ts-forecast-accuracy", "actuals=(3,5) forecasts=(1,4,2)", "to match actuals"),
        ("ts-ar1-forecast", "intercept=1 slope=1 noise=4 last=3", "between -1 and 1"),
        ("ts-ar1-forecast", "intercept=1 slope=.123456 noise=4 last=3 lead=200", "too many digits"),
        ("ts-ar1-fit", "series=(2,2,2,7)", "must vary"),
        ("ts-ar1-fit", "series=(1,2,3,4,5) slope=0.9", "about 0.40"),
        ("ts-moving-average", "series=(1,2,4,8) length=3 time=2", "time must be from 3 to 4"),
        ("ts-moving-average", "series=(1,2,4,8) length=3 lead=1", "at least 5 values"),
        ("ts-exponential-smoothing", "series=(1,2,4) w=1 start=1", "w must be between"),
        ("ts-unit-root-volatility", "phi=0.9 se=0", "se must be positive"),
        ("ts-unit-root-volatility", "w=1 gamma=.3 delta=.7 shock=2 latest=4", "less than 1"),
        ("ts-unit-root-volatility", "w=1 gamma=.2 delta=.7 shock=2", "give latest"),
        ("ts-forecast-errors", "series=(1,2,4) n=3 drift=1", "n must be at least 1 and below 3"),
        ("ts-ar1-backward", "last=5 forecasts=(6,8)", "second step must be the smaller"),
        ("ts-smoothing-table", "series=(1,2) once=(1,2) twice=(1) w=.5", "once must be shorter"),
        ("ts-smoothing-table", "series=(1,5,3) once=(2,7)", "must lie between"),
        ("ts-smoothing-table", "series=(1,5,3) once=(5,7)", "must lie between"),
        ("ts-smoothing-table", "series=(1,5,3) once=(5,5)", "must lie between"),
        ("ts-seasonal", "intercept=1 coefficients=(.5,.2) series=(1,2,3,4)", "at least 8 values"),
        ("ts-trend-from-differences", "first=1 last=1000 n=2 lead=50", "lead is too long"),
    ],
)
def test_impossible_givens_are_refused(family, typed, message):
    with pytest.raises(InputError, match=re.escape(message)):
        solved(family, typed)


def test_autocorrelations_can_occur_when_their_matrix_is_positive_definite():
    rng = Rng.keyed(0)
    anything = [Vector(rng.randint(-60, 60) for _ in range(5)) / 100 for _ in range(200)]
    printed = [problem.autocorrelations for problem in drawn(Significance)]
    for values in anything + printed:
        is_definite = np.linalg.eigvalsh(toeplitz([1, *floats(values)]))[0] > 1e-12
        assert could_occur(values) == is_definite
    assert all(map(could_occur, printed))


@pytest.mark.parametrize(("terms", "regression"), [("constant", "c"), ("trend", "ct")])
def test_the_dickey_fuller_test_agrees_with_one_on_a_real_series(terms, regression):
    levels = [mackinnonp(float(value), regression) for value in CUTOFFS[terms].values]
    np.testing.assert_allclose(levels, [0.1, 0.05, 0.025, 0.01], rtol=0.03)
    series = np.random.default_rng(1).normal(size=120).cumsum()
    fit = sm.OLS(series[1:], sm.tsa.add_trend(series[:-1], regression)).fit()
    problem = solved(DickeyFuller.id, f"phi={fit.params[0]:.4f} se={fit.bse[0]:.4f} terms={terms}")
    test = adfuller(series, maxlag=0, autolag=None, regression=regression, result_object=True)
    assert float(problem.statistic) == pytest.approx(test.statistic, abs=0.01)


def test_the_printed_standard_error_suits_the_coefficient_and_the_length():
    for problem in drawn(DickeyFuller):
        usual = np.sqrt((1 - float(problem.phi) ** 2) / problem.n)
        assert float(problem.se) == pytest.approx(usual, rel=0.1)


def test_a_plots_alt_text_gives_its_data():
    problem = solved("ts-exponential-smoothing", "series=(60,50) w=0.8 start=50")
    assert problem.plot.alt == (
        "A plot against time. Observed values, from time 1: 60, 50. "
        "Smoothed, from time 0: 50, 52, 51.6."
    )


@pytest.mark.parametrize("unit", ["", "%", " percent"])
def test_a_percentage_may_be_typed_with_its_sign(unit):
    [problem] = drawn(forms_of("ts-forecast-accuracy")[0], 1)
    keys = {name: key for name, key in problem.keys.items() if problem.parts[name].percent}
    answers = {name: decimal(key, 4) + unit for name, key in keys.items()}
    assert [statuses(problem, answers)[name] for name in keys] == ["correct"] * 2


LONG = ",".join(f"{t + t * t % 17 - 30}.25" for t in range(150))


@pytest.mark.parametrize(
    ("family", "typed"),
    [
        ("ts-autocorrelation", f"series=({LONG}) lag=12"),
        ("ts-random-walk", f"series=({LONG}) lead=24"),
        ("ts-ar1-fit", f"series=({LONG})"),
        ("ts-ar1-from-series", f"series=({LONG}) lead=12"),
        ("ts-moving-average", f"series=({LONG}) length=52 lead=13"),
        ("ts-exponential-smoothing", f"series=({LONG}) w=2/3 start=0 second_start=0 lead=2"),
        ("ts-ar1-forecast", "intercept=-1/3 slope=0 noise=2 last=0 lead=30 lag=1"),
        ("ts-seasonal", "intercept=7 slope=0 sines=(1,2) cosines=(0,3) n=1000 base=8 lead=3"),
    ],
    ids=lambda text: text[:24],
)
def test_long_series_and_exact_fractions_are_solved(family, typed):
    problem = solved(family, typed)
    expected = keys_by_library(problem)
    for name, key in problem.keys.items():
        np.testing.assert_allclose(floats(key), expected[name], atol=1e-5)


def test_percentage_errors_are_not_asked_of_an_actual_value_of_zero():
    problem = solved("ts-forecast-accuracy", "actuals=(0,-5) forecasts=(1,0)")
    assert list(problem.keys) == ["me", "mse", "mae"]


def test_white_noise_stays_inside_the_dashed_lines_of_a_long_series():
    problems = [srmgen.solve("ts-correlogram", {"n": 400}, seed=k).posed.problem for k in range(30)]
    noises = [problem.autocorrelations for problem in problems if problem.process == "noise"]
    assert all(np.abs(floats(spikes)).max() < 2 / 400**0.5 for spikes in noises)


def test_every_model_is_sometimes_the_answer_to_a_picture():
    for family in ("ts-correlogram", "ts-series-plot"):
        assert len({problem.model for problem in drawn(forms_of(family)[0])}) == 5
