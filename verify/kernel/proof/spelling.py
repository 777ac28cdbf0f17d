"""A polynomial written as a term again."""

from __future__ import annotations

from itertools import groupby

from flint import fmpq

from verify.kernel.build import make, num
from verify.kernel.forms import ONE, add, div, eye, mul, neg, power, sub, turned, zeros
from verify.kernel.proof.polynomials import MAX_EXPANDED_POWER, Alphabet, Monomial, Poly
from verify.kernel.terms import Term

_MAX_LITERAL_ENTRIES = 400


def spell(poly: Poly) -> Term:
    if not poly:
        return zeros(*poly.shape)
    if (literal := _literal(poly)) is not None:
        return literal
    ordered = sorted(poly.terms.items(), key=lambda item: (item[1] < 0, -len(item[0][0]), item[0]))
    total = None
    for monomial, coefficient in ordered:
        piece = _monomial(poly, monomial, abs(coefficient))
        if total is None:
            total = piece if coefficient > 0 else neg(piece)
        else:
            total = (add if coefficient > 0 else sub)(total, piece)
    assert total is not None
    return total


def _literal(poly: Poly) -> Term | None:
    """Row by row, if every word is made of unit vectors."""
    alphabet, (rows, cols) = poly.alphabet, poly.shape
    if not (isinstance(rows, int) and isinstance(cols, int) and 1 < rows * cols <= _MAX_LITERAL_ENTRIES):
        return None
    entries: list[dict[Monomial, fmpq]] = [{} for _ in range(rows * cols)]
    for (scalars, word), coefficient in poly.terms.items():
        if not word or any(code not in alphabet.places for code in word):
            return None
        row, col = (alphabet.places[code] - 1 if size > 1 else 0 for code, size in ((word[0], rows), (word[-1], cols)))
        entries[row * cols + col][scalars, ""] = coefficient
    return make("block", *(spell(Poly(alphabet, 1, 1, entry)) for entry in entries), data=(rows, cols))


def _monomial(poly: Poly, monomial: Monomial, coefficient: fmpq) -> Term:
    scalars, word = monomial
    above = [num(coefficient.p)] if coefficient.p != 1 else []
    below = [num(coefficient.q)] if coefficient.q != 1 else []
    for scalar, repeats in groupby(scalars):
        term, times = spell_scalar(poly.alphabet, scalar), len(list(repeats))
        side, term = (below, term.args[1]) if term.op == "div" and term.args[0] is ONE else (above, term)
        is_listed = times == 1 or times > MAX_EXPANDED_POWER or term.op in ("norm", "abs")  # as powers they expand
        side += [term] * times if is_listed else [power(term, num(times))]
    if not poly.is_scalar:
        above += spell_word(poly.alphabet, word) or [eye(poly.rows)]
    top = mul(*above) if above else ONE
    return div(top, mul(*below)) if below else top


def spell_scalar(alphabet: Alphabet, scalar: str) -> Term:
    if alphabet.letters[scalar[0]].rows != 1:
        return make("tr", mul(*spell_word(alphabet, scalar)))
    first, last = (alphabet.letters[code].term for code in (scalar[0], scalar[-1]))
    if len(scalar) > 2 and first.op == last.op == "unit":
        middle, places = scalar[1:-1], (first.args[1], last.args[1])
        if alphabet.letters[middle[0]].is_turned:
            middle, places = alphabet.turn(middle), (last.args[1], first.args[1])
        return make("entry", mul(*spell_word(alphabet, middle)), *places)
    for way, end in ((scalar, first), (alphabet.turn(scalar), last)):
        if len(scalar) > 1 and end.op == "unit":
            return make("entry", mul(*spell_word(alphabet, way[1:])), end.args[1])
    return mul(*spell_word(alphabet, scalar))


def spell_word(alphabet: Alphabet, word: str) -> list[Term]:
    letters = [alphabet.letters[code] for code in word]
    return [turned(letter.term) if letter.is_turned else letter.term for letter in letters]
