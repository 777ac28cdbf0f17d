title: Matrix calculus
# A gradient has the shape of what it is taken by.
let:
  m, n: dim
  A, X: matrix(m, n)
  S, T, Y: matrix(n, n)
  W: matrix(m, m)
  a, x: vector(n)
  b: vector(m)
  t: real
claims:
  - id: grad-of-linear-form
    claim: grad(a'x, x) = a
  - id: grad-of-quadratic-form
    claim: grad(x'S x, x) = (S + S') x
  - id: hessian-of-quadratic-form
    claim: hessian(x'S x, x) = S + S'
  - id: grad-of-squared-distance
    claim: grad(norm(A x - b)^2, x) = 2 A'(A x - b)
  - id: hessian-of-squared-distance
    claim: hessian(norm(A x - b)^2, x) = 2 A'A
  - id: grad-of-weighted-distance
    assume: symmetric(W)
    claim: grad((b - A x)'W (b - A x), x) = -2 A'W (b - A x)
  - id: grad-of-norm
    assume: x != 0
    claim: grad(norm(x), x) = x / norm(x)
  - id: grad-of-rayleigh-quotient
    assume: [symmetric(S), x != 0]
    claim: grad((x'S x) / (x'x), x) = (2 / (x'x)) (S x - ((x'S x) / (x'x)) x)
  - id: grad-of-bilinear-form
    claim: grad(b'X a, X) = b a'
  - id: grad-of-trace
    claim: grad(tr(Y), Y) = I
  - id: grad-of-trace-product
    claim: grad(tr(A'X), X) = A
  - id: grad-of-trace-sandwich
    claim: grad(tr(S Y T), Y) = S'T'
  - id: grad-of-trace-square
    claim: grad(tr(Y Y), Y) = 2 Y'
  - id: grad-of-trace-quadratic
    claim: grad(tr(X'W X S), X) = W X S + W'X S'
  - id: grad-of-frobenius
    claim: grad(norm(X - A)^2, X) = 2 (X - A)
  - id: grad-of-det
    assume: invertible(Y)
    claim: grad(det(Y), Y) = det(Y) inv(Y)'
  - id: grad-of-log-det
    assume: det(Y) > 0
    claim: grad(log(det(Y)), Y) = inv(Y)'
  - id: grad-of-trace-inverse
    assume: invertible(Y)
    claim: grad(tr(S inv(Y)), Y) = -(inv(Y) S inv(Y))'
  - id: grad-of-inverse-form
    assume: invertible(Y)
    claim: grad(a'inv(Y) x, Y) = -inv(Y)'a x'inv(Y)'
  - id: derivative-of-inverse
    assume: invertible(S + t T)
    claim: diff(inv(S + t T), t) = -inv(S + t T) T inv(S + t T)
  - id: jacobi-formula
    assume: invertible(S + t T)
    claim: diff(det(S + t T), t) = det(S + t T) tr(inv(S + t T) T)
