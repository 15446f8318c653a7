import pytest

from lib.files import FileError, Upload, read_baskets

BASKETS = [
    ["whole milk", "$5"],
    ["$5"],
    ["whole milk", "_x", "$5"],
    ["_x", "whole milk"],
    ["_x"],
] * 3
ITEMS = ["whole milk", "_x", "$5"]


def read(text, **options):
    return [set(basket) for basket in read_baskets(Upload("b.csv", text.encode()), **options)]


def lines(row, header=""):
    return header + "".join(row(i, basket) + "\n" for i, basket in enumerate(BASKETS))


def flags(basket, yes, no):
    return ",".join(yes if item in basket else no for item in ITEMS)


LONG = lines(lambda i, b: "\n".join(f"{i};{item};1,5" for item in b * 2))
LAYOUTS = {
    "commas": lines(lambda i, b: ", ".join(b)),
    "semicolons": lines(lambda i, b: ";".join(b)),
    "tabs and empty rows": lines(lambda i, b: "\t".join(b) + "\n"),
    "a title": lines(lambda i, b: ",".join(b), "Sales in March\n\n"),
    "padded": lines(lambda i, b: ",".join([*b, "nan", ""][:3]), "0,1,2\n"),
    "numbered": lines(lambda i, b: ",".join([str(i), *b]), "Transaction,Item 1,Item 2,Item 3\n"),
    "long": "Sales\nInvoice;Product;Price\n" + LONG,
    "one-hot": lines(lambda i, b: flags(b, "1", "0"), "whole milk,_x,$5\n"),
    "one-hot with an index": lines(
        lambda i, b: f"{i},{flags(b, 'TRUE', 'FALSE')}", ",whole milk,_x,$5\n"
    ),
    "ticks": lines(lambda i, b: f"c{i},{flags(b, 'x', '')}", "customer,whole milk,_x,$5\n"),
    "quantities": lines(lambda i, b: flags(b, str(i + 1), "0"), "whole milk,_x,$5\n"),
    "a quoted list": lines(lambda i, b: f'"{",".join(b)}"'),
    "a Python list": lines(lambda i, b: f'{i},"{b}"', "id,items\n"),
    "R's braces": lines(lambda i, b: f'"{{{",".join(b)}}}"', "items\n"),
    "a list beside semicolons": lines(lambda i, b: f"{i};{', '.join(b)}", "order;products\n"),
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_each_layout_gives_the_same_baskets(text):
    assert read(text) == list(map(set, BASKETS))


def test_spaces():
    assert read("1 2 3 \n2 3\n0 1\n") == [{"1", "2", "3"}, {"2", "3"}, {"0", "1"}]
    assert read("tea jam\njam oats\noats tea\n") == [
        {"tea", "jam"},
        {"jam", "oats"},
        {"oats", "tea"},
    ]


@pytest.mark.parametrize(
    ("text", "message", "cure"),
    [
        (
            "Bon;Ware;Preis\n" + LONG,
            "line 1: .*basket= and item=",
            {"basket": "Bon", "item": "Ware"},
        ),
        (LONG, "start with numbers", {"basket": "column 1", "item": "column 2", "header": 0}),
        ("Invoice;Product;Item\n" + LONG, "item=", {"item": "Product"}),
        ("March\n" + LAYOUTS["commas"], "line 1: .*header=1", {"layout": "lines", "header": 1}),
        (
            lines(lambda i, b: f'{i},"{",".join(b)}"', "Bon,Korb\n"),
            "basket= and item=",
            {"item": "Korb"},
        ),
    ],
    ids=range(5),
)
def test_doubt_names_the_argument_that_settles_it(text, message, cure):
    with pytest.raises(FileError, match=message):
        read(text)
    assert read(text, **cure) == list(map(set, BASKETS))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("whole milk\nrye bread\n", {}, "one item or several.*sep="),
        ("a,b;c\nd;e;f,g\na,b\n", {}, "semicolons and commas.*sep="),
        ("Invoice,Product\n1,tea\n,jam\n", {}, "line 3: 'Invoice' is empty"),
        (LAYOUTS["long"], {"basket": "Invoice", "item": "Prodcut"}, "Did you mean 'Product'"),
        (LAYOUTS["one-hot"] + "1,perhaps,0\n", {}, "line 17: 'perhaps' under '_x'"),
        (LAYOUTS["commas"], {"layout": "wide"}, "not a layout"),
        (LAYOUTS["commas"], {"max_mb": 0.0001}, "limit of 0.0001 MB"),
    ],
    ids=range(7),
)
def test_faults_are_named(text, options, message):
    with pytest.raises(ValueError, match=message):
        read(text, **options)
