"""Three numbered statements, and five options that say which are true."""

from collections.abc import Mapping
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import ClassVar, Literal, Self

from srmgen.errors import require
from srmgen.exact.values import Choice, Vector
from srmgen.families.statement_pairs import Pair, read_pairs
from srmgen.problem import Family, Options, Rng, part
from srmgen.problem.family import WrongAnswer
from srmgen.problem.part import Mistake
from srmgen.problem.texts import Texts

_LETTERS = tuple("ABCDE")
_NUMERALS = ("I", "II", "III")
# Options A to D of each layout, as truth values. Option E stands for the other four patterns.
_LAYOUTS = {
    "singles": {
        (1, 0, 0): "I only",
        (0, 1, 0): "II only",
        (0, 0, 1): "III only",
        (1, 1, 1): "All three",
    },
    "pairs": {
        (0, 0, 0): "None of the three",
        (1, 1, 0): "I and II only",
        (1, 0, 1): "I and III only",
        (0, 1, 1): "II and III only",
    },
}
_CATCH_ALL = "A combination that no other option gives"


class Statements(Family):
    sets: ClassVar[tuple[str, ...]]  # the shipped sets that it draws from by default
    subject: ClassVar[str]
    settings = ("pairs",)
    cosmetic = ("reasons", "names")
    stem = """Consider these statements about << subject >>.
        <% for numeral, text in zip(numerals, statements) %>

        **<< numeral >>.** << text >><% endfor %>"""

    statements: Texts
    truths: Vector  # 1 for a true statement, 0 for a false one
    reasons: Texts
    names: Texts
    layout: Literal["singles", "pairs"]

    numerals = _NUMERALS

    @classmethod
    def load(cls, settings: Mapping[str, str], folder: Path) -> list[Pair]:
        sources = Texts.named(settings["pairs"]) if "pairs" in settings else cls.sets
        pairs = read_pairs(list(sources), folder)
        require(len(pairs) >= len(_NUMERALS), "pairs: a question needs at least three pairs.")
        return pairs

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        unused = [pair for pair in options.source if pair.name not in options.used]
        pairs = rng.sample(
            unused if len(unused) >= len(_NUMERALS) else options.source, len(_NUMERALS)
        )
        layout = rng.choice(list(_LAYOUTS))
        # The letter is drawn first: half of all patterns would otherwise go to E.
        others = [
            pattern for pattern in product((0, 1), repeat=3) if pattern not in _LAYOUTS[layout]
        ]
        truths = rng.choice([*_LAYOUTS[layout], rng.choice(others)])
        return cls(
            statements=Texts(p.true if t else p.false for p, t in zip(pairs, truths, strict=True)),
            truths=Vector(truths),
            reasons=Texts(pair.reason for pair in pairs),
            names=Texts(pair.name for pair in pairs),
            layout=layout,
        )

    def validate(self) -> None:
        lengths = {len(self.truths), *map(len, (self.statements, self.reasons, self.names))}
        require(lengths == {3}, "give three statements, truths, reasons and names.")
        require(set(self.truths) <= {0, 1}, "truths: give 1 for true and 0 for false.")

    def uses(self) -> Texts:
        return self.names

    def verdict(self, index: int) -> str:
        truth = "true" if self.truths[index] else "false"
        return f"Statement {_NUMERALS[index]} is {truth}. {self.reasons[index]}"

    @part(
        "Which of them are true?",
        options=lambda self: [*_LAYOUTS[self.layout].values(), _CATCH_ALL],
        work="<% for index in range(3) %><< verdict(index) >>\n\n<% endfor %>",
    )
    def true_ones(self) -> Choice:
        patterns = [*_LAYOUTS[self.layout], self.truths.entries]
        return Choice.at(patterns.index(self.truths.entries), _LETTERS)

    @cached_property
    def wrong_answers(self) -> dict[str, list[WrongAnswer]]:
        """A wrong letter is put down to the first statement that it misjudges."""
        found = []
        for letter, pattern in enumerate(_LAYOUTS[self.layout]):
            for index in [k for k in range(3) if pattern[k] != self.truths[k]][:1]:
                pick = Choice.at(letter, _LETTERS)
                mistake = Mistake(
                    self.names[index], "true_ones", self.verdict(index), lambda _: None
                )
                found.append(WrongAnswer(mistake, pick))
        return {"true_ones": found}
