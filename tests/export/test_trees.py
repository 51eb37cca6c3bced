import io

import numpy as np

from stackhint.models.trees import Trees
from stackhint_export.ranker.boosting import Table, as_file, fit


def test_stored_trees_give_calibrated_probabilities_by_the_evidences_names():
    draw = np.random.default_rng(0)
    rows = [{"signal": signal, "noise": noise} for signal, noise in draw.random((3000, 2)).tolist()]
    targets = [float(draw.random() < (0.8 if row["signal"] > 0.5 else 0.1)) for row in rows]
    fitted = fit(Table(rows, targets, [at % 3 for at in range(len(rows))]), ["noise", "signal"], 300, 0)
    trees = Trees(**np.load(io.BytesIO(as_file(fitted.trees, 0.5))))
    low, high = trees.probabilities([{"signal": signal, "new": 9, "noise": 0.5} for signal in (0.2, 0.8)])
    assert abs(low - 0.1) < 0.08 and abs(high - 0.8) < 0.08 and trees.thresholds.tolist() == [0.5]
