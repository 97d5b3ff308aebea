"""Share a problem's points among its parts."""

from collections.abc import Mapping
from decimal import Decimal

from srmgen.errors import unknown
from srmgen.problem import Family

_GRIDS = tuple(map(Decimal, ("1", "0.5", "0.25", "0.1", "0.01")))


def part_points(
    problem: Family, wanted: Decimal | Mapping[str, Decimal] | None
) -> dict[str, Decimal]:
    """The family's own points, a total shared out in their proportions, or points by part name."""
    weights = {name: Decimal(problem.parts[name].points) for name in problem.keys}
    if wanted is None:
        return weights
    if not isinstance(wanted, Decimal):
        return {name: wanted.get(name, weight) for name, weight in weights.items()}
    # On the coarsest grid that leaves no part empty, top up whichever part is furthest short.
    grid = next((g for g in _GRIDS if wanted % g == 0 and wanted / g >= len(weights)), _GRIDS[-1])
    shares = dict.fromkeys(weights, grid if wanted >= grid * len(weights) else Decimal(0))
    ideal = {name: wanted * weight / sum(weights.values()) for name, weight in weights.items()}
    while (left := wanted - sum(shares.values())) > 0:
        neediest = max(reversed(shares), key=lambda name: ideal[name] - shares[name])
        shortfall = ideal[neediest] - shares[neediest]
        shares[neediest] += min(left, max(grid, shortfall // grid * grid))
    return shares


def require_known_parts(forms: tuple[type[Family], ...], names: Mapping[str, Decimal]) -> None:
    known = {name: None for form in forms for name, part in form.parts.items() if part.prompt}
    for name in names:
        if name not in known:
            raise unknown("part", name, known)


def tidy_points(points: Decimal) -> Decimal:
    """To at most six places, and without trailing zeros."""
    return Decimal(f"{round(points, 6).normalize():f}")


def points_text(points: Decimal) -> str:
    return str(tidy_points(points))
