"""How a score varies over seeds: one row for each way of getting it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import StrMethodFormatter
from numpy.typing import ArrayLike

from leaklab.figures.style import BookFigure, Look, number, panels, styled
from leaklab.palette import INK, MUTED

MOST_DOTS = 60  # beyond this, a histogram reads better
PILE = 0.5  # height of a row's dots or bars; its label takes the rest


@styled
def draw_spread(
    rows: Sequence[tuple[Look, str, ArrayLike]],
    measure: str,
    *,
    digits: int = 2,
    baseline: tuple[str, float] | None = None,
    log: bool = False,
) -> BookFigure:
    """Each row is (look, label, scores). `baseline` is a (label, score) to beat."""
    figure, (panel,) = panels(0.8 + max(1.2, 0.8 * len(rows)))
    everything = np.concatenate([np.ravel(scores) for *_, scores in rows])
    spacing: Any = np.geomspace if log else np.linspace
    edges = spacing(everything.min(), everything.max(), 61)
    beside = panel.get_yaxis_transform()
    for level, (look, label, scores) in enumerate(reversed(rows)):
        values = np.ravel(scores)
        _pile(panel, look, values, edges, level)
        mean = values.mean()
        panel.vlines(mean, level, level + PILE + 0.05, color=INK, lw=1.5, zorder=4)
        line: dict[str, Any] = {"transform": beside, "va": "center"}
        height = level + 0.74
        panel.text(0, height, look.says(label), c=look.colour, weight="bold", **line)
        panel.text(1, height, f"mean {number(mean, digits)}", ha="right", **line)
    if baseline:
        name, score = baseline
        floors = np.arange(len(rows))
        tops = floors + PILE + 0.05
        panel.vlines([score] * len(rows), floors, tops, color=MUTED, ls=":")
        measure += f"  (dotted line: {name})"
    if log:
        panel.set_xscale("log")
        panel.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    panel.set(xlabel=measure, yticks=[], ylim=(-0.1, len(rows) - 0.1))
    panel.spines["left"].set_visible(False)
    return figure


def _pile(
    panel: Axes, look: Look, values: np.ndarray, edges: np.ndarray, level: int
) -> None:
    panel.axhline(level, color=look.colour, lw=0.5, alpha=0.5)
    if len(values) <= MOST_DOTS:
        heights = level + PILE * np.linspace(0.2, 0.9, len(values))
        panel.plot(values, heights, look.marker, color=look.colour, mew=0, alpha=0.75)
    else:
        counts, _ = np.histogram(values, edges)
        tops = level + PILE * counts / counts.max()
        used = np.flatnonzero(counts)
        first, last = used[0], used[-1] + 1
        panel.stairs(
            tops[first:last],
            edges[first : last + 1],
            baseline=level,
            fill=True,
            fc=look.tint,
            ec=look.colour,
            lw=1,
        )
