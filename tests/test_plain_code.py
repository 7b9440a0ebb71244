"""A few habits that make the source hard for a newcomer to read."""

import ast
import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "core", ROOT / "ui"
A_YES_OR_NO = re.compile(r"_?(is|are|has|was|can|needs|with|uses|names|quotes)_")


def nodes_in(places):
    for path in (path for place in places for path in ([place] if place.is_file() else sorted(place.rglob("*.py")))):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            yield f"{path}:{getattr(node, 'lineno', 1)}", node


def variables_called_own(places):
    return [
        where
        for where, node in nodes_in(places)
        if (isinstance(node, ast.Name) and node.id == "own" and isinstance(node.ctx, ast.Store))
        or (isinstance(node, ast.arg) and node.arg == "own")
    ]


def is_boolean(node):
    name = getattr(node, "id", getattr(node, "attr", ""))
    is_negation = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    is_call_of_bool = isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("bool", "any", "all")
    return isinstance(node, ast.Compare | ast.BoolOp) or is_negation or is_call_of_bool or A_YES_OR_NO.match(name)


def is_text_or_list(node):
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
    return is_text or isinstance(node, ast.JoinedStr | ast.List | ast.Tuple)


def products_of_text_and_booleans(places):
    return [
        where
        for where, node in nodes_in(places)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
        if is_text_or_list(node.left) and is_boolean(node.right)
    ]


def test_no_variable_is_called_own():
    assert variables_called_own(SOURCE) == []


def test_no_text_is_multiplied_by_a_boolean():
    assert products_of_text_and_booleans(SOURCE) == []


def test_no_two_public_classes_share_a_name():
    places = defaultdict(list)
    for where, node in nodes_in(SOURCE):
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
            places[node.name].append(where)
    assert {name: found for name, found in places.items() if len(found) > 1} == {}
