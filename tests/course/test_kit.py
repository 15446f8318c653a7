"""The lecturer's `figures` command."""

import pytest
from click.testing import CliRunner

from lib.course.cli import main


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.mark.parametrize(
    ("kind", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF"), ("png", b"\x89PNG")]
)
def test_figures(tmp_path, kind, start):
    assert run("figures", "00", "--format", kind, "--out", tmp_path).exit_code == 0
    assert [path.read_bytes()[: len(start)] for path in tmp_path.glob(f"00_umbrella.{kind}")] == [
        start
    ]
