"""The form for a Bayesian network in a BIF file."""

from pathlib import Path
from typing import Any

from lib.files.bif_reader import network_in
from lib.files.text import Source, decode, name_of, read_bytes
from lib.networks import BayesNet
from lib.networks.graph import with_ancestors
from lib.numerals import counted, shortened
from lib.own_data.form import Form
from lib.own_data.preview import FIRST_ROWS, Preview
from lib.own_data.reading import ENCODINGS, doubt_encoding

MOST_PARTS = 2000  # the variables whose ancestors are looked for


class NetworkForm(Form):
    most_nodes: int  # that its explorers can draw

    def __init__(
        self, path: str | Path | None = None, *, encoding: str | None = None, max_mb: float = 25
    ) -> None:
        super().__init__(path, max_mb, encoding=encoding)

    def explorers(self, net: BayesNet) -> list[Any]:
        raise NotImplementedError

    def read(self, source: Source, preview: Preview) -> None:
        name, data = name_of(source), read_bytes(source, self.max_mb)
        preview.offer("encoding", ENCODINGS, self.choices.get("encoding"))
        text, encoding = decode(data, name, self.choices.get("encoding"))
        preview.offer("encoding", ENCODINGS, encoding)
        doubt_encoding(text, encoding, self.choices, preview)
        net = network_in(text, name)
        preview.description = (
            f"{name}: {counted(len(net.variables), 'variable')}, "
            f"{counted(sum(map(len, net.parents.values())), 'arrow')} and "
            f"{counted(net.free_parameters, 'free parameter')}; in {encoding}."
        )
        preview.columns = ["variable", "states", "parents"]
        preview.rows = [
            ["", x, ", ".join(net.states[x]), ", ".join(net.parents[x]) or "none"]
            for x in net.variables[:FIRST_ROWS]
        ]
        fits = len(net.variables) <= self.most_nodes
        preview.explorers = self.explorers(net if fits else self._part(net, preview))

    def _part(self, net: BayesNet, preview: Preview) -> BayesNet:
        """A variable with its ancestors, whose probabilities do not depend on the rest."""
        parts = {x: with_ancestors(net.parents, [x]) for x in net.variables[:MOST_PARTS]}
        parts = {x: part for x, part in parts.items() if len(part) <= self.most_nodes}
        if not parts:
            raise ValueError(f"At most {self.most_nodes} variables can be drawn.")
        chosen = self.choices.get("part")
        chosen = chosen if chosen in parts else max(parts, key=lambda x: len(parts[x]))
        names = {
            x: f"{shortened(x, 24)} and {counted(len(parts[x]) - 1, 'ancestor')}" for x in parts
        }
        preview.offer("part", names, chosen)
        preview.use = (
            f"At most {self.most_nodes} variables can be drawn, so this is one variable with its "
            "ancestors: its parents, their parents, and so on. Their probabilities are those of "
            "the whole network."
        )
        kept = [x for x in net.variables if x in parts[chosen]]
        return BayesNet._from_arrays({x: net.states[x] for x in kept}, net.parents, net._arrays)
