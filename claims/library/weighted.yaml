title: Weighted and generalised least squares
let:
  m, p: dim
  X: matrix(m, p)
  W, V: matrix(m, m)
  y, w: vector(m)
  b, h, beta: vector(p)
  e: random vector(m)
define:
  loss(b): (y - X b)'W (y - X b)
  K: inv(X'inv(V) X) X'inv(V)
claims:
  - id: weighted-loss-as-sum
    claim: (y - X b)'diag(w) (y - X b) = sum(w[i] (y[i] - (X b)[i])^2, i = 1..m)
  - id: weighted-normal-equations
    assume: [psd(W), X'W X b = X'W y]
    claim: loss(b) <= loss(h)
  - id: weighted-solution
    assume: [pd(W), rank(X) = p]
    claim: loss(inv(X'W X) X'W y) <= loss(h)
  - id: generalised-unbiased
    assume: [pd(V), rank(X) = p, E(e) = 0]
    claim: E(K (X beta + e)) = beta
  - id: generalised-variance
    assume: [pd(V), rank(X) = p, Var(e) = V]
    claim: Var(K (X beta + e)) = inv(X'inv(V) X)
  - id: generalised-is-whitened-ordinary
    note: With W'W = inv(V), it is ordinary least squares on W X and W y.
    assume: [pd(V), rank(X) = p, W'W = inv(V)]
    claim: K y = inv((W X)'(W X)) (W X)'(W y)
  - id: aitken
    note: Gauss-Markov for correlated errors.
    let:
      C: matrix(p, m)
    assume: [pd(V), rank(X) = p, Var(e) = V, C X = I]
    claim: psd(Var(C (X beta + e)) - Var(K (X beta + e)))
  - id: sandwich-variance
    note: What ordinary least squares has when the errors are correlated.
    assume: [rank(X) = p, Var(e) = V]
    claim: Var(inv(X'X) X'(X beta + e)) = inv(X'X) X'V X inv(X'X)
