"""For the lecturer: what needs attention, and how the class did on each question."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from html import escape
from urllib.parse import quote

from lib.course.homework import decisions
from lib.course.homework.feedback import page_names
from lib.course.homework.marks import Marked, Paper, Results
from lib.course.homework.pages import document, table, theirs
from lib.numerals import counted, fixed, percent, plain

COMMONEST = 5
MOST_PRINTED = 5


def summary(results: Results) -> Iterator[str]:
    """The lines for a terminal."""
    yield _headline(results.papers)
    if waiting := sum(paper.undecided for paper in results.papers):
        yield f"Left for you in {decisions.NAME}: {counted(waiting, 'unclear answer')}."
    for trouble, texts in results.notices.items():
        if texts:
            yield f"{trouble.value}:"
            yield from (f"  {text}" for text in texts[:MOST_PRINTED])
        if len(texts) > MOST_PRINTED:
            yield f"  and {len(texts) - MOST_PRINTED:,} more, which the report lists."


def report_page(results: Results) -> bytes:
    papers = results.papers
    by_question = zip(*(paper.questions for paper in papers), strict=True)
    blocks = [f"<h1>{escape(results.title)}: how the class did</h1><p>{_headline(papers)}</p>"]
    waiting = sum(paper.undecided for paper in papers)
    notices = sum(map(len, results.notices.values()))
    calls = [
        f'<a href="#{target}">{counted(number, words)}</a>'
        for number, words, target in (
            (waiting, "unclear answer", "unclear"),
            (notices, "notice", "notices"),
        )
        if number
    ]
    if calls:
        blocks.append(f'<p class="warning">For you to look at: {" and ".join(calls)}.</p>')
    if papers:
        blocks += ["<h2>Questions</h2>", *map(_question, by_question)]
    blocks += [_notices(results), _unclear(results), _students(papers)]
    return document(f"{results.title}: how the class did", "\n".join(blocks))


def _headline(papers: Sequence[Paper]) -> str:
    if not papers:
        return "No answers to this homework were found."
    totals = [Fraction(paper.total) for paper in papers]
    return (
        f"Marked {counted(len(papers), 'student')}. Marks out of {max(x.out_of for x in papers)}: "
        f"mean {fixed(statistics.mean(totals), 1)}, median {plain(statistics.median(totals))}, "
        f"lowest {plain(min(totals))}, highest {plain(max(totals))}."
    )


def _outcome(marked: Marked) -> str:
    if marked.undecided:
        return "to decide"
    if marked.marks == len(marked.boxes):
        return "right"
    if all(box.status == "not tried" for box in marked.boxes):
        return "not answered"
    return "partly right" if marked.marks else "wrong"


def _question(answers: Sequence[Marked]) -> str:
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


def _mistakes(answers: Sequence[Marked]) -> str:
    named = Counter(x.slip.name for x in answers if x.slip).most_common(COMMONEST)
    rows = [[escape(name), str(count)] for name, count in named]
    wrong = sum(any(box.status == "wrong" for box in x.boxes) for x in answers)
    if named and (others := wrong - sum(count for _, count in named)):
        rows.append(['<span class="quiet">Other wrong answers</span>', str(others)])
    return table(["Commonest mistakes", "Students"], rows, "counts") if rows else ""


def _notices(results: Results) -> str:
    lists = [
        f"<h3>{trouble.value}</h3><ul>{''.join(f'<li>{escape(x)}</li>' for x in texts)}</ul>"
        for trouble, texts in results.notices.items()
        if texts
    ]
    return f'<h2 id="notices">Notices</h2>{"".join(lists)}' if lists else ""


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
        f'<a href="{decisions.NAME}">{decisions.NAME}</a>, and save it. Then run the same command '
        "with <code>--decisions</code> and that file, and a new <code>--out</code>.</p>"
        + table(["Student", "Question", "Typed", "Right answer"], rows)
    )


def _students(papers: list[Paper]) -> str:
    rows = [
        [
            f'<a href="{quote(page)}">{theirs(paper.who)}</a>',
            str(paper.sheet.number),
            plain(paper.total) + (f", and {paper.undecided} to decide" if paper.undecided else ""),
        ]
        for paper, page in zip(papers, page_names(papers), strict=True)
    ]
    return f"<h2>Students</h2>{table(['Feedback', 'Sheet', 'Marks'], rows)}" if rows else ""
