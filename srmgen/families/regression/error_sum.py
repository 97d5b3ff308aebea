"""Sums of squares from a table of responses and fitted values."""

from typing import Self

from srmgen.authoring import (
    NO_STORY,
    NOT_NEGATIVE,
    PROPORTION,
    Family,
    Number,
    Options,
    Rng,
    Story,
    Vector,
    deviations,
    given,
    least_squares,
    numbered_table,
    part,
    step,
    sum_of_sizes,
    sum_of_squares,
)
from srmgen.families.regression import rules


class FromFittedValues(Family):
    id = "lm-error-sum"
    title = "The error sum of squares from fitted values"
    topic = "linear"
    syllabus = ("Frees 2.3", "ISLR 3.1.3")
    calculator = True
    goals = ("rss", "r_squared")
    legend = """`ys` are the responses and `fitted` their fitted values. $R^2$ is asked only if the
        fit is better than the mean."""
    stem = r"""<< story.analyst >> fits a least squares regression for $y$, << story.response >>, to
        << story.counted_in_words(len(ys)) >>. The table gives each response and its fitted
        value. << numbered_table(story.subject | capitalize, {"$y$": ys, "$\\hat{y}$": fitted}) >>
        """
    trap = """Measuring from the mean. An error is the distance of a response from its own fitted
        value."""
    prose_helpers = (deviations, numbered_table)

    story: Story = NO_STORY
    ys: Vector = given(length=(1, 200), rational=True)
    fitted: Vector = given(length="ys", rational=True)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        xs = Vector((-4, -2, -1, 0, 2, 5) if options.hard else (-2, -1, 0, 1, 2))
        y = options.story.outcome
        reach = y.spread * 2 // 3
        ys = [y.typical + int(x * reach / xs[-1]) + rng.nonzero(reach) for x in xs]
        ys[-1] -= sum(ys) % len(ys)  # so that the mean is whole
        line = least_squares(xs, Vector(ys))
        order = rng.sample(range(len(ys)), len(ys))
        fitted = Vector(line.at(xs[j]) for j in order)
        return cls(ys=Vector(ys[j] for j in order), fitted=fitted)

    def is_degenerate(self) -> bool:
        return not self.tss / 10 < self.rss < self.tss * 3 / 4

    @step
    def residuals(self) -> Vector:
        return self.ys - self.fitted

    @step
    def tss(self) -> Number:
        return sum_of_squares(self.ys)

    @part(
        "Find the error (residual) sum of squares.",
        title="the error sum of squares",
        points=2,
        possible=NOT_NEGATIVE,
        rule=rules.ERROR_SUM,
        demand="one-step",
    )
    def rss(self) -> Number:
        r"""The residuals are $<< residuals >>$. Square them and add.
        $$\text{RSS} = << worked(added(residuals * residuals), rss) >>$$"""
        return self.residuals.squared_length

    @rss.mistake(title="Gave the mean squared error")
    def averaged_squares(self) -> Number:
        """You divided by the number of observations. The sum is asked for."""
        return self.rss / len(self.ys)

    @rss.mistake(title="Did not square the residuals")
    def absolute_errors(self) -> Number:
        """You added the sizes of the residuals. Square each one first."""
        return sum_of_sizes(self.residuals)

    @rss.mistake(title="Gave the total sum of squares")
    def about_the_mean(self) -> Number:
        """You measured each response from the mean. Measure it from its fitted value."""
        return self.tss

    @part(
        "Find $R^2$, as a proportion.",
        title="$R^2$",
        possible=PROPORTION,
        rule=(rules.TOTAL_SUM, rules.R_SQUARED),
    )
    def r_squared(self) -> Number | None:
        r"""The responses differ from their mean by $<< deviations(ys) >>$.
        $$\text{TSS} = << worked(added(deviations(ys) * deviations(ys)), tss) >>$$
        $$R^2 = << arithmetic("r_squared") >>$$"""
        is_better_than_the_mean = self.residuals.squared_length < self.tss
        return 1 - self.rss / self.tss if is_better_than_the_mean else None

    @r_squared.mistake(title="Gave the unexplained share")
    def unexplained_share(self) -> Number:
        """This is the share that is left unexplained. Subtract it from 1."""
        return self.rss / self.tss
