"""The order on monomials, which says which way an equation rewrites."""

from __future__ import annotations

from typing import Any

from verify.kernel.proof.normal import Algebra
from verify.kernel.proof.polynomials import Monomial, Poly


def is_loop(algebra: Algebra, scalar: str) -> bool:
    """Whether it is a product or a trace of matrices."""
    return algebra.letters[scalar[0]].cols != 1


def degree(monomial: Monomial) -> int:
    return len(monomial[1]) + sum(map(len, monomial[0]))


class Order(dict[Monomial, tuple[Any, ...]]):
    """Fewer matrices come first, then fewer transposes. So products are shortened before coefficients are."""

    def __init__(self, algebra: Algebra) -> None:
        self.algebra = algebra
        self._loops: dict[str, tuple[int, int, str]] = {}

    def lead(self, poly: Poly) -> Monomial:
        return max(poly.terms, key=self.__getitem__)

    def __missing__(self, monomial: Monomial) -> tuple[Any, ...]:
        scalars, word = monomial
        loops = sorted((self._of_loop(s) for s in scalars if is_loop(self.algebra, s)), reverse=True)
        plain = [scalar for scalar in reversed(scalars) if not is_loop(self.algebra, scalar)]
        # `ones` hardly counts, so that E(X) = mu ones and Var(X) = a I + b ones ones' rewrite their left sides.
        ones = sum(self.algebra.letters[code].term.op == "ones" for code in word + "".join(scalars))
        size = len(word) + sum(loop[0] for loop in loops) - ones, ones
        key = self[monomial] = size, self._of_word(word), loops, len(plain), plain
        return key

    def _of_word(self, word: str) -> tuple[int, int, str]:
        return len(word), sum(self.algebra.letters[code].is_turned for code in word), word

    def _of_loop(self, scalar: str) -> tuple[int, int, str]:
        if scalar not in self._loops:
            turns = range(1 if self.algebra.letters[scalar[0]].rows == 1 else len(scalar))
            ways = (scalar, self.algebra.turn(scalar))
            self._loops[scalar] = min(self._of_word(way[k:] + way[:k]) for way in ways for k in turns)
        return self._loops[scalar]
