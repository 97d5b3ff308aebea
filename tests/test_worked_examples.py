"""Textbook examples whose numbers were worked out without this program."""

import json

import pytest

import srmgen
from srmgen.exact.values import Vector

ROTATION = "directions=[(3/5,4/5),(-4/5,3/5)]"
DIAGONALS = "directions=[(1/sqrt(2),1/sqrt(2)),(1/sqrt(2),-1/sqrt(2))]"

# Arguments, the exact key and decimal of each part, and lines that the working must show.
EXAMPLES = {
    "covariance scores": (
        ["pca-score-covariance", "mean=(10,5)", "x=(14,6)", ROTATION],
        [("(4, 1)", "(4, 1)"), ("(16/5, -13/5)", "(3.2, -2.6)")],
        ["(12 + 4)/5 = 16/5 = 3.2", "(-16 + 3)/5 = -13/5 = -2.6"],
    ),
    "first projection": (
        ["pca-vector-projection", "z=(4,1)", "direction=(3/5,4/5)"],
        [("16/5", "3.2"), ("(48/25, 64/25)", "(1.92, 2.56)")],
        ["(4, 1) - (1.92, 2.56) = (2.08, -1.56)"],
    ),
    "second projection": (
        ["pca-vector-projection", "z=(4,1)", "direction=(-4/5,3/5)"],
        [("-13/5", "-2.6"), ("(52/25, -39/25)", "(2.08, -1.56)")],
        [],
    ),
    "the directions are orthonormal": (
        ["pca-orthonormal-check", "first=[(3/5,4/5),(1,1)]", "second=[(-4/5,3/5),(1,0)]"],
        [("A", "A")],
        ["(3² + 4²)/25 = (9 + 16)/25 = 1", "((3)(-4) + (4)(3))/25 = (-12 + 12)/25 = 0"],
    ),
    "correlation scores": (
        ["pca-score-correlation", "mean=(50,20)", "sd=(10,4)", "x=(65,16)", DIAGONALS],
        [("(3/2, -1)", "(1.5, -1)"), ("(sqrt(2)/4, 5*sqrt(2)/4)", "(0.3536, 1.7678)")],
        ["0.5/√2", "2.5/√2", "0.125 + 3.125 = 3.25", "2.25 + 1 = 3.25", "(15, -4)"],
    ),
    "three centered points": (
        ["pca-score-matrix", "z=[[2,1],[-1,2],[-1,-3]]", ROTATION],
        [("[[2, -1], [1, 2], [-3, -1]]",) * 2],
        ["2² + (-1)² = 4 + 1 = 5", "add up to zero"],
    ),
    "length of the second point": (
        ["pca-score-matrix", "z=[[2,1],[-1,2],[-1,-3]]", ROTATION, "row=2"],
        [("(1, 2)",) * 2],
        ["1² + 2² = 1 + 4 = 5", "(-1)² + 2² = 1 + 4 = 5"],
    ),
    "length of the third point": (
        ["pca-score-matrix", "z=[[2,1],[-1,2],[-1,-3]]", ROTATION, "row=3"],
        [("(-3, -1)",) * 2],
        ["(-3)² + (-1)² = 9 + 1 = 10", "(-1)² + (-3)² = 1 + 9 = 10"],
    ),
    "one covariance score": (
        ["pca-score-covariance", "mean=(4,7)", "x=(9,5)", "directions=[(3/5,4/5)]"],
        [("(5, -2)",) * 2, ("7/5", "1.4")],
        ["(3² + 4²)/25"],
    ),
    "one correlation score": (
        [
            "pca-score-correlation",
            "mean=(100,30)",
            "sd=(20,5)",
            "x=(120,25)",
            "direction=(1,-1)/√2",
        ],
        [("(1, -1)",) * 2, ("sqrt(2)", "1.4142")],
        [],
    ),
    "score and projection": (
        ["pca-vector-projection", "z=(-2,4)", "direction=(4/5,3/5)"],
        [("4/5", "0.8"), ("(16/25, 12/25)", "(0.64, 0.48)")],
        [],
    ),
    "squared lengths": (
        ["pca-length-shortfall", "z=(3,-1)", DIAGONALS],
        [("(sqrt(2), 2*sqrt(2))", "(1.4142, 2.8284)"), ("0", "0")],
        ["9 + 1 = 10", "2 + 8 = 10"],
    ),
    "projection from a score": (
        ["pca-vector-projection", "score=2.5", "direction=(3/5,4/5)"],
        [("(3/2, 2)", "(1.5, 2)")],
        ["· v = t - t = 0"],
    ),
    "coefficient is not the score": (
        ["pca-non-unit-direction", "z=(4,1)", "w=(3,4)"],
        [("16/25", "0.64"), ("16/5", "3.2"), ("(48/25, 64/25)", "(1.92, 2.56)")],
        [],
    ),
}


@pytest.mark.parametrize(("arguments", "keys", "lines"), EXAMPLES.values(), ids=EXAMPLES)
def test_solve_reproduces(cli, arguments, keys, lines):
    problem = json.loads(cli("solve", *arguments, "--json").stdout)
    assert [(part["key"], part["decimal"]) for part in problem["parts"]] == keys
    text = " ".join(cli("solve", *arguments).stdout.split())
    assert [line for line in lines if line not in text] == []


def test_the_two_projections_add_up_to_the_observation():
    first, second = (
        srmgen.solve("pca-vector-projection", {"z": "(4,1)", "direction": v}).values["projection"]
        for v in ("(3/5,4/5)", "(-4/5,3/5)")
    )
    assert first + second == Vector((4, 1))


def test_the_scores_of_the_three_points_add_up_to_zero():
    given = {"z": "[[2,1],[-1,2],[-1,-3]]", "directions": "[(3/5,4/5),(-4/5,3/5)]"}
    scores = srmgen.solve("pca-score-matrix", given).values["scores"]
    assert [column.total for column in scores.T] == [0, 0]
