"""One exercise can stand in several cards: its own, and others on fresh numbers, as in a quiz.

Each card is a place, and comes back as it was snapshot there.
"""

import hashlib
from collections.abc import Iterator
from itertools import islice

from lib.marking.exercise import Exercise, Numbers
from lib.progress import record
from lib.progress.entries import Snapshot, as_json

HOME = "home"
MOST_LINES_A_DAY = 500  # of one exercise, that are searched for help

# The first release saved no places. Its cards apart were the quiz of notebook 15, and these
# are the names of each exercise's own numbers and of the quiz's.
FIRST_QUIZ = {
    "bayes.posterior": ("774ed59e1d10", "cf1595bdbecd"),
    "logistic.new_weight": ("ef0af5625e15", "48ec55054897"),
    "cancer.band": ("1bdcb05878a7", "37ba68eb170c"),
    "rules.total": ("1fd30774338b", "39d6c0bd93ae"),
    "baskets.lift": ("69baab17f5e6", "c63a11d1c2c8"),
    "naive.absent_word": ("05dbb563ea97", "6a2a2592a1fd"),
    "hypotheses.ml_and_map": ("cdcbf4978343", "c477dcff19f7"),
    "sprinkler.rain_given_wet": ("1c6b9cae25e7", "7882747d6dfc"),
    "discriminants.log_odds": ("816cdcaf76b7", "356784b2a345"),
    "softmax.by_hand": ("017ee5bee44c", "7d5f1b2dafb6"),
}


def apart(exercise: Exercise) -> str:
    """The place of a card that opens with these numbers, and is not the exercise's own."""
    return _named_by(exercise.numbers)


def last_snapshot(opening: Exercise, place: str, numbers: Numbers | None = None) -> Snapshot | None:
    """How a card was last left: with any numbers, or with these."""
    history = _history(opening, place)
    return next((x for x in history if numbers in (None, {**opening.numbers, **x.numbers})), None)


def help_seen(exercise: Exercise, place: str) -> str | None:
    """The most help that any card has shown for these numbers in the last day, even if now hidden."""
    seen, yesterday = set(), record.now() - record.DAY
    for entry in islice(record.newest_first(exercise.id), MOST_LINES_A_DAY):
        if isinstance(entry, Snapshot):
            old = (entry.time or 0) < yesterday  # but this card showed it until the next line
            if entry.numbers == exercise.numbers and (not old or entry.place == place):
                seen.add(entry.help)
            if old:
                break
    return next((help for help in ("solution", "hint") if help in seen), None)


def _history(opening: Exercise, place: str) -> Iterator[Snapshot]:
    """Newest first. An attempt with no place was made in the card that opens with its numbers.

    If there is none, it came after "Another one", in the same card as the attempt before it.
    """
    home, quiz = FIRST_QUIZ.get(opening.id, (None, None))
    waiting: list[tuple[Snapshot, str]] = []  # for an older attempt to say which card it was

    def made_here(at: str) -> Iterator[Snapshot]:
        yield from (snapshot for snapshot, name in waiting if place in (at, name))
        waiting.clear()

    for entry in record.newest_first(opening.id, place):
        if isinstance(entry, Snapshot):
            waiting.append((entry, place))
            if len(waiting) == 1:
                yield from made_here(place)
        elif entry.place is None:
            name = _named_by(entry.numbers)
            snapshot = Snapshot(opening.id, place, entry.numbers, entry.answer, bool(entry.answer))
            waiting.append((snapshot, name))
            if quiz is None or name in (home, quiz):
                yield from made_here(name if name == quiz else HOME)
    yield from made_here(HOME)


def _named_by(numbers: Numbers) -> str:
    return hashlib.sha256(as_json(dict(sorted(numbers.items()))).encode()).hexdigest()[:12]
