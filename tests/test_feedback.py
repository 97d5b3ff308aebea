"""Feedback says only what is true, in words for people."""

import re
from html import unescape
from pathlib import Path

import pytest
from helpers import ROOT, bank_of, every_form, keys_of, read_rows, record, write, write_rows

import srmgen

LINE = "given = { mean_x = 168, mean_y = 76, sd_x = 20, sd_y = 7, r = 0.6, new_x = 151 }"


def graded(bank, *rows, **options):
    if not Path("o").exists():
        srmgen.make_sheets(bank, "o", formats=["tex"], seed=1)
    lines = [["id", *keys_of("o")["A"]], *([f"s{k}", *row] for k, row in enumerate(rows))]
    return srmgen.grade("o", write_rows("a.csv", lines), **options)


def text_of(page):
    body = Path(f"o/results/{page}.html").read_text("utf-8").partition("<main")[2]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", body)).split())


def test_a_carried_mistake_names_its_step(cli):
    [student] = graded(bank_of("slr-fit", each=LINE), ["", "-212", ""]).students
    assert student.parts[1].feedback.startswith(
        "This follows from a mistake in an earlier step, finding the slope in part (a). "
        "Your value there is the slope of $x$ on $y$."
    )
    assert "Mistake: Regressed x on y" in text_of("feedback/s0").replace("𝑥", "x").replace("𝑦", "y")
    assert "x-on-y" not in text_of("feedback/s0") + text_of("report")


def test_an_option_and_a_solution_name_the_step_too():
    given = {"n": 25, "k": 2, "rss": 110, "tss": 1000}
    parts = {part["name"]: part for part in srmgen.solve("lm-anova", given).as_dict()["parts"]}
    [told] = (m for m in parts["adjusted"]["mistakes"] if m["name"] == "unexplained-share")
    assert "earlier step, finding $R^2$" in told["feedback"]


@every_form
def test_every_mistake_has_a_title_of_its_own(form):
    titles = {mistake.name: mistake.title for mistake in form.mistakes}
    assert all(title[0].isupper() and " " in title for title in titles.values())
    for name in form.parts:
        own = {m.name: m.title for m in form.mistakes if m.part == name}
        assert len(set(own.values())) == len(own)


def test_a_misjudged_statement_is_quoted(cli):
    bank = bank_of("concept-statements", each='form = "one-of-five"\ngiven = { pairs = "trees" }')
    students = graded(bank, *"ABCDE").students
    [problem] = record("o")["sheets"][0]["problems"]
    for student, option in zip(students, problem["parts"][0]["options"], strict=True):
        mark = student.parts[0]
        if mark.status != "correct":
            truth = re.fullmatch(r"Took a (\w+) statement for \w+", mark.mistake_title)[1]
            assert mark.feedback.startswith(f"This statement is {truth}: “{option['text']}”")
            assert mark.mistake not in text_of(f"feedback/{student.id}")
    assert "Decision trees" in text_of("report").partition("Each part")[2]
    assert "odd one" not in text_of("report")


def test_the_report_keeps_mistakes_of_one_name_apart(cli):
    bank = write(
        "b.toml",
        """title = "T"
        [[problems]]
        family = "ensemble-forest-odds"
        given = { predictors = 20, m = 4 }
        parts = "not_offered"
        [[problems]]
        family = "glm-binary"
        given = { intercept = 0, slopes = "(1, 0)", x = "(1, 1)", link = "logit" }
        parts = "probability"
        """,
    )
    mistakes = graded(bank, ["0.2", "0.2689"], ["0.2", ""]).statistics.mistakes
    assert [(m.name, m.students, m.labels) for m in mistakes] == [
        ("complement", 2, ["1a"]),
        ("complement", 1, ["2a"]),
    ]


def test_the_report_adds_up_one_mistake_that_several_families_share(cli):
    srmgen.make_sheets(
        "pca-projection", "o", roster=ROOT / "docs/example/class.csv", formats=["tex"], seed=2027
    )
    results = srmgen.grade("o", ROOT / "docs/example/answers.csv", feedback="none")
    [row] = [m for m in results.statistics.mistakes if m.name == "dropped-minus"]
    assert (row.students, row.labels) == (7, ["1b", "2b", "3a", "4a"])


@pytest.mark.parametrize(("typed", "points"), [("0.21", 0), ("9", 2), ("1.7143", 2), ("what", 2)])
def test_a_box_that_the_instructor_overruled_says_only_that(cli, typed, points):
    bank = bank_of("slr-fit", each=LINE + '\nparts = "slope"\npoints = 2')
    graded(bank, [typed])
    header = ["id", "label", "reading", "points"]
    write_rows("o/results/review.csv", [header, ["s0", "1a", "", points]])
    graded(bank, [typed])
    box = text_of("feedback/s0")
    assert f"Marked by your instructor {points} of 2" in box
    assert not re.search("Correct|Incorrect|Mistake|not the right|could not be read", box)
    assert read_rows("o/results/gradebook.csv")[0]["points"] == str(points)


def test_a_short_rounding_of_a_carried_answer_says_that_it_follows(cli):
    bank = bank_of("slr-fit", top="credit = { follow-through = 0.5 }", each=LINE)
    [student] = graded(bank, ["0.4111", "6.9", "69.0161"]).students
    short, carried = student.parts[1:]
    assert short.message.startswith("This follows from your earlier answer, but is rounded too far")
    assert short.points == short.max_points / 4
    assert carried.message.endswith("In this assignment, that earns 50% of the points.")


@pytest.mark.parametrize(("earned", "most", "shown"), [(6, 11, "55%"), (1, 8, "13%")])
def test_a_percentage_is_rounded_once_and_upward(cli, earned, most, shown):
    entries = "".join(
        f'[[problems]]\nfamily = "slr-fit"\n{LINE}\nparts = "slope"\npoints = {points}\n'
        for points in (earned, most - earned)
    )
    bank = write("b.toml", f'title = "T"\n{entries}[[problems]]\nfamily = "pca-scree"')
    graded(bank, ["0.21", "9", ""])
    for page in ("feedback/s0", "report"):
        assert f"{earned} of {most} {shown}" in text_of(page)
