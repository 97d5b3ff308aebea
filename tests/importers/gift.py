import re
from base64 import b64decode

from importers.question import PNG, Question, first_match, sources

_SPECIAL = "\\~=#{}:"


def read(path):
    pools = []
    for block in path.read_text("utf-8").strip().split("\n\n"):
        if block.startswith("$CATEGORY: "):
            assert "\n" not in block
            pools.append([])
        else:
            pools[-1].append(_question(block))
    return pools


def _hidden(found):
    assert found[1] in _SPECIAL, "a lone backslash would be lost, or start a line break"
    return chr(0xF000 + _SPECIAL.index(found[1]))


def _shown(text):
    assert not set(text) & set(_SPECIAL)
    return re.sub("[\uf000-\uf006]", lambda c: _SPECIAL[ord(c[0]) - 0xF000], text).strip()


def _question(block):
    pattern = r"// \[id:(\w+)\]\n::[^:]+::\[html\]([^{}]*)\{(#?)([^{}]*)####([^{}]*)\}"
    found = re.fullmatch(pattern, re.sub(r"\\(.)", _hidden, block))
    name, stem, is_numeric, body, solution = found.groups()
    answers = []
    for sign, share, text, feedback in re.findall(r"([=~])(%0%)?([^=~#]+)#?([^=~]*)", body):
        value = tuple(text.strip().split(":")) if is_numeric else _shown(text)
        answers.append((int(sign == "=" and not share), value, _shown(feedback)))
    stem, solution = _shown(stem), _shown(solution)
    for source in sources(stem + solution):
        assert b64decode(source.removeprefix("data:image/png;base64,")).startswith(PNG)
    options = [None if is_numeric else [text for _, text, _ in answers]]
    return Question(name, stem, options, None, solution, lambda r: first_match(answers, *r))
