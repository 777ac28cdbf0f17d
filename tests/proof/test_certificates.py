"""Certificates prove their own claims and no others, in the kernel and on disk."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from benchmarks.fuzz_certificates import fuzz
from tests.support import obligation, term
from verify.certificates import replay, write_certificate
from verify.claims.loader import load
from verify.cli import main
from verify.diagnostics import MAX_TERM_NODES
from verify.engines import prover
from verify.kernel.proof.certificate import check, closure, givens, target, write
from verify.kernel.proof.logic import assume, specialize, tautology
from verify.kernel.proof.theorem import ProofError
from verify.kernel.verdicts import Verdict

LET = "n: dim; A, B: matrix(n, n); x, y: real"
GUARDED = obligation("x / x = 1", LET, "x > 0")


def test_a_certificate_survives_json_and_says_what_it_shows():
    for claim, shows in [
        (GUARDED, "holds"),
        (obligation("x / x = 1", LET), "holds-where-defined"),
        (obligation("[x, 1/3] ~= [1.5, 0.3]", LET, "x^2 < 0"), "vacuous"),
        (obligation("[x, 1/3]' * [0, 1] ~= 0.3", LET), "holds"),
    ]:
        assert check(claim, json.loads(json.dumps(prover.check(claim, 0).certificate))).shows == shows


@pytest.mark.parametrize("other", [obligation("x / x = 1", LET), obligation("y / y = 1", LET, "x > 0")])
def test_a_certificate_for_another_claim_is_refused(other):
    with pytest.raises(ProofError):
        check(other, prover.check(GUARDED, 0).certificate)


def test_a_proof_for_where_it_is_defined_cannot_be_passed_off_as_more():
    claim = obligation("inv(A) = inv(A)", LET)
    with pytest.raises(ProofError):
        check(claim, prover.check(claim, 0).certificate | {"shows": "holds"})


def test_a_proof_may_not_assume_its_claim():
    with pytest.raises(ProofError, match="assumes"):
        check(GUARDED, write(assume(target(GUARDED, "holds")), "holds"))


def test_an_assumption_comes_with_its_definedness():
    assert givens(obligation("x != 0", LET, "y / x = 1")) == [term("x != 0 and y / x = 1", LET)]


def test_a_lemma_counts_only_if_it_is_offered_and_its_assumptions_are_defined():
    lemma = obligation("x != 0", LET, "1 / x = 1 / x")
    claim = replace(obligation("y != 0", LET), lemmas=(("lemma", lemma),))
    instance = specialize(assume(closure(lemma)), term("y", LET))
    with pytest.raises(ProofError):
        tautology(instance, claim.goal)
    claim = replace(claim, assumptions=(term("y != 0", LET),))
    written = write(tautology(instance, assume(claim.goal), target(claim, "holds")), "holds")
    assert check(claim, written).lemmas == ("lemma",)
    with pytest.raises(ProofError):
        check(replace(claim, lemmas=()), written)


def doubling(op, times, first=("num", [], "2")):
    return [list(first), *([op, [k, k]] for k in range(times))]


ONE, DEEPEST = ["num", [], "1"], MAX_TERM_NODES.bit_length() - 2
MALFORMED = [
    ({"version": 2}, "version"),
    ({"version": True}, "needs int"),
    ({"shows": "all"}, "what it shows"),
    ({"shows": []}, "what it shows"),
    ({"extra": 1}, "not a certificate"),
    ({"steps": []}, "another claim"),
    ({"steps": [["sorry", [], []]]}, "no rule"),
    ({"steps": [["assume", [], []]]}, "0 terms"),
    ({"steps": [["assume", [], [0], 1]]}, "no rule"),
    ({"steps": [["discharge", [0], [0]]]}, "nothing earlier"),
    ({"steps": [["assume", [], [-1]]]}, "nothing earlier"),
    ({"terms": [["num", [], "1/0"]]}, "number is malformed"),
    ({"terms": [["num", [], "1e9"]]}, "number is malformed"),
    ({"terms": [ONE, ["num", [0], "1"]]}, "number is malformed"),
    ({"terms": [["num", [], 1]]}, "needs str"),
    *(({"terms": [["var", [], name]]}, "malformed name") for name in ("bool p", "real x", "int")),
    ({"terms": [["num", [], "0"], ["var", [0, 0], "real x"]]}, "a size"),
    *(({"terms": [ONE, ["block", [0], shape]]}, "literal is malformed") for shape in ([1], [-1, -1], [1, 0])),
    ({"terms": [ONE, ["rounds", [0, 0], 10**9]]}, "digits"),
    ({"terms": [ONE, ["add", [0, 0], 1]]}, "no data"),
    ({"terms": [["entry", []]]}, "cannot be built"),
    ({"terms": [["eval", []]]}, "no operator"),
    ({"terms": [["add"]]}, "no operator"),
    ({"terms": doubling("mul", 60)}, "term is too large"),
    ({"terms": doubling("mul", DEEPEST), "steps": [["penrose", [], [DEEPEST]]]}, "statement is"),
    ({"terms": [ONE, *(["neg", [k]] for k in range(50_000))]}, "."),
]


@pytest.mark.parametrize(("change", "message"), MALFORMED, ids=lambda part: str(part)[:50])
def test_a_malformed_certificate_is_refused(change, message):
    good = write(assume(target(GUARDED, "holds")), "holds")
    with pytest.raises(ProofError, match=message):
        check(GUARDED, good | change)


@pytest.mark.parametrize("junk", [None, 3, "proof", [], {}])
def test_what_is_no_certificate_is_refused(junk):
    with pytest.raises(ProofError):
        check(GUARDED, junk)


def test_damaged_certificates_raise_nothing_else():
    counts = fuzz(300, seed=0, proofs=5)
    assert counts["refused"] > 200
    assert counts["proves the negation"] == 0


CLAIMS = """
let: {n: dim, A: "matrix(n, n)", x: real, y: real}
claims:
  - {id: cubes, claim: "(x + y)^3 - x^3 - y^3 = 3 x y (x + y)"}
  - {id: absurd, assume: "x^2 < 0", claim: x = 1, expect: vacuous}
  - {id: partial, claim: x / x = 1, expect: conditional}
  - {id: wrong, claim: x = y, expect: refuted}
  - id: ../derivation
    steps: ["psd(A'A)", "tr(A'A) >= 0"]
"""


@pytest.fixture
def stored(tmp_path):
    file, folder = tmp_path / "claims.yaml", tmp_path / "proofs"
    file.write_text(CLAIMS)
    main(["check", str(file), "--engine", "prover", "--jobs", "1", "--no-cache", "--certificates", str(folder)])
    return file, folder


def outcomes(file, folder):
    return {result.id: result for result in replay([file], folder).results}


def test_stored_proofs_replay_without_any_engine(stored):
    file, folder = stored
    script = "import sys; from verify.cli import main; print(main(sys.argv[1:]), *sys.modules)"
    command = [sys.executable, "-c", script, "replay", file, "--certificates", folder, "--output", folder / "report"]
    status, *modules = (
        subprocess.run(command, capture_output=True, text=True, check=True).stdout.split("\n")[-2].split()
    )
    assert status == "0"
    assert not [name for name in modules if name.startswith(("sympy", "z3", "hypothesis", "verify.engines"))]
    verdicts = {name: (result.verdict, result.strength) for name, result in outcomes(file, folder).items()}
    assert verdicts == {
        "cubes": (Verdict.PROVED, None),
        "absurd": (Verdict.VACUOUS, None),
        "partial": (Verdict.UNKNOWN, Verdict.PROVED),
        "../derivation": (Verdict.PROVED, None),
    }


def test_an_edited_claim_has_no_proof(stored):
    file, folder = stored
    file.write_text(CLAIMS.replace("= 3 x y", "= 2 x y"))
    assert replay([file], folder).exit_status == 1
    assert "no certificate" in outcomes(file, folder)["cubes"].reason


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda text, _: text.replace('"3"', '"2"'), "edited"),
        (lambda text, _: text.replace('"version":1', '"version":2'), "version"),
        (lambda _, other: other, "another claim"),
        (lambda text, _: text[:-9], "JSON"),
        (lambda *_: "[" * 200_000, "JSON"),
        (lambda *_: "[]", "not a certificate"),
    ],
)
def test_a_spoilt_file_is_refused_and_the_others_still_replay(stored, spoil, reason):
    file, folder = stored
    (path,), (other,) = folder.glob("cubes.*"), folder.glob("absurd.*")
    path.write_text(spoil(path.read_text(), other.read_text()))
    found = outcomes(file, folder)
    assert (found["cubes"].verdict, found["cubes"].passed, found["absurd"].passed) == (Verdict.UNKNOWN, False, True)
    assert reason in found["cubes"].reason


def test_a_missing_folder_or_a_file_in_its_place_is_bad_input(stored):
    file, folder = stored
    assert replay([file], folder / "none").exit_status == 2
    assert (
        main(["check", str(file), "--engine", "prover", "--jobs", "1", "--certificates", str(file), "--no-cache"]) == 2
    )


def test_a_proof_replays_only_if_its_lemmas_do(tmp_path):
    file = tmp_path / "claims.yaml"
    file.write_text(
        "let: {x: real, y: real}\nclaims: [{id: any, claim: x x >= 0}, {id: one, using: any, claim: y y >= 0}]"
    )
    general, special = (claim.statements[0].obligation for claim in load(file).claims)
    instance = specialize(assume(closure(general)), term("y", LET))
    offered = replace(special, lemmas=(("any", general),))
    write_certificate(tmp_path, "one", offered, write(tautology(instance, target(special, "holds")), "holds"))
    assert "rests on `any`" in outcomes(file, tmp_path)["one"].reason
    write_certificate(tmp_path, "any", general, prover.check(general, 0).certificate)
    assert (outcomes(file, tmp_path)["one"].verdict, outcomes(file, tmp_path)["one"].used) == (Verdict.PROVED, ["any"])


def test_a_proof_cannot_be_its_own_lemma(tmp_path):
    file = tmp_path / "claims.yaml"
    file.write_text("claims: [{id: false, claim: 0 = 1}]")
    claim = load(file).claims[0].statements[0].obligation
    circular = write(tautology(assume(closure(claim)), target(claim, "holds")), "holds")
    write_certificate(tmp_path, "false", replace(claim, lemmas=(("false", claim),)), circular)
    assert outcomes(file, tmp_path)["false"].verdict is Verdict.UNKNOWN
