"""Time series."""

FAMILIES = {
    "ts-autocorrelation": "autocorrelation: FromSeries Significance",
    "ts-white-noise-trend": "trends: WhiteNoise Seasonal",
    "ts-random-walk": "random_walk: FromLevels FromChanges",
    "ts-forecast-accuracy": "accuracy: Accuracy",
    "ts-ar1-forecast": "ar1_forecast: Ar1Forecast",
    "ts-ar1-fit": "ar1_fit: LeastSquares Shortcut",
    "ts-moving-average": "moving_average: Single Double",
    "ts-exponential-smoothing": "exponential_smoothing: Single Double",
    "ts-unit-root-volatility": "unit_root_volatility: DickeyFuller Volatility",
}
