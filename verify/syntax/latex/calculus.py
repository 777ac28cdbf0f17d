"""Lowers derivatives, differentials, integrals and evaluation bars."""

from __future__ import annotations

from typing import TYPE_CHECKING

from verify.syntax.latex.binders import written_domain
from verify.syntax.latex.surface import (
    DIFFERENTIAL,
    NOTHING,
    accents_and_letter,
    builtin,
    core_of,
    expression_of,
    factors_of,
    is_letter,
    like,
    mentions,
    name_of,
    number,
    product_of,
    repeatable,
    unbracketed,
    walk,
    with_core,
    without_font,
)
from verify.syntax.tree import Node

if TYPE_CHECKING:
    from verify.syntax.latex.lowering import Lowering

_MAX_ORDER = 6


def operated(lowering: Lowering, node: Node, operator: Node, body: Node) -> Node:
    if node.text == "differential":
        if operator.kind != "symbol":
            raise lowering.refusal(operator)
        return like(node, "differential", "", lowering.lower(body))
    if operator.kind == "frac":
        return leibniz(lowering, operator._replace(end=node.end), body)
    order = _order(lowering, operator)
    base = operator.children[0] if operator.kind == "raised" else operator
    if node.text == "derivative":  # \partial_x
        return _derivatives(lowering, node, lowering.lower(body), factors_of(expression_of(base.children)) * order)
    if order > 2 or base.kind not in ("nabla", "lowered"):
        raise lowering.refusal(operator)
    if core_of(body).kind == "applied" and body.kind != "applied":  # the transpose of a gradient
        return lowering.lower(with_core(body, like(node, "operated", "nabla", operator, core_of(body))))
    return _gradient(lowering, node, base.children[1] if base.kind == "lowered" else None, body, order)


def _order(lowering: Lowering, mark: Node) -> int:
    if mark.kind != "raised":
        return 1
    script = mark.children[1]
    if script.kind != "number" or not script.text.isdigit() or not 1 <= int(script.text) <= _MAX_ORDER:
        raise lowering.refusal(mark, "a derivative of this order is not read")
    return int(script.text)


def _gradient(lowering: Lowering, node: Node, by: Node | None, body: Node, order: int) -> Node:
    inner = lowering.lower(body)
    text = "second" if order == 2 else ""
    is_call = inner.kind in ("function", "probability")
    arguments = [argument for argument in inner.children if argument.kind != "given"] if is_call else []
    variable = None if by is None else lowering.lower(by)
    if variable is not None and (len(arguments) != 1 or _names(inner, variable.text)):
        return like(node, "derivative", text, inner, variable)
    if len(arguments) == 1:
        (point,) = arguments
        if variable is None and point.kind == "name":
            return like(node, "derivative", text, inner, point)
        variable = variable or like(point, "name", r"\xi")
        call = inner._replace(children=(variable, *inner.children[1:]))
        return like(node, "at", "", like(node, "derivative", text, call, variable), variable, point)
    if not arguments or any(argument.kind not in ("name", "member") for argument in arguments):
        return like(node, "function", r"\nabla" + "^2" * (order - 1), inner)
    slopes = [like(node, "derivative", "", inner, argument) for argument in arguments]
    if order == 2:
        rows = [[like(node, "derivative", "", slope, argument) for argument in arguments] for slope in slopes]
        slopes = [like(node, "stack", "across", *row) for row in rows]
    return repeatable(like(node, "stack", "down", *slopes))


def leibniz(lowering: Lowering, fraction: Node, body: Node | None) -> Node:
    """`\\frac{d^2 f}{dx^2}`, or `\\frac{d}{dx}` with the body that follows it."""
    top, bottom = fraction.children
    mark, *rest = top.children if top.kind == "product" else [top]
    if body is None and not rest:
        raise lowering.refusal(fraction, "this derivative has nothing to act on")
    parts = factors_of(bottom)
    if len(parts) == 5 and parts[2].kind == "dots" and parts[1][:2] == parts[4][:2]:  # by each entry of a vector
        written = lowering.products.quoted(mark).strip("`") + written_domain(lowering, bottom)
        return like(fraction, "function", f"derivative {written}", lowering.lower(body or product_of(rest)))
    order = _order(lowering, mark)
    if len(parts) == 1:  # (dx)^2
        parts = factors_of(core_of(bottom).children[0]) * order
    if order == 1 and len(parts) > 2:  # by a product
        parts = [parts[0], product_of(parts[1:])]
    if len(parts) % 2 or not all(is_letter(core_of(d), "d", DIFFERENTIAL) for d in parts[::2]):
        raise lowering.refusal(bottom)
    variables = parts[1::2]
    if len(variables) == 1 and order > 1:
        (variable,) = variables
        variables = [variable.children[0] if variable.kind == "raised" else variable] * order
    if len(variables) != order:
        raise lowering.refusal(fraction, "the orders above and below this derivative's bar differ")
    return _derivatives(lowering, fraction, lowering.lower(body or product_of(rest)), variables[::-1])


def _derivatives(lowering: Lowering, place: Node, body: Node, written: list[Node]) -> Node:
    variables = [lowering.lower(variable) for variable in written]
    points: dict[str, tuple[Node, Node]] = {}
    for variable in variables:
        plain = variable.children[0] if variable.kind in ("pow", "transpose") else variable
        if plain.kind == "name" and (point := _stand_in(body, plain.text)):
            body, points[plain.text] = _renamed(body, point.text, plain.text), (plain, point)
    flat = [variable.children[0] if variable.kind == "transpose" else variable for variable in variables]
    if len(flat) == 2 and flat[0].kind == "name" and flat[0][:2] == flat[1][:2]:
        body = like(place, "derivative", "second", body, flat[0])
    else:
        for variable in variables:
            body = _derivative(lowering, place, body, variable)
    for plain, point in points.values():
        body = like(place, "at", "", body, plain, point)
    return body


def _derivative(lowering: Lowering, place: Node, body: Node, variable: Node) -> Node:
    if variable.kind in ("name", "member", "entry"):
        return like(place, "derivative", "", body, variable)
    if variable.kind == "transpose":
        return like(place, "transpose", "", _derivative(lowering, place, body, variable.children[0]))
    inner = [part for part in walk(variable) if part.kind == "name"]
    if len(inner) != 1 or variable.kind not in ("pow", "call"):
        return like(place, "function", "derivative", body, variable)
    # By the chain rule, for \sigma^2 or \log x.
    slopes = (like(place, "derivative", "", part, inner[0]) for part in (body, variable))
    return like(place, "div", "", *slopes)


def _names(node: Node, name: str) -> bool:
    return any(part[:2] == ("name", name) for part in walk(node))


def _stand_in(body: Node, name: str) -> Node | None:
    """In `\\frac{d f(\\hat{\\mu})}{d \\mu}`, the `\\hat{\\mu}` at which the derivative is taken."""
    if body.kind not in ("function", "probability") or _names(body, name):
        return None

    def is_relative(other: str) -> bool:
        return other.replace(r"\hat{" + name.partition("_")[0] + "}", name.partition("_")[0]).startswith(name)

    found = {part.text: part for part in walk(body) if part.kind == "name" and is_relative(part.text)}
    return next(iter(found.values())) if len(found) == 1 else None


def _renamed(node: Node, old: str, new: str) -> Node:
    if node[:2] == ("name", old):
        return node._replace(text=new)
    return node._replace(children=tuple(_renamed(child, old, new) for child in node.children))


# Integrals


def integral(lowering: Lowering, node: Node) -> Node:
    body, variable, below, above = node.children
    letter = without_font(below.text).lower() if below.text.startswith(r"\mathcal") else ""
    if variable is NOTHING and letter and mentions(body, letter):
        variable = like(below, "symbol", letter)  # over the values of y
    elif variable is NOTHING:
        body, variable = _differential_on_top(lowering, node, body)
    variable = unbracketed(variable)
    if below.kind == "relation" and below.text == "=":
        below = below.children[1]
    if below.text == r"\mathbb{R}" and above is NOTHING:
        below, above = like(below, "neg", "", like(below, "inf")), like(below, "inf")
    plain = core_of(variable)
    if plain.kind != "symbol":  # d(a x) or dF(x): any limits are those of x
        known = lowering.vocabulary.variables_of_integration()
        letters = {name_of(part): part for part in walk(variable) if part.kind == "symbol"}
        plain = next((letters[name] for name in (*known, *"tuvxyzsw") if name in letters), plain)
    if plain.kind != "symbol":
        raise lowering.refusal(variable, "this variable of integration is not a letter")
    name = like(plain, "name", name_of(plain) + "'" * (variable.kind == "prime"))
    with lowering.binding(name.text):
        inner = lowering.lower(body)
        if variable.kind not in ("symbol", "prime"):
            inner = like(body, "mul", "", inner, like(variable, "derivative", "", lowering.lower(variable), name))
    if above is NOTHING:
        domain = "" if below is NOTHING else written_domain(lowering, below)
        return like(node, "over", "integral", name, inner, like(node, "domain", domain))
    if below is NOTHING:
        raise lowering.refusal(node, "this integral has no lower limit")
    return builtin(
        node, "integral", inner, like(variable, "binding", name.text, _limit(lowering, below), _limit(lowering, above))
    )


def _limit(lowering: Lowering, written: Node) -> Node:
    """A substitution leaves limits such as `(-\\infty - \\mu) / \\sigma`, in which a factor is meant to be positive."""
    limit = lowering.lower(written)
    infinity = like(limit, "constant", "inf")
    return {1: infinity, -1: like(limit, "neg", "", infinity)}.get(_sign_if_infinite(limit), limit)


def _sign_if_infinite(node: Node) -> int:
    if node.kind not in ("neg", "add", "sub", "mul", "div"):
        return node[:2] == ("constant", "inf")
    signs = [_sign_if_infinite(child) for child in node.children]
    if node.kind == "neg":
        return -signs[0]
    if all(signs) or (node.kind == "div" and signs[1]):
        return 0
    finite = node.children[bool(signs[0])]
    if node.kind in ("mul", "div") and any(part.kind in ("neg", "sub") or part.text == "0" for part in walk(finite)):
        return 0
    return signs[0] + (-signs[1] if node.kind == "sub" else signs[1])


def _differential_on_top(lowering: Lowering, node: Node, body: Node) -> tuple[Node, Node]:
    """`\\int \\frac{x \\, dx}{1 + x}`"""
    *before, last = factors_of(body)
    top = factors_of(last.children[0]) if last.kind == "frac" else []
    if len(top) < 2 or not is_letter(top[-2], "d", DIFFERENTIAL):
        letters = [letter for letter in "xyzt" if mentions(body, letter) and letter not in lowering.bound]
        if len(letters) == 1 and not any(is_letter(part, "d", DIFFERENTIAL) for part in walk(body)):
            return body, like(body, "symbol", letters[0])
        raise lowering.refusal(node._replace(end=node.start + len(r"\int")), "this integral names no variable")
    fraction = last._replace(children=(product_of(top[:-2] or [number(last, 1)]), last.children[1]))
    return product_of([*before, fraction]), top[-1]


def bracket_with_limits(lowering: Lowering, raised: Node) -> Node | None:
    """`[F]_a^b`, as against the square of an entry `[x]_i^2`."""
    base, above = raised.children
    if base.kind != "lowered" or base.children[0].kind != "brackets" or base.children[0].text not in ("[]", "()"):
        return None
    body, below = base.children
    is_integrated = any(mentions(body, name) for name in lowering.vocabulary.variables_of_integration())
    letters = [part for part in walk(below) if part.kind == "symbol"]
    is_index = bool(letters) and all(is_letter(part, *"ijkl", *lowering.bound) for part in letters)
    if below.kind != "relation" and not is_integrated and (is_index or body.text == "()"):
        return None
    return evaluated(lowering, like(raised, "evaluated", "", body, below, above))


def evaluated(lowering: Lowering, node: Node) -> Node:
    written, *limits = node.children
    body = repeatable(lowering.lower(written))
    named = next((limit.children[0] for limit in limits if limit[:2] == ("relation", "=")), None)
    variable = lowering.lower(named) if named else _evaluation_variable(lowering, node, body, limits)
    if variable.kind != "name" or limits[0] is NOTHING:
        raise lowering.refusal(node)
    values = [limit.children[1] if limit.kind == "relation" else limit for limit in limits if limit is not NOTHING]
    low, *high = (like(node, "at", "", body, variable, _limit(lowering, value)) for value in values)
    return like(node, "sub", "", high[0], low) if high else low


def _evaluation_variable(lowering: Lowering, node: Node, body: Node, limits: list[Node]) -> Node:
    present = list(dict.fromkeys(part.text for part in walk(body) if part.kind == "name"))
    in_limits = {name_of(part) for limit in limits for part in walk(limit) if part.kind == "symbol"}
    likely = [name for name in lowering.vocabulary.variables_of_integration() if name in present]
    likely = likely or [name for name in present if accents_and_letter(name)[1] in "xtuyz" or len(present) == 1]
    likely = sorted(likely, key=lambda name: name in in_limits)[:2]
    if not likely:
        raise lowering.refusal(node, "it is not clear which variable these limits are for")
    options = (f"the limits of {lowering.products.quoted(node)} are for `{name}`" for name in likely)
    return like(node, "name", likely[lowering.choices.choose("variable of a bracket", node, *options)])
