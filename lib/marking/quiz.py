"""The numbers of notebook 15's quiz, by exercise and seed.

A quiz card's saved answers are found by the numbers that it opens with. So these stay the same
when an exercise's draw changes.
"""

from fractions import Fraction as F
from typing import Any

B, C, M = "bananas", "chocolate", "milk"
QUIZ: dict[tuple[str, int | str | None], dict[str, Any]] = {
    ("bayes.posterior", 15): {
        "prevalence": F("0.05"),
        "sensitivity": F("0.75"),
        "specificity": F("0.85"),
    },
    ("logistic.new_weight", 15): {"w": (F("0.03"), F("0.03"), F("0.05")), "x": (5, 2)},
    ("cancer.band", 15): {"false_alarm": 6, "miss": 24, "reject": 1},
    ("rules.total", 15): {
        "widths": (F("0.6"), F("0.1"), F("0.1"), F("0.2")),
        "rates": (F("0.1"), F("0.5"), F("0.3"), F(0)),
    },
    ("baskets.lift", 15): {
        "baskets": ((B, C), (B, C), (M, B), (M,), (M, B), (M, C), (B, C), (M, B, C)),
        "x": C,
        "y": B,
    },
    ("naive.absent_word", 15): {"sizes": (3, 6), "free": (1, 1), "meeting": (1, 5)},
    ("hypotheses.ml_and_map", 21): {"share": F("0.1"), "bias": F("0.7"), "tosses": "HHH"},
    ("sprinkler.rain_given_wet", 15): {
        "rain": F("0.6"),
        "on": (F("0.1"), F("0.7")),
        "soak": (F("0.9"), F("0.6"), F("0.6"), F("0.2")),
    },
    ("discriminants.log_odds", 15): {"p": F("0.1")},
    ("softmax.by_hand", 15): {"scores": (4, 1, 0)},
    ("coin.binomial", 15): {"k": 1, "n": 4, "p": F("0.1")},
    ("race.slope", 15): {"mean1": 0, "mean2": 4, "sd": 2},
    ("losses.risk", 15): {"false_alarm": 6, "miss": 12, "p": F("0.3")},
    ("learning.add_one", 15): {"days": 25, "rainless": 9, "on": 2},
}
