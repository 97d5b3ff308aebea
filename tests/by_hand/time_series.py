import numpy as np
from scipy import stats

DICKEY_FULLER = {
    "constant": ("-2.57", "-2.86", "-3.12", "-3.43"),
    "trend": ("-3.13", "-3.41", "-3.66", "-3.96"),
}


def _mean(values):
    return sum(values) / len(values)


def _smoothed(series, w, start):
    values = [start]
    for y in series:
        values.append((1 - w) * y + w * values[-1])
    return values[1:]


def ts_autocorrelation(s, series=None, lag=None, n=None, autocorrelations=None):
    if series is None:
        cutoff = s.write("cutoff", 2 / s.sqrt(n))
        s.write("count", sum(abs(r) > cutoff for r in autocorrelations))
        return
    deviations = series - s.write("average", _mean(series))
    s.write("autocorrelation", (deviations[:-lag] @ deviations[lag:]) / (deviations**2).sum())


def ts_white_noise_trend(s, lead, series=None, **given):
    if series is None:
        time = given["n"] + lead
        trend = s.write("trend", given["intercept"] + given["slope"] * time)
        s.write("forecast", trend + [*given["seasons"], 0][(time - 1) % 4])
        return
    n = len(series)
    forecast = s.write("forecast", _mean(series))
    variance = s.write("variance", ((series - forecast) ** 2).sum() / (n - 1))
    se = s.write("standard_error", s.sqrt(variance * (1 + 1 / s.enter(n))))
    s.write("upper", forecast + s.enter(f"{stats.t.ppf(0.975, n - 1):.4f}") * se)


def ts_random_walk(s, lead, series=None, changes=None, start=None, actual=None):
    if series is None:
        last = start + changes.sum()
    else:
        last, changes = series[-1], series[1:] - series[:-1]
    drift = s.write("drift", _mean(changes))
    forecast = s.write("forecast", last + lead * drift)
    variance = s.write("variance", ((changes - drift) ** 2).sum() / (len(changes) - 1))
    se = s.write("standard_error", s.sqrt(lead * variance))
    s.write("upper", forecast + 2 * se)
    if actual is not None:
        s.write("error", actual - forecast)


def ts_forecast_accuracy(s, actuals, forecasts, n=None):
    errors = actuals - forecasts
    s.write("me", _mean(errors))
    s.write("mpe", _mean(errors / actuals * 100))
    s.write("mse", _mean(errors**2))
    s.write("mae", _mean(abs(errors)))
    s.write("mape", s.enter(100) / len(errors) * (abs(errors) / actuals).sum())


def ts_ar1_forecast(s, intercept, slope, noise, last, lead, lag):
    s.write("long_run_mean", intercept / (1 - slope))
    s.write("variance", noise / (1 - slope**2))
    s.write("autocorrelation", slope**lag)
    forecast = last
    for _ in range(lead):
        forecast = intercept + slope * forecast
    s.write("forecast", forecast)
    s.write("standard_error", s.sqrt(noise * (1 + sum(slope ** (2 * j) for j in range(1, lead)))))


def ts_ar1_fit(s, series, slope=None):
    earlier, later = series[:-1], series[1:]
    if slope is None:
        mean_earlier, mean_later = _mean(earlier), _mean(later)
        u, v = earlier - mean_earlier, later - mean_later
        slope = s.write("slope", (u @ v) / (u**2).sum())
        intercept = s.write("intercept", mean_later - slope * mean_earlier)
        residuals = later - (intercept + slope * earlier)
    else:
        intercept = s.write("intercept", _mean(series) * (1 - slope))
        residuals = later - (intercept + slope * earlier)
        residuals = residuals - s.write("mean_residual", _mean(residuals))
    s.write("variance", (residuals**2).sum() / (len(residuals) - 2))


def ts_moving_average(s, series, length, time=None, target=None, lead=None):
    if time is not None:
        s.write("smoothed", _mean(series[time - length : time]))
        s.write("next_value", length * target - series[1 - length :].sum())
        return
    averages = [_mean(series[t - length : t]) for t in range(length, len(series) + 1)]
    once = averages[-1] = s.write("once", averages[-1])
    twice = s.write("twice", _mean(averages[-length:]))
    slope = s.write("slope", 2 * (once - twice) / (length - 1))
    s.write("forecast", once + slope * lead)


def ts_exponential_smoothing(s, series, w, start, lead, second_start=None):
    smoothed = _smoothed(series, w, start)
    if second_start is None:
        smoothed = s.write("smoothed", smoothed)
        s.write("forecast", smoothed[-1])
        s.write("squared_errors", ((series - np.array([start, *smoothed[:-1]])) ** 2).sum())
        return
    once = smoothed[-1] = s.write("once", smoothed[-1])
    twice = s.write("twice", _smoothed(smoothed, w, second_start)[-1])
    slope = s.write("slope", (1 - w) / w * (once - twice))
    s.write("forecast", 2 * once - twice + slope * lead)


def ts_unit_root_volatility(s, w=None, gamma=None, shock=None, delta=0, latest=0, **given):
    if w is None:
        statistic = s.write("statistic", (given["phi"] - 1) / given["se"])
        s.pick("conclusion", sum(statistic < s.enter(c) for c in DICKEY_FULLER[given["terms"]]))
        return
    s.write("next_variance", w + gamma * shock**2 + delta * latest)
    s.write("long_run", w / (1 - gamma - delta))
