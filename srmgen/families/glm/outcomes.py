"""Responses with several categories, by line of business."""

from typing import NamedTuple


class Setting(NamedTuple):
    subject: str
    response: str
    categories: tuple[str, ...]  # a response with three has the first three
    predictor: str  # from about 25 to 65


UNORDERED = {
    "life": Setting(
        "customer",
        "type of life insurance bought",
        ("term", "whole life", "universal", "variable"),
        "age in years",
    ),
    "health": Setting(
        "employee",
        "health plan chosen",
        ("HMO", "PPO", "high-deductible", "indemnity"),
        r"salary in thousands of dollars",
    ),
    "auto": Setting(
        "auto claim",
        "cause of loss",
        ("collision", "theft", "weather", "vandalism"),
        r"vehicle value in thousands of dollars",
    ),
}
ORDERED = {
    "life": Setting(
        "applicant",
        "underwriting class",
        ("preferred", "standard", "substandard", "declined"),
        "age in years",
    ),
    "health": Setting(
        "member", "level of medical use", ("low", "medium", "high", "extreme"), "age in years"
    ),
    "auto": Setting(
        "auto claim",
        "severity of injury",
        ("minor", "moderate", "serious", "critical"),
        "speed at impact in mph",
    ),
}
