"""A control may have the name of one of an explorer's own methods. The few that it cannot are refused."""

from abc import ABCMeta
from typing import Any

from lib.widgets.controls import Control

TAKEN = frozenset({"controls", "draw", "predict", "presets", "set"})


class _Body(dict[str, Any]):
    """Of a class, in which a method would silently replace a control of the same name."""

    def __setitem__(self, name: str, value: Any) -> None:
        controls = [x for x in (self.get(name), value) if isinstance(x, Control)]
        if controls and (name in TAKEN or (name in self and len(controls) == 1)):
            raise ValueError(
                f"The control “{controls[0].label}” cannot be named {name}, which the explorer "
                f"uses for something else: give it another name, such as {name}_."
            )
        super().__setitem__(name, value)


class ChecksNames(ABCMeta):
    @classmethod
    def __prepare__(cls, *_: Any, **__: Any) -> _Body:
        return _Body()
