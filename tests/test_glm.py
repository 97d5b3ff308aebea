"""Typed givens of the GLM families, and what their drawn numbers promise."""

from math import exp, log

import pytest
from helpers import drawn
from scipy.stats import chi2, nbinom

import srmgen
from srmgen.errors import InputError
from srmgen.exact.compare import rounded
from srmgen.families.glm.likelihood_ratio import FromDeviances, FromLikelihoods
from srmgen.families.glm.tweedie import Tweedie

FIT = "intercept=-2 effects=(0.2,0.5) slope=0.03 level=2 age=5"
NESTED = "n=200 coefficients=3 levels=4"


def solution(text):
    family, *givens = text.split()
    return srmgen.solve(f"glm-{family}", dict(g.split("=") for g in givens))


def solved(text):
    return solution(text).posed.problem


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("family distribution=bernoulli mu=1.2", "below 1"),
        ("family distribution=bernoulli mu=0.2 dispersion=2", "has dispersion 1"),
        ("family distribution=gamma theta=0.5", "theta must be negative"),
        (f"predict {FIT} exposure=0", "exposure must be positive"),
        (f"predict {FIT} dispersion=0.5 link=reciprocal", "positive eta"),
        ("categories intercepts=(1,2) slopes=(1,2,3) x=1 category=1", "slopes must have 2 entries"),
        ("categories intercepts=(1,2) slopes=(1,2) x=1 category=4", "from 1 to 3"),
        ("categories intercepts=(2,1) slope=1 x=1 category=2", "must increase"),
        ("categories intercepts=(1,2) slope=1 x=1000 category=2", "too large"),
        ("count-variants model=hurdle share=1 mu=2", "at least 0 and below 1"),
        ("count-variants model=hurdle share=0.5 mu=2 count=1000000", "from 1 to 200"),
        ("tweedie mu=4 dispersion=2 power=2", "between 1 and 2"),
        ("deviance-residuals y=1.5 mu=2", "must be a count"),
        ("deviance-residuals ys=(0,2) fitted=(1,1)", "coefficients must be"),
        (f"likelihood-ratio {NESTED} smaller=-90 larger=-95", "cannot fit worse"),
        ("likelihood-ratio n=200 coefficients=3 smaller=-95 larger=-90", "must add something"),
        ("binary story=auto intercept=0 slopes=(1,1,1,1,1,1,1) x=(1,1,1,1,1,1,1)", "only 6"),
        ("nested-fits fits=(-9,-10,-8) kept=(1,2) tested=1", "must rise"),
        ("nested-fits trials=(10,10) events=(11,2)", "more than trials"),
        ("interaction coefficients=(5,1,0,0,0) indicators=(1,1) target=9 percent=2", "no insured"),
        ("frequency-fit observed=(5,3,2) fitted=(5,3,2) parameters=2", "two more cells"),
        ("negative-binomial mu=2 variance=1", "variance must be above 2"),
        ("pseudo-r2 n=100 fitted=-80 events=20", "must rise"),
        ("pseudo-r2 n=100 fitted=-20 events=0", "events must be"),
    ],
)
def test_impossible_givens_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        solved(text)


@pytest.mark.parametrize(
    ("text", "part", "value"),
    [
        ("binary intercept=-1 slopes=(0.5) x=(3)", "probability", 1 / (1 + exp(-0.5))),
        ("likelihood-ratio n=2000000 coefficients=2 numeric=30 smaller=-99 larger=-70", "df", 30),
        (
            "predict intercept=-2 effects=(0.2) slope=0 level=2 age=-1 exposure=1/3",
            "mean",
            exp(-1.8) / 3,
        ),
        ("predict intercept=0 effects=(1,2,3,4,5) slope=1 level=6 age=1 exposure=1", "eta", 6),
        ("categories intercepts=(1,2) slope=1 x=0 category=1", "probability", 1 / (1 + exp(-1))),
        (
            "categories intercepts=(-2,-1,0,1,2) slope=1 x=0 category=6",
            "probability",
            1 / (1 + exp(2)),
        ),
        (
            "categories intercepts=(0,0,0,0,0) slopes=(0,0,0,0,0) x=1 category=6",
            "probability",
            1 / 6,
        ),
        (f"deviance-residuals ys=({'1,3,' * 74}1,3) fitted=({'2,' * 149}2)", "pearson", 75),
        ("nested-fits trials=(10,10) events=(0,10)", "statistic", 40 * log(2)),
        ("negative-binomial eta=0 r=2.5 count=4", "probability", nbinom.pmf(4, 2.5, 2.5 / 3.5)),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_textbooks_sizes_are_worked(text, part, value):
    assert float(rounded(solved(text).keys[part], 8)) == pytest.approx(value)


def test_the_max_scaled_measure_as_frees_prints_it_counts_too():
    answers = solved("pseudo-r2 n=100 fitted=-40 null=-50").right_answers("max_scaled")
    unscaled = [1 - exp(-0.2), 1 - exp(-0.1)]
    assert list(map(float, answers)) == pytest.approx([r2 / (1 - exp(-1)) for r2 in unscaled])


@pytest.mark.parametrize("power", [1.6, 1.67, 1.333333])
def test_a_tweedie_takes_any_power(power):
    problem = solved(f"tweedie mu=12 dispersion=5 power={power}")
    assert float(rounded(problem.variance, 8)) == pytest.approx(5 * 12**power)


def test_a_drawn_tweedie_needs_no_awkward_root():
    assert all(problem.variance.is_Rational for problem in drawn(Tweedie))


@pytest.mark.parametrize("form", [FromLikelihoods, FromDeviances])
def test_the_table_has_the_critical_values_and_none_is_close(form):
    for problem in drawn(form):
        for value in chi2.isf([0.1, 0.05, 0.025, 0.01], int(problem.df)):
            assert f"${value:.3f}$" in problem.critical_table
            assert abs(float(problem.statistic) - value) > 0.15


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "binary intercept=-1 slopes=(0.5) x=(0.91) link=probit",
            "Φ(-0.55) = 1 - Φ(0.55) = 0.2912",
        ),
        (
            "likelihood-ratio n=200 coefficients=3 numeric=1 smaller=-95 larger=-93",
            "with 1 degree of freedom",
        ),
        ("interaction coefficients=(5,1,0,0,0) indicators=(1,1) value=3", "value, in dollars. The"),
    ],
    ids=["probit-as-in-the-table", "one-degree", "no-unit"],
)
def test_the_words_suit_typed_givens(text, words):
    assert words in " ".join(solution(text).as_text().split())
