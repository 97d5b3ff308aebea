"""Trees and ensembles: typed givens, and what their figures and numbers promise."""

from itertools import pairwise, product

import numpy as np
import pytest
from helpers import drawn
from independent import floats
from independent.trees import _leaf_places

import srmgen
from srmgen.errors import InputError
from srmgen.families.trees.boosting import FromStumps
from srmgen.families.trees.curves import Curves
from srmgen.families.trees.ensembles import OutOfBagError
from srmgen.families.trees.matching import ToInequalities, ToPicture
from srmgen.families.trees.regions import Partition, partition_plot

GOOD = {
    "tree-read": {"splits": "[(1,1,5),(2,2,3)]", "cases": "(4,3)", "regions": "(10,20,30)"},
    "tree-regression-split": {"xs": "(1,2,3,4)", "ys": "(1,3,10,12)", "new": "4"},
    "tree-impurity": {"splits": "(1,1,5)", "counts": "[(10,0),(10,30)]"},
    "tree-impurity:candidates": {"totals": "(30,70)", "lefts": "[(12,8),(8,2)]"},
    "tree-pruning": {
        "splits": "[(1,1,5),(2,2,3)]",
        "rss": "(10,20,30)",
        "merged": "(100,60)",
        "alpha": "15",
    },
    "tree-pruning:curves": {
        "training_mse": "(50,30,20,18)",
        "cv_mse": "(52,36,33,35)",
        "n": "100",
        "se": "4",
    },
    "ensemble-bagging": {"samples": "[(1,1,2),(2,3,3)]", "predictions": "(5,9)", "row": "1"},
    "ensemble-bagging:votes": {"probabilities": "[(.6,.6,.1),(.9,.8,.7),(.4,.4,.9)]"},
    "ensemble-forest-odds": {"predictors": "10", "m": "3"},
    "ensemble-forest-odds:rows": {"n": "4", "trees": "256"},
    "ensemble-boosting": {
        "rate": "0.5",
        "stumps": "[(1,5,10,20),(2,3,4,8)]",
        "x": "(5,1)",
        "y": "18",
        "average": "14",
    },
    "ensemble-boosting:data": {"rate": "0.5", "xs": "(1,2,3)", "ys": "(2,4,12)", "row": "3"},
}


def solved(name, **changes):
    return srmgen.solve(name.partition(":")[0], GOOD[name] | changes).posed.problem


@pytest.mark.parametrize(
    ("name", "part", "key"),
    [
        ("tree-read", "prediction", 20),
        ("tree-regression-split", "rss", 4),
        ("tree-impurity", "gini", 0.3),
        ("tree-impurity:candidates", "gain", 1 / 18),
        ("tree-pruning", "first_change", 20),
        ("tree-pruning:curves", "largest_alpha", 1000),
        ("ensemble-bagging", "out_of_bag", 9),
        ("ensemble-forest-odds", "never_offered", 0.343),
        ("ensemble-forest-odds:rows", "out_of_bag_trees", 81),
        ("ensemble-boosting", "prediction", 12),
        ("ensemble-boosting:data", "fit", 9),
    ],
)
def test_examples_worked_by_hand(name, part, key):
    assert float(solved(name).keys[part]) == pytest.approx(key)


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        ("tree-read", {"splits": "[(1,1,5),(2,1,7)]"}, "inside the region"),
        ("tree-read", {"cases": "(1,2,3)"}, "cases must have 2 columns"),
        ("tree-regression-split", {"xs": "(2,2,2,2)"}, "not all be the same"),
        ("tree-regression-split", {"ys": "(1,5,5,1)"}, "a tie"),
        ("tree-impurity", {"counts": "[(0,0),(1,3)]"}, "cannot be empty"),
        ("tree-impurity", {"counts": "[(1.5,2),(1,3)]"}, "a whole number"),
        ("tree-impurity:candidates", {"lefts": "[(31,8),(8,2)]"}, "cannot exceed"),
        ("tree-pruning", {"merged": "(80,60)"}, "more than the total"),
        ("tree-pruning:curves", {"training_mse": "(50,45,20,18)"}, "skips a size"),
        ("ensemble-bagging", {"row": "2"}, "none is out of bag"),
        ("ensemble-bagging:votes", {"probabilities": "[(.5,1,1),(1,1,1),(0,0,0)]"}, "exactly"),
        ("ensemble-forest-odds", {"m": "11"}, "m must be"),
        ("ensemble-forest-odds:rows", {"n": "10^10"}, "n must be"),
        ("ensemble-boosting", {"stumps": "[(3,5,10,20),(2,3,4,8)]"}, "variables run"),
        ("ensemble-boosting:data", {"rate": "0"}, "rate must be"),
    ],
)
def test_impossible_givens_are_refused(name, changes, message):
    with pytest.raises(InputError, match=message):
        solved(name, **changes)


def test_the_first_split_is_not_asked_when_two_lines_cross_the_plane():
    splits = "[(1,1,5),(2,1,2),(3,2,4),(4,2,3),(5,2,6)]"
    assert list(solved("tree-read", splits=splits, regions="(1,2,3,4,5,6)").keys) == ["prediction"]


def test_alt_text_gives_every_region_and_no_tree():
    for problem in drawn(Partition):
        alt = partition_plot(problem.tree, problem.regions).alt
        assert all(f"{value} for " in alt for value in problem.regions)
        assert "if " not in alt


def test_cross_validation_error_is_above_training_error_with_one_dip():
    for problem in drawn(Curves):
        assert min(problem.cv_mse - problem.training_mse) > 0
        rises = [bool(b > a) for a, b in pairwise(problem.cv_mse)]
        assert rises == sorted(rises)


def test_some_plots_have_a_test_curve_that_points_to_another_size():
    with_test = [problem for problem in drawn(Curves) if problem.test_mse]
    assert 1 / 3 < len(with_test) / len(drawn(Curves)) < 2 / 3
    for problem in with_test:
        assert "test-curve" in [wrong.mistake.name for wrong in problem.wrong_answers["size"]]


def test_a_tree_with_128_leaves_is_pruned():
    # Each split saves 1 less than the one before, so the first 27 save more than the penalty.
    rss = dict.fromkeys(range(128, 256), 5)
    for node in range(127, 0, -1):
        rss[node] = rss[2 * node] + rss[2 * node + 1] + 128 - node
    problem = solved(
        "tree-pruning",
        splits=str([(node, 1, node) for node in range(1, 128)]),
        rss=str([5] * 128),
        merged=str([rss[node] for node in range(1, 128)]),
        alpha="100.5",
    )
    assert problem.size == 28


def test_each_stump_straddles_the_mean_residual():
    for problem in drawn(FromStumps):
        for done, (_, _, *leaves) in enumerate(problem.stumps):
            assert min(leaves) < problem.average * (1 - problem.rate) ** done < max(leaves)


@pytest.mark.parametrize("form", [ToPicture, ToInequalities])
def test_only_the_key_shows_the_regions_that_the_tree_makes(form):
    grid = list(product(range(11), repeat=2))
    for problem in drawn(form, 30):
        places = _leaf_places(floats(problem.splits), np.array(grid))
        agrees = [
            all(
                (across.low <= x < across.high and up.low <= y < up.high) == (leaf == place)
                for leaf, (across, up) in enumerate(regions)
                for (x, y), place in zip(grid, places, strict=True)
            )
            for regions in problem.offered
        ]
        [key] = problem.keys.values()
        assert list(np.flatnonzero(agrees)) == floats(key)
        assert len(set(map(str, problem.offered))) == 5


@pytest.mark.parametrize(
    ("family", "givens", "part", "key"),
    [
        ("tree-read", "splits=(1,1,5) cases=7 leaves=(2,3)", "prediction", 3),
        ("tree-regression-split", "xs=(4,1,1,3) ys=(12,1,3,10)", "cut", 2),
        ("tree-impurity", "counts=(1000000,2000000,3000000,4000000)", "gini", 0.7),
        ("ensemble-boosting", "rate=0.1 stumps=(1,5,20,30) x=4 y=25", "residual", 23),
        (
            "ensemble-boosting",
            f"rate=0.1 stumps=[{'(1,5,2,3),' * 9}(1,3,1,4)] x=4 y=5",
            "prediction",
            2.2,
        ),
        ("ensemble-forest-odds", "n=2000000 trees=1", "left_out", (1 - 1 / 2e6) ** 2e6),
        ("ensemble-forest-odds", "predictors=4 m=4", "either_offered", 1),
    ],
)
def test_a_textbooks_sizes_are_worked(family, givens, part, key):
    solution = srmgen.solve(family, dict(pair.split("=") for pair in givens.split()))
    assert solution.as_text()
    assert float(solution.posed.problem.keys[part]) == pytest.approx(key)


@pytest.mark.parametrize(
    ("family", "givens", "words"),
    [
        ("ensemble-forest-odds", "predictors=9 m=3 depth=1", "one split in one tree"),
        ("ensemble-forest-odds", "predictors=9 m=3 depth=1", "among its candidates"),
        ("ensemble-forest-odds", "n=5 trees=1", "1 tree on"),
        ("ensemble-importance", "splits=[(1,1,9,4,2),(1,2,4,1,1)] asked=2", "regression tree to"),
        ("ensemble-bagging", "samples=(2,2) predictions=5 row=1", "regression tree to"),
        ("ensemble-bagging", "probabilities=0.8", "classification tree to"),
    ],
)
def test_one_tree_or_split_is_worded_in_the_singular(family, givens, words):
    solution = srmgen.solve(family, dict(pair.split("=") for pair in givens.split()))
    assert words in " ".join(solution.as_text().split())


def test_an_even_number_of_trees_may_vote_unless_they_tie():
    problem = solved("ensemble-bagging:votes", probabilities="(.6,.6,.6,.1)")
    assert (problem.by_vote.picks, problem.by_average.picks) == (("yes",), ("no",))
    with pytest.raises(InputError, match="ties"):
        solved("ensemble-bagging:votes", probabilities="(.6,.6,.2,.1)")


def test_a_bagged_tree_predicts_only_responses_that_it_saw():
    for problem in drawn(OutOfBagError, 40):
        for sample, predictions in zip(problem.samples, problem.predictions, strict=True):
            assert set(predictions) == {problem.ys[int(k) - 1] for k in sample}
