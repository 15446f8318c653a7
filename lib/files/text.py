"""From a path to text: size limits, gzip, byte-order marks and encodings."""

import codecs
import gzip
import io
import re
import zlib
from pathlib import Path

MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]


class FileError(ValueError):
    """A file cannot be read. The message names the file, the place and the cause."""


def read_bytes(path: str | Path, max_mb: float) -> bytes:
    """The contents, unpacked if they are gzipped. No more than the limit is ever held."""
    name, limit = Path(path).name, int(max_mb * 1e6)
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise FileError(f"{str(path)!r} cannot be opened: {error.strerror}.") from None
    if data.startswith(b"\x1f\x8b") and len(data) <= limit:
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
        except (OSError, EOFError, zlib.error):
            raise FileError(f"{name} is gzipped, but damaged or cut short.") from None
    if len(data) > limit:
        raise FileError(
            f"{name} is larger than the limit of {max_mb:g} MB. To read it anyway, raise max_mb."
        )
    return data


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Text with plain newlines. Without a byte-order mark: UTF-16, UTF-8, or else Windows-1252."""
    tried = [encoding] if encoding else [kind for mark, kind in MARKS if data.startswith(mark)][:1]
    head = data[:2000]
    if not tried and head.count(0) > len(head) / 4:
        tried = ["utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"]
    for kind in tried or ["utf-8", "cp1252"]:
        try:
            text = data.decode(kind)
        except UnicodeError:
            continue
        except LookupError:
            raise FileError(f"{kind!r} is not the name of an encoding.") from None
        if "\0" not in text:
            return re.sub(r"\r+\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    raise FileError(
        f"{name} is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}. Save it as UTF-8."
    )
