"""LaTeX in a claim file: the same reader, with the file's declared names for a vocabulary and no guessing."""

from __future__ import annotations

from collections.abc import Sequence

from verify.diagnostics import FormulaError
from verify.kernel.terms import Term
from verify.syntax.latex.grammar import parse_side
from verify.syntax.latex.lexer import latex_tokens
from verify.syntax.latex.lowering import Lowering
from verify.syntax.latex.names import latex_name, plain_spellings
from verify.syntax.latex.statements import without_layout
from verify.syntax.latex.surface import (
    NOTHING,
    accents_and_letter,
    core_of,
    like,
    name_of,
    spelled,
    walk,
    without_font,
    word_of,
)
from verify.syntax.latex.vocabulary import Choices, Range, Vocabulary
from verify.syntax.scope import Definition, Scope, is_built_in_function
from verify.syntax.tree import Node

_RELATIONS = {"=": "=", "!=": "!=", "<": "<", "<=": "<=", ">": ">", ">=": ">=", "~=": "~=", "in": "in", "subset": "<="}
_REFUSED_AMBIGUITIES = ("reach of a slash", "reach over terms", "mixed number", "raised T")
_HINT = "brackets make it clear"


def parse_latex(text: str, scope: Scope) -> Node:
    """The core tree of a LaTeX formula."""
    tokens = without_layout(latex_tokens(text)[:-1])
    if not tokens:
        raise FormulaError("the formula is empty", 0, len(text))
    choices = Choices()
    vocabulary = _DeclaredNames(scope)
    try:
        lowered = Lowering(text, vocabulary, choices).lower(parse_side(text, tokens))
        tree = _Core(text, vocabulary).of(lowered)
    except RecursionError:
        raise FormulaError("this formula is too long to read", 0, len(text), "give its parts names") from None
    for kind, (place, options) in choices.met.items():
        if kind in _REFUSED_AMBIGUITIES or kind.startswith(("reach of", "power of", "variable of")):
            raise FormulaError(
                f"this is ambiguous: either {options[0]}, or {options[1]}", place.start, place.end, _HINT
            )
    return tree


class _DeclaredNames(Vocabulary):
    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def declared(self, name: str) -> str | None:
        known = (plain for plain in plain_spellings(name) if plain in self.scope.names)
        return next(known, None)

    def plain(self, name: str) -> str:
        return self.declared(name) or plain_spellings(name)[0]

    def meaning(self, name: str) -> Term | Definition | None:
        plain = self.declared(name)
        return None if plain is None else self.scope.names[plain]

    def symbol(self, symbol: Node, bound: Sequence[str]) -> Node:
        """`x_1` is the name `x_1` or `x1` if that is declared, and otherwise an entry of `x`."""
        pieces, name = symbol.children, name_of(symbol)
        is_indexed = any(piece.text in bound for piece in pieces)
        if name in bound or (self.declared(name) and not is_indexed):
            return like(symbol, "name", name)
        for kept in range(len(pieces) - 1, -1, -1):
            whole = spelled(symbol.text, [piece.text for piece in pieces[:kept]])
            indices = [piece for piece in pieces[kept:] if piece.text != ","]
            if (whole in bound or self.declared(whole)) and all(piece.kind != "mark" for piece in indices):
                meaning = self.meaning(whole)
                if len(indices) == 1 and isinstance(meaning, Term) and 1 not in meaning.type.shape:
                    indices = [indices[0]._replace(text=digit) for digit in indices[0].text]  # A_{12}
                return like(symbol, "entry", "", like(symbol, "name", whole), *indices)
        accents, letter = accents_and_letter(symbol.text)
        if accents == ("bar",) and not pieces and self.declared(letter):
            return like(symbol, "call", "mean", like(symbol, "name", letter))
        return like(symbol, "name", name)

    def function(self, symbol: Node, bound: Sequence[str]) -> Node:
        return like(symbol, "name", name_of(symbol))

    def is_variable(self, name: str) -> bool:
        if name in ("T", "t") and isinstance(meaning := self.meaning(name), Term):
            return meaning.type.is_scalar
        return name == "E" or (
            name not in ("E_", r"\mathrm{B}()") and self.declared(name.removesuffix("()")) is not None
        )

    def calls(self, head: Node, arguments: Node) -> tuple[bool, ...]:
        symbol = core_of(head)
        meaning = self.meaning(name_of(symbol))
        if isinstance(meaning, Definition):
            return (bool(meaning.parameters) and not meaning.indexed,)
        if (self.declared(name_of(symbol)) and len(arguments.children) == 1) or symbol.children:
            return (False,)
        is_standard = without_font(symbol.text) in ("E", "B", r"\Gamma", r"\psi", "P", "p")
        return (is_standard or len(word_of(symbol)) > 1,)

    def prime_transposes(self, base: Node) -> bool:
        meaning = self.meaning(name_of(base)) if base.kind == "symbol" else None
        return not (isinstance(meaning, Definition) and meaning.parameters and not meaning.indexed)

    def variable_of(self, function: Node) -> str | None:
        meaning = self.meaning(name_of(function))
        return latex_name(meaning.parameters[0]) if isinstance(meaning, Definition) and meaning.parameters else None

    def unstated_range(self, index: str | None, body: Node, bound: Sequence[str]) -> Range | None:
        """A sum with no limits runs over the entries of the vectors in it, if they have one length."""
        found = set()
        for part in walk(body):
            meaning = self.meaning(part.text) if part.kind == "symbol" and len(part.children) == 1 else None
            if isinstance(meaning, Term) and meaning.type.cols == 1 and not meaning.type.is_scalar:
                letter = part.children[0]
                if letter.kind == "letter" and letter.text not in bound and index in (None, letter.text):
                    found.add((letter.text, meaning.type.rows))
        if len(found) != 1:
            return None
        letter_text, length = found.pop()
        if isinstance(length, Term) and length.op != "var":
            return None
        last = like(NOTHING, "number", str(length)) if isinstance(length, int) else like(NOTHING, "symbol", length.data)
        return Range(letter_text, like(NOTHING, "number", "1"), last)


class _Core:
    """Lowered trees in the core kinds, with the claim file's own names."""

    def __init__(self, text: str, names: _DeclaredNames) -> None:
        self.text, self.names = text, names

    def refusal(self, node: Node, hint: str | None = None) -> FormulaError:
        written = " ".join(self.text[node.start : node.end].split())
        return FormulaError(f"`{written}` has no meaning in a claim", node.start, node.end, hint)

    def of(self, node: Node) -> Node:
        kind = node.kind
        if kind in ("stack", "derivative", "at", "over", "function", "cases"):
            return getattr(self, kind)(node)  # type: ignore[no-any-return]
        children = tuple(map(self.of, node.children))
        if kind in ("name", "binding", "forall", "exists", "unique"):
            return node._replace(text=self.names.plain(node.text), children=children)
        if kind == "relation" and node.text in _RELATIONS:
            return self.relation(node, *children)
        if kind == "constant" and node.text != "true":
            return self.built_in(like(node, "name", node.text))
        if kind == "identity":
            return self.built_in(like(node, "call" if children else "name", "I", *children))
        if kind == "zeros":
            return like(node, "number", "0")
        if kind == "ones" and len(children) == 1:
            return like(node, "call", "ones", *children)
        if kind == "call":
            return self.built_in(node._replace(children=children))
        if kind in ("ones", "run", "differential", "probability", "law", "density", "conditional", "given", "relation"):
            raise self.refusal(node)
        return node._replace(text=node.text if kind == "number" else "", children=children)

    def built_in(self, node: Node) -> Node:
        meaning = self.names.scope.names.get(node.text)
        if meaning is not None and (node.kind == "name" or (isinstance(meaning, Definition) and meaning.parameters)):
            if node.kind == "call":
                return node  # the file's own function of that name
            raise self.refusal(node, f"this file gives `{node.text}` a meaning of its own")
        return node

    @staticmethod
    def relation(node: Node, left: Node, right: Node) -> Node:
        return like(node, "relation", _RELATIONS[node.text], left, right)

    def stack(self, node: Node) -> Node:
        items = [
            like(child, "list", "", *map(self.of, child.children))
            if child[:2] == ("stack", "across")
            else self.of(child)
            for child in node.children
        ]
        listed = like(node, "list", "", *items)
        return like(node, "list", "", listed) if node.text == "across" else listed

    def function(self, node: Node) -> Node:
        name = self.names.plain(node.text)
        if any(child.kind == "given" for child in node.children):
            raise self.refusal(node)
        if not isinstance(self.names.scope.names.get(name), Definition) and not (
            is_built_in_function(name) and node.text.startswith("\\mathrm")
        ):
            raise self.refusal(node, "functions are built in or given under `define`")
        return like(node, "call", name, *map(self.of, node.children))

    def cases(self, node: Node) -> Node:
        """Only the two that `\\max(a, b)` and `\\min(a, b)` became."""
        order = node.children[0]
        if len(node.children) != 4 or order.children != node.children[1::2]:
            raise self.refusal(node, "state each case as `condition -> value`")
        return like(node, "call", "max" if order.text == ">=" else "min", *map(self.of, order.children))

    def derivative(self, node: Node) -> Node:
        body, variable = map(self.of, node.children)
        if variable.kind == "entry":
            whole, *indices = variable.children
            return like(node, "entry", "", like(node, "call", "grad", body, whole), *indices)
        meaning = self.names.scope.names.get(variable.text)
        if isinstance(meaning, Term) and not meaning.type.is_scalar:
            return like(node, "call", "hessian" if node.text == "second" else "grad", body, variable)
        slope = like(node, "call", "diff", body, variable)
        return like(node, "call", "diff", slope, variable) if node.text == "second" else slope

    def at(self, node: Node) -> Node:
        body, variable, value = node.children
        if variable.text == r"\xi" and not self.names.declared(variable.text):  # it stands in for an argument
            raise self.refusal(node, r"name the variable: `\left. \frac{d f(x)}{d x} \right|_{x=2}`")
        return like(node, "at", "", self.of(body), self.of(variable), self.of(value))

    def over(self, node: Node) -> Node:
        variable, body, domain, *_ = node.children
        if node.text not in ("min", "max", "argmin", "argmax") or domain.text:
            raise self.refusal(node, "give it limits" if node.text in ("sum", "prod", "integral") else None)
        return like(node, "call", node.text, self.of(body), self.of(variable))
