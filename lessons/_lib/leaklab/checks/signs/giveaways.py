"""Single columns that all but give away the target, as `pairs` measures it."""

import numpy as np
import pandas as pd

from leaklab.checks import thresholds as limit
from leaklab.checks.findings import feature_finding, sample_note
from leaklab.checks.report import Finding, Report, quoted
from leaklab.checks.signs.flags import telling_flags
from leaklab.checks.signs.formulas import telling_formula
from leaklab.checks.signs.pairs import losses, sort_order, steps
from leaklab.checks.tables.columns import Column, names
from leaklab.checks.tables.strings import pick
from leaklab.checks.tables.table import Table, matrix
from leaklab.checks.tables.target import correlation

WHAT = "columns that give away the target"


def find_giveaways(table: Table) -> Report:
    target = table.target
    columns = [c for c in table.features + table.ids if c.kind not in ("path", "array")]
    if target is None or not columns:
        why = "nothing varies to compare" if table.labels else "pass target="
        return Report(not_checked=[f"{WHAT} ({why})"])
    most = limit.GIVEAWAY_CELLS // len(columns)
    rows = target.balanced_sample(np.clip(most, limit.FOLLOWED_UP, limit.SAMPLE_ROWS))
    scores = target.scores(rows)
    links = [Link(table, rows, scores, column) for column in columns]
    singles = [finding for link in links if (finding := link.finding(links))]
    proven = {name for f in singles if f.level == "leak" for name in f.columns}
    rest = [column for column in columns if column.name not in proven]
    formulas = telling_formula(target, rows, rest)
    flags = telling_flags(target, rows, columns)
    # Each column is blamed once: on the surest evidence, and then the plainest.
    findings: list[Finding] = []
    for finding in Report([*formulas, *flags, *singles]).findings:
        if not any(name in f.columns for f in findings for name in finding.columns):
            findings.append(finding)
    report = Report(findings, [WHAT + sample_note(table, rows=len(rows))])

    best = sorted(links, key=lambda link: -link.strength)[:3]
    floor = max(best[0].strength / 2, 1 / np.sqrt(len(rows)))
    strongest = names(link.column for link in best if link.strength >= floor)
    if strongest and not findings:
        report.questions.append(
            f"{quoted(strongest)} {'says' if len(strongest) == 1 else 'say'} most "
            "about the target. Is that known at the moment of prediction?"
        )
    return report


class Link:
    """How closely one column follows the target's `scores` in a sample of `rows`."""

    def __init__(
        self, table: Table, rows: np.ndarray, scores: np.ndarray, column: Column
    ) -> None:
        target = table.target
        assert target is not None
        self.table, self.target, self.column = table, target, column
        self.rows, self.scores = rows, scores
        classes, (values,) = target.classes, matrix([column], rows)
        if column.labels is not None:  # ids with one prefix are then neighbours
            known = ~np.isnan(values)
            labels = pick(column.labels, values[known].astype(int))
            values[known] = pd.factorize(labels, sort=True)[0]
        self.order = order = sort_order(values).astype(np.int32)
        values, ordered = values[order], scores[order]
        # More neighbours than one give a steadier figure, for ranking the columns.
        lags = range(1, min(limit.STRENGTH_LAGS, len(rows) // 4 + 1) + 1)
        self.strength = 1 - np.mean([steps(ordered, classes, n).mean() for n in lags])

        loss, distinct = steps(ordered, classes), len(np.unique(scores))
        ties = np.diff(pd.factorize(values)[0]) == 0
        self.is_recoding = (~ties).sum() < min(2 * distinct, ties.sum())
        if self.is_recoding and not classes:  # a firm tells its size too, but roughly
            self.is_recoding = loss[ties].mean() < limit.SURE_ERROR
        # Even a perfect order has to pass from each class to the next.
        passes = min(distinct, len(rows) // 2) if classes else 1
        loss = loss[ties] if self.is_recoding else np.sort(loss)[: len(rows) - passes]
        self.error = loss.mean()
        if target.column.labels is None and classes != 2:
            # A number may also be the target plus noise, or the target with typos.
            amounts = target.column.take(rows)[order]
            has_typos = (values != amounts).mean() < limit.TYPOS
            if (noise := steps(amounts, 0).mean()) < limit.AMOUNT_ERROR or has_typos:
                self.error = min(self.error, noise, limit.AMOUNT_ERROR)

    def finding(self, links: list["Link"]) -> Finding | None:
        column, classes, error = self.column, self.target.classes, self.error
        most = limit.RECODED_ERROR if self.is_recoding else limit.CLASS_ERROR
        if error > (most if classes else limit.AMOUNT_ERROR):
            return None
        # Bonferroni's bound, for the luckiest column: by chance it is 1 ± 1/√rows.
        rare = len(self.rows) - np.unique(self.scores, return_counts=True)[1].max()
        rows = min(len(self.rows) - classes, limit.CLASS_ROWS * rare)
        is_luck = (1 - error) ** 2 * rows < 2 * np.log(len(links) / limit.LUCKY_COLUMN)
        if is_luck or not self._predicts_test_rows() or self._is_recent_history():
            return None
        # A smooth link still steps a little from each row to the next.
        is_sure = error <= limit.SURE_ERROR + 6 / len(self.rows) ** 2
        if not (self.is_recoding or column in self.table.ids or column.is_row_number):
            # A measurement scatters within each class, as a code for it does not.
            values = pd.Series(matrix([column], self.rows)[0])
            within = (values - values.groupby(self.scores).transform("mean")).var()
            scatter = within / values.var() if classes else 0
            # Where other columns do well too, the task is simply an easy one.
            rivals = np.array([link.error for link in links if link is not self] or [1])
            as_good = np.mean(rivals < limit.RIVAL_TIMES * error + limit.AMOUNT_ERROR)
            usual = rivals.min() if scatter > limit.LOOSE else np.median(rivals)
            is_easy = 4 * as_good >= 1 or (classes and usual < limit.STRONG_ERROR)
            if not (is_sure := is_sure and scatter < limit.TIGHT) and is_easy:
                return None
        subject = "The id {}" if column in self.table.ids else "{}, by itself,"
        subject = subject.format(quoted([column.name]))
        what = f"{subject} accounts for {1 - error:.0%} of the variation in the target."
        return feature_finding("leak" if is_sure else "suspect", what, [column])

    def _predicts_test_rows(self) -> bool:
        """Whether training rows tell the test's targets, as a unit's id does not."""
        is_test = self.rows[self.order] >= self.table.n_train
        scores, classes = self.scores[self.order], self.target.classes
        test, train = np.flatnonzero(is_test), np.flatnonzero(~is_test)
        if len(test) < limit.CLASS_ROWS or not len(train):
            return True
        beside = train[train.searchsorted(test).clip(max=len(train) - 1)]
        # Past the training range no neighbour can help, but a straight line can.
        if not classes and 1 - correlation(test, scores[test]) ** 2 < limit.CLASS_ERROR:
            return True
        return 2 * losses(scores[test], scores[beside], classes).mean() < 1

    def _is_recent_history(self) -> bool:
        """The persistence baseline: yesterday's target is fair, and may do as well."""
        table, target = self.table, self.target
        if table.time is None:
            return False
        rows = table.time.values.argsort(kind="stable")
        rows = rows[~np.isnan(target.values[rows])][-limit.HISTORY_ROWS :]
        values, targets = self.column.values[rows], target.values[rows]
        is_lag = np.isin(values, targets) & (values != targets)
        if 2 * len(np.unique(targets)) > len(rows) and is_lag.mean() > limit.LAGGED:
            return True
        # There may be a series for each shop, whether or not the shop was declared.
        others = {*table.groups, *table.ids, *table.features} - {self.column}
        shops = [c.values[rows] for c in others if not c.profile.all_different]
        series = [rows, *(rows[shop.argsort(kind="stable")] for shop in shops)]
        best = min(steps(target.scores(s), target.classes).mean() for s in series)
        return best < limit.RIVAL_TIMES * self.error
