"""The grammar of BIF: text to declarations, each with its line. It checks no probabilities."""

import re
from typing import NamedTuple

from lib.files.text import FileError

BLANK = re.compile(r"(?:\s+|//[^\n]*|/\*.*?\*/)*+", re.DOTALL)
WORD = r"(?:[^\s{}()\[\],;|\"/]|/(?![/*]))++"
QUOTED = r'"(?:[^"\\]|\\.)*+"'
TOKEN = re.compile(rf"{QUOTED}|{WORD}|.", re.DOTALL)
PROPERTY = re.compile(rf'(?:{QUOTED}|[^;\n"{{}}]|\{{[^{{}}\n]*\}})*+;?', re.DOTALL)
NUMBER = re.compile(r"[+-]?(?:[0-9]{1,30}\.?[0-9]{0,400}|\.[0-9]{1,400})(?:[eE][+-]?[0-9]{1,3})?")
PUNCTUATION = '{}()[],;|"'


class Variable(NamedTuple):
    name: str
    states: list[str]
    line: int


class Row(NamedTuple):
    label: tuple[str, ...] | str  # the parents' states, "table" or "default"
    numbers: list[str]
    line: int


class Block(NamedTuple):
    name: str
    parents: list[str]
    rows: list[Row]
    line: int


class Parser:
    def __init__(self, text: str, file_name: str) -> None:
        self._text, self._file_name = text, file_name
        self._end, self._start, self._line = 0, 0, 1
        self._next()

    def parse(self) -> tuple[list[Variable], list[Block]]:
        variables, blocks = [], []
        while self._token:
            line, keyword = self._line, self._expect("network", "variable", "probability")
            if keyword == "variable":
                variables.append(self._variable(line))
            elif keyword == "probability":
                blocks.append(self._block(line))
            else:
                self._names("{")
                self._skip_properties()
                self._expect("}")
        return variables, blocks

    def _variable(self, line: int) -> Variable:
        name = self._name()
        self._expect("{")
        self._skip_properties()
        for word in ("type", "discrete", "["):
            self._expect(word)
        size = self._name()
        self._expect("]")
        self._expect("{")
        states = self._names("}")
        if size != str(len(states)):
            raise self._error(
                f"{name!r} should have {size} states, and lists {len(states)}: {states}"
            )
        self._accept(";")
        self._skip_properties()
        self._expect("}")
        return Variable(name, states, line)

    def _block(self, line: int) -> Block:
        self._expect("(")
        name = self._name()
        self._accept("|")
        parents, rows = self._names(")"), []
        self._expect("{")
        self._skip_properties()
        while not self._accept("}"):
            row_line, label = self._line, self._expect("(", "table", "default", "}")
            states = tuple(self._names(")")) if label == "(" else label
            rows.append(Row(states, self._numbers(), row_line))
            self._skip_properties()
        return Block(name, parents, rows, line)

    def _numbers(self) -> list[str]:
        numbers = []
        while not self._accept(";"):
            if not NUMBER.fullmatch(self._token):
                raise self._unexpected("a probability or ';'")
            numbers.append(self._next())
            self._accept(",")
        return numbers

    def _names(self, closer: str) -> list[str]:
        names = []
        while not self._accept(closer):
            names.append(self._name(f"a name or {closer!r}"))
            self._accept(",")
        return names

    def _name(self, wanted: str = "a name") -> str:
        if self._token in PUNCTUATION:
            raise self._unexpected(wanted)
        word = self._next()
        return re.sub(r'\\(["\\])', r"\1", word[1:-1]) if word.startswith('"') else word

    def _skip_properties(self) -> None:
        """A property is free text, up to a semicolon or the end of its line."""
        while self._token.lower() == "property":
            self._end = _match(PROPERTY, self._text, self._end)
            self._next()

    def _accept(self, word: str) -> bool:
        return self._token.lower() == word and bool(self._next())

    def _expect(self, *words: str) -> str:
        if self._token.lower() not in words:
            raise self._unexpected(" or ".join(map(repr, words)))
        return self._next().lower()

    def _next(self) -> str:
        """Move on, and return the token that was left. At the end of the text the token is ""."""
        start = _match(BLANK, self._text, self._end)
        self._line += self._text.count("\n", self._start, start)
        self._start, self._end = start, _match(TOKEN, self._text, start)
        last, self._token = getattr(self, "_token", ""), self._text[start : self._end]
        return last

    def _unexpected(self, wanted: str) -> FileError:
        found = repr(self._token[:40]) if self._token else "the end of the file"
        return self._error(f"expected {wanted}, but found {found}")

    def _error(self, cause: str) -> FileError:
        return FileError(f"{self._file_name}, line {self._line}: {cause}.")


def _match(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at
