"""What a form shows for a file: its first rows, its menus and its cautions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from lib.files.text import FileError
from lib.numerals import shortened

Choices = Mapping[str, Any]  # the settings that the student has made, by their menus' names
FIRST_ROWS, MOST_COLUMNS = 6, 320  # that are shown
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
UNDER_THE_ROWS = ("label", "positive", "size", "part")  # the other menus stand above them


@dataclass
class Preview:
    """What to show for a file. A form fills it in as it goes, so a fault loses nothing before it."""

    description: str = ""  # of what was read
    menus: dict[str, tuple[Mapping[str, str], str]] = field(default_factory=dict)  # options; in use
    columns: list[str] = field(default_factory=list)
    rows: list[list[str | None]] = field(default_factory=list)  # each after its line; None is a gap
    cautions: list[FileError] = field(default_factory=list)
    fault: FileError | None = None  # that stopped the reading
    use: str = ""  # what is made of it
    explorers: list[Any] = field(default_factory=list)  # and any other views, in order

    def offer(self, name: str, options: Mapping[Any, str] | Sequence[Any], used: Any) -> None:
        named = options if isinstance(options, Mapping) else {x: shortened(x) for x in options}
        shown = {str(value): text for value, text in named.items()}
        used = "" if used is None else str(used)
        self.menus[name] = (shown | {used: shown.get(used, used)} if used else shown, used)

    def in_use(self, name: str) -> str:
        """The value that a menu shows, or "" if there is no such menu."""
        return self.menus[name][1] if name in self.menus else ""

    @property
    def has_header(self) -> bool:
        return "header" in self.menus and self.in_use("header") != "0"

    @property
    def marks(self) -> tuple[str, str]:
        """The separator and decimal mark for the spreadsheet that seems to have saved the file."""
        sep, decimal = self.in_use("sep"), self.in_use("decimal")
        return (";", decimal or ",") if sep == ";" or decimal == "," else (",", ".")

    def caution(self, words: str, setting: str = "") -> None:
        self.cautions.append(FileError(words, setting))

    @property
    def message(self) -> str:
        return f"{self.description} {self._worded(self.fault) if self.fault else ''}".strip()

    def state(self, is_chosen: Callable[[str], bool]) -> dict[str, Any]:
        """For form.js."""
        flagged = {x.setting for x in (*self.cautions, self.fault) if x}
        menus = {
            name: {
                "name": name,
                "label": LABELS.get(name, f"Role of {name.removeprefix(ROLE)}"),
                "options": list(options.items()),
                "used": used,
                "guessed": not is_chosen(name),
                "flagged": name in flagged,
            }
            for name, (options, used) in self.menus.items()
        }
        return {
            "message": self.message,
            "failed": self.fault is not None,
            "reading": [menus[x] for x in LABELS if x in menus and x not in UNDER_THE_ROWS],
            "columns": [[x, menus.get(ROLE + x)] for x in self.columns[:MOST_COLUMNS]],
            "rows": [
                [x and shortened(x, 60) for x in row[: MOST_COLUMNS + 1]] for row in self.rows
            ],
            "using": [menus[x] for x in UNDER_THE_ROWS if x in menus],
            "cautions": list(map(self._worded, self.cautions)),
            "use": self.use,
        }

    def _worded(self, error: FileError) -> str:
        """With the menu that settles it."""
        setting = error.setting
        if setting == "roles":
            return f"{error.cause} Check the menu under the name of each column."
        if setting not in self.menus:
            return error.cause
        if setting.startswith(ROLE):
            return f"{error.cause} Check the menu under “{shortened(setting.removeprefix(ROLE))}”."
        return f"{error.cause} Check the menu “{LABELS[setting]}”."
