"""Lowers what stands in brackets: groups, lists, sets, matrices and cases."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from verify.syntax.latex import binders
from verify.syntax.latex.ellipses import UNCLEAR_DOTS
from verify.syntax.latex.surface import (
    NOTHING,
    builtin,
    like,
)
from verify.syntax.tree import Node

if TYPE_CHECKING:
    from verify.syntax.latex.lowering import Lowering


def brackets(lowering: Lowering, node: Node) -> Node:
    items = node.children
    if node.text in ("[)", "(]") and len(items) == 1:
        raise lowering.refusal(node, "these brackets do not match")
    if any(item.kind == "separator" for item in items):
        return opaque(lowering, node, "function", "set" if node.text == "{}" else "given", node)
    if node.text in ("[)", "(]"):
        return like(node, "function", "interval" + node.text, *map(lowering.lower, items))
    if len(items) > 1 or binders.is_run(items[0]):
        return listed(lowering, node)
    inner = lowering.lower(items[0])
    if node.text == "‖‖" and lowering.vocabulary.knows("other norms"):
        return like(node, "function", "norm", inner)
    if node.text in ("||", "‖‖"):
        return builtin(node, "|" if node.text == "||" else "norm", inner)
    if node.text == "⟨⟩":
        return builtin(node, "E", inner)
    if node.text in ("⌊⌋", "⌈⌉"):
        return like(node, "function", "floor" if node.text == "⌊⌋" else "ceiling", inner)
    return inner._replace(start=node.start, end=node.end)


def listed(lowering: Lowering, node: Node) -> Node:
    items = node.children
    if any(item.kind == "dots" for item in items):
        ends = [
            lowering.lower(items[0]),
            like(node, "constant", "inf") if items[-1].kind == "dots" else lowering.lower(items[-1]),
        ]
        if not _counts_by_one(items):
            raise lowering.refusal(next(item for item in items if item.kind == "dots"), UNCLEAR_DOTS)
        return like(node, "function", "range", *ends)
    parts = [lowering.lower(item) for item in items]
    if node.text == "{}":  # the data {y_1, ..., y_n} are a vector
        return parts[0] if len(parts) == 1 else like(node, "function", "set", *parts)
    if node.text == "⟨⟩" and len(parts) == 2:
        return like(node, "mul", "", like(parts[0], "transpose", "", parts[0]), parts[1])
    if node.text not in ("()", "[]", ""):
        raise lowering.refusal(node)
    return parts[0] if len(parts) == 1 else like(node, "stack", "either", *parts)


def grid(lowering: Lowering, node: Node) -> Node:
    if not node.children or len({len(row.children) for row in node.children}) > 1:
        raise lowering.refusal(node, "the rows of this matrix differ in length")
    # A lone run of entries goes down the page, unless it is the one row of a `wide` grid.
    lone = "across" if node.text == "wide" else "down"
    rows = [[lowering.lower(cell) for cell in row.children] for row in node.children]
    rows = [[_directed(cell, "across" if len(row) > 1 else lone) for cell in row] for row in rows]
    lines = [stacked(node, "across", row) for row in rows]
    whole = stacked(node, "down", lines)
    return builtin(node, {"v": "det", "V": "norm"}[node.text[0]], whole) if node.text[0] in "vV" else whole


def stacked(place: Node, direction: str, blocks: list[Node]) -> Node:
    return blocks[0] if len(blocks) == 1 else like(place, "stack", direction, *blocks)


def cases(lowering: Lowering, node: Node) -> Node:
    parts = []
    for row in node.children:
        value, when = row.children
        met = like(row, "constant", "true") if when is NOTHING else condition(lowering, when)
        parts += [met, lowering.lower(value)]
    if not parts:
        raise lowering.refusal(node)
    return like(node, "cases", "", *parts)


def condition(lowering: Lowering, node: Node) -> Node:
    if node.kind != "brackets" or node.text or any(item.kind in ("separator", "dots") for item in node.children):
        return lowering.lower(node)
    if any(item.kind not in ("relation", "chain") for item in node.children):
        return like(node, "function", "condition", *map(lowering.lower, node.children))
    met = lowering.lower(node.children[0])
    for item in node.children[1:]:
        met = like(node, "and", "", met, lowering.lower(item))
    return met


def _directed(block: Node, direction: str) -> Node:
    return block._replace(text=direction) if block[:2] == ("run", "either") else block


def _counts_by_one(items: Sequence[Node]) -> bool:
    """`1, \\ldots, n` and `a, a+1, \\ldots, b` do; `1, 3, \\ldots` does not."""
    if len(items) < 3 or items[0].kind == "dots" or sum(item.kind == "dots" for item in items) > 1:
        return False
    first, second = items[:2]
    if second.kind == "dots":
        return first.kind == "number" or first.text != items[-1].text or not first.children
    if first.kind == second.kind == "number":
        return first.text.isdigit() and str(int(first.text) + 1) == second.text
    return second.kind == "add" and second.children[1][:2] == ("number", "1")


def opaque(lowering: Lowering, place: Node, kind: str, name: str, brackets: Node, first: Sequence[Node] = ()) -> Node:
    """What follows a bar is `given`; any other separator is a comma."""
    groups: list[list[Node]] = [list(first)]
    for item in brackets.children:
        if item.kind == "dots":
            return like(place, kind, name, *first, listed(lowering, brackets))
        if item.kind != "separator":
            groups[-1].append(lowering.lower(item))
        elif item.text in ("|", ":") and len(groups) == 1:
            groups.append([])
    return like(place, kind, name, *groups[0], *(like(brackets, "given", "", *given) for given in groups[1:]))
