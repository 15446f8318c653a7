"""The mock exam, against second solutions that read their numbers from the question's own words."""

import errno
import math
import random
import re
from collections import Counter
from fractions import Fraction as F
from itertools import product
from pathlib import Path

import networkx as nx
import pytest
from scipy import optimize, stats
from scipy.special import expit

from lib.exercises import catalogue, mock_exam, progress, review
from lib.exercises.revision import QUESTIONS
from lib.marking import Choice
from lib.support.markup import to_html

pytestmark = pytest.mark.usefixtures("progress_file")


def numbers(text):
    found = re.findall(r"(−?\d+(?:\.\d+)?)(%?)", text, re.ASCII)
    return [F(x.replace("−", "-")) / (100 if percent else 1) for x, percent in found]


def best(scores):
    return {name for name, score in scores.items() if score == max(scores.values())}


def chance(worlds, event, given=lambda *_: True):
    seen = {world: p for world, p in worlds.items() if given(*world)}
    return sum(p for world, p in seen.items() if event(*world)) / sum(seen.values())


def either(p, happens):
    return p if happens else 1 - p


def machines(text):
    share, old, new, n = numbers(text)
    worlds = {
        (m, a, b): either(share, m) * either(old if m else new, a) * either(old if m else new, b)
        for m, a, b in product([0, 1], repeat=3)
    }
    return [
        chance(worlds, lambda m, a, b: a),
        chance(worlds, lambda m, a, b: m, lambda m, a, b: a),
        chance(worlds, lambda m, a, b: m, lambda m, a, b: a and not b),
        stats.binom.pmf(1, int(n), float(old)),
    ]


def seeds(text):
    prior, fresh, old = numbers(text)
    seen = (1, int("first two grow" in text), 0)
    worlds = {
        (h, grown[:3], grown[3]): either(prior, h == "fresh")
        * math.prod(either(p, x) for x in grown)
        for h, p in [("fresh", fresh), ("old", old)]
        for grown in product([0, 1], repeat=4)
    }
    kinds = {h: lambda kind, *_, h=h: kind == h for h in ("fresh", "old")}

    def data(_, three, __):
        return three == seen

    return [
        best({h: chance(worlds, data, kind) for h, kind in kinds.items()}),
        best({h: chance(worlds, kind, data) for h, kind in kinds.items()}),
        chance(worlds, kinds["fresh"], data),
        chance(worlds, lambda *world: world[2], data),
    ]


def payment(text):
    block, fraud, p, phone, again = numbers(text)

    def crossing(one, other):
        return optimize.brentq(lambda p: float(one(p) - other(p)), 0, 1)

    risks = {
        "accept": lambda p: fraud * p,
        "block": lambda p: block * (1 - p),
        "phone": lambda _: phone,
    }
    ends = [crossing(risks["phone"], risks[x]) for x in ("accept", "block")]
    assert ends[0] < ends[1]
    chosen = best({action: -risk(again) for action, risk in risks.items()})
    return [risks["block"](p), crossing(risks["accept"], risks["block"]), *ends, chosen]


def fish(text):
    large, small, sd, prior, x = map(float, numbers(re.sub(r"class [12]", "", text)))

    def g(x):
        one, two = (stats.norm.logpdf(x, mean, sd) for mean in (large, small))
        return one - two + math.log(prior / (1 - prior))

    return [g(1) - g(0), g(0), optimize.brentq(g, -99, 99), expit(g(x))]


def messages(text):
    *table, words = numbers(text)
    worlds = {}
    for kind, (n, broken, thanks) in enumerate([table[:3], table[3:]]):
        for b, t in product([0, 1], repeat=2):
            counts = [(k if present else n - k) + 1 for k, present in [(broken, b), (thanks, t)]]
            worlds[kind == 0, b, t] = n * math.prod(counts) / (n + 2) ** 2
    return [
        chance(worlds, lambda u, b, t: t, lambda u, b, t: u),
        chance(worlds, lambda u, b, t: u, lambda u, b, t: b),
        chance(worlds, lambda u, b, t: u, lambda u, b, t: b and not t),
        3 * (words + 1) - 1,
    ]


def room(text):
    bulb, wire, *_ = numbers(text)
    rows = re.findall(r"\| (yes|no) \| (yes|no) \| ([\d.]+)", text)
    table = {(b == "yes", w == "yes"): F(p) for b, w, p in rows}
    worlds = {
        (b, w, d): either(bulb, b) * either(wire, w) * either(table[b, w], d)
        for b, w, d in product([False, True], repeat=3)
    }
    dark = chance(worlds, lambda b, w, d: b, lambda b, w, d: d)
    explained = chance(worlds, lambda b, w, d: b, lambda b, w, d: d and w)
    assert explained < dark  # as the solution says
    return [
        worlds[True, False, True],
        chance(worlds, lambda b, w, d: d),
        dark,
        explained,
        {separated(text)},
    ]


def separated(text):
    graph = nx.DiGraph()
    for a, arrow, b in re.findall(r"(\w+) ([→←]) (?=(\w+))", text):
        graph.add_edge(*((a, b) if arrow == "→" else (b, a)))
    pair = re.search(r"When are (\w+) and (\w+) d-separated", text).groups()
    return {
        (True, True): "always",
        (True, False): "only if Dark is not observed",
        (False, True): "only if Dark is observed",
        (False, False): "never",
    }[tuple(nx.is_d_separator(graph, *pair, seen) for seen in (set(), {"Dark"}))]


def customer(text):
    _, w0, w1, w2, x1, x2, y, eta, _, gamma = map(float, numbers(text))

    def fit(w):
        return stats.bernoulli.logpmf(y, expit(w0 + w * x1 + w2 * x2))

    def step(objective):
        return w1 + eta * (objective(w1 + 1e-5) - objective(w1 - 1e-5)) / 2e-5

    penalised = step(lambda w: fit(w) - gamma / 2 * (w**2 + w2**2))
    return [expit(w0 + w1 * x1 + w2 * x2), -fit(w1), step(fit), penalised]


def cafe(text):
    orders, soup, bread, both, soup_tea, bread_tea = numbers(text)

    def possible(all_three):
        pairs = [x - all_three for x in (both, soup_tea, bread_tea)]
        alone = [soup - both - pairs[1], bread - both - pairs[2]]
        return min(pairs + alone) >= 0 and all_three + sum(pairs + alone) <= orders

    lift = (both / orders) / (soup / orders * bread / orders)
    return [both / orders, both / soup, lift, max(filter(possible, range(100)))]


def camera(text):
    tp, fp, fn, tn, alarm, miss, rare = numbers(text)
    worlds = {(1, 1): tp, (0, 1): fp, (1, 0): fn, (0, 0): tn}
    elsewhere = {
        (c, said): n / (worlds[c, 0] + worlds[c, 1]) * either(rare, c)
        for (c, said), n in worlds.items()
    }
    return [
        chance(worlds, lambda c, said: said, lambda c, said: not c),
        chance(worlds, lambda c, said: c, lambda c, said: said),
        (alarm * fp + miss * fn) / sum(worlds.values()),
        chance(elsewhere, lambda c, said: c, lambda c, said: said),
    ]


def parcel(text):
    a, b, n, late, fine, courier, if_late, if_not = map(float, numbers(text))
    p = stats.beta.mean(a + late, b + n - late)

    def least(*warns):
        """Over every rule from the warning to an action."""
        return min(
            sum(
                either(p, late)
                * either(warns[late], warned)
                * (courier if rule[warned] else fine * late)
                for late, warned in product([0, 1], repeat=2)
            )
            for rule in product([0, 1], repeat=2)
        )

    return [p, least(0, 0), least(0, 0) - least(0, 1), least(0, 0) - least(if_not, if_late)]


def solved(question):
    story, parts = question.written
    return globals()[question.name](" ".join([story, *(x.problem.question for x in parts)]))


@pytest.mark.parametrize("sample", QUESTIONS, ids=lambda x: x.name)
def test_each_part_against_a_second_solution(sample):
    rng = random.Random(0)
    versions = [sample, *(sample.another(rng) for _ in range(40))]
    assert len({str(x.numbers) for x in versions}) > 20
    for question in versions:
        for part, answer in zip(question.written.parts, solved(question), strict=True):
            assert part.problem.is_clear() and part.practises in catalogue
            if isinstance(part.box, Choice):
                assert set(part.box.right_options) == answer, question.numbers
                continue
            assert float(part.box.right) == pytest.approx(float(answer), abs=1e-7), question.numbers
            rounded = f"{round(float(answer), 9):#.3g}"  # as the notebook asks
            assert part.mark(rounded).correct, (question.numbers, part.box.label, rounded)
            for slip in part.problem.slips:
                assert not part.mark(f"{float(slip.answer):.6f}").correct


def test_its_mistakes_have_the_names_that_the_cards_use():
    names = {slip.name for x in catalogue.values() for slip in x.problem.slips}
    parts = [part for question in QUESTIONS for part in question.written.parts]
    assert {slip.name for part in parts for slip in part.problem.slips} <= names


def test_it_is_as_large_as_the_notebook_says():
    assert mock_exam().state["summary"] == "The paper has 10 questions, for 42 marks."


def started():
    view = mock_exam()
    view.answer({"start": True, "paper": view.state["paper"]})
    return view


def send(view, *typed, **request):
    view.answer({"paper": view.state["paper"], "typed": list(typed), **request})
    return view.state


def right_answers(view):
    return [
        [i, j, min(answer) if isinstance(answer, set) else f"{float(answer):.7f}"]
        for i, question in enumerate(view._questions)
        for j, answer in enumerate(solved(question))
    ]


def verdicts(state):
    return [part["verdict"] for question in state["questions"] for part in question["parts"]]


def test_a_paper_is_kept_and_marked_only_at_the_end(progress_file):
    view = started()
    first = view._questions[0]
    assert view.state["questions"][0]["story"] == to_html(first.written.story)
    faulty, *_ = solved(first)
    send(view, [0, 0, str(faulty)], [0, 1, str(first.numbers["old"])], [3, 0, "<b>?"])
    assert mock_exam().state == view.state and not any(verdicts(view.state))

    state = send(view, mark=True)
    assert (
        state["caution"]
        == "You have no answer to 39 parts, from 1(c) on. Your answer to 4(a) cannot be read."
    )
    assert not any(verdicts(state)) and review().state["cards"] == []

    state = send(view, mark="anyway")
    assert (state["summary"], state["questions"][0]["score"]) == ("You scored 1 of 42.", "1 of 4")
    statuses = Counter(x["status"] for x in verdicts(state))
    assert statuses == {"right": 1, "wrong": 1, "unclear": 1, "not tried": 39}
    assert verdicts(state)[1]["message"] == "Wrong. That is P(faulty | old)."
    assert mock_exam().state == state == send(view, [0, 2, "0.5"], mark="anyway")

    (card,) = review().state["cards"]
    assert card["state"]["id"] == "bayes.posterior"
    assert card["why"].endswith("in the mock exam. Your mistake was “Swaps the sides of the bar”.")
    assert "solved 0 alone and 0 with help" in progress().state["summary"]

    fresh = started().state
    assert not fresh["marked"] and fresh["questions"][0]["parts"][0]["answer"] == ""
    assert [x["story"] for x in fresh["questions"]] != [x["story"] for x in state["questions"]]


def test_a_perfect_paper_needs_one_press():
    view = started()
    assert send(view, *right_answers(view), mark=True)["summary"] == "You scored 42 of 42."


def test_a_few_empty_parts_and_lost_marks_are_named():
    view = started()
    state = send(view, *right_answers(view), [0, 1, ""], [6, 0, ""], [0, 0, "0.99"], mark=True)
    assert state["caution"] == "You have no answer to 1(b) and 7(a)."
    summary = send(view, mark="anyway")["summary"]
    assert summary == "You scored 39 of 42. Look again at 1(a), 1(b) and 7(a)."


def test_a_count_without_the_priors_is_never_taken_for_a_rounding():
    (desk,) = (x for x in QUESTIONS if x.name == "messages")
    rng = random.Random(0)
    for _ in range(30):
        fresh = desk.another(rng)
        verdict = fresh.written.parts[3].mark(str(3 * fresh.numbers["words"]))
        assert verdict.message == "Wrong. The priors count too."
    # The sample's answer is 14/23 = 0.609, and a marked paper cannot ask for more digits.
    assert desk.written.parts[1].mark("0.6").message.endswith("not precise enough.")


def test_two_pages_share_one_paper():
    late, one = mock_exam(), started()
    late.answer({"start": True, "paper": ""})
    assert late.state == one.state
    send(one, [0, 0, "0.1"])
    send(late, [0, 1, "0.2"])
    send(one, mark="anyway")
    assert [x["answer"] for x in one.state["questions"][0]["parts"]] == ["0.1", "0.2", "", ""]
    new = started()
    marked = send(late, [0, 0, "0.3"], mark="anyway")
    assert marked["marked"] and marked["questions"] == one.state["questions"]
    assert mock_exam().state == new.state


def test_a_damaged_line_loses_only_the_last_draft(progress_file):
    view = started()
    before = send(view, [0, 0, "0.1"])
    send(view, [0, 0, "0.2"])
    head, _, tail = progress_file.read_text().rpartition('"share"')
    progress_file.write_text(f'{head}"shore"{tail}')
    assert mock_exam().state == before


def test_a_read_only_folder_still_marks(monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(errno.EACCES, "Permission denied")

    view = mock_exam()
    monkeypatch.setattr(Path, "open", refuse)
    view.answer({"start": True, "paper": ""})
    state = send(view, mark="anyway")
    assert state["marked"] and "could not be saved" in state["trouble"]
