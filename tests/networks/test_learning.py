import math
import os
import subprocess
import sys
from fractions import Fraction as F
from itertools import permutations

import networkx
import numpy as np
import pandas as pd
import pytest

from lib.datasets.networks import commute, sprinkler
from lib.networks import LearningWarning, bic, learn_structure, learn_tables

pytestmark = pytest.mark.filterwarnings("error::lib.networks.LearningWarning")
A_TO_B = {"A": [], "B": ["A"]}
HALF_SEEN = pd.DataFrame({"A": [0, 0, 0, 1, 1, 1], "B": [0, 0, 1, 1, None, None]})
climbers = pytest.mark.parametrize("method", ["gradient", "em"])


def test_counts_are_exact_and_report_the_unseen_row():
    rows = pd.DataFrame(
        [list(map(int, x)) for x in ["000", "001", "001", "010", "101"]], columns=list("ABC")
    )
    structure = {"A": [], "B": [], "C": ["A", "B"]}
    with pytest.warns(LearningWarning, match=r"P\(C \| A = 1, B = 1\)"):
        net = learn_tables(structure, rows)
    assert [row[1] for row in net.table("C").values()] == [F(2, 3), 0, 1, F(1, 2)]
    assert net.unseen_rows == [("C", (1, 1))] and net.exact
    assert learn_tables(structure, rows, alpha=1).table("C")[0, 0][1] == F(3, 5)


@climbers
def test_half_seen_cases(method):
    net = learn_tables(A_TO_B, HALF_SEEN, method)
    found = [net.query("A")[1], net.query("B", {"A": 0})[1], net.query("B", {"A": 1})[1]]
    assert found == pytest.approx([1 / 2, 1 / 3, 1], abs=1e-3)
    assert net.trace[0].log_likelihood == pytest.approx(10 * math.log(1 / 2))
    assert net.trace[-1].log_likelihood == pytest.approx(
        math.log(2**-6 * (2 / 3) ** 2 / 3), abs=1e-3
    )


@climbers
def test_whole_cases_give_the_counts(method):
    days = commute().sample(300)
    counted, climbed = (
        learn_tables(commute().parents, days, how, alpha=1) for how in ("counts", method)
    )
    for key, row in counted.table("Late").items():
        assert climbed.table("Late")[key] == pytest.approx(row, abs=2e-3)


def test_both_climbs_rise_to_one_top_whose_likelihood_is_that_of_the_cases():
    days = commute().sample(400)
    days = days.mask(np.random.default_rng(0).random(days.shape) < 0.3)
    nets = [learn_tables(commute().parents, days, method) for method in ("gradient", "em")]
    for net in nets:
        heights = [step.log_likelihood for step in net.trace]
        assert (np.diff(heights) >= -1e-9).all()
        by_query = sum(math.log(net.probability(day.dropna())) for _, day in days.iterrows())
        assert heights[-1] == pytest.approx(by_query)
    assert nets[0].trace[-1].log_likelihood == pytest.approx(
        nets[1].trace[-1].log_likelihood, abs=0.05
    )


@climbers
def test_a_hidden_cause_is_recovered(method):
    rng = np.random.default_rng(0)
    cause = rng.random(4000) < 0.3
    seen = pd.DataFrame({name: cause ^ (rng.random(4000) < 0.1) for name in "ABC"})
    structure = {"Hidden": [], "A": ["Hidden"], "B": ["Hidden"], "C": ["Hidden"]}
    net = learn_tables(structure, seen, method, states={"Hidden": "pq"})
    assert sorted(net.query("Hidden").values()) == pytest.approx([0.3, 0.7], abs=0.03)
    with pytest.warns(LearningWarning, match="taken to have two states"):
        assert learn_tables(structure, seen, method).states["Hidden"] == (0, 1)


def test_stopping_early_says_so():
    with pytest.warns(LearningWarning, match="still rising after 2 rounds"):
        learn_tables(A_TO_B, HALF_SEEN, "em", max_iter=2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: learn_tables(A_TO_B, HALF_SEEN), "'B' is missing in 2 of the cases"),
        (lambda: learn_tables({"Rian": []}, sprinkler().sample(5)), "Did you mean 'Rain'"),
        (lambda: learn_tables({"rain": []}, sprinkler().sample(5), "em"), "Did you mean 'Rain'"),
        (lambda: learn_tables(A_TO_B, HALF_SEEN, "EM"), "Did you mean 'em'"),
        (lambda: learn_tables({"A": []}, HALF_SEEN, states={"A": [0]}), "1 is not a state of 'A'"),
        (lambda: learn_tables(A_TO_B, [[0, 1]]), "must be a DataFrame"),
        (lambda: learn_structure(HALF_SEEN[:0]), "no cases"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_bic_by_hand_cannot_tell_the_direction():
    rows = pd.DataFrame({"A": [0, 0, 0, 1], "B": [0, 0, 1, 1]})
    expected = math.log((1 / 2) ** 2 * (1 / 4) ** 2) - 3 * math.log(4) / 2
    assert [bic(A_TO_B, rows), bic({"B": [], "A": ["B"]}, rows)] == pytest.approx([expected] * 2)


def test_the_search_finds_the_links_of_the_commute():
    days = commute().sample(5000)
    net = learn_structure(days)

    def links(graph):
        return {frozenset((parent, child)) for child in graph for parent in graph[child]}

    assert links(net.parents) == links(commute().parents)
    scores = [move.score for move in net.trace]
    assert (
        scores
        == sorted(set(scores))
        == pytest.approx([bic(move.graph, days) for move in net.trace])
    )
    assert max(map(len, learn_structure(days, max_parents=1).parents.values())) == 1


def test_ties_give_one_graph_whatever_the_hash_seed():
    code = (
        "from lib.networks import learn_structure;"
        "print(learn_structure(dict.fromkeys('pqrs', ['u', 'v'] * 20)).parents)"
    )
    graphs = {
        subprocess.check_output(
            [sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": seed}, text=True
        )
        for seed in "123"
    }
    assert graphs == {"{'p': (), 'q': ('p',), 'r': ('p',), 's': ('p',)}\n"}


def test_counting_gives_the_likelihood_of_the_cases():
    net = learn_tables(A_TO_B, {"A": [0, 0, 0, 1], "B": [0, 0, 1, 1]})
    assert net.trace[0].log_likelihood == pytest.approx(math.log((1 / 2) ** 2 * (1 / 4) ** 2))


@pytest.mark.filterwarnings("ignore::lib.networks.LearningWarning")
@pytest.mark.parametrize("seed", range(4))
def test_the_search_ends_where_no_change_of_one_arrow_helps(seed):
    days = sprinkler().sample(600, seed).iloc[:, ::-1]
    graph = learn_structure(days).parents
    for a, b in permutations(graph, 2):
        bare = {x: [p for p in graph[x] if {p, x} != {a, b}] for x in graph}
        for rival in (bare, bare | {b: [*bare[b], a]}):
            if networkx.is_directed_acyclic_graph(networkx.DiGraph(rival)):
                assert bic(rival, days) <= bic(graph, days) + 1e-6


def test_a_measurement_has_too_many_states_for_the_search():
    for states, rows in [(10, 20), (12, 144)]:  # ten, or the root of the number of cases
        learn_structure({"x": np.arange(rows) % states})
        with pytest.warns(LearningWarning, match="too many in 'x'"):
            learn_structure({"x": np.arange(rows) % (states + 1)})


def test_a_table_of_over_a_million_cells_is_never_chosen():
    scores = [bic(A_TO_B, {"A": np.arange(n), "B": np.arange(n) % 1000}) for n in (1000, 1001)]
    assert scores == [pytest.approx(-(1000 + 999_999 / 2) * math.log(1000)), -math.inf]
