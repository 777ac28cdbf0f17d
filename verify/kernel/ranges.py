"""The finitely many whole numbers that decide a quantifier, where its conditions leave no others."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import TYPE_CHECKING

from flint import fmpq, fmpq_mpoly_ctx

from verify.diagnostics import MAX_SUM_TERMS, LimitError
from verify.kernel.build import TRUE, conjuncts
from verify.kernel.definedness import defined
from verify.kernel.terms import Term
from verify.kernel.values import UndecidedError, Value

if TYPE_CHECKING:
    from verify.kernel.evaluate import Point


def candidates(quantified: Term, point: Point) -> Sequence[int]:
    """At any other value a guard is false, as in `forall i, j, 1 <= i < j <= n -> P` or `exists k, n = 2 k`."""
    guards = _Guards(quantified, point)
    bound = quantified.args[0]
    roots = guards.roots(bound)
    if roots is not None:
        return [root for root in roots if root >= 1 or bound.type.kind == "int"]
    lows = [int(limit.ceil()) for limit in guards.limits([bound], side=0)]
    highs = [int(limit.floor()) for limit in guards.limits([bound], side=1)]
    if not lows or not highs:
        raise UndecidedError(f"`{bound.data}` ranges over infinitely many whole numbers")
    low, high = max(lows), min(highs)
    if (high - low) * point.repeats > MAX_SUM_TERMS:
        raise LimitError(f"a quantifier ranges over more than {MAX_SUM_TERMS:,} whole numbers")
    return range(low, high + 1)


class _Guards:
    """The body's first conditions, as far as they are sure to be defined."""

    def __init__(self, quantified: Term, point: Point) -> None:
        bound, body = quantified.args
        self._point, self._names = point, [bound]
        is_universal = quantified.op == "forall"
        while body.op == ("forall" if is_universal else "exists"):
            self._names.append(body.args[0])
            body = body.args[1]
        conditions = [] if is_universal else conjuncts(body)
        while is_universal and body.op == "implies":
            conditions += conjuncts(body.args[0])
            body = body.args[1]
        is_hidden = bound in self._names[1:]
        self._guards = [] if is_hidden else list(takewhile(lambda guard: defined(guard) is TRUE, conditions))

    def limits(self, chain: list[Term], side: int) -> Iterator[Value]:
        """Numbers below (side 0) or above (side 1) the last name of the chain, through other bound names too."""
        name = chain[-1]
        if side == 0 and name.type.kind == "dim":
            yield fmpq(1)
        for guard in self._guards:
            if guard.op in ("le", "lt") and guard.args[1 - side] is name:
                limit = guard.args[side]
                if limit in self._names and limit not in chain:
                    yield from self.limits([*chain, limit], side)
                elif limit.free.keys().isdisjoint(self._names) and type(value := self._point.value(limit)) is fmpq:
                    yield value

    def roots(self, bound: Term) -> list[int] | None:
        """The whole solutions of the first equation that is a polynomial in this name alone."""
        (unknown,) = fmpq_mpoly_ctx.get(("v", 1), "lex").gens()
        for guard in self._guards:
            names = [name for name in self._names if name in guard.free]
            if names == [bound] and _is_polynomial(guard, bound):
                with suppress(TypeError):  # flint's answer to a ball times a polynomial
                    left, right = self._point.bind(bound, unknown).operands(guard)
                    if (gap := 0 * unknown + left - right) != 0:
                        linear = [factor for factor, _ in gap.factor()[1] if factor.total_degree() == 1]
                        roots = [-factor(fmpq(0)) / factor.leading_coefficient() for factor in linear]
                        return [int(root) for root in roots if root.q == 1]
        return None


def _is_polynomial(term: Term, name: Term) -> bool:
    """Whether it is a polynomial in the name, or an equation between two."""
    if name not in term.free or term is name:
        return term.type.is_scalar
    if term.op in ("pow", "div") and name in term.args[1].free:
        return False
    is_arithmetic = term.op in ("eq", "add", "sub", "neg", "mul", "div", "pow")
    return is_arithmetic and all(_is_polynomial(arg, name) for arg in term.args)
