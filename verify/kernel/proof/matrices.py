"""The definitions and the basic laws of matrices, subspaces and derivatives."""

from __future__ import annotations

from itertools import pairwise, product

from verify.kernel.build import conjunction, fresh, make, num, size_term
from verify.kernel.definedness import defined
from verify.kernel.derivatives import DERIVATIVES, differential
from verify.kernel.forms import (
    ONE,
    ZERO,
    add,
    and_,
    between,
    eq,
    exists,
    eye,
    forall,
    fresh_matrix,
    iff,
    implies,
    inner,
    le,
    lt,
    mul,
    ne,
    neg,
    power,
    trace,
    turned,
    vanishes,
    zeros,
)
from verify.kernel.proof.expansions import injection
from verify.kernel.proof.theorem import ProofError, axiom, instantiate, parts, require
from verify.kernel.terms import Term
from verify.kernel.values import UndecidedError

MAX_LISTED_ENTRIES = 400


def _fit(*factors: Term) -> None:
    """`mul` lets a number scale any matrix. A law about products needs the sizes to meet."""
    require(all(a.type.cols == b.type.rows for a, b in pairwise(factors)), "the sizes of the factors do not meet")


@axiom("by definition")
def definition(statement: Term) -> Term:
    """These are the meanings of `symmetric`, `orthogonal`, `psd`, `pd` and `invertible`."""
    (a,) = parts(statement, "symmetric", "orthogonal", "psd", "pd", "invertible")
    v = fresh_matrix("v", a.type.rows, 1, a)
    form, is_symmetric = mul(turned(v), a, v), eq(turned(a), a)
    meanings = {
        "symmetric": is_symmetric,
        "orthogonal": eq(mul(turned(a), a), eye(a.type.rows)),
        "psd": and_(is_symmetric, forall(v, le(ZERO, form))),
        "pd": and_(is_symmetric, forall(v, implies(ne(v, zeros(a.type.rows, 1)), lt(ZERO, form)))),
        "invertible": ne(make("det", a), ZERO),
    }
    return iff(statement, meanings[statement.op])


@axiom("as this holds for every vector")
def extensionality(a: Term) -> Term:
    """The columns of A are its products with the unit vectors."""
    v = fresh_matrix("v", a.type.cols, 1, a)
    return implies(forall(v, vanishes(mul(a, v))), vanishes(a))


@axiom("by the definition of the inverse")
def inverse(a: Term) -> Term:
    """This is the definition of `inv`."""
    b, one = make("inv", a), eye(a.type.rows)
    return implies(make("invertible", a), and_(eq(mul(a, b), one), eq(mul(b, a), one)))


@axiom("by the Penrose equations")
def penrose(a: Term) -> Term:
    """These four equations are the definition of `pinv`, and every real matrix has a solution of them."""
    b = make("pinv", a)
    left, right = mul(a, b), mul(b, a)
    return and_(eq(mul(left, a), a), eq(mul(right, b), b), eq(turned(left), left), eq(turned(right), right))


@axiom("as the rank is the trace of the projection on the range")
def rank_trace(a: Term) -> Term:
    """A pinv(A) projects on the range of A, so in a basis that extends one of the range it has rank(A) ones."""
    return eq(make("rank", a), trace(mul(a, make("pinv", a))))


@axiom("by the definition of the norm")
def norm_square(a: Term) -> Term:
    """This is the definition of `norm`."""
    size = make("norm", a)
    return and_(le(ZERO, size), eq(mul(size, size), inner(a, a)))


@axiom("as a psd matrix has a psd square root")
def psd_root(a: Term) -> Term:
    """In an orthonormal basis of eigenvectors, take the square root of each eigenvalue."""
    root = fresh_matrix("R", *a.type.shape, a)
    return implies(make("psd", a), exists(root, and_(make("psd", root), eq(mul(root, root), a))))


@axiom("as the determinant is multiplicative")
def det_product(a: Term, b: Term) -> Term:
    """det(A B) is alternating and linear in the columns of B, and it is det(A) at B = I."""
    _fit(a, b)
    return eq(make("det", mul(a, b)), mul(make("det", a), make("det", b)))


@axiom("as the determinant is linear in each column")
def det_scalar(c: Term, n: Term) -> Term:
    """The determinant of c I is the product of its n diagonal entries."""
    return eq(make("det", mul(c, make("eye", n))), power(c, n))


@axiom("")
def det_identity(n: Term) -> Term:
    """The determinant is 1 at the identity, by definition."""
    return eq(make("det", make("eye", n)), ONE)


@axiom("as the matrix is block triangular")
def det_triangular(a: Term, b: Term, d: Term) -> Term:
    """A permutation that avoids the zero block permutes the columns of A and of D among themselves."""
    whole = make("block", a, b, zeros(d.type.rows, a.type.cols), d, data=(2, 2))
    return eq(make("det", whole), mul(make("det", a), make("det", d)))


@axiom("by expanding along the first row")
def det_cofactors(a: Term) -> Term:
    """For a fixed size, this expansion is the definition of the determinant."""
    size = a.type.rows
    if not isinstance(size, int) or not 2 <= size <= 6:
        raise ProofError("a small fixed size is needed")
    places, pieces = range(1, size + 1), []
    for column in places:
        minor = [make("entry", a, num(i), num(j)) for i in places[1:] for j in places if j != column]
        piece = mul(make("entry", a, ONE, num(column)), make("det", make("block", *minor, data=(size - 1,) * 2)))
        pieces.append(piece if column % 2 else neg(piece))
    return eq(make("det", a), add(*pieces))


@axiom("entry by entry")
def entries(a: Term) -> Term:
    """A matrix of a fixed size is the table of its entries."""
    rows, cols = a.type.shape
    if not isinstance(rows, int) or not isinstance(cols, int):
        raise ProofError("a fixed size is needed")
    require(rows * cols <= MAX_LISTED_ENTRIES, "there are too many entries")
    listed = [make("entry", a, num(i + 1), num(j + 1)) for i, j in product(range(rows), range(cols))]
    return eq(a, make("block", *listed, data=(rows, cols)))


@axiom("by multiplying blocks")
def bands(stack: Term) -> Term:
    """The matrices that put a vector in one band of a stack are the columns of I, taken band by band."""
    blocks = parts(stack, "block")
    require(stack.data[1] == 1, "a single column of blocks is needed")
    sizes = [block.type.rows for block in blocks]
    places = [injection(sizes, k) for k in range(len(sizes))]
    meetings = [
        eq(mul(turned(a), b), eye(sizes[i]) if i == j else zeros(sizes[i], sizes[j]))
        for (i, a), (j, b) in product(enumerate(places), repeat=2)
        if i <= j
    ]
    return and_(*meetings, eq(add(*(mul(a, turned(a)) for a in places)), eye(stack.type.rows)))


@axiom("by the definition of a unit vector")
def unit_vectors(n: Term, i: Term, j: Term) -> Term:
    """The i-th unit vector has a 1 in place i and zeros elsewhere, and `ones` has a 1 in each place."""
    a, b = make("unit", n, i), make("unit", n, j)
    meet = and_(implies(eq(i, j), eq(inner(a, b), ONE)), implies(ne(i, j), eq(inner(a, b), ZERO)))
    return implies(and_(between(ONE, i, n), between(ONE, j, n)), and_(meet, eq(inner(a, make("ones", n)), ONE)))


@axiom("as a power is a repeated product")
def matrix_power(a: Term, j: Term, k: Term) -> Term:
    """A product of j factors and then k more is a product of j + k factors."""
    require(j.type.is_whole and k.type.is_whole, "whole numbers are needed")
    return implies(and_(le(ZERO, j), le(ZERO, k)), eq(power(a, add(j, k)), mul(power(a, j), power(a, k))))


@axiom("by linearity")
def linearity(template: Term, hole: Term, c: Term, a: Term, b: Term) -> Term:
    """Each entry of `vec`, `diag` or `kron` is 0, an entry of the argument, or one times an entry of the other."""
    args = parts(template, "vec", "diag", "kron")
    require(sum(hole in arg.free for arg in args) == 1 and hole in args, "the hole must be just one argument")
    require(c.type.is_scalar and hole.type.kind == "real", "a number and a real hole are needed")
    whole, first, second = (instantiate(template, {hole: value}) for value in (add(mul(c, a), b), a, b))
    return eq(whole, add(mul(c, first), second))


@axiom("by the mixed-product law")
def kron_product(a: Term, b: Term, c: Term, d: Term) -> Term:
    """Block (i, j) of either side is the sum over k of A[i, k] C[k, j] B D."""
    _fit(a, c)
    _fit(b, d)
    return eq(mul(make("kron", a, b), make("kron", c, d)), make("kron", mul(a, c), mul(b, d)))


@axiom("by the definition of `kron`")
def kron_blocks(a: Term, b: Term) -> Term:
    """Block (i, j) of kron(A, B) is A[i, j] B. That gives its transpose, its trace and the simplest cases."""
    whole = make("kron", a, b)
    laws = [eq(turned(whole), make("kron", turned(a), turned(b)))]
    if a.type.rows == a.type.cols and b.type.rows == b.type.cols:
        laws.append(eq(trace(whole), mul(trace(a), trace(b))))
    if a.type.is_scalar or b.type.is_scalar or (a.type.cols == 1 and b.type.rows == 1):
        laws.append(eq(whole, mul(a, b)))
    elif a.op == b.op == "eye":
        laws.append(eq(whole, eye(whole.type.rows)))
    if b.op == "kron":
        laws.append(eq(whole, make("kron", make("kron", a, b.args[0]), b.args[1])))
    return conjunction(laws)


@axiom("as the matrix is block diagonal")
def kron_det(a: Term, n: Term) -> Term:
    """kron(I, A) has n copies of A on its diagonal, and kron(A, I) is that with rows and columns permuted alike."""
    one, value = make("eye", n), power(make("det", a), n)
    return and_(eq(make("det", make("kron", one, a)), value), eq(make("det", make("kron", a, one)), value))


@axiom("by stacking columns")
def vec_product(a: Term, x: Term, b: Term) -> Term:
    """Column j of A X B is the sum over k of B[k, j] A times column k of X."""
    _fit(a, x, b)
    return eq(make("vec", mul(a, x, b)), mul(make("kron", turned(b), a), make("vec", x)))


@axiom("by the definition of `vec`")
def vec_entries(a: Term, b: Term) -> Term:
    """`vec` lists the entries, each once, and leaves a column as it is."""
    listed = eq(inner(make("vec", a), make("vec", b)), inner(a, b))
    return and_(listed, eq(make("vec", a), a)) if a.type.cols == 1 else listed


@axiom("by the definition of `diag`")
def diagonal(u: Term, v: Term) -> Term:
    """diag(u) v is the vector of the products u[i] v[i], and the other entries of diag(u) are 0."""
    a, b, ones = make("diag", u), make("diag", v), make("ones", size_term(u.type.rows))
    products = and_(eq(mul(a, v), mul(b, u)), eq(make("diag", mul(a, v)), mul(a, b)), eq(mul(a, ones), u))
    return and_(products, eq(turned(a), a), eq(trace(a), inner(ones, u)), eq(make("diag", ones), eye(u.type.rows)))


@axiom("by definition")
def membership(statement: Term) -> Term:
    """These are the meanings of `null`, `range`, `perp` and the zero subspace."""
    v, space = parts(statement, "in")
    (base,) = parts(space, "null", "range", "perp", "zerospace")
    if space.op == "range":
        w = fresh_matrix("w", base.type.cols, 1, statement)
        return iff(statement, exists(w, eq(mul(base, w), v)))
    if space.op == "perp":
        w = fresh_matrix("w", v.type.rows, 1, statement)
        return iff(statement, forall(w, implies(make("in", w, base), vanishes(inner(w, v)))))
    return iff(statement, vanishes(mul(base, v) if space.op == "null" else v))


@axiom("by definition")
def inclusion(statement: Term) -> Term:
    """A subspace lies in another when each of its vectors does, and equals it when each lies in the other."""
    s, t = parts(statement, "le", "eq")
    require(s.type.kind == "space", "subspaces are needed")
    if statement.op == "eq":
        return iff(statement, and_(le(s, t), le(t, s)))
    v = fresh_matrix("v", s.type.rows, 1, statement)
    return iff(statement, forall(v, implies(make("in", v, s), make("in", v, t))))


@axiom("by the rules of differentiation")
def derivative(term: Term, *directions: Term) -> Term:
    """Where the chain rule applies, a derivative along a direction is the differential that evaluation uses too.

    `diff` takes no direction, `grad` one and `hessian` two. The differential is linear in each.
    """
    old, body, point = parts(term, *DERIVATIVES)
    require(len(directions) == DERIVATIVES.index(term.op), "the number of directions is wrong")
    require(all(d.type.shape == old.type.shape for d in directions), "a direction has no fit")
    require(not any(d.varies for d in directions), "a direction must not be random")
    variable = fresh(old, term, *directions)
    slope = instantiate(body, {old: variable})
    try:
        for direction in directions or (ONE,):
            slope = differential(slope, variable, direction)
    except UndecidedError as error:
        raise ProofError(str(error)) from None
    along = term if not directions else inner(directions[0], mul(term, *directions[1:]))
    return implies(defined(term), eq(along, instantiate(slope, {variable: point})))
