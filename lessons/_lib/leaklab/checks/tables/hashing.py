"""Finding equal rows by hashing."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from leaklab.checks.tables.columns import Column

BLOCK = 2**15  # rows at a time, so that the working copies stay in the cache


def row_hashes(columns: Iterable[np.ndarray], first: int = 0) -> np.ndarray:
    """A hash of each row. Hashes of columns numbered from different `first`s add up."""
    total: Any = None
    for place, values in enumerate(columns, first + 1):
        total = np.zeros(len(values), np.uint64) if total is None else total
        for start in range(0, len(values), BLOCK):
            # Adding makes a copy, in which -0.0 is 0.0.
            floats = np.add(values[start : start + BLOCK], 0.0, dtype=float)
            floats[np.isnan(floats)] = np.nan  # NaN has many bit patterns
            salted = floats.view(np.uint64) + np.uint64(place << 20)
            total[start : start + BLOCK] += pd.util.hash_array(salted)
    return total


def is_in(values: np.ndarray, others: np.ndarray) -> np.ndarray:
    return pd.Series(values, copy=False).isin(others).to_numpy()


def repeated(hashes: np.ndarray) -> np.ndarray:
    """For each hash, whether it occurs more than once."""
    ordered = np.sort(hashes)  # quicker and smaller than a hash table of them all
    return is_in(hashes, ordered[1:][ordered[1:] == ordered[:-1]])


def distinct_rows(columns: Sequence[Column]) -> np.ndarray:
    """The first row of each kind. Two columns usually settle it."""
    again = repeated(row_hashes(column.values for column in columns[:2])).copy()
    hashes = row_hashes(column.take(np.flatnonzero(again)) for column in columns)
    again[again] = pd.Series(hashes).duplicated()
    return np.flatnonzero(~again)


def counts_in(values: np.ndarray, others: np.ndarray) -> np.ndarray:
    """How often each of `values` occurs in `others`."""
    ordered = np.sort(others)
    return ordered.searchsorted(values, "right") - ordered.searchsorted(values)


def equal_rows(
    columns: Sequence[Column], test_rows: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Those test rows that equal a training row, and one such row for each.

    Put the most varied columns first: most rows then drop out after two of them.
    """
    train_rows = np.arange(len(columns[0].train))
    for key in (columns[:2], columns):
        if not len(test_rows):
            return test_rows, test_rows
        ours = row_hashes(column.test[test_rows] for column in key)
        chosen = slice(None) if len(train_rows) == len(key[0].train) else train_rows
        theirs = row_hashes(column.train[chosen] for column in key)
        kept = is_in(theirs, ours)
        theirs, train_rows = theirs[kept], train_rows[kept]
        kept = is_in(ours, theirs)
        ours, test_rows = ours[kept], test_rows[kept]
    distinct, first = np.unique(theirs, return_index=True)
    return test_rows, train_rows[first[distinct.searchsorted(ours)]]


def agree(column: Column, test_rows: np.ndarray, train_rows: np.ndarray) -> np.ndarray:
    ours, theirs = column.test[test_rows], column.train[train_rows]
    return (ours == theirs) | (np.isnan(ours) & np.isnan(theirs))
