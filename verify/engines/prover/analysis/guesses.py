"""Antiderivatives and partial sums as SymPy guesses them. The kernel checks each guess."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from flint import fmpq

from verify.engines.prover.analysis.tools import need, shown
from verify.engines.prover.search import Search
from verify.kernel.build import make, num
from verify.kernel.forms import ZERO, add, div, lt, mul, power
from verify.kernel.terms import Term

_MOST_NODES, _MOST_OPERATIONS = 90, 6
_STEPS = 5_000
_ARITHMETIC = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": operator.truediv}
_ARITHMETIC |= {"pow": operator.pow}
_FUNCTIONS = {name: name for name in "exp log sqrt sin cos tan sinh cosh tanh erf".split()}
_FUNCTIONS |= {"arcsin": "asin", "arccos": "acos", "arctan": "atan"}


def antiderivative(search: Search, body: Term, x: Term) -> Term:
    def integrate(sympy: Any, f: Any, variable: Any) -> Any:
        from sympy.integrals.heurisch import heurisch
        from sympy.integrals.manualintegrate import manualintegrate

        if f.is_rational_function(variable):
            return sympy.integrate(f, variable)
        found = manualintegrate(f, variable)
        if found.has(sympy.Integral):
            found = heurisch(f, variable) if sympy.count_ops(f) <= _MOST_OPERATIONS else None
        return found

    return _Translation(search, x).through(body, integrate)


def antidifference(search: Search, body: Term, k: Term, x: Term) -> Term:
    """F(x) such that F(k + 1) - F(k) is the body, which must be a rational function."""

    def sum_up(sympy: Any, f: Any, variable: Any) -> Any:
        from sympy.concrete.gosper import gosper_term

        need(f.is_rational_function(variable) or None)
        return sympy.factor(f * need(gosper_term(f, variable)))

    return _Translation(search, k, x).through(body, sum_up)


class _Translation:
    """Each part that does not depend on the variable is a symbol, which is positive if that can be shown."""

    def __init__(self, search: Search, variable: Term, renamed: Term | None = None) -> None:
        import sympy  # only a claim that needs a guess pays for loading it

        self.sympy, self.search, self.variable = sympy, search, variable
        self.symbols = {variable: sympy.Symbol("x", real=True)}
        self.renamed = renamed or variable

    def through(self, body: Term, work: Callable[[Any, Any, Any], Any]) -> Term:
        need(body.nodes <= _MOST_NODES or None)
        self.search.session.spend(_STEPS)
        written = self._written(body)
        try:
            found = work(self.sympy, written, self.symbols[self.variable])
        except (NotImplementedError, ValueError, TypeError, self.sympy.polys.polyerrors.BasePolynomialError):
            found = None
        return self._read(need(found))

    def _written(self, term: Term) -> Any:
        if term.op == "num":
            need(term.data.height_bits() < 32 or None)
            return self.sympy.Rational(int(term.data.p), int(term.data.q))
        if term.op == "pow" and term.args[1].op == "num":
            need(abs(term.args[1].data) <= 12 or None)
        if all(arg.type.is_scalar for arg in term.args):
            if term.op in _ARITHMETIC:
                return _ARITHMETIC[term.op](*map(self._written, term.args))
            if term.op == "neg":
                return -self._written(term.args[0])
            if term.op in _FUNCTIONS and self.variable in term.free:
                return getattr(self.sympy, _FUNCTIONS[term.op])(self._written(term.args[0]))
        if term not in self.symbols:
            need(self.variable not in term.free or None)
            sign = {"positive": True} if shown(self.search, lt(ZERO, term)) else {"real": True}
            self.symbols[term] = self.sympy.Symbol(f"c{len(self.symbols)}", **sign)
        return self.symbols[term]

    def _read(self, found: Any) -> Term:
        sympy = self.sympy
        if found.is_Symbol:
            term = need(next((term for term, symbol in self.symbols.items() if symbol == found), None))
            return self.renamed if term is self.variable else term
        if found.is_Rational:
            return num(fmpq(int(found.p), int(found.q)))
        if found in (sympy.pi, sympy.E):
            return make("pi") if found == sympy.pi else make("exp", num(1))
        if found.is_Piecewise:  # the general case is the one with no equation to meet
            return self._read(need(next((value for value, when in found.args if not when.has(sympy.Eq)), None)))
        args = [self._read(arg) for arg in found.args]
        if found.is_Add or found.is_Mul:
            return (add if found.is_Add else mul)(*args)
        if found.is_Pow:
            return div(num(1), args[0]) if found.exp == -1 else power(*args)
        op = need(next((op for op, name in _FUNCTIONS.items() if name == found.func.__name__), None))
        return make(op, make("abs", *args)) if op == "log" and self.renamed in args[0].free else make(op, *args)
