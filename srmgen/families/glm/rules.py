"""The general formulas that several GLM families apply, and those of deviance and residuals."""

from srmgen.authoring import Rule

LINEAR_PREDICTOR = Rule(
    "Linear predictor",
    r"""$\eta = b_0 + b_1 x_1 + \dots + b_k x_k$, where an indicator is 1 in its own category and 0
    in any other""",
)
LINKS = {
    "identity": Rule("Identity link", r"$\mu = \eta$, for the linear predictor $\eta$"),
    "log": Rule("Log link", r"the linear predictor is $\eta = \ln \mu$, so $\mu = e^{\eta}$"),
    "reciprocal": Rule(
        "Reciprocal link", r"the linear predictor is $\eta = 1/\mu$, so $\mu = 1/\eta$"
    ),
    "square-root": Rule(
        "Square-root link", r"the linear predictor is $\eta = \sqrt{\mu}$, so $\mu = \eta^2$"
    ),
    "logit": Rule(
        "Logit link", r"the linear predictor is $\eta = \ln[p/(1 - p)]$, so $p = 1/(1 + e^{-\eta})$"
    ),
    "probit": Rule(
        "Probit link",
        r"$p = \Phi(\eta)$, the standard normal distribution function at the linear predictor",
    ),
    "cloglog": Rule(
        "Complementary log-log link",
        r"the linear predictor is $\eta = \ln[-\ln(1 - p)]$, so $p = 1 - \exp(-e^{\eta})$",
    ),
}
ODDS_RATIO = Rule(
    "Odds ratio",
    "under the logit link, a rise of $c$ where the slope is $b$ multiplies the odds by $e^{cb}$",
)
VARIANCE = Rule(
    "Variance in a GLM",
    r"$\text{Var}(Y) = \phi\, V(\mu)$, for the dispersion $\phi$ and the variance function $V$",
    remind=True,
)
VARIANCE_FUNCTIONS = Rule(
    "Variance functions",
    r"""$V(\mu)$ is 1 for the normal, $\mu(1 - \mu)$ for the Bernoulli, $\mu$ for the Poisson,
    $\mu^2$ for the gamma and $\mu^3$ for the inverse Gaussian""",
)
POISSON = Rule("Poisson probability", r"$P(Y = k) = e^{-\mu} \mu^k / k!$, for the mean $\mu$")
DEVIANCE = Rule(
    "Deviance",
    r"""$D = 2(\ell_{\text{max}} - \ell)$, twice the amount by which the log-likelihood $\ell$ falls
    short of the saturated model's""",
    remind=True,
)
GROUP_LIKELIHOOD = Rule(
    "Log-likelihood of a yes-or-no response",
    r"$y$ events among $n$ cases with fitted probability $p$ add $y \ln p + (n - y) \ln(1 - p)$",
)
LIKELIHOOD_RATIO = Rule(
    "Likelihood ratio statistic",
    r"""$2(\ell_{\text{larger}} - \ell_{\text{smaller}})$, from the maximized log-likelihoods of two
    nested models""",
)
LIKELIHOOD_RATIO_TEST = Rule(
    "Likelihood ratio test",
    """reject the smaller model if the statistic is above the chi-square critical value, with a
    degree of freedom for each coefficient that the smaller model sets to 0""",
)
UNIT_DEVIANCES = {
    name: Rule(
        f"{name.capitalize()} deviance",
        rf"a response $y$ with the fitted mean $\hat\mu$ adds {term}",
        remind=True,
    )
    for name, term in {
        "bernoulli": r"$-2[y \ln \hat\mu + (1 - y) \ln(1 - \hat\mu)]$",
        "poisson": r"$2[y \ln(y/\hat\mu) - (y - \hat\mu)]$, where $0 \ln 0 = 0$",
        "gamma": r"$2[(y - \hat\mu)/\hat\mu - \ln(y/\hat\mu)]$",
    }.items()
}
DEVIANCE_RESIDUAL = Rule(
    "Deviance residual",
    r"the square root of what an observation adds to the deviance, with the sign of $y - \hat\mu$",
)
PEARSON_RESIDUAL = Rule(
    "Pearson residual",
    r"$(y - \hat\mu)/\sqrt{V(\hat\mu)}$, for fitted mean $\hat\mu$ and variance function $V$",
)
PEARSON_STATISTIC = Rule(
    "Pearson statistic of a GLM",
    r"$X^2 = \sum (y - \hat\mu)^2 / V(\hat\mu)$, the sum of the squared Pearson residuals",
)
DISPERSION = Rule(
    "Estimated dispersion",
    r"$\hat\phi = X^2/(n - q)$, for the Pearson statistic $X^2$, $n$ cases and $q$ coefficients",
    remind=True,
)
