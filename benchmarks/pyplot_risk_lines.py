"""The baseline: the RiskLines figure, with the same size and marks, in ordinary pyplot."""

from fractions import Fraction
from typing import Any

import matplotlib.pyplot as plt

from lib.decision import two_class_loss
from lib.pictures.motifs import action_name, looks_of
from lib.widgets.style import INK, PURPLE, RC, SIZE


def risk_lines(false_alarm: float) -> None:
    loss = two_class_loss(Fraction(false_alarm), 5, 1)
    looks, regions = looks_of(loss.classes), loss.regions("class 1")
    centred: dict[str, Any] = {"ha": "center", "va": "center"}
    with plt.rc_context(RC):
        figure = plt.figure(figsize=SIZE, dpi=94)  # as wide as the live picture at 1280×720
        table = figure.add_axes((0.005, 0.1, 0.255, 0.84), xlim=(-1.05, 2), ylim=(3, -1.3))
        lines = figure.add_axes((0.345, 0.3, 0.52, 0.64), xlim=(0, 1), ylim=(0, 11), ylabel="risk")
        strip = figure.add_axes((0.345, 0.1, 0.52, 0.1), xlim=(0, 1), ylim=(0, 1))
        lines.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0", "", "P(class 1 | x)", "", "1"])
        table.axis("off")
        strip.axis("off")

        table.text(1, -0.95, "truth is", weight="bold", **centred)
        table.text(-1.05, -0.35, "I say", weight="bold", va="center")
        for j, c in enumerate(loss.classes):
            table.text(j + 0.5, -0.35, c, **centred)
        corners = [0, *(region.high for region in regions)]
        least = [min(loss.risks({"class 1": p, "class 2": 1 - p}).values()) for p in corners]
        lines.plot(list(map(float, corners)), list(map(float, least)), color=INK, linewidth=7)
        lines.axvline(0.6, color=PURPLE)
        for i, (action, row) in enumerate(zip(loss.actions, loss.matrix(), strict=True)):
            look = looks[action]
            table.bar([0.5, 1.5], 1, 1, i, color=look.tint, edgecolor="white")
            table.text(-1.05, i + 0.5, action, color=look.colour, weight="bold", va="center")
            for j, cost in enumerate(row):
                table.text(j + 0.5, i + 0.5, f"{cost:g}", size=15, **centred)
            lines.plot([0, 1], row[::-1], color=look.colour, linestyle=(0, look.dashes))
            lines.plot(0.6, row @ [0.6, 0.4], color=look.colour, marker=look.marker)
            lines.text(1.02, row[0], action_name(action), color=look.colour, weight="bold")
        for action, low, high in regions:
            strip.axvspan(float(low), float(high), facecolor=looks[action].tint, edgecolor=INK)
            strip.text(float(low + high) / 2, 0.5, action, **centred)
        for region in regions[1:]:
            strip.text(float(region.low), -0.6, str(region.low), size=14, weight="bold", **centred)
        plt.show()
