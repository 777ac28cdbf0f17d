"""Separates what a step takes from elsewhere from what it merely copies.

A step often puts one expression for another on grounds that the page does not give. If that is granted, the rest of
the row can still be checked: it should have been copied, or rearranged correctly.
"""

from __future__ import annotations

from verify.algebra.replacing import rebuilt
from verify.audit.formulas import is_constant, names
from verify.kernel.build import make
from verify.kernel.forms import mul
from verify.kernel.terms import BINDERS, ShapeError, Term

_ADDITIVE = ("add", "sub", "neg")
Signed = tuple[bool, Term]  # whether a summand is added, and the summand


class Graft:
    """`result` is `stock` with the parts of `scion` wherever the two speak of different quantities."""

    def __init__(self, stock: Term, scion: Term) -> None:
        self.granted: list[tuple[Term, Term]] = []
        try:
            self.result = self._graft(stock, scion)
        except ShapeError:
            self.result, self.granted = stock, []

    def _graft(self, old: Term, new: Term) -> Term:
        if names(old).keys() == names(new).keys():
            return old
        if old.op in _ADDITIVE and new.op in _ADDITIVE:
            return self._sum(summands(old), summands(new))
        if old.op == new.op == "mul":
            return self._product(_factors(old), _factors(new))
        if _are_parallel(old, new):
            return rebuilt(old, [self._graft(*pair) for pair in zip(old.args, new.args, strict=True)])
        return self._granted(old, new)

    def _granted(self, old: Term, new: Term) -> Term:
        if old.type.shape != new.type.shape:
            raise ShapeError("they are not the same quantity")
        self.granted.append((old, new))
        return new

    def _sum(self, old: list[Signed], new: list[Signed]) -> Term:
        kept = [(sign, term) for sign, term in old if any(term is other for _, other in new)]
        old, new = ([part for part in parts if all(part[1] is not term for _, term in kept)] for parts in (old, new))
        if len(old) == len(new) and all(a[0] == b[0] for a, b in zip(old, new, strict=True)):
            return _total([*kept, *((a[0], self._graft(a[1], b[1])) for a, b in zip(old, new, strict=True))])
        if not (old and new):
            self.granted.append((_total([*kept, *old]), _total([*kept, *new])))
            return _total([*kept, *new])
        return _total([*kept, (True, self._granted(_total(old), _total(new)))])

    def _product(self, old: list[Term], new: list[Term]) -> Term:
        """Factors at either end that speak of the same quantities stay. Numbers go with what is replaced."""
        front: list[Term] = []
        back: list[Term] = []
        while len(old) > 1 and len(new) > 1 and _are_counterparts(old[0], new[0]):
            front, old, new = [*front, old[0]], old[1:], new[1:]
        while len(old) > 1 and len(new) > 1 and _are_counterparts(old[-1], new[-1]):
            back, old, new = [old[-1], *back], old[:-1], new[:-1]
        if len(old) == len(new) == 1:
            return mul(*front, self._graft(old[0], new[0]), *back)
        return mul(*front, self._granted(mul(*old), mul(*new)), *back)


def _are_counterparts(old: Term, new: Term) -> bool:
    return old is new or (len(names(old)) > 1 and names(old).keys() == names(new).keys())


def _are_parallel(old: Term, new: Term) -> bool:
    if (old.op, old.data, len(old.args)) != (new.op, new.data, len(new.args)) or not old.args or old.op == "apply":
        return False
    pairs = list(zip(old.args, new.args, strict=True))
    if old.op in BINDERS:
        return all(a is b for position, (a, b) in enumerate(pairs) if position != 1)
    return all(a is b or not (is_constant(a) or is_constant(b)) for a, b in pairs)


def summands(term: Term, added: bool = True) -> list[Signed]:
    if term.op not in _ADDITIVE:
        return [(added, term)]
    if term.op == "neg":
        return summands(term.args[0], not added)
    return summands(term.args[0], added) + summands(term.args[1], added == (term.op == "add"))


def _factors(term: Term) -> list[Term]:
    return [*_factors(term.args[0]), term.args[1]] if term.op == "mul" else [term]


def _total(parts: list[Signed]) -> Term:
    total = parts[0][1] if parts[0][0] else make("neg", parts[0][1])
    for added, term in parts[1:]:
        total = make("add" if added else "sub", total, term)
    return total
