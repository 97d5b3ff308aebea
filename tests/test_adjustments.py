"""Changes to the marks after an exam, the comparison of groups, and drawing afresh."""

import re
from pathlib import Path

import pytest
from helpers import FIXED_BANK, bank_of, keys_of, pdf_pages, read_rows, record, write, write_rows
from importers.question import words
from scripts import decide

import srmgen
from srmgen import Student
from srmgen.tasks.reviewing import review_app

# Each problem is worth 1 + 2. Bo does not center, and follows through. Cy cannot be read.
ANSWERS = [
    ["id", "1a", "1b", "2a", "2b"],
    ["ada", "(4, 1)", "(3.2, -2.6)", "(1.5, -1)", "(0.3536, 1.7678)"],
    ["bo", "(14, 6)", "(13.2, -7.6)", "(1/3, 2/3)", ""],
    ["cy", "(4, 1)", "see the back", "(0.333, 0.667)", ""],
]
ROSTER = [
    ["id", "name", "email", "Section"],
    *([who, who.title(), f"{who}@example.edu", s] for who, s in [("ada", 1), ("bo", 1), ("cy", 2)]),
    ["dee", "Dee", "", "2"],
]


@pytest.fixture
def graded(cli):
    roster = write_rows("class.csv", ROSTER)
    srmgen.make_sheets(write("b.toml", FIXED_BANK), "o", roster=roster, formats=["html"], seed=1)
    return srmgen.grade("o", write_rows("a.csv", ANSWERS))


def adjusted(*lines, **options):
    write("o/results/adjustments.toml", "\n".join(lines))
    return srmgen.grade("o", **options)


def totals(results):
    return [float(s.points) for s in results.students], float(results.students[0].max_points)


def feedback(who):
    return words(Path(f"o/results/feedback/{who}.html").read_text("utf-8"))


@pytest.mark.parametrize(
    ("line", "points", "most", "waiting"),
    [
        ("", [6, 2, 1], 6, 1),
        ("1b = { points = 5 }", [9, 5, 1], 9, 1),
        ("1 = { points = 6 }", [9, 4, 2], 9, 1),
        ('"Q1(b)" = { Drop = true }', [4, 0, 1], 4, 0),
        ("1b = { credit_all = true }", [6, 2, 3], 6, 0),
        ("2 = { credit-all = true, points = 1.5 }", [4.5, 3.5, 2.5], 4.5, 1),
        ('2a = { accept = "(1/3, 2/3)" }', [6, 3, 1.5], 6, 1),
        ('2a = { accept = ["(9, 9)", "(0.3333, 0.6667)"] }', [6, 3, 1.5], 6, 1),
        ('1a = { accept = "did not center" }', [6, 3, 1], 6, 1),
        ('ADA = { penalty = "25%", reason = "Late." }', [4.5, 2, 1], 6, 1),
        ('bo = { penalty = 5, reason = "Late." }', [6, 0, 1], 6, 1),
        ('"ada@example.edu" = { bonus = 0.5, reason = "Keen." }', [6.5, 2, 1], 6, 1),
        ('bo = [{ bonus = 2, reason = "A." }, { penalty = 1, reason = "B." }]', [6, 3, 1], 6, 1),
    ],
)
def test_one_line_changes_the_marks(graded, line, points, most, waiting):
    before = Path("o/instructor/assignment.json").read_bytes()
    results = adjusted(line)
    assert (*totals(results), results.to_review) == (points, most, waiting)
    assert len(read_rows("o/results/review.csv")) == waiting
    assert [float(row["max_points"]) for row in read_rows("o/results/gradebook.csv")] == [most] * 4
    assert Path("o/instructor/assignment.json").read_bytes() == before
    assert totals(adjusted()) == totals(graded)


def test_the_examples_in_the_blank_file_are_well_formed(cli):
    bank = bank_of(*["pca-score-covariance"] * 4, "pca-statements", "pca-score-covariance")
    roster = [Student("s07"), Student("s11")]
    srmgen.make_sheets(bank, "o", roster=roster, versions=2, formats=["html"])
    keys = keys_of("o")
    rows = [["id", *keys["s07"]], *([who, *own.values()] for who, own in keys.items())]
    srmgen.grade("o", write_rows("a.csv", rows))
    lines = re.findall(r"# (.* = \{.*)", Path("o/results/adjustments.toml").read_text("utf-8"))
    assert totals(adjusted(*lines)) == ([15.3, 19], 17)


def test_feedback_slips_and_gradebooks_show_the_changes(graded):
    adjusted(
        '2b = { drop = true, reason = "A <b>misprint</b>." }',
        'ada = { penalty = "25%", reason = "Two #days late." }',
        gradebook="canvas",
        slips=True,
    )
    assert "3 of 4 points Penalty of 1 point: Two #days late." in feedback("ada")
    assert "This part was dropped. A <b>misprint</b>." in feedback("bo")
    assert "Penalty of 1 point: Two #days late." in pdf_pages("o/results/slips/ada.pdf")[0]
    assert [row["Fixed"] for row in read_rows("o/results/gradebook-canvas.csv")] == ["4", "3", "2"]
    assert [row["adjustment"] for row in read_rows("o/results/gradebook.csv")] == ["-1", "", "", ""]


def test_points_given_in_review_are_scaled_with_the_part(graded):
    decide("cy", "1b", points="1")
    assert totals(adjusted("1b = { points = 5 }"))[0][2] == 3.5
    assert read_rows("o/results/review.csv")[0]["out_of"] == "2"


def test_an_excused_answer_waits_while_a_later_part_may_follow_from_it(graded):
    rows = [ANSWERS[0], ["cy", "see the back", "(13.2, -7.6)", "", ""]]
    srmgen.grade("o", write_rows("a.csv", rows))
    assert adjusted("1a = { drop = true }").to_review == 1


def test_an_answer_is_accepted_only_where_the_problem_is_the_same(cli):
    roster = [Student(who) for who in ("a1", "b1", "a2", "b2")]
    bank = bank_of("pca-score-covariance")
    srmgen.make_sheets(bank, "o", roster=roster, versions=2, formats=["html"])
    rows = [["id", "1a", "1b"], *([s.id, "(99, 98)", ""] for s in roster)]
    srmgen.grade("o", write_rows("a.csv", rows))
    for whose in ("b", "b2"):
        line = f'1a = {{ accept = "(99, 98)", for = "{whose}" }}'
        assert totals(adjusted(line))[0] == [0, 1, 0, 1]
    with pytest.raises(srmgen.InputError, match="differs between sheets"):
        adjusted('1a = { accept = "(99, 98)" }')


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("3a = { drop = true }", "no part '3a'. They run from 1a to 2b"),
        ("1a = { dorp = true }", "Did you mean 'drop'?"),
        ("1a = 4", "in braces"),
        ("1a = { points = -1 }", "from 0 to 1000"),
        ("1a = { points = nan }", "from 0 to 1000"),
        ("1a = { drop = true, points = 2 }", "takes no other change"),
        ("1a = { drop = true, points = 0 }", "takes no other change"),
        ("1a = [{ points = 2 }, { points = 3 }]", "already changed"),
        ('1a = { accept = "what?" }', "no named mistake, nor an answer"),
        ("1a = { accept = [1, 2] }", "in quotes"),
        ('1 = { accept = "(1, 2)" }', "name one part"),
        ('1a = { accept = "(1, 2)", for = "zed" }', "not 'zed'"),
        ("ada = { penalty = 1 }", "give a reason"),
        ('ada = { penalty = -1, reason = "x" }', "with no sign"),
        ('ada.q = { bonus = 1, reason = "x" }', "an id with a dot in quotes"),
    ],
)
def test_a_fault_is_named_with_its_line(graded, line, message):
    with pytest.raises(
        srmgen.InputError, match=rf"adjustments.toml: line 2: .*{re.escape(message)}"
    ):
        adjusted("# Mine.", line)


def test_a_penalty_for_nobody_is_noted(graded):
    notes = adjusted('adda = { penalty = 1, reason = "Late." }').notes
    assert "The penalty or bonus for 'adda' was not used: nobody marked has that id." in notes


def test_sections_are_kept_and_compared(graded):
    assert [row["section"] for row in read_rows("o/results/gradebook.csv")] == list("1122")
    first, second = graded.statistics.groups["section"]
    assert (first.students, first.mean, first.standard_error) == pytest.approx(
        (2, 200 / 3, 100 / 3)
    )
    assert (first.problems, second.standard_error) == (pytest.approx([250 / 3, 50]), None)
    report = words(Path("o/results/report.html").read_text("utf-8"))
    assert "1 2 66.7 33.3 66.7 83 50" in report
    assert "By version" not in report


def test_versions_are_compared_with_sections_from_a_roster_given_later(cli):
    srmgen.make_sheets(bank_of("pca-score-covariance"), "o", versions=2, formats=["html"])
    rows = [["ada", "A", *keys_of("o")["A"].values()], ["cy", "B", "(99, 98)", ""]]
    answers = write_rows("a.csv", [["id", "version", "1a", "1b"], *rows])
    srmgen.grade("o", answers, roster=write_rows("class.csv", ROSTER))
    groups = srmgen.grade("o").statistics.groups
    assert {way: [(g.name, g.mean) for g in own] for way, own in groups.items()} == {
        "section": [("1", 100), ("2", 0)],
        "version": [("A", 100), ("B", 0)],
    }


@pytest.mark.parametrize("command", [("sheet", "--format", "html"), ("export", "--to", "gift")])
@pytest.mark.slow
def test_a_leaked_quiz_is_drawn_afresh(cli, command):
    command = (*command, bank_of("pca-score-covariance", "pca-score-correlation"), "--out", "o")
    cli(*command, "--seed", 1)
    leaked = record("o")
    write("o/results/adjustments.toml", "1a = { drop = true }")
    assert "--redraw draws anew" in cli(*command, "--force").stderr
    assert "draws nothing new" in cli(*command, "--redraw", "--seed", 1, code=2).stderr
    assert record("o") == leaked
    cli(*command, "--redraw")
    pairs = zip(*(r["sheets"][0]["problems"] for r in (leaked, record("o"))), strict=True)
    assert all(old["given"] != new["given"] for old, new in pairs)
    assert Path("o/instructor/assignment-replaced-1.json").exists()
    assert [path.name for path in Path("o/results").rglob("*.toml")] == ["1-adjustments.toml"]


def test_a_problems_parts_share_its_new_points_in_proportion(cli):
    ask = '[[problems.ask]]\nname = "{}"\nprompt = "Find it."\npoints = 1\nkey = "c + {}"\n'
    bank = '[[problems]]\ntitle = "P"\nstem = "Let c = << c >>."\ngiven = { c = 7 }\n'
    bank += "".join(ask.format(name, k) for k, name in enumerate("xyz", 1))
    srmgen.make_sheets(write("b.toml", 'title = "T"\n' + bank), "o", formats=["html"])
    rows = [["id", "1a", "1b", "1c"], ["all", 8, 9, 10], ["last", "", "", 10]]
    srmgen.grade("o", write_rows("a.csv", rows))
    results = adjusted("1 = { points = 4 }")
    assert totals(results) == ([4, 1.333333], 4)
    assert sum(mark.points for mark in results.students[0].parts) == 4
    assert "4 of 4 points" in feedback("all")
    assert "This part is now worth 1.333333 points." in feedback("last")


def test_for_follows_a_student_to_their_unnamed_version(cli):
    srmgen.make_sheets(bank_of("pca-score-covariance"), "o", versions=2, formats=["html"])
    header = ["id", "version", "1a", "1b"]
    rows = [[who, version, "(99, 98)", ""] for who, version in zip("xyz", "ABB", strict=True)]
    srmgen.grade("o", write_rows("a.csv", [header, *rows]))
    assert totals(adjusted('1a = { accept = "(99, 98)", for = "z" }'))[0] == [0, 1, 1]
    assert review_app(Path("o"))
    # Nothing of x or y changes, so their marks could be taken from the last run.
    late = write_rows("late.csv", [header, ["z", "A", "(99, 98)", ""]])
    assert totals(srmgen.grade("o", late))[0] == [1, 0, 1]


@pytest.mark.parametrize("is_named", [True, False])
def test_any_id_on_the_roster_names_its_student(cli, is_named):
    text = "id,username,netid\n1,ann,3\n2,bob,twin\n3,cy,\n4,di,twin"
    roster = {"roster": write("r.csv", text)}
    srmgen.make_sheets(write("b.toml", FIXED_BANK), "o", **(roster if is_named else {}))
    rows = [ANSWERS[0], *([who, "(4, 1)", "", "(9, 9)", ""] for who in ("1", "bob"))]
    srmgen.grade("o", write_rows("a.csv", rows), **({} if is_named else roster))
    lines = (f'{who} = {{ bonus = {n}, reason = "x" }}' for who, n in [("ann", 1), (2, 2), (3, 4)])
    assert totals(adjusted(*lines))[0] == [2, 3]
    assert totals(adjusted('2a = { accept = "(9, 9)", for = "ann" }'))[0] == [2, 2]
    shared = 'twin = { bonus = 1, reason = "x" }'
    if is_named:
        with pytest.raises(srmgen.InputError, match="'twin' fits 2 and 4"):
            adjusted(shared)
    else:
        assert totals(adjusted(shared))[0] == [1, 1]


def test_a_title_that_several_statements_share_is_accepted_for_all(cli):
    roster, title = [Student(f"s{n}") for n in range(12)], "Took a true statement for false"
    srmgen.make_sheets(bank_of("pca-statements"), "o", roster=roster, formats=["html"], seed=1)
    rows = [["id", "1a"], *([s.id, "ABCD"[n % 4]] for n, s in enumerate(roster))]
    before = [s.parts[0] for s in srmgen.grade("o", write_rows("a.csv", rows)).students]
    assert len({mark.mistake for mark in before if mark.mistake_title == title}) > 1
    after = [s.parts[0].points for s in adjusted(f'1 = {{ accept = "{title}" }}').students]
    assert after == [m.max_points if m.mistake_title == title else m.points for m in before]


@pytest.mark.parametrize("end", ["", "\n"])
def test_a_second_line_for_a_part_is_pointed_to_the_list(graded, end):
    with pytest.raises(srmgen.InputError, match=r"already has a line.*3b = \[\{"):
        adjusted("1a = { points = 2 }", "1a = { credit_all = true }" + end)


def test_adjustments_stay_while_the_problems_do(graded):
    expected = totals(adjusted("1b = { points = 5 }"))
    write_rows("class.csv", [*ROSTER, ["eve", "Eve", "", "2"]])
    srmgen.make_sheets("b.toml", "o", roster="class.csv", force=True)
    assert totals(srmgen.grade("o")) == expected


@pytest.mark.parametrize(
    "first",
    [
        ("sheet", "--format", "html", "--roster", "class.csv"),
        ("sheet", "--format", "html", "--roster", "class.csv", "--versions", 3),
        ("sheet", "--format", "html", "--versions", 2),
        ("export", "--to", "gift", "--variants", 3),
    ],
)
def test_a_redraw_keeps_who_gets_what(cli, first):
    def outline():
        sheets = [{**sheet, "code": "", "problems": []} for sheet in record("o")["sheets"]]
        return sheets, record("o")["by_version"], record("o")["bank"]

    write_rows("class.csv", ROSTER)
    bank = bank_of("pca-score-covariance")
    cli(*first, bank, "--out", "o", "--choice")
    before, seed = outline(), record("o")["seed"]
    cli(*first[:3], bank, "--out", "o", "--redraw")
    assert (outline(), record("o")["seed"] != seed) == (before, True)


def test_an_accepted_answer_may_be_typed_as_a_formula_in_decimals(cli):
    srmgen.make_sheets(write("b.toml", FIXED_BANK), "o", formats=["tex"])
    write("o/results/adjustments.toml", '1a = { accept = "(sqrt(2), 7)" }')
    files = write("near.txt", "1a: (2/1.41421, 7)"), write("exact.txt", "1a: (99/70, 7)")
    assert [student.points for student in srmgen.grade("o", *files).students] == [1, 0]
