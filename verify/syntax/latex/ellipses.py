"""Turns `x_1 + \\ldots + x_n` and its kin into large operators, where the terms shown leave no doubt.

A list with dots becomes the large operator `list`, and a matrix with dots a `list` of `list`s.
Dots that fit no pattern stay in the tree, and lowering refuses them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from verify.syntax.latex.surface import (
    DIFFERENTIAL,
    NOTHING,
    expression_of,
    factors_of,
    is_letter,
    is_space,
    like,
    name_of,
    product_of,
    same,
    sum_of,
    terms_of,
    unbracketed,
    walk,
)
from verify.syntax.tree import Node

UNCLEAR_DOTS = "the pattern of these dots is not clear"
_JOINED_BY = {"cdot": "prod", "times": "prod", "*": "prod", r"\cup": "union", r"\cap": "intersection"}


class _Run(NamedTuple):
    """`template`, as `letter` goes from `low` to `high`."""

    template: Node
    letter: str
    low: int
    high: Node

    def under(self, operator: str, place: Node) -> Node:
        start = like(place, "relation", "=", like(place, "symbol", self.letter), like(place, "number", str(self.low)))
        large = like(place, "large", operator, start, self.high)
        body = like(self.template, "brackets", "()", self.template)
        return like(place, "brackets", "", like(place, "product", "", large, body))


def without_ellipses(node: Node) -> Node:
    if not node.children or node.kind == "symbol":
        return node
    if node.kind in ("add", "sub", "pm", "mp"):
        return _in_sum([(sign, without_ellipses(term)) for sign, term in terms_of(node)])
    node = node._replace(children=tuple(map(without_ellipses, node.children)))
    if node.kind == "grid" and any(cell.kind == "dots" for row in node.children for cell in row.children):
        return _in_grid(node)
    if not any(child.kind == "dots" for child in node.children):
        return node
    if node.kind == "product":
        return _in_product(node)
    return node._replace(children=_in_list(node.children)) if node.kind == "brackets" else node


def _in_sum(terms: list[tuple[str, Node]]) -> Node:
    terms = [(sign, part) for sign, term in terms for part in _without_missing_sign(term)]
    if terms[0][1].kind == "neg" and terms[1][0] == "sub" and terms[1][1].kind == "dots":
        terms[0] = "sub", terms[0][1].children[0]
    place = 1
    while place < len(terms) - 1:
        sign = terms[place][0]
        if terms[place][1].kind == "dots" and sign == terms[place - 1][0] == terms[place + 1][0]:
            first = place
            while first and terms[first - 1][0] == sign:
                first -= 1
            after = [term for _, term in terms[place + 1 : place + 2]]
            after += [term for other, term in terms[place + 2 : place + 3] if other == sign]
            if found := _find_run([term for _, term in terms[first:place]], after):
                run, used_before, used_after = found
                whole = _spanning(terms[place - used_before][1], terms[place + used_after][1])
                terms[place - used_before : place + used_after + 1] = [(sign, run.under("sum", whole))]
                place -= used_before
        place += 1
    if terms[-1][1].kind == "dots" and len(terms) > 3 and all(sign == "add" for sign, _ in terms[-4:]):
        endless = _endless([term for _, term in terms[-4:-1]])
        if endless is not None:
            terms[-4:] = [("add", endless.under("sum", _spanning(terms[-4][1], terms[-1][1])))]
    if terms[0][0] == "sub":
        terms[0] = "add", like(terms[0][1], "neg", "", terms[0][1])
    return sum_of(terms)


def _endless(shown: Sequence[Node]) -> _Run | None:
    """A series, from the last three terms shown. With fewer, the dots may stand for any terms of higher order."""
    first, second, third = shown
    powers = second.kind != "raised" and third.kind == "raised" and same(second, third.children[0])
    second = third._replace(children=(second, like(second, "number", "1"))) if powers else second  # 1 + r + r^2
    found = _find_run([first, second], [third])
    if found is None or found[1] != 2 or found[0].high.text != str(found[0].low + 2):
        return None
    return found[0]._replace(high=like(third, "inf"))


def _falling(before: Sequence[Node], last: Node) -> Node | None:
    """`n (n-1) \\cdots (n-k+1)` is the product of the whole numbers from its last factor to its first."""
    index = _unused_index([*before, last])
    if len(before) < 2 or index is None or not (is_letter(before[0]) or before[0].text.isdigit()):
        return None
    for step, factor in enumerate(before[1:], 1):
        expected = like(factor, "sub", "", before[0], like(factor, "number", str(step)))
        if before[0].kind == "number":
            expected = like(factor, "number", str(int(before[0].text[:9]) - step))
        if not same(unbracketed(factor), expected):
            return None
    whole, letter = _spanning(before[0], last), like(last, "symbol", index)
    large = like(whole, "large", "prod", like(whole, "relation", "=", letter, unbracketed(last)), before[0])
    return like(whole, "brackets", "", like(whole, "product", "", large, letter))


def _unused_index(terms: Sequence[Node]) -> str | None:
    taken = {part.text for term in terms for part in walk(term)}
    return next((letter for letter in "ijklmrs" if letter not in taken), None)


def _without_missing_sign(term: Node) -> list[Node]:
    """The sign on one side of the dots is often left out: `x_1 + \\dots x_n`."""
    parts = factors_of(term)
    if len(parts) > 1 and parts[0].kind == "dots":
        return [parts[0], product_of(parts[1:])]
    return [product_of(parts[:-1]), parts[-1]] if len(parts) > 1 and parts[-1].kind == "dots" else [term]


def _in_product(node: Node) -> Node:
    parts = factors_of(node)
    place = next(place for place, part in enumerate(parts) if part.kind == "dots")
    if place == 0 or (is_letter(parts[0], "d", DIFFERENTIAL) and len(parts) == 5 and place == 2):
        return node
    signed = parts[place - 1].kind == "sign"
    operator = _JOINED_BY.get(parts[place - 1].text) if signed else "prod"
    if operator is None or any(part.kind == "sign" and _JOINED_BY.get(part.text) != operator for part in parts):
        return node
    before, after = ([part for part in half if part.kind != "sign"] for half in (parts[:place], parts[place + 1 :]))
    counts_down = len(after) == 1 or [part.text for part in after] in (["2", "1"], ["3", "2", "1"])
    if operator == "prod" and counts_down and (falling := _falling(before, after[-1])):
        return falling
    for width in (1, 2, 3, 4):  # p(x_1) is two parts
        if width > min(len(before), len(after)):
            break
        earlier = [product_of(before[end - width : end]) for end in range(len(before), width - 1, -width)]
        if (width > 1 or len(after) == 1 or after[1].kind != "brackets") and (
            found := _find_run(earlier[::-1], [product_of(after[:width])])
        ):
            run, used, _ = found
            whole = _spanning(before[-used * width], after[width - 1])
            kept_before = [part for part in node.children if part.end <= whole.start and not is_space(part)]
            kept_after = [part for part in node.children if part.start >= whole.end and not is_space(part)]
            return product_of([*kept_before, run.under(operator, whole), *kept_after])
    return node


def _in_list(items: Sequence[Node]) -> tuple[Node, ...]:
    shown = [item for item in items if item.kind != "dots"]
    if 1 < len(shown) < len(items) and items[-1].kind != "dots" and all(same(item, shown[0]) for item in shown):
        whole = _spanning(items[0], items[-1])
        return (like(whole, "repeated", "", shown[0]),)
    for place, item in enumerate(items[:-1]):
        if item.kind == "dots" and place and (found := _find_run(items[:place], items[place + 1 : place + 3])):
            run, before, after = found
            if not is_letter(run.template):  # 1, ..., n is a range
                listed = run.under("list", _spanning(items[place - before], items[place + after]))
                return (*items[: place - before], listed, *_in_list(items[place + after + 1 :]))
    return tuple(items)


def _in_grid(grid: Node) -> Node:
    rows = [row.children for row in grid.children]
    if len(rows) == 1:
        cells = _in_list(rows[0])
        if cells[0].kind == "repeated":
            return like(grid, "raised", "", cells[0], like(grid, "mark", r"\top"))
        return like(grid, "grid", "wide", like(grid, "row", "", *cells))
    if all(len(row) == 1 for row in rows):
        return grid._replace(children=tuple(like(grid, "row", "", cell) for cell in _in_list([r[0] for r in rows])))
    shown = [[cell for cell in row if cell.kind not in ("dots", "nothing")] for row in rows]
    shown = [row for row in shown if row]
    if len(shown) < 2:
        return grid
    if all(len(row) == len(shown) for row in shown) and _is_diagonal(shown):
        diagonal = [row[place] for place, row in enumerate(shown)]
        listed = _in_list([*diagonal[:-1], like(grid, "dots"), diagonal[-1]])
        call = like(grid, "symbol", r"\mathrm{diag}"), like(grid, "brackets", "()", *listed)
        return like(grid, "brackets", "", like(grid, "product", "", *call)) if len(listed) == 1 else grid
    full = [row for row in rows if row[0].kind != "dots"]
    if not full:
        return grid
    lines = [like(grid, "grid", "wide", like(grid, "row", "", *_in_list(row))) for row in full]
    if len(full) == len(rows):
        return grid._replace(children=tuple(like(grid, "row", "", line) for line in lines))
    listed = _in_list([*lines[:-1], like(grid, "dots"), lines[-1]])
    return grid._replace(children=(like(grid, "row", "", listed[0]),)) if len(listed) == 1 else grid


def _is_diagonal(rows: list[list[Node]]) -> bool:
    return all(cell[:2] == ("number", "0") for i, row in enumerate(rows) for j, cell in enumerate(row) if i != j)


def _spanning(first: Node, last: Node) -> Node:
    return Node("nothing", "", (), first.start, last.end)


def _find_run(before: Sequence[Node], after: Sequence[Node]) -> tuple[_Run, int, int] | None:
    """The run that the dots stand in, and how many of the terms before and after them belong to it."""
    index = _unused_index([*before, *after])
    if index is None or not before:
        return None
    for used_after in range(len(after), 0, -1):
        ends: list[tuple[Node, Node]] = []
        template = _generalized(_split(before[-1]), _split(after[used_after - 1]), index, ends)
        if template is None or not ends or not all(same(ends[0][0], a) and same(ends[0][1], b) for a, b in ends):
            continue
        low, high = int(ends[0][0].text), ends[0][1]
        if used_after == 2 and not _is_one_less(template, index, high, after[0]):
            continue
        used = 1
        while used < len(before) and low > 0 and _fits(template, index, low - 1, before[-used - 1]):
            used, low = used + 1, low - 1
        is_bare = is_letter(template)
        if is_bare and (high.kind not in ("symbol", "number") or (used == 1 and (len(before) > 1 or low > 1))):
            return None  # 1 + 3 + ... + n
        if used < len(before) and high.kind != "number" and low + (high.kind == "sub") > 2:
            return None  # for a small n, the terms before the run would be counted though they are past its end
        if high.kind == "number" and (not high.text.isdigit() or int(high.text) <= low):
            return None
        if used == 1 and len(before) > 1 and _generalized(_split(before[-2]), _split(before[-1]), index, []):
            return None  # x_1 + x_3 + ... + x_n
        return _Run(template, index, low, high), used, used_after
    return None


def _split(term: Node) -> Node:
    """With `x_{12}` as two pieces, so that it lines up with `x_{1n}`."""

    def pieces(piece: Node) -> list[Node]:
        return [piece._replace(text=digit) for digit in piece.text] if piece.kind == "digits" else [piece]

    if term.kind == "symbol" and (len(term.children) > 1 or name_of(term)[-3:-1] in ("11", "12", "21", "22")):
        return term._replace(children=tuple(_split(part) for piece in term.children for part in pieces(piece)))
    return term._replace(children=tuple(map(_split, term.children)), text="" if term.kind == "offset" else term.text)


def _generalized(first: Node, last: Node, index: str, ends: list[tuple[Node, Node]]) -> Node | None:
    """`last` with `index` wherever `first` has a whole number and `last` something else; those pairs go in `ends`."""
    if same(first, last):
        return last
    if first.kind in ("number", "digits") and first.text.isdigit():
        ends.append((like(first, "number", first.text), expression_of([last]) if first.kind == "digits" else last))
        return like(last, "letter" if first.kind == "digits" else "symbol", index)
    if first[:2] != last[:2]:
        return None
    parts = last.children
    if first.kind == "symbol" and len(parts) == len(first.children) + 2 and parts[-2].text == "_":
        nested = like(last, "symbol", parts[-3].text, parts[-1])  # the n_i of y_{i n_i}
        parts = (*parts[:-3], like(last, "offset", name_of(nested), nested))
    if len(parts) != len(first.children):
        return None
    children = [_generalized(a, b, index, ends) for a, b in zip(first.children, parts, strict=True)]
    kept = tuple(child for child in children if child is not None)
    return last._replace(children=kept) if len(kept) == len(children) else None


def _filled(template: Node, index: str, fill: Callable[[Node], Node]) -> Node:
    if template.kind in ("letter", "symbol") and template.text == index and not template.children:
        return fill(template)
    return template._replace(children=tuple(_filled(child, index, fill) for child in template.children))


def _fits(template: Node, index: str, value: int, term: Node) -> bool:
    filled = _filled(
        template, index, lambda hole: like(hole, "digits" if hole.kind == "letter" else "number", str(value))
    )
    return same(filled, _split(term)) or same(_simplified(filled), _simplified(_split(term)))


def _simplified(node: Node) -> Node:
    """As a first term is written: with no factor, divisor or exponent of 1, and no term that is 0."""
    if node.kind == "symbol":
        return node
    node = unbracketed(node)
    parts = [_simplified(child) for child in node.children if child.kind != "sign" or child.text == "/"]
    digits = [part.text if part.kind == "number" else "" for part in parts]
    one = like(node, "number", "1")
    if node.kind in ("raised", "frac") and digits[1] == "1":
        return parts[0]
    if (node.kind == "raised" and (digits[1] == "0" or digits[0] == "1")) or (
        node.kind == "factorial" and digits[0] in ("0", "1")
    ):
        return one
    if node.kind == "product" and all(part.kind != "sign" for part in parts):
        kept = [part for part, digit in zip(parts, digits, strict=True) if digit != "1"]
        return parts[digits.index("0")] if "0" in digits else product_of(kept or [one])
    return parts[0] if node.kind in ("add", "sub") and digits[1] == "0" else node._replace(children=tuple(parts))


def _is_one_less(template: Node, index: str, high: Node, term: Node) -> bool:
    ends: list[tuple[Node, Node]] = []
    numbered = _filled(template, index, lambda hole: like(hole, "digits" if hole.kind == "letter" else "number", "0"))
    previous = like(high, "sub", "", high, like(NOTHING, "number", "1"))
    return _generalized(numbered, term, index, ends) is not None and all(same(end, previous) for _, end in ends)
