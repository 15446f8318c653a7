"""Notebook 12."""

from fractions import Fraction as F
from math import log

import numpy as np
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from lib import datasets
from lib.classifiers import logistic
from lib.explorers.softmax import Leash, Softmax, noisy_cases
from tests.claims import Prose, pressed, shows

prose = Prose("12")
TRAINING, HELD_OUT = noisy_cases()


def loss(model, cases):
    return log_loss(cases[1], model.predict_proba(cases[0]))


def test_doubling_the_weight_on_four_cases():
    prose.says("gets p = #", expit(1))
    prose.says("same case gets #", expit(2))
    X, y = logistic.with_ones([[-2], [-1], [1], [2]]), np.array([0, 0, 1, 1])
    one, two = (logistic.log_likelihood(np.array([0, w]), X, y) for w in (1, 2))
    prose.says("gains #", (2 * log(expit(4) / expit(1)), two - one))
    prose.says("costs # - # = #", F(2**2, 2), F(1, 2), F(2**2 - 1, 2))


def test_the_worked_step_with_a_penalty():
    w, x = np.array([0.02, 0.07, 0.01]), np.array([1.0, 3, 0])
    p = expit(w @ x)
    push, pull = 0.01 * x * (1 - p), 0.01 * w
    ours = next(logistic.batch_ascent(w, x[None], np.ones(1), 0.01, 1, intercept_too=True))
    new = list(zip(w + push - pull, ours, strict=True))
    prose.says("said p = #", p)
    prose.says("0.01 × 3 × #", 1 - p)
    prose.says("= 0.07 + # - # = #", push[1], pull[1], new[1])
    prose.says("give w_0 = #", new[0])


def test_the_table_of_log_losses():
    chances = (0.99, 0.9, 0.5, 0.1, 0.01)
    prose.says("the truth | # | # | # | # | #", *chances)
    prose.says("Log loss | # | # | # | # | #", *(-log(p) for p in chances))
    prose.says("0.5 scores #", log(2))


def test_the_simulation():
    (n, d), ones = TRAINING[0].shape, int(TRAINING[1].sum())
    prose.says("# training cases, # of them in class 1, and #", n, ones, d)
    prose.says("Another # cases", len(HELD_OUT[1]))
    models = {
        gamma: LogisticRegression(C=1 / gamma, solver="newton-cholesky", tol=1e-10).fit(*TRAINING)
        for gamma in (0.001, 0.01, 0.1, 1, 3, 10, 100, 10_000)
    }
    held_out = {gamma: loss(model, HELD_OUT) for gamma, model in models.items()}
    errors = {gamma: 1 - model.score(*HELD_OUT) for gamma, model in models.items()}
    best = min(held_out, key=held_out.get)
    prose.says("the log loss is #", held_out[0.001])
    prose.says("up to #, where the held-out curve bottoms out at #", best, held_out[best])
    prose.says("a little, from # to #", errors[0.001], errors[best])
    prose.says("gives #, close to the #", held_out[prose.number("picks gamma = #")], held_out[best])
    for gamma in (0.001, 1, best):
        shows(Leash(gamma=gamma), "held-out log loss is # with #", held_out[gamma], errors[gamma])
    prose.says("Training loss gets worse all the way")
    assert (np.diff([loss(model, TRAINING) for model in models.values()]) > 0).all()
    assert models[0.001].score(*TRAINING) == 1


def test_a_huge_penalty_gives_the_base_rate_only_if_the_intercept_is_free():
    rate = TRAINING[1].mean()
    prose.says("about # = #, the base rate", rate, rate)
    shows(pressed(Leash, "Huge"), "from # to #", rate - 0.001, rate + 0.001)
    p = float(prose.number("Everything goes to #"))
    shows(pressed(Leash, "Huge", intercept_too=True), "from # to #", p - 0.001, p + 0.001)


def test_softmax():
    g = np.array([1, 0, -1])
    prose.says("score g_k | # | # | #", *g)
    prose.says("e^g_k | # | # | # | #", *np.exp(g), np.exp(g).sum())
    prose.says("probability | # | # | #", *zip(softmax(g), logistic.softmax(g), strict=True))
    g = np.array([1 + 1 + 1, 1 - 1 + 1, 1 - 1])
    words = "scores #, # and # give the probabilities #, # and #"
    shows(
        pressed(Softmax, "Add 5 to all"), words, *(g + int(prose.number("we add #"))), *softmax(g)
    )
    shows(pressed(Softmax, "Weights doubled"), words, *(2 * g), *softmax(2 * g))
    shows(Softmax(x1=0, x2=0), "#, # and #. There is a tie", *[1 / 3] * 3)


def test_the_digits():
    pictures = datasets.digits()
    classes, pixels = pictures.digit.nunique(), pictures.shape[1] - 1
    prose.says("# classes with # pixels", classes, pixels)
    prose.says("make # weights", classes * (pixels + 1))
    prose.says("out the other #", len(pictures) - prose.number("only # pictures"))
