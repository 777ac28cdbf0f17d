"""Each rule of logic, arithmetic and matrices against exact evaluation, and the steps that each must refuse."""

from contextlib import suppress
from itertools import product
from pathlib import Path
from random import Random

import pytest

from tests.support import term
from verify.algebra.sampling.drawing import Sampler
from verify.algebra.sampling.search import quick_search
from verify.kernel.build import FALSE, TRUE, make, substitute, var
from verify.kernel.evaluate import Point
from verify.kernel.forms import inner
from verify.kernel.obligation import Obligation
from verify.kernel.proof import logic, theorem
from verify.kernel.proof.normal import Algebra
from verify.kernel.proof.theorem import RULES, ProofError
from verify.kernel.terms import INT, REAL, ShapeError
from verify.kernel.values import Truth, UndecidedError

LET = """m, n: dim; i, j: int; x, y, z: real; u, v: vector(n); w: vector(m); A, B: matrix(n, n); C: matrix(m, m);
    X, Y: matrix(m, n); Z: matrix(n, m); M: matrix(3, 3); o: vector(2); U: random; R: random vector(n)"""
MODULES = tuple(f"verify.kernel.proof.{name}" for name in ("logic", "arithmetic", "matrices"))
OURS = {name: rule for name, rule in RULES.items() if rule.conclude.__module__ in MODULES}
SIZES = [(1, 1), (1, 2), (2, 1), (2, 2), (3, 2), (2, 3)]


def read(text):
    special = {"inf": make("inf"), "false": FALSE, "true": TRUE}
    if text.startswith("stack "):
        blocks = [read(part) for part in text.split()[1:]]
        return make("block", *blocks, data=(len(blocks), 1))
    return special.get(text) or term(text, LET)


def terms(texts):
    return [read(text.strip()) for text in texts.split(";") if text.strip()]


def apply(name, premises, given):
    return RULES[name](*(RULES["assume"](premise) for premise in terms(premises)), *terms(given))


# The terms of each instance. A formula that opens with a condition is also sampled where that holds.
INSTANCES = {
    "uniqueness": ["exists! u, X u = w", "exists! x, y x = z"],
    "termwise": ["sum(abs(i), i = 1..n); i", "sum(abs(i), i = -1..n); i", "prod(u[i], i = 1..n); v[i]"],
    "evaluation": ["sqrt(2) < 3/2", "exists x, 2 x = 1", "integral(1 / sqrt(abs(x)), x = -1..1) = 4"],
    "trichotomy": ["x; y", "x; x"],
    "product_sign": ["x; y", "x; -x", "x; 0"],
    "square_sign": ["x", "u", "X"],
    "square_zero": ["x", "u'", "X"],
    "reciprocal": ["x"],
    "size_sign": ["n"],
    "discreteness": ["i; j", "n; rank(X)"],
    "absolute_value": ["x"],
    "square_root": ["x^2", "x"],
    "rounding": [
        "x ~= 0.5",
        "x / 20 ~= 0.1",
        "x + 1/20 ~= 1.0",
        "x - 1/20 ~= 1.0",
        "x + 3/50 ~= 1.0",
        "x - 3/50 ~= 1.0",
    ],
    "definition": [
        f"{name}({a})"
        for name in ("symmetric", "orthogonal", "psd", "pd", "invertible")
        for a in ("o o'", "x", "A", "I(2)", "[[x, y], [z, 1]]", "[[x, y], [y, z]]")
    ],
    "extensionality": ["X", "u", "u'"],
    "inverse": ["A", "x"],
    "penrose": ["X", "u", "x", "u w'"],
    "rank_trace": ["X", "u w'", "x"],
    "norm_square": ["X", "x", "u"],
    "psd_root": ["x"],
    "det_product": ["A; B", "x; y"],
    "det_scalar": ["x; n", "x; n + m"],
    "det_identity": ["n"],
    "det_triangular": ["C; X; A", "x; u'; A"],
    "det_cofactors": ["M", "kron(M, o o') + I", "o o' + I"],
    "entries": ["M", "o", "o'", "[[1, 2, x], [3, y, 4]]"],
    "bands": ["stack u w", "stack X x*u' A"],
    "unit_vectors": ["n; i; j", "n; i; i", "n; 1; n", "n; n + 1; 1", "n; 1; 0", "n; 0; 1", "n; 1; n + 1"],
    "matrix_power": ["A; i; j", "A; 0; n", "A; -1; 1", "A; 1; -1"],
    "linearity": ["vec(X); X; x; Y; Z'", "kron(A, X); X; x; X; Y", "kron(u, X); u; x; u; v", "diag(u); u; x; u; v"],
    "kron_product": ["X; A; Z; u", "u; X; w'; Z"],
    "kron_blocks": [
        "X; A",
        "A; C",
        "A; X",
        "u; w'",
        "w'; u",
        "u; w",
        "u'; u'",
        "A; u'",
        "x; X",
        "X; x",
        "I(n); I(m)",
        "I(n); A",
        "u; kron(X, w')",
    ],
    "kron_det": ["A; m"],
    "vec_product": ["X; A; Z", "u; x; w'"],
    "vec_entries": ["X; Y", "u; v", "u'; v'"],
    "diagonal": ["u; v"],
    "membership": ["u in null(X)", "w in range(X)", "u in perp(null(X))", "w in perp(range(X))", "u in 0"],
    "inclusion": ["null(X) <= null(A)", "range(Z) <= range(A)", "null(X) = null(Y)", "null(X) = null(X A)"],
    "derivative": [
        "diff(x^3 / y, x)",
        "diff(inv(A + x B), x)",
        "diff(sqrt(x), x)",
        "grad(norm(w - X u)^2, u); v",
        "grad(norm(w - X u)^2, u); u",
        "grad(tr(X'X A), X); Y",
        "hessian((u'A u)^2, u); v; A v",
    ],
}


def truths(statement, rng):
    """Its value in some cases at each of the sizes. Where a case leaves it undefined, that is an error."""
    names = list(statement.free)
    conditions = [[], [statement.args[0]]] if statement.op in ("implies", "iff") else [[]]
    for given, (m, n) in product(conditions, SIZES):
        sampler = Sampler(names, given)
        for _ in range(4):
            if case := sampler.draw(rng, {size: m if size.data == "m" else n for size in sampler.sizes}):
                with suppress(UndecidedError):
                    yield Point(case.values, case.outcomes).value(statement)


def test_every_axiom_has_instances():
    assert set(INSTANCES) == {name for name, rule in OURS.items() if rule.is_axiom}


@pytest.mark.parametrize("name", INSTANCES)
def test_an_axiom_is_defined_and_true(name):
    for given in INSTANCES[name]:
        found = list(truths(apply(name, "", given).statement, Random(0)))
        assert found, given
        assert min(found) >= Truth.LIKELY, given


def test_the_root_of_a_psd_matrix_is_the_one_that_evaluation_can_check():
    """Evaluation cannot search for a matrix, so it is given the root."""
    condition, (root, claim) = (
        part.args if part.op == "exists" else part for part in apply("psd_root", "", "A").statement.args
    )
    assert condition is read("psd(A)")
    at_the_root = substitute(claim, {root: read("X'X"), read("A"): read("(X'X)^2")})
    at_another = substitute(claim, {root: read("-I(n)"), read("A"): read("I(n)")})
    assert set(truths(at_the_root, Random(0))) == {Truth.TRUE}
    assert set(truths(at_another, Random(0))) == {Truth.FALSE}


def test_no_axiom_can_be_made_false_by_terms_that_it_was_not_meant_for():
    pool = terms("""x; -1; 0; 2; 1/2; i; n; m; u; u'; w; A; X; Z; M; o; I(n); kron(A, X); vec(X); diag(u); null(X);
        x <= y; u = v; psd(A); u in range(Z); null(X) <= range(Z); x ~= 0.5; sum(x i, i = 1..n);
        grad(u'A u, u); U; R""")
    rng, tried = Random(0), 0
    for rule in (rule for rule in OURS.values() if rule.is_axiom):
        counts = [count for count in range(1, 6) if rule.takes(count)]
        accepted = {}
        for _ in range(400):
            with suppress(ProofError):
                accepted[rule(*rng.choices(pool, k=rng.choice(counts))).statement] = None
        for statement in list(accepted)[:6]:
            always = make("surely", statement) if statement.varies else statement
            assert quick_search(Obligation(always), 0, budget=300).refuted is None, statement
            tried += 1
    assert tried > 120


# The rule, its premises and its terms, then what it concludes.
STEPS = [
    ("assume", "", "x > 0", "x > 0"),
    ("discharge", "x > 0", "x > 0", "x > 0 -> x > 0"),
    ("tautology", "x > 0 -> y > 0; not 0 < 2 y", "x <= 0", "x <= 0"),
    ("tautology", "(A^24)^24 = B", "(A^24)^24 = B", "(A^24)^24 = B"),
    ("tautology", "null(X + Y) <= null(A)", "null(Y + X) <= null(A)", "null(Y + X) <= null(A)"),
    ("tautology", "", "x < x + 1 and x != x + 1 and x + 1 != x", "x < x + 1 and x != x + 1 and x + 1 != x"),
    ("tautology", "forall u, u'A u = x", "forall v, x = v'A'v", "forall v, x = v'A'v"),
    ("specialize", "forall u, X u = 0", "A v", "X (A v) = 0"),
    ("specialize", "forall i, i^2 >= i", "n - 3", "(n - 3)^2 >= n - 3"),
    ("specialize", "forall n, n >= 1", "m", "m >= 1"),
    ("witness", "X (A v) = w", "exists u, X u = w; A v", "exists u, X u = w"),
    ("congruence", "x = y; u = A v", "exp(z) v; z; v", "exp(x) u = exp(y) (A v)"),
    ("congruence", "i = j", "u[i] > 0; i", None),
    ("congruence", "A = B'", "psd(A); A", "psd(A) <-> psd(B')"),
    ("algebra", "", "(A + B)' u = A'u + B'u", "(A + B)' u = A'u + B'u"),
    ("algebra", "X u = w", "u'X'X u = w'X u; w'X u; w", "u'X'X u = w'X u"),
    ("algebra", "A B = I", "tr(B A) = n; tr(A); A", "tr(B A) = n"),
    ("algebra", "x != y", "(x^2 - y^2) / (x - y) = x + y", "(x^2 - y^2) / (x - y) = x + y"),
    ("inequality", "x < y; y <= z", "2 x < 2 z; 2; 2", "2 x < 2 z"),
    ("inequality", "x = y", "y <= x; -1", "y <= x"),
    ("inequality", "x <= y", "x < y + 1/9; 1", "x < y + 1/9"),
]


@pytest.mark.parametrize(("name", "premises", "given", "conclusion"), STEPS)
def test_an_inference_keeps_truth(name, premises, given, conclusion):
    step = apply(name, premises, given)
    assert conclusion is None or step.statement is read(conclusion)
    kept = [] if name == "discharge" else terms(given if name == "assume" else premises)
    assert list(step.hypotheses) == kept
    search = quick_search(Obligation(step.statement, step.hypotheses), 0, budget=2_000)
    assert search.refuted is None


def test_generalize_and_choose_keep_their_names_out_of_what_remains():
    assume, generalize, choose, witness = (RULES[name] for name in ("assume", "generalize", "choose", "witness"))
    assert generalize(RULES["square_sign"](read("u")), read("u")).statement is read("forall u, 0 <= u'u")
    some, other = assume(read("exists x, x > y")), read("exists x, y < x")
    use = witness(assume(read("z > y")), other, read("z"))
    chosen = choose(some, use, read("z"))
    assert (chosen.statement, chosen.hypotheses) == (other, (some.statement,))
    tied = RULES["tautology"](use, assume(read("z < 0")), other)
    clash = witness(assume(read("y > y")), other, read("y"))
    for premises, name in [
        ((some, assume(read("z > y"))), "z"),
        ((some, tied), "z"),
        ((some, RULES["tautology"](clash, TRUE)), "y"),
        ((some, use), "i"),
        ((some, use), "2 z"),
        ((some,), "z"),
    ]:
        with pytest.raises(ProofError):
            choose(*premises, read(name))


REFUSED = [
    ("assume", "x > 0", "y > 0"),
    ("assume", "", "x + y"),
    ("discharge", "x > 0; y > 0", "x > 0"),
    ("tautology", "x > 0 -> y > 0; y > 0", "x > 0"),
    ("tautology", "x >= 0", "x <= 0"),
    ("tautology", "x >= 0", "x > 0"),
    ("tautology", "", "x / x = 1"),
    ("tautology", "", "inv(A) A = I"),
    ("tautology", "forall x, exists y, x < y", "exists y, forall x, x < y"),
    ("tautology", "forall x, x + y > 0", "forall y, y + y > 0"),
    ("tautology", "null(X) <= null(Y)", "null(Y) <= null(X)"),
    ("generalize", "x > 0", "x"),
    ("generalize", "A = B", "n"),
    ("specialize", "exists x, x > 0", "0"),
    ("specialize", "forall i, i^2 >= i", "1/2"),
    ("specialize", "forall n, n >= 1", "0"),
    ("specialize", "forall n, n >= 1", "m - 1"),
    ("specialize", "forall u, X u = 0", "w"),
    ("specialize", "forall x, x < x + 1", "inf"),
    ("specialize", "forall x, x < x + 1", "x > 0"),
    ("specialize", "forall x, E(x U) = x E(U)", "U"),
    ("specialize", "forall U, Var(U) >= 0", "1 / U"),
    ("witness", "1 > 0", "exists x, x > 1; 1"),
    ("witness", "2 (1/2) = 1", "exists i, 2 i = 1; 1/2"),
    ("congruence", "x <= y", "exp(z); z"),
    ("congruence", "x = y", "exp(z); z; x"),
    ("congruence", "x = y; x = z", "exp(z); z; z"),
    ("congruence", "x = y", "u[i]; i"),
    ("congruence", "x = y", "exp(z); 2 z"),
    ("congruence", "m = n", "ones(n)'ones(n); n"),
    ("termwise", "", "sum(i, i = 1..n); u"),
    ("congruence", "x = y; m = n", "z + n; z; n"),
    ("specialize", "forall u, x > 0", "w"),
    ("specialize", "forall x, y > 0", "x > 0"),
    ("termwise", "", "x + y; x"),
    ("evaluation", "", "1 = 2 -> x = y"),
    ("evaluation", "", "exists y, y = integral(1 / sqrt(abs(x)), x = -1..1)"),
    ("evaluation", "", "1 = 2"),
    ("evaluation", "", "x = x"),
    ("evaluation", "", "1/0 = 1/0"),
    ("evaluation", "", "sin(1)^2 + cos(1)^2 = 1"),
    ("algebra", "", "A B = B A"),
    ("algebra", "", "tr(A B A' B) = tr(A A' B B)"),
    ("algebra", "", "u'A v = v'A u"),
    ("algebra", "", "u v' = v u'"),
    ("algebra", "", "tr(I(n)) = 1"),
    ("algebra", "", "I(n)[2, 2] = 1"),
    ("algebra", "", "sum(kron(u, i), i = 1..n) = ones(n)"),
    ("algebra", "", "x / x = 1"),
    ("algebra", "", "sqrt(x)^2 = x"),
    ("algebra", "", "inv(A)' = inv(A)"),
    ("algebra", "", "x <= x"),
    ("algebra", "y != 0", "x / x = 1"),
    ("algebra", "x >= 0", "x / x = 1"),
    ("algebra", "x != 0", "(x + 1) / (x + 1) = 1"),
    ("algebra", "u != 0", "x = x"),
    ("algebra", "i != 0", "sum(i / i, i = -n..n) = sum(1, i = -n..n)"),
    ("algebra", "A B = I", "B A = I; A; A"),
    ("inequality", "x <= y", "y <= x; -1"),
    ("inequality", "x < y", "0 < 0; 0"),
    ("inequality", "x <= y", "x < y; 1"),
    ("inequality", "x <= y", "x + 1 <= y; 1"),
    ("inequality", "x <= y", "z x <= z y; z"),
    ("inequality", "x <= y", "x <= y"),
    ("inequality", "x <= y; x = y", "x <= y; 1; z - z"),
    ("inequality", "x != y", "x <= y; 1"),
    ("inequality", "", "0 <= x"),
    ("square_sign", "x > 0", "x"),
    ("trichotomy", "", "null(X); null(Y)"),
    ("size_sign", "", "i"),
    ("discreteness", "", "x; i"),
    ("discreteness", "", "i; x"),
    ("rounding", "", "o ~= [0.5, 0.5]"),
    ("rounding", "", f"x ~= 0.{'1' * 1001}"),
    ("det_product", "", "x; A"),
    ("det_product", "", "X; Z"),
    ("det_scalar", "", "A; n"),
    ("det_cofactors", "", "A"),
    ("det_cofactors", "", "x"),
    ("det_cofactors", "", "I(7)"),
    ("entries", "", "u"),
    ("entries", "", "u'"),
    ("entries", "", "I(21)"),
    ("matrix_power", "", "x; 2; 1/2"),
    ("matrix_power", "", "x; 1/2; 2"),
    ("linearity", "", "kron(A, A); A; x; A; B"),
    ("linearity", "", "vec(A A); A; x; A; B"),
    ("linearity", "", "vec(A); A; B; A; B"),
    ("linearity", "", "vec(inv(A)); A; x; A; B"),
    ("linearity", "", "vec(U); U; x; U; U"),
    ("kron_product", "", "x; A; A; x"),
    ("kron_product", "", "x; y; A; z"),
    ("kron_product", "", "x; y; z; A"),
    ("vec_product", "", "x; u; y"),
    ("inclusion", "", "x = y"),
    ("derivative", "", "diff(x^2, x); 1"),
    ("derivative", "", "hessian(y, x); u; v"),
    ("derivative", "", "hessian(y, x); 1; u'"),
    ("linearity", "", "kron(A, x); A; B; A; B"),
    ("vec_entries", "", "u; w"),
    ("vec_product", "", "x; X; y"),
    ("inclusion", "", "x <= y"),
    ("derivative", "", "grad(u'u, u)"),
    ("derivative", "", "grad(u'u, u); x"),
    ("derivative", "", "grad(u'u, u); R"),
    ("derivative", "", "diff(rank(x A), x)"),
]


@pytest.mark.parametrize(("name", "premises", "given"), REFUSED)
def test_a_wrong_step_is_refused(name, premises, given):
    assumed, written = map(RULES["assume"], terms(premises)), terms(given)
    with pytest.raises(ProofError):
        RULES[name](*assumed, *written)


def test_a_rule_that_is_not_about_values_takes_any_name_or_limit():
    x = read("x")
    assert RULES["termwise"](read("diff(x^2, x)"), x).statement.args[1] is read("diff(x^2, x) = diff(x, x)")
    assert apply("specialize", "forall U, Var(U) >= 0", "2 R[1]").statement is read("Var(2 R[1]) >= 0")


def test_only_a_column_of_blocks_has_bands():
    with pytest.raises(ProofError, match="single column"):
        apply("bands", "", "[[x, y], [y, z]]")


def test_an_inner_product_is_of_one_shape():
    with pytest.raises(ShapeError):
        inner(read("x"), read("A"))


def test_a_tautology_is_given_up_after_so_many_cases(monkeypatch):
    goal = read("(x > 0 <-> (y > 0 <-> z > 0)) <-> (z > 0 <-> (y > 0 <-> x > 0))")
    assert RULES["tautology"](goal).statement is goal
    monkeypatch.setattr(logic, "MAX_CASES", 4)
    with pytest.raises(ProofError, match="too many cases"):
        RULES["tautology"](goal)


def test_a_rule_is_declared_once_and_with_its_reason(monkeypatch):
    def truth():
        """It is true."""
        return TRUE

    monkeypatch.setattr(theorem, "RULES", {})
    assert [theorem.axiom("")(conclude).soundness for conclude in (truth, lambda: TRUE)] == ["It is true.", ""]
    with pytest.raises(ValueError, match="twice"):
        theorem.axiom("")(truth)


def test_a_random_divisor_is_never_cancelled():
    u, one = read("U"), read("1")
    known = RULES["assume"](make("ne", u, read("0")))
    with pytest.raises(ProofError):
        RULES["algebra"](known, make("eq", make("E", make("exp", make("div", u, u))), make("exp", one)))


def test_the_limit_of_a_sum_is_not_captured_by_its_index():
    i = var("i", INT)
    with pytest.raises(ProofError):
        RULES["termwise"](make("sum", i, i, read("1"), i), read("0"))


def test_infinity_cannot_be_passed_off_as_a_value():
    """Otherwise what holds of every finite limit would hold of `inf`, once the sum was written out."""
    i, x, one, inf = terms("i; x; 1; inf")
    finite = RULES["assume"](read("forall y, integral(1, x = 0..y) = y"))
    for hidden in (make("sum", i, inf, one, one), make("integral", x, one, one, make("add", inf, one))):
        with pytest.raises(ProofError):
            RULES["specialize"](finite, hidden)
        assert Algebra().canonical(make("integral", x, one, one, hidden)).args[3] is hidden
    improper = read("integral(exp(-x^2), x = -inf..inf)")
    assert RULES["specialize"](finite, improper).statement.args[1] is improper


def test_a_random_name_is_unique_only_if_any_other_equals_it_in_every_outcome():
    assert not apply("uniqueness", "", "exists! U, E(U^2) = 0").statement.args[1].varies


def test_tautology_agrees_with_truth_tables():
    rng, atoms = Random(0), [make("lt", read("0"), var(name, REAL)) for name in "abc"]

    def formula(depth):
        if depth == 0 or rng.random() < 0.2:
            return rng.choice([*atoms, *atoms, TRUE, FALSE])
        op = rng.choice(["not", "and", "or", "implies", "iff"])
        return make(op, *(formula(depth - 1) for _ in range(1 if op == "not" else 2)))

    points = [Point(dict(zip("abc", (read(s).data for s in signs), strict=True))) for signs in product("01", repeat=3)]
    outcomes = set()
    for _ in range(400):
        premise, goal = formula(3), formula(3)
        is_valid = all(point.value(make("implies", premise, goal)) is Truth.TRUE for point in points)
        try:
            is_accepted = RULES["tautology"](RULES["assume"](premise), goal).statement is goal
        except ProofError:
            is_accepted = False
        assert is_accepted == is_valid, (premise, goal)
        outcomes.add(is_valid)
    assert outcomes == {True, False}


def test_the_manual_lists_each_rule_with_why_it_is_sound():
    page = (Path(__file__).parents[2] / "docs" / "proofs.md").read_text(encoding="utf-8")
    rows = [line.split(" | ") for line in page.splitlines() if line.startswith("| `") and line.count(" | ") == 2]
    listed = {name.strip("|` "): reason.removesuffix(" |") for name, _, reason in rows}
    assert listed == {name: " ".join(rule.soundness.split()) for name, rule in OURS.items()}
