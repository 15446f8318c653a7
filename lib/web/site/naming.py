"""Names that change with their contents, so that no cache can give a page another build's files."""

import hashlib
import re
from collections.abc import Mapping


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def with_folder_named(files: Mapping[str, bytes], folder: str) -> dict[str, bytes]:
    """One name for all that the folder holds, since its scripts import one another by theirs."""
    inside = sorted(name for name in files if name.startswith(f"{folder}/"))
    named = f"{folder}-{digest(repr([(x, digest(files[x])) for x in inside]).encode())}"
    address = re.compile(rf'((?:href|src)="(?:\.\./)*){folder}/'.encode())
    return {
        named + name.removeprefix(folder) if name in inside else name: (
            address.sub(rf"\1{named}/".encode(), data) if name.endswith(".html") else data
        )
        for name, data in files.items()
    }
