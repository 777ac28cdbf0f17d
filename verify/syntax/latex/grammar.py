"""What LaTeX adds to the grammar: its operands, scripts and products. The result is a surface tree."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from verify.diagnostics import FormulaError
from verify.syntax.grammar import LOOSEST, RELATION, SIGN, SUM, Grammar
from verify.syntax.latex import environments, integrals
from verify.syntax.latex.commands import CLOSERS, OPENERS, RELATIONS, words
from verify.syntax.latex.ellipses import without_ellipses
from verify.syntax.latex.scripts import is_label, script_pieces, with_implied_indices
from verify.syntax.latex.statements import closing
from verify.syntax.latex.surface import (
    DIFFERENTIAL,
    INDICATORS,
    NOTHING,
    core_of,
    like,
    name_of,
    product_of,
    repeatable,
    with_core,
    word_of,
)
from verify.syntax.tokens import Token
from verify.syntax.tree import Node

_ATOMS = words("number name word d accent frac binom sqrt large nabla inf dots brace overset underset") | set(OPENERS)
_PRODUCT_SIGNS = words("* cdot times / otimes operation setop")
_SEPARATORS = {"mid": "|", "|": "|", ";": ";", ":": ":", "||": "‖"}
_PAIRS = {"|(": "|", "|)": "|", "||(": "‖", "||)": "‖", "||": "‖", r"\{": "{", r"\}": "}"}
_LARGE_WORDS = words("max min sup inf lim limsup liminf argmax argmin plim")
_LARGE_SIGNS = {r"\cup": "union", r"\cap": "intersection"}
_PARSED_SUBSCRIPTS = words("E Var Cov log")


def parse_side(text: str, tokens: list[Token]) -> Node:
    """The surface tree of these tokens of `text`, which may be a list. All of them are read, or none."""
    grammar = LatexGrammar(text, [*tokens, Token("end", "", tokens[-1].end, tokens[-1].end)])
    node = grammar.listed(grammar.separated())
    if grammar.next.kind != "end":
        raise grammar.unexpected("an operator")
    return without_ellipses(node) if any(token.kind == "dots" for token in tokens) else node


class LatexGrammar(Grammar):
    infixes: ClassVar[Mapping[str, tuple[int, str]]] = {
        **{sign: entry for sign, entry in Grammar.infixes.items() if sign not in _PRODUCT_SIGNS},
        **dict.fromkeys(RELATIONS, (RELATION, "relation")),
        "pm": (SUM, "pm"),
        "mp": (SUM, "mp"),
    }

    def __init__(self, text: str, tokens: list[Token]) -> None:
        super().__init__(text, tokens)
        # These three speak of the innermost open bracket.
        self.open_bar = ""
        self.open_integrals = 0
        self.in_brackets = False

    def infix(self) -> tuple[int, str]:
        return self.infixes.get(self.next.kind, (LOOSEST, ""))

    def unexpected(self, wanted: str, hint: str | None = None) -> FormulaError:
        token = self.next
        if token.kind == "unknown":
            return FormulaError(f"`{token.text}` is not known", token.start, token.end, "define it as a macro")
        if token.kind in CLOSERS and not self.in_brackets:
            return FormulaError(f"this `{self.written(token)}` closes nothing", token.start, token.end)
        return super().unexpected(wanted, hint)

    def prefixed(self) -> Node:
        if self.next.kind not in ("pm", "mp"):
            return super().prefixed()
        sign = self.take()
        operand = self.expression(SIGN)
        return Node(sign.kind, "", (NOTHING, operand), sign.start, operand.end)

    def chain(self, left: Node) -> Node:
        node = super().chain(left)
        return repeatable(node) if node.kind == "chain" and self.in_brackets else node

    def lists_another_name(self) -> bool:
        """Whether a symbol alone stands before the next comma or colon."""
        resume = self.position
        if self.next.kind not in ("name", "accent", "word"):
            return False
        try:
            return self.scripted().kind == "symbol" and self.next.kind in (",", ":")
        finally:
            self.position = resume

    def bound_name(self) -> Node:
        symbol = self.scripted()
        if symbol.kind != "symbol" or not (self.accept(",") or self.accept(":")):
            raise self.unexpected("`,` after a name", r"write `\forall x, P`; the name takes its type from `let`")
        return like(symbol, "name", name_of(symbol))

    # Products

    def factor(self) -> Node:
        """A whole product, left flat: what in it is a call, and how far an operator reaches, is settled later."""
        parts = [self.scripted()]
        while True:
            token = self.next
            if token.kind in _PRODUCT_SIGNS:
                self.take()
                if integrals.at_differential(self) and self.open_integrals:
                    break
                text = token.text if token.kind in ("operation", "setop") else token.kind
                parts += [Node("sign", text, (), token.start, token.end), self.signed_factor()]
            elif token.kind == "|" and self.peek(1).kind in ("_", "^") and self.open_bar != "|":
                self.take()
                below, above, end = self.limits(token.end)
                parts = [Node("evaluated", "", (product_of(parts), below, above), parts[0].start, end)]
            elif token.kind == "bar":  # of \left. F \right|, whose reach is plain
                self.take()
                below, above, end = self.limits(token.end)
                parts[-1] = Node("evaluated", "closed", (parts[-1], below, above), parts[-1].start, end)
            elif self.starts_factor():
                if "\\" in self.text[parts[-1].end : token.start]:
                    parts.append(Node("sign", "space", (), parts[-1].end, token.start))
                parts.append(self.scripted())
            elif token.kind == "-" and parts[-1].kind == "large" and parts[-1].children[0] is not NOTHING:
                parts.append(self.expression(SIGN))
            else:
                break
        return product_of(with_implied_indices(parts) if len(parts) > 1 else parts)

    def signed_factor(self) -> Node:
        sign = self.accept("-")
        factor = self.scripted()
        return Node("neg", "", (factor,), sign.start, factor.end) if sign else factor

    def starts_factor(self) -> bool:
        kind = self.next.kind
        if kind in ("|", "||"):
            return self.opens_bars(kind)
        return kind in _ATOMS and not (self.open_integrals and integrals.at_differential(self))

    def opens_bars(self, kind: str) -> bool:
        """After an operand, a bar opens a pair only if an even number of them is left within these brackets."""
        if self.open_bar == kind or (self.open_bar == "|" and kind == "||"):
            return False
        left = 0
        for place in self.level():
            left += self.tokens[place].kind == kind or (kind == "|" and self.tokens[place].kind == "||" and 2)
        return left % 2 == 0

    def level(self) -> list[int]:
        """The places of the tokens from here to the end of the innermost bracket, without those in deeper ones."""
        places, depth = [], 0
        for place in range(self.position, len(self.tokens) - 1):
            kind = self.tokens[place].kind
            depth += (kind in OPENERS) - (kind in CLOSERS)
            if depth < 0:
                break
            if depth == 0:
                places.append(place)
        return places

    # Scripts

    def scripted(self) -> Node:
        self.descend()
        node = self.atom()
        while (kind := self.next_script()) in ("_", "^", "'", "!", "%"):
            sign = self.take()
            if kind == "_":
                node = self.subscripted(node)
            elif kind == "^":
                node = self.superscripted(node, sign)
            elif kind == "!" and self.next.kind == "!":
                node = Node("factorial", "double", (node,), node.start, self.take().end)
            else:
                name = {"'": "prime", "!": "factorial", "%": "percent"}[kind]
                node = Node(name, "", (node,), node.start, sign.end)
        self.depth -= 1
        return node

    def next_script(self) -> str:
        """The kind of the next token, once the braces of `X{^\\top}` are dropped."""
        if self.next.kind == "{" and self.peek(1).kind in ("^", "'") and (last := closing(self.tokens, self.position)):
            self.tokens[last - 1] = self.tokens[last - 1]._replace(end=self.tokens[last].end)
            del self.tokens[last], self.tokens[self.position]
        return self.next.kind

    def subscripted(self, node: Node) -> Node:
        """A subscript belongs to the letter, even where an exponent or a prime is typed before it."""
        core = core_of(node)
        resume = self.position
        tokens, end = self.argument_tokens()
        is_indicator = core.text in INDICATORS and any(token.kind in RELATIONS for token in tokens)
        if core.kind == "symbol" and word_of(core) not in _PARSED_SUBSCRIPTS and not is_indicator:
            pieces = script_pieces(tokens, lambda part: parse_side(self.text, part))
            raised = any(piece.text == "^" for piece in core.children)
            core = core._replace(children=pieces + core.children if raised else core.children + pieces, end=end)
        else:
            self.position = resume
            script = self.argument()
            core, end = Node("lowered", "", (core, script), core.start, script.end), script.end
        return with_core(node, core)._replace(end=end)

    def superscripted(self, node: Node, sign: Token) -> Node:
        resume = self.position
        tokens, end = self.argument_tokens()
        if all(token.kind == "'" for token in tokens):
            for _ in tokens:
                node = Node("prime", "", (node,), node.start, end)
            return node
        if node.kind == "symbol" and is_label(node, tokens):
            pieces = script_pieces(tokens, lambda part: parse_side(self.text, part))
            return node._replace(
                children=(*node.children, Node("mark", "^", (), sign.start, sign.end), *pieces), end=end
            )
        signs = [token for token in tokens if token.kind in ("mark", "*", "+", "-", "perp", "operation")]
        if len(signs) == len(tokens):
            script = Node("mark", "".join(token.text for token in tokens), (), tokens[0].start, end)
        else:
            self.position = resume
            script = self.argument()
        return Node("raised", "", (node, script), node.start, end)

    def argument_tokens(self) -> tuple[list[Token], int]:
        """Takes what TeX takes as one argument: a group's tokens, or one token. Also gives where that ends."""
        self.split_digits()
        first, start = self.next, self.position
        if first.kind == "end" or first.kind in CLOSERS:
            raise self.unexpected("an argument")
        if first.kind in ("accent", "frac", "sqrt"):
            self.atom()
        elif first.kind == "{":
            last = closing(self.tokens, start)
            if last is None:
                raise FormulaError("this `{` is never closed", first.start, first.end)
            self.position = last + 1
            return self.tokens[start + 1 : last], self.tokens[last].end
        else:
            self.take()
        return self.tokens[start : self.position], self.tokens[self.position - 1].end

    def split_digits(self) -> None:
        """`\\frac12` and `x^23` take one digit at a time."""
        token = self.next
        if token.kind == "number" and len(token.text) > 1:
            self.tokens[self.position : self.position + 1] = [
                Token("number", token.text[0], token.start, token.start + 1),
                Token("number", token.text[1:], token.start + 1, token.end),
            ]

    def argument(self) -> Node:
        self.split_digits()
        if self.next.kind != "{":
            self.descend()
            node = self.atom()
            self.depth -= 1
            return node
        group = self.bracketed(self.take())
        inner = group
        while inner[:2] == ("brackets", "") and len(inner.children) == 1:
            inner = inner.children[0]
        return inner._replace(start=group.start, end=group.end)

    def limits(self, end: int) -> tuple[Node, Node, int]:
        found = {"_": NOTHING, "^": NOTHING}
        while found.get(self.next.kind) is NOTHING:
            kind = self.take().kind
            found[kind] = self.argument()
            end = found[kind].end
        return found["_"], found["^"], end

    # Operands

    def atom(self) -> Node:
        token = self.next
        kind = token.kind
        if kind == "mark" and token.text in (r"\top", r"\intercal"):
            return Node("symbol", r"\mathrm{T}", (), token.start, self.take().end)
        if kind == "setop" and token.text in _LARGE_SIGNS and self.peek(1).kind == "_":
            return integrals.large(self, self.take()._replace(text=_LARGE_SIGNS[token.text]))
        if kind in ("cdot", "mark") and self.in_brackets and self.peek(1).kind in (*CLOSERS, *_SEPARATORS, ","):
            return Node("symbol", r"\cdot", (), token.start, self.take().end)
        if kind not in _ATOMS and kind not in ("|", "||") and not (kind == "text" and self.in_brackets):
            raise self.unexpected("a number, a letter or a bracket")
        self.take()
        if kind in ("number", "dots", "inf", "nabla"):
            return Node(kind, token.text, (), token.start, token.end)
        if kind == "name":
            return Node("symbol", token.text, (), token.start, token.end)
        if kind == "large" or (token.text in _LARGE_WORDS and self.next.kind == "_"):
            return integrals.large(self, token)
        if kind in ("word", "d", "text"):
            return Node(
                "symbol", DIFFERENTIAL if kind == "d" else rf"\mathrm{{{token.text}}}", (), token.start, token.end
            )
        if kind == "begin":
            return environments.environment(self, token)
        if kind == "{":
            return self.group(token)
        return self.bracketed(token) if kind in OPENERS or kind in ("|", "||") else self.command(token)

    def command(self, token: Token) -> Node:
        if token.kind in ("overset", "underset"):
            return self.stacked(token)
        degree = self.bracketed(self.take()) if token.kind == "sqrt" and self.next.kind == "[" else NOTHING
        first = self.argument()
        if token.kind == "sqrt":
            return Node("root", "", (first, degree), token.start, first.end)
        if token.kind == "accent":
            return _accented(token.text, first)._replace(start=token.start, end=first.end)
        if token.kind == "brace":
            end = self.take() and self.argument_tokens()[1] if self.next.kind in ("_", "^") else first.end
            return _invisible_group(first)._replace(start=token.start, end=end)
        second = self.argument()
        return Node(token.kind, "", (first, second), token.start, second.end)

    def stacked(self, token: Token) -> Node:
        """`\\underset{x}{\\max}` is `\\max_x`; over or under anything else, the script is only a remark."""
        script, _ = self.argument_tokens()
        base = self.argument()
        if word_of(base) in _LARGE_WORDS and script:
            return Node("large", word_of(base), (parse_side(self.text, script), NOTHING), token.start, base.end)
        if base.kind == "symbol" and len(script) == 1 and script[0].kind not in ("name", "number", "text", "word"):
            raise FormulaError("this accent is not known", token.start, base.end)
        return _invisible_group(base)._replace(start=token.start)

    def group(self, opener: Token) -> Node:
        before = self.tokens[self.position - 2].kind if self.position > 1 else "("
        group = self.bracketed(opener)
        if len(group.children) != 1:
            return group
        (inner,) = group.children
        is_factor = before in ("-", "number", "name", ")", "cdot") or self.next.kind in ("name", "(", "cdot")
        if inner.kind in ("add", "sub") and is_factor:
            raise FormulaError("these braces group a sum but do not show", group.start, group.end, "use `( )`")
        return _invisible_group(inner)._replace(start=group.start, end=group.end)

    def bracketed(self, opener: Token) -> Node:
        outer = self.open_bar, self.open_integrals, self.in_brackets
        is_bar = opener.kind in ("|", "||")
        self.open_bar, self.open_integrals, self.in_brackets = opener.kind if is_bar else "", 0, True
        last = None if is_bar else closing(self.tokens, self.position - 1)
        self.drop_layout(last, as_commas=opener.kind == "{")
        items = self.separated()
        if self.next.kind in ("over", "choose"):
            kind = "frac" if self.take().kind == "over" else "binom"
            bottom = self.listed(self.separated())
            items = [Node(kind, "", (self.listed(items), bottom), items[0].start, bottom.end)]
        closer = self.closer(opener)
        self.open_bar, self.open_integrals, self.in_brackets = outer
        pair = "" if opener.kind == "{" else "".join(_PAIRS.get(token.kind, token.kind) for token in (opener, closer))
        return Node("brackets", pair, tuple(items), opener.start, closer.end)

    def drop_layout(self, last: int | None, as_commas: bool) -> None:
        """Row breaks and alignment marks mean nothing within a bracket; a sign repeated across a break is one."""
        if last is None or not any(token.kind in ("row", "&", "quad") for token in self.tokens[self.position : last]):
            return
        for place in reversed(self.level()):
            if self.tokens[place].kind == "row" and as_commas:
                self.tokens[place] = self.tokens[place]._replace(kind=",")
            elif self.tokens[place].kind in ("row", "&", "quad"):
                gone = self.tokens.pop(place)
                sign = self.tokens[place].kind
                if gone.kind == "row" and sign == self.tokens[place - 1].kind and sign in ("+", "-", "cdot", "times"):
                    del self.tokens[place]

    def closer(self, opener: Token) -> Token:
        token = self.next
        if opener.kind == "|" and token.kind == "||":  # as in |a||b|
            self.tokens[self.position] = Token("|", "|", token.start + 1, token.end)
            return Token("|", "|", token.start, token.start + 1)
        if opener.kind in ("(", "[") and token.kind in (")", "]"):
            return self.take()
        return self.close(opener, OPENERS.get(opener.kind, opener.kind))

    def separated(self) -> list[Node]:
        """Expressions with commas, bars or semicolons between them. The commas leave no node."""
        items = [self.expression()]
        while True:
            token = self.next
            if token.kind == "text" and token.text in ("and", "or"):
                self.take()
                right = self.expression()
                items[-1] = Node(token.text, "", (items[-1], right), items[-1].start, right.end)
                continue
            if (token.kind in _SEPARATORS or token.kind == "text") and not self.open_bar:
                items.append(Node("separator", _SEPARATORS.get(token.kind, token.text), (), token.start, token.end))
            elif token.kind != ",":
                return items
            self.take()
            items.append(self.expression())

    def listed(self, items: list[Node]) -> Node:
        return items[0] if len(items) == 1 else Node("brackets", "", tuple(items), items[0].start, items[-1].end)

    def nested(self, tokens: list[Token]) -> Node:
        if not tokens:
            raise self.unexpected("an expression")
        inner = LatexGrammar(self.text, [*tokens, Token("end", "", tokens[-1].end, tokens[-1].end)])
        inner.depth, inner.in_brackets = self.depth, True
        node = inner.listed(inner.separated())
        if inner.next.kind != "end":
            raise inner.unexpected("an operator")
        return node


def _invisible_group(inner: Node) -> Node:
    is_compound = inner.kind in ("product", "add", "sub", "neg", "pm", "mp")
    return like(inner, "brackets", "", inner) if is_compound else inner


def _accented(accent: str, under: Node) -> Node:
    """`\\hat{\\sigma^2}` and `\\hat{x_i}` are `\\hat{\\sigma}^2` and `\\hat{x}_i`, but a bar covers what it covers."""
    core = core_of(under)
    if core.kind == "symbol" and (under is core or accent != "bar"):
        return with_core(under, core._replace(text=f"\\{accent}{{{core.text}}}"))
    return like(under, "accented", accent, under)
