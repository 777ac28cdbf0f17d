"""Equations of the page, turned into rules that replace one quantity by what it equals."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from verify.algebra.replacing import mapped, rebuilt
from verify.audit.formulas import Key, is_index, is_kind, is_square, key_of, keys, letter_of, unaccented
from verify.kernel.build import make, size_term, substitute
from verify.kernel.derivatives import DERIVATIVES
from verify.kernel.terms import BINDERS, ShapeError, Term

LAW_OF = "law of"  # `X ~ N(0, 1)` is read as an equation for this function of X


@dataclass(eq=False, slots=True)
class Rule:
    """`pattern` stands for `body`, whatever its `parameters` are.

    Unlike `substitute`, a rule is captured by binders on purpose: the `y` of `dy/dx` means `y` as it depends on `x`.
    """

    pattern: Term
    body: Term
    key: Key = field(init=False)
    parameters: tuple[Term, ...] = field(init=False)
    _done: dict[Term, Term] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        self.key = rule_key(self.pattern) or ()
        self.parameters = _parameters(_unsquared(self.pattern), self.body)

    def apply(self, term: Term) -> Term:
        if self.key not in keys(term):
            return term
        result = self._done.get(term)
        if result is None:
            try:
                result = self._rewrite(term)
            except ShapeError:
                result = term
            self._done[term] = result
        return result

    def _rewrite(self, term: Term) -> Term:
        pattern = self.pattern
        if pattern.type.kind == "dim" and pattern.op == "var" and self.body.type.is_whole:
            try:
                return substitute(term, {pattern: self.body})
            except ShapeError:
                pass  # what replaces it is no size, so it is replaced only where it stands as a number
        if (whole := self._instance(pattern, term)) is not None:
            return whole
        if is_square(pattern) and (root := self._instance(pattern.args[0], term)) is not None:
            return make("sqrt", root)
        if pattern.op == "entry" and term is pattern.args[0]:
            return self._tabulated()
        if term.op == "entry" and pattern.op == "entry" and term.args[0] is pattern.args[0]:
            return term
        if is_kind(term, "probability"):  # its letters say which function it is, so only its events are rewritten
            return rebuilt(term, [arg if arg.type.is_numeric else self.apply(arg) for arg in term.args])
        if is_kind(term, "function") and term.data.name == LAW_OF:
            return term
        args = [self.apply(arg) for arg in term.args]
        if term.op in BINDERS:
            shadowed = key_of(term.args[0]) == self.key
            args[: 1 + shadowed] = term.args[: 1 + shadowed]
        try:
            return rebuilt(term, args)
        except ShapeError:
            if term.op not in ("sum", "prod"):
                raise
            return rebuilt(term, [*args[:2], *term.args[2:]])

    def _instance(self, pattern: Term, term: Term) -> Term | None:
        bindings: dict[Term, Term] = {}
        if pattern.op != term.op or not self._matches(pattern, term, bindings):
            return None
        actual = {p: self.apply(bindings[p]) for p in self.parameters if bindings.get(p, p) is not p}
        body = instantiated(self.body, actual) if actual else self.body
        return body if body.type.shape == term.type.shape else None

    def _matches(self, pattern: Term, term: Term, bindings: dict[Term, Term]) -> bool:
        if pattern in bindings:
            return bindings[pattern] is term
        if pattern in self.parameters:
            bindings[pattern] = term
            same_function = not is_kind(self.pattern, "probability") or is_index(pattern)
            return same_function or unaccented(letter_of(term)) == unaccented(letter_of(pattern))
        if not pattern.args or pattern.op != term.op or len(pattern.args) != len(term.args):
            return pattern is term
        if pattern.data != term.data:
            return False
        pairs = list(zip(pattern.args, term.args, strict=True))
        if pattern.op not in BINDERS:
            return all(self._matches(old, new, bindings) for old, new in pairs)
        inner = {**bindings, pattern.args[0]: term.args[0]}
        if pattern.op in DERIVATIVES and pattern.args[0] is not term.args[0]:
            return False
        if not self._matches(*pairs[1], inner):
            return False
        bindings.update((old, new) for old, new in inner.items() if old is not pattern.args[0])
        return all(self._matches(old, new, bindings) for old, new in pairs[2:])

    def _tabulated(self) -> Term:
        """The whole of a vector whose entries the rule gives."""
        vector, *places = self.pattern.args
        if len(places) == 1 and is_index(places[0]) and vector.type.cols == 1:
            return make("tabulate", places[0], self.body, size_term(vector.type.rows))
        if len(places) == 1 and places[0].op == "num" and vector.type.cols == 1:
            unit = make("unit", size_term(vector.type.rows), places[0])
            return make("add", vector, make("mul", make("sub", self.body, self.pattern), unit))
        return vector


def rule_key(pattern: Term) -> Key | None:
    pattern = _unsquared(pattern)
    return key_of(pattern.args[0] if pattern.op == "entry" and pattern.args[0].op == "var" else pattern)


def applied(rules: Iterable[Rule], term: Term) -> Term:
    for rule in rules:
        term = rule.apply(term)
    return term


def _unsquared(pattern: Term) -> Term:
    return pattern.args[0] if is_square(pattern) else pattern


def _parameters(pattern: Term, body: Term) -> tuple[Term, ...]:
    """Indices, and the plain arguments of a function that its formula mentions. An estimate is a particular value."""
    if pattern.op == "var":
        return ()
    found = [variable for variable in pattern.free if is_index(variable)]
    if pattern.op == "apply":
        plain = [arg for arg in pattern.args if _unsquared(arg).op == "var" and _unsquared(arg) in body.free]
        found += [arg for arg in plain if unaccented(letter_of(arg)) == letter_of(arg) and arg.type.kind != "dim"]
    elif pattern.op in DERIVATIVES and pattern.args[2] is pattern.args[0]:
        found.append(pattern.args[0])
    return tuple(dict.fromkeys(found))


def instantiated(body: Term, actual: dict[Term, Term]) -> Term:
    """A parameter may be a square, as the second one of `L(mu, sigma^2)` is."""
    letters = {parameter: value for parameter, value in actual.items() if parameter.op == "var"}
    for parameter, value in actual.items():
        if is_square(parameter):
            letters[parameter.args[0]] = value.args[0] if is_square(value) else make("sqrt", value)
    resized = {
        old: size_term(new)
        for parameter, value in letters.items()
        for old, new in zip(parameter.type.shape, value.type.shape, strict=True)
        if isinstance(old, Term) and old.op == "var" and old is not new
    }
    return mapped(substitute(body, resized | letters), _without_squared_root)


def _without_squared_root(term: Term) -> Term | None:
    return term.args[0].args[0] if is_square(term) and term.args[0].op == "sqrt" else None
