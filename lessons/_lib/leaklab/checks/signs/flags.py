"""Columns that are blank, or 0, for just some classes or one end of the target.

A refund is missing unless the order came back, and a one-hot column of the target
is 0 for all classes but one. Such a column says nothing about the other classes,
and so passes for a merely strong one. The model here is a decision stump.
"""

from collections.abc import Iterator

import numpy as np

from leaklab.checks import thresholds as limit
from leaklab.checks.findings import feature_finding
from leaklab.checks.report import Finding, Level, quoted
from leaklab.checks.tables.columns import Column, names
from leaklab.checks.tables.table import matrix
from leaklab.checks.tables.target import Target, correlation


def telling_flags(
    target: Target, rows: np.ndarray, columns: list[Column]
) -> Iterator[Finding]:
    labels, findings, one_hot = target.column.take(rows), [], {}
    for column in columns:
        for word, flag, least in _flags(target, rows, column):
            if (flag := flag ^ (2 * flag.sum() > len(flag))).sum() < limit.FLAG_ROWS:
                continue
            which, marked = _rule(target, labels, flag, is_gap=word == "missing")
            if correlation(flag, marked) < least:
                continue
            right = (flag == marked).mean()
            level: Level = "leak" if right == 1 and target.classes == 2 else "suspect"
            message = (
                f"Whether {quoted([column.name])} is {word} tells whether the "
                f"target is {which}, in {right:.0%} of rows."
            )
            findings.append(feature_finding(level, message, [column]))
            if right == 1 and column.profile.distinct <= 2:
                one_hot[column] = which
    if len(one_hot) > 1 and 2 * len(set(one_hot.values())) >= len(np.unique(labels)):
        message = f"{quoted(names(one_hot))} are the target, one column for each class."
        yield feature_finding("leak", message, one_hot)
    yield from findings


def _rule(
    target: Target, labels: np.ndarray, flag: np.ndarray, *, is_gap: bool
) -> tuple[str, np.ndarray]:
    """The targets that best match the flagged rows: in words, and for each row."""
    if is_gap and not target.classes:
        low, high = np.sort(labels)[[flag.sum(), -flag.sum() - 1]]
        if np.median(labels[flag]) > np.median(labels[~flag]):
            return f"above {high:.4g}", labels > high
        return f"below {low:.4g}", labels < low
    values, codes = np.unique(labels, return_inverse=True)
    chosen = values[np.bincount(codes, 2.0 * flag - 1) > 0]
    # Each unit has one amount and one sex, so a flag may mark just one amount.
    chosen = chosen if target.classes else chosen[:1]
    which = quoted(map(target.column.shown, chosen))
    return f"among {which}" if len(chosen) > 1 else which, np.isin(labels, chosen)


def _flags(
    target: Target, rows: np.ndarray, column: Column
) -> Iterator[tuple[str, np.ndarray, float]]:
    """Gaps, and the one value, such as 0 or -999, that stands in for them."""
    (values,) = matrix([column], rows)
    yield "missing", np.isnan(values), limit.GAP_CORRELATION
    distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    # A few values that recode the classes are judged as a whole column.
    # Amounts are often honestly 0 together, as sunshine and solar power are.
    is_amount = target.classes and len(distinct) >= limit.FLAG_ROWS
    if is_amount or len(distinct) == 2 != target.classes:
        commonest = distinct[counts.argmax()]
        yield column.shown(commonest), values == commonest, limit.FLAG_CORRELATION
