"""Builds terms from a page's lowered trees: `elaborate`, with the kinds that only documents have."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import cast

from verify.audit.notation.shapes import ONES, Shapes, stacks_across
from verify.audit.notation.stretch import Stretch
from verify.kernel.build import TRUE, fresh, make, num, size_term, substitute, var
from verify.kernel.derivatives import differential
from verify.kernel.operators.opaque import Head, HeadKind, Over
from verify.kernel.terms import BOOL, INT, REAL, ShapeError, Term, Type
from verify.kernel.values import UndecidedError
from verify.syntax import fitting
from verify.syntax.elaborate import Elaborator
from verify.syntax.fitting import IDENTITY, Operand
from verify.syntax.latex.surface import DIFFERENTIAL, joined
from verify.syntax.scope import Scope
from verify.syntax.tree import Node

_KERNEL_RELATIONS = ("=", "!=", "<", "<=", ">", ">=")


def applied(kind: HeadKind, name: str, type_: Type, *arguments: Term, given: int = 0) -> Term:
    return make("apply", *arguments, data=Head(kind, name, type_, given))


class PageElaborator(Elaborator):
    def __init__(self, stretch: Stretch, shapes: Shapes) -> None:
        super().__init__(Scope())
        self.stretch, self.shapes = stretch, shapes
        self.point: Term | None = None  # what the law in hand is the law of

    def type_of(self, name: str) -> Type:
        return self.stretch.type_of(name, self.shapes)

    def new_variable(self, name: str, type_: Type, *avoid: Term) -> Term:
        """A bound variable keeps the page's name for it, even where its own limits use that name."""
        return var(name, type_)

    def smooth(self, name: str) -> Term:
        return var(name, Type("real", *self.type_of(name).shape))

    def within(self, variable: Term, body: Node) -> Term:
        with self.meanings({variable.data: variable}):
            return self.number_or_array(body)

    def number_or_array(self, node: Node) -> Term:
        term = self.term(node)
        return make("cases", term, num(1), TRUE, num(0)) if term.type.kind == "bool" else term

    # Symbols

    def on_name(self, node: Node) -> Operand:
        bound = self.locals.get(node.text)
        if isinstance(bound, Term):
            return bound
        if numbered := self.stretch.numbered_entry(node.text, self.shapes):
            return self.entry(numbered[0], num(numbered[1]))
        return var(node.text, self.type_of(node.text))

    def on_member(self, node: Node) -> Operand:
        indices = [self.term(index) for index in node.children]
        if standard := self.standard_member(node.text, indices):
            return standard
        whole = self.stretch.whole_of(node.text, self.shapes)
        if whole is None or not all(index.type.is_whole for index in indices):
            return applied("family", node.text, self.type_of(node.text), *indices)
        return self.entry(whole, *indices)

    def standard_member(self, name: str, indices: list[Term]) -> Term | None:
        """Kronecker's delta and the unit vectors, on a page that speaks of them."""
        knows = self.stretch.vocabulary.knows
        if name == r"\delta_{##}" and knows("kronecker delta"):
            return make("cases", make("eq", *indices), num(1), TRUE, num(0))
        if name not in ("e_#", r"\mathbf{e}_#") or not knows("unit vectors") or not indices[0].type.is_whole:
            return None
        rows, cols = self.type_of(name).shape
        if (rows == 1) == (cols == 1):
            return None
        unit = make("unit", size_term(rows if cols == 1 else cols), indices[0])
        return unit if cols == 1 else make("transpose", unit)

    def entry(self, whole: Term, *indices: Term) -> Term:
        bound = self.locals.get(whole.data)
        return make(
            "entry", bound if isinstance(bound, Term) and bound.type.shape == whole.type.shape else whole, *indices
        )

    def on_constant(self, node: Node) -> Operand:
        return TRUE if node.text == "true" else make(node.text)

    def on_identity(self, node: Node) -> Operand:
        return make("eye", self.term(node.children[0])) if node.children else IDENTITY

    def on_ones(self, node: Node) -> Operand:
        sizes = [self.term(size) for size in node.children] or map(size_term, self.type_of(ONES).shape)
        rows, cols, *_ = *(num(1) if size is num(1) else make("ones", size) for size in sizes), num(1)
        return rows if cols is num(1) else make("mul", rows, make("transpose", cols))

    def on_zeros(self, node: Node) -> Operand:
        return num(0)  # its neighbours give it a shape

    # Arithmetic

    def on_transpose(self, node: Node) -> Operand:
        inner = self.operand(node.children[0])
        return inner if isinstance(inner, Term) and inner.type.is_scalar else fitting.unary("transpose", inner)

    def on_add(self, node: Node) -> Operand:
        left, right = map(self.operand, node.children)
        if self.stretch.data_vectors and isinstance(left, Term) and isinstance(right, Term):
            left, right = _spread(left, right), _spread(right, left)
        return fitting.additive(node.kind, left, right)

    on_sub = on_add

    def on_mul(self, node: Node) -> Operand:
        if not self.stretch.has_arrays or not _has_dot(node):
            return super().on_mul(node)
        left, right = map(self.operand, node.children)
        if node.text == "cdot" and _is_column(left) and _is_column(right):
            return fitting.times(fitting.unary("transpose", left), right)
        try:
            return fitting.times(left, right)
        except ShapeError:
            return super().on_mul(node)  # it may fit when grouped another way

    def on_pow(self, node: Node) -> Operand:
        base, exponent = map(self.operand, node.children)
        if not isinstance(base, Term) or not isinstance(exponent, Term) or base.type.is_scalar:
            return fitting.by_number("pow", base, exponent)
        half = make("div", num(1), num(2))
        if exponent in (half, make("neg", half)):
            root = applied("function", "matrix root", Type("real", *base.type.shape), base)
            return root if exponent is half else make("inv", root)
        return make("inv", base) if exponent is num(-1) else make("pow", base, exponent)

    def on_stack(self, node: Node) -> Operand:
        has_rows = node.text == "down" and all(row[:2] == ("stack", "across") for row in node.children)
        if has_rows and len({len(row.children) for row in node.children}) == 1:
            return fitting.blocks([[self.operand(cell) for cell in row.children] for row in node.children])
        blocks = [self.operand(child) for child in node.children]
        shapes = [block.type.shape for block in blocks if isinstance(block, Term)]
        return fitting.blocks([blocks] if stacks_across(node, shapes) else [[block] for block in blocks])

    def on_run(self, node: Node) -> Operand:
        body, binding = node.children
        low, high = map(self.term, binding.children)
        index = var(binding.text, INT)
        item = self.within(index, body)
        if low is num(0):
            item, low, high = substitute(item, {index: make("sub", index, num(1))}), num(1), make("add", high, num(1))
        across = stacks_across(node, [item.type.shape])
        if low is not num(1) or item.type.shape[across] != 1 or any(part.op == "apply" for part in high.walk()):
            raise ShapeError("a list of blocks, or one whose length is not a plain size, is not read")
        is_whole = item.op == "entry" and item.args[1:] == (index,) and index not in item.args[0].free
        if is_whole and size_term(item.args[0].type.rows) is high and item.args[0].type.cols == 1:
            column = item.args[0]
        else:
            column = make("tabulate", index, item if item.type.rows == 1 else make("transpose", item), high)
        return make("transpose", column) if across else column

    def on_cases(self, node: Node) -> Operand:
        values = [self.term(value) for value in node.children[1::2]]
        model = next((value for value in values if value is not num(0)), values[0])
        conditions = [self.statement(condition) for condition in node.children[::2]]
        pairs = zip(conditions, (fitting.alike(value, model)[0] for value in values), strict=True)
        return make("cases", *(part for pair in pairs for part in pair))

    def statement(self, node: Node) -> Term:
        term = self.term(node)
        return term if term.type.kind == "bool" else applied("function", "holds", BOOL, term)

    def on_call(self, node: Node) -> Operand:
        if node.text == "diag":
            inner = self.term(node.children[0])
            if 1 not in inner.type.shape:
                index = fresh(var("i", INT), inner)
                return make("tabulate", index, make("entry", inner, index, index), size_term(inner.type.rows))
            return make("diag", inner if inner.type.cols == 1 else make("transpose", inner))
        if node.text in ("E", "Var") and len(node.children) == 1:
            return make(node.text, self.number_or_array(node.children[0]))
        return super().on_call(node)

    # Uninterpreted notation

    def on_function(self, node: Node) -> Operand:
        shape = self.stretch.shape(node.text + "()", self.shapes)
        is_whole = node.text in ("floor", "ceiling") or node.text + "()" in self.stretch.roles.whole
        return self.opaque(node, INT if is_whole else Type("real", *shape))

    def on_probability(self, node: Node) -> Operand:
        return self.opaque(node, REAL)

    def on_conditional(self, node: Node) -> Operand:
        first = self.term(node.children[0]).type
        last = self.term(node.children[-2]).type
        return self.opaque(node, Type("real", first.rows, first.cols if node.text == "E" else last.rows))

    def opaque(self, node: Node, type_: Type) -> Term:
        given = node.children[-1].children if node.children and node.children[-1].kind == "given" else ()
        arguments = [self.term(child) for child in (*node.children, *given) if child.kind != "given"]
        return applied(cast(HeadKind, node.kind), node.text, type_, *arguments, given=len(given))

    def on_law(self, node: Node) -> Operand:
        return applied("law", node.text, REAL, *self.parameters(self.point, node.text, node.children))

    def on_density(self, node: Node) -> Operand:
        point = self.term(node.children[0])
        return applied("density", node.text, REAL, point, *self.parameters(point, node.text, node.children[1:]))

    def parameters(self, point: Term | None, law: str, written: Sequence[Node]) -> list[Term]:
        """A location of `0` and a scale of `I` take their sizes from the point, or from each other."""
        operands = [self.operand(node) for node in written]
        if law not in ("N", "MN", "t") or len(operands) < 2:
            return [fitting.sized(operand) for operand in operands]
        location, *scales = operands
        extents = [scale.type.rows for scale in scales if isinstance(scale, Term)]
        if point is None and location is num(0) and len(extents) == len(scales):
            point = var("", Type("real", extents[0], extents[-1] if law == "MN" else 1))
        model = point if point is not None and location is num(0) else fitting.sized(location)
        sizes = (*model.type.shape, 1, 1, 1)
        return [fitting.alike(location, model)[0], *map(fitting.at_size, scales, sizes)]

    def on_over(self, node: Node) -> Operand:
        name, body, domain, *outer = node.children
        is_index = (node.text != "integral" and self.type_of(name.text).is_whole) or domain.text == "range"
        variable = var(name.text, INT) if is_index else self.smooth(name.text)
        inner = self.within(variable, body)
        return make("over", variable, inner, *map(self.term, outer), data=Over(node.text, domain.text))

    # Calculus

    def on_derivative(self, node: Node) -> Operand:
        body, written = node.children
        point = self.term(written)
        if written.kind == "name" and point.op != "entry":
            variable = var(written.text, Type("real", *point.type.shape))
            return _derivative(node.text, variable, self.within(variable, body), point)
        if point.op == "entry" and point.args[0].op == "var":
            whole, *indices = point.args
            variable = self.smooth(whole.data)
            if (inner := self.within(variable, body)).type.is_scalar:
                return make("entry", make("grad", variable, inner, whole), *indices)
        inner = self.term(body)
        shape = inner.type.shape if point.type.is_scalar else point.type.shape
        return applied("function", "derivative", Type("real", *shape), inner, point)

    def on_at(self, node: Node) -> Operand:
        body, name, written = node.children
        value = self.term(written)
        is_stand_in = name.text == r"\xi"
        variable = var(name.text, Type("real", *value.type.shape)) if is_stand_in else self.smooth(name.text)
        inner = self.within(variable, body)
        if any(part.op == "inf" for part in value.walk()):
            return make("over", variable, inner, value, data=Over("lim"))
        return substitute(inner, {variable: fitting.alike(value, variable)[0]})

    def on_differential(self, node: Node) -> Operand:
        """`dx` is a variable; `d(...)` is the change as each letter moves whose own differential the page writes."""
        inner = self.term(node.children[0])
        if node.children[0].kind == "name":
            return _increment(inner)
        moving = [
            part for part in inner.free if part.data in self.stretch.roles.differentials and part.type.kind == "real"
        ]
        try:
            changes = [differential(inner, part, _increment(part)) for part in moving]
        except UndecidedError:
            changes = []
        if not changes or inner.op in ("apply", "entry"):
            return applied("function", DIFFERENTIAL, Type("real", *inner.type.shape), inner)
        return reduce(lambda total, change: make("add", total, change), changes)

    # Statements

    def on_relation(self, node: Node) -> Operand:
        left, right = map(self.operand, node.children)
        if node.text in _KERNEL_RELATIONS:
            sides = fitting.alike(left, right)
            is_ordered = node.text in ("=", "!=") or all(side.type.is_scalar for side in sides)
            if is_ordered and all(side.type.is_numeric for side in sides):
                return super().on_relation(node)
        return applied("function", node.text, BOOL, fitting.sized(left), fitting.sized(right))

    def on_chain(self, node: Node) -> Operand:
        return self.connected("and", node)

    def on_and(self, node: Node) -> Operand:
        return self.connected(node.kind, node)

    on_or = on_implies = on_iff = on_and

    def connected(self, op: str, node: Node) -> Term:
        return reduce(lambda left, right: make(op, left, right), map(self.statement, node.children))

    def on_not(self, node: Node) -> Operand:
        return make("not", self.statement(node.children[0]))


def _spread(term: Term, other: Term) -> Term:
    """A number beside a vector stands for each entry."""
    is_spread = term.type.is_scalar and term is not num(0) and _is_column(other)
    return make("mul", term, make("ones", size_term(other.type.rows))) if is_spread else term


def _has_dot(product: Node) -> bool:
    while product.kind == "mul" and product.text != "cdot":
        product = product.children[0]
    return product.kind == "mul"


def _is_column(operand: Operand) -> bool:
    return isinstance(operand, Term) and operand.type.cols == 1 and operand.type.rows != 1


def _increment(variable: Term) -> Term:
    return var(joined([DIFFERENTIAL, variable.data]), Type("real", *variable.type.shape))


def _derivative(manner: str, variable: Term, body: Term, point: Term) -> Term:
    if variable.type.is_scalar:
        return make("diff", variable, make("diff", variable, body, variable) if manner == "second" else body, point)
    if manner == "second":
        return make("hessian", variable, body, point)
    if body.type.is_scalar:
        slope = make("grad", variable, body, point)
    else:  # a Jacobian, with a row for each entry of the body
        index = fresh(var("i", INT), body, point)
        row = make("transpose", make("grad", variable, make("entry", body, index), point))
        slope = make("tabulate", index, row, size_term(body.type.rows))
    return make("transpose", slope) if manner == "turned" else slope
