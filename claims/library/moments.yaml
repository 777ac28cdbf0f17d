title: Expectations, variances and covariances
let:
  m, n: dim
  U, V: random
  R, T: random vector(n)
  A, B: matrix(m, n)
  M: matrix(n, n)
  d: vector(m)
  a, b: real
claims:
  - id: variance-by-moments
    claim: Var(U) = E(U^2) - E(U)^2
  - id: variance-of-combination
    claim: Var(a U + b V) = a^2 Var(U) + 2 a b Cov(U, V) + b^2 Var(V)
  - id: variance-not-negative
    claim: Var(U) >= 0
  - id: bias-variance
    claim: E((U - a)^2) = (E(U) - a)^2 + Var(U)
  - id: covariance-inequality
    claim: Cov(U, V)^2 <= Var(U) Var(V)
  - id: independent-uncorrelated
    assume: independent(U, V)
    claim: Cov(U, V) = 0
  - id: variance-of-independent-product
    assume: independent(U, V)
    claim: Var(U V) = E(U^2) E(V^2) - E(U)^2 E(V)^2
  - id: mean-of-affine-map
    claim: E(A R + d) = A E(R) + d
  - id: variance-of-affine-map
    claim: Var(A R + d) = A Var(R) A'
  - id: covariance-of-linear-maps
    claim: Cov(A R, B T) = A Cov(R, T) B'
  - id: covariance-matrix-is-psd
    claim: psd(Var(R))
  - id: mean-of-quadratic-form
    claim: E(R'M R) = E(R)'M E(R) + tr(M Var(R))
