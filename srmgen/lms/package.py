"""A system, and the pools that are to be written in its format."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import markupsafe

from srmgen.assignment.bank import Bank
from srmgen.exact.numbers import MAX_PLACES
from srmgen.lms.forms import Blanks
from srmgen.lms.items import Item, Pool
from srmgen.lms.markup import Embedded
from srmgen.render.templates import Templates

_IMAGE = re.compile(r'(?<=<img src=")\w+\.png')


@dataclass(frozen=True)
class System:
    name: str  # also that of its folder of templates
    file: str
    blanks: Blanks
    markup: type[Embedded]
    write: Callable[["Package"], dict[str, bytes]]  # `file`, and any others that go beside it
    how_to_import: tuple[str, ...]
    most_places: int = MAX_PLACES


class Package:
    def __init__(
        self, system: System, bank: Bank, code: str, pools: list[Pool], overrides: Path | None
    ) -> None:
        self.system, self.title, self.code, self.pools = system, bank.title, code, pools
        self._markup = system.markup()
        self._templates = Templates([system.name, "lms"], self._markup, overrides, autoescape=True)
        self._templates.environment.globals.update(
            title=bank.title,
            instructions=bank.instructions,
            code=code,
            id=f"srmgen_{code}",
            pools=pools,
            points=sum(pool.points for pool in pools),
            images=self.images,
            images_in=images_in,
        )

    @property
    def items(self) -> Iterator[Item]:
        return (item for pool in self.pools for item in pool.items)

    @property
    def images(self) -> dict[str, bytes]:
        """Those of everything filled so far."""
        return self._markup.images

    def add_filters(self, **filters: Callable[[Any], str]) -> None:
        """Each gives finished markup."""
        for name, change in filters.items():
            self._templates.environment.filters[name] = lambda text, change=change: (
                markupsafe.Markup(change(text))
            )

    def link_images(self, source_of: Callable[[str], str]) -> None:
        """Define the filter `linked`, which points the images of some HTML to their files."""
        self.add_filters(linked=lambda html: _IMAGE.sub(lambda name: source_of(name[0]), html))

    def fill(self, template: str, **values: Any) -> bytes:
        return self._templates.fill(template, values).encode()


def images_in(html: str) -> list[str]:
    return list(dict.fromkeys(_IMAGE.findall(html)))
