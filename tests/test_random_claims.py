"""A seeded sample of the long run in benchmarks/random_claims.py."""

from collections import Counter

from benchmarks import random_claims
from benchmarks.random_claims import Shares
from tests import reference
from tests.support import obligation
from verify.engines.protocol import Answer
from verify.kernel.verdicts import Verdict
from verify.syntax.latex.printer import latex


def test_nothing_disagrees_on_a_sample():
    tally = Counter()
    assert list(random_claims.run(range(1, 400), 0, Shares(4, 25, 100), tally)) == []
    assert tally["values compared"] > 3000
    assert tally["expansions compared"] > 100


def test_an_expectation_before_a_bracket_reads_back():
    let = "U: random; x: real"
    goal = obligation("x E(U + x) (x + 1) = 0", let).goal
    assert obligation(f"${latex(goal)}$", let).goal is goal


def test_a_wrong_evaluator_is_noticed(monkeypatch):
    monkeypatch.setitem(reference.ON_MATRICES, "sub", reference.ON_MATRICES["add"])
    assert any(random_claims.run(range(1, 40), 0, Shares(), Counter()))


def test_an_engine_that_proves_everything_is_noticed(monkeypatch):
    class Credulous:
        def check(self, obligation, seed):
            return Answer(Verdict.PROVED)

    monkeypatch.setattr(random_claims, "load_engine", lambda name: Credulous())
    faults = random_claims.run(range(1, 10), 0, Shares(engines=1), Counter())
    assert any("says proved" in fault for fault in faults)
