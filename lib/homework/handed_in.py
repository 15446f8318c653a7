"""Reading what students hand in: files, folders and zips. It is only ever parsed, as JSON."""

import html
import io
import json
import os
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeAlias

from lib.files.text import FileError, decode
from lib.homework import pasted
from lib.homework.text import one_line
from lib.numerals import shortened
from lib.support.errors import CourseError

FORMAT, VERSION = "bayes-course answers", "1"
LONGEST_NAME = 100
LARGEST_FILE = 250_000  # bytes, also of a zip inside a zip
LARGEST_ZIP = 500_000_000
MOST_UNPACKED = 100_000_000  # from one zip, with the zips inside it
MOST_FILES = 20_000  # in a folder or a zip
LONGEST_LIST = 500 * MOST_FILES  # bytes of a zip's list of its files
LITTER = re.compile(r"(^|/)(__MACOSX/.*|\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$")
# Blackboard writes a receipt for each attempt, and names the attempt's files after it.
ATTACHED = re.compile(r"(.*?_attempt_\d{4}(?:-\d\d){5})_")
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError)
NOT_OURS = "It is not a file that “Save my answers” wrote, and holds no copy of its text."
DAMAGED = "It is damaged or cut short. Ask for the answers again."
# Numbers stay as they were written, since their digits count in marking.
DECODER = json.JSONDecoder(parse_int=str, parse_float=str)


class Answers(NamedTuple):
    file: str
    homework: str
    sheet: str
    code: str
    name: str
    number: str  # the student's, if they gave one
    saved: datetime | None  # by the student's own clock
    answers: list[list[str]]

    @property
    def when(self) -> str:
        return f"{self.saved:%Y-%m-%d %H:%M}" if self.saved else ""


class Unread(NamedTuple):
    file: str
    reason: str


Found: TypeAlias = Iterator[Answers | Unread]


def collect(paths: Sequence[Path], skip: Path) -> list[Answers | Unread]:
    """Each file once, however often it is named. In a folder, what is under `skip` is passed over."""
    files: dict[str, tuple[Path, str]] = {}
    for path in paths:
        inside = _files_in(path, skip) if path.is_dir() else [path]
        for file in inside:
            files.setdefault(os.path.realpath(file), (file, file.as_posix()))
    found = [x for file, name in files.values() for x in _from_disk(file, name)]
    receipts = {f"{match[1]}.txt" for x in found if (match := ATTACHED.match(x.file))}
    return [
        x._replace(file=_shown(x.file))
        for x in found
        if x != Unread(x.file, NOT_OURS) or x.file not in receipts
    ]


def _shown(name: str) -> str:
    return shortened(one_line(name), 200)


def _files_in(folder: Path, skip: Path) -> list[Path]:
    files: list[Path] = []
    unlisted: list[OSError] = []
    for root, folders, names in os.walk(folder, onerror=unlisted.append):
        links = [name for name in folders if Path(root, name).is_symlink()]
        folders[:] = [name for name in folders if Path(root, name).resolve() != skip]
        files += [Path(root, name) for name in names + links]
        if len(files) > MOST_FILES:
            raise CourseError(
                f"{folder} holds more than {MOST_FILES:,} files. Name a smaller folder."
            )
    files += [Path(error.filename) for error in unlisted]  # so that they are reported
    return sorted(file for file in files if not LITTER.search(file.as_posix()))


def _from_disk(path: Path, name: str) -> Found:
    try:
        if not path.is_file():
            yield Unread(name, "It is not a plain file, or a folder that can be opened.")
        elif not _is_zip(name):
            with path.open("rb") as file:
                yield from _parsed(name, file.read(LARGEST_FILE + 1))
        elif path.stat().st_size > LARGEST_ZIP:
            yield Unread(name, f"A zip may be at most {LARGEST_ZIP // 10**6} MB. Unpack it first.")
        else:
            with _ZipOnDisk(io.FileIO(path)) as file:
                yield from _Unpacker().unpack(file, name)
    except OSError as error:
        yield Unread(name, f"{error.strerror}.")


class _TooManyFiles(Exception):
    pass


class _ZipOnDisk(io.BufferedReader):
    """`zipfile` reads a zip's list of files in one piece, and would parse one of any length."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > LONGEST_LIST:
            raise _TooManyFiles
        return super().read(size)


class _Unpacker:
    """Reads one zip, and the students' own zips inside it, in memory and within the limits."""

    def __init__(self) -> None:
        self.bytes_left, self.files_left = MOST_UNPACKED, MOST_FILES

    def unpack(self, file: IO[bytes], name: str, inner: bool = False) -> Found:
        try:
            archive = zipfile.ZipFile(file)
        except _TooManyFiles:
            yield Unread(name, f"It lists more than {MOST_FILES:,} files, so none of it was read.")
            return
        except ZIP_FAULTS:
            yield Unread(name, "It is damaged, and cannot be opened as a zip.")
            return
        members = [
            x
            for x in archive.infolist()
            if x.filename[-1:] != "/" and not LITTER.search(x.filename)
        ]
        size = sum(x.file_size for x in members if x.file_size <= LARGEST_FILE)
        # One student's zip must not use up the room that the others need.
        most_bytes = min(self.bytes_left, LARGEST_FILE if inner else MOST_UNPACKED)
        most_files = min(self.files_left, 100 if inner else MOST_FILES)
        if size > most_bytes or len(members) > most_files:
            limits = f"{most_files:,} files or {most_bytes:,} bytes"
            yield Unread(name, f"It unpacks to more than {limits}, so none of it was read.")
            return
        if not members:
            yield Unread(name, "It is an empty zip.")
        self.bytes_left -= size
        self.files_left -= len(members)
        for member in sorted(members, key=lambda x: x.filename):
            yield from self._member(archive, member, f"{name}/{member.filename}", inner)

    def _member(
        self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, inner: bool
    ) -> Found:
        if member.file_size > LARGEST_FILE:
            yield _too_large(name)
        elif member.flag_bits & 1:
            yield Unread(name, "It is locked with a password.")
        elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # Python unpacks the other kinds whole, whatever size they claim.
            yield Unread(name, "It is compressed in an unusual way. Unpack it first.")
        elif inner and _is_zip(name):
            yield Unread(name, "It is a zip in a zip in a zip. Unpack it first.")
        else:
            try:
                with archive.open(member) as file:
                    data = file.read(LARGEST_FILE)
            except ZIP_FAULTS:
                yield Unread(name, "It is damaged, and cannot be unpacked.")
                return
            if _is_zip(name):
                yield from self.unpack(io.BytesIO(data), name, inner=True)
            else:
                yield from _parsed(name, data)


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _too_large(name: str) -> Unread:
    return Unread(name, f"It is over {LARGEST_FILE // 1000} KB, too large for a file of answers.")


def _parsed(name: str, data: bytes) -> Found:
    """The text that a sheet saved: as a file of its own, or each copy pasted into another."""
    if len(data) > LARGEST_FILE:
        yield _too_large(name)
        return
    try:
        fields = json.loads(data, parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        yield from _pasted(name, data)
    else:
        yield _answers(name, fields)


def _pasted(name: str, data: bytes) -> Found:
    try:
        copies = pasted.copies(decode(data, name)[0])
    except FileError:
        copies = []
    if not copies:
        yield Unread(name, _why_not(data))
    for copy in copies:
        try:
            yield _answers(name, DECODER.raw_decode(copy)[0])
        except (ValueError, RecursionError):
            yield Unread(name, DAMAGED)


def _why_not(data: bytes) -> str:
    if not data.strip():
        return "It is empty."
    if b'id="save"' in data:
        return "It is the sheet itself, which holds no answers. Ask for the file that it saves."
    return DAMAGED if FORMAT.encode() in data else NOT_OURS


def _answers(file: str, fields: Any) -> Answers | Unread:
    if not isinstance(fields, dict) or fields.get("format") != FORMAT or "version" not in fields:
        return Unread(file, NOT_OURS)
    if fields["version"] != VERSION:
        return Unread(file, "It was saved from the sheet of a newer bayes-course.")
    texts = {key: fields.get(key) for key in ("homework", "sheet", "code", "name")}
    texts["number"] = fields.get("number", "")
    for key, text in texts.items():
        if not isinstance(text, str):
            return Unread(file, f"It is damaged: its “{key}” is missing, or is not text.")
    answers = fields.get("answers")
    if not isinstance(answers, list) or not all(
        isinstance(boxes, list) and all(isinstance(x, str) for x in boxes) for boxes in answers
    ):
        return Unread(file, "It is damaged: its answers are missing, or are not lists of text.")
    homework, sheet, code, name, number = (
        shortened(one_line(str(text)), LONGEST_NAME) for text in texts.values()
    )
    answers = [list(map(html.unescape, boxes)) for boxes in answers]  # "p &gt; 1/9" is whole JSON
    return Answers(file, homework, sheet, code, name, number, _time(fields.get("saved")), answers)


def _time(text: Any) -> datetime | None:
    try:
        time = datetime.fromisoformat(text)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (TypeError, ValueError, OverflowError):
        return None
