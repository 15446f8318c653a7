"""From a path or an upload to text: size limits, gzip, byte-order marks and encodings."""

import codecs
import gzip
import io
import re
import zlib
from pathlib import Path
from typing import NamedTuple, TypeAlias

MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
CODE_PAGES = [
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "cp1255",
    "cp1256",
    "cp1257",
    "cp932",
    "gb18030",
    "cp949",
    "cp950",
    "mac_roman",
]
# What other code pages turn into when they are read as Western: runs of accents, or signs in words.
GARBLED = re.compile(
    r"[\xc0-\xff]{4}|[^\x00-\x7f]{5}|[A-Za-z][¹³¿£¥¯¼¾±¶ƒ†‡ˆ‰‹›˜ŽŸ¨¸][A-Za-z]|[a-z][³¹]\b(?<!m³)|[a-z]{2}[ŽŠŒ]"
)


class FileError(ValueError):
    """A file cannot be read. The message names the file, the place and the cause."""


class Upload(NamedTuple):
    """A file that is in memory. Any reader takes one in place of a path."""

    name: str
    data: bytes


Source: TypeAlias = str | Path | Upload


def name_of(source: Source) -> str:
    return source.name if isinstance(source, Upload) else Path(source).name


def read_bytes(source: Source, max_mb: float) -> bytes:
    """The contents, unpacked if they are gzipped. No more than the limit is ever read."""
    name, limit = name_of(source), int(max_mb * 1e6)
    try:
        with (
            io.BytesIO(source.data)
            if isinstance(source, Upload)
            else Path(source).expanduser().open("rb") as file
        ):
            data = file.read(limit + 1)
    except OSError as error:
        raise FileError(f"{str(source)!r} cannot be opened: {error.strerror}.") from None
    if data.startswith(b"\x1f\x8b") and len(data) <= limit:
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
        except (OSError, EOFError, zlib.error):
            raise FileError(f"{name} is gzipped, but damaged or cut short.") from None
    if len(data) > limit:
        raise too_large(name, max_mb)
    return data


def too_large(name: str, max_mb: float) -> FileError:
    return FileError(
        f"{name} is larger than the limit of {max_mb:g} MB. To read it anyway, raise max_mb."
    )


def decode(data: bytes, name: str, encoding: str | None = None) -> tuple[str, str]:
    """The text, with plain newlines, and the encoding that it was in."""
    encoding = encoding or _encoding_of(data, name)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise FileError(f"{name} is not text in {encoding}. Save it again as UTF-8.") from None
    except LookupError:
        raise FileError(f"{encoding!r} is not the name of an encoding.") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise FileError(
            f"{name}, line {line}: there is a NUL character, so this is not plain text."
        )
    text = text.replace("\ufeff", "").rstrip("\x1a")
    return (re.sub(r"\r+\n|\r", "\n", text) if "\r" in text else text), encoding


def _encoding_of(data: bytes, name: str) -> str:
    for mark, kind in MARKS:
        if data.startswith(mark):
            return kind
    head = data[:2000]
    if head.count(0) > len(head) / 8:
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    as_utf8 = data.decode("utf-8", "replace")
    if "\ufffd" not in as_utf8 or "\ufffd".encode() in data:
        return "utf-8"
    if len(re.findall("[^\0-\x7f\ufffd]", as_utf8[:1_000_000])) > as_utf8.count("\ufffd"):
        line = as_utf8.count("\n", 0, as_utf8.index("\ufffd")) + 1
        raise FileError(
            f"{name}, line {line}: the file is in UTF-8 but for this line. Save it again as UTF-8."
        )
    western = data.decode("cp1252", "replace")
    if "\ufffd" not in western and not GARBLED.search(western):
        return "cp1252"

    from charset_normalizer import from_bytes

    words = b" ".join(re.findall(rb"[\x40-\xff]*[\x80-\xff][\x40-\xff]*", data[:1_000_000]))
    guess = from_bytes(words, cp_isolation=["cp1252", *CODE_PAGES]).best()
    if guess is None or guess.coherence < 0.3:
        hint = guess.encoding if guess else "cp1252"
        raise FileError(
            f"{name} is not in UTF-8, and its encoding is unclear. Save it as UTF-8, or name the "
            f'encoding, perhaps encoding="{hint}".'
        )
    return guess.encoding
