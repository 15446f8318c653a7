"""Notebook 14: market baskets."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from random import Random

from lib.baskets import measures
from lib.baskets.apriori import survives_pruning
from lib.datasets.six_baskets import ITEMS, SIX_BASKETS
from lib.marking import Choice, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import both, counted, divided, listed, ratio

Baskets = Sequence[Sequence[str]]
KINDS = [kind for size in (1, 2, 3) for kind in combinations(ITEMS, size)]


def _count(baskets: Baskets, *items: str) -> int:
    return sum(set(items) <= set(basket) for basket in baskets)


def _rule(rng: Random) -> Numbers:
    """Some baskets hold both items, some only the first, and some not the first."""
    (x, y), with_x = rng.sample(ITEMS, 2), rng.randint(3, 9)
    with_both = rng.randint(1, with_x - 1)
    baskets = [
        *rng.choices([kind for kind in KINDS if x in kind and y in kind], k=with_both),
        *rng.choices([kind for kind in KINDS if x in kind and y not in kind], k=with_x - with_both),
        *rng.choices([kind for kind in KINDS if x not in kind], k=rng.randint(1, 10 - with_x)),
    ]
    rng.shuffle(baskets)
    return {"baskets": tuple(baskets), "x": x, "y": y}


def _story(baskets: Baskets) -> str:
    contents = listed("{" + ", ".join(basket) + "}" for basket in baskets)
    return f"The {len(baskets)} baskets are {contents}."


def _found(baskets: Baskets, *items: str) -> str:
    holders = counted(_count(baskets, *items), "basket holds", "baskets hold")
    return f"{holders} {'both ' * (len(items) > 1)}{listed(items)}."


@define("Support", _rule, baskets=SIX_BASKETS, x="milk", y="bananas")
def support(baskets: Baskets, x: str, y: str) -> Problem:
    rule, n = measures(baskets, [x], [y]), len(baskets)
    return Problem(
        f"{_story(baskets)} What is the support of {x} → {y}?",
        [Numeric("Support", rule["support"], probability=True)],
        slips=[
            Slip(
                rule["confidence"],
                "That is the confidence. Support is a share of all the baskets.",
                name="Confuses support, confidence and lift",
            ),
            Slip(
                Fraction(_count(baskets, x), n),
                f"That counts every basket with {x}. A basket must hold both sides of the rule.",
                name="Counts one side of the rule",
            ),
        ],
        hints=[
            f"Count the baskets that hold both {x} and {y}.",
            "Divide by the number of baskets.",
        ],
        solution=[_found(baskets, x, y), f"Support = {divided(_count(baskets, x, y), n)}."],
        praise="It is the share of all baskets that hold both.",
    )


@define("Confidence", _rule, baskets=SIX_BASKETS, x="bananas", y="milk")
def confidence(baskets: Baskets, x: str, y: str) -> Problem:
    rule = measures(baskets, [x], [y])
    return Problem(
        f"{_story(baskets)} What is the confidence of {x} → {y}?",
        [Numeric("Confidence", rule["confidence"], probability=True)],
        slips=[
            Slip(
                measures(baskets, [y], [x])["confidence"],
                f"That is the confidence of {y} → {x}. Reversing a rule changes what you divide by.",
                name="Swaps the sides of the bar",
            ),
            Slip(
                rule["support"],
                "That is the support. Confidence looks at only some of the baskets.",
                name="Confuses support, confidence and lift",
            ),
        ],
        hints=[f"Keep only the baskets that hold {x}.", f"What share of those hold {y}?"],
        solution=[
            _found(baskets, x),
            _found(baskets, x, y),
            f"Confidence = {divided(_count(baskets, x, y), _count(baskets, x))}.",
        ],
        praise=f"It is P({y} | {x}).",
    )


@define("Lift", _rule, baskets=SIX_BASKETS, x="milk", y="chocolate")
def lift(baskets: Baskets, x: str, y: str) -> Problem:
    rule, n = measures(baskets, [x], [y]), len(baskets)
    sure, prior = rule["confidence"], Fraction(_count(baskets, y), n)
    return Problem(
        f"{_story(baskets)} What is the lift of {x} → {y}?",
        [Numeric("Lift", rule["lift"])],
        slips=[
            Slip(
                sure / Fraction(_count(baskets, x), n),
                f"That divides the confidence by P({x}). Which item is the confidence about?",
                name="Divides by the wrong group",
            ),
            Slip(
                sure,
                "That is the confidence. Lift compares it with the prior.",
                name="Confuses support, confidence and lift",
            ),
            Slip(
                1 / rule["lift"],
                "That divides the prior by the confidence. Divide the confidence by the prior.",
                name="Turns the ratio upside down",
            ),
        ],
        hints=[
            f"Find the confidence, P({y} | {x}).",
            f"Divide it by P({y}), over all the baskets.",
        ],
        solution=[
            f"P({y} | {x}) = {divided(_count(baskets, x, y), _count(baskets, x))}.",
            f"P({y}) = {divided(_count(baskets, y), n)}.",
            f"Lift = ({ratio(sure)}) / ({ratio(prior)}) = {both(rule['lift'])}.",
        ],
        praise="It is the posterior divided by the prior.",
    )


@define("Worth counting?")
def triple() -> Problem:
    return Problem(
        f"{_story(SIX_BASKETS)} The minimum count is 2, and Apriori has counted the single items "
        "and the pairs. Does it then count {bananas, chocolate, milk}?",
        [Choice("Is it counted?", ("yes", "no"), "no")],
        slips=[
            Slip(
                "yes",
                "Frequent items are not enough, nor are two frequent pairs. Count every pair.",
                name="Misuses the Apriori rule",
            )
        ],
        hints=[
            "A triple holds three pairs.",
            "Can a triple be in more baskets than one of its pairs?",
        ],
        solution=[
            *(_found(SIX_BASKETS, *pair) for pair in combinations(ITEMS, 2)),
            "So {bananas, chocolate} is not frequent, and no set that contains it can be.",
        ],
        praise="The pair {bananas, chocolate} is already too rare.",
    )


@define("Three frequent pairs")
def converse() -> Problem:
    options = ("certainly frequent", "certainly too rare", "not settled until it is counted")
    return Problem(
        "A set of three items is called a triple. All three pairs of items in one triple are "
        "frequent. What do you know about the triple?",
        [Choice("The triple is", options, options[2])],
        slips=[
            Slip(
                options[0],
                "A frequent set has frequent subsets, but the reverse can fail. Must the "
                "three pairs be in the same baskets?",
                name="Misuses the Apriori rule",
            ),
            Slip(
                options[1],
                "What if every basket held all three items?",
                name="Misuses the Apriori rule",
            ),
        ],
        hints=[
            "A triple's count is at most that of its rarest pair. Can it be smaller?",
            "Try a shop where everyone buys exactly two items.",
        ],
        solution=[
            "With two baskets each of {a, b}, {a, c} and {b, c}, each pair has count 2 and the triple 0.",
            "With two baskets of {a, b, c}, each pair has count 2 and so has the triple.",
            "The pairs' counts are the same in both, so only counting the triple can tell.",
        ],
        praise="Subsets can show that a set is too rare, but never that it is frequent.",
    )


def _nested_counts(rng: Random) -> Numbers:
    one = rng.choice([20, 25, 30, 40, 50, 60])
    three, two = sorted(rng.sample(range(2, one), 2))
    return {"one": one, "two": two, "three": three}


@define("A rule from a triple", _nested_counts, one=20, two=8, three=6)
def split(one: int, two: int, three: int) -> Problem:
    return Problem(
        f"Of 100 baskets, {one} hold tea, {two} hold tea and sugar, and {three} hold tea, sugar "
        "and lemons. What is the confidence of the rule tea → sugar, lemons?",
        [Numeric("Confidence", Fraction(three, one), probability=True)],
        slips=[
            Slip(
                Fraction(three, two),
                "That is the confidence of tea, sugar → lemons. Here the left side is only tea.",
                name="Divides by the wrong group",
            ),
            Slip(
                Fraction(three, 100),
                "That is the support. Confidence looks at only some of the baskets.",
                name="Confuses support, confidence and lift",
            ),
        ],
        hints=[
            "Keep only the baskets that hold the left side of the rule.",
            "What share of those hold all three items?",
        ],
        solution=[
            f"The left side, tea, is in {one} baskets. Of those, {three} hold all three items.",
            f"Confidence = {divided(three, one)}.",
        ],
        praise="It is the count of the whole itemset, divided by the count of the left side.",
    )


@define("The prune step")
def code() -> CodeProblem:
    pairs = [("a", "b"), ("a", "c"), ("a", "d"), ("b", "c"), ("c", "d")]
    triples = [("a", "b", "c"), ("a", "b", "d"), ("a", "c", "d"), ("b", "c", "d")]
    return CodeProblem(
        "Finish `worth_counting(candidate, frequent)`. The candidate is a sorted tuple from the join, "
        "and `frequent` lists the frequent itemsets with one item fewer, as sorted tuples. Return "
        "`True` if the candidate survives pruning, and otherwise `False`.",
        cases=[
            (("a", "b", "c"), pairs),
            (("a", "b", "d"), pairs),
            (("a", "b"), [("a",), ("b",)]),
            (("a", "b", "c", "d"), triples),
            (("a", "b", "c", "d"), triples[:3]),
            (("a", "b", "c", "d"), [*triples[:2], triples[3]]),
        ],
        right=survives_pruning,
        slips=[
            Slip(
                lambda c, frequent: any(x in frequent for x in combinations(c, len(c) - 1)),
                "One frequent subset is not enough. Every one must be frequent.",
                name="Misuses the Apriori rule",
            ),
            Slip(
                lambda c, frequent: c[1:] in frequent and c[:-1] in frequent,
                "That drops only the first item or the last. Drop each in turn.",
                name="Misuses the Apriori rule",
            ),
            Slip(
                lambda c, frequent: all(x in frequent for x in combinations(c, 2)),
                "That always looks at pairs. The subsets have one item fewer than the candidate.",
                name="Misuses the Apriori rule",
            ),
        ],
        hints=[
            "`candidate[:i] + candidate[i + 1 :]` is the candidate without its item at position `i`.",
            "Use `all` to check that each of those is in `frequent`.",
        ],
        solution="""
            def worth_counting(candidate, frequent):
                subsets = [candidate[:i] + candidate[i + 1 :] for i in range(len(candidate))]
                return all(subset in frequent for subset in subsets)
        """,
    )
