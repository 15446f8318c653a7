"""For the lecturer: what needs attention, and how the class did on each question."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from html import escape
from urllib.parse import quote

from lib.homework import decisions
from lib.homework.feedback import page_names
from lib.homework.pages import document, table, theirs
from lib.homework.papers import MarkedQuestion, Paper
from lib.homework.results import Results
from lib.numerals import counted, fixed, listed, percent, plain

COMMONEST = 5
MOST_PRINTED = 5
WORKBOOK = f'<a href="{decisions.NAME}">{decisions.NAME}</a>'
AGAIN = (
    "and save it. Then run the same command with <code>--decisions</code> and that file, and a "
    "new <code>--out</code>."
)


def summary(results: Results) -> Iterator[str]:
    """The lines for a terminal."""
    yield _headline(results)
    if left := _left(results):
        yield f"Left for you in {decisions.NAME}: {listed(left.values())}."
    for kind, texts in results.notices.items():
        if texts:
            yield f"{kind.value}:"
            yield from (f"  {text}" for text in texts[:MOST_PRINTED])
        if len(texts) > MOST_PRINTED:
            yield f"  and {len(texts) - MOST_PRINTED:,} more, which the report lists."


def report_page(results: Results) -> bytes:
    papers = results.papers
    by_question = zip(*(paper.questions for paper in papers), strict=True)
    blocks = [f"<h1>{escape(results.title)}: how the class did</h1><p>{_headline(results)}</p>"]
    calls = _left(results)
    if notices := sum(map(len, results.notices.values())):
        calls["notices"] = counted(notices, "notice")
    if calls:
        links = listed(f'<a href="#{target}">{words}</a>' for target, words in calls.items())
        blocks.append(f'<p class="warning">For you to look at: {links}.</p>')
    if papers:
        blocks += ["<h2>Questions</h2>", *map(_question, by_question)]
    blocks += [_notices(results), _rivals(results), _unclear(results), _students(papers)]
    return document(f"{results.title}: how the class did", "\n".join(blocks))


def _left(results: Results) -> dict[str, str]:
    """What waits for a decision, by its place in the report."""
    unclear, rivals = sum(paper.undecided for paper in results.papers), len(results.waiting)
    left = {"unclear": counted(unclear, "unclear answer")} if unclear else {}
    return left | ({"files": f"{counted(rivals, 'name')} with differing files"} if rivals else {})


def _headline(results: Results) -> str:
    if not (papers := results.papers):
        return "No marks yet." if results.waiting else "No answers to this homework were found."
    totals = [Fraction(paper.total) for paper in papers]
    return (
        f"Marked {counted(len(papers), 'student')}. Marks out of {max(x.sheet.out_of for x in papers)}: "
        f"mean {fixed(statistics.mean(totals), 1)}, median {plain(statistics.median(totals))}, "
        f"lowest {plain(min(totals))}, highest {plain(max(totals))}."
    )


def _outcome(marked: MarkedQuestion) -> str:
    if marked.undecided:
        return "to decide"
    if marked.marks == len(marked.boxes):
        return "right"
    if all(box.status == "not tried" for box in marked.boxes):
        return "not answered"
    return "partly right" if marked.marks else "wrong"


def _question(answers: Sequence[MarkedQuestion]) -> str:
    """The success rate is the share with full marks, among those with nothing left to decide."""
    outcomes = Counter(map(_outcome, answers))
    decided = len(answers) - outcomes["to decide"]
    rate = percent(outcomes["right"] / decided, 0) if decided else "0%"
    success = (
        f"<b>{rate} right</b> ({outcomes['right']} of {decided})" if decided else "No marks yet"
    )
    rest = "".join(
        f" · {outcomes[x]} {x}"
        for x in ("partly right", "wrong", "not answered", "to decide")
        if outcomes[x]
    )
    first = answers[0]
    return (
        f"<section><h3>{first.number}. {escape(first.question.title)}</h3>"
        f'<div class="bar"><div style="width: {rate}"></div></div>'
        f"<p>{success}{rest}</p>{_mistakes(answers)}</section>"
    )


def _mistakes(answers: Sequence[MarkedQuestion]) -> str:
    named = Counter(x.slip.name for x in answers if x.slip).most_common(COMMONEST)
    rows = [[escape(name), str(count)] for name, count in named]
    wrong = sum(any(box.status == "wrong" for box in x.boxes) for x in answers)
    if named and (others := wrong - sum(count for _, count in named)):
        rows.append(['<span class="quiet">Other wrong answers</span>', str(others)])
    return table(["Commonest mistakes", "Students"], rows, "counts") if rows else ""


def _notices(results: Results) -> str:
    lists = [
        f"<h3>{kind.value}</h3><ul>{''.join(f'<li>{escape(x)}</li>' for x in texts)}</ul>"
        for kind, texts in results.notices.items()
        if texts
    ]
    return f'<h2 id="notices">Notices</h2>{"".join(lists)}' if lists else ""


def _rivals(results: Results) -> str:
    rows = [
        [
            f"{theirs(paper.who)}, sheet {paper.sheet.number}",
            f'{theirs(paper.file.path)}<br><span class="quiet">{paper.file.when}</span>',
            paper.score,
        ]
        for group in results.waiting
        for paper in group
    ]
    if not rows:
        return ""
    return (
        '<h2 id="files">Which file counts?</h2><p>Anyone can type a name or set a clock, but a '
        "platform puts the account in the file's path. Put 1 beside the file that counts, on the "
        f"page “{decisions.FILES}” of {WORKBOOK}, {AGAIN}</p>"
        + table(["Student", "File, and when it was saved (UTC)", "Marks"], rows)
    )


def _unclear(results: Results) -> str:
    rows = [
        [
            f"{theirs(paper.who)}, sheet {paper.sheet.number}",
            f"{marked.number}: {escape(box.part.label)}",
            f'{theirs(box.typed)}<br><span class="quiet">{theirs(box.reason)}</span>',
            escape(box.part.answer),
        ]
        for paper, marked, box in results.unclear
        if box.mark is None
    ]
    if not rows:
        return ""
    return (
        '<h2 id="unclear">Unclear answers</h2><p>These have no mark yet. Give each one a mark in '
        f"{WORKBOOK}, {AGAIN}</p>" + table(["Student", "Question", "Typed", "Right answer"], rows)
    )


def _students(papers: list[Paper]) -> str:
    rows = [
        [
            f'<a href="{quote(page)}">{theirs(paper.who)}</a>',
            str(paper.sheet.number),
            paper.score,
        ]
        for paper, page in zip(papers, page_names(papers), strict=True)
    ]
    return f"<h2>Students</h2>{table(['Feedback', 'Sheet', 'Marks'], rows)}" if rows else ""
