import json

import pytest
from helpers import FORMS, every_form

import srmgen
from srmgen.errors import InputError

UNIT = "direction=(3/5,4/5)"
ONE_DIRECTION = "directions=[(3/5,4/5)]"
DIAGONAL = "directions=(1,1)/sqrt(2)"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pca-score-covarience"], "Did you mean 'pca-score-covariance'"),
        (["pca-residual", "zz=(1,2)", UNIT], "Did you mean 'z'"),
        (["pca-residual", "z=(1,2)"], "Add direction"),
        (["pca-residual", "z"], "not NAME=VALUE"),
        (["pca-residual", "--sed", "1"], "--seed"),
        (["pca-residual", "--difficulty", "hrad"], "Did you mean 'hard'"),
        (["pca-residual", "--variables", "9"], "from 2 to 4"),
        (["pca-cosine", "--form", "from-pont"], "Did you mean 'from-point'"),
        (["pca-residual", "z=(1,2", UNIT], "z: '(1,2' cannot be read"),
        (["pca-residual", "z=9^9^9", UNIT], "more than 100 digits"),
        (["pca-residual", "z=__import__('os')", UNIT], "cannot be read"),
        (["pca-residual", "z=[[1,2],[3,4]]", UNIT], "expected a vector"),
        (["pca-residual", "z=(1,2,3)", UNIT], "z is for 3 variables, but direction is for 2"),
        (["pca-residual", "z=(1,2)", "direction=(1,1)"], "squared length is 2"),
        (["pca-non-unit-direction", "z=(1,2)", "w=(0,0)"], "zero vector"),
        (
            ["pca-score-covariance", "mean=(1,2)", "x=(3,5)", "directions=[(.6,.8),(.8,.6)]"],
            "directions 1 and 2 are not perpendicular",
        ),
        (
            ["pca-score-covariance", "mean=(1,2)", "x=(3,5)", ONE_DIRECTION, "component=2"],
            "component must be from 1 to 1",
        ),
        (
            ["pca-score-correlation", "mean=(1,2)", "x=(3,5)", "sd=(2,0)", DIAGONAL],
            "each entry of sd must be positive",
        ),
        (
            ["pca-score-correlation", "mean=(1,2)", "x=(3,5)", "variance=(-4,1)", DIAGONAL],
            "each entry of variance must be positive",
        ),
        (
            ["pca-score-correlation", "mean=(1,2)", "x=(3,5)", "sd=(2,1)", ONE_DIRECTION],
            "always has the directions",
        ),
        (["pca-length-identity", "mean=(0,0)", "x=(3,4)", "scores=6"], "exceed the squared length"),
        (["pca-cosine", "length=2", "score=3"], "larger in size"),
        (["pca-cosine", "length=2", "score=1", "angle=60"], "do not go together"),
        (["pca-cosine", "score=-1", "angle=60"], "positive below 90"),
        (["pca-shapes", "n=3", "variables=5", "kept=3"], "kept must be at least 1 and below 3"),
        (
            ["pca-new-observation", "training=[[2,1],[-1,2],[-1,-3]]", "x=(1,1)", ONE_DIRECTION],
            "not component 1 of the training data",
        ),
        (["pca-scree", "pve=(0.6,0.3)", "threshold=0.5"], "must add up to 1"),
        (["pca-scree", "pve=(0.6,0.399)", "threshold=1"], "never reach it"),
        (["pca-pve", "eigenvalues=(0,0)"], "must not all be 0"),
        (["pca-orthonormal-check", "first=[[1,1],[2,0]]", "second=[[1,0],[0,1]]"], "but 0 are"),
    ],
)
def test_bad_input_gets_a_message_that_says_which(cli, arguments, message):
    assert message in cli("solve", *arguments, code=2).stderr


@every_form
def test_printed_givens_can_be_typed_back(cli, form):
    choice = ["--form", form.form] if form.form else []
    first = json.loads(cli("solve", form.id, *choice, "--seed", 1, "--json").stdout)
    typed = [f"{name}={text}" for name, text in first["given"].items()]
    assert json.loads(cli("solve", form.id, *typed, "--json").stdout)["parts"] == first["parts"]
    assert "\\" not in cli("solve", form.id, *typed).stdout


def test_a_drawn_problem_reports_its_seed(cli):
    result = cli("solve", "pca-residual")
    seed = result.stderr.split("--seed ")[1].split()[0]
    assert cli("solve", "pca-residual", "--seed", seed).stdout == result.stdout


def test_a_direction_can_be_fixed_while_the_rest_is_drawn():
    given = {"direction": "(1, 1, 1, 1)/2"}
    solutions = [srmgen.solve("pca-residual", given, seed=seed) for seed in range(5)]
    assert {solution.given["direction"] for solution in solutions} == {"(1/2, 1/2, 1/2, 1/2)"}
    assert len({solution.given["z"] for solution in solutions}) == 5


def test_givens_that_hide_a_mistake_are_still_solved():
    given = {"mean": "(0, 0)", "x": "(3, 4)", "directions": "[(3/5, 4/5)]"}
    [centered, _] = srmgen.solve("pca-score-covariance", given).as_dict()["parts"]
    assert [mistake["name"] for mistake in centered["mistakes"]] == ["reversed-difference"]


def test_rounded_loadings_are_used_as_printed():
    given = {"directions": "[(0.58, 0.58, 0.58)]", "z": "(1, 2, 3)"}
    assert srmgen.solve("pca-linear-combination", given).keys["score"] == "87/25"


def test_the_most_new_rows_allowed_are_printed():
    others = [[row, 1] for row in range(60)]
    given = {"n": 20, "mean": (1, 2), "x": (3, 5), "directions": "(3/5, 4/5)", "others": others}
    text = srmgen.solve("pca-new-observation", given).as_text()
    assert "61 new observations" in text
    assert "I3" in text


ROWS = [[k, k * k % 17] for k in range(48)]
SIGNS = [[(-1) ** k * 3, (-1) ** (k // 2)] for k in range(48)]


@pytest.mark.parametrize(
    ("family", "given", "part", "key"),
    [
        ("pca-scree", {"pve": "(0.611, 0.262, 0.126)", "threshold": 0.85}, "kept", "2"),
        ("pca-scree", {"pve": "(2/3, 1/3, 0)", "threshold": 1}, "kept", "2"),
        ("pca-scree", {"pve": [0.01] * 100, "threshold": 0.9}, "kept", "90"),
        ("pca-scree", {"pve": [0.502, 0.4] + [0.001] * 98}, "kept", "2"),
        ("pca-pve", {"eigenvalues": list(range(49, -1, -1))}, "pve", "48/1225"),
        ("pca-pve", {"scores": SIGNS}, "pve", "1/10"),
        ("pca-from-table", {"training": [[k, k % 2] for k in range(48)]}, "mean", "(47/2, 1/2)"),
        ("pca-score-matrix", {"z": ROWS, "directions": "(3/5, 4/5)", "row": 6}, "scores", "47/5"),
        (
            "pca-score-matrix",
            {"z": "[[5, 5]]", "directions": "(3/5, 4/5)", "row": 1},
            "scores",
            "7",
        ),
        (
            "pcr-fit-predict",
            {"scores": "(-2, 0, 2)", "y": "(1, 2, 9)", "new_scores": 3},
            "prediction",
            "10",
        ),
    ],
)
def test_a_pca_of_a_textbooks_size_is_solved(family, given, part, key):
    solution = srmgen.solve(family, given)
    assert solution.keys[part] == key
    assert solution.as_text()


def test_a_small_key_gets_more_places():
    solution = srmgen.solve("pca-cosine", {"length": 300, "score": 1}).as_dict()
    assert (solution["decimals"], solution["parts"][0]["decimal"]) == (5, "0.00333")


def test_list_names_the_families_and_banks(cli):
    listed = json.loads(cli("list", "--json").stdout)
    assert [family["id"] for family in listed["families"]] == list(
        dict.fromkeys(f.id for f in FORMS)
    )
    assert "pca-projection" in [bank["name"] for bank in listed["banks"]]
    printed = cli("list").stdout
    assert all(family["id"] in printed for family in listed["families"])


def test_a_very_high_root_inside_an_exponential_is_solved(cli):
    givens = "first=45", "last=89", "n=10001", "lead=41"
    shown = cli("solve", "ts-trend-from-differences", *givens).output
    assert f"{89 * (89 / 45) ** (41 / 10000):.4f}" in shown
    shown = cli("solve", "ts-trend-from-differences", *givens[:2], "n=10^9", "lead=4").output
    assert "89.0000" in shown


@pytest.mark.parametrize(
    ("family", "given", "words"),
    [
        ("pca-scree", {"pve": "(0.9, 0.04, 0.03, 0.03)"}, "the first one stands above"),
        ("pca-pve", {"eigenvalues": "(5, 3, 2)", "component": 1}, "by the first component."),
    ],
)
def test_a_lone_component_is_worded_in_the_singular(family, given, words):
    assert words in " ".join(srmgen.solve(family, given).as_text().split())


def solved(family, givens):
    return srmgen.solve(family, dict(pair.split("=") for pair in givens.split()))


OUTPUT = 'names=["a","b"] directions=[[0.6,0.8]] mean=(1,2) x=(3,5)'
IDENTITY = "link=identity coefficients=(100,-10,5,5,5) indicators=(0,0)"


@pytest.mark.parametrize(
    ("family", "givens", "message"),
    [
        ("pca-score-variance", f"{UNIT} variances=(100,4) scores=(1,-1)", "more variance than"),
        ("pca-score-variance", f"{UNIT} variances=(10,1) scores=(5,-5,0)", "variable 2 would"),
        ("pca-from-data", f"{OUTPUT} omitted=-3", "omitted must be at least 0"),
        ("glm-interaction", f"{IDENTITY} value=11", "negative expected cost"),
        ("glm-pseudo-r2", "n=100 fitted=-40 null=-69.4", "at least -n ln 2, which is -69.3147"),
        ("tree-hidden-leaf", "left=(5,5) size=10 gini=0.4", "8.1623 yes, which is not a whole"),
        ("tree-hidden-leaf", "left=(1,2) size=7 gini=0.306", "not a whole"),
    ],
)
def test_an_impossible_problem_is_refused(family, givens, message):
    with pytest.raises(InputError, match=message):
        solved(family, givens)


@pytest.mark.parametrize(
    ("family", "givens"),
    [
        ("pca-score-variance", "direction=(1,0) variances=(0.67,0.2) scores=(1,-1,0,0)"),
        ("pca-from-data", f"{OUTPUT} omitted=0"),
        ("glm-interaction", f"{IDENTITY} value=9"),
        ("glm-pseudo-r2", "n=200 fitted=-100 null=-138.63"),
        ("glm-pseudo-r2", "n=200 fitted=-100 null=-139"),
        ("tree-hidden-leaf", "left=(1,2) size=7 gini=32/105"),
        ("tree-hidden-leaf", "left=(1,2) size=7 gini=0.305"),
        ("tree-hidden-leaf", "left=(1,2) size=7 gini=0.30"),
    ],
)
def test_givens_at_a_limit_or_rounded_for_printing_are_solved(family, givens):
    assert solved(family, givens).as_text()


ONE_DF = "1 degree of freedom"
THREE_POINTS = "intercept=6 slope=1 s=6 n=3 mean_x=42 variance_x=49 new_x=31"
ORDERS = "orders=(1,2,3) costs=(1,5,7) size=1"
ONE_YEAR = "intercept=-3 effects=(1/4) slope=1/20 level=1 age=1 exposure=1"


@pytest.mark.parametrize(
    ("family", "givens", "words"),
    [
        ("lm-anova", "n=3 k=1 rss=10 tss=30", ONE_DF),
        ("lm-anova", "n=3 k=1 f=4", ONE_DF),
        ("lm-coefficient-inference", "n=3 k=1 estimate=3 se=1", f"There is 3 - 2 = {ONE_DF}"),
        ("lm-coefficient-inference", "n=3 k=1 estimate=3 se=1", f"With {ONE_DF}"),
        ("lm-prediction-interval", THREE_POINTS, f"n - 2 = {ONE_DF}"),
        ("lm-prediction-interval", THREE_POINTS, f"prediction, with {ONE_DF}"),
        ("lm-prediction-interval", THREE_POINTS, f"With {ONE_DF}"),
        ("lm-against-the-mean", "n=3 rss=10 tss=30", ONE_DF),
        ("lm-error-sum", "ys=3 fitted=2", "one observation."),
        ("slr-combined-order", ORDERS, "1 dollar for 1 file,"),
        ("slr-combined-order", ORDERS, "of 1 file each"),
        ("slr-combined-order", "orders=(0.5,1.5) costs=(0,2) size=0.5", "1 file and"),
        ("slr-combined-order", "orders=(0.5,1.5) costs=(0,2) size=0.5", "1 dollar. The"),
        ("slr-combined-order", "orders=(0.5,1.5) costs=(0,2) size=0.5", "1 file instead"),
        ("learn-cross-validation", "residuals=2 leverages=0.5", "one observation by"),
        ("lm-subset-search", "candidates=1 direction=forward", "1 possible predictor of"),
        ("lm-subset-search", "candidates=3 forced=2 direction=forward", "The one predictor open"),
        ("lm-subset-search", "candidates=3 forced=2 direction=forward", "adding the one predictor"),
        ("glm-predict", ONE_YEAR, "age is 1 year."),
        ("glm-predict", ONE_YEAR, "exposure is 1 year."),
        ("glm-deviance-residuals", "ys=(1,3) fitted=(2,2) coefficients=1", "1 coefficient,"),
        ("glm-frequency-fit", "observed=(0,1,0) mu=1", "count of 1 policy."),
        ("glm-interaction", f"{IDENTITY} value=1", "is 1 dollar."),
        ("glm-interaction", f"{IDENTITY} target=1 percent=2", "is 1 dollar."),
        ("ts-forecast-accuracy", "actuals=3 forecasts=2 n=1", "first 1 period,"),
        ("ts-forecast-accuracy", "actuals=3 forecasts=2 n=1", "next 1 value."),
        ("ts-seasonal", "intercept=9 sines=2 cosines=3 n=1", "1 observation gives"),
        ("ts-white-noise-trend", "intercept=9 slope=1 seasons=(1,2,3) n=1", "1 observation gives"),
        ("ts-trend-from-differences", "first=45 last=50 n=2", "The one difference is"),
        ("tree-hidden-leaf", "left=(5,5) size=1 gini=5/11", "1 observation,"),
        ("tree-split-criteria", "totals=(16,24) lefts=[[1,0],[5,15]]", "of 1 observation,"),
        ("tree-impurity", "counts=[[1,0]]", "to 1 observation."),
        ("tree-impurity", "counts=[[1,0]]", "of the 1 observation."),
        ("kmeans-step", "points=5 labels=1", "one observation by"),
        ("kmeans-variation", "points=5 labels=1", "one observation by"),
        ("kmeans-convergence", "points=5 centers=4", "one observation by"),
        ("pca-from-data", f"{OUTPUT} omitted=1", "Its other variable, which is not shown, equals"),
    ],
)
def test_a_count_of_one_is_worded_in_the_singular(family, givens, words):
    assert words in " ".join(solved(family, givens).as_text().split())


def test_no_added_zeros_leave_the_variance_at_the_mean():
    text = solved("glm-count-variants", "model=zero-inflated share=0 mu=2").as_text()
    assert "variance equals the mean" in " ".join(text.split())


@pytest.mark.parametrize(
    ("reported", "feedback"),
    [
        ("[(-1,0),(0,-1)]", "When a direction is reversed, its score changes sign too."),
        ("[(1,0),(0,1)]", "A score changes sign only if its direction was reversed."),
    ],
)
def test_feedback_on_flips_does_not_assume_that_there_is_one(reported, feedback):
    givens = f"directions=[(1,0),(0,1)] scores=(1,2) reported={reported}"
    [scores, _] = solved("pca-sign-ambiguity", givens).as_dict()["parts"]
    assert [mistake["feedback"] for mistake in scores["mistakes"]] == [feedback]
