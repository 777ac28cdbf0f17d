"""From the surface tree to a tree with one meaning, under a vocabulary and one choice for each ambiguity.

The result has the core kinds of `syntax.tree`, where a `call` is always of something built in, and these:

| kind | text | children |
|---|---|---|
| `constant` | `pi`, `inf` | |
| `identity`, `ones`, `zeros` | | the sizes, if they are written |
| `member` | a family, with `#` for each index | the indices |
| `function`, `probability`, `law`, `density`, `conditional` | the name | the arguments; the last may be `given` |
| `given` | | what stands after the bar |
| `stack` | `down`, `across`, `either` for a list, or `sample` | the blocks |
| `run` | the same | the block, and the `binding` of its index |
| `over` | the kind of binder | the variable, the body, the `domain`, and what that depends on |
| `derivative` | `second` for a Hessian | the body, the variable |
| `at` | | the body, the variable, its value |
| `differential` | | the body |
| `cases` | | a condition and a value, for each case |
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from verify.diagnostics import FormulaError
from verify.syntax.latex import binders, calculus, calls, groupings, special
from verify.syntax.latex.ellipses import UNCLEAR_DOTS
from verify.syntax.latex.products import Products
from verify.syntax.latex.surface import (
    DIFFERENTIAL,
    INDICATORS,
    NOTHING,
    builtin,
    expression_of,
    factors_of,
    is_letter,
    is_space,
    joined,
    like,
    name_of,
    number,
    terms_of,
    walk,
    without_font,
    word_of,
)
from verify.syntax.latex.vocabulary import Choices, Vocabulary
from verify.syntax.tree import Node

_UNCHANGED = frozenset({"number", "neg", "relation", "chain", "not", "and", "or", "implies", "iff"})
_IDENTITIES = ("I", r"\mathbf{I}", r"\mathrm{I}", r"\mathbb{I}", r"\mathrm{Id}")


class Lowering:
    def __init__(self, text: str, vocabulary: Vocabulary, choices: Choices) -> None:
        self.text, self.vocabulary, self.choices = text, vocabulary, choices
        self.products = Products(text, vocabulary, choices)
        self.bound: list[str] = []

    def lower(self, node: Node) -> Node:
        if node.kind == "relation" and node.text in ("in", "notin", "~"):
            left, right = node.children
            other = calls.law(self, right) if node.text == "~" else calls.container(self, right)
            return node._replace(children=(self.lower(left), other))
        if node.kind in _UNCHANGED:
            return node._replace(children=tuple(map(self.lower, node.children))) if node.children else node
        rule = _RULES.get(node.kind)
        if rule is None:
            raise self.refusal(node, UNCLEAR_DOTS if node.kind == "dots" else "")
        return rule(self, node)

    def refusal(self, node: Node, reason: str = "") -> FormulaError:
        return FormulaError(reason or f"{self.products.quoted(node)} is not read here", node.start, node.end)

    @contextmanager
    def binding(self, name: str) -> Iterator[None]:
        self.bound.append(name)
        try:
            yield
        finally:
            self.bound.pop()

    def is_standard(self, name: str) -> bool:
        return name not in self.bound and not self.vocabulary.is_variable(name)

    def is_euler(self, node: Node) -> bool:
        return is_letter(node, r"\mathrm{e}") or (is_letter(node, "e") and self.is_standard("e"))

    def symbol(self, node: Node) -> Node:
        if self.is_euler(node):
            return builtin(node, "exp", number(node, 1))
        if is_letter(node, r"\pi") and self.is_standard(r"\pi"):
            return like(node, "constant", "pi")
        if is_letter(node, "i", r"\mathrm{i}") and "i" not in self.bound and self.vocabulary.knows("complex"):
            raise self.refusal(node, "complex numbers are not read")
        if node.text == DIFFERENTIAL:
            raise self.refusal(node)
        is_identity = node.text in _IDENTITIES and self.is_standard(name_of(node)) and self.vocabulary.knows("matrices")
        is_sized = all(piece.kind != "mark" or piece.text in ("_", ",", r"\times") for piece in node.children)
        if is_sized and (is_identity or node.text == r"\mathbf{1}"):
            sizes = self.sizes(expression_of(node.children)) if node.children else []
            if is_identity and len(sizes) == 2:
                sizes = sizes[:1] if sizes[0].text == sizes[1].text else [like(node, "mul", "", *sizes)]
            return like(node, "identity" if is_identity else "ones", "", *sizes)
        return self.with_indices(self.vocabulary.symbol(node, self.bound))

    def with_indices(self, found: Node) -> Node:
        """The vocabulary's answer, with the pieces that are indices lowered."""
        if not found.children:
            return found
        pieces = ("letter", "digits", "offset")
        indices = (self.index(expression_of([part])) if part.kind in pieces else part for part in found.children)
        return found._replace(children=tuple(indices))

    def index(self, node: Node) -> Node:
        with self.binding("i"):  # here `i` is never the imaginary unit
            return self.lower(node)

    def sizes(self, written: Node) -> list[Node]:
        parts = written.children if written.kind == "brackets" else factors_of(written)
        return [self.lower(part) for part in parts if part.kind != "sign"]

    def sum(self, node: Node) -> Node:
        terms = self.products.with_sums_extended(terms_of(node), self.bound)
        total = None if terms[0][1] is NOTHING else self.lower(terms[0][1])
        for sign, written in terms[1:]:
            term = self.lower(written)
            if sign in ("pm", "mp"):
                term = like(term, "mul", "", like(term, "name", r"\pm"), term)
            kind = "add" if sign in ("add", "pm") else "sub"
            if total is None:
                total = term if kind == "add" else like(node, "neg", "", term)
            else:
                total = Node(kind, "", (total, term), total.start, term.end)
        assert total is not None
        return total

    def product(self, node: Node) -> Node:
        for before, after in zip(node.children, node.children[1:], strict=False):
            if before.kind == "number" and (after.kind == "number" or _is_proper_fraction(after)):
                return self.mixed_number(node, before, after)
        units = self.products.with_denominators(self.products.structured(node.children))
        return self.multiplied([unit for unit in units if not is_space(unit)])

    def mixed_number(self, node: Node, whole: Node, part: Node) -> Node:
        if part.kind == "number":
            raise FormulaError("two numbers stand side by side", whole.start, part.end)
        place, written = node.children.index(whole), self.products.quoted(whole, part)
        is_mixed = self.choices.choose("mixed number", whole, f"{written} is a product", f"{written} is a mixed number")
        both = Node("add", "", (whole, part), whole.start, part.end)
        new = [like(both, "brackets", "()", both)] if is_mixed else [whole, like(whole, "sign", "cdot"), part]
        return self.lower(node._replace(children=(*node.children[:place], *new, *node.children[place + 2 :])))

    def multiplied(self, units: Sequence[Node]) -> Node:
        """Other operations, such as `\\otimes` and `\\cup`, bind less tightly than products."""
        for place in range(len(units) - 2, 0, -1):
            sign = units[place]
            if sign.kind == "sign" and sign.text not in ("*", "cdot", "times", "/"):
                left, right = self.multiplied(units[:place]), self.multiplied(units[place + 1 :])
                kind, name = ("call", "kron") if sign.text == "otimes" else ("function", sign.text)
                return Node(kind, name, (left, right), left.start, right.end)
        for before, sign, after in zip(units, units[1:], units[2:], strict=False):
            if sign[:2] == ("sign", "times") and self.holds_vector(before) and self.holds_vector(after):
                raise self.refusal(sign, "a cross product is not read")
        total, sign_text = self.lower(units[0]), ""
        for unit in units[1:]:
            if unit.kind == "sign":
                sign_text = unit.text
                continue
            factor = self.lower(unit)
            kind, text = ("div", "") if sign_text == "/" else ("mul", sign_text)
            total, sign_text = Node(kind, text, (total, factor), total.start, factor.end), ""
        return total

    def holds_vector(self, unit: Node) -> bool:
        if unit.kind in ("raised", "prime") or unit.text in ("||", "‖‖"):
            return False
        return (
            self.vocabulary.is_vector(unit)
            if unit.kind == "symbol"
            else unit.kind == "nabla" or any(map(self.holds_vector, unit.children))
        )

    def fraction(self, node: Node) -> Node:
        if self.products.is_derivative(node):
            return calculus.leibniz(self, node, None)
        return like(node, "div", "", *map(self.lower, node.children))

    def root(self, node: Node) -> Node:
        radicand, degree = node.children
        if degree is NOTHING:
            return builtin(node, "sqrt", self.lower(radicand))
        return like(
            node, "pow", "", self.lower(radicand), like(degree, "div", "", number(degree, 1), self.lower(degree))
        )

    def binomial(self, node: Node) -> Node:
        top, bottom = map(self.lower, node.children)
        if bottom.kind not in ("stack", "run"):
            return builtin(node, "binomial", top, bottom)
        total = builtin(node, "factorial", top)
        for part in bottom.children if bottom.kind == "stack" else [bottom]:
            count = builtin(part, "factorial", part.children[0] if part.kind == "run" else part)
            total = like(
                node, "div", "", total, builtin(part, "prod", count, part.children[1]) if part.kind == "run" else count
            )
        return total

    def raised(self, node: Node) -> Node:
        base, script = node.children
        if evaluated := calculus.bracket_with_limits(self, node):
            return evaluated
        if script.kind == "mark":
            return self.marked(node, base, script.text)
        if self.is_transpose_mark(base, script):
            return self.transposed(node, base)
        if script.kind == "neg" and self.is_transpose_mark(base, script.children[0]):
            return like(node, "pow", "", self.transposed(node, base), like(script, "neg", "", number(script, 1)))
        if self.is_euler(base):
            return builtin(node, "exp", self.lower(script))
        if base.kind == "symbol" and is_letter(script) and self.vocabulary.is_label(base, script):
            pieces = like(script, "mark", "^"), script._replace(kind="letter")
            return self.lower(base._replace(children=base.children + pieces, end=node.end))
        if base.kind == "applied" and (inside := calls.power_inside(self, base, script)):
            return inside
        return like(node, "pow", "", self.lower(base), self.lower(script))

    def is_transpose_mark(self, base: Node, script: Node) -> bool:
        if not is_letter(script) or without_font(script.text) not in ("T", "t"):
            return False
        if script.text not in ("T", "t"):
            return True
        if script.text in self.bound or base.kind == "number" or not self.vocabulary.knows("matrices"):
            return False
        if not self.vocabulary.is_variable(script.text):
            return True
        answers = (True, False) if script.text == "T" else (False, True)
        options = (f"`^{script.text}` is {'a transpose' if answer else 'a power'}" for answer in answers)
        return answers[self.choices.choose(f"raised {script.text}", script, *options)]

    def transposed(self, node: Node, base: Node) -> Node:
        inner = self.lower(base)
        if inner.kind in ("stack", "run") and inner.text == "either":
            inner = inner._replace(text="across")
        elif base.kind == "brackets" and base.children[0].kind == "repeated":
            return inner  # it is a column already
        return like(node, "transpose", "", inner)

    def marked(self, node: Node, base: Node, mark: str) -> Node:
        if mark in (r"\top", r"\intercal"):
            return self.transposed(node, base)
        if mark in (r"-\top", r"-\intercal"):
            return like(node, "pow", "", self.transposed(node, base), like(node, "neg", "", number(node, 1)))
        if mark in ("+", r"\dagger") and self.vocabulary.knows("matrices"):
            return builtin(node, "pinv", self.lower(base))
        if mark in (r"\perp", r"\bot"):
            return builtin(node, "perp", self.lower(base))
        if mark == r"\circ" and base.kind == "number":
            raise self.refusal(node, "degrees are not read")
        return like(node, "function", "^" + mark, self.lower(base))

    def lowered(self, node: Node) -> Node:
        base, script = node.children
        if base.text in INDICATORS and any(part.kind in ("relation", "chain") for part in walk(script)):
            return calls.indicator(self, node, script)
        if base.kind == "number" and base.text in ("0", "1"):
            return like(node, "zeros" if base.text == "0" else "ones", "", *self.sizes(script))
        if base.kind == "brackets" and base.text == "‖‖":
            inner = base.children[0]
            is_matrix = (
                inner.kind == "symbol" and self.vocabulary.is_array(inner) and not self.vocabulary.is_vector(inner)
            )
            is_euclidean = script[:2] == ("number", "2") and not is_matrix  # that of a matrix is the spectral norm
            if is_euclidean or without_font(script.text) == "F":
                return builtin(base, "norm", self.lower(inner))
            return like(
                node, "function", "norm " + self.products.quoted(script).strip("`{}"), self.lower(base.children[0])
            )
        if base.kind == "brackets" and base.text == "⟨⟩":
            return calls.expectation_under(self, node, base, script)
        if base.kind == "applied" and calls.moment_name(self, base.children[0]) == "E":
            return calls.expectation_under(self, node, base.children[1], script)
        if script.kind == "relation":
            return calculus.evaluated(self, like(node, "evaluated", "", base, script, NOTHING))
        if base.kind == "symbol":
            return self.lower(
                base._replace(children=(like(script, "mark", self.products.quoted(script).strip("`{}")),))
            )
        is_list = script.kind == "brackets" and script.text in ("", "()", "[]")  # bars and floors are operations
        parts = script.children if is_list else factors_of(script)
        if any(part.kind == "sign" or word_of(part) for part in parts):
            parts = [script]
        if script.kind == "number" and len(script.text) == 2:
            parts = [script._replace(text=digit) for digit in script.text]
        if len(parts) > 2 or any(part.kind in ("separator", "relation", "dots") for part in parts):
            raise self.refusal(script)
        return like(node, "entry", "", self.lower(base), *map(self.index, parts))

    def prime(self, node: Node) -> Node:
        (base,) = node.children
        if self.vocabulary.prime_transposes(base):
            return self.transposed(node, base)
        inner = self.lower(base)
        if inner.kind in ("name", "member"):
            return inner._replace(text=inner.text + "'", end=node.end)
        raise self.refusal(node, "this prime is not a transpose, and no variable is given for a derivative")

    def factorial(self, node: Node) -> Node:
        inner = self.lower(node.children[0])
        return special.double_factorial(node, inner) if node.text else builtin(node, "factorial", inner)

    def accented(self, node: Node) -> Node:
        """`\\overline{xy}` is a quantity of its own; it is no function of a free `x` and `y`."""
        inner = node.children[0]
        if (
            any(letter in self.text[inner.start : inner.end] for letter in self.bound)
            or "(" in self.text[inner.start : inner.end]
        ):
            return like(node, "function", "\\" + node.text, self.lower(inner))
        written = joined(self.text[inner.start : inner.end].split()).removeprefix("{").removesuffix("}")
        return like(node, "name", f"\\{node.text}{{{written}}}")

    def quantified(self, node: Node) -> Node:
        with self.binding(node.text):
            return like(node, node.kind, node.text, self.lower(node.children[0]))

    def operated(self, node: Node) -> Node:
        operator, body = node.children
        if node.text == "large":
            return binders.large(self, node, operator, body)
        if node.text == "function":
            return calls.applied(self, like(node, "applied", "", operator, like(body, "brackets", "", body)))
        return calculus.operated(self, node, operator, body)


def _is_proper_fraction(node: Node) -> bool:
    return node.kind == "frac" and all(part.kind == "number" for part in node.children)


_RULES: dict[str, Callable[[Lowering, Node], Node]] = {
    "symbol": Lowering.symbol,
    **dict.fromkeys(("add", "sub", "pm", "mp"), Lowering.sum),
    "product": Lowering.product,
    "frac": Lowering.fraction,
    "root": Lowering.root,
    "binom": Lowering.binomial,
    "raised": Lowering.raised,
    "lowered": Lowering.lowered,
    "prime": Lowering.prime,
    "factorial": Lowering.factorial,
    "percent": lambda self, node: like(node, "div", "", self.lower(node.children[0]), number(node, 100)),
    "accented": Lowering.accented,
    "brackets": groupings.brackets,
    "grid": groupings.grid,
    "cases": groupings.cases,
    **dict.fromkeys(("forall", "exists", "unique"), Lowering.quantified),
    "repeated": lambda self, node: like(node, "mul", "", self.lower(node.children[0]), like(node, "ones")),
    "inf": lambda _, node: like(node, "constant", "inf"),
    "operated": Lowering.operated,
    "applied": calls.applied,
    "integral": calculus.integral,
    "evaluated": calculus.evaluated,
}
