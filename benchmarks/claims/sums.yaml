title: Sums and products
# True claims of the kinds that textbooks make. The prover does not reach them all.
let:
  n, m, p: dim
  x, y, w: vector(n)
  A, B: matrix(n, n)
  X: matrix(n, p)
  h: vector(p)
  a, b, c, r, s, t, mu: real
  k, l: int
claims:
  - id: sums-1
    claim: sum(i^3, i = 1..n) = sum(i, i = 1..n)^2
  - id: sums-2
    claim: sum(2 i - 1, i = 1..n) = n^2
  - id: sums-3
    claim: sum(i (i + 1), i = 0..n - 1) = (n^3 - n) / 3
  - id: sums-4
    assume: r != 1
    claim: sum(r^i, i = 0..n) = (1 - r^(n + 1)) / (1 - r)
  - id: sums-5
    assume: r != 1
    claim: sum(r^(i - 1), i = 1..n) = (1 - r^n) / (1 - r)
  - id: sums-6
    claim: (1 - r) sum(r^i, i = 0..n - 1) = 1 - r^n
  - id: sums-7
    claim: sum(2^i, i = 0..n) = 2^(n + 1) - 1
  - id: sums-8
    claim: sum(i 2^i, i = 1..n) = (n - 1) 2^(n + 1) + 2
  - id: sums-9
    claim: sum(i / 2^i, i = 1..n) = 2 - (n + 2) / 2^n
  - id: sums-10
    claim: sum(i factorial(i), i = 1..n) = factorial(n + 1) - 1
  - id: sums-11
    claim: sum(1 / ((2 i - 1) (2 i + 1)), i = 1..n) = n / (2 n + 1)
  - id: sums-12
    claim: sum(1 / (i (i + 1)), i = 1..n) = n / (n + 1)
  - id: sums-13
    claim: sum((-1)^i i^2, i = 1..n) = (-1)^n n (n + 1) / 2
  - id: sums-14
    claim: sum(log((i + 1) / i), i = 1..n) = log(n + 1)
  - id: sums-15
    claim: sum(x[i + 1] - x[i], i = 1..n - 1) = x[n] - x[1]
  - id: sums-16
    claim: sum(x[i] - x[i - 1], i = 2..n) = x[n] - x[1]
  - id: sums-17
    claim: sum(x[n + 1 - i], i = 1..n) = sum(x[i], i = 1..n)
  - id: sums-18
    assume: 1 <= k <= n
    claim: sum(x[i], i = 1..n) = sum(x[i], i = 1..k) + sum(x[i], i = k + 1..n)
  - id: sums-19
    claim: sum(x[i], i = 1..n)^2 = sum(x[i]^2, i = 1..n) + 2 sum(sum(x[i] x[j], j = i + 1..n), i = 1..n)
  - id: sums-20
    claim: sum(x[i], i = 1..n)^2 = sum(x[i]^2, i = 1..n) + 2 sum(sum(x[i] x[j], j = 1..i - 1), i = 2..n)
  - id: sums-21
    claim: sum(sum(x[j], j = 1..i), i = 1..n) = sum((n - j + 1) x[j], j = 1..n)
  - id: sums-22
    claim: sum(sum(A[i, j], j = 1..i), i = 1..n) = sum(sum(A[i, j], i = j..n), j = 1..n)
  - id: sums-23
    claim: sum(sum(exp(x[i] y[j]), j = 1..n), i = 1..n) = sum(sum(exp(x[i] y[j]), i = 1..n), j = 1..n)
  - id: sums-24
    claim: sum(sum(i j, j = 1..m), i = 1..n) = n m (n + 1) (m + 1) / 4
  - id: sums-25
    claim: sum(sum(1, j = 1..i), i = 1..n) = n (n + 1) / 2
  - id: sums-26
    claim: x'A y = sum(sum(x[i] A[i, j] y[j], j = 1..n), i = 1..n)
  - id: sums-27
    claim: tr(A B) = sum(sum(A[i, j] B[j, i], j = 1..n), i = 1..n)
  - id: sums-28
    claim: x'diag(w) y = sum(w[i] x[i] y[i], i = 1..n)
  - id: sums-29
    claim: tr(diag(x) diag(y)) = x'y
  - id: sums-30
    assume: 1 <= k <= n
    claim: (diag(w) x)[k] = w[k] x[k]
  - id: sums-31
    assume: forall k, 1 <= k <= n -> w[k] > 0
    claim: sum(w[i] (x[i] - sum(w[j] x[j], j = 1..n) / sum(w[j], j = 1..n)), i = 1..n) = 0
  - id: sums-32
    assume:
      - sum(w[i], i = 1..n) = 1
      - a = sum(w[i] x[i], i = 1..n)
    claim: sum(w[i] (x[i] - a)^2, i = 1..n) = sum(w[i] x[i]^2, i = 1..n) - a^2
  - id: sums-33
    assume: forall k, 1 <= k <= n -> w[k] >= 0
    claim: sum(w[i] x[i], i = 1..n)^2 <= sum(w[i], i = 1..n) sum(w[i] x[i]^2, i = 1..n)
  - id: sums-34
    assume: forall k, 1 <= k <= n -> x[k] > 0
    claim: sum(x[i], i = 1..n) sum(1 / x[i], i = 1..n) >= n^2
  - id: sums-35
    claim: mean(x)^2 <= sum(x[i]^2, i = 1..n) / n
  - id: sums-36
    assume: forall k, 1 <= k <= n -> x[k] <= y[k]
    claim: sum(x[i], i = 1..n) <= sum(y[i], i = 1..n)
  - id: sums-37
    assume: forall k, 1 <= k <= n -> a <= x[k] <= b
    claim: a <= mean(x) <= b
  - id: sums-38
    claim: abs(sum(x[i], i = 1..n)) <= sum(abs(x[i]), i = 1..n)
  - id: sums-39
    claim: sum(x[i]^4, i = 1..n) >= 0
  - id: sums-40
    assume: 1 <= k <= n
    claim: x[k]^2 <= sum(x[i]^2, i = 1..n)
  - id: sums-41
    assume:
      - sum((x[i] - mean(x))^2, i = 1..n) = 0
      - 1 <= k <= n
    claim: x[k] = mean(x)
  - id: sums-42
    assume: forall k, 1 <= k <= n -> y[k] = a + b x[k]
    claim: mean(y) = a + b mean(x)
  - id: sums-43
    assume: forall k, 1 <= k <= n -> y[k] = a + b x[k]
    claim: sum((y[i] - mean(y))^2, i = 1..n) = b^2 sum((x[i] - mean(x))^2, i = 1..n)
  - id: sums-44
    assume: forall k, 1 <= k <= n -> x[k]^2 = x[k]
    claim: sum((x[i] - mean(x))^2, i = 1..n) = n mean(x) (1 - mean(x))
  - id: sums-45
    claim: sum((x[i] - mean(x)) (y[i] - mean(y)), i = 1..n)^2 <= sum((x[i] - mean(x))^2, i = 1..n) sum((y[i] - mean(y))^2, i = 1..n)
  - id: sums-46
    assume:
      - s > 0
      - n >= 2
      - s^2 = sum((x[i] - mean(x))^2, i = 1..n) / (n - 1)
    claim: sum(((x[i] - mean(x)) / s)^2, i = 1..n) = n - 1
  - id: sums-47
    claim: sum((x[i] - mean(x))^3, i = 1..n) = sum(x[i]^3, i = 1..n) - 3 mean(x) sum(x[i]^2, i = 1..n) + 2 n mean(x)^3
  - id: sums-48
    claim: prod(c x[i], i = 1..n) = c^n prod(x[i], i = 1..n)
  - id: sums-49
    claim: prod(x[i] y[i], i = 1..n) = prod(x[i], i = 1..n) prod(y[i], i = 1..n)
  - id: sums-50
    claim: prod(i, i = 1..n) = factorial(n)
  - id: sums-51
    claim: prod(1 + 1 / i, i = 1..n) = n + 1
  - id: sums-52
    claim: prod(1 - 1 / i^2, i = 2..n) = (n + 1) / (2 n)
  - id: sums-53
    assume: forall k, 1 <= k <= n -> x[k] > 0
    claim: log(prod(x[i], i = 1..n)) = sum(log(x[i]), i = 1..n)
  - id: sums-54
    claim: prod(r exp(-r x[i]), i = 1..n) = r^n exp(-r n mean(x))
  - id: sums-55
    assume: 0 < r < 1
    claim: prod(r^x[i] (1 - r)^(1 - x[i]), i = 1..n) = r^sum(x[i], i = 1..n) (1 - r)^(n - sum(x[i], i = 1..n))
  - id: sums-56
    assume: s > 0
    claim: prod(exp(-(x[i] - mu)^2 / (2 s^2)) / sqrt(2 pi s^2), i = 1..n) = (2 pi s^2)^(-n / 2) exp(-sum((x[i] - mu)^2, i = 1..n) / (2 s^2))
  - id: sums-57
    assume: forall k, 1 <= k <= n -> x[k] > 0
    claim: prod(x[i]^(a - 1), i = 1..n) = prod(x[i], i = 1..n)^(a - 1)
  - id: sums-58
    claim: sum(binomial(n, i), i = 0..n) = 2^n
  - id: sums-59
    claim: sum(binomial(n, i) a^i b^(n - i), i = 0..n) = (a + b)^n
  - id: sums-60
    assume: 0 < r < 1
    claim: sum(i binomial(n, i) r^i (1 - r)^(n - i), i = 0..n) = n r
  - id: sums-61
    assume: 0 < r < 1
    claim: sum(i^2 binomial(n, i) r^i (1 - r)^(n - i), i = 0..n) = n r (1 - r) + n^2 r^2
  - id: sums-62
    claim: sum(i binomial(n, i), i = 1..n) = n 2^(n - 1)
  - id: sums-63
    claim: sum((-1)^i binomial(n, i), i = 0..n) = 0
  - id: sums-64
    claim: sum(binomial(i, 2), i = 1..n) = binomial(n + 1, 3)
  - id: sums-65
    assume: 0 <= k <= n
    claim: binomial(n, k) = binomial(n, n - k)
  - id: sums-66
    assume: 1 <= k <= n
    claim: binomial(n + 1, k) = binomial(n, k) + binomial(n, k - 1)
  - id: sums-67
    assume: 1 <= k <= n
    claim: k binomial(n, k) = n binomial(n - 1, k - 1)
  - id: sums-68
    claim: 2^n > n
  - id: sums-69
    assume: a >= -1
    claim: (1 + a)^n >= 1 + n a
  - id: sums-70
    claim: factorial(n) >= 2^(n - 1)
  - id: sums-71
    claim: sum(1 / i^2, i = 1..n) <= 2 - 1 / n
  - id: sums-72
    assume:
      - forall k, 1 <= k <= n -> x[k] > 0 and y[k] > 0
      - sum(x[i], i = 1..n) = 1
      - sum(y[i], i = 1..n) = 1
    claim: sum(x[i] log(x[i] / y[i]), i = 1..n) >= 0
  - id: sums-73
    claim: sum(exp(x[i]) / sum(exp(x[j]), j = 1..n), i = 1..n) = 1
  - id: sums-74
    claim: diff(sum((y[i] - a - b x[i])^2, i = 1..n), b) = -2 sum(x[i] (y[i] - a - b x[i]), i = 1..n)
  - id: sums-75
    claim: diff(sum(y[i] b x[i] - log(1 + exp(b x[i])), i = 1..n), b) = sum(x[i] (y[i] - 1 / (1 + exp(-b x[i]))), i = 1..n)
  - id: sums-76
    claim: grad(sum(x[i]^2, i = 1..n), x) = 2 x
  - id: sums-77
    assume: 1 <= k <= n
    claim: grad(log(sum(exp(x[i]), i = 1..n)), x)[k] = exp(x[k]) / sum(exp(x[i]), i = 1..n)
  - id: sums-78
    claim: grad(sum(w[i] x[i]^2, i = 1..n), x) = 2 diag(w) x
  - id: sums-79
    assume: 0 < r < 1
    claim: diff(sum(x[i] log(r) + (1 - x[i]) log(1 - r), i = 1..n), r) = 0 <-> r = mean(x)
  - id: sums-80
    assume: r > 0
    claim: diff(log(prod(r exp(-r x[i]), i = 1..n)), r) = n / r - sum(x[i], i = 1..n)
  - id: sums-81
    claim: mean(x) in argmin(sum((x[i] - c)^2, i = 1..n), c)
  - id: sums-82
    claim: sum(a + (i - 1) b, i = 1..n) = n (2 a + (n - 1) b) / 2
  - id: sums-83
    assume: k <= l
    claim: sum(i, i = k..l) = (l - k + 1) (k + l) / 2
  - id: sums-84
    claim: sum(sum((x[i] - x[j]) (y[i] - y[j]), j = 1..n), i = 1..n) = 2 n x'y - 2 n^2 mean(x) mean(y)
  - id: sums-85
    claim: a^n - b^n = (a - b) sum(a^(n - i) b^(i - 1), i = 1..n)
  - id: sums-86
    claim: sum(1 / (sqrt(i) + sqrt(i + 1)), i = 1..n) = sqrt(n + 1) - 1
  - id: sums-87
    assume:
      - sum(y[i] - a - b x[i], i = 1..n) = 0
      - sum(x[i] (y[i] - a - b x[i]), i = 1..n) = 0
    claim: sum((y[i] - mean(y))^2, i = 1..n) = sum((y[i] - a - b x[i])^2, i = 1..n) + sum((a + b x[i] - mean(y))^2, i = 1..n)
  - id: sums-88
    assume:
      - sum(y[i] - a - b x[i], i = 1..n) = 0
      - sum(x[i] (y[i] - a - b x[i]), i = 1..n) = 0
      - sum((x[i] - mean(x))^2, i = 1..n) != 0
    claim: b = sum((x[i] - mean(x)) (y[i] - mean(y)), i = 1..n) / sum((x[i] - mean(x))^2, i = 1..n)
  - id: sums-89
    assume: x != 0
    claim: sum((y[i] - (sum(x[j] y[j], j = 1..n) / sum(x[j]^2, j = 1..n)) x[i])^2, i = 1..n) <= sum((y[i] - b x[i])^2, i = 1..n)
  - id: sums-90
    claim: n sum(x[i]^2, i = 1..n) - sum(x[i], i = 1..n)^2 >= 0
  - id: sums-91
    assume: forall k, 1 <= k and k <= n -> x[k] >= 0
    claim: sum(x[i]^2, i = 1..n) <= sum(x[i], i = 1..n)^2
  - id: sums-92
    claim: sum(x[i]^2, i = 1..n) <= sum(abs(x[i]), i = 1..n)^2
  - id: sums-93
    claim: sum(abs(x[i] + y[i]), i = 1..n) <= sum(abs(x[i]), i = 1..n) + sum(abs(y[i]), i = 1..n)
  - id: sums-94
    claim: 2 sum(x[i] y[i], i = 1..n) <= sum(x[i]^2 + y[i]^2, i = 1..n)
  - id: sums-95
    assume: sum(x[i], i = 1..n) = 1
    claim: sum(x[i]^2, i = 1..n) >= 1 / n
  - id: sums-96
    claim: sum(x[i] y[i], i = 1..n) = x[n] sum(y[j], j = 1..n) - sum((x[i + 1] - x[i]) sum(y[j], j = 1..i), i = 1..n - 1)
  - id: sums-97
    claim: (sum(x[i], i = 1..n - 1) + x[n]) / n = mean(x)
  - id: sums-98
    claim: sum((i - (n + 1) / 2)^2, i = 1..n) = n (n^2 - 1) / 12
  - id: sums-99
    claim: sum(i^4, i = 1..n) = n (n + 1) (2 n + 1) (3 n^2 + 3 n - 1) / 30
  - id: sums-100
    claim: sum(i, i = 1..2 n) = n (2 n + 1)
  - id: sums-101
    claim: sum(1 / i, i = n + 1..2 n) = sum((-1)^(i + 1) / i, i = 1..2 n)
  - id: sums-102
    claim: sum(1 / (i (i + 1) (i + 2)), i = 1..n) = n (n + 3) / (4 (n + 1) (n + 2))
  - id: sums-103
    assume: r != 1
    claim: sum(i r^(i - 1), i = 1..n) = (1 - (n + 1) r^n + n r^(n + 1)) / (1 - r)^2
  - id: sums-104
    assume: r > 0
    claim: sum(c / (1 + r)^i, i = 1..n) = c (1 - (1 + r)^-n) / r
  - id: sums-105
    assume: a != 0
    claim: sum(exp(a i), i = 0..n - 1) = (exp(a n) - 1) / (exp(a) - 1)
  - id: sums-106
    claim: sum(log(i), i = 1..n) = log(factorial(n))
  - id: sums-107
    claim: prod(2 i, i = 1..n) = 2^n factorial(n)
  - id: sums-108
    claim: prod(2 i - 1, i = 1..n) = factorial(2 n) / (2^n factorial(n))
  - id: sums-109
    assume: r > 0
    claim: prod(r^i, i = 1..n) = r^(n (n + 1) / 2)
  - id: sums-110
    assume: a > 0
    claim: prod(a + i, i = 0..n - 1) = gamma(a + n) / gamma(a)
  - id: sums-111
    claim: prod(x[i]^2, i = 1..n) = prod(x[i], i = 1..n)^2
  - id: sums-112
    assume: forall k, 1 <= k and k <= n -> x[k] > 0
    claim: prod(x[i], i = 1..n) > 0
  - id: sums-113
    assume: forall k, 1 <= k and k <= n -> x[k] >= 0
    claim: prod(1 + x[i], i = 1..n) >= 1 + sum(x[i], i = 1..n)
  - id: sums-114
    assume: r > 0
    claim: log(prod(exp(-r) r^x[i], i = 1..n)) = -n r + log(r) sum(x[i], i = 1..n)
  - id: sums-115
    claim: sum(sum(A[i, j], j = 1..n), i = 1..n) = ones(n)'A ones(n)
  - id: sums-116
    claim: sum(sum(x[i] y[j], j = 1..n), i = 1..n) = n^2 mean(x) mean(y)
  - id: sums-117
    claim: sum(sum((x[i] y[j] - x[j] y[i])^2, j = i + 1..n), i = 1..n) = (x'x) (y'y) - (x'y)^2
  - id: sums-118
    claim: sum(sum(i + j, j = 1..i), i = 1..n) = n (n + 1)^2 / 2
  - id: sums-119
    claim: sum(binomial(n, i) r^i (1 - r)^(n - i), i = 0..n) = 1
  - id: sums-120
    claim: sum(binomial(n, i) 2^i, i = 0..n) = 3^n
  - id: sums-121
    assume: 0 < r < 1
    claim: sum(exp(t i) binomial(n, i) r^i (1 - r)^(n - i), i = 0..n) = (1 - r + r exp(t))^n
  - id: sums-122
    claim: sum(i binomial(n, i) r^i (1 - r)^(n - i), i = 0..n) = n r
  - id: sums-123
    claim: binomial(n, n) = 1 and binomial(n, 1) = n
  - id: sums-124
    claim: sum((x[i] - x[i - 1])^2, i = 2..n) = 2 sum(x[i]^2, i = 1..n) - x[1]^2 - x[n]^2 - 2 sum(x[i] x[i - 1], i = 2..n)
  - id: sums-125
    claim: grad(sum((y[i] - (X h)[i])^2, i = 1..n), h) = -2 X'(y - X h)
  - id: sums-126
    claim: diff(diff(sum(w[i] (x[i] - c)^2, i = 1..n), c), c) = 2 sum(w[i], i = 1..n)
  - id: sums-127
    claim: grad(sum(x[i], i = 1..n), x) = ones(n)
  - id: sums-128
    claim: grad(mean(x)^2, x) = (2 mean(x) / n) ones(n)
  - id: sums-129
    claim: diff(sum(log(1 + (x[i] - c)^2), i = 1..n), c) = -sum(2 (x[i] - c) / (1 + (x[i] - c)^2), i = 1..n)
  - id: sums-130
    claim: log(sum(exp(x[i] + c), i = 1..n)) = c + log(sum(exp(x[i]), i = 1..n))
  - id: sums-131
    claim: sum(exp(x[i]), i = 1..n) >= n + sum(x[i], i = 1..n)
  - id: sums-132
    claim: mean(a x + b ones(n)) = a mean(x) + b
  - id: sums-133
    assume: 1 <= k < n
    claim: sum(x[i], i = 1..k + 1) / (k + 1) = sum(x[i], i = 1..k) / k + (x[k + 1] - sum(x[i], i = 1..k) / k) / (k + 1)
  - id: sums-134
    assume: k >= 0
    claim: sum(i, i = 1..k) = k (k + 1) / 2
  - id: sums-135
    assume:
      - 0 <= k <= l
      - r != 1
    claim: sum(r^i, i = k..l) = (r^k - r^(l + 1)) / (1 - r)
  - id: sums-136
    assume: k <= l
    claim: sum(c, i = k..l) = (l - k + 1) c
  - id: sums-137
    claim: sum(i, i = -n..n) = 0
  - id: sums-138
    claim: sum(2 i, i = 1..n) + sum(2 i - 1, i = 1..n) = sum(i, i = 1..2 n)
  - id: sums-139
    claim: sum(sum(X[i, j], j = 1..p), i = 1..n) = sum(sum(X[i, j], i = 1..n), j = 1..p)
  - id: sums-140
    claim: sum(sum((X[i, j] - c)^2, j = 1..p), i = 1..n) = sum(sum((X[i, j] - sum(X[i, l], l = 1..p) / p)^2, j = 1..p), i = 1..n) + p sum((sum(X[i, l], l = 1..p) / p - c)^2, i = 1..n)
  - id: sums-141
    assume: sum((x[i] - mean(x))^2, i = 1..n) > 0
    claim: sum((x[i] - mean(x))^2 / sum((x[j] - mean(x))^2, j = 1..n) + 1 / n, i = 1..n) = 2
  - id: sums-142
    assume: forall k, 1 <= k <= n -> y[k] > 0
    claim: sum((x[i] - y[i])^2 / y[i], i = 1..n) = sum(x[i]^2 / y[i], i = 1..n) - 2 sum(x[i], i = 1..n) + sum(y[i], i = 1..n)
  - id: sums-143
    assume: forall k, 1 <= k <= n -> w[k] > 0
    claim: sum(x[i]^2 / w[i], i = 1..n) = x'inv(diag(w)) x
  - id: sums-144
    assume: forall k, 1 <= k <= n -> w[k] >= 0
    claim: psd(diag(w))
  - id: sums-145
    assume: forall k, 1 <= k <= n -> w[k] > 0
    claim: pd(diag(w))
  - id: sums-146
    assume: forall k, 1 <= k <= n -> w[k] != 0
    claim: invertible(diag(w))
  - id: sums-147
    assume: sum(x[i]^2, i = 1..n) = 0
    claim: x = 0
  - id: sums-148
    assume: sum(abs(x[i]), i = 1..n) = 0
    claim: x = 0
  - id: sums-149
    assume: forall k, 1 <= k <= n -> x[k] = y[k]
    claim: x = y
  - id: sums-150
    claim: exists k, 1 <= k <= n and x[k] >= mean(x)
  - id: sums-151
    assume:
      - n >= 2
      - x[1] != x[2]
    claim: sum((x[i] - mean(x))^2, i = 1..n) > 0
  - id: sums-152
    claim: abs(sum(x[i] y[i], i = 1..n)) <= sqrt(sum(x[i]^2, i = 1..n)) sqrt(sum(y[i]^2, i = 1..n))
  - id: sums-153
    assume:
      - sum((x[i] - mean(x))^2, i = 1..n) > 0
      - sum((y[i] - mean(y))^2, i = 1..n) > 0
    claim: -1 <= sum((x[i] - mean(x)) (y[i] - mean(y)), i = 1..n) / sqrt(sum((x[i] - mean(x))^2, i = 1..n) sum((y[i] - mean(y))^2, i = 1..n))
  - id: sums-154
    assume: forall k, 1 <= k <= n -> 0 < x[k] <= 1
    claim: -sum(x[i] log(x[i]), i = 1..n) >= 0
  - id: sums-155
    claim: exp(mean(x)) <= sum(exp(x[i]), i = 1..n) / n
  - id: sums-156
    assume: forall k, 1 <= k <= n -> x[k] > 0
    claim: prod(x[i], i = 1..n)^(1 / n) = exp(sum(log(x[i]), i = 1..n) / n)
  - id: sums-157
    assume: forall k, 1 <= k <= n -> x[k] != 0
    claim: prod(x[i + 1] / x[i], i = 1..n - 1) = x[n] / x[1]
  - id: sums-158
    claim: sum(cos(2 i t), i = 1..n) 2 sin(t) = sin((2 n + 1) t) - sin(t)
  - id: sums-159
    claim: factorial(n) <= n^n
  - id: sums-160
    assume: n >= 4
    claim: 2^n >= n^2
  - id: sums-161
    claim: binomial(2 n, n) = factorial(2 n) / factorial(n)^2
  - id: sums-162
    assume: k >= 0
    claim: binomial(n, k) + binomial(n, k + 1) = binomial(n + 1, k + 1)
  - id: sums-163
    assume: m <= n
    claim: sum(binomial(i, m), i = m..n) = binomial(n + 1, m + 1)
  - id: sums-164
    claim: diff(sum(t^i, i = 0..n), t) = sum(i t^(i - 1), i = 1..n)
  - id: sums-165
    assume: forall k, 1 <= k <= n -> t > x[k]
    claim: diff(prod(t - x[i], i = 1..n), t) = prod(t - x[i], i = 1..n) sum(1 / (t - x[i]), i = 1..n)
  - id: sums-166
    claim: hessian(sum(w[i] x[i]^2, i = 1..n), x) = 2 diag(w)
  - id: sums-167
    claim: hessian(sum((x[i] - y[i])^2, i = 1..n), x) = 2 I
