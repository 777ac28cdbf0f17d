"""What the prover proves, what it must not, and how it tells a proof."""

import subprocess
import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest

from benchmarks.false_claims import false_claims
from tests.support import obligation
from verify.claims.loader import load
from verify.engines import prover
from verify.engines.prover.lemmas import LEMMAS
from verify.kernel.verdicts import Verdict

LET = """m, n, p: dim; X: matrix(m, p); A, B, P: matrix(n, n); y: vector(m); b, h: vector(p); u, v: vector(n);
    s, t: real; k: int"""
DEFINE = {"f(b)": "norm(y - X b)^2"}
TEXTBOOK = load(Path(__file__).parents[2] / "benchmarks" / "claims" / "matrices.yaml").claims


def claim(text):
    """Assumptions come before `|-`, with `;` between them."""
    given, _, goal = text.rpartition("|-")
    return obligation(goal, LET, [part for part in given.split(";") if part.strip()], DEFINE)


def answer(text, **options):
    return prover.check(claim(text), 0, **options)


@pytest.mark.parametrize("lemma", LEMMAS, ids=lambda lemma: lemma.text)
def test_each_lemma_is_proved_from_earlier_ones(lemma):
    earlier = [other.statement for other in LEMMAS[: LEMMAS.index(lemma)]]
    assert lemma.proof.statement is lemma.statement
    assert set(lemma.proof.hypotheses) <= set(earlier)


@pytest.mark.parametrize(
    "stated", [c.statements[0] for c in TEXTBOOK[::10] if c.note is None], ids=lambda stated: stated.id
)
def test_a_sample_of_textbook_claims_is_proved(stated):
    found = prover.check(stated.obligation, 0)
    assert (found.verdict, found.rests_on) == (Verdict.PROVED, "kernel")


@pytest.mark.parametrize(
    "text",
    [
        "inv(A) = inv(A)",
        "s / s = 1",
        "X'X b = X'y |- b = inv(X'X) X'y",
        "t >= 0 |- inv(X'X + t I) (X'X + t I) = I",
        "grad(norm(u), u) = u / norm(u)",
        "u[2] = u[2]",
    ],
)
def test_a_claim_that_may_be_undefined_is_proved_only_where_it_is_defined(text):
    found = answer(text)
    assert (found.verdict, found.strength) == (Verdict.UNKNOWN, Verdict.PROVED)
    assert "wherever it is defined" in found.reason


@pytest.mark.parametrize(
    "given",
    [
        "A B - B A = I",
        "m < p; rank(X) = p",
        "inv(A) A = 0",
        "norm(u) < 0",
        "pd(A); psd(-A)",
        "1 = 2",
        "invertible(A); A A = 0",
        "s^2 + t^2 = 0; s t = 1",
        "n > 1; n < 2",
        "norm(A + B) > norm(A) + norm(B)",
        "forall k, k < 1 or k > n or u[k] >= 0",
    ],
)
def test_impossible_assumptions_are_vacuous(given):
    assert answer(f"{given} |- s = 5").verdict is Verdict.VACUOUS


@pytest.mark.parametrize(
    "text",
    [
        "forall v, v'A v >= 0 |- psd(A)",
        "u v' = v u'",
        "tr(A) = det(A)",
        "pinv(X) X = I |- X pinv(X) = I",
        "pinv(A) A = I",
        "exists t, forall s, s + t = 0",
        "psd(A); psd(B) |- psd(A B)",
        "sqrt(s^2) = s",
        "rank(A B) = rank(B A)",
        "X'X b = X'y; X'X h = X'y |- b = h",
        "P P = P |- symmetric(P)",
    ],
)
def test_a_trap_is_not_proved(text):
    found = answer(text, steps=15_000, is_guided=False)
    assert (found.verdict, found.strength, found.certificate) == (Verdict.UNKNOWN, None, None)


def test_sampled_cases_are_not_asked_about_every_matrix():
    """Eliminating so many unknowns would not end."""
    assert answer("n >= 2 |- exists A, exists B, A B != B A", steps=20_000).verdict is Verdict.UNKNOWN


def test_no_mutated_claim_that_evaluation_refutes_is_proved():
    for false in islice(false_claims(seed=1), 30):
        assert not false.is_wrongly(prover.check(false.obligation, 0, steps=5_000, is_guided=False)), false


@pytest.mark.parametrize(
    "text",
    [
        "psd(P) |- det(I + P) >= 1",
        "det(I(p) + X'X) >= 1",
    ],
)
def test_a_lemma_is_used_at_other_names_and_sizes(text):
    lemma = claim("psd(A) |- det(I + A) >= 1")
    assert answer(text, steps=20_000).used == ()
    found = prover.check(replace(claim(text), lemmas=(("growth", lemma),)), 0)
    assert found.verdict is Verdict.PROVED
    assert found.used == ("growth",)
    assert "by the lemma growth" in " ".join(found.explanation)


def test_a_lemma_does_not_apply_where_its_assumptions_fail():
    lemmas = (("growth", claim("psd(A) |- det(I + A) >= 1")),)
    found = prover.check(replace(claim("det(I + B) >= 1"), lemmas=lemmas), 0, steps=20_000, is_guided=False)
    assert found.verdict is Verdict.UNKNOWN


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("exists b, X'X b = X'y", "Take `b = pinv(X) y`."),
        ("X'X b = X'y |- forall h, f(b + h) >= f(b)", "- norm(y - X b)^2 = norm(X h)^2`"),
        ("null(X'X) = null(X)", "Suppose `v in null(X'X)`."),
        ("(exists! b, forall h, f(b) <= f(h)) <-> rank(X) = p", "as the slope at a minimum is 0"),
        ("A B - B A = I |- s = 5", "no case meets the assumptions"),
        ("14/3 ~= 4.667", "by exact computation"),
    ],
)
def test_an_explanation_gives_the_step_that_does_the_work(text, sentence):
    explanation = answer(text).explanation
    assert any(sentence in line for line in explanation), explanation
    assert all(line.count("`") % 2 == 0 and line.endswith(".") and "#" not in line for line in explanation)


def test_the_proof_does_not_depend_on_hashing_or_on_earlier_work():
    text = "rank(X) = p |- psd(I - X inv(X'X) X')"
    script = f"from tests.engines.test_prover import answer; print(answer({text!r}).certificate)"
    root, environment = Path(__file__).parents[2], {"PYTHONHASHSEED": "7"}
    other = subprocess.run([sys.executable, "-c", script], cwd=root, env=environment, capture_output=True, text=True)
    assert other.stdout.strip() == str(answer(text).certificate)
