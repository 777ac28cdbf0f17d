"""What is only suspicious. A warning never fails a run, and a correct page should draw none."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from verify.audit.notation.model import Chain, Side
from verify.diagnostics import Diagnostic, FormulaError
from verify.documents.model import Document, Formula
from verify.syntax.latex.lexer import latex_tokens
from verify.syntax.latex.surface import accents_and_letter, bound_letter, core_of, mentions, walk, without_font
from verify.syntax.tokens import Token
from verify.syntax.tree import Node

_OPENERS, _CLOSERS = ("(", "[", r"\{"), (")", "]", r"\}")
_INDEX_LETTERS = frozenset("ijkl")
_LETTER = re.compile(r"\\(?:begin|end|text[a-z]*|operatorname)\{[^{}]*\}|\\[A-Za-z]+|[^\W\d_]")
# Letters that need no introduction: constants, operators and the usual functions.
_WELL_KNOWN = frozenset(
    [*"BcCdeEfFgHiInNoOpPtT", r"\pi", r"\Gamma", r"\Phi", r"\phi", r"\varphi", r"\psi", r"\delta", r"\partial"]
)


def find_warnings(document: Document, chains: Sequence[Chain]) -> list[Diagnostic]:
    uses = Counter(letter for formula in document.formulas for letter in _LETTER.findall(formula.text))
    found = list(_open_brackets(chains))
    for chain in chains:
        found += _loose_indices(chain)
        found += _strangers(chain, uses)
    return [warning for warning in dict.fromkeys(found) if (warning.file, warning.line) not in document.ignored]


def _open_brackets(chains: Sequence[Chain]) -> Iterator[Diagnostic]:
    unread = dict.fromkeys(side.formula for chain in chains if chain.relations for side in chain.sides if side.problem)
    for formula in unread:
        for token in _unpaired(formula)[:1]:
            fault = "is never closed" if token.kind in _OPENERS else "closes nothing"
            yield formula.diagnostic(token.start, f"this `{token.kind}` {fault}", code="unpaired-bracket")


def _unpaired(formula: Formula) -> list[Token]:
    """Any closer closes any opener, as in `[0, 1)`. A brace before cases and a bar of evaluation stand alone."""
    if formula.problem or re.search(r"\\(?:left|right)\s*\.|\\text\w*\{[^{}]*[()]|\]\s*[_^].{0,30}[_^]", formula.text):
        return []
    try:
        tokens = latex_tokens(formula.text)
    except FormulaError:
        return []
    opened, stray = [], []
    for token in tokens:
        if token.kind in _OPENERS:
            opened.append(token)
        elif token.kind in _CLOSERS and opened:
            # In `[ (a ]` it is the round bracket that was left open.
            if len(opened) > 1 and _pairs(opened[-2], token) and not _pairs(opened[-1], token) and _excess(tokens) > 0:
                stray.append(opened.pop())
            opened.pop()
        elif token.kind in _CLOSERS:
            stray.append(token)
    return stray + opened if _excess(tokens) else []


def _pairs(opener: Token, closer: Token) -> bool:
    return _OPENERS.index(opener.kind) == _CLOSERS.index(closer.kind)


def _excess(tokens: Sequence[Token]) -> int:
    return sum((token.kind in _OPENERS) - (token.kind in _CLOSERS) for token in tokens)


def _loose_indices(chain: Chain) -> Iterator[Diagnostic]:
    r"""In `\sum_{i=1}^n x_j`, the sum's index is unused and another is used that nothing else knows."""
    trees = [side.tree for side in chain.sides if side.tree]
    if len(trees) < len(chain.sides):
        return
    for side, tree in zip(chain.sides, trees, strict=True):
        bound = {bound_letter(node) for node in walk(tree) if node.kind == "large"}
        for index, summand in _sums(tree) if None not in bound else ():
            if index not in _INDEX_LETTERS or any(node.text == index for factor in summand for node in walk(factor)):
                continue
            for loose in (piece for factor in summand for piece in _indices(factor) if piece.text not in bound):
                others = [other for other in trees if other is not tree]
                if others and not any(mentions(other, loose.text) for other in others):
                    message = f"no sum binds the index `{loose.text}`; this sum runs over `{index}`"
                    yield side.formula.diagnostic(loose.start, message, code="unbound-index")
                    break


def _sums(tree: Node) -> Iterator[tuple[str, tuple[Node, ...]]]:
    """The index of each sum or product, and the factors after it."""
    for product in (node for node in walk(tree) if node.kind == "product"):
        for place, factor in enumerate(product.children):
            if factor.kind == "large" and factor.text in ("sum", "prod") and (index := bound_letter(factor)):
                yield index, product.children[place + 1 :]


def _indices(tree: Node) -> Iterator[Node]:
    return (node for node in walk(tree) if node.kind == "letter" and node.text in _INDEX_LETTERS)


def _strangers(chain: Chain, uses: Counter[str]) -> Iterator[Diagnostic]:
    """A letter that turns up between two equals signs, and nowhere else in the document."""
    for (_, left, before, side), after in zip(chain.links, chain.relations[1:], strict=False):
        defines_left = left.tree is not None and core_of(left.tree).kind == "symbol"
        if before.op == after.op == "=" and not defines_left:
            for node, letter in _letters(side):
                if uses[letter] == 1 and letter not in _WELL_KNOWN:
                    message = f"`{letter}` appears here and nowhere else in the document"
                    yield side.formula.diagnostic(node.start, message, code="unknown-symbol")


def _letters(side: Side) -> Iterator[tuple[Node, str]]:
    """A side that is a single symbol may be introducing it."""
    if side.tree is None or side.tree.kind == "symbol":
        return
    variables = {node.children[1].start for node in walk(side.tree) if node.kind == "integral"}
    for node in walk(side.tree):
        if (
            node.kind == "symbol"
            and node.start not in variables
            and not node.text.startswith((r"\mathrm", r"\mathbb", r"\mathcal"))
        ):
            yield node, without_font(accents_and_letter(node.text)[1])
