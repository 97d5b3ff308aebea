"""What earlier releases stored still opens, with the same marks."""

import shutil

from helpers import DATA, keys_of, read_rows, record, write_rows

import srmgen


def test_format_1_is_graded_with_its_decisions(cli):
    shutil.copytree(DATA / "format-1", "o")
    [(who, keys)] = keys_of("o").items()
    answers = write_rows("a.csv", [["id", *keys], [who, "see my paper", *list(keys.values())[1:]]])
    results = srmgen.grade("o", answers)
    assert (results.students[0].percent, results.to_review, results.notes) == (100, 0, [])
    assert read_rows("o/results/review.csv")[0]["comment"] == "Checked on paper."


def test_format_1_takes_a_late_student(cli):
    shutil.copytree(DATA / "format-1", "o")
    before = record("o")["sheets"]
    srmgen.make_sheets("o/bank.toml", "o", roster=[srmgen.Student("late")], formats=["html"])
    assert record("o")["sheets"][:1] == before
    assert list(keys_of("o")["late"]) == list(keys_of("o")["ada"])


def test_format_1_with_choices_and_an_own_family_is_graded(cli):
    shutil.copytree(DATA / "format-1-choice", "o")
    [(who, keys)] = keys_of("o").items()
    results = srmgen.grade("o", write_rows("a.csv", [["id", *keys], [who, *keys.values()]]))
    assert (results.students[0].percent, results.notes) == (100, [])


def test_format_1_export_is_graded_from_the_report_that_moodle_wrote(cli):
    shutil.copytree(DATA / "format-1-export", "o")
    results = srmgen.grade("o", "o/responses.csv")
    assert [float(student.percent) for student in results.students] == [100, 100, 58.8]
    assert (results.absent, results.to_review) == (["student3@example.edu"], 0)
