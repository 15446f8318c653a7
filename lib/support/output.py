"""Writing a command's files into a folder without overwriting anything."""

from collections.abc import Mapping
from pathlib import Path

from lib.support.errors import CourseError


def write_new(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write all the files, or none if one would replace a different file."""
    taken = {name for name in files if (folder / name).exists() or (folder / name).is_symlink()}
    for name in sorted(taken):
        if not (folder / name).is_file() or (folder / name).read_bytes() != files[name]:
            raise CourseError(
                f"{folder / name} is already there and differs, so nothing was written. "
                "Choose another folder with --out."
            )
    for name in files.keys() - taken:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("xb") as file:
            file.write(files[name])
