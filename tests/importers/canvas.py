"""Canvas looks for fixed patterns, and never runs the scoring that the file describes."""

import re
from decimal import Decimal
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from importers.question import PNG, Question, plain_decimal, sources


def read(path):
    with ZipFile(path) as package:
        files = {name: package.read(name) for name in package.namelist()}
    manifest = fromstring(files["imsmanifest.xml"])
    listed = {file.get("href") for file in manifest.findall(".//{*}file")}
    assert listed == files.keys() - {"imsmanifest.xml"}
    quiz_file = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    quiz = fromstring(files[quiz_file]).find("{*}assessment")
    settings = fromstring(files[f"{quiz.get('ident')}/assessment_meta.xml"])
    assert settings.get("identifier") == quiz.get("ident")
    assert settings.findtext("{*}shuffle_answers") == "false"
    pools = []
    for group in quiz.findall("{*}section/{*}section"):
        assert group.findtext(".//{*}selection_number") == "1"
        points = Decimal(group.findtext(".//{*}points_per_item"))
        pools.append([_question(item, points) for item in group.findall("{*}item")])
    assert Decimal(settings.findtext("{*}points_possible")) == sum(p[0].points for p in pools)
    for source in sources("".join(q.stem + q.solution for pool in pools for q in pool)):
        assert files[source.removeprefix("%24IMS-CC-FILEBASE%24/")].startswith(PNG)
    return pools


def _question(item, points):
    [stem] = [node.text for node in item.findall("{*}presentation/{*}material/{*}mattext")]
    assert len(stem) <= 16384
    assert re.fullmatch(r"[a-z]\w+", item.get("ident"))
    feedback = {
        f.get("ident"): f.findtext(".//{*}mattext") for f in item.findall("{*}itemfeedback")
    }
    labels = item.findall(".//{*}render_choice/{*}response_label")
    conditions = item.findall(".//{*}respcondition")

    def mark_number(responses):
        # Every numeric condition is a right answer, whatever score it sets.
        ranges = [
            [c.findtext(f".//{{*}}{end}") for end in ("vargte", "varlte")] for c in conditions
        ]
        ranges = [list(map(plain_decimal, ends)) for ends in ranges if ends[0]]
        assert all(end == round(end, 4) for ends in ranges for end in ends)
        typed = round(Decimal(*responses), 4)
        return any(low <= typed <= high for low, high in ranges), feedback["general_fb"]

    def mark_choice(responses):
        ident = labels[responses[0]].get("ident")
        assert not re.search("wrong|correct|general_|_all|solution", ident, re.I)
        own = [c for c in conditions if c.findtext(".//{*}varequal") == ident]
        # The last condition on an option sets its weight.
        return bool(own and float(own[-1].findtext("{*}setvar") or 0)), feedback.get(
            f"{ident}_fb", ""
        )

    options = [[label.findtext(".//{*}mattext") for label in labels] or None]
    mark = mark_choice if labels else mark_number
    return Question(item.get("ident"), stem, options, points, feedback["general_fb"], mark)
