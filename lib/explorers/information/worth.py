"""The value of a test at every prior, against its price."""

from fractions import Fraction

from lib.datasets.diagnosis import SECOND_TEST, patient, results_by_class
from lib.datasets.examples import CANCER, ERROR_COSTS, HEALTHY, cancer_loss
from lib.decision import Loss, Region, value_of_information
from lib.numerals import apart, both, decimal, plain
from lib.pictures.axes import room_for
from lib.pictures.drawing import dots, level, line, shade, write
from lib.pictures.motifs import action_name, over_thresholds, strip, thresholds
from lib.pictures.picture import Picture
from lib.pictures.style import FIRST, GREY, NEUTRAL, PURPLE, SECOND, THIRD
from lib.support.checks import Number
from lib.widgets.controls import Chance, Cost, Threshold, steps
from lib.widgets.explorer import Explorer, NoAnswer

TEST = "test"
LOOKS = {CANCER: FIRST, HEALTHY: SECOND, TEST: NEUTRAL}
NAMES = {CANCER: action_name(CANCER), HEALTHY: action_name(HEALTHY), TEST: TEST}
TICKS = [0, 0.2, 0.4, 0.6, 0.8, 1]


class WorthOfATest(Explorer):
    """For which patients a test is worth more than it costs."""

    p = Threshold("P(cancer) before the test", 0.2)
    price = Cost("Price of the test", 2, steps(0, 10, 0.1))
    sensitivity = Chance("Sensitivity", SECOND_TEST["sensitivity"])
    specificity = Chance("Specificity", SECOND_TEST["specificity"])
    false_alarm = Cost("Cost of a false positive", ERROR_COSTS["false_alarm"])
    miss = Cost("Cost of a false negative", ERROR_COSTS["miss"])
    presets = {
        "Our test": {},
        "Free": {"price": 0},
        "The specialist": {"sensitivity": 1, "specificity": 1, "price": 3},
    }

    def scene(self) -> float:
        """The axis holds the price, and the greatest value of a perfect test."""
        most = self.false_alarm * self.miss / (self.false_alarm + self.miss or 1)
        return room_for(max(most, self.price), usual=10)

    def layout(self, picture: Picture) -> None:
        self.axes, self.strip = picture.row(
            over_thresholds(
                "P(cancer)", y=(0, self.scene()), ylabel="value", stacked=170, xticks=TICKS
            )
        )
        key = {"a perfect test (dashed)": GREY, "this test": THIRD.colour, "its price": PURPLE}
        for i, (name, colour) in enumerate(key.items()):
            write(self.axes, 1, self.scene(), name, colour, ha="right", dy=-8 - 15 * i, bold=True)

    def givens(self) -> None:
        level(self.axes, self.price, PURPLE, 2.2, clip=False)
        dots(self.axes, 1, self.price, marker="<", rim="none")
        self.rule_handle(self.axes, "p")
        self.handle(self.axes, y="price")

    def draw(self) -> str:
        if 0 in (self.false_alarm, self.miss):
            raise NoAnswer("One action never costs anything, so every test is worth 0.")
        loss = cancer_loss(self.false_alarm, self.miss)
        test = results_by_class(self.sensitivity, self.specificity)
        self._triangles(loss, test)
        value = value_of_information(loss, patient(self.p), test)
        dots(self.axes, self.p, value, THIRD.colour)
        plan = self._plan(loss, self.price)
        strip(self.strip, plan, LOOKS, names=NAMES)
        thresholds(self.strip, plan)
        ends = [apart([low, high], both) for action, low, high in plan if action == TEST]
        band = [f"only from p = {low} to {high}" for low, high in ends]
        return (
            f"At p = {plain(self.p)} the test is worth {decimal(value)}. At a price of "
            f"{plain(self.price)}, buy it {band[0] if band else 'for nobody'}."
        )

    def _triangles(self, loss: Loss, test: dict[str, dict[str, Number]]) -> None:
        """A value rises in a straight line from 0 to the threshold, and falls in another."""
        peak = self.false_alarm / (self.false_alarm + self.miss)
        most, highest = (value_of_information(loss, patient(peak), x) for x in (None, test))
        useful = [region[1:] for region in self._plan(loss, Fraction(0)) if region.action == TEST]
        low, high = useful[0] if useful else (peak, peak)
        x, y = [0, low, peak, high, 1], [0, 0, highest, 0, 0]
        shade(self.axes, x, y, THIRD.tint)
        line(self.axes, x, y, THIRD.colour, 3, clip=False)
        line(self.axes, [0, peak, 1], [0, most, 0], GREY, 1.6, dashes=(4, 2))

    def _plan(self, loss: Loss, price: Fraction) -> list[Region]:
        """Testing is a third action. A test that is wrong more often than not is read backwards."""
        missed, alarmed = 1 - self.sensitivity, 1 - self.specificity
        if missed + alarmed > 1:
            missed, alarmed = self.sensitivity, self.specificity
        row = {CANCER: price + self.miss * missed, HEALTHY: price + self.false_alarm * alarmed}
        return Loss({**loss.table, TEST: row}).regions(CANCER)
