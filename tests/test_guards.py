"""Oversized files, text that is not ours, and runs that overlap or are killed."""

import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest
import xlsxwriter
from helpers import DATA, FIXED_BANK, bank_of, record, snapshot, write

import srmgen
from srmgen.files.folders import batch_of_changes
from srmgen.files.tables import read_table
from srmgen.lms import SYSTEMS

FAMILY = (DATA / "format-1-choice/instructor/families/credibility.py").read_text("utf-8")


def workbook_with(write_far_cell):
    with xlsxwriter.Workbook("r.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["id", "a"])
        write_far_cell(sheet, book.add_format({"bold": True}))
    return "r.xlsx"


def test_a_stray_cell_far_out_is_named_before_the_sheet_is_loaded(cli, monkeypatch):
    monkeypatch.setattr("python_calamine.CalamineWorkbook", None)
    with pytest.raises(srmgen.InputError, match="row 1,048,576 and column BZ"):
        srmgen.read_roster(workbook_with(lambda sheet, _: sheet.write("BZ1048576", "x")))
    far = (
        '<table:table-row table:number-rows-repeated="999999"/><table:table-row>'
        '<table:table-cell table:number-columns-repeated="77"/>'
        '<table:table-cell office:value-type="string"/></table:table-row>'
    )
    with zipfile.ZipFile("r.ods", "w") as ods:
        ods.writestr("content.xml", f"<table:table>{far}</table:table>")
    with pytest.raises(srmgen.InputError, match="row 1,000,000 and column BZ"):
        srmgen.read_roster("r.ods")


def test_a_far_cell_that_is_only_formatted_does_no_harm(cli):
    path = workbook_with(lambda sheet, bold: sheet.write_blank("BZ1048576", None, bold))
    assert srmgen.read_roster(path) == [srmgen.Student("a")]


def test_a_roster_is_read_no_further_than_its_limit(cli):
    path = write("r.csv", "id\n" + "".join(f"{k}\n" for k in range(60_000)) + '"unclosed')
    assert len(read_table(path, lambda cells: cells == ["id"], 5).rows) == 6
    with pytest.raises(srmgen.InputError, match="more than 50000 students"):
        srmgen.read_roster(path)


@pytest.mark.parametrize(
    "expression",
    [
        "cycler.__init__.__globals__",
        "title.__class__.__mro__",
        "(students[0].sheet.problems[0].problem.x.entries | first).subs('x', 1)",
        "students[0].sheet.problems[0].problem.load({}, '.')",
    ],
)
def test_a_template_from_a_file_runs_in_the_sandbox(cli, expression):
    srmgen.make_sheets(write("b.toml", FIXED_BANK), "o", formats=["tex"])
    write("mine/html/report.html", "{{ " + expression + " }}")
    answers = write("a.txt", "1a: (4, 1)")
    error = cli("grade", "o", answers, "--templates", "mine", code=2).stderr
    assert "report.html, line 1" in error
    assert "unsafe" in error


def test_the_built_in_templates_all_work_in_the_sandbox(cli):
    cli("templates", "mine")
    bank = bank_of("tree-read", "concept-statements", "pca-score-matrix")
    for folder, options in (("plain", []), ("boxed", ["--templates", "mine"])):
        cli("sheet", bank, "--format", "html,tex", "--seed", 1, "--out", folder, *options)
        cli("grade", folder, write("a.txt", "1a: 1\n2a: A"), *options)
        for system in SYSTEMS:
            out = f"{folder}/{system}"
            cli(
                "export", bank, "--to", system, "--variants", 1, "--seed", 1, "--out", out, *options
            )
    assert snapshot("plain") == snapshot("boxed")


def test_an_own_familys_prose_runs_in_the_sandbox(cli):
    path = write("mine.py", FAMILY.replace("<< years >> years", "<< years.__class__.__mro__ >>", 1))
    error = cli("solve", "credibility-premium", "--families", path, code=2).stderr
    assert "unsafe" in error


def test_a_command_names_the_python_that_it_runs(cli):
    write("mine.py", FAMILY)
    bank = bank_of("credibility-premium", top='families = "mine.py"')
    for command in (
        ["solve", "credibility-premium", "--families", "mine.py"],
        ["verify", bank, "--draws", 2],
        ["export", bank, "--to", "gift", "--variants", 1, "--out", "e"],
        ["sheet", bank, "--format", "tex", "--out", "o"],
    ):
        assert cli(*command).stderr.count("Running the Python file mine.py.") == 1
    copy = Path("o/instructor/families/mine.py")
    assert f"Running the Python file {copy}." in cli("grade", "o", write("a.txt", "1a: 1")).stderr


@pytest.mark.parametrize(
    "tex",
    [
        r"\input{secret}",
        r"\text{\input secret}",
        r"^^5cinput{secret}",
        r"\begin{input}secret\end{input}",
        r"\csname input\endcsname{secret}",
        r"x % \input{secret}",
        r"\begin{align}\label{\input secret}x\end{align}",
        r"\immediate\write18{true}",
    ],
)
def test_tex_from_a_file_cannot_reach_other_files(cli, tex):
    pair = "[[pairs]]\ntrue = 'Yes {0}: ${1}$'\nfalse = 'No {0}: ${1}$'\nreason = 'So.'\n"
    write("pairs.toml", "".join(pair.format(k, tex) for k in range(3)))
    bank = bank_of("pca-statements", each='given = { pairs = "pairs.toml" }')
    assert "cannot be set" in cli("sheet", bank, "--format", "tex", "--out", "o", code=2).stderr
    assert not Path("o").exists()


@pytest.mark.parametrize("command", ["sheet", "export", "grade"])
def test_a_folder_takes_one_run_at_a_time(cli, command):
    arguments = {
        "sheet": ["pca-projection", "--out", "o"],
        "export": ["pca-projection", "--to", "gift", "--out", "o"],
        "grade": ["o", "a.csv"],
    }[command]
    with batch_of_changes(Path("o")):
        assert "another srmgen run" in cli(command, *arguments, code=2).stderr
    assert not Path("o").exists()


def sheet_run(*arguments):
    command = [sys.executable, "-m", "srmgen", "sheet", "pca-projection", "--format", "tex"]
    return subprocess.Popen([*command, "--out", "o", *arguments], stderr=subprocess.DEVNULL)


def test_two_runs_into_a_new_folder_leave_no_sheet_without_a_key(cli):
    runs = [
        sheet_run(
            "--roster", write(f"{who}.csv", "id\n" + "\n".join(f"{who}{k}" for k in range(60)))
        )
        for who in "ab"
    ]
    assert 0 in [run.wait() for run in runs]
    assert {path.stem for path in Path("o/students").iterdir()} == {
        s["id"] for s in record("o")["sheets"]
    }


@pytest.mark.slow
def test_what_a_killed_run_left_is_cleared(cli):
    run = sheet_run("--versions", "80")
    while run.poll() is None and len(list(Path().glob("o/.unfinished-*/*"))) < 3:
        time.sleep(0.02)
    run.kill()
    assert run.wait() != 0
    cli("sheet", "pca-geometry", "--format", "tex", "--out", "o")
    assert sorted(path.name for path in Path("o").iterdir()) == ["instructor", "students"]
    assert list(snapshot("o/students")) == ["A.tex"]


def test_a_run_that_was_killed_while_moving_its_files_is_finished(cli, monkeypatch):
    cli(
        "sheet", "pca-projection", "--versions", 3, "--format", "tex", "--seed", 1, "--out", "whole"
    )
    cli("sheet", "pca-projection", "--format", "tex", "--seed", 1, "--out", "o")
    move = Path.replace

    def dying(self, target):
        if target.name.startswith("answer-key"):
            raise SystemExit
        return move(self, target)

    with monkeypatch.context() as patched, pytest.raises(SystemExit):
        patched.setattr(Path, "replace", dying)
        srmgen.make_sheets("pca-projection", "o", versions=3)
    assert snapshot("o") != snapshot("whole")
    cli("sheet", "pca-projection", "--versions", 3, "--out", "o")
    assert snapshot("o") == snapshot("whole")
