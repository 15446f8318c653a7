"""Notebook 10: learning networks."""

from collections.abc import Callable
from fractions import Fraction
from random import Random

from lib.exercises._draw import tenths
from lib.marking import Choice, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import both, divided, plain
from lib.probability import estimate, posterior

DIARY = {"days": 20, "rainless": 12, "on": 3}
Day = dict[str, str]


def _diary(rng: Random) -> Numbers:
    rainless = rng.randint(6, 16)
    return {"days": rng.choice([20, 25, 30]), "rainless": rainless, "on": rng.randint(2, 5)}


def _story(days: int, rainless: int, on: int) -> str:
    return (
        f"A diary has {days} days, and {rainless} of them had no rain. The sprinkler ran on {on} of "
        "the rainless days, and on 1 of the rainy days."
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
            ),
            Slip(Fraction(on, on + 1), "That is P(no rain | sprinkler), with the bar reversed."),
            Slip(Fraction(on + 1, days), "That is P(sprinkler), whatever the weather."),
        ],
        hints=[
            "Keep only the days that match what is to the right of the bar.",
            "On what share of those days did the sprinkler run?",
        ],
        solution=[
            f"The row has the {rainless} rainless days, and the sprinkler ran on {on} of them.",
            f"P(sprinkler | no rain) = {divided(on, rainless)}.",
        ],
        praise="A row learns only from its own days.",
    )


@define("The same entry, smoothed", _diary, **DIARY)
def add_one(days: int, rainless: int, on: int) -> Problem:
    right = estimate(on, rainless, smoothing=1)
    return Problem(
        f"{_story(days, rainless, on)} Estimate P(sprinkler | no rain) with add-one smoothing.",
        [Numeric("P(sprinkler | no rain)", right, probability=True, decimals=3)],
        slips=[
            Slip(Fraction(on, rainless), "That is the plain count, with no imagined days."),
            Slip(Fraction(on + 1, rainless), "The imagined days belong in the row's total too."),
            Slip(
                Fraction(on + 1, rainless + 1),
                "That imagines a day with the sprinkler on, and none with it off.",
            ),
            Slip(
                Fraction(on + 1, days + 2), "That divides by all the days, and not by this row's."
            ),
        ],
        hints=[
            "Imagine one more rainless day for each state of the sprinkler.",
            "How many rainless days are there now, and on how many did it run?",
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


@define("One step uphill", _slope, p=Fraction("0.3"), slope=12)
def step(p: Fraction, slope: int) -> Problem:
    change = Fraction(slope, 100)
    return Problem(
        f"For another diary, the log-likelihood has slope {plain(slope)} at p = {plain(p)}. Where "
        "does one step of gradient ascent lead, with η = 0.01?",
        [Numeric("New p", p + change, decimals=2)],
        slips=[
            Slip(p - change, "That step goes downhill. Which way does the log-likelihood rise?"),
            Slip(change, "That is the change in p. The step starts from the old value."),
            Slip(p + slope, "That leaves out the step size, and lands far outside 0 to 1."),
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
    "A half-seen day",
    lambda rng: {"p": tenths(rng, 2, 8), "wet": tenths(rng, 5, 9)},
    p=Fraction("0.4"),
    wet=Fraction("0.9"),
)
def half_seen(p: Fraction, wet: Fraction) -> Problem:
    right = posterior({"on": p, "off": 1 - p}, {"on": 1 - wet, "off": 1})["on"]
    on = p * (1 - wet)
    return Problem(
        f"The current tables say that without rain, the sprinkler runs with probability {plain(p)}. "
        f"It then wets the grass with probability {plain(wet)}; otherwise the grass stays dry. One "
        "day has no rain, dry grass, and no word of the sprinkler. How much does that day add to "
        "the expected count of “no rain, sprinkler on”?",
        [Numeric("It adds", right, probability=True)],
        slips=[
            Slip(0, "That drops the day, or rules out the sprinkler. It may have run and failed."),
            Slip(p, "That is the chance before looking at the grass. Use what was seen."),
            Slip(on, "That is P(on and dry | no rain). The day's two shares must sum to 1."),
            Slip(1 - right, "That is the day's share for the sprinkler being off."),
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


@define(
    "The price of a graph",
    lambda rng: {"seasons": rng.randint(2, 6), "levels": rng.randint(2, 5)},
    seasons=4,
    levels=3,
)
def parameters(seasons: int, levels: int) -> Problem:
    terms = [seasons - 1, seasons, seasons, 4 * (levels - 1)]
    return Problem(
        f"Season has {seasons} states, and is the only parent of both Rain and Sprinkler, which have "
        f"2 each. Those two are the parents of Grass, which has {levels} levels of wetness. How many "
        "free parameters has the network?",
        [Numeric("Free parameters", sum(terms))],
        slips=[
            Slip(5 * seasons + 4 * levels, "That counts every entry. But each row sums to 1."),
            Slip(
                4 * seasons * levels - 1, "That is the full joint table, which ignores the graph."
            ),
            Slip(seasons + levels, "That gives each table one row. The parents call for more."),
            Slip(
                2 * seasons + 5, "That counts rows. A row with over two states needs more numbers."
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
        praise="Each table costs its rows times one less than its states.",
    )


@define("The odd one out")
def tell_apart() -> Problem:
    options = ("graph 1", "graph 2", "graph 3", "none of them", "each of them")
    return Problem(
        "Graph 1 is A → B → C. Graph 2 is A → B ← C. Graph 3 is A ← B → C. With as many cases as "
        "you like, which can be told apart from both of the others?",
        [Choice("Told apart", options, "graph 2")],
        slips=[
            Slip("graph 1", "Reverse its first arrow. Does any independence come or go?"),
            Slip("graph 3", "Turn its arrow between A and B around. Does any independence change?"),
            Slip("none of them", "They have the same links. Do they claim the same independences?"),
            Slip(
                "each of them", "They tell different stories, but cases show only the joint table."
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
            ),
            Slip(_table_by(lambda k, *_: Fraction(k)), "Those are counts. Turn them into shares."),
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
