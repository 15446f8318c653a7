"""Finding the files that a class handed in, in folders and zips, within limits on their size."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from lib.homework.answer_file import LARGEST_FILE, AnswerFile, Found, UnreadFile, parsed, too_large
from lib.homework.text import one_line
from lib.numerals import shortened
from lib.support.errors import CourseError

LARGEST_ZIP = 500_000_000
MOST_UNPACKED = 100_000_000  # from one zip, with the zips inside it
MOST_FILES = 20_000  # in a folder or a zip
LONGEST_LIST = 500 * MOST_FILES  # bytes of a zip's list of its files
LITTER = re.compile(r"(^|/)(__MACOSX/.*|\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$")
# Blackboard writes a receipt for each attempt, and names the attempt's files after it.
ATTACHED = re.compile(r"(.*?_attempt_\d{4}(?:-\d\d){5})_")
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError)


def collect(paths: Sequence[Path], skip: Path) -> list[AnswerFile | UnreadFile]:
    """Each file once, however often it is named. In a folder, what is under `skip` is passed over."""
    files: dict[str, Path] = {}
    for path in paths:
        for file in _files_in(path, skip) if path.is_dir() else [path]:
            files.setdefault(os.path.realpath(file), file)
    found = [x for file in files.values() for x in _from_disk(file)]
    receipts = {f"{match[1]}.txt" for x in found if (match := ATTACHED.match(x.path))}
    return [
        x._replace(path=shortened(one_line(x.path), 200))
        for x in found
        if not (isinstance(x, UnreadFile) and x.unrelated and x.path in receipts)
    ]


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


def _from_disk(path: Path) -> Found:
    name = path.as_posix()
    try:
        if not path.is_file():
            yield UnreadFile(name, "It is not a plain file, or a folder that can be opened.")
        elif not _is_zip(name):
            with path.open("rb") as file:
                yield from parsed(name, file.read(LARGEST_FILE + 1))
        elif path.stat().st_size > LARGEST_ZIP:
            yield UnreadFile(
                name, f"A zip may be at most {LARGEST_ZIP // 10**6} MB. Unpack it first."
            )
        else:
            with _ZipOnDisk(io.FileIO(path)) as file:
                yield from _Unpacker().unpack(file, name)
    except OSError as error:
        yield UnreadFile(name, f"{error.strerror}.")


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
            yield UnreadFile(
                name, f"It lists more than {MOST_FILES:,} files, so none of it was read."
            )
            return
        except ZIP_FAULTS:
            yield UnreadFile(name, "It is damaged, and cannot be opened as a zip.")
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
            yield UnreadFile(name, f"It unpacks to more than {limits}, so none of it was read.")
            return
        if not members:
            yield UnreadFile(name, "It is an empty zip.")
        self.bytes_left -= size
        self.files_left -= len(members)
        for member in sorted(members, key=lambda x: x.filename):
            yield from self._member(archive, member, f"{name}/{member.filename}", inner)

    def _member(
        self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, inner: bool
    ) -> Found:
        if member.file_size > LARGEST_FILE:
            yield too_large(name)
        elif member.flag_bits & 1:
            yield UnreadFile(name, "It is locked with a password.")
        elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # Python unpacks the other kinds whole, whatever size they claim.
            yield UnreadFile(name, "It is compressed in an unusual way. Unpack it first.")
        elif inner and _is_zip(name):
            yield UnreadFile(name, "It is a zip in a zip in a zip. Unpack it first.")
        else:
            try:
                with archive.open(member) as file:
                    data = file.read(LARGEST_FILE)
            except ZIP_FAULTS:
                yield UnreadFile(name, "It is damaged, and cannot be unpacked.")
                return
            if _is_zip(name):
                yield from self.unpack(io.BytesIO(data), name, inner=True)
            else:
                yield from parsed(name, data)


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")
