import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lib.course.merging import merge, merge_draft


def notebook(cells):
    """From "a b=new c": ids, each with its own name as text unless it is given another."""
    pairs = [word.partition("=") for word in cells.split()]
    return {
        "cells": [
            {"id": id, "cell_type": "markdown", "source": text or id, "metadata": {}}
            for id, _, text in pairs
        ],
        "metadata": {},
    }


def texts(merged):
    nbformat.validate(merged)
    return [cell["source"] for cell in merged["cells"]]


@pytest.mark.parametrize(
    ("mine", "theirs", "merged"),
    [
        ("a=1 b c", "a b c=2", "1 b 2"),
        ("a b c", "c b=2 x", "c 2 x"),
        ("a x b c", "a b y c", "a x b y c"),
        ("a c", "a b c y", "a c y"),
        ("a c", "a b=2 c", "a 2 c"),
        ("a b=1 c", "a c", "a 1 c"),
        ("a b=1 c", "a b=2 c", "a 1 2 c"),
        ("a b=1 c", "a b=1 c", "a 1 c"),
        ("c a b", "a=2 b c", "c 2 b"),
    ],
)
def test_two_pages_changes(mine, theirs, merged):
    assert texts(merge(notebook("a b c"), notebook(mine), notebook(theirs))) == merged.split()


def versions(mark):
    words = st.lists(st.sampled_from(["a", "b", "c", "d", mark, mark * 2]), unique=True)
    edits = st.tuples(words, st.sets(st.sampled_from("abcd")))
    return edits.map(lambda x: " ".join(f"{id}={mark}{id}" if id in x[1] else id for id in x[0]))


@given(versions("m"), versions("t"))
def test_nothing_written_is_lost_or_doubled(mine, theirs):
    base, mine, theirs = notebook("a b c d"), notebook(mine), notebook(theirs)
    before, left, right = ({x["source"] for x in each["cells"]} for each in (base, mine, theirs))
    expected = (left | right) - before | left & right
    assert sorted(texts(merge(base, mine, theirs))) == sorted(expected)
    assert merge(base, mine, base)["cells"] == mine["cells"]
    assert merge(base, base, theirs)["cells"] == theirs["cells"]


def test_outputs_and_their_trust_stay_with_their_code_and_metadata_merges():
    def version(source, output, **metadata):
        outputs = [{"output_type": "stream", "name": "stdout", "text": output}]
        cell = {"id": "a", "cell_type": "code", "source": source, "execution_count": 1}
        return {"cells": [cell | {"outputs": outputs, "metadata": metadata}], "metadata": {}}

    base, mine = version("1", ""), version("1", "one", trusted=True, tags=["x"])
    assert (
        merge(base, mine, version("2", "two", trusted=False))["cells"]
        == (version("2", "two", trusted=False, tags=["x"])["cells"])
    )
    assert merge(base, mine, version("1", "old"))["cells"] == mine["cells"]


def test_a_file_without_ids():
    theirs = notebook("a b") | {"nbformat_minor": 2}
    for cell in theirs["cells"]:
        del cell["id"]
    assert texts(merge(notebook("a b"), notebook("a=1 b"), theirs)) == ["1", "b"]


@pytest.mark.parametrize("theirs", ["a b", "a=1 b", "a=1 x b"])
def test_a_save_with_no_reply_doubles_nothing_whether_or_not_it_was_written(theirs):
    sent = notebook("a=1 x")["cells"]
    merged = merge(notebook("a b"), notebook("a=12 x=y b"), notebook(theirs), sent)
    assert texts(merged) == ["12", "y", "b"]


@given(versions("m"), versions("t"))
def test_a_draft_gives_what_a_save_would_have_and_may_arrive_twice(mine, theirs):
    base, mine, theirs = notebook("a b c d"), notebook(mine), notebook(theirs)
    same = [cell for cell in base["cells"] if cell in mine["cells"]]
    draft = [[{"id": x["id"]} if x in same else x for x in it["cells"]] for it in (base, mine)]
    once = merge_draft(*draft, theirs, [])
    assert texts(once) == texts(merge(base, mine, theirs))
    assert sorted(texts(merge_draft(*draft, once, []))) == sorted(texts(once))


def test_a_draft_leaves_outputs_and_metadata_as_the_file_has_them():
    def code(id, source):
        return {"id": id, "cell_type": "code", "source": source}

    output = {"output_type": "stream", "name": "stdout", "text": "1"}
    stored = code("a", "1") | {"outputs": [output], "execution_count": 1, "metadata": {"tags": []}}
    theirs = {"cells": [stored], "metadata": {"title": "Mine"}}
    merged = merge_draft([code("a", "1")], [code("a", "2"), code("b", "3")], theirs, [])
    assert texts(merged) == ["2", "3"] and merged["metadata"] == {"title": "Mine"}
    assert merged["cells"][0] == stored | {"source": "2"}
