"""Random splits and leaves that suit a story."""

from collections.abc import Iterable
from typing import TypeVar

from srmgen.authoring import Matrix, Rng, Story, Variable, Vector
from srmgen.families.trees.tree import Tree

T = TypeVar("T")


def draw_cut(rng: Rng, variable: Variable) -> int:
    return variable.typical + rng.randint(-variable.spread // 2, variable.spread // 2)


def draw_splits(rng: Rng, story: Story, nodes: Iterable[int], variables: int) -> Matrix:
    """No variable is tested twice on one path, so that every leaf can be reached."""
    tests: dict[int, tuple[int, int]] = {}
    for node in nodes:
        above = {tests[node // 2**up][0] for up in range(1, node.bit_length())}
        k = rng.choice([k for k in range(1, variables + 1) if k not in above])
        tests[node] = k, draw_cut(rng, story.variables[k - 1])
    return Matrix((node, *test) for node, test in tests.items())


def onto_a_cut(rng: Rng, tree: Tree, case: list[int]) -> list[int]:
    """`case` with one value moved exactly onto a cut that it meets."""
    k, cut = tree.tests[rng.choice(tree.path(Vector(case))[:-1])]
    return [int(cut) if j == k else value for j, value in enumerate(case, 1)]


def onto_leaves(rng: Rng, splits: Matrix, story: Story, rising: list[T]) -> list[T]:
    """Deal `rising` out to the leaves, so that each variable moves the response the story's way."""
    tree, levels = Tree(splits, story), {1: 0.0}
    effects = {node: story.signs[k - 1] * rng.uniform(1, 3) for node, (k, _) in tree.tests.items()}
    for node in sorted(effects):
        levels[2 * node] = levels[node] - effects[node]
        levels[2 * node + 1] = levels[node] + effects[node]
    lowest_first = sorted(tree.leaves, key=lambda leaf: levels[leaf])
    return [rising[lowest_first.index(leaf)] for leaf in tree.leaves]


def draw_predictions(rng: Rng, splits: Matrix, story: Story) -> Vector:
    """A different value of the story's outcome for each leaf."""
    y = story.outcome
    grid = range(y.typical - 2 * y.spread, y.typical + 3 * y.spread, y.spread // 2)
    return Vector(onto_leaves(rng, splits, story, sorted(rng.sample(grid, len(splits) + 1))))
