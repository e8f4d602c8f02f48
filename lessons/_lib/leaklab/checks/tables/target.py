"""The target, as classes or as amounts."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from leaklab.checks import thresholds as limit
from leaklab.checks.tables.columns import Column, some, some_of


@dataclass(frozen=True)
class Target:
    column: Column
    values: np.ndarray  # for every row: its amount or class number, or NaN
    counts: np.ndarray  # the rows in each class; empty for an amount

    @classmethod
    def of(cls, column: Column) -> "Target | None":
        """None if the column never varies."""
        values = column.values
        values[np.abs(values) > limit.HUGE] = np.nan
        if np.isnan(values[: len(column.train)]).all():
            raise ValueError(f"Column {column.name!r} holds no target in train.")
        codes, classes = pd.factorize(values)
        if len(classes) < 2:
            return None
        counts = np.bincount(codes + 1)[1:]
        # Classes repeat. A rare amount among zeros also has few values, but once each.
        many = len(classes) > limit.MOST_CLASSES or np.median(counts) < limit.CLASS_ROWS
        if column.labels is None and len(classes) > 2 and many:
            return cls(column, values, np.empty(0))
        return cls(column, np.where(codes < 0, np.nan, codes).astype("float32"), counts)

    @property
    def classes(self) -> int:
        return len(self.counts)

    def scores(self, rows: np.ndarray) -> np.ndarray:
        """Classes, or ranks of amounts, so that a few huge ones cannot dominate."""
        values = self.values[rows]
        if self.classes:
            return values
        return pd.Series(values.ravel()).rank().to_numpy().reshape(values.shape)

    def balanced_sample(self, most: int) -> np.ndarray:
        """Rows with a target, thinned where it is common so that rare values count."""
        known = np.flatnonzero(~np.isnan(self.values))
        strata = self.values[known]
        if not self.classes:  # an amount may be 0, or some other default, in most rows
            strata = strata == np.median(some(strata, most))
        counts = np.bincount(strata.astype(int), minlength=2)
        if not self.classes and counts[1] < counts[0]:
            return some(known, most)
        each = max(int(np.sort(counts)[-2]), limit.COMMON_CLASS_ROWS)
        each = min(each, max(most // len(counts), limit.FLAG_ROWS))
        codes = some_of(len(counts), most // limit.FLAG_ROWS)
        return np.sort(np.concatenate([some(known[strata == n], each) for n in codes]))


def correlation(first: np.ndarray, second: np.ndarray) -> float:
    """Pearson's, or 0 if either never varies. Of two flags, it is Matthews'."""
    if len(first) < 2 or not (first.std() and second.std()):
        return 0
    return float(np.corrcoef(first, second)[0, 1])
