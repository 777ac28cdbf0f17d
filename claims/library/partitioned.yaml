title: Regression on two groups of columns
# b and c solve the normal equations of y on X and Z together. M removes what Z explains.
let:
  m, p, q: dim
  X: matrix(m, p)
  Z: matrix(m, q)
  y: vector(m)
  b: vector(p)
  c: vector(q)
define:
  M: I - Z inv(Z'Z) Z'
  residual: y - X b - Z c
assume: [rank(Z) = q, X'residual = 0, Z'residual = 0]
claims:
  - id: frisch-waugh-lovell
    claim: (M X)'(M X) b = (M X)'(M y)
  - id: frisch-waugh-lovell-coefficients
    assume: invertible(X'M X)
    claim: b = inv(X'M X) X'M y
  - id: frisch-waugh-lovell-residuals
    claim: residual = M y - M X b
  - id: omitted-variable-bias
    claim: inv(Z'Z) Z'y = c + inv(Z'Z) Z'X b
