"""Time series."""

import numpy as np
import statsmodels.api as sm
from scipy import signal, stats
from sklearn import metrics
from statsmodels.tsa.adfvalues import mackinnonp
from statsmodels.tsa.ar_model import AutoReg
from statsmodels.tsa.arima.model import ARIMA
from statsmodels.tsa.arima_process import ArmaProcess
from statsmodels.tsa.holtwinters import Holt, SimpleExpSmoothing
from statsmodels.tsa.stattools import acf


def _constant_fit(values):
    return sm.OLS(values, np.ones(len(values))).fit()


def ts_autocorrelation(series=None, lag=None, n=None, autocorrelations=None):
    if series is not None:
        return {"average": series.mean(), "autocorrelation": acf(series, nlags=lag)[lag]}
    # Without Bartlett's formula, the width of the band depends on the length alone.
    alpha = 2 * stats.norm.sf(2)
    found = acf(np.arange(n), nlags=1, alpha=alpha, bartlett_confint=False, result_object=True)
    cutoff = np.ptp(found.confint[1]) / 2
    return {"cutoff": cutoff, "count": np.sum(np.abs(autocorrelations) > cutoff)}


def ts_white_noise_trend(lead, series=None, **model):
    if series is None:
        return _seasonal(lead, **model)
    fit = _constant_fit(series)
    new = fit.get_prediction([1])
    [forecast], [se] = new.predicted_mean, new.se_obs
    upper = forecast + round(stats.t.ppf(0.975, fit.df_resid), 4) * se
    assert abs(upper - new.conf_int(obs=True)[0, 1]) < 0.001
    return {"forecast": forecast, "variance": fit.scale, "standard_error": se, "upper": upper}


def _seasonal(lead, intercept, slope, seasons, n):
    times = np.arange(1, n + lead + 1)
    design = np.column_stack([times**0, times, np.tile(np.eye(4), (len(times), 1))[times - 1, :3]])
    series = intercept + slope * times[:n] + np.resize([*seasons, 0], n)
    fit = sm.OLS(series, design[:n]).fit()
    return {"trend": fit.predict([1, n + lead, 0, 0, 0]), "forecast": fit.predict(design[-1])}


def ts_random_walk(lead, series=None, start=None, changes=None, actual=None):
    levels = np.cumsum([start, *changes]) if series is None else series
    fit = _constant_fit(np.diff(levels))
    model = ARIMA(levels, order=(0, 1, 0), trend="t")
    model.ssm.initialize_approximate_diffuse(1e9)
    ahead = model.filter([*fit.params, fit.scale]).get_forecast(lead)
    forecast, se = ahead.predicted_mean[-1], ahead.se_mean[-1]
    keys = {"drift": fit.params, "forecast": forecast, "variance": fit.scale, "standard_error": se}
    return keys | ({"error": actual - forecast} if series is None else {"upper": forecast + 2 * se})


def ts_forecast_accuracy(actuals, forecasts, n):
    return {
        "me": sm.tools.eval_measures.bias(actuals, forecasts),
        "mpe": 100 * sm.tools.eval_measures.bias(actuals / actuals, forecasts / actuals),
        "mse": metrics.mean_squared_error(actuals, forecasts),
        "mae": metrics.mean_absolute_error(actuals, forecasts),
        "mape": 100 * metrics.mean_absolute_percentage_error(actuals, forecasts),
    }


def ts_ar1_forecast(intercept, slope, noise, last, lead, lag):
    process = ArmaProcess([1, -slope])
    model = sm.tsa.SARIMAX([last, last], order=(1, 0, 0), trend="c")
    ahead = model.filter([intercept, slope, noise]).get_forecast(lead)
    return {
        "long_run_mean": intercept * process.impulse_response(400).sum(),
        "variance": noise * process.acovf(1)[0],
        "autocorrelation": process.acf(lag + 1)[lag],
        "forecast": ahead.predicted_mean[-1],
        "standard_error": ahead.se_mean[-1],
    }


def ts_ar1_fit(series, slope=None):
    model, n = AutoReg(series, 1), len(series)
    if slope is None:
        fit = model.fit()
        variance = fit.sigma2 * (n - 1) / (n - 3)
        return {"slope": fit.params[1], "intercept": fit.params[0], "variance": variance}
    assert abs(acf(series, nlags=1)[1] - slope) < 0.0501
    intercept = series.mean() * (1 - slope)
    residuals = _constant_fit((series - model.predict([intercept, slope]))[1:])
    variance = residuals.ssr / (n - 3)
    return {"intercept": intercept, "mean_residual": residuals.params, "variance": variance}


def ts_moving_average(series, length, time=None, target=None, lead=None):
    def smooth(values):
        return signal.lfilter(np.ones(length) / length, 1, values)

    once = smooth(series)
    if lead is None:
        at_zero, at_one = (smooth([*series, y])[-1] for y in (0, 1))
        return {"smoothed": once[time - 1], "next_value": (target - at_zero) / (at_one - at_zero)}
    # The trend is the straight line whose own smoothed values end at the same two numbers.
    ends = once[-1], smooth(once)[-1]
    ramp = smooth(np.arange(1 - len(series), 1))
    line = stats.linregress([ramp[-1], smooth(ramp)[-1]], ends)
    forecast = ends[0] + line.slope * lead  # as in Frees, section 9.1
    return {"once": ends[0], "twice": ends[1], "slope": line.slope, "forecast": forecast}


def ts_exponential_smoothing(series, w, start, lead, second_start=None):
    def smooth(values, level):
        model = SimpleExpSmoothing(values, initialization_method="known", initial_level=level)
        return model.fit(1 - w, optimized=False)

    fit = smooth(series, start)
    if second_start is None:
        forecast = fit.forecast(lead)[-1]
        return {"smoothed": fit.level, "forecast": forecast, "squared_errors": fit.sse}
    holt = Holt(
        series,
        initialization_method="known",
        initial_level=2 * start - second_start,
        initial_trend=(start - second_start) * (1 - w) / w,
    ).fit(1 - w**2, (1 - w) / (1 + w), optimized=False)
    return {
        "once": fit.level[-1],
        "twice": smooth(fit.level, second_start).level[-1],
        "slope": holt.trend[-1],
        "forecast": holt.forecast(lead)[-1],
    }


def ts_unit_root_volatility(**givens):
    return _dickey_fuller(**givens) if "phi" in givens else _volatility(**givens)


def _dickey_fuller(phi, se, n, terms):
    """From a regression with the printed coefficient and standard error."""
    fixed = np.vander(np.arange(n), 2 if terms == "trend" else 1)
    columns = np.column_stack([fixed, np.random.default_rng(0).normal(size=(n, 2))])
    *_, lagged, noise = np.linalg.qr(columns)[0].T
    response = phi * lagged + se * np.sqrt(n - fixed.shape[1] - 1) * noise
    fit = sm.OLS(response - lagged, np.column_stack([fixed, lagged])).fit()
    p = mackinnonp(fit.tvalues[-1], "ct" if terms == "trend" else "c")
    return {
        "statistic": fit.tvalues[-1],
        "conclusion": sum(p < level for level in (0.1, 0.05, 0.025, 0.01)),
    }


def _volatility(w, gamma, shock, delta=0, latest=0):
    following = signal.lfilter([1], [1, -delta], [latest, w + gamma * shock**2])[-1]
    expected = signal.lfilter([1], [1, -gamma - delta], np.full(2000, w))
    return {"next_variance": following, "long_run": expected[-1]}
