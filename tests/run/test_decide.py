import pytest

from tests.support import obligation, values
from verify.engines.protocol import Answer
from verify.kernel.replay import Case, replay
from verify.kernel.verdicts import Verdict
from verify.run.decide import combine

CLAIM = obligation("n / x = 0", "n: dim; x: real")
REFUTED = Answer(Verdict.REFUTED, evidence=replay(CLAIM, Case(values(n=2, x=1))))
UNDEFINED = Answer(Verdict.CONDITIONAL, Verdict.TESTED, replay(CLAIM, Case(values(n=2, x=0))), cases=9)
NEVER_DEFINED = Answer(Verdict.UNKNOWN, evidence=UNDEFINED.evidence)
BY_Z3 = Answer(Verdict.REFUTED, unreplayed={"n": "2"}, rests_on="z3")
TESTED = Answer(Verdict.TESTED, cases=100)
PROVED = Answer(Verdict.PROVED, rests_on="kernel", certificate={})
WHERE_DEFINED = Answer(Verdict.UNKNOWN, Verdict.PROVED, certificate={"rule": "any"})
VACUOUS = Answer(Verdict.VACUOUS, rests_on="kernel")
UNKNOWN = Answer(Verdict.UNKNOWN, reason="too hard")
OBJECTION = Answer(Verdict.UNKNOWN, reason="it fails at an irrational point", objects=True)


def bounded(*sizes):
    return Answer(Verdict.BOUNDED, sizes=tuple({"n": n} for n in sizes))


@pytest.mark.parametrize(
    ("first", "second", "verdict", "strength"),
    [
        (REFUTED, TESTED, "refuted", None),
        (REFUTED, bounded(1), "refuted", None),
        (REFUTED, UNDEFINED, "refuted", None),
        (BY_Z3, TESTED, "refuted", None),
        (TESTED, bounded(1), "bounded", None),
        (TESTED, PROVED, "proved", None),
        (TESTED, WHERE_DEFINED, "tested", None),
        (UNKNOWN, WHERE_DEFINED, "unknown", None),
        (UNDEFINED, UNKNOWN, "conditional", "tested"),
        (UNDEFINED, bounded(1), "conditional", "bounded"),
        (UNDEFINED, WHERE_DEFINED, "conditional", "proved"),
        (NEVER_DEFINED, UNKNOWN, "unknown", None),
        (OBJECTION, TESTED, "unknown", None),
        (OBJECTION, UNDEFINED, "unknown", None),
        (OBJECTION, REFUTED, "refuted", None),
        (VACUOUS, PROVED, "vacuous", None),
    ],
)
def test_answers_are_joined(first, second, verdict, strength):
    for decision in (combine({"sympy": first, "z3": second}), combine({"sympy": second, "z3": first})):
        assert (decision.verdict, decision.answer.strength, decision.contradiction) == (verdict, strength, None)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (REFUTED, PROVED),
        (REFUTED, WHERE_DEFINED),
        (REFUTED, bounded(1, 2)),
        (BY_Z3, bounded(2)),
        (UNDEFINED, PROVED),
        (UNDEFINED, bounded(2)),
        (TESTED, VACUOUS),
        (REFUTED, VACUOUS),
    ],
)
def test_a_contradiction_is_never_a_vote(first, second):
    decision = combine({"hypothesis": first, "sympy": first, "prover": second})
    assert decision.verdict == "unknown"
    assert "prover says" in decision.contradiction
