"""Decision trees, folded back a step at a time."""

from collections.abc import Mapping
from fractions import Fraction

from lib.datasets.diagnosis import SECOND_TEST
from lib.datasets.examples import CANCER, HEALTHY, cancer_loss
from lib.decision import Loss
from lib.explorers.information._tree import Node, act, decision, observe
from lib.explorers.information._tree_picture import TreePicture
from lib.numerals import decimal, listed, plain
from lib.pictures.motifs import action_name
from lib.pictures.picture import Picture
from lib.support.checks import Number
from lib.widgets.controls import Chance, Slider, WholeSlider, steps
from lib.widgets.explorer import Explorer

UMBRELLA = Loss({"take it": {"rain": 1, "dry": 1}, "leave it": {"rain": 5, "dry": 0}})
PATIENT = Loss({action_name(action): row for action, row in cancer_loss().table.items()})
FIRST_STEPS = (
    "Only the leaves have numbers: their losses. Move Step to fold the tree back.",
    "Step 1: each oval beside the leaves gets their average, weighted by the probabilities.",
)


def choice(node: Node) -> str:
    """The best branches of a decision node."""
    names = listed((child.name for child in node.best), "or")
    return f"{names} (a tie)" if len(node.best) > 1 else names


class UmbrellaTree(Explorer):
    """One decision, followed by chance."""

    step = WholeSlider("Step", 0, range(3), time=True)
    p = Chance("Probability of rain", 0.3)
    presets = {"The leaves": {}, "Folded back": {"step": 2}}

    def layout(self, picture: Picture) -> None:
        self.tree = TreePicture(picture, leaves=4, depth=2)

    def givens(self) -> None:
        self.root = act("", UMBRELLA, {"rain": self.p, "dry": 1 - self.p})
        self.tree.outline(self.root)

    def draw(self) -> str:
        root = self.root
        self.tree.fold(self.step)
        last = f"Step 2: the rectangle gets the smaller risk, {decimal(root.risk)}: {choice(root)}."
        return (*FIRST_STEPS, last)[self.step]


class _TreeWithATest(Explorer):
    """Decide whether to buy a test, see its result, and then act."""

    step = WholeSlider("Step", 0, range(5), time=True)

    def layout(self, picture: Picture) -> None:
        self.tree = TreePicture(picture, leaves=12, depth=4)

    def grow(
        self,
        loss: Loss,
        p: Number,
        source: str,
        results: tuple[str, str],
        first_result: Mapping[str, Number],
        price: Number,
    ) -> None:
        """`p` is the prior of the first class, and `first_result` the likelihood of that result."""
        prior = dict(zip(loss.classes, (p, 1 - p), strict=True))
        second_result = {c: 1 - x for c, x in first_result.items()}
        likelihoods = dict(zip(results, (first_result, second_result), strict=True))
        without = act(f"no {source}", loss, prior)
        informed = observe(source, loss, prior, likelihoods)
        informed = informed._replace(price=price, note=f": +{plain(price)}")
        self.source, self.root = source, decision("", without, informed)
        self.tree.outline(self.root)

    def draw(self) -> str:
        source, root, (without, informed) = self.source, self.root, self.root.children
        price = informed.price
        self.tree.fold(self.step)
        return (
            *FIRST_STEPS,
            "Step 2: each rectangle gets the smaller risk. A thick line marks the action chosen.",
            f"Step 3: the average over the results is {decimal(informed.risk)}. With no {source} the "
            f"risk is {decimal(without.risk)}, so the {source} is worth "
            f"{decimal(without.risk - informed.risk)}.",
            f"Step 4: compare {decimal(without.risk)} with {decimal(informed.risk)} + "
            f"{plain(price)} = {decimal(informed.risk + price)}. Choose: {choice(root)}.",
        )[self.step]


class ForecastTree(_TreeWithATest):
    """The umbrella, with a forecast for sale."""

    p = Chance("Probability of rain", 0.3)
    price = Slider("Price of the forecast", 0.1, steps(0, 1, 0.05))
    presets = {"The leaves": {}, "Folded back": {"step": 4}}

    def givens(self) -> None:
        says_rain = {"rain": Fraction("0.6"), "dry": Fraction("0.1")}
        results = ("says rain", "says dry")
        self.grow(UMBRELLA, self.p, "forecast", results, says_rain, self.price)


class PatientTree(_TreeWithATest):
    """The patient of notebook 06, with a second test for sale."""

    p = Chance("P(cancer) before the test", 0.2)
    sensitivity = Chance("Sensitivity", SECOND_TEST["sensitivity"])
    specificity = Chance("Specificity", SECOND_TEST["specificity"])
    price = Slider("Price of the test", 2, steps(0, 10, 0.1))
    presets = {
        "The leaves": {},
        "Folded back": {"step": 4},
        "A perfect test": {"step": 4, "sensitivity": 1, "specificity": 1},
        "A coin toss": {"step": 4, "sensitivity": 0.5, "specificity": 0.5},
    }

    def givens(self) -> None:
        positive = {CANCER: self.sensitivity, HEALTHY: 1 - self.specificity}
        self.grow(PATIENT, self.p, "test", ("positive", "negative"), positive, self.price)
