"""For each widget in a notebook, the least Python that makes it where there is only NumPy.

A notebook's first cell imports too much for that, and its tables come from pandas.
"""

import ast
import builtins
import sys
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from lib import exercises, lectures
from lib.widgets.explorer import Explorer
from lib.widgets.reopening import as_python

FOR_LITERALS = (
    "from fractions import Fraction\nfrom math import inf, nan\nfrom lib.decision import Loss"
)
MAKERS = (
    exercises.exercise,
    exercises.formula_sheet,
    exercises.mock_exam,
    exercises.progress,
    exercises.review,
    lectures.demo,
)


def recipes(sources: Sequence[str]) -> Iterator[str | None]:
    """One for each code cell, or None if it shows no widget that can be live on the web."""
    earlier: list[ast.stmt] = []
    for source in sources:
        statements = ast.parse(source).body
        last = statements[-1] if statements else None
        earlier += statements
        is_widget = isinstance(last, ast.Expr) and _makes_a_widget(last.value, earlier)
        yield (
            _recipe(last.value, source, earlier)
            if is_widget and isinstance(last, ast.Expr)
            else None
        )


def _recipe(call: Any, source: str, earlier: list[ast.stmt]) -> str:
    match call:
        case ast.Call(ast.Name("exercise"), [ast.Constant(id), ast.Name(name)]):
            blank = "\n".join(source.splitlines()[: call.lineno - 1]).rstrip()
            imports = "\n".join(text for _, text in _imports(earlier) if _is_at_hand(text))
            return f"from lib.web.editor import Editor\nEditor{(id, name, blank, imports)!r}"
    written = _write_out_data(call, earlier)
    lines = [text for name, text in _imports(earlier) if name in _names(call)]
    return "\n".join([*[FOR_LITERALS] * written, *dict.fromkeys(lines), ast.unparse(call)])


def _makes_a_widget(node: ast.expr, earlier: list[ast.stmt]) -> bool:
    """Whether it is a call such as `Clinic()` or `exercise(id).another(1)`."""
    if not isinstance(node, ast.Call):
        return False
    if isinstance(node.func, ast.Attribute):
        return node.func.attr == "another" and _makes_a_widget(node.func.value, earlier)
    line = dict(_imports(earlier)).get(getattr(node.func, "id", ""), "")
    if not line.startswith("from lib."):
        return False
    called = _value(node.func, earlier)
    return called in MAKERS or (isinstance(called, type) and issubclass(called, Explorer))


def _write_out_data(call: ast.Call, earlier: list[ast.stmt]) -> bool:
    """Put its value in the place of each argument that needs more than imports. Returns whether any did."""
    imported = {name for name, _ in _imports(earlier)} - {"datasets", "pd"}
    written = False

    def plain(argument: ast.expr) -> ast.expr:
        nonlocal written
        if _names(argument) <= imported | set(dir(builtins)):
            return argument
        written = True
        if isinstance(argument, ast.Call) and _makes_a_widget(argument, earlier):
            _write_out_data(argument, earlier)
            return argument
        return ast.parse(as_python(_without_pandas(_value(argument, earlier))), mode="eval").body

    call.args = list(map(plain, call.args))
    for keyword in call.keywords:
        keyword.value = plain(keyword.value)
    return written


def _value(node: ast.expr, earlier: list[ast.stmt]) -> Any:
    """Work it out here, from only those earlier statements that it depends on."""
    wanted, needed = _names(node), []
    for statement in reversed(earlier):
        if isinstance(statement, ast.Import | ast.ImportFrom):
            needed += [text for name, text in _imports([statement]) if name in wanted]
        elif wanted & (_names(statement, ast.Store) | {getattr(statement, "name", "")}):
            wanted |= _names(statement)
            needed.append(ast.unparse(statement))
    names: dict[str, Any] = {}
    exec("\n".join(reversed(needed)), names)
    return eval(ast.unparse(node), names)


def _without_pandas(value: Any) -> Any:
    if hasattr(value, "columns"):
        return {name: column.tolist() for name, column in value.items()}
    return value.tolist() if isinstance(value, np.ndarray) or hasattr(value, "iloc") else value


def _imports(statements: Sequence[ast.stmt]) -> Iterator[tuple[str, str]]:
    """Each imported name, and a line that imports it alone."""
    for statement in statements:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            start = f"from {statement.module} " if isinstance(statement, ast.ImportFrom) else ""
            for alias in statement.names:
                yield alias.asname or alias.name, f"{start}import {ast.unparse(alias)}"


def _is_at_hand(line: str) -> bool:
    return line.split()[1].partition(".")[0] in {"numpy", *sys.stdlib_module_names}


def _names(node: ast.AST, use: type[ast.expr_context] = ast.Load) -> set[str]:
    return {x.id for x in ast.walk(node) if isinstance(x, ast.Name) and isinstance(x.ctx, use)}
