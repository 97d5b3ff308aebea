"""Why programs print different loadings for the same data: signs, scaling, or an error."""

from math import hypot
from typing import Self

from srmgen.authoring import (
    NO_STORY,
    Choice,
    Family,
    Matrix,
    Options,
    Rng,
    Story,
    Vector,
    absolute,
    decimal_cells,
    fraction,
    given,
    largest,
    part,
    require,
    step,
    table,
)
from srmgen.families.concepts import numbered
from srmgen.families.pca import rules
from srmgen.families.pca.common import is_nearly_unit, with_a_sign_changed

_PROGRAMS = "PQRSTUVW"
_ALIKE, _SCALED = 0, 1
_LAST_PLACE = fraction(1, 100)  # by which two roundings of one loading may differ


def _first_loadings(shared: list[float], sd: list[int]) -> Vector:
    """The rounded first direction of variables with these correlations to one common factor."""
    v, every = [1.0] * len(sd), range(len(sd))
    for _ in range(60):
        v = [
            sum(sd[i] * sd[j] * (1 if i == j else shared[i] * shared[j]) * v[j] for j in every)
            for i in every
        ]
        v = [entry / hypot(*v) for entry in v]
    return Vector(round(100 * entry) for entry in v) / 100


def _agree(u: Vector, v: Vector) -> bool:
    return all(absolute(gap) <= _LAST_PLACE for gap in u - v)


class ReportedLoadings(Family):
    id = "pca-reported-loadings"
    title = "Why two programs' loadings differ"
    topic = "pca"
    syllabus = ("ISLR 12.2.4",)
    sizes = (3, 4)
    easy_sizes = (3,)
    legend = """`loadings` has a row for each program, and `sd` holds the variables' standard
        deviations. Each of the three rows of `claims` is the numbers of two programs, and then 0
        for "they prepared the data alike" or 1 for "only the first standardized"."""
    stem = """<< story.analyst >> runs a PCA of the same << in_words(len(sd)) >> variables for a set
        of << story.subjects >> in each of << in_words(len(loadings)) >> programs. Every program
        centers the variables, and may also standardize them. The table gives the standard
        deviation of each variable, and each program's rounded loadings on the first component.
        << listing >> Consider these claims.
        <% for numeral, a, b, is_scaled in claimed %>

        **<< numeral >>.** Programs << a >> and << b >> are both right, and
        <% if is_scaled %><< a >> standardized the variables while << b >> did not.
        <% else %>they prepared the data in the same way.<% endif %><% endfor %>"""
    trap = """Comparing the loadings without their signs. A whole vector may be reversed, but
        changing only some of its signs gives another line."""

    story: Story = NO_STORY
    loadings: Matrix = given(per_variable=True, length=(2, len(_PROGRAMS)), rational=True)
    sd: Vector = given(per_variable=True, above=0, rational=True)
    claims: Matrix = given(length=3, columns=3, places=0, least=0, most="loadings")

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        p = options.variables
        sd, shared = rng.sample(range(2, 10), p), [rng.randint(50, 92) / 100 for _ in range(p)]
        sd[shared.index(min(shared))] = rng.randrange(30, 50, 2)
        signs = Vector(rng.choice((1, 1, -1)) for _ in sd)
        fits = [_first_loadings(shared, scale) * signs for scale in ([1] * p, sd)]
        twice = rng.randrange(2)  # the fit that three of the programs are after
        u, other = fits[twice], fits[1 - twice] * rng.choice((1, -1))
        vectors = [u, -u, with_a_sign_changed(u, rng.randrange(p)), other]
        order = rng.sample(range(4), 4)
        a, b, wrong, lone = (order.index(k) + 1 for k in range(4))
        c, d = rng.sample((a, b), 2)
        scaled = (lone, c) if twice else (c, lone)
        claims = [
            (*sorted(rng.choice([(a, b)] * 4 + [(d, lone)])), _ALIKE),
            (*sorted((d, wrong)), _ALIKE),
            (*rng.choice([scaled] * 6 + [scaled[::-1], (c, d)]), _SCALED),
        ]
        if rng.chance(1, 6):
            claims[0], claims[2] = (c, d, _SCALED), (*scaled[::-1], _SCALED)
        return cls(loadings=[vectors[k] for k in order], sd=sd, claims=rng.sample(claims, 3))

    def validate(self) -> None:
        are_unit = all(map(is_nearly_unit, self.loadings))
        require(are_unit, "loadings: each row must be a unit vector, apart from its rounding.")
        for a, b, kind in self.claims:
            require(a != b and min(a, b) > 0, "claims: name two different programs, from 1.")
            require(kind in (_ALIKE, _SCALED), "claims: the last entry of a row must be 0 or 1.")
        # This gives the widest variable the largest unscaled loading at any correlations.
        *_, second, first = sorted(self.sd)
        require(first**2 > second * self.sd.total, "sd: one must be far larger than the others.")

    def is_degenerate(self) -> bool:
        is_faint = min(map(absolute, self.loadings.entries)) < fraction(3, 100)
        heaviest = {largest(v.map(absolute)) for v in self.loadings}
        return is_faint or len(heaviest) == 1

    @step
    def widest(self) -> int:
        return largest(self.sd)

    @step
    def listing(self) -> str:
        columns = (decimal_cells(v, 2) for v in self.loadings)
        rows = zip(self.sd, *columns, strict=True)
        return table(
            ["Variable", "Standard deviation", *_PROGRAMS[: len(self.loadings)]],
            ([f"X{k}", *row] for k, row in enumerate(rows, 1)),
        )

    @step
    def claimed(self) -> list[tuple[str, str, str, bool]]:
        """Each claim's numeral and two programs, and whether it is about scaling."""
        rows = zip(numbered.NUMERALS, self.claims, strict=True)
        return [
            (n, _PROGRAMS[a - 1], _PROGRAMS[b - 1], kind == _SCALED) for n, (a, b, kind) in rows
        ]

    @step
    def findings(self) -> list[str]:
        """For each claim, what its two vectors show."""
        found = []
        for a, b, kind in self.claims:
            u, v = self.loadings[a - 1], self.loadings[b - 1]
            is_alike = _agree(u.map(absolute), v.map(absolute))
            if kind == _ALIKE:
                is_same = _agree(u, v) or _agree(u, -v)
                found.append("same" if is_same else "some signs" if is_alike else "sizes")
            elif is_alike:
                found.append("unchanged")
            else:
                found.append("scaled" if largest(v.map(absolute)) == self.widest else "backward")
        return found

    def accepting(self, *findings: str) -> Choice:
        return numbered.letter_of("pairs", [finding in findings for finding in self.findings])

    @part(
        "Determine which of the claims is/are plausible.",
        title="the plausible claims",
        points=2,
        options=lambda self: numbered.options("pairs"),
        rule=(rules.SIGN, rules.SCALING),
        demand="compare",
    )
    def plausible(self) -> Choice:
        """<% for (numeral, a, b, _), found in zip(claimed, findings) %>

        Claim << numeral >> is << "" if found in ("same", "scaled") else "not " >>plausible.
        <% if found == "same" %>The loadings of << a >> and << b >> agree, up to a change of every
        sign.
        <% elif found == "some signs" %>The loadings of << a >> and << b >> differ in only some of
        their signs, so they give different lines.
        <% elif found == "sizes" %>The loadings of << a >> and << b >> differ in size, which the
        same preparation cannot explain.
        <% elif found == "unchanged" %>The loadings of << a >> and << b >> have the same sizes, and
        with spreads so unequal, standardizing would change them.
        <% else %>The sizes differ, and X<< widest + 1 >> has by far the largest variance. Program
        << b >> << "gives" if found == "scaled" else "does not give" >> it the most weight, as an
        unscaled PCA must.<% endif %><% endfor %>"""
        return self.accepting("same", "scaled")

    @plausible.mistake(title="Took a reversed vector for an error", sometimes=True)
    def signs_must_match(self) -> Choice:
        """Two right programs may differ in every sign. The line is the same."""
        return self.accepting("scaled")

    @plausible.mistake(title="Flipped only some signs", sometimes=True)
    def flipped_one_entry(self) -> Choice:
        """You ignored the signs. Changing only some of them gives another line."""
        return self.accepting("same", "scaled", "some signs")

    @plausible.mistake(title="Thought that scaling changes nothing", sometimes=True)
    def scaling_is_harmless(self) -> Choice:
        """Standardizing changes the sizes of the loadings, so two right programs can differ."""
        return self.accepting("same", "unchanged")

    @plausible.mistake(title="Took the wrong fit for the unscaled one", sometimes=True)
    def scaling_reversed(self) -> Choice:
        """It is without scaling that the variable with the largest variance dominates."""
        return self.accepting("same", "backward")
