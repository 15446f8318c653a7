"""The clickable network."""

from collections.abc import Mapping
from typing import Any

from lib.datasets.networks import sprinkler
from lib.networks import BayesNet, ImpossibleEvidence, TooLarge
from lib.numerals import both, counted, decimal, listed
from lib.pictures.network import NetworkPicture
from lib.pictures.picture import Picture
from lib.support.checks import Number
from lib.widgets.controls import Menu
from lib.widgets.explorer import Explorer, NoAnswer
from lib.widgets.observations import Observations

MOST_NODES = 48
MOST_STATES = 6  # that the sentence lists


class Evidence(Explorer):
    """Any network, with the posterior of every node. Click a node to observe it."""

    evidence = Observations("Observe", sprinkler().states)
    ask = Menu("Ask about", "Rain", sprinkler().variables)
    presets = {
        "Nothing seen": {},
        "Wet grass": {"evidence": {"Wet": "yes"}},
        "And the sprinkler on": {"evidence": {"Wet": "yes", "Sprinkler": "yes"}},
        "And the sprinkler off": {"evidence": {"Wet": "yes", "Sprinkler": "no"}},
    }

    def __init__(
        self, net: BayesNet | None = None, evidence: Mapping[Any, Any] | None = None, **values: Any
    ) -> None:
        self.net = sprinkler() if net is None else net
        if not isinstance(self.net, BayesNet):
            raise ValueError(
                f"Evidence needs a BayesNet, not {net!r}. For a file, use read_bif(path)."
            )
        if (n := len(self.net.variables)) > MOST_NODES:
            raise ValueError(
                f"This network has {n} variables, and at most {MOST_NODES} can be drawn so that "
                "they can be read. Its query method works at any size."
            )
        if net is not None:
            names = list(map(str, net.variables))
            self.controls = {
                "evidence": Observations("Observe", net.states),
                "ask": Menu("Ask about", names[0], names),
            }
            self.presets = {"Nothing seen": {"evidence": {}, "ask": values.get("ask", names[0])}}
        super().__init__(evidence=evidence or {}, **values)

    def layout(self, picture: Picture) -> None:
        self.picture = NetworkPicture(picture, self.net.parents, self.net.states)

    def givens(self) -> None:
        seen = self.evidence
        certain = {x: {s: int(s == state) for s in self.net.states[x]} for x, state in seen.items()}
        self.picture.fill(certain, seen)
        self.picture.mark_asked(self._asked())

    def _asked(self) -> Any:
        return next(name for name in self.net.variables if str(name) == self.ask)

    def draw(self) -> str:
        seen = self.evidence
        self._clicks()
        try:
            beliefs = {name: self.net.query(name, seen) for name in self.net.variables}
        except (ImpossibleEvidence, TooLarge) as error:
            raise NoAnswer(f"{error} Click a purple node to change it.") from None
        self.picture.fill({name: row for name, row in beliefs.items() if name not in seen}, {})

        given = listed(f"{name} = {state}" for name, state in seen.items()) if seen else "nothing"
        if len(given) > 90:
            given = f"{len(seen)} observations"
        belief = beliefs[self._asked()]
        key = " Each box shows only its likeliest state." * (self.picture.rows == 1)
        return f"Given {given}, {self.ask} is {_in_words(belief)}{key}"

    def _clicks(self) -> None:
        """A state's row observes it, or lets it go. The rest of a box steps through the states."""
        seen, picture = self.evidence, self.picture
        for name, states in self.net.states.items():
            others = {x: state for x, state in seen.items() if x != name}
            for position, state in enumerate(states if picture.rows > 1 else ()):
                after = others if seen.get(name) == state else {**others, name: state}
                self.clickable(
                    f"{name} = {state}",
                    picture.axes,
                    picture.row_of(name, position),
                    {"evidence": after},
                )
            following = states.index(seen[name]) + 1 if name in seen else 0
            after = {**others, name: states[following]} if following < len(states) else others
            self.clickable(str(name), picture.axes, picture.boxes[name], {"evidence": after})


def _in_words(belief: Mapping[Any, Number]) -> str:
    """The likeliest states with their probabilities, and what that leaves out."""
    number = both if len(belief) <= 2 else decimal
    ranked = sorted(belief, key=belief.__getitem__, reverse=True)
    likeliest, rest = ranked[:MOST_STATES], ranked[MOST_STATES:]
    chances = listed(
        f"{s} with {'probability ' if i == 0 else ''}{number(belief[s])}"
        for i, s in enumerate(s for s in belief if s in likeliest)
    )
    if not rest:
        return f"{chances}."
    return (
        f"{chances}. These are the {MOST_STATES} likeliest of its {len(belief):,} states. That leaves "
        f"{decimal(sum(belief[s] for s in rest))} for {counted(len(rest), 'other state')}."
    )
