"""Training rows, or training labels, that come after the test period starts."""

from dataclasses import replace

import numpy as np
import pandas as pd

from leaklab.checks.findings import rows_finding
from leaklab.checks.report import Report
from leaklab.checks.tables.table import Table
from leaklab.checks.tables.times import read_times, shown


def find_late_rows(table: Table) -> Report:
    if table.times is None:
        return Report(not_checked=["the order in time (pass time=)"])
    (time,), (train, test) = table.inputs.names("time"), table.times
    _require_comparable(train, test, f"The two sides of column {time!r}")
    start = test.min()
    report = Report(checked=["the order in time"])
    if undated := train.isna().sum() + test.isna().sum():
        report.not_checked.append(f"{undated:,} rows that have no time")
    if train.max() == start:
        report.questions.append(
            f"Both sides have rows at {shown(start)}. Did the training ones come first?"
        )

    clocks = [("order", time, train, "rows are later than")]
    for name in table.inputs.names("label_time"):
        known = read_times(table.series(name)[0], f"Column {name!r} of train")
        _require_comparable(known, test, f"Columns {name!r} and {time!r}")
        clocks.append(("late labels", name, known, "labels became known only after"))
        report.checked.append("when the training labels became known")
        if unknown := known.isna().sum():
            report.not_checked.append(f"{unknown:,} training rows with no label_time")
    for cause, name, moments, what in clocks:
        if moments.max() > start:
            evidence = (
                f"come too early: {(moments > start).sum():,} of {table.n_train:,} "
                f"training {what} {shown(start)}, when the test period starts. The "
                f"latest is {shown(moments.max())}."
            )
            rows = np.flatnonzero(test < moments.max())
            finding = rows_finding(table, cause, rows, evidence, [], level="leak")
            report.findings.append(replace(finding, columns=[name]))
    return report


def _require_comparable(first: pd.Index, second: pd.Index, what: str) -> None:
    def sort(times: pd.Index) -> str:
        if times.dtype.kind != "M":
            return "durations" if times.dtype.kind == "m" else "numbers"
        return "dates" if times.tz is None else "dates with a time zone"

    if sort(first) != sort(second):
        raise ValueError(f"{what} cannot be compared: {sort(first)}, {sort(second)}.")
