title: Inverses, pseudoinverses and determinants
let:
  n, k: dim
  A, B: matrix(n, n)
  C: matrix(k, k)
  U: matrix(n, k)
  V: matrix(k, n)
  u, v: vector(n)
  c: real
claims:
  - id: inverse-of-product
    assume: [invertible(A), invertible(B)]
    claim: inv(A B) = inv(B) inv(A)
  - id: inverse-of-transpose
    assume: invertible(A)
    claim: inv(A') = inv(A)'
  - id: inverse-of-inverse
    assume: invertible(A)
    claim: inv(inv(A)) = A
  - id: inverse-of-multiple
    assume: [invertible(A), c != 0]
    claim: inv(c A) = inv(A) / c
  - id: one-sided-inverse
    assume: A B = I
    claim: B A = I
  - id: inverse-of-orthogonal
    assume: orthogonal(A)
    claim: inv(A) = A'
  - id: inverse-of-pd
    assume: pd(A)
    claim: pd(inv(A))
  - id: difference-of-inverses
    assume: [invertible(A), invertible(B)]
    claim: inv(A) - inv(B) = inv(A) (B - A) inv(B)
  - id: push-through
    assume: [invertible(I + U V), invertible(I + V U)]
    claim: inv(I + U V) U = U inv(I + V U)
  - id: sherman-morrison
    assume: [invertible(A), 1 + v'inv(A) u != 0]
    claim: inv(A + u v') = inv(A) - (inv(A) u v'inv(A)) / (1 + v'inv(A) u)
  - id: woodbury
    assume: [invertible(A), invertible(C), invertible(inv(C) + V inv(A) U)]
    claim: inv(A + U C V) = inv(A) - inv(A) U inv(inv(C) + V inv(A) U) V inv(A)
  - id: completing-the-square
    assume: [symmetric(A), invertible(A)]
    claim: u'A u - 2 v'u = (u - inv(A) v)'A (u - inv(A) v) - v'inv(A) v
  - id: pinv-of-invertible
    assume: invertible(A)
    claim: pinv(A) = inv(A)
  - id: pinv-of-pinv
    claim: pinv(pinv(U)) = U
  - id: pinv-of-transpose
    claim: pinv(U') = pinv(U)'
  - id: pinv-by-gram
    claim: pinv(U) = pinv(U'U) U'
  - id: pinv-of-full-rank
    assume: rank(U) = k
    claim: pinv(U) = inv(U'U) U'
  - id: rank-of-gram
    claim: rank(U'U) = rank(U)
  - id: rank-of-transpose
    claim: rank(U') = rank(U)
  - id: null-space-is-perp-of-rows
    claim: null(U) = perp(range(U'))
  - id: det-of-product
    claim: det(A B) = det(A) det(B)
  - id: det-of-transpose
    claim: det(A') = det(A)
  - id: det-of-multiple
    claim: det(c A) = c^n det(A)
  - id: det-of-inverse
    assume: invertible(A)
    claim: det(inv(A)) = 1 / det(A)
  - id: det-of-similar
    assume: invertible(B)
    claim: det(inv(B) A B) = det(A)
  - id: det-of-orthogonal
    assume: orthogonal(A)
    claim: det(A)^2 = 1
  - id: det-of-diagonal
    claim: det(diag(u)) = prod(u[i], i = 1..n)
