"""A formula of the claim language as MathML, from the grammar's tree. The author's brackets are kept."""

from __future__ import annotations

import re

from verify.diagnostics import FormulaError
from verify.report.html.elements import Html, tag
from verify.report.html.mathml import (
    Stretch,
    accented,
    fenced,
    highlighted,
    identifier,
    infix,
    operator,
    row,
    space,
    table,
)
from verify.syntax.grammar import parse_plain
from verify.syntax.tokens import GREEK, canonical_name
from verify.syntax.tree import Node

_LETTERS = {name: letter for letter, name in GREEK.items()} | {"inf": "∞"}
_ACCENTS = {"hat": "ˆ", "bar": "¯", "tilde": "˜"}
_INFIXES = {"add": "+", "sub": "−", "and": "∧", "or": "∨", "implies": "⟹", "iff": "⟺"}
_RELATIONS = {"!=": "≠", "<=": "≤", ">=": "≥", "~=": "≈", "in": "∈"}
_QUANTIFIERS = {"forall": "∀", "exists": "∃", "unique": "∃!"}
_FENCES = {"norm": "‖", "abs": "|"}
_RAISED = {"inv": "−1", "pinv": "+", "perp": "⊥"}
_BIG = {"sum": "∑", "prod": "∏", "integral": "∫"}
_REACHING = (*_BIG, "diff", "grad", "hessian")  # set as a sign before its operand, with no closing bracket
_NAME = re.compile(r"([^\W\d_]+?)(?:_?(hat|bar|tilde))?(?:_(\w+)|(\d+))?")


def plain_pieces(text: str, mark: Stretch | None) -> list[Html]:
    # A report does not know which names are functions. That shows only in an exponent: `x^n(1 - x)`.
    functions = set(map(canonical_name, re.findall(r"([^\W\d]\w*)\(", text)))
    if functions.intersection(re.findall(r"\^\s*[-+]?\s*(\w+)\s*\(", text)):
        raise FormulaError("this exponent may be a call or a product", 0, len(text))
    return _Setter(text, mark).pieces(parse_plain(text, functions))


def name(text: str) -> Html:
    """`beta_hat` is β̂, and `x1` is x₁."""
    parts = _NAME.fullmatch(text)
    if parts is None or (len(parts[1]) > 1 and parts[1] not in _LETTERS):
        return identifier(text)
    base = identifier(_LETTERS.get(parts[1], parts[1]))
    if parts[2]:
        base = accented(base, _ACCENTS[parts[2]])
    index = parts[3] or parts[4]
    return tag("msub", base, tag("mn" if index.isdecimal() else "mi", index)) if index else base


def _derivative_sign(function: str, variable: Html) -> Html:
    if function == "diff":
        return tag("mfrac", identifier("∂"), row(identifier("∂"), variable))
    nabla = tag("mi", "∇", mathvariant="normal")
    return tag("msub", nabla, variable) if function == "grad" else tag("msubsup", nabla, variable, tag("mn", "2"))


class _Setter:
    def __init__(self, text: str, mark: Stretch | None) -> None:
        self.text, self.mark = text, mark

    def pieces(self, node: Node) -> list[Html]:
        return [fenced("(", self.bare(node), ")")] if self.is_bracketed(node) else self.bare(node)

    def is_bracketed(self, node: Node) -> bool:
        return self.text[node.start] == "(" and (not node.children or node.children[0].start > node.start)

    def whole(self, node: Node) -> Html:
        """For a place that needs no brackets, such as an exponent."""
        return row(self.bare(node))

    def base(self, node: Node) -> Html:
        """For what a superscript or a subscript hangs on."""
        is_compact = node.kind in ("name", "number", "list", "entry") or (
            node.kind == "call" and node.text not in (*_RAISED, *_REACHING)
        )
        return row(self.pieces(node)) if is_compact else fenced("(", self.bare(node), ")")

    def listed(self, nodes: tuple[Node, ...]) -> list[Html]:
        return [piece for node in nodes for piece in (operator(","), row(self.pieces(node)))][1:]

    def between(self, sign: Html, left: Node, right: Node) -> list[Html]:
        return [highlighted(sign, (left.end, right.start), self.mark), *self.pieces(right)]

    def bare(self, node: Node) -> list[Html]:
        place = node.start, node.end
        match node.kind, node.children:
            case "number", _:
                return [highlighted(tag("mn", node.text), place, self.mark)]
            case "name", _:
                return [highlighted(name(node.text), place, self.mark)]
            case kind, (left, right) if kind in _INFIXES:
                return self.pieces(left) + self.between(infix(_INFIXES[kind]), left, right)
            case "relation" | "chain", _:
                return self.relations(node.children if node.kind == "chain" else (node,))
            case "mul", (left, right):
                return self.product(left, right)
            case "div", (top, bottom):
                return [tag("mfrac", self.whole(top), self.whole(bottom))]
            case "pow", (base, exponent):
                return [tag("msup", self.base(base), self.whole(exponent))]
            case "transpose", (base,):
                return [tag("msup", self.base(base), highlighted(identifier("𝖳"), (base.end, node.end), self.mark))]
            case "neg" | "not", (operand,):
                sign = tag("mo", "−" if node.kind == "neg" else "¬", form="prefix")
                inner = self.pieces(operand) if node.kind == "neg" else [self.base(operand)]
                return [row(highlighted(sign, (node.start, operand.start), self.mark), inner)]
            case "entry", (base, *indices):
                return [tag("msub", self.base(base), row(self.listed(tuple(indices))))]
            case "list", items:
                rows = [item.children if item.kind == "list" else (item,) for item in items]
                return [fenced("[", table(map(self.whole, cells) for cells in rows), "]")]
            case kind, (body,) if kind in _QUANTIFIERS:
                return [identifier(_QUANTIFIERS[kind]), name(node.text), operator(":"), *self.pieces(body)]
            case "call", _:
                return [self.call(node)]
        raise FormulaError(f"a `{node.kind}` is not typeset here", *place)

    def relations(self, links: tuple[Node, ...]) -> list[Html]:
        pieces = self.pieces(links[0].children[0])
        for link in links:
            pieces += self.between(infix(_RELATIONS.get(link.text, link.text)), *link.children)
        return pieces

    def product(self, left: Node, right: Node) -> list[Html]:
        last = left
        while last.kind in ("mul", "neg") and not self.is_bracketed(last):
            last = last.children[-1]
        first = self.pieces(left)
        if last.kind == "call" and last.text in _REACHING and not self.is_bracketed(last):
            first = [fenced("(", first, ")")]  # or the sum would seem to reach over the next factor
        needs_dot = "*" in self.text[left.end : right.start] or self.text[right.start] in "0123456789.-"
        has_word = any(part.kind in ("name", "call") and len(part.text) > 1 for part in (last, right))
        return first + self.between(operator("⋅") if needs_dot else space(0.22 if has_word else 0.06), left, right)

    def call(self, node: Node) -> Html:
        match node.text, node.children:
            case function, (argument,) if function in _FENCES:
                return fenced(_FENCES[function], self.bare(argument), _FENCES[function])
            case function, (argument,) if function in _RAISED:
                return tag("msup", self.base(argument), tag("mn", _RAISED[function]))
            case "diff" | "grad" | "hessian", (body, Node("name") as variable):
                is_compact = body.kind in ("name", "call", "entry")
                operand = row(self.pieces(body)) if is_compact else fenced("(", self.bare(body), ")")
                return row(_derivative_sign(node.text, self.whole(variable)), operand)
            case "sqrt", (argument,):
                return tag("msqrt", self.bare(argument))
            case "mean", (argument,) if argument.kind == "name":
                return accented(self.whole(argument), "¯")
            case function, (body, Node("binding", index, (low, high))) if function in _BIG:
                inner = fenced("(", self.bare(body), ")") if body.kind in _INFIXES else row(self.pieces(body))
                if function == "integral":
                    sign = tag("msubsup", operator("∫"), self.whole(low), self.whole(high))
                    return row(sign, inner, space(0.2), identifier("d"), name(index))
                start = row(name(index), operator("="), self.whole(low))
                return row(tag("munderover", operator(_BIG[function]), start, self.whole(high)), inner)
        return row(name(node.text), fenced("(", self.listed(node.children), ")"))
