"""Ridge and lasso estimates where they have a closed form."""

from collections.abc import Callable
from typing import Self, TypeAlias

from srmgen.authoring import (
    MOST_VALUES,
    NO_STORY,
    NOT_NEGATIVE,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Rule,
    Story,
    Vector,
    absolute,
    entries,
    given,
    number,
    part,
    sign,
    step,
    sum_of_sizes,
)

Slopes: TypeAlias = Number | Vector

# Values of Sxx and λ for which both estimates are short decimals.
_FRIENDLY = ((20, 20), (20, 30), (40, 10), (40, 40), (40, 60), (50, 30), (50, 50), (80, 20),
             (100, 60), (100, 100), (200, 50), (200, 200))  # fmt: skip
_UNSHRUNK = "This is the least squares estimate, with no shrinkage."
_SWAPPED = "You swapped the methods. Ridge shrinks in proportion, and the lasso by a fixed amount."
_RIDGE = Rule("Ridge regression", r"minimize $\text{RSS} + \lambda \sum \beta_j^2$", remind=True)
_LASSO = Rule("The lasso", r"minimize $\text{RSS} + \lambda \sum |\beta_j|$", remind=True)
_RIDGE_SLOPE = Rule("Ridge slope for uncorrelated predictors", r"$S_{xy}/(S_{xx} + \lambda)$")
_LASSO_SLOPE = Rule(
    "Lasso slope for uncorrelated predictors",
    r"move $S_{xy}$ toward zero by $\lambda/2$, stopping if it gets there, and divide by $S_{xx}$",
)


def _draw_scale(rng: Rng, options: Options) -> tuple[int, int]:
    if options.hard:
        sxx = rng.randint(24, 150)
        return sxx, 2 * rng.randint(sxx // 5, sxx * 3 // 4)
    return rng.choice(_FRIENDLY)


def _draw_product(rng: Rng, options: Options, sxx: int, penalty: int, dropped: bool) -> int:
    """A value of Sxy. One that is `dropped` is small enough for the lasso to give a slope of 0."""
    if dropped:
        return rng.randint(penalty // 5 + 1, penalty * 2 // 5) * rng.choice((1, -1))
    size = rng.randrange(penalty + 10, penalty + 3 * sxx, 1 if options.hard else 10)
    return size * rng.choice((1, 1, -1))


def _with_the_same_signs(problem: "Estimate") -> Possible:
    """Only a slope that the lasso drops may be offered with the opposite sign to its Sxy."""

    def agrees(value: Slopes) -> bool:
        pairs = zip(entries(value), entries(problem.cross), strict=True)
        return all(b * c >= 0 or abs(c) < problem.penalty / 2 for b, c in pairs)

    return Possible(that=agrees, spread=float(problem.strongest / problem.sxx) / 2 or None)


class Estimate(Family):
    id = "ridge-lasso-estimate"
    title = "Ridge and lasso estimates"
    topic = "linear"
    syllabus = ("ISLR 6.2.1", "ISLR 6.2.2")
    check = """Here neither method changes the sign of a least squares slope or makes it larger, and
        only the lasso can make it exactly zero."""
    trap = r"""Taking $\lambda$ off $|S_{xy}|$ for the lasso. The derivative of the RSS has a factor
        of 2, so the amount is $\lambda/2$."""

    story: Story = NO_STORY
    sxx: Number = given(above=0)
    penalty: Number = given(least=0)

    def each(self, slope: Callable[[Number], Number]) -> Slopes:
        """Apply a formula for a slope to the Sxy of each predictor."""
        raise NotImplementedError

    @step
    def cross(self) -> Slopes:
        """The Sxy of each predictor."""
        return self.each(lambda sxy: sxy)

    def thresholded(self, amount: Number) -> Slopes:
        """The slopes after moving each Sxy toward zero by `amount`, stopping if it gets there."""

        def slope(sxy: Number) -> Number:
            if sxy > amount:
                return (sxy - amount) / self.sxx
            return (sxy + amount) / self.sxx if sxy < -amount else number(0)

        return self.each(slope)

    @step
    def half_penalty(self) -> Number:
        return self.penalty / 2

    @part(
        r"Find the ridge << noun >> for $\lambda = << penalty >>$.",
        rule=(_RIDGE, _RIDGE_SLOPE),
        demand="one-step",
        title="the ridge estimate",
        possible=_with_the_same_signs,
    )
    def ridge(self) -> Slopes:
        r"""Setting the derivative to zero adds $\lambda$ to the least squares denominator.
        $$\hat\beta = << arithmetic("ridge") >>$$"""
        return self.cross / (self.sxx + self.penalty)

    @ridge.mistake(_SWAPPED, title="Swapped ridge and the lasso")
    def swapped_methods(self) -> Slopes:
        return self.thresholded(self.half_penalty)

    @part(
        r"Find the lasso << noun >> for $\lambda = << penalty >>$.",
        rule=(_LASSO, _LASSO_SLOPE),
        title="the lasso estimate",
        points=2,
        possible=_with_the_same_signs,
    )
    def lasso(self) -> Slopes:
        r"""Here the move toward zero is at most $\lambda/2 = << half_penalty >>$.
        $$\hat\beta = << arithmetic("lasso") >>$$"""
        return self.thresholded(self.half_penalty)

    @lasso.mistake(_SWAPPED, title="Swapped ridge and the lasso", name="swapped-methods")
    def ridge_for_lasso(self) -> Slopes:
        return self.cross / (self.sxx + self.penalty)

    @ridge.mistake(_UNSHRUNK)
    @lasso.mistake(_UNSHRUNK, title="Did not shrink")
    def unshrunk(self) -> Slopes:
        return self.cross / self.sxx

    @lasso.mistake(title=r"Used $\lambda$ for $\lambda/2$", sometimes=True)
    def threshold_lambda(self) -> Slopes:
        r"""You moved $S_{xy}$ by $\lambda$. The amount is $\lambda/2$."""
        return self.thresholded(self.penalty)

    @lasso.mistake(title="Shrank past zero", sometimes=True)
    def crossed_zero(self) -> Slopes:
        """You shrank a slope past zero. The lasso stops at zero."""
        return self.each(lambda sxy: (sxy - sign(sxy) * self.half_penalty) / self.sxx)

    @part(
        r"Find the least $\lambda$ at which the lasso leaves only the intercept.",
        rule=(_LASSO, _LASSO_SLOPE),
        title=r"the $\lambda$ that removes every slope",
        boundary=True,
        possible=NOT_NEGATIVE,
    )
    def emptying_penalty(self) -> Number:
        r"""A slope is zero once $\lambda/2$ reaches the size of its $S_{xy}$.
        $$\lambda = << arithmetic("emptying_penalty") >>$$"""
        return 2 * self.strongest

    @step
    def strongest(self) -> Number:
        return max(map(absolute, entries(self.cross)))

    @emptying_penalty.mistake(title=r"Used $\lambda$ for $\lambda/2$", name="threshold-lambda")
    def not_doubled(self) -> Number:
        r"""You compared $|S_{xy}|$ with $\lambda$. The lasso takes off only $\lambda/2$."""
        return self.strongest


class OnePredictor(Estimate):
    form = "single"
    goals = ("ridge", "lasso")
    legend = """`sxx` is a centered predictor's sum of squares, `sxy` its sum of products with the
        response, and `penalty` is λ. For orthogonal predictors that share one `sxx`, `products`
        lists each one's sum of products."""
    stem = r"""<< story.analyst >> regresses << story.response >> on one centered risk score $x$,
        with slope $\beta$ and an intercept that is not penalized. The data give
        $S_{xx} = \sum x_i^2 = << sxx >>$ and $S_{xy} = \sum x_i y_i = << sxy >>$. The criteria
        are as ISLR writes them."""
    noun = "estimate of the slope"

    sxy: Number

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        sxx, penalty = _draw_scale(rng, options)
        sxy = _draw_product(rng, options, sxx, penalty, dropped=rng.chance(1, 5))
        return cls(sxx=sxx, penalty=penalty, sxy=sxy)

    def each(self, slope: Callable[[Number], Number]) -> Number:
        return slope(self.sxy)


class Orthogonal(Estimate):
    form = "orthogonal"
    # The vectors make poor lone questions: the commonest entries among the options give the key.
    goals = ("lasso_norm", "emptying_penalty")
    stem = r"""<< story.analyst >> regresses << story.response >> on << in_words(len(products)) >>
        centered, uncorrelated risk scores, with slopes $\beta_j$ and an intercept that is not
        penalized. Each score $x$ has $S_{xx} = \sum x_i^2 = << sxx >>$. In order, the values of
        $S_{xy} = \sum x_i y_i$ are $<< products >>$. The criteria are as ISLR writes them."""
    noun = "estimates of the slopes, in order,"

    products: Vector = given(length=(1, MOST_VALUES))

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        sxx, penalty = _draw_scale(rng, options)
        dropped = rng.sample((True, False, False), 3)
        products = Vector(_draw_product(rng, options, sxx, penalty, each) for each in dropped)
        return cls(sxx=sxx, penalty=penalty, products=products)

    def each(self, slope: Callable[[Number], Number]) -> Vector:
        return self.products.map(slope)

    @part(
        r"Find $\sum |\hat\beta_j|$ for the lasso's slopes when $\lambda = << penalty >>$.",
        title="the size of the lasso's slopes",
        possible=NOT_NEGATIVE,
    )
    def lasso_norm(self) -> Number:
        """Add the absolute values of the lasso's slopes.
        $$<< arithmetic("lasso_norm") >>$$"""
        return sum_of_sizes(self.lasso)
