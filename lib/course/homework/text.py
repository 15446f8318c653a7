"""Making other people's text safe to show, and short names for it."""

import hashlib
import json
import re
import unicodedata
from typing import Any

# Controls, lone surrogates and non-characters, which a workbook or a terminal cannot hold, and
# the marks that would reverse the text after them.
UNSHOWABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", UNSHOWABLE.sub(" ", text)).split())


def digest(*data: Any) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]
