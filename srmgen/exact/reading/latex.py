"""Rewrite LaTeX as plain notation. The grammar itself reads \\frac and \\sqrt."""

import re

_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\\\\(\[[\d.]+[a-z]{2}\])?", " ; "),
        (r"\\[()\[\]]|\\!|\\(displaystyle|textstyle)\b|\\(left|right)\.", ""),
        (r"\\(left|right|[bB]igg?[lr]?|boxed)(?![A-Za-z])", ""),
        (r"\\h?phantom\{[^{}]*\}|\\(begin|end)\{(equation|align|displaymath|math)\*?\}", ""),
        (r"\\[,;: ]|\\q?quad\b", " "),
        (r"\\(?:text|textbf|math(?:rm|bf|sf|it)|operatorname)\s*\{([^{}]*)\}", r"\1"),
        (r"\\begin\{(?:[pbB]|small)?matrix(?:\*\}\[[lcr]\]|\*?\})", "["),
        (r"\\begin\{array\}\{[lcr ]*\}|\\lbrack(?![A-Za-z])", "["),
        (r"\\rbrack(?![A-Za-z])", "]"),
        (r"(?:^|\{)([^{}]+)\\over(?![A-Za-z])([^{}]+)(?:\}|$)", r"\\frac{\1}{\2}"),
        (r"\\(Rightarrow|rightarrow|implies|to)(?![A-Za-z])", "="),
        (r"\\[lc]?dots(?![A-Za-z])", "..."),
        (r"\\[lr]?vert(?![A-Za-z])", "|"),
        (r";?\s*\\end\{(?:(?:[pbB]|small)?matrix\*?|array)\}", "]"),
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


def without_latex(text: str) -> str:
    if "\\" in text:
        for pattern, replacement in _REWRITES:
            text = pattern.sub(replacement, text)
    return text.replace("$", "")
