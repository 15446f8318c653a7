"""What a notebook's opening says about its length."""

import re

import nbformat

from lib.support import originals

COUNTS = {"Two": 2, "Three": 3, "Four": 4, "Five": 5}


def minutes(number):
    """Of each part, leaving out what is optional."""
    cells = nbformat.read(originals.find(number), 4).cells
    count, rest = re.search(r"\*(\w+) parts(.*?)\.", cells[0].source).groups()
    found = [int(x) for x in re.findall(r"\b(\d+)\b(?! optional)", rest)]
    parts = [found[0]] * (COUNTS[count] - 1) + found if "each" in rest else found
    assert len(parts) == sum(len(re.findall(r"^## Part \d", x.source, re.MULTILINE)) for x in cells)
    return parts
