"""Factoring and exact division of polynomials, by FLINT."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

from verify.kernel.proof.polynomials import Poly

MAX_FACTORED_TERMS = 200


def factorise(poly: Poly) -> tuple[fmpq, list[Poly]]:
    """A number and monic factors, repeated for powers, whose product is this scalar. It must not be 0."""
    if len(poly.terms) == 1:
        (((scalars, _), coefficient),) = poly.terms.items()
        return coefficient, [poly.alphabet.scalar(scalar) for scalar in scalars]
    if len(poly.terms) > MAX_FACTORED_TERMS:
        return poly.terms[max(poly.terms)], [poly.monic()]
    (converted,), back = _to_flint(poly)
    number, found = converted.factor()
    factors = []
    for flint_factor, times in found:
        factor = back(flint_factor)
        number *= factor.terms[max(factor.terms)] ** int(times)
        factors += [factor.monic()] * int(times)
    return number, sorted(factors, key=Poly.key)


def quotient(poly: Poly, divisor: Poly) -> Poly | None:
    """`poly` over a scalar, if that leaves no remainder."""
    (top, bottom), back = _to_flint(poly, divisor)
    whole, remainder = divmod(top, bottom)
    return back(whole) if remainder.is_zero() else None


def _to_flint(*polys: Poly) -> tuple[list[Any], Callable[[Any], Poly]]:
    """Each scalar and each word becomes a commuting variable. The way back gives the shape of the first."""
    scalars = sorted({scalar for poly in polys for group, _ in poly.terms for scalar in group})
    words = sorted({word for poly in polys for _, word in poly.terms if word})
    ring = fmpq_mpoly_ctx.get(("x", len(scalars) + len(words) + 1), "lex")

    def exponents(group: tuple[str, ...], word: str) -> tuple[int, ...]:
        return (*map(group.count, scalars), *(int(word == other) for other in words), 0)

    def back(converted: Any) -> Poly:
        terms = {}
        for powers, coefficient in converted.terms():
            group = tuple(scalar for scalar, times in zip(scalars, powers, strict=False) for _ in range(times))
            word = "".join(word for word, times in zip(words, powers[len(scalars) :], strict=False) if times)
            terms[group, word] = coefficient
        return polys[0].with_terms(terms)

    return [ring.from_dict({exponents(*monomial): c for monomial, c in poly.terms.items()}) for poly in polys], back
