"""Run Sphinx, with MyST-NB and the Furo theme, on copies of the notebooks."""

import io
import json
import re
import tempfile
from base64 import b64decode
from html import unescape
from itertools import count
from pathlib import Path
from typing import Any

import nbformat
from PIL import Image
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from lib.course import CourseError, originals
from lib.pictures.painter import FOOTER
from lib.widgets.card import NOT_LIVE
from lib.widgets.explorer import STILL_DPI
from lib.widgets.view import MAKE_LIVE

TITLE = "Bayesian decision theory"
INDEX = f"""\
# {TITLE}

This is the reading edition of the course. It shows each explorer as a still picture, and each
exercise with its hints and solution folded away. To move the sliders and have your answers
checked, open the notebooks.

```{{toctree}}
:maxdepth: 1

"""
STILL = re.compile(r'<img src="data:image/png;base64,([^"]*)" width="\d+" alt="([^"]*)">')
SETTINGS: dict[str, Any] = {
    "project": TITLE,
    "extensions": ["myst_nb", "lib.course.site.markup"],
    "nb_execution_mode": "off",
    "nb_merge_streams": True,
    "nb_render_markdown_format": "myst",
    "nb_render_text_lexer": "none",
    "myst_enable_extensions": ["dollarmath"],
    "myst_dmath_double_inline": True,
    "myst_heading_anchors": 3,
    "smartquotes": False,
    "pygments_style": "a11y-high-contrast-light",
    "html_theme": "furo",
    "html_title": TITLE,
    "html_static_path": [str(Path(__file__).with_name("static"))],
    "html_css_files": ["reading.css"],
    "html_math_renderer": "mathml",
    "html_copy_source": False,
    "html_use_index": False,
    "html_show_copyright": False,
    # Summaries are fetched, which a browser refuses to do for a page opened from a file.
    "html_show_search_summary": False,
}


def build(notebooks: list[Path]) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary).resolve()
        source, pages = root / "source", root / "pages"
        source.mkdir()
        for path in notebooks:
            copy_notebook(path, source)
        contents = "".join(f"{path.stem}\n" for path in notebooks)
        (source / "index.md").write_text(f"{INDEX}{contents}```\n", encoding="utf-8")
        run_sphinx(source, pages, root / "doctrees")
        return {
            path.relative_to(pages).as_posix(): path.read_bytes()
            for path in sorted(pages.rglob("*"))
            if path.is_file() and path.name != ".buildinfo" and path.suffix not in (".inv", ".map")
        }


def run_sphinx(source: Path, pages: Path, doctrees: Path) -> None:
    """Any warning, such as one about a broken link, stops the build."""
    (source / "conf.py").write_text(f"globals().update({SETTINGS!r})", encoding="utf-8")
    warnings = io.StringIO()
    with patch_docutils(source), docutils_namespace():
        Sphinx(source, source, pages, doctrees, "html", status=None, warning=warnings).build()
    if faults := warnings.getvalue().strip():
        raise CourseError(f"The reading edition could not be built.\n{faults}")


def copy_notebook(path: Path, source: Path) -> None:
    """Copy a notebook, turning each still into a figure with alt text and a caption."""
    notebook = nbformat.reads(originals.contents(path).decode(), as_version=4)
    names = (f"{path.stem}_{number}.png" for number in count(1))

    def figure(png: str, alt: str, footer: float = 0) -> str:
        name, picture = next(names), Image.open(io.BytesIO(b64decode(png)))
        height = picture.height - round(footer * STILL_DPI)
        picture.crop((0, 0, picture.width, height)).save(source / name)
        quoted = json.dumps(alt, ensure_ascii=False)
        return f"```{{image}} {name}\n:width: 100%\n:alt: {quoted}\n```"

    for cell in notebook.cells:
        if cell.metadata.get("jupyter", {}).get("source_hidden"):  # its first line is its label
            label = cell.source.partition("\n")[0].removeprefix("# ")
            cell.metadata.tags = [*cell.metadata.get("tags", []), "hide-input"]
            cell.metadata.mystnb = {"code_prompt_show": label, "code_prompt_hide": label}
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        data = output.get("data", {})
        if "image/png" in data:
            summary = data.get("text/plain", "")
            alt = output.metadata.get("image/png", {}).get("alt", summary)
            shown = figure(data["image/png"], alt, FOOTER)
            output.data = {"text/markdown": f"{shown}\n\n{literal(summary)}"}
        elif pair := STILL.findall(data.get("text/html", "")):
            covered, shown = (figure(png, unescape(alt)) for png, alt in pair)
            fold = f"{shown}\n\n{literal(unescape(pair[1][1]))}"
            output.data = {
                "text/markdown": f"{covered}\n\n<details><summary>Reveal</summary>\n\n{fold}\n\n</details>"
            }
        elif "text/markdown" in data:  # Jupyter's menus are not here
            data["text/markdown"] = data["text/markdown"].removesuffix(NOT_LIVE)
        elif "text/plain" in data:
            data["text/plain"] = data["text/plain"].replace(MAKE_LIVE, "open the notebook")
    nbformat.write(notebook, source / path.name)


def literal(text: str) -> str:
    """One line of Markdown in which no punctuation has a meaning."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.split()))
