"""A ROC curve, built one case at a time."""

from fractions import Fraction

from lib.datasets.examples import CANCER, HEALTHY
from lib.explorers.roc._common import square
from lib.numerals import both, ratio
from lib.pictures.drawing import boxes, dots, line, lines, rule, shade, write
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FIRST, GREY, SECOND, YOURS
from lib.thresholds import roc
from lib.widgets.controls import Menu, Switch, WholeSlider
from lib.widgets.explorer import Explorer

SCORES = {  # of the four patients with cancer, and then of the six healthy ones
    "our test": (10, 8, 7, 4, 9, 6, 5, 3, 2, 1),
    "a perfect test": (10, 9, 8, 7, 6, 5, 4, 3, 2, 1),
    "a useless test": (9, 7, 4, 2, 10, 8, 6, 5, 3, 1),
    "a test with a tie": (10, 8, 7, 5, 9, 6, 5, 3, 2, 1),
}
ILL = [True] * 4 + [False] * 6


class TenCases(Explorer):
    """Lower the threshold past ten patients, and the curve takes a step for each."""

    step = WholeSlider("Steps down", 3, range(11), time=True)
    test = Menu("Scores from", "our test", list(SCORES))
    area = Switch("Shade the area", False)
    presets = {
        "Threshold 8": {},
        "Start": {"step": 0},
        "Whole curve": {"step": 10, "area": True},
        "Perfect": {"step": 10, "area": True, "test": "a perfect test"},
        "Useless": {"step": 10, "area": True, "test": "a useless test"},
        "A tie": {"step": 10, "area": True, "test": "a test with a tie"},
    }

    def layout(self, picture: Picture) -> None:
        self.cases, self.roc = picture.row(
            Panel(x=(0.2, 11.4), xticks=range(1, 12), yticks=[], xlabel="score x", share=1.2,
                  title="In the shaded part we say cancer"),
            square("ROC curve"),
        )  # fmt: skip
        grid = [[(k / 6, 0), (k / 6, 1)] for k in range(7)]
        lines(self.roc, grid + [[(0, k / 4), (1, k / 4)] for k in range(5)], GREY, 0.6)

    def givens(self) -> None:
        scores, threshold = SCORES[self.test], 11 - self.step
        boxes(self.cases, [(threshold, 0, 12, 1)], YOURS.tint)
        rule(self.cases, threshold)
        self.free_handle("threshold", self.cases, threshold, None, lambda x, _: {"step": 11.0 - x})
        for name, look, group, row in (
            (CANCER, FIRST, scores[:4], 0.7),
            (HEALTHY, SECOND, scores[4:], 0.15),
        ):
            dots(self.cases, group, row, look.colour, 15, look.marker)
            write(self.cases, 0.5, row, name, look.colour, ha="left", dy=20, bold=True, backed=True)

    def draw(self) -> str:
        curve, threshold = roc(SCORES[self.test], ILL), 11 - self.step
        passed = curve.threshold >= threshold
        x, y = curve.false_positive_rate[passed], curve.true_positive_rate[passed]
        line(self.roc, x, y, width=3)
        dots(self.roc, x[-1], y[-1], size=13)
        if self.area:
            shade(self.roc, x, y, FIRST.tint)
        summary = (
            f"Threshold {threshold}: we say cancer for {4 * y[-1]} of the 4 with cancer, and for "
            f"{6 * x[-1]} of the 6 healthy. The point is ({ratio(x[-1])}, {ratio(y[-1])})."
        )
        if self.area and passed.all():
            return f"{summary} The area is {both(Fraction(curve.area))}."
        return summary
