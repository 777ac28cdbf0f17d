"""The tree of a LaTeX formula as it is written, before anything is known of its symbols.

Beside the core kinds for numbers, sums, relations and logic it has these:

| kind | text | children |
|---|---|---|
| `symbol` | the letter with its font and accents: `\\hat{\\beta}`, `\\mathrm{Var}` | the pieces of its scripts |
| `letter`, `digits`, `mark`, `offset` | one such piece; the mark `^` starts a raised label | an offset's expression |
| `product` | | factors, prefix operators and `sign`s, in order |
| `brackets` | the pair: `()`, `[)`, `{}`, `⟨⟩`, `||`, `‖‖`; empty for a group or list | items and `separator`s |
| `raised`, `lowered` | | the base, the script |
| `prime`, `factorial`, `percent` | | the base |
| `accented` | the accent | what is under it |
| `frac`, `binom` | | top, bottom |
| `root` | | the radicand, the degree |
| `large` | `sum`, `prod`, `lim`, `max`... | what stands below, and above |
| `integral` | | the body, the variable, what stands below, and above |
| `evaluated` | `closed` if `\\left.` says where it starts | the body, what stands below, and above |
| `grid`, `cases` | the environment | `row`s of cells |
| `repeated` | | the item of `1, \\ldots, 1` |
| `pm`, `mp` | | left, right |
| `dots`, `inf`, `nabla`, `nothing` | | |
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from verify.diagnostics import MAX_FORMULA_TOKENS, FormulaError
from verify.syntax.tree import Node

NOTHING = Node("nothing", "", (), 0, 0)
POSTFIXES = frozenset({"raised", "lowered", "prime", "factorial", "percent"})
INDICATORS = ("1", "I", r"\mathbf{1}", r"\mathbb{I}", r"\mathbf{I}", r"\mathrm{I}", r"\chi")
DIFFERENTIAL = r"\mathrm{d}"

_ACCENTED = re.compile(r"\\(hat|bar|tilde|vec|dot|ddot|check|breve|underline|mathring)\{(.*)\}")
_FONT = re.compile(r"\\math[a-z]+\{(.*)\}")


def like(place: Node, kind: str, text: str = "", *children: Node) -> Node:
    """A new node that stands where `place` does."""
    return Node(kind, text, children, place.start, place.end)


def number(place: Node, value: int) -> Node:
    return like(place, "number", str(value))


def builtin(place: Node, name: str, *arguments: Node) -> Node:
    return like(place, "call", name, *arguments)


def walk(node: Node) -> Iterator[Node]:
    stack = [node]
    while stack:
        node = stack.pop()
        yield node
        stack += reversed(node.children)


def repeatable(node: Node) -> Node:
    """A tree that is about to be used twice. Nested, such uses would double its size at each level."""
    if next(islice(walk(node), MAX_FORMULA_TOKENS, None), None) is not None:
        raise FormulaError(f"written out, this has more than {MAX_FORMULA_TOKENS:,} parts", node.start, node.end)
    return node


def same(left: Node, right: Node) -> bool:
    """Whether two trees are written alike."""
    alike = left[:2] == right[:2] and len(left.children) == len(right.children)
    return alike and all(map(same, left.children, right.children))


def product_of(factors: Sequence[Node]) -> Node:
    return factors[0] if len(factors) == 1 else Node("product", "", tuple(factors), factors[0].start, factors[-1].end)


def factors_of(node: Node) -> list[Node]:
    """The parts of a product, without its spaces."""
    return [part for part in node.children if not is_space(part)] if node.kind == "product" else [node]


def terms_of(node: Node) -> list[tuple[str, Node]]:
    """The terms of a sum, each with the kind of the sign before it."""
    terms = []
    while node.kind in ("add", "sub", "pm", "mp"):
        terms.append((node.kind, node.children[1]))
        node = node.children[0]
    return [("add", node), *reversed(terms)]


def sum_of(terms: Sequence[tuple[str, Node]]) -> Node:
    """The inverse of `terms_of`: the first term's sign is not used."""
    total = terms[0][1]
    for sign, term in terms[1:]:
        total = Node(sign, "", (total, term), total.start, term.end)
    return total


def is_space(node: Node) -> bool:
    return node.kind == "sign" and node.text == "space"


def core_of(node: Node) -> Node:
    """What is left without scripts, primes and the like."""
    while node.kind in POSTFIXES:
        node = node.children[0]
    return node


def with_core(node: Node, core: Node) -> Node:
    if node.kind not in POSTFIXES:
        return core
    base, *rest = node.children
    return node._replace(children=(with_core(base, core), *rest), start=min(node.start, core.start))


def unbracketed(node: Node) -> Node:
    while node.kind == "brackets" and node.text in ("()", "[]", "") and len(node.children) == 1:
        node = node.children[0]
    return node


def is_letter(node: Node, *letters: str) -> bool:
    """Whether it is a symbol with no script, and one of these letters if any are given."""
    return node.kind == "symbol" and not node.children and (not letters or node.text in letters)


def is_indicator(head: Node, brackets: Node) -> bool:
    """`\\mathbf{1}\\{x > 0\\}` or `I(x > 0)`"""
    is_event = all(item.kind in ("relation", "chain") for item in brackets.children)
    return head.kind in ("symbol", "number") and head.text in INDICATORS and not head.children and is_event


def accents_and_letter(text: str) -> tuple[tuple[str, ...], str]:
    accents = []
    while match := _ACCENTED.fullmatch(text):
        accents.append(match[1])
        text = match[2]
    return tuple(accents), text


def without_font(letter: str) -> str:
    match = _FONT.fullmatch(letter)
    return match[1] if match else letter


def word_of(node: Node) -> str:
    """`Var` for the symbol `\\mathrm{Var}`; nothing for other nodes."""
    return node.text[8:-1] if node.kind == "symbol" and node.text.startswith("\\mathrm{") else ""


def spelled(letter: str, pieces: Sequence[str]) -> str:
    """The canonical LaTeX of a symbol, from the texts of its pieces."""
    if not pieces:
        return letter
    split = pieces.index("^") if "^" in pieces else len(pieces)
    return letter + _script("_", pieces[:split]) + _script("^", pieces[split + 1 :])


def name_of(symbol: Node) -> str:
    return spelled(symbol.text, [piece.text for piece in symbol.children])


def expression_of(pieces: Sequence[Node]) -> Node:
    """The pieces of a script as the expression that they spell: the `n_1` of `I_{n_1}`."""
    factors: list[Node] = []
    for before, piece in zip([NOTHING, *pieces], pieces, strict=False):
        if before.text == "_" and factors:
            factors[-1] = factors[-1]._replace(children=(piece,), end=piece.end)
        elif piece.kind == "offset":
            factors.append(piece.children[0])
        elif piece.text not in ("_", ",", r"\times"):
            factors.append(piece._replace(kind="number" if piece.kind == "digits" else "symbol"))
    return product_of(factors) if factors else NOTHING


def joined(texts: Sequence[str]) -> str:
    """Pieces of LaTeX in a row, with a space only where a command would run into a letter."""
    whole = ""
    for text in texts:
        whole += " " + text if text[:1].isalpha() and re.search(r"\\[A-Za-z]+$", whole) else text
    return whole


def _script(sign: str, texts: Sequence[str]) -> str:
    text = joined(texts)
    return "" if not text else sign + text if len(text) == 1 else f"{sign}{{{text}}}"


def mentions(node: Node, letter: str) -> bool:
    """Whether the letter occurs outside the reach of any large operator that binds it."""
    if node.kind in ("symbol", "letter") and node.text == letter:
        return True
    for child in node.children:
        if node.kind == "product" and child.kind == "large" and bound_letter(child) in (letter, None):
            return any(mentions(limit, letter) for limit in child.children[1:])
        if mentions(child, letter):
            return True
    return False


def bound_symbol(large: Node) -> Node | None:
    """The `i` of `\\sum_i`, `\\sum_{i=1}` or `\\sum_{1 \\le i \\le n}`."""
    below = large.children[0]
    if below.kind == "chain":
        below = below.children[-1] if below.children[0].text in ("<", "<=") else below.children[0]
    if below.kind == "brackets" and not below.text:
        below = below.children[0]
    if below.kind == "relation":
        below = below.children[0]
    return below if core_of(below).kind == "symbol" else None


def bound_letter(large: Node) -> str | None:
    symbol = bound_symbol(large)
    return None if symbol is None else name_of(core_of(symbol))
