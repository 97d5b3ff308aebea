"""An instructor's own family: verifying it, and keeping it with an assignment."""

import json
import re
from pathlib import Path

import pytest
from helpers import DATA, ROOT, THOROUGH, keys_of, record, sample, share_of, write, write_rows

import srmgen

FAMILY = re.search(
    r"```python\n(.*?)```", (ROOT / "docs/own-families.md").read_text("utf-8"), re.S
)[1]
BANK = """
title = "T"
families = "mine.py"
variables = 2
[[problems]]
family = "credibility-premium"
"""
SWAPPED = "(1 - self.z) * self.own + self.z * self.overall"


def bank_with(old="", new=""):
    assert old in FAMILY
    write("course/mine.py", FAMILY.replace(old, new))
    return write("course/bank.toml", BANK)


def line_of(text):
    return 1 + FAMILY[: FAMILY.index(text)].count("\n")


def test_a_sound_family_has_no_findings(cli):
    [found] = json.loads(cli("verify", bank_with(), "--json").stdout)["problems"]
    assert (found["faults"], found["notes"], found["drawn"]) == ([], [], 100)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "self.years / self.k",
            "self.yaers",
            f"line {line_of('self.years / self.k')}: AttributeError",
        ),
        ("rng.randint(2, 6)", "6 // rng.randint(0, 3)", "ZeroDivisionError"),
        ("self.years / (self.years + self.k)", "1 // int(self.years - 2)", "ZeroDivisionError"),
        ("self.z * self.own + (1", "0.5 * self.own + (1", "is not exact. Write 0.5 as fraction"),
        (
            "return self.years / (self.years + self.k)",
            "return 'high'",
            f"line {line_of('@part(')}: z returns 'high', which cannot be marked",
        ),
        ("return self.years / self.k", "return int(self.years) / 7", "divided_by_k returns 0."),
        (
            "Weight the two means.",
            "$10/(1 + 0.6) = 25$",
            "prints a false equation, $10/(1 + 0.6) = 25$",
        ),
        (
            "Weight the two means.",
            "So 10/(1 + 0.6) = 25 here.",
            "the working of premium prints a false",
        ),
        (
            "    trap =",
            "    check = '$<< k >> + 1 = << k >>$'\n    trap =",
            "the check prints a false",
        ),
        ("    @classmethod\n", "", "write @classmethod"),
        ("return cls(years", "return dict(years", "draw returns a dict. Return a problem"),
        ("(self.years + self.k)", "(self.years ^ 2 + 9)", "a power is written **"),
        ("given(above=0)", "given(over=0)", "given has no limit over"),
        (
            "    @part(",
            "    @part('?')\n    def sizes(self): return 1\n    @part(",
            "cannot be called sizes",
        ),
        ('"""You divided by $k$ alone. Divide by $n + k$."""', "", "divided_by_k needs feedback"),
        (SWAPPED, "self.premium", "swapped-weights cannot be told from the key"),
        (
            SWAPPED,
            "self.pinned({'z': self.years / self.k}).premium",
            "cannot be told from divided-by-k",
        ),
        ("total = rng", "rng.seed(rng.randrange(5)); total = rng", "distinct problems"),
        (r"\frac{n}", r"\frc{n}", "cannot be set"),
        (r"\frac{n}{n + k}", r"\mathbb{R}", "pdflatex stops"),
        ("You swapped the weights.", "It costs $5.", "no partner"),
        (
            "Find the credibility premium",
            "<< table(['a'], [[1]]) >> Find it",
            "cannot hold a table",
        ),
        ("Giving the", "Giving $5 of", "no partner"),
        (
            "<< overall >>$,",
            "<< overal >>$,",
            f"mine.py, line {line_of('<< overall')}: unknown name 'overal'. Did you mean",
        ),
        ("<< overall >>$,", "<% if %>$,", "A value goes between << and >>"),
        ("(self.years + self.k)", "(self.years + self.k + id(self) % 999983)", "give other keys"),
        ("def draw(cls, rng, options):", "def drew(cls, rng, options):", "needs a draw"),
        ("return cls(years=years, ", "return cls(", "takes the givens ['years'"),
        ("    years: Number", "    years: float", "years cannot be a float"),
        ("    k: Number", "    k Number", f"mine.py, line {line_of('    k: Number')}"),
        ("import PROPORTION", "import PROPORTON", "mine.py, line 2: ImportError"),
        ('    id = "credibility-premium"', "", "has no family"),
        ('    title = "A', '    titel = "A', "needs title"),
    ],
)
def test_verify_names_the_fault(cli, request, old, new, message):
    if "pdflatex" in message:
        request.getfixturevalue("pdflatex")
    assert message in cli("verify", bank_with(old, new), "--draws", 40, code=2).output


def test_a_crash_while_printing_is_bad_input(cli):
    bank = bank_with("<< overall >>$,", "<< overal >>$,")
    assert "mine.py" in cli("sheet", bank, "--out", "o", code=2).stderr
    assert not list(Path("o").rglob("*"))


def test_an_assignment_is_graded_without_the_original_file(cli):
    cli("sheet", bank_with(), "--format", "html", "--out", "o")
    Path("course/mine.py").unlink()
    keys = keys_of("o")["A"]
    answers = write_rows("a.csv", [["id", "version", *keys], ["ada", "A", *keys.values()]])
    assert srmgen.grade("o", answers).students[0].percent == 100
    assert not list(Path("o/students").rglob("*.py"))


def test_wording_can_change_under_an_assignment_but_keys_cannot(cli):
    cli("sheet", bank_with(), "--format", "html", "--out", "o")
    cli(
        "sheet", bank_with("A policyholder", "A client"), "--versions", 2, "--reprint", "--out", "o"
    )
    assert "A client" in Path("o/students/A.html").read_text("utf-8")
    assert "A client" in Path("o/instructor/families/mine.py").read_text("utf-8")
    changed = bank_with("(self.years + self.k)", "(self.years + 2 * self.k)")
    assert "no longer gives the keys" in cli("sheet", changed, "--out", "o", code=2).stderr
    cli("sheet", changed, "--force", "--out", "o")
    assert "A client" in Path("o/instructor/families/replaced-2-mine.py").read_text("utf-8")


# The mock draws on nearly every family, so it takes as long as all the others.
BANKS = [bank["name"] for bank in srmgen.list_banks() if THOROUGH or bank["name"] != "srm-mock"]


@pytest.mark.slow
@pytest.mark.parametrize("bank", share_of(BANKS))
def test_the_shipped_banks_verify(bank):
    assert srmgen.verify(bank, draws=sample(12)).faults == []


def test_a_yes_or_no_part_can_follow_several_mistakes(cli):
    source = (DATA / "format-1-choice/instructor/families/credibility.py").read_text("utf-8")
    verdict = """
    @part("Is the premium above 800?", work="The answer is << verdict >>.")
    def verdict(self):
        return Choice.at(int(bool(self.premium > 800)), ["no", "yes"])
"""
    write("own.py", source.replace("PROPORTION,", "PROPORTION, Choice,", 1) + verdict)
    printed = cli("solve", "credibility-premium", "--families", "own.py", "--seed", 1).stdout
    assert re.search(r"The answer is (yes|no)\.", printed)


LISTS = """
from srmgen.authoring import Choice, Family, NoKey, Vector, part

class Sample(Family):
    id, title, stem = "sample", "A sample", "The sample is $<< xs >>$."
    xs: Vector

    @classmethod
    def draw(cls, rng, options):
        return cls(xs=[rng.randint(1, 9) for _ in range(10)])

    @part("Find the mean.")
    def mean(self):
        return sum(self.xs) / len(self.xs)

    @part("Find both ends.")
    def ends(self):
        return [min(self.xs), max(self.xs)]

    @part("Decide.")
    def decision(self):
        return Choice.at(1, ["reject", "do not reject", "the model is wrong"])

    @part("Why?")
    def why(self):
        return NoKey()
"""


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ("do not reject", "correct"),
        ("Do  not reject.", "correct"),
        ("reject", "incorrect"),
        ("The model is wrong", "incorrect"),
        ("reject or do not reject", "unreadable"),
        ("not reject", "unreadable"),
    ],
)
def test_lists_are_vectors_and_a_choice_may_have_several_words(cli, typed, status):
    write("sample.py", LISTS)
    bank = {"title": "T", "families": "sample.py", "problems": [{"family": "sample"}]}
    srmgen.make_sheets(bank, "o", formats=["html"], seed=1)
    [problem] = record("o")["sheets"][0]["problems"]
    xs = [int(x) for x in re.findall(r"\d", problem["given"]["xs"])]
    answers = [sum(xs) / 10, f"({min(xs)}, {max(xs)})", typed, "So."]
    write_rows("a.csv", [["id", "version", "1a", "1b", "1c", "1d"], ["ada", "A", *answers]])
    found = [mark.status for mark in srmgen.grade("o", "a.csv").students[0].parts]
    assert found == ["correct", "correct", status, "to-mark"]
    Path("o/instructor/families/sample.py").unlink()
    assert srmgen.grade("o").students[0].parts[0].status == "correct"
