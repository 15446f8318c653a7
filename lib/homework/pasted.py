"""Finding a sheet's answers in text that a platform has wrapped, escaped or put into a page."""

import html
import re

# A platform's file may be plain text with HTML in it, where a parser would take the student's
# "1/4<p<3/4" for a tag. So only what is shaped like a whole tag goes.
TAG = re.compile(r"</?([a-z][\w:]*)(?:\s+[\w:-]+=[^<>]*|\s*/?)>", re.IGNORECASE)
LINE_TAGS = {"br", "p", "div", "li", "tr", "pre"}
PLAIN = str.maketrans("“”„‟«»＂\xa0\u202f", '"""""""  ', "\u200b\u200e\u200f\u2060\xad")
# Copied text writes its spaces as \u0020, so any space in it is the platform's.
UNSPACED = re.compile(r'\{"format":"bayes-course\\u0020answers"')
SPACED = re.compile(r'\{ ?"format" ?: ?"bayes-course answers"')


def copies(text: str) -> list[str]:
    """Each starts with the JSON of a sheet's answers, and may go on with anything."""
    text = TAG.sub(lambda tag: "\n" if tag[1].lower() in LINE_TAGS else "", text)
    text = html.unescape(text).translate(PLAIN)
    unwrapped = " ".join(re.sub(r"(?<=\w-)\n\s*", "", text).split())
    return _from_each(UNSPACED, "".join(text.split())) + _from_each(SPACED, unwrapped)


def _from_each(start: re.Pattern[str], text: str) -> list[str]:
    places = [match.start() for match in start.finditer(text)]
    return [text[a:b] for a, b in zip(places, [*places[1:], None], strict=False)]
