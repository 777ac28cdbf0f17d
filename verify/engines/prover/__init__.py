"""The prover: a search for proofs that hold at every size. It is not trusted; the kernel checks what it finds."""

from __future__ import annotations

from functools import partial
from typing import get_args

from verify.engines.protocol import Answer
from verify.engines.prover import knowledge
from verify.engines.prover.analysis.tools import proved
from verify.engines.prover.connectives import opposite
from verify.engines.prover.explanation import explain
from verify.engines.prover.hooks import Effort
from verify.engines.prover.lemmas import with_lemmas_proved
from verify.engines.prover.search import Search
from verify.engines.prover.session import OutOfStepsError, Session
from verify.engines.prover.steps import follows, split
from verify.kernel.build import FALSE
from verify.kernel.definedness import defined, known_if_defined
from verify.kernel.obligation import Obligation
from verify.kernel.proof import certificate
from verify.kernel.proof.certificate import Shows
from verify.kernel.proof.logic import assume
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term
from verify.kernel.verdicts import Verdict
from verify.syntax.printer import plain

STEPS = 500_000
_PLAIN_NODES, _MOST_DOUBTED = 6, 3
_DECLINED = ("apply", "over", "believed")

knowledge.load()


def check(obligation: Obligation, seed: int, *, steps: int = STEPS, is_guided: bool = True) -> Answer:
    """The search draws nothing at random, so the seed plays no part."""
    stated = (obligation.statement, *obligation.assumptions)
    if any(node.op in _DECLINED for term in stated for node in term.walk()):
        return Answer(Verdict.UNKNOWN, reason="the prover has no rules for some of this notation")
    session = Session(stated, steps, is_guided=is_guided)
    shows, theorem = find(obligation, session)
    if theorem is None:
        return Answer(Verdict.UNKNOWN, reason="no proof was found")
    written = certificate.write(with_lemmas_proved(theorem), shows)
    checked = certificate.check(obligation, written)
    verdict = {"holds": Verdict.PROVED, "vacuous": Verdict.VACUOUS}.get(shows, Verdict.UNKNOWN)
    is_partial = verdict is Verdict.UNKNOWN
    return Answer(
        verdict,
        strength=Verdict.PROVED if is_partial else None,
        rests_on="kernel",
        reason=f"proved wherever it is defined, but `{plain(defined(obligation.statement))}` is not"
        if is_partial
        else None,
        certificate=written,
        used=checked.lemmas,
        explanation=explain(obligation, shows, theorem, session),
    )


def find(obligation: Obligation, session: Session) -> tuple[Shows, Theorem | None]:
    """The strongest thing that can be shown, and a proof of it that may still assume the prover's own lemmas."""
    try:
        theorem = session.attempt(lambda: Search(session).within(partial(_strongest, obligation)))
    except OutOfStepsError:
        theorem = None
    statement = theorem and theorem.statement
    return next(
        (shows for shows in get_args(Shows) if certificate.target(obligation, shows) is statement), "holds"
    ), theorem


def _strongest(obligation: Obligation, search: Search) -> Theorem | None:
    """Assumptions are first tried briefly for a contradiction, as they would then prove anything."""
    goal, steps = obligation.statement, search.session.limit
    facts = [fact for given in certificate.givens(obligation) for fact in split(assume(given))]
    for fact in sorted(facts, key=lambda fact: not _names_a_value(fact)):
        search.learn(fact)
    if facts and (absurd := search.trying(Effort.STEADY, partial(search.prove, FALSE), steps // 20)):
        return absurd
    for _, lemma in obligation.lemmas:
        search.learn(assume(certificate.closure(lemma)))
    safe = search.trying(Effort.LAST, partial(search.prove, defined(goal)), steps // 3)
    search.learn(safe)
    truth = search.trying(Effort.LAST, partial(search.suppose, known_if_defined(goal), goal), steps // 2)
    if facts and (truth is None or search.facts_of("forall")):
        search.learn(search.trying(Effort.LAST, partial(search.prove, FALSE), steps // (8 if truth is None else 20)))
    for fact in [fact for fact in facts if _is_a_bold_inequality(fact.statement)][:_MOST_DOUBTED]:
        denial = search.trying(Effort.FULL, partial(proved, search, opposite(fact.statement)), steps // 25)
        search.learn(denial and follows(FALSE, fact, denial))
    if search.contradiction is not None or truth is None:
        return search.contradiction
    return truth if safe is None else follows(certificate.target(obligation, "holds"), truth, safe)


def _is_a_bold_inequality(statement: Term) -> bool:
    """More than a sign or a range. The search refutes one best when its opposite is the goal."""
    return statement.op in ("lt", "le") and statement.args[0].type.is_scalar and statement.nodes > _PLAIN_NODES


def _names_a_value(fact: Theorem) -> bool:
    return fact.statement.op == "eq" and any(side.op == "var" for side in fact.statement.args)
