"""Reading times, and working out what was known when."""

import numbers
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from leaklab.checks.tables.inputs import to_pandas

TIME_ZONE = re.compile(r":\d\d(\.\d+)? ?(Z|UTC|[+-]\d\d:?\d\d)$")


def read_times(values: Any, name: str = "time") -> pd.Index:
    """Numbers stay numbers; dates, also written as text, become timestamps."""
    times = pd.Series(to_pandas(values))
    if isinstance(times.dtype, pd.CategoricalDtype):
        times = times.astype(object)
    times = times.infer_objects()
    if isinstance(times.dtype, pd.PeriodDtype):
        times = times.dt.to_timestamp()
    if times.isna().all():
        raise ValueError(f"{name} holds no times: every value is missing.")
    if times.dtype.kind in "Mm" or (times.dtype.kind in "iu" and not times.hasnans):
        return as_index(times)
    if times.dtype.kind in "iuf":
        return pd.Index(times.to_numpy(float, na_value=np.nan))
    if not pd.api.types.is_scalar(first := times.dropna().iloc[0]):
        raise ValueError(f"{name} holds {first!r:.40}, which is not a time.")
    codes, distinct = pd.factorize(times)
    text = pd.Index(
        [str(value).strip() or np.nan for value in distinct.tolist()], dtype=object
    )
    return _parse(text, name).take(codes, allow_fill=True, fill_value=np.nan)


def as_index(times: pd.Series) -> pd.Index:
    """In pandas' own types, also if pyarrow holds the values."""
    kinds = {"M": pd.DatetimeIndex, "m": pd.TimedeltaIndex}
    return kinds.get(times.dtype.kind, pd.Index)(times)


def _parse(text: pd.Index, name: str) -> pd.Index:
    def unread(parsed: pd.Index) -> np.ndarray:
        return parsed.isna() & text.notna()

    def as_dates(**how: Any) -> pd.Index:
        dates = pd.to_datetime(text, errors="coerce", utc=True, **how)
        return dates if TIME_ZONE.search(text.dropna()[0]) else dates.tz_localize(None)

    with suppress(ValueError):
        return text.astype(float)
    if not unread(iso := as_dates(format="ISO8601")).any():
        return iso
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # pandas warns about the order we are testing
        readings = [as_dates(dayfirst=first) for first in (False, True)]
    whole = [reading for reading in readings if not unread(reading).any()]
    if not whole:
        example = text[min((unread(reading) for reading in readings), key=np.sum)][0]
        raise ValueError(
            f"{name} holds {example!r}, which is not a date or a number written like "
            "the others. Convert it with pd.to_datetime(..., format=...)."
        )
    if not whole[0].equals(whole[-1]):
        example = text[(whole[0] != whole[-1]) & text.notna()][0]
        raise ValueError(
            f"{name} holds the ambiguous date {example!r}: is the day or the month "
            "first? Convert it with pd.to_datetime(..., format=...)."
        )
    return whole[0]


@dataclass(frozen=True)
class Clock:
    """Each row's place in time. Rows with equal times share a step."""

    step: np.ndarray  # for each row: 0 at the earliest time, -1 if it has none
    newest_known: np.ndarray  # for each step: the last step a horizon or more before
    times: pd.Index  # for each step: its time

    @classmethod
    def read(cls, values: Any, horizon: Any = None, name: str = "time") -> "Clock":
        step, times = pd.factorize(read_times(values, name), sort=True)
        before = np.arange(len(times)) - 1
        if horizon is None:
            return cls(step, before, times)
        return cls(step, np.minimum(before, _newest_known(times, horizon)), times)


def _newest_known(times: pd.Index, horizon: Any) -> np.ndarray:
    dated = times.dtype.kind in "Mm"
    if isinstance(horizon, numbers.Real) and not isinstance(horizon, np.timedelta64):
        length = float(horizon)
        if not length > 0:
            raise ValueError(f"horizon must be above zero, not {horizon!r}.")
        # Dates give a bare number no unit, so it counts their distinct values.
        ticks = np.arange(len(times)) if dated else times.to_numpy()
        rounding = 1e-9 * length
        return np.searchsorted(ticks, ticks - length + rounding, side="right") - 1
    if not dated:
        raise ValueError(f"time holds numbers, so horizon must too, not {horizon!r}.")
    try:
        span = horizon if isinstance(horizon, pd.DateOffset) else pd.Timedelta(horizon)
    except ValueError as error:
        raise ValueError(f"horizon {horizon!r} is not a span like '14D'.") from error
    if not (times - span < times).all():
        raise ValueError(f"horizon must be above zero, not {horizon!r}.")
    newest = times.searchsorted(times - span, side="right") - 1
    if getattr(times, "tz", None) is not None:
        # Yesterday is a day ago even when the clocks went forward in between.
        wall = times.tz_localize(None)
        newest = np.maximum(newest, wall.searchsorted(wall - span, side="right") - 1)
    return newest


def shown(time: Any) -> str:
    """A time for a message: no midnight after a date, no '.0' after a number."""
    return str(time).removesuffix(" 00:00:00").removesuffix(".0")
