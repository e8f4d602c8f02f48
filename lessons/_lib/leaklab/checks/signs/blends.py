"""Classes that were oversampled before the split, by SMOTE or by copying.

SMOTE puts each new row on a line between two old ones. That leaves fractions in
columns of whole numbers or, if they are cast back, broken one-hot sets and equal rows.
Honest rows can show each sign, so a class is compared with the largest, as it was.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.neighbors import NearestNeighbors

from leaklab.checks import thresholds as limit
from leaklab.checks.findings import rows_finding, sample_note
from leaklab.checks.report import Report, quoted
from leaklab.checks.signs.chance import exceeds
from leaklab.checks.tables.columns import Column, some
from leaklab.checks.tables.hashing import is_in, row_hashes
from leaklab.checks.tables.table import Table, matrix

WHAT = "oversampled classes"
FEWER = "and far fewer of the largest class do."
ASK = "Were the classes balanced before the split, as SMOTE does?"
Sign = tuple[str, np.ndarray, np.ndarray]  # its words, and who shows it in two classes


def find_blends(table: Table) -> Report:
    target = table.target
    if not target or not target.classes:
        return Report()
    sizes = target.counts / target.counts.max()
    large = np.flatnonzero(sizes >= limit.OVERSAMPLED)
    if len(large) < 2:
        return Report(checked=[WHAT])
    if not table.is_genuine.all():
        return Report(not_checked=[f"{WHAT} (a class is larger on one side)"])
    # A column that is blank or constant in the largest class allows no comparison.
    rows = some(np.flatnonzero(target.values == sizes.argmax()), limit.SAMPLE_ROWS)
    numbers = [column for column in table.content if column.kind == "number"]
    columns = some(numbers, limit.BLEND_COLUMNS)
    columns = [column for column in columns if len(pd.unique(column.take(rows))) > 1]
    sides = {n: table.by_side(target.values == n) for n in large[: limit.MOST_CLASSES]}
    fewest = min(len(rows) for both in sides.values() for rows in both)
    if len(columns) < 2 or len(large) > len(sides) or fewest < limit.FEWEST_ROWS:
        return Report(not_checked=[f"{WHAT} (too few numbers, or rows in a class)"])
    samples = {code: ClassSample(columns, *both) for code, both in sides.items()}
    tried = sum(min(len(test), limit.FOLLOWED_UP) for _, test in sides.values())
    report = Report(checked=[WHAT + sample_note(table, tried, len(columns))])
    for code, ours in samples.items():
        largest = [samples[n] for n in large if sizes[n] == 1 and n != code]
        signs = (s for usual in largest for s in ours.signs(usual, sizes[code] == 1))
        for what, marked, usually in signs:
            if marked.mean() >= limit.SOME and exceeds(marked, usually):
                rows, tried = ours.rows[marked.nonzero()] - table.n_train, len(marked)
                label = target.column.shown(float(target.column.test[rows[0]]))
                how = f"with the target {quoted([label])} {what}, {FEWER} {ASK}"
                sign = rows_finding(table, "blends", rows, how, columns, tried)
                share = float(marked.mean()) * len(sides[code][1]) / table.n_test
                report.findings.append(replace(sign, share=share))
                break
    if sum(sizes == 1) > 1 and not report.findings and table.size > limit.SAMPLE_ROWS:
        report.questions.append(f"The classes are exactly equal in size. {ASK}")
    return report


class ClassSample:
    """Some rows of one class as points. Each kind of test row counts once."""

    def __init__(self, columns: list[Column], *sides: np.ndarray) -> None:
        train = some(sides[0], limit.BLEND_CELLS // len(columns))
        test = some(sides[1], limit.FOLLOWED_UP)
        self.rows = test[~pd.Series(row_hashes(matrix(columns, test))).duplicated()]
        self.train = np.nan_to_num(matrix(columns, train).T)
        self.test = np.nan_to_num(matrix(columns, self.rows).T)
        self.whole = (self.train == self.train.round()).all(axis=0)
        self.copied = is_in(row_hashes(self.test.T), row_hashes(self.train.T))
        # SMOTE measures distance in the columns as they stand, so its pairs are near.
        rows, count = self.test[: limit.BLEND_ROWS], min(limit.NEIGHBOURS, len(train))
        search = NearestNeighbors(n_neighbors=count, algorithm="brute").fit(self.train)
        near = search.kneighbors(rows, return_distance=False)
        # Whole numbers were cut off, so they serve only if there is little else.
        kept = ~self.whole | (np.sum(~self.whole) < 2)
        errors = np.where(self.whole, 1 / 2, limit.ROUNDING * rows)[:, kept]
        lines = ((self.train[n] - r)[:, kept] for n, r in zip(near, rows, strict=True))
        self.on_a_line = np.array(list(map(_is_between, lines, errors)))

    def signs(self, usual: "ClassSample", is_balanced: bool) -> Iterator[Sign]:
        counts = usual.whole & (np.ptp(usual.train, axis=0) > 0)
        ours, theirs = ((s.test % 1 != 0)[:, counts] for s in (self, usual))
        if ours.any(axis=0).sum() > 1:  # one column may simply differ by class
            yield "have fractions in whole-number columns", ours.any(1), theirs.any(1)
        if is_balanced and (flags := counts & (usual.train.max(axis=0) == 1)).any():
            weights = np.linalg.pinv(usual.train[:, flags], 1e-9).sum(axis=1)
            broken = [~np.isclose(s.test[:, flags] @ weights, 1) for s in (self, usual)]
            is_new = self.test[:, ~usual.train.any(axis=0)].any(axis=1)  # a category
            yield "have one-hot sets that do not add up", broken[0] & ~is_new, broken[1]
        yield "lie between two training rows", self.on_a_line, usual.on_a_line
        yield "equal a training row", self.copied, usual.copied


def _is_between(offsets: np.ndarray, errors: np.ndarray) -> bool:
    """Whether two of these offsets from a row point opposite ways, but for rounding."""
    lengths, rounding = np.linalg.norm(offsets, axis=1), np.linalg.norm(errors)
    far = lengths > limit.BLEND_LENGTH * rounding  # or it would allow any angle
    arrows, slack = offsets[far] / lengths[far, None], rounding / lengths[far]
    return bool((arrows @ arrows.T < -np.cos(slack + slack[:, None])).any())
