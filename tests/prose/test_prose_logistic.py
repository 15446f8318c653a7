"""Notebook 11."""

from fractions import Fraction as F
from math import e, exp, log

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import scale

from lib import datasets
from lib.classifiers import logistic
from lib.explorers.logistic import Climb, OneStep, WeightsByHand
from tests.claims import Prose, pressed, sentence, shows

prose = Prose("11")
TUMOURS = datasets.tumours()
RAW = TUMOURS[["mean radius", "mean texture"]].to_numpy()
STANDARD, ILL = scale(RAW), (TUMOURS.diagnosis == "malignant").to_numpy()


def peer(X, y):
    """The best fit, and its log-likelihood."""
    model = LogisticRegression(C=np.inf, tol=1e-10).fit(X, y)
    return model, -log_loss(y, model.predict_proba(X), normalize=False)


def test_the_scorecard_and_its_step():
    w, x = np.array([-4, 1, 2]), np.array([1, 3, 1])
    p = expit(w @ x)
    prose.says("scores # + # + # = #", *(w * x), w @ x)
    prose.says("p = # / # = #", e, 1 + e, (p, logistic.probabilities(w, x[None])[0]))
    prose.says("residual is 0 - # = #", p, -p)
    eta = float(prose.number("and with eta = #"))
    change = eta * x * -p
    new = next(logistic.online_ascent(w, x[None], np.array([0]), eta))
    for j in range(3):
        prose.says(f"| w_{j} | # | # | # | #", w[j], x[j], change[j], (w[j] + change[j], new[j]))
    prose.says("from 1 to #, and p to #", (w + change) @ x, expit((w + change) @ x))


def test_the_likelihood():
    factors = (F("0.8"), 1 - F("0.3"), F("0.6"))
    prose.says("probability # × # × # = #", *factors, np.prod(factors))
    prose.says("# breast tumours", len(ILL))
    prose.says("# ln(1/2) = #", len(ILL), len(ILL) * log(1 / 2))


def test_scaling_keeps_the_errors_and_helps_only_so_far():
    g, heights = 0.02 + STANDARD @ [0.07, 0.01], []
    errors = ((g > 0) != ILL).sum()
    prose.says("the # errors stay", errors)
    for times in (1, 2, 50, 100):
        heights.append(-log_loss(ILL, expit(times * g), normalize=False))
        shows(WeightsByHand(scale=times), "# of 569", errors)
        shows(WeightsByHand(scale=times), "likelihood is #", heights[-1])
    prose.says("Times 100. Now ell gets worse")
    assert heights[0] < heights[1] < heights[2] > heights[3]


def test_the_best_fit():
    model, top = peer(STANDARD, ILL)
    radius, texture = model.coef_[0]
    prose.says("Best fit, at #", top)
    shows(pressed(WeightsByHand, "Best fit"), "w = (#, #, #)", model.intercept_[0], radius, texture)
    shows(pressed(WeightsByHand, "Best fit"), "likelihood is #", top)
    prose.says("e^# ≈ #", radius, exp(radius))
    prose.says("them by about #", exp(texture))
    right = model.predict(STANDARD) == ILL
    prose.says("calls # of the # tumours correctly, or #", right.sum(), len(right), right.mean())


def test_the_worked_step():
    scores = [0.02 + 3 * 0.07]
    for _ in range(100):
        scores.append(scores[-1] + 0.01 * (1 + 3**2) * (1 - expit(scores[-1])))
    p = expit(scores)
    prose.says("model says #", p[0])
    prose.says("residual, 1 - # = #", p[0], 1 - p[0])
    prose.says("rises from # to #", p[0], p[1])
    shows(OneStep(), "from # to #", p[0], p[1])
    prose.says("reached only #", p[100])
    shows(pressed(OneStep, "100 steps"), "from # to #", p[99], p[100])
    prose.says("w_2 moves most, and downward")
    w, x = np.array([0.02, 0.07, 0.01]), np.array([1, 3, -4])
    shows(pressed(OneStep, "A negative feature"), "(#, #, #)", *(w + 0.01 * x * expit(-w @ x)))


def test_the_climbs():
    def height(preset, **changes):
        return sentence(pressed(Climb, preset, **changes)).number("ℓ is #")

    radius, y = RAW[::14, :1], ILL[::14]
    _, top = peer(radius, y)
    prose.says("on # of the tumours", len(y))
    prose.says("radii average #", radius.mean())
    shows(Climb(), "After # passes", prose.number("arrive in # passes"))
    shows(Climb(), "top is at #", top)
    assert height("Too long") < height("Short steps") < top - 1 < top - 0.02 < height("Longer")
    assert height("Per instance") < height("Per instance", eta=prose.number("Lower eta to #")) < top
    shows(pressed(Climb, "Too long"), "downhill")
    shows(pressed(Climb, "Raw radius", eta=prose.number("same eta = #")), "downhill")
    small = prose.number("Try #:")
    assert "downhill" not in pressed(Climb, "Raw radius", eta=small).summary
    assert height("Raw radius", eta=small) < top - 10
