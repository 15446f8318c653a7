"""Turning live widgets into stills when a notebook is stored."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop widget views and state, in place. With no kernel they would show only an error."""
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def pre_save_hook(model: dict[str, Any], **_: Any) -> None:
    """For Jupyter's `ContentsManager.pre_save_hook`."""
    if model.get("type") == "notebook" and isinstance(model.get("content"), dict):
        keep_stills(model["content"])
