"""Linear regression: fitting and inference."""

FAMILIES = {
    "slr-fit": "line: FromTable FromSums FromCorrelation",
    "lm-anova": "anova: FromTable FromRSquared",
    "lm-coefficient-inference": "inference: FromEstimate FromSums",
    "lm-prediction-interval": "prediction: PredictionInterval",
    "mlr-matrix": "matrix: FromInverse",
    "mlr-dummy-interaction": "factors: Interaction",
    "lm-partial-f": "nested: FromErrorSums FromRSquared",
    "lm-read-output": "reading: Blanks TermToDrop",
}
