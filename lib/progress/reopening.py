"""One exercise can stand in several cards: its own, and others on fresh numbers, as in a quiz.

Each card is a place, and comes back as it was left there.
"""

from itertools import islice

from lib.marking.exercise import Exercise, Numbers
from lib.progress import migrations, record
from lib.progress.entries import Snapshot

MOST_LINES_A_DAY = 500  # of one exercise, that are searched for help


def last_snapshot(opening: Exercise, place: str, numbers: Numbers | None = None) -> Snapshot | None:
    """How a card was last left: with any numbers, or with these."""
    history = migrations.snapshots(record.newest_first(opening.id, place), place)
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
