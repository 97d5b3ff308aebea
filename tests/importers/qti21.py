"""Runs an item's response processing, comparing in floats as players do."""

import re
from decimal import Decimal
from xml.etree.ElementTree import fromstring, tostring
from zipfile import ZipFile

from importers.question import PNG, Question, sources


def read(path):
    with ZipFile(path) as package:
        files = {name: package.read(name) for name in package.namelist()}
    manifest = fromstring(files.pop("imsmanifest.xml"))
    assert {file.get("href") for file in manifest.findall(".//{*}file")} == files.keys()
    test = files[manifest.find(".//{*}resource[@type='imsqti_test_xmlv2p1']").get("href")]
    pools = []
    for section in fromstring(test).findall(".//{*}assessmentSection"):
        assert section.find("{*}selection").get("select") == "1"
        texts = [files[ref.get("href")].decode() for ref in section.findall("{*}assessmentItemRef")]
        assert all(files[source].startswith(PNG) for source in sources("".join(texts)))
        pools.append([_question(fromstring(re.sub(r' xmlns="[^"]*"', "", text))) for text in texts])
    return pools


def _html(node):
    return tostring(node, encoding="unicode")


def _question(item):
    body = item.find("itemBody")
    inputs = [node for node in body.iter() if node.tag.endswith("Interaction")]
    declared = [node.get("identifier") for node in item.findall("responseDeclaration")]
    assert declared == [node.get("responseIdentifier") for node in inputs]
    assert all(node.get("shuffle") == "false" for node in body.iter("choiceInteraction"))
    defaults = {
        n.get("identifier"): n.findtext(".//value") for n in item.findall("outcomeDeclaration")
    }
    feedback = {node.get("identifier"): _html(node) for node in item.findall("modalFeedback")}

    def mark(responses):
        state = {"SCORE": float(defaults["SCORE"]), "FEEDBACK": []}
        for name, node, response in zip(declared, inputs, responses, strict=True):
            state[name] = node[response].get("identifier") if len(node) else float(response)
        _run(item.find("responseProcessing"), state)
        assert "SOLUTION" in state["FEEDBACK"]
        shown = (feedback[name] for name in state["FEEDBACK"] if name != "SOLUTION")
        return state["SCORE"] / float(defaults["MAXSCORE"]), " ".join(shown)

    options = [list(map(_html, node)) or None for node in inputs]
    stem = "".join(_html(node) for node in body if node.tag != "choiceInteraction")
    points = Decimal(defaults["MAXSCORE"])
    return Question(item.get("identifier"), stem, options, points, feedback["SOLUTION"], mark)


def _run(rules, state):
    for rule in rules:
        if rule.tag == "setOutcomeValue":
            state[rule.get("identifier")] = _value(rule[0], state)
        else:
            assert rule.tag == "responseCondition"
            _run(next((branch[1:] for branch in rule if _value(branch[0], state)), []), state)


def _value(node, state):
    values = [_value(child, state) for child in node]
    match node.tag:
        case "variable":
            return state[node.get("identifier")]
        case "baseValue":
            return float(node.text) if node.get("baseType") == "float" else node.text
        case "equal":
            assert node.get("toleranceMode") == "absolute"
            below, above = map(float, node.get("tolerance").split())
            return values[0] - below <= values[1] <= values[0] + above
        case "match":
            return values[0] == values[1]
        case "multiple":
            return [*values[0], *values[1:]]
    return {"and": all, "sum": sum}[node.tag](values)
