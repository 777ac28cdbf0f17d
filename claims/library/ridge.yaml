title: Ridge regression
let:
  m, p: dim
  X: matrix(m, p)
  y: vector(m)
  b, beta: vector(p)
  e: random vector(m)
  lambda, sigma: real
define:
  loss(b): norm(y - X b)^2 + lambda norm(b)^2
  G: inv(X'X + lambda I)
assume: lambda > 0
claims:
  - id: ridge-matrix-is-pd
    claim: pd(X'X + lambda I)
  - id: ridge-gradient
    claim: grad(loss(b), b) = 2 (X'X + lambda I) b - 2 X'y
  - id: ridge-minimises
    claim: loss(G X'y) <= loss(b)
  - id: ridge-is-unique
    claim: b in argmin(loss(b), b) -> b = G X'y
  - id: ridge-dual-form
    claim: G X'y = X'inv(X X' + lambda I) y
  - id: ridge-bias
    assume: E(e) = 0
    claim: E(G X'(X beta + e)) - beta = -lambda G beta
  - id: ridge-variance
    assume: Var(e) = sigma^2 I
    claim: Var(G X'(X beta + e)) = sigma^2 G X'X G
