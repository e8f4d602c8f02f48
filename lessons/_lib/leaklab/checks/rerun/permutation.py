"""Rerun a whole procedure on shuffled labels. Skill that survives is the alarm."""

import copy
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from leaklab.checks.progress import with_progress
from leaklab.checks.rerun.libraries import from_pandas, row_count
from leaklab.checks.tables.inputs import library_of, to_pandas
from leaklab.checks.tables.times import Clock

Seed = int | np.random.Generator


def permute_labels(
    y: Any, *, groups: Any = None, time: Any = None, seed: Seed = 0
) -> Any:
    """Cut the link between rows and their labels, and keep the labels' structure.

    Parameters
    ----------
    y : array or table
        The labels, with one row for each row of the data.
    groups : array, optional
        Each row's group. Every group then gets the labels of one group, thinned
        or repeated to fit, so a group that had one label still has one.
    time : array, optional
        Each row's time. The series is then rotated, so neighbours stay neighbours.
    seed : int or numpy.random.Generator, default 0

    Returns
    -------
    array or table
        A pandas, polars or pyarrow ``y`` keeps its type. Others become arrays.

    Raises
    ------
    ValueError
        If lengths do not match, or there is only one label or one group.

    Examples
    --------
    >>> permute_labels([0, 0, 1, 1, 1], groups=["a", "a", "b", "b", "b"], seed=3)
    array([1, 1, 0, 0, 0])
    """
    if sparse.issparse(y):
        raise ValueError("y is a sparse matrix: pass y.toarray().")
    for name, values in {"groups": groups, "time": time}.items():
        if values is not None and np.shape(values) != (len(y),):
            raise ValueError(f"{name} must hold one value for each of {len(y)} labels.")
    if len(y) < 2:
        raise ValueError("y needs at least two labels to shuffle.")
    rng = np.random.default_rng(seed)
    in_order = np.arange(len(y))
    if time is not None:
        in_order = np.argsort(Clock.read(time).step, kind="stable")

    source = np.empty(len(y), dtype=int)
    if groups is not None:
        group, _ = pd.factorize(pd.Series(to_pandas(groups)), use_na_sentinel=False)
        if group.max() == 0:
            raise ValueError("groups holds one group, so there is none to swap with.")
        donor = rng.permutation(group.max() + 1)
        rows = in_order[np.argsort(group[in_order], kind="stable")]
        sizes, own = np.bincount(group), group[rows]
        starts = sizes.cumsum() - sizes
        # Labels from two donors in one group would blur the groups' differences, and
        # make shuffled scores vary less than the true one does by luck.
        place = (np.arange(len(y)) - starts[own] + 0.5) / sizes[own]
        if time is not None:  # or groups would still share their good days
            place = (place + _turn(int(sizes.max()), rng) / sizes.max()) % 1
        source[rows] = rows[
            starts[donor[own]] + (place * sizes[donor[own]]).astype(int)
        ]
    elif time is not None:
        source[in_order] = np.roll(in_order, _turn(len(y), rng))
    else:
        source = rng.permutation(len(y))

    if isinstance(y, pd.Series | pd.DataFrame):
        return y.iloc[source].set_axis(y.index)
    if library_of(y) in ("polars", "pyarrow"):
        return from_pandas(pd.DataFrame(to_pandas(y)).iloc[source], y)
    return np.asarray(y)[source]


def _turn(length: int, rng: np.random.Generator) -> int:
    """A small turn would leave each label near its own row, so avoid both ends."""
    margin = max(1, length // 10)
    return int(rng.integers(margin, max(margin, length - margin), endpoint=True))


def permuted_scores(
    evaluate: Callable[[Any, Any], float],
    X: Any,
    y: Any,
    *,
    groups: Any = None,
    time: Any = None,
    repeats: int = 20,
    seed: Seed = 0,
) -> np.ndarray:
    """Score a whole procedure on shuffled labels. An honest one scores at chance.

    Parameters
    ----------
    evaluate : callable
        ``evaluate(X, y)`` returns a score, and must redo every step that uses labels.
        It gets a copy of ``X``.
    X, y : table or array
        The rows and their labels.
    groups, time, seed
        As in `permute_labels`.
    repeats : int, default 20
        How many shuffles to score.

    Returns
    -------
    numpy.ndarray
        One score for each shuffle.

    Raises
    ------
    ValueError
        If lengths do not match.

    Examples
    --------
    >>> def accuracy(X, y):
    ...     return (X == y).mean()
    >>> y = np.arange(1000) % 2
    >>> print(permuted_scores(accuracy, y, y).mean().round(1))
    0.5
    """
    if (rows := row_count(X)) != (labels := row_count(y)):
        raise ValueError(f"Mismatched lengths: X has {rows} rows, y has {labels}.")
    if repeats < 1:
        raise ValueError(f"repeats must be at least 1, not {repeats}.")
    rng = np.random.default_rng(seed)
    scores = []
    for _ in with_progress(range(repeats), "permuted_scores"):
        shuffled = permute_labels(y, groups=groups, time=time, seed=rng)
        scores.append(float(evaluate(copy.deepcopy(X), shuffled)))
    return np.array(scores)
