"""The rules for sums, functions, limits, integrals, series and expectations, against evaluation."""

import random
from contextlib import suppress
from pathlib import Path

import pytest
from flint import arb, fmpq

from tests.support import term
from verify.algebra.sampling.drawing import Sampler
from verify.diagnostics import LimitError
from verify.kernel.build import TRUE, conjuncts, make
from verify.kernel.evaluate import Point
from verify.kernel.proof import functions, integrals, limits, probability, series, sums
from verify.kernel.proof.logic import assume, tautology
from verify.kernel.proof.normal import Algebra
from verify.kernel.proof.theorem import RULES, ProofError
from verify.kernel.values import Truth, UndecidedError, UndefinedError, equal

LET = (
    "n, m: dim; i, j, k, l, o: int; a, b, c, r, s, t, u, h, g: real; x, y, z: vector(n); v: vector(m); "
    "A: matrix(n, n); B, H: matrix(m, n); U, V, W: random; R, T: random vector(n); S: random vector(m)"
)
OURS = {
    rule.name: rule
    for rule in RULES.values()
    if rule.conclude.__module__ in {m.__name__ for m in (sums, functions, limits, integrals, series, probability)}
}
NUMBERS = [fmpq(p, q) for p, q in [(-2, 1), (-1, 1), (-1, 2), (0, 1), (1, 3), (1, 2), (1, 1), (3, 2), (2, 1), (4, 1)]]
GRID = sorted(
    {*NUMBERS, *(fmpq(k, 4) + fmpq(1, 100) for k in range(-9, 17)), fmpq(-1, 100), fmpq(5, 12), fmpq(10), fmpq(-10)}
)
NO_VALUE = (UndefinedError, UndecidedError, LimitError)

SUM, PRODUCT = "sum(a i^2 + 2^i, i = k..l)", "prod(a + i, i = k..l)"
INTEGRAL, SERIES = "integral(t^2 + c, t = a..b)", "sum(i / 2^i, i = k..inf)"
DECAY, BELL = "integral(exp(-t), t = a..inf)", "integral(exp(-(t - 1)^2), t = -inf..inf)"

# For each rule, ways to call it: its terms, parted by `;`.
CALLS = {
    "induction": ["i^2 >= i + a; i; k", "i != l; i; k"],
    "empty_range": [SUM, PRODUCT, "sum(i x, i = k..l)"],
    "split_range": [f"{SUM}; o", f"{PRODUCT}; o"],
    "shift_index": [f"{SUM}; o", f"{PRODUCT}; o", f"{SERIES}; o"],
    "reverse_order": [SUM, PRODUCT],
    "exchange_sums": [f"sum(sum(i 2^j, j = {inner}), i = k..l)" for inner in ("o..3", "k..i", "i..l")],
    "telescoping": ["sum(2 i + 1, i = k..l); i^2", "sum(i, i = k..l); i^2"],
    "sum_sign": ["sum(a + i, i = k..l)"],
    "single_term": ["sum(i (i - a), i = k..l); o"],
    "sum_inside": [f"{whole}; H; sum(i^2 B, i = k..l)" for whole in ("v'H x", "tr(H'B)", "H[1, 1]", "H A")],
    "diagonal_sum": ["x"],
    "entrywise": ["a x", "a B", "B - B[1, 1] ones(m) ones(n)'", "[[0, 0], [0, a]]", "[[0, 0, a]]", "[0, a]"],
    "product_of_factors": [f"prod({body}, i = k..l)" for body in ("a", "exp(a i)", "(a + i) i", "i / (i^2 + 1)")],
    "product_signs": [PRODUCT],
    "discriminant": ["a; b; c"],
    "exp_sum": ["a; b"],
    "exp_power": ["a; b"],
    "exp_inverse": ["a"],
    "log_product": ["a; b"],
    "real_power": ["a; b"],
    "power_sum": ["a; b; c", "a; k; c", "a; k; l"],
    "power_product": ["a; b; c", "a; b; k"],
    "power_power": ["a; b; c", "a; k; l"],
    "root_laws": ["a; b"],
    "power_sign": ["a; b", "a; k"],
    "function_definition": [*(f"{f}(a)" for f in "sinh cosh tanh tan sqrt arccos factorial".split()), "beta(a, b)"],
    "function_range": [f"{f}(a)" for f in "exp sin cos erf arctan arcsin gamma".split()],
    "increasing": [f"{f}(a); b" for f in "exp log sqrt arctan erf".split()],
    "angle_sum": ["a; b"],
    "unit_circle": ["a"],
    "reflection": [f"{f}(a)" for f in "sin cos erf arctan arcsin".split()],
    "half_turns": ["k"],
    "known_value": list(functions.KNOWN_VALUES),
    "inverse_angle": ["arcsin(a)", "arctan(a)"],
    "gamma_step": ["a"],
    "binomial_definition": ["a; k", "l; k"],
    "whole_number": ["k l"],
    "continuity": ["s; sqrt(s + a) / (s + b)", "s; (s + a)^(s + b)", "s; log(a + s) arcsin(b / (1 + s))"],
    "nearby": ["tends(s, abs(s - a), b); a - s; c"],
    "vanishing": ["s; a; b; c; k"],
    "bounded_factor": ["tends(s, s + a, b); sin(1 / s)"],
    "saturation": ["s; arctan(a / s + b); c", "s; erf(a / s); a"],
    "mean_value": ["t^2 - t; t; a; b", "1 / t + 4 t; t; a; b", "sqrt(t); t; a; b"],
    "same_body": ["integral(abs(t), t = a..b); t", "sum(abs(i) / 2^i, i = k..inf); i / 2^i"],
    "linear_body": [f"{INTEGRAL}; r; t^3", f"{SERIES}; r; 3^-i", f"{DECAY}; r; exp(b t)"],
    "zero_body": [INTEGRAL, SERIES, DECAY],
    "body_sign": [INTEGRAL, SERIES, "integral(t exp(-t), t = a..inf)", "integral(exp(t), t = -inf..a)"],
    "split_integral": [f"{INTEGRAL}; r", f"{DECAY}; r", f"{BELL}; r"],
    "swap_limits": [INTEGRAL, DECAY],
    "antiderivative": [
        f"{INTEGRAL}; t^3 / 3 + c t; s; a^3 / 3 + c a; b^3 / 3 + c b",
        "integral(1 / t^2, t = a..b); -1 / t; s; -1 / a; -1 / b",
        "integral(t, t = a..b); t^2 c; s; a^2 c; b^2 c",
        "integral(1 / (1 + t^2), t = -inf..inf); arctan(t); s; -pi / 2; b pi",
        "integral(1 / sqrt(t), t = 0..a); 2 sqrt(t); s; 0; 2 sqrt(a)",
        "integral(1 / sqrt(t), t = a..0); 2 sqrt(t); s; 2 sqrt(a); 0",
        "integral(exp(-sqrt(t)) / sqrt(t), t = 0..inf); -2 exp(-sqrt(t)); s; a; 0",
    ],
    "proper_integral": ["integral(1 / t, t = a..b)"],
    "linear_substitution": [f"{whole}; r; {scale}" for whole in (INTEGRAL, DECAY, BELL) for scale in ("u", "-1")],
    "exp_substitution": ["integral(exp(-log(t)^2), t = 0..inf)"],
    "gamma_integral": ["t; a; b; c"],
    "gaussian_integral": ["t; k; a"],
    "beta_integral": ["t; a; b"],
    "beta_prime_integral": ["t; a; b; c; r"],
    "later_start": [f"{SERIES}; l"],
    "telescoping_series": [
        f"sum(1 / (i (i + 1)), i = n..inf); {rest}" for rest in ("1 - 1 / t; t; s; b", "c / t; t; s; 0")
    ],
    "exponential_series": ["i; k; a"],
    "geometric_series": ["i; k; a; n", "i; k; a; b^2 + 1/2"],
    "power_series": ["i; a"],
    "binomial_sum": ["i; k; a; b; l"],
    "this_outcome": ["E(U) >= a"],
    "same_expectation": ["abs(U); U"],
    "expected_sum": ["sum(U^2 i + V, i = k..l)"],
    "expectation_sign": ["U + a"],
    "dominated": ["U; U^2 + 1"],
    "independent_functions": ["independent(U, V, W); h g; sin(u); h; g; u"],
    "independent_product": ["U; V", "R; S'"],
    "sample_pair": ["R; k; l"],
    "sample_law": ["R; k; h^3; h"],
    "sample_moments": ["R"],
}
# These also speak of the value that proofs give to 1 / 0, which evaluation leaves undefined.
TOTAL = {"root_laws", "binomial_sum"}

REFUSED = {
    "induction": ["a >= 0; a; 0", "i >= 0; i; i", "i >= 0; i; a", "n >= 0; n; 0"],
    "shift_index": [f"{SUM}; i", f"{SUM}; a", f"{INTEGRAL}; 1"],
    "exchange_sums": [f"sum(sum(i j, j = {inner}), i = k..l)" for inner in ("1..i", "i..i", "k..i + 1")]
    + ["sum(sum(i, j = 1..2), i = 1..j)"],
    "single_term": [f"{SUM}; i", f"{SUM}; a"],
    "sum_inside": [f"{whole}; h; sum(i, i = k..l)" for whole in ("h h", "h + 1", "exp(h)", "i h", "1")]
    + ["x[j]; j; sum(i, i = k..l)"],
    "product_of_factors": [PRODUCT],
    "half_turns": ["a"],
    "known_value": ["sin(1)"],
    "binomial_definition": ["a; b"],
    "whole_number": ["a"],
    "increasing": ["cos(a); b"],
    "continuity": ["s; rank(s)", "s; s U", "k; k", "s; h; h", "s; s; s", "s; sqrt(s) rank(s) + a"],
    "nearby": ["tends(s, s, 0); s; s"],
    "vanishing": ["s; s; 1; 1; 1", "s; 1; s; 1; 1", "s; 1; 1; s; 1", "s; 1; 1; 1; a"],
    "bounded_factor": ["tends(s, s, 0); tan(s)"],
    "mean_value": ["k^2; k; 0; 1", "t; t; t; 1", "t; t; 0; t", "rank(t); t; 0; 1"],
    "linear_body": [f"{INTEGRAL}; t; t", f"{INTEGRAL}; x; t x", "integral(t x, t = 0..1); 1; x"],
    "zero_body": ["integral(t, t = inf..inf)", "integral(t, t = -inf..-inf)"],
    "body_sign": ["integral(t, t = inf..0)", "integral(t, t = 0..-inf)"],
    "split_integral": [f"{INTEGRAL}; t", f"{INTEGRAL}; inf"],
    "antiderivative": [f"{INTEGRAL}; t; a; 0; 0", f"{INTEGRAL}; t s; s; 0; 0"],
    "proper_integral": [DECAY, "integral(t, t = -inf..0)"],
    "linear_substitution": [f"{INTEGRAL}; t; 1", f"{INTEGRAL}; 0; t"],
    "exp_substitution": [DECAY, "integral(t, t = 0..1)"],
    "gamma_integral": ["t; t; 1; 1", "t; 1; t; 1", "t; 1; 1; t", "t; inf; 1; 1"],
    "gaussian_integral": ["t; a; 1", "t; 1; t"],
    "beta_integral": ["t; t; 1", "t; 1; t"],
    "beta_prime_integral": ["t; 1; 1; 1; t"],
    "telescoping_series": [f"{SERIES}; {rest}" for rest in ("i; t; s; 0", "s; t; s; 0", "j; j; s; 0")],
    "exponential_series": ["i; 0; i", "i; a; 1", "i; i; 1", "i; 0; x"],
    "geometric_series": ["i; 0; i; 1", "i; 0; a; i", "i; a; 0; 1"],
    "power_series": ["i; i"],
    "binomial_sum": ["i; 0; A; A'; 2", "i; 0; i; 1; 1", "i; 0; 1; i; 1", "i; a; 1; 1; 1", "i; 0; A; A; 0"],
    "expected_sum": ["sum(U, i = 1..rank(U))", "sum(U, i = rank(U)..1)"],
    "independent_functions": [
        f"independent(U, V); {rest}"
        for rest in ("h; h; h; g", "h U; g; h; g", "h; g; h; h", "h; 1; h", "k; g; k; g", "h; E(W); h; W")
    ],
    "sample_pair": ["R; rank(U); 1", "R; 1; rank(U)"],
    "sample_law": ["R; rank(U); h; h", "R; 1; h U; h", "R; 2; E(U V); U"],
    "sample_moments": ["R / U"],
}


def read(text):
    text = text.strip()
    if text == "inf":
        return make("inf")
    if text.startswith("tends("):
        return make("tends", *map(read, text[len("tends(") : -1].split(",")))
    return term(text, LET)


def call(name, written):
    return RULES[name](*(map(read, written.split(";")) if isinstance(written, str) else [written]))


def values_of(bound):
    return map(fmpq, range(-4, 8)) if bound.type.is_whole else GRID


def holds(formula, point):
    """As evaluation, but a quantifier runs over a grid and a limit is looked at from very near."""
    match formula.op, formula.args:
        case "and", (left, right):
            return holds(left, point) and holds(right, point)
        case "or", (left, right):
            return holds(left, point) or holds(right, point)
        case "implies", (left, right):
            return not holds(left, point) or holds(right, point)
        case "iff", (left, right):
            return holds(left, point) == holds(right, point)
        case "forall", (bound, body) if bound.type.is_whole or body.op != "le":
            return all(holds(body, point.bind(bound, value)) for value in values_of(bound))
        case "tends", (s, body, limit):
            return abs(arb(point.bind(s, fmpq(1, 10**40)).value(body)) - point.value(limit)) < 1e-6
    return point.value(formula) >= Truth.LIKELY


def conclusions(formula, point=None):
    """What a formula asserts: all of it, or those parts whose conditions hold at the point."""
    if formula.op == "and":
        return [*conclusions(formula.args[0], point), *conclusions(formula.args[1], point)]
    if formula.op != "implies":
        return [formula]
    with suppress(*NO_VALUE):
        if point is None or holds(formula.args[0], point):
            return conclusions(formula.args[1], point)
    return []


def points(statement, count):
    """Small values, so that edges are hit; sizes are 1, 2 or 3, and a range may be empty or run backwards."""
    rng, names = random.Random(0), list(statement.free)
    given = [part for part in statement.walk() if part.op in ("independent", "iid")][:1]
    samplers = [Sampler(names, conditions) for conditions in (given, ())]
    for turn in range(count):
        sampler = samplers[turn % 3 == 2]
        if case := sampler.draw(rng, {size: rng.randint(1, 3) for size in sampler.sizes}):
            values = dict(case.values)
            for name in (name for name in names if name.type.is_scalar and not name.varies):
                if name.type.kind == "real":
                    values[name.data] = rng.choice(NUMBERS)
                elif name not in sampler.sizes:
                    values[name.data] = fmpq(rng.randint(1 if name.type.kind == "dim" else -2, 3))
            yield Point(values, case.outcomes)


def test_every_rule_is_tried():
    assert set(OURS) == {*CALLS, "every_outcome"}


def test_the_manual_says_why_each_rule_is_sound():
    page = (Path(__file__).parents[2] / "docs" / "rules-analysis.md").read_text(encoding="utf-8")
    rows = {
        cells[1].strip("` "): cells[3].strip()
        for line in page.splitlines()
        if line.startswith("| `")
        for cells in [line.split("|")]
    }
    assert rows == {name: " ".join(rule.soundness.split()) for name, rule in OURS.items()}


@pytest.mark.parametrize(("name", "written"), [(name, way) for name in CALLS for way in CALLS[name]], ids=str)
def test_what_a_rule_concludes_is_true(name, written):
    statement = call(name, written).statement
    is_costly = any(part.op in ("integral", "series", "forall") or part.varies for part in statement.walk())
    confirmed = set()
    for point in points(statement, 45 if is_costly else 150) if statement.free else [Point({})]:
        for conclusion in conclusions(statement, point):
            with suppress(UndecidedError, LimitError, *[UndefinedError] * (name in TOTAL)):
                assert holds(conclusion, point), (conclusion, point.values)
                confirmed.add(conclusion)
    assert confirmed


@pytest.mark.parametrize(("name", "written"), [(name, way) for name in REFUSED for way in REFUSED[name]])
def test_a_rule_refuses_what_it_does_not_cover(name, written):
    terms = [read(text) for text in written.split(";")]
    with pytest.raises(ProofError):
        RULES[name](*terms)


def test_a_bound_name_may_not_be_captured():
    i, t, one = read("i"), read("t"), read("1")
    nested = make("sum", i, make("sum", i, i, one, one), one, one)
    for rule, binder in [
        (sums.reverse_order, make("sum", i, i, one, i)),
        (sums.exchange_sums, nested),
        (integrals.zero_body, make("integral", t, t, one, t)),
        (integrals.zero_body, make("integral", t, make("inf"), one, one)),
        (integrals.zero_body, make("integral", t, t, one, make("add", make("inf"), one))),
    ]:
        with pytest.raises(ProofError):
            rule(binder)


def test_limits_pass_through_a_continuous_function():
    s, h, g = map(read, "shg")
    inner = assume(read("tends(s, sin(s) / s, 1)"))
    found = limits.continuity(inner, s, read("log(h + s)"), h).statement
    assert found is make("implies", read("0 < 1 + 0"), read("tends(s, log(sin(s) / s + s), log(1 + 0))"))
    for refused in (
        [assume(read("tends(t, s, 1)")), s, h, h],
        [inner, inner, s, h, h, h],
        [inner, s, h, h, g],
        [inner, s, read("rank(h)"), h],
        [inner, s, read("k"), read("k")],
        [inner, s, read("h U"), h],
        [assume(read("tends(s, 1, 1)")), s, read("k"), read("k")],
    ):
        with pytest.raises(ProofError):
            limits.continuity(*refused)


def test_a_power_needs_a_positive_base_to_be_continuous_only_if_its_exponent_moves():
    assert [limits.continuous(read(text), read("s")) for text in ("s^2", "a^2 s")] == [TRUE, TRUE]
    assert read("0 < a") in conjuncts(limits.continuous(read("a^s"), read("s")))


def test_only_what_assumes_nothing_of_the_outcome_holds_in_every_outcome():
    u, zero = make("transpose", read("U")), read("0")
    always, given = make("le", u, u), make("le", zero, u)
    assert probability.every_outcome(tautology(always)).statement is make("surely", always)
    with pytest.raises(ProofError):
        probability.every_outcome(assume(given))


def test_an_expectation_needs_what_it_is_of_to_be_integrable():
    wild = make("exp", read("U"))
    for law in (probability.expectation_sign(wild), probability.independent_product(wild, read("V"))):
        assert make("integrable", wild) in law.statement.args[0].walk()


SUMMED = ["x[i]", "y[i]", "A[i, i]", "(A x)[i]", "A[i, 1]", "i", "a", "exp(x[i])", "1 / (1 + y[i]^2)", "mean(x)"]
SUMMED += ["sum(A[i, j] z[j], j = 1..n)", "sum(B[j, i], j = 1..m)", "sum(x[j], j = 1..i)", "sum(x[i], i = 1..n)"]
RANDOM = ["U", "V", "a", "R[1]", "x'R", "R'A T", "R'R", "S'B R", "sin(U)", "E(U V)", "mean(T)", "tr(A R T')"]
FRAMES = {
    "sum({}, i = 1..n)": SUMMED,
    "sum({} B x, i = 1..n)": SUMMED,
    "sum({}, i = 2..n)": SUMMED,
    "sum({}, i = 1..k)": SUMMED,
    "sum({} x[n + 1 - i], i = 1..n)": SUMMED,
    "sum({} pinv(i x)[1], i = 1..n)": SUMMED,
    "E({} diag(R) T)": RANDOM,
    "E({} R'diag(T))": RANDOM,
    "sum({}, i = 1..n - 1)": SUMMED,
    "sum({}, i = 1..m)": SUMMED,
    "sum({}, i = n - 1..n)": SUMMED,
    "sum({}, i = n..n - 2)": SUMMED,
    "prod({}, i = n - 1..n)": SUMMED,
    "prod({}, i = 1..n)": SUMMED,
    "sum({} B grad(x[i], x), i = 1..n)": SUMMED,
    "sum({} grad(x[i], x)'A, i = 1..n)": SUMMED,
    "sum({} B grad(x[i], x) grad(x[i], x)'A, i = 1..n)": SUMMED,
    "E({})": RANDOM,
    "E({} B R)": RANDOM,
    "E({} R'A)": RANDOM,
    "E({} B R T'A)": RANDOM,
    "E({} A)": RANDOM,
    "Var({})": RANDOM,
    "Cov({} S, A R)": RANDOM,
    "E({} pinv(U B + B)')": RANDOM,
    "E({} tr(A diag(R)))": RANDOM,
}


def with_unit_vectors(whole):
    """The language has no way to write a unit vector, so the gradient of an entry stands for one."""
    if whole.op == "grad":
        return make("unit", read("n"), whole.args[1].args[1])
    return make(whole.op, *map(with_unit_vectors, whole.args), data=whole.data) if whole.args else whole


@pytest.mark.parametrize("frame", FRAMES)
def test_the_normal_form_keeps_the_value(frame):
    rng, compared = random.Random(frame), 0
    for _ in range(14):
        body = " * ".join(f"({factor})" for factor in rng.choices(FRAMES[frame], k=rng.choice((0, 1, 1, 2, 2, 3))))
        whole = with_unit_vectors(read(frame.format(f"({body or 1})")))
        spelt = Algebra().canonical(whole)
        for point in points(make("eq", whole, spelt), 5):
            with suppress(*NO_VALUE):
                assert equal(point.value(whole), point.value(spelt)) >= Truth.LIKELY, (whole, point.values)
                compared += 1
    assert compared >= 10


def test_a_table_is_the_sum_of_its_rows():
    table = make("tabulate", read("i"), read("x[i] v'"), read("n"))
    assert not Algebra().normal(make("sub", table, read("x v'")))


def test_only_a_short_range_is_written_out():
    short, long = (Algebra().canonical(read(f"sum(exp(a i), i = 1..{count})")) for count in (64, 65))
    assert (short.op, long.op) == ("add", "sum")


def test_the_beta_integral_comes_with_its_logarithms():
    assert len(conclusions(call("beta_integral", "t; a; b").statement)) == 6


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("sum(x[i] y[i], i = 1..n)", "x'y"),
        ("sum(sum(B[j, i]^2, j = 1..m), i = 1..n)", "tr(B'B)"),
        ("sum(a + x[i], i = 1..n)", "n a + x'ones(n)"),
        ("sum(i, i = k..k + 2)", "3 k + 3"),
        ("prod(i, i = k..k + 1)", "k^2 + k"),
        ("sum(E(a U), i = rank(V)..rank(V) + 1)", "2 a E(U)"),
        ("Var(B R + v)", "B Var(R) B'"),
        ("E(R'A R)", "tr(A Var(R)) + E(R)'A E(R)"),
        ("Cov(R, S)'", "Cov(S, R)"),
        ("E(a diag(R) T)", "a E(diag(R) T)"),
    ],
)
def test_these_have_one_normal_form(left, right):
    assert not Algebra().normal(make("sub", read(left), read(right)))


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("sum(x[i], i = 2..n)", "x'ones(n)"),
        ("sum(x[i + 1], i = 1..n)", "x'ones(n)"),
        ("sum(pinv(i x)[1], i = 1..n)", "n"),
        ("sum(1, i = 1..k)", "k"),
        ("E(sum(E(i U), i = rank(V)..rank(V)))", "E(rank(V) U)"),
        ("E(R'diag(T) x)", "E(R)'E(diag(T)) x"),
    ],
)
def test_these_do_not(left, right):
    assert Algebra().normal(make("sub", read(left), read(right)))
