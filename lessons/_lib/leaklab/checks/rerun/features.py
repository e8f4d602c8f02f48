"""Hide the future from a feature builder, and see whether its features move."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_hashable

from leaklab.checks.progress import with_progress
from leaklab.checks.report import Finding, Report, described, quoted
from leaklab.checks.rerun import thresholds as limit
from leaklab.checks.rerun.builder import Builder, moved_cells
from leaklab.checks.rerun.calls import spread_out
from leaklab.checks.rerun.changes import InputChanger, Style, change_labels
from leaklab.checks.rerun.libraries import from_pandas
from leaklab.checks.rerun.outside import OutsideData
from leaklab.checks.tables.inputs import column_or_level, to_pandas
from leaklab.checks.tables.times import Clock


@dataclass(frozen=True)
class Experiment:
    change: str
    repair: str


LOOK_BACK = (
    "Use earlier rows only: no centred windows, backfill or statistics of the "
    "whole table."
)
DELETE_LATER = Experiment("later rows were deleted", LOOK_BACK)
CHANGE_LATER = Experiment("later rows were changed", LOOK_BACK)
OWN_TARGET = Experiment(
    "targets from the row's own time onwards were changed",
    "Shift the target before you use it, as in .shift(1).rolling(7).mean().",
)
RECENT_TARGET = Experiment(
    "targets less than one horizon old were changed",
    "Shift the target by the whole horizon before you use it.",
)


def check_features(
    build: Callable[[Any], Any],
    frame: Any,
    *,
    time: Hashable,
    target: Hashable | None = None,
    horizon: Any = None,
) -> Report:
    """Check that no row's features depend on later rows or on its own target.

    Rows with equal times may use each other's inputs, but not each other's targets.

    Parameters
    ----------
    build : callable
        ``build(frame)`` returns the features. It gets copies of the table, and is
        called at most 150 times.
    frame : table
        A pandas, polars or pyarrow table.
    time : str
        The column, or level of the index, that says when each row happened.
    target : str, optional
        The column that the model predicts.
    horizon : number or str, optional
        How old a target must be before a row may use it, such as 14 or ``"14D"``.

    Returns
    -------
    Report
        Findings of the kind ``future``, which name the columns that moved. It is
        inconclusive if ``build`` does not repeat itself, or ignores its table.

    Raises
    ------
    ValueError
        If a column is unknown, a time cannot be read, or the rows that ``build``
        returns cannot be matched to the table's.

    Examples
    --------
    >>> import pandas as pd
    >>> shop = pd.DataFrame({"day": range(30), "sales": range(100, 130)})
    >>> def build(table):
    ...     return table["sales"].rolling(3).mean()  # includes the day itself
    >>> check_features(build, shop, time="day", target="sales").summary
    'leak: future'
    """
    given, frame = frame, to_pandas(frame)
    clock = _read_clock(frame, time, target, horizon)
    outside = OutsideData(build, given)
    if outside.has_given:
        return Report(reason=outside.reason("build", ""))
    builder = Builder(
        lambda t: build(from_pandas(t, given)), frame, time, target, clock
    )
    trial = Trial(builder, frame, target, clock)
    notes = Report()
    if target is None:
        notes.not_checked.append("use of a row's own target (pass target=)")
    elif _hands_back(target, trial.baseline, frame):
        trial.baseline = trial.baseline.drop(columns=[target])
        notes.not_checked.append(
            f"{quoted([target])} itself, which build returns: keep it from the model"
        )
    if trial.baseline.isna().all(axis=None):
        return Report(reason="build returned no feature values, so none could move.")

    cuts = _cuts(frame, target, clock)
    gap_cuts, missed = _gap_cuts(frame, clock, cuts)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # they would be about our data, not the user's
        if trial.moves(frame):
            return Report(
                reason="build does not repeat itself: the same table gave different "
                "features. Give each random step a seed and try again."
            )
        if trial.ignores_table(has_other_data=bool(outside.names)):
            evidence = "Changing the table moved no feature."
            return Report(reason=outside.reason("build", evidence))
        for turn, now in enumerate(with_progress([*cuts, *gap_cuts], "check_features")):
            if (
                builder.calls > limit.BUILD_CALLS - limit.CALLS_A_CUT
                and trial.has_moved()
            ):
                break  # naming what is at fault has used up the calls
            trial.hide_later_rows(now)
            if target is not None and now in cuts:
                trial.change_targets(now, extreme=turn % 2 == 1)
    if missed:
        notes.not_checked.append(f"how the gaps in {quoted(missed)} are filled")
    notes.not_checked += [
        "a leak made before build was called",
        "a column that is known later than its row's time says",
    ]
    return Report.merge([trial.report(), notes])


class Trial:
    """A builder's features from the whole table, and what each experiment moved."""

    def __init__(
        self, builder: Builder, frame: pd.DataFrame, target: Hashable, clock: Clock
    ) -> None:
        self.builder, self.frame, self.target, self.clock = (
            builder,
            frame,
            target,
            clock,
        )
        self.rows = np.arange(len(frame))
        self.baseline = builder.features(frame, self.rows)
        self.inputs = InputChanger(frame, self.rows)
        self.evidence: dict[Experiment, dict[Hashable, set[int]]] = {}
        self.errors: dict[Experiment, list[Exception]] = defaultdict(list)
        self.vanished: set[int] = set()
        self.changes_left = limit.CUTS_AT_GAPS

    def moves(self, table: pd.DataFrame) -> bool:
        features = self.builder.features(table, self.rows)
        return bool(moved_cells(self.baseline, features, self.rows))

    def has_moved(self) -> bool:
        return bool(self.vanished) or any(self.evidence.values())

    def _with_other_amounts(self, rows: np.ndarray) -> pd.DataFrame:
        is_time = [name == self.builder.time for name in self.frame]
        return self.inputs.changed(
            rows, Style.FAMILIAR, ~self.inputs.are_amounts | is_time
        )

    def _with_other_targets(
        self, table: pd.DataFrame, rows: np.ndarray, extreme: bool
    ) -> pd.DataFrame:
        table = table.copy()
        table[self.target] = change_labels(
            table[self.target], rows, extreme=extreme
        ).array
        return table

    def ignores_table(self, *, has_other_data: bool) -> bool:
        """Features of the calendar alone do not move either, but follow the rows."""
        table = self._with_other_amounts(self.rows)
        if self.target is not None:
            table = self._with_other_targets(table, self.rows, extreme=False)
        with suppress(Exception):  # to refuse the table is to have read it
            return not self.moves(table) and (
                has_other_data
                or len(self.builder.call(table[: len(table) // 2]))
                == len(self.baseline)
            )
        return False

    def hide_later_rows(self, now: int) -> None:
        later = self.clock.step > now
        if not later.any():
            return
        self._run(DELETE_LATER, self.frame[~later], self.rows[~later], now)
        # If its rows were dropped, only a change can name the column at fault.
        if self.vanished and not self.evidence.get(CHANGE_LATER) and self.changes_left:
            self.changes_left -= 1
            table = self._with_other_amounts(self.rows[later])
            self._run(CHANGE_LATER, table, self.rows, now)

    def change_targets(self, now: int, *, extreme: bool) -> None:
        def run(experiment: Experiment, first: int) -> bool:
            rows = self.rows[self.clock.step >= first]
            table = self._with_other_targets(self.frame, rows, extreme)
            return self._run(experiment, table, self.rows, now)

        # The wider change includes the narrower, which then only sharpens the blame.
        first = self.clock.newest_known[now] + 1
        if first == now or run(RECENT_TARGET, first):
            run(OWN_TARGET, now)

    def _run(
        self, experiment: Experiment, table: pd.DataFrame, rows: np.ndarray, now: int
    ) -> bool:
        """Whether a column moved up to `now` that this experiment had not yet moved."""
        try:
            features = self.builder.features(table, rows)
        except Exception as error:
            self.errors[experiment].append(error)
            return False
        watched = np.flatnonzero((self.clock.step >= 0) & (self.clock.step <= now))
        if experiment is DELETE_LATER:
            expected = self.baseline.index.intersection(watched)
            self.vanished.update(expected.difference(features.index))
        seen = self.evidence.setdefault(experiment, defaultdict(set))
        before = len(seen)
        for column, found in moved_cells(self.baseline, features, watched).items():
            seen[column].update(found)
        return len(seen) > before

    def report(self) -> Report:
        report = Report(_findings(self.evidence, list(self.baseline), self.vanished))
        for experiment in (DELETE_LATER, OWN_TARGET, RECENT_TARGET):
            if experiment in self.evidence:
                report.checked.append(f"nothing moved when {experiment.change}")
            if not (errors := self.errors[experiment]):
                continue
            cause = described(errors[-1])
            if experiment in self.evidence:
                note = f"{len(errors)} of the cuts (build raised {cause})"
                report.not_checked.append(note)
            else:
                report.reason = (
                    f"build rejected the table when {experiment.change} ({cause})."
                )
        return report


def _read_clock(frame: Any, time: Hashable, target: Any, horizon: Any) -> Clock:
    if not isinstance(frame, pd.DataFrame):
        raise ValueError(f"frame must be a DataFrame, not {type(frame).__name__}.")
    if frame.empty:
        raise ValueError("frame is empty.")
    if frame.columns.has_duplicates:
        twice = frame.columns[frame.columns.duplicated()]
        raise ValueError(f"frame has more than one column named {quoted(twice)}.")
    if target is not None and (not is_hashable(target) or target not in list(frame)):
        raise ValueError(f"Unknown column: target={target!r} is not one in the frame.")
    if horizon is not None and target is None:
        raise ValueError("horizon is about targets: pass target= as well.")
    if not is_hashable(time):
        raise ValueError("time must be the name of a column, not its values.")
    clock = Clock.read(
        column_or_level(frame, time, "time"), horizon, f"Column {time!r}"
    )
    if len(clock.times) < 2:
        raise ValueError(f"Column {time!r} holds one time only, so nothing is later.")
    return clock


def _hands_back(target: Hashable, features: pd.DataFrame, frame: pd.DataFrame) -> bool:
    """Whether the builder returns the table it was given, with new columns added."""
    if target not in features.columns or features.shape[1] == 1:
        return False
    given = frame[[target]].reset_index(drop=True)
    return not moved_cells(given, features, np.flatnonzero(given.notna()))


def _cuts(frame: pd.DataFrame, target: Hashable, clock: Clock) -> list[int]:
    """The steps at which to stop the clock and try every experiment."""
    steps = np.arange(len(clock.times))
    cuts = {*spread_out(steps, limit.EVEN_CUTS), steps[-2]}
    cuts.update(steps[len(steps) * 2 // 3 :][: limit.WEEK])
    if target is not None:
        # The row that ends a gap in the target is what fills it, so look there, and
        # at the last row that is not yet allowed to know about that one.
        gaps = np.setdiff1d(clock.step[frame[target].isna().to_numpy()], [-1])
        ends = spread_out(np.setdiff1d(gaps + 1, gaps), limit.CUTS_AT_GAPS)
        cuts.update(ends, clock.newest_known.searchsorted(ends) - 1)
    return sorted(map(int, cuts & set(steps)))


def _gap_cuts(
    frame: pd.DataFrame, clock: Clock, cuts: list[int]
) -> tuple[list[int], list[Hashable]]:
    """More steps, inside gaps, and the columns for which there were no calls left.

    Backfill shows only if the table ends inside a gap. A greedy set cover lets one
    cut serve many columns: first any gap of each, then its longest, then some more.
    """
    missing = frame.isna().astype(bool).groupby(clock.step).any().loc[0:].iloc[:-1]
    gaps = missing.loc[:, missing.any()]
    so_far = gaps.cumsum()
    depth = (so_far - so_far.mask(gaps, 0).cummax()).to_numpy()
    is_gap, share = depth > 0, (so_far / gaps.sum()).to_numpy()
    wishes = [is_gap, depth == depth.max(axis=0, initial=1)]
    parts = np.ceil(share * limit.CUTS_AT_GAPS)
    wishes += [is_gap & (parts == part + 1) for part in range(limit.CUTS_AT_GAPS)]
    chosen = [cut for cut in cuts if cut < len(gaps)]
    done, room = len(chosen), limit.BUILD_CALLS - limit.SET_UP_CALLS - 2 * len(cuts)
    for wish in wishes:
        while len(chosen) - done < room:
            gains = wish[:, ~wish[chosen].any(axis=0)].sum(axis=1)
            if not gains.any():
                break
            chosen.append(int(gains.argmax()))
    return chosen[done:], list(gaps.columns[~is_gap[chosen].any(axis=0)])


def _findings(
    evidence: dict[Experiment, dict[Hashable, set[int]]],
    unblamed: list[Hashable],
    vanished: set[int],
) -> list[Finding]:
    """Blame each column once, on the plainest experiment that moved it."""
    findings = []

    def add(message: str, repair: str, rows: set[int], columns: list) -> None:
        findings.append(
            Finding(
                "future", "leak", message, repair, "forecasting", sorted(rows), columns
            )
        )

    for experiment in (DELETE_LATER, CHANGE_LATER, OWN_TARGET, RECENT_TARGET):
        seen = evidence.get(experiment, {})
        if columns := [column for column in unblamed if column in seen]:
            unblamed = [column for column in unblamed if column not in seen]
            message = f"{quoted(columns)} moved when {experiment.change}."
            add(
                message,
                experiment.repair,
                set().union(*map(seen.__getitem__, columns)),
                columns,
            )
    if vanished and not findings:
        message = (
            f"{len(vanished):,} rows of features disappeared when later rows were "
            "deleted, so the future decides which rows are kept."
        )
        add(message, LOOK_BACK, vanished, [])
    return findings
