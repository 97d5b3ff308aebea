"""PCA of an instructor's own table."""

import json
from pathlib import Path

import numpy as np
import pytest
from helpers import bank_of, pdf_pages, record, write, write_rows
from sklearn.decomposition import PCA

import srmgen
from srmgen.authoring import NumericTable
from srmgen.families.pca.fitting import fit, small_fit

RNG = np.random.default_rng(3)
DATA = (RNG.normal(size=(12, 3)) @ RNG.normal(size=(3, 3)) * [1, 40, 900] + [5, 200, 9000]).round(2)
NAMES = ["rate", "claims", "premium"]
ROWS = [["region", *NAMES], *([f"r{n}", *row] for n, row in enumerate(DATA.tolist()))]
CLEAN = "".join(",".join(map(str, row)) + "\n" for row in ROWS)


def fit_of(path, **settings):
    return srmgen.solve("pca-from-data", {"data": path, **settings}).as_dict()["fit"]


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize("shape", [(12, 3), (5, 9), (300, 20)])
def test_the_fit_agrees_with_scikit_learn(cli, scale, shape):
    data = np.random.default_rng(1).normal(size=shape) * np.arange(1, shape[1] + 1)
    write_rows("d.csv", [[f"v{k}" for k in range(shape[1])], *data.tolist()])
    fit = json.loads(
        cli("solve", "pca-from-data", "data=d.csv", f"scale={scale}", "--json").stdout
    )["fit"]
    prepared = (data - data.mean(axis=0)) / (data.std(axis=0, ddof=1) if scale else 1)
    pca, rank = PCA().fit(prepared), min(shape[0] - 1, shape[1])
    signs = np.sign((pca.components_ * fit["directions"]).sum(axis=1))[:rank]
    np.testing.assert_allclose(fit["mean"], data.mean(axis=0))
    np.testing.assert_allclose(fit["sd"], data.std(axis=0, ddof=1))
    np.testing.assert_allclose(fit["eigenvalues"], pca.explained_variance_, atol=1e-9)
    np.testing.assert_allclose(fit["pve"], pca.explained_variance_ratio_, atol=1e-9)
    np.testing.assert_allclose(
        fit["directions"][:rank], pca.components_[:rank] * signs[:, None], atol=1e-7
    )
    np.testing.assert_allclose(
        np.array(fit["scores"])[:, :rank], pca.transform(prepared)[:, :rank] * signs, atol=1e-7
    )


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        "Claims by region, 2026\n\n" + CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("region", ""),
        "".join(f"{n or 'ID'},{line}\n" for n, line in enumerate(CLEAN.splitlines())),
        CLEAN.replace("\n", ",,\n"),
        "region,rate,claims,premium\n"
        + "".join(f'{r},{a}%,{b},"${c:,}"\n' for r, a, b, c in ROWS[1:]),
    ],
)
def test_a_table_as_people_save_it(cli, text):
    fit = fit_of(write("d.csv", text))
    assert fit["variables"] == NAMES
    np.testing.assert_allclose(fit["mean"], DATA.mean(axis=0))


def with_cell(text):
    return CLEAN.replace(f",{DATA[2, 1]},", f",{text},")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (with_cell(""), "row 4, column 'claims': the value is missing"),
        (with_cell("NA"), "row 4, column 'claims': the value is missing"),
        (with_cell("12o"), "row 4, column 'claims': '12o' is not a number"),
        (with_cell("1e400"), "is too large"),
        (with_cell("1,5"), "row 4: it has too many cells"),
        ("a,b\n1,7\n2,7\n3,7.0\n", "column 'b' is constant"),
        ("a,b,c\n1,7,\n2,8,\n3,6,\n", "column 'c': the value is missing"),
        ("a,b\n1,x\n2,y\n3,z\n", "has 1 numeric column"),
        ("a,a\n1,2\n2,5\n3,1\n", "two columns are named 'a'"),
        ("a,b\n1,2\n2,5\n", "has 2 rows; a PCA needs 3"),
        (CLEAN.split("\n", 1)[1], "must name the columns"),
        (CLEAN + "Total,1,2,3\n", "'Total' is a summary"),
        ("a;b\n1,250;2\n2,500;5\n3,125;1\n", "thousands or decimals"),
        ("", "has no table"),
    ],
)
def test_a_fault_in_the_table_is_named(cli, text, message):
    error = cli("solve", "pca-from-data", f"data={write('d.csv', text)}", code=2).stderr
    assert "d.csv" in error
    assert message in error


def test_columns_can_be_chosen(cli):
    assert fit_of(write("d.csv", CLEAN), columns="Premium, rate")["variables"] == [
        "premium",
        "rate",
    ]


def test_keys_come_from_the_printed_numbers_and_names_stay_text(cli):
    names = ["$x$ *a* | b", r"\input{c} #d", "```<e> ∑ 李"]
    write_rows("d.csv", [["region", *names], *([f"_{r}$", *rest] for r, *rest in ROWS[1:])])
    bank = bank_of("pca-from-data", each='count = 6\ngiven = { data = "d.csv", scale = true }')
    cli("sheet", bank, "--format", "pdf,html,tex", "--seed", 1, "--out", "o")
    Path("d.csv").unlink()
    printed = " ".join(pdf_pages("o/students/A.pdf"))
    assert printed.count(names[0]) == printed.count(names[1]) == 12
    assert "<e>" not in Path("o/students/A.html").read_text("utf-8")
    assert r"\input" not in Path("o/students/A.tex").read_text("utf-8")
    answers = {"id": "ada", "version": "A"}
    for problem in record("o")["sheets"][0]["problems"]:
        rebuilt = srmgen.solve("pca-from-data", problem["given"]).posed.problem
        x, mean, sd, v = (
            np.array(list(map(float, a)))
            for a in (rebuilt.x, rebuilt.mean, rebuilt.sd, rebuilt.loadings)
        )
        assert all(f"{loading:.3f}" in printed for loading in v)
        answers[problem["parts"][1]["label"]] = f"{((x - mean) / sd).round(5) @ v:.6f}"
        answers[problem["parts"][0]["label"]] = str(((x - mean) / sd).round(6).tolist())
    results = srmgen.grade("o", write_rows("a.csv", [answers, answers.values()]))
    assert results.students[0].percent == 100


def test_a_wide_table_gives_a_problem_of_hand_size(cli):
    write_rows("d.csv", [[f"v{k}" for k in range(40)], *RNG.normal(size=(50, 40)).tolist()])
    assert "Its other 34 variables" in " ".join(
        cli("solve", "pca-from-data", "data=d.csv").stdout.split()
    )


@pytest.mark.parametrize("scaled", [False, True])
def test_a_made_up_table_gets_the_same_fit_without_numpy(scaled):
    rows = np.random.default_rng(0).integers(0, 50, (30, 4)).tolist()
    table = NumericTable(list("abcd"), [], rows, [])
    small, whole = small_fit(table, scaled), fit(table, scaled)
    for name in ("mean", "sd", "eigenvalues"):
        assert np.allclose(getattr(small, name), getattr(whole, name))
    assert np.allclose(np.abs(np.array(small.directions) @ np.array(whole.directions).T), np.eye(4))
