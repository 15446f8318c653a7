"""The exercises keep their ids, and what students stored opens whole.

`attempts.json` has every id of release 3d44e88, with answers and verdicts as its cards and those of
5339a61 stored them. Add to it, but never rewrite it from today's code.
"""

import json
from pathlib import Path

import pytest

from lib import exercises
from lib.cards.card import Card
from lib.progress import record
from lib.progress.entries import place_of

ATTEMPTS = json.loads(Path(__file__).with_name("attempts.json").read_text(encoding="utf-8"))


def test_every_id_stays():
    assert ATTEMPTS.keys() - exercises.catalogue.keys() == set()


@pytest.mark.parametrize("name", ATTEMPTS)
def test_stored_attempts_reopen_with_their_verdicts(name, progress_file):
    for stored, attempts in ATTEMPTS[name]:
        for answer, correct in attempts:
            line = {"exercise": name, "numbers": stored, "answer": answer, "correct": correct}
            progress_file.write_text(json.dumps({"version": 1, **line}) + "\n")
            (attempt,) = record.attempts()
            version = exercises.catalogue[name].with_numbers(attempt.numbers)
            state = Card(version, restore=False).view.state
            assert state["status"] == ("right" if correct else "wrong"), (answer, state["message"])
            for part, shown in zip(state["parts"], state["answer"], strict=True):
                assert part["options"] is None or shown in part["options"]


def test_the_quiz_opens_with_the_numbers_that_its_answers_were_saved_under():
    places = {
        ("bayes.posterior", 15): "cf1595bdbecd",
        ("logistic.new_weight", 15): "48ec55054897",
        ("cancer.band", 15): "37ba68eb170c",
        ("rules.total", 15): "39d6c0bd93ae",
        ("baskets.lift", 15): "c63a11d1c2c8",
        ("naive.absent_word", 15): "6a2a2592a1fd",
        ("hypotheses.ml_and_map", 21): "c477dcff19f7",
        ("sprinkler.rain_given_wet", 15): "7882747d6dfc",
        ("discriminants.log_odds", 15): "356784b2a345",
        ("softmax.by_hand", 15): "7d5f1b2dafb6",
        ("coin.binomial", 15): "789933248fa5",
        ("race.slope", 15): "3278166cee0d",
        ("losses.risk", 15): "089c92f43e77",
        ("learning.add_one", 15): "b3c194d36a14",
    }
    for (id, seed), place in places.items():
        assert place_of(exercises.catalogue[id].another(seed).numbers) == place, id
