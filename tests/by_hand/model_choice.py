from itertools import combinations


def lm_selection_criteria(s, n, d, rss=None, variance=None, book=None, loglik=None):
    def compare(part, criteria):
        criteria[d - 1] = s.write(part, criteria[d - 1])
        s.write(f"best_by_{part}", criteria.index(min(criteria)) + 1)

    if rss is None:
        fits = list(enumerate(loglik, 1))
        compare("bic", [-2 * fit + (size + 2) * s.ln(n) for size, fit in fits])
        compare("aic", [-2 * fit + 2 * (size + 2) for size, fit in fits])
        return
    fits = list(enumerate(rss, 1))
    compare("bic", [(fit + size * variance * s.ln(n)) / n for size, fit in fits])
    if book == "frees":
        compare("cp", [fit / variance - n + 2 * (size + 1) for size, fit in fits])
    else:
        compare("cp", [(fit + 2 * size * variance) / n for size, fit in fits])


def lm_subset_search(s, n=None, rss=None, candidates=None, forced=None, **given):
    if rss is None:
        free = candidates - forced
        s.write("best_subset", 2**free)
        s.write("stepwise", 1 + free * (free + 1) // 2)
        return
    variance = rss[-1] / (n - 5)
    sizes = [size for size in range(5) for _ in combinations(range(4), size)]
    least = [min(fit for fit, size in zip(rss, sizes, strict=True) if size == d) for d in range(5)]
    s.write("least_cp", min((fit + 2 * d * variance) / n for d, fit in enumerate(least)))


def ridge_lasso_objective(s, method, coefficients, rss, candidate, penalty=None, budget=None):
    asked = candidate - 1
    norms = [sum(b**2 if method == "ridge" else abs(b) for b in row[1:]) for row in coefficients]
    norms[asked] = s.write("norm", norms[asked])
    if budget is None:
        criteria = [fit + penalty * norm for fit, norm in zip(rss, norms, strict=True)]
        s.pick("winner", criteria.index(min(criteria)))
        s.write("objective", criteria[asked])
    else:
        within = [row for row, norm in enumerate(norms) if norm <= budget]
        s.pick("winner", min(within, key=lambda row: rss[row]))


def ridge_lasso_estimate(s, sxx, penalty, sxy=None, products=None):
    def lasso(product):
        if abs(product) <= penalty / 2:
            return s.enter(0)
        return (product - penalty / 2 if product > 0 else product + penalty / 2) / sxx

    if products is None:
        s.write("ridge", sxy / (sxx + penalty))
        s.write("lasso", lasso(sxy))
        s.write("emptying_penalty", 2 * abs(sxy))
    else:
        s.write("ridge", products / (sxx + penalty))
        slopes = s.write("lasso", [lasso(product) for product in products])
        s.write("emptying_penalty", 2 * max(abs(products)))
        s.write("lasso_norm", abs(slopes).sum())
