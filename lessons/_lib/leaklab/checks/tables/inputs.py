"""Turn the tables and arguments that people have into two DataFrames and names."""

from collections.abc import Hashable
from difflib import get_close_matches
from math import prod
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like
from scipy import sparse

from leaklab.checks import thresholds as limit
from leaklab.checks.report import quoted

SIDES = ("train", "test")
Key = list[Hashable]  # the columns that together make up one value


def library_of(data: Any) -> str:
    return type(data).__module__.partition(".")[0]


def to_pandas(data: Any) -> Any:
    """A polars or pyarrow table or column as a pandas one. Others are unchanged."""
    if library_of(data) == "pyarrow":
        return data.to_pandas()
    if library_of(data) != "polars":
        return data
    if hasattr(data, "collect"):
        raise ValueError("A LazyFrame holds no rows yet: call .collect() first.")
    if hasattr(data, "columns"):  # polars' own to_pandas would need pyarrow
        return pd.DataFrame({column.name: to_pandas(column) for column in data})
    values = data.to_numpy()
    return pd.Series(list(values) if values.ndim > 1 else values, name=data.name)


def column_or_level(frame: Any, name: Hashable, role: str) -> pd.Series:
    """A column, or a level of the index. One that has no name is called "index"."""
    columns = list(getattr(frame, "columns", []))
    if name in columns:
        return frame.iloc[:, columns.index(name)]
    if isinstance(frame, pd.Series | pd.DataFrame):
        levels = [level or "index" for level in frame.index.names]
        if name in levels:
            return pd.Series(frame.index.get_level_values(levels.index(name)))
    close = get_close_matches(str(name), map(str, columns), n=1)
    hint = f" Did you mean {quoted(close)}?" if close else ""
    raise ValueError(f"Unknown column: {role}={name!r}.{hint}")


def as_frame(data: Any, side: str) -> pd.DataFrame:
    data = to_pandas(data)
    if sparse.issparse(data):
        if prod(data.shape) > limit.DENSE_CELLS:
            raise ValueError(
                f"{side} is a sparse matrix of more than {limit.DENSE_CELLS:,} cells. "
                "Check the table or the texts that it was made from."
            )
        data = data.toarray()
    if not is_list_like(data):
        raise ValueError(f"{side} must be a DataFrame or an array, not {data!r:.40}.")
    first = next(iter(data), 0) if isinstance(data, list) else 0
    if getattr(data, "ndim", 0) > 2 or getattr(first, "ndim", 0) > 1:
        data = {"image": [np.asarray(image) for image in data]}
    frame = pd.DataFrame(data, copy=False)
    if frame.empty:
        raise ValueError(f"{side} is empty.")
    if frame.columns.has_duplicates:
        twice = frame.columns[frame.columns.duplicated()]
        raise ValueError(f"{side} has more than one column named {quoted(twice)}.")
    if frame.columns.nlevels > 1:
        frame = frame.set_axis(frame.columns.to_flat_index(), axis=1)
    return frame


class Inputs:
    """Each side's columns by name, and the keys that each argument stands for."""

    def __init__(self, train: Any, test: Any, roles: dict[str, Any]) -> None:
        self.frames = [as_frame(train, "train"), as_frame(test, "test")]
        self.sides = [dict(frame.items()) for frame in self.frames]
        self.keys = {role: self._keys(role, given) for role, given in roles.items()}
        for role in ("target", "time", "label_time"):
            if len(names := self.names(role)) > 1:
                raise ValueError(
                    f"{role} must be one column, not {len(names)}. Check one at a time."
                )
        if set(self.names("target")) & {*self.names("ids"), *self.names("time")}:
            raise ValueError("The target cannot also be the time or an id.")
        if self.keys["label_time"] and not self.keys["time"]:
            raise ValueError("label_time needs time: pass time= as well.")
        for name in [*self.names("target"), *self.names("label_time")]:
            if name not in self.sides[1]:  # a test table may come without answers
                self.sides[1][name] = pd.Series(np.nan, self.frames[1].index)
        for side, here, there in zip(SIDES, self.sides, self.sides[::-1], strict=True):
            if absent := [name for name in there if name not in here]:
                raise ValueError(
                    f"Mismatched columns: {side} lacks {quoted(absent)}. Give both "
                    "sides the same columns. Only the target= may be absent from test."
                )

    def names(self, role: str) -> list[Hashable]:
        return [name for key in self.keys[role] for name in key]

    def _keys(self, role: str, given: Any) -> list[Key]:
        if given is None:
            return []
        if isinstance(given, tuple | list) and len(given) == 2 and self._is_data(given):
            return [self._add_values(role, given)]
        if hasattr(given, "shape") and np.ndim(given) and not self._has_all(given):
            raise ValueError(
                f"{role} must be the name of a column, or its values for both sides, "
                f"as in {role}=(train_values, test_values)."
            )
        is_list = is_list_like(given) and not isinstance(given, tuple)
        keys = [
            list(key) if is_list_like(key) and not self._has_all([key]) else [key]
            for key in (given if is_list else [given])
        ]
        for name in (name for key in keys for name in key):
            if name not in self.sides[0]:
                for columns, frame in zip(self.sides, self.frames, strict=True):
                    columns[name] = column_or_level(frame, name, role)
        return keys

    def _has_all(self, names: Any) -> bool:
        """Whether these are names of columns, as opposed to a value for each row."""
        return len(names) != len(self.frames[0]) and all(
            isinstance(name, Hashable) and name in self.sides[0] for name in names
        )

    def _is_data(self, pair: Any) -> bool:
        if isinstance(pair[0], list):
            return not self._has_all(pair[0])
        return np.ndim(pair[0]) > 0 and not isinstance(pair[0], tuple)

    def _add_values(self, role: str, pair: Any) -> Key:
        for side, frame, values in zip(SIDES, self.frames, pair, strict=True):
            if values is None:
                continue
            given = as_frame(values, f"The {role} of {side}")
            if len(given) != len(frame):
                raise ValueError(
                    f"Mismatched lengths: {side} has {len(frame):,} rows, and its "
                    f"{role} has {len(given):,}."
                )
            key = [f"({role})", *(f"({role} {n})" for n in range(1, given.shape[1]))]
            self.sides[SIDES.index(side)].update(given.set_axis(key, axis=1).items())
        return list(key)
