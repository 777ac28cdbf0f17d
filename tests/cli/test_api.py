import subprocess
import sys
from pathlib import Path

import pytest

import verify as api


def test_check_and_audit_take_one_path_or_several():
    report = api.check("claims.yaml", api.Options(jobs=1, engines=("prover",)))
    assert (report.results[0].verdict, len(report.results)) == ("proved", 3)
    report = api.audit([Path("notes.md"), "missing.md"])
    assert [error.file for error in report.errors] == ["missing.md"]
    assert "error[wrong-step]" in api.render(report)


def test_audit_stays_a_function_once_its_subpackage_is_imported():
    script = (
        "from verify.audit.settings import Settings; from verify import *; import verify; print(audit, verify.audit)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).count("<function audit") == 2


def test_one_formula():
    fast = api.Options(jobs=1, fast=True, engines=("hypothesis", "prover"))
    matrices = {"n": "dim", "A, B": "matrix(n, n)"}
    assert api.formula("A B = B A", let=matrices, options=fast).counterexample.keys() >= {"A", "B"}
    assert api.formula("A' = A", let=matrices, assume="symmetric(A)", options=fast).verdict is api.Verdict.PROVED
    assert api.formula(r"$\frac{x^\top x}{5} = 1$", define={"x": [1, 2]}, options=fast).passed
    with pytest.raises(api.InputError, match="`C`"):
        api.formula("A = C", let=matrices)
