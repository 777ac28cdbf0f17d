import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from tests.support import obligation
from verify.algebra.sampling.search import Search
from verify.claims.loader import load
from verify.engines import sampler
from verify.kernel.replay import replay
from verify.kernel.verdicts import Verdict

LOADED = load(Path(__file__).with_name("sampler_claims.yaml"))
STATEMENTS = [claim.statements[0] for claim in LOADED.claims]
LET = "n: dim; k: int; x, y: real; A, B: matrix(n, n)"


def answer(claim, assume=()):
    return sampler.check(obligation(claim, LET, assume), seed=0)


def test_the_claims_are_all_read():
    assert LOADED.claims
    assert not LOADED.errors


@pytest.mark.parametrize("statement", [s for s in STATEMENTS if s.expect != "holds"], ids=lambda s: s.id)
def test_the_case_against_a_claim_is_found(statement):
    """With one of three seeds: `benchmarks/sampler_seeds.py` measures how often a single one does."""
    answers = (sampler.check(statement.obligation, seed) for seed in range(3))
    evidence = next(found for found in answers if found.verdict == statement.expect).evidence
    assert type(replay(statement.obligation, evidence.case)) is type(evidence)


@pytest.mark.parametrize("statement", [s for s in STATEMENTS if s.expect == "holds"], ids=lambda s: s.id)
def test_a_true_claim_is_tested_on_cases_that_meet_its_assumptions(statement):
    found = sampler.check(statement.obligation, seed=0)
    assert found.verdict is Verdict.TESTED
    assert found.cases >= 10


@pytest.mark.parametrize(
    ("claim", "assume", "verdict", "rests_on"),
    [
        ("1/3 + 1/6 = 0.5", (), Verdict.PROVED, "kernel"),
        ("14/3 ~= 4.666", (), Verdict.REFUTED, "kernel"),
        ("exp(log(3)) = 3", (), Verdict.TESTED, None),
        ("1 = 2", "1 < 0", Verdict.VACUOUS, "kernel"),
        ("1 / 0 = 1", (), Verdict.UNKNOWN, None),
        ("1 = 1", "exp(log(3)) != 3", Verdict.UNKNOWN, None),
    ],
)
def test_a_closed_claim_is_settled_only_by_an_exact_value(claim, assume, verdict, rests_on):
    found = answer(claim, assume)
    assert (found.verdict, found.rests_on) == (verdict, rests_on)


@pytest.mark.parametrize(
    ("claim", "assume", "reason"),
    [
        ("A = B", "A B - B A = I", "no case was found that meets the assumptions"),
        ("x^2 < 0 -> x = 1", (), "the left side of `->`"),
        ("exists k, k > x", (), "evaluation cannot decide it"),
        ("x > 0", "x^2 = 2", "a failing case cannot be confirmed"),
        ("x = 2 y^2", ["x > 0", "diff(-log(2 pi x) / 2 - y^2 / (2 x), x) = 0"], "a failing case cannot be confirmed"),
        ("1 / (x - x) = 1", (), "undefined in every case"),
    ],
)
def test_unknown_says_why(claim, assume, reason):
    found = answer(claim, assume)
    assert found.verdict is Verdict.UNKNOWN
    assert reason in found.reason


def test_a_claim_is_not_tested_past_a_case_where_it_is_undefined():
    assert answer("grad(det(A), A) = det(A) inv(A)'").verdict in (Verdict.UNKNOWN, Verdict.CONDITIONAL)


def test_an_equation_in_which_pi_cancels_is_solved():
    found = answer("x = y^2", ["x > 0", "diff(-log(2 pi x) / 2 - y^2 / (2 x), x) = 0"])
    assert found.verdict is Verdict.TESTED


def test_a_vanishingly_small_value_does_not_stop_the_search():
    assert answer("exp(-10^20 - x^2) >= 0").verdict is Verdict.TESTED


def test_only_distinct_cases_that_meet_the_assumptions_are_counted():
    assert answer("k^2 <= 9", "1 <= k <= 3").cases == 3


def test_the_answer_ignores_the_environment_and_leaves_no_files(tmp_path):
    program = (
        "from tests.support import obligation; from verify.engines.sampler import check; "
        f"print([check(obligation(claim, {LET!r}, 'A B = B A'), 3) for claim in ('A A B = B A A', 'A = B')])"
    )
    root = str(Path(__file__).parents[2])
    outputs = [
        subprocess.run(
            [sys.executable, "-c", prelude + program],
            env=os.environ | {"PYTHONPATH": root, **variables},
            cwd=tmp_path,
            capture_output=True,
            check=True,
        ).stdout
        for prelude, variables in [
            ("", {"PYTHONHASHSEED": "1"}),
            ("import verify.cli.commands; ", {"PYTHONHASHSEED": "2", "CI": "true"}),
        ]
    ]
    assert outputs[0] == outputs[1]
    assert b"tested" in outputs[0]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("claim", "largest"), [("tr(144 A B) = 144 tr(B A)", 8), ("tr(A - A + I) <= 20", 22)])
def test_a_named_number_is_tried_as_a_size_only_while_the_case_stays_small(claim, largest):
    plans = Search(obligation(claim, LET)).beyond(Random(0))
    assert max(size for sizes in plans for size in sizes.values()) == largest
