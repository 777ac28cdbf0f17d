title: The normal likelihood
# v is the variance.
let:
  n, p: dim
  x, y: vector(n)
  X: matrix(n, p)
  b: vector(p)
  mu, v, t: real
define:
  density(t): exp(-(t - mu)^2 / (2 v)) / sqrt(2 pi v)
  loglik: -(n / 2) log(2 pi v) - sum((x[i] - mu)^2, i = 1..n) / (2 v)
  regression: -(n / 2) log(2 pi v) - norm(y - X b)^2 / (2 v)
assume: v > 0
claims:
  - id: normal-density-totals-one
    claim: integral(density(t), t = -inf..inf) = 1
  - id: normal-mean
    claim: integral(t density(t), t = -inf..inf) = mu
  - id: normal-variance
    claim: integral((t - mu)^2 density(t), t = -inf..inf) = v
  - id: normal-log-likelihood
    claim: log(prod(density(x[i]), i = 1..n)) = loglik
  - id: normal-score-for-mean
    claim: diff(loglik, mu) = n (mean(x) - mu) / v
  - id: normal-score-for-variance
    claim: diff(loglik, v) = -n / (2 v) + sum((x[i] - mu)^2, i = 1..n) / (2 v^2)
  - id: normal-mean-estimate
    claim: diff(loglik, mu) = 0 <-> mu = mean(x)
  - id: normal-variance-estimate
    claim: diff(loglik, v) = 0 <-> v = sum((x[i] - mu)^2, i = 1..n) / n
  - id: regression-score
    claim: grad(regression, b) = X'(y - X b) / v
  - id: regression-score-equations
    claim: grad(regression, b) = 0 <-> X'X b = X'y
  - id: regression-variance-estimate
    claim: diff(regression, v) = 0 <-> v = norm(y - X b)^2 / n
  - id: regression-information
    claim: hessian(regression, b) = -X'X / v
