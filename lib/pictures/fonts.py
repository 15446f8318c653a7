"""Installed fonts for the letters that a matplotlib figure's own fonts lack, such as Japanese."""

import unicodedata
from contextlib import suppress
from dataclasses import replace
from functools import cache

from matplotlib import font_manager, rcParams
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, FontProperties, fontManager
from matplotlib.ft2font import FT2Font
from matplotlib.table import Cell
from matplotlib.text import Text

from lib.numerals import shortened


def supply(figure: Figure) -> str:
    """Give the figure's text the fonts that it needs. Return a sentence on any that is not to be had.

    Call it within the `rc_context` in which the figure will be saved.
    """
    for axis in figure.findobj(Axis):
        axis.get_ticklabels(which="both")  # which are blank until they are asked for
    texts = [*figure.findobj(Text), *(cell.get_text() for cell in figure.findobj(Cell))]
    missing = {text: _missing(text) for text in texts if text.get_visible()}
    families, lacking = _fonts_for("".join(dict.fromkeys("".join(missing.values()))))
    for family in families:
        _offer_plain_and_bold(family)
        rcParams["pdf.fonttype"] = 3  # as 42 embeds an OpenType font, such as Noto's, wrongly
    for text in texts if families else ():
        own = text.get_fontfamily()
        # In a text with a formula, matplotlib tries only the first font.
        has_formula = missing.get(text) and text.get_parse_math() and text.get_text().count("$") > 1
        text.set_fontfamily([*families, *own] if has_formula else [*own, *families])
    return lacking and (
        f"No installed font has the letters “{shortened(lacking, 12)}”, so they are drawn as boxes. "
        "Install one that does, such as a Noto font, and restart the kernel."
    )


def _missing(text: Text) -> str:
    if text.get_text().isascii() or text.get_usetex():
        return ""
    fonts = list(map(font_manager.get_font, _files(text.get_fontproperties())))
    return "".join(
        letter
        for letter in text.get_text()
        if unicodedata.category(letter) not in ("Cc", "Cf")
        and not any(font.get_char_index(ord(letter)) for font in fonts)
    )


def _files(properties: FontProperties) -> list[str]:
    files: list[str] = []
    for family in properties.get_family():
        (one := properties.copy()).set_family(family)
        files.append(font_manager.findfont(one))
    return files


def _fonts_for(letters: str) -> tuple[list[str], str]:
    """A few families that have these letters between them, and the letters that none has."""
    families, left = [], set(map(ord, letters))
    while left:
        family, held = max(_installed().items(), key=lambda font: len(font[1] & left))
        if not held & left:
            break
        families.append(family)
        left -= held
    return families, "".join(letter for letter in letters if ord(letter) in left)


def _offer_plain_and_bold(family: str) -> None:
    """Many such fonts have one weight, and matplotlib would complain of that in the notebook."""
    fonts = sorted((x for x in fontManager.ttflist if x.name == family), key=_ornateness)
    for weight in {400, 700} - {x.weight for x in fonts}:
        fontManager.ttflist.append(replace(fonts[0], weight=weight))


@cache
def _installed() -> dict[str, frozenset[int]]:
    """Each family's letters, with the plainest families first."""
    known = {font.fname for font in fontManager.ttflist}  # as of matplotlib's first ever run
    for file in sorted(set(font_manager.findSystemFonts()) - known):
        with suppress(OSError, RuntimeError):  # as matplotlib does, for a font that it cannot read
            fontManager.addfont(file)
    letters: dict[str, frozenset[int]] = {}
    read = set()  # one file may hold many families, which differ little
    for font in sorted(fontManager.ttflist, key=_ornateness):
        is_boxes = "lastresort" in font.name.lower().replace(" ", "")
        if not (is_boxes or font.name in letters or font.fname in read):
            read.add(font.fname)
            with suppress(OSError, RuntimeError):
                letters[font.name] = frozenset(FT2Font(font.fname).get_charmap())
    return letters


def _ornateness(font: FontEntry) -> tuple[bool, ...]:
    is_sans = "Sans" in font.name or "Gothic" in font.name
    return font.style != "normal", font.weight not in (400, "normal"), not is_sans
