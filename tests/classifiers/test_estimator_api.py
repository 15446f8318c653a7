import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression as TheirLogistic
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from sklearn.utils.estimator_checks import check_estimator

from lib import datasets
from lib.classifiers import (
    BernoulliNB,
    CategoricalNB,
    GaussianNB,
    LogisticRegression,
    MinimumRisk,
    MultinomialNB,
)
from lib.classifiers.curves import RealCases, TwoClouds, learning_curves
from lib.decision import two_class_loss

ESTIMATORS = [
    GaussianNB(),
    GaussianNB(shared_variance=True),
    CategoricalNB(),
    BernoulliNB(),
    MultinomialNB(),
    LogisticRegression(),
    MinimumRisk(LogisticRegression()),
]
TUMOUR_LOSS = two_class_loss(9, 72, 3, classes=("malignant", "benign"))


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
def test_scikit_learns_checks(estimator):
    results = check_estimator(estimator, on_skip=None)
    not_passed = {r["check_name"] for r in results if r["status"] != "passed"}
    assert not_passed <= {"check_array_api_input"}  # scikit-learn skips it unless asked


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
@pytest.mark.parametrize("gap", [None, np.nan])
def test_a_missing_label_is_named(estimator, gap):
    with pytest.raises(ValueError, match="label of row 1 is missing"):
        estimator.fit([[0], [1], [2]], ["a", gap, "b"])


def test_minimum_risk_in_cross_validation_agrees_with_thresholds_on_scikit_learn():
    table = datasets.tumours()
    X, y = table.drop(columns="diagnosis"), table.diagnosis
    ours = MinimumRisk(make_pipeline(StandardScaler(), LogisticRegression()), TUMOUR_LOSS)
    theirs = make_pipeline(StandardScaler(), TheirLogistic(solver="newton-cholesky", tol=1e-10))
    p = cross_val_predict(theirs, X, y, method="predict_proba")[:, 1]
    expected = np.where(p < 1 / 24, "benign", np.where(p > 2 / 3, "malignant", "reject"))
    assert (cross_val_predict(ours, X, y) == expected).all()


def test_actions_keep_their_types_and_the_score_is_minus_the_mean_loss():
    X, y = [["a"]] * 4 + [["b"]] * 2 + [["c"]] * 2, [0, 0, 0, 0, 1, 0, 1, 1]
    model = MinimumRisk(CategoricalNB(alpha=0), two_class_loss(9, 72, 3, classes=(1, 0))).fit(X, y)
    assert model.predict([["a"], ["b"], ["c"]]).tolist() == [0, "reject", 1]
    assert model.score([["a"], ["b"], ["c"]], [1, 1, 0]) == -(72 + 3 + 9) / 3
    assert MinimumRisk(CategoricalNB()).fit(X, y).score([["a"], ["c"]], [0, 0]) == -0.5


def test_minimum_risk_names_what_is_wrong():
    with pytest.raises(ValueError, match=r"labels \[0, 1\] are not among"):
        MinimumRisk(GaussianNB(), TUMOUR_LOSS).fit([[0], [1]], [0, 1])
    with pytest.raises(ValueError, match="no predict_proba"):
        MinimumRisk(LinearSVC()).fit([[0], [1]], [0, 1])


@pytest.mark.parametrize("model", [MultinomialNB(), BernoulliNB()], ids=repr)
def test_text_through_a_pipeline(model):
    mail = pd.Series(["free money", "free prize", "team meeting", "meeting notes"])
    pipeline = make_pipeline(CountVectorizer(), model).fit(mail, ["spam", "spam", "ham", "ham"])
    assert pipeline.predict(["a free lunch", "the meeting"]).tolist() == ["spam", "ham"]


def test_the_bayes_error_is_that_of_the_best_linear_rule():
    source = TwoClouds(d=8, gap=0.6, correlation=0.5, linked=5)
    X, y = source.sample(200_000, np.random.default_rng(0))
    covariance = np.eye(8)
    covariance[:5, :5] = 0.5 + 0.5 * np.eye(5)
    assert np.cov(X[y == 1].T) == pytest.approx(covariance, abs=0.02)
    said = X @ np.linalg.solve(covariance, np.ones(8)) > 0
    assert source.bayes_error == pytest.approx(np.mean(said != y), abs=0.003)


def test_real_splits_are_disjoint_and_hold_every_class():
    source = RealCases(np.arange(50)[:, None], ["rare"] + ["common"] * 49)
    X, y, test_X, _ = source.split(2, np.random.default_rng(0))
    assert sorted(y) == [0, 1] and len(np.unique(np.vstack([X, test_X]))) == 50
    assert sorted(X.ravel()) == [-1, 1]  # standardised by these two alone


def test_learning_curves_are_seeded_and_report_progress():
    shares = []
    run = [{"nb": GaussianNB()}, TwoClouds(d=4, gap=1), [6, 400], 5]
    errors = learning_curves(*run, progress=shares.append)
    assert errors.equals(learning_curves(*run)) and not errors.equals(learning_curves(*run, seed=1))
    assert errors.nb[6].mean() > errors.nb[400].mean() + 0.03
    assert shares == [i / 10 for i in range(1, 11)]
