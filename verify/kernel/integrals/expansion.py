"""An integrand as a sum of monomials in a positive variable t. Closed forms and tail bounds both start from it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from functools import reduce
from typing import NamedTuple

from flint import arb, fmpq

from verify.kernel.integrals.integrand import Integrand, has_matrix_argument
from verify.kernel.operators.arithmetic import power
from verify.kernel.terms import Term
from verify.kernel.values import ONE, ZERO, UndefinedError, Value, ball, from_ball

_MOST_MONOMIALS, _MOST_FACTORS = 60, 16


class NoFormError(Exception):
    """The integrand is not of a form that this method knows."""


class Binomial(NamedTuple):
    """B^power log(B)^logs, where B = 1 + slope t^degree is positive."""

    slope: Value
    degree: fmpq
    power: fmpq
    logs: int = 0


class Monomial(NamedTuple):
    """scale t^power log(t)^logs exp(exponent) binomial. The exponent is a sum of plain monomials."""

    scale: Value
    power: fmpq = ZERO
    logs: int = 0
    exponent: tuple[Monomial, ...] = ()
    binomial: Binomial | None = None

    @property
    def is_plain(self) -> bool:
        return not self.exponent and self.binomial is None


Sum = tuple[Monomial, ...]


def collected(monomials: Iterable[Monomial]) -> Sum:
    kept: list[Monomial] = []
    for monomial in monomials:
        shape = monomial[1:]
        for place, other in enumerate(kept):
            if other[1:] == shape:
                kept[place] = Monomial(other.scale + monomial.scale, *shape)
                break
        else:
            kept.append(monomial)
        if len(kept) > _MOST_MONOMIALS:
            raise NoFormError
    return tuple(monomial for monomial in kept if not monomial.scale == 0)  # noqa: SIM201 (balls may be neither)


def constant(value: Value) -> Sum:
    return () if value == 0 else (Monomial(value),)


def scaled(total: Sum, factor: Value) -> Sum:
    return tuple(Monomial(monomial.scale * factor, *monomial[1:]) for monomial in total)


def times(left: Monomial, right: Monomial) -> Monomial:
    exponent = left.exponent or right.exponent
    if left.exponent and right.exponent:
        exponent = collected(left.exponent + right.exponent)
    binomial = left.binomial or right.binomial
    if (a := left.binomial) and (b := right.binomial):
        if a[:2] != b[:2]:
            raise NoFormError
        binomial = Binomial(a.slope, a.degree, a.power + b.power, a.logs + b.logs)
    return Monomial(left.scale * right.scale, left.power + right.power, left.logs + right.logs, exponent, binomial)


def product(left: Sum, right: Sum) -> Sum:
    return collected(times(a, b) for a in left for b in right)


def raised(base: Monomial, exponent: fmpq) -> Monomial:
    """A power of a monomial that is nowhere 0, and is positive unless the power is whole."""
    binomial = base.binomial
    if base.logs or (binomial and binomial.logs) or not (base.scale > 0 or (base.scale < 0 and exponent.q == 1)):
        raise NoFormError
    binomial = binomial and binomial._replace(power=binomial.power * exponent)
    return Monomial(power(base.scale, exponent), base.power * exponent, 0, scaled(base.exponent, exponent), binomial)


def logarithm(base: Monomial) -> Sum:
    """Of a monomial that `raised` has accepted, so it has no logarithm."""
    binomial = base.binomial
    if not base.scale > 0:
        raise NoFormError
    parts = [Monomial(from_ball(ball(base.scale).log())), Monomial(base.power, logs=1), *base.exponent]
    if binomial:
        parts.append(Monomial(binomial.power, binomial=binomial._replace(power=ZERO, logs=1)))
    return collected(parts)


def exponential(total: Sum) -> Monomial:
    result = Monomial(ONE)
    for monomial in total:
        scale, binomial = monomial.scale, monomial.binomial
        is_rational = type(scale) is fmpq
        if monomial[1:] == (0, 0, (), None):
            factor = Monomial(from_ball(arb(scale).exp()))
        elif monomial[1:] == (0, 1, (), None) and is_rational:
            factor = Monomial(ONE, scale)
        elif monomial.is_plain:
            factor = Monomial(ONE, exponent=(monomial,))
        elif binomial and monomial[1:4] == (0, 0, ()) and binomial[2:] == (0, 1) and is_rational:
            factor = Monomial(ONE, binomial=binomial._replace(power=scale, logs=0))
        else:
            raise NoFormError
        result = times(result, factor)
    return result


class Expansion(ABC):
    """The integrand, with `place` for its variable. It succeeds only if the integrand is defined for each t meant."""

    def __init__(self, integrand: Integrand, place: Sum) -> None:
        self.integrand = integrand
        self._done = {integrand.variable: place}

    @abstractmethod
    def merged(self, total: Sum) -> Monomial:
        """A sum of several monomials, as one."""

    @abstractmethod
    def other(self, node: Term) -> Sum:
        """An operation that has no rule here."""

    def single(self, total: Sum) -> Monomial:
        if not total:
            raise NoFormError
        return total[0] if len(total) == 1 else self.merged(total)

    def of(self, node: Term) -> Sum:
        if node not in self._done:
            is_constant = self.integrand.is_constant(node)
            self._done[node] = constant(self.integrand.point.value(node)) if is_constant else self.expand(node)
        return self._done[node]

    def expand(self, node: Term) -> Sum:
        match "" if has_matrix_argument(node) else node.op, node.args:
            case "add", (left, right):
                return collected(self.of(left) + self.of(right))
            case "sub", (left, right):
                return collected(self.of(left) + scaled(self.of(right), -ONE))
            case "neg", (inner,):
                return scaled(self.of(inner), -ONE)
            case "mul", (left, right):
                return product(self.of(left), self.of(right))
            case "div", (top, bottom):
                return product(self.of(top), (self._factor(bottom, -ONE),))
            case "pow", (base, exponent):
                return self._power(base, exponent)
            case "exp", (inner,):
                return (exponential(self.of(inner)),)
            case "log", (inner,):
                return logarithm(self._factor(inner, ONE))
            case "abs", (inner,):
                monomial = self._factor(inner, ONE)
                return (monomial._replace(scale=abs(monomial.scale)),)
        if (simpler := self.integrand.simpler(node)) is not None:
            with suppress(UndefinedError):  # the node may have a value all the same
                return self.of(simpler)
        return self.other(node)

    def _power(self, base: Term, exponent: Term) -> Sum:
        times_ = self._rational(exponent)
        if times_ is None:
            return (exponential(product(self.of(exponent), logarithm(self._factor(base, ONE)))),)
        if times_.q == 1 and 0 <= times_ <= _MOST_FACTORS:
            return reduce(product, [self.of(base)] * int(times_), constant(ONE))
        return (self._factor(base, times_),)

    def _factor(self, node: Term, exponent: fmpq) -> Monomial:
        """A power of the node, as one monomial. Whole powers of products are taken apart before they are expanded."""
        if not has_matrix_argument(node) and not self.integrand.is_constant(node):
            if node.op == "mul":
                return raised(times(*(self._factor(arg, ONE) for arg in node.args)), exponent)
            if node.op == "pow" and (inner := self._rational(node.args[1])) is not None:
                return raised(self._factor(node.args[0], inner), exponent)
        return raised(self.single(self.of(node)), exponent)

    def _rational(self, node: Term) -> fmpq | None:
        value = self.integrand.point.value(node) if self.integrand.is_constant(node) else None
        return value if type(value) is fmpq else None
