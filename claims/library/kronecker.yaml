title: Kronecker products and vec
let:
  m, n, p, q, r, s: dim
  A, F: matrix(m, n)
  B: matrix(p, q)
  C: matrix(n, r)
  D: matrix(q, s)
  S: matrix(m, m)
  T: matrix(n, n)
  x: vector(m)
  y: vector(n)
claims:
  - id: kron-is-linear
    claim: kron(A + F, B) = kron(A, B) + kron(F, B)
  - id: kron-transpose
    claim: kron(A, B)' = kron(A', B')
  - id: kron-mixed-product
    claim: kron(A, B) kron(C, D) = kron(A C, B D)
  - id: kron-trace
    claim: tr(kron(S, T)) = tr(S) tr(T)
  - id: kron-inverse
    assume: [invertible(S), invertible(T)]
    claim: inv(kron(S, T)) = kron(inv(S), inv(T))
  - id: vec-of-product
    claim: vec(S A T) = kron(T', S) vec(A)
  - id: vec-inner-product
    claim: vec(A)'vec(F) = tr(A'F)
  - id: vec-of-outer-product
    claim: vec(x y') = kron(y, x)
