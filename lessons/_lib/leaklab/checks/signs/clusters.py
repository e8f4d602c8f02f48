"""Units that nobody declared, seen as many small clusters that cross the split.

Distance jumps where a row's cluster ends, and grows slowly again after it. A few large
clusters are ordinary: species, classes, kinds of customer. Units are many and small.
"""

from collections.abc import Iterator

import numpy as np

from leaklab.checks import thresholds as limit
from leaklab.checks.findings import ASK, rows_finding
from leaklab.checks.report import Finding
from leaklab.checks.signs.neighbours import Neighbours, Space
from leaklab.checks.signs.pairs import losses
from leaklab.checks.tables.columns import some
from leaklab.checks.tables.hashing import counts_in
from leaklab.checks.tables.table import Table

CAUSE = "undeclared groups"
EVIDENCE = (
    "share a small, tight cluster with training rows: they lie far closer together "
    f"than independent rows would. {ASK}"
)


def clusters(space: Space, near: Neighbours, has_copies: bool) -> Iterator[Finding]:
    """Look among all rows, then among fewer and fewer, which shrinks large groups."""
    table, fewest = space.table, limit.FEWEST_UNITS * limit.CLUSTER_SCALES[-1][1]
    # Under a right split the groups are still there, but none crosses it.
    crossing = near.rows[near.nearest[:, 0] < table.n_train]
    while not (jumps := dict(_jumps(table, near, has_copies))):
        if near.among <= fewest:
            return
        tried = some(space.tried, limit.THINNED_ROWS)
        near = space.neighbours(tried, max(near.among // limit.THINNING, fewest))
    is_test = near.rows >= table.n_train
    crosses = is_test & np.isin(near.rows, crossing)
    least = limit.CROSSING * is_test.sum() * table.n_train / table.size
    if max(jumps) > limit.GAP_JUMP and len(space.columns) >= limit.NARROW:
        # With empty space around the clusters, a few that cross are evidence enough.
        tightness = near.distance[:, 0] / near.distance[:, jumps[max(jumps)] - 1]
        crosses &= tightness < np.median(tightness)
        least *= limit.SOME
    if len(rows := near.rows[crosses] - table.n_train) > max(2, least):
        out_of = space.out_of if near.among == len(space.rows) else int(is_test.sum())
        yield rows_finding(table, CAUSE, rows, EVIDENCE, space.columns, out_of)


def _jumps(table: Table, near: Neighbours, has_copies: bool) -> Iterator[tuple]:
    """Each jump that shows clusters, with a neighbour that lies well beyond them."""
    is_test, class_rows = near.rows >= table.n_train, _class_rows(table, near)
    by_target = _only_nearest_knows(table, near, class_rows)
    for first, edge, last in limit.CLUSTER_SCALES:
        # A cluster that is nearly as large as a class may be the class itself.
        units, most = near.among / edge, min(near.distance.shape[1], class_rows)
        if units < limit.FEWEST_UNITS or last > most:
            continue
        outer = near.inverse_dimension(edge, last)
        excess = near.inverse_dimension(first, edge) - outer
        jump = 1 + excess.mean() / max(outer.mean(), 1e-9)
        error = excess.std() / np.sqrt(len(excess))
        is_clear = jump > limit.JUMP and excess.mean() > limit.JUMP_ERRORS * error
        # Copies, or a few small clusters among large ones, jump for some rows only.
        if has_copies or units < limit.MANY_UNITS:
            is_clear &= (excess > 0).mean() > limit.MOST_JUMP
        # Oversampling after the split makes clusters of training rows alone.
        in_test = 2 * excess[is_test].sum() > excess.mean() * is_test.sum()
        if in_test and (is_clear or (by_target and jump > limit.SLIGHT_JUMP)):
            yield jump, last


def _class_rows(table: Table, near: Neighbours) -> float:
    """How many of the rows searched are in a typical row's class."""
    target = table.target
    if not target or not (target.classes or target.column.profile.step == 1):
        return np.inf
    values = target.values
    sizes = counts_in(values[near.rows], values[table.sample]) / len(table.sample)
    sizes = np.maximum(sizes * near.among, 1)
    # Many whole numbers are classes if the rows that have each one lie together.
    together = (values[near.nearest] == values[near.rows, None]).sum(axis=1)
    share = np.median(together / sizes.clip(max=limit.NEIGHBOURS))
    return float(np.median(sizes)) if target.classes or 2 * share > 1 else np.inf


def _only_nearest_knows(table: Table, near: Neighbours, class_rows: float) -> bool:
    """The nearest row tells the target, and rows a little beyond it do not."""
    target = table.target
    last = int(min(limit.NEIGHBOURS, near.among / limit.FEWEST_UNITS, class_rows / 3))
    if not target or not table.is_genuine.all() or last < limit.INNER_NEIGHBOURS:
        return False
    rows = np.column_stack([near.rows, near.nearest[:, [0, last - 2, last - 1]]])
    scores = target.scores(rows[~np.isnan(target.values[rows]).any(axis=1)])
    if len(scores) < limit.FEWEST_ROWS:
        return False
    loss = losses(scores[:, :1], scores[:, 1:], target.classes)
    nearest, beyond = loss[:, 0].mean(), loss[:, 1:].mean()
    return beyond > limit.LABEL_BEYOND and nearest < limit.LABEL_NEAREST * beyond
