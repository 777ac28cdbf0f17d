title: Transposes, traces and norms
let:
  m, n, p: dim
  A, B: matrix(m, n)
  C: matrix(n, p)
  D: matrix(p, m)
  S, T: matrix(n, n)
  x, y: vector(n)
  c: real
claims:
  - id: transpose-of-product
    claim: (A C)' = C'A'
  - id: transpose-of-sum
    claim: (A + c B)' = A' + c B'
  - id: gram-is-symmetric
    claim: symmetric(A'A)
  - id: symmetric-and-skew-parts
    claim: symmetric(S + S') and (S - S')' = -(S - S')
  - id: skew-form-vanishes
    assume: S' = -S
    claim: x'S x = 0
  - id: form-sees-symmetric-part
    claim: x'S x = x'((S + S') / 2) x
  - id: symmetric-product-iff-commute
    assume: [symmetric(S), symmetric(T)]
    claim: symmetric(S T) <-> S T = T S
  - id: trace-is-linear
    claim: tr(S + c T) = tr(S) + c tr(T)
  - id: trace-of-transpose
    claim: tr(S') = tr(S)
  - id: trace-is-cyclic
    claim: tr(A C D) = tr(D A C)
  - id: trace-of-commutator
    claim: tr(S T - T S) = 0
  - id: trace-of-outer-product
    claim: tr(x y') = y'x
  - id: form-as-trace
    claim: x'S x = tr(S x x')
  - id: trace-of-similar
    assume: invertible(T)
    claim: tr(inv(T) S T) = tr(S)
  - id: trace-as-sum
    claim: tr(S) = sum(S[i, i], i = 1..n)
  - id: entry-of-product
    let: {i: int, k: int}
    assume: [1 <= i <= m, 1 <= k <= p]
    claim: (A C)[i, k] = sum(A[i, j] C[j, k], j = 1..n)
  - id: frobenius-as-trace
    claim: norm(A)^2 = tr(A'A)
  - id: frobenius-as-sum
    claim: norm(A)^2 = sum(sum(A[i, j]^2, j = 1..n), i = 1..m)
  - id: gram-zero-iff-zero
    claim: A'A = 0 <-> A = 0
  - id: parallelogram-law
    claim: norm(x + y)^2 + norm(x - y)^2 = 2 norm(x)^2 + 2 norm(y)^2
  - id: polarisation
    claim: 4 x'y = norm(x + y)^2 - norm(x - y)^2
  - id: pythagoras
    assume: x'y = 0
    claim: norm(x + y)^2 = norm(x)^2 + norm(y)^2
  - id: cauchy-schwarz
    claim: (x'y)^2 <= (x'x) (y'y)
  - id: orthogonal-keeps-length
    assume: orthogonal(S)
    claim: norm(S x)^2 = norm(x)^2
  - id: orthogonal-product
    assume: [orthogonal(S), orthogonal(T)]
    claim: orthogonal(S T)
  - id: reflection-is-orthogonal
    assume: x'x = 1
    claim: orthogonal(I - 2 x x')
  - id: gram-is-psd
    claim: psd(A'A)
  - id: congruence-keeps-psd
    assume: psd(S)
    claim: psd(C'S C)
  - id: sum-of-psd
    assume: [psd(S), psd(T)]
    claim: psd(S + T)
  - id: projection-is-psd
    assume: [symmetric(S), S S = S]
    claim: psd(S) and psd(I - S)
