"""One experiment: does a model that can only remember gain from related rows?

Sets of related rows (equal rows, one unit, one stretch of time) are dealt into two
folds, and fully grown trees are fitted without the relatives of each fold's test rows.
Each test row is predicted twice: by the model that saw its relatives, and by the other.
It is a random split against a grouped one, paired, with equal amounts of training.
"""

from math import prod

import numpy as np
import pandas as pd
from sklearn.ensemble import ExtraTreesRegressor

from leaklab.checks import thresholds as limit
from leaklab.checks.findings import rows_finding
from leaklab.checks.report import Report, quoted
from leaklab.checks.tables.columns import Column, names, some
from leaklab.checks.tables.hashing import equal_rows, row_hashes
from leaklab.checks.tables.table import Table, matrix


def error_ratio(table: Table, sets: np.ndarray, date: Column | None = None) -> float:
    """The squared error without relatives over that with them.

    It is 1 unless the gain is beyond chance. `sets` numbers each row's set from 0, or
    is -1. With a `date` they are in order, and the folds are alternate blocks of them.
    """
    target, rng = table.target, np.random.default_rng(0)
    assert target is not None
    rows = np.flatnonzero((sets >= 0) & ~np.isnan(target.values))
    turn = rng.permutation(sets.max() + 1)[sets[rows]]
    if len(rows) > limit.MEMORY_ROWS:  # sample whole sets
        sizes = np.bincount(turn).clip(max=limit.MEMORY_ROWS // limit.FEWEST_UNITS)
        kept = np.flatnonzero(turn <= sizes.cumsum().searchsorted(limit.MEMORY_ROWS))
        rows, turn = (some(part[kept], limit.MEMORY_ROWS) for part in (rows, turn))
    blocks = sets[rows] * limit.TIME_BLOCKS // (sets.max() + 1)
    fold = (np.unique(blocks, return_inverse=True)[1] if date else turn) % 2
    is_test = rows >= table.n_train
    if not is_test.any():  # the test has no target, so training rows stand in
        is_test = rng.random(len(rows)) < min(table.n_test / table.size, 1 / 2)
    if np.bincount(2 * fold + is_test, minlength=4).min() < limit.FLAG_ROWS:
        return 1

    columns = [c for c in table.features if c.kind in ("number", "date", "category")]
    cells = matrix(some(columns, limit.WIDE) + ([date] if date else []), rows)
    X = pd.DataFrame(cells.T).rank(pct=True).fillna(-9).to_numpy()
    y = target.scores(rows)[:, None]
    if target.classes:  # the Brier score, of the commonest classes
        y = y == np.argsort(-target.counts)[: limit.MOST_CLASSES]
    crosses = np.isin(turn, turn[is_test]) & np.isin(turn, turn[~is_test])
    losses = np.empty((2, is_test.sum()))
    for side in (0, 1):
        trees = ExtraTreesRegressor(limit.TREES, max_features=0.5, random_state=0)
        learn = ~is_test & ((fold == side) | ~crosses)
        guesses = trees.fit(X[learn], y[learn].squeeze()).predict(X[is_test])
        losses[side] = ((guesses.reshape(-1, y.shape[1]) - y[is_test]) ** 2).sum(axis=1)
    losses[:, ~crosses[is_test]] = losses[:, ~crosses[is_test]].mean(axis=0)
    seen, unseen = np.where(fold[is_test] == 0, losses, losses[::-1])
    gain = unseen - seen
    least = limit.RAREST * y.var(axis=0).sum()  # or two tiny errors make a large ratio
    luck = limit.MEMORY_ERRORS * gain.std() / np.sqrt(len(gain))
    ratio = unseen.mean() / max(seen.mean(), least)
    return ratio if gain.mean() > max(least, luck) else 1


def stake(ratio: float, change: str) -> str:
    """In round figures, since the trees differ between versions of scikit-learn."""
    times = max((step for step in limit.RATIO_STEPS if step <= ratio), default=0)
    error = "the squared error of a model that remembers"
    return f"{change} makes {error} at least {times} times as large. " if times else ""


def find_telling_repeats(table: Table) -> Report:
    """Rows may be equal by chance and still hand the model its answers."""
    key = [column.normalised for column in table.content]
    if_independent = table.n_train * prod(c.profile.collision for c in key)
    if table.time or not table.target or not key or if_independent > 1:
        return Report()
    rows, _ = equal_rows(key, np.arange(table.n_test))
    if len(rows) < limit.SOME * table.n_test:
        return Report()
    sets = pd.factorize(row_hashes(column.values for column in key))[0]
    what = "whether equal rows flatter a model"
    if not table.is_genuine.all() or sets.max() < limit.VARIED * table.size:
        return Report(not_checked=[f"{what} (most repeat, or a side was resampled)"])
    if (ratio := error_ratio(table, sets)) < limit.REPEATS_RATIO:
        return Report(checked=[what])
    cost = stake(ratio, "Keeping equal rows on one side")
    ask = "Will new rows repeat old ones as often?"
    evidence = f"have the inputs of a training row. {cost}{ask}"
    return Report([rows_finding(table, "copies", rows, evidence, key)], [what])


def find_shuffled_series(table: Table) -> Report:
    """Blocked cross-validation against this split, for each undeclared date."""
    report = Report()
    for date in [] if table.time else table.dates:
        name = quoted(names([date]))
        if not table.target:
            report.not_checked.append(f"whether {name} matters (pass target=)")
            continue
        report.checked.append(f"whether neighbours in {name} flatter a model")
        # Equal times share a rank, and so a set.
        rank = pd.Series(date.values).rank(method="min", pct=True).to_numpy()
        runs = max(limit.TIME_BLOCKS, table.size // limit.TIME_RUN_ROWS)
        sets = np.nan_to_num(np.ceil(rank * runs)).astype(int) - 1
        rows = np.flatnonzero(date.test < np.fmax.reduce(date.train))
        ratio = error_ratio(table, sets, date)
        if len(rows) and ratio >= limit.SERIES_RATIO:
            evidence = (
                f"come before a training row in {name}, and rows that are near in time "
                f"are alike. {stake(ratio, 'Holding out whole stretches of time')}"
                "Must the model predict later times? If so, pass time=."
            )
            report.findings.append(rows_finding(table, "order", rows, evidence, [date]))
    return report
