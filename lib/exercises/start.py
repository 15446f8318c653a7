"""Notebook 00: two exercises to practise the card on."""

from fractions import Fraction

from lib.marking import Numeric, Problem, Slip, define
from lib.numerals import divided, plain, ratio


@define(
    "Wet days", lambda rng: {"wet": rng.randint(2, 9), "dry": rng.randint(10, 24)}, wet=3, dry=21
)
def share(wet: int, dry: int) -> Problem:
    days = wet + dry
    return Problem(
        f"A diary has {wet} wet days and {dry} dry ones. You open it at a day picked at "
        "random. What is the probability that the day was wet?",
        [Numeric("P(wet)", Fraction(wet, days), probability=True)],
        slips=[
            Slip(
                Fraction(wet, dry),
                "That is wet days against dry days. Compare with all the days.",
                name="Confuses odds and probability",
            ),
            Slip(
                Fraction(dry, days),
                "That is the probability of a dry day.",
                name="Gives the opposite event",
            ),
        ],
        hints=["How many days are there in all?", "Divide the wet days by all the days."],
        solution=[
            f"There are {wet} + {dry} = {days} days.",
            f"{wet} of them are wet, so P(wet) = {divided(wet, days)}.",
        ],
    )


@define(
    "From odds to probability",
    lambda rng: {"wins": rng.randint(1, 5), "losses": rng.randint(6, 15)},
    wins=1,
    losses=4,
)
def odds(wins: int, losses: int) -> Problem:
    p = Fraction(wins, wins + losses)
    return Problem(
        f"The odds in favour of rain are {wins} to {losses}. What is the probability of rain?",
        [Numeric("P(rain)", p, probability=True)],
        slips=[
            Slip(
                Fraction(wins, losses),
                "That is the odds again: wet days against dry days.",
                name="Confuses odds and probability",
            ),
            Slip(1 - p, "That is the probability of no rain.", name="Gives the opposite event"),
        ],
        hints=[
            f"Imagine {wins} wet for every {losses} dry days.",
            "A probability compares the wet days with all the days.",
        ],
        solution=[
            f"Of every {wins} + {losses} = {wins + losses} days, {wins} should be wet.",
            f"So P(rain) = {wins}/{wins + losses}.",
            f"Check: the odds are ({plain(p)}) / ({plain(1 - p)}) = {ratio(p / (1 - p))}.",
        ],
    )
