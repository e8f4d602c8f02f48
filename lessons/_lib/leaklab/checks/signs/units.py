"""A column that names a unit without saying so: a subject number, or a day.

Age 61 says much the same as age 62, but patient 61 says nothing of patient 62. So
compare rows that share a value with rows whose values are next to each other. The
difference is an intraclass correlation that no smooth trend can explain.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from leaklab.checks import thresholds as limit
from leaklab.checks.findings import ASK, rows_finding, sample_note
from leaklab.checks.report import Report, quoted
from leaklab.checks.signs.memory import error_ratio, stake
from leaklab.checks.signs.pairs import losses, sort_order, steps
from leaklab.checks.tables.columns import Column, names, some
from leaklab.checks.tables.hashing import counts_in, is_in, row_hashes
from leaklab.checks.tables.table import Table, matrix


def find_unit_column(table: Table) -> Report:
    if table.time:
        unchecked = [] if table.groups else ["units on both sides (pass group=)"]
        return Report(not_checked=unchecked)
    inputs = some(table.numbers, limit.WIDE)
    if len(inputs) <= 2:
        return Report(not_checked=["a column that names units (too few numbers)"])
    note = sample_note(table, rows=len(table.sample))
    report = Report(checked=[f"a column that names units{note}"])
    strengths = {key: _strength(table, key, rows, inputs) for key, rows in _keys(table)}
    key = max(strengths, key=strengths.__getitem__, default=None)
    if key is None or strengths[key] <= limit.UNIT_ON_TARGET:
        return report
    sets = pd.factorize(key.values)[0]
    ratio = error_ratio(table, sets) if table.target else 1
    # A few dozen values may be districts or makes, which are fair to learn.
    if table.target and sets.max() < limit.MANY_UNITS and ratio < limit.UNIT_RATIO:
        return report
    rows = np.flatnonzero(is_in(key.test, key.train) & ~np.isnan(key.test))
    evidence = (
        f"share their {quoted(names([key]))} with a training row, and such rows "
        f"resemble each other as rows of one unit would. "
        f"{stake(ratio, 'Keeping them on one side')}{ASK}"
    )
    found = rows_finding(table, "undeclared groups", rows, evidence, [key])
    return Report([found], report.checked)


def _keys(table: Table) -> Iterator[tuple[Column, np.ndarray]]:
    """Columns with many repeated values, each with a sample that holds repeats."""
    fewest = max(limit.FEWEST_UNITS, 2 * table.target.classes if table.target else 0)
    size = limit.SAMPLE_ROWS
    days = [  # hashing puts them in no order, as names are
        day.with_values(row_hashes([day.values]) // 2**12 * 1.0)
        for day in table.calendar(most_parts=3)
    ]
    for key in table.features + days:
        profile = key.profile
        if profile.distinct < fewest or profile.collision >= 2 / limit.FEWEST_UNITS:
            continue
        if profile.distinct <= limit.UNIT_DISTINCT * profile.present:
            yield key, table.sample
        elif profile.whole and key.kind != "text" and size < table.size:
            # Among many small units a random sample has few repeats, but a range does.
            rows = np.sort(key.values.argpartition(size)[:size])
            if len(np.unique(key.take(rows))) <= limit.UNIT_DISTINCT * len(rows):
                yield key, rows


def _strength(
    table: Table, key: Column, rows: np.ndarray, inputs: list[Column]
) -> float:
    """How much of the target this key accounts for, if it marks the inputs too."""
    # Copies resemble each other too, but that is another finding.
    content = [c for c in [*inputs, key] if not c.is_row_number] or [key]
    rows = rows[~pd.Series(row_hashes(matrix(content, rows))).duplicated()]
    rows = rows[pd.Series(key.take(rows)).duplicated(keep=False)]
    order, target = sort_order(key.take(rows)), table.target
    keys, is_test = key.take(rows)[order], rows[order] >= table.n_train

    def share(values: np.ndarray, classes: int, errors: float) -> float:
        values = values[order]
        known = ~np.isnan(values + keys)
        share, error = _intraclass(keys[known], is_test[known], values[known], classes)
        return share if share > errors * error else 0

    on_target = 1.0
    if target:
        on_target = share(target.scores(rows), target.classes, limit.UNIT_TARGET_ERRORS)
    if on_target <= limit.UNIT_ON_TARGET:
        return 0
    others = [column for column in inputs if column.name not in names([key])]
    ranks = pd.DataFrame(matrix(others, rows).T).rank().to_numpy().T
    shares = [share(line, 0, limit.UNIT_INPUT_ERRORS) for line in ranks]
    marked = sum(share > limit.UNIT_ON_INPUTS for share in shares)
    if marked < max(2 if target else 3, len(shares) / 3):
        return 0
    # Without a target, the third most marked column stands in for it.
    return on_target if target else sorted(shares)[-3] - limit.UNIT_ON_INPUTS


def _intraclass(
    keys: np.ndarray, is_test: np.ndarray, values: np.ndarray, classes: int
) -> tuple[float, float]:
    """The loss that the same key removes and the next does not, and its error."""
    same = keys[1:] == keys[:-1]
    crossing = same & (is_test[1:] != is_test[:-1])
    # Each row is paired with the one that has its place among the next key's rows.
    run = counts_in(keys, keys)
    rows = np.flatnonzero(np.arange(len(keys)) + run < len(keys))
    fewest = max(limit.FLAG_ROWS, limit.SOME * is_test.sum())
    if min(same.sum(), len(rows)) < limit.FEWEST_ROWS or crossing.sum() < fewest:
        return 0, 0
    loss = steps(values, classes)
    within, across = loss[same], losses(values[rows], values[rows + run[rows]], classes)
    share = min(across.mean(), 1) - within.mean()
    # Two patients may have one age. That links nothing across a right split.
    carries_over = loss[crossing].mean() - within.mean() < share / 4
    variance = within.var() / len(within) + 2 * across.var() / len(across)
    return share * carries_over, np.sqrt(variance)
