"""The lecture's six market baskets, and four invented ones that bring in two more items."""

ITEMS = ("milk", "bananas", "chocolate")
SIX_BASKETS = (
    ("milk", "bananas", "chocolate"),
    ("milk", "chocolate"),
    ("milk", "bananas"),
    ("chocolate",),
    ("chocolate",),
    ("milk", "chocolate"),
)
TEN_BASKETS = (
    *SIX_BASKETS,
    ("apples", "bananas", "eggs", "milk"),
    ("apples", "chocolate", "eggs", "milk"),
    ("apples", "bananas"),
    ("chocolate", "eggs"),
)
