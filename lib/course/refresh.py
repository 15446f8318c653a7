"""Running a notebook again and storing its outputs, so that the same results give the same bytes."""

import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from lib.course.contents import read
from lib.course.launch import jupyter_environment
from lib.course.stills import keep_stills
from lib.progress.record import FOLDER_VARIABLE
from lib.support.atomic import write_if_changed
from lib.support.errors import CourseError
from lib.support.originals import KERNEL, LANGUAGE
from lib.widgets.stills import FAILED


def refresh_notebook(path: Path) -> bool:
    """Returns whether the file changed. A notebook that fails is left as it was."""
    notebook = read(path)
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(path.parent)}},
        extra_arguments=["--log-level=ERROR"],
    )
    with (
        tempfile.TemporaryDirectory() as no_progress,
        patch.dict(os.environ, {**jupyter_environment(), FOLDER_VARIABLE: no_progress}),
    ):
        try:
            client.execute()
        except CellExecutionError as error:
            raise _failed(path, str(error)) from None
    if report := next(_shown_failures(notebook), None):
        raise _failed(path, report)
    keep_stills(notebook)
    notebook.metadata.update(kernelspec=KERNEL, language_info=LANGUAGE)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
    return write_if_changed(path, (nbformat.writes(notebook) + "\n").encode())


def _shown_failures(notebook: nbformat.NotebookNode) -> Iterator[str]:
    """What fails while a result is being shown does not stop its cell."""
    for cell in notebook.cells:
        is_meant = "raises-exception" in cell.metadata.get("tags", [])
        for output in [] if is_meant else cell.get("outputs", []):
            if output.output_type == "error":
                yield "\n".join([cell.source, *output.traceback])
            elif output.get("metadata", {}).get(FAILED):
                yield f"{cell.source}\n{output.data['text/plain']}"


def _failed(path: Path, report: str) -> CourseError:
    plain = re.sub(r"\x1b\[[0-9;]*m", "", report)
    return CourseError(f"{path.name} failed, and was left as it was.\n{plain}")
