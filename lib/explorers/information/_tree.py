"""Decision trees: building one from a loss table and a test, and folding it back."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from lib.bayes_rule import evidence, posterior
from lib.decision import Loss
from lib.numerals import decimal, fixed, plain
from lib.support.checks import Number


class Node(NamedTuple):
    """`name` and `note` are written on the branch that leads here. `price` is paid for taking it."""

    kind: Literal["leaf", "chance", "decision"]
    name: str
    risk: Number
    children: tuple["Node", ...] = ()
    price: Number = 0
    note: str = ""

    @property
    def step(self) -> int:
        """The step of folding back at which this node gets its risk."""
        return max((child.step + 1 for child in self.children), default=0)

    @property
    def best(self) -> list["Node"]:
        """At a decision node, the branches of least risk."""
        return [child for child in self.children if child.risk + child.price == self.risk]


def _short(p: Number) -> str:
    rounded = fixed(p, 3) if 0.001 <= p <= 0.999 else decimal(p, 1)
    return plain(p) if len(plain(p)) <= 5 else f"≈ {rounded}"


def chance(name: str, branches: Mapping[Node, Number]) -> Node:
    """The average of the branches, each with its probability."""
    children = tuple(node._replace(note=f" {_short(p)}") for node, p in branches.items())
    return Node("chance", name, sum(p * node.risk for node, p in branches.items()), children)


def decision(name: str, *options: Node) -> Node:
    return Node("decision", name, min(node.risk + node.price for node in options), options)


def act(name: str, loss: Loss, belief: Mapping[Any, Number]) -> Node:
    """Choose an action, and then meet the true class."""
    options = [
        chance(action, {Node("leaf", c, row[c]): belief[c] for c in row})
        for action, row in loss.table.items()
    ]
    return decision(name, *options)


def observe(
    name: str,
    loss: Loss,
    prior: Mapping[Any, Number],
    likelihoods: Mapping[str, Mapping[Any, Number]],
) -> Node:
    """See a result, and then act. A result that cannot happen has no branch."""
    branches = {
        act(result, loss, posterior(prior, likelihood)): p
        for result, likelihood in likelihoods.items()
        if (p := evidence(prior, likelihood))
    }
    return chance(name, branches)
