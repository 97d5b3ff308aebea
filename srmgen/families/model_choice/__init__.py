"""Linear regression: diagnostics, selection and shrinkage."""

FAMILIES = {
    "lm-leverage": "leverage: FromValues HighLeverage",
    "lm-residual-influence": "influence: Influence",
    "lm-vif": "collinearity: Auxiliary TwoPredictors",
    "lm-heteroscedasticity": "heteroscedasticity: ResidualPlot BreuschPagan",
    "lm-selection-criteria": "criteria: FromRss FromLikelihood",
    "lm-subset-search": "subsets: Search ModelCount",
    "ridge-lasso-objective": "objective: Penalized Budget",
    "ridge-lasso-estimate": "shrinkage: OnePredictor Orthogonal",
}
