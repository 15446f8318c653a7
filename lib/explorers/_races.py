"""What the races of notebook 13 share: the start button, the training, and the picture."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from lib import datasets
from lib.classifiers.curves import RealCases, Source, race
from lib.classifiers.learners import Learner, gaussian_naive_bayes, logistic_regression
from lib.numerals import fixed, percent
from lib.pictures.drawing import Options, curve, dots, level, name_lines, polygons, write
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import GREY, LOGISTIC_LOOK, NAIVE_LOOK, Look
from lib.support.arrays import Floats
from lib.support.checks import Number
from lib.widgets.controls import Button, WholeSlider
from lib.widgets.explorer import Explorer, NoAnswer, model_of

SIZES = (10, 20, 60, 120, 250, 500, 1000)
PENALTIES = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100)
REPEATS = 20
NAIVE, LOGISTIC, TIE = "naive Bayes", "logistic", "no clear difference"
LOOKS = {NAIVE: NAIVE_LOOK, LOGISTIC: LOGISTIC_LOOK}  # not the classes'


class Average(NamedTuple):
    """At each size, a mean over the repeats, and its margin of two standard errors."""

    mean: Floats
    margin: Floats

    @classmethod
    def of(cls, values: Floats) -> "Average":
        return cls(values.mean(axis=1), 2 * values.std(axis=1, ddof=1) / np.sqrt(values.shape[1]))


class Result(NamedTuple):
    errors: dict[str, Average]
    lead: Average  # logistic regression's error minus naive Bayes's, on the same cases

    def ahead(self, i: int) -> str:
        lead, margin = self.lead.mean[i], self.lead.margin[i]
        return TIE if abs(lead) <= margin else NAIVE if lead > 0 else LOGISTIC


def train(
    models: Mapping[str, Learner],
    source: Source,
    sizes: Sequence[int],
    seed: int,
    progress: Callable[[float], None],
) -> Result:
    found = race(list(models.values()), source, sizes, REPEATS, seed, progress)
    errors = dict(zip(models, found, strict=True))
    averages = {name: Average.of(values) for name, values in errors.items()}
    return Result(averages, Average.of(errors[LOGISTIC] - errors[NAIVE]))


def runners(penalty: Number, shared_variance: bool = True) -> dict[str, Learner]:
    return {
        NAIVE: partial(gaussian_naive_bayes, shared_variance=shared_variance),
        LOGISTIC: partial(logistic_regression, l2=float(penalty)),
    }


@cache
def real_cases(name: str) -> RealCases:
    data, label = {
        "spam": ("spam", "label"),
        "tumours": ("tumours", "diagnosis"),
        "penguin sex": ("penguins", "sex"),
    }[name]
    table = datasets.complete(datasets.columns(data))
    numbers = [column for column in table.values() if column.dtype != object]
    return RealCases(np.column_stack(numbers), table[label])


class RaceExplorer(Explorer):
    """A race. Subclasses add the settings, and give the models, the cases and the axes' limits."""

    run = Button("Train both models", 1)
    n = WholeSlider("Training cases n", 60, SIZES)
    _results: dict[Any, Result] = {}  # shared by every race, so that none is run twice

    def models(self) -> dict[str, Any]:
        raise NotImplementedError

    def source(self) -> Source:
        raise NotImplementedError

    def scene(self) -> tuple[float, float]:
        """The top of the axis of errors, and of the axis of leads."""
        raise NotImplementedError

    def sizes(self, values: Mapping[str, Any]) -> Sequence[int]:
        return SIZES

    def bayes_error(self) -> float | None:
        return None

    def settle(self, values: dict[str, Any], changed: set[str]) -> Mapping[str, Any]:
        """A new setting clears the track. The reading line keeps to the sizes that are raced."""
        stale = "run" not in changed and self._settings(values) != self._settings(
            model_of(self).exact
        )
        n = min(self.sizes(values), key=lambda size: abs(size - values["n"]))
        return {"n": n, "run": 0 if stale else values["run"]}

    def table(self) -> dict[str, dict[str, str]]:
        """The race in figures, for `show`. It is run now if it has not been."""
        result = self._result()
        return {
            f"n = {n:,}": {
                **{name: percent(error.mean[i]) for name, error in result.errors.items()},
                "lead": f"{fixed(100 * result.lead.mean[i], 1)} ± {fixed(100 * result.lead.margin[i], 1)}",
                "ahead": result.ahead(i),
            }
            for i, n in enumerate(self.sizes(model_of(self).exact))
        }

    def layout(self, picture: Picture) -> None:
        top, reach = self.scene()
        along: Options = {
            "x": (8.5, 1200), "log_x": True, "xlabel": "training cases n", "stacked": 150,
            "xticks": (10, 20, 60, 250, 1000),
        }  # fmt: skip
        errors = {y: percent(y, 0) for y in np.arange(0, top + 0.01, 0.1)}
        leads = {y: percent(y, 0) for y in np.linspace(-reach, reach, 5)}
        self.left, self.right = picture.row(
            Panel(y=(0, top), title="Test error", yticks=errors, right=85, share=1.25, **along),
            Panel(y=(-reach, reach), title="Logistic minus naive Bayes", yticks=leads, **along),
        )
        level(self.right, 0)

    def draw(self) -> str:
        best = self.bayes_error()
        ends: dict[str, tuple[float, str]] = {}
        if best is not None:
            level(self.left, best, GREY, 1.6, dashes=(1, 1.5))
            ends["Bayes error"] = (best, GREY)
        self.rule_handle(self.left, "n")
        floor = "" if best is None else f" The Bayes error is {percent(best)}."
        if not self.run:
            name_lines(self.left, ends)
            write(self.right, 100, 0, "Not trained yet", va="bottom", dy=6, bold=True)
            raise NoAnswer(f"Press “Train both models” to try these settings.{floor}")

        result, sizes = self._result(), self.sizes(model_of(self).exact)
        for name, error in result.errors.items():
            _band(self.left, sizes, error, LOOKS[name])
            # A curve can dip below the floor by chance, and its name should not.
            ends[name] = (max(error.mean[-1], best or 0), LOOKS[name].colour)
        name_lines(self.left, ends, sizes[-1], dx=10)
        i, reach = sizes.index(self.n), self.scene()[1]
        _band(self.right, sizes, result.lead, Look(GREY, (), "o"))
        dots(self.right, self.n, np.clip(result.lead.mean[i], -reach, reach), size=12)
        for name, y in ((NAIVE, 0.9 * reach), (LOGISTIC, -0.9 * reach)):
            write(self.right, 1200, y, f"{name} better", LOOKS[name].colour, ha="right", bold=True)

        def reading(i: int) -> str:
            naive, logistic = (percent(result.errors[name].mean[i]) for name in LOOKS)
            verdict = result.ahead(i) + " is better" * (result.ahead(i) != TIE)
            return f"At n = {sizes[i]:,}: {NAIVE} {naive}, {LOGISTIC} {logistic} ({verdict})."

        read = sorted({i, len(sizes) - 1})
        least = min(error.mean[read].min() for error in result.errors.values())
        if best is not None and least < best and percent(least) != percent(best):
            floor += " A test error can be a little lower, by luck in the test cases."
        return " ".join(map(reading, read)) + floor

    def _settings(self, values: Mapping[str, Any]) -> tuple[Any, ...]:
        return tuple(values[name] for name in self.controls if name not in ("run", "n"))

    def _result(self) -> Result:
        seed = self.run or 1
        key = (type(self), self._settings(model_of(self).exact), seed)
        if key not in self._results:
            sizes = self.sizes(model_of(self).exact)
            self._results[key] = train(self.models(), self.source(), sizes, seed, self.progress)
        return self._results[key]


def _band(axes: Panel, sizes: Sequence[int], average: Average, look: Look) -> None:
    mean, margin = average
    outline = np.column_stack([[*sizes, *sizes[::-1]], np.r_[mean - margin, (mean + margin)[::-1]]])
    polygons(axes, [outline], look.colour, alpha=0.18)
    curve(axes, sizes, mean, look, 2)
    dots(axes, sizes, mean, look.colour, 7, look.marker, clip=True)
