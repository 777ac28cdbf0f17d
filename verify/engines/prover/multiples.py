"""Equations, their multiples, and the kernel's steps for a sum of multiples."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from flint import fmpq

from verify.engines.prover.session import Session
from verify.engines.prover.steps import hole_for
from verify.kernel.build import num
from verify.kernel.forms import add, eye, mul, trace, turned, vanishes
from verify.kernel.proof.arithmetic import algebra as by_algebra
from verify.kernel.proof.normal import Algebra
from verify.kernel.proof.polynomials import Poly
from verify.kernel.proof.spelling import spell_scalar, spell_word
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Size, Term

Shape: TypeAlias = tuple[Size, Size]
Sum: TypeAlias = "list[tuple[fmpq, Multiple]]"


@dataclass(eq=False, slots=True)
class Equation:
    """`poly` is 0. It is the difference of the sides of `theorem`, or the sum of `parts`."""

    poly: Poly
    parts: Sum = field(default_factory=list)
    theorem: Theorem | None = None
    _turned: Poly | None = None

    @staticmethod
    def of(algebra: Algebra, parts: Sum, shape: Shape) -> Equation:
        return Equation(algebra.total([part.value(algebra, shape).scaled(c) for c, part in parts], *shape), parts)

    def side(self, is_turned: bool) -> Poly:
        if is_turned and self._turned is None:
            self._turned = self.poly.turned()
        return self._turned if is_turned and self._turned is not None else self.poly

    def proof(self, session: Session) -> Theorem:
        if self.theorem is None:
            self.theorem = justify(session, vanishes(session.algebra.term(self.poly)), self.parts)
            session.notes[self.theorem] = ""
        return self.theorem


class Multiple(NamedTuple):
    """scalars * left * h * right for an equation h = 0, or scalars * left * tr(h * right) if it `is_traced`."""

    equation: Equation
    is_turned: bool = False
    scalars: tuple[str, ...] = ()
    left: str = ""
    right: str = ""
    is_traced: bool = False

    def value(self, algebra: Algebra, shape: Shape) -> Poly:
        poly = self.equation.side(self.is_turned)
        if self.right:
            poly = poly * algebra.word(self.right)
        if self.is_traced:
            poly = poly.trace()
        if self.left:
            poly = algebra.word(self.left) * poly
        if self.scalars:
            poly = poly * algebra.scalar(*self.scalars)
        return poly if poly.shape == shape else Poly(algebra, *shape, poly.terms)  # a number times I

    def term(self, algebra: Algebra, hole: Term, shape: Shape) -> Term:
        term = mul(turned(hole) if self.is_turned else hole, *spell_word(algebra, self.right))
        if self.is_traced:
            term = trace(term)
        if self.left:
            term = mul(mul(*spell_word(algebra, self.left)), term)
        term = mul(*(spell_scalar(algebra, scalar) for scalar in self.scalars), term)
        return term if term.type.shape == shape else mul(term, eye(shape[0]))


def justify(session: Session, goal: Term, parts: Sum) -> Theorem:
    """The equation whose left side, less its right, is this sum."""
    if not parts:
        return by_algebra(goal)
    proofs = {part.equation: part.equation.proof(session) for _, part in parts}
    holes = {equation: hole_for(proof, k) for k, (equation, proof) in enumerate(proofs.items())}
    shape = goal.args[0].type.shape
    pieces = [mul(num(c), part.term(session.algebra, holes[part.equation], shape)) for c, part in parts]
    return by_algebra(*proofs.values(), goal, _balanced_sum(pieces), *holes.values())


def _balanced_sum(terms: list[Term]) -> Term:
    half = len(terms) // 2
    return add(_balanced_sum(terms[:half]), _balanced_sum(terms[half:])) if half else terms[0]
