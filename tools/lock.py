"""Rewrite requirements.lock from pyproject.toml, then check that every platform has wheels.

Run with the course's Python. Arguments go to `uv pip compile`, for example `--upgrade`.
"""

import itertools
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LOCK = ROOT / "requirements.lock"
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


def write_lock(arguments: list[str]) -> None:
    command = [*UV, "compile", "pyproject.toml", "--extra=dev", "--constraint=-", "--universal"]
    command += ["--python-version=3.11", "--no-annotate", "--no-header", "-o", str(LOCK)]
    subprocess.run([*command, *arguments], input=CONSTRAINTS, text=True, cwd=ROOT, check=True)


def has_wheels(platform: str, python: str) -> bool:
    with tempfile.TemporaryDirectory() as empty:
        command = [*UV, "install", "--dry-run", "--only-binary=:all:", "-r", str(LOCK)]
        command += [f"--python-platform={platform}", f"--python-version={python}"]
        command += ["--target", empty, "--python", sys.executable]
        environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": "13.0"}
        return subprocess.run(command, env=environment).returncode == 0


def main() -> None:
    write_lock(sys.argv[1:])
    targets = list(itertools.product(PLATFORMS, PYTHONS))
    lacking = [target for target in targets if not has_wheels(*target)]
    if lacking:
        sys.exit(f"Wheels are missing for {lacking}. Add a cap to CONSTRAINTS.")
    print(f"The lock has wheels for all {len(targets)} pairs of platform and Python.")


if __name__ == "__main__":
    main()
