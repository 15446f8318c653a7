"""An explorer's settings as text for a link, and back. A link is data, and is checked like typed values."""

import json
from collections.abc import Mapping
from typing import Any

from lib.numerals import shortened
from lib.widgets.model import Model

LONGEST = 8000  # characters


def settings(model: Model) -> str:
    """Every value, or none if all are as it opened."""
    opening = model.read(model.opening.values)
    values = {name: x for name, x in model.exact.items() if not _same(x, opening[name])}
    if values:  # they may hold one another in place, as posteriors that add up to 1 do
        values = model.exact
    return json.dumps([values, model.covered], default=str, separators=(",", ":"))


def follow(model: Model, text: str) -> None:
    """A bad link changes nothing."""
    try:
        if len(text) > LONGEST:
            raise ValueError(f"It has over {LONGEST:,} characters.")
        match json.loads(text):
            case [dict(values), bool(covered)]:
                if values:
                    model.set(values)
                else:
                    model.method("reset")()
                model.reveal(not covered)
            case _:
                raise ValueError("It holds no settings.")
    except (json.JSONDecodeError, TypeError, RecursionError):
        raise ValueError("This link is damaged, perhaps cut short, so it was not used.") from None
    except ValueError as error:
        raise ValueError(f"This link was not used. {shortened(str(error), 200)}") from None


def _same(a: Any, b: Any) -> bool:
    return bool(a == b and (not isinstance(a, Mapping) or list(a) == list(b)))
