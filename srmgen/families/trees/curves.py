"""Choosing the size of a tree from its error curves."""

from itertools import accumulate, pairwise
from typing import Self

from srmgen.authoring import (
    NO_STORY,
    NOT_NEGATIVE,
    Axis,
    Dots,
    Family,
    Figure,
    Ink,
    Label,
    Line,
    Number,
    Options,
    Point,
    Possible,
    Rng,
    Shape,
    Story,
    Undefined,
    Vector,
    at_one_precision,
    given,
    part,
    point,
    require,
    smallest,
    step,
    ticks_between,
)
from srmgen.families.trees import rules
from srmgen.families.trees.pruning import Subtrees

# For each curve its ink, its dots, and the side on which its values are written.
_STYLES: dict[str, tuple[Ink, Shape, Point]] = {
    "Training": ("blue", "ring", (-0.3, -1)),
    "Cross-validation": ("orange", "disk", (0, 1)),
    "Test": ("black", "square", (0, 1)),
}


def error_plot(*curves: Vector | None) -> Figure:
    """The curves in the order of `_STYLES`, with every value written beside its point."""
    shown = {name: curve for name, curve in zip(_STYLES, curves, strict=True) if curve}
    marks: list[Dots | Line | Label] = []
    told = []
    for name, curve in shown.items():
        ink, shape, side = _STYLES[name]
        spots, texts = [point(*spot) for spot in enumerate(curve, 1)], at_one_precision(curve)
        marks += [Line(spots, ink, dashed=name == "Training"), Dots(spots, ink, shape)]
        marks += [Label(text, at, side, ink) for text, at in zip(texts, spots, strict=True)]
        marks.append(Label(" " + name.replace("-", "-\n "), spots[-1], (1, 0), ink))
        told.append(f"{name}: {', '.join(texts)}.")
    heights = [float(height) for curve in shown.values() for height in curve]
    margin = (max(heights) - min(heights)) / 8 or 1
    low, high, last = min(heights) - margin, max(heights) + margin, len(shown["Training"])
    x = Axis(0.3, 1.23 * last, "Number of leaves", ticks_between(1, last, 1 + last // 16))
    y = Axis.ticked(low, high, "MSE")
    alt = f"MSE of the subtrees with 1 to {last} leaves. {' '.join(told)}"
    return Figure(alt, x, y, marks, 10.5, 2.5 + 1.5 * len(shown))


def _draw_dip(rng: Rng, falls: list[int], size: int) -> Vector:
    """An error on new data, which starts from 0 and is least with `size` leaves."""
    # Less and less of each fall in training error carries over, and beyond `size` none does.
    changes = [-max(2, fall * (size - k) // size) for k, fall in enumerate(falls[: size - 1], 1)]
    changes += [rng.randint(2, 5) for _ in falls[size - 1 :]]
    return Vector(accumulate(changes, initial=0))


class Curves(Family):
    id = "tree-pruning"
    title = Subtrees.title
    topic = "trees"
    syllabus = ("ISLR 8.1.1", "ISLR 6.1.3")
    form = "curves"
    goals = ("size", "simplest", "largest_alpha")
    prose_helpers = (error_plot,)
    stem = r"""<< story.analyst >> grows a regression tree for << story.outcome.name >> on << n >>
        << story.subjects >>. Cost complexity pruning of the RSS, with tuning parameter
        $\alpha$, gives one subtree of each size. The figure shows their mean squared errors
        (MSE), on the training data<% if test_mse %>, by cross-validation, and on a test set that
        is held back to assess the final model<% else %> and by cross-validation<% endif %>.
        << error_plot(training_mse, cv_mse, test_mse) >>"""
    check = """Training error falls with every leaf, so it cannot choose a size. Cross-validation
        error turns upward where new leaves only fit noise."""
    trap = Subtrees.trap

    story: Story = NO_STORY
    training_mse: Vector = given(length=(2, 50), least=0, below=10**12)
    cv_mse: Vector = given(length="training_mse", above=0, below=10**12)
    n: int = given(least="cv_mse")
    se: Number = given(above=0)
    test_mse: Vector | None = given(None, length="training_mse", above=0, below=10**12)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        count = 10 if options.hard else 9
        size = rng.randint(3, count - 2)
        falls = list(accumulate(rng.randint(1, 2) + k // 2 for k in range(count - 1)))[::-1]
        start = sum(falls) + rng.randint(60, 110)
        training = Vector(start - fall for fall in accumulate(falls, initial=0))
        cv, test = _draw_dip(rng, falls, size) + start + rng.randint(2, 5), None
        if rng.chance(1, 2):
            other_size = rng.choice([k for k in range(3, count) if abs(k - size) > 1])
            dip = _draw_dip(rng, falls, other_size)
            test = dip + max(cv - dip) + sum(falls) // 4  # clear of the values written above cv
        n = rng.randrange(120, 480, 10) if options.hard else rng.choice((100, 150, 200, 300, 400))
        return cls(training_mse=training, cv_mse=cv, n=n, se=rng.randint(5, 16), test_mse=test)

    def validate(self) -> None:
        falls = [a - b for a, b in pairwise(self.training_mse)]
        require(
            all(a > b for a, b in pairwise([*falls, 0])),
            "training_mse must fall at each step, and by less each time, or pruning skips a size.",
        )

    def is_degenerate(self) -> bool:
        return self.simplest in (1, self.size) or self.limit in self.cv_mse.entries

    @step
    def limit(self) -> Number:
        return min(self.cv_mse) + self.se

    def sizes_within(self, limit: Number) -> list[int]:
        return [size for size, mse in enumerate(self.cv_mse, 1) if mse <= limit]

    def fall_into(self, size: int) -> Number:
        """How far the training MSE falls when the tree reaches `size` leaves."""
        if size not in range(2, len(self.training_mse) + 1):
            raise Undefined("a size with no smaller subtree")
        return self.training_mse[int(size) - 2] - self.training_mse[int(size) - 1]

    @part(
        """The size is tuned for the least estimated error on new data. How many leaves does the
        chosen subtree have?""",
        title="the size of the best subtree",
        possible=lambda self: Possible(1, len(self.cv_mse), whole=True),
        rule=rules.BY_VALIDATION,
        demand="one-step",
    )
    def size(self) -> int:
        """Cross-validation estimates the error on new data. Its MSE is least,
        $<< cv_mse[size - 1] >>$, at size << size >>.<% if test_mse %> The test set takes no part
        in the choice, so that it can give a fair estimate of the chosen tree's error.<% endif %>"""
        return 1 + smallest(self.cv_mse)

    @size.mistake(title="Read the training curve", sometimes=True)
    def training_curve(self) -> int:
        """You used the training curve, which always favors the largest tree."""
        return len(self.training_mse)

    @size.mistake(title="Read the test curve", sometimes=True)
    def test_curve(self) -> int | None:
        """You used the test curve. Choose by cross-validation: a test set that has picked the tree
        no longer gives a fair estimate of its error."""
        return None if self.test_mse is None else 1 + smallest(self.test_mse)

    @part(
        """The least cross-validation MSE has a standard error of $<< se >>$. How many leaves does
        the one-standard-error rule choose?""",
        title="the size by the one-standard-error rule",
        possible=lambda self: Possible(1, len(self.cv_mse), whole=True),
        rule=rules.ONE_ERROR,
    )
    def simplest(self) -> int:
        """The cross-validation MSE may be at most
        $<< limit - se >> + << se >> = << limit >>$. The smallest such subtree
        has size << simplest >>, with $<< cv_mse[simplest - 1] >>$."""
        return min(self.sizes_within(self.limit))

    @simplest.alternative
    def simplest_from_own_size(self) -> int | None:
        if self.size not in range(1, len(self.cv_mse) + 1):
            return None
        return min(self.sizes_within(self.cv_mse[int(self.size) - 1] + self.se))

    @simplest.mistake(title="Took the least error")
    def least_error(self) -> int:
        """That size has the least error. The rule accepts more, for a smaller tree."""
        return 1 + smallest(self.cv_mse)

    @simplest.mistake(title="Took the largest tree allowed", sometimes=True)
    def largest_within(self) -> int | None:
        """You took the largest tree within the limit, and not the smallest."""
        size = max(self.sizes_within(self.limit))
        return size if size > 1 + smallest(self.cv_mse) else None

    @part(
        r"""The size is tuned for the least estimated error on new data. Above what value of
        $\alpha$ does pruning give a smaller subtree than the chosen one?""",
        title=r"the largest $\alpha$ for the best subtree",
        boundary=True,
        points=2,
        possible=NOT_NEGATIVE,
        rule=(rules.BY_VALIDATION, rules.COST),
        demand="backward",
    )
    def largest_alpha(self) -> Number | None:
        r"""Going from << size >> leaves to << size - 1 >> saves $\alpha$ and adds to the
        training RSS, which is $n$ times the training MSE. The two balance at
        $$\alpha = << arithmetic("largest_alpha") >>$$"""
        return None if self.size == 1 else self.n * self.fall_into(self.size)

    @largest_alpha.mistake(title="Used the MSE for the RSS")
    def mse_for_rss(self) -> Number:
        """This is the change in MSE. Multiply by $n$ for the change in RSS."""
        return self.fall_into(self.size)

    @largest_alpha.mistake(title="Gave the other end of the range")
    def other_end(self) -> Number:
        r"""Below this $\alpha$ the subtree is larger. Compare the size before."""
        return self.n * self.fall_into(self.size + 1)
