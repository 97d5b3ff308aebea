"""QTI 2.1."""

from srmgen.files.writing import zip_bytes
from srmgen.lms.markup import Strict
from srmgen.lms.package import Package, System, images_in


def _write(package: Package) -> dict[str, bytes]:
    files, pictures = {}, {}
    for item in package.items:
        files[f"{item.id}.xml"] = xml = package.fill("qti21-item.xml", item=item)
        pictures[item.id] = images_in(xml.decode())
    files["test.xml"] = package.fill("qti21-test.xml")
    files["imsmanifest.xml"] = package.fill("qti21-manifest.xml", pictures=pictures)
    return {SYSTEM.file: zip_bytes(files | package.images)}


SYSTEM = System(
    "qti21",
    "qti21.zip",
    "several",
    Strict,
    _write,
    (
        "Import it as a QTI 2.1 test. It draws one variant from each section.",
        "For Canvas, Moodle, Blackboard or Brightspace, export to that system instead.",
    ),
)
