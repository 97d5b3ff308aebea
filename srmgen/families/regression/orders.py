"""A fitted cost line, used to compare several small orders with one large one."""

from typing import Self

from srmgen.authoring import (
    NO_STORY,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Vector,
    given,
    mean,
    part,
    step,
    sum_of_products,
    sum_of_squares,
    tex,
)
from srmgen.families.regression import rules


def _amount(value: Number, unit: str) -> str:
    return f"${tex(value)}$ {unit}{'' if value == 1 else 's'}"


class CombinedOrder(Family):
    id = "slr-combined-order"
    title = "Separate orders against a combined one"
    topic = "linear"
    syllabus = ("Frees 2.1", "ISLR 3.1.1")
    calculator = True
    legend = """Past `orders` of these sizes had these `costs`. A number of orders, `pieces`, each
        of the same `size`, is compared with one order for the whole."""
    stem = r"""<< story.analyst >> pays a vendor to check the files of << story.subjects >>.
        Past orders cost << series(history) >>. The cost of an order is predicted from its number
        of files by the least squares line."""
    check = """Each order pays the intercept once, and the cost per file cancels. So the saving
        is one intercept for each order avoided."""
    trap = """Taking the cost to be proportional to the size. That holds only if the intercept is
        zero."""

    story: Story = NO_STORY
    orders: Vector = given(length=(2, 200), above=0, varies=True, rational=True)
    costs: Vector = given(length="orders", least=0, rational=True)
    size: Number = given(above=0, rational=True)
    pieces: int = given(2, least=2, most=10**6)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        pieces, size = rng.choice((2, 3) if options.hard else (2,)), 5 * rng.randint(3, 8)
        gap = 5 * rng.randint(pieces * size // 10, pieces * size // 10 + 2)
        orders = Vector((0, gap, 2 * gap)) + 10
        rate = rng.randint(12, 30)
        fee = 5 * rng.randint(4, 16) * rng.choice((1, 1, -1))
        scatter = Vector((1, -2, 1)) * (rng.nonzero(8) if options.hard else 0)
        costs = orders * rate + fee + scatter
        return cls(orders=orders, costs=costs, size=size, pieces=pieces)

    @step
    def history(self) -> list[str]:
        pairs = zip(self.orders, self.costs, strict=True)
        return [f"{_amount(cost, 'dollar')} for {_amount(files, 'file')}" for files, cost in pairs]

    @step
    def mean_x(self) -> Number:
        return mean(self.orders)

    @step
    def mean_y(self) -> Number:
        return mean(self.costs)

    @step
    def sxx(self) -> Number:
        return sum_of_squares(self.orders)

    @step
    def sxy(self) -> Number:
        return sum_of_products(self.orders, self.costs)

    @part("Find the slope of the line, in dollars per file.", rule=rules.SLOPE)
    def slope(self) -> Number:
        r"""The means are $\bar{x} = << mean_x >>$ <<
        "file" if mean_x == 1 else "files" >> and $\bar{y} = << mean_y >>$ <<
        "dollar" if mean_y == 1 else "dollars" >>. The
        deviations from them are $<< orders - mean_x >>$ and $<< costs - mean_y >>$.
        $$b_1 = << arithmetic("slope") >>$$"""
        return self.sxy / self.sxx

    @slope.mistake(title="Gave the average cost of a file")
    def average_cost(self) -> Number:
        """This is the total cost over the total of files. The slope is the cost of one more."""
        return self.mean_y / self.mean_x

    @part("Find the intercept of the line, in dollars.", rule=rules.INTERCEPT)
    def intercept(self) -> Number:
        """The line passes through the point of means. $$b_0 = << arithmetic("intercept") >>$$"""
        return self.mean_y - self.slope * self.mean_x

    @step
    def separate(self) -> Number:
        return self.pieces * (self.intercept + self.slope * self.size)

    @step
    def combined(self) -> Number:
        return self.intercept + self.slope * (self.pieces * self.size)

    @part(
        """Find the predicted saving, in dollars, from placing one order of $<< pieces * size >>$
        << "file" if pieces * size == 1 else "files" >> instead of <<
        in_words(pieces) >> orders of $<< size >>$ <<
        "file" if size == 1 else "files" >> each. A negative saving
        means that the one order costs more.""",
        points=2,
        possible=lambda self: Possible(spread=float(abs(self.intercept)) or None),
        rule=rules.FITTED,
        demand="chain",
    )
    def saving(self) -> Number:
        r"""Predict the cost of each plan. $$\text{separate} = << arithmetic("separate") >>$$
        $$\text{combined} = << arithmetic("combined") >>$$
        $$\text{saving} = << arithmetic("saving") >>$$"""
        return self.separate - self.combined

    @saving.mistake(title="Reversed the comparison")
    def reversed_sign(self) -> Number:
        """The saving is the cost of the separate orders minus that of the one order."""
        return -self.saving

    @saving.mistake(title="Left the intercept out of the one order")
    def every_intercept(self) -> Number:
        """The combined order still pays the intercept once."""
        return self.pieces * self.intercept
