"""The table of operators, and the only way to build terms from them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import count
from typing import TYPE_CHECKING, Any

from flint import fmpq

from verify.kernel.terms import AVERAGES, BINDERS, BOOL, INT, REAL, ShapeError, Size, Term, Type, intern
from verify.kernel.values import Value

if TYPE_CHECKING:
    from verify.kernel.evaluate import Point

Differentiate = Callable[[Term], Term]


@dataclass(frozen=True, slots=True)
class Operator:
    """All that the kernel knows of one operator."""

    name: str
    arity: int | None  # None where `typing` counts the arguments itself
    typing: Callable[..., Type]  # from the arguments, and `data=` if there is any; raises ShapeError
    value: Callable[..., Value] | None = None  # from the values of the arguments
    form: Callable[[Term, Point], Value] | None = None  # instead of `value`: it evaluates its own arguments
    condition: Callable[..., Term] | None = None  # from the arguments: when it is defined, given that they are
    condition_is_exact: bool = True  # False where the condition is enough, but more than is needed
    differential: Callable[[Term, Differentiate], Term] | None = None
    on_matrices: bool = False  # `value` gets each scalar as a 1x1 matrix
    usage: str | None = None  # how users call it, for those that they can: `det(A)`
    meaning: str = ""


OPERATORS: dict[str, Operator] = {}


def declare(*operators: Operator) -> None:
    for operator in operators:
        if OPERATORS.setdefault(operator.name, operator) is not operator:
            raise ValueError(f"the operator {operator.name} is declared twice")


def make(op: str, *args: Term, data: Any = None) -> Term:
    operator = OPERATORS[op]
    if operator.arity is not None and len(args) != operator.arity:
        wanted = f"{operator.arity} argument{'s' * (operator.arity != 1)}"
        raise ShapeError(f"`{op}` takes {wanted}, not {len(args)}", operator.usage and f"write `{operator.usage}`")
    if op in BINDERS:
        _check_binding(args[0], args[1])
    type_ = operator.typing(*args) if data is None else operator.typing(*args, data=data)
    return intern(op, args, data, type_)


def _check_binding(bound: Term, body: Term) -> None:
    if bound.op != "var":
        raise ShapeError("only a name can be bound")
    if bound.type.kind == "dim":
        for other in body.free:
            if other is not bound and bound in other.free:
                message = f"`{bound.data}` is a size of `{other.data}`, so it cannot be bound here"
                raise ShapeError(message, "a free size already stands for every size")


def var(name: str, type_: Type) -> Term:
    return intern("var", (), name, type_)


def num(value: Value) -> Term:
    value = fmpq(value)
    return intern("num", (), value, INT if value.q == 1 else REAL)


TRUE, FALSE = intern("true", (), None, BOOL), intern("false", (), None, BOOL)


def conjunction(terms: Iterable[Term]) -> Term:
    kept = [term for term in dict.fromkeys(terms) if term is not TRUE]
    return reduce(lambda left, right: make("and", left, right), kept) if kept else TRUE


def conjuncts(term: Term) -> list[Term]:
    if term.op == "and":
        return conjuncts(term.args[0]) + conjuncts(term.args[1])
    return [] if term is TRUE else [term]


def size_term(size: Size) -> Term:
    return size if isinstance(size, Term) else num(size)


def size_of(term: Term) -> Size:
    """The canonical form of a sum of products of `dim`s and positive whole numbers."""
    if term.type.kind == "dim":
        return term
    monomials = _monomials(term)
    if set(monomials) == {()}:
        return monomials[()]
    parts = []
    for names, factor in sorted(monomials.items(), reverse=True):
        factors = [num(factor)] * (factor != 1 or not names) + [var(name, Type("dim")) for name in names]
        parts.append(reduce(lambda a, b: make("mul", a, b), factors))
    return reduce(lambda a, b: make("add", a, b), parts)


def _monomials(term: Term) -> dict[tuple[str, ...], int]:
    if term.type.kind == "dim":
        return {(term.data,): 1}
    if term.op == "num" and term.type.is_whole and term.data > 0:
        return {(): int(term.data)}
    if term.op not in ("add", "mul"):
        raise ShapeError("a size must be a `dim` or a positive whole number")
    left, right = (_monomials(arg).items() for arg in term.args)
    products = [(tuple(sorted(a + b)), c * d) for a, c in left for b, d in right]
    total: dict[tuple[str, ...], int] = {}
    for names, factor in [*left, *right] if term.op == "add" else products:
        total[names] = total.get(names, 0) + factor
    return total


def combine_sizes(op: str, left: Size, right: Size) -> Size:
    """The sum (`add`) or the product (`mul`) of two sizes."""
    return size_of(make(op, size_term(left), size_term(right)))


def fresh(variable: Term, *avoid: Term) -> Term:
    """A variable of this type whose name is free in none of the terms: `variable` itself if its name will do."""
    taken = {other.data for term in avoid for other in term.free}
    if variable.data not in taken:
        return variable
    return var(next(name for n in count(2) if (name := f"{variable.data}_{n}") not in taken), variable.type)


def substitute(term: Term, replacements: Mapping[Term, Term]) -> Term:
    """Replace free variables at once, renaming bound ones that would capture. Sizes in types are replaced too."""
    done: dict[Term, Term] = {}

    def resize(size: Size) -> Size:
        return size_of(visit(size)) if isinstance(size, Term) else size

    def retype(type_: Type) -> Type:
        return Type(type_.kind, resize(type_.rows), resize(type_.cols))

    def visit(node: Term) -> Term:
        if replacements.keys().isdisjoint(node.free):
            return node
        if node not in done:
            done[node] = rebuild(node)
        return done[node]

    def rebuild(node: Term) -> Term:
        if node.op == "var":
            wanted = retype(node.type)
            new = replacements.get(node) or var(node.data, wanted)
            if new.type.shape != wanted.shape or not new.type.is_numeric:
                raise ShapeError(f"what replaces `{node.data}` has another shape")
            return new
        if node.op not in BINDERS:
            return make(node.op, *map(visit, node.args), data=node.data)
        bound, body, *outer = node.args
        others = [v for v in body.free if v is not bound] + [v for v in bound.free if v is not bound]
        inner = {v: visit(v) for v in others}
        inner[bound] = fresh(var(bound.data, retype(bound.type)), *inner.values())
        changed = {old: new for old, new in inner.items() if old is not new}
        return make(node.op, inner[bound], substitute(body, changed), *map(visit, outer), data=node.data)

    return visit(term)


def would_be_averaged(value: Term, variable: Term, term: Term) -> bool:
    """Whether a random value, put for the variable, would fall under an expectation: x E(U) is E(x U), but not at V."""
    return value.varies and any(node.op in AVERAGES and variable in node.free for node in term.walk())


def zero_like(term: Term) -> Term:
    return num(0) if term.type.is_scalar else make("zero", size_term(term.type.rows), size_term(term.type.cols))


def is_zero(term: Term) -> bool:
    return term.op == "zero" or (term.op == "num" and term.data == 0)
