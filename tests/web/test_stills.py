"""An explorer's stored output, as the site's pages show it."""

import pytest
from nbformat.v4 import new_output

from lib.explorers.start import Umbrella
from lib.web.site.stills import literal, restate
from lib.widgets import stills
from lib.widgets.explorer import easel_of


@pytest.mark.parametrize("predict", [False, True])
def test_the_site_shows_a_still_whole_and_without_the_advice_on_jupyter(predict, tmp_path):
    data, _ = stills.output(easel_of(Umbrella(predict=predict)))
    restate(output := new_output("display_data", data), tmp_path, "open the notebook")
    before, _, folded = output.data["text/markdown"].rpartition("<details>")
    assert literal(Umbrella().summary) in folded and ("{image}" in before) == predict
    assert "Jupyter" not in before + folded
    expected = {easel_of(Umbrella(predict=x)).export("png", 130) for x in {False, predict}}
    assert {file.read_bytes() for file in tmp_path.iterdir()} == expected
