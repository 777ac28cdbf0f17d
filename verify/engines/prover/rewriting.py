"""Rewriting a term inside out, by the registered rewriters and by the names that facts define."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from verify.engines.prover import hooks
from verify.engines.prover.steps import detach, follows, hole_for
from verify.kernel.build import make, substitute
from verify.kernel.forms import eq, iff
from verify.kernel.proof.logic import congruence, termwise
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import AVERAGES, BINDERS, Term

if TYPE_CHECKING:
    from verify.engines.prover.search import Search


def rewritten(search: Search, term: Term) -> Theorem | None:
    """`term = simpler`, or `term <-> simpler`, after one pass. None if nothing in it can be rewritten."""
    if defined := [name for name in term.free if name in search.definitions]:
        known = [search.definitions[name] for name in defined]
        places = {name: hole_for(search.definitions[name], k) for k, name in enumerate(defined)}
        return _about(term, congruence(*known, substitute(term, places), *places.values()))
    if not _may_change(term):
        return None
    equations: list[Theorem] = []
    holes: list[Term] = []
    templates: dict[Term, Term] = {}

    def visit(node: Term) -> Term:
        if node not in templates:
            templates[node] = template_of(node)
        return templates[node]

    def template_of(node: Term) -> Term:
        # A hole cannot stand for something random inside an expectation, whose own rewriter sees to its argument.
        start = 2 if node.op in BINDERS else len(node.args) if node.op in AVERAGES else 0
        args = (*node.args[:start], *map(visit, node.args[start:]))
        if args != node.args:
            return make(node.op, *args, data=node.data)
        if not node.type.is_numeric or (change := _at_top(search, node)) is None:
            return node
        equations.append(change)
        holes.append(hole_for(change, len(holes)))
        return holes[-1]

    template = search.session.attempt(lambda: visit(term))
    if template is None or not equations:
        return None
    return search.session.attempt(lambda: _about(term, congruence(*equations, template, *holes)))


def _about(term: Term, change: Theorem) -> Theorem:
    """Substitution may rename what is bound, so the left side is put back as it was."""
    return follows((iff if term.type.kind == "bool" else eq)(term, change.statement.args[1]), change)


def _may_change(term: Term) -> bool:
    return any(hooks.rewriter.of(node.op) for node in term.walk())


def _at_top(search: Search, node: Term) -> Theorem | None:
    if ("rewritten", node, len(search.facts)) in search.done:
        return None
    attempts = [_under_binder] if node.op in BINDERS and _may_change(node.args[1]) else []
    own = hooks.rewriter.of(node.op)  # an integral or a series is best recognised as it was written
    for attempt in (*own, *attempts) if node.op in ("integral", "series") else (*attempts, *own):
        change = search.session.attempt(partial(attempt, search, node))
        if change is not None and change.statement.args[1] is not node:
            return _about(node, change)
    search.done.add(("rewritten", node, len(search.facts)))
    return None


def _under_binder(search: Search, binder: Term) -> Theorem | None:
    return each_term(search, binder, rewritten)


def each_term(search: Search, binder: Term, change: hooks.Attempt) -> Theorem | None:
    """`binder = new binder`, where `change` gives `body = new body` knowing that the variable lies in its range."""
    old, body, *outer = binder.args
    laws: list[Theorem] = []

    def work(inner: Search, bound: Term) -> Theorem | None:
        renamed = make(binder.op, bound, substitute(body, {old: bound}), *outer, data=binder.data)
        agreement = termwise(renamed, renamed.args[1]).statement.args[0].args[1]

        def step(innermost: Search) -> Theorem | None:
            if found := change(innermost, renamed.args[1]):
                laws.append(termwise(renamed, found.statement.args[1]))
            return found

        return inner.suppose(agreement.args[0], step) if agreement.op == "implies" else step(inner)

    throughout = search.any_value(old, work)
    return throughout and _about(binder, detach(laws[0], throughout))
