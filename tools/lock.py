"""Rewrite the locks from pyproject.toml, then check that every platform has wheels.

requirements.lock holds what a student needs, and each later lock only what it adds to those before.
Run with the course's Python. Arguments go to `uv pip compile`, for example `--upgrade`.
"""

import itertools
import json
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LOCKS = {
    ROOT / "requirements.lock": [],
    ROOT / "requirements-site.lock": ["--extra=site"],
    ROOT / "requirements-dev.lock": ["--extra=dev"],
}
UV = [sys.executable, "-m", "uv", "--quiet"]
PLATFORMS = [
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
]
LAUNCHER = runpy.run_path(str(ROOT / "start.py"))
PYTHONS = [f"3.{n}" for n in range(LAUNCHER["OLDEST_PYTHON"][1], LAUNCHER["NEWEST_PYTHON"][1] + 1)]
# No release has this wheel, and Jupyter needs the package. docs/troubleshooting.md says so.
NEVER_BUILT = {("pyyaml", "aarch64-pc-windows-msvc", "3.11")}
# Later releases, or their dependencies, have no wheel for Intel Macs.
CONSTRAINTS = "argon2-cffi-bindings<26\nnbconvert<7.18"


def resolve(preferred: list[str], arguments: list[str]) -> list[str]:
    """The lines of a lock, which keeps the preferred versions wherever they fit."""
    with tempfile.TemporaryDirectory() as scratch:
        lock = Path(scratch, "lock.txt")
        lock.write_text("\n".join(preferred))
        command = [*UV, "pip", "compile", "pyproject.toml", "--group=start", "--constraint=-"]
        command += ["--universal", "--python-version=3.11", "--no-annotate", "--no-header"]
        command += ["-o", str(lock), *arguments]
        subprocess.run(command, input=CONSTRAINTS, text=True, cwd=ROOT, check=True)
        return lock.read_text().splitlines()


def write_locks(arguments: list[str]) -> None:
    locked = [line for lock in LOCKS for line in lock.read_text().splitlines()]
    everything = resolve(locked, ["--extra=dev", *arguments])
    written: list[str] = []
    for lock, extra in LOCKS.items():
        added = [line for line in resolve(everything, extra) if line not in written]
        lock.write_text("".join(f"{line}\n" for line in added))
        written += added


def without_wheels(pins: list[str], platform: str, python: str) -> list[str]:
    """uv stops at the first pin that has no wheel, so the list is halved to find them all."""
    with tempfile.TemporaryDirectory() as empty:
        command = [*UV, "pip", "install", "--dry-run", "--no-deps", "--only-binary=:all:", "-r-"]
        command += [f"--python-platform={platform}", f"--python-version={python}"]
        command += ["--target", empty, "--python", sys.executable]
        environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": "13.0"}
        tried = subprocess.run(
            command, input="\n".join(pins), text=True, env=environment, capture_output=True
        )
    if tried.returncode == 0:
        return []
    if tried.returncode != 1:  # uv could not ask, as when there is no network
        sys.exit(tried.stderr)
    if len(pins) == 1:
        return [pins[0].split()[0]]
    halves = pins[: len(pins) // 2], pins[len(pins) // 2 :]
    return [pin for half in halves for pin in without_wheels(half, platform, python)]


def check_wheels() -> None:
    pins = [line for lock in LOCKS for line in lock.read_text().splitlines()]
    missing = [
        f"{pin} has no wheel for Python {python} on {platform}.\n"
        for platform, python in itertools.product(PLATFORMS, PYTHONS)
        for pin in without_wheels(pins, platform, python)
        if (pin.split("==")[0], platform, python) not in NEVER_BUILT
    ]
    if missing:
        sys.exit("".join(missing) + "Upgrade or replace the package, or cap it in CONSTRAINTS.")


def check_newest_python() -> None:
    """uv carries a list of Python's releases, so an upgrade of uv brings news of the next."""
    command = [*UV, "python", "list", "--only-downloads", "--offline", "--output-format=json"]
    newest = max(
        python["version_parts"]["minor"]
        for python in json.loads(subprocess.check_output(command))
        if python["version"].replace(".", "").isdigit()  # not a preview
    )
    if newest > LAUNCHER["NEWEST_PYTHON"][1]:
        sys.exit(f"Python 3.{newest} is out. Raise NEWEST_PYTHON in start.py, and run this again.")


def main() -> None:
    write_locks(sys.argv[1:])
    check_wheels()
    check_newest_python()
    print(f"The locks have wheels for Python {PYTHONS[0]} to {PYTHONS[-1]} on every platform,")
    for name, platform, python in sorted(NEVER_BUILT):
        print(f"except {name} for {python} on {platform}.")


if __name__ == "__main__":
    main()
