"""Instances of universal facts, lemmas among them, chosen by matching their parts against the problem's."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice, product

from verify.engines.prover.hooks import Effort, preparation
from verify.engines.prover.matching import match, match_type
from verify.engines.prover.search import Search
from verify.engines.prover.steps import at
from verify.kernel.build import num, size_term, zero_like
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import BINDERS, Term

_MAX_INSTANCES = 8
_MAX_TERMS = 300
Values = dict[Term, Term]


def _opened(statement: Term) -> tuple[list[Term], Term]:
    unknowns = []
    while statement.op == "forall":
        unknowns.append(statement.args[0])
        statement = statement.args[1]
    return unknowns, statement


def _ground(statements: list[Term]) -> list[Term]:
    """Their parts that mention no bound name."""
    parts = (node for s in statements for node in s.walk() if all(variable in s.free for variable in node.free))
    return list(islice(dict.fromkeys(parts), _MAX_TERMS))


def _learn(search: Search, fact: Theorem, choices: Iterator[Values], most: int = _MAX_INSTANCES) -> None:
    unknowns, _ = _opened(fact.statement)
    for values in islice((tuple(found[u] for u in unknowns) for found in choices), 10 * most):
        if most and search.once("instance", fact, values):
            instance = search.session.attempt(partial(at, fact, *values))
            most -= instance is not None
            search.learn(instance)


@preparation(effort=Effort.QUICK)
def _at_each_index(search: Search, goal: Term) -> None:
    """A fact about every index, at those that the problem uses."""
    for fact in search.facts_of("forall"):
        unknowns, _ = _opened(fact.statement)
        if all(unknown.type.kind == "int" for unknown in unknowns):
            used = [node.args[-1] for node in (*_ground([goal]), *search.atoms) if node.op in ("unit", "entry")]
            used += [variable for variable in (*goal.free, *search.atoms_of("var")) if variable.type.kind == "int"]
            every = product(list(dict.fromkeys(used))[:8], repeat=len(unknowns))
            _learn(search, fact, (dict(zip(unknowns, values, strict=True)) for values in every))


@preparation(effort=Effort.STEADY)
def _where_they_match(search: Search, goal: Term) -> None:
    for fact in search.facts_of("forall"):
        is_lemma = not fact.statement.free
        if (is_lemma or search.effort > Effort.STEADY) and search.once("matched", fact, goal):
            search.nested("instances", 1, partial(_learn, search, fact, _matches(search, fact, goal)))


@preparation(effort=Effort.FULL)
def _where_the_rest_match(search: Search, goal: Term) -> None:
    _where_they_match(search, goal)


@preparation(effort=Effort.LAST)
def _wherever_they_fit(search: Search, goal: Term) -> None:
    for fact in search.facts_of("forall"):
        unknowns, _ = _opened(fact.statement)
        _learn(search, fact, _completed(search, unknowns, {}, _candidates(search, goal)))


def _candidates(search: Search, goal: Term) -> list[Term]:
    terms = [term for term in _ground([goal]) if term.type.is_numeric]
    named = [term for term in (*terms, *search.atoms) if term.op == "var"]
    plain = [zero_like(name) for name in named] + [num(1), num(-1)]
    return list(dict.fromkeys([*named, *plain, *terms]))


def _matches(search: Search, fact: Theorem, goal: Term) -> Iterator[Values]:
    """The same names, if the problem has them all. Then the matches of the largest parts."""
    unknowns, body = _opened(fact.statement)
    stated = [goal, *(f.statement for f in reversed(search.facts) if f.statement.op not in ("forall", "implies"))]
    terms = _ground(stated)
    names = {variable: None for term in stated for variable in term.free} | dict.fromkeys(search.definitions)
    if all(unknown in names for unknown in unknowns):
        yield {unknown: unknown for unknown in unknowns}
    conclusion = body.args[1] if body.op == "implies" else body
    patterns = [node for node in _ground([conclusion]) if node.args and any(u in node.free for u in unknowns)]
    patterns.sort(key=lambda node: (-sum(u in node.free for u in unknowns), -node.nodes))
    for pattern in patterns[:12]:
        for term in terms:
            search.session.spend()
            found: Values = {}
            if term.op == pattern.op and (pattern.op in BINDERS or term.args) and match(pattern, term, unknowns, found):
                yield from islice(_completed(search, unknowns, found, [n for n in names if n.type.is_numeric]), 2)


def _completed(search: Search, unknowns: list[Term], found: Values, candidates: list[Term]) -> Iterator[Values]:
    missing = [unknown for unknown in unknowns if unknown not in found]
    if not missing:
        yield found
        return
    unknown = next((u for u in missing if u.type.kind != "dim"), missing[0])
    for candidate in sorted(candidates, key=lambda c: c.data != unknown.data):
        search.session.spend()
        extended = {**found, unknown: candidate}
        is_size = candidate.type.kind == "dim" or candidate is size_term(1)
        if (is_size or unknown.type.kind != "dim") and match_type(unknown.type, candidate.type, extended, unknowns):
            yield from _completed(search, unknowns, extended, candidates)
