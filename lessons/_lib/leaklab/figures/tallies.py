"""How often a shortcut moves a whole-number score, and which way."""

from collections.abc import Mapping

import numpy as np
from matplotlib.ticker import MaxNLocator

from leaklab.figures.style import BookFigure, note, panels, styled
from leaklab.palette import MUTED, RULE


@styled
def draw_tallies(changes: Mapping[str, np.ndarray], measure: str) -> BookFigure:
    """One panel for each titled array of whole-number changes."""
    figure, axes = panels(
        0.5 + 1.7 * len(changes), len(changes), sharex=True, sharey=True
    )
    for panel, (title, moves) in zip(axes, changes.items(), strict=True):
        values, counts = np.unique(moves, return_counts=True)
        panel.bar(values, counts, color=np.where(values == 0, RULE, MUTED))
        for value, count in zip(values.tolist(), counts.tolist(), strict=True):
            note(panel, str(count), (value, count), (0, 8))
        panel.set(title=title, yticks=[])
        panel.margins(y=0.2)
        panel.spines["left"].set_visible(False)
        panel.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        panel.tick_params(labelbottom=True)
    axes[-1].set_xlabel(measure)
    return figure
