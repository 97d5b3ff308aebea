"""Every form in every system, read back and scored by that system's rules."""

import re
from bisect import bisect_left
from decimal import Decimal
from pathlib import Path

import pytest
from helpers import (
    FIXED_BANK,
    THOROUGH,
    bank_of,
    bank_of_every_form,
    count_valid_qti,
    record,
    share_of_forms,
    snapshot,
    write,
)
from importers import READERS
from importers.question import words
from lms_students import responses, right_responses, variants_in, wrong_responses

import srmgen
from srmgen.exact.values import entries, shape
from srmgen.grading.marks import mark_problem
from srmgen.render.views import problem_view

VARIANTS = 3 if THOROUGH else 2
AWKWARD = r"</text> & A/B {1:NM:=3} ~#= \(x\) $$ ]]> @@PLUGINFILE@@ $@NULL@$"
SEVERAL_PARTS = ("moodle", "moodle-quiz", "qti21")
every_system = pytest.mark.parametrize("system", READERS)


@pytest.fixture(
    scope="module",
    params=[pytest.param(name, marks=pytest.mark.xdist_group(f"lms-{name}")) for name in READERS],
)
def exported(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    forms = share_of_forms(list(READERS).index(request.param))
    bank = write(folder / "bank.toml", bank_of_every_form("", forms))
    made = srmgen.export(bank, folder, to=request.param, variants=VARIANTS, seed=5)
    pools, variants = READERS[request.param](made.path), variants_in(folder)
    return made, pools, [(q, variants[q.code]) for pool in pools for q in pool]


def export(system, bank, **options):
    made = srmgen.export(bank, "o", to=system, **{"seed": 1, "variants": 4} | options)
    return made, READERS[system](made.path)


def test_each_problem_is_a_pool_of_distinct_variants(exported):
    made, pools, questions = exported
    assert [len(pool) for pool in pools] == [VARIANTS] * len(made.problems)
    assert len(pools) >= len(made.assignment.bank.problems)
    assert made.notes == []
    for unique in (lambda q: q.id, lambda q: q.code):
        assert len({unique(question) for question, _ in questions}) == len(questions)
    assert all(question.points in (None, variant.points) for question, variant in questions)
    assert [
        {q.points or p.points for q in pool} for pool, p in zip(pools, made.problems, strict=True)
    ] == [{problem.points} for problem in made.problems]


def test_keys_and_honest_roundings_earn_full_marks(exported):
    for question, variant in exported[2]:
        for entered in right_responses(variant):
            assert question.mark(entered)[0] == pytest.approx(1), (variant.family, entered)


def test_each_mistake_fails_and_is_named(exported):
    for question, variant in exported[2]:
        for entered, part, mistake in wrong_responses(variant):
            share, feedback = question.mark(entered)
            assert 1 - float(part.points / variant.points) - 1e-9 <= share < 1
            # Moodle judges a vector's entries one by one, and two mistakes can share an entry.
            if mistake and (
                len(entered) == len(variant.parts) or "moodle" not in exported[0].assignment.system
            ):
                mistakes = [m for m in variant.problem.mistakes if m.name == mistake.name]
                # Its opening words, without a "This is" that a later step words otherwise.
                openings = (
                    re.sub(r"^Th\w+ (is|are)|[$*'\\].*", "", " ".join(m.feedback.split()))
                    for m in mistakes or [mistake]
                )
                assert any(text.strip() in words(feedback) for text in openings)


def test_a_stem_has_no_number_that_a_printed_sheet_lacks(exported):
    for question, variant in exported[2]:
        view = problem_view(variant, 1, variant.decimals)
        printed = " ".join([view.stem, *(part.prompt for part in view.parts)]).replace("\\.", ".")
        allowed = {*re.findall(r"\d+", printed), str(variant.decimals)}
        stem = re.sub(r"Row \d+:|c\^2|c 2", "", words(question.stem))
        assert set(re.findall(r"\d+", stem)) <= allowed, stem
        assert "Answer:" in question.solution
        assert "Answer:" not in stem
        assert ("Type a" in stem) == (None in question.options)


@pytest.mark.parametrize(
    "exported", [pytest.param("qti21", marks=pytest.mark.xdist_group("lms-qti21"))], indirect=True
)
def test_qti21_is_valid(exported, tmp_path):
    assert count_valid_qti(exported[0].path, tmp_path) == len(exported[2]) + 1


@every_system
@pytest.mark.slow
def test_the_same_seed_gives_the_same_files(cli, system):
    bank = bank_of("pca-biplot", "pca-statements", "pca-score-covariance")
    for out in ("one", "two"):
        cli("export", bank, "--to", system, "--variants", 2, "--seed", 3, "--out", out)
    assert snapshot("one") == snapshot("two")
    assert all(name.startswith("instructor/") for name in snapshot("one"))


@every_system
def test_a_users_text_stays_text(cli, system):
    pair = "[[pairs]]\ntrue = '{0} yes'\nfalse = '{0} no'\nreason = '{0}'\n"
    escaped = re.sub(r"([^\w ])", r"\\\1", AWKWARD)
    write("pairs.toml", "".join(pair.format(f"{escaped} {k}") for k in range(3)))
    entries = '[[problems]]\nfamily = "pca-statements"\ngiven = { pairs = "pairs.toml" }'
    write("b.toml", f"title = '{AWKWARD}'\ninstructions = '{AWKWARD}'\n{entries}")
    _, [pool] = export(system, "b.toml")
    for question in pool:
        assert words(question.stem).replace("\u2060", "").count(AWKWARD) == 3
        assert not re.search(r"\\\(|\$\$|\{1:|@@|\$@", words(question.stem))
        assert question.mark(responses(variants_in("o")[question.code]))[0] == 1


@every_system
def test_several_choices_in_one_problem(cli, system):
    bank = bank_of("pca-eigen-2x2", each='parts = ["eigenvalues", "direction"]\nchoice = true')
    _, pools = export(system, bank)
    assert len(pools) == (1 if system in SEVERAL_PARTS else 2)
    for question in (question for pool in pools for question in pool):
        assert [len(options) for options in question.options] == [5] * (2 // len(pools))
        assert question.mark(responses(variants_in("o")[question.code]))[0] == 1


def test_fixed_givens_make_a_pool_of_one(cli):
    write("b.toml", FIXED_BANK)
    made, [[first], [second]] = export("moodle", "b.toml")
    assert made.notes == []
    assert first.mark(["4", "1", "3.2", "-2.6"])[0] == 1
    assert second.mark(["1.5", "-1", "0.3536", "1.7678"])[0] == 1
    assert second.mark(["1.5", "-1", "0.354", "1.768"])[0] == pytest.approx(1 / 3)


def test_canvas_offers_options_for_a_key_that_needs_five_places(cli):
    given = 'given = { z = "(1/700, 0)", direction = "(3/5, 4/5)" }\nparts = ["score"]'
    bank = bank_of("pca-vector-projection", each=given)
    made, [[question]] = export("canvas", bank)
    assert len(question.options[0]) == 5
    assert made.problems[0].form.startswith("multiple choice")


def test_pools_of_statements_share_no_pair(cli):
    export("brightspace", bank_of("pca-statements", each="count = 4"), variants=15)
    pools = zip(*(sheet["problems"] for sheet in record("o")["sheets"]), strict=True)
    names = [
        {n for p in pool for n in re.findall(r'"(.+?)"', p["given"]["names"])} for pool in pools
    ]
    assert sum(map(len, names)) == len(set().union(*names))


def test_a_family_that_runs_out_gives_a_shorter_pool_and_a_note(cli):
    made, [pool] = export(
        "canvas", bank_of("pca-cosine", each='form = "score-from-angle"'), variants=400
    )
    assert 30 < len(pool) < 400
    assert made.notes == [
        f"problem 1 (pca-cosine) has only {len(pool)} distinct variants, not 400."
    ]


def test_more_variants_keep_the_earlier_ones_and_anything_else_needs_force(cli):
    command = ("export", bank_of("pca-residual"), "--out", "o", "--to")
    cli(*command, "moodle", "--variants", 3)
    before = variants_in("o").keys()
    cli(*command, "moodle", "--variants", 5)
    assert variants_in("o").keys() > before
    kept = snapshot("o")
    for change in (["moodle", "--variants", 2], ["moodle", "--seed", 1], ["canvas"]):
        assert "--force" in cli(*command, *change, code=2).stderr
    assert "holds an export" in cli("sheet", "bank.toml", "--out", "o", code=2).stderr
    assert snapshot("o") == kept
    cli(*command, "canvas", "--force")
    assert (
        snapshot("o")["instructor/assignment-replaced-1.json"] == kept["instructor/assignment.json"]
    )
    assert "instructor/moodle.xml" not in snapshot("o")


def test_an_export_over_sheets_is_refused_before_it_is_drawn(cli, monkeypatch):
    cli("sheet", "pca-projection", "--out", "o", "--format", "tex")
    monkeypatch.delattr("srmgen.tasks.exporting.draw_pools")
    assert "--force" in cli("export", "pca-projection", "--to", "gift", "--out", "o", code=2).stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--to", "moodel"], "Did you mean 'moodle'?"),
        (["--to", "gift", "--variants", 0], "from 1 to"),
    ],
)
def test_bad_options_are_named(cli, options, message):
    assert message in cli("export", "pca-projection", "--out", "o", *options, code=2).stderr
    assert not Path("o").exists()


def test_an_instructors_template_is_used(cli):
    cli("templates", "mine")
    path = Path("mine/lms/question.html")
    path.write_text(path.read_text("utf-8").replace("Answer:", "Result:"), "utf-8")
    _, [pool, *_] = export("canvas", bank_of("pca-residual"), templates="mine")
    assert "Result:" in pool[0].solution


def test_an_lms_and_grade_accept_the_same_decimals(exported):
    """Around each end of each tolerance, which is found by asking the LMS."""
    for question, variant in exported[2][::VARIANTS]:
        right, start = responses(variant), 0
        unit = Decimal(10) ** -variant.decimals
        for part in variant.parts:
            key = variant.keys[part.name]
            if not (part.options or shape(key)):

                def typed(steps, start=start, right=right, unit=unit):
                    return [
                        *right[:start],
                        f"{Decimal(right[start]) + steps * unit:f}",
                        *right[start + 1 :],
                    ]

                def is_accepted(steps, question=question, typed=typed):
                    return question.mark(typed(steps))[0] == pytest.approx(1)

                for side in (1, -1):
                    first_out = bisect_left(
                        range(10**9), True, key=lambda k, s=side: not is_accepted(s * k)
                    )
                    for steps in (side * (first_out - 1), side * first_out):
                        found = mark_problem(variant, {part.name: typed(steps)[start]})[part.name]
                        assert (found.status == "correct") == is_accepted(steps), variant.given
            start += 1 if part.options else len(entries(key))


@pytest.mark.parametrize(
    "system", ["moodle", "gift", "canvas", "qti21", "blackboard", "brightspace"]
)
def test_an_exact_key_has_no_neighbors(cli, system):
    given = 'given = { z = "(4, 1)", direction = "(3/5, 4/5)" }\nparts = ["score"]'
    _, [[question]] = export(system, bank_of("pca-vector-projection", each=given))
    marks = [question.mark([text])[0] for text in ("3.1999", "3.2", "3.20004", "3.2001")]
    assert marks == [0, 1, 1, 0]
