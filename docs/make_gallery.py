"""Write docs/gallery.md and its figures from the families themselves.

python docs/make_gallery.py
"""

import re
from base64 import b64decode
from pathlib import Path

import srmgen

PAGE = Path(__file__).with_name("gallery.md")
IMAGE = re.compile(r"\]\(data:image/svg\+xml;base64,([^)]+)\)")
INTRODUCTION = """\
# Gallery

One drawn problem from each form of each [family](families.md), as `srmgen solve FAMILY --seed 1`
gives it.
"""


def _as_paragraphs(prose: str) -> str:
    """Displayed formulas on lines of their own, which is how code hosts want them."""
    prose = re.sub(
        r"\$\$(.+?)\$\$", lambda m: f"\n\n$${' '.join(m[1].split())}$$\n\n", prose, flags=re.S
    )
    prose = re.sub(r"(?s)(```.*?```)|(?<=\n) +| +(?=\n)", lambda m: m[1] or "", prose)
    return re.sub(r"\n{3,}", "\n\n", prose).strip()


def _example(family: dict, form: str) -> str:
    variables = 2 if 2 in family["variables"] and len(family["forms"]) == 1 else None
    problem = srmgen.solve(family["id"], seed=1, form=form or None, variables=variables).as_dict()
    lines = [problem["stem"], ""]
    for part in problem["parts"]:
        options = zip("ABCDE", part.get("options", ()), strict=False)
        listed = "".join(f" ({letter}) {option['text']}." for letter, option in options)
        lines.append(f"1. {' '.join(part['prompt'].split())}{listed} Answer: `{part['decimal']}`")
    if IMAGE.search(problem["check"]):
        lines += ["", f"From the solution: {problem['check']}"]
    return _as_paragraphs("\n".join(lines))


def page_and_images() -> tuple[str, dict[str, bytes]]:
    sections, images = [INTRODUCTION], {}
    for family in srmgen.list_families():
        sections.append(f"## {family['title']}\n")
        for form in (form["name"] for form in family["forms"]):
            text = _example(family, form)
            name = f"images/gallery/{'-'.join(filter(None, (family['id'], form)))}.svg"
            if image := IMAGE.search(text):
                images[name] = b64decode(image[1])
            label = f"`{family['id']}`" + (f", form `{form}`" if form else "")
            sections.append(f"{label}\n\n{IMAGE.sub(f']({name})', text)}\n")
    return "\n".join(sections), images


if __name__ == "__main__":
    page, images = page_and_images()
    PAGE.write_text(page, encoding="utf-8")
    for name, image in images.items():
        (PAGE.parent / name).parent.mkdir(exist_ok=True)
        (PAGE.parent / name).write_bytes(image)
