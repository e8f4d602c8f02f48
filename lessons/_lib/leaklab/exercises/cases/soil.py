import numpy as np
import pandas as pd

from leaklab.exercises.simulation import numbered
from leaklab.exercises.splitters import SplitterExercise


class Case(SplitterExercise):
    lesson, target, rows = "space", "ph", 500
    reason = "F"
    hints = (
        "Say exactly where the model will be asked to predict.",
        "How far is a test sample from its nearest training sample?",
        "How far is a typical spot on this farm from its nearest sample?",
    )

    def _simulate(self, rng: np.random.Generator, rows: int) -> pd.DataFrame:
        places = rng.uniform(0, 1000, (rows, 2))
        waves = np.sin(places @ rng.normal(0, 0.006, (2, 12)) + rng.uniform(0, 7, 12))
        ph = np.round(rng.normal(6.5 + 0.2 * waves.sum(axis=1), 0.1), 2)
        samples = pd.DataFrame(places.round(), columns=["east", "north"])
        return numbered(rng, samples.assign(ph=ph), "sample")
