"""Two rooms of people, some of them in glasses, from Rodney Nielsen's lecture."""

from fractions import Fraction

# The first room, in counts. Whoever wears both is also counted under glasses and under sweaters.
PEOPLE = 20
FIRST_ROOM = {"glasses": 6, "sweaters": 2, "both": 1}

# The second room: P(outfit), and P(glasses | outfit). Everyone wears exactly one outfit.
OUTFIT_SHARES = {
    "sweater": Fraction("0.1"),
    "shirt": Fraction("0.6"),
    "wetsuit": Fraction("0.1"),
    "other": Fraction("0.2"),
}
GLASSES_RATES = {
    "sweater": Fraction("0.4"),
    "shirt": Fraction("0.2"),
    "wetsuit": Fraction(0),
    "other": Fraction("0.1"),
}
