"""A form for the student's own file. It shows what was read, lets that be corrected, then results."""

import base64
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lib.files.sheet import SEPARATORS, Sheet
from lib.files.text import FileError, Source, Upload
from lib.numerals import listed, shortened
from lib.widgets.view import MAKE_LIVE, View, reference_to

# A request travels in one websocket message, of which Jupyter takes 10 MB at most.
MOST_UPLOAD_MB = 7
FIRST_ROWS, MOST_COLUMNS = 6, 320  # that are shown
WAITING = f"A form for a file of your own shows here. To make it live, {MAKE_LIVE}."
ROLE = "role:"  # and then a column's name, is the setting for that column's role
LABELS = {
    "sheet": "Sheet",
    "encoding": "Encoding",
    "sep": "Separator",
    "header": "Header",
    "decimal": "Decimal mark",
    "missing": "NA, ? and NULL",
    "codes": "Codes such as -999",
    "capitals": "Capitals",
    "layout": "Layout",
    "returns": "Quantities below 0",
    "label": "Label column",
    "positive": "Positive class",
    "size": "Largest itemset",
    "part": "Part to draw",
}
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16",
    "utf-16-be": "UTF-16, big-endian",
    "cp1252": "Western (cp1252)",
    "mac-roman": "Western (old Mac)",
    "cp1250": "Central European (cp1250)",
    "cp1257": "Baltic (cp1257)",
    "cp1251": "Cyrillic (cp1251)",
    "cp1253": "Greek (cp1253)",
    "cp1254": "Turkish (cp1254)",
    "cp1255": "Hebrew (cp1255)",
    "cp1256": "Arabic (cp1256)",
    "cp874": "Thai (cp874)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (cp949)",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
}
MISSING = {"gaps": "mean missing", "words": "are ordinary words"}
CAPITALS = {"apart": "keep words apart", "same": "make no difference"}
SHAPING = ("sheet", "encoding", "sep", "header", "layout")  # a change gives other columns
ABOUT_COLUMNS = ("label", "positive", "basket", "item", "text", "numbers", "part", ROLE)


@dataclass
class Preview:
    """What to show for a file. A form fills it in as it goes, so a fault loses nothing before it."""

    description: str = ""  # of what was read
    menus: dict[str, tuple[Mapping[str, str], str]] = field(default_factory=dict)  # options; in use
    columns: list[str] = field(default_factory=list)
    rows: list[list[str | None]] = field(default_factory=list)  # each after its line; None is a gap
    cautions: list[FileError] = field(default_factory=list)
    use: str = ""  # what is made of it
    explorers: list[Any] = field(default_factory=list)  # and any other views, in order

    def offer(self, name: str, options: Mapping[Any, str] | Sequence[Any], used: Any) -> None:
        named = options if isinstance(options, Mapping) else {x: shortened(x) for x in options}
        shown = {str(value): text for value, text in named.items()}
        used = "" if used is None else str(used)
        self.menus[name] = (shown | {used: shown.get(used, used)} if used else shown, used)

    @property
    def marks(self) -> tuple[str, str]:
        """The separator and decimal mark for the spreadsheet that seems to have saved the file."""
        sep, decimal = (self.menus.get(x, ({}, ""))[1] for x in ("sep", "decimal"))
        return (";", decimal or ",") if sep == ";" or decimal == "," else (",", ".")

    def caution(self, words: str, setting: str = "") -> None:
        self.cautions.append(FileError(words, setting))


class OwnData(View):
    """`choices` are the settings that the student made. They are forgotten with their file.

    `files` counts the files that were preview. A corrected copy of one is not another.
    """

    script = "own_data/static/form.js"

    def __init__(self, path: str | Path | None, max_mb: float, **choices: Any) -> None:
        self.source: Source | None = None if path is None else str(path)
        self.choices = {name: value for name, value in choices.items() if value is not None}
        self.files = 0
        self.max_mb, self.preview = max_mb, Preview(WAITING)
        super().__init__({})
        import ipywidgets  # here, so that the explorers beside a form can be used without it

        self._box = ipywidgets.VBox([self.widget])
        self._open()

    def read(self, source: Source, preview: Preview) -> None:
        """Fill in what to show, or raise a ValueError that says why not. Subclasses write this."""
        raise NotImplementedError

    def choose(self, name: str, value: str) -> None:
        """Make one choice, or with no value leave it to be guessed, and forget what hung on it."""
        if name in SHAPING and value != self.preview.menus.get(name, ({}, ""))[1]:
            self.forget(*ABOUT_COLUMNS, *["header"] * (name == "sheet"))
        self.choices.pop(name, None)
        if value:
            self.choices[name] = int(value) if name == "header" and value.isdecimal() else value

    def forget(self, *starts: str) -> None:
        self.choices = {name: x for name, x in self.choices.items() if not name.startswith(starts)}

    @property
    def roles(self) -> dict[str, str]:
        return {
            x.removeprefix(ROLE): role for x, role in self.choices.items() if x.startswith(ROLE)
        }

    @property
    def missing(self) -> Any:
        """The readers' argument."""
        given = self.choices.get("missing")
        return {"gaps": None, "words": ()}.get(given, given) if isinstance(given, str) else given

    def respond(self, request: dict[str, Any]) -> None:
        source = self.source
        if "upload" in request:
            source = Upload(request["upload"], base64.b64decode(request["data"]))
        elif path := request.get("path", "").strip():
            source = path.strip("\"'")  # as Windows copies a path
        self.tell({"progress": 0})  # so that the browser waits
        before, self.source = self.source, source
        if before not in (None, source):
            # An upload with the same name and the same named columns is the same file, corrected.
            columns = self.preview.columns
            named = self.preview.menus.get("header", ({}, "0"))[1] != "0"
            if named and isinstance(before, Upload) and request.get("upload") == before.name:
                self._open()
                if self.preview.columns == columns:
                    return
            self.choices, self.preview.menus, self.files = {}, {}, self.files + 1
        for name, value in request.get("values", {}).items():
            self.choose(name, value)
        self._open()

    def place(self, explorers: list[Any]) -> None:
        """Show these under the form, and close any others."""
        kept, self.preview.explorers = [x.widget for x in explorers], explorers
        gone = [widget for widget in self._box.children[1:] if widget not in kept]
        self._box.children = [self.widget, *kept]
        for widget in gone:
            widget.close()

    def close(self) -> None:
        if not self.closed:
            for widget in self._box.children[1:]:
                widget.close()
            self._box.close()
        super().close()

    def offer_reading(self, sheet: Sheet, preview: Preview) -> None:
        """The menus of a table-like file, as far as it could be read, and the reader's doubts."""
        lines = {
            x.line: shortened(f"line {x.line}: {', '.join(x.cells)}", 26) for x in sheet.head[:30]
        }
        options: dict[str, Any] = {
            "sheet": sheet.sheets,
            "encoding": ENCODINGS,
            "sep": SEPARATORS,
            "header": {0: "none", **lines},
            "decimal": {".": "point: 1.5", ",": "comma: 1,5"},
        }
        used = {**({"header": None} if lines else {}), **sheet.used}
        for name in filter(used.__contains__, options):
            preview.offer(name, options[name], used[name])
        if preview.columns:
            given = self.missing
            preview.offer(
                "missing", MISSING, "gaps" if given is None else ", ".join(given) or "words"
            )
        else:  # the lines as they stand may show what is wrong
            first = [row.cells[:MOST_COLUMNS] for row in sheet.head[:FIRST_ROWS]]
            preview.columns = [f"column {j + 1}" for j in range(max(map(len, first), default=0))]
            preview.rows = [[str(row.line), *x] for row, x in zip(sheet.head, first, strict=False)]
        self.doubt_encoding(sheet.text, sheet.used.get("encoding"), preview)
        settled = {x for x in self.choices if x.startswith((ROLE, "missing"))}
        preview.cautions[:0] = [x for x in sheet.doubts if x.setting not in settled]

    def doubt_encoding(self, text: str, encoding: str | None, preview: Preview) -> None:
        """The first rows may not show a wrong guess, so quote some words that would."""
        if "encoding" not in self.choices and not (encoding or "utf").startswith("utf"):
            odd = [x for x in re.findall(r"[^\s,;|\"]+", text[:1_000_000]) if not x.isascii()]
            if some := [f"“{shortened(x, 20)}”" for x in dict.fromkeys(odd)][:3]:
                preview.caution(f"The encoding is a guess. It gives {listed(some)}.", "encoding")

    def respellings(
        self, columns: Sequence[Mapping[str, int]], preview: Preview
    ) -> list[dict[str, str]]:
        """From each column's counts, the words to replace by their commonest use of capitals."""
        found = list(map(_rarer_spellings, columns))
        if example := next((pair for words in found for pair in words.items()), None):
            preview.offer("capitals", CAPITALS, self.choices.get("capitals", "apart"))
            if "capitals" not in self.choices:
                rare, usual = map(shortened, example)
                words = f"“{usual}” and “{rare}” are counted apart, but may mean the same."
                preview.caution(words, "capitals")
        if self.choices.get("capitals") != "same":
            return [{} for _ in found]
        preview.description = preview.description.replace("are kept apart", "are taken as one")
        return found

    def _open(self) -> None:
        preview, fault = Preview("" if self.source else WAITING), None
        try:
            if self.source is not None:
                self.read(self.source, preview)
            elif self.answered or self._answering:
                raise ValueError("Type the path of a file, or upload one.")
        except ValueError as error:
            fault = error if isinstance(error, FileError) else FileError(str(error))
        self.preview = preview
        self.place(preview.explorers)
        cautions = [_worded(x, preview) for x in preview.cautions]
        message = preview.description if self.source else ""
        if fault:
            message = preview.description = f"{message} {_worded(fault, preview)}".strip()
        flagged = {x.setting for x in (*preview.cautions, fault) if x}
        menus = {
            name: {
                "name": name,
                "label": LABELS.get(name, f"Role of {name.removeprefix(ROLE)}"),
                "options": list(options.items()),
                "used": used,
                "guessed": not self.is_chosen(name),
                "flagged": name in flagged,
            }
            for name, (options, used) in preview.menus.items()
        }
        later = ("label", "positive", "size", "part")
        uploaded = self.source.name if isinstance(self.source, Upload) else ""
        self.show(
            {
                "path": "" if uploaded else self.source or "",
                "uploaded": uploaded,
                "limit": MOST_UPLOAD_MB,
                "message": message,
                "failed": fault is not None,
                "reading": [menus[x] for x in LABELS if x in menus and x not in later],
                "columns": [[x, menus.get(ROLE + x)] for x in preview.columns[:MOST_COLUMNS]],
                "rows": [
                    [x and shortened(x, 60) for x in row[: MOST_COLUMNS + 1]]
                    for row in preview.rows
                ],
                "using": [menus[x] for x in later if x in menus],
                "cautions": cautions,
                "use": preview.use,
            }
        )

    def is_chosen(self, name: str) -> bool:
        return name in self.choices

    def _repr_mimebundle_(self, **_: Any) -> Any:
        text = f"{self.preview.description} {self.preview.use}".strip()
        return {**reference_to(self._box), "text/plain": text}


def _rarer_spellings(counts: Mapping[str, int]) -> dict[str, str]:
    first: dict[str, str] = {}
    words = sorted(counts, key=counts.__getitem__, reverse=True)
    return {x: usual for x in words if (usual := first.setdefault(str(x).casefold(), x)) != x}


def _worded(error: FileError, preview: Preview) -> str:
    """With the menu that settles it."""
    setting = error.setting
    if setting == "roles":
        return f"{error.cause} Check the menu under the name of each column."
    if setting not in preview.menus:
        return error.cause
    if setting.startswith(ROLE):
        return f"{error.cause} Check the menu under “{shortened(setting.removeprefix(ROLE))}”."
    return f"{error.cause} Check the menu “{LABELS[setting]}”."
