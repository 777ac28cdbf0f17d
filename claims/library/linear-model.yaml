title: The linear model
# y = X beta + e, with m observations and p coefficients.
let:
  m, p: dim
  X: matrix(m, p)
  beta: vector(p)
  e: random vector(m)
  sigma: real
define:
  y: X beta + e
  estimate: inv(X'X) X'y
  residual: y - X estimate
  H: X inv(X'X) X'
assume: rank(X) = p
claims:
  - id: hat-matrix-projects
    claim: symmetric(H) and H H = H and H X = X
  - id: hat-matrix-trace
    claim: tr(H) = p
  - id: coefficients-unbiased
    assume: E(e) = 0
    claim: E(estimate) = beta
  - id: coefficients-variance
    assume: Var(e) = sigma^2 I
    claim: Var(estimate) = sigma^2 inv(X'X)
  - id: residual-variance
    assume: Var(e) = sigma^2 I
    claim: Var(residual) = sigma^2 (I - H)
  - id: residual-uncorrelated-with-coefficients
    assume: Var(e) = sigma^2 I
    claim: Cov(estimate, residual) = 0
  - id: variance-estimate-unbiased
    assume: [E(e) = 0, Var(e) = sigma^2 I, m > p]
    claim: E(norm(residual)^2 / (m - p)) = sigma^2
  - id: gauss-markov
    note: No linear unbiased estimator C y has a smaller covariance matrix than least squares.
    let:
      C: matrix(p, m)
    assume: [C X = I, Var(e) = sigma^2 I]
    claim: psd(Var(C y) - Var(estimate))
  - id: gauss-markov-for-a-contrast
    note: The same, for the estimate of one linear combination a'beta.
    let: {a: vector(p), c: vector(m)}
    assume: [X'c = a, Var(e) = sigma^2 I]
    claim: Var(a'estimate) <= Var(c'y)
  - id: linear-unbiased-iff-left-inverse
    let:
      C: matrix(p, m)
    assume: E(e) = 0
    claim: (forall beta, E(C (X beta + e)) = beta) <-> C X = I
