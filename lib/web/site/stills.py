"""A notebook's stored outputs as the site shows them: figures with alt text, and no advice on Jupyter."""

import io
import json
import re
from base64 import b64decode, b64encode
from html import unescape
from pathlib import Path
from typing import Any

from PIL import Image

from lib.cards.card import NOT_LIVE
from lib.lectures.votes import with_mathml
from lib.pictures.painter import FOOTER
from lib.web.site.naming import digest
from lib.widgets.explorer import STILL_DPI
from lib.widgets.view import MAKE_LIVE

STILL = re.compile(r'<img src="data:image/png;base64,([^"]*)" width="\d+" alt="([^"]*)">')


def without_footer(png: str) -> str:
    picture, cropped = Image.open(io.BytesIO(b64decode(png))), io.BytesIO()
    height = picture.height - round(FOOTER * STILL_DPI)
    picture.crop((0, 0, picture.width, height)).save(cropped, "png")
    return b64encode(cropped.getvalue()).decode()


def restate(output: Any, folder: Path, advice: str) -> None:
    """Rewrite an output in place. Its pictures go into `folder`."""

    def figure(png: str, alt: str) -> str:
        (file := folder / f"{digest(png.encode())}.png").write_bytes(b64decode(png))
        quoted = json.dumps(alt, ensure_ascii=False)
        return f"```{{image}} {file.name}\n:width: 100%\n:alt: {quoted}\n```"

    data = output.get("data", {})
    if "text/html" in data:
        data["text/html"] = with_mathml(data["text/html"])
    if "image/png" in data:
        summary = data.get("text/plain", "")
        alt = output.metadata.get("image/png", {}).get("alt", summary)
        shown = figure(without_footer(data["image/png"]), alt)
        output.data = {"text/markdown": f"{shown}\n\n{literal(summary)}"}
    elif pair := STILL.findall(data.get("text/html", "")):
        covered, shown = (figure(png, unescape(alt)) for png, alt in pair)
        fold = f"<details><summary>Reveal</summary>\n\n{shown}\n\n{literal(unescape(pair[1][1]))}"
        output.data = {"text/markdown": f"{covered}\n\n{fold}\n\n</details>"}
    elif "text/markdown" in data:
        data["text/markdown"] = (
            data["text/markdown"].removesuffix(NOT_LIVE).replace(MAKE_LIVE, advice)
        )
    elif MAKE_LIVE in data.get("text/plain", ""):
        output.data = {"text/markdown": literal(data["text/plain"].replace(MAKE_LIVE, advice))}


def literal(text: str) -> str:
    """One line of Markdown in which no punctuation has a meaning."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.split()))
