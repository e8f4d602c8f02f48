"""One column of both sides, read into numbers that mean the same on each."""

import re
from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Literal

import numpy as np
import pandas as pd

from leaklab.checks import thresholds as limit
from leaklab.checks.tables.arrays import as_array, digest, holds_arrays
from leaklab.checks.tables.strings import first_alike, mean_words, pick, read_texts
from leaklab.checks.tables.times import as_index, read_times

EXACT_INTEGERS = 2**53  # a float holds every whole number up to here
WHOLE_NUMBER = re.compile(r"(-?\d+)\.0+")
UNTIDY = "\\.0|True|False|^[\\s\xa0]*$"
TRUTHS = {"True": "1", "False": "0"}
DATE = re.compile(
    r"\d{4}-\d\d$|\d{1,4}[-/. ](\d\d?|[A-Za-z]{3,9})[-/. ]\d|\w+ \d+, \d{4}"
)
FILE_NAME = re.compile(
    r"(?i).\.(jpe?g|png|gif|bmp|tiff?|webp|dcm|nii|gz|np[yz]|pt|h5|wav|mp[34]|flac|ogg"
    r"|avi|txt|csv|json|pdf|parquet)$"
)

Kind = Literal["number", "date", "category", "text", "path", "array"]


@lru_cache(maxsize=16)  # every column is profiled on the same rows
def some_of(count: int, most: int, seed: int = 0) -> np.ndarray:
    """Sorted positions of a repeatable sample: all of them, if there are few."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(seed).choice(count, most, replace=False))


def some(items: Any, most: int) -> Any:
    """Such a sample of a list or an array."""
    places = some_of(len(items), most)
    return [items[n] for n in places] if isinstance(items, list) else items[places]


@dataclass(frozen=True)
class Profile:
    """What a sample shows of a column."""

    present: int
    distinct: int
    collision: float  # the chance that two rows agree
    whole: bool = True  # every value is a whole number
    step: float = 0  # the usual gap between neighbouring values
    finest: float = 1  # the smallest such gap, as a share of the spread

    @classmethod
    def of(cls, sample: np.ndarray) -> "Profile":
        values, counts = np.unique(sample[np.isfinite(sample)], return_counts=True)
        present = int(counts.sum())
        pairs = int(counts @ counts) + (len(sample) - present) ** 2
        collision = pairs / len(sample) ** 2
        if len(values) < 2:
            return cls(present, len(values), collision)
        gaps = np.diff(values)
        step = np.partition(gaps, len(gaps) // 2)[len(gaps) // 2]
        whole = bool(step >= 1 and (values == values.round()).all())
        finest = gaps.min() / step / len(values)
        return cls(present, len(values), collision, whole, step, finest)

    @property
    def all_different(self) -> bool:
        return self.distinct >= limit.ALL_DIFFERENT * self.present > 1


@dataclass(eq=False)
class Column:
    """Numbers and dates are held as numbers, anything else as codes into `labels`.

    A missing value is NaN in both cases. Rows count through train and on into test.
    """

    name: Hashable
    train: np.ndarray
    test: np.ndarray
    kind: Kind = "number"
    labels: pd.Index | None = None
    parts: list[Hashable] | None = None  # the user's columns, if it was made from any
    ends: np.ndarray | None = None  # of texts: see `read_texts`

    @property
    def values(self) -> np.ndarray:
        return np.concatenate([self.train, self.test], dtype=float)

    @cached_property
    def profile(self) -> Profile:
        size = len(self.train) + len(self.test)
        return Profile.of(self.take(some_of(size, limit.SAMPLE_ROWS)))

    @property
    def is_row_number(self) -> bool:
        """Whether it has a whole number or a name for each row, with few gaps."""
        thinned = max(1, (len(self.train) + len(self.test)) / limit.SAMPLE_ROWS)
        dense = self.profile.step <= limit.ID_STEP * thinned
        return self.profile.whole and self.profile.all_different and dense

    def take(self, rows: np.ndarray) -> np.ndarray:
        """The values at sorted `rows`."""
        cut = rows.searchsorted(len(self.train))
        parts = self.train[rows[:cut]], self.test[rows[cut:] - len(self.train)]
        return np.concatenate(parts, dtype=float)

    def with_values(self, values: np.ndarray) -> "Column":
        train, test = np.split(values, [len(self.train)])
        return replace(self, train=train, test=test)

    def shown(self, value: float) -> str:
        if self.labels is not None:
            return self.labels[int(value)]
        if self.kind == "date":
            return str(pd.Timestamp(int(value), unit="us"))
        return _spelled(value)

    @cached_property
    def normalised(self) -> "Column":
        """This column, with labels that differ only in how they were typed merged."""
        is_done = self.labels is None or self.ends is not None
        return self if is_done else self.recoded(first_alike(self.labels))

    def recoded(self, values: Any) -> "Column":
        """With a new value for each label. The extra one is for missing rows."""
        codes = np.fmax(self.values, -1).astype(int)
        return self.with_values(np.append(values, np.nan)[codes])


def names(columns: Iterable[Column]) -> list[Hashable]:
    """What the user's table calls these columns."""
    return list(dict.fromkeys(n for c in columns for n in c.parts or [c.name]))


def read_features(name: Hashable, train: pd.Series, test: pd.Series) -> list[Column]:
    """One column, or for arrays of one size a column for each element as well."""
    if not holds_arrays(train):
        return [read_column(name, train, test)]
    arrays = [as_array(cell) for side in (train, test) for cell in side]
    present = [array for array in arrays if array is not None]
    sizes = [array.size for array in present]
    columns, cut = [], len(train)
    if min(sizes) == max(sizes) and all(a.dtype.kind in "biuf" for a in present):
        places = some_of(sizes[0], limit.ARRAY_ELEMENTS)
        blank = np.full(len(places), np.nan)
        cells = np.array([blank if a is None else a[places] for a in arrays], "float32")
        columns = [
            Column(f"{name}[{place}]", line[:cut], line[cut:], parts=[name])
            for place, line in zip(places, cells.T, strict=True)
        ]
        if len(places) == sizes[0]:
            return columns
    digests = pd.Series([None if array is None else digest(array) for array in arrays])
    whole = read_column(name, digests[:cut], digests[cut:])
    if np.median(sizes) >= limit.LONG_ARRAY:
        whole.kind = "array"
    return [whole, *columns]


def read_column(
    name: Hashable, train: pd.Series, test: pd.Series, *, is_id: bool = False
) -> Column:
    """Read 7, 7.0 and "7" as one value. In an id, "007" stays a different one."""
    ours, theirs = _numbers(train), _numbers(test)
    if ours is not None and theirs is not None:
        if np.float32 in (ours.dtype, theirs.dtype) and not is_id:
            ours, theirs = np.asarray(ours, np.float32), np.asarray(theirs, np.float32)
        return Column(name, ours, theirs)
    if train.dtype.kind == test.dtype.kind == "M":
        ours, theirs = (instants(as_index(side)) for side in (train, test))
        return Column(name, ours, theirs, "date")

    is_mixed = train.dtype != test.dtype or train.dtype == "category"
    cells = pd.concat([s.astype(object) if is_mixed else s for s in (train, test)])
    rows, ends = some(np.flatnonzero(cells.notna()), limit.SAMPLE_ROWS), None
    strings = list(map(str, pick(cells.array, rows).tolist()))
    kind = _kind(strings, len(set(strings)) / max(len(strings), 1))
    if kind == "text" and not is_id:
        labels = pd.Index(cells.fillna("").astype(str))
        codes, ends = read_texts(labels)
        kind = _kind(strings, np.mean(codes == np.arange(len(codes))))
    else:
        codes, labels = _labels(cells)

    cut, codes = len(train), np.where(codes < 0, np.nan, codes)
    column = Column(name, codes[:cut], codes[cut:], kind, labels, ends=ends)
    if (numbers := _as_numbers(labels, is_id)) is not None:
        return replace(column.recoded(numbers), kind="number", labels=None)
    if ends is None and DATE.match(labels[0]):
        with suppress(ValueError):  # what cannot be read as dates is a category
            times = instants(read_times(labels))
            return replace(column.recoded(times), kind="date", labels=None)
    return column


def _kind(strings: list[str], variety: float) -> Kind:
    words = mean_words(strings) if strings else 0
    if not words or (DATE.match(strings[0]) and words < limit.DATE_WORDS):
        return "category"
    if all(map(FILE_NAME.search, strings)):
        return "path"
    is_text = any(words >= least and variety >= share for least, share in limit.TEXT)
    return "text" if is_text else "category"


def _numbers(values: pd.Series) -> np.ndarray | None:
    kind = values.dtype.kind
    if kind == "m":
        return values.dt.total_seconds().to_numpy(float, na_value=np.nan)
    if kind not in "biuf":
        return None
    if isinstance(values.dtype, np.dtype):
        array = values.to_numpy()
    else:
        array = values.astype("Float64").to_numpy(float, na_value=np.nan)
    is_huge = kind in "iu" and (np.abs(array, dtype=float) >= EXACT_INTEGERS).any()
    return None if is_huge else array


def instants(times: pd.Index) -> np.ndarray:
    """Times as plain numbers, which for dates are microseconds."""
    if times.dtype.kind not in "Mm":
        return times.to_numpy(float)
    return np.where(times.isna(), np.nan, times.as_unit("us").asi8)


def _labels(values: pd.Series) -> tuple[np.ndarray, pd.Index]:
    """A code for each row, -1 where it is missing or blank, and each code's text."""
    try:
        codes, distinct = pd.factorize(values)
    except (TypeError, NotImplementedError):  # cells that hold lists or dictionaries
        codes, distinct = pd.factorize(values.map(str, na_action="ignore"))
    is_string = pd.api.types.infer_dtype(distinct) == "string"
    if is_string and not distinct.str.contains(UNTIDY).any():
        return codes, distinct  # `_spelled` would leave them all alone
    tidy = pd.Index([_spelled(value) or None for value in distinct], dtype=object)
    merged, distinct = pd.factorize(tidy)
    return np.append(merged, -1)[codes], distinct


def _spelled(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    text = str(value)
    if whole := WHOLE_NUMBER.fullmatch(text):
        return whole[1]
    return "" if text.isspace() else TRUTHS.get(text, text)


def _as_numbers(labels: pd.Index, is_id: bool) -> np.ndarray | None:
    try:
        numbers = np.array([float(label) for label in labels])
    except ValueError:
        return None
    is_huge = (np.abs(numbers[np.isfinite(numbers)]) >= EXACT_INTEGERS).any()
    is_changed = is_id and list(labels) != list(map(_spelled, numbers.tolist()))
    return None if is_huge or is_changed else numbers
