title: Expectations and samples
# True claims of the kinds that textbooks make. The prover does not reach them all.
let:
  n, p: dim
  x, y, w: vector(n)
  A: matrix(n, n)
  a, b, c, r, s, t, mu: real
  k, l: int
  U, V, W: random
  R, T: random vector(n)
claims:
  - id: moments-1
    claim: E(a U + b V + c) = a E(U) + b E(V) + c
  - id: moments-2
    claim: Cov(U + V, U - V) = Var(U) - Var(V)
  - id: moments-3
    assume: independent(U, V, W)
    claim: Var(U + V + W) = Var(U) + Var(V) + Var(W)
  - id: moments-4
    assume: independent(U, V, W)
    claim: E(U V W) = E(U) E(V) E(W)
  - id: moments-5
    assume: independent(U, V)
    claim: E(U^2 V^3) = E(U^2) E(V^3)
  - id: moments-6
    assume: independent(U, V)
    claim: E(sin(U) cos(V)) = E(sin(U)) E(cos(V))
  - id: moments-7
    assume: independent(U, V)
    claim: Cov(U V, U) = Var(U) E(V)
  - id: moments-8
    assume: independent(U, V)
    claim: independent(U^2, a V + b)
  - id: moments-9
    assume: independent(U, V, W)
    claim: independent(U + V, W)
  - id: moments-10
    assume: independent(U, V)
    claim: independent(V, U)
  - id: moments-11
    assume: independent(U, V)
    claim: Var(U V) = Var(U) Var(V) + Var(U) E(V)^2 + Var(V) E(U)^2
  - id: moments-12
    claim: E((U - E(U))^3) = E(U^3) - 3 E(U) Var(U) - E(U)^3
  - id: moments-13
    claim: E(U)^2 <= E(U^2)
  - id: moments-14
    claim: E(U^2)^2 <= E(U^4)
  - id: moments-15
    claim: E(U V)^2 <= E(U^2) E(V^2)
  - id: moments-16
    claim: abs(Cov(U, V)) <= sqrt(Var(U) Var(V))
  - id: moments-17
    assume:
      - Var(U) > 0
      - Var(V) > 0
    claim: -1 <= Cov(U, V) / (sqrt(Var(U)) sqrt(Var(V))) <= 1
  - id: moments-18
    claim: 2 Cov(U, V) <= Var(U) + Var(V)
  - id: moments-19
    claim: Var(U + V) <= 2 Var(U) + 2 Var(V)
  - id: moments-20
    claim: sqrt(Var(U + V)) <= sqrt(Var(U)) + sqrt(Var(V))
  - id: moments-21
    claim: E((U - c)^2) >= Var(U)
  - id: moments-22
    claim: E(U) in argmin(E((U - c)^2), c)
  - id: moments-23
    claim: diff(E((U - c)^2), c) = 2 (c - E(U))
  - id: moments-24
    assume: Var(U) > 0
    claim: Var((U - E(U)) / sqrt(Var(U))) = 1
  - id: moments-25
    assume: Var(U) != 0
    claim: Var(V - (Cov(U, V) / Var(U)) U) = Var(V) - Cov(U, V)^2 / Var(U)
  - id: moments-26
    assume: Var(U) > 0
    claim: Var(V - (Cov(U, V) / Var(U)) U) <= Var(V - b U)
  - id: moments-27
    assume: Var(U) = 0
    claim: Cov(U, V) = 0
  - id: moments-28
    claim: abs(E(U)) <= E(abs(U))
  - id: moments-29
    claim: E(abs(U))^2 <= E(U^2)
  - id: moments-30
    assume:
      - Var(U) = s
      - Var(V) = t
      - Cov(U, V) = 0
      - s > 0
      - t > 0
    claim: Var(a U + (1 - a) V) >= s t / (s + t)
  - id: moments-31
    claim: Var(x'R) = x'Var(R) x
  - id: moments-32
    claim: Var(R + T) = Var(R) + Var(T) + Cov(R, T) + Cov(T, R)
  - id: moments-33
    assume: independent(R, T)
    claim: Var(R + T) = Var(R) + Var(T)
  - id: moments-34
    claim: E(R R') = Var(R) + E(R) E(R)'
  - id: moments-35
    claim: E(norm(R - x)^2) = tr(Var(R)) + norm(E(R) - x)^2
  - id: moments-36
    assume: independent(R, T)
    claim: E(R'A T) = E(R)'A E(T)
  - id: moments-37
    claim: tr(Var(R)) >= 0
  - id: moments-38
    claim: psd(E(R R'))
  - id: moments-39
    claim: psd(Var(A R + T))
  - id: moments-40
    claim: norm(E(R))^2 <= E(norm(R)^2)
  - id: moments-41
    assume:
      - 1 <= k <= n
      - 1 <= l <= n
    claim: Var(R)[k, l] = Cov(R[k], R[l])
  - id: moments-42
    claim: Var(sum(R[i], i = 1..n)) = sum(sum(Cov(R[i], R[j]), j = 1..n), i = 1..n)
  - id: moments-43
    assume: Var(R) = s^2 I
    claim: Var(sum(w[i] R[i], i = 1..n)) = s^2 sum(w[i]^2, i = 1..n)
  - id: moments-44
    assume: iid(R)
    claim: Var(sum(R[i], i = 1..n)) = n Var(R[1])
  - id: moments-45
    assume: iid(R)
    claim: E(mean(R)^2) = Var(R[1]) / n + E(R[1])^2
  - id: moments-46
    assume: iid(R)
    claim: E(sum((R[i] - mean(R))^2, i = 1..n) / n) = (n - 1) Var(R[1]) / n
  - id: moments-47
    assume: iid(R)
    claim: E(sum(R[i]^3, i = 1..n)) = n E(R[1]^3)
  - id: moments-48
    assume:
      - iid(R)
      - 1 <= k <= n
    claim: Cov(R[k], mean(R)) = Var(R[1]) / n
  - id: moments-49
    assume:
      - iid(R)
      - n >= 2
    claim: Cov(R[1], R[2]) = 0
  - id: moments-50
    assume: forall k, 1 <= k <= n -> E(R[k]) = mu
    claim: E(mean(R)) = mu
  - id: moments-51
    assume:
      - forall k, 1 <= k <= n -> Var(R[k]) = s^2
      - forall k, forall l, 1 <= k <= n and 1 <= l <= n and k != l -> Cov(R[k], R[l]) = 0
    claim: Var(mean(R)) = s^2 / n
  - id: moments-52
    assume: Var(R) = s ((1 - r) I + r ones(n) ones(n)')
    claim: Var(mean(R)) = r s + (1 - r) s / n
  - id: moments-53
    assume:
      - Var(R) = s^2 I
      - sum(w[i], i = 1..n) = 1
    claim: Var(w'R) >= s^2 / n
  - id: moments-54
    assume:
      - Var(R) = s^2 I
      - sum((x[i] - mean(x))^2, i = 1..n) > 0
    claim: Var(sum((x[i] - mean(x)) R[i], i = 1..n) / sum((x[i] - mean(x))^2, i = 1..n)) = s^2 / sum((x[i] - mean(x))^2, i = 1..n)
  - id: moments-55
    assume: Var(R) = diag(w)
    claim: Var(sum(R[i], i = 1..n)) = sum(w[i], i = 1..n)
  - id: moments-56
    assume: independent(U, R)
    claim: E(U R) = E(U) E(R)
  - id: moments-57
    claim: Cov(A R, x'R) = A Var(R) x
  - id: moments-58
    assume:
      - E(U) = r
      - E(U^2) = r
    claim: Var(U) = r (1 - r)
  - id: moments-59
    claim: E(U^4) - 2 E(U^2) + 1 >= 0
  - id: moments-60
    assume: independent(U + 1, 2 V)
    claim: Cov(U, V) = 0
  - id: moments-61
    assume: Cov(U, V) = 0
    claim: Var(U - V) = Var(U) + Var(V)
  - id: moments-62
    claim: Cov(a U + b, c V + r) = a c Cov(U, V)
  - id: moments-63
    assume:
      - independent(U, V)
      - E(U) = E(V)
      - Var(U) = Var(V)
    claim: E((U - V)^2) = 2 Var(U)
  - id: moments-64
    assume:
      - independent(U, V)
      - E(U) = 0
      - E(V) = 0
    claim: E((U + V)^3) = E(U^3) + E(V^3)
  - id: moments-65
    assume:
      - independent(U, V)
      - E(U) = 0
      - E(V) = 0
    claim: E((U + V)^4) = E(U^4) + 6 Var(U) Var(V) + E(V^4)
  - id: moments-66
    assume: independent(U, V, W)
    claim: Cov(U + W, V + W) = Var(W)
  - id: moments-67
    assume:
      - E(U) = 0
      - E(U^3) = 0
    claim: Cov(U, U^2) = 0
  - id: moments-68
    claim: Var(U^2) = E(U^4) - E(U^2)^2
  - id: moments-69
    assume:
      - Cov(U, V) = 0
      - Var(U) > 0
    claim: Cov(U, a + b U + V) / Var(U) = b
  - id: moments-70
    claim: Cov(U, a U + b)^2 = Var(U) Var(a U + b)
  - id: moments-71
    claim: E(U^2) = 0 -> E(U) = 0
  - id: moments-72
    assume: independent(U, V)
    claim: Var(U + V) >= Var(U)
  - id: moments-73
    claim: E(U V) <= (E(U^2) + E(V^2)) / 2
  - id: moments-74
    claim: E(U (U - 1)) + E(U) - E(U)^2 = Var(U)
  - id: moments-75
    claim: E(U^3)^2 <= E(U^2) E(U^4)
  - id: moments-76
    assume: independent(U, V)
    claim: Var(U V) >= Var(U) Var(V)
  - id: moments-77
    claim: tr(Var(R)) = sum(Var(R[i]), i = 1..n)
  - id: moments-78
    claim: Var(R) = I -> E(norm(R - E(R))^2) = n
  - id: moments-79
    assume:
      - Var(R) = I
      - orthogonal(A)
    claim: Var(A R) = I
  - id: moments-80
    claim: Cov(x'R, y'R)^2 <= Var(x'R) Var(y'R)
  - id: moments-81
    assume: Cov(R, T) = 0
    claim: psd(Var(R + T) - Var(R))
  - id: moments-82
    assume: invertible(Var(T))
    claim: Var(R - Cov(R, T) inv(Var(T)) T) = Var(R) - Cov(R, T) inv(Var(T)) Cov(T, R)
  - id: moments-83
    assume: pd(Var(R))
    claim: E((R - E(R))'inv(Var(R)) (R - E(R))) = n
  - id: moments-84
    assume:
      - Var(R) = s I
      - Var(T) = t I
      - independent(R, T)
    claim: Var(mean(R) - mean(T)) = (s + t) / n
  - id: moments-85
    assume:
      - E(R) = mu ones(n)
      - Var(R) = s^2 I
    claim: E(sum((R[i] - mu)^2, i = 1..n)) = n s^2
  - id: moments-86
    assume:
      - Cov(R, T) = c I
      - E(R) = a ones(n)
      - E(T) = b ones(n)
    claim: E(sum((R[i] - mean(R)) (T[i] - mean(T)), i = 1..n)) = (n - 1) c
  - id: moments-87
    assume: iid(R)
    claim: Var(R[1] - mean(R)) = (1 - 1 / n) Var(R[1])
  - id: moments-88
    assume: iid(R)
    claim: Var(mean(R)) <= Var(R[1])
  - id: moments-89
    assume:
      - iid(R)
      - n >= 2
    claim: E(R[1] R[2]) = E(R[1])^2
  - id: moments-90
    assume:
      - iid(R)
      - sum(w[i], i = 1..n) = 1
    claim: E(sum(w[i] R[i], i = 1..n)) = E(R[1])
  - id: moments-91
    assume:
      - Var(R) = s I
      - 1 <= k <= n
    claim: Var(sum(R[i], i = 1..k)) = k s
  - id: moments-92
    assume:
      - E(R) = 0
      - x != 0
    claim: E(sum(x[i] (b x[i] + R[i]), i = 1..n) / sum(x[i]^2, i = 1..n)) = b
  - id: moments-93
    assume:
      - independent(U, V)
      - E(exp(U)) = a
      - E(exp(V)) = b
    claim: E(exp(U + V)) = E(exp(U)) E(exp(V))
  - id: moments-94
    claim: E(sin(U)^2) + E(cos(U)^2) = 1
  - id: moments-95
    claim: E(sum(R[i + 1] - R[i], i = 1..n - 1)) = E(R[n]) - E(R[1])
  - id: moments-96
    assume:
      - Var(R) = s I
      - 1 <= k <= n
    claim: Cov(sum(R[i], i = 1..k), sum(R[i], i = 1..n)) = k s
  - id: moments-97
    assume: Var(R) = s I
    claim: Var(sum(r^i R[i], i = 1..n)) = s sum(r^(2 i), i = 1..n)
  - id: moments-98
    assume:
      - Var(R) = s I
      - forall k, 1 <= k <= n -> x[k] != 0
    claim: Var(sum(R[i] / x[i], i = 1..n)) = s sum(1 / x[i]^2, i = 1..n)
  - id: moments-99
    assume:
      - E(R) = 0
      - forall k, 1 <= k <= n -> x[k] != 0
    claim: E(sum(R[i] / x[i], i = 1..n)) = 0
  - id: moments-100
    assume:
      - E(R) = 0
      - Var(R) = s I
    claim: E(sum(w[i] R[i]^2, i = 1..n)) = s sum(w[i], i = 1..n)
  - id: moments-101
    assume: E(R) = mu ones(n)
    claim: E(sum(i R[i], i = 1..n)) = mu n (n + 1) / 2
  - id: moments-102
    claim: grad(E((U - x'R)^2), x) = 2 E(R R') x - 2 E(U R)
  - id: moments-103
    claim: Var(U) = 0 <-> E(U^2) = E(U)^2
  - id: moments-104
    claim: E((U - E(U))^4) >= Var(U)^2
  - id: moments-105
    assume:
      - iid(R)
      - n >= 2
    claim: independent(R[1], R[2])
  - id: moments-106
    assume:
      - iid(R)
      - n >= 2
    claim: Var(R[1] + R[2]) = 2 Var(R[1])
  - id: moments-107
    assume: iid(R)
    claim: E(prod(R[i], i = 1..n)) = E(R[1])^n
