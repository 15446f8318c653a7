"""What release 0.1.0 offers still works, and gives the same numbers. Its wording may change.

The JSON files come from that release, by `record.py`. Never rewrite them from today's code.
"""

import doctest
import json
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest
from running import numbers, run_cell

from lib import exercises, explorers
from lib.cards.card import Card
from lib.progress import record
from lib.progress.entries import place_of
from lib.widgets.explorer import Explorer

pytestmark = pytest.mark.usefixtures("progress_file")
WIDGET = "application/vnd.jupyter.widget-view+json"
ROUNDED_AWAY = {"Leash": {"0.00", "0.000", "1.000"}}  # there, they are not quite 0 and 1


def released(name):
    return json.loads(Path(__file__).with_name(f"{name}.json").read_text(encoding="utf-8"))


def each(name):
    return pytest.mark.parametrize(("name", "recorded"), released(name).items(), ids=released(name))


def lost(then, now):
    """The numbers of one text that another lacks."""
    return list((Counter(numbers(then)) - Counter(numbers(now))).elements())


def display(value):
    """Show a cell's result as Jupyter would. Whatever is live must come with its widget."""
    if hasattr(value, "_repr_mimebundle_"):
        bundle = value._repr_mimebundle_(include=None, exclude=None)
        data = bundle[0] if isinstance(bundle, tuple) else bundle
        assert WIDGET in data and data["text/plain"]
        assert "image/png" in data or "text/html" in data or not isinstance(value, Explorer)


def test_finding_numbers():
    text = "w₀ = −2.5, x1 is 1/9 of 10,000; 3-4 or 12.5% at 1e-06."
    assert numbers(text) == ["-2.5", "1/9", "10,000", "3", "4", "12.5%", "1e-06"]
    assert lost("0.5 and 0.5, of 3", "Of 3, 0.5 and 0.51") == ["0.5"]


@each("names")
def test_names(name, recorded):
    assert [x for x in recorded if not hasattr(import_module(name), x)] == []


@each("notebooks")
def test_notebooks_run_and_print_the_same_numbers(name, recorded):
    namespace = {"__name__": "__main__"}
    for source, expected in recorded:
        printed, value = run_cell(source, namespace)
        display(value)
        assert numbers(printed) == expected, source


@each("explorers")
def test_summaries_at_each_preset(name, recorded):
    explorer = explorers.catalogue[name]()
    for changes, summary in recorded:
        explorer.reset()
        explorer.set(**{**explorer.values, **changes})
        missing = set(lost(summary, explorer.summary)) - ROUNDED_AWAY.get(name, set())
        assert not missing, (summary, explorer.summary)


def test_the_exercises_answers():
    for id, recorded in released("exercises").items():
        parts = getattr(exercises.exercise(id).exercise.problem, "parts", [])
        assert len(parts) == len(recorded), id
        for part, answer in zip(parts, recorded, strict=True):
            assert lost(answer, part.answer) == [], id


@each("attempts")
def test_stored_attempts_reopen_with_their_verdicts(name, recorded, progress_file):
    for stored, attempts in recorded:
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


class AnyWording(doctest.OutputChecker):
    """A sentence may be reworded, if it keeps its numbers. Any other output must be the same."""

    def check_output(self, want, got, optionflags):
        if want.startswith("'") and want.endswith(".'\n"):
            return got.startswith(("'", '"')) and not lost(want, got)
        return super().check_output(want, got, optionflags)


def test_the_examples_in_the_reference():
    text = "\n".join(released("docs")["lib"])
    examples = doctest.DocTestParser().get_doctest(text, {}, "docs/lib.md", None, 0)
    result = doctest.DocTestRunner(AnyWording(), verbose=False).run(examples)
    assert result.attempted > 20 and result.failed == 0


def test_the_example_explorer():
    (source,) = released("docs")["explorers"]
    _, odds = run_cell(source, {"__name__": "__main__"})
    display(odds)
    assert odds.summary == "The odds are 3."
    odds.set(p=1)
    assert odds.summary == "A certainty has no odds."
