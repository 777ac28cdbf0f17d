# Claims whose verdicts need cases that luck does not give. The sampler alone must reach each one.
let:
  n, m, p: dim
  j, k: int
  x, y, z, t: real
  u, v: vector(n)
  w: vector(m)
  b, h: vector(p)
  A, B, C: matrix(n, n)
  X: matrix(m, p)
  G: matrix(p, m)
  U, V, W: random
  e, R: random vector(n)
  S: sample(n)

claims:
  # Equations that random values never meet
  - id: circle
    assume: x^2 + y^2 = 1
    claim: x y = 0
    expect: refuted
  - id: circle-true
    assume: x^2 + y^2 = 1
    claim: abs(x + y) <= 3/2
  - id: sphere
    assume: norm(u) = 1
    claim: sum(u[i]^4, i = 1..n) = 1
    expect: refuted
  - id: unit-pair
    assume:
      - norm(u) = 1
      - norm(v) = 1
      - u'v = 0
    claim: sum(u[i]^2 v[i]^2, i = 1..n) = 0
    expect: refuted
  - id: reflection
    assume: u'u = 1
    claim: orthogonal(I - 2 u u')
  - id: radius-five
    assume: u'u = 25
    claim: sum(u[i], i = 1..n) <= 5
    expect: refuted
  - id: hyperbola
    assume:
      - x y = 6
      - x + y = 5
    claim: x = 2
    expect: refuted
  - id: three-symmetric
    assume:
      - x + y + z = 6
      - x y + y z + z x = 11
      - x y z = 6
    claim: x <= 2
    expect: refuted
  - id: quadratic-root
    assume: x^2 - 5 x + 6 = 0
    claim: x = 2
    expect: refuted
  - id: quadratic-formula
    assume:
      - x != 0
      - x t^2 + y t + z = 0
    claim: y^2 >= 4 x z
  - id: harmonic
    assume: 1 / x + 1 / y = 1
    claim: x y >= 4
    expect: refuted
  - id: unit-determinant
    assume: det(A) = 1
    claim: orthogonal(A)
    expect: refuted
  - id: eigenvector
    assume:
      - A u = t u
      - u != 0
    claim: A'u = t u
    expect: refuted
  - id: two-eigenvectors
    assume:
      - symmetric(A)
      - A u = x u
      - A v = y v
      - x != y
    claim: u'v = 0
  - id: two-eigenvectors-unsymmetric
    assume:
      - A u = x u
      - A v = y v
      - x != y
    claim: u'v = 0
    expect: refuted
  - id: eigenvalue-root
    assume: det(A - t I) = 0
    claim: det(A' - t I) = 0
  - id: commuting
    assume: A B = B A
    claim: A'B = B A'
    expect: refuted
  - id: commuting-psd
    assume:
      - psd(A)
      - psd(B)
      - A B = B A
    claim: psd(A B)
  - id: nilpotent
    assume: A^3 = 0
    claim: A A = 0
    expect: refuted
  - id: nilpotent-late
    assume: A^6 = 0
    claim: A^4 = 0
    expect: refuted
  - id: involution
    assume: A A = I
    claim: symmetric(A)
    expect: refuted
  - id: normal-matrix
    assume: A A' = A'A
    claim: symmetric(A)
    expect: refuted
  - id: square-root-of-minus-one
    assume: A A = -I
    claim: n = 1
    expect: refuted
  - id: projector-pair
    assume:
      - A A = A
      - B B = B
      - symmetric(A)
      - symmetric(B)
    claim: A B = B A
    expect: refuted
  - id: orthogonal-projectors
    assume:
      - A A = A
      - B B = B
      - A B = 0
      - B A = 0
    claim: rank(A + B) = rank(A) + rank(B)
  - id: semi-orthogonal
    assume: X'X = I
    claim: X X' = I
    expect: refuted
  - id: generalised-inverse
    assume: X G X = X
    claim: G X G = G
    expect: refuted
  - id: cholesky
    assume: A = B B'
    claim: pd(A)
    expect: refuted
  - id: similar
    assume:
      - invertible(C)
      - B = inv(C) A C
      - symmetric(A)
    claim: symmetric(B)
    expect: refuted
  - id: logarithm
    assume: y = exp(x)
    claim: log(y) = x
  - id: root-of-two
    assume: x^2 = 2
    claim: x^4 = 4
  - id: root-equation
    assume: sqrt(x + 2) = x
    claim: x = 1
    expect: refuted
  - id: centred
    assume:
      - mean(u) = 0
      - u'u = n
    claim: sum(u[i]^3, i = 1..n) = 0
    expect: refuted
  # Order, signs and ranges
  - id: narrow-interval
    assume: 1000 < x < 1000.001
    claim: x^2 < 1000001
    expect: refuted
  - id: bernoulli
    assume: x > -3
    claim: (1 + x)^n >= 1 + n x
    expect: refuted
  - id: simplex
    assume:
      - forall k, 1 <= k <= n -> u[k] >= 0
      - sum(u[i], i = 1..n) = 1
    claim: u'u <= 1
  - id: simplex-strict
    assume:
      - forall k, 1 <= k <= n -> u[k] >= 0
      - sum(u[i], i = 1..n) = 1
    claim: u'u < 1
    expect: refuted
  - id: positive-entries
    assume: forall k, 1 <= k <= n -> u[k] > 0
    claim: mean(u) >= n / sum(1 / u[i], i = 1..n)
  - id: sorted
    assume: forall k, 1 <= k <= n - 1 -> u[k] < u[k + 1]
    claim: u[n] - u[1] >= n - 1
    expect: refuted
  - id: triangle
    assume:
      - x > 0
      - y > 0
      - z > 0
      - x + y > z
      - y + z > x
      - z + x > y
    claim: x^2 + y^2 >= z^2
    expect: refuted
  - id: large-value
    claim: x^2 < 1000000 + 5000 abs(x)
    expect: refuted
  - id: tiny-value
    assume: x > 0
    claim: 100000 x^2 >= x
    expect: refuted
  - id: far-threshold
    assume: x > 0
    claim: log(x) < 12
    expect: refuted
  - id: exp-gap
    claim: exp(x) > 1 + x
    expect: refuted
  - id: indefinite-form
    claim: x^2 + y^2 + z^2 >= 1.01 (x y + y z + z x)
    expect: refuted
  - id: cauchy-strict
    assume:
      - u != 0
      - v != 0
      - n >= 3
    claim: (u'v)^2 < (u'u) (v'v)
    expect: refuted
  - id: isolated-point
    claim: 13 x + 7 != 0
    expect: refuted
  - id: isolated-vector
    assume: n = 3
    claim: norm(u - (17/5) ones(n))^2 > 0
    expect: refuted
  - id: loewner-squares
    assume:
      - psd(B)
      - psd(A - B)
    claim: psd(A A - B B)
    expect: refuted
  - id: loewner-inverses
    assume:
      - pd(B)
      - psd(A - B)
    claim: psd(inv(B) - inv(A))
  - id: quadratic-form-sign
    assume: forall u, u'A u >= 0
    claim: psd(A)
    expect: refuted
  - id: quadratic-form-zero
    assume: forall u, u'A u = 0
    claim: A = 0
    expect: refuted
  - id: operator-zero
    assume: forall u, A u = 0
    claim: A = 0
  - id: a-minimiser
    assume: forall h, norm(w - X b)^2 <= norm(w - X h)^2
    claim: b = pinv(X) w
    expect: refuted
  - id: an-argmin
    assume: b in argmin(norm(w - X h)^2 + h'h, h)
    claim: b = inv(X'X + I) X'w
  - id: a-minimum
    assume: t = min(norm(w - X h)^2, h)
    claim: t <= w'w
  - id: solvable
    assume: exists b, X b = w
    claim: w = 0
    expect: refuted
  # Sizes and whole numbers
  - id: size-six
    claim: u'u >= sum(u[i], i = 1..n)^2 / 5
    expect: refuted
  - id: size-named
    claim: tr(A - A + I) <= 12
    expect: refuted
  - id: size-assumed
    assume: n >= 30
    claim: u'u >= sum(u[i], i = 1..n)^2 / 29
    expect: refuted
  - id: size-relation
    assume: m = 2 p + 3
    claim: rank(X) = p
    expect: refuted
  - id: rank-five
    claim: rank(A) <= 4
    expect: refuted
  - id: rank-exact
    assume:
      - rank(A) = n - 1
      - n >= 3
    claim: A A = A
    expect: refuted
  - id: rank-product
    assume:
      - rank(A B) = 1
      - n >= 3
    claim: rank(B A) = 1
    expect: refuted
  - id: index-pair
    assume:
      - 1 <= j <= n
      - 1 <= k <= n
      - j != k
      - symmetric(A)
    claim: A[j, k] <= A[j, j]
    expect: refuted
  - id: psd-entry
    assume:
      - 1 <= j <= n
      - 1 <= k <= n
      - psd(A)
    claim: A[j, k]^2 <= A[j, j] A[k, k]
  - id: whole-threshold
    claim: k^2 != 1369
    expect: refuted
  - id: whole-late
    assume: k >= 1
    claim: 2^k < 1000 k^3
    expect: refuted
  - id: pascal
    assume: 1 <= k <= n
    claim: binomial(n + 1, k) = binomial(n, k) + binomial(n, k - 1)
  # Subspaces and logic
  - id: null-inclusion
    assume: null(A) <= null(B)
    claim: range(B) <= range(A)
    expect: refuted
  - id: same-range
    assume: range(A) = range(B)
    claim: null(A) = null(B)
    expect: refuted
  - id: same-range-true
    assume: range(A) = range(B)
    claim: A pinv(A) = B pinv(B)
  - id: in-both
    assume:
      - u in range(A)
      - u in null(A)
    claim: u = 0
    expect: refuted
  - id: guard-equation
    claim: A B = 0 -> B A = 0
    expect: refuted
  - id: guard-nested
    claim: x + y = 7 -> x - y = 12 -> x y > 0
    expect: refuted
  - id: one-way
    claim: X'X b = X'w <-> X b = w
    expect: refuted
  - id: other-way
    claim: u'v = 0 <-> (u = 0 or v = 0)
    expect: refuted
  - id: alternative
    assume: x = 17/3 or x = 0
    claim: x < 5
    expect: refuted
  - id: disjunction
    claim: A B != 0 or A = 0 or B = 0
    expect: refuted
  # Terms that may have no value
  - id: pole
    claim: (x^2 - 169/49) / (x - 13/7) = x + 13/7
    expect: conditional
  - id: pole-of-two
    claim: (x + y - 23) / (x + y - 23) = 1
    expect: conditional
  - id: pole-of-size
    claim: (n^2 - 25) / (n - 5) = n + 5
    expect: conditional
  - id: sherman-morrison
    assume: invertible(A)
    claim: inv(A + u v') = inv(A) - (inv(A) u v' inv(A)) / (1 + v' inv(A) u)
    expect: conditional
  - id: shifted-inverse
    claim: inv(A - 17 I) (A - 17 I) = I
    expect: conditional
  - id: schur
    assume:
      - invertible(A)
      - invertible(B)
    claim: inv(inv(A) + inv(B)) = A inv(A + B) B
    expect: conditional
  - id: constant-data
    assume: n >= 4
    claim: sum((u[i] - mean(u))^2, i = 1..n) / (u'u - n mean(u)^2) = 1
    expect: conditional
  - id: boundary-log
    assume: x >= 3/7
    claim: exp(log(7 x - 3)) = 7 x - 3
    expect: conditional
  - id: out-of-range
    assume: k >= 1
    claim: u[k] = (2 u)[k] / 2
    expect: conditional
  - id: guarded-division
    claim: x != 0 -> x / x = 1
  - id: undefined-then-false
    claim: 1 / x < 500
    expect: refuted
  # Laws
  - id: white-noise
    assume:
      - E(e) = 0
      - Var(e) = t^2 I
    claim: E(e'e) = t^2
    expect: refuted
  - id: white-noise-true
    assume:
      - E(e) = 0
      - Var(e) = 2 I
    claim: E(e'A e) = 2 tr(A)
  - id: given-covariance
    assume:
      - pd(A)
      - E(e) = u
      - Var(e) = A
    claim: E(e'B e) = tr(B A)
    expect: refuted
  - id: given-covariance-true
    assume:
      - psd(A)
      - E(e) = u
      - Var(e) = A
    claim: E(e e') = A + u u'
  - id: no-fourth-moment
    assume:
      - E(U) = 0
      - Var(U) = 1
    claim: E(U^4) = 1
    expect: refuted
  - id: skewness
    assume:
      - E(U) = 0
      - E(U^2) = 1
    claim: E(U^3) = 0
    expect: refuted
  - id: correlated
    assume:
      - Var(U) = 4
      - Var(V) = 9
      - Cov(U, V) = 3
    claim: Var(U - V) = 13
    expect: refuted
  - id: correlated-true
    assume:
      - Var(U) = 4
      - Var(V) = 9
      - Cov(U, V) = t
    claim: Var(U + V) = 13 + 2 t
  - id: uncorrelated
    assume:
      - Cov(U, V) = 0
      - Var(U) = 1
      - Var(V) = 1
    claim: E(U^2 V^2) = E(U^2) E(V^2)
    expect: refuted
  - id: equal-variances
    assume: Var(U) = Var(V)
    claim: Cov(U + V, U - V) = 0
  - id: pairwise
    assume:
      - independent(U, V)
      - independent(U, W)
      - independent(V, W)
    claim: E(U V W) = E(U) E(V) E(W)
    expect: refuted
  - id: independent-of-each-but-not-of-the-sum
    assume:
      - independent(U, V)
      - independent(U, W)
    claim: independent(U, V + W)
    expect: refuted
  - id: mutual
    assume: independent(U, V, W)
    claim: E(U V W) = E(U) E(V) E(W)
  - id: independent-moments
    assume:
      - independent(U, V)
      - E(U) = 0
      - E(V) = 0
      - Var(U) = x
      - Var(V) = 3
    claim: Var(U V) = 3 x
  - id: sample-mean
    assume: Var(S[1]) = t^2
    claim: Var(mean(S)) = t^2 / n
  - id: sample-variance
    assume:
      - E(S) = x ones(n)
      - Var(S) = t^2 I
    claim: E(sum((S[i] - mean(S))^2, i = 1..n) / n) = t^2
    expect: refuted
  - id: sample-variance-true
    assume:
      - n >= 2
      - E(S[1]) = x
      - Var(S[1]) = t^2
    claim: E(sum((S[i] - mean(S))^2, i = 1..n) / (n - 1)) = t^2
  - id: entrywise-moments
    assume: forall k, 1 <= k <= n -> E(e[k]) = 0 and Var(e[k]) = 1
    claim: Var(mean(e)) = 1 / n
    expect: refuted
  - id: model
    assume:
      - R = A u + e
      - E(e) = 0
      - Var(e) = I
    claim: E(R'R) = norm(A u)^2 + n
  - id: positive-variable
    assume: U > 0
    claim: E(1 / U) = 1 / E(U)
    expect: refuted
  - id: jensen
    assume: U > 0
    claim: E(log(U)) <= log(E(U))
  - id: indicator
    assume:
      - U^2 = U
      - E(U) = t
    claim: Var(U) = t (1 - t)
  - id: bounded-variable
    assume: 0 <= U <= 1
    claim: Var(U) < 1/4
    expect: refuted
  - id: noise-uncorrelated
    assume:
      - Cov(e, R) = 0
      - n >= 2
    claim: independent(e, R)
    expect: refuted
