"""Notebook 00: a first explorer, to practise on."""

from lib.decision import Loss
from lib.numerals import plain
from lib.pictures.drawing import Options, curve, dots, spread, write
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FIRST, SECOND
from lib.widgets.controls import Chance, Cost, steps
from lib.widgets.explorer import Explorer


class Umbrella(Explorer):
    """Carrying an umbrella always costs 1. Leaving it costs more, but only if it rains."""

    rain = Chance("Chance of rain", 0.3)
    soaking = Cost("Cost of a soaking", 5, steps(0, 10, 0.5))
    presets = {
        "Cloudy": {},
        "Almost clear": {"rain": 0.1},
        "Job interview": {"rain": 0.15, "soaking": 10},
    }

    def layout(self, picture: Picture) -> None:
        self.axes = Panel(y=(0, 5.4), xlabel="chance of rain", ylabel="average cost", right=60)
        picture.row(self.axes)

    def draw(self) -> str:
        loss = Loss({"take": {"rain": 1, "dry": 1}, "leave": {"rain": self.soaking, "dry": 0}})
        forecast = {"rain": self.rain, "dry": 1 - self.rain}
        risk = loss.risks(forecast)

        ends = spread([1, min(float(self.soaking), 5.2)], 0.5, 0.2, 5.2)
        exits = {"take": 1, "leave": 5.4 / max(float(self.soaking), 5.4)}
        for action, look, end in zip(loss.actions, (SECOND, FIRST), ends, strict=True):
            curve(self.axes, [0, 1], [loss.table[action][c] for c in ("dry", "rain")], look)
            where: Options = {"ha": "left", "dx": 8, "bold": True, "free": True}
            write(self.axes, exits[action], end, f"{action} it", look.colour, **where)
            dots(self.axes, self.rain, min(risk[action], 5.4), look.colour, marker=look.marker)
        self.rule_handle(self.axes, "rain")

        best = loss.best(forecast)
        verdict = "It is a tie" if len(best) > 1 else f"So {best[0]} it"
        return (
            f"Taking the umbrella costs 1. Leaving it costs {plain(self.rain)} × "
            f"{plain(self.soaking)} = {plain(risk['leave'])} on average. {verdict}."
        )
