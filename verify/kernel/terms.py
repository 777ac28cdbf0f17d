"""Typed terms. Equal terms are one object, so `is` compares them and they are cheap as keys.

Terms are built by `verify.kernel.build`, which checks shapes, so an ill-typed one cannot exist.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import Any, Literal, NamedTuple, TypeAlias
from weakref import WeakValueDictionary

Size: TypeAlias = "int | Term"  # a number, a `dim`, or a sum of products of them in canonical order
Kind = Literal["dim", "int", "real", "random", "bool", "space"]

# A binder's arguments are its variable, its body, then any that lie outside the variable's scope.
BINDERS = {"sum", "prod", "tabulate", "series", "integral", "over", "diff", "grad", "hessian"}
BINDERS |= {"forall", "exists", "unique", "integral_converges", "series_converges", "tends"}
MOMENTS = ("E", "Var", "Cov")
# These look at the whole joint law, so their value does not vary with the outcome.
AVERAGES = frozenset({"E", "Var", "Cov", "independent", "iid", "surely", "integrable"})


class ShapeError(Exception):
    """Arguments that an operator cannot take."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.hint = hint


class Type(NamedTuple):
    """Only variables are `dim` or `random`. A subspace lies among the vectors with `rows` entries."""

    kind: Kind
    rows: Size = 1
    cols: Size = 1

    @property
    def is_numeric(self) -> bool:
        return self.kind not in ("bool", "space")

    @property
    def is_scalar(self) -> bool:
        """Literally 1x1: a symbolic size is never treated as 1."""
        return self.rows == 1 and self.cols == 1 and self.is_numeric

    @property
    def is_whole(self) -> bool:
        return self.kind in ("dim", "int")

    @property
    def shape(self) -> tuple[Size, Size]:
        return self.rows, self.cols


DIM, INT, REAL, BOOL = Type("dim"), Type("int"), Type("real"), Type("bool")


class Term:
    """`data` is a variable's name, a number's value, or an operator's fixed parameter.

    `free` holds the free variables in order of first use, the sizes in their types included.
    `varies` says whether the value depends on the outcome of a random variable.
    """

    __slots__ = ("__weakref__", "args", "data", "free", "nodes", "op", "type", "varies")
    op: str
    args: tuple[Term, ...]
    data: Any
    type: Type
    free: dict[Term, None]
    varies: bool
    nodes: int

    def __reduce__(self) -> tuple[Any, ...]:
        return intern, (self.op, self.args, self.data, self.type)

    def __repr__(self) -> str:
        if self.args:
            return f"{self.op}({', '.join(map(repr, self.args))})"
        return self.op if self.data is None else str(self.data)

    def walk(self) -> Iterator[Term]:
        """Each distinct subterm once, parents first, left to right."""
        seen, stack = set(), [self]
        while stack:
            term = stack.pop()
            if term not in seen:
                seen.add(term)
                yield term
                stack.extend(reversed(term.args))


_TERMS: WeakValueDictionary[Hashable, Term] = WeakValueDictionary()


def intern(op: str, args: tuple[Term, ...], data: Any, type_: Type) -> Term:
    """The one term with these parts. It checks nothing: call `build.make` instead."""
    key = (op, args, (int(data.p), int(data.q)) if op == "num" else data, type_)
    term = _TERMS.get(key)
    if term is None:
        term = _TERMS[key] = Term()
        term.op, term.args, term.data, term.type = op, args, data, type_
        term.free = _free_variables(term)
        operands = args[1:] if op in BINDERS else args
        term.varies = type_.kind == "random" or (op not in AVERAGES and any(arg.varies for arg in operands))
        term.nodes = 1 + sum(arg.nodes for arg in args)
    return term


def _free_variables(term: Term) -> dict[Term, None]:
    free: dict[Term, None] = {}
    if term.op == "var":
        for size in term.type.shape:
            if isinstance(size, Term):
                free.update(size.free)
        free[term] = None
        return free
    scoped = 2 if term.op in BINDERS else 0
    for arg in term.args[:scoped]:
        free.update(arg.free)
    if scoped:
        del free[term.args[0]]
    for arg in term.args[scoped:]:
        free.update(arg.free)
    return free
