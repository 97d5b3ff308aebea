"""The commands under the rules of Windows: open files stay put, and consoles have code pages."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import FIXED_BANK, share_of, snapshot, write


def test_a_review_file_that_is_open_in_excel_keeps_what_is_saved_later(cli, monkeypatch):
    cli("sheet", write("b.toml", FIXED_BANK), "--format", "tex", "--out", "o")
    cli("grade", "o", write("ada.txt", "1a: huh"))
    before = snapshot("o")

    def unless_open(move):
        def moving(source, target):
            if "review.csv" in (Path(source).name, Path(target).name):
                raise PermissionError(13, "Access is denied", str(target))
            return move(source, target)

        return moving

    with monkeypatch.context() as windows:
        for name in ("rename", "replace"):
            windows.setattr(os, name, unless_open(getattr(os, name)))
        refused = cli("grade", "o", write("bo.txt", "1a: 1"), code=2)
    assert "review.csv: is open in another program" in refused.stderr
    assert snapshot("o") == before
    write("o/results/review.csv", "id,label,reading,points\nada,1a,,1")
    cli("grade", "o", "bo.txt")
    assert "ada,,,A,1," in Path("o/results/gradebook.csv").read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("code_page", share_of(["cp1252", "cp437"]))
def test_nothing_depends_on_the_systems_encoding(cli, code_page):
    environment = os.environ | {"PYTHONIOENCODING": code_page, "PYTHONUTF8": "0"}
    python = [sys.executable, "-X", "warn_default_encoding"]
    write("r.csv", "id,name,email\nsøn,Søn Ærø,s@example.edu")
    write("a.txt", "id: søn\n1a: √2")
    for command, exit_code, printed in [
        ("--help", 0, "Exam SRM"),
        ("solve pca-vector-projection z=(4,1) direction=(1,1)/sqrt(2)", 0, "√"),
        ("sheet pca-projection --roster r.csv --format html,pdf --out ö", 0, "ö"),
        ("grade ö a.txt", 0, "ö"),
        ("handback ö", 0, "ö"),
        ("export pca-projection --to gift --variants 1 --out é", 0, "é"),
        ("grade ü a.txt", 2, "ü"),
    ]:
        arguments = [*python, "-m", "srmgen", *command.split()]
        run = subprocess.run(arguments, env=environment, capture_output=True, encoding="utf-8")
        assert run.returncode == exit_code, run.stderr
        assert printed in run.stdout + run.stderr
        assert "EncodingWarning" not in run.stderr
