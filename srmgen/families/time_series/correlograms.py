"""Reading a correlogram."""

from typing import Literal, Self

from srmgen.authoring import (
    MOST_OBSERVATIONS,
    MOST_VALUES,
    NO_SERIES,
    SIGNED_UNIT,
    Choice,
    Family,
    Number,
    Options,
    Rng,
    Rule,
    Story,
    Vector,
    fraction,
    given,
    letter_of,
    part,
    step,
)
from srmgen.families.time_series import rules
from srmgen.families.time_series.autocorrelation import could_occur
from srmgen.families.time_series.common import LEVEL, MAX_LEAD, SHORT, ar1_path, draw_level
from srmgen.families.time_series.figures import correlogram

_SHAPES = Rule(
    "Correlograms",
    """white noise has no large spike. Those of an AR(1) series shrink geometrically, and alternate
    if its slope is negative. A random walk's stay near 1 and fall slowly. Seasons give spikes at
    multiples of the cycle""",
)
# For each model, its option and what gives it away.
_MODELS = {
    "noise": ("White noise", "Every spike is inside the dashed lines."),
    "positive": (
        "A stationary AR(1) model with a positive slope",
        "The spikes start positive and soon fade, each about the same share of the one before.",
    ),
    "negative": (
        "A stationary AR(1) model with a negative slope",
        "The spikes start negative, and alternate in sign as they fade.",
    ),
    "walk": ("A random walk", "The spikes start near 1, and fall slowly and almost in a line."),
    "seasonal": (
        "A seasonal autoregression",
        "The large spikes are evenly spaced, with little between them.",
    ),
}
_LAGS = range(1, 13)


def _pick(model: str) -> Choice:
    return letter_of(model, _MODELS)


class Correlogram(Family):
    id = "ts-correlogram"
    title = "Reading a correlogram"
    topic = "time-series"
    calculator = True
    prose_helpers = (correlogram,)
    legend = """`autocorrelations` are those at lags 1, 2, ... of `n` values from the `process`
        `noise`, `positive`, `negative`, `walk` or `seasonal`. Or give the `slope` and `average` of
        an AR(1) model, the `last` value, and the `lead` of a forecast."""

    story: Story = NO_SERIES


class WhichModel(Correlogram):
    form = "model"
    models = _MODELS
    syllabus = ("Frees 8.1", "Frees 8.2", "Frees 9.3")
    stem = """<< story.tracking >> The figure shows the sample autocorrelations of << n >>
        observations, with dashed lines two standard errors from zero.
        << correlogram(autocorrelations, 2 / n**0.5) >>"""
    trap = "Judging by the first spike alone. How the spikes fade is what tells the models apart."

    autocorrelations: Vector = given(length=(3, MOST_VALUES), above=-1, below=1, rational=True)
    n: int = given(least=5, most=MOST_OBSERVATIONS)
    process: Literal["noise", "positive", "negative", "walk", "seasonal"]

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        process = rng.choice(list(_MODELS))
        base, r = 4 if options.story.subject == "quarter" else 12, rng.randint(50, 72) / 100
        fall, wobble = rng.randint(20, 35) / 1000, {"noise": 12, "walk": 0}.get(process, 4)
        lags = _LAGS if base == 4 else range(1, 2 * base + 1)
        shape = {
            "noise": [0.0 for _ in lags],
            "positive": [r**k for k in lags],
            "negative": [(-r) ** k for k in lags],
            "walk": [1 - fall * k for k in lags],
            "seasonal": [0 if k % base else r ** (k // base) for k in lags],
        }[process]
        drawn = Vector(round(1000 * each) + 10 * rng.randint(-wobble, wobble) for each in shape)
        return cls(autocorrelations=drawn / 1000, n=rng.randrange(96, 145, 12), process=process)

    def is_degenerate(self) -> bool:
        # A fixed n can bring the dashed lines nearer than the drawn spikes.
        is_crossed = any(r**2 * self.n >= 4 for r in self.autocorrelations)
        return (self.process == "noise" and is_crossed) or not could_occur(self.autocorrelations)

    @part(
        "Which model does the correlogram suggest?",
        options=lambda self: [option for option, _ in _MODELS.values()],
        rule=_SHAPES,
        demand="one-step",
    )
    def model(self) -> Choice:
        """<< models[process][1] >>"""
        return _pick(self.process)

    @model.mistake(title="Misjudged how fast it fades")
    def speed_of_decay(self) -> Choice | None:
        """A stationary AR(1) series soon forgets its past. A random walk's spikes stay large."""
        other = {"walk": "positive", "positive": "walk"}.get(self.process)
        return _pick(other) if other else None

    @model.mistake(title="Took alternating signs for seasons")
    def alternation_as_seasons(self) -> Choice | None:
        """Signs that flip at every lag come from a negative slope, not from the calendar."""
        return _pick("seasonal") if self.process == "negative" else None

    @model.mistake(title="Looked only at the first lags")
    def first_lags_only(self) -> Choice | None:
        """The first spikes are small, but white noise has no large one at any lag."""
        return _pick("noise") if self.process == "seasonal" else None

    @model.mistake(title="Read a pattern into small spikes")
    def chance_as_pattern(self) -> Choice | None:
        """Spikes inside the dashed lines are no more than chance would give."""
        other = "positive" if self.autocorrelations[0] > 0 else "negative"
        return _pick(other) if self.process == "noise" else None


class ToForecast(Correlogram):
    form = "forecast"
    syllabus = ("Frees 8.2", "Frees 8.4")
    stem = """<< story.tracking >> The series follows an AR(1) model with mean $<< average >>$. The
        figure shows the model's autocorrelations, of which the first lies on a grid line.
        << correlogram(spikes) >> The latest value is $y_T = << last >>$."""
    trap = (
        "Applying the slope to the latest value itself. It applies to the distance from the mean."
    )

    slope: Number = given(among=[fraction(k, 5) for k in range(-4, 5) if k])
    average: Number = given(**SHORT)
    last: Number = given(**SHORT)
    lead: int = given(1, least=1, most=MAX_LEAD)

    @classmethod
    def draw(cls, rng: Rng, options: Options) -> Self:
        average = draw_level(rng, options)
        return cls(
            slope=fraction(rng.choice((-4, -3, 2, 3, 4)), 5),
            average=average,
            last=average + rng.randint(8, 20) * rng.nonzero(1),
            lead=3 if options.hard else 2,
        )

    @step
    def spikes(self) -> Vector:
        return Vector(self.slope**k for k in _LAGS)

    @part(
        r"Find the model's slope $\beta_1$.",
        title="the slope",
        possible=SIGNED_UNIT,
        rule=rules.AR1_AUTOCORRELATION,
    )
    def first_spike(self) -> Number:
        r"""Read the spike at lag 1: $\beta_1 = << slope >>$."""
        return self.slope

    @part(
        "Find the forecast of $y_{T+<< lead >>}$.",
        points=2,
        possible=LEVEL,
        rule=(rules.AR1_MEAN, rules.AR1_FORECAST),
    )
    def forecast(self) -> Number:
        r"""The intercept is $\mu (1 - \beta_1)$, so each step multiplies the distance from the mean
        by the slope. $$\hat y_{T+<< lead >>} = << arithmetic("forecast") >>$$"""
        return self.average + self.first_spike**self.lead * (self.last - self.average)

    @forecast.mistake(title="Went only one step ahead")
    def one_step_only(self) -> Number:
        """You stopped after one step. Apply the slope once for each step ahead."""
        return self.average + self.first_spike * (self.last - self.average)

    @forecast.mistake(title="Took the mean for the intercept")
    def mean_as_intercept(self) -> Number:
        """You used the mean as the intercept, which is the mean times one minus the slope."""
        return ar1_path(self.average, self.first_spike, self.last, self.lead)[-1]
