"""Fits the question-type SVM."""

from collections.abc import Mapping

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.svm import LinearSVC

from stackhint.assort.question_type import TYPES, title_vector
from stackhint.core.arrays import Floats


def fit(types_by_title: Mapping[str, str]) -> tuple[Floats, dict[str, Floats]]:
    """Returns the calibrated weights, and each title's cross-validated probabilities.

    The heads train on the latter, so that they meet the mistakes that the SVM makes on new titles.
    """
    titles = np.stack([title_vector(title) for title in types_by_title])
    labels = [TYPES.index(name) for name in types_by_title.values()]
    svm = LinearSVC(C=0.5, fit_intercept=False, random_state=0)
    margins = cross_val_predict(
        svm, titles, labels, cv=StratifiedKFold(10, shuffle=True, random_state=0), method="decision_function"
    )
    calibration = LogisticRegression().fit(margins, labels)
    weights = calibration.coef_ @ svm.fit(titles, labels).coef_
    weights[:, -1] += calibration.intercept_
    held_out = calibration.predict_proba(margins).astype(np.float32)
    return weights.astype(np.float32), dict(zip(types_by_title, held_out, strict=True))
