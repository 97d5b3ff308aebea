"""A Blackboard package of pools."""

from srmgen.files.writing import zip_bytes
from srmgen.lms.markup import Embedded
from srmgen.lms.package import Package, System

_FIRST_ID = 1_000_001


def _write(package: Package) -> dict[str, bytes]:
    xids: dict[str, int] = {}

    def source_of(name: str) -> str:
        xid = xids.setdefault(name, _FIRST_ID + len(xids))
        return f"@X@EmbeddedFile.requestUrlStub@X@bbcswebdav/xid-{xid}_1"

    package.link_images(source_of)
    files = {
        f"res{pool.number:05}.dat": package.fill("blackboard-pool.xml", pool=pool)
        for pool in package.pools
    }
    files["imsmanifest.xml"] = package.fill("blackboard-manifest.xml")
    files[".bb-package-info"] = b"cx.package.info.version=6.0\n"
    for name, xid in xids.items():
        path = f"csfiles/home_dir/{name.removesuffix('.png')}__xid-{xid}_1.png"
        files[path] = package.images[name]
        files[f"{path}.xml"] = package.fill("blackboard-file.xml", name=name, xid=xid)
    return {SYSTEM.file: zip_bytes(files)}


SYSTEM = System(
    "blackboard",
    "blackboard.zip",
    "one",
    Embedded,
    _write,
    (
        "Import it under Question Banks (Ultra), or Tests, Surveys and Pools > Pools (Original).",
        "In a test, add a question pool (Ultra) or random block (Original) of one question from "
        "each, and set its points.",
    ),
)
