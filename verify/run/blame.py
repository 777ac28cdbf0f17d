"""Whether a wrong step is a mistake of its own, or follows correctly from an earlier wrong step."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from verify.algebra.replacing import Rewrite, applied, match
from verify.algebra.sampling.draft import NO_VALUE
from verify.algebra.sampling.search import split_guards
from verify.kernel.build import conjuncts, make, substitute
from verify.kernel.obligation import Obligation
from verify.kernel.replay import Case
from verify.kernel.terms import Term
from verify.kernel.values import Truth, entries_of, equal
from verify.run.trials import ordinary_cases, survivor, value_at


def follows_from(step: Obligation, wrong: Obligation, mended: Term | None, seed: int) -> bool:
    """`mended` is the wrong step's goal after its fix, if it has one."""
    guards, conclusion = split_guards(wrong.statement)
    is_identity = _is_meant_as_identity(wrong, mended, seed)
    if not is_identity and _is_consequence(step, conclusion, seed):
        return True
    links = [link for link in conjuncts(conclusion) if link.op == "eq" and link.args[0].type.is_numeric]
    if len(links) > 1:
        links = [link for link in links if not survivor(link, (*wrong.assumptions, *guards), seed)]
    variants = (variant for link in links for variant in _rewritten(step, link, is_identity, seed))
    return any(survivor(goal, assumptions, seed) for goal, assumptions in variants)


def _is_meant_as_identity(wrong: Obligation, mended: Term | None, seed: int) -> bool:
    """A wrong identity is true only at a few odd points, and what holds at those does not follow from it."""
    guards, conclusion = split_guards(wrong.statement)
    if wrong.assumptions or guards:
        return mended is not None and survivor(split_guards(mended)[1], (), seed) is not None
    return conclusion.op != "eq" or all(side.free and side.op != "var" for side in conclusion.args)


def _is_consequence(step: Obligation, equation: Term, seed: int) -> bool:
    """With the assumptions that the wrong equation contradicts, anything would follow, so they are left out."""
    guards, conclusion = split_guards(step.statement)
    assumed = [part for term in (*step.assumptions, *guards) for part in conjuncts(term)]
    harmless = [term for term in assumed if term.op != "eq" or "rank" in (term.args[0].op, term.args[1].op)]
    premises = [[equation]] + [[*harmless, equation]] * (bool(harmless) and equation.op == "eq")
    return any(survivor(conclusion, given, seed) for given in premises)


def _rewritten(step: Obligation, link: Term, is_identity: bool, seed: int) -> Iterator[tuple[Term, Sequence[Term]]]:
    """The step as it reads to someone who believes the link."""
    left, right = link.args
    goal, assumptions = step.statement, step.assumptions
    whole_sides = [side for link in conjuncts(split_guards(goal)[1]) for side in link.args]
    rewrites = []
    if left.args:
        rewrites.append(_instances(left, right) if is_identity else {left: right}.get)
    if left.args and is_identity:
        rewrites.append(
            _equals(left, right, ordinary_cases(Obligation(make("and", goal, make("eq", left, left))), seed))
        )
    seen = {(goal, assumptions)}
    for rewrite in rewrites:
        new_goal, *new_assumptions = (applied(rewrite, term) for term in (goal, *assumptions))
        for variant in ((new_goal, assumptions), (new_goal, tuple(new_assumptions)))[: 1 + is_identity]:
            if variant not in seen:
                seen.add(variant)
                yield variant
    # The wrong side may instead have been copied into this step.
    if right.nodes > 3 and (restored := applied({right: left}.get, goal)) is not goal:
        yield restored, () if right in whole_sides else assumptions


def _instances(left: Term, right: Term) -> Rewrite:
    """Rewrites `f(2)` as well as `f(g)`."""
    names = [variable for variable in left.free if variable.type.kind == "real"]
    return lambda part: None if (found := match(left, names, part)) is None else substitute(right, found)


def _equals(left: Term, right: Term, cases: Sequence[Case]) -> Rewrite:
    """Rewrites what has the value of `left` in another form, as the earlier links of a chain do."""
    wanted = [(case, value) for case in cases if (value := value_at(left, case)) is not None]
    is_telling = len(wanted) > 1 and any(any(entries_of(value)) for _, value in wanted)

    def agrees(part: Term, case: Case, value: object) -> bool:
        try:
            return (own := value_at(part, case)) is not None and equal(own, value) >= Truth.LIKELY
        except NO_VALUE:
            return False

    def rewrite(part: Term) -> Term | None:
        is_candidate = is_telling and part.args and part.type.shape == left.type.shape
        return right if is_candidate and all(agrees(part, *pair) for pair in wanted) else None

    return rewrite
