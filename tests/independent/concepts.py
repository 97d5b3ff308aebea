"""Statement questions."""


def statements(statements, truths, layout):
    true = {numeral for numeral, truth in zip(("I", "II", "III"), truths, strict=True) if truth}
    options = {
        "singles": [{"I"}, {"II"}, {"III"}, {"I", "II", "III"}],
        "pairs": [set(), {"I", "II"}, {"I", "III"}, {"II", "III"}],
    }[layout]
    return {"true_ones": options.index(true) if true in options else 4}


def concept_statements(truths, layout=None, **texts):
    if layout:
        return statements(truths=truths, layout=layout, **texts)
    [odd] = [k for k, truth in enumerate(truths) if list(truths).count(truth) == 1]
    return {"odd_one": odd}
