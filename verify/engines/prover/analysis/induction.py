"""Induction on a whole number that is a limit of a sum or a product, an exponent or the argument of a factorial."""

from __future__ import annotations

from functools import partial

from verify.engines.prover.analysis.tools import first, knows_entries, letters, need, proved, shown, with_args
from verify.engines.prover.hooks import Effort, tactic
from verify.engines.prover.search import Search
from verify.engines.prover.steps import at, detach, follows
from verify.kernel.build import num, substitute
from verify.kernel.forms import ONE, add, and_, implies, le
from verify.kernel.proof.logic import tautology
from verify.kernel.proof.sums import induction
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import INT, Term

_STARTS = (10, 7, 6, 5, 4, 3, 2, 1, 0)
_COUNTS = {"sum": 3, "prod": 3, "pow": 1, "gamma": 0}  # which argument counts the steps
_SIZES = ("zero", "eye", "ones", "zerospace")


@tactic("eq", "le", "lt", effort=Effort.FULL)
def _by_induction(search: Search, goal: Term) -> Theorem | None:
    counts = [
        node.args[_COUNTS[node.op]] for node in goal.walk() if node.op in _COUNTS and _counts_steps(search, goal, node)
    ]
    names = dict.fromkeys(name for count in counts for name in count.free if name.type.is_whole and name in goal.free)
    attempts = [partial(_on, goal, name, search) for name in list(names)[:2]]
    return search.nested("induction", 1, lambda: first(search, *attempts))


def _counts_steps(search: Search, goal: Term, node: Term) -> bool:
    """A sum that the normal form turns into a product of vectors is no reason for induction."""
    return (
        node.op != "sum"
        or (goal.op != "eq" and knows_entries(search))
        or any(atom.op == "sum" for atom in letters(search.poly(node)))
    )


def _on(goal: Term, n: Term, search: Search) -> Theorem | None:
    k = search.session.fresh("k", INT)
    lows = [node.args[2] for node in goal.walk() if node.op in ("sum", "prod") and n not in node.args[2].free]
    starts = [*(low for low in lows if low.free and all(name in goal.free for name in low.free)), *map(num, _STARTS)]
    start = need(next((start for start in starts if shown(search, le(start, n))), None))
    claim = _generalised(goal, n, k)
    statement = implies(le(k, n), claim)
    law = induction(statement, k, start)
    base = need(proved(search, substitute(claim, {k: start})))

    def step(inner: Search, value: Term) -> Theorem | None:
        before, after = (substitute(claim, {k: place}) for place in (value, add(value, ONE)))
        within = and_(le(start, value), le(add(value, ONE), n))

        def onward(innermost: Search) -> Theorem | None:
            earlier = need(shown(innermost, le(value, n)))
            wanted = and_(le(value, n), implies(before, after))
            return tautology(earlier, need(innermost.suppose(before, partial(proved, goal=after))), wanted)

        wanted = substitute(law.statement.args[0].args[1].args[1], {k: value})
        return tautology(need(inner.suppose(within, onward)), wanted)

    always = detach(law, base, need(search.any_value(k, step)))
    return follows(goal, at(always, n), need(shown(search, le(start, n))))


def _generalised(term: Term, n: Term, k: Term) -> Term:
    """With k for n wherever it is a number, and not a size."""
    if term is n:
        return k
    if n not in term.free or not term.args or term.op in _SIZES:
        return term
    size = {"unit": 0, "tabulate": 2}.get(term.op)
    return with_args(term, *(arg if place == size else _generalised(arg, n, k) for place, arg in enumerate(term.args)))
