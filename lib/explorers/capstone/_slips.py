"""Cells that read without fault, but may not mean what they say: -999, or pass beside Pass."""

from typing import Any

import numpy as np

from lib.numerals import counted, listed, shortened
from lib.own_data.form import OwnData, Preview

CODES = {"gaps": "mean missing", "numbers": "are ordinary numbers"}
NINES = {sign * (10**n - 1) for sign in (1, -1) for n in range(2, 10)}


def without_slips(table: Any, form: OwnData, preview: Preview) -> Any:
    """The table as the form's menus say to take it."""
    table = table.copy()
    numbers = list(table.select_dtypes("number"))
    codes = {name: x for name in numbers if (x := _code(table[name].to_numpy()))}
    if codes:
        guess = "gaps" if max(codes.values()) < 0 else "numbers"  # 999 may well be a price
        meaning = form.choices.get("codes", guess)
        preview.offer("codes", CODES, meaning)
        places = [
            f"{x} in {counted(int((table[name] == x).sum()), 'row')} of “{shortened(name)}”"
            for name, x in codes.items()
        ]
        where = listed(places[:3] + ["others"] * (len(places) > 3))
        if "codes" not in form.choices:
            words = f"A number far from all the rest may be a code for a missing value: {where}."
            preview.caution(words, "codes")
        if meaning == "gaps":
            preview.description += f" Taken as missing: {where}."
            for name, x in codes.items():
                table[name] = table[name].mask(table[name] == x)
    texts = [name for name in table if name not in numbers]
    spellings = form.respellings([table[x].value_counts().to_dict() for x in texts], preview)
    for name, usual in zip(texts, spellings, strict=True):
        if usual:
            table[name] = table[name].map(usual).fillna(table[name])
    return table


def _code(column: Any) -> int:
    """A row of nines that lies far from the other values or is the only negative one, or else 0."""
    filled = column[~np.isnan(column)]
    for end in sorted(NINES & {filled.min(initial=0), filled.max(initial=0)}):
        rest = filled[filled != end]
        if len(rest) and (0 < np.ptp(rest) < abs(rest - end).min() or end < 0 <= rest.min()):
            return int(end)
    return 0
