"""The words in which a page states its claims. Each takes scores, or one number."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True)
class Comparison:
    """True or false, with the scores that made it so."""

    holds: bool
    sides: Sequence[ArrayLike]

    def __bool__(self) -> bool:
        return bool(self.holds)

    def __str__(self) -> str:
        scores = map(np.asarray, self.sides)
        return " against ".join(f"{s.mean():.4g} ± {s.std():.2g}" for s in scores)


def _lead(a: ArrayLike, b: ArrayLike) -> float:
    return float(np.asarray(a).mean() - np.asarray(b).mean())


def higher_on_average(a: ArrayLike, b: ArrayLike, by: float = 0) -> Comparison:
    """The mean of `a` leads by more than `by`, though perhaps within the spread."""
    return Comparison(_lead(a, b) > by, [a, b])


def higher(a: ArrayLike, b: ArrayLike, by: float = 0) -> Comparison:
    """The mean of `a` leads by more than `by`, and by more than either side's sd."""
    return higher_on_average(a, b, max(by, np.asarray(a).std(), np.asarray(b).std()))


def no_higher(a: ArrayLike, b: ArrayLike, within: float = 0) -> Comparison:
    return Comparison(_lead(a, b) <= within, [a, b])


def apart(a: ArrayLike, b: ArrayLike, by: float = 0) -> Comparison:
    """Every score of `a` is above every score of `b`, and the mean leads by `by`."""
    gap = np.asarray(a).min() - np.asarray(b).max()
    return Comparison(gap > 0 and _lead(a, b) > by, [a, b])


def same(a: ArrayLike, b: ArrayLike, within: float) -> Comparison:
    return Comparison(abs(_lead(a, b)) <= within, [a, b])


def rising(steps: Sequence[ArrayLike], by: float = 0) -> Comparison:
    """Each step's mean leads the one before by more than `by`."""
    return Comparison(all(_lead(b, a) > by for a, b in pairwise(steps)), steps)


WORDS = {
    word.__name__: word
    for word in (apart, higher, higher_on_average, no_higher, rising, same)
}
