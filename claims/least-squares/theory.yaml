# What the least-squares notes assert of any real m x p matrix X. It may be wide, and its columns may be dependent.
title: The theory of least squares
source: least-squares notes
let:
  m, p: dim
  j: int
  t: real
  X: matrix(m, p)
  y: vector(m)
  b, c, h, v: vector(p)
define:
  f(b): norm(y - X b)^2

claims:
  # The objective
  - id: objective-expanded
    claim: f(b) = y'y - 2 b'X'y + b'X'X b
    source: least-squares notes:4
  - id: gram-matrix-symmetric
    claim: symmetric(X'X)
    source: least-squares notes:4
  - id: gram-matrix-psd
    claim: psd(X'X)
    source: least-squares notes:4
  - id: quadratic-form-is-a-square
    claim: v'X'X v = (X v)' (X v) = norm(X v)^2 >= 0
    source: least-squares notes:4

  # Its derivatives. A differential is written as the rate of change along the direction h.
  - id: differential-of-the-residual
    claim: diff(y - X (b + t h), t) = -X h
    source: least-squares notes:6
  - id: differential
    assume: t = 0
    claim: diff(f(b + t h), t) = -2 (y - X b)' X h = (-2 X'(y - X b))' h
    source: least-squares notes:6
  - id: gradient
    claim: grad(f(b), b) = -2 X'(y - X b) = 2 X'X b - 2 X'y
    source: least-squares notes:6
  - id: hessian
    claim: hessian(f(b), b) = 2 X'X
    source: least-squares notes:6
  - id: hessian-psd
    claim: psd(hessian(f(b), b))
    source: least-squares notes:6

  # The normal equations have a solution
  - id: stationary-iff-normal-equations
    claim: grad(f(b), b) = 0 <-> X'X b = X'y
    source: least-squares notes:7
  - id: null-space
    title: X'X and X have the same null space
    claim: null(X'X) = null(X)
    source: least-squares notes:7
  - id: range-is-perp-of-null-space
    claim: range(X'X) = perp(null(X'X))
    source: least-squares notes:7
  - id: right-side-orthogonal-to-null-space
    claim: X'y in perp(null(X))
    source: least-squares notes:7
  - id: right-side-in-range
    claim: X'y in range(X'X)
    source: least-squares notes:7
  - id: a-solution-exists
    title: The normal equations can always be solved
    claim: exists b, X'X b = X'y
    source: least-squares notes:7

  # Their solutions are the minimisers
  - id: objective-after-a-step
    claim: f(b + h) = f(b) - 2 h'X'(y - X b) + h'X'X h
    source: least-squares notes:8
  - id: rise-from-a-solution
    assume: X'X b = X'y
    claim: f(b + h) - f(b) = norm(X h)^2
    source: least-squares notes:8
  - id: global-minimum
    title: Each solution is a global minimiser
    assume: X'X b = X'y
    claim: forall h, f(b + h) >= f(b)
    source: least-squares notes:8
  - id: a-minimiser-is-a-solution
    assume: forall h, f(b) <= f(h)
    claim: X'X b = X'y
    source: least-squares notes:8

  # When there is only one
  - id: unique-iff-full-rank
    title: There is one minimiser exactly when the columns are independent
    claim: (exists! b, forall h, f(b) <= f(h)) <-> rank(X) = p
    source: least-squares notes:9
  - id: flat-along-the-null-space
    assume: X v = 0
    claim: f(b + v) = f(b)
    source: least-squares notes:9

  # The residual
  - id: residual-orthogonal
    assume: X'X b = X'y
    claim: X'(y - X b) = 0
    source: least-squares notes:10
  - id: residual-orthogonal-to-each-column
    assume:
      - X'X b = X'y
      - 1 <= j <= p
    claim: sum(X[i, j] (y - X b)[i], i = 1..m) = 0
    source: least-squares notes:10

  # What full column rank gives, and what survives without it
  - id: full-rank-gives-pd
    assume: rank(X) = p
    claim: pd(X'X) and invertible(X'X)
    source: least-squares notes:25
  - id: inverse-formula
    assume:
      - rank(X) = p
      - X'X b = X'y
    claim: b = inv(X'X) X'y
    source: least-squares notes:25
  - id: deficient-rank-gives-singular
    assume: rank(X) < p
    claim: not invertible(X'X)
    source: least-squares notes:25
  - id: fitted-values-unique
    assume:
      - X'X b = X'y
      - X'X c = X'y
    claim: X b = X c
    source: least-squares notes:25

  # Two mistakes that the notes warn of
  - id: inverse-without-a-rank-check
    assume: X'X b = X'y
    claim: b = inv(X'X) X'y
    expect: conditional
    source: least-squares notes:26
  - id: zero-gradient-taken-for-a-minimum
    note: One function is enough to show that a stationary point need not be a minimum.
    let:
      x, z: real
    define:
      g(x): 1 - x^2
    assume: diff(g(x), x) = 0
    claim: forall z, g(z) >= g(x)
    expect: refuted
    source: least-squares notes:26
