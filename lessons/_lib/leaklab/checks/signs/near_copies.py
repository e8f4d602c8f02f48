"""Test rows that lie on top of a training row, with room all around the pair.

This is a distance ratio test. Among independent rows in d dimensions, each of a
row's 8 nearest neighbours lies within a fraction t of the distance to the 9th with
chance t^d. That must allow for awkward tables, so test rows are also compared with
how close training rows lie.
"""

from collections.abc import Iterator

import numpy as np

from leaklab.checks import thresholds as limit
from leaklab.checks.findings import rows_finding, sample_note
from leaklab.checks.report import Finding, Level, Report
from leaklab.checks.signs.chance import beyond_chance, exceeds
from leaklab.checks.signs.clusters import clusters
from leaklab.checks.signs.neighbours import Neighbours, Space, measurements
from leaklab.checks.tables.table import Table

INNER = limit.INNER_NEIGHBOURS


def find_near_rows(table: Table) -> Report:
    """Near-copies and clusters, which share one search for neighbours."""
    what = "near-copies" if table.time else "near-copies and undeclared groups"
    if table.is_one_snapshot:
        return Report(not_checked=[f"{what} (training has one time, so units recur)"])
    columns = measurements(table)
    space = Space(table, columns) if len(columns) > 1 else None
    if not space or len(space.rows) < limit.FEWEST_ROWS:
        return Report(not_checked=[f"{what} (too few rows or measurements)"])
    near = space.neighbours(space.tried)
    findings = list(_near_copies(space, near))
    findings += [] if table.time else clusters(space, near, bool(findings))
    return Report(findings, [what + sample_note(table, space.out_of, len(columns))])


def _near_copies(space: Space, near: Neighbours) -> Iterator[Finding]:
    table = space.table
    ratio, twin = _distance_ratio(space, near)
    ratio[near.rows < table.n_train] = np.inf
    if (found := next(_close(space, near, ratio), None)) is None:
        return
    closest = found[ratio[found].argmin()]
    example = table.example(near.rows[closest] - table.n_train, twin[closest])
    evidence = (
        "are near-copies: each is far closer to one training row than to its other "
        f"neighbours. {example}"
    )
    is_sure = np.median(ratio[found]) < limit.SURE_RATIO
    is_common = len(found) >= limit.SURE_SHARE * len(space.tests)
    level: Level = "leak" if is_sure and is_common else "suspect"
    rows, tried = near.rows[found] - table.n_train, space.out_of
    yield rows_finding(table, "copies", rows, evidence, space.columns, tried, level)


def _distance_ratio(space: Space, near: Neighbours) -> tuple[np.ndarray, np.ndarray]:
    """Each row's t, for its nearest training row, and which row that is."""
    table, inner = space.table, near.nearest[:, :INNER]
    distance = np.column_stack([space.distance(near.rows, rows) for rows in inner.T])
    distance[inner >= table.n_train] = np.inf
    is_test = near.rows[:, None] >= table.n_train
    for group in table.groups:  # rows of one unit are reported as such
        unit = group.values
        distance[is_test & (unit[inner] == unit[near.rows, None])] = np.inf
    twin = inner[np.arange(len(inner)), distance.argmin(axis=1)]
    return distance.min(axis=1) / near.distance[:, INNER], twin


def _close(space: Space, near: Neighbours, ratio: np.ndarray) -> Iterator[np.ndarray]:
    """Sets of test rows that are too many for how close they are, the loosest first."""
    table, tried = space.table, len(space.tests)
    fewest, is_near = max(1, limit.RAREST * tried), ratio < limit.NEAR_RATIOS[-1]
    last = min(limit.NEIGHBOURS // 2, near.distance.shape[1])
    outer = near.inverse_dimension(INNER + 1, last)
    dimension = 1 / np.maximum(outer, max(np.median(outer), 1 / len(space.columns)))
    chance = INNER * ratio.clip(max=1) ** (limit.THINNER * dimension)
    # In time, a unit that hardly changes lies on top of its own earlier rows.
    for level in () if table.time else limit.NEAR_CHANCES:
        count = (close := is_near & (chance < level)).sum()
        if count >= fewest and beyond_chance(count, tried * level, limit.NEAR_SLACK):
            yield np.flatnonzero(close)
    # Where many rows repeat, the test rows that are left are the unusual ones.
    if len(space.rows) >= limit.ALL_DIFFERENT * table.size and is_near.sum() >= fewest:
        usual, _ = _distance_ratio(space, space.neighbours(space.controls))
        for most in limit.NEAR_RATIOS:
            close = ratio < most
            if close.sum() >= fewest and exceeds(close[-tried:], usual < most):
                yield np.flatnonzero(close)
