"""Sort rows by a column, and guess each row's value from a row near it.

The mean loss is the von Neumann ratio, and the error of a nearest-neighbour model on
the one column. It is about 1 for a useless column and 0 for one that fixes the value,
whatever the shape of the link.
"""

import numpy as np


def losses(ours: np.ndarray, theirs: np.ndarray, classes: int) -> np.ndarray:
    """The loss of taking `theirs` for `ours`, where rows paired at random give 1."""
    both = np.append(ours, theirs)
    if not classes:
        return (ours - theirs) ** 2 / (2 * both.var() or np.inf)
    shares = np.bincount(both.astype(int)) / len(both)
    return (ours != theirs) / (1 - shares @ shares or np.inf)


def steps(ordered: np.ndarray, classes: int, lag: int = 1) -> np.ndarray:
    """The loss of guessing each value from the one `lag` places before it."""
    return losses(ordered[lag:], ordered[:-lag], classes)


def sort_order(values: np.ndarray) -> np.ndarray:
    """Equal values fall in no order, so that the order of the rows says nothing."""
    shuffled = np.random.default_rng(0).permutation(len(values))
    return shuffled[values[shuffled].argsort(kind="stable")]
