"""Test rows that equal a training row, apart from ids, groups and times."""

from math import prod

import numpy as np

from leaklab.checks import thresholds as limit
from leaklab.checks.findings import rows_finding
from leaklab.checks.report import Finding, Report, quoted
from leaklab.checks.signs.chance import chance_share, level_for
from leaklab.checks.tables.columns import Column, names
from leaklab.checks.tables.hashing import agree, equal_rows
from leaklab.checks.tables.table import Table


def find_equal_rows(table: Table) -> Report:
    report = Report()
    if paths := names(c for c in table.features if c.kind == "path"):
        report.not_checked.append(
            f"the contents of the files in {quoted(paths)}: a copy under another "
            "name looks new (load them into a column of arrays)"
        )
    if not (keys := _keys(table)):
        why = "most rows repeat in data this coarse" if table.content else "no features"
        is_text = table.features and not table.content  # which has its own detector
        return Report(not_checked=[] if is_text else [f"equal rows ({why})"])
    candidates, by_chance = np.arange(table.n_test), 0
    if table.content:  # which every key includes
        candidates, _ = equal_rows([c.normalised for c in table.content], candidates)
    for key in keys:
        normalised = [c if c in table.labels else c.normalised for c in key]
        rows, twins = equal_rows(normalised, candidates)
        if len(rows) and (share := chance_share(table, normalised, rows)) is not None:
            report.findings.append(_finding(table, key, rows, twins, share))
            by_chance = 0
            break
        by_chance = max(by_chance, len(rows) * (set(key) >= set(table.features)))
    cause = "chance or recurring units" if table.time else "chance"
    note = f" ({by_chance:,} found, which {cause} can explain)" if by_chance else ""
    report.checked.append(f"equal {'file names' if paths else 'rows'}{note}")
    return report


def _keys(table: Table) -> list[list[Column]]:
    """The sets of columns to compare, from the most natural to the loosest."""
    content, kept = table.content, set(table.content)
    target = [column for column in table.labels if not np.isnan(column.test).all()]
    others = [column for column in table.features if column not in kept]
    keys = [content + target] if content else []
    if any(column.kind != "text" for column in others):
        keys.append(others + content + target)
    # A right split in time may well repeat a shop's inputs with another target.
    if content and target and not table.time:
        keys.append(content)
    return [key for key in keys if not _is_saturated(table, key)]


def _is_saturated(table: Table, key: list[Column]) -> bool:
    """Whether the sample saw every value, and training has many rows for each mix."""
    kinds = [column.profile.distinct or 1 for column in key]
    most = table.n_train if max(kinds) < limit.SOME * len(table.sample) else 0
    return prod(kinds) < limit.SOME * most


def _finding(
    table: Table, key: list[Column], rows: np.ndarray, twins: np.ndarray, chance: float
) -> Finding:
    columns = [*table.features, *table.ids, *table.groups, *table.labels]
    known = (column for column in columns if not np.isnan(column.test).all())
    differing = [column for column in known if not agree(column, rows, twins).all()]
    left_out = names(c for c in differing if c not in key)
    apart = f", apart from {quoted(left_out)}" if left_out else ""
    retyped = ", if case and spaces are ignored" if set(key) & set(differing) else ""
    evidence = (
        f"equal a training row{apart}{retyped}. That is more than chance would give. "
        f"{table.example(rows[0], twins[0])}"
    )
    return rows_finding(table, "copies", rows, evidence, key, level=level_for(chance))
