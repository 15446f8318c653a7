"""A real editable install of a stand-in `lib`, in folders and locales where a .pth file fails."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MAIN = "def main():\n    print('found')\n"

pytestmark = pytest.mark.skipif(os.name == "nt", reason="uses POSIX paths and locales")


@pytest.fixture(scope="module", params=["with spaces", "Müller", "Álvaro"])
def course(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("editable") / request.param
    for name in ("pyproject.toml", "README.md", "LICENSE", "tools/editable.py"):
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    (folder / "lib/course").mkdir(parents=True)
    (folder / "lib/__init__.py").touch()
    (folder / "lib/course/cli.py").write_text(MAIN)
    (folder / "lib/course/__main__.py").write_text(MAIN + "main()\n")
    build = "from hatchling.build import build_editable; print(build_editable('.'))"
    wheel = subprocess.check_output([sys.executable, "-c", build], cwd=folder, text=True).strip()
    venv.create(folder / ".venv", symlinks=True)
    install = [sys.executable, "-m", "uv", "pip", "install", "--offline", "--no-cache", "--no-deps"]
    subprocess.run([*install, "--python", ".venv/bin/python", wheel], cwd=folder, check=True)
    return folder


@pytest.fixture(scope="module")
def cp1252(tmp_path_factory):
    """As on Windows: file names are Unicode, and a .pth file is read in the code page."""
    folder = tmp_path_factory.mktemp("locales")
    if not Path("/usr/share/i18n/charmaps").is_dir():
        pytest.skip("needs Debian's locales package, or its like")
    subprocess.run(["localedef", "-i", "C", "-f", "CP1252", folder / "xx.CP1252"], check=True)
    variables = {"LOCPATH": str(folder), "LC_ALL": "xx.CP1252", "PYTHONUTF8": "1"}
    ask = [sys.executable, "-c", "import locale; print(locale.getencoding())"]
    assert subprocess.check_output(ask, env=os.environ | variables, text=True) == "CP1252\n"
    return variables


def run(course, *command, **variables):
    environment = os.environ | {"PYTHONPATH": ""} | variables
    program = course / ".venv/bin" / command[0]
    done = subprocess.run(
        [program, *command[1:]], cwd=course.parent, env=environment, capture_output=True, text=True
    )
    return done.stdout + done.stderr


def test_lib_is_found_under_a_windows_code_page(course, cp1252):
    assert run(course, "python", "-P", "-m", "lib.course", **cp1252) == "found\n"
    assert run(course, "bayes-course", **cp1252) == "found\n"


def test_the_installer_sees_the_right_folder_under_a_code_page(course, cp1252):
    shutil.copy(ROOT / "start.py", course)
    uv = [sys.executable, "-m", "uv", "pip", "show", "--no-cache", "bayes-course", "--python"]
    ask = f"import start; assert start.succeeds(*{uv!a}, start.PYTHON)"
    environment = os.environ | cp1252 | {"PYTHONUTF8": "0"}
    subprocess.run([sys.executable, "-c", ask], cwd=course, env=environment, check=True)


def test_lib_is_found_when_no_pth_file_is_read(course):
    packages = str(next(course.rglob("site-packages")))
    assert run(course, "python", "-SP", "-m", "lib.course", PYTHONPATH=packages) == "found\n"


def test_an_editor_gets_a_pth_file_only_where_it_is_harmless(course):
    texts = [file.read_text() for file in course.rglob("*.pth")]
    assert texts == ([str(course)] if str(course).isascii() else [])


def test_a_course_that_has_gone_gets_a_sentence(course):
    (course / "lib").rename(course / "moved")
    said = run(course, "bayes-course")
    (course / "moved").rename(course / "lib")
    assert "If you moved it, install it again" in said
