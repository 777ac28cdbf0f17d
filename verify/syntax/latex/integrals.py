"""Parses large operators. An integral is parsed whole, as its differential says where it ends."""

from __future__ import annotations

from typing import TYPE_CHECKING

from verify.diagnostics import FormulaError
from verify.syntax.grammar import RELATION, SIGN
from verify.syntax.latex.surface import (
    NOTHING,
    like,
    product_of,
)
from verify.syntax.tokens import Token
from verify.syntax.tree import Node

if TYPE_CHECKING:
    from verify.syntax.latex.grammar import LatexGrammar

_INTEGRALS = {"int": 1, "iint": 2, "iiint": 3}


def large(grammar: LatexGrammar, token: Token) -> Node:
    below, above, end = grammar.limits(token.end)
    if token.text not in _INTEGRALS:
        return Node("large", token.text, (below, above), token.start, end)
    sign = Node("integral", "", (), token.start, end)
    while grammar.next.kind == "dots" and grammar.peek(1).kind == "large":
        grammar.position += 2
        _, last, end = grammar.limits(grammar.tokens[grammar.position - 1].end)
        if above is not NOTHING or last is not NOTHING:  # a box, which goes by its limits as they are written
            below, above = Node("box", "", (), token.end, end), NOTHING
    variables = differentials(grammar, _INTEGRALS[token.text])
    if variables:  # as physicists write it
        body = grammar.factor() if grammar.starts_factor() else like(sign, "number", "1")
    elif any(at_differential(grammar, place - grammar.position) for place in grammar.level()):
        grammar.open_integrals += 1
        body = grammar.expression(RELATION)
        grammar.open_integrals -= 1
        variables = differentials(grammar, _INTEGRALS[token.text] if grammar.open_integrals else len(grammar.tokens))
    else:
        body = grammar.expression(SIGN)
    end = grammar.tokens[grammar.position - 1].end
    if len(variables) > 1 and above is not NOTHING:
        raise FormulaError("one pair of limits stands for several variables", token.start, end)
    for variable in variables or [NOTHING]:
        body = Node("integral", "", (body, variable, below, above), token.start, end)
    return body


def at_differential(grammar: LatexGrammar, ahead: int = 0) -> bool:
    token, after = grammar.peek(ahead), grammar.peek(ahead + 1)
    return token.text == "d" and (
        after.kind in ("name", "accent", "{") or (token.kind == "d" and after.kind in ("(", "["))
    )


def differentials(grammar: LatexGrammar, most: int) -> list[Node]:
    """The variables of `dx \\, dy`. Those of `dx_1 \\ldots dx_n` are the one vector `x`."""
    variables: list[Node] = []
    while len(variables) < most and at_differential(grammar):
        grammar.take()
        variables.append(grammar.scripted())
        if grammar.next.kind == "(" and grammar.next.start == variables[-1].end:
            variables[-1] = product_of([variables[-1], grammar.atom()])  # dF(x)
        if grammar.next.kind == "dots" and at_differential(grammar, 1):
            grammar.position += 2
            last = grammar.scripted()
            variables = [variable for variable in variables if variable.text != last.text]
            variables.append(last._replace(children=()) if last.kind == "symbol" else last)
    return variables
