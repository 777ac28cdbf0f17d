"""Formulas as SMT-LIB text, which any solver can read. No name that a user wrote gets into it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

from flint import fmpq

from verify.algebra.entrywise.arguments import Argument, Product
from verify.algebra.entrywise.formulas import All, Formula, Positive, Quantified, Some, Zero, negation, polynomials_in
from verify.algebra.entrywise.ring import Polynomial, Ring, constant_of, powers


def number(value: fmpq) -> str:
    size = f"{abs(value.p)}.0" if value.q == 1 else f"(/ {abs(value.p)}.0 {value.q}.0)"
    return f"(- {size})" if value < 0 else size


def _applied(operator: str, operands: Iterable[str], empty: str) -> str:
    listed = list(operands)
    return empty if not listed else listed[0] if len(listed) == 1 else f"({operator} {' '.join(listed)})"


class _Writer(ABC):
    @abstractmethod
    def polynomial(self, polynomial: Polynomial) -> str: ...

    @abstractmethod
    def other(self, formula: Formula) -> str:
        """A quantifier, or a statement of linear algebra."""

    def formula(self, formula: Formula) -> str:
        match formula:
            case All(parts):
                return _applied("and", map(self.formula, parts), "true")
            case Some(parts):
                return _applied("or", map(self.formula, parts), "false")
            case Zero(entries, holds):
                equations = _applied("and", (f"(= {self.polynomial(entry)} 0.0)" for entry in entries), "true")
                return equations if holds else f"(not {equations})"
            case Positive(polynomial, strict):
                return f"({'>' if strict else '>='} {self.polynomial(polynomial)} 0.0)"
        return self.other(formula)


class InFull(_Writer):
    """Nonlinear arithmetic, in which the symbol at place k is `xk`. Without `with_integers` all symbols are real."""

    def __init__(self, ring: Ring, *, with_integers: bool) -> None:
        self._ring = ring
        self._whole = {place for place, symbol in enumerate(ring.symbols) if symbol.is_whole and with_integers}

    def query(self, formula: Formula) -> str:
        places = self._ring.places_in(polynomials_in(formula))
        declarations = [f"(declare-const x{place} {'Int' if place in self._whole else 'Real'})" for place in places]
        return "\n".join([*declarations, f"(assert {self.formula(formula)})"])

    def _symbol(self, place: int) -> str:
        return f"(to_real x{place})" if place in self._whole else f"x{place}"

    def polynomial(self, polynomial: Polynomial) -> str:
        terms = []
        for monomial, coefficient in self._ring.terms(polynomial).items():
            factors = [self._symbol(place) for place, exponent in powers(monomial) for _ in range(exponent)]
            terms.append(_applied("*", [number(coefficient)] * (coefficient != 1) + factors, "1.0"))
        return _applied("+", terms, "0.0")

    def other(self, formula: Formula) -> str:
        assert isinstance(formula, Quantified), "statements of linear algebra are spelled out first"
        bound = " ".join(f"(x{place} Real)" for place in formula.places)
        return f"({'exists' if formula.exists else 'forall'} ({bound}) {self.formula(formula.body)})"


class ByName(_Writer):
    """Linear arithmetic: each polynomial is a name, and of a product only the rule of signs is told."""

    def __init__(self, ring: Ring) -> None:
        self._ring = ring
        self._reals: dict[str, str] = {}
        self._truths: list[Formula] = []
        self._signs: dict[str, list[str]] = {}

    def query(self, argument: Argument) -> str:
        """An identity that does not survive being multiplied out is left out."""
        facts = [self.formula(formula) for formula in (argument.formula, *argument.instances)]
        for identity in argument.identities:
            if sum((weight * left * right for weight, left, right in identity), self._ring.zero).is_zero():
                facts.append(f"(= {_applied('+', map(self._product, identity), '0.0')} 0.0)")
        facts += [rule for rules in self._signs.values() for rule in rules]
        declarations = [f"(declare-const {name} Real)" for name in (*self._reals.values(), *self._signs)]
        declarations += [f"(declare-const b{k} Bool)" for k in range(len(self._truths))]
        return "\n".join([*declarations, *(f"(assert {fact})" for fact in dict.fromkeys(facts))])

    def _scale_and_name(self, polynomial: Polynomial) -> tuple[fmpq, str | None]:
        if (value := constant_of(polynomial)) is not None:
            return value, None
        scale = polynomial.leading_coefficient()
        return scale, self._reals.setdefault(str(polynomial / scale), f"p{len(self._reals)}")

    def polynomial(self, polynomial: Polynomial) -> str:
        return self._product(Product(fmpq(1), polynomial, self._ring.one))

    def _product(self, product: Product) -> str:
        (a, left), (b, right) = self._scale_and_name(product.left), self._scale_and_name(product.right)
        names = sorted(name for name in (left, right) if name is not None)
        if len(names) == 2:
            self._signs["_".join(names)] = list(_rule_of_signs(*names))
        return _applied("*", [number(product.weight * a * b), *["_".join(names)] * bool(names)], "")

    def other(self, formula: Formula) -> str:
        if negation(formula) in self._truths:
            return f"(not {self.other(negation(formula))})"
        if formula not in self._truths:
            self._truths.append(formula)
        return f"b{self._truths.index(formula)}"


def _rule_of_signs(left: str, right: str) -> Iterator[str]:
    yield f"(= (= {left}_{right} 0.0) (or (= {left} 0.0) (= {right} 0.0)))"
    if left == right:
        yield f"(>= {left}_{right} 0.0)"
