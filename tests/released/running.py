"""Running a notebook's cell in this process, and finding the numbers in a text."""

import ast
import contextlib
import io
import re

NUMBER = re.compile(r"(?:(?<![\w)])[-−])?(?<![\w.])\d+(?:,\d{3})*(?:[./]\d+)?(?:e[-+]?\d+)?%?")


def numbers(text):
    return [found.replace("−", "-") for found in NUMBER.findall(text)]


def run_cell(source, namespace):
    """What the cell prints, and the value that it ends with."""
    cell = ast.parse(source)
    last = cell.body.pop().value if isinstance(cell.body[-1], ast.Expr) else ast.Constant(None)
    ending = ast.fix_missing_locations(ast.Expression(last))
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(compile(cell, "<cell>", "exec"), namespace)
        value = eval(compile(ending, "<cell>", "eval"), namespace)
    return printed.getvalue(), value
