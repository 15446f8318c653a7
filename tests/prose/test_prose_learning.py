"""Numbers and claims in notebook 10 that no cell prints."""

from math import comb, log
from statistics import pstdev

from pytest import approx

from lib import datasets
from lib.datasets.networks import commute, sprinkler
from lib.explorers._learnt import by_climbing, by_counting, by_searching
from lib.explorers.learning import HiddenValues, Search
from lib.networks import bic, learn_structure, learn_tables


def test_the_piles():
    assert sprinkler().sample(100, seed=0).value_counts().to_dict() == {
        ("yes", "no", "yes"): 15,
        ("yes", "no", "no"): 5,
        ("no", "yes", "yes"): 25,
        ("no", "yes", "no"): 2,
        ("no", "no", "no"): 53,
    }


def test_counting():
    assert by_counting(5000, False, 0)[3][1] == 9
    smoothed = by_counting(100, True, 0)
    assert [smoothed[3][2], smoothed[6][2]] == approx([1 / 2, 1 / 55])
    rain, rain_only = ([by_counting(100, False, s)[row][2] for s in range(8)] for row in (0, 4))
    assert pstdev(rain) < pstdev(rain_only)


def test_one_unknown():
    def slope(p):
        high, low = (25 * log(0.9 * x) + 55 * log(1 - 0.9 * x) for x in (p + 1e-6, p - 1e-6))
        return (high - low) / 2e-6

    assert slope(25 / 72) == approx(0, abs=1e-5)
    assert slope(0.5) == approx(-40) == 30 / 0.5 - 50 / 0.5
    assert 0.5 + 0.02 * slope(0.5) == approx(-0.3)


def test_the_climbs():
    def fits(gaps, method):
        return [x.log_likelihood for x in by_climbing(gaps, method).trace]

    assert fits(0, "em")[1] == approx(fits(0, "em")[-1])
    assert fits(900, "gradient")[10] > fits(900, "em")[10]
    assert fits(900, "gradient")[50] < fits(900, "em")[50]
    assert len(fits(900, "em")) > 5 * len(fits(500, "em"))
    assert fits(1000, "gradient")[5] == approx(fits(1000, "em")[1], abs=0.01)
    assert HiddenValues(missing=100, rounds=50).summary.endswith("out by 0.53.")


def test_the_price_of_an_arrow():
    without, with_it = 27 * log(0.27) + 73 * log(0.73), 27 * log(27 / 80) + 53 * log(53 / 80)
    gain, price = with_it - without, log(100) / 2
    found = [round(x, 1) for x in (without, with_it, gain, price, gain - price)]
    assert found == [-58.3, -51.1, 7.2, 2.3, 4.9]


def test_the_number_of_structures_by_robinsons_recurrence():
    count = [1]
    for n in range(1, 6):
        terms = [comb(n, k) * 2 ** (k * (n - k)) * count[n - k] for k in range(1, n + 1)]
        count.append(sum(terms[::2]) - sum(terms[1::2]))
    assert count[5] == 29_281


def test_the_search():
    assert Search().summary.endswith("every true arrow, and no others.")
    assert "above the true" in Search(days=50).summary
    assert "2.9 below the true" in Search(backwards=True).summary
    trace, truth = by_searching(10_000, True, 0)
    assert trace[-1].score < truth - 1
    graph, days = commute().parents, commute().sample(1000)
    assert bic({**graph, "Storm": ["Umbrellas"], "Umbrellas": []}, days) == approx(bic(graph, days))
    assert bic({**graph, "Late": ["Storm"], "Roadworks": ["Late"]}, days) < bic(graph, days)


def test_the_titanic():
    ship = datasets.titanic()
    causal = {"class": [], "sex": ["class"], "age": ["class"], "survived": ["class", "sex", "age"]}
    ours, found = learn_tables(causal, ship, alpha=1), learn_structure(ship)
    assert (found.free_parameters, ours.free_parameters) == (23, 27)
    assert [row for _, row in ours.unseen_rows] == [
        ("crew", x, "child") for x in ("female", "male")
    ]
    assert 0 < found.trace[-1].score - bic(causal, ship) < 4 * log(2201) / 2
    assert (ship[ship["class"] == "crew"].sex == "male").mean() > 0.97
    women = ship[(ship.sex == "female") & (ship.age == "adult")]
    shares = (women.survived == "yes").groupby(women["class"]).mean()
    assert list(shares.round(2))[:3] == [0.97, 0.86, 0.46]


def test_the_rare_row():
    rare = float(sprinkler().probability({"Rain": "yes", "Sprinkler": "yes"}))
    assert (100 * rare, 10 / rare) == approx((0.2, 5000))
    assert round((1 - rare) ** 100, 2) == 0.82 and 13.5 < 5000 / 365 < 14
