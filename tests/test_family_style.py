"""Every shipped form is written in the one way that the manual teaches."""

import inspect
import re
from functools import cached_property

from helpers import THOROUGH, drawn, every_form, is_in_the_readings

from srmgen.authoring import Family, Statements
from srmgen.problem.part import Part


def lineage(form):
    return [base for base in form.__mro__ if base not in Family.__mro__]


@every_form
def test_a_form_has_at_most_one_base_and_in_its_own_file(form):
    assert len(lineage(form)) <= 2
    own = [base for base in lineage(form) if base is not Statements]
    assert {base.__module__ for base in own} == {form.__module__}


@every_form
def test_an_intermediate_value_is_a_step(form):
    for base in (base for base in lineage(form) if base.__module__ == form.__module__):
        for name, member in vars(base).items():
            assert not isinstance(member, property | cached_property | staticmethod), name


@every_form
def test_no_given_is_cancelled_by_a_formula(form):
    annotated = {name for base in lineage(form) for name in inspect.get_annotations(base)}
    assert not [name for name in annotated if isinstance(getattr(form, name, None), Part)]


@every_form
def test_a_base_does_not_branch_on_its_forms(form):
    for base in lineage(form):
        source = inspect.getsource(base)
        assert not [
            w
            for w in ("if form ", "self.form", "cls.form", ".kinds", "isinstance(self,")
            if w in source
        ]


@every_form
def test_a_form_cites_the_readings_and_states_a_rule(form):
    problems = drawn(form, 20 if THOROUGH else 10)
    assert all(problem.where_to_read() for problem in problems)
    assert all(
        map(is_in_the_readings, (r for problem in problems for r in problem.where_to_read()))
    )
    if form.drawn_by_topic:
        rules = [rule for p in problems for name in p.keys for rule in p.rules_of(name)]
        assert rules
        assert not [rule for rule in rules if re.search("<<|<%", str(rule))]
