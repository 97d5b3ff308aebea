import re
from decimal import Decimal
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from importers.question import PNG, Question, plain_decimal, sources

_FILE = "{http://www.blackboard.com/content-packaging/}file"


def read(path):
    with ZipFile(path) as package:
        files = {name: package.read(name) for name in package.namelist()}
    assert files[".bb-package-info"].strip() == b"cx.package.info.version=6.0"
    pools = []
    for resource in fromstring(files["imsmanifest.xml"]).iter("resource"):
        assert resource.get("type") == "assessment/x-bb-qti-pool"
        pools.append(list(map(_question, fromstring(files[resource.get(_FILE)]).iter("item"))))
    for source in sources("".join(q.stem + q.solution for pool in pools for q in pool)):
        xid = re.fullmatch(r"@X@EmbeddedFile.requestUrlStub@X@bbcswebdav/xid-(\d+_1)", source)[1]
        [name] = [name for name in files if name.endswith(f"__xid-{xid}.png")]
        assert files[name].startswith(PNG)
        assert fromstring(files[f"{name}.xml"]).findtext(".//identifier").startswith(f"{xid}#")
    return pools


def _html(node):
    return node.findtext(".//mat_formattedtext[@type='HTML']")


def _question(item):
    labels = item.findall(".//render_choice[@shuffle='No']//response_label")
    assert item.findtext(".//bbmd_questiontype") == ("Multiple Choice" if labels else "Numeric")
    feedback = {node.get("ident"): _html(node) for node in item.findall("itemfeedback")}
    [right] = item.findall(".//displayfeedback[@linkrefid='correct']/../conditionvar")

    def mark(responses):
        if labels:
            ident = labels[responses[0]].get("ident")
            return ident == right.findtext("varequal"), feedback[ident]
        low, high = (plain_decimal(right.findtext(end)) for end in ("vargte", "varlte"))
        return low <= Decimal(*responses) <= high, feedback["incorrect"]

    stem = _html(item.find(".//flow[@class='QUESTION_BLOCK']"))
    options = [list(map(_html, labels)) or None]
    points = Decimal(item.findtext(".//qmd_absolutescore_max"))
    return Question(
        item.findtext(".//bbmd_asi_object_id"), stem, options, points, feedback["correct"], mark
    )
