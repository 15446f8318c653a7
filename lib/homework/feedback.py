"""A page for each student: their marks, each mistake explained, and the worked solutions."""

import sys
import unicodedata
from html import escape

from lib.homework.pages import asked, document, markdown, theirs
from lib.homework.papers import MarkedBox, MarkedQuestion, Paper
from lib.homework.results import Results
from lib.numerals import counted, plain
from lib.support.chapters import taught

LONGEST_FILE_NAME = 40


def page_names(papers: list[Paper]) -> list[str]:
    """Such as feedback/007_Name.html: of letters and digits only, and distinct in any case."""
    names: dict[str, str] = {}
    for paper in papers:
        name = stem = f"{paper.sheet.number:03}_{_file_words(paper.name)}".removesuffix("_")
        copy = 1
        while name.upper().casefold() in names:
            copy += 1
            name = f"{stem}-{copy}"
        names[name.upper().casefold()] = f"feedback/{name}.html"
    return list(names.values())


def _file_words(name: str) -> str:
    letters = "".join(x if unicodedata.category(x)[0] in "LMN" else " " for x in name)
    encoding = sys.getfilesystemencoding()
    return "_".join(letters.encode(encoding, "ignore").decode(encoding).split())[:LONGEST_FILE_NAME]


def feedback_pages(results: Results) -> dict[str, bytes]:
    notebooks = taught()
    pages = (_page(results.title, paper, notebooks) for paper in results.papers)
    return dict(zip(page_names(results.papers), pages, strict=True))


def _page(title: str, paper: Paper, notebooks: dict[str, str]) -> bytes:
    score = f"<b>{plain(paper.total)} out of {paper.sheet.out_of}</b>"
    if paper.undecided:
        score += f" so far. Your lecturer will decide on {counted(paper.undecided, 'more answer')}"
    head = (
        f"<h1>{escape(title)}, sheet {paper.sheet.number}</h1><p>{theirs(paper.who)}: {score}.</p>"
    )
    body = "\n".join(_section(x, paper, notebooks) for x in paper.questions)
    return document(f"{title}: feedback for {paper.name}", head + body)


def _section(marked: MarkedQuestion, paper: Paper, notebooks: dict[str, str]) -> str:
    rows = "".join(map(_row, marked.boxes))
    return (
        f'<section><span class="paper tag">Sheet {paper.sheet.number}</span>'
        f'{asked(marked.number, marked.question)}<table class="list marked"><thead><tr><th>Asked for</th>'
        f"<th>Your answer</th><th>Right answer</th></tr></thead><tbody>{rows}</tbody></table>"
        f"{_explained(marked, notebooks)}</section>"
    )


def _row(box: MarkedBox) -> str:
    if box.status != "unclear":
        words = {"right": "✓ Right", "wrong": "✗ Wrong", "not tried": "Not answered"}[box.status]
    elif box.mark is None:
        words = "? To be decided"
    else:
        words = f"Your lecturer gave {plain(box.mark)} of 1"
    typed = f"{theirs(box.typed)}<br>" if box.typed else ""
    verdict = f'<span class="{box.status.replace(" ", "-")}">{words}</span>'
    label, right = escape(box.part.label), escape(box.part.answer)
    return f"<tr><td>{label}</td><td>{typed}{verdict}</td><td>{right}</td></tr>"


def _explained(marked: MarkedQuestion, notebooks: dict[str, str]) -> str:
    problem = marked.question.problem
    if marked.marks == len(marked.boxes):
        return f'<p class="quiet">{escape(problem.praise)}</p>' if problem.praise else ""
    reasons = [box.reason for box in marked.boxes if box.reason and box.mark != 1]
    blocks = [f'<p class="warning">{theirs(reason)}</p>' for reason in reasons]
    if slip := marked.slip:
        name = "" if slip.name == slip.message else f"<b>{escape(slip.name.rstrip('.'))}.</b> "
        blocks.append(f'<p class="mistake">{name}{escape(slip.message)}</p>')
    if problem.solution:
        steps = "\n".join(f"{i}. {line}" for i, line in enumerate(problem.solution, start=1))
        blocks.append(markdown(f"**Solution.**\n\n{steps}"))
    if notebook := notebooks.get(marked.question.id.partition(".")[0]):
        card = f"the card “{escape(marked.question.title)}” in notebook {notebook[:2]}"
        blocks.append(f'<p class="quiet">To practise this, use {card}.</p>')
    return "".join(blocks)
