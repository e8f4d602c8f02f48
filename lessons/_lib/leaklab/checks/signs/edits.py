"""Copies that were rounded, or had a cell or two changed."""

from collections.abc import Iterator

import numpy as np

from leaklab.checks import thresholds as limit
from leaklab.checks.findings import rows_finding, sample_note
from leaklab.checks.report import Report
from leaklab.checks.signs.chance import chance_share
from leaklab.checks.tables.columns import Column, some_of
from leaklab.checks.tables.hashing import agree, equal_rows
from leaklab.checks.tables.table import Table, matrix

WHAT = "rounded or edited copies"


def find_edited_rows(table: Table) -> Report:
    if table.time or not table.content:
        return Report(not_checked=[WHAT] if table.content else [])
    columns = [c.normalised for c in table.content[: limit.WIDE] if c.kind != "array"]
    tried = some_of(table.n_test, limit.SAMPLE_ROWS)
    checked = [WHAT + sample_note(table, len(tried), len(columns))]
    found: dict[int, str] = {}
    for key, how in _keys(table, columns, tried):
        rows, twins = equal_rows(key, tried)
        differ = ~np.all([agree(column, rows, twins) for column in columns], axis=0)
        rows, twins = rows[differ], twins[differ]
        share = chance_share(table, key, rows) if len(rows) > 1 else None
        if share is not None and share < limit.EDITED_CHANCE_SHARE:
            evidence = f"equal a training row {how}. {table.example(rows[0], twins[0])}"
            found |= dict.fromkeys(rows.tolist(), evidence)
    if len(found) < limit.RAREST_EDITS * len(tried):
        return Report(checked=checked)
    rows, evidence = np.array(sorted(found)), found[min(found)]
    edits = rows_finding(table, "copies", rows, evidence, columns, len(tried))
    return Report([edits], checked)


def _keys(
    table: Table, columns: list[Column], tried: np.ndarray
) -> Iterator[tuple[list[Column], str]]:
    """Coarser forms of a row that a copy would keep: blocking, as in record linkage."""
    collisions = np.array([column.profile.collision for column in columns])
    for third in range(3 if len(columns) >= limit.NARROW else 0):
        kept = np.flatnonzero(np.arange(len(columns)) % 3 != third)
        if collisions[kept].prod() * table.n_train < limit.RAREST:  # or chance does it
            yield [columns[place] for place in kept], "in all but a few cells"
    fine = [column for column in columns if not column.profile.whole]
    usual = np.median(_decimals(fine, some_of(table.n_train, limit.FOLLOWED_UP)))
    rows = np.bincount(_decimals(fine, table.n_train + tried))[: int(usual)]
    for n in np.flatnonzero(rows >= limit.RAREST_EDITS * len(tried)).tolist():
        key = [c.with_values(c.values.round(n)) if c in fine else c for c in columns]
        yield key, f"rounded to the nearest {10**-n:g}"


def _decimals(columns: list[Column], rows: np.ndarray) -> np.ndarray:
    """How many decimals each of these rows was saved with."""
    cells = np.nan_to_num(matrix(columns, rows))
    return np.sum([(cells != cells.round(n)).any(0) for n in range(limit.DECIMALS)], 0)
