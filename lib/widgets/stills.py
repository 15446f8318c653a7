"""What a notebook stores of an explorer, for a reader who has no kernel."""

import base64
import warnings
from html import escape
from typing import Any

from lib.pictures.lettering import MissingFont
from lib.widgets.easel import COVERED, Easel
from lib.widgets.explorer_view import described
from lib.widgets.view import MAKE_LIVE

NOT_LIVE = f"<p><em>A still. To move it in Jupyter, {MAKE_LIVE}.</em></p>"
STILL_DPI = 130
GAP = "STORED-STILL"  # which the page fills: see lib/course/static/stills.js
FAILED = "explorer_failed"  # in an output's metadata


def output(easel: Easel) -> tuple[dict[str, Any], dict[str, Any]]:
    """Its data and its metadata. A covered still has the uncovered one under a fold."""
    try:
        summary = easel.painted(covered=False)[1]
    except Exception as error:  # which the view shows too, so the cell need not fail
        return {"text/plain": described(error)}, {FAILED: True}
    covered = easel.model.covered
    text = COVERED if covered else summary
    is_stored = _stored() == [1 + covered, text]

    def image(hidden: bool, alt: str) -> str:
        png, width = GAP if is_stored else still(easel, hidden), round(100 * easel.inches[0])
        return f'<img src="data:image/png;base64,{png}" width="{width}" alt="{escape(alt)}">'

    html = image(False, summary)
    if covered:
        html = f"{image(True, COVERED)}<details><summary>Reveal</summary>{html}</details>"
    return {"text/html": html + NOT_LIVE, "text/plain": text}, {}


def still(easel: Easel, covered: bool) -> str:
    """A PNG, in base64."""
    canvas, caption = easel.painted(covered=covered)
    with warnings.catch_warnings(action="ignore", category=MissingFont):  # nobody asked for a file
        return base64.b64encode(canvas.export("png", caption, STILL_DPI)).decode()


def _stored() -> Any:
    """The number of stills that the cell already holds, and their text, if the page has said."""
    from lib.widgets.carrier import current_request

    return current_request().get("metadata", {}).get("storedStills")
