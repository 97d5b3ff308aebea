"""Rewrite Unicode, LaTeX and software output into one plain spelling."""

import re
import unicodedata

from srmgen.exact.reading.limits import MAX_CHARACTERS, Unreadable

# Stands for LaTeX's {,}: a comma that is inside a number and never separates entries.
NUMBER_COMMA = "\u066b"

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᐟ"
_SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"
_LOWERED = str.maketrans(_SUPERSCRIPTS + _SUBSCRIPTS, "0123456789+-()/0123456789")
_SYMBOLS = {
    **dict.fromkeys("−–—‐‑‒﹣➖", "-"),
    **dict.fromkeys("×·⋅∙•∗✕✖", "*"),
    **dict.fromkeys("÷⁄∕", "/"),
    **dict.fromkeys("≈≃≅∼≐", "~"),
    **dict.fromkeys("⟨〈〈", "<"),
    **dict.fromkeys("⟩〉〉", ">"),
    **dict.fromkeys("′’‘", "'"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("\u2028\u2029\x85", "\n"),
    "√": "\\sqrt",
    "∛": "\\cbrt",
    "π": "\\pi",
    "ᵀ": "^T",
    "⊤": "T",
    "ˆ": "^",
    "、": ",",
    "。": ".",
}

_SMALL_FRACTION = re.compile(f"([{_SUPERSCRIPTS[:10]}]+)[⁄/]([{_SUBSCRIPTS}]+)")
_ROOT_INDEX = re.compile(f"(?<![\\w)\\]}}])([{_SUPERSCRIPTS[2:10]}])√")
_SUPERSCRIPT = re.compile(f"[{_SUPERSCRIPTS}]+")
_SUBSCRIPT = re.compile(f"[{_SUBSCRIPTS}]+")

_LATEX = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\\\\(\[[\d.]+[a-z]{2}\])?", " ; "),
        (r"\\[()\[\]]|\\!|\\(displaystyle|textstyle)\b|\\(left|right)\.", ""),
        (r"\\(left|right|[bB]igg?[lr]?|boxed)(?![A-Za-z])", ""),
        (r"\\[,;: ]|\\q?quad\b", " "),
        (r"\\(?:text|textbf|math(?:rm|bf|sf|it)|operatorname)\s*\{([^{}]*)\}", r"\1"),
        (r"\\begin\{(?:[pbB]|small)?matrix\}|\\begin\{array\}\{[lcr ]*\}", "["),
        (r";?\s*\\end\{(?:(?:[pbB]|small)?matrix|array)\}", "]"),
        (r"\\[dtcs]frac|\\nicefrac", r"\\frac"),
        (r"\\frac\s*(\d)\s*(\d)", r"\\frac{\1}{\2}"),
        (r"\\(cdot|times|ast)(?![A-Za-z])", "*"),
        (r"\\div(?![A-Za-z])", "/"),
        (r"\\(approx|simeq|sim|doteq)(?![A-Za-z])", "~"),
        (r"\\(top|intercal)(?![A-Za-z])", "T"),
        (r"\\langle(?![A-Za-z])", "<"),
        (r"\\rangle(?![A-Za-z])", ">"),
        (r"\\([{}%$])", r"\1"),
    ]
]

_R_INDEX = re.compile(r"\[\d+,\]|\[,\d+\]|^\s*\[\d+\](?=[ \t]+[-.\d])", re.M)
_R_HEADER = re.compile(r"\A\s*(?:PC|V|Comp\.)1(?:[ \t]+(?:PC|V|Comp\.)\d)*[ \t]*\n")
_R_MATRIX = re.compile(r"matrix\(\s*c\((.*)\)\s*((?:,\s*(?:\w+\s*=\s*)?\w+\s*)+)\)", re.S)
_MODULE = re.compile(r"\b(?:np|numpy|math|sp|sympy)\.(?=[A-Za-z])|,\s*dtype=[\w.]+")
_MATLAB_FACTOR = re.compile(r"(1\.0e[-+]\d+) \*[ \t]*\n(.*)", re.S)

# Words that say what was counted. Others, such as "million" or "squared", would change the value.
_COUNTED_THINGS = re.compile(
    r"(?<=[\d)\]}]) +(?:unit|term|product|variable|component|observation|point|cluster)s?\.?$", re.I
)

_MONTH = "(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
_DATE = re.compile(
    rf"\d{{1,2}}[-./ ]+{_MONTH}\.?(?:[-/ ]+\d+)?|{_MONTH}[-./ ]+\d+(?:,? \d+)?"
    r"|(?:\d{1,2}/\d{1,2}/(?:\d\d|\d{4})|\d{1,2}([-.])\d{1,2}\1\d{4}|\d{4}([-/])\d\d?\2\d\d?)"
    r"(?:[ T]\d.*)?|\d{1,2}:\d\d(?::\d\d)?(?: [ap]m)?",
    re.I,
)
_CELL_ERROR = re.compile(r"#(?:[A-Z][A-Z/0]*[!?]?|#+)|Err:\d+")
_HEDGE = re.compile(
    r"[±∓≠≤≥?]|\+\s*/\s*-|(?:^|[=:(])\s*\+-|[!<>]=|\\(?:pm|mp|neq?|[lg]eq?)(?![a-z])"
    r"|\b(?:or|not|no|either|maybe|perhaps|probably|possibly|least|most|than|between|unless|if"
    r"|isn't|never|except|minus|negative)\b",
    re.I,
)


def simple_characters(text: str) -> str:
    """`text` without invisible marks or look-alike characters, trimmed."""
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(f"it is longer than {MAX_CHARACTERS} characters")
    if not text.isascii():
        text = _SMALL_FRACTION.sub(
            lambda m: rf"\frac{{{m[1]}}}{{{m[2]}}}".translate(_LOWERED), text
        )
        text = _ROOT_INDEX.sub(lambda m: rf"\sqrt[{m[1].translate(_LOWERED)}]", text)
        text = _SUPERSCRIPT.sub(lambda m: f"^({m[0].translate(_LOWERED)})", text)
        text = _SUBSCRIPT.sub(lambda m: f"_{m[0].translate(_LOWERED)}", text)
        text = "".join(map(_simple_character, text))
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def _simple_character(character: str) -> str:
    if character.isascii() or character in _SYMBOLS:
        return _SYMBOLS.get(character, character)
    if unicodedata.category(character) in ("Cf", "Mn"):
        return ""
    # One character at a time and only of these kinds: on a whole text, NFKC turns 3² into 32.
    kind = unicodedata.decomposition(character).partition(" ")[0]
    simple = unicodedata.normalize("NFKC", character)
    if kind == "<fraction>" and not simple.endswith("⁄"):
        return r"\frac{{{}}}{{{}}}".format(*simple.split("⁄"))
    if kind in ("<wide>", "<small>", "<font>", "<noBreak>") or character.isspace():
        return "".join(_SYMBOLS.get(part, part) for part in simple)
    return character


def plain_spelling(text: str) -> str:
    """Text from `simple_characters`, with its LaTeX and software notation made plain."""
    if _DATE.fullmatch(text):
        raise Unreadable("it looks like a date; a spreadsheet may have changed what was typed")
    if _CELL_ERROR.fullmatch(text):
        raise Unreadable("it is a spreadsheet error, not what was typed")
    if hedge := _HEDGE.search(text):
        raise Unreadable(f"{hedge[0].strip()!r} leaves open which one value is meant")
    text = _COUNTED_THINGS.sub("", text).replace("{,}", NUMBER_COMMA).replace("&", ", ")
    if "\\" in text:
        for pattern, replacement in _LATEX:
            text = pattern.sub(replacement, text)
    if "[" in text or "\n" in text:
        text = _R_HEADER.sub("", _R_INDEX.sub("", text))
        text = _MATLAB_FACTOR.sub(r"\1*[\2]", text)
    text = _R_MATRIX.sub(_r_matrix_rows, _MODULE.sub("", text))
    # Quotes come from pasting; a leading apostrophe is how a spreadsheet marks text.
    text = text.replace("$", "").strip(' \t\n"`').removeprefix("'")
    return text.removesuffix(".").rstrip(" \t\n;") if not text.endswith("..") else text


def _r_matrix_rows(call: re.Match[str]) -> str:
    """R's matrix(c(...), nrow, ncol, byrow), which fills by column unless told otherwise."""
    cells = call[1].split(",")
    arguments = [part.replace(" ", "").rpartition("=") for part in call[2].split(",")[1:]]
    named = {name: value.strip() for name, _, value in arguments if name}
    unnamed = [name for name in ("nrow", "ncol", "byrow") if name not in named]
    named |= zip(unnamed, (value.strip() for name, _, value in arguments if not name), strict=False)
    try:
        height = int(named["nrow"]) if "nrow" in named else len(cells) // int(named["ncol"])
        width = int(named.get("ncol", len(cells) // height))
    except (KeyError, ValueError, ZeroDivisionError):
        height = width = 0
    if height * width != len(cells):
        raise Unreadable("the size given to matrix() does not fit its entries")
    if named.get("byrow") in ("T", "TRUE"):
        rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    else:
        rows = [cells[start::height] for start in range(height)]
    return f"[{'; '.join(', '.join(row) for row in rows)}]"
