"""What every family promises, over many draws of each of its forms."""

import json
import os
import re
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pytest
import sympy
from helpers import FORMS, drawing, drawn, each_of, every_form, sampled, share_of_forms
from independent import floats, keys_by_library

import srmgen
from srmgen.assignment.questions import pose
from srmgen.authoring import NO_STORY
from srmgen.course import forms_of
from srmgen.exact.bases import CORRELATION_FRAMES, COVARIANCE_FRAMES, normalized
from srmgen.exact.directions import require_orthonormal
from srmgen.exact.plain import plain
from srmgen.exact.values import Matrix, Vector, entries
from srmgen.grading.verdict import judge
from srmgen.problem.drawing import identity
from srmgen.problem.equations import false_equations
from srmgen.problem.givens import given_texts, problem_from
from srmgen.problem.precision import stated_places
from srmgen.problem.prose import Prose
from srmgen.render.html import Html
from srmgen.render.markup import FIGURE
from srmgen.render.views import problem_view, solution_view

_CLUMSY_MATH = re.compile(
    r"[-+] *-|\+ *\+|(?<![\d._^])1 ?(?:[a-z](?![a-z])|\\sqrt)|\}\{1\}|\d\.0\b(?!\d)"
)


def all_prose(problem):
    record = pose(problem, 4)
    view = solution_view(record, problem_view(record, 1, 4))
    parts = [text for q, worked in view.parts for text in (q.prompt, worked.work, worked.key)]
    return [view.problem.stem, view.check, view.trap, *parts]


@every_form
def test_keys_agree_with_an_independent_library(form):
    for problem in sampled(form):
        expected = keys_by_library(problem)
        assert expected.keys() == problem.keys.keys()
        for name, key in problem.keys.items():
            np.testing.assert_allclose(np.ravel(floats(key)), np.ravel(expected[name]), atol=1e-6)


@every_form
def test_keys_are_exact_and_earn_full_marks(form):
    for problem in sampled(form):
        for key in problem.keys.values():
            assert not any(entry.has(sympy.Float) for entry in entries(key))
            assert judge(key, plain(key), 4).status == "correct"


@every_form
def test_each_mistake_occurs_and_differs_from_the_key(form):
    for problem in sampled(form):
        for name, key in problem.keys.items():
            for wrong in problem.wrong_answers[name]:
                assert judge(key, plain(wrong.value), 4).status == "incorrect"
    unseen, asked = set(form.mistakes), set()
    for problem in drawing(form):
        unseen -= {wrong.mistake for own in problem.wrong_answers.values() for wrong in own}
        asked.update(problem.keys)
        if not unseen:
            break
    assert [mistake.name for mistake in unseen if mistake.part in asked] == []


@every_form
def test_stored_givens_give_the_same_problem(form):
    for problem in sampled(form):
        again = problem_from(forms_of(form.id), given_texts(problem))
        assert type(again) is form
        assert list(again.keys.items()) == list(problem.keys.items())


def has_distinct(count, things):
    seen = set()
    return any(seen.add(thing) or len(seen) >= count for thing in things)


@every_form
def test_problems_vary(form):
    assert has_distinct(60, map(identity, drawing(form)))
    if "story" in form.kinds:
        assert has_distinct(8, (problem.story for problem in drawing(form)))


@every_form
def test_math_reads_as_a_person_writes_it(form):
    html = Html()
    for problem in sampled(form):
        for text in all_prose(problem):
            assert "<<" not in text
            assert not re.search(r"(?<!\) )None(?! of)", text)
            for _, math in re.findall(r"(?<!\\)(\$\$?)([^$]+)\1", FIGURE.sub("", text)):
                is_table_cell = re.fullmatch(r"-?[\d.]+", math)
                assert is_table_cell or not _CLUMSY_MATH.search(math), math
            assert "$" not in html.prose(text).replace("($", "")


@every_form
def test_printed_equations_are_true(form):
    for problem in sampled(form, 40):
        prose = Prose(problem, stated_places(problem, 4))
        for source in (*(problem.parts[name].work for name in problem.keys), problem.check):
            assert not false_equations(prose.fill(source))


@each_of([form for form in FORMS if getattr(form, "story", None) is NO_STORY])
def test_measurements_are_plausible_whole_numbers(form):
    for problem in sampled(form):
        for name in ("mean", "x", "training", "others", "cases"):
            value = problem.givens.get(name, [])
            for row in value if isinstance(value, Matrix) else [value]:
                for entry, variable in zip(row, problem.story.variables, strict=False):
                    assert entry.is_Integer
                    assert 0 < entry < variable.typical + 5 * variable.spread + 10


@each_of(share_of_forms(0, 3))
def test_odd_typed_givens_are_worked_or_refused(form):
    given = given_texts(drawn(form, 1)[0])
    assert form.title in srmgen.solve(form.id, given).as_text()
    for name, text in given.items():
        longer, shorter = re.sub(r"\)$", ", 1)", text), re.sub(r", [^,]*\)$", ")", text)
        for odd in {
            longer,
            shorter,
            *(re.sub(r"\d+", n, text, count=1) for n in ("0", "-1", "10^9", "1/2")),
        }:
            with suppress(srmgen.InputError):
                assert srmgen.solve(form.id, given | {name: odd}).as_text()


@pytest.mark.slow
def test_the_same_seed_gives_the_same_problems_in_another_process():
    ids = list(dict.fromkeys(form.id for form in FORMS))
    solutions = f"[srmgen.solve(i, seed=7).as_dict() for i in {ids}]"
    program = f"import json, srmgen; print(json.dumps({solutions}))"
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment)
    assert json.loads(printed) == [srmgen.solve(i, seed=7).as_dict() for i in ids]


@pytest.mark.parametrize("frames", [COVARIANCE_FRAMES, CORRELATION_FRAMES])
def test_every_frame_is_a_complete_orthonormal_basis(frames):
    for (size, _), choices in frames.items():
        for frame in choices:
            basis = normalized(frame)
            require_orthonormal(basis)
            assert basis.T @ basis == Matrix(sympy.eye(size).tolist())


def test_a_float_cannot_enter_a_key():
    with pytest.raises(TypeError, match="not an exact number"):
        Vector([0.5, 1])
