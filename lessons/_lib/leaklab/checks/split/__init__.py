"""Look for leaks between a training table and a test table.

The modules here count: equal rows, declared groups and times. Those in `signs`
infer. Each detector takes the table and returns its own report, with what it
covered, and none sees another's.
"""

from typing import Any

from leaklab.checks import thresholds as limit
from leaklab.checks.progress import with_progress
from leaklab.checks.report import Finding, Report
from leaklab.checks.signs import blends, edits, giveaways, memory, texts, units
from leaklab.checks.signs.near_copies import find_near_rows
from leaklab.checks.split import equal_rows, future, groups
from leaklab.checks.tables.table import Table

DETECTORS = (
    equal_rows.find_equal_rows,
    groups.find_shared_groups,
    future.find_late_rows,
    texts.find_copied_texts,
    edits.find_edited_rows,
    blends.find_blends,
    memory.find_telling_repeats,
    units.find_unit_column,
    find_near_rows,
    memory.find_shuffled_series,
    giveaways.find_giveaways,
)
OUT_OF_SIGHT = [
    "a leak made before the split was checked, such as scaling or selecting on all "
    "rows (use check_procedure)",
    "a feature that is known too late in real use",
]


def check_split(
    train: Any,
    test: Any,
    *,
    target: Any = None,
    group: Any = None,
    time: Any = None,
    label_time: Any = None,
    ids: Any = None,
) -> Report:
    """Check a split for copies, shared units, the future and giveaway columns.

    Each keyword is the name of a column or of a level of the index, or a pair of
    arrays such as ``target=(y_train, y_test)``. ``group`` and ``time`` state your
    claim: that the test units are new, and that the test comes later.

    Parameters
    ----------
    train, test : table or array
        pandas, polars or pyarrow tables with the same columns, or arrays, whose
        columns are named by number. Cells may hold images, embeddings or tokens.
    target : optional
        What the model predicts. ``test`` need not have it.
    group : optional
        The unit, such as a patient, that must not be on both sides. A list names
        several units. A tuple, such as ``("site", "patient")``, is one unit that
        several columns name together.
    time : optional
        When each row happened.
    label_time : optional
        When each row's target became known.
    ids : optional
        A column, or a list of them, that only labels rows. A copy may have a new one.

    Returns
    -------
    Report
        Findings of the kinds ``copies``, ``groups``, ``future`` and ``feature``.
        Their ``rows`` are positions in ``test``.

    Raises
    ------
    ValueError
        If a column is unknown or on one side only, a side is empty, or a time
        cannot be read.

    Examples
    --------
    >>> import pandas as pd
    >>> visits = pd.DataFrame({"patient": [1, 1, 2, 2], "pulse": [61, 64, 80, 78]})
    >>> check_split(visits[:3], visits[3:], group="patient").summary
    'leak: groups'
    >>> check_split(visits[:2], visits[2:], group="patient").summary
    'clear'
    """
    roles = {"target": target, "group": group, "time": time, "ids": ids}
    table = Table(train, test, roles | {"label_time": label_time})
    reports = [detect(table) for detect in with_progress(DETECTORS, "check_split")]
    report = Report.merge([*reports, Report(not_checked=OUT_OF_SIGHT)])
    report.findings = _without_repeats(report.findings)
    return report


def _without_repeats(findings: list[Finding]) -> list[Finding]:
    """Drop a finding whose rows a weightier one with the same repair has named."""
    kept: list[Finding] = []
    for finding in findings:
        named = {row for f in kept if f.repair == finding.repair for row in f.rows}
        new = len(set(finding.rows) - named)
        is_declared = finding.level == "leak" and finding.kind == "groups"
        if is_declared or new >= limit.NEW_ROWS * len(finding.rows):
            kept.append(finding)
    return kept
