"""A lecturer's file whose key is wrong: it counts a ball too many. The tests mend it."""

from fractions import Fraction

from lib.exercises import Numeric, Problem, Slip, define


@define("A bag", lambda rng: {"red": rng.randint(2, 9), "blue": rng.randint(2, 9)}, red=3, blue=5)
def draw_one(red, blue):
    right = Fraction(red, red + blue + 1)
    return Problem(
        f"A bag holds {red} red and {blue} blue balls. How likely is a red one?",
        [Numeric("P(red)", right, probability=True)],
        slips=[Slip(Fraction(blue, red + blue), "That is the chance of blue.")],
        solution=[f"It is {right}."],
    )
