"""Notebook 10: learning networks."""

from collections.abc import Callable
from fractions import Fraction
from math import log
from random import Random

from lib.exercises._draw import tenths
from lib.marking import ANY, Choice, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import both, divided, fixed, plain
from lib.probability import estimate, posterior

DIARY = {"days": 20, "rainless": 12, "on": 3}
Day = dict[str, str]


def _diary(rng: Random) -> Numbers:
    rainless = rng.randint(7, 18)
    return {"days": rng.choice([20, 25, 30]), "rainless": rainless, "on": rng.randint(2, 6)}


def _story(days: int, rainless: int, on: int) -> str:
    return (
        f"A diary has {days} days, and {rainless} of them had no rain. The sprinkler was on for {on} of "
        "the days without rain, and for 1 of the days with rain."
    )


@define("One entry of a table", _diary, **DIARY)
def entry(days: int, rainless: int, on: int) -> Problem:
    return Problem(
        f"{_story(days, rainless, on)} Estimate P(sprinkler | no rain) by counting.",
        [Numeric("P(sprinkler | no rain)", estimate(on, rainless), probability=True)],
        slips=[
            Slip(
                Fraction(on, days),
                "Dividing by all the days gives P(sprinkler and no rain). Which days are in this row?",
                name="Divides by the wrong group",
            ),
            Slip(
                Fraction(on, on + 1),
                "That is P(no rain | sprinkler), with the two sides of the bar swapped.",
                name="Swaps the sides of the bar",
            ),
            Slip(
                Fraction(on + 1, days),
                "That is P(sprinkler), whatever the weather.",
                name="Ignores the condition",
            ),
        ],
        hints=[
            "Keep only the days that match what is to the right of the bar.",
            "On what share of those days was the sprinkler on?",
        ],
        solution=[
            f"The row has the {rainless} days without rain. The sprinkler was on for {on} of them.",
            f"P(sprinkler | no rain) = {divided(on, rainless)}.",
        ],
        praise="A row learns only from its own days.",
    )


@define("One entry, smoothed", _diary, **DIARY)
def add_one(days: int, rainless: int, on: int) -> Problem:
    right = estimate(on, rainless, smoothing=1)
    return Problem(
        f"{_story(days, rainless, on)} Estimate P(sprinkler | no rain) with Laplace "
        "(add-one) smoothing.",
        [Numeric("P(sprinkler | no rain)", right, probability=True, decimals=3)],
        slips=[
            Slip(
                Fraction(on, rainless),
                "That is the plain count, with no imagined days.",
                name="Does not smooth",
            ),
            Slip(
                Fraction(on + 1, rainless),
                "The imagined days belong in the row's total too.",
                name="Smooths only the numerator",
            ),
            Slip(
                Fraction(on + 1, rainless + 1),
                "That imagines a day with the sprinkler on, and none with it off.",
                name="Smooths one value only",
            ),
            Slip(
                Fraction(on + 1, days + 2),
                "That divides by all the days, and not by this row's.",
                name="Divides by the wrong group",
            ),
        ],
        hints=[
            "Imagine one more day without rain for each state of the sprinkler.",
            "How many days without rain are there now? On how many is the sprinkler on?",
        ],
        solution=[
            f"On: {on} + 1 = {on + 1}. Off: {rainless - on} + 1 = {rainless - on + 1}.",
            f"The row's total is {on + 1} + {rainless - on + 1} = {rainless + 2}.",
            f"P(sprinkler | no rain) = {divided(on + 1, rainless + 2)}.",
        ],
        praise="Each state in the row gains one imagined day.",
    )


def _slope(rng: Random) -> Numbers:
    return {"p": tenths(rng, 3, 7), "slope": rng.choice([-25, -15, -12, -8, 8, 12, 15, 25])}


@define("One step of gradient ascent", _slope, p=Fraction("0.3"), slope=12)
def step(p: Fraction, slope: int) -> Problem:
    change = Fraction(slope, 100)
    return Problem(
        f"A log-likelihood has slope {plain(slope)} at p = {plain(p)}. What is p after one step of "
        "gradient ascent, with step size η = 0.01?",
        [Numeric("New p", p + change, decimals=2)],
        slips=[
            Slip(
                p - change,
                "That step lowers the log-likelihood. In which direction does it rise?",
                name="Steps the wrong way",
            ),
            Slip(
                change,
                "That is the change in p. The step starts from the old value.",
                name="Confuses the change and the new value",
            ),
            Slip(
                p + slope,
                "That leaves out the step size, and is far outside 0 to 1.",
                name="Leaves out the learning rate",
            ),
        ],
        hints=["The change in p is the step size times the slope.", "Add the change to the old p."],
        solution=[
            f"The change is 0.01 × {plain(slope)} = {plain(change)}.",
            f"The new p is {plain(p)} {'+' if slope > 0 else '−'} {plain(abs(change))} = "
            f"{plain(p + change)}.",
        ],
        praise="The slope's sign gives the direction, and η scales the step.",
    )


@define(
    "The E-step for one day",
    lambda rng: {"p": tenths(rng, 2, 8), "wet": tenths(rng, 5, 9)},
    p=Fraction("0.4"),
    wet=Fraction("0.9"),
)
def half_seen(p: Fraction, wet: Fraction) -> Problem:
    right = posterior({"on": p, "off": 1 - p}, {"on": 1 - wet, "off": 1})["on"]
    on = p * (1 - wet)
    return Problem(
        f"EM currently estimates that without rain, the sprinkler is on with probability {plain(p)}. "
        f"When it is on, it wets the grass with probability {plain(wet)}. With no rain and no "
        "sprinkler, the grass is always dry. "
        "One day has no rain and dry grass, and the sprinkler was not recorded. "
        "In the E-step, how much does that day add to the expected count of “no rain, sprinkler on”?",
        [Numeric("It adds", right, probability=True)],
        slips=[
            Slip(
                0,
                "The sprinkler may have been on, and failed to wet the grass.",
                name="Takes the sprinkler to be off",
            ),
            Slip(
                p,
                "That is the chance before looking at the grass. Use what was seen.",
                name="Gives the prior",
            ),
            Slip(
                on,
                "That is P(on and dry | no rain). The day's two shares must sum to 1.",
                name="Does not normalise",
            ),
            Slip(
                1 - right,
                "That is the day's share for the sprinkler being off.",
                name="Gives the opposite event",
            ),
        ],
        hints=[
            "The day is shared between on and off, according to their posteriors.",
            "Find prior × likelihood of dry grass, for on and for off. Divide by their sum.",
        ],
        solution=[
            f"On and dry: {plain(p)} × {plain(1 - wet)} = {plain(on)}.",
            f"Off and dry: {plain(1 - p)} × 1 = {plain(1 - p)}.",
            f"Their sum is {plain(on)} + {plain(1 - p)} = {plain(on + 1 - p)}.",
            f"The share for on is {plain(on)} / {plain(on + 1 - p)} = {both(right)}.",
        ],
        praise="The rest of the day goes to “no rain, sprinkler off”.",
    )


def _gaps(rng: Random) -> Numbers:
    days = {"wet": rng.randint(3, 9), "dry": rng.randint(10, 18)}
    return {"p": tenths(rng, 2, 8), "works": tenths(rng, 5, 8), **days}


@define("A whole round of EM", _gaps, p=Fraction("0.5"), works=Fraction("0.75"), wet=5, dry=15)
def em_round(p: Fraction, works: Fraction, wet: int, dry: int) -> Problem:
    share = posterior({"on": p, "off": 1 - p}, {"on": 1 - works, "off": 1})["on"]
    failed, on = p * (1 - works), wet + dry * share
    return Problem(
        f"It never rains in a garden. The sprinkler is on with an unknown probability p. When it is "
        f"on, it wets the grass with probability {plain(works)}. When it is off, the grass is dry. A "
        f"diary records only the grass: {wet} wet days and {dry} dry days. Do one round of EM, "
        f"starting from p = {plain(p)}.",
        [
            Numeric("Expected count of days on", on, decimals=2),
            Numeric("New p", on / (wet + dry), probability=True, decimals=3),
        ],
        slips=[
            Slip(
                (wet, ANY),
                "A dry day may have had the sprinkler on too.",
                name="Leaves out a term",
            ),
            Slip(
                (dry * share, ANY),
                "That counts only the dry days. What do the wet days add?",
                name="Leaves out a term",
            ),
            Slip(
                (wet + dry * p, ANY),
                "That divides a dry day by the prior. Use the posterior.",
                name="Uses the prior",
            ),
            Slip(
                (wet + dry * failed, ANY),
                "That uses P(on, dry). Normalise it, to get P(on | dry).",
                name="Does not normalise",
            ),
            Slip(
                (on, on / dry),
                "The count is right. Divide it by all the days.",
                name="Divides by the wrong group",
            ),
        ],
        hints=[
            "E-step: each wet day adds 1 to the count, and each dry day adds P(on | dry).",
            "M-step: divide the expected count by the number of days.",
        ],
        solution=[
            f"On and dry: {plain(p)} × {plain(1 - works)} = {plain(failed)}. Off and dry: {plain(1 - p)}.",
            f"A dry day's share for on is {plain(failed)} / {plain(failed + 1 - p)} = {both(share, 4)}.",
            f"E-step: {wet} + {dry} × {plain(share)} = {both(on, 4)}.",
            f"M-step: {plain(on)} ÷ {wet + dry} = {both(on / (wet + dry), 4)}.",
        ],
        praise="The E-step finds the expected counts, and the M-step estimates from them.",
    )


def _scored(rng: Random) -> Numbers:
    return {
        "n": rng.choice([50, 200, 500]),
        "fit": -rng.randint(60, 95) * 5,
        "free": rng.randint(5, 9),
    }


@define("The score of a graph", _scored, n=200, fit=-350, free=6)
def score(n: int, fit: int, free: int) -> Problem:
    penalty = log(n) / 2 * free
    return Problem(
        f"A Bayesian network has {free} free parameters, estimated from {n} cases. Its "
        f"log-likelihood on those cases is {plain(fit)}. Find its BIC score, in the form for which "
        "higher is better.",
        [Numeric("BIC", fit - penalty, decimals=1)],
        slips=[
            Slip(
                fit + penalty,
                "That adds the penalty. More parameters must lower the score.",
                name="Gets the penalty's sign wrong",
            ),
            Slip(
                fit - 2 * penalty,
                "The penalty for a parameter is only half of ln n.",
                name="Misplaces the half",
            ),
            Slip(
                fit - penalty / free,
                "That is the penalty for one parameter only.",
                name="Gets the penalty's size wrong",
            ),
            Slip(
                fit - log(n, 10) / 2 * free,
                "That uses the log to base 10. Use ln.",
                name="Uses base 10",
            ),
            Slip(
                2 * (penalty - fit),
                "That is the form for which lower is better. Divide by −2.",
                name="Gives the other form",
            ),
        ],
        hints=[
            "Each free parameter has the penalty (ln n)/2.",
            "Subtract the total penalty from the log-likelihood.",
        ],
        solution=[
            f"For one parameter: ln({n}) / 2 ≈ {fixed(log(n) / 2, 4)}.",
            f"For all of them: {free} × {fixed(log(n) / 2, 4)} ≈ {fixed(penalty)}.",
            f"Subtract: {plain(fit)} − {fixed(penalty)} = {fixed(fit - penalty)}.",
        ],
        praise="The score is the log-likelihood minus a penalty for each free parameter.",
    )


@define(
    "Counting free parameters",
    lambda rng: {"seasons": rng.randint(2, 8), "levels": rng.randint(2, 8)},
    seasons=4,
    levels=3,
)
def parameters(seasons: int, levels: int) -> Problem:
    terms = [seasons - 1, seasons, seasons, 4 * (levels - 1)]
    return Problem(
        f"Season has {seasons} states, and is the only parent of both Rain and Sprinkler, which have "
        f"2 each. Those two are the parents of Grass, which has {levels} levels of wetness. How many "
        "free parameters does the network have?",
        [Numeric("Free parameters", sum(terms))],
        slips=[
            Slip(
                5 * seasons + 4 * levels,
                "That counts every entry. But each row sums to 1.",
                name="Counts the wrong parameters",
            ),
            Slip(
                4 * seasons * levels - 1,
                "That is the full joint table, which ignores the graph.",
                name="Counts the wrong parameters",
            ),
            Slip(
                seasons + levels,
                "That gives each table one row. A table has a row for each combination of parents.",
                name="Counts the wrong parameters",
            ),
            Slip(
                2 * seasons + 5,
                "That counts rows. A row with over two states needs more numbers.",
                name="Counts the wrong parameters",
            ),
        ],
        hints=[
            "A table has a row for each combination of the parents' states.",
            "In each row, the last entry is fixed by the others.",
        ],
        solution=[
            f"Season has one row: {seasons} − 1 = {terms[0]}.",
            f"Rain has a row for each season: {seasons} × (2 − 1) = {seasons}. So has Sprinkler.",
            f"Grass has 2 × 2 = 4 rows: 4 × ({levels} − 1) = {terms[3]}.",
            f"In all, {' + '.join(map(str, terms))} = {sum(terms)}.",
        ],
        praise="Each table needs rows × (states − 1) free parameters.",
    )


@define("Equivalent graphs")
def tell_apart() -> Problem:
    options = ("graph 1", "graph 2", "graph 3", "none of them", "each of them")
    return Problem(
        "Graph 1 is A → B → C. Graph 2 is A → B ← C. Graph 3 is A ← B → C. With as many cases as "
        "you like, which graph can the data distinguish from both of the others?",
        [Choice("The data can distinguish", options, "graph 2")],
        slips=[
            Slip(
                "graph 1",
                "Reverse its first arrow. Does any independence change?",
                name="Chooses the chain",
            ),
            Slip(
                "graph 3",
                "Reverse its arrow between A and B. Does any independence change?",
                name="Chooses the fork",
            ),
            Slip(
                "none of them",
                "They have the same links. Do they claim the same independences?",
                name="Looks only at the links",
            ),
            Slip(
                "each of them",
                "Their arrows differ, but the data shows only the joint distribution.",
                name="Looks only at the directions",
            ),
        ],
        hints=[
            "In each graph, are A and C independent when nothing is observed?",
            "In each graph, are A and C independent given B?",
        ],
        solution=[
            "Graph 1 gives P(A) P(B | A) P(C | B), and graph 3 gives P(B) P(A | B) P(C | B).",
            "P(A) P(B | A) = P(B) P(A | B), so they can fit exactly the same joint tables. Both "
            "make A and C independent given B.",
            "In graph 2, A and C are independent until B is observed. That is a different claim, "
            "and counts can test it.",
        ],
        praise="Only there are A and C independent until B is observed.",
    )


def _table_by(share: Callable[[int, int, int], Fraction]) -> Callable[..., object]:
    """A learner whose entries are share(the row's yeses, the row's days, all the days)."""

    def learn(days: list[Day], child: str, parents: list[str]) -> dict[tuple[str, ...], Fraction]:
        rows: dict[tuple[str, ...], list[str]] = {}
        for day in days:
            rows.setdefault(tuple(day[x] for x in parents), []).append(day[child])
        return {key: share(row.count("yes"), len(row), len(days)) for key, row in rows.items()}

    return learn


@define("A table in code")
def code() -> CodeProblem:
    seen = ["no yes yes", "no no no", "yes no yes", "no yes no", "yes no no", "no yes yes"]
    days = [dict(zip(("Rain", "Sprinkler", "Wet"), x.split(), strict=True)) for x in seen]
    return CodeProblem(
        "Finish `count_table(days, child, parents)`. Each day is a dict such as "
        '`{"Rain": "no", "Wet": "yes"}`. Return a dict from each tuple of the parents\' states that '
        'occurs to the share of those days on which the child is `"yes"`.',
        cases=[
            (days[:4], "Sprinkler", ["Rain"]),
            (days, "Wet", ["Rain", "Sprinkler"]),
            (days, "Wet", ["Sprinkler", "Rain"]),
            (days, "Rain", []),
        ],
        right=_table_by(lambda k, n, _: Fraction(k, n)),
        slips=[
            Slip(
                _table_by(lambda k, _, total: Fraction(k, total)),
                "Divide by the days in the row, and not by all the days.",
                name="Divides by the wrong group",
            ),
            Slip(
                _table_by(lambda k, *_: Fraction(k)),
                "Those are counts. Turn them into shares.",
                name="Gives a count, not a share",
            ),
        ],
        hints=[
            "A day's row is `tuple(day[name] for name in parents)`. With no parents, that is `()`.",
            'Collect the child\'s states in a list for each row. Then use `count("yes")` and `len`.',
        ],
        solution="""
            def count_table(days, child, parents):
                rows = {}
                for day in days:
                    key = tuple(day[name] for name in parents)
                    rows.setdefault(key, []).append(day[child])
                return {key: row.count("yes") / len(row) for key, row in rows.items()}
        """,
    )
