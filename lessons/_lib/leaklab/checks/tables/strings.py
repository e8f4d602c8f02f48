"""Strings in bulk. One long string is far quicker to clean than many short ones."""

from collections.abc import Sequence
from string import punctuation, whitespace
from typing import Any

import numpy as np
import pandas as pd

END_BYTES = 16
LOWER_CASE = bytes(range(256)).lower()
BLOCK = 2048  # strings at a time, so that the copies of them stay small


def mean_words(strings: Sequence[str]) -> float:
    """Scripts without spaces are taken to use six bytes a word."""
    some = strings[:: 1 + len(strings) // 100]
    wide = sum(len(s.encode(errors="replace")) for s in some if not s.isascii())
    return (wide / 6 + sum(len(s.split()) for s in some if s.isascii())) / len(some)


def pick(strings: Any, places: np.ndarray) -> Any:
    """`strings[places]`, for which pyarrow would first copy all the strings."""
    chosen = np.bincount(places, minlength=len(strings)) > 0
    return strings[chosen][np.unique(places, return_inverse=True)[1]]


def letters(strings: pd.Index, ignored: str = "") -> bytes:
    """Without case or spaces, and end to end with a zero byte after each."""
    joined = "\0".join(strings.to_numpy(object).tolist()) + "\0"
    joined = joined if joined.isascii() else joined.casefold().replace("\xa0", "")
    deleted = (whitespace + ignored).encode()
    encoded = joined.encode(errors="replace").translate(LOWER_CASE, deleted)
    zeros = len(encoded) - np.count_nonzero(np.frombuffer(encoded, np.uint8))
    if zeros > max(1, len(strings)):  # they hold zero bytes of their own
        return letters(strings.str.replace("\0", ""), ignored)
    return encoded


def first_alike(strings: pd.Index, ignored: str = "", lead: bytes = b"") -> list[int]:
    """For each string, the place of the first with its letters; -1 if it has none."""
    spellings = letters(strings, ignored).split(b"\0")[: len(strings)]
    seen = {b"": -1}
    return [seen.setdefault(s.lstrip(lead) or s, n) for n, s in enumerate(spellings)]


def read_texts(texts: pd.Index) -> tuple[np.ndarray, np.ndarray]:
    """`first_alike` without punctuation, and hashes of each text's start and end."""
    ends = np.zeros((2, len(texts)), dtype=np.uint64)  # which stay 0 if it is short
    for first in range(0, len(texts), BLOCK):
        joined = letters(texts[first : first + BLOCK], punctuation)
        stops = np.flatnonzero(np.frombuffer(joined, np.uint8) == 0)
        starts = np.append(0, stops[:-1] + 1)
        if len(long := np.flatnonzero(stops - starts >= END_BYTES)):
            eight = np.ndarray(len(joined) - 7, np.uint64, joined, strides=1)
            at = np.array([starts[long], stops[long] - END_BYTES])
            ends[:, first + long] = eight[at] * np.uint64(1_000_003) + eight[at + 8]
    # Only texts whose two ends match another's need reading in full.
    both = pd.Series(ends[0] * np.uint64(31) + ends[1])
    unsure = np.flatnonzero(both.duplicated(keep=False) | (both == 0))
    codes, alike = np.arange(len(texts)), first_alike(pick(texts, unsure), punctuation)
    codes[unsure] = np.append(unsure, -1)[alike]
    return codes, ends
