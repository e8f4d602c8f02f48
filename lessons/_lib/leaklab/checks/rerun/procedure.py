"""Change the test rows, rerun the procedure, and see whether predictions move."""

import copy
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from leaklab.checks.progress import with_progress
from leaklab.checks.report import Finding, Report, described
from leaklab.checks.rerun import thresholds as limit
from leaklab.checks.rerun.calls import moved, same_randomness, spread_out
from leaklab.checks.rerun.changes import (
    InputChanger,
    Style,
    change_labels,
    is_measurement,
)
from leaklab.checks.rerun.libraries import row_count
from leaklab.checks.rerun.outside import OutsideData
from leaklab.checks.tables.inputs import column_or_level, to_pandas
from leaklab.checks.tables.target import correlation
from leaklab.checks.tables.times import Clock

# For each kind of finding: what was changed, the repair, and the lesson.
PLAIN = {
    "test-labels": (
        "the test labels",
        "Let every step that uses labels (selecting, encoding, resampling, tuning) "
        "see the training rows only.",
        "selection",
    ),
    "test-inputs": (
        "other test rows",
        "Fit every step (scaler, imputer, vocabulary) on the training rows only. "
        "A Pipeline does this for you.",
        "statistics",
    ),
}
TIMED = {
    "test-labels": (
        "test labels that were not yet known",
        "Use only labels that are at least one horizon old, in every step.",
        "forecasting",
    ),
    "test-inputs": (
        "other test rows that were not yet known",
        "Fit every step on the past only, and let windows look backwards.",
        "forecasting",
    ),
    "future": (
        "the labels of later training rows",
        "Train on the past and test on what follows it.",
        "future",
    ),
}


NEW_CATEGORY = (
    " Only a category or code that training lacks moves them, as when pd.get_dummies "
    "sees all rows. That seldom flatters a score, but it cannot happen in use."
)
REFUSED = "categories or values never seen in training (the procedure refuses them)"
OUT_OF_SIGHT = [
    "a leak made before the procedure was called",
    "a feature that is known too late in real use",
    "copies or related rows on both sides (use check_split)",
]


@dataclass(frozen=True)
class Probe:
    """Rows to change, and the test rows whose predictions must not notice."""

    kind: str
    rows: np.ndarray
    watched: np.ndarray
    style: Style
    keep: Any = False  # the columns of X that stay as they are


def check_procedure(
    procedure: Callable[[Any, Any, np.ndarray, np.ndarray], Any],
    X: Any,
    y: Any,
    train: Any,
    test: Any,
    *,
    time: Any = None,
    horizon: Any = None,
) -> Report:
    """Check that no prediction depends on the test labels or on other test rows.

    Parameters
    ----------
    procedure : callable
        ``procedure(X, y, train, test)`` does all the work, from raw rows to one
        prediction for each test row. It gets copies of the data, and is called at
        most 8 times unless there is a ``time``.
    X, y : table, array or list
        All the rows and their labels. ``X`` may be sparse, or a list of texts.
    train, test : array of int or of bool
        The positions of each side's rows.
    time : array or str, optional
        When each row happened, or the column or index level of ``X`` that says so.
        A prediction may then use any row that is older than its own.
    horizon : number or str, optional
        How much older those rows must be, such as 14 or ``"14D"``.

    Returns
    -------
    Report
        Findings of the kinds ``test-labels``, ``test-inputs`` and ``future``. It is
        inconclusive if the procedure does not repeat itself, or ignores its data.

    Raises
    ------
    ValueError
        If lengths do not match, the sides overlap, or a time cannot be read.

    Examples
    --------
    >>> import numpy as np
    >>> X, y = np.arange(20.0)[:, None], np.arange(20.0) ** 2
    >>> def mean_of_all(X, y, train, test):
    ...     return [y.mean()] * len(test)
    >>> check_procedure(mean_of_all, X, y, range(15), range(15, 20)).summary
    'leak: test-labels'
    """
    length = row_count(X)
    if y is None or sparse.issparse(y):
        raise ValueError("y must hold a label for each row, and not be sparse.")
    if len(y) != length:
        raise ValueError(f"Mismatched lengths: X has {length} rows, y has {len(y)}.")
    train, test = _positions(train, "train", length), _positions(test, "test", length)
    if shared := len(np.intersect1d(train, test)):
        raise ValueError(f"train and test overlap: {shared} rows are in both.")
    if time is None and horizon is not None:
        raise ValueError("horizon needs time: pass time= as well.")

    inputs, notes = InputChanger(X, train), Report()
    if time is None:
        advice, probes = PLAIN, list(_plain_probes(test))
        if len(np.unique(test)) < 2:
            notes.reason = "With one test row there is no other test row to change."
    else:
        time = _time_values(time, X, length)
        clock = Clock.read(time, horizon)
        step = clock.step[test]
        if (step < 0).any():
            raise ValueError("time is missing for some test rows.")
        if clock.newest_known[step.min()] < clock.step[train].max() < step.min():
            notes.not_checked.append(
                "training labels less than one horizon before the test (leave a gap)"
            )
        advice, probes = TIMED, list(_timed_probes(inputs, test, time, clock))
    trial = Trial(procedure, inputs, y, test, advice)
    if pd.isna(trial.baseline).all():
        return Report(reason="Every prediction is missing, so none could move.")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # they would be about our data, not the user's
        report = trial.run(probes, has_time=time is not None)
    notes.not_checked += OUT_OF_SIGHT
    if trial.baseline.dtype.kind != "f" or (trial.baseline % 1 == 0).all():
        notes.not_checked.append(
            "a leak too small to flip a label (return probabilities to see it)"
        )
    return Report.merge([report, notes])


class Trial:
    """A procedure with its data, and what it predicts when nothing is changed."""

    def __init__(
        self,
        procedure: Callable[..., Any],
        inputs: InputChanger,
        y: Any,
        test: np.ndarray,
        advice: dict[str, tuple[str, str, str]],
    ) -> None:
        self.procedure, self.inputs, self.y, self.test = procedure, inputs, y, test
        self.advice, self.calls = advice, 0
        self.reads_test_rows = False  # some change to them moved some prediction
        self.baseline = self._predict(inputs.X, y)

    def _predict(self, X: Any, y: Any) -> np.ndarray:
        self.calls += 1
        with same_randomness():
            answer = self.procedure(
                *copy.deepcopy((X, y, self.inputs.train, self.test))
            )
        return _predictions(answer, len(self.test))

    def _moved(self, X: Any, y: Any) -> np.ndarray:
        return moved(self.baseline, self._predict(X, y))

    def run(self, probes: list[Probe], *, has_time: bool) -> Report:
        reports: list[Report] = []
        for probe in with_progress(probes, "check_procedure"):
            found = [f for report in reports for f in report.findings]
            is_last = not has_time and self.calls == limit.PROCEDURE_CALLS - 1
            if not any(
                f.kind == probe.kind and (f.level == "leak" or is_last) for f in found
            ):
                reports.append(self._try(probe))
        report = Report.merge(reports)
        report.findings = list({f.kind: f for f in report.findings[::-1]}.values())[
            ::-1
        ]
        spare = 2 if has_time else min(2, limit.PROCEDURE_CALLS - self.calls)
        # Hard labels can repeat once by luck, so a second spare call is used too.
        if report.findings and any(
            self._moved(self.inputs.X, self.y).any() for _ in range(spare)
        ):
            return _unrepeatable()
        if not report.findings and (reason := self._ignored_data()):
            return Report(reason=reason)
        return report

    def _try(self, probe: Probe) -> Report:
        changed, repair, lesson = self.advice[probe.kind]
        X, y = self.inputs.X, self.y
        if probe.kind == "test-inputs":
            X = self.inputs.changed(probe.rows, probe.style, probe.keep)
        else:
            y = change_labels(y, probe.rows, extreme=probe.style is not Style.FAMILIAR)
        try:
            shifted = self._moved(X, y)
        except Exception as error:
            self.reads_test_rows = True
            if probe.kind == "test-inputs" and probe.style is not Style.FAMILIAR:
                return Report(not_checked=[REFUSED])  # as an honest encoder may
            return Report(
                reason=f"The procedure rejected the input after a change to {changed} "
                f"({described(error)})."
            )
        self.reads_test_rows |= bool(shifted.any())
        rows = self.test[shifted & probe.watched]
        if not len(rows):
            return Report(checked=[f"changing {changed}"])
        message = (
            f"Changing {changed} moved {len(rows):,} of the {probe.watched.sum():,} "
            "predictions that should have stayed the same."
        )
        finding = Finding(probe.kind, "leak", message, repair, lesson, rows.tolist())
        if probe.kind == "test-inputs" and probe.style is Style.NOVEL:
            without_new_categories = self._try(replace(probe, style=Style.EXTREME))
            if without_new_categories.checked:
                finding = replace(
                    finding, level="suspect", message=message + NEW_CATEGORY
                )
        return Report([finding])

    def _ignored_data(self) -> str | None:
        """A procedure that never reads its arguments passes every probe."""
        inputs, y, train = self.inputs, self.y, self.inputs.train
        outside = OutsideData(self.procedure, inputs.X, y)
        explain = partial(outside.reason, "The procedure")
        if outside.has_given:
            return explain("")
        if outside.names and not self.reads_test_rows:
            return explain("Changing a test row did not move its prediction.")
        # With other data in reach, it must show that it reads the labels it is given.
        what = "labels" if outside.names else "data"
        X = inputs.X if outside.names else inputs.changed(train, Style.FAMILIAR)
        are_amounts = np.ndim(y) == 1 and is_measurement(pd.Series(to_pandas(y)))
        with suppress(Exception):  # to refuse the data is to have read it
            if not self._moved(X, change_labels(y, train, extreme=are_amounts)).any():
                return explain(f"Changing the training {what} moved no prediction.")
        return None


def _plain_probes(test: np.ndarray) -> Iterator[Probe]:
    everyone = np.ones(len(test), dtype=bool)
    for style in (Style.FAMILIAR, Style.EXTREME):
        yield Probe("test-labels", test, everyone, style)
    for seed, style in enumerate((Style.FAMILIAR, Style.NOVEL)):
        rows = np.random.default_rng(seed).permutation(np.unique(test))
        for half in np.array_split(rows, 2) if len(rows) > 1 else []:
            yield Probe("test-inputs", half, ~np.isin(test, half), style)


def _timed_probes(
    inputs: InputChanger, test: np.ndarray, time: np.ndarray, clock: Clock
) -> Iterator[Probe]:
    step, train = clock.step[test], inputs.train
    clocks: np.ndarray = np.array(False)
    names = clocks
    if not sparse.issparse(inputs.X):
        columns = (column for _, column in inputs.frame.items())
        clocks = np.array([_tells_the_time(column, time, clock) for column in columns])
        names = ~inputs.are_amounts
    for turn, now in enumerate(spread_out(np.unique(step), limit.MOMENTS)):
        unknown = step > clock.newest_known[now]
        style = Style.NOVEL if turn % 2 else Style.FAMILIAR
        for labels in (Style.FAMILIAR, Style.EXTREME):
            yield Probe("test-labels", test[unknown], step <= now, labels)
        if len(later := train[clock.step[train] > now]):
            yield Probe("future", later, step <= now, style)

        # A row may use its own inputs, so the rows that are watched keep theirs.
        changed = unknown.copy()
        changed[np.flatnonzero(step == now)[::2]] = False
        # Renaming the shop of a recent row would change what "last week" means.
        keep_names = len(np.unique(step)) < len(step) or (step[changed] < now).any()
        if changed.any():
            keep = clocks | (names & keep_names)
            yield Probe("test-inputs", test[changed], ~changed, style, keep)


def _tells_the_time(column: pd.Series, time: np.ndarray, clock: Clock) -> bool:
    if column.dtype.kind == "M" or column.astype(object).tolist() == time.tolist():
        return True
    if column.dtype.kind not in "iuf" or column.hasnans:
        return False
    return correlation(column.to_numpy(float), clock.step) > limit.SAME_ORDER


def _unrepeatable() -> Report:
    return Report(
        reason="The procedure does not repeat itself: the same data gave different "
        "predictions. Give each random step a seed (random_state=0) and try again."
    )


def _positions(rows: Any, name: str, length: int) -> np.ndarray:
    positions = np.asarray(rows)
    if positions.dtype == bool and positions.shape == (length,):
        positions = np.flatnonzero(positions)
    if positions.size == 0:
        raise ValueError(f"{name} is empty.")
    if positions.ndim != 1 or positions.dtype.kind not in "iu":
        raise ValueError(f"{name} must be row positions, such as [0, 1, 2].")
    if positions.min() < 0 or positions.max() >= length:
        raise ValueError(f"{name} has positions outside 0 to {length - 1}.")
    return positions


def _time_values(time: Any, X: Any, length: int) -> np.ndarray:
    if np.ndim(time) == 0 or (isinstance(time, tuple) and len(time) != length):
        time = column_or_level(to_pandas(X), time, "time")
    if len(time) != length:
        raise ValueError(f"Mismatched lengths: X has {length} rows, time {len(time)}.")
    return pd.Series(to_pandas(time)).to_numpy(object)


def _predictions(answer: Any, count: int) -> np.ndarray:
    predictions = np.array(answer.toarray() if hasattr(answer, "toarray") else answer)
    if predictions.shape[:1] != (count,):
        got = f"{len(predictions)} values" if predictions.ndim else repr(answer)
        raise ValueError(
            f"The procedure must return one prediction for each of the {count} test "
            f"rows, but it returned {got}."
        )
    return predictions
