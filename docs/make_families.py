"""Write docs/families.md from the families themselves.

python docs/make_families.py
"""

from pathlib import Path

import srmgen

PAGE = Path(__file__).with_name("families.md")
INTRODUCTION = """\
# Families

`srmgen solve FAMILY` draws and works a problem; `--seed`, `--variables`, `--difficulty` and
`--form` narrow the draw. With `NAME=VALUE` givens it works yours, and their names choose the form.

| Given | Meaning |
|---|---|
| `mean`, `sd`, `variance` | Training statistics, one for each variable |
| `x`, `z` | Raw values; centered or standardized values. A matrix in `pca-score-matrix` |
| `direction`, `directions` | A unit vector; a list of them, one for each component |
| `w` | A direction of any length |
| `score`, `scores` | A score; all scores but the last |
| `length`, `angle` | The length of `z`; its angle to the direction, a multiple of 15 degrees |
| `matrix` | `covariance` or `correlation` |
| `component`, `row`, `column`, `variable` | Which one is asked about, counting from 1 |
| `change` | A change in the raw value of `variable` |
| `n`, `variables`, `kept` | Counts of observations, variables and kept components |
| `training`, `others` | The training rows; other new rows that arrive with `x` |
| `first`, `second` | The two vectors of each candidate pair, a row for each pair |

Every family also takes a [`story`](banks.md#your-own-numbers). A loading is an entry of a unit
direction. Directions are always printed, so the sign of a score is fixed.
"""


def _names(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names if name and name != "story")


def page_text() -> str:
    sections = [INTRODUCTION]
    for family in srmgen.list_families():
        sizes = family["variables"]
        rows = "".join(
            f"| {_names([form['name']])} | {_names(form['givens'])} | {_names(form['optional'])} "
            f"| {_names(form['parts'])} |\n"
            for form in family["forms"]
        )
        sections.append(
            f"## `{family['id']}`\n\n{family['title'].rstrip('?')}. Drawn with {sizes[0]} to "
            f"{sizes[-1]} variables.\n\n| Form | Givens | Optional | Parts |\n|---|---|---|---|\n"
            f"{rows}\nMistakes: {_names(family['mistakes'])}.\n"
        )
    return "\n".join(sections)


if __name__ == "__main__":
    PAGE.write_text(page_text(), encoding="utf-8")
