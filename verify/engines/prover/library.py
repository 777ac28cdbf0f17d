"""The lemmas that the tactics cite, in an order in which each can be proved from those before it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from verify.engines.prover.hints import (
    cited,
    instance,
    meaning,
    multiplied,
    squared,
    times,
    traced,
    vanishing,
    with_root,
)
from verify.engines.prover.ideal import Ideal
from verify.engines.prover.lemmas import lemma
from verify.engines.prover.search import Search
from verify.engines.prover.steps import applied, at, detach, follows
from verify.kernel.build import make, substitute
from verify.kernel.forms import ZERO, add, div, eq, le, mul, turned, vanishes, zeros
from verify.kernel.proof.arithmetic import trichotomy
from verify.kernel.proof.matrices import det_identity, det_product, det_triangular, psd_root
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term


def _by_the_leading_coefficient(search: Search, read: Callable[[str], Term]) -> Theorem | None:
    (bounded,), (a, b, c, t) = search.facts_of("forall"), map(read, "abct")

    def if_linear(inner: Search) -> Theorem | None:
        line = inner.any_value(t, lambda last, s: last.using(at(bounded, s), le(ZERO, add(mul(b, s), c))))
        inner.learn(line and follows(vanishes(b), LEVEL_LINE(inner, b=b, c=c), line))
        return inner.prove(read("b^2 <= 4 a c"))

    cases = [LEADING_SIGN(search, a=a, b=b, c=c), AT_THE_VERTEX(search, a=a, b=b, c=c), trichotomy(a, ZERO)]
    linear = search.suppose(vanishes(a), if_linear)
    return linear and follows(read("a >= 0 and b^2 <= 4 a c"), bounded, linear, *cases)


def _bounded_by_the_root(search: Search, read: Callable[[str], Term]) -> Theorem | None:
    root, known = search.pick(detach(psd_root(read("W")), *search.facts_of("psd")))
    search.learn(known)

    def bounded(inner: Search, v: Term) -> Theorem | None:
        inner.learn(NORM_OF_PRODUCT(inner, A=root, K=v))
        return inner.prove(le(ZERO, mul(turned(v), read("tr(W) I - W"), v)))

    return search.any_value(read("v"), bounded)


def _root_by_root(search: Search, read: Callable[[str], Term]) -> Theorem | None:
    (r, first), (s, second) = (search.pick(detach(psd_root(f.statement.args[0]), f)) for f in search.facts_of("psd"))
    for fact in (first, second):
        search.learn(fact)
    root = make("kron", r, s)
    gram = search.prove(eq(mul(turned(root), root), make("kron", mul(r, r), mul(s, s))))
    definite = search.prove(make("psd", mul(turned(root), root)))
    return gram and definite and detach(applied(gram, partial(make, "psd")), definite)


def _upwards_on_each_line(search: Search, read: Callable[[str], Term]) -> Theorem | None:
    bounded, (q, g, c) = search.facts_of("forall")[0], map(read, "Qgc")

    def along(inner: Search, v: Term) -> Theorem | None:
        law = DISCRIMINANT(inner, a=div(mul(turned(v), q, v), read("2")), b=mul(turned(g), v), c=c)
        always = inner.any_value(read("t"), lambda _, t: at(bounded, mul(t, v)))
        return always and follows(le(read("0"), mul(turned(v), read("Q + Q'"), v)), law, always)

    return search.any_value(read("v"), along)


def _eliminated_both_ways(search: Search, read: Callable[[str], Term]) -> Theorem | None:
    """[[I + UV, U], [0, I]] and [[I, U], [0, I + VU]] are similar, by way of [[I, 0], [V, I]]."""
    first, second, u, v = map(read, ("I(m)", "I(n)", "U", "V"))
    below = zeros(*v.type.shape)
    left = make("block", read("I + U V"), u, below, second, data=(2, 2))
    right = make("block", first, u, below, read("I + V U"), data=(2, 2))
    shear = make("block", first, zeros(*u.type.shape), v, second, data=(2, 2))
    similar = search.prove(eq(mul(shear, left), mul(right, shear)))
    if similar is None:
        return None
    laws = [det_triangular(a, b, d) for a, b, _, d in (left.args, right.args)]
    laws += [det_triangular(first, turned(v), second), det_product(shear, left), det_product(right, shear)]
    laws += [det_identity(read("m")), det_identity(read("n")), applied(similar, partial(make, "det"))]
    return _from_equations(search, laws, read("det(I + U V) = det(I + V U)"))


def _eliminated_below(search: Search, read: Callable[[str], Term]) -> Theorem | None:
    """[[A, B], [C, D]] is [[I, 0], [C inv(A), I]] times a triangular matrix."""
    whole, first, lower, second = map(read, ("[[A, B], [C, D]]", "I(m)", "C inv(A)", "I(n)"))
    shear = make("block", first, zeros(*whole.args[1].type.shape), lower, second, data=(2, 2))
    corners = (*whole.args[:2], read("D - C inv(A) B"))
    upper = make("block", *corners[:2], zeros(*lower.type.shape), corners[2], data=(2, 2))
    factored = search.prove(eq(whole, mul(shear, upper)))
    if factored is None:
        return None
    laws = [det_triangular(*corners), det_triangular(first, turned(lower), second), det_product(shear, upper)]
    laws += [det_identity(read("m")), det_identity(read("n")), applied(factored, partial(make, "det"))]
    return _from_equations(search, laws, read("det([[A, B], [C, D]]) = det(A) det(D - C inv(A) B)"))


def _from_equations(search: Search, laws: list[Theorem], goal: Term) -> Theorem | None:
    ideal = Ideal(search.session)
    for law in laws:
        ideal.add(law)
    return ideal.prove(goal)


RECIPROCAL_SIGN = lemma("as the divisor is positive", "a:", "a > 0 -> 1/a > 0", "a (1/a)^2 >= 0", "1/a != 0")
ABSOLUTE_VALUE = lemma("by the definition of `abs`", "a:", "a <= abs(a) and -a <= abs(a) and abs(a) abs(a) = a a")
COMPLETED_SQUARE = lemma(
    "by completing the square",
    "a, b, c, t:",
    "a > 0 -> (b b <= 4 a c -> a t^2 + b t + c >= 0) and (b b < 4 a c -> a t^2 + b t + c > 0)",
    squared("2 a t + b"),
    times("1/a", "a (a t^2 + b t + c)"),
)
SQUARES_IN_ORDER = lemma(
    "by comparing squares", "a, b:", "b >= 0 and a a <= b b -> a <= b", "a > b -> (a - b) (a + b) > 0"
)
SQUARES_STRICTLY = lemma(
    "by comparing squares", "a, b:", "b >= 0 and a a < b b -> a < b", "a >= b -> (a - b) (a + b) >= 0"
)
NO_LINEAR_TERM = lemma(
    "as a linear term would change its sign near 0",
    "a, b, t:",
    "(forall t, a t^2 + b t >= 0) -> b = 0",
    "1 + a^2 > 0",
    instance("-b / (1 + a^2)"),
    squared("b (2 a - 1)"),
    "b^2 <= 0",
)
LEADING_SIGN = lemma(
    "as a quadratic that is never negative opens upwards",
    "a, b, c, t:",
    "(forall t, a t^2 + b t + c >= 0) and a < 0 -> 0 = 1",
    *map(instance, ("0", "1 - c / a", "c / a - 1")),
    "a (1 - c / a)^2 + c = a - c + c^2 / a",
    times("c^2", "-1/a"),
    squared("c"),
)
LEVEL_LINE = lemma(
    "as a line that is never negative is level",
    "b, c, t:",
    "(forall t, b t + c >= 0) and b != 0 -> 0 = 1",
    instance("-(c + 1) / b"),
)
AT_THE_VERTEX = lemma(
    "by looking at the vertex",
    "a, b, c, t:",
    "(forall t, a t^2 + b t + c >= 0) and a > 0 -> b^2 <= 4 a c",
    instance("-b / (2 a)"),
    times("a", "a (b / (2 a))^2 - b b / (2 a) + c"),
)
DISCRIMINANT = lemma(
    "as a quadratic that is never negative has no two roots",
    "a, b, c, t:",
    "(forall t, a t^2 + b t + c >= 0) -> c >= 0 and a >= 0 and b^2 <= 4 a c",
    instance("0"),
    _by_the_leading_coefficient,
)
PSD_NUMBER = lemma("as this is a number", "a, v:", "(forall v, v a v >= 0) <-> a >= 0")
PD_NUMBER = lemma("as this is a number", "a, v:", "(forall v, v != 0 -> v a v > 0) <-> a > 0")
CURVATURE = lemma(
    "as a quadratic that is bounded below curves upwards",
    "Q: n n; g, v: n; c, t:",
    "(forall v, v'Q v / 2 + g'v + c >= 0) -> psd(Q + Q')",
    _upwards_on_each_line,
)

RANK_BOUNDS = lemma(
    "as a rank lies between 0 and each size",
    "A: m n",
    "0 <= rank(A) and rank(A) <= m and rank(A) <= n",
    traced("A"),
    *map(squared, ("A pinv(A)", "I - A pinv(A)", "I - pinv(A) A")),
)
FULL_COLUMN_RANK = lemma(
    "as the rank is full", "A: m n", "rank(A) >= n -> pinv(A) A = I", traced("A"), vanishing("I - pinv(A) A")
)
FULL_ROW_RANK = lemma(
    "as the rank is full", "A: m n", "rank(A) >= m -> A pinv(A) = I", traced("A"), vanishing("I - A pinv(A)")
)
ZERO_RANK = lemma("as the rank is 0", "A: m n", "rank(A) <= 0 -> A = 0", traced("A"), vanishing("A pinv(A)"))
ONE_SIDED_INVERSE = lemma(
    "as a one-sided inverse of a square matrix is its inverse",
    "A, B: n n",
    "A B = I -> invertible(A) and B A = I",
    multiplied("A", "B"),
    "det(A) != 0",
    "invertible(A)",
)
ONLY_INVERSE = lemma(
    "as the inverse is unique", "A, B: n n", "A B = I -> inv(A) = B", cited(ONE_SIDED_INVERSE, A="A", B="B")
)
ONLY_PSEUDOINVERSE = lemma(
    "as only the pseudoinverse meets the Penrose equations",
    "A: m n; B: n m",
    "A B A = A and B A B = B and symmetric(A B) and symmetric(B A) -> pinv(A) = B",
)
RIGHT_INVERSE_IS_WIDE = lemma(
    "as the rank of a product is at most its inner size",
    "A: m n; B: n m",
    "A B = I -> m <= n",
    squared("I - pinv(A) A"),
    "A pinv(A) = I",
)
SOLVABLE = lemma(
    "as the right side is orthogonal to the null space of the transpose",
    "A: m n; b, v: m; x: n",
    "(forall v, A'v = 0 -> b'v = 0) -> (exists x, A x = b)",
    instance("b - A pinv(A) b"),
    vanishing("b - A pinv(A) b"),
)
TRIVIAL_KERNEL = lemma(
    "as it sends no vector but 0 to 0",
    "A: n n; v: n",
    "(forall v, A v = 0 -> v = 0) -> invertible(A)",
    "pinv(A) A = I",
    "A pinv(A) = I",
    cited(ONE_SIDED_INVERSE, A="A", B="pinv(A)"),
)
TRIVIAL_COKERNEL = lemma(
    "as its transpose sends no vector but 0 to 0",
    "A: n n; v: n",
    "(forall v, A'v = 0 -> v = 0) -> invertible(A)",
    "A pinv(A) = I",
    cited(ONE_SIDED_INVERSE, A="A", B="pinv(A)"),
)
SINGULAR = lemma(
    "as a singular matrix sends some vector other than 0 to 0",
    "A: n n; v: n",
    "not invertible(A) -> (exists v, A v = 0 and v != 0)",
    cited(TRIVIAL_KERNEL, A="A"),
    "not (forall v, A v = 0 -> v = 0)",
)

PSD_FORM = lemma("as the matrix is psd", "W, R: n n; K: n k", "psd(W) -> tr(K'W K) >= 0", with_root("W", "R K"))
PSD_FORM_ZERO = lemma(
    "as a psd form is 0 only on the null space",
    "W, R: n n; K: n k",
    "psd(W) and tr(K'W K) <= 0 -> W K = 0",
    with_root("W", "R K"),
)
PD_IS_PSD = lemma("as the matrix is pd", "W: n n", "pd(W) -> psd(W)", meaning("pd(W)"))
PD_IS_INVERTIBLE = lemma("as the matrix is pd", "W: n n", "pd(W) -> invertible(W)", meaning("pd(W)"))
PSD_INVERSE = lemma("as the inverse of a psd matrix is psd", "W: n n", "psd(W) and invertible(W) -> psd(inv(W))")
PSD_PSEUDOINVERSE = lemma(
    "as the pseudoinverse of a psd matrix is psd", "W: n n", "psd(W) -> psd(pinv(W))", "pinv(W)' W pinv(W) = pinv(W)"
)
PSD_AND_INVERTIBLE = lemma("as the matrix is psd and invertible", "W: n n", "psd(W) and invertible(W) -> pd(W)")
PSD_PRODUCT = lemma(
    "as both matrices are psd",
    "A, B, R: n n",
    "psd(A) and psd(B) -> tr(A B) >= 0 and (tr(A B) <= 0 -> B A = 0)",
    with_root("A"),
)
PSD_KRONECKER = lemma(
    "as a Kronecker product of psd matrices is psd",
    "A: m m; B: n n",
    "psd(A) and psd(B) -> psd(kron(A, B))",
    _root_by_root,
)
PSD_DETERMINANT = lemma("as the matrix is psd", "W: n n", "psd(W) -> det(W) >= 0", with_root("W"))
CAUCHY_SCHWARZ = lemma(
    "by the Cauchy-Schwarz inequality",
    "A, B: m n; t:",
    "tr(A'B)^2 <= tr(A'A) tr(B'B)",
    "forall t, norm(t A + B)^2 >= 0",
    cited(DISCRIMINANT, a="tr(A'A)", b="2 tr(A'B)", c="tr(B'B)"),
)
WEIGHTED_CAUCHY_SCHWARZ = lemma(
    "by the Cauchy-Schwarz inequality",
    "A, B: m n; W: m m; t:",
    "psd(W) -> tr(A'W B)^2 <= tr(A'W A) tr(B'W B)",
    "forall t, tr((t A + B)' W (t A + B)) >= 0",
    "forall t, tr(A'W A) t^2 + 2 tr(A'W B) t + tr(B'W B) >= 0",
    cited(DISCRIMINANT, a="tr(A'W A)", b="2 tr(A'W B)", c="tr(B'W B)"),
)
NORMS_BOUND_PRODUCT = lemma(
    "by the Cauchy-Schwarz inequality",
    "A, B: m n",
    "tr(A'B) <= norm(A) norm(B) and -tr(A'B) <= norm(A) norm(B)",
    cited(CAUCHY_SCHWARZ, A="A", B="B"),
)
NORM_OF_PRODUCT = lemma(
    "as the norm of a product is at most the product of the norms",
    "A: m n; K: n k; v: n",
    "norm(A K)^2 <= norm(A)^2 norm(K)^2",
    "forall v, norm(norm(v)^2 A - A v v')^2 >= 0",
    "forall v, norm(v)^2 (norm(A)^2 norm(v)^2 - norm(A v)^2) >= 0",
    "forall v, v != 0 -> norm(A v)^2 <= norm(A)^2 norm(v)^2",
    "forall v, v = 0 -> norm(A v)^2 <= norm(A)^2 norm(v)^2",
    lambda search, read: search.any_value(
        read("v"),
        lambda _, v: follows(
            substitute(read("norm(A v)^2 <= norm(A)^2 norm(v)^2"), {read("v"): v}),
            *(at(fact, v) for fact in search.facts_of("forall")),
        ),
    ),
    "psd(norm(A)^2 I - A'A)",
    "tr(K'(norm(A)^2 I - A'A) K) >= 0",
)
TRACE_BOUND = lemma(
    "as no eigenvalue of a psd matrix exceeds its trace",
    "W: n n; v: n",
    "psd(W) -> psd(tr(W) I - W)",
    _bounded_by_the_root,
)
INVERTIBLE_KRONECKER = lemma(
    "as the Kronecker product of the inverses is its inverse",
    "A: m m; B: n n",
    "invertible(A) and invertible(B) -> invertible(kron(A, B))",
    "kron(A, B) kron(inv(A), inv(B)) = I",
    cited(ONE_SIDED_INVERSE, A="kron(A, B)", B="kron(inv(A), inv(B))"),
)
INVERTIBLE_UPDATE = lemma(
    "by Woodbury's identity",
    "A: m m; U: m n; V: n m",
    "invertible(A) and invertible(I + V inv(A) U) -> invertible(A + U V)",
    "(A + U V) (inv(A) - inv(A) U inv(I + V inv(A) U) V inv(A)) = I",
    cited(ONE_SIDED_INVERSE, A="A + U V", B="inv(A) - inv(A) U inv(I + V inv(A) U) V inv(A)"),
)

RANK_OF_INNER_INVERSE = lemma(
    "as the rank is the trace of any projection on the range",
    "A: m n; G: n m",
    "A G A = A -> rank(A) = tr(A G)",
    traced("A"),
)
RANK_OF_SUBSPACE = lemma(
    "as one range lies in the other",
    "A: m n; B: m k",
    "B pinv(B) A = A -> rank(A) <= rank(B) and (rank(B) <= rank(A) -> A pinv(A) B = B)",
    *map(traced, "AB"),
    "norm(B pinv(B) - A pinv(A))^2 = rank(B) - rank(A)",
    squared("B pinv(B) - A pinv(A)"),
    vanishing("B pinv(B) - A pinv(A)"),
)
RANK_BY_NULL_SPACES = lemma(
    "as one null space lies in the other",
    "A: m n; B: k n; v: n",
    "(forall v, B v = 0 -> A v = 0) -> rank(A) <= rank(B) and (rank(B) <= rank(A) -> B pinv(A) A = B)",
    "pinv(B) B A' = A'",
    cited(RANK_OF_SUBSPACE, A="A'", B="B'"),
)
RANK_OF_PRODUCT = lemma(
    "as a product has no greater rank than a factor",
    "A: m n; B: n k",
    "rank(A B) <= rank(A) and rank(A B) <= rank(B)",
    cited(RANK_OF_SUBSPACE, A="A B", B="A"),
    cited(RANK_OF_SUBSPACE, A="(A B)'", B="B'"),
)
RANK_OF_FACTORED = lemma(
    "as a product has no greater rank than a factor",
    "A: m n; B: n k; C: m k",
    "A B = C -> rank(C) <= rank(A)",
    cited(RANK_OF_PRODUCT, A="A", B="B"),
)
RANK_NULLITY = lemma(
    "by the rank-nullity theorem",
    "A: m n; B: n k",
    "rank(B (I - pinv(A B) A B)) = rank(B) - rank(A B)",
    *map(traced, ("B", "A B")),
    cited(RANK_OF_INNER_INVERSE, A="B (I - pinv(A B) A B)", G="pinv(B)"),
)
FROBENIUS = lemma(
    "by Frobenius's rank inequality",
    "A: m n; B: n k; C: k q",
    "rank(A B) + rank(B C) <= rank(B) + rank(A B C)",
    "B (I - pinv(A B) A B) C (I - pinv(A B C) A B C) = B C (I - pinv(A B C) A B C)",
    cited(RANK_NULLITY, A="A", B="B"),
    cited(RANK_NULLITY, A="A", B="B C"),
    cited(RANK_OF_FACTORED, A="B (I - pinv(A B) A B)", B="C (I - pinv(A B C) A B C)", C="B C (I - pinv(A B C) A B C)"),
)
SYLVESTER_RANK = lemma(
    "by Sylvester's rank inequality",
    "A: m n; B: n k",
    "rank(A) + rank(B) <= n + rank(A B)",
    cited(FROBENIUS, A="A", B="I(n)", C="B"),
)
RANK_OF_SUM = lemma(
    "as the rank is subadditive",
    "A, B: m n",
    "rank(A + B) <= rank(A) + rank(B)",
    cited(SYLVESTER_RANK, A="I - A pinv(A)", B="A + B"),
    cited(RANK_OF_INNER_INVERSE, A="I - A pinv(A)", G="I(m)"),
    traced("A"),
    cited(RANK_OF_FACTORED, A="B'", B="(I - A pinv(A))'", C="((I - A pinv(A)) (A + B))'"),
)

SYLVESTER_DETERMINANT = lemma(
    "by Sylvester's determinant identity", "U: m n; V: n m", "det(I + U V) = det(I + V U)", _eliminated_both_ways
)
DETERMINANT_LEMMA = lemma(
    "by the matrix determinant lemma",
    "A: m m; U: m n; V: n m",
    "invertible(A) -> det(A + U V) = det(A) det(I + V inv(A) U)",
    cited(SYLVESTER_DETERMINANT, U="inv(A) U", V="V"),
    multiplied("A", "I + inv(A) U V"),
)
SCHUR_DETERMINANT = lemma(
    "by Schur's formula",
    "A: m m; B: m n; C: n m; D: n n",
    "invertible(A) -> det([[A, B], [C, D]]) = det(A) det(D - C inv(A) B)",
    _eliminated_below,
)
