"""Draw a problem, and draw again until it is a good one."""

from collections.abc import Container, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from srmgen.errors import InputError, require, unknown
from srmgen.exact.compare import SCALE, bounds
from srmgen.exact.values import Choice, Value, entries, shape
from srmgen.problem.family import Family
from srmgen.problem.givens import checked, choose_form, problem_from, read_givens
from srmgen.problem.precision import DEFAULT_PLACES, entry_gaps
from srmgen.problem.rng import Options, Rng

MAX_REDRAWS = 600
# Form and size are kept through some redraws, or those that collide less would crowd out the rest.
_DRAWS_PER_FORM = 15


@dataclass(frozen=True)
class Recipe:
    """What to draw: a family's forms, and the options and givens that narrow it."""

    forms: Sequence[type[Family]]
    variables: int | None = None
    hard: bool = False
    form: str | None = None
    given: Mapping[str, str] = field(default_factory=dict)
    places: int = DEFAULT_PLACES

    def fixed_problem(self) -> Family | None:
        """The one problem that the givens settle, or None if something is left to draw."""
        return None if self.drawable_forms() else problem_from(self.forms, self.given)

    def drawable_forms(self) -> list[type[Family]]:
        forms = list(self.forms)
        if self.form is not None:
            names = [form.form for form in forms if form.form]
            require(names, "this family has only one form.")
            if self.form not in names:
                raise unknown("form", self.form, names)
            forms = [form for form in forms if form.form == self.form]
        forms = [form for form in forms if self.given.keys() <= {*form.fixable} & form.kinds.keys()]
        if forms and self.variables is not None:
            sizes = sorted({size for form in forms for size in form.sizes})
            forms = [form for form in forms if self.variables in form.sizes]
            require(forms, f"variables must be from {sizes[0]} to {sizes[-1]} for this family.")
        return forms


@dataclass(frozen=True)
class Layout:
    """What every student's copy of a problem shares, so that all are asked the same things."""

    form: type[Family]
    size: int
    shapes: Hashable  # the parts, and the shape of each key


def draw_problem(
    recipe: Recipe, rng: Rng, avoid: Container[Hashable] = (), layout: Layout | None = None
) -> Family:
    """A problem whose mistakes can all be told apart, and whose `identity` is not in `avoid`."""
    return _draw(recipe, rng, avoid, layout)[0]


def draw_layout(recipe: Recipe, rng: Rng, like: Family | None = None) -> Layout:
    """A layout for a new assignment, or the one that a problem already handed out has."""
    for _ in range(MAX_REDRAWS):
        problem, size = _draw(recipe, rng, (), None)
        if like is None or (type(problem), _shapes(problem)) == (type(like), _shapes(like)):
            return Layout(type(problem), size, _shapes(problem))
    raise InputError("no more problems can be drawn like those on the existing sheets.")


def _draw(
    recipe: Recipe, rng: Rng, avoid: Container[Hashable], layout: Layout | None
) -> tuple[Family, int]:
    failure = InputError("no draw with these settings tells its mistakes from its keys.")
    suitable = 0
    for attempt in range(MAX_REDRAWS):
        if layout:
            form, size = layout.form, layout.size
        elif attempt % _DRAWS_PER_FORM == 0:
            form, size = _form_and_size(recipe, rng, any_size=attempt > 0 and bool(recipe.given))
        problem = form.draw(rng, Options(size, recipe.hard))
        if recipe.given:
            fixed = read_givens(form, recipe.given)
            try:
                problem = checked(form(**problem.givens | fixed))
            except InputError as error:
                failure = InputError(f"the rest cannot be drawn to suit these givens: {error}")
                continue
            suitable += 1
        if identity(problem) in avoid:
            failure = InputError("this family has too few distinct problems; lower the count.")
        # Fixed givens can hide a mistake whatever else is drawn; that is the instructor's choice.
        elif _has_layout(problem, layout) and (
            suitable > _DRAWS_PER_FORM or is_sound(problem, recipe.places)
        ):
            return problem, size
    raise failure


def _form_and_size(recipe: Recipe, rng: Rng, any_size: bool) -> tuple[type[Family], int]:
    form = rng.choice(recipe.drawable_forms() or [choose_form(recipe.forms, list(recipe.given))])
    sizes = form.sizes if recipe.hard or any_size else form.easy_sizes
    return form, recipe.variables or rng.choice(sizes)


def _shapes(problem: Family) -> Hashable:
    return tuple((name, shape(key)) for name, key in problem.keys.items())


def _has_layout(problem: Family, layout: Layout | None) -> bool:
    try:
        return layout is None or _shapes(problem) == layout.shapes
    except ArithmeticError:
        return False


def identity(problem: Family) -> Hashable:
    """Equal for two problems that a student would see as the same, whatever their stories."""
    numbers = (item for item in problem.givens.items() if item[0] not in problem.cosmetic)
    return (problem.id, *numbers)


def is_sound(problem: Family, places: int) -> bool:
    """Whether no mistake can pass for a key, or for another mistake."""
    try:
        if problem.is_degenerate():
            return False
        wrong_answers = problem.wrong_answers
    except ArithmeticError:
        return False
    margin = 10 * SCALE // 10**places
    for name, key in problem.keys.items():
        # A key rounded to two digits, or to one place, earns half credit. No mistake may.
        sizes = (abs(bounds(entry)[0]) for entry in entries(key))
        margins = [max(margin, min(size // 10, SCALE // 10)) for size in sizes]
        if not all(_differs(wrong.value, key, margins) for wrong in wrong_answers[name]):
            return False
        for first, second in combinations(wrong_answers[name], 2):
            is_same_mistake = first.mistake.name == second.mistake.name
            if not is_same_mistake and not _differs(first.value, second.value, [margin]):
                return False
    return True


def _differs(first: Value, second: Value, margins: list[int]) -> bool:
    if isinstance(first, Choice) or shape(first) != shape(second):
        return first != second
    gaps = entry_gaps(first, second)
    return any(gap > margins[index % len(margins)] for index, gap in enumerate(gaps))
