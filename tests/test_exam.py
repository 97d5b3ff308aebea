"""What makes a mock like the exam: its style, its demands, fresh questions, and no cues."""

import json
import re
from collections import Counter
from contextlib import closing
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest
from helpers import bank_of, keys_of, pdf_pages, record, write
from practicing import Person, words

import srmgen
from srmgen.assignment.dealing import deal
from srmgen.assignment.open_bank import open_bank
from srmgen.problem.readings import is_within

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("exam")]
LETTERS = "ABCDE"


@cache
def mocks():
    bank = open_bank("srm-mock")
    return [deal(bank, [srmgen.Student("a")], seed, [])[0] for seed in range(40)]


def statements_of(problems):
    return [
        name
        for posed in problems
        for name in json.loads(posed.given.get("names", "[]"))
        if "truths" in posed.given
    ]


def one_problem(family, top="", each=""):
    made = srmgen.make_sheets(
        bank_of(family, top=top, each=each), "o", formats=["html"], force=True
    )
    return made.assignment.sheets[0].problems[0]


def test_a_third_of_the_calculations_go_beyond_one_idea_and_few_are_one_step():
    for sheet in mocks():
        calculations = [posed for posed in sheet.problems if "truths" not in posed.given]
        demands = Counter(posed.problem.parts[posed.parts[0].name].demand for posed in calculations)
        assert 3 * (demands["backward"] + demands["chain"] + demands["compare"]) >= len(
            calculations
        )
        assert 5 * demands["one-step"] <= len(calculations)


def test_no_statement_is_about_another_question_of_its_sheet():
    for sheet in mocks():
        about = [
            tag for posed in sheet.problems for tag in json.loads(posed.given.get("about", "[]"))
        ]
        assert len(about) == len(set(about))
        assert not {posed.family for posed in sheet.problems} & set(about)


def test_eight_versions_of_the_mock_repeat_no_statement(cli):
    srmgen.make_sheets("srm-mock", "o", versions=5, formats=["html"], seed=3)
    sheets = srmgen.make_sheets("srm-mock", "o", versions=8).assignment.sheets
    names = statements_of(posed for sheet in sheets for posed in sheet.problems)
    assert len(names) == len(set(names)) == 8 * 61


def test_eight_mocks_in_practice_repeat_no_statement_and_few_forms(cli):
    for _ in range(8):
        person = Person(None)  # each in a new run of the program
        with closing(person.site.history) as history:
            person.post("/mock", latest=max((m.id for m in history.mocks()), default=0))
            history.rows("UPDATE mocks SET finished = 1")
            history.rows("COMMIT")
            problems = [q.work.posed for mock in range(1, 9) for q in history.questions_of(mock)]
    names = statements_of(problems)
    assert len(names) == len(set(names)) == 8 * 61
    forms = {type(posed.problem) for posed in problems if "truths" not in posed.given}
    assert len(forms) >= 100


def longest(options):
    return max(range(len(options)), key=lambda k: len(options[k].text))


@pytest.mark.parametrize(
    "guess",
    [*(lambda _, k=k: k for k in range(5)), longest, lambda options: 4 - longest(options[::-1])],
    ids=[*LETTERS, "longest", "last of the longest"],
)
def test_a_test_wise_rule_scores_near_a_fifth(guess):
    parts = [part for sheet in mocks() for part in sheet.parts]
    right = sum(LETTERS[guess(part.options)] == part.key for part in parts)
    assert 0.16 < right / len(parts) < 0.24


def test_the_key_is_in_each_range_as_often(cli):
    bank = {"title": "T", "choice": "ranges", "problems": [{"topic": "linear", "count": 25}]}
    sheets = deal(open_bank(bank), [srmgen.Student(str(k)) for k in range(40)], 1, [])
    parts = [part for sheet in sheets for part in sheet.parts]
    keys = Counter(part.key for part in parts if part.options[2].text.startswith("At least"))
    assert keys.total() > 300
    assert all(0.15 < keys[letter] / keys.total() < 0.25 for letter in LETTERS)


def test_exam_style_leaves_out_the_reminder_and_the_solution_starts_with_it(cli):
    each = 'form = "compound"\nparts = ["mean"]'
    usual, exam = (one_problem("glm-tweedie", top, each) for top in ("", "exam_style = true"))
    assert "**Gamma moments:**" in usual.stem
    assert usual.prompt("mean").startswith("Find the mean")
    assert "Gamma moments" not in exam.stem
    assert re.search(r"You are given:\s+\(i\) The yearly .*\(iii\) The sizes", exam.stem, re.S)
    assert exam.prompt("mean").startswith("Calculate the mean")
    assert "Gamma moments" not in Path("o/students/A.html").read_text("utf-8")
    solution = Path("o/instructor/solutions/A.html").read_text("utf-8")
    assert solution.index("Mean of a compound") < solution.index("Multiply the expected count")
    assert "Read: Frees 13.6" in solution


def test_the_first_hint_is_the_rule(cli):
    person = Person(bank_of("glm-tweedie", each='form = "compound"'))
    with closing(person.site.history):
        person.post("/start", bank="bank.toml")
        hints = person.hint("mean").split("(a)")[1]
    assert "Mean of a compound Poisson sum" in hints
    assert "Multiply" not in hints


def test_a_formula_sheet_has_the_rules_of_its_bank_once(cli, pdflatex):
    bank = bank_of("glm-tweedie", "glm-tweedie", each='form = "compound"\nparts = ["mean"]')
    cli("formulas", bank, "--out", "f", "--format", "pdf,html,tex")
    [page] = pdf_pages("f/formulas.pdf")
    assert (page.count("Gamma moments"), page.count("Variance of a compound")) == (1, 0)
    made = srmgen.formula_sheet("srm-mock", "f", formats=["pdf", "html"])
    assert len(made.topics) == 7
    assert (
        "states a formula"
        in cli("formulas", bank_of("pca-statements"), "--out", "f", code=2).stderr
    )


@pytest.mark.parametrize("seed", range(4))
def test_versions_set_the_same_task_with_other_answers(cli, seed):
    families = ("lm-coefficient-inference", "ts-random-walk", "pca-score-covariance", "tree-read")
    srmgen.make_sheets(bank_of(*families), "o", versions=3, formats=["html"], seed=seed)
    tests = [sheet["problems"][0]["given"]["alternative"] for sheet in record("o")["sheets"]]
    assert len(set(tests)) == 1
    for first, second in combinations(keys_of("o").values(), 2):
        assert [label for label in first if first[label] == second[label]] == []


def test_a_word_that_is_the_answer_still_varies(cli):
    bank = bank_of("lm-heteroscedasticity", each='form = "plot"')
    students = [srmgen.Student(str(k)) for k in range(12)]
    srmgen.make_sheets(bank, "o", roster=students, formats=["html"], seed=1)
    assert len({keys["1a"] for keys in keys_of("o").values()}) > 2


@pytest.mark.parametrize(
    ("wanted", "matches"),
    [
        ("ISLR 6", True),
        ("islr ch. 6", True),
        ("ISLR6.2", True),
        ("ISLR", True),
        ("ISLR 6.2.1", True),
        ("ISLR 6.1", False),
        ("ISLR 62", False),
        ("Frees 6", False),
    ],
)
def test_a_reading_holds_its_sections(wanted, matches):
    assert is_within(["ISLR 6.2"], [wanted]) == matches


def test_list_finds_families_by_word_and_by_reading(cli):
    shown = cli("list", "ridge").stdout
    assert re.search(r"Linear models\n.*ridge-lasso-objective +\d+ min .*ISLR 6.2", shown, re.S)
    assert "ts-random-walk" not in shown
    listed = json.loads(cli("list", "ISLR 6", "--json").stdout)
    assert {"ridge-lasso-estimate", "pcr-fit-predict"} <= {f["id"] for f in listed["families"]}
    for each in (*listed["families"], *listed["statements"]):
        assert any(reading.startswith("ISLR 6.") for reading in each["readings"])
    assert "nothing matches" in cli("list", "zebra", code=2).stderr


def test_a_bank_and_the_practice_page_draw_by_reading(cli):
    entries = [
        {"reading": "Frees 8", "count": 2},
        {"family": "concept-statements", "reading": "Frees 8"},
    ]
    made = srmgen.make_sheets({"title": "T", "problems": entries}, "o", formats=["html"])
    person = Person(None)
    with closing(person.site.history) as history:
        person.post("/start", topic=["time-series", "trees"], kind="both", reading="frees 8")
        for _ in range(8):
            person.post("/next")
        drawn = [history.attempt(number).work.posed for number in range(1, 10)]
        assert "Nothing on these topics" in words(
            person.post("/start", topic="trees", reading="Frees 8")
        )
    for posed in (*made.assignment.sheets[0].problems, *drawn):
        assert any(section.startswith("Frees 8.") for section in posed.problem.where_to_read())


def test_a_folder_from_an_earlier_edition_of_a_shipped_bank_takes_more_versions(cli):
    earlier = write(
        "earlier.toml", 'title = "Mock Exam SRM"\nchoice = true\n[[problems]]\nfamily = "pca-pve"'
    )
    srmgen.make_sheets(earlier, "o", formats=["html"])
    cli("sheet", "srm-mock", "--versions", 2, "--out", "o")
    assert [len(sheet["problems"]) for sheet in record("o")["sheets"]] == [1, 1]


def test_a_part_that_shows_another_parts_key_is_asked_only_alone(cli):
    assert [part.name for part in one_problem("lm-least-squares-aic").parts] == [
        "variance",
        "least_aic",
    ]
    [part] = one_problem("lm-least-squares-aic", each='parts = "verdict"').parts
    assert "with an AIC of" in part.options[0].text
