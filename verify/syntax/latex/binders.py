"""Lowers large operators: sums and products, with or without limits, and limits and extrema."""

from __future__ import annotations

from contextlib import ExitStack
from typing import TYPE_CHECKING

from verify.syntax.latex.surface import (
    NOTHING,
    bound_symbol,
    builtin,
    core_of,
    is_letter,
    like,
    mentions,
    name_of,
    number,
    product_of,
    walk,
)
from verify.syntax.latex.vocabulary import Range
from verify.syntax.tree import Node

if TYPE_CHECKING:
    from verify.syntax.latex.lowering import Lowering

_INDICES = "ijkl"
_COUNTING = ("sum", "prod", "list", "union", "intersection")


def is_run(node: Node) -> bool:
    """Whether it is what `x_1, \\ldots, x_n` has become."""
    return node[:2] == ("brackets", "") and [part[:2] for part in node.children[0].children[:1]] == [("large", "list")]


def large(lowering: Lowering, node: Node, operator: Node, body: Node) -> Node:
    if operator.kind != "large":
        raise lowering.refusal(operator)
    below, above = operator.children
    if below.kind == "product" and all(is_letter(part, *"ijklmn") for part in below.children):  # \sum_{ij}
        below = like(below, "brackets", "", *below.children)
    if operator.text in ("sum", "prod") and (restricted := _restricted(lowering, node, operator, body)):
        return restricted
    if below[:2] == ("brackets", "") and _lists_variables(below):
        return lowering.lower(_nested(operator, below, body))
    found = _range(lowering, operator, body) if operator.text in _COUNTING else None
    if found is None:
        return _over(lowering, node, operator, body)
    binding = like(operator, "binding", found.letter, lowering.lower(found.low), lowering.lower(found.high))
    with lowering.binding(found.letter):
        inner = lowering.lower(body)
    if operator.text == "list":
        return like(node, "run", "either", inner, binding)
    if operator.text in ("sum", "prod"):
        return builtin(node, operator.text, inner, binding)
    index = like(operator, "name", found.letter)
    return like(node, "over", operator.text, index, inner, like(above, "domain", "range"), *binding.children)


def _restricted(lowering: Lowering, node: Node, operator: Node, body: Node) -> Node | None:
    """`\\sum_{i < j}` and its kin run over whole ranges, and count only the terms that meet the condition."""
    below, above = operator.children
    items = below.children if below[:2] == ("brackets", "") else (below,)
    links = [link for item in items for link in (item.children if item.kind == "chain" else (item,))]
    if any(link.kind != "relation" or link.text not in ("=", "!=", "<", "<=", ">", ">=") for link in links):
        return None
    conditions = [
        link for link in links if link.text != "=" and all(is_letter(side, *_INDICES) for side in link.children)
    ]
    if len(conditions) != 1 or (below.kind == "chain" and len(links) == 2):  # 1 <= i <= k is a range
        return None
    first, second = (side.text for side in conditions[0].children)
    low = next((link.children[link.text == "="] for link in links[:1] if link is not conditions[0]), NOTHING)
    high = links[-1].children[1] if below.kind == "chain" and links[-1] is not conditions[0] else above
    if any(link.text not in ("=", "<=") for link in links if link is not conditions[0]) or len(links) > 3:
        return None
    letters = [letter for letter in (first, second) if letter not in lowering.bound]
    if len(letters) == 2 and below.kind != "chain":
        answers = (2, 1) if first < second and low is NOTHING else (1, 2)
        options = (f"{lowering.products.quoted(operator)} runs over `{'` and `'.join(letters[:k])}`" for k in answers)
        letters = letters[: answers[lowering.choices.choose("indices of a sum", operator, *options)]]
    # Indices that are compared run over one range: that of the first which the body uses.
    start = like(below, "symbol", next((letter for letter in letters if mentions(body, letter)), first))
    start = start if low is NOTHING else like(below, "relation", "=", start, low)
    found = _range(lowering, operator._replace(children=(start, high)), body)
    if found is None or not letters:
        return None
    with ExitStack() as stack:
        for letter in letters:
            stack.enter_context(lowering.binding(letter))
        otherwise = like(node, "constant", "true"), number(node, 1 if operator.text == "prod" else 0)
        inner = like(node, "cases", "", lowering.lower(conditions[0]), lowering.lower(body), *otherwise)
    for letter in reversed(letters):
        binding = like(operator, "binding", letter, lowering.lower(found.low), lowering.lower(found.high))
        inner = builtin(node, operator.text, inner, binding)
    return inner


def _lists_variables(below: Node) -> bool:
    *first, last = below.children
    return bool(first) and all(item.kind == "symbol" for item in first) and last.kind in ("symbol", "relation")


def _nested(operator: Node, below: Node, body: Node) -> Node:
    """`\\sum_{i,j=1}^n` is two sums."""
    last = below.children[-1]
    operators = []
    for item in below.children:
        own = last._replace(children=(item, last.children[1])) if item.kind != last.kind else item
        operators.append(operator._replace(children=(own, operator.children[1])))
    return product_of([*operators, like(body, "brackets", "()", body)])


def _range(lowering: Lowering, operator: Node, body: Node) -> Range | None:
    below, above = operator.children
    index, low = None, NOTHING
    if below.kind == "chain" and len(below.children) == 2 and all(link.text in ("<", "<=") for link in below.children):
        (start, middle), (_, end) = (link.children for link in below.children)
        low = start if below.children[0].text == "<=" else like(start, "add", "", start, number(start, 1))
        high = end if below.children[1].text == "<=" else like(end, "sub", "", end, number(end, 1))
        return Range(name_of(middle), low, high) if middle.kind == "symbol" else None
    if below.kind == "relation" and below.text in ("=", ">=") and below.children[0].kind == "symbol":
        index, low = name_of(below.children[0]), below.children[1]
        above = like(below, "inf") if below.text == ">=" and above is NOTHING else above
    elif below.kind == "number":
        low = below
    elif below.kind == "symbol":
        index = name_of(below)
    elif below is not NOTHING:
        return None
    if above.kind == "relation" and above.text == "=" and above.children[0].text == index:
        above = above.children[1]
    if below.kind == "number":  # \sum_0^\infty
        letters = [letter for letter in "ijkn" if mentions(body, letter) and not mentions(above, letter)]
        letters = [letter for letter in letters if letter not in lowering.bound]
        index = letters[0] if len(letters) == 1 else None
    if index is not None and above is not NOTHING:
        return Range(index, number(below, 1) if low is NOTHING else low, above)
    usual = lowering.vocabulary.unstated_range(index, body, lowering.bound)
    if usual is None:
        return None
    limits = (_moved(usual.low, operator), _moved(usual.high, operator))
    return Range(usual.letter, limits[0] if low is NOTHING else low, limits[1] if above is NOTHING else above)


def _moved(node: Node, place: Node) -> Node:
    """A tree from another formula, with offsets that hold in this one."""
    return like(place, node.kind, node.text, *(_moved(child, place) for child in node.children))


def _over(lowering: Lowering, node: Node, operator: Node, body: Node) -> Node:
    below, above = operator.children
    symbol = bound_symbol(operator)
    if symbol is None or above is not NOTHING:
        raise lowering.refusal(operator, f"it is not clear what {lowering.products.quoted(operator)} runs over")
    symbol = core_of(symbol)
    letters = [piece for piece in symbol.children if piece.kind == "letter" and piece.text in "ijkl"]
    # The sum over m_i in f runs over i.
    name = letters[0].text if letters and letters[0].text not in lowering.bound else name_of(symbol)
    outer: list[Node] = []
    domain = ""
    if below.kind == "relation" and below.text == "to":
        target = below.children[1]
        is_one_sided = target.kind == "raised" and target.children[1].kind == "mark"
        domain = target.children[1].text if is_one_sided else ""
        outer = [lowering.lower(target.children[0] if is_one_sided else target)]
    elif below.kind in ("relation", "chain", "brackets"):
        domain = written_domain(lowering, below.children[1] if below.text == "in" else below)
        others = [letter for letter in dict.fromkeys([*lowering.bound, *_index_letters(below)]) if letter != name]
        outer = [like(below, "name", letter) for letter in others if mentions(below, letter)]
    with lowering.binding(name):
        inner = lowering.lower(body)
    return like(
        node, "over", operator.text, like(symbol, "name", name), inner, like(operator, "domain", domain), *outer
    )


def _index_letters(node: Node) -> list[str]:
    return [part.text for part in walk(node) if (part.kind == "letter" or is_letter(part)) and part.text in ("i", "j")]


def written_domain(lowering: Lowering, domain: Node) -> str:
    written = "".join(lowering.text[domain.start : domain.end].split())
    return written[1:-1] if written[:1] + written[-1:] == "{}" else written
