import json
from dataclasses import replace

import pytest

from verify.engines import sampler
from verify.engines.protocol import Answer
from verify.kernel.verdicts import Verdict
from verify.options import Options
from verify.run.check import check

CLAIMS = """\
let:
  m, p: dim
  x: real
  X: matrix(m, p)
claims:
  - id: square
    claim: x^2 >= 0
  - id: wrong
    claim: X'X = I
    expect: refuted
  - id: derivation
    steps:
      - (x + 1)^2 = x^2 + 2 x + 1
      - step: (x - 1)^2 = x^2 + 2 x + 1
        expect: refuted
      - step: x / x = 1
        expect: conditional
"""
QUICK = Options(jobs=1, engines=("hypothesis", "prover"))


@pytest.fixture
def path(tmp_path):
    (tmp_path / "claims.yaml").write_text(CLAIMS)
    return tmp_path / "claims.yaml"


def test_a_derivation_has_its_worst_verdict_and_passes_when_each_step_does(path):
    report = check([path], QUICK)
    assert [result.verdict for result in report.results] == ["proved", "refuted", "refuted"]
    assert [step.verdict for step in report.results[2].steps] == ["proved", "refuted", "conditional"]
    assert report.exit_status == 0
    assert json.dumps(report.results[1].counterexample) == '{"m": "1", "p": "1", "X": [["0"]]}'
    path.write_text(CLAIMS.replace("expect: conditional", "expect: holds"))
    assert [result.passed for result in check([path], QUICK).results] == [True, True, False]


def test_require_raises_what_counts_as_holding(path):
    sampled = replace(QUICK, engines=("hypothesis",))
    assert check([path], sampled, only={"square"}).exit_status == 0
    assert check([path], replace(sampled, require="bounded"), only={"square"}).exit_status == 1


def test_fast_stops_at_the_first_engine_that_decides(path):
    results = check([path], Options(fast=True)).results
    assert [list(result.engines) for result in results[:2]] == [["prover"], ["hypothesis", "prover"]]


def test_the_number_of_workers_changes_nothing(path):
    assert check([path], Options(jobs=1, seed=7)) == check([path], Options(jobs=2, seed=7))


def test_a_run_that_finds_no_claim_is_an_error(tmp_path):
    assert [check(paths, QUICK).exit_status for paths in ([], [tmp_path], [tmp_path / "none.yaml"])] == [2, 2, 2]


def crash(obligation, seed):
    raise RuntimeError("broken")


def test_a_crashed_engine_is_reported_and_never_cached(path, monkeypatch):
    cached = replace(QUICK, cache=path.with_name("cache"))
    with monkeypatch.context() as patch:
        patch.setattr(sampler, "check", crash)
        report = check([path], cached)
    assert report.exit_status == 3
    assert report.results[0].verdict == "proved"
    assert "broken" in report.results[0].engines["hypothesis"].reason
    assert check([path], cached).exit_status == 0


def test_engines_that_contradict_each_other_are_a_fault(path, monkeypatch):
    monkeypatch.setattr("verify.engines.solver.check", lambda *_: Answer(Verdict.PROVED, rests_on="z3"))
    report = check([path], replace(QUICK, engines=("hypothesis", "z3")), only={"wrong"})
    assert (report.exit_status, report.results[0].verdict) == (3, "unknown")


def test_the_cache_serves_what_has_not_changed_wherever_it_has_moved(path, monkeypatch):
    cached = replace(QUICK, cache=path.with_name("cache"))
    check([path], cached)
    path.write_text("# moved down\n" + CLAIMS)
    plain = check([path], QUICK)
    monkeypatch.setattr(sampler, "check", crash)
    assert check([path], cached) == plain
    path.write_text(CLAIMS.replace("x^2 >= 0", "x^2 >= 1"))
    assert [fault.line for fault in check([path], cached).faults] == [7]
    assert len(check([path], replace(cached, seed=1)).faults) == 5


def test_a_damaged_cache_changes_no_verdict(path):
    cached = replace(QUICK, cache=path.with_name("cache"))
    expected = check([path], cached)
    edited, cut, swapped = sorted(cached.cache.glob("*.json"), key=lambda entry: entry.stat().st_size)
    swapped.write_bytes(edited.read_bytes())
    edited.write_text(edited.read_text().replace("proved", "tested").replace("refuted", "proved"))
    cut.write_bytes(cut.read_bytes()[:100])
    assert check([path], cached) == expected


def test_a_cache_that_cannot_be_written_is_passed_over(path):
    assert check([path], replace(QUICK, cache=path / "below-a-file")).exit_status == 0
