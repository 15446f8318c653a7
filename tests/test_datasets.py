from lib import datasets


def test_christenings():
    data = datasets.christenings()
    assert (data.boys.sum(), data.girls.sum()) == (484_382, 453_841)
    assert (data.boys > data.girls).sum() == len(data) == 82


def test_saxon_families():
    data = datasets.saxon_families()
    boys = data.boys.repeat(data.families)
    assert (len(boys), round(boys.mean() / 12, 4), round(boys.var(ddof=0), 2)) == (
        6115,
        0.5192,
        3.49,
    )
