"""Changes to chosen rows that a model still accepts, but cannot overlook."""

from collections import defaultdict
from enum import Enum
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from leaklab.checks.rerun import thresholds as limit
from leaklab.checks.rerun.libraries import from_pandas
from leaklab.checks.tables.inputs import to_pandas
from leaklab.checks.tables.strings import mean_words
from leaklab.checks.thresholds import MOST_CLASSES


class Style(Enum):
    FAMILIAR = 0  # measurements move up, and categories become ones already seen
    EXTREME = 1  # measurements move down, gaps are filled, and texts get new words
    NOVEL = 2  # the same, and categories become new ones


def is_measurement(column: pd.Series) -> bool:
    """Whether these are amounts, rather than names or whole-number codes."""
    column = column.infer_objects()
    return column.dtype.kind in "iuf" and bool(Numbers(_floats(column)).are_amounts[0])


def change_labels(y: Any, rows: np.ndarray, *, extreme: bool) -> Any:
    """A copy of `y` in which these rows have other labels."""
    rng = np.random.default_rng(int(extreme))

    def change(labels: pd.Series) -> pd.Series:
        at = rows[labels.notna().to_numpy()[rows]]
        codes, classes = pd.factorize(labels, sort=True)
        if not len(at):
            return labels
        if is_measurement(labels):
            if not extreme and len(classes) > 1:  # the order of the amounts is reversed
                return _put(labels, at, classes.take(len(classes) - 1 - codes[at]))
            far = Numbers(_floats(labels)).far(len(at), rng, down=False)
            return _put(labels, at, _cast(far[:, 0], labels.infer_objects().dtype))
        if len(classes) == 1 and labels.dtype.kind in "iuf":
            return _put(labels, at, np.full(len(at), classes[0] + 1))
        if extreme:  # mostly one class, so that the balance of classes moves
            rare = np.bincount(codes[at], minlength=len(classes)).argmin()
            new = rng.integers(len(classes), size=len(at))
            new[rng.random(len(at)) < limit.ONE_CLASS] = rare
        else:
            turn = rng.integers(1, max(2, len(classes)), size=len(at))
            new = (codes[at] + turn) % len(classes)
        return _put(labels, at, classes.take(new))

    frame = _as_frame(y)
    columns = [change(column) for _, column in frame.items()]
    return _like(y, pd.concat(columns, axis=1).set_axis(frame.columns, axis=1))


class Numbers:
    """What is known of some numeric columns, worked out for all of them at once."""

    def __init__(self, values: np.ndarray) -> None:
        self.values = np.where(np.isinf(values), np.nan, values)
        self.low = np.nan_to_num(np.fmin.reduce(self.values))
        self.high = np.nan_to_num(np.fmax.reduce(self.values))
        self.fractional = (np.abs(self.values - self.values.round()) > 0).any(axis=0)
        whole = np.sort(self.values[:, ~self.fractional], axis=0)
        rows = (~np.isnan(whole)).sum(axis=0)
        distinct = 1 + (whole[1:] > whole[:-1]).sum(axis=0)
        most_codes = np.maximum(MOST_CLASSES, rows / limit.CODE_ROWS)
        self.are_amounts = self.fractional.copy()
        self.are_amounts[~self.fractional] = distinct > most_codes.clip(
            max=np.maximum(2, rows / 2)
        )

    def far(self, rows: int, rng: np.random.Generator, *, down: bool) -> np.ndarray:
        """Values far outside each column's range, by a distance that differs by column.

        Stretching all columns alike would leave a nearest neighbour where it was.
        """
        spans = np.where(self.high > self.low, self.high - self.low, 1)
        draws = rng.uniform(1, 2, (rows, len(spans)))
        reach = spans * 10 ** rng.uniform(0, 2, len(spans)) * draws
        if not down:
            return self.high + reach
        # A positive amount stays positive, since it may be on its way to a logarithm.
        shrinks = (self.low > 0) & self.fractional
        far = np.where(shrinks, self.low * (draws - 0.98) / 2, self.high + reach)
        return np.where(self.low < 0, self.low - reach, far)


class InputChanger:
    """Makes copies of `X` in which some rows are very different."""

    def __init__(self, X: Any, train: np.ndarray) -> None:
        self.X, self.train = X, train

    @cached_property
    def frame(self) -> pd.DataFrame:
        return _as_frame(self.X)

    @cached_property
    def blocks(self) -> list[tuple[list[int], Numbers | None]]:
        """The columns' places: together for each plain numeric type, else alone."""
        together: dict[Any, list[int]] = defaultdict(list)
        for place, dtype in enumerate(self.frame.dtypes):
            is_plain = isinstance(dtype, np.dtype) and dtype.kind in "iuf"
            together[dtype if is_plain else str(place)].append(place)
        blocks = []
        for places in together.values():
            block = self.frame.iloc[:, places].infer_objects()
            is_number = block.dtypes.iloc[0].kind in "iuf"
            blocks.append((places, Numbers(_floats(block)) if is_number else None))
        return blocks

    @cached_property
    def are_amounts(self) -> np.ndarray:
        amounts = np.zeros(self.frame.shape[1], dtype=bool)
        for places, numbers in self.blocks:
            amounts[places] = numbers.are_amounts if numbers else False
        return amounts

    def changed(self, rows: np.ndarray, style: Style, keep: Any = False) -> Any:
        """`keep` marks the columns to leave alone."""
        rng = np.random.default_rng(min(style.value, 1))
        if sparse.issparse(self.X):
            return _change_sparse(self.X, rows, self.train, rng)
        frame, parts = self.frame, []
        keep = np.broadcast_to(keep, frame.shape[1])
        for places, numbers in self.blocks:
            block = frame.iloc[:, places]
            if numbers is None:
                column = block.iloc[:, 0]
                parts.append(
                    column if keep[places[0]] else self._names(column, rows, style, rng)
                )
                continue
            new = self._numbers(numbers, rows, style, rng)
            stays = np.isnan(new) | keep[places]
            dtype = block.infer_objects().dtypes.iloc[0]
            new = _cast(np.where(stays, 0, new), dtype)
            if len(places) == 1:
                at = ~stays[:, 0]
                parts.append(_put(block.iloc[:, 0], rows[at], new[at, 0]))
            else:
                values = block.to_numpy(copy=True)
                values[rows] = np.where(stays, values[rows], new)
                parts.append(pd.DataFrame(values, frame.index, copy=False))
        changed = pd.concat(parts, axis=1)
        order = np.argsort(np.concatenate([places for places, _ in self.blocks]))
        return _like(self.X, changed.iloc[:, order].set_axis(frame.columns, axis=1))

    def _numbers(
        self, numbers: Numbers, rows: np.ndarray, style: Style, rng: np.random.Generator
    ) -> np.ndarray:
        """New values for these rows, and NaN where the old ones stay."""
        new = numbers.far(len(rows), rng, down=style is not Style.FAMILIAR)
        # In an array a code is a number like any other. In a table it is a category.
        is_table = hasattr(self.X, "columns")
        if style is Style.FAMILIAR or (style is Style.EXTREME and is_table):
            codes = ~numbers.are_amounts
            seen = numbers.values[:, codes][self.train]
            low, high = np.fmin.reduce(seen), np.fmax.reduce(seen)
            rarer = np.where(
                (seen == low).sum(axis=0) < (seen == high).sum(axis=0), low, high
            )
            old = numbers.values[rows][:, codes]
            new[:, codes] = np.where((old < low) | (old > high), np.nan, rarer)
        if style is Style.FAMILIAR:  # either a gap or its filling can feed a leak
            new[np.isnan(numbers.values[rows])] = np.nan
        return new

    def _names(
        self,
        column: pd.Series,
        rows: np.ndarray,
        style: Style,
        rng: np.random.Generator,
    ) -> pd.Series:
        seen = column.iloc[self.train].dropna()
        if seen.empty:
            return column
        if column.infer_objects().dtype.kind == "M":
            at = rows[column.notna().to_numpy()[rows]]
            return _put(column, at, [seen.max() + (seen.max() - seen.min())] * len(at))
        spelled = seen.map(str).astype(object)
        is_string = column.dtype != "category" and isinstance(seen.iloc[0], str)
        is_text = is_string and mean_words(spelled.tolist()) > 2
        if (is_text and style is Style.EXTREME) or (is_string and style is Style.NOVEL):
            return _put(column, rows, _new_words(seen, len(rows), rng))
        if not is_text:  # taking away a category that only test rows have is novel too
            rows = rows[column.iloc[rows].map(str).isin(spelled).to_numpy(bool)]
        codes, _ = pd.factorize(spelled)
        rarest = np.argmax(codes == np.bincount(codes).argmin())
        return _put(column, rows, seen.iloc[np.full(len(rows), rarest)].array)


def _new_words(seen: pd.Series, count: int, rng: np.random.Generator) -> list[str]:
    """Texts that upset a vocabulary, its word counts and its alphabetical order."""
    old = " ".join(map(str, seen.iloc[rng.integers(len(seen), size=8)]))
    return [
        " ".join([*(f"0new{row % 50}x{word}" for word in range(20)), old])
        for row in range(count)
    ]


def _change_sparse(
    X: Any, rows: np.ndarray, train: np.ndarray, rng: np.random.Generator
) -> Any:
    source = np.arange(X.shape[0])
    source[rows] = rng.choice(rng.choice(train, 5), len(rows))
    changed = X.tocsr()[source]
    entries = np.repeat(np.isin(np.arange(X.shape[0]), rows), np.diff(changed.indptr))
    changed.data[entries] *= rng.integers(10, 100, entries.sum()).astype(X.dtype)
    return changed.asformat(X.format)


def _floats(data: pd.Series | pd.DataFrame) -> np.ndarray:
    return data.to_numpy(float, na_value=np.nan).reshape(len(data), -1)


def _cast(values: np.ndarray, dtype: Any) -> np.ndarray:
    dtype = np.dtype(getattr(dtype, "numpy_dtype", getattr(dtype, "subtype", dtype)))
    if dtype.kind in "iu":
        limits = np.iinfo(dtype)
        values = np.ceil(values).clip(limits.min, min(limits.max, 2**62))
    return values.astype(dtype)


def _put(column: pd.Series, rows: np.ndarray, values: Any) -> pd.Series:
    if isinstance(column.dtype, pd.SparseDtype):  # which cannot be written to
        return _put(column.sparse.to_dense(), rows, np.asarray(values)).astype(
            column.dtype
        )
    column = column.copy()
    if len(rows):
        column.iloc[rows] = values
    return column


def _as_frame(data: Any) -> pd.DataFrame:
    data = to_pandas(data)
    if isinstance(data, pd.Series | pd.DataFrame | pd.Index | pd.Categorical):
        return pd.DataFrame(data)
    array = np.asarray(data, dtype=None if isinstance(data, np.ndarray) else object)
    dtype = object if array.dtype.kind in "OU" else array.dtype
    return pd.DataFrame(array.reshape(len(array), -1), dtype=dtype, copy=False)


def _like(data: Any, frame: pd.DataFrame) -> Any:
    """`frame` in the kind of container that `data` came in."""
    if isinstance(data, np.ndarray):
        dtype = str if data.dtype.kind == "U" else data.dtype
        return frame.to_numpy(dtype).reshape(data.shape)
    if isinstance(data, list | tuple | range):
        return frame.to_numpy(object).reshape(np.array(data, object).shape).tolist()
    if isinstance(data, pd.Series):
        return frame.iloc[:, 0].rename(data.name)
    if isinstance(data, pd.Index | pd.Categorical):
        return type(data)(frame.iloc[:, 0])
    return from_pandas(frame, data)
