"""The one Pratt grammar. Plain text uses it as it stands; LaTeX adds operands and infix signs of its own."""

from __future__ import annotations

from collections.abc import Container, Mapping
from typing import ClassVar

from verify.diagnostics import MAX_NESTING, FormulaError
from verify.syntax.lexer import plain_tokens
from verify.syntax.tokens import Token
from verify.syntax.tree import Node

# Binding powers, loosest first.
LOOSEST, IFF, IMPLIES, OR, AND, NOT, RELATION, SUM, PRODUCT, SIGN = range(10)

RELATIONS = ("=", "!=", "<", "<=", ">", ">=", "~=", "in")
QUANTIFIERS = ("forall", "exists", "unique")


def parse_plain(text: str, functions: Container[str]) -> Node:
    """The tree of a plain formula. `f(x)` is a call where `f` is among `functions`, and a product otherwise."""
    return Grammar(text, plain_tokens(text), functions).whole()


class Grammar:
    infixes: ClassVar[Mapping[str, tuple[int, str]]] = {
        "<->": (IFF, "iff"),
        "->": (IMPLIES, "implies"),
        "or": (OR, "or"),
        "and": (AND, "and"),
        **dict.fromkeys(RELATIONS, (RELATION, "relation")),
        "+": (SUM, "add"),
        "-": (SUM, "sub"),
        "*": (PRODUCT, "mul"),
        "/": (PRODUCT, "div"),
    }

    def __init__(self, text: str, tokens: list[Token], functions: Container[str] = ()) -> None:
        self.text, self.tokens, self.functions = text, tokens, functions
        self.position = 0
        self.depth = 0

    # Tokens

    @property
    def next(self) -> Token:
        return self.tokens[self.position]

    def peek(self, ahead: int) -> Token:
        return self.tokens[min(self.position + ahead, len(self.tokens) - 1)]

    def take(self) -> Token:
        token = self.tokens[self.position]
        if token.kind != "end":
            self.position += 1
        return token

    def accept(self, kind: str) -> Token | None:
        return self.take() if self.next.kind == kind else None

    def close(self, opener: Token, kind: str) -> Token:
        if self.next.kind == "end":
            raise FormulaError(f"this `{self.written(opener)}` is never closed", opener.start, opener.end)
        if self.next.kind != kind:
            raise self.unexpected(f"`{kind}`")
        return self.take()

    def written(self, part: Token | Node) -> str:
        return self.text[part.start : part.end]

    def unexpected(self, wanted: str, hint: str | None = None) -> FormulaError:
        token = self.next
        if token.kind != "end":
            return FormulaError(f"expected {wanted}, found `{self.written(token)}`", token.start, token.end, hint)
        if self.position == 0:
            return FormulaError("the formula is empty", token.start, token.end)
        last = self.tokens[self.position - 1]
        return FormulaError(f"expected {wanted} after `{self.written(last)}`", last.start, last.end, hint)

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise FormulaError(f"this formula is nested more than {MAX_NESTING} deep", self.next.start, self.next.end)

    # Infix operators

    def whole(self) -> Node:
        node = self.expression()
        extra = self.next
        if extra.kind in (")", "]", "}"):
            raise FormulaError(f"this `{self.written(extra)}` closes nothing", extra.start, extra.end)
        if extra.kind != "end":
            hint = "join statements with `and`; a decimal is written `0.5`" if extra.kind == "," else None
            raise self.unexpected("an operator", hint)
        return node

    def expression(self, floor: int = LOOSEST) -> Node:
        """The longest expression whose operators all bind tighter than `floor`."""
        self.descend()
        left = self.prefixed()
        previous = ""
        while True:
            power, kind = self.infix()
            if power <= floor:
                break
            if kind == "relation":
                left = self.chain(left)
            elif kind == "juxtaposed":
                left = self.juxtaposed(left, after_division=previous == "div")
            else:
                sign = self.take()
                if kind == previous == "iff":
                    raise FormulaError("a chain of `<->` is ambiguous", sign.start, sign.end, "add brackets")
                right = self.expression(power - 1 if kind == "implies" else power)
                left = Node(kind, "", (left, right), left.start, right.end)
            previous = kind
        self.depth -= 1
        return left

    def infix(self) -> tuple[int, str]:
        """The binding power and kind of the operator that comes next."""
        if self.next.kind in self.infixes:
            return self.infixes[self.next.kind]
        return (PRODUCT, "juxtaposed") if self.starts_factor() else (LOOSEST, "")

    def starts_factor(self) -> bool:
        return self.next.kind in ("number", "name", "(", "[") and not self.at_point()

    def at_point(self) -> bool:
        """`at` is a word only in `(E at x = v)`."""
        return self.next[:2] == ("name", "at") and self.peek(1).kind == "name" and self.peek(2).kind == "="

    def juxtaposed(self, left: Node, after_division: bool) -> Node:
        before, first = self.tokens[self.position - 1], self.next
        if before.kind == first.kind == "number" and left.kind != "pow":
            raise FormulaError("two numbers stand side by side", before.start, first.end, "put `*` or `,` between them")
        right = self.expression(PRODUCT)
        if after_division:
            top, bottom, factor = (self.written(part) for part in (*left.children, right))
            hint = f"write `({top} / {bottom}) {factor}` or `{top} / ({bottom} {factor})`"
            raise FormulaError("a product after `/` is ambiguous", left.children[1].start, right.end, hint)
        return Node("mul", "", (left, right), left.start, right.end)

    def chain(self, left: Node) -> Node:
        links = []
        while self.infix()[1] == "relation":
            sign = self.take()
            right = self.expression(RELATION)
            links.append(Node("relation", sign.kind, (left, right), left.start, right.end))
            left = right
        return links[0] if len(links) == 1 else Node("chain", "", tuple(links), links[0].start, left.end)

    # Prefix operators

    def prefixed(self) -> Node:
        token = self.next
        if token.kind in QUANTIFIERS:
            return self.quantified()
        if token.kind not in ("-", "+", "not"):
            return self.factor()
        self.take()
        operand = self.expression(NOT if token.kind == "not" else SIGN)
        if token.kind == "+":
            return operand._replace(start=token.start)
        return Node("neg" if token.kind == "-" else "not", "", (operand,), token.start, operand.end)

    def quantified(self) -> Node:
        word = self.take()
        names = [self.bound_name()]
        while self.lists_another_name():
            self.descend()
            names.append(self.bound_name())
        if word.kind == "unique" and len(names) > 1:
            hint = "a unique pair is not the same as `exists! x, exists! y, P`; put the unknowns in one vector"
            raise FormulaError("`exists!` takes one name", names[1].start, names[1].end, hint)
        body = self.expression()
        self.depth -= len(names) - 1
        for name in reversed(names):
            body = Node(word.kind, name.text, (body,), word.start, body.end)
        return body

    def lists_another_name(self) -> bool:
        return self.next.kind == "name" and self.peek(1).kind == ","

    def bound_name(self) -> Node:
        hint = "write `forall x, P`; the name takes its type from `let`, and a condition goes before `->`"
        name = self.accept("name")
        if name is None:
            raise self.unexpected("a name", hint)
        if not self.accept(","):
            raise self.unexpected("`,`", hint)
        return Node("name", name.text, (), name.start, name.end)

    # Operands

    def factor(self) -> Node:
        """An atom with its entries, transposes and exponent."""
        node = self.entries(self.atom())
        raised = False
        while self.next.kind in ("'", "^"):
            sign = self.take()
            if sign.kind == "'":
                node = self.entries(Node("transpose", "", (node,), node.start, sign.end))
            elif raised:
                raise FormulaError(
                    "a power of a power is ambiguous", sign.start, sign.end, "write `(a^b)^c` or `a^(b^c)`"
                )
            else:
                exponent = self.exponent()
                node = Node("pow", "", (node, exponent), node.start, exponent.end)
            raised = sign.kind == "^"
        return node

    def exponent(self) -> Node:
        sign = self.accept("-") or self.accept("+")
        atom = self.entries(self.atom())
        return Node("neg", "", (atom,), sign.start, atom.end) if sign and sign.kind == "-" else atom

    def entries(self, base: Node) -> Node:
        while self.next.kind == "[" and self.next.start == base.end and base.kind != "number":
            indices, closer = self.items(self.take(), "]")
            if len(indices) > 2:
                hint = "for a product with a column, put a space before `[`"
                raise FormulaError("an entry has one index or two", base.end, closer.end, hint)
            base = Node("entry", "", (base, *indices), base.start, closer.end)
        return base

    def atom(self) -> Node:
        if not self.starts_factor():
            raise self.unexpected("a number, a name or `(`")
        token = self.take()
        if token.kind == "(":
            inner = self.expression()
            if self.at_point():
                _, name, _ = self.take(), self.take(), self.take()
                variable = Node("name", name.text, (), name.start, name.end)
                inner = Node("at", "", (inner, variable, self.expression(RELATION)), inner.start, name.end)
            if self.next.kind == ",":
                raise self._not_a_call(token)
            return inner._replace(start=token.start, end=self.close(token, ")").end)
        if token.kind == "[":
            items, closer = self.items(token, "]")
            return Node("list", "", items, token.start, closer.end)
        if token.kind == "name" and self.next.kind == "(" and token.text in self.functions:
            arguments, closer = self.items(self.take(), ")")
            return Node("call", token.text, arguments, token.start, closer.end)
        return Node(token.kind, token.text, (), token.start, token.end)

    def _not_a_call(self, opener: Token) -> FormulaError:
        place = self.tokens.index(opener)
        name = self.tokens[place - 1]
        if name.kind == "name":
            hint = "functions are built in or given under `define`; a name under `let` hides a built-in one"
            return FormulaError(f"`{name.text}` is not a function", name.start, name.end, hint)
        return self.unexpected("`)`", "a column is written `[1, 2]`")

    def items(self, opener: Token, closer: str) -> tuple[tuple[Node, ...], Token]:
        found: list[Node] = []
        while not found or self.accept(","):
            item = self.expression()
            found.append(self.binding(item) if self.next.kind == ".." and closer == ")" else item)
        return tuple(found), self.close(opener, closer)

    def binding(self, start: Node) -> Node:
        """`i = 1..n`, of which `i = 1` has been read."""
        if start.kind != "relation" or start.text != "=" or start.children[0].kind != "name":
            raise FormulaError("a range needs a name", start.start, self.next.end, "write `i = 1..n`")
        self.take()
        name, low = start.children
        high = self.expression(RELATION)
        return Node("binding", name.text, (low, high), name.start, high.end)
