"""A seeded sample of the long run in benchmarks/random_claims.py."""

from collections import Counter

from benchmarks import random_claims
from benchmarks.random_claims import Shares
from tests import reference
from verify.engines.protocol import Answer
from verify.kernel.verdicts import Verdict


def test_nothing_disagrees_on_a_sample():
    tally = Counter()
    assert list(random_claims.run(range(1, 400), 0, Shares(4, 25, 100), tally)) == []
    assert tally["values compared"] > 3000
    assert tally["expansions compared"] > 100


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
