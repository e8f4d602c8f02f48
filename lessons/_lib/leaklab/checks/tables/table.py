"""Both sides of a split, read once for all the detectors."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from leaklab.checks import thresholds as limit
from leaklab.checks.tables.columns import (
    Column,
    instants,
    names,
    read_column,
    read_features,
    some_of,
)
from leaklab.checks.tables.inputs import SIDES, Inputs, Key
from leaklab.checks.tables.target import Target
from leaklab.checks.tables.times import read_times

# The words for each part of a date, and how many steps of it make up the one before.
CALENDAR = {"year|yr": 0, "month|mnth|mon?": 12, "day": 31, "hour|hr": 24}
NUMERIC_DATE = re.compile(r"(?i)(^|_)(date|datetime|timestamp)$")


class Table:
    """The columns by their roles. Rows count through train and on into test."""

    def __init__(self, train: Any, test: Any, roles: dict[str, Any]) -> None:
        self.inputs = inputs = Inputs(train, test, roles)
        # For each side, where its rows that are not empty were in the user's table.
        self.positions = [_filled_rows(list(side.values())) for side in inputs.sides]
        self.n_train, self.n_test = map(len, self.positions)
        self.size = self.n_train + self.n_test
        for side, rows in zip(SIDES, self.positions, strict=True):
            if not len(rows):
                raise ValueError(f"{side} is empty: all its values are missing.")
        self.sample = some_of(self.size, limit.SAMPLE_ROWS)

        declared = {name for role in roles for name in inputs.names(role)}
        others = sorted(set(inputs.sides[0]) - declared, key=str)  # in a fixed order
        self.features = [c for n in others for c in read_features(n, *self.series(n))]
        self.numbers = [column for column in self.features if column.kind == "number"]
        self.groups = [self._read_key(key) for key in inputs.keys["group"]]
        self.ids = [self._read_key(key) for key in inputs.keys["ids"]]
        self.labels = [read_column(n, *self.series(n)) for n in inputs.names("target")]
        self.target = Target.of(self.labels[0]) if self.labels else None

    def series(self, name: Hashable) -> list[pd.Series]:
        """The user's column on each side, without the empty rows."""
        return [
            side[name] if len(rows) == len(side[name]) else side[name].iloc[rows]
            for side, rows in zip(self.inputs.sides, self.positions, strict=True)
        ]

    def _read_key(self, key: Key) -> Column:
        parts = [read_column(name, *self.series(name), is_id=True) for name in key]
        if len(parts) == 1:
            return parts[0]
        values = pd.DataFrame(np.column_stack([part.values for part in parts]))
        groups = values.groupby(list(values.columns))
        labels = [" / ".join(map(Column.shown, parts, v)) for v in groups.size().index]
        whole = replace(parts[0], kind="category", labels=pd.Index(labels), parts=key)
        return whole.with_values(groups.ngroup().to_numpy(float))

    @cached_property
    def times(self) -> tuple[pd.Index, pd.Index] | None:
        """The declared time of each side's rows."""
        if not self.inputs.names("time"):
            return None
        (name,) = self.inputs.names("time")
        sides = self.series(name)
        if all(side.dtype.kind == "O" and side.notna().any() for side in sides):
            # Read as one, since a 25/03 on either side settles what 04/03 means.
            times = read_times(pd.concat(sides), f"Column {name!r}")
            return times[: self.n_train], times[self.n_train :]
        train, test = map(read_times, sides, [f"Column {name!r} of {s}" for s in SIDES])
        return train, test

    @cached_property
    def dates(self) -> list[Column]:
        """The declared time, or else whatever looks like one."""
        if self.times:
            train, test = map(instants, self.times)
            return [Column(self.inputs.names("time")[0], train, test, "date")]
        dates = [c for c in self.numbers if NUMERIC_DATE.search(str(c.name))]
        dates += [column for column in self.features if column.kind == "date"]
        dates += self._index_dates() + self.calendar(len(CALENDAR))
        return [date for date in dates if date.profile.distinct > 1]

    def _index_dates(self) -> list[Column]:
        indexes = [frame.index for frame in self.inputs.frames]
        dates = []
        for level in range(min(index.nlevels for index in indexes)):
            sides = [index.get_level_values(level) for index in indexes]
            if all(isinstance(s, pd.DatetimeIndex | pd.PeriodIndex) for s in sides):
                train, test = map(pd.Series, map(pd.Index.take, sides, self.positions))
                dates.append(read_column(sides[0].name or "index", train, test))
        return dates

    def calendar(self, most_parts: int) -> list[Column]:
        """One time from columns such as year, month and day, if there are two."""
        parts: list[Column] = []
        total: Any = 0
        for words, steps in list(CALENDAR.items())[:most_parts]:
            pattern = re.compile(rf"(?i)(.*[\W_])?({words})")
            named = [c for c in self.numbers if pattern.fullmatch(str(c.name))]
            if steps:
                named = [c for c in named if 1 < np.fmax.reduce(c.values) <= steps]
            if named:
                parts.append(min(named, key=lambda column: len(str(column.name))))
                total = total * steps + parts[-1].values
            elif parts:
                break
        return [replace(c.with_values(total), parts=names(parts)) for c in parts[1:2]]

    @cached_property
    def time(self) -> Column | None:
        """The declared time, or a date that puts all of training before the test."""
        for date in self.dates:
            if self.times or np.fmax.reduce(date.train) <= np.fmin.reduce(date.test):
                return date
        return None

    @property
    def is_one_snapshot(self) -> bool:
        """Whether training has one time, and so cannot show what recurs in time."""
        return bool(self.time and len(pd.unique(self.time.train)) == 1)

    @cached_property
    def is_genuine(self) -> np.ndarray:
        """All rows or, if training looks oversampled, those of the commonest class."""
        if self.target and self.target.classes:
            values = self.target.values
            train, test = (values[rows] for rows in self.by_side(values >= 0))
            usual = np.bincount(test.astype(int), minlength=1).argmax()
            shift = np.sum(test == usual) / (len(test) or 1) - np.mean(train == usual)
            if shift > limit.REBALANCED and usual in train:
                return values == usual
        return np.ones(self.size, dtype=bool)

    @cached_property
    def content(self) -> list[Column]:
        """The features that a copy would keep, the most varied first.

        Left out are texts, and columns that differ in every row as an id does.
        """
        features = sorted(self.features, key=lambda column: column.profile.collision)
        ids = {c for c in features if c.profile.whole and c.profile.all_different}
        if sum(column.labels is None for column in ids) > 2:  # more likely amounts
            ids = {c for c in ids if c.kind == "date" or c.is_row_number}
        rest = [column for column in features if column.kind not in ("text", "path")]
        return [c for c in rest if c.kind == "array" or c not in ids]

    def by_side(self, chosen: np.ndarray) -> list[np.ndarray]:
        """The chosen training rows, and the chosen test rows."""
        return np.split(np.flatnonzero(chosen), [chosen[: self.n_train].sum()])

    def example(self, test_row: int, train_row: int) -> str:
        ours, theirs = self.positions[1][test_row], self.positions[0][train_row]
        return f"For example, test row {ours} and training row {theirs}."


def matrix(columns: Sequence[Column], rows: np.ndarray) -> np.ndarray:
    """One line for each column, at these sorted rows. Huge values count as missing."""
    values = np.empty((len(columns), len(rows)))
    for line, column in zip(values, columns, strict=True):
        line[:] = column.take(rows)
    values[np.abs(values) > limit.HUGE] = np.nan
    return values


def _filled_rows(columns: list[pd.Series]) -> np.ndarray:
    empty = np.ones(len(columns[0]), dtype=bool)
    # Numbers first: they are quick to read, and usually settle it.
    for values in sorted(columns, key=lambda column: column.dtype.kind == "O"):
        blank = values.isna().to_numpy(bool, copy=True)
        if values.dtype.kind == "O":
            cells = values[empty]
            blank[empty] |= [isinstance(v, str) and not v.strip() for v in cells]
        if not (empty := empty & blank).any():
            break
    return np.arange(len(empty), dtype=np.int32)[~empty]
