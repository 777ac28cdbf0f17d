"""Parses matrices and `cases`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from verify.diagnostics import FormulaError
from verify.syntax.latex import commands
from verify.syntax.latex.statements import closing
from verify.syntax.latex.surface import (
    NOTHING,
    like,
)
from verify.syntax.tokens import Token
from verify.syntax.tree import Node

if TYPE_CHECKING:
    from verify.syntax.latex.grammar import LatexGrammar


def environment(grammar: LatexGrammar, opener: Token) -> Node:
    last = closing(grammar.tokens, grammar.position - 1)
    kind = "cases" if opener.text in commands.CASES else "grid"
    if last is None or grammar.tokens[last].kind != "finish":
        raise FormulaError(f"this `{opener.text}` is never closed", opener.start, opener.end)
    if kind == "grid" and opener.text not in commands.GRIDS:
        raise FormulaError(f"the environment `{opener.text}` is not known", opener.start, opener.end)
    rows: list[list[list[Token]]] = [[[]]]
    breaks = {place for place in grammar.level() if grammar.tokens[place].kind in ("row", "&")}
    for place in range(grammar.position, last):
        if place not in breaks:
            rows[-1][-1].append(grammar.tokens[place])
        elif grammar.tokens[place].kind == "row":
            rows.append([[]])
        else:
            rows[-1].append([])
    grammar.position = last + 1
    whole = Node(kind, opener.text, (), opener.start, grammar.tokens[last].end)
    read = case if kind == "cases" else cells
    return whole._replace(children=tuple(like(whole, "row", "", *read(grammar, row)) for row in rows if any(row)))


def cells(grammar: LatexGrammar, row: list[list[Token]]) -> list[Node]:
    return [grammar.nested(cell) if (cell := _trimmed(written)) else NOTHING for written in row]


def case(grammar: LatexGrammar, row: list[list[Token]]) -> list[Node]:
    """A value and its condition, which is `nothing` for "otherwise"."""
    tokens = [token for cell in row for token in (*cell, Token("quad", "", 0, 0))]
    split = next(place for place, token in enumerate(tokens) if token.kind in ("quad", "text") and place)
    value, condition = _trimmed(tokens[:split]), _trimmed(tokens[split:])
    if condition and condition[0].kind == "text" and condition[0].text.split()[0] in ("if", "for", "when"):
        condition = condition[1:] if " " not in condition[0].text.removesuffix(" all") else condition
    if not value or not condition:
        raise FormulaError("a case needs a value and a condition", tokens[0].start, tokens[split - 1].end)
    if len(condition) == 1 and condition[0].text.lower().rstrip(".,") in ("otherwise", "else", "elsewhere", "o.w"):
        return [grammar.nested(value), NOTHING]
    return [grammar.nested(value), grammar.nested([token for token in condition if token.kind != "quad"])]


def _trimmed(tokens: list[Token]) -> list[Token]:
    """Without the punctuation and spacing at either end."""
    kept = [place for place, token in enumerate(tokens) if token.kind not in (",", ".", ";", ":", "quad")]
    return tokens[kept[0] : kept[-1] + 1] if kept else []
