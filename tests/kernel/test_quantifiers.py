import random
from contextlib import suppress

import pytest
import z3
from flint import fmpq

from tests.support import term, values
from verify.diagnostics import LimitError
from verify.kernel import elimination
from verify.kernel.build import TRUE, make, num
from verify.kernel.evaluate import evaluate
from verify.kernel.values import Truth, UndecidedError, UndefinedError

LET = "i, j: int; n: dim; x, y, z, c: real; b, h, w: vector(2); X: matrix(2, 2); B: matrix(2, 2); G: matrix(15, 15)"
DEFINE = {"f(b)": "norm(w - X b)^2"}
SINGULAR = values(X=[[1, 2], [2, 4]], w=[1, 0], c=0, x=0)
REGULAR = values(X=[[1, 2], [3, 4]], w=[1, 3], c=1, x=1)


@pytest.mark.parametrize(
    ("text", "when_singular", "when_regular"),
    [
        ("exists b, X'X b = X'w", True, True),
        ("exists b, X b = w", False, True),
        ("exists! b, X'X b = X'w", False, True),
        ("exists b, forall h, f(b) <= f(h)", True, True),
        ("exists! b, forall h, f(b) <= f(h)", False, True),
        ("exists! b, b in argmin(norm(w - X h), h)", False, True),
        ("exists b, b in argmax(f(h), h)", False, False),
        ("4/5 = min(f(b), b)", True, False),
        ("min(f(b), b) = -1", False, False),
        ("0 = max(-f(b), b)", False, True),
        ("exists b, b != 0 and X b = 0", True, False),
        ("forall b, b != 0 -> b'X'X b > 0", False, True),
        ("forall b, b in null(X) -> b'X'w = 0", True, True),
        ("forall b, (X b = 0 <-> b = 0)", False, True),
        ("exists B, B X = I", False, True),
        ("exists y, forall x, x + y = 0", False, False),
        ("forall x, exists y, y > x^2", True, True),
        ("exists! x, x^2 <= c", True, False),
        ("exists! x, c x = c", False, True),
        ("exists x, 0 < x < c", False, True),
        ("exists x, 0 <= x <= c", True, True),
        ("exists x, x^3 - x = c", True, True),
        ("forall x, c != 0 -> x / c = x", True, True),
        ("forall i, 1 <= i <= 2 -> w[i] > 0", False, True),
        ("exists i, 0 < i and i < 3 and w[i] = 0", True, False),
        ("exists! i, 1 <= i <= 2 and w[i] > 0", True, False),
        ("exists n, n <= 2 and w[n] = 3", False, True),
        ("exists n, -1 <= n <= 2 and w[n] = 3", False, True),
        ("exists i, i <= 2 and 2 <= i and w[i] = 3", False, True),
        ("forall i, j, 1 <= i < j <= 2 -> X[j, i] = X[i, j]", True, False),
        ("forall i, j, i != j and 1 <= j <= 2 and 1 <= i <= 2 -> X[i, j] = 2", True, False),
        ("exists j, i, 1 <= i <= j <= i and i <= 2 and w[j] = 3", False, True),
        ("forall i, i >= 1 -> i <= 2 -> w[i] > 0", False, True),
        ("forall i, 0 <= i <= 2000000 and i >= -2000000 and i <= c -> i = 0", True, False),
        ("forall i, 2000000 <= i <= 2000000 + c -> i = 2000000", True, False),
        ("exists i, i <= pi and 0 <= i <= 5 and i^2 > 9 - c", False, True),
        ("exists i, 2 i = 3 + c", False, True),
        ("exists! i, (i^2 + 1) (i - 2) (i + 2 - 4 c) / 3 = 0", False, True),
        ("exists n, n^2 = c", False, True),
        ("exists n, n <= c", False, True),
        ("exists! i, (2 i - 1) (i - 2) = 0", True, True),
        ("exists! n, n^2 = 1", True, True),
        ("exists i, j, i = j and j = 2 and i = 1 + c", False, True),
        ("exists i, abs(i) = 1 and i w = w and 2^i = 2 and i = c", False, True),
        ("exists i, pi i = 0 and c i^0 = c and i = c", True, False),
        ("exists! x, c = 1", False, False),
        ("forall i, c = 1", False, True),
        ("exists b, [b[1]^2, c] != 0 and b = 0", False, True),
        ("exists b, [b[1]^3 - b[2]^3, 1] = 0", False, False),
        ("exists! b, b'b = 0", True, True),
        ("exists! b, 0 = b'b", True, True),
        ("exists! b, b'b != 0", False, False),
        ("exists! b, b'b < 0", False, False),
        ("exists! b, b'b <= -1", False, False),
        ("exists! b, b'b >= 0", False, False),
        ("exists x, x^2 <= 1 and x != 0", True, True),
        ("exists y, exists x, x > y and y^2 < c", False, True),
        ("exists y, exists x, x y != 0 and y^2 <= c", False, True),
        ("forall y, exists x, x y != c", False, True),
        ("forall y, exists x, x > y and y > 0", False, False),
        ("exists x, 0 < x < 1 and x != c", True, True),
        ("exists x, x > 0 and x != c", True, True),
        ("exists x, x > 0 and x > c", True, True),
        ("c + 9 <= norm(w)", False, False),
        ("exists x, x^3 > 0 and x != c", True, True),
        ("exists x, 2 x > 1 and 4 x < 2 + c", False, True),
        ("(forall x, x^2 >= 0) and c = 1", False, True),
        ("exists y, (exists x, x = y) and exp(x) < 2", True, False),
        ("exists y, y = 1 and (forall x, x^2 + y > 0) and exp(c) > 2", False, True),
        ("exists y, (exists x, x = y) and (exists z, exists x, x = z + y)", True, True),
    ],
)
def test_decided_exactly(text, when_singular, when_regular):
    built = term(text, LET, DEFINE)
    assert [evaluate(built, point) is Truth.TRUE for point in (SINGULAR, REGULAR)] == [when_singular, when_regular]


@pytest.mark.parametrize(
    "text",
    [
        "forall x, exp(x) > 0",
        "forall x, x / x = 1",
        "forall x, pi x^2 >= 0",
        "forall i, i^2 >= 0",
        "forall x, x > 0 -> 1 / c = 1",
        "exists x, x = 1 and sin(pi) = 0",
        "forall x, exists i, i > x",
        "forall B, psd(B'B)",
        *("forall b, range(b) = 0", "forall G, G = G"),
        *("exists i, j, j <= i <= j", "exists i, 1 / i > 0 and 1 <= i <= 2", "exists i, 1 <= i"),
        "exists i, 1 <= i <= 2 -> c = 1",
        *("exists i, i != 1 and i <= 2", "exists i, c <= 1 and i <= 2", "exists i, i <= i^2 and i <= 2"),
    ],
)
def test_never_guessed(text):
    with pytest.raises(UndecidedError):
        evaluate(term(text, LET), SINGULAR)


@pytest.mark.parametrize(
    ("text", "is_true"),
    [
        ("exists x, x^4 - x^2 < -1", False),
        ("exists x, x^2 <= 0 and x^4 + x != 0", False),
        ("exists x, x^3 = 0 and x != 0", False),
        ("exists x, x >= 0 and x^2 + x < 0", False),
        ("exists x, x > 0 and x^3 < 0", False),
        ("exists x, x^3 = 1 and x^3 = 2", False),
        ("exists x, [x^3, x^3 - 1] = 0 and x > -1", False),
        ("exists x, [x^3 - x, x^3 - x] = 0 and x > 2", False),
        ("forall y, exists x, x y = 1 and x > 0 and y > 0 or y <= 0", True),
        ("exists b, b'b = 1 and b[1]^3 > 0", True),
        ("exists! b, b'b <= 1", False),
        ("forall y, exists x, x y = 0 and x != 0", False),
        ("forall y, exists x, x y > 0 and x y < 1", False),
        ("forall y, exists x, y^2 x = 1 and x > 0 or y = 0", True),
        ("forall y, exists x, x y = -1 and x > 0 or y >= 0", True),
        ("exists y, exists x, 0 <= x <= 0 and x != y and y^3 = 0", False),
        ("forall y, exists x, y <= x <= y and x < y + 1 and x != y", False),
    ],
)
def test_what_is_beyond_the_rules_is_never_answered_wrongly(text, is_true):
    with suppress(UndecidedError):
        assert evaluate(term(text, LET), {}) is (Truth.TRUE if is_true else Truth.FALSE)


@pytest.mark.parametrize("text", ["exists b, b = inv(X) w", "exists x, x = x and 1 / c = 1"])
def test_an_undefined_term_under_a_quantifier_stays_undefined(text):
    with pytest.raises(UndefinedError):
        evaluate(term(text, LET), SINGULAR)


@pytest.mark.parametrize(
    "text", ["forall i, -600000 <= i <= 600000 -> i = 0", "forall i, j, 0 < i < j < 2000 -> i = 0"]
)
def test_too_wide_a_range_is_refused(text):
    with pytest.raises(LimitError):
        evaluate(term(text, LET), {})


def test_one_budget_covers_all_the_steps_of_an_elimination(monkeypatch):
    """Two equations of two terms in two variables cost 8 steps, and the one that is then left costs 4."""
    solvable = term("exists b, b = [1, 2]", LET)
    monkeypatch.setattr(elimination, "_MAX_WORK", 12)
    assert evaluate(solvable, {}) is Truth.TRUE
    monkeypatch.setattr(elimination, "_MAX_WORK", 11)
    with pytest.raises(UndecidedError, match="too many steps"):
        evaluate(solvable, {})


def test_a_guard_on_an_inner_name_says_nothing_of_an_outer_one():
    i, inner = term("i", LET), term("exists i, i = 1", LET)
    assert evaluate(make("unique", i, make("and", term("i = 2", LET), inner)), {}) is Truth.TRUE
    with pytest.raises(UndecidedError):
        evaluate(make("unique", i, inner), {})


def random_formula(rng, names):
    """The same closed formula as text and for Z3."""
    reals = {name: z3.Real(name) for name in names}

    def polynomial():
        text, built = str(constant := rng.randint(-1, 1)), z3.RealVal(constant)
        for _ in range(rng.randint(1, 3)):
            factor, chosen = rng.choice([-2, -1, 1, 2]), rng.choices(names, k=rng.choice([1, 1, 2]))
            text += f" + ({factor}) {' '.join(chosen)}"
            built += factor * z3.Product([reals[name] for name in chosen])
        return text, built

    def body(depth):
        if depth == 0:
            text, p = polynomial()
            sign, built = rng.choice([("=", p == 0), ("!=", p != 0), (">=", p >= 0), ("<", p < 0)])
            return f"{text} {sign} 0", built
        (a, p), (b, q) = body(depth - 1), body(0)
        word, built = rng.choice(
            [("and", z3.And(p, q)), ("or", z3.Or(p, q)), ("->", z3.Implies(p, q)), ("<->", p == q)]
        )
        return f"({a}) {word} ({b})", built

    text, built = body(rng.choice([0, 1, 1, 2]))
    for name in names:
        x, other, word = reals[name], z3.Real(f"{name}'"), rng.choice(["forall", "exists", "exists!"])
        if word == "exists!":
            built = z3.And(built, z3.ForAll(other, z3.Implies(z3.substitute(built, (x, other)), other == x)))
        text, built = f"{word} {name}, {text}", (z3.ForAll if word == "forall" else z3.Exists)(x, built)
    return text, built


def test_agrees_with_z3_on_random_formulas():
    rng = random.Random(0)
    compared = {True: 0, False: 0}
    for _ in range(500):
        text, built = random_formula(rng, ["x", "y"][: rng.randint(1, 2)])
        try:
            ours = evaluate(term(text, "x, y: real"), {}) is Truth.TRUE
        except UndecidedError:
            continue
        solver = z3.Tactic("nlqsat").solver()
        solver.set("rlimit", 200_000)
        solver.add(built)
        if (answer := solver.check()) != z3.unknown:
            assert ours == (answer == z3.sat), text
            compared[ours] += 1
    assert min(compared.values()) > 50


def test_the_reason_for_declining_is_given():
    with pytest.raises(UndecidedError, match="not polynomial"):
        evaluate(term("forall x, 1 / x > 0", LET), {})
    with pytest.raises(UndecidedError, match="applied to a quantified name"):
        evaluate(term("forall b, range(b) = 0", LET), {})
    with pytest.raises(UndecidedError, match="infinitely many"):
        evaluate(term("exists i, i != 2 and 1 <= i", LET), {})
    with pytest.raises(UndecidedError, match="infinitely many"):
        evaluate(term("exists i, i <= 2 i and 1 <= i", LET), {"i": fmpq(0)})
    with pytest.raises(UndecidedError, match="too large to expand"):
        evaluate(term("forall b, (b[1] + b[2] + 1)^30 >= 0", LET), {})
    with pytest.raises(UndecidedError, match="more than linear"):
        evaluate(term("exists x, " + " or ".join(f"x = {k}" for k in range(257)), LET), {})


@pytest.mark.parametrize("inner", ["exists y, y != x", "exists i, i = x + 1"])
def test_a_quantifier_inside_a_number_does_not_take_the_outer_name_for_its_own(inner):
    indicator = make("cases", term(inner, LET), num(1), TRUE, num(0))
    assert evaluate(indicator, values(x=0)) == 1
    with pytest.raises(UndecidedError, match="inside a number"):
        evaluate(make("forall", term("x", LET), make("eq", indicator, num(0))), {})
