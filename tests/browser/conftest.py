import os

import pytest

from tools import lab


@pytest.fixture(scope="session", autouse=True)
def own_ports(worker_id):
    """Jupyter finds a free port some time before it takes it, so two workers could choose the same."""
    worker = 0 if worker_id == "master" else int(worker_id.removeprefix("gw"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PORT", str(9300 + 300 * worker))
        yield


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The course, for a user whose own Jupyter settings and kernel are all wrong for it."""
    home = tmp_path_factory.mktemp("student")
    (home / "config").mkdir()
    (home / "config" / "jupyter_server_config.py").write_text("c.IdentityProvider.token = ''\n")
    kernel = home / "data" / "kernels" / "python3"
    kernel.mkdir(parents=True)
    (kernel / "kernel.json").write_text(
        '{"argv": ["false"], "display_name": "", "language": "python"}'
    )
    with lab.serve(home) as running:
        yield running


@pytest.fixture
def page(request):
    """At 1280×720, unless a test gives other options as an indirect parameter."""
    if lab.find_chromium() is None:
        reason = "Chromium is not on PATH. Install it, or set CHROMIUM to its path."
        (pytest.fail if os.environ.get("REQUIRE_CHROMIUM") else pytest.skip)(reason)
    with lab.browse(**getattr(request, "param", {})) as opened:
        errors = []
        opened.on(
            "pageerror", lambda error: errors.append(error) if "blob:" in error.stack else None
        )
        yield opened
        assert errors == []
