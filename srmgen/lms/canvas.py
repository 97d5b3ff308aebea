"""Canvas's dialect of QTI 1.2, for Classic and New Quizzes."""

from srmgen.errors import require
from srmgen.files.writing import zip_bytes
from srmgen.lms.markup import ForMathJax
from srmgen.lms.package import Package, System

_MAX_STEM = 16_384  # Classic Quizzes replace a longer one with an error message


def _within_limit(stem: str) -> str:
    require(len(stem) <= _MAX_STEM, f"a stem has over {_MAX_STEM:,} characters, Canvas's limit.")
    return stem


def _write(package: Package) -> dict[str, bytes]:
    quiz = f"srmgen_{package.code}"
    files = {
        f"{quiz}/{quiz}.xml": package.fill("canvas-quiz.xml"),
        f"{quiz}/assessment_meta.xml": package.fill("canvas-settings.xml"),
        "imsmanifest.xml": package.fill("canvas-manifest.xml", images=package.images),
    }
    files |= {f"images/{name}": data for name, data in package.images.items()}
    return {SYSTEM.file: zip_bytes(files)}


SYSTEM = System(
    "canvas",
    "canvas.zip",
    "one",
    ForMathJax,
    "canvas-item.xml",
    _write,
    (
        "In the course's Settings, choose Import Course Content and QTI .zip file.",
        "Publish the new quiz. It draws one variant from each group.",
        "To grade with named mistakes, download the quiz's Student Analysis report.",
    ),
    image_source="%24IMS-CC-FILEBASE%24/images/{name}",
    filters={"within_limit": _within_limit},
    most_places=4,  # older Classic Quizzes round what a student types to four
)
