"""Well-typed claims at random. Each form below is read once; its free names are then filled with random terms."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from random import Random

from flint import fmpq, fmpq_mat

from verify.claims.context import parse_formula
from verify.kernel.build import make, num, substitute
from verify.kernel.obligation import Obligation
from verify.kernel.replay import Case
from verify.kernel.terms import BINDERS, DIM, INT, REAL, ShapeError, Term, Type
from verify.syntax.elaborate import elaborate
from verify.syntax.scope import Scope

SCOPE = Scope()
M, N = SCOPE.declare("m", DIM), SCOPE.declare("n", DIM)
TYPES = {
    "x y z t": REAL,
    "k j": INT,
    "u v h": Type("real", N),
    "w": Type("real", M),
    "A B": Type("real", N, N),
    "X Y": Type("real", M, N),
    "U V": Type("random"),
    "R": Type("random", N),
}
NAMES = {type_: [SCOPE.declare(name, type_) for name in names.split()] for names, type_ in TYPES.items()}
NUMBERS = [fmpq(text) for text in ("0", "1", "1", "2", "2", "3", "-1", "-2", "1/2", "-3/2", "5")]

# Terms of each type, with `;` between them. The plain ones come first, and are chosen more often.
FORMS = {
    REAL: """x + y; x - y; x y; -x; x^2; x / y; 2 x; u'v; tr(A); u[1]; abs(x); k + x; x^3; x^-1; sqrt(x); det(A);
        u'A v; norm(u)^2; norm(u); norm(X); mean(u); u[k]; A[1, n]; rank(A); rank(X); x^k; x^y; x^(1/2); x^(2/3);
        exp(x); log(x); sin(x); cos(x); tan(x); tanh(x); cosh(x); arctan(x); arcsin(x); erf(x); gamma(x); pi;
        beta(x, y); binomial(x, 2); min(x, y); max(x, y); sum(u[i] v[i], i = 1..n); sum(i x, i = 1..k);
        prod(u[i], i = 1..n); sum(sum(A[i, l], l = 1..i), i = 1..n); sum(u[i + 1] - u[i], i = 1..n - 1);
        sum(x / i, i = k..3); E(U); Var(U); Cov(U, V); E(U V); E(R'R); integral(x t^2 + y, t = 0..z)""",
    INT: "k + j; k - 1; k j; n; m; abs(k); rank(X); factorial(k); binomial(n, k)",
    Type("real", N): "u + v; u - v; x u; A u; X'w; -u; u / x; inv(A) u; ones(n); pinv(X) w; E(R); grad(h'A h, h)",
    Type("real", M): "X u; w + X u; x w; ones(m)",
    Type("real", N, N): """A + B; A B; A'; x A; A - B; X'X; u v'; I(n); inv(A); A^2; X'Y; A + A'; diag(u); pinv(A);
        A^k; Var(R); hessian(h'A h, h)""",
    Type("real", M, N): "X + Y; X A; x X; w u'; pinv(X)'",
    Type("random"): "U + V; x U; U V; U - E(U); U^2; U + x; u'R; R[1]; abs(U)",
    Type("random", N): "A R; R + u; U u; R - E(R)",
}
STATEMENTS = """x = y; x <= y; x < y; x != y; x > 0; x >= 0; x != 0; u = v; A = B; u != 0; k >= 0; k <= j; n >= 2;
    m < n; invertible(A); symmetric(A); psd(A); pd(A); orthogonal(A); rank(X) = n; rank(A) < n; det(A) = 0;
    X u = w; X u = 0; X'X u = X'w; A u = 0; A A = A; u in null(X); w in range(X); null(A) = null(B); null(X) = 0;
    range(A) <= range(B); null(A) <= range(B); range(A) <= null(X); perp(null(A)) = range(B); x ~= 0.5; integer(x);
    E(U) = 0; Var(U) > 0; Cov(U, V) = 0; independent(U, V); 1 <= k and k <= n; x^2 + y^2 = 1; x + y = z;
    exists t, x t = y; exists t, t^2 = x; forall t, x t^2 + y t + z >= 0; exists! t, x t = y; exists! t, t^2 = x;
    exists t, x < t and t < y; forall t, t > x -> t > y; exists h, X h = w; exists! h, A h = u; exists! h, X h = w;
    forall h, h'A h >= 0; forall h, h'A h + u'h >= x; forall h, X h = 0 -> A h = 0; forall h, A h = u -> h = v;
    exists h, h != 0 and X h = 0; u in argmin(norm(w - X h)^2, h); u in argmax(h'A h + v'h, h);
    exists h, A h = u and v'h != x; exists t, abs(t - x) < y; forall i, 1 <= i and i <= n -> u[i] >= 0"""

# True wherever they are defined, whatever stands for their free names. Assumptions come before `|-`.
THEOREMS = """(x + y)^2 = x^2 + 2 x y + y^2; x (y + z) = x y + x z; x / x = 1; x / y + z = (x + y z) / y;
    x^2 + y^2 >= 2 x y; sqrt(x^2) = abs(x); sqrt(x)^2 = x; abs(x + y) <= abs(x) + abs(y); abs(x y) = abs(x) abs(y);
    log(x y) = log(x) + log(y); exp(x + y) = exp(x) exp(y); exp(log(x)) = x; log(exp(x)) = x; exp(x) >= 1 + x;
    sin(x)^2 + cos(x)^2 = 1; sin(2 x) = 2 sin(x) cos(x); gamma(x + 1) = x gamma(x); x^k x^j = x^(k + j);
    x > 0 |- x^y x^z = x^(y + z); x > 0 -> log(x^2) = 2 log(x); x < y |- exp(x) < exp(y); k (k - 1) >= 0;
    x != 0 -> y / x * x = y; x <= y, y <= z |- x <= z; x y = 0 |- x = 0 or y = 0; min(x, y) + max(x, y) = x + y;
    (A B)' = B'A'; tr(A B) = tr(B A); det(A B) = det(A) det(B); inv(A) A = I(n); inv(A B) = inv(B) inv(A);
    invertible(A) |- inv(A') = inv(A)'; A B = I(n) |- B A = I(n); X pinv(X) X = X; symmetric(X pinv(X));
    psd(X'X); psd(A), psd(B) |- psd(A + B); pd(A) |- invertible(A); rank(X'X) = rank(X); rank(A B) <= rank(A);
    null(X'X) = null(X); range(X A) <= range(X); perp(range(X')) = null(X); (u'v)^2 <= (u'u) (v'v);
    norm(u + v) <= norm(u) + norm(v); orthogonal(A) |- norm(A u) = norm(u); vec(X A) = kron(A', I(m)) vec(X);
    symmetric(A) |- u'A v = v'A u; exists h, X'X h = X'w; (exists! h, A h = u) <-> invertible(A);
    X'X u = X'w <-> u in argmin(norm(w - X h)^2, h); (exists h, X h = w) <-> X pinv(X) w = w;
    (exists t, t^2 = x) <-> x >= 0; (forall t, t^2 + x t + y >= 0) <-> x^2 <= 4 y; det([[x, y], [z, t]]) = x t - y z;
    sum(u[i] - mean(u), i = 1..n) = 0; sum(u[i] v[i], i = 1..n) = u'v; sum(A[i, i], i = 1..n) = tr(A);
    sum(x^i, i = 0..n - 1) = (1 - x^n) / (1 - x); k >= 0 |- sum(i, i = 1..k) = (k (k + 1)) / 2;
    prod(x u[i], i = 1..n) = x^n prod(u[i], i = 1..n); sum(u[i + 1] - u[i], i = 1..n - 1) = u[n] - u[1];
    Var(U) = E(U^2) - E(U)^2; Var(U + V) = Var(U) + Var(V) + 2 Cov(U, V); E(x U + V) = x E(U) + E(V);
    Cov(U, V)^2 <= Var(U) Var(V); independent(U, V) |- E(U V) = E(U) E(V); Var(A R) = A Var(R) A'; psd(Var(R));
    integral(x t + y, t = 0..z) = (x z^2) / 2 + y z"""

RELATIVES = [("add", "sub", "mul", "div"), ("eq", "le", "lt", "ne"), ("and", "or", "implies", "iff"), ("inv", "pinv")]
RELATIVES += [("forall", "exists", "unique"), ("psd", "pd", "symmetric"), ("sin", "cos", "exp", "abs"), ("tr", "det")]


@dataclass(frozen=True)
class RandomClaim:
    obligation: Obligation
    is_theorem: bool


@cache
def _read(text: str) -> Term:
    scope = Scope(SCOPE)
    scope.declare("i", INT)
    return elaborate(parse_formula(text.strip(), scope), scope)


class Generator:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def claim(self) -> RandomClaim:
        while True:
            with suppress(ShapeError):  # a near miss may not fit together
                return self._some_claim()

    def _some_claim(self) -> RandomClaim:
        kind = self._rng.choice(["theorem", "theorem", "near miss", "near miss", "near miss", "any", "any"])
        extra = [self._statement(0) for _ in range(self._rng.choice([0, 0, 0, 1, 1, 2]))]
        if kind == "any":
            return RandomClaim(Obligation(self._statement(2), tuple(extra)), False)
        *assumptions, goal = self._theorem()
        if kind == "near miss" and assumptions and self._rng.random() < 0.4:
            assumptions[0] = self._changed(assumptions[0])
        elif kind == "near miss":
            goal = self._changed(goal)
        return RandomClaim(Obligation(goal, (*assumptions, *extra)), kind == "theorem")

    def _theorem(self) -> list[Term]:
        given, _, goal = self._rng.choice(THEOREMS.split(";")).rpartition("|-")
        parts = given.split(",") if "(U, V)" not in given else [given]
        return self._filled([_read(text) for text in (*parts, goal) if text.strip()], self._rng.choice([0, 1, 1, 2]))

    def _filled(self, forms: list[Term], depth: int) -> list[Term]:
        holes = dict.fromkeys(name for form in forms for name in form.free if name.type != DIM)
        fillings = {hole: self._term(hole.type, depth) for hole in holes if self._rng.random() < 0.6}
        return [substitute(form, fillings) for form in forms]

    def _term(self, type_: Type, depth: int) -> Term:
        rng = self._rng
        if depth <= 0:
            if type_ in (REAL, INT) and rng.random() < 0.3:
                return num(rng.choice([number for number in NUMBERS if type_ == REAL or number.q == 1]))
            return rng.choice(NAMES[type_])
        forms = FORMS[type_].split(";")
        form = _read(forms[rng.randrange(len(forms)) if rng.random() < 0.6 else rng.randrange(len(forms) // 4 + 1)])
        (term,) = self._filled([form], depth - 1)
        variables = [name for name in term.free if name.type.kind == "real"]
        if variables and type_ in (REAL, Type("real", N)) and rng.random() < 0.15 and not _has(term, "integral"):
            name = rng.choice(variables)
            slope = make("diff" if name.type == REAL else "grad", name, term, name) if type_ == REAL else term
            return slope if slope.type == type_ else term
        return term

    def _statement(self, depth: int) -> Term:
        rng = self._rng
        if depth == 0 or rng.random() < 0.4:
            return self._filled([_read(rng.choice(STATEMENTS.split(";")))], rng.randint(0, max(depth, 1)))[0]
        op, first = rng.choice(["and", "or", "implies", "iff", "not", "forall", "exists"]), self._statement(depth - 1)
        if op in BINDERS:
            names = [name for name in first.free if name.type.kind == "real" and name.type.cols == 1]
            return make(op, rng.choice(names), first) if names else first
        return make(op, first) if op == "not" else make(op, first, self._statement(depth - 1))

    def _changed(self, term: Term) -> Term:
        """With one small change somewhere inside it."""
        rng = self._rng
        places = [k for k, arg in enumerate(term.args) if arg.type != DIM and (k or term.op not in BINDERS)]
        if places and rng.random() < 0.7:
            args, k = list(term.args), rng.choice(places)
            args[k] = self._changed(args[k])
            return make(term.op, *args, data=term.data)
        relatives = next((group for group in RELATIVES if term.op in group), None)
        if relatives:
            return make(rng.choice([op for op in relatives if op != term.op]), *term.args)
        if not term.type.is_numeric:
            return make("not" if term.type.kind == "bool" else "perp", term)
        if term.type.is_scalar and rng.random() < 0.5:
            return make("add", term, num(rng.choice([1, -1, fmpq(1, 10**6)])))
        if term.op == "var" and term.type in NAMES:
            return rng.choice(NAMES[term.type])
        return make("transpose" if term.type.rows == term.type.cols != 1 else "neg", term)

    def case(self, obligation: Obligation, sizes: dict[str, int] | None = None) -> Case:
        """Small numbers, often 0 or equal, drawn with no regard to the assumptions."""
        rng = self._rng
        sizes = {"m": rng.randint(1, 3), "n": rng.randint(1, 3)} | (sizes or {})
        pool = NUMBERS[: rng.choice([2, 4, len(NUMBERS), len(NUMBERS)])]

        def value(name: Term) -> object:
            if name.type.is_whole:
                return fmpq(sizes[name.data] if name.type == DIM else rng.randint(-1, 3))
            rows, cols = (side if isinstance(side, int) else sizes[side.data] for side in name.type.shape)
            entries = rng.choices(pool, k=rows * cols)
            return entries[0] if name.type.is_scalar else fmpq_mat(rows, cols, entries)

        random = [name for name in obligation.variables if name.varies]
        law = rng.choice([["1"], ["1/2", "1/2"], ["1/6", "1/3", "1/2"]]) if random else []
        outcomes = tuple((fmpq(p), {name.data: value(name) for name in random}) for p in law)
        return Case({name.data: value(name) for name in obligation.variables if not name.varies}, outcomes)


def _has(term: Term, op: str) -> bool:
    return any(node.op == op for node in term.walk())
