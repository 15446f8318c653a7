"""The lecture's worked step of gradient ascent, for notebooks 11 and 12."""

from fractions import Fraction

WEIGHTS = (Fraction("0.02"), Fraction("0.07"), Fraction("0.01"))  # the intercept first
FEATURES = (3, 0)
LABEL = 1
ETA = Fraction("0.01")
