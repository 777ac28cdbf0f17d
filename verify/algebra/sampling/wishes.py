"""Splitting a statement into plain facts that together make it true, choosing at random wherever it has an `or`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from random import Random
from typing import Literal, NamedTuple

from verify.algebra.sampling.draft import HELPER, Draft
from verify.kernel.build import conjuncts, make, num, size_term, substitute, var, zero_like
from verify.kernel.terms import Term

CONSTANT = "="  # ends the name of a helper that keeps the value it was drawn with
_OPPOSITES = {"eq": "ne", "ne": "eq", "le": "lt", "lt": "le"}
_INSTANCES = 7


class _Split(NamedTuple):
    kind: Literal["all", "any", "fact"]
    parts: Sequence[Term]


def negated(statement: Term) -> Term:
    return statement.args[0] if statement.op == "not" else make("not", statement)


def needs_steering(fact: Term) -> bool:
    """False where fresh draws are the best that can be done: for `!=`, a denied property, or a real quantifier."""
    inner = fact.args[0] if fact.op == "surely" else fact
    if inner.op == "not":
        return inner.args[0].op == "integer"
    return inner.args[0].type.is_whole if inner.op == "forall" else inner.op not in ("ne", "unique")


def _both(left: Term, right: Term) -> Term:
    return make("and", left, right)


def vanishes(term: Term) -> Term:
    return make("eq", term, zero_like(term))


class Splitter:
    """It brings in helper variables, for witnesses and instances."""

    def __init__(self) -> None:
        self._splits: dict[Term, _Split] = {}
        self._instances: dict[tuple[Term, int], Term] = {}
        self._helpers = count()

    def facts(self, statement: Term, rng: Random | None) -> list[Term]:
        """With no source of randomness, the facts of all the alternatives."""
        split = self._splits.get(statement)
        if split is None:
            split = self._splits[statement] = self._split(statement)
        if split.kind == "fact":
            return list(split.parts)
        parts = split.parts if split.kind == "all" or rng is None else [rng.choice(split.parts)]
        return [fact for part in parts for fact in self.facts(part, rng)]

    def unrolled(self, fact: Term, draft: Draft) -> list[Term]:
        """A `forall` over a range of whole numbers is its instances, once the sizes are known."""
        if fact.op != "forall" or not fact.args[0].type.is_whole or fact.args[1].op != "implies":
            return [fact]
        found = []
        for index in range(max([draft.largest, *(draft.shape(v)[0] for v in fact.free)]) + 1):
            if (fact, index) not in self._instances:
                self._instances[fact, index] = substitute(fact.args[1], {fact.args[0]: num(index)})
            instance = self._instances[fact, index]
            while instance.op == "implies" and all(v.type.is_whole for v in instance.args[0].free):
                if not draft.holds(instance.args[0]):
                    break
                instance = instance.args[1]
            else:
                found += [part for each in self.facts(instance, draft.rng) for part in self.unrolled(each, draft)]
        return found

    def helper(self, like: Term, *, constant: bool = False) -> Term:
        type_ = like.type if like.op == "var" else like.type._replace(kind="real")
        return var(f"{HELPER}{next(self._helpers)}{CONSTANT * constant}", type_)

    def _split(self, statement: Term) -> _Split:
        args = statement.args
        match statement.op:
            case "not":
                return self._denial(args[0])
            case "and":
                return _Split("all", conjuncts(statement))
            case "or":
                return _Split("any", [*args, *args, _both(*args)])
            case "implies":
                return _Split("any", [negated(args[0]), _both(*args)])
            case "iff":
                return _Split("any", [_both(*args), _both(*map(negated, args))])
            case "exists":
                return _Split("all", [substitute(args[1], {args[0]: self.helper(args[0])})])
            case "unique":
                return _Split(
                    "any", [_both(make("exists", *args), make("surely", statement)), make("surely", statement)]
                )
            case "forall" if args[0].type.kind == "real":
                return _Split("all", [*self._consequences(*args), make("surely", statement)])
            case "surely" if args[0].op == "and" and args[0].varies:
                return _Split("all", [make("surely", part) for part in conjuncts(args[0])])
            case "symmetric":
                return _Split("fact", [make("eq", args[0], make("transpose", args[0]))])
            case "in":
                return _Split("fact", [vanishes(make("mul", _equations(args[1]), args[0]))])
            case "eq" | "le" if args[0].type.kind == "space":
                inclusions = [args, args[::-1]] if statement.op == "eq" else [args]
                return _Split("fact", [vanishes(make("mul", _equations(b), _generators(a))) for a, b in inclusions])
        return _Split("fact", [statement])

    def _denial(self, statement: Term) -> _Split:
        args = statement.args
        match statement.op:
            case "not":
                return _Split("all", args)
            case "and":
                return _Split("any", [negated(args[0]), _both(args[0], negated(args[1]))])
            case "or":
                return _Split("all", [negated(arg) for arg in args])
            case "implies":
                return _Split("all", [args[0], negated(args[1])])
            case "iff":
                return _Split("any", [_both(args[0], negated(args[1])), _both(args[1], negated(args[0]))])
            case "forall" | "exists":
                return _Split(
                    "all", [make("exists" if statement.op == "forall" else "forall", args[0], negated(args[1]))]
                )
            case "pd":
                return _Split("any", [make("not", make("invertible", args[0])), make("not", make("psd", args[0]))])
            case "invertible":
                return _Split("fact", [vanishes(make("det", args[0]))])
            case "eq" | "ne":
                return _Split("all", [make(_OPPOSITES[statement.op], *args)])
            case "le" | "lt" if args[0].type.is_numeric:
                return _Split("all", [make(_OPPOSITES[statement.op], *args[::-1])])
        return _Split("fact", [negated(statement)])

    def _consequences(self, bound: Term, body: Term) -> list[Term]:
        """Equations that lead to a `forall` over real values: instances of it, or that its two sides touch."""
        if body.op == "eq":
            return [substitute(body, {bound: self.helper(bound, constant=True)}) for _ in range(_INSTANCES)]
        if body.op != "le" or not body.args[0].type.is_scalar:
            return []
        low, high = (
            (_without_roots(side) for side in body.args) if all(s.op == "norm" for s in body.args) else body.args
        )
        gap = make("sub", high, low)
        place = _place_of_agreement(low, high, bound) or _place_of_agreement(high, low, bound)
        if place is not None:
            return [vanishes(make("grad", bound, gap, place))]
        place = self.helper(bound)
        touching = substitute(make("eq", low, high), {bound: place})
        anywhere = _both(vanishes(make("grad", bound, gap, place)), touching)
        return [make("or", anywhere, vanishes(make("grad", bound, gap, zero_like(bound))))]


def _without_roots(norm: Term) -> Term:
    return make("pow", norm, num(2))


def _place_of_agreement(pattern: Term, term: Term, bound: Term) -> Term | None:
    """What stands in `term` where `bound` stands in `pattern`, as b does in f(b) beside f(h)."""
    if pattern is bound:
        return term if bound not in term.free and term.type.shape == bound.type.shape else None
    if pattern.op != term.op or bound not in pattern.free:
        return None
    places = (_place_of_agreement(a, b, bound) for a, b in zip(pattern.args, term.args, strict=False))
    return next((place for place in places if place is not None), None)


def _generators(space: Term) -> Term:
    """A matrix whose columns span the subspace."""
    if space.op == "range":
        return space.args[0]
    if space.op == "perp":
        return make("transpose", _equations(space.args[0]))
    size = size_term(space.type.rows)
    if space.op == "zerospace":
        return make("zero", size, size)
    return make("sub", make("eye", size), make("mul", make("pinv", space.args[0]), space.args[0]))


def _equations(space: Term) -> Term:
    """A matrix whose null space is the subspace."""
    if space.op == "null":
        return space.args[0]
    if space.op == "perp":
        return make("transpose", _generators(space.args[0]))
    eye = make("eye", size_term(space.type.rows))
    return eye if space.op == "zerospace" else make("sub", eye, make("mul", space.args[0], make("pinv", space.args[0])))
