"""An example JupyterHub configuration for a class. See jupyterhub.md."""

import sys
from pathlib import Path
from typing import Any

c: Any = get_config()  # type: ignore[name-defined]  # noqa: F821

# Students log in with the passwords of their system accounts. Nobody else is let in.
c.JupyterHub.authenticator_class = "pam"
c.Authenticator.allowed_users = {"student1", "student2", "student3"}
c.Authenticator.allow_existing_users = False  # so that taking a name off the list shuts it out

# Plain HTTP, so for this machine only. To serve a network, use the three lines below it instead.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
# c.JupyterHub.bind_url = "https://:443"
# c.JupyterHub.ssl_cert = "/etc/jupyterhub/fullchain.pem"
# c.JupyterHub.ssl_key = "/etc/jupyterhub/privkey.pem"

# Each server runs as its student, on the hub's own Python.
c.JupyterHub.spawner_class = "localprocess"
c.Spawner.cmd = [sys.executable, "-P", "-m", "lib.course.hub"]
c.Spawner.environment = {
    "PATH": f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin",
    "OMP_NUM_THREADS": "1",  # a class shares the cores
    "OPENBLAS_NUM_THREADS": "1",
}
c.Spawner.http_timeout = 120  # seconds: a whole class may log in at once
