"""Three classes, with an action for each and reject."""

from collections.abc import Iterable, Mapping
from typing import Any

from lib.decision import REJECT, Loss
from lib.numerals import decimal, percent, plain
from lib.pictures.drawing import labelled_bars, line, write
from lib.pictures.lettering import cut_to
from lib.pictures.motifs import bar_panel, choice_in_words, looks_of
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import GREY, SMALL
from lib.pictures.triangle import CORNERS, case_at, triangle, triangle_panel
from lib.widgets.class_names import WithClassNames
from lib.widgets.constraints import share_one
from lib.widgets.controls import LARGEST, Chance, CostOrOff, Grid, steps

THREE = ("class 1", "class 2", "class 3")


def _posteriors_at(x: float, y: float) -> dict[str, Any]:
    p1, p2, _ = case_at(x, y)
    return {"p1": p1, "p2": p2}


def _risk_panel(names: Iterable[str], top: float) -> Panel:
    ticks = [x if len(x) < 7 else f"say\n{cut_to(x[4:], 62, SMALL)}" for x in names]
    return bar_panel("Risks at the marked point", ticks, top)


class Triangle(WithClassNames):
    """Every posterior over three classes is a point of a triangle."""

    classes = THREE
    losses = Grid(
        "Loss when truth is", [[0, 1, 1], [1, 0, 1], [1, 1, 0]],
        [f"I say {c}" for c in THREE], THREE, low=0, high=LARGEST,
    )  # fmt: skip
    reject = CostOrOff("Reject", 0.4, [*steps(0, 1, 0.01), 2 / 3, *steps(1, 5, 0.1)])
    p1 = Chance("P(class 1 | x)", 0.7)
    p2 = Chance("P(class 2 | x)", 0.2)
    presets = {
        "0/1 loss with reject": {},
        "Reject disappears": {"reject": "2/3"},
        "Two classes tie": {"reject": 0.6, "p1": 0.45, "p2": 0.45},
        "Unequal losses": {
            "losses": [[0, 2, 20], [3, 0, 6], [4, 4, 0]], "reject": None, "p1": 0.6, "p2": 0.3,
        },
    }  # fmt: skip

    def settle(self, values: dict[str, Any], changed: set[str]) -> Mapping[str, Any]:
        return share_one(values, changed, "p1", "p2")

    def scene(self) -> float:
        """The bars' axis follows the losses, and holds still while the point moves."""
        return 1.15 * float(max(sum(row) / 2 for row in self.losses) or 1)

    def layout(self, picture: Picture) -> None:
        self.names = {c: f"say {c.removeprefix('class ')}" for c in self.classes} | {REJECT: REJECT}
        risks = _risk_panel(self.names.values(), self.scene())
        self.map, self.risks = picture.row(triangle_panel(), risks)
        outline = CORNERS[[0, 1, 2, 0]]
        line(self.map, outline[:, 0], outline[:, 1], width=1)

    def draw(self) -> str:
        rows = [dict(zip(self.classes, row, strict=True)) for row in self.losses]
        loss, looks = Loss(dict(zip(self.classes, rows, strict=True))), looks_of(self.classes)
        loss = loss if self.reject is None else loss.with_reject(self.reject)
        case = dict(zip(self.classes, (self.p1, self.p2, 1 - self.p1 - self.p2), strict=True))
        (x, y), shares = triangle(self.map, loss, list(case.values()), looks, self.names)
        self.free_handle("case", self.map, x, y, _posteriors_at)
        risks, colours = list(loss.risks(case).values()), [x.colour for x in looks.values()]
        labelled_bars(self.risks, risks, list(map(decimal, risks)), colours)
        choice = f"At the posterior {', '.join(map(plain, case.values()))}: {choice_in_words(loss, case)}."
        if self.reject is None:
            write(self.risks, 3, 0, "off", GREY, va="bottom", dy=2)
            return choice
        if REJECT not in shares:
            return f"{choice} Reject is never the only best action."
        share = shares[REJECT]
        covered = f"{decimal(100 * share)}%" if share < 0.999 else percent(share, 0)
        return f"{choice} Reject covers {covered} of the triangle."
