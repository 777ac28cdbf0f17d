"""The lexer for plain formulas, such as `norm(y - X b)^2`."""

from __future__ import annotations

import re

from verify.diagnostics import MAX_FORMULA_TOKENS, FormulaError
from verify.syntax.tokens import INVISIBLE, PASTED_SIGNS, SUPERSCRIPTS, Token, canonical_name, finished

KEYWORDS = frozenset({"not", "and", "or", "in", "forall", "exists"})

_RAISED = re.escape("".join(SUPERSCRIPTS))
_NOT_IN_NAMES = _RAISED + "ᵀʹ¼-¾⅐-⅞"
_TOKEN = re.compile(
    rf"""(?P<space>[\s{INVISIBLE}]+)
    | (?P<scientific>[0-9]+(?:\.[0-9]+)?[eE][-+]?[0-9]+)
    | (?P<number>[0-9]+(?:\.[0-9]+)?|\.[0-9]+)
    | (?P<unique>(?:exists|∃)\s*!)
    | (?P<name>[^\W\d{_NOT_IN_NAMES}](?:[^\W{_NOT_IN_NAMES}]|[\u0300-\u036f])*|∞)
    | (?P<raised>[{_RAISED}]+)
    | (?P<foreign>\*\*|==|<=>|=>|=<|<>|&&|\|\||:=|\.\.\.)
    | (?P<sign><->|->|<=|>=|!=|~=|\.\.|[-+*/^'=<>()\[\],])
    | (?P<other>.)""",
    re.VERBOSE | re.DOTALL,
)
_HINTS = {
    "**": "write a power as `x^2`",
    "==": "write `=`",
    "=>": "write `->` for implication, or `>=`",
    "<=>": "write `<->`",
    "=<": "write `<=`",
    "<>": "write `!=`",
    ":=": "definitions go under `define`",
    "!": "write `factorial(n)`, `!=` or `not`",
    "@": "write a matrix product as `A B`",
    "%": "write 5% as `0.05`",
    "√": "write `sqrt(x)`",
    ";": "a matrix lists its rows: `[[1, 0], [1, 1]]`",
    ":": "a comma follows a quantified name: `forall x, P`",
    ".": "a decimal point needs a digit after it; write a transpose as `A'`",
    "$": "a LaTeX formula is one whole `$...$`",
    "\\": "LaTeX goes between `$` signs",
    **dict.fromkeys(("...", "…", "∑"), "write a sum as `sum(x[i], i = 1..n)`"),
    **dict.fromkeys(("&", "&&"), "write `and`"),
    **dict.fromkeys(("|", "||", "‖"), "write `abs(x)`, `norm(x)`, `det(A)` or `or`"),
    **dict.fromkeys("{}", "group with `( )`; LaTeX goes between `$` signs"),
}


def plain_tokens(text: str) -> list[Token]:
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text):
        group, written, (start, end) = match.lastgroup, match.group(), match.span()
        if group == "name":
            name = "inf" if written == "∞" else canonical_name(written)
            tokens.append(Token(name if name in KEYWORDS else "name", name, start, end))
        elif group in ("number", "unique"):
            tokens.append(Token(group, written, start, end))
        elif group == "sign" or written in PASTED_SIGNS:
            tokens.append(Token(PASTED_SIGNS.get(written, written), written, start, end))
        elif group == "raised":
            tokens += _exponent(written, start, end)
        elif group == "scientific":
            hint = "write a power of ten as `2 * 10^-3`, or put a space before a name `e`"
            raise FormulaError(f"`{written}` could be a number or a product", start, end, hint)
        elif group != "space":
            shown = f"`{written}`" if written.isprintable() else f"the character U+{ord(written):04X}"
            raise FormulaError(f"{shown} has no meaning in a formula", start, end, _HINTS.get(written))
        if len(tokens) > MAX_FORMULA_TOKENS:
            break
    return finished(tokens, len(text))


def _exponent(written: str, start: int, end: int) -> list[Token]:
    """`⁻¹` as the tokens of `^-1`."""
    parts = re.fullmatch(r"([-+]?)([0-9]+)", "".join(SUPERSCRIPTS[c] for c in written))
    if parts is None:
        raise FormulaError(f"`{written}` is not an exponent", start, end, "write it with `^`")
    sign, digits = parts.groups()
    signs = [Token(sign, sign, start, start + 1)] if sign else []
    return [Token("^", "^", start, start), *signs, Token("number", digits, start + len(sign), end)]
