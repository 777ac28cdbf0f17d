"""The normal form: a term as a polynomial in opaque atoms, whose own arguments are in normal form.

Every step here is an identity of total operators, so it needs no side condition. The exception is cancelling a
divisor, which is done only for those that the algebra was told are not 0.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain, count

from flint import fmpq, fmpq_mat

from verify.diagnostics import LimitError
from verify.kernel.build import FALSE, TRUE, make, num, size_term, substitute, var
from verify.kernel.evaluate import Point
from verify.kernel.forms import ONE, ZERO, div, le, not_, vanishes
from verify.kernel.proof.factors import factorise, quotient
from verify.kernel.proof.polynomials import Alphabet, Poly
from verify.kernel.proof.spelling import spell
from verify.kernel.proof.theorem import is_infinite, require
from verify.kernel.terms import BINDERS, ShapeError, Size, Term
from verify.kernel.values import UndecidedError, UndefinedError, Value

Expansion = Callable[["Algebra", Term], Poly]
EXPANSIONS: dict[str, Expansion] = {}


def expansion(*ops: str) -> Callable[[Expansion], Expansion]:
    """Declare how operators enter the normal form. This is trusted: it must hold with no side condition."""

    def declare(expand: Expansion) -> Expansion:
        for op in ops:
            if EXPANSIONS.setdefault(op, expand) is not expand:
                raise ValueError(f"the expansion of {op} is declared twice")
        return expand

    return declare


@lru_cache(maxsize=4096)
def exact_value(term: Term) -> Value | None:
    """The value of a term with no free name, unless it is undefined, undecided or only estimated."""
    point = Point({})
    try:
        value = point.value(term)
    except (UndefinedError, UndecidedError, LimitError):
        return None
    return None if point.doubts else value


class Algebra(Alphabet):
    """Normal forms compare only within one algebra. `nonzero` are numbers known not to be 0, inner ones first."""

    def __init__(self, nonzero: Iterable[Term] = ()) -> None:
        super().__init__()
        self.divisors: dict[str, Poly] = {}  # f, for each letter 1/f
        self._cancellable: list[str] = []
        nonzero = list(nonzero)
        self._pinned = {v.data for term in nonzero for v in term.free}  # no binder may take these names
        self._polys: dict[Term, Poly] = {}
        self._canonical: dict[Term, Term] = {}
        for term in nonzero:
            require(term.type.is_scalar and not term.varies, "only a number that is not random can be cancelled")
            # Its reciprocal is not 0 either, so nor is any 1/f that divides that, so nor is f.
            if inverse := self.reciprocal(self.poly(term)):
                codes = [code for factor in factorise(inverse)[1] for code in self._scalars_of(factor)]
                self._cancellable = [code for code in dict.fromkeys(self._cancellable + codes) if code in self.divisors]
            self._polys.clear()
            self._canonical.clear()

    def poly(self, term: Term) -> Poly:
        """The term expanded, with nothing cancelled at the top."""
        if term not in self._polys:
            if not term.type.is_numeric:
                raise ShapeError("a number or a matrix is needed here")
            self._polys[term] = EXPANSIONS.get(term.op, Algebra.atom)(self, term)
        return self._polys[term]

    def normal(self, term: Term) -> Poly:
        return self.cancelled(self.poly(term))

    def term(self, poly: Poly) -> Term:
        return spell(poly)

    def size(self, size: Size) -> Poly:
        return self.poly(size_term(size))

    def atom(self, term: Term) -> Poly:
        """The term as one letter, once its arguments are in normal form; or its value, if that is exact."""
        term = self.rebuilt(term)
        value = None if term.free else exact_value(term)
        if type(value) is fmpq:
            return self.constant(value)
        if isinstance(value, fmpq_mat):
            return self.poly(make("block", *map(num, value.entries()), data=(value.nrows(), value.ncols())))
        return self.opaque(term)

    def opaque(self, term: Term, *, is_symmetric: bool = False) -> Poly:
        """The term as one letter, just as it is written."""
        code = self.letter(term, is_symmetric=is_symmetric)
        return self.scalar(code) if term.type.is_scalar else self.word(code)

    def canonical(self, term: Term) -> Term:
        """One spelling for all terms, statements and subspaces that have the same normal form."""
        if term not in self._canonical:
            self._canonical[term] = self._spelt(term)
        return self._canonical[term]

    def _spelt(self, term: Term) -> Term:
        if term.type.is_numeric:
            if is_infinite(term):
                return term
            spelt = spell(self.normal(term))
            return term if term.type.is_whole and not spelt.type.is_whole else spelt
        if term.op in ("ne", "lt"):
            denied = self.canonical(make("eq", *term.args) if term.op == "ne" else le(*reversed(term.args)))
            return FALSE if denied is TRUE else TRUE if denied is FALSE else not_(denied)
        if term.op not in ("eq", "le") or term.args[0].type.kind == "space":
            return self.rebuilt(term)
        gap = self.cancelled(self.poly(term.args[1]) - self.poly(term.args[0]))
        if not gap:
            return TRUE
        if (number := gap.number) is not None:
            return TRUE if term.op == "le" and number > 0 else FALSE
        return vanishes(spell(gap.monic())) if term.op == "eq" else le(ZERO, spell(gap.monic(keep_sign=True)))

    def rebuilt(self, term: Term) -> Term:
        """The same operator on canonical arguments, with a canonical name for what it binds."""
        if not term.args or term.op == "zerospace":  # its argument is a size, which has a form of its own
            return term
        args = term.args
        if term.op in BINDERS:
            bound = self.bound_name(term)
            args = (bound, substitute(args[1], {args[0]: bound}), *args[2:])
        sizes = {"unit": 0, "tabulate": 2}.get(term.op)
        spelt = [arg if k == sizes else self.canonical(arg) for k, arg in enumerate(args)]
        return make(term.op, *spelt, data=term.data)

    def bound_name(self, binder: Term) -> Term:
        """The variable that this binder has in normal form. Nothing is known of it, and it captures nothing."""
        taken = self._pinned | {variable.data for variable in binder.free}
        type_ = binder.args[0].type
        names = chain("ijkl" if type_.is_whole else "tuvw", (f"z{k}" for k in count(1)))
        return var(next(name for name in names if name not in taken), type_)

    def reciprocal(self, poly: Poly) -> Poly:
        """With 1/0 = 0, both 1/(a b) = (1/a)(1/b) and 1/(1/a) = a hold everywhere."""
        poly = self._over_common_divisor(poly)
        if not poly:
            return poly
        number, factors = factorise(poly)
        result = self.constant(1 / number)
        for factor in factors:
            result = result * self._reciprocal_of_factor(factor)
        return result

    def _reciprocal_of_factor(self, factor: Poly) -> Poly:
        for code in self._scalars_of(factor):
            if code in self.divisors and factor == self.scalar(code):
                return self.divisors[code]
        code = self.letter(div(ONE, spell(factor)))
        self.divisors[code] = factor
        return self.scalar(code)

    @staticmethod
    def _scalars_of(poly: Poly) -> list[str]:
        return [scalar for scalars, _ in poly.terms for scalar in scalars] if len(poly.terms) == 1 else []

    def cancelled(self, poly: Poly) -> Poly:
        """In lowest terms, as far as divisors are known not to be 0."""
        poly = self._over_common_divisor(poly)
        for code in self._cancellable:
            for scalar in self._scalars_of(self.divisors[code]):
                pieces = (poly.with_terms({(_without(s, code, scalar), w): c}) for (s, w), c in poly.terms.items())
                poly = self.total(list(pieces), *poly.shape)
        return poly

    def _over_common_divisor(self, poly: Poly) -> Poly:
        for code in reversed(self._cancellable):
            poly, times = self.cleared(poly, code)
            while times and (smaller := quotient(poly, self.divisors[code])) is not None:
                poly, times = smaller, times - 1
            if times:
                poly = poly * self.scalar(*[code] * times)
        return poly

    def cleared(self, poly: Poly, code: str) -> tuple[Poly, int]:
        """For the letter 1/f: the least k such that f^k poly is free of it where f is not 0, after that product."""
        most = max((scalars.count(code) for scalars, _ in poly.terms), default=0)
        if not most:
            return poly, 0
        pieces = (
            poly.with_terms({(tuple(s for s in scalars if s != code), word): c})
            * self.divisors[code] ** (most - scalars.count(code))
            for (scalars, word), c in poly.terms.items()
        )
        return self.total(pieces, *poly.shape), most


def _without(scalars: tuple[str, ...], one: str, other: str) -> tuple[str, ...]:
    """With as many pairs of these two taken out as there are."""
    kept = list(scalars)
    while one in kept and other in kept:
        kept.remove(one)
        kept.remove(other)
    return tuple(kept)
