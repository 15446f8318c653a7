"""Numbers and claims in notebook 15 that no cell prints, from scikit-learn's own estimators."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lib.classifiers.evaluation import NAIVE, held_out, soften
from lib.datasets import penguins, tumours
from lib.decision import Loss
from lib.explorers.capstone import Calibration, TheBill

X = tumours()
ILL = (X.pop("diagnosis") == "malignant").to_numpy()


def peer(model, method="predict_proba"):
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    return cross_val_predict(
        make_pipeline(StandardScaler(), model), X, ILL, cv=folds, method=method
    )


@pytest.fixture(scope="module")
def logistic():
    return peer(LogisticRegression(tol=1e-8))[:, 1]


def errors(p, cut):
    """False alarms and misses."""
    return ((p > cut) & ~ILL).sum(), ((p <= cut) & ILL).sum()


def test_the_yardsticks():
    bills = [72 * ILL.sum(), 9 * (~ILL).sum(), 3 * len(ILL)]
    assert bills == [15264, 3213, 1707]
    assert [round(x / 569, 2) for x in [*bills, 291]] == [26.83, 5.65, 3, 0.51]
    assert round(569 / 70) == 8 and round(1000 * 12 / 343) == 35


def test_moving_the_cut(logistic):
    assert (errors(logistic, 1 / 2), errors(logistic, 1 / 9)) == ((3, 9), (28, 3))
    assert "is 675," in TheBill().summary and "is 468," in TheBill(follow=True).summary
    bills = {cut: np.dot(errors(logistic, cut), (9, 72)) for cut in np.arange(1, 100) / 100}
    best = min(bills, key=bills.get)
    assert (best, bills[best]) == (0.2, 450)
    assert np.minimum(logistic, 1 - logistic).sum() > 12  # it errs toward caution


def test_naive_bayes_is_overconfident():
    p = peer(GaussianNB(var_smoothing=0))[:, 1]
    assert ((p > 1 / 24) & (p < 2 / 3)).sum() == 9 and errors(p, 1 / 24)[1] == 19
    assert "19 misses, 9 rejects" in TheBill(model=NAIVE, reject=3).summary
    assert ((p < 0.001) | (p > 0.999)).sum() == 532
    assert round(np.minimum(p, 1 - p).sum(), 1) == 3.6 and sum(errors(p, 1 / 2)) == 40
    assert "expects 3.6 errors, and makes 40" in Calibration(model=NAIVE).summary
    assert round(100 * (1 - 40 / 569)) == 93
    assert X[["mean radius", "mean perimeter", "mean area"]].corr().min().min() > 0.98


def test_softening_keeps_the_order_and_the_likelier_class():
    logs = peer(GaussianNB(var_smoothing=0), "predict_log_proba")
    g = logs[:, 1] - logs[:, 0]
    soft = soften(TheBill().results.posteriors[NAIVE], 5).malignant.to_numpy()
    assert soft == pytest.approx(expit(g / 5))
    assert roc_auc_score(ILL, soft) == pytest.approx(roc_auc_score(ILL, g))
    assert errors(soft, 1 / 2) == errors(g, 0)


def test_the_penguins():
    loss = Loss.zero_one(["Adelie", "Chinstrap", "Gentoo"]).with_reject(0.1)
    results = held_out(penguins(), "species")
    naive, logistic = (
        {frozenset(x) for x in zip(loss.decide(p), results.truth, strict=True) if "reject" not in x}
        - {frozenset([c]) for c in loss.classes}
        for p in results.posteriors.values()
    )
    assert (naive, logistic) == ({frozenset(["Adelie", "Chinstrap"])}, set())


def test_the_opening_dot_is_on_the_axes_for_a_hard_table():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(400, 3)), columns=list("abc"))
    table["y"] = np.where(table.a + 2 * rng.normal(size=400) > 1, "yes", "no")
    explorer = TheBill(table, "y")
    explorer.frame(450)
    p, happened = explorer.results.against_rest(NAIVE, "yes")
    said = p[:, 0] > 0.5
    mean = (9 * (said & ~happened) + 72 * (~said & happened)).mean()
    assert 15 < mean < explorer.right.get_ylim()[1]
