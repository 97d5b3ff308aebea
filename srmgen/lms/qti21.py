"""QTI 2.1."""

from srmgen.files.writing import zip_bytes
from srmgen.lms.markup import Strict
from srmgen.lms.package import Package, System


def _write(package: Package) -> dict[str, bytes]:
    files = {f"{item.id}.xml": item.text.encode() for item in package.items}
    files["test.xml"] = package.fill("qti21-test.xml")
    files["imsmanifest.xml"] = package.fill("qti21-manifest.xml", items=package.items)
    return {SYSTEM.file: zip_bytes(files | package.images)}


SYSTEM = System(
    "qti21",
    "qti21.zip",
    "several",
    Strict,
    "qti21-item.xml",
    _write,
    (
        "Import it as a QTI 2.1 test. It draws one variant from each section.",
        "For Canvas, Moodle, Blackboard or Brightspace, export to that system instead.",
    ),
)
