title: Forty textbook claims
let:
  m, n, p, q: dim
  a, c, t: real
  u, v, w: vector(n)
  y, z: vector(m)
  b, h, d: vector(p)
  A, B, C: matrix(n, n)
  X, Y: matrix(m, p)
  Z: matrix(m, q)
  G: matrix(p, q)
  W: matrix(m, m)
  R: matrix(p, p)
define:
  H: X pinv(X)
claims:
  - id: polarisation
    claim: 4 u'v = norm(u + v)^2 - norm(u - v)^2
  - id: resolvent
    assume: [invertible(A), invertible(B)]
    claim: inv(A) - inv(B) = inv(A) (B - A) inv(B)
  - id: cayley-orthogonal
    assume: ["A' = -A", invertible(I + A)]
    claim: orthogonal((I - A) inv(I + A))
  - id: householder-involution
    assume: u'u = 1
    claim: (I - 2 u u') (I - 2 u u') = I
  - id: sum-of-projections
    assume: [A A = A, B B = B, A B = 0, B A = 0]
    claim: (A + B) (A + B) = A + B
  - id: idempotent-null-range
    assume: A A = A
    claim: null(A) = range(I - A)
  - id: nilpotent-inverse
    assume: A A A = 0
    claim: inv(I - A) = I + A + A A
  - id: skew-symmetric-trace
    assume: [symmetric(A), "B' = -B"]
    claim: tr(A B) = 0
  - id: normal-null-space
    assume: A'A = A A'
    claim: null(A) = null(A')
  - id: congruence-pd
    assume: [pd(W), rank(X) = p]
    claim: pd(X'W X)
  - id: psd-zero-form
    assume: [psd(A), u'A u = 0]
    claim: A u = 0
  - id: reparametrised-fit
    assume: [rank(X) = p, invertible(R)]
    claim: X R inv(R'X'X R) R'X' = X inv(X'X) X'
  - id: pythagoras-fit
    claim: norm(y)^2 = norm(H y)^2 + norm(y - H y)^2
  - id: more-regressors-fit-better
    assume: range(X) <= range(Z)
    claim: norm(y - Z pinv(Z) y) <= norm(y - H y)
  - id: minimum-norm-solution
    assume: X b = y
    claim: norm(pinv(X) y) <= norm(b)
  - id: estimable-function
    assume: [X'X b = X'y, X'X h = X'y, d in range(X')]
    claim: d'b = d'h
  - id: range-of-product
    claim: range(X G) <= range(X)
  - id: fredholm
    claim: y in range(X) <-> (forall z, X'z = 0 -> z'y = 0)
  - id: rank-of-gram
    claim: rank(X X') = rank(X)
  - id: orthogonal-keeps-frobenius
    assume: orthogonal(W)
    claim: norm(W X) = norm(X)
  - id: similar-determinants
    assume: invertible(B)
    claim: det(inv(B) A B - t I) = det(A - t I)
  - id: kron-of-orthogonal
    assume: [orthogonal(A), orthogonal(R)]
    claim: orthogonal(kron(A, R))
  - id: vec-inner-product
    claim: vec(X)'vec(Y) = tr(X'Y)
  - id: trace-am-gm
    claim: 2 tr(X'Y) <= norm(X)^2 + norm(Y)^2
  - id: pd-plus-inverse
    assume: pd(A)
    claim: psd(A + inv(A) - 2 I)
  - id: quadratic-minimum-value
    assume: pd(A)
    claim: min(u'A u - 2 v'u, u) = -v'inv(A) v
  - id: convex-quadratic
    assume: [psd(A), 0 <= t, t <= 1]
    claim: (t u + (1 - t) v)'A (t u + (1 - t) v) <= t u'A u + (1 - t) v'A v
  - id: gradient-of-procrustes
    claim: grad(norm(X G - Z)^2, G) = 2 X'(X G - Z)
  - id: gradient-of-rayleigh
    assume: [symmetric(A), u != 0]
    claim: grad(u'A u / (u'u), u) = 2 (A u - (u'A u / (u'u)) u) / (u'u)
  - id: hessian-of-ridge
    claim: hessian(norm(y - X b)^2 + t norm(b)^2, b) = 2 (X'X + t I)
  - id: pairwise-differences
    claim: sum(sum((u[i] - u[j]) (v[i] - v[j]), j = 1..n), i = 1..n) = 2 n sum((u[i] - mean(u)) (v[i] - mean(v)), i = 1..n)
  - id: mean-minimises
    claim: sum((u[i] - mean(u))^2, i = 1..n) <= sum((u[i] - a)^2, i = 1..n)
  - id: mean-square-bound
    claim: mean(u)^2 <= u'u / n
  - id: sum-of-odd-squares
    claim: sum((2 i - 1)^2, i = 1..n) = n (2 n - 1) (2 n + 1) / 3
  - id: telescoping-fractions
    claim: sum(1 / (i (i + 1)), i = 1..n) = n / (n + 1)
  - id: centring-matrix
    claim: u'(I(n) - ones(n) ones(n)' / n) u = sum((u[i] - mean(u))^2, i = 1..n)
  - id: affine-variance
    claim: sum((a + c u[i] - (a + c mean(u)))^2, i = 1..n) = c^2 sum((u[i] - mean(u))^2, i = 1..n)
  - id: eigenvectors-orthogonal
    assume: [symmetric(A), A u = a u, A v = c v, a != c]
    claim: u'v = 0
  - id: ridge-shrinks
    assume: [t > 0, X'X b = X'y, (X'X + t I) h = X'y]
    claim: norm(h) <= norm(b)
  - id: pinv-of-projection
    assume: [symmetric(A), A A = A]
    claim: pinv(A) = A
