"""Every form of every family as a five-option question, and how a letter is marked."""

import json
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from helpers import FIXED_BANK, THOROUGH, bank_of, every_form, keys_of, record, write, write_rows
from independent import floats, keys_by_library
from scipy.stats import chisquare

import srmgen
from srmgen.assignment.questions import Style, plan_question
from srmgen.course import library_at
from srmgen.exact.reading import read_answer
from srmgen.exact.values import Choice
from srmgen.grading.marks import mark_problem
from srmgen.problem import Rng
from srmgen.problem.drawing import Recipe

LETTERS = "ABCDE"


@cache
def questions(form, choice=True, classes=6 if THOROUGH else 2):
    """From several classes, since each class is asked about one part."""
    records = []
    for seed in range(classes):
        recipe, rng = Recipe([form], hard=seed % 2 == 1, library=library_at()), Rng.keyed(seed)
        plan = plan_question(recipe, Style(choice), rng)
        records += [plan.draw(rng) for _ in range(10 if THOROUGH else 5)]
    return records


def option_values(question):
    [part] = question.parts
    return [read_answer(o.value, question.problem.keys[part.name]).value for o in part.options]


@every_form
def test_the_key_is_the_option_nearest_to_the_librarys_answer(form):
    for question in questions(form)[:: 4 if THOROUGH else 5]:
        [part] = question.parts
        wanted = np.ravel(keys_by_library(question.problem)[part.name])
        gaps = [np.abs(np.ravel(floats(value)) - wanted).max() for value in option_values(question)]
        assert gaps.index(min(gaps)) == LETTERS.index(part.key)
        assert min(gaps) <= 0.005001
        assert sorted(gaps)[1] > 2 * min(gaps) + 1e-9


@every_form
def test_options_ascend_at_one_precision(form):
    for question in questions(form):
        values = [tuple(np.ravel(floats(value))) for value in option_values(question)]
        assert len(values) == 5
        assert all(a < b for a, b in pairwise(values))
        if not isinstance(option_values(question)[0], Choice):
            numbers = re.findall(
                r"\d+(\.\d+)?", " ".join(o.value for o in question.parts[0].options)
            )
            assert len(set(map(len, numbers))) == 1


@every_form
def test_options_stay_within_what_is_possible(form):
    for question in questions(form):
        possible = question.problem.possible(question.parts[0].name)
        for value in map(floats, option_values(question)):
            assert possible.low is None or np.min(value) >= possible.low
            assert possible.high is None or np.max(value) <= possible.high


@every_form
def test_the_keys_position_is_uniform(form):
    positions = Counter(question.parts[0].key for question in questions(form))
    assert chisquare([positions[letter] for letter in LETTERS]).pvalue > 0.0005


@every_form
def test_a_letter_names_its_mistake(form):
    named = 0
    for question in questions(form):
        [part] = question.parts
        for letter, option in zip(LETTERS, part.options, strict=True):
            outcome = mark_problem(question, {part.name: letter.lower()})[part.name]
            wrong = "mistake" if option.mistake else "incorrect"
            assert outcome.status == ("correct" if letter == part.key else wrong)
            assert (outcome.mistake and outcome.mistake.name) == option.mistake
            named += bool(option.mistake)
    assert named >= len(questions(form)) // (2 if THOROUGH else 3)


@every_form
def test_the_key_lies_well_inside_its_range(form):
    for question in questions(form, "ranges", 1):
        [part] = question.parts
        if part.options[0].text.startswith(("Less", "At least")):
            cuts = [float(re.findall(r"-?[\d.]+", o.value)[0]) for o in part.options[1:]]
            key, width = float(question.problem.keys[part.name]), cuts[1] - cuts[0]
            assert np.searchsorted(cuts, key) == LETTERS.index(part.key)
            assert 0.14 < (key - cuts[0]) / width % 1 < 0.86
            assert not part.options[LETTERS.index(part.key)].mistake
        else:
            assert len(option_values(question)) == 5


@every_form
def test_any_part_can_be_asked_alone(form):
    recipe, rng = Recipe([form], library=library_at()), Rng.keyed(0)
    plan = plan_question(recipe, Style(True), rng)
    for name in plan.example.keys:
        assert (
            len({option.text for option in replace(plan, parts=[name]).draw(rng).parts[0].options})
            == 5
        )


def test_a_direction_and_its_negative_are_never_both_offered(cli):
    bank = bank_of("pca-eigen-2x2", top="choice = true", each='parts = "direction"')
    cli("sheet", bank, "--versions", 40, "--format", "tex", "--out", "o")
    for sheet in record("o")["sheets"]:
        options = sheet["problems"][0]["parts"][0]["options"]
        vectors = np.array([json.loads(f"[{option['value'][1:-1]}]") for option in options])
        np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=0.01)
        assert vectors[:, 0].min() >= 0


@pytest.fixture
def fixed(cli):
    """The key of 1a is (3.2, -2.6), and that of 2a has no short decimal."""
    cli(
        "sheet",
        write("b.toml", FIXED_BANK),
        "--choice",
        "--seed",
        1,
        "--format",
        "html",
        "--out",
        "o",
    )
    return record("o")["sheets"][0]["problems"][0]["parts"][0]


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ("({key})", "correct"),
        ("Option {key}.", "correct"),
        ("{key}) (3.2, -2.6)", "correct"),
        ("(16/5, -13/5)", "correct"),
        ("{other}", "wrong"),
        ("{other}. {other_value}", "wrong"),
        ("{other_value}", "wrong"),
        ("{other}) (3.2, -2.6)", "unreadable"),
        ("{key} or {other}", "unreadable"),
        ("{key}{other}", "unreadable"),
        ("F", "unreadable"),
        ("(77, 1)", "unreadable"),
        (" ", "blank"),
    ],
)
def test_ways_to_give_a_letter(fixed, typed, status):
    other = next(letter for letter in LETTERS if letter != fixed["key"])
    value = fixed["options"][LETTERS.index(other)]["value"]
    answer = typed.format(key=fixed["key"], other=other, other_value=value)
    file = write_rows("a.csv", [["id", "version", "1a", "2a"], ["ada", "A", answer, "A"]])
    found = srmgen.grade("o", file, feedback="none").students[0].parts[0].status
    assert found in (("mistake", "incorrect") if status == "wrong" else (status,))


def test_the_solution_works_the_steps_that_were_not_asked(fixed):
    assert fixed["exact"] == "(16/5, -13/5)"
    assert "pass through the training means" in Path("o/instructor/solutions/A.html").read_text(
        "utf-8"
    )
    page = Path("o/students/A.html").read_text("utf-8")
    assert not any(option.get("mistake", "no such") in page for option in fixed["options"])


def test_a_late_student_needs_the_same_option(cli, fixed):
    assert (
        "made with --choice" in cli("sheet", "b.toml", "--versions", 2, "--out", "o", code=2).stderr
    )
    cli("sheet", "b.toml", "--versions", 2, "--choice", "--out", "o")
    assert list(keys_of("o")["B"]) == ["1a", "2a"]


def test_a_template_that_prints_no_options_is_refused(cli):
    write("mine/html/sheet.html", "{% for p in problems %}{{ p.stem | prose }}{% endfor %}")
    arguments = ("--templates", "mine", "--format", "html", "--out", "o")
    assert "part.options" in cli("sheet", "pca-exam", *arguments, code=2).stderr


@pytest.mark.slow
def test_guessing_is_not_taken_for_copying_but_a_swapped_sheet_is(cli):
    students = [srmgen.Student(f"s{n}") for n in range(60)]
    bank = bank_of("pca-statements", each="count = 30")
    srmgen.make_sheets(bank, "o", roster=students, formats=["tex"], seed=1)
    keys, rng = keys_of("o"), Rng.keyed(0)
    rows = [
        [who, *(k if rng.chance(1, 2) else rng.choice(LETTERS) for k in own.values())]
        for who, own in keys.items()
    ]
    rows[0][1:] = keys["s7"].values()
    results = srmgen.grade("o", write_rows("a.csv", [["id", *keys["s0"]], *rows]), feedback="none")
    assert [(found.student, found.sheet) for found in results.other_sheets] == [("s0", "s7")]


def test_parts_can_be_left_out_without_choice(cli):
    bank = bank_of("pca-residual", each='parts = ["length", "score"]')
    cli("sheet", bank, "--format", "tex", "--out", "o")
    parts = record("o")["sheets"][0]["problems"][0]["parts"]
    assert [(part["label"], part["name"]) for part in parts] == [("1a", "score"), ("1b", "length")]
    assert "Find the projection first" in Path("o/instructor/solutions/A.tex").read_text("utf-8")


def test_solve_offers_a_choice(cli):
    [part] = json.loads(cli("solve", "pca-pve", "--choice", "--json").stdout)["parts"]
    assert part["options"][LETTERS.index(part["key"])]["mistake"] is None
    assert "(E) " in cli("solve", "pca-pve", "--choice").stdout


def test_a_lone_questions_solution_explains_its_other_options():
    solution = srmgen.solve("lm-anova", seed=1, choice=True).as_dict()
    [part] = solution["parts"]
    named = [option["text"] for option in part["options"] if option["mistake"]]
    assert re.findall("If you chose (.+?):", solution["trap"]) == named != []
