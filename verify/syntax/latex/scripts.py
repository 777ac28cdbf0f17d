"""The scripts that are part of a symbol's name, as in `\\bar{y}_{i \\bullet}` and `a_0^{(1)}`."""

from __future__ import annotations

import re
from collections.abc import Callable

from verify.diagnostics import FormulaError
from verify.syntax.latex.commands import FUNCTION_COMMANDS, words
from verify.syntax.latex.surface import NOTHING, is_letter, joined, walk, word_of
from verify.syntax.tokens import Token
from verify.syntax.tree import Node

_BULLETS = words(r"\bullet \cdot . • · ⋅")
_COUNTERS = words(r"i j k l t s \ell")
_WORD = re.compile(r"(?=.*[aeiouAEIOU])(?!abc|ijk)[A-Za-z]{3,}")
_DATA_LETTERS = words(r"x y X Y \hat{y} \hat{Y}")
_MARKS = {"*": "*", "mid": "|", "|": "|", "'": "'", "times": r"\times", "<=": r"\leq", ">=": r"\geq"}


def is_label(symbol: Node, tokens: list[Token]) -> bool:
    """Whether this superscript tells symbols apart, and is no exponent: `^*`, `^{(i)}`, `^\\mathrm{new}`."""
    if symbol.text in ("e", r"\mathrm{e}") or word_of(symbol) in FUNCTION_COMMANDS:
        return False
    kinds = [token.kind for token in tokens]
    if kinds[0] == "*" or tokens[0].text == r"\star":
        return True
    if set(kinds) == {"name"} and tokens[-1].end - tokens[0].start == len(tokens):  # letters typed as one word
        word = "".join(token.text for token in tokens)
        return bool(_WORD.fullmatch(word)) or (len(word) > 1 and word.isupper() and symbol.text.startswith(r"\hat"))
    if kinds[0] + kinds[-1] in ("()", "[]") and len(tokens) > 2:
        is_step = len(tokens) == 5 and tokens[1].text in _COUNTERS and kinds[2] in "+-" and kinds[3] == "number"
        return len(tokens) == 3 or is_step or "," in kinds
    return len(tokens) == 1 and kinds[0] in ("word", "text") and len(tokens[0].text) > 1


def with_implied_indices(parts: list[Node]) -> list[Node]:
    """Elementary texts write `\\sum x y` for `\\sum x_i y_i`."""
    for place, part in enumerate(parts):
        if part[:3] == ("large", "sum", (NOTHING, NOTHING)):
            end = next((k for k in range(place + 1, len(parts)) if parts[k].kind == "large"), len(parts))
            body = parts[place + 1 : end]
            if not any(node.kind in ("letter", "offset", "large") for factor in body for node in walk(factor)):
                parts[place + 1 : end] = map(_indexed, body)
    return parts


def _indexed(node: Node) -> Node:
    if is_letter(node, *_DATA_LETTERS):
        return node._replace(children=(Node("letter", "i", (), node.end, node.end),))
    return node._replace(children=tuple(map(_indexed, node.children)))


def script_pieces(tokens: list[Token], parse: Callable[[list[Token]], Node]) -> tuple[Node, ...]:
    """One piece for each letter, number or mark; a stretch with arithmetic in it, as `i+1`, is one `offset`."""
    is_bracketed = len(tokens) > 2 and tokens[0].kind + tokens[-1].kind in ("()", "[]")
    if is_bracketed and not any(token.kind in "()[]" for token in tokens[1:-1]):
        return (_piece(tokens[0]), *script_pieces(tokens[1:-1], parse), _piece(tokens[-1]))
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == ",":
            parts.append([])
        else:
            parts[-1].append(token)
    groups = [_pieces(part, parse) for part in parts if part]
    if all(len(group) == 1 and _needs_no_comma(group[0]) for group in groups):
        return tuple(group[0] for group in groups)  # x_{i,j} is x_{ij}
    comma = Node("mark", ",", (), tokens[0].start, tokens[0].start)
    return tuple(piece for group in groups for piece in (comma, *group))[1:]


def _needs_no_comma(piece: Node) -> bool:
    if piece.kind == "offset":
        return any(is_letter(part, *_COUNTERS) for part in walk(piece))
    return piece.kind != "digits" or len(piece.text) == 1


def _pieces(tokens: list[Token], parse: Callable[[list[Token]], Node]) -> list[Node]:
    pieces = [_piece(token) for token in tokens if token.kind not in ("{", "}")]
    inner = [token.kind for token in tokens[1:-1]]
    is_multiple = [token.kind for token in tokens] == ["number", "name"] and tokens[1].text in "nk"
    is_negative = tokens[0].kind == "-" and tokens[-1].kind == "number"
    if "+" in inner or is_negative or "-" in inner or (is_multiple and tokens[0].text == "2"):
        try:
            text = joined([piece.text for piece in pieces])
            return [Node("offset", text, (parse(tokens),), tokens[0].start, tokens[-1].end)]
        except FormulaError:
            pass  # then it is only a label
    return pieces


def _piece(token: Token) -> Node:
    if token.kind in ("name", "number"):
        return Node("letter" if token.kind == "name" else "digits", token.text, (), token.start, token.end)
    if token.kind in ("word", "text", "d"):
        text = token.text if len(token.text) == 1 else rf"\mathrm{{{token.text}}}"
    elif token.kind == "accent":
        text = "\\" + token.text
    else:
        text = r"\bullet" if token.text in _BULLETS else _MARKS.get(token.kind, token.text)
    return Node("mark", text, (), token.start, token.end)
