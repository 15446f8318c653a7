"""A link that is followed in a page which is already in use, or that an earlier release made."""

import json
from pathlib import Path

import pytest

from lib.explorers import catalogue
from lib.widgets import links
from lib.widgets.explorer import model_of

# Each explorer's link at a preset, as release 3d44e88 wrote it. Never rewrite them from today's code.
RELEASED = json.loads(Path(__file__).with_name("released_links.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_link_opens_whole(name):
    explorer, (values, _) = catalogue[name](predict=True), RELEASED[name]
    links.follow(model_of(explorer), json.dumps(RELEASED[name]))
    opened = json.dumps({x: getattr(explorer, x) for x in values}, default=str)
    assert opened == json.dumps(values) and not model_of(explorer).covered


@pytest.mark.parametrize("kind", catalogue.values(), ids=catalogue)
def test_a_link_replaces_whatever_the_explorer_shows(kind):
    sender, receiver = kind(), kind()
    presets = list(sender.presets.values())
    for sent, shown in zip([{}, *presets], [*presets[::-1], {}], strict=True):
        sender.set(**sent)
        receiver.set(**shown)
        links.follow(model_of(receiver), links.settings(model_of(sender)))
        assert all(getattr(receiver, x) == getattr(sender, x) for x in kind.controls)


def test_a_link_to_the_opening_values_keeps_its_own_cover():
    explorer = catalogue["CostLine"](threshold=1.06, predict=True)
    explorer.set(threshold=3)
    links.follow(model_of(explorer), "[{},false]")
    assert float(explorer.threshold) == 1.06 and not model_of(explorer).covered
