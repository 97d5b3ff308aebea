"""Hand-ins add up from run to run, and nothing else in a download stops them."""

import shutil
from pathlib import Path

import pytest
from helpers import FIXED_BANK, read_rows, snapshot, write, write_rows

import srmgen

HEADER = ["id", "1a", "1b", "2a", "2b"]
FULL = ["(4, 1)", "(3.2, -2.6)", "(1.5, -1)", "(0.3536, 1.7678)"]
HALF = [*FULL[:2], "", ""]
RECEIPT = """Name: Ann Reed (ann)
Assignment: Week 1
Date Submitted: Monday, January 4, 2027 10:15:32 AM EST
Current Grade: Needs Grading

Submission Field:
{}

Comments:
1a: I was not sure of this one.

Files:
\tOriginal filename: answers.csv
"""


@pytest.fixture(autouse=True)
def sheets(cli):
    roster = [srmgen.Student("ann", "Ann Reed"), srmgen.Student("ben"), srmgen.Student("cy")]
    srmgen.make_sheets(write("b.toml", FIXED_BANK), "o", roster=roster, formats=["tex"], seed=1)
    Path("in").mkdir()


def file(name, **answers):
    return write_rows(name, [HEADER, *([who, *typed] for who, typed in answers.items())])


def points(*files, folder="o", **options):
    return {s.id: s.points for s in srmgen.grade(folder, *files, **options).students}


def pages():
    return sorted(snapshot("o/results/feedback"))


def test_a_late_file_joins_the_class(cli):
    points(file("class.csv", ann=FULL, ben=HALF))
    Path("class.csv").unlink()
    assert points(file("late.csv", cy=FULL)) == {"ann": 6, "ben": 3, "cy": 6}
    assert [row["points"] for row in read_rows("o/results/gradebook.csv")] == ["6", "3", "6"]
    assert pages() == ["ann.html", "ben.html", "cy.html"]
    before = snapshot("o")
    assert "Marked 3 students" in cli("grade", "o").stdout
    assert snapshot("o") == before


def test_a_run_replaces_the_students_that_it_is_given():
    points(file("class.csv", ann=FULL, ben=FULL))
    assert points(file("again.csv", ben=HALF)) == {"ann": 6, "ben": 3}
    assert points(write("ben.txt", f"2a: {FULL[2]}")) == {"ann": 6, "ben": 4}
    assert FULL[3].encode() in snapshot("o/results/earlier")["1-hand-ins.json"]


def test_a_run_replaces_the_files_that_it_is_given_and_says_who_is_gone():
    points(file("class.csv", ann=FULL, ben=FULL), file("late.csv", cy=HALF))
    results = srmgen.grade("o", Path("in/../class.csv").parent / file("class.csv", ann=HALF))
    assert ({s.id: s.points for s in results.students}, results.absent) == (
        {"ann": 3, "cy": 3},
        ["ben"],
    )
    assert any("replaced: ben." in note for note in results.notes)
    assert pages() == ["ann.html", "cy.html"]


def test_an_empty_row_does_not_replace_a_late_hand_in():
    points(file("late.csv", cy=FULL))
    assert points(file("class.csv", ann=HALF, cy=[""] * 4)) == {"ann": 3, "cy": 6}


def test_fresh_starts_again(cli):
    points(file("class.csv", ann=FULL, ben=HALF))
    assert "Absent: ann, ben" in cli("grade", "o", file("late.csv", cy=FULL), "--fresh").stdout
    assert pages() == ["cy.html"]
    assert "answer file" in cli("grade", "o", "--fresh", code=2).stderr


def test_a_faulty_file_leaves_the_kept_hand_ins(cli):
    points(file("class.csv", ann=FULL))
    before = snapshot("o")
    cli("grade", "o", file("class.csv", nobody=FULL), code=2)
    assert snapshot("o") == before


def test_a_damaged_store_is_named_and_set_aside_by_fresh(cli):
    points(file("class.csv", ann=FULL))
    write("o/results/hand-ins.json", "{")
    assert "hand-ins.json: is damaged" in cli("grade", "o", "class.csv", code=2).stderr
    assert points("class.csv", fresh=True) == {"ann": 6}
    assert Path("o/results/earlier/1-hand-ins.json").read_text() == "{"


def test_answers_to_replaced_sheets_are_not_marked_against_new_ones():
    points(file("class.csv", ann=FULL))
    bank = write("b.toml", FIXED_BANK.replace("(14, 6)", "(15, 6)"))
    roster = [srmgen.Student("ann"), srmgen.Student("cy")]
    srmgen.make_sheets(bank, "o", roster=roster, force=True)
    results = srmgen.grade("o", file("late.csv", cy=FULL))
    assert results.absent == ["ann"]
    assert any("replaced: ann." in note for note in results.notes)


def test_feedback_that_is_still_true_is_kept():
    points(file("class.csv", ann=FULL, ben=HALF), feedback="pdf")
    points(feedback="html")
    points(file("late.csv", ben=FULL, cy=FULL), feedback="none")
    assert pages() == ["ann.html", "ann.pdf"]


def test_results_without_kept_hand_ins_keep_their_pages():
    points(file("class.csv", ann=FULL, ben=HALF))
    Path("o/results/hand-ins.json").unlink()
    results = srmgen.grade("o", file("late.csv", cy=FULL))
    assert pages() == ["ann.html", "ben.html", "cy.html"]
    assert any("Give any others once more" in note for note in results.notes)


def test_the_folder_can_move_with_its_files():
    points(file("o/instructor/answers.csv", ann=FULL, ben=FULL))
    shutil.move("o", "moved")
    assert points(file("moved/instructor/answers.csv", ann=HALF), folder="moved") == {"ann": 3}


@pytest.mark.parametrize(
    "names",
    [
        ("x", "x (1)"),
        ("x", "x(1)"),
        ("x (2)", "x (10)"),
        ("x", "x-1"),
        ("x", "x 2"),
        ("x", "x - Copy"),
        ("x copy", "x copy 2"),
    ],
)
def test_the_last_copy_is_the_one_that_was_saved_last(names):
    older, newer = (f"in/{name}.csv" for name in names)
    files = [file(older, ann=HALF), file(newer, ann=FULL)]
    for given in (["in"], files, files[::-1]):
        assert points(*given, keep="last", fresh=True) == {"ann": 6}
        assert points(*given, keep="first", fresh=True) == {"ann": 3}


def test_receipts_and_lists_in_a_download_are_passed_over():
    stem = "in/Week 1_ann_attempt_2027-01-04-10-15-32"
    file(f"{stem}_answers.csv", ann=FULL)
    write(f"{stem}.txt", RECEIPT.format("There is no student submission text data."))
    write("in/ben_attempt.txt", RECEIPT.replace("Ann Reed (ann)", "ben").format("1a: (4, 1)"))
    write("in/README.txt", "Exported from the course page on 4 January 2027.")
    write(
        "in/grades.csv", "Identifier,Full name,Email address,Status\n7,Ann Reed,a@b.edu,Submitted"
    )
    results = srmgen.grade("o", "in")
    assert {s.id: s.points for s in results.students} == {"ann": 6, "ben": 1}
    assert sum("was passed over" in note for note in results.notes) == 3
    assert points(*Path("in").glob("Week*"), fresh=True) == {"ann": 6}


def test_answers_without_labels_are_not_passed_over(cli):
    write("in/ann.txt", "(4, 1)\n(3.2, -2.6)")
    assert "no line starts with a label" in cli("grade", "o", "in", code=2).stderr


def test_a_file_with_a_blank_id_does_not_stop_the_class():
    srmgen.make_sheets("b.toml", "v", versions=2, formats=["tex"])
    for name, who in (("answers--X", " "), ("answers-ann-X", "ann")):
        write_rows(f"in/{name}.csv", [["name", "version", *HEADER], ["", "B", who, *FULL]])
    results = srmgen.grade("v", "in")
    assert {s.id: s.points for s in results.students} == {"answers--X": 6, "ann": 6}
    assert any("has no id" in note for note in results.notes)
