"""An explorer whose classes can be given other names."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from lib.decision import REJECT
from lib.widgets.explorer import Explorer
from lib.widgets.loss_table import checked_names


class WithClassNames(Explorer):
    """A subclass sets `classes` to its own names. Controls that mention those are renamed too."""

    classes: tuple[str, ...]
    neutral: Mapping[
        str, str
    ] = {}  # other words that suit only its own classes, and their stand-ins

    def __init__(self, *, classes: Sequence[Any] | None = None, **values: Any) -> None:
        if classes is not None:
            own, self.classes = self.classes, self._checked(classes)
            names = {**dict(zip(own, self.classes, strict=True)), **self.neutral}
            old = "|".join(map(re.escape, names))

            def rename(text: str) -> str:
                return re.sub(old, lambda found: names[found[0].lower()], text, flags=re.IGNORECASE)

            self.controls = {name: x.renamed(rename) for name, x in self.controls.items()}
            self.presets = {rename(name): x for name, x in self.presets.items()}
        super().__init__(**values)

    def _checked(self, classes: Any) -> tuple[str, ...]:
        is_list = hasattr(classes, "__len__") and not isinstance(classes, str | set)
        if not is_list or len(classes) != len(self.classes):
            raise ValueError(
                f"classes must be {len(self.classes)} names, such as {self.classes}, not {classes!r}."
            )
        checked_names(names := tuple(" ".join(str(name).split()) for name in classes), "class")
        if REJECT in names:
            raise ValueError(
                f"“{REJECT}” is the name of an action here. Call the class something else."
            )
        return names
