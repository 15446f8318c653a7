"""Rewrite the locks from pyproject.toml, then check that every platform has wheels.

requirements.lock holds what a student needs, and each later lock only what it adds to those before.
Run with the course's Python. Arguments go to `uv pip compile`, for example `--upgrade`.
"""

import itertools
import os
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
UV = [sys.executable, "-m", "uv", "--quiet", "pip"]
PLATFORMS = [
    "x86_64-pc-windows-msvc",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
]
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
# Later releases, or their dependencies, have no wheel for Intel Macs.
CONSTRAINTS = "argon2-cffi-bindings<26\nnbconvert<7.18"


def resolve(preferred: list[str], arguments: list[str]) -> list[str]:
    """The lines of a lock, which keeps the preferred versions wherever they fit."""
    with tempfile.TemporaryDirectory() as scratch:
        lock = Path(scratch, "lock.txt")
        lock.write_text("\n".join(preferred))
        command = [*UV, "compile", "pyproject.toml", "--group=start", "--constraint=-"]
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


def has_wheels(platform: str, python: str) -> bool:
    with tempfile.TemporaryDirectory() as empty:
        command = [*UV, "install", "--dry-run", "--only-binary=:all:"]
        command += [f"--requirements={lock}" for lock in LOCKS]
        command += [f"--python-platform={platform}", f"--python-version={python}"]
        command += ["--target", empty, "--python", sys.executable]
        environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": "13.0"}
        return subprocess.run(command, env=environment).returncode == 0


def main() -> None:
    write_locks(sys.argv[1:])
    targets = list(itertools.product(PLATFORMS, PYTHONS))
    lacking = [target for target in targets if not has_wheels(*target)]
    if lacking:
        sys.exit(f"Wheels are missing for {lacking}. Add a cap to CONSTRAINTS.")
    print(f"The locks have wheels for all {len(targets)} pairs of platform and Python.")


if __name__ == "__main__":
    main()
