"""Small tools on terms that the parts of an audit share."""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache

from verify.algebra.replacing import mapped
from verify.kernel.build import make, num
from verify.kernel.derivatives import DERIVATIVES
from verify.kernel.terms import BINDERS, INT, MOMENTS, Term

Key = tuple[Hashable, ...]  # names one quantity that a page may give a value: a letter, a function, an expectation

# A page often states the value of one of these whole, as it does that of a letter.
WHOLES = frozenset({*MOMENTS, *DERIVATIVES, "integral", "over", "series", "sum", "prod", "det", "tr", "rank", "inv"})


def square(term: Term) -> Term:
    return make("pow", term, num(2))


def replaced(term: Term, old: Term, new: Term) -> Term:
    return mapped(term, lambda node: new if node is old else None)


def is_index(term: Term) -> bool:
    return term.op == "var" and term.type == INT


def is_kind(term: Term, *kinds: str) -> bool:
    return term.op == "apply" and term.data.kind in kinds


def is_square(term: Term) -> bool:
    return term.op == "pow" and term.args[1].op == "num" and term.args[1].data == 2


def is_name(term: Term) -> bool:
    """Whether it is what a definition has on its left: `x`, `x_i`, `s^2`, `f(x)`, `p(y | m)`."""
    if is_square(term) and term.type.is_scalar:
        return not is_square(term.args[0]) and is_name(term.args[0]) and not is_kind(term.args[0], "function")
    return term.op in ("var", "apply") or (term.op == "entry" and term.args[0].op == "var")


def is_logarithm(term: Term) -> bool:
    """Of a name: a page defines `log p(y)` as readily as `p(y)`."""
    return term.op == "log" and is_name(term.args[0]) and not is_square(term.args[0])


def defined_name(side: Term) -> Term | None:
    """The name to which an equation with this side may give a value."""
    return side.args[0] if is_logarithm(side) else side if is_name(side) else None


def is_constant(term: Term) -> bool:
    """Whether it names no quantity but sizes of zero and identity matrices."""
    return term.op in ("zero", "eye", "ones") or all(key[0] == "whole" for key in keys(term))


def letter_of(term: Term) -> str:
    """The name of the first letter or family in it."""
    names = (part for part in term.walk() if part.op == "var" or is_kind(part, "family"))
    return next((part.data if part.op == "var" else part.data.name for part in names), "")


def unaccented(name: str) -> str:
    for accent in (r"\hat{", r"\tilde{"):
        if name.startswith(accent):
            return name.removeprefix(accent).replace("}", "", 1)
    return name


def is_estimate(term: Term) -> bool:
    return term.op == "var" and term.data.startswith(r"\hat")


def key_of(term: Term) -> Key | None:
    """Under which key a rule for this term is filed, if it can have one."""
    if term.op == "var":
        return "letter", term.data
    if term.op == "apply":
        head = term.data
        if head.kind == "probability":  # p(x) and p(y) are different functions
            return head.kind, head.name, head.given, *(unaccented(letter_of(arg)) for arg in term.args)
        return head.kind, head.name, len(term.args)
    if term.op in WHOLES:
        return "whole", term.op, *sorted({unaccented(v.data) for v in term.free if not v.type.is_whole})
    return None


@lru_cache(maxsize=1 << 15)
def keys(term: Term) -> dict[Key, Term]:
    """The quantities in a term, outermost first, each with one place where it stands. Do not change the result."""
    own = key_of(term)
    found = {own: term} if own else {}
    for position, arg in enumerate(term.args):
        inner = keys(arg)
        if position < 2 and term.op in BINDERS:
            inner = {key: part for key, part in inner.items() if part is not term.args[0]}
        found = {**found, **inner, **found} if found else inner
    return found


def names(*terms: Term) -> dict[Key, Term]:
    """The letters and functions in the terms."""
    return {key: part for term in terms for key, part in keys(term).items() if key[0] != "whole"}


@lru_cache(maxsize=1 << 15)
def operators(term: Term) -> frozenset[str]:
    return frozenset({term.op}).union(*map(operators, term.args))


def has_integrals(*terms: Term) -> bool:
    return any(not operators(term).isdisjoint(("integral", "series")) for term in terms)


def occurrences(term: Term, part: Term) -> int:
    counts: dict[Term, int] = {part: 1}

    def count(node: Term) -> int:
        if node not in counts:
            counts[node] = sum(map(count, node.args))
        return counts[node]

    return count(term)


def is_between_scalars(*sides: Term) -> bool:
    letters = names(*sides)
    return len(letters) > 1 and all(part.type.is_scalar for side in sides for part in side.walk())
