"""The repair and the lesson for each kind of leak in a split."""

from collections.abc import Iterable

import numpy as np

from leaklab.checks.report import Finding, Level, percent
from leaklab.checks.tables.columns import Column, names
from leaklab.checks.tables.table import Table

ASK = "Do they come from the same patient, device or session?"
BY_UNIT = (
    "If the model is meant for new units, keep each unit's rows on one side, as "
    "GroupKFold does."
)
DROP = "Drop the copies before you split, or keep each set of them on one side."
OVERSAMPLE = "Split first, and oversample the training rows only."
SORT = "Sort by time, train on the past and test on what follows it."
GAP = "Drop those training rows, which leaves a gap before the test."
TRACE = "Find out when and how it is recorded. Drop it unless it is known beforehand."
# For each cause: the kind of finding, the repair and the lesson.
ADVICE = {
    "copies": ("copies", DROP, "copies"),
    "blends": ("copies", OVERSAMPLE, "resampling"),
    "declared groups": ("groups", BY_UNIT, "copies"),
    "undeclared groups": ("groups", BY_UNIT, "relatives"),
    "order": ("future", SORT, "future"),
    "late labels": ("future", GAP, "future"),
    "giveaway": ("feature", TRACE, "late-features"),
}


def rows_finding(
    table: Table,
    cause: str,
    rows: np.ndarray,
    evidence: str,
    columns: Iterable[Column],
    tried: int | None = None,
    level: Level = "suspect",
) -> Finding:
    """A finding that opens with its size: these test `rows`, out of those `tried`."""
    (kind, repair, lesson), tried = ADVICE[cause], tried or table.n_test
    share, at = len(rows) / tried, table.positions[1][rows].tolist()
    which = "test rows" if tried == table.n_test else "sampled test rows"
    message = f"{len(rows):,} of {tried:,} {which} ({percent(share)}) {evidence}"
    return Finding(kind, level, message, repair, lesson, at, names(columns), share)


def feature_finding(level: Level, message: str, columns: Iterable[Column]) -> Finding:
    kind, repair, lesson = ADVICE["giveaway"]
    return Finding(kind, level, message, repair, lesson, [], names(columns))


def sample_note(table: Table, tests: int = 0, columns: int = 0, rows: int = 0) -> str:
    """For a line under 'Checked': how many of each thing were used, unless all."""
    sizes = [(tests, table.n_test, "test rows"), (rows, table.size, "rows")]
    sizes.append((columns, len(table.features), "columns"))
    parts = [f"{n:,} of {total:,} {what}" for n, total, what in sizes if 0 < n < total]
    return f" (in {' and '.join(parts)})" if parts else ""
