"""A link that is followed in a page which is already in use."""

import pytest

from lib.explorers import catalogue
from lib.widgets import links


@pytest.mark.parametrize("kind", catalogue.values(), ids=catalogue)
def test_a_link_replaces_whatever_the_explorer_shows(kind):
    sender, receiver = kind(), kind()
    presets = list(sender.presets.values())
    for sent, shown in zip([{}, *presets], [*presets[::-1], {}], strict=True):
        sender.set(**sent)
        receiver.set(**shown)
        links.follow(receiver, links.settings(sender))
        assert all(getattr(receiver, x) == getattr(sender, x) for x in kind.controls)


def test_a_link_to_the_opening_values_keeps_its_own_cover():
    explorer = catalogue["CostLine"](threshold=1.06, predict=True)
    explorer.set(threshold=3)
    links.follow(explorer, "[{},false]")
    assert float(explorer.threshold) == 1.06 and not explorer.covered
