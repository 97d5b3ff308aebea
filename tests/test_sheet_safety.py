"""Nothing leaks, nothing is lost, and users' text stays text."""

import re
from pathlib import Path

import pytest
from helpers import FIXED_BANK, bank_of, pdf_pages, read_rows, record, snapshot, write, write_rows
from pypdf import PdfReader

import srmgen
from srmgen.render.pdf import Typst
from srmgen.render.printer import Printer

SEED = 918273645


def roster(*ids):
    return write_rows("roster.csv", [["id", "name"], *([i, f"Name {i}"] for i in ids)])


@pytest.fixture
def sheet(cli):
    def run(*ids, extra=(), bank="pca-projection", code=0):
        return cli(
            "sheet",
            bank,
            "--roster",
            roster(*ids),
            "--format",
            "tex",
            "--out",
            "o",
            *extra,
            code=code,
        )

    return run


def test_student_files_hold_no_key_and_no_seed(cli):
    bank = write("b.toml", FIXED_BANK.replace("(14, 6)", "(747, 6)"))
    cli("sheet", bank, "--seed", SEED, "--format", "pdf,html,tex", "--out", "o")

    def texts(folder):
        pdf = PdfReader(f"{folder}/A.pdf")
        yield (
            " ".join(pdf_pages(f"{folder}/A.pdf"))
            + str(pdf.metadata)
            + str(pdf.xmp_metadata.stream.get_data())
        )
        yield re.sub(r"base64,[^)]+", "", Path(folder, "A.html").read_text("utf-8"))
        yield Path(folder, "A.tex").read_text("utf-8")

    secrets = ("737", "0.3536", "Usual trap")
    assert sorted(snapshot("o/students")) == ["A.html", "A.pdf", "A.tex"]
    assert all(secret in text for text in texts("o/instructor/solutions") for secret in secrets)
    assert not any(s in text for text in texts("o/students") for s in (*secrets, str(SEED)))


def test_the_default_seed_is_random_and_recorded(cli):
    for folder in "ab":
        cli("sheet", "pca-projection", "--format", "tex", "--out", folder)
    assert record("a")["seed"] != record("b")["seed"]
    cli("sheet", "pca-projection", "--format", "tex", "--seed", record("a")["seed"], "--out", "c")
    assert snapshot("a") == snapshot("c")


def test_a_second_run_keeps_every_sheet_and_adds_new_students(sheet):
    sheet("a", "b")
    write("o/students/a.tex", "edited")
    before, sheets = snapshot("o/students"), record("o")["sheets"]
    assert "1 new sheet, kept 2" in sheet("c", "A").stderr
    assert before.items() < snapshot("o/students").items()
    assert record("o")["sheets"][:2] == sheets
    assert [row["id"] for row in read_rows("o/instructor/answers.csv")] == ["a", "b", "c"]
    assert "Name c" in Path("o/instructor/class.tex").read_text()


def test_a_late_student_gets_every_format_that_the_class_has(cli, sheet):
    sheet("a", extra=["--format", "html"])
    cli("sheet", "pca-projection", "--roster", roster("b"), "--out", "o")
    assert sorted(snapshot("o/students")) == ["a.html", "a.tex", "b.html", "b.tex"]


def test_a_repeated_run_changes_nothing_and_restores_a_lost_page(sheet):
    sheet("a", "b")
    before = snapshot("o")
    Path("o/students/b.tex").unlink()
    sheet("a", "b")
    assert snapshot("o") == before


def test_a_blank_answer_file_that_was_typed_in_is_kept(sheet):
    sheet("a")
    typed = write("o/instructor/answers.csv", "id,1a\na,3\n")
    assert "answers-blank-1.csv" in sheet("a", "b").stderr
    assert typed.read_text() == "id,1a\na,3\n"


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"bank": "pca-geometry"}, "another bank"), ({"extra": ["--seed", 2]}, "another seed")],
)
def test_a_record_that_differs_is_not_replaced(sheet, change, cause):
    sheet("a", extra=["--seed", 1])
    before = snapshot("o")
    assert cause in sheet("a", code=2, **change).stderr
    assert snapshot("o") == before


@pytest.mark.parametrize("damage", ["", '{"format": 1}', '{"format": 99}', None])
def test_a_damaged_or_lost_record_stops_the_run(sheet, damage):
    sheet("a")
    path = Path("o/instructor/assignment.json")
    path.unlink() if damage is None else path.write_text(damage)
    before = snapshot("o")
    assert "assignment.json" in sheet("a", code=2).stderr
    assert snapshot("o") == before


def test_force_replaces_the_assignment_and_keeps_the_old_record(sheet):
    sheet("a", "b")
    old = Path("o/instructor/assignment.json").read_bytes()
    sheet("a", bank="pca-geometry", extra=["--force"])
    assert Path("o/instructor/assignment-replaced-1.json").read_bytes() == old
    assert list(snapshot("o/students")) == ["a.tex"]
    assert "geometry" in Path("o/students/a.tex").read_text()


@pytest.mark.parametrize("force", [False, True])
def test_an_interrupted_run_changes_nothing(sheet, monkeypatch, force):
    sheet("a")
    before, fill = snapshot("o"), Printer.fill

    def interrupted(self, page, values):
        if page == "solutions":
            raise KeyboardInterrupt
        return fill(self, page, values)

    monkeypatch.setattr(Printer, "fill", interrupted)
    with pytest.raises(KeyboardInterrupt):
        srmgen.make_sheets("pca-projection", "o", roster=roster("b"), formats=["tex"], force=force)
    assert snapshot("o") == before


def test_reprint_takes_up_a_corrected_name_and_keeps_the_problems(cli, sheet):
    sheet("a")
    problems = record("o")["sheets"][0]["problems"]
    again = [
        "sheet",
        "pca-projection",
        "--roster",
        write("r.csv", "id,name\na,Ada"),
        "--format",
        "tex",
        "--out",
        "o",
    ]
    assert "--reprint" in cli(*again).stderr
    cli(*again, "--reprint", "--paper", "A4")
    assert re.search(r"a4paper.*\{Ada\}", Path("o/students/a.tex").read_text(), re.S)
    assert record("o")["sheets"][0]["problems"] == problems


def test_ids_stay_inside_the_folder_and_apart(cli, tmp_path):
    ids = ["../x", "/x", "..", "x", "CON", "a/b", "a\\b", "a b.", "李", "=1+1"]
    cli("sheet", bank_of("pca-shapes"), "--roster", roster(*ids), "--format", "tex", "--out", "o")
    names = list(snapshot("o/students"))
    assert len({name.lower() for name in names}) == len(ids)
    assert all(re.fullmatch(r"\w[\w-]*\.tex", name) for name in names)
    assert {path.name for path in tmp_path.iterdir()} == {"o", "roster.csv", "bank.toml"}
    assert read_rows("o/instructor/answers.csv")[-1]["id"] == "'=1+1"


def test_a_name_that_no_font_has_is_reported(cli):
    names = write("r.csv", "id,name\na,Ada \U00010d40\U000f0001\nb,Nguyễn Иванов")
    result = cli(
        "sheet", bank_of("pca-shapes"), "--roster", names, "--format", "pdf,tex", "--out", "o"
    )
    assert "pdf fonts lack characters in the name of a" in result.stderr
    assert "pdf fonts lack characters in the name of b" not in result.stderr
    assert "tex fonts lack characters in the name of b" in result.stderr
    assert "Иванов" in pdf_pages("o/students/b.pdf")[0]


def test_other_text_that_no_font_has_prints_as_its_code():
    typst = Typst()
    typst.missing = typst.find_missing("aø\U000f0001")
    assert typst.text("ø\U000f0001") == '#"ø[U+F0001]";'


@pytest.mark.parametrize(
    "text",
    [
        "Class list\n\nStudent ID;Name;E-mail\n;;\n007;Søn Ås;s@example.org\n",
        "EMAIL\tLast name\tFirst name\tID\r\ns@example.org\tÅs\t Søn \t007\r\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_roster_as_people_save_it(cli, text, encoding):
    assert srmgen.read_roster(write("r.csv", text, encoding)) == [
        srmgen.Student("007", "Søn Ås", "s@example.org")
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no column is headed id"),
        ("name\nAda", "no column is headed id"),
        ("id,name", "no students"),
        ("id,name\n,Ada", "row 2: the id is empty"),
        ("id\nab\nc\nAB", "row 4: the id 'AB' repeats the id of row 2"),
        ("id,name\na,Quill, Ada\nb,Bo", "row 2: it has too many cells"),
        ('id,name\na,"Ada\nb,Bo', "row 2: a quote mark"),
    ],
)
def test_a_bad_roster_is_named_with_its_row(cli, text, message):
    error = cli(
        "sheet", "pca-projection", "--roster", write("r.csv", text), "--out", "o", code=2
    ).stderr
    assert "r.csv" in error
    assert message in error


def test_a_folder_that_cannot_be_made_is_named(cli):
    taken = write("taken", "")
    assert (
        "taken: cannot be written" in cli("sheet", "pca-projection", "--out", taken, code=2).stderr
    )


def test_the_joined_files_are_the_same_on_every_run(cli):
    for out in ("one", "two"):
        cli("sheet", bank_of("pca-shapes"), "--versions", 2, "--seed", 1, "--out", out)
    assert snapshot("one") == snapshot("two")
    assert PdfReader("one/instructor/class.pdf", strict=True).metadata.creation_date is None


@pytest.mark.parametrize("lost", [slice(None), slice(-30, None), slice(1000, 1100)])
def test_a_damaged_sheet_is_not_joined_to_the_class(cli, lost):
    command = "sheet", bank_of("pca-shapes"), "--out", "o", "--roster"
    cli(*command, roster("ada"))
    path = Path("o/students/ada.pdf")
    del (data := bytearray(path.read_bytes()))[lost]
    path.write_bytes(data)
    assert "ada.pdf: is damaged" in cli(*command, roster("ada", "bo"), code=2).stderr
    path.unlink()
    cli(*command, roster("ada", "bo"))
