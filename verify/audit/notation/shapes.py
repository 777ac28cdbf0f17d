"""Finds shapes for a page's symbols under which its formulas fit together.

Each symbol has candidate shapes, likeliest first. Sizes that the page does not name are unknowns, which unification
settles. Where a formula does not fit, the search moves one of the symbols involved on to its next candidate.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Container, Mapping, Sequence
from functools import reduce
from typing import TypeAlias

from verify.kernel.build import combine_sizes, size_of, size_term, substitute, var
from verify.kernel.terms import DIM, Size, Term
from verify.syntax.latex.surface import walk
from verify.syntax.tree import Node

Shape: TypeAlias = tuple[Size, Size]
Candidates: TypeAlias = Callable[[str, Mapping[str, Shape], Shape | None], Sequence[Shape]]

SCALAR: Shape = (1, 1)
ONES = r"\mathbf{1}"
_MAX_ATTEMPTS, _MAX_VISITS = 120, 20_000  # for one statement
_UNKNOWN = (r"\mathrm{rows}(", r"\mathrm{cols}(")
_SAME_SHAPE = ("=", ":=", "=:", "!=", "~=", "propto", "<", "<=", ">", ">=")
_OPAQUE = ("function", "probability", "law", "density", "given")
_SQUARE_TO_NUMBER = ("tr", "det")


class MisfitError(Exception):
    """`sizes` are the two that differ, where two arrays do not fit together."""

    def __init__(self, *nodes: Node, sizes: tuple[Size, Size] | None = None) -> None:
        super().__init__()
        self.nodes, self.sizes = nodes, sizes


def unknown(name: str, axis: int) -> Term:
    return var(f"{_UNKNOWN[axis]}{name})", DIM)


def is_unknown(size: Size) -> bool:
    return isinstance(size, Term) and size.op == "var" and size.data.startswith(_UNKNOWN)


def _is_passing(size: Size) -> bool:
    """Whether it is the size of one `I` or `0`, which no symbol may keep."""
    return isinstance(size, Term) and "(@" in str(size.data)


def key_of(node: Node) -> str | None:
    """The name under which the node's shape is kept, if it has one of its own."""
    if node.kind in ("name", "member"):
        return node.text
    if node.kind == "function":
        return node.text + "()"
    return ONES if node.kind == "ones" and not node.children else None


def size_named(node: Node) -> Size | None:
    if node.kind == "name":
        return var(node.text, DIM)
    if node.kind == "number":
        return int(node.text) or None if node.text.isdigit() and len(node.text) < 7 else None
    left, right = map(size_named, node.children) if node.kind in ("add", "mul") else (None, None)
    return combine_sizes(node.kind, left, right) if left and right else None


class Shapes:
    def __init__(self, chosen: Mapping[str, Shape] | None = None, sizes: Mapping[Term, Size] | None = None) -> None:
        self.chosen = dict(chosen or {})
        self.sizes = dict(sizes or {})  # what the unknowns have turned out to be

    def size(self, size: Size) -> Size:
        while isinstance(size, Term) and size in self.sizes:
            size = self.sizes[size]
        if isinstance(size, int) or size.op == "var" or self.sizes.keys().isdisjoint(size.free):
            return size
        return size_of(substitute(size, {part: size_term(self.size(part)) for part in size.free}))

    def shape(self, name: str) -> Shape:
        rows, cols = self.chosen.get(name, SCALAR)
        return self.size(rows), self.size(cols)

    def fitted(self, statement: Node, candidates: Candidates, data: Container[str] = ()) -> Shapes:
        """These shapes, extended so that the statement fits. Raises the MisfitError of the likeliest attempt.

        A number may be added to the vectors in `data`, entry by entry.
        """
        queue: list[tuple[int, tuple[tuple[str, int], ...]]] = [(0, ())]
        seen = {queue[0][1]}
        first: MisfitError | None = None
        for _ in range(min(_MAX_ATTEMPTS, 1 + _MAX_VISITS // sum(1 for _ in walk(statement)))):
            if not queue:
                break
            cost, moved = heapq.heappop(queue)
            attempt = _Attempt(self, dict(moved), candidates, data)
            try:
                attempt.visit(statement)
            except MisfitError as misfit:
                first = first or misfit
                involved = dict.fromkeys(key_of(part) for node in misfit.nodes for part in walk(node))
                for name in (name for name in involved if name in attempt.untried):
                    assert name is not None
                    further = tuple(sorted({**attempt.moved, name: attempt.moved.get(name, 0) + 1}.items()))
                    if further not in seen:
                        seen.add(further)
                        heapq.heappush(queue, (cost + 1, further))
            else:
                return Shapes(attempt.chosen, attempt.sizes)
        assert first is not None
        raise first


class _Attempt(Shapes):
    """One pass over a statement. A shape of None fits anything, as that of `0` does."""

    def __init__(self, start: Shapes, moved: dict[str, int], candidates: Candidates, data: Container[str]) -> None:
        super().__init__(start.chosen, start.sizes)
        self.moved, self.candidates, self.data = moved, candidates, data
        self.untried: set[str] = set()  # the symbols that have further candidates
        self.bound: list[str] = []

    def visit(self, node: Node, wanted: Shape | None = None) -> Shape | None:
        name = key_of(node)
        if name is None:
            rule: Callable[[Node], Shape | None] = getattr(self, f"on_{node.kind}", self.on_other)
            return rule(node)
        if node.kind == "function":
            self.on_other(node)
        if name in self.bound:
            return SCALAR
        if name not in self.chosen:
            if wanted:
                rows, cols = (unknown(name, axis) if _is_passing(size) else size for axis, size in enumerate(wanted))
                wanted = rows, cols
            options, place = self.candidates(name, self.chosen, wanted), self.moved.get(name, 0)
            self.chosen[name] = options[min(place, len(options) - 1)]
            if place + 1 < len(options):
                self.untried.add(name)
        return self.shape(name)

    def unify(self, left: Size, right: Size, *nodes: Node) -> None:
        left, right = self.size(left), self.size(right)
        if left == right:
            return
        for one, other in ((left, right), (right, left))[:: 1 if _is_passing(left) else -1]:
            if isinstance(one, Term) and is_unknown(one) and other != 1 and one not in size_term(other).free:
                self.sizes[one] = other
                return
        # Sums and products of unknown sizes are not solved for; building the term checks them.
        compound = [size for size in (left, right) if isinstance(size, Term) and size.args]
        if len(compound) < 2 or not any(is_unknown(part) for size in compound for part in size.free):
            raise MisfitError(*nodes, sizes=(left, right))

    def is_new(self, node: Node) -> bool:
        name = key_of(node)
        return name is not None and name not in self.chosen

    def alike(self, *nodes: Node) -> Shape | None:
        found: Shape | None = None
        for node in sorted(nodes, key=self.is_new):  # a new symbol takes the shape of the rest
            shape = self.visit(node, found)
            if found and shape:
                if (found == SCALAR) != (shape == SCALAR):
                    raise MisfitError(*nodes)
                self.unify(found[0], shape[0], *nodes)
                self.unify(found[1], shape[1], *nodes)
            found = found or shape
        return found

    def number(self, *nodes: Node) -> Shape:
        for node in nodes:
            if self.visit(node) not in (None, SCALAR):
                raise MisfitError(node)
        return SCALAR

    def square(self, node: Node) -> Shape:
        rows, cols = self.visit(node) or SCALAR
        if (rows == 1) != (cols == 1):  # it may be meant entry by entry
            raise MisfitError(node)
        self.unify(rows, cols, node)
        return rows, rows

    def column(self, node: Node) -> Size:
        rows, cols = self.visit(node) or SCALAR
        if cols != 1:
            raise MisfitError(node)
        return rows

    def anonymous(self, node: Node, axis: int = 0) -> Term:
        size = unknown(f"@{node.start}", axis)
        self.sizes.pop(size, None)
        return size

    def on_other(self, node: Node) -> Shape | None:
        for child in node.children:
            if node.kind not in _OPAQUE or child.kind not in ("name", "member"):
                self.visit(child)  # a bare argument of an unknown function says nothing of its shape
        return SCALAR

    def on_number(self, node: Node) -> Shape | None:
        return None if node.text == "0" else SCALAR

    def on_add(self, node: Node) -> Shape | None:
        terms = []
        while node.kind in ("add", "sub"):
            node, last = node.children
            terms.append(last)
        terms = [node, *reversed(terms)]
        if self.data and any(_is_multiple_of(term, self.data) for term in terms):
            arrays = [term for term in terms if self.visit(term) != SCALAR]
            return self.alike(*arrays) or SCALAR
        return self.alike(*terms)

    on_sub = on_add

    def on_neg(self, node: Node) -> Shape | None:
        return self.visit(node.children[0])

    on_differential = on_neg

    def on_conditional(self, node: Node) -> Shape | None:
        arguments = [child for child in node.children if child.kind != "given"]
        return self.on_call(node._replace(children=tuple(arguments)))

    def on_mul(self, node: Node) -> Shape | None:
        if node.children[0].text == r"\pm":  # often half an interval, which says nothing of shapes
            return self.number(node.children[1])
        factors = [("", node)]
        while (first := factors[0][1]).kind == "mul":
            factors[:1] = ("", first.children[0]), (first.text, first.children[1])
        # A run of factors that makes a number, as the x'y of A x'y does, leaves the rest alone.
        stack: list[Shape] = []
        for sign, factor in factors:
            shape = self.visit(factor) or SCALAR
            if shape == SCALAR:
                continue
            if sign == "cdot" and stack and stack[-1][1] == shape[1] == 1:  # a dot product
                self.unify(stack.pop()[0], shape[0], node)
                continue
            if stack and (stack[-1][1] == 1 or shape[0] != 1):
                self.unify(stack[-1][1], shape[0], node)
                shape = stack.pop()[0], shape[1]
            if shape != SCALAR:
                stack.append(shape)
        if len(stack) > 1:
            raise MisfitError(node)
        return stack[0] if stack else SCALAR

    def on_div(self, node: Node) -> Shape | None:
        shape = self.visit(node.children[0])
        self.number(node.children[1])
        return shape

    def on_pow(self, node: Node) -> Shape | None:
        self.number(node.children[1])
        return self.square(node.children[0])

    def on_transpose(self, node: Node) -> Shape | None:
        shape = self.visit(node.children[0])
        return shape and (shape[1], shape[0])

    def on_entry(self, node: Node) -> Shape | None:
        base = node.children[0]
        rows, cols = self.visit(base) or SCALAR
        if (rows, cols) == SCALAR or (len(node.children) == 2) != (1 in (rows, cols)):
            raise MisfitError(base)
        return SCALAR

    def on_identity(self, node: Node) -> Shape | None:
        size = (node.children and size_named(node.children[0])) or self.anonymous(node)
        return size, size

    def on_ones(self, node: Node) -> Shape | None:
        rows, cols, *_ = *(size_named(child) or self.anonymous(child) for child in node.children), 1
        return rows, cols

    def on_zeros(self, node: Node) -> Shape | None:
        return None

    def on_call(self, node: Node) -> Shape | None:
        first, name = node.children[0], node.text
        if name in ("sum", "prod", "integral"):
            binding = node.children[1]
            self.number(*binding.children)
            self.bound.append(binding.text)
            shape = self.number(first) if name == "prod" else self.visit(first)
            self.bound.pop()
            return shape
        if name in _SQUARE_TO_NUMBER:
            self.square(first)
        elif name == "E":
            return self.visit(first)
        elif name in ("Var", "Cov"):
            return self.column(first), self.column(node.children[-1])
        elif name in ("kron", "vec", "pinv", "diag", "|", "norm", "rank", "null", "range", "perp"):
            return self.of_any_shape(node, *(self.visit(child) or SCALAR for child in node.children))
        else:
            self.number(*node.children)
        return SCALAR

    def of_any_shape(self, node: Node, shape: Shape, *others: Shape) -> Shape | None:
        rows, cols = shape
        if node.text == "kron":
            return combine_sizes("mul", rows, others[0][0]), combine_sizes("mul", cols, others[0][1])
        if node.text in ("|", "diag") and 1 not in shape:
            self.unify(rows, cols, node)
        if node.text == "diag":
            return (rows, 1) if 1 not in shape else (rows, rows) if cols == 1 else (cols, cols)
        if node.text in ("null", "range", "perp"):
            return None
        return {"vec": (combine_sizes("mul", rows, cols), 1), "pinv": (cols, rows)}.get(node.text, SCALAR)

    def on_stack(self, node: Node) -> Shape | None:
        found = [self.visit(child) for child in node.children]
        shapes = [shape or SCALAR for shape in found]
        along = 1 if stacks_across(node, shapes) else 0
        known = [shape for shape in found if shape] or [SCALAR]
        for shape in known[1:]:
            self.unify(known[0][1 - along], shape[1 - along], node)
        if None in found and any(shape != SCALAR for shape in known):
            length: Size = self.anonymous(node)
        else:
            length = reduce(lambda a, b: combine_sizes("add", a, b), (shape[along] for shape in shapes))
        return (known[0][0], length) if along else (length, known[0][1])

    def on_run(self, node: Node) -> Shape | None:
        body, binding = node.children
        self.bound.append(binding.text)
        rows, cols = self.visit(body) or SCALAR
        self.bound.pop()
        count = size_named(binding.children[1]) or self.anonymous(node)
        if binding.children[0].text == "0":
            count = combine_sizes("add", count, 1)
        if stacks_across(node, [(rows, cols)]):
            return rows, combine_sizes("mul", count, cols)
        return combine_sizes("mul", count, rows), cols

    def on_over(self, node: Node) -> Shape | None:
        shape = self.visit(node.children[1])
        return self.visit(node.children[0]) if node.text.startswith("arg") else shape

    def on_derivative(self, node: Node) -> Shape | None:
        body, variable = (self.visit(child) or SCALAR for child in node.children)
        if variable == SCALAR:
            return body
        if node.text == "second":
            self.number(node.children[0])
            return variable[0], self.column(node.children[1])
        if body == SCALAR:
            return variable[::-1] if node.text == "turned" else variable
        shape = self.column(node.children[0]), self.column(node.children[1])
        return shape[::-1] if node.text == "turned" else shape

    def on_at(self, node: Node) -> Shape | None:
        body, variable, value = node.children
        if variable.text == r"\xi":  # a stand-in for the argument of a function
            self.chosen[variable.text] = self.visit(value) or SCALAR
        else:
            self.alike(variable, value)
        return self.visit(body)

    def on_cases(self, node: Node) -> Shape | None:
        for condition in node.children[::2]:
            self.visit(condition)
        return self.alike(*node.children[1::2])

    def on_relation(self, node: Node) -> Shape | None:
        left, right = node.children
        if left.kind == right.kind == "law" and left.text == right.text:
            for pair in zip(left.children, right.children, strict=False):
                self.alike(*pair)
        elif node.text in _SAME_SHAPE:
            self.alike(left, right)
        elif left.kind == "law":
            self.on_other(node)
        elif left.text == "sample" and right.kind == "law":
            self.distributed(left.children[0], right, right.children)
        elif node.text == "~" and right.kind == "law":
            self.distributed(left.children[0] if left[:2] == ("function", "given") else left, right, right.children)
        elif node.text != "in":
            self.on_other(node)
        return SCALAR

    def on_density(self, node: Node) -> Shape | None:
        self.distributed(node.children[0], node, node.children[1:])
        return SCALAR

    def distributed(self, point: Node, law: Node, parameters: Sequence[Node]) -> None:
        """A location has the shape of the point, and each scale matrix fits one of its sides."""
        family = (law.text, len(parameters))
        if family in (("N", 2), ("t", 3), ("MN", 3)):
            rows, cols = self.alike(point, parameters[0]) or SCALAR
            self.unify(self.square(parameters[1])[0], rows, point, *parameters)
            self.unify(self.square(parameters[2])[0] if law.text == "MN" else 1, cols, point, *parameters)
        elif family in (("W", 2), ("Dir", 1), ("Cat", 1)):
            self.alike(point, parameters[0])
        elif family == ("Mult", 2):
            self.alike(point, parameters[1])
        else:
            self.on_other(law)


def _is_multiple_of(term: Node, names: Container[str]) -> bool:
    last = term.children[1] if term.kind == "mul" and term.children[0].kind in ("name", "number") else term
    return last.kind == "name" and last.text in names


def stacks_across(node: Node, shapes: Sequence[Shape]) -> bool:
    """A list of numbers or rows is a column; a list of columns or matrices puts them side by side."""
    is_list = node.text == "either" or node[:2] == ("run", "sample")
    return node.text == "across" or (is_list and any(rows != 1 for rows, _ in shapes))
