"""An LMS's own class list is a roster, and each of its identifiers goes back where it came from."""

import csv
from pathlib import Path

import pytest
from helpers import DATA, FIXED_BANK, record, write, write_rows

import srmgen

LISTS = DATA / "class-lists"
CANVAS = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Fixed"]
END = "End-of-Line Indicator"


def make(roster):
    return srmgen.make_sheets(write("b.toml", FIXED_BANK), "o", roster=roster, formats=["tex"])


def gradebook(system, who, **options):
    answers = write_rows("a.csv", [["id", "label", "answer"], [who, "1b", "(3.2, -2.6)"]])
    srmgen.grade("o", answers, gradebook=system, **options)
    with Path(f"o/results/gradebook-{system}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("canvas.csv", ["501", "502"]),
        ("blackboard.xls", ["M700101", "M700102"]),
        ("blackboard-no-student-id.csv", ["areed", "bvoss"]),
        ("brightspace.csv", ["900111", "A0900112"]),
        ("moodle-participants.csv", ["areed@example.edu", "bvoss@example.edu"]),
        ("moodle-no-id-number.csv", ["areed@example.edu", "bvoss@example.edu"]),
    ],
)
def test_a_class_list_as_it_comes(name, ids):
    assert [student.id for student in srmgen.read_roster(LISTS / name)] == ids


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("Name,SID\nAnn,1\nBen,2", ["1", "2"]),
        ("name,id,email\nAnn,1,a@x.edu\nBen,,b@x.edu", ["1", "b@x.edu"]),
        ("Student,ID,Section\nPoints Possible,,\nAnn,1,A\nTest Student,9,A", ["1"]),
        (f"Teilnehmer,ID,SIS Login ID\nMögliche Punkte,,\nAnn,1,a\nTestperson,9,{'f' * 40}", ["1"]),
        ("Username,Student ID\nann,1\nprof_previewuser,", ["1"]),
    ],
)
def test_other_lists(cli, text, ids):
    assert [student.id for student in srmgen.read_roster(write("r.csv", text))] == ids


@pytest.mark.parametrize(
    "text", ["id\n7\n1.23457E+12", 'id\n7\n"1,23457E+12"', "ID,SIS User ID\n1,7\n2,1.23457e+12"]
)
def test_an_id_that_a_spreadsheet_shortened_is_refused(cli, text):
    error = cli("sheet", "pca-projection", "--roster", write("r.csv", text), "--out", "o", code=2)
    assert "r.csv, row 3: a spreadsheet has shortened an id" in error.stderr


def test_a_shortened_id_in_an_answer_file_is_refused(cli):
    srmgen.make_sheets(write("b.toml", FIXED_BANK), "o", formats=["tex"])
    answers = write("a.csv", "id,label,answer\n1.23457E+12,1a,3")
    assert "has shortened an id" in cli("grade", "o", answers, code=2).stderr


@pytest.mark.parametrize(
    ("name", "system", "identifiers", "rows"),
    [
        (
            "canvas.csv",
            "canvas",
            ["502", "700100002", "BVoss"],
            [
                CANVAS,
                ["Points Possible", "", "", "", "", "6"],
                ["Voss, Ben", "502", "700100002", "bvoss", "", "2"],
            ],
        ),
        (
            "blackboard.xls",
            "blackboard",
            ["m700102", "bvoss"],
            [["Username", "Student ID", "Fixed [Total Pts: 6 Score]"], ["bvoss", "M700102", "2"]],
        ),
        (
            "brightspace.csv",
            "brightspace",
            ["A0900112", "#A0900112", "boduya", "o@example.com"],
            [
                ["OrgDefinedId", "Username", "Fixed Points Grade", END],
                ["A0900112", "boduya", "2", "#"],
            ],
        ),
        (
            "moodle-participants.csv",
            "moodle",
            ["bvoss@example.edu"],
            [["Email address", "Fixed"], ["bvoss@example.edu", "33.3333"]],
        ),
        (
            "blackboard-no-student-id.csv",
            "moodle",
            ["bvoss"],
            [["Username", "Fixed"], ["bvoss", "33.3333"]],
        ),
    ],
)
def test_any_identifier_finds_the_student_and_all_go_back(cli, name, system, identifiers, rows):
    make(LISTS / name)
    for who in identifiers:
        assert gradebook(system, who) == rows


def test_a_download_is_filled_in_by_any_identifier(cli):
    make(LISTS / "blackboard.xls")
    text = 'Username,"Fixed [Total Pts: 6 Score] |7"\nareed,\nbvoss,'
    assert gradebook("blackboard", "M700102", gradebook_from=write("d.csv", text))[1] == [
        "bvoss",
        "2",
    ]


def test_a_student_who_gains_an_id_keeps_their_sheet(cli):
    make(LISTS / "blackboard-no-student-id.csv")
    assert make(LISTS / "blackboard.xls").added == []
    assert record("o")["sheets"][1]["known_as"] == {"username": "bvoss", "studentid": "M700102"}


def test_an_identifier_that_two_students_share_finds_neither(cli):
    make(write("r.csv", "Student ID,Username,SID\n1,ann,x\n2,x,y"))
    answers = write("a.csv", "id,label,answer\nx,1a,3")
    assert "no sheet was made" in cli("grade", "o", answers, code=2).stderr
