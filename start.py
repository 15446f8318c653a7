"""Set the course up in .venv, if need be, and start it.

    python3 start.py          open the course (other arguments go to `bayes-course`)
    python3 start.py test     run the tests (other arguments go to pytest)

Standard library only, in syntax that Python 3.6 can read, so that an old Python gets a sentence
and not a SyntaxError.
"""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import IO

ROOT = Path(__file__).resolve().parent
LOCK = ROOT / "requirements.lock"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "bayes-course.stamp"
UNFINISHED = "unfinished"
OLDEST_PYTHON = (3, 11)


class SetupError(Exception):
    """A failure that the student is told about in a sentence."""


def succeeds(*command: object, quiet: bool = False) -> bool:
    output = subprocess.DEVNULL if quiet else None
    words = [str(word) for word in command]
    try:
        return subprocess.call(words, cwd=str(ROOT), stdout=output, stderr=output) == 0
    except OSError:
        return False


def fingerprint() -> str:
    """Changes when the install is out of date: new versions, or a folder that has moved."""
    recipe = LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    return hashlib.sha256(recipe).hexdigest()


def stamp() -> str:
    return STAMP.read_text(errors="replace") if STAMP.exists() else ""


def python_works() -> bool:
    return succeeds(
        PYTHON, "-c", f"import sys; assert sys.version_info >= {OLDEST_PYTHON}", quiet=True
    )


def make_venv() -> None:
    """Leave a working .venv. One that works is kept, with whatever the student added to it."""
    if stamp() != UNFINISHED and python_works():
        return
    if VENV.exists() and any(VENV.iterdir()):
        if not STAMP.exists():
            raise SetupError(
                f"{VENV} was not made by this course and has no working Python 3.11 or newer. "
                "Rename or delete it, then start again."
            )
        STAMP.write_text(UNFINISHED)
        for entry in VENV.iterdir():  # the stamp stays, in case this too is interrupted
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry)
            elif entry != STAMP:
                entry.unlink()
    VENV.mkdir(exist_ok=True)
    STAMP.write_text(UNFINISHED)
    if not succeeds(sys.executable, "-m", "venv", "--without-pip", VENV):
        raise SetupError(f"Python could not make an environment in {VENV}.")


def find_pip() -> "list[object]":
    """The command that runs pip for .venv. Debian's Python may lack ensurepip, yet have pip."""
    if succeeds(PYTHON, "-m", "ensurepip", quiet=True):
        return [PYTHON, "-m", "pip"]
    outside = [sys.executable, "-m", "pip", "--python", PYTHON]  # type: list[object]
    if succeeds(*outside, "--version", quiet=True):
        return outside
    raise SetupError(
        "This Python came without its installer, pip. On Debian or Ubuntu, run "
        "'sudo apt install python3-venv', then start again."
    )


def install() -> None:
    began = time.time()
    print("Setting the course up. This needs the network, once.", flush=True)
    print("[1/3] Making a private Python environment in .venv", flush=True)
    make_venv()
    pip = [*find_pip(), "install", "--disable-pip-version-check"]
    offline = SetupError(
        "The packages could not be installed; the lines above give the cause. Check your "
        "network connection and free disk space, then run the same command again."
    )

    print("[2/3] Fetching the installer, uv", flush=True)
    if not succeeds(*pip, "--quiet", *re.findall(r"^uv==\S+", LOCK.read_text(), re.MULTILINE)):
        raise offline

    print("[3/3] Installing JupyterLab and the course", flush=True)
    uv = [PYTHON, "-m", "uv", "pip", "install", "--python", PYTHON]
    if sys.dont_write_bytecode:  # or every start would compile every library again
        uv.append("--compile-bytecode")
    course = ["--no-deps", "--no-build-isolation", "--editable", "."]
    if not (succeeds(*uv, "-r", LOCK.name) and succeeds(*uv, *course)):
        # uv does not read pip's settings, which is where a campus mirror is usually named.
        print("uv failed, so pip takes over. It is slower.", flush=True)
        if not (succeeds(*pip, "-r", LOCK.name) and succeeds(*pip, *course)):
            raise offline
    STAMP.write_text(fingerprint())
    print(f"Ready after {time.time() - began:.0f} s.", flush=True)


def take_turn(file: IO[str]) -> None:
    """Lock the file until it is closed, so that two starts never install at once."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        raise SetupError("Another window is setting the course up. Let it finish.") from None
    except OSError:
        pass  # some network drives have no locks


def hand_over(arguments: "list[str]") -> int:
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        command = ["-m", "pytest", "--numprocesses=2", "--dist=loadfile", *arguments[1:]]
    else:
        # -P keeps a folder named lib, in the current one, from hiding the course's.
        command = ["-P", "-m", "lib.course", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), *command])
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is meant for the child
    return subprocess.call([str(PYTHON), *command])


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            f"The course needs Python 3.11 or newer, and this is {sys.version.split()[0]}. "
            "Install a newer one from python.org, then start again."
        )
    try:
        if stamp() != fingerprint() or not python_works():
            with (ROOT / ".venv.lock").open("w") as turn:
                take_turn(turn)
                install()
    except SetupError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"The course could not be set up in {ROOT}: {error}.")
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command again to finish setting up.")
    return hand_over(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
