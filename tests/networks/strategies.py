import itertools
import math
from fractions import Fraction

from hypothesis import strategies as st

from lib.networks import BayesNet

NAMES, STATES = st.just("ABCDE"), st.just("xyz")


@st.composite
def specs(draw, names=NAMES, states=STATES):
    """Small exact networks, with zeros in their tables and their variables in any order."""
    variables = list(draw(names))[: draw(st.integers(1, 5))]
    own = {name: list(draw(states))[: draw(st.integers(1, 3))] for name in variables}
    spec = {}
    for i, name in enumerate(variables):
        parents = draw(st.permutations([x for x in variables[:i] if draw(st.booleans())][:3]))
        rows, size = {}, len(own[name])
        for key in itertools.product(*(own[parent] for parent in parents)):
            weights = draw(st.lists(st.integers(0, 4), min_size=size, max_size=size))
            weights[0] += not any(weights)
            rows[key] = {
                state: Fraction(w, sum(weights))
                for state, w in zip(own[name], weights, strict=True)
            }
        spec[name] = (parents, rows)
    return dict(draw(st.permutations(list(spec.items()))))


def worlds(spec):
    """Every complete assignment with its probability, by the chain rule and nothing else."""
    own = {name: list(next(iter(rows.values()))) for name, (_, rows) in spec.items()}
    for states in itertools.product(*own.values()):
        world = dict(zip(spec, states, strict=True))
        yield (
            world,
            math.prod(
                rows[tuple(world[p] for p in ps)][world[x]] for x, (ps, rows) in spec.items()
            ),
        )


def in_floats(spec):
    return BayesNet(
        {
            name: (
                parents,
                {key: {s: float(p) for s, p in row.items()} for key, row in rows.items()},
            )
            for name, (parents, rows) in spec.items()
        }
    )
