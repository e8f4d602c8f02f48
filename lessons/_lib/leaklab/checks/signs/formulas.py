"""A few columns whose sum or product is the target, though none gives it away alone.

Honest measurements predict well too, so a good fit is not enough. It must be a plain
sum or product with little error, or a short weighted sum with none at all.
"""

import warnings
from collections.abc import Iterator

import numpy as np
from sklearn.linear_model import orthogonal_mp

from leaklab.checks import thresholds as limit
from leaklab.checks.findings import feature_finding
from leaklab.checks.report import Finding, quoted
from leaklab.checks.tables.columns import Column, some
from leaklab.checks.tables.table import matrix
from leaklab.checks.tables.target import Target


def telling_formula(
    target: Target, rows: np.ndarray, columns: list[Column]
) -> Iterator[Finding]:
    columns = [column for column in columns if column.kind in ("number", "date")]
    if len(columns) < 2 or (target.column.labels is not None and target.classes > 2):
        return  # names do not add up
    rows = some(rows, limit.SAMPLE_ROWS // 2)
    X, y = matrix(columns, rows), target.column.take(rows)
    for signs in ["+-"] if target.classes else ["+-", "×/"]:
        if signs == "×/":  # a product is a sum of logarithms
            X, y = (np.log(np.where(v > 0, v, np.nan)) for v in (X, y))
        weights, error = _formula(X, y, is_sum=signs == "+-")
        parts = {columns[place]: weights[place] for place in np.flatnonzero(weights)}
        is_exact = error <= limit.EXACT_ERROR
        formula = " ".join(_term(c, weight, signs) for c, weight in parts.items())
        how = "exactly" if is_exact else f"almost exactly (R² {1 - error:.3f})"
        message = f"The target can be worked out {how} from {formula.lstrip('+× ')}."
        if len(parts) >= 2 - is_exact:
            yield feature_finding("leak" if is_exact else "suspect", message, parts)


def _term(column: Column, weight: float, signs: str) -> str:
    size = f"{abs(weight):.3g} × ".removeprefix("1 × ")
    return f"{signs[int(weight < 0)]} {size}{quoted([column.name])}"


def _formula(X: np.ndarray, y: np.ndarray, is_sum: bool) -> tuple[np.ndarray, float]:
    """The weight of each line of `X` in it, and the share of variance left."""
    # Drop the rows with gaps, after the columns that would cost too many of them.
    by_gaps = np.isnan(X).sum(axis=1).argsort(kind="stable")
    complete = np.logical_and.accumulate(~np.isnan(X[by_gaps] + y))
    usable = complete.sum(axis=1) >= min(len(y) / 2, limit.FORMULA_ROWS)
    kept = complete[usable].all(axis=0)
    weights, places = np.zeros(len(X)), by_gaps[usable]
    if not len(places) or kept.sum() < limit.FLAG_ROWS or not np.ptp(y[kept]):
        return weights, 1
    X, y = X[places][:, kept], y[kept] - y[kept].mean()
    X -= X.mean(axis=1, keepdims=True)
    size = np.linalg.norm(X, axis=1) + 1e-300
    terms = min(limit.MOST_TERMS, len(X), len(y) // limit.CLASS_ROWS)
    with warnings.catch_warnings(action="ignore"):  # that an exact fit ends early
        fitted = orthogonal_mp(X.T / size, y / y.std(), n_nonzero_coefs=terms)
    fitted = np.atleast_1d(fitted) * y.std() / size

    def error(weights: np.ndarray) -> float:
        return float((y - weights @ X).var() / y.var())

    # Leave out the terms that explain far less than the fit leaves.
    left = max(error(fitted), limit.EXACT_ERROR**2)
    fitted[(fitted * size) ** 2 < limit.SOME * left * (y @ y)] = 0
    is_short = np.count_nonzero(fitted) <= limit.MOST_WEIGHTED
    if not (is_sum and is_short and error(fitted) <= limit.EXACT_ERROR):
        fitted = np.sign(fitted) * (np.abs(np.abs(fitted) - 1) < limit.NEAR_ONE)
    if error(fitted) <= (limit.SUM_ERROR if is_sum else limit.PRODUCT_ERROR):
        weights[places] = fitted
    return weights, error(fitted)
