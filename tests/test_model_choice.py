"""What is particular to the families on diagnostics, selection and shrinkage."""

import numpy as np
import pytest
from helpers import drawn
from independent import floats
from independent.model_choice import ols, orthonormal
from sklearn.linear_model import lars_path

import srmgen
from srmgen.errors import InputError
from srmgen.exact.plain import decimal, plain
from srmgen.exact.values import Vector
from srmgen.families.model_choice.curve_plots import error_plot, path_plot
from srmgen.families.model_choice.heteroscedasticity import ResidualPlot
from srmgen.families.model_choice.residual_plots import residual_plot
from srmgen.families.model_choice.subset_fits import unexplained_shares

RSS = "(100, 60, 70, 75, 90, 50, 52, 58, 40, 65, 68, 38, 48, 49, 36, 35)"
INFLUENCE = {"n": 23, "k": 3, "s": 10, "residual": "-21.6", "leverage": "0.36", "deleted_s": "8.07"}
CANDIDATES = {"method": "lasso", "coefficients": "[(9, 1, -2), (9, 3, 1)]", "candidate": 1}
SKETCHES = {"method": "ridge", "against": "budget"}
POINTS = str(tuple(range(18)))


@pytest.mark.parametrize(
    ("family", "given", "message"),
    [
        ("lm-leverage", {"xs": "(4, 4, 4)", "case": 1}, "all be the same"),
        ("lm-leverage", {"xs": "(1, 2, 4)", "case": 4}, "case must be"),
        ("lm-leverage", {"n": 50, "k": 1, "leverages": "(0.9, 0.9)", "multiple": 2}, "add up"),
        ("lm-residual-influence", INFLUENCE | {"leverage": 1}, "below 1"),
        ("lm-residual-influence", INFLUENCE | {"residual": 90}, "too large"),
        ("lm-residual-influence", INFLUENCE | {"deleted_s": 11}, "about 8.06"),
        ("lm-vif", {"r": -1, "uncorrelated_se": 1}, "between -1 and 1"),
        ("lm-heteroscedasticity", {"fitted": POINTS, "residuals": POINTS}, "about zero"),
        (
            "lm-selection-criteria",
            {"n": 30, "d": 1, "rss": "(5, 6)", "variance": 1},
            "largest to the",
        ),
        ("lm-selection-criteria", {"n": 3, "d": 1, "loglik": "(-6, -5)"}, "n must be from 4"),
        ("lm-subset-search", {"n": 30, "rss": RSS.replace("35", "37")}, "fits worse"),
        ("lm-subset-search", {"n": 30, "rss": RSS.replace("60", "70")}, "a tie"),
        ("lm-subset-search", {"candidates": 10**9}, "from 1 to 200"),
        ("ridge-lasso-objective", CANDIDATES | {"rss": "(5, 4)", "budget": 1}, "no candidate"),
        (
            "ridge-lasso-objective",
            CANDIDATES | {"rss": "(5, 4, 3)", "penalty": 1},
            "to match coefficients",
        ),
        ("lm-vif-from-errors", {"simple_se": 2, "multiple_se": 1}, "below 1"),
        ("lm-vif-from-errors", {"simple_se": 1, "multiple_se": 2, "simple_s": 3}, "give both"),
        ("lm-hat-matrix", {"row": "(-0.5, 0.5, 1)", "ys": "(1, 2, 3)", "case": 1}, "a leverage"),
        ("lm-search-gap", {"n": 30, "rss": "(9, 8, 7)", "size": 1}, "one for each subset"),
        (
            "lm-least-squares-aic",
            {"n": 30, "counts": "(4, 2)", "rss": "(25, 54)", "errors": "(1, 1.41)"},
            "full model last",
        ),
        ("ridge-lasso-curves", SKETCHES | {"order": "(1, 1, 2, 3, 4)"}, "each number once"),
        ("ridge-lasso-estimate", {"sxx": 0, "sxy": 1, "penalty": 1}, "positive"),
    ],
)
def test_impossible_givens_are_refused(family, given, message):
    with pytest.raises(InputError, match=message):
        srmgen.solve(family, given)


LONG = str(tuple(range(400, 210, -1)))
THREE = "(90, 50, 60, 70, 45, 48, 20, 18)"
SEVEN = str(tuple(1000 - k for k in range(128)))


@pytest.mark.parametrize(
    ("family", "given", "part", "value"),
    [
        ("lm-leverage", {"xs": LONG, "case": 1}, "leverage", 1 / 190 + 94.5**2 / 571567.5),
        ("lm-leverage", {"n": 10**7, "k": 1, "leverages": "(1/3)", "multiple": 3}, "flagged", 1),
        (
            "lm-residual-influence",
            {"n": 12, "k": 1, "s": 5, "residual": 8, "leverage": "0.36"},
            "standardized",
            2,
        ),
        (
            "lm-hat-matrix",
            {"row": "(5/6, 1/3, -1/6)", "ys": "(0, -3, 6)", "case": 1},
            "residual",
            2,
        ),
        ("lm-vif-from-errors", {"simple_se": 2, "multiple_se": 5}, "vif", 6.25),
        ("lm-selection-criteria", {"n": 500, "d": 190, "rss": LONG, "variance": 1}, "cp", 1.182),
        (
            "lm-least-squares-aic",
            {"n": 10**6, "counts": "(3)", "rss": "(999996)", "errors": "(1)"},
            "least_aic",
            1.000002,
        ),
        ("lm-subset-search", {"n": 13, "rss": THREE}, "least_cp", 28 / 13),
        ("lm-subset-search", {"n": 1000, "rss": SEVEN}, "least_cp", (874 + 12 * 873 / 992) / 1000),
        ("lm-subset-search", {"candidates": 200}, "stepwise", 20101),
        ("lm-search-gap", {"n": 13, "rss": THREE, "size": 2}, "cp_gap", 2 / 13),
        (
            "ridge-lasso-estimate",
            {"sxx": 9, "penalty": 0, "products": LONG},
            "lasso_norm",
            58045 / 9,
        ),
    ],
)
def test_a_textbooks_sizes_are_worked(family, given, part, value):
    solution = srmgen.solve(family, given)
    assert solution.as_text()
    assert float(solution.posed.problem.keys[part]) == pytest.approx(value)


def test_the_least_squares_aic_is_islrs_cp():
    fits = {"n": 30, "rss": "(3000, 2700)"}
    aic = srmgen.solve("lm-least-squares-aic", fits | {"counts": "(1, 2)", "errors": "(10.35, 10)"})
    cp = srmgen.solve("lm-selection-criteria", fits | {"d": 2, "variance": 100})
    assert aic.posed.problem.keys["least_aic"] == cp.posed.problem.keys["cp"]


def test_too_few_degrees_of_freedom_are_not_called_too_many():
    given = {"n": 50, "k": 1, "suspects": 2, "explained_ss": "10.4", "residual_ss": 70}
    problem = srmgen.solve("lm-heteroscedasticity", given).posed.problem
    wrong = [w for w in problem.wrong_answers["conclusion"] if w.mistake.name == "wrong-df"]
    # The statistic, 5.2, gives A with 3 degrees of freedom, and D with 1.
    assert [plain(w.value) for w in wrong] == ["A"]


def heights(figure):
    return np.array([mark.points for mark in figure.marks[::2]])[:, :, 1]


@pytest.mark.parametrize("against", ["penalty", "budget"])
def test_the_error_curves_behave_as_their_names_say(against):
    curves = heights(error_plot([0, 1, 2, 3], against, 10, 7, 9))
    bias, variance, training, test = curves if against == "penalty" else curves[:, ::-1]
    assert bias[0] == 0
    assert min(np.diff([bias, -variance, training]).flat) > 0
    assert test.min() < min(test[0], test[-1]) - 1
    np.testing.assert_allclose(test, 10 + bias + variance, atol=1e-5)


def test_the_lassos_paths_against_a_budget_are_those_of_a_real_fit():
    slopes, x = [3.0, -1.0, 2.0], orthonormal(12, 3)
    knots = lars_path(x, x @ slopes, method="lasso")[2]
    plotted = heights(path_plot(slopes, "lasso-budget"))
    budgets = np.linspace(0, 6, plotted.shape[1])
    expected = [np.interp(budgets, np.abs(knots).sum(axis=0), path) for path in knots]
    np.testing.assert_allclose(plotted, expected, atol=1e-5)


def test_the_two_stepwise_searches_can_disagree():
    keys = srmgen.solve("lm-subset-search", {"n": 30, "rss": RSS}).posed.problem.keys
    assert (plain(keys["forward_pair"]), plain(keys["backward_pair"])) == ("1, 2", "2, 3")


def test_a_table_of_subsets_comes_from_real_data():
    columns = np.tril(np.random.default_rng(1).integers(1, 7, size=(5, 5)))
    data = orthonormal(20, 5) @ columns.T
    for subset, share in unexplained_shares(columns.tolist()).items():
        fit = ols(data[:, 4], data[:, [j - 1 for j in subset]])
        assert fit.ssr / fit.centered_tss == pytest.approx(float(share))


def test_plotted_residuals_are_those_of_a_fit_and_all_are_in_the_alt_text():
    for problem in drawn(ResidualPlot, 30):
        fitted, residuals = floats(problem.fitted), floats(problem.residuals)
        assert (fitted + residuals).min() > 0
        np.testing.assert_allclose(ols(fitted + residuals, fitted).resid, residuals, atol=0.06)
        plot = residual_plot(problem.fitted, problem.residuals)
        for pair in zip(problem.fitted, problem.residuals, strict=True):
            assert decimal(Vector(pair), 4) in plot.alt
