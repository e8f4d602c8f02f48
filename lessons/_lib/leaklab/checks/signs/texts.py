"""Test texts that were retyped, or lightly edited, from training texts."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from math import prod

import numpy as np

from leaklab.checks import thresholds as limit
from leaklab.checks.findings import rows_finding, sample_note
from leaklab.checks.report import Finding, Level, Report, quoted
from leaklab.checks.signs.chance import excess_over_training, level_for, recur_in_time
from leaklab.checks.tables.columns import Column, some, some_of
from leaklab.checks.tables.hashing import is_in
from leaklab.checks.tables.strings import pick
from leaklab.checks.tables.table import Table

WORD = re.compile(r"[\u3040-\u9fff]|\w+")  # Chinese and Japanese: each character


def find_copied_texts(table: Table) -> Report:
    report = Report()
    for column in table.features:
        if column.kind == "text":
            texts, note = Texts(table, column), sample_note(table, limit.FOLLOWED_UP)
            report.findings += [*texts.retyped(), *texts.edited()]
            report.checked.append(f"retyped text in {texts.name}")
            report.checked.append(f"edited text in {texts.name}{note}")
            report.not_checked.append("text that was put in other words")
    return report


class Texts:
    def __init__(self, table: Table, column: Column) -> None:
        self.table, self.column, self.name = table, column, quoted([column.name])
        self.train = column.train[~np.isnan(column.train)].astype(int)
        # How often each text is in training. The extra place is for missing ones.
        self.repeats = np.bincount(self.train, minlength=table.size + 1)
        self.is_copy = self.repeats[np.fmax(column.test, -1).astype(int)] > 0

    def words(self, code: float) -> list[str]:
        return WORD.findall(self.column.shown(code).casefold())[: limit.MOST_WORDS]

    def pairs(self, code: float) -> set[tuple[str, str]]:
        return set(pairwise(["", *self.words(code), ""]))

    @cached_property
    def usual(self) -> Counter:
        """In a sample of the training texts, each pair of words and each first one."""
        texts = map(self.pairs, some(np.flatnonzero(self.repeats), limit.USUAL_TEXTS))
        return Counter(n for pairs in texts for pair in pairs for n in (pair, pair[0]))

    def is_unlikely(self, code: float, twin: float) -> bool:
        """Whether two texts share wording that is new, or rare by a bigram model."""
        shared, usual = self.pairs(code) & self.pairs(twin), self.usual
        chance = prod((usual[pair] + 1) / (usual[pair[0]] + 1) for pair in shared)
        stock = limit.STOCK_WORDS * (2 if self.repeats[int(twin)] > 2 else 1)
        is_rare = chance * self.table.n_test * len(self.train) < limit.RARE_TEXT
        is_own = sum(usual[pair] <= 1 for pair in shared) >= limit.OWN_PAIRS
        return len(shared) > stock and (is_rare or is_own)

    def retyped(self) -> Iterator[Finding]:
        table, column, rows = self.table, self.column, np.flatnonzero(self.is_copy)
        repeats = self.repeats[self.train] > 1
        if not len(rows) or recur_in_time(table, rows, repeats):
            return
        excess = excess_over_training(table, rows, repeats)
        codes = np.unique(column.test[some(rows, limit.FOLLOWED_UP)])
        unlikely = (self.is_unlikely(code, code) for code in codes)
        if excess is None and not any(unlikely):
            return
        texts = pick(column.labels, table.n_train + rows)
        exact = texts.equals(pick(column.labels, column.test[rows].astype(int)))
        how = "" if exact else ", if case, spaces and punctuation are ignored"
        evidence = f"repeat a training text in {self.name}{how}. "
        evidence += f"For example, {quoted(texts[:1])}."
        # Beside many other columns, a repeated text may only be a product's name.
        is_main = len(table.features) <= limit.BESIDE_TEXT
        level: Level = "leak" if is_main else level_for(1 if excess is None else excess)
        yield rows_finding(table, "copies", rows, evidence, [column], level=level)

    def edited(self) -> Iterator[Finding]:
        table, column, codes = self.table, self.column, self.column.test
        tried = some_of(table.n_test, limit.FOLLOWED_UP)
        twin_of = {}
        for row, twin in self._alike(tried[~self.is_copy[tried] & (codes[tried] >= 0)]):
            ours, theirs = set(self.words(codes[row])), set(self.words(twin))
            is_close = len(ours & theirs) >= limit.JACCARD * len(ours | theirs)
            if is_close and self.is_unlikely(codes[row], twin):
                twin_of[row] = twin
        if len(twin_of) >= max(2, limit.RAREST_EDITS * len(tried)):
            rows = np.array(sorted(twin_of))
            evidence = f"share most of their words in {self.name} with a training text."
            evidence += f" {table.example(*min(twin_of.items()))}"
            yield rows_finding(table, "copies", rows, evidence, [column], len(tried))

    def _alike(self, rows: np.ndarray) -> Iterator[tuple[int, int]]:
        """An edit seldom touches both ends, so try texts that start or end alike."""
        for ends in np.asarray(self.column.ends):
            ours = ends[self.column.test[rows].astype(int)]
            alike = np.flatnonzero(is_in(ends, ours) & (self.repeats[:-1] > 0))
            alike = alike[ends[alike].argsort(kind="stable")]
            spans = (ends[alike].searchsorted(ours, side) for side in ("left", "right"))
            for row, first, last in zip(rows.tolist(), *spans, strict=True):
                if last - first <= limit.SHARED_OPENING:
                    yield from ((row, twin) for twin in alike[first:last].tolist())
