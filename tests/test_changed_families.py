"""Stored keys decide when a family changes or goes missing, and nothing is blocked."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from helpers import DATA, FIXED_BANK, write, write_rows
from practicing import Person, words

import srmgen

FAMILY = (DATA / "format-1-choice/instructor/families/credibility.py").read_text("utf-8")
# Keys: z is 3/10, and the premium 620.
BANK = """
title = "T"
families = "mine.py"
[[problems]]
family = "credibility-premium"
given = { years = 3, k = 7, own = 900, overall = 500 }
"""
COPY = Path("o/instructor/families/mine.py")
ANSWERS = {
    "right": ["0.3", "620"],
    "off by almost one": ["0.3", "620.9"],
    "far off": ["0.3", "700"],
    "carried": ["0.4", "660"],
    "blank": ["0.3", ""],
}
PREMIUM = "return self.z * self.own + (1 - self.z) * self.overall"


def changed(old, new):
    assert old in FAMILY
    return lambda: write(COPY, FAMILY.replace(old, new))


BY_KEY_ALONE = ["correct", "unreadable", "incorrect", "unreadable", "blank"]
CHANGES = {
    "formula": (changed(PREMIUM, f"{PREMIUM} + 1"), BY_KEY_ALONE),
    "renamed part": (
        lambda: write(COPY, FAMILY.replace("premium.", "p.").replace("def premium", "def p")),
        BY_KEY_ALONE,
    ),
    "renamed given": (changed("overall", "mean"), BY_KEY_ALONE),
    "crashing formula": (changed(PREMIUM, "return self.nothing"), BY_KEY_ALONE),
    "broken file": (changed("class ", "clas "), BY_KEY_ALONE),
    "missing file": (COPY.unlink, BY_KEY_ALONE),
    "earlier formula": (
        changed("self.years / (self.years + self.k)", "self.k / (self.years + self.k)"),
        BY_KEY_ALONE,
    ),
    "wording": (
        changed("Find the", "Calculate the"),
        ["correct", "incorrect", "incorrect", "follow-through", "blank"],
    ),
}


@pytest.mark.parametrize(("change", "expected"), CHANGES.values(), ids=CHANGES)
def test_a_class_is_graded_by_its_stored_keys(cli, change, expected):
    write("mine.py", FAMILY)
    srmgen.make_sheets(write("b.toml", BANK), "o", formats=["html"])
    change()
    rows = [[who, "A", *typed] for who, typed in ANSWERS.items()]
    results = srmgen.grade("o", write_rows("a.csv", [["id", "version", "1a", "1b"], *rows]))
    assert [student.parts[1].status for student in results.students] == expected
    assert [s.parts[0].status for s in results.students].count("correct") == 4
    page = Path("o/results/feedback/right.html").read_text("utf-8")
    assert "620" in page
    assert "621" not in page
    assert any("missing or has changed" in note for note in results.notes) == (
        expected == BY_KEY_ALONE
    )


@pytest.mark.parametrize("kind", ["typed", "choice"])
def test_every_stored_key_is_read_without_its_family(cli, kind):
    folder = DATA / "format-1-every-form" / kind
    stored = json.loads((folder / "instructor/assignment.json").read_text("utf-8"))
    for problem in (problems := stored["sheets"][0]["problems"]):
        problem["family"] += "-gone"
    write("o/instructor/assignment.json", json.dumps(stored))
    keys = {part["label"]: part["key"] for problem in problems for part in problem["parts"]}
    answers = write_rows("a.csv", [["id", *keys], ["a", *keys.values()]])
    assert srmgen.grade("o", answers, feedback="pdf").students[0].percent == 100


def test_a_renamed_part_leaves_the_sheets_and_refuses_new_ones(cli):
    roster = write("r.csv", "id\na")
    cli("sheet", write("b.toml", FIXED_BANK), "--roster", roster, "--format", "tex", "--out", "o")
    path = Path("o/instructor/assignment.json")
    path.write_text(path.read_text().replace('"centered"', '"centred"'))
    cli("sheet", "b.toml", "--roster", roster, "--out", "o")
    for options in (["--reprint"], ["--roster", write("r2.csv", "id\nb")]):
        error = cli("sheet", "b.toml", "--roster", roster, "--out", "o", *options, code=2).stderr
        assert "has changed" in error


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"name":"', '"name":"old_'),
        ('"family":"', '"family":"old-'),
        ('"given":{', '"given":{"old":"1",'),
    ],
)
def test_a_history_opens_and_its_expired_mock_is_marked(cli, old, new):
    with closing(sqlite3.connect("h.sqlite")) as database, database:
        database.executescript((DATA / "history-1.sql").read_text("utf-8"))
        database.execute("UPDATE problems SET work = replace(work, ?, ?)", (old, new))
        # Answers are stored by part name.
        for field in ('"answers":{"', '"first_answers":{"') if "name" in old else ():
            database.execute("UPDATE problems SET work = replace(work, ?1, ?1 || 'old_')", (field,))
        database.execute("UPDATE mocks SET finished = NULL")
        database.execute("DELETE FROM marks WHERE attempt > 1")
    person = Person(None)
    with closing(person.site.history):
        paths = ["/", "/progress", "/mock", *(f"/problem/{k}" for k in range(1, 37))]
        assert {person.get(path).status_code for path in paths} == {200}
        assert "15 of 35" in words(person.get("/mock/1"))
        assert "stored keys still decide" in words(person.get("/problem/1"))
        assert ("Another like it" in words(person.get("/problem/1"))) == ("name" in old)
        assert person.post("/next").status_code == 200
