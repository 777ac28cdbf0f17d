"""What is true and false in the two least-squares texts is found by computing, with the `expect` lines taken out."""

import re
from pathlib import Path

import pytest

from verify.claims.loader import load, load_text
from verify.kernel.verdicts import HOLDS
from verify.options import Options
from verify.run.check import check_loaded

FILES = sorted((Path(__file__).parents[1] / "claims" / "least-squares").glob("*.yaml"))
# The verdict, the step that it is inherited from, and the fix.
WRONG = {
    "inverse-without-a-rank-check": ("conditional", None, None),
    "zero-gradient-taken-for-a-minimum": ("refuted", None, (">=", "<=")),
    "wrong-expansion": ("refuted", None, ("9", "14")),
    "wrong-derivative": ("refuted", "wrong-expansion", ("18", "28")),
    "wrong-minimiser": ("refuted", "wrong-expansion", ("9", "14")),
    "minimum-equals-derivative-by-a": ("refuted", None, None),
    "minimum-equals-derivative-by-b": ("refuted", None, None),
    "n-inside-the-sum": ("refuted", None, ("n ", "")),
    "first-equation-with-that-n": ("refuted", "n-inside-the-sum", ("n ", "")),
    "chain-rule-by-the-wrong-name": ("refuted", None, ("a", "b")),
    "after-the-wrong-name": ("refuted", "chain-rule-by-the-wrong-name", ("a", "b")),
    "normal-equation-from-the-printed-one": ("refuted", None, ("", "n ")),
    "wrong-bracket": ("refuted", None, None),
    "wrong-denominator": ("refuted", None, ("Sxx", "Sx^2")),
    "after-the-wrong-denominator": ("refuted", None, ("Sxx", "Sx^2")),
    "slope": ("conditional", None, None),
    "two-equations-determine-two-unknowns": ("refuted", None, None),
}


@pytest.fixture(scope="module")
def steps():
    texts = {str(path): re.sub(r"(?m)^ *expect: \w+$", "", path.read_text(encoding="utf-8")) for path in FILES}
    files = [load_text(text, name) for name, text in texts.items()]
    report = check_loaded(files, Options(jobs=1, engines=("hypothesis",)))
    assert not report.errors
    assert not report.faults
    found = [step for result in report.results for step in result.steps or [result]]
    assert {step.expect for step in found} == {"holds"}
    return {step.id: step for step in found}


def test_the_files_expect_the_verdicts_that_are_found_without_them(steps):
    stated = {s.id: s.expect for path in FILES for claim in load(path).claims for s in claim.statements}
    assert stated == {name: "holds" if step.verdict in HOLDS else step.verdict for name, step in steps.items()}
    assert {name for name, expect in stated.items() if expect != "holds"} == WRONG.keys()


@pytest.mark.parametrize("name", WRONG)
def test_verdict_blame_and_fix(steps, name):
    verdict, origin, fix = WRONG[name]
    step = steps[name]
    assert step.verdict == verdict
    assert step.blame == (None if verdict == "conditional" else "inherited" if origin else "origin")
    assert step.inherited_from == (origin and steps[origin].line)
    assert (step.fix and (step.fix.original, step.fix.replacement)) == fix
    assert step.counterexample


def test_the_missing_conditions(steps):
    assert steps["inverse-without-a-rank-check"].conditions == ["rank(X) = p"]
    assert steps["slope"].conditions == ["X != mean(X) ones(n)"]


def test_no_rank_assumption_is_slipped_into_the_four_claims(steps):
    four = ("null-space", "a-solution-exists", "global-minimum", "unique-iff-full-rank")
    assert [steps[name].given for name in four] == [[], [], ["X'X b = X'y"], []]
