"""Readers for your own files. `docs/files.md` gives the formats and limits."""

from lib.files.bif_reader import read_bif
from lib.files.bif_writer import write_bif
from lib.files.text import FileError

__all__ = ["FileError", "read_bif", "write_bif"]
