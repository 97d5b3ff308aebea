"""Actuarial settings for a problem, each with six variables of plausible size."""

from dataclasses import dataclass
from typing import NamedTuple

from srmgen.errors import unknown


class Variable(NamedTuple):
    name: str
    unit: str = ""
    typical: int = 50
    spread: int = 10  # the largest plausible standard deviation

    @property
    def heading(self) -> str:
        return self.name[0].upper() + self.name[1:] + (f" ({self.unit})" if self.unit else "")


@dataclass(frozen=True, eq=False)
class Story:
    """Who measures what. A problem with p variables uses the first p."""

    name: str
    analyst: str
    subject: str
    subjects: str
    variables: tuple[Variable, ...]

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def named(name: str) -> "Story":
        stories = {story.name: story for story in (*STORIES, NO_STORY)}
        if name not in stories:
            raise unknown("story", name, stories)
        return stories[name]


def _story(name: str, analyst: str, subjects: str, *variables: tuple[str, str, int, int]) -> Story:
    one, many = subjects.split("/")
    return Story(name, analyst, one, many, tuple(Variable(*variable) for variable in variables))


_THOUSANDS = r"\$ thousands"
_MILLIONS = r"\$ millions"

NO_STORY = Story(
    "none",
    "An analyst",
    "observation",
    "observations",
    tuple(Variable(f"variable {number}") for number in range(1, 9)),
)

STORIES = (
    _story(
        "auto",
        "An auto insurer",
        "driver/drivers",
        ("age", "years", 48, 10),
        ("vehicle value", _THOUSANDS, 32, 8),
        ("daily distance", "miles", 38, 12),
        ("monthly premium", r"\$", 130, 20),
        ("telematics score", "", 66, 10),
        ("vehicle age", "months", 70, 20),
    ),
    _story(
        "life",
        "A life underwriter",
        "applicant/applicants",
        ("systolic pressure", "mmHg", 124, 12),
        ("weight", "kg", 80, 12),
        ("resting pulse", "beats a minute", 72, 10),
        ("cholesterol", "mg/dL", 190, 20),
        ("age", "years", 48, 10),
        ("waist", "cm", 92, 10),
    ),
    _story(
        "home",
        "A homeowners insurer",
        "house/houses",
        ("building age", "years", 42, 12),
        ("contents cover", _THOUSANDS, 90, 20),
        ("floor area", "square meters", 170, 20),
        ("monthly premium", r"\$", 140, 20),
        ("wildfire score", "", 44, 12),
        ("roof age", "months", 110, 20),
    ),
    _story(
        "health",
        "A health actuary",
        "employer group/employer groups",
        ("average member age", "years", 42, 5),
        ("hospital admissions", "per 1,000 members", 62, 12),
        ("emergency visits", "per 1,000 members", 180, 20),
        ("monthly drug cost", r"\$ per member", 115, 20),
        ("loss ratio", "%", 82, 8),
        ("plan participation", "%", 66, 8),
    ),
    _story(
        "pension",
        "A pension consultant",
        "plan/plans",
        ("funded ratio", "%", 88, 12),
        ("equity allocation", "%", 50, 10),
        ("retired share", "% of members", 38, 10),
        ("average salary", _THOUSANDS, 72, 12),
        ("plan assets", _MILLIONS, 140, 20),
        ("average active age", "years", 45, 4),
    ),
    _story(
        "solvency",
        "A state regulator",
        "insurer/insurers",
        ("loss ratio", "%", 68, 10),
        ("expense ratio", "%", 30, 5),
        ("bond allocation", "%", 64, 8),
        ("surplus", _MILLIONS, 150, 20),
        ("ceded share", "% of premium", 32, 8),
        ("written premium", _MILLIONS, 180, 20),
    ),
    _story(
        "fleet",
        "A commercial auto underwriter",
        "fleet/fleets",
        ("fleet size", "trucks", 45, 12),
        ("yearly distance", "thousand miles a truck", 70, 15),
        ("average driver age", "years", 45, 5),
        ("average claim", _THOUSANDS, 36, 10),
        ("driver turnover", "%", 42, 12),
        ("average truck age", "months", 64, 15),
    ),
    _story(
        "workers",
        "A workers compensation actuary",
        "claim/claims",
        ("medical cost", _THOUSANDS, 36, 10),
        ("time off work", "days", 60, 20),
        ("wage benefits", _THOUSANDS, 30, 8),
        ("claimant age", "years", 45, 10),
        ("time to close", "weeks", 56, 15),
        ("hourly wage", r"\$", 34, 6),
    ),
    _story(
        "annuity",
        "An annuity provider",
        "contract/contracts",
        ("account value", _THOUSANDS, 120, 20),
        ("owner age", "years", 66, 6),
        ("time in force", "months", 72, 20),
        ("equity allocation", "%", 52, 12),
        ("guaranteed benefit", _THOUSANDS, 135, 20),
        ("monthly fee", r"\$", 150, 20),
    ),
    _story(
        "catastrophe",
        "A property reinsurer",
        "storm/storms",
        ("peak wind", "mph", 105, 15),
        ("insured loss", _MILLIONS, 85, 20),
        ("storm radius", "miles", 110, 20),
        ("duration", "hours", 40, 10),
        ("rainfall", "cm", 30, 8),
        ("claims filed", "hundreds", 75, 20),
    ),
    _story(
        "agency",
        "A pricing team",
        "agency/agencies",
        ("loss ratio", "%", 64, 10),
        ("new policies", "a month", 46, 12),
        ("quote conversion", "%", 32, 6),
        ("average monthly premium", r"\$", 125, 15),
        ("bundled share", "% of customers", 44, 10),
        ("yearly commission", _THOUSANDS, 160, 20),
    ),
    _story(
        "crop",
        "A crop insurer",
        "farm/farms",
        ("corn yield", "bushels an acre", 170, 20),
        ("season rainfall", "cm", 58, 12),
        ("soybean yield", "bushels an acre", 52, 8),
        ("hot days", "a season", 32, 8),
        ("planted area", "hectares", 180, 20),
        ("irrigated share", "%", 40, 12),
    ),
)
