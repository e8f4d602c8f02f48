"""How many rows would be equal by chance, and whether there are more than that.

Where rows are equal by chance, many more are nearly equal. Cut the columns in two: if
a training rows agree with a test row on one part only, b on the other only and c on
neither, then about a·b/c agree on both. This is the Lincoln–Petersen estimate of
capture–recapture. Columns that depend on others spoil some cuts, so the largest counts.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from scipy.stats import hypergeom, mode, poisson

from leaklab.checks import thresholds as limit
from leaklab.checks.report import Level
from leaklab.checks.signs.dependence import independent_parts
from leaklab.checks.tables.columns import Column, some, some_of
from leaklab.checks.tables.hashing import counts_in, repeated, row_hashes
from leaklab.checks.tables.table import Table, matrix


def beyond_chance(count: float, expected: float, slack: float = limit.SLACK) -> bool:
    """A one-sided Poisson test, with chance taken to be `slack` times the estimate."""
    return bool(poisson.sf(count - 1, slack * expected) < limit.ALARM)


def exceeds(marked: np.ndarray, usually: np.ndarray) -> bool:
    """Whether far more rows are marked than usually are, by Fisher's exact test."""
    count, usual = marked.sum(), min(usually.sum() + limit.UNSEEN, len(usually))
    total = len(marked) + len(usually)
    luck = hypergeom.sf(count - 1, total, count + usual, len(marked))
    return luck < limit.ALARM and marked.mean() > limit.EXCESS * usual / len(usually)


def level_for(chance_share: float) -> Level:
    return "leak" if chance_share < limit.LEAK_CHANCE_SHARE else "suspect"


def chance_share(table: Table, key: Sequence[Column], rows: np.ndarray) -> float | None:
    """The share of these matches that chance explains; None if it may be all."""
    repeats = repeated(row_hashes(column.train for column in key))
    repeats = repeats[table.is_genuine[: table.n_train]]  # made-up rows seldom repeat
    if recur_in_time(table, rows, repeats):
        return None
    if any(column.kind in ("array", "path") for column in key):
        return 0  # two images, or two files, are never the same by luck
    shares = [e / n for n, e in _estimates(table, key, rows) if beyond_chance(n, e)]
    return min(shares) if shares else excess_over_training(table, rows, repeats)


def recur_in_time(table: Table, rows: np.ndarray, repeats: np.ndarray) -> bool:
    """Whether a split in time meets the same units again, as training itself does."""
    is_usual = not beyond_chance(len(rows), table.n_test * repeats.mean())
    return table.is_one_snapshot or (is_usual and table.time is not None)


def excess_over_training(
    table: Table, rows: np.ndarray, repeats: np.ndarray
) -> float | None:
    """Chance repeats a row across the split no more often than within training."""
    matches = np.arange(table.n_test) < len(rows)
    return repeats.mean() / matches.mean() if exceeds(matches, repeats) else None


def _estimates(
    table: Table, key: Sequence[Column], matched: np.ndarray
) -> Iterator[tuple[int, float]]:
    """Matches counted and expected: among all test rows, then among unusual ones."""
    most = np.clip(limit.CHANCE_CELLS // len(key), *limit.CHANCE_ROWS)
    size = min(table.n_train, most)
    sampled = some_of(table.n_test, size // 4 + limit.SAMPLE_ROWS // 2)
    tests = np.union1d(sampled, some(matched, limit.FOLLOWED_UP))
    cells = matrix(key, np.append(some_of(table.n_train, size), table.n_train + tests))
    whole = pd.Series(row_hashes(cells))
    distinct = np.flatnonzero(~whole.duplicated())
    if len(distinct) < np.clip(len(whole) / 3, 2, limit.MOST_CLASSES):
        return  # a few kinds of row, each many times over: these are categories
    # Each kind of test row counts once, and a row of blanks and defaults not at all.
    counted = ~whole[size:].duplicated().to_numpy() & ~_is_default(cells[:, size:])
    is_match, judged = np.isin(tests, matched), counted & np.isin(tests, sampled)

    parts = independent_parts(cells[:, some(distinct, limit.SAMPLE_ROWS // 2)])
    hashes = np.array([row_hashes(cells[p], first=p[0] * len(key)) for p in parts])
    rarest = np.array([_rarest([key[n] for n in p], len(parts)) for p in parts])
    train, test = hashes[:, :size], hashes[:, size:][:, judged]
    chances = table.n_train * np.array([*_match_chances(train, test, rarest)])
    expected = chances.sum(axis=1).max() * table.n_test / len(sampled)
    yield (is_match & counted).sum(), expected
    # Judged by the test rows alone, so that having a twin does not affect it.
    commonness = sum(np.log(counts_in(part, part)) for part in test)
    for share in limit.UNUSUAL_SHARES if judged.any() else ():
        unusual = commonness <= np.quantile(commonness, share)
        if (count := is_match[judged][unusual].sum()) > 2:
            yield count, chances[:, unusual].sum(axis=1).max()


def _rarest(part: list[Column], parts: int) -> float:
    """The chance of a value that no other row has, as far as the spacing shows it."""
    profiles = [column.profile for column in part if column.labels is None]
    # Rounded values tie more often than their spacing predicts, and with one part
    # there are no near misses to show it.
    varied = limit.ALL_DIFFERENT if parts == 1 else limit.VARIED
    return min([1, *(p.finest for p in profiles if p.distinct > varied * p.present)])


def _match_chances(
    train: np.ndarray, test: np.ndarray, rarest: np.ndarray
) -> Iterator[np.ndarray]:
    """Several estimates, for each test row, that one training row equals it."""
    size, equal = train.shape[1], counts_in(test.sum(axis=0), train.sum(axis=0))

    def near_misses(parts: np.ndarray) -> np.ndarray:
        return counts_in(test[parts].sum(axis=0), train[parts].sum(axis=0)) - equal

    singles = np.eye(len(train), dtype=bool)
    shares = np.array(list(map(near_misses, singles))) / size
    least = rarest.clip(max=1 / size)[:, None]
    yield np.maximum(shares, least).prod(axis=0)  # as if they were independent
    halves = np.random.default_rng(0).random((limit.RANDOM_CUTS, len(train))) < 1 / 2
    for first in (cut for cut in (*singles, *halves) if cut.any() and not cut.all()):
        a, b = near_misses(first), near_misses(~first)
        yield a * b / np.maximum(size - a - b - equal, 1) / size
        # No near miss where several were due: the other parts fix these.
        others = shares[~first].prod(axis=0)
        if not b.any() and size * others.sum() >= limit.MISSES_DUE:
            yield others


def _is_default(cells: np.ndarray) -> np.ndarray:
    """Rows that hold nothing but zeros, gaps and each column's commonest value."""
    usual, count = mode(cells, axis=1, keepdims=True)
    is_common = count >= max(limit.CLASS_ROWS, limit.DEFAULT * cells.shape[1])
    return ((cells == usual) & is_common | (np.nan_to_num(cells) == 0)).all(axis=0)
