"""Polynomials as SymPy expressions. They are built from parts: no text is ever parsed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import sympy

from verify.algebra.entrywise.formulas import Formula, Positive, Zero
from verify.algebra.entrywise.matrices import Quotient
from verify.algebra.entrywise.ring import Polynomial, Ring, Role, Symbol, TooLargeError, powers
from verify.engines.symbolic.simplifying import CLOSED_FORMS

Expression: TypeAlias = Any

FUNCTIONS: dict[str, Callable[..., Expression]] = {
    **{name: getattr(sympy, name) for name in ("exp", "log", "sin", "cos", "tan", "sinh", "cosh", "tanh", "erf")},
    **{name: getattr(sympy, name) for name in ("gamma", "digamma", "polygamma", "root")},
    "arcsin": sympy.asin,
    "arccos": sympy.acos,
    "arctan": sympy.atan,
    "abs": sympy.Abs,
    "pow": sympy.Pow,
    "pi": lambda: sympy.pi,
    "inf": lambda: sympy.oo,
    "beta": lambda a, b: sympy.gamma(a) * sympy.gamma(b) / sympy.gamma(a + b),
    "factorial": sympy.factorial,
}
# SymPy takes exp(c x) for a dense polynomial of degree c in exp(x), at a cost that its count of calls does not show.
_POWER_LIKE = ("exp", "pow", "sin", "cos", "tan", "sinh", "cosh", "tanh")
_MAX_DEGREE = 10_000


class Translation:
    """Under some literals, which tell the signs of symbols and of factors."""

    def __init__(self, ring: Ring, literals: Sequence[Formula]) -> None:
        self._ring = ring
        self.has_closed_form = False
        self._known: dict[int, Expression] = {}
        self._signs: dict[str, dict[str, bool]] = {}
        for literal in literals:
            if isinstance(literal, Positive):
                scale = literal.polynomial.leading_coefficient()
                words = ("positive", "negative") if literal.strict else ("nonnegative", "nonpositive")
                self._note(literal.polynomial, words[scale < 0])
            if isinstance(literal, Positive) and literal.strict:
                self._note_factors(literal.polynomial)
            elif isinstance(literal, Zero) and not literal.holds and len(literal.entries) == 1:
                self._note_factors(literal.entries[0])

    def _note(self, polynomial: Polynomial, word: str) -> None:
        self._signs.setdefault(str(polynomial / polynomial.leading_coefficient()), {})[word] = True

    def _note_factors(self, nonzero: Polynomial) -> None:
        for factor, _ in self._factors(nonzero)[1]:
            self._note(factor, "nonzero")

    def _factors(self, polynomial: Polynomial) -> tuple[Any, list[tuple[Polynomial, int]]]:
        self._ring.budget.spend(20 * len(polynomial))
        return polynomial.factor()  # type: ignore[no-any-return]

    def with_the_sign_of(self, polynomial: Polynomial) -> tuple[Expression, Expression]:
        """Its factored form; and that form with a bare symbol for each factor whose sign the literals tell."""
        scale, factors = self._factors(polynomial)
        plain = bare = sympy.Integer(1 if scale > 0 else -1)
        for k, (factor, exponent) in enumerate(factors):
            value = self.expression(factor)
            plain *= value ** int(exponent)
            if told := self._signs.get(str(factor / factor.leading_coefficient())):
                value = sympy.Symbol(f"f{k}", real=True, **told) * (1 if factor.leading_coefficient() > 0 else -1)
            bare *= value ** int(exponent)
        return plain, bare

    def _logarithm(self, value: Quotient) -> Expression:
        """Where it is defined, it is the sum of the logarithms of its factors' sizes, whatever their signs."""
        total = sympy.Integer(0)
        for polynomial, direction in ((value.numerator, 1), (value.bottom, -1)):
            scale, factors = self._factors(polynomial)
            for factor, exponent in [(self._ring.constant(scale), 1), *factors]:
                total += direction * int(exponent) * sympy.log(sympy.Abs(self.expression(factor)))
        return total

    def expression(self, polynomial: Polynomial) -> Expression:
        return sympy.Add(
            *(
                sympy.Mul(sympy.Rational(int(c.p), int(c.q)), *(self._symbol(p) ** e for p, e in powers(monomial)))
                for monomial, c in self._ring.terms(polynomial).items()
            )
        )

    def _quotient(self, value: Quotient) -> Expression:
        return self.expression(value.numerator) / self.expression(value.bottom)

    def _symbol(self, place: int) -> Expression:
        if place not in self._known:
            meaning = self._meaning(self._ring.symbols[place])
            self._known[place] = self._bare(place) if meaning is None else meaning
        return self._known[place]

    def _bare(self, place: int) -> Expression:
        told = self._signs.get(str(self._ring.generator(place)), {})
        return sympy.Symbol(f"x{place}", real=True, integer=self._ring.symbols[place].is_whole or None, **told)

    def _meaning(self, symbol: Symbol) -> Expression | None:
        if symbol.op == "log" and not self._ring.mentions(symbol.args[0].polynomials, Role.RUNNING):
            return self._logarithm(symbol.args[0])
        if symbol.op in _POWER_LIKE and any(abs(c.p) > _MAX_DEGREE for c in symbol.args[-1].numerator.coeffs()):
            raise TooLargeError
        if symbol.op in FUNCTIONS:
            return FUNCTIONS[symbol.op](*map(self._quotient, symbol.args))
        if symbol.op in CLOSED_FORMS:
            self.has_closed_form = True
            return CLOSED_FORMS[symbol.op](*map(self._quotient, symbol.args))
        return None
