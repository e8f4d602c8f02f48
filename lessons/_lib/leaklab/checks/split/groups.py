"""Units that have rows on both sides, according to a column that names them."""

import numpy as np
import pandas as pd

from leaklab.checks.findings import rows_finding
from leaklab.checks.report import Finding, Level, Report, quoted
from leaklab.checks.tables.columns import Column, names
from leaklab.checks.tables.hashing import equal_rows, is_in
from leaklab.checks.tables.strings import first_alike
from leaklab.checks.tables.table import Table

LOOSELY = ", if case, spaces and leading zeros are ignored"


def find_shared_groups(table: Table) -> Report:
    report = Report()
    for column in [*table.groups, *table.ids]:
        name = quoted(names([column]))
        missing = np.isnan(column.train).sum(), np.isnan(column.test).sum()
        if column in table.groups:
            if missing[0] == table.n_train or missing[1] == table.n_test:
                raise ValueError(f"Column {name} names no groups on one of the sides.")
        elif _restarts(column):
            report.not_checked.append(f"{name}, which numbers each side from the start")
            continue
        elif table.time and pd.Series(column.train).dropna().duplicated().any():
            report.not_checked.append(f"{name}, which recurs in time (pass group=)")
            continue
        report.checked.append(f"values of {name} on both sides")
        if sum(missing):
            report.not_checked.append(f"{sum(missing):,} rows with no {name}")
        exact = loose = _shared(column)
        if column.labels is not None:  # reading a file often drops leading zeros
            loose = _shared(column.recoded(first_alike(column.labels, lead=b"0")))
        for shared, how in ((exact, ""), (loose & ~exact, LOOSELY)):
            if shared.any():
                report.findings.append(_finding(table, column, shared, how))
    return report


def _shared(column: Column) -> np.ndarray:
    test = column.test.astype(float)
    return is_in(test, pd.unique(column.train).astype(float)) & ~np.isnan(test)


def _restarts(column: Column) -> bool:
    """Row numbers that restart in each file say nothing about the rows."""
    first = column.train.min()
    return (column.labels is None and first in (0, 1)) and all(
        np.array_equal(np.sort(side), first + np.arange(len(side)))
        for side in (column.train, column.test)
    )


def _finding(table: Table, column: Column, shared: np.ndarray, how: str) -> Finding:
    rows = np.flatnonzero(shared)
    examples = quoted(column.shown(float(v)) for v in np.unique(column.test[rows])[:3])
    name = quoted(names([column]))
    evidence = f"share their {name} with a training row{how}. For example, {examples}."
    is_group, is_list = column in table.groups, len(table.groups) > 1
    if is_group and is_list and not len(equal_rows(table.groups, rows)[0]):
        evidence += (
            " No row shares all the columns in the list. If they name one unit "
            f"together, pass them as a tuple: group={tuple(names(table.groups))!r}."
        )
    is_unit = is_group or not column.profile.all_different
    cause = "declared groups" if is_unit else "copies"
    level: Level = "suspect" if how else "leak"
    return rows_finding(table, cause, rows, evidence, [column], level=level)
