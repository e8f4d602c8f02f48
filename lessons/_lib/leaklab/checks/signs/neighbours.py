"""Rows as points, and the nearest neighbours of a sample of them."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd
from scipy.special import digamma
from sklearn.neighbors import NearestNeighbors

from leaklab.checks import thresholds as limit
from leaklab.checks.tables.columns import Column, some_of
from leaklab.checks.tables.hashing import distinct_rows
from leaklab.checks.tables.table import Table, matrix

BLOCK = 2048  # rows at a time, which keeps the working copies small


@dataclass(frozen=True)
class Neighbours:
    """For each of `rows`, the `nearest` others in order, and their `distance`."""

    rows: np.ndarray
    nearest: np.ndarray
    distance: np.ndarray
    among: int

    def inverse_dimension(self, first: int, last: int) -> np.ndarray:
        """How fast log distance grows between these neighbours, counted from 1.

        Among independent rows that fill d dimensions it averages 1/d at any scale.
        This is a nearest-neighbour estimate of local intrinsic dimension.
        """
        ratio = self.distance[:, last - 1] / self.distance[:, first - 1]
        return np.log(ratio) / (digamma(last) - digamma(first))


class Space:
    """The distinct rows, scaled so that the distance between two means something."""

    def __init__(self, table: Table, columns: list[Column]) -> None:
        self.table, self.columns = table, columns
        sample = matrix(columns, table.sample)
        self.centre = np.nanmedian(sample, axis=1, keepdims=True)
        deviation = np.abs(sample - self.centre)  # winsorised, against a stray 99999
        cap = np.nanquantile(deviation, limit.WINSORISE, axis=1, keepdims=True)
        self.spread = np.nanmean(np.minimum(deviation, cap), axis=1, keepdims=True)
        # Pixels are many of one size. Scaling up the still ones would scale up noise.
        usual = np.median(self.spread)
        if len(columns) >= limit.FEWEST_PIXELS and 3 * usual > self.spread.max():
            self.spread = np.maximum(self.spread, usual)
        # Whiten, so that columns which move together do not count many times.
        sizes, axes = np.linalg.eigh(np.cov(np.arcsinh(self._scaled(table.sample))))
        self.axes = np.float32(axes / np.sqrt(sizes + limit.RIDGE * sizes.mean()))
        profiles = [column.profile for column in columns]
        steps = [[p.step if 2 * p.distinct < p.present else 0] for p in profiles]
        self.steps = np.array(steps) / self.spread  # 0 unless the column is rounded

        self.rows = distinct_rows(columns)  # equal rows are another detector's
        self.points = np.empty((len(self.rows), len(columns)), dtype=np.float32)
        rng, rounded = np.random.default_rng(0), np.flatnonzero(self.steps)
        for start in range(0, len(self.rows), BLOCK):
            values = self._scaled(self.rows[start : start + BLOCK])
            # Spread rounded values over their step, or a grid passes for clusters.
            jitter = rng.uniform(-0.5, 0.5, values[rounded].shape)
            values[rounded] += self.steps[rounded] * jitter
            self.points[start : start + BLOCK] = self._placed(values)

        most = int(np.clip(limit.SEARCH_PAIRS / table.size, *limit.SEARCH_ROWS))
        in_train = int(self.rows.searchsorted(table.n_train))
        self.tests = in_train + some_of(len(self.rows) - in_train, most)
        self.tried = np.append(some_of(in_train, most - len(self.tests)), self.tests)
        self.controls = some_of(in_train, most)
        self.out_of = most if len(self.tests) == most else table.n_test

    def _scaled(self, rows: np.ndarray) -> np.ndarray:
        values = (matrix(self.columns, rows) - self.centre) / self.spread
        values[np.isnan(values)] = 0
        return values.clip(-1e30, 1e30).astype(np.float32)

    def _placed(self, scaled: np.ndarray) -> np.ndarray:
        return np.arcsinh(scaled).T @ self.axes  # arcsinh tames long tails

    def distance(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Between pairs of rows, without the jitter that the search added."""
        rows, places = np.unique(np.append(first, second), return_inverse=True)
        ours, theirs = np.split(self._scaled(rows)[:, places], 2, axis=1)
        theirs += limit.TIE_DISTANCE * self.steps * (ours == theirs)
        return np.linalg.norm(self._placed(ours) - self._placed(theirs), axis=1)

    def neighbours(self, tried: np.ndarray, among: int | None = None) -> Neighbours:
        """Search all the rows, or a sample of `among`, in which groups are smaller."""
        pool = some_of(len(self.rows), among or len(self.rows), seed=1)
        count = min(limit.NEIGHBOURS, len(pool) - 1)
        search = NearestNeighbors(n_neighbors=count + 1, algorithm="brute")
        search.fit(self.points[pool] if among else self.points)
        distance, found = search.kneighbors(self.points[tried])
        distance[pool[found] == tried[:, None]] = np.inf  # a row is not its own
        kept = np.arange(len(tried))[:, None], distance.argsort(kind="stable")[:, :-1]
        nearest = self.rows[pool[found[kept]]]
        return Neighbours(self.rows[tried], nearest, distance[kept] + 1e-6, len(pool))


def measurements(table: Table) -> list[Column]:
    """Some of the numbers that have many values, in a repeatable random order."""
    order = np.random.default_rng(0).permutation(len(table.numbers))
    numbers = (c for n in order if not (c := table.numbers[n]).is_row_number)
    varied = (c for c in numbers if c.profile.distinct >= limit.FINE_VALUES)
    fine = (c for c in varied if c.profile.collision <= limit.FINE_TIES)
    columns = list(islice(fine, limit.SPACE_COLUMNS))
    # Columns that describe the same few shops make a category, not a space.
    few = [c for c in columns if c.profile.distinct < limit.FEWEST_UNITS]
    kinds = {c: pd.factorize(c.take(table.sample))[0].tobytes() for c in few}
    return [c for c in columns if list(kinds.values()).count(kinds.get(c)) <= 1]
