"""Columns that say the same thing, and so must count as one piece of evidence.

Two rows that agree on height and weight agree on body mass index too. Taking that
for a third coincidence would make equal rows look less likely than they are.
"""

import numpy as np

from leaklab.checks import thresholds as limit


def independent_parts(cells: np.ndarray) -> list[list[int]]:
    """Gather the columns into parts. `cells` has a line for each, and no equal rows."""
    codes = [np.unique(line, return_inverse=True)[1] for line in cells]
    fine = [n for n, code in enumerate(codes) if code.max() > 1]
    usable = [n for n in fine if np.isfinite(cells[n]).all()][: cells.shape[1] // 4]
    sums = _sums(cells, usable[::-1])
    positive = [n for n in usable[::-1] if n not in sums and cells[n].min() > 0]
    computed = sums + _sums(np.log(cells.clip(min=1e-300)), positive)
    parts = [[n] for n in fine if n not in computed]
    # At most one of a set of one-hot columns is raised in a row.
    raised = np.array([code == (2 * code.mean() <= 1) for code in codes])
    one_hot: list[list[int]] = []
    for place in (n for n, code in enumerate(codes) if code.max() == 1):
        clashes = raised @ raised[place]
        if not (members := next((s for s in one_hot if not clashes[s].any()), [])):
            one_hot.append(members)
        members.append(place)
    parts += one_hot
    most = min(len(parts), limit.MOST_PARTS)
    return [[n for part in parts[start::most] for n in part] for start in range(most)]


def _sums(cells: np.ndarray, places: list[int]) -> list[int]:
    """Those of the columns that are a weighted sum of the ones before them."""
    values = cells[places] - cells[places].mean(axis=1, keepdims=True)
    left = np.linalg.qr(values.T).R.diagonal() ** 2  # after regression on those
    is_sum = (left < limit.COMPUTED * (values**2).sum(axis=1)) & (len(places) > 2)
    return [places[n] for n in np.flatnonzero(is_sum)]
