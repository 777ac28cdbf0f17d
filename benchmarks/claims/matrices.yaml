# Textbook claims about matrices, all true. `python -m benchmarks.false_claims` makes false ones of them.
title: Matrices
let:
  m, n, p, k, q: dim
  X: matrix(m, p)
  Z: matrix(m, k)
  Y: matrix(m, k)
  L: matrix(p, m)
  G: matrix(p, k)
  H: matrix(k, q)
  W, S: matrix(m, m)
  T: matrix(p, p)
  R: matrix(k, p)
  A, B, C, P, Q: matrix(n, n)
  U: matrix(n, k)
  V: matrix(k, n)
  D, F: matrix(k, k)
  u, v, w, x: vector(n)
  y, e: vector(m)
  b, h, c: vector(p)
  g, r: vector(k)
  s, t, a, d, z: real
  i, j: int
  M, N: matrix(2, 2)
claims:
  - id: matrix-001
    assume: rank(X) = p
    claim: symmetric(X inv(X'X) X') and psd(X inv(X'X) X')
  - id: matrix-002
    assume: rank(X) = p
    claim: psd(I - X inv(X'X) X')
  - id: matrix-003
    assume: rank(X) = p
    claim: rank(X inv(X'X) X') = p
  - id: matrix-004
    assume: rank(X) = p
    claim: rank(I - X inv(X'X) X') = m - p
  - id: matrix-005
    claim: tr(I - X pinv(X)) = m - rank(X)
  - id: matrix-006
    claim: norm(X pinv(X) y) <= norm(y)
  - id: matrix-007
    claim: norm(y - X pinv(X) y)^2 <= norm(y - X b)^2
  - id: matrix-008
    assume: rank(X) = p
    claim: pinv(X) = inv(X'X) X'
  - id: matrix-009
    assume: rank(X) = m
    claim: pinv(X) = X' inv(X X')
  - id: matrix-010
    claim: pinv(pinv(X)) = X
  - id: matrix-011
    claim: pinv(X') = pinv(X)'
  - id: matrix-012
    claim: pinv(X'X) = pinv(X) pinv(X)'
  - id: matrix-013
    assume: t != 0
    claim: pinv(t X) = pinv(X) / t
  - id: matrix-014
    assume: invertible(A)
    claim: pinv(A) = inv(A)
  - id: matrix-015
    assume: [symmetric(P), P P = P]
    claim: pinv(P) = P
  - id: matrix-016
    assume: [orthogonal(Q), orthogonal(P)]
    claim: pinv(Q A P) = P' pinv(A) Q'
  - id: matrix-017
    assume: u != 0
    claim: pinv(u) = u' / (u'u)
  - id: matrix-018
    claim: rank(X'X) = rank(X)
  - id: matrix-019
    claim: rank(X X') = rank(X)
  - id: matrix-020
    claim: rank(X') = rank(X)
  - id: matrix-021
    claim: rank(pinv(X)) = rank(X)
  - id: matrix-022
    assume: invertible(W)
    claim: rank(W X) = rank(X)
  - id: matrix-023
    assume: [invertible(W), invertible(T)]
    claim: rank(W X T) = rank(X)
  - id: matrix-024
    assume: pd(W)
    claim: rank(X'W X) = rank(X)
  - id: matrix-025
    claim: rank(X G) <= min(rank(X), rank(G))
  - id: matrix-026
    assume: rank(X) = p
    claim: rank(X G) = rank(G)
  - id: matrix-027
    assume: P P = P
    claim: rank(P) = tr(P)
  - id: matrix-028
    assume: P P = P
    claim: rank(P) + rank(I - P) = n
  - id: matrix-029
    claim: rank(u v') <= 1
  - id: matrix-030
    assume: [u != 0, v != 0]
    claim: rank(u v') = 1
  - id: matrix-031
    assume: X G = 0
    claim: rank(X) + rank(G) <= p
  - id: matrix-032
    claim: rank(X G) + rank(G H) <= rank(G) + rank(X G H)
  - id: matrix-033
    claim: rank(A - B) >= rank(A) - rank(B)
  - id: matrix-034
    claim: invertible(A) <-> rank(A) = n
  - id: matrix-035
    claim: invertible(A) <-> null(A) = 0
  - id: matrix-036
    claim: invertible(X'X) <-> rank(X) = p
  - id: matrix-037
    claim: pd(X'X) <-> rank(X) = p
  - id: matrix-038
    claim: rank(X) = 0 <-> X = 0
  - id: matrix-039
    assume: m < p
    claim: not invertible(X'X)
  - id: matrix-040
    assume: m < p
    claim: exists b, X b = 0 and b != 0
  - id: matrix-041
    assume: rank(X) = m
    claim: forall y, exists b, X b = y
  - id: matrix-042
    claim: (forall y, exists b, X b = y) -> rank(X) = m
  - id: matrix-043
    assume: t > 0
    claim: pd(X'X + t I)
  - id: matrix-044
    assume: t > 0
    claim: inv(X'X + t I) X' = X' inv(X X' + t I)
  - id: matrix-045
    assume: [t > 0, rank(X) = p]
    claim: psd(inv(X'X) - inv(X'X + t I))
  - id: matrix-046
    assume: [t > 0, rank(X) = p]
    claim: norm(inv(X'X + t I) X'y) <= norm(inv(X'X) X'y)
  - id: matrix-047
    assume: t > 0
    claim: inv(X'X + t I) X'X b - b = -t inv(X'X + t I) b
  - id: matrix-048
    assume: t > 0
    claim: tr(X inv(X'X + t I) X') <= p
  - id: matrix-049
    assume: t > 0
    claim: inv(X'X + t I) X'y in argmin(norm(y - X b)^2 + t norm(b)^2, b)
  - id: matrix-050
    assume: t > 0
    claim: exists! b, forall h, norm(y - X b)^2 + t norm(b)^2 <= norm(y - X h)^2 + t norm(h)^2
  - id: matrix-051
    claim: b in argmin(norm(y - X h)^2, h) <-> X'X b = X'y
  - id: matrix-052
    claim: y'y - y'X pinv(X) y = min(norm(y - X b)^2, b)
  - id: matrix-053
    assume: [pd(S), L X = I]
    claim: psd(L S L' - inv(X' inv(S) X))
  - id: matrix-054
    assume: [pd(S), rank(X) = p]
    claim: inv(X' inv(S) X) X' inv(S) y in argmin((y - X b)' inv(S) (y - X b), b)
  - id: matrix-055
    assume: [pd(S), rank(X) = p]
    claim: psd(inv(X'X) X'S X inv(X'X) - inv(X' inv(S) X))
  - id: matrix-056
    assume: [pd(W), rank(X) = p]
    claim: pd(X'W X)
  - id: matrix-057
    assume: [psd(A), psd(B)]
    claim: psd(A + B)
  - id: matrix-058
    assume: [pd(A), psd(B)]
    claim: pd(A + B)
  - id: matrix-059
    assume: pd(A)
    claim: pd(inv(A))
  - id: matrix-060
    assume: [pd(B), psd(A - B)]
    claim: psd(inv(B) - inv(A))
  - id: matrix-061
    assume: [psd(A - B), psd(B - C)]
    claim: psd(A - C)
  - id: matrix-062
    assume: [psd(A - B), psd(B - A)]
    claim: A = B
  - id: matrix-063
    assume: psd(A - B)
    claim: tr(A) >= tr(B)
  - id: matrix-064
    assume: [psd(A), psd(B)]
    claim: tr(A B) >= 0
  - id: matrix-065
    assume: [psd(A), psd(B), tr(A B) = 0]
    claim: A B = 0
  - id: matrix-066
    assume: [psd(A), tr(A) = 0]
    claim: A = 0
  - id: matrix-067
    assume: pd(A)
    claim: tr(A) > 0
  - id: matrix-068
    assume: pd(A)
    claim: det(A) > 0
  - id: matrix-069
    claim: det(X'X) >= 0
  - id: matrix-070
    assume: psd(A)
    claim: (u'A v)^2 <= (u'A u) (v'A v)
  - id: matrix-071
    assume: pd(A)
    claim: (u'v)^2 <= (u'A u) (v' inv(A) v)
  - id: matrix-072
    claim: abs(u'v) <= norm(u) norm(v)
  - id: matrix-073
    claim: norm(u + v) <= norm(u) + norm(v)
  - id: matrix-074
    claim: norm(A + B) <= norm(A) + norm(B)
  - id: matrix-075
    claim: norm(A B) <= norm(A) norm(B)
  - id: matrix-076
    claim: norm(u + v)^2 + norm(u - v)^2 = 2 norm(u)^2 + 2 norm(v)^2
  - id: matrix-077
    claim: norm(t u) = abs(t) norm(u)
  - id: matrix-078
    claim: abs(norm(u) - norm(v)) <= norm(u - v)
  - id: matrix-079
    claim: tr(A)^2 <= n tr(A'A)
  - id: matrix-080
    claim: tr(A A) <= tr(A'A)
  - id: matrix-081
    assume: [symmetric(A), B' = -B]
    claim: tr(A B) = 0
  - id: matrix-082
    assume: A' = -A
    claim: u'A u = 0
  - id: matrix-083
    assume: A' = -A
    claim: invertible(I + A)
  - id: matrix-084
    assume: A' = -A
    claim: orthogonal((I - A) inv(I + A))
  - id: matrix-085
    assume: u != 0
    claim: orthogonal(I - 2 u u' / (u'u))
  - id: matrix-086
    assume: [orthogonal(P), orthogonal(Q)]
    claim: orthogonal(P Q) and orthogonal(Q')
  - id: matrix-087
    assume: orthogonal(Q)
    claim: det(Q)^2 = 1
  - id: matrix-088
    assume: orthogonal(Q)
    claim: abs(det(Q)) = 1
  - id: matrix-089
    assume: invertible(A)
    claim: det(inv(A)) = 1 / det(A)
  - id: matrix-090
    assume: invertible(P)
    claim: det(P A inv(P)) = det(A)
  - id: matrix-091
    assume: invertible(P)
    claim: det(P A inv(P) - t I) = det(A - t I)
  - id: matrix-092
    claim: det(I + u v') = 1 + v'u
  - id: matrix-093
    assume: [invertible(A), invertible(D)]
    claim: det(A + U D V) = det(inv(D) + V inv(A) U) det(D) det(A)
  - id: matrix-094
    claim: det(A B) = det(B A)
  - id: matrix-095
    claim: det(-A) = (-1)^n det(A)
  - id: matrix-096
    assume: P P = P
    claim: det(P) = 0 or det(P) = 1
  - id: matrix-097
    assume: [A v = t v, v != 0]
    claim: det(A - t I) = 0
  - id: matrix-098
    assume: [symmetric(A), A u = s u, A v = t v, s != t]
    claim: u'v = 0
  - id: matrix-099
    assume: [P P = P, P v = t v, v != 0]
    claim: t = 0 or t = 1
  - id: matrix-100
    assume: [pd(A), A v = t v, v != 0]
    claim: t > 0
  - id: matrix-101
    assume: [orthogonal(Q), Q v = t v, v != 0]
    claim: t^2 = 1
  - id: matrix-102
    assume: [invertible(A), 1 + v' inv(A) u != 0]
    claim: inv(A + u v') = inv(A) - (inv(A) u v' inv(A)) / (1 + v' inv(A) u)
  - id: matrix-103
    assume: pd(A)
    claim: inv(A + u u') = inv(A) - (inv(A) u u' inv(A)) / (1 + u' inv(A) u)
  - id: matrix-104
    assume: [pd(A), pd(B)]
    claim: inv(inv(A) + inv(B)) = A inv(A + B) B
  - id: matrix-105
    assume: [invertible(A), invertible(B)]
    claim: inv(A) - inv(B) = inv(A) (B - A) inv(B)
  - id: matrix-106
    assume: A^3 = 0
    claim: inv(I - A) = I + A + A^2
  - id: matrix-107
    assume: invertible(I - A B)
    claim: invertible(I - B A)
  - id: matrix-108
    assume: invertible(A B)
    claim: invertible(A) and invertible(B)
  - id: matrix-109
    assume: [t != 0, invertible(A)]
    claim: inv(t A) = inv(A) / t
  - id: matrix-110
    claim: kron(A, D) kron(B, F) = kron(A B, D F)
  - id: matrix-111
    assume: [invertible(A), invertible(D)]
    claim: inv(kron(A, D)) = kron(inv(A), inv(D))
  - id: matrix-112
    claim: tr(kron(A, D)) = tr(A) tr(D)
  - id: matrix-113
    claim: det(kron(A, D)) = det(A)^k det(D)^n
  - id: matrix-114
    claim: kron(A + B, D) = kron(A, D) + kron(B, D)
  - id: matrix-115
    claim: kron(A, D)' = kron(A', D')
  - id: matrix-116
    claim: vec(u v') = kron(v, u)
  - id: matrix-117
    claim: vec(A)' vec(B) = tr(A'B)
  - id: matrix-118
    claim: tr(A'B C P') = vec(A)' kron(P, B) vec(C)
  - id: matrix-119
    assume: [psd(A), psd(D)]
    claim: psd(kron(A, D))
  - id: matrix-120
    assume: [orthogonal(Q), orthogonal(D)]
    claim: orthogonal(kron(Q, D))
  - id: matrix-121
    claim: norm(kron(A, D)) = norm(A) norm(D)
  - id: matrix-122
    claim: rank(kron(A, D)) = rank(A) rank(D)
  - id: matrix-123
    claim: pinv(kron(A, D)) = kron(pinv(A), pinv(D))
  - id: matrix-124
    claim: perp(perp(range(X))) = range(X)
  - id: matrix-125
    claim: perp(null(X)) = range(X')
  - id: matrix-126
    claim: range(X pinv(X)) = range(X)
  - id: matrix-127
    claim: null(pinv(X)) = null(X')
  - id: matrix-128
    assume: [psd(A), psd(B)]
    claim: null(A + B) <= null(A)
  - id: matrix-129
    assume: [psd(A), psd(B)]
    claim: range(A) <= range(A + B)
  - id: matrix-130
    claim: range(X) <= range(Z) <-> (exists R, X = Z R)
  - id: matrix-131
    assume: rank(X G) = rank(X)
    claim: range(X G) = range(X)
  - id: matrix-132
    assume: range(X) <= range(Z)
    claim: perp(range(Z)) <= perp(range(X))
  - id: matrix-133
    assume: range(X) <= range(Z)
    claim: rank(X) <= rank(Z)
  - id: matrix-134
    assume: range(X) <= range(Z)
    claim: Z pinv(Z) X pinv(X) = X pinv(X)
  - id: matrix-135
    assume: range(X) <= range(Z)
    claim: norm(y - Z pinv(Z) y) <= norm(y - X pinv(X) y)
  - id: matrix-136
    assume: [symmetric(P), symmetric(Q), P P = P, Q Q = Q, range(P) = range(Q)]
    claim: P = Q
  - id: matrix-137
    assume: [P P = P, Q Q = Q, (P + Q) (P + Q) = P + Q]
    claim: P Q = 0
  - id: matrix-138
    assume: [P P = P, P'P = P P']
    claim: symmetric(P)
  - id: matrix-139
    assume: [P P = P, invertible(P)]
    claim: P = I
  - id: matrix-140
    assume: [symmetric(A), A A = 0]
    claim: A = 0
  - id: matrix-141
    assume: [symmetric(A), "forall v, v'A v = 0"]
    claim: A = 0
  - id: matrix-142
    assume: forall v, A v = B v
    claim: A = B
  - id: matrix-143
    assume: forall v, u'v = 0
    claim: u = 0
  - id: matrix-144
    assume: forall v, norm(Q v) = norm(v)
    claim: orthogonal(Q)
  - id: matrix-145
    assume: psd(A)
    claim: exists B, A = B'B
  - id: matrix-146
    claim: exists B, exists C, A = B + C and symmetric(B) and C' = -C
  - id: matrix-147
    assume: invertible(A)
    claim: exists! x, A x = u
  - id: matrix-148
    claim: grad(tr(A B), A) = B'
  - id: matrix-149
    assume: invertible(A)
    claim: grad(det(A), A) = det(A) inv(A)'
  - id: matrix-150
    assume: invertible(A)
    claim: grad(tr(inv(A) B), A) = -(inv(A) B inv(A))'
  - id: matrix-151
    claim: grad(norm(Y - X G)^2, G) = -2 X'(Y - X G)
  - id: matrix-152
    assume: [symmetric(A), x != 0]
    claim: grad((x'A x) / (x'x), x) = 2 (A x - ((x'A x) / (x'x)) x) / (x'x)
  - id: matrix-153
    assume: invertible(A + t B)
    claim: diff(inv(A + t B), t) = -inv(A + t B) B inv(A + t B)
  - id: matrix-154
    claim: hessian(x'A x, x) = A + A'
  - id: matrix-155
    claim: psd(hessian(norm(y - X b)^2, b))
  - id: matrix-156
    assume: invertible(A)
    claim: grad(u' inv(A) v, A) = -inv(A)' u v' inv(A)'
  - id: matrix-157
    assume: pd(A)
    claim: x'A x / 2 - u'x >= -u' inv(A) u / 2
  - id: matrix-158
    assume: [0 <= t, t <= 1]
    claim: norm(t u + (1 - t) v)^2 <= t norm(u)^2 + (1 - t) norm(v)^2
  - id: matrix-159
    claim: a^2 + d^2 + z^2 >= a d + d z + z a
  - id: matrix-160
    assume: [a >= 0, d >= 0]
    claim: (a + d) / 2 >= sqrt(a d)
  - id: matrix-161
    assume: a > 0
    claim: a + 1/a >= 2
  - id: matrix-162
    claim: abs(a + d) <= abs(a) + abs(d)
  - id: matrix-163
    assume: [a >= 0, d >= 0]
    claim: a^3 + d^3 >= a^2 d + a d^2
  - id: matrix-164
    assume: [0 <= a, a < d]
    claim: a / (1 + a) < d / (1 + d)
  - id: matrix-165
    assume: [a > 0, d^2 < 4 a z]
    claim: a t^2 + d t + z > 0
  - id: matrix-166
    assume: [a != 0, d^2 >= 4 a z]
    claim: exists t, a t^2 + d t + z = 0
  - id: matrix-167
    claim: det(M) = M[1,1] M[2,2] - M[1,2] M[2,1]
  - id: matrix-168
    claim: M M - tr(M) M + det(M) I = 0
  - id: matrix-169
    assume: a t - d z != 0
    claim: inv([[a, d], [z, t]]) = [[t, -d], [-z, a]] / (a t - d z)
  - id: matrix-170
    assume: t >= 0
    claim: pd([[2, 1], [1, 2]] + t I)
  - id: matrix-171
    assume: a^2 + d^2 = 1
    claim: orthogonal([[a, -d], [d, a]])
  - id: matrix-172
    assume: [psd(A), 1 <= i, i <= n]
    claim: A[i, i] >= 0
  - id: matrix-173
    assume: [1 <= i, i <= m]
    claim: (X pinv(X))[i, i] <= 1
  - id: matrix-174
    claim: psd(I - ones(n) ones(n)' / n)
  - id: matrix-175
    claim: rank(I - ones(n) ones(n)' / n) = n - 1
  - id: matrix-176
    assume: [rank(X) = p, rank(R) = k, r = 0]
    claim: b - inv(X'X) R' inv(R inv(X'X) R') (R b - r) in null(R)
  - id: matrix-177
    assume: [R c = r, R h = r, X'X c + R'g = X'y]
    claim: norm(y - X c)^2 <= norm(y - X h)^2
  - id: matrix-178
    assume: [pd(D), "forall u, forall g, u'A u + 2 u'U g + g'D g >= 0", symmetric(A)]
    claim: psd(A - U inv(D) U')
  - id: matrix-179
    assume: [symmetric(A), psd(B)]
    claim: psd(A A) and psd(A B A)
  - id: matrix-180
    assume: [psd(A), psd(I - A)]
    claim: psd(A - A A)
  - id: matrix-181
    note: beyond the prover
    assume: [psd(A), psd(B), A B = B A]
    claim: psd(A B)
  - id: matrix-182
    assume: [A B = A, B A = B]
    claim: tr(A) = tr(B)
  - id: matrix-183
    claim: diag(u) diag(v) = diag(v) diag(u)
  - id: matrix-184
    claim: tr(diag(u)) = ones(n)'u
  - id: matrix-185
    assume: forall i, 1 <= i and i <= n -> u[i] >= 0
    claim: psd(diag(u))
  - id: matrix-186
    assume: rank(X) = p
    claim: X inv(X'X) X'X = X
  - id: matrix-187
    assume: invertible(X'X)
    claim: (I - X inv(X'X) X') X = 0
  - id: matrix-188
    assume: [rank(X) = p, invertible(T)]
    claim: inv((X T)'(X T)) (X T)'y = inv(T) inv(X'X) X'y
  - id: matrix-189
    assume: [rank(X) = p, invertible(T)]
    claim: X T inv((X T)'(X T)) (X T)' = X inv(X'X) X'
  - id: matrix-190
    assume: [X'X b = X'y, X'X h = X'y]
    claim: X b = X h
  - id: matrix-191
    claim: y'y = y'X pinv(X) y + y'(I - X pinv(X)) y
  - id: matrix-192
    claim: X pinv(X'X) X' = X pinv(X)
  - id: matrix-193
    assume: X'X T X'X = X'X
    claim: X T X'X = X
  - id: matrix-194
    assume: [c in range(X'), X'X b = X'y, X'X h = X'y]
    claim: c'b = c'h
  - id: matrix-195
    assume: X'X b = X'y
    claim: b = pinv(X) y + (I - pinv(X) X) b
  - id: matrix-196
    claim: X'X (pinv(X) y + (I - pinv(X) X) h) = X'y
  - id: matrix-197
    claim: norm(y - X b - Z g)^2 >= norm(y - X pinv(X) y)^2 - 2 (y - X b)'Z g
  - id: matrix-198
    assume: X = Z R
    claim: symmetric(Z pinv(Z) - X pinv(X)) and (Z pinv(Z) - X pinv(X))^2 = Z pinv(Z) - X pinv(X)
  - id: matrix-199
    assume: X = Z R
    claim: psd(Z pinv(Z) - X pinv(X))
  - id: matrix-200
    assume: X = Z R
    claim: rank(Z pinv(Z) - X pinv(X)) = rank(Z) - rank(X)
  - id: matrix-201
    assume: invertible(X'(I - Z pinv(Z)) X)
    claim: psd(inv(X'(I - Z pinv(Z)) X) - inv(X'X))
  - id: matrix-202
    assume: [X'(y - X b - Z g) = 0, Z'(y - X b - Z g) = 0, rank(Z) = k, invertible(X'(I - Z inv(Z'Z) Z') X)]
    claim: inv(X'(I - Z inv(Z'Z) Z') X) X'(I - Z inv(Z'Z) Z') y = b
  - id: matrix-203
    assume: rank(X) = p
    claim: inv(X'X + c c') = inv(X'X) - inv(X'X) c c' inv(X'X) / (1 + c' inv(X'X) c)
  - id: matrix-204
    note: beyond the prover
    assume: [rank(X) = p, c' inv(X'X) c < 1]
    claim: inv(X'X - c c') (X'y - c t) = inv(X'X) X'y - inv(X'X) c (t - c' inv(X'X) X'y) / (1 - c' inv(X'X) c)
  - id: matrix-205
    note: beyond the prover
    assume: rank(X) = p
    claim: c' inv(X'X + c c') c < 1
  - id: matrix-206
    assume: [pd(S), rank(X) = p, S X = X T, invertible(T)]
    claim: inv(X' inv(S) X) X' inv(S) = inv(X'X) X'
  - id: matrix-207
    assume: [pd(W), rank(X) = p]
    claim: (X inv(X'W X) X'W)^2 = X inv(X'W X) X'W
  - id: matrix-208
    assume: [pd(W), rank(X) = p]
    claim: symmetric(W X inv(X'W X) X'W)
  - id: matrix-209
    assume: [pd(W), rank(X) = p]
    claim: psd(W - W X inv(X'W X) X'W)
  - id: matrix-210
    assume: [pd(W), rank(X) = p]
    claim: tr(X inv(X'W X) X'W) = p
  - id: matrix-211
    assume: [pd(T), pd(S)]
    claim: inv(inv(T) + X' inv(S) X) X' inv(S) = T X' inv(X T X' + S)
  - id: matrix-212
    assume: [pd(T), pd(S)]
    claim: inv(inv(T) + X' inv(S) X) = T - T X' inv(X T X' + S) X T
  - id: matrix-213
    assume: [pd(T), pd(S)]
    claim: psd(T - T X' inv(X T X' + S) X T)
  - id: matrix-214
    assume: [pd(T), pd(S)]
    claim: det(S + X T X') = det(S) det(T) det(inv(T) + X' inv(S) X)
  - id: matrix-215
    assume: t > 0
    claim: psd(I - X inv(X'X + t I) X')
  - id: matrix-216
    assume: [t > 0, rank(X) = p]
    claim: psd(inv(X'X) - inv(X'X + t I) X'X inv(X'X + t I))
  - id: matrix-217
    assume: t > 0
    claim: tr(inv(X'X + t I)) <= p / t
  - id: matrix-218
    assume: [0 < s, s < t]
    claim: psd(inv(X'X + s I) - inv(X'X + t I))
  - id: matrix-219
    assume: t > 0
    claim: inv(X'X + t I) X'X = X'X inv(X'X + t I)
  - id: matrix-220
    assume: [X'X = I, t > 0]
    claim: inv(X'X + t I) X'y = X'y / (1 + t)
  - id: matrix-221
    note: beyond the prover
    assume: t > 0
    claim: t norm(inv(X'X + t I) X'y)^2 <= norm(y)^2
  - id: matrix-222
    assume: t > 0
    claim: norm(y - X h)^2 + t norm(h)^2 >= t y' inv(X X' + t I) y
  - id: matrix-223
    assume: t > 0
    claim: diff(inv(X'X + t I) X'y, t) = -inv(X'X + t I)^2 X'y
  - id: matrix-224
    assume: symmetric(W)
    claim: grad((y - X b)'W (y - X b), b) = -2 X'W (y - X b)
  - id: matrix-225
    assume: det(A) > 0
    claim: grad(log(det(A)) + tr(inv(A) B), A) = inv(A)' - (inv(A) B inv(A))'
  - id: matrix-226
    assume: rank(X) = p
    claim: grad(log(det(X'X)), X) = 2 X inv(X'X)
  - id: matrix-227
    claim: grad(tr(A A A), A) = 3 (A A)'
  - id: matrix-228
    assume: A x != u
    claim: grad(norm(A x - u), x) = A'(A x - u) / norm(A x - u)
  - id: matrix-229
    claim: hessian(norm(x)^4, x) = 4 norm(x)^2 I + 8 x x'
  - id: matrix-230
    assume: invertible(A + t B)
    claim: diff(det(A + t B), t) = det(A + t B) tr(inv(A + t B) B)
  - id: matrix-231
    claim: grad(tr(A B A' C), A) = C A B + C' A B'
  - id: matrix-232
    claim: grad(exp(u'x), x) = exp(u'x) u
  - id: matrix-233
    claim: grad(log(1 + exp(u'x)), x) = exp(u'x) u / (1 + exp(u'x))
  - id: matrix-234
    claim: psd(hessian(log(1 + exp(u'x)), x))
  - id: matrix-235
    claim: pd(hessian(norm(y - X b)^2, b)) <-> rank(X) = p
  - id: matrix-236
    claim: grad(norm(y - X b)^2, b) = 0 <-> b in argmin(norm(y - X h)^2, h)
  - id: matrix-237
    assume: pd(A)
    claim: x in argmax(u'v - v'A v / 2, v) <-> A x = u
  - id: matrix-238
    assume: psd(A)
    claim: (exists x, forall v, x'A x - 2 u'x <= v'A v - 2 u'v) <-> u in range(A)
  - id: matrix-239
    assume: pd(A)
    claim: u' inv(A) u = max(2 u'v - v'A v, v)
  - id: matrix-240
    assume: v != 0
    claim: (u'v) / (v'v) in argmin(norm(u - t v)^2, t)
  - id: matrix-241
    assume: [X b = y, rank(X) = m]
    claim: norm(X' inv(X X') y) <= norm(b)
  - id: matrix-242
    assume: [pd(A), u'v = 1]
    claim: v'A v >= 1 / (u' inv(A) u)
  - id: matrix-243
    claim: norm(Y - X G)^2 >= norm(Y - X pinv(X) Y)^2
  - id: matrix-244
    assume: L X = I
    claim: tr(L L') >= tr(inv(X'X))
  - id: matrix-245
    claim: rank(A) = n <-> det(A) != 0
  - id: matrix-246
    assume: [rank(A) = n, rank(B) = n]
    claim: rank(A B) = n
  - id: matrix-247
    claim: rank(A A) <= rank(A)
  - id: matrix-248
    assume: t != 0
    claim: rank(t X) = rank(X)
  - id: matrix-249
    claim: rank(A + u v') <= rank(A) + 1
  - id: matrix-250
    claim: rank(A + u v') >= rank(A) - 1
  - id: matrix-251
    claim: rank(X'X X') = rank(X)
  - id: matrix-252
    assume: symmetric(A)
    claim: rank(A A) = rank(A)
  - id: matrix-253
    assume: [psd(A), psd(B)]
    claim: rank(A + B) >= rank(A)
  - id: matrix-254
    assume: A A = I
    claim: rank(I + A) + rank(I - A) = n
  - id: matrix-255
    note: beyond the prover
    assume: rank(P) + rank(I - P) = n
    claim: P P = P
  - id: matrix-256
    assume: A A = 0
    claim: 2 rank(A) <= n
  - id: matrix-257
    claim: rank(I - X L) - m = rank(I - L X) - p
  - id: matrix-258
    assume: [P P = P, Q Q = Q, P Q = 0, Q P = 0]
    claim: rank(P + Q) = rank(P) + rank(Q)
  - id: matrix-259
    assume: L X = I
    claim: rank(X) = p
  - id: matrix-260
    claim: (exists L, L X = I) <-> rank(X) = p
  - id: matrix-261
    claim: rank(X) = m <-> null(X') = 0
  - id: matrix-262
    assume: [X G = 0, rank(X) = p]
    claim: G = 0
  - id: matrix-263
    assume: rank(A A) = rank(A)
    claim: null(A A) = null(A)
  - id: matrix-264
    assume: A'A = A A'
    claim: null(A) = null(A')
  - id: matrix-265
    assume: symmetric(A)
    claim: range(A) = range(A A)
  - id: matrix-266
    claim: null(X) <= null(W X)
  - id: matrix-267
    assume: pd(W)
    claim: null(X'W X) = null(X)
  - id: matrix-268
    assume: pd(W)
    claim: range(X'W X) = range(X')
  - id: matrix-269
    claim: range(I - X pinv(X)) = null(X')
  - id: matrix-270
    assume: invertible(T)
    claim: range(X T) = range(X)
  - id: matrix-271
    assume: [u in range(A'), u in null(A)]
    claim: u = 0
  - id: matrix-272
    claim: exists u, exists v, x = u + v and u in range(A') and v in null(A)
  - id: matrix-273
    claim: (exists b, X b = y) <-> (forall e, X'e = 0 -> e'y = 0)
  - id: matrix-274
    assume: P P = P
    claim: null(P) = perp(range(P)) <-> symmetric(P)
  - id: matrix-275
    assume: [P P = P, "forall v, norm(P v) <= norm(v)"]
    claim: symmetric(P)
  - id: matrix-276
    assume: [symmetric(P), symmetric(Q), symmetric(P Q)]
    claim: P Q = Q P
  - id: matrix-277
    assume: [P P = P, Q Q = Q, P Q = Q P]
    claim: (P Q)^2 = P Q
  - id: matrix-278
    assume: [symmetric(P), symmetric(Q), P P = P, Q Q = Q, psd(P - Q)]
    claim: P Q = Q
  - id: matrix-279
    assume: P P = P
    claim: invertible(I + P)
  - id: matrix-280
    assume: [P P = P, t != -1]
    claim: inv(I + t P) = I - t P / (1 + t)
  - id: matrix-281
    assume: [symmetric(P), P P = P]
    claim: orthogonal(I - 2 P)
  - id: matrix-282
    assume: [a > 0, d >= 0]
    claim: inv(a I + d ones(n) ones(n)') = (I - d ones(n) ones(n)' / (a + n d)) / a
  - id: matrix-283
    assume: a > 0
    claim: det(a I + d ones(n) ones(n)') = a^(n - 1) (a + n d)
  - id: matrix-284
    assume: norm(u) = 1
    claim: det(I - 2 u u') = -1
  - id: matrix-285
    assume: A' = -A
    claim: det(A) = (-1)^n det(A)
  - id: matrix-286
    assume: A A A = 0
    claim: det(A) = 0
  - id: matrix-287
    note: beyond the prover
    assume: psd(A)
    claim: det(I + A) >= 1
  - id: matrix-288
    assume: pd(A)
    claim: det(A + u u') >= det(A)
  - id: matrix-289
    claim: det(A^3) = det(A)^3
  - id: matrix-290
    claim: det(A'A) = det(A)^2
  - id: matrix-291
    assume: [pd(A), pd(B)]
    claim: log(det(A B)) = log(det(A)) + log(det(B))
  - id: matrix-292
    assume: [symmetric(A), symmetric(B)]
    claim: tr(A B)^2 <= tr(A A) tr(B B)
  - id: matrix-293
    assume: [psd(A), psd(B)]
    claim: tr(A B) <= tr(A) tr(B)
  - id: matrix-294
    assume: psd(A)
    claim: tr(A A) <= tr(A)^2
  - id: matrix-295
    assume: pd(A)
    claim: tr(A) + tr(inv(A)) >= 2 n
  - id: matrix-296
    assume: pd(A)
    claim: tr(A) tr(inv(A)) >= n^2
  - id: matrix-297
    assume: [symmetric(A), symmetric(B)]
    claim: tr(A B A B) <= tr(A A B B)
  - id: matrix-298
    assume: orthogonal(Q)
    claim: tr(Q) <= n
  - id: matrix-299
    assume: [psd(C), psd(B - A)]
    claim: tr(C A) <= tr(C B)
  - id: matrix-300
    assume: pd(A)
    claim: psd(A + inv(A) - 2 I)
  - id: matrix-301
    claim: psd(A A' + B B' - A B' - B A')
  - id: matrix-302
    assume: psd(A - B)
    claim: psd(U'A U - U'B U)
  - id: matrix-303
    assume: psd(A)
    claim: psd(I - inv(I + A))
  - id: matrix-304
    assume: [pd(B), psd(A - B)]
    claim: pd(A)
  - id: matrix-305
    assume: invertible(P)
    claim: pd(P'A P) <-> pd(A)
  - id: matrix-306
    assume: pd(A)
    claim: psd(A - u u') <-> u' inv(A) u <= 1
  - id: matrix-307
    assume: psd(A)
    claim: psd(A A A)
  - id: matrix-308
    assume: [symmetric(A), invertible(A)]
    claim: pd(A A)
  - id: matrix-309
    assume: [psd(A), psd(B), A A = B B]
    claim: A = B
  - id: matrix-310
    assume: [psd(A), psd(B), 0 <= t, t <= 1]
    claim: psd(t A + (1 - t) B)
  - id: matrix-311
    assume: psd(A)
    claim: v'A v <= tr(A) v'v
  - id: matrix-312
    assume: [psd(A), 1 <= i, i <= n, 1 <= j, j <= n]
    claim: A[i, j]^2 <= A[i, i] A[j, j]
  - id: matrix-313
    assume: pd(A + A')
    claim: invertible(A)
  - id: matrix-314
    note: beyond the prover
    assume: norm(A) < 1
    claim: invertible(I - A)
  - id: matrix-315
    assume: [invertible(A), A v = t v, t != 0]
    claim: inv(A) v = v / t
  - id: matrix-316
    assume: A v = t v
    claim: A^3 v = t^3 v
  - id: matrix-317
    assume: [invertible(A), A v = t v, v != 0]
    claim: t != 0
  - id: matrix-318
    assume: [X'X b = t b, b != 0]
    claim: t >= 0
  - id: matrix-319
    assume: X'X b = t b
    claim: X X'(X b) = t (X b)
  - id: matrix-320
    claim: (exists v, v != 0 and A v = t v) <-> det(A - t I) = 0
  - id: matrix-321
    assume: [A B = B A, invertible(B)]
    claim: A inv(B) = inv(B) A
  - id: matrix-322
    assume: A A - 3 A + 2 I = 0
    claim: inv(A) = (3 I - A) / 2
  - id: matrix-323
    assume: invertible(P)
    claim: (P A inv(P))^3 = P A^3 inv(P)
  - id: matrix-324
    assume: invertible(P)
    claim: (P A inv(P))^k = P A^k inv(P)
  - id: matrix-325
    assume: A v = t v
    claim: A^k v = t^k v
  - id: matrix-326
    assume: P P = P
    claim: P^k = P
  - id: matrix-327
    claim: (A^k)' = (A')^k
  - id: matrix-328
    claim: det(A^k) = det(A)^k
  - id: matrix-329
    claim: (I - A) sum(A^i, i = 0..k - 1) = I - A^k
  - id: matrix-330
    claim: norm(u - v) <= norm(u - w) + norm(w - v)
  - id: matrix-331
    claim: norm(u + v)^2 <= 2 norm(u)^2 + 2 norm(v)^2
  - id: matrix-332
    assume: t > 0
    claim: 2 u'v <= t norm(u)^2 + norm(v)^2 / t
  - id: matrix-333
    claim: norm(u + v) = norm(u - v) <-> u'v = 0
  - id: matrix-334
    assume: u != 0
    claim: norm(u / norm(u)) = 1
  - id: matrix-335
    claim: norm(u v') = norm(u) norm(v)
  - id: matrix-336
    assume: [norm(u) = 1, norm(v) = 1, u'v = 1]
    claim: u = v
  - id: matrix-337
    assume: [(u'v)^2 = (u'u) (v'v), v != 0]
    claim: exists t, u = t v
  - id: matrix-338
    assume: [u != 0, v != 0]
    claim: "-1 <= (u'v) / (norm(u) norm(v)) and (u'v) / (norm(u) norm(v)) <= 1"
  - id: matrix-339
    claim: norm(A)^2 = norm((A + A') / 2)^2 + norm((A - A') / 2)^2
  - id: matrix-340
    assume: [orthogonal(Q), orthogonal(P)]
    claim: norm(Q A P) = norm(A)
  - id: matrix-341
    claim: norm(A v) <= norm(A) norm(v)
  - id: matrix-342
    assume: [a u + d v = 0, u'v = 0, u != 0, v != 0]
    claim: a = 0 and d = 0
  - id: matrix-343
    claim: vec(A B) = kron(I(n), A) vec(B)
  - id: matrix-344
    claim: vec(A B + B C) = (kron(I(n), A) + kron(C', I(n))) vec(B)
  - id: matrix-345
    claim: kron(u, g)' kron(v, r) = (u'v) (g'r)
  - id: matrix-346
    assume: [A v = s v, D g = t g]
    claim: kron(A, D) kron(v, g) = s t kron(v, g)
  - id: matrix-347
    assume: [pd(A), pd(D)]
    claim: pd(kron(A, D))
  - id: matrix-348
    note: beyond the prover
    assume: rank(X) = p
    claim: inv(kron(I(k), X)' kron(I(k), X)) kron(I(k), X)' = kron(I(k), inv(X'X) X')
  - id: matrix-349
    claim: norm(vec(A)) = norm(A)
  - id: matrix-350
    claim: a^4 + d^4 >= a^3 d + a d^3
  - id: matrix-351
    assume: [a > 0, d > 0]
    claim: (a + d) (1/a + 1/d) >= 4
  - id: matrix-352
    claim: t (1 - t) <= 1/4
  - id: matrix-353
    assume: [a >= 0, d >= 0]
    claim: sqrt(a + d) <= sqrt(a) + sqrt(d)
  - id: matrix-354
    claim: (a s + d t)^2 <= (a^2 + d^2) (s^2 + t^2)
  - id: matrix-355
    assume: [a > 0, d > 0]
    claim: 1 / (1/a + 1/d) < a
  - id: matrix-356
    assume: [a >= 0, d >= 0, z >= 0]
    claim: a^3 + d^3 + z^3 >= 3 a d z
  - id: matrix-357
    assume: [a > 0, d > 0]
    claim: t^2 a + (1 - t)^2 d >= a d / (a + d)
  - id: matrix-358
    claim: max(a, d) = (a + d + abs(a - d)) / 2
  - id: matrix-359
    claim: pd([[1, t], [t, 1]]) <-> abs(t) < 1
  - id: matrix-360
    assume: [a > 0, a z >= d^2]
    claim: psd([[a, d], [d, z]])
  - id: matrix-361
    claim: rank([[1, t], [t, t^2]]) = 1
