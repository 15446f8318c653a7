"""Questions about the arrows alone. A graph is a mapping from each variable to its parents."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Any, TypeAlias

from lib.support.checks import unknown

Graph: TypeAlias = Mapping[Any, Sequence[Any]]


class Cycle(ValueError):
    def __init__(self, variables: Sequence[Any]) -> None:
        loop = " → ".join(map(str, variables))
        super().__init__(f"The arrows form a cycle, {loop}. Remove one of them.")
        self.variables = variables


def parents_first(graph: Graph) -> list[Any]:
    """The variables, each after its parents. Raises a ValueError unless the graph is sound."""
    for name, parents in graph.items():
        for parent in parents:
            if parent not in graph:
                raise unknown(f"a variable, though {name!r} has it as a parent", parent, graph)
        if len(set(parents)) < len(parents):
            raise ValueError(f"{name!r} lists a parent twice: {list(parents)}.")
    try:
        return list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        raise Cycle(error.args[1]) from None


def with_ancestors(graph: Graph, names: Iterable[Any]) -> list[Any]:
    found = list(dict.fromkeys(names))
    seen = set(found)
    for name in found:  # the list grows as we go
        for parent in graph[name]:
            if parent not in seen:
                seen.add(parent)
                found.append(parent)
    return found


def d_separated(graph: Graph, a: Any, b: Any, given: Collection[Any]) -> bool:
    """Whether the observed variables block every path between a and b.

    Among the ancestors of all those named, link each family's members and remove the observed.
    A path is then open exactly if a and b are still connected.
    """
    linked: dict[Any, set[Any]] = {name: set() for name in with_ancestors(graph, [a, b, *given])}
    for name in linked:
        family = {name, *graph[name]} - set(given)
        for member in family:
            linked[member] |= family
    return a in given or b not in with_ancestors({x: list(xs) for x, xs in linked.items()}, [a])
