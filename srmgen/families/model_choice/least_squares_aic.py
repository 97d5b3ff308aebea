"""ISLR's AIC, from a table in which the full model's error variance has to be found."""

from typing import Self, TypeAlias

from srmgen.authoring import (
    LETTERS,
    MOST_VALUES,
    NO_STORY,
    NOT_NEGATIVE,
    Choice,
    Family,
    Number,
    Options,
    Possible,
    Rng,
    Story,
    Vector,
    at_one_precision,
    fixed_number,
    fraction,
    given,
    numbered_table,
    part,
    require,
    rounded,
    smallest,
    sqrt,
    step,
)
from srmgen.families.model_choice.common import (
    COUNTED_INTERCEPT,
    MOST_PREDICTORS,
    UNDOUBLED,
    require_sample,
)
from srmgen.families.model_choice.rules import FULL_VARIANCE, ISLR_CP

Verdict: TypeAlias = tuple[Number, int]  # an AIC as it prints, and the number of its model

_OWN = "You used each model's own residual standard error. Use the full model's for them all."
_UNSQUARED = "You used the residual standard error itself. The variance is its square."
_FROM_RSS = "You worked the variance from the full model's RSS, which is as good."


def _by_model(rows: dict[str, list[str]]) -> str:
    cells = {label: [f"${text}$" for text in row] for label, row in rows.items()}
    return numbered_table("Model", cells)


def _verdicts(scores: Vector) -> list[Verdict]:
    return [(rounded(score, 2), model) for model, score in enumerate(scores, 1)]


class FromResidualErrors(Family):
    id = "lm-least-squares-aic"
    title = "The AIC of least squares fits"
    topic = "linear"
    syllabus = ("ISLR 6.1.3",)
    calculator = True
    goals = ("least_aic", "verdict")
    legend = """Models with these `counts` of predictors, the last being the full one, have residual
        sums of squares `rss` and residual standard errors `errors`, on `n` observations."""
    stem = """<< story.analyst >> compares linear models for << story.response >>, each with an
        intercept, fitted to $n = << n >>$ << story.subjects >>. The table describes the fits.
        << fits >> Model << len(counts) >> has all the available predictors. The criterion is the
        AIC for least squares, as in ISLR's second edition."""
    trap = """Giving each model its own estimate of the error variance. The full model's serves for
        all of them."""

    story: Story = NO_STORY
    n: int
    counts: Vector = given(length=(1, MOST_VALUES), least=0, most=MOST_PREDICTORS, places=0)
    rss: Vector = given(length="counts", above=0)
    errors: Vector = given(length="counts", above=0)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        n, spread = rng.randint(20, 44), options.story.outcome.spread
        counts = sorted(rng.sample(range(1, 9), 3))
        s = rng.randint(max(6, spread // 2), max(9, spread))
        s += fraction(rng.randint(1, 9) if options.hard else 0, 10)
        rss = [s**2 * (n - counts[2] - 1)]
        for dropped in (counts[2] - counts[1], counts[1] - counts[0]):
            # AIC charges 2 variances for a predictor, so each gains more or less than that.
            gain = fraction(rng.choice((rng.randint(3, 16), rng.randint(24, 45))), 10)
            rss.insert(0, rounded(rss[0] + dropped * gain * s**2, 0))
        errors = Vector(rounded(sqrt(r / (n - d - 1)), 2) for r, d in zip(rss, counts, strict=True))
        return cls(n=n, counts=Vector(counts), rss=Vector(rss), errors=errors)

    def validate(self) -> None:
        require(max(self.counts) == self.counts[-1], "counts: put the full model last.")
        require_sample(self.n, int(self.counts[-1]))

    def is_degenerate(self) -> bool:
        others = (value for value, model in self.offered if (value, model) != self.right)
        is_given_away = len({model for _, model in self.offered}) < 2
        return is_given_away or any(abs(v - self.least_aic) < fraction(1, 10) for v in others)

    @step
    def fits(self) -> str:
        rows = {"Predictors": self.counts, "RSS": self.rss, "Residual standard error": self.errors}
        return _by_model({label: at_one_precision(row) for label, row in rows.items()})

    def scores(self, variance: Number | Vector, extra: int = 0, charge: int = 2) -> Vector:
        return (self.rss + (self.counts + extra) * variance * charge) / self.n

    @part(
        "Find the estimate of the error variance that the AIC uses.",
        title="the error variance",
        possible=NOT_NEGATIVE,
        rule=FULL_VARIANCE,
    )
    def variance(self) -> Number:
        r"""Square the full model's residual standard error.
        $$\hat\sigma^2 = << arithmetic("variance") >>$$"""
        return self.errors[-1] ** 2

    @variance.convention(_FROM_RSS, is_right=True)
    def from_rss(self) -> Number:
        return self.mean_square

    @step
    def mean_square(self) -> Number:
        return self.rss[-1] / (self.n - self.counts[-1] - 1)

    @variance.mistake(_UNSQUARED, title="Did not square $s$")
    def unsquared_s(self) -> Number:
        return self.errors[-1]

    @step
    def aics(self) -> Vector:
        return self.scores(self.variance)

    @step
    def best(self) -> int:
        return smallest(self.aics)

    @step
    def slips(self) -> dict[str, Vector]:
        """Every model's AIC after each mistake."""
        return {
            "own": self.scores(self.errors * self.errors),
            "unsquared": self.scores(self.errors[-1]),
            "intercept": self.scores(self.errors[-1] ** 2, extra=1),
            "undoubled": self.scores(self.errors[-1] ** 2, charge=1),
        }

    @step
    def aic_table(self) -> str:
        aics = [fixed_number(aic, 4) for aic in self.aics]
        return _by_model({"Predictors": at_one_precision(self.counts), "AIC": aics})

    @part(
        "Find the AIC of the model that the criterion chooses.",
        title="the least AIC",
        points=2,
        possible=lambda self: Possible(0, spread=float(self.variance) / 5),
        rule=ISLR_CP,
        demand="compare",
    )
    def least_aic(self) -> Number:
        """Work out the AIC of every model, and take the least. << aic_table >> For Model
        << best + 1 >>: $$<< arithmetic("(rss[best] + 2 * (counts[best] * variance)) / n") >>$$"""
        return self.aics[self.best]

    @least_aic.convention(_FROM_RSS, is_right=True)
    def least_from_rss(self) -> Number:
        return min(self.scores(self.mean_square))

    @least_aic.mistake(_OWN, title="Used each model's own variance", sometimes=True)
    def own_variance(self) -> Number:
        return min(self.slips["own"])

    @least_aic.mistake(COUNTED_INTERCEPT, title="Counted the intercept")
    def counted_intercept(self) -> Number:
        return min(self.slips["intercept"])

    @least_aic.mistake(UNDOUBLED, title="Halved the penalty")
    def undoubled(self) -> Number:
        return min(self.slips["undoubled"])

    @step
    def right(self) -> Verdict:
        return min(_verdicts(self.scores(self.errors[-1] ** 2)))

    @step
    def offered(self) -> list[Verdict]:
        """Five neighboring verdicts, right or slipped, among which n places the key."""
        ways = (self.scores(self.errors[-1] ** 2), *self.slips.values())
        pool = sorted({verdict for scores in ways for verdict in _verdicts(scores)})
        first = max(0, min(pool.index(self.right) - self.n % 5, len(pool) - 5))
        return pool[first : first + 5] if len(pool) >= 5 else []

    def letters(self, verdicts: list[Verdict]) -> list[Choice]:
        offered = enumerate(self.offered)
        return [Choice.at(k, LETTERS) for k, v in offered if v in verdicts and v != self.right]

    @part(
        "Which model does the AIC choose, and with what value?",
        title="the chosen model and its AIC",
        options=lambda self: [
            f"Model {k}, with an AIC of ${fixed_number(aic, 2)}$" for aic, k in self.offered
        ],
        rule=(FULL_VARIANCE, ISLR_CP),
        only_alone=True,
        demand="compare",
    )
    def verdict(self) -> Choice | None:
        r"""With $\hat\sigma^2 = << errors[-1] >>^2$ for every model, the least AIC is that of Model
        << right[1] >>. << aic_table >>"""
        return Choice.at(self.offered.index(self.right), LETTERS) if self.offered else None

    @verdict.mistake(
        _OWN, title="Used each model's own variance", name="own-variance", sometimes=True
    )
    def verdict_with_own(self) -> list[Choice]:
        return self.letters(_verdicts(self.slips["own"])[:-1])

    @verdict.mistake(
        COUNTED_INTERCEPT, title="Counted the intercept", name="counted-intercept", sometimes=True
    )
    def verdict_with_intercept(self) -> list[Choice]:
        return self.letters(_verdicts(self.slips["intercept"]))

    @verdict.mistake(UNDOUBLED, title="Halved the penalty", name="undoubled", sometimes=True)
    def verdict_undoubled(self) -> list[Choice]:
        return self.letters(_verdicts(self.slips["undoubled"]))

    @verdict.mistake(_UNSQUARED, title="Did not square $s$", name="unsquared-s", sometimes=True)
    def verdict_unsquared(self) -> list[Choice]:
        return self.letters(_verdicts(self.slips["unsquared"]))
