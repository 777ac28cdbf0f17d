title: Samples
# x and y are data. X is a sample, and iid(X) says that its entries are independent and have one law.
let:
  n: dim
  x, y: vector(n)
  X: random vector(n)
  c, mu, v: real
claims:
  - id: deviations-total-zero
    claim: sum(x[i] - mean(x), i = 1..n) = 0
  - id: sum-of-squares-shortcut
    claim: sum((x[i] - mean(x))^2, i = 1..n) = x'x - n mean(x)^2
  - id: sum-of-products-shortcut
    claim: sum((x[i] - mean(x)) (y[i] - mean(y)), i = 1..n) = x'y - n mean(x) mean(y)
  - id: mean-minimises-squares
    claim: sum((x[i] - mean(x))^2, i = 1..n) <= sum((x[i] - c)^2, i = 1..n)
  - id: centring-matrix
    define:
      C: I - ones(n) ones(n)' / n
    claim: C C = C and x'C x = sum((x[i] - mean(x))^2, i = 1..n)
  - id: sample-mean-unbiased
    assume:
      - iid(X)
      - E(X[1]) = mu
    claim: E(mean(X)) = mu
  - id: variance-of-sample-mean
    assume:
      - iid(X)
      - Var(X[1]) = v
    claim: Var(mean(X)) = v / n
  - id: sample-variance-unbiased
    assume:
      - iid(X)
      - Var(X[1]) = v
      - n >= 2
    claim: E(sum((X[i] - mean(X))^2, i = 1..n) / (n - 1)) = v
  - id: sample-variance-unbiased-if-uncorrelated
    assume: [E(X) = mu ones(n), Var(X) = v I, n >= 2]
    claim: E(sum((X[i] - mean(X))^2, i = 1..n) / (n - 1)) = v
  - id: deviation-uncorrelated-with-mean
    assume: iid(X)
    claim: Cov(X - mean(X) ones(n), mean(X)) = 0
