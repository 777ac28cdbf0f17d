title: Integrals and series
# True claims of the kinds that textbooks make. The prover does not reach them all.
let:
  n, m, p: dim
  x: vector(n)
  a, b, c, r, s, t, u, mu: real
claims:
  - id: integrals-1
    claim: integral(t^2, t = 0..1) = 1/3
  - id: integrals-2
    claim: integral(t^n, t = 0..1) = 1 / (n + 1)
  - id: integrals-3
    assume: a < b
    claim: integral(t / (b - a), t = a..b) = (a + b) / 2
  - id: integrals-4
    assume: a < b
    claim: integral((t - (a + b) / 2)^2 / (b - a), t = a..b) = (b - a)^2 / 12
  - id: integrals-5
    claim: integral(3 t^2 + c, t = a..b) = b^3 - a^3 + c (b - a)
  - id: integrals-6
    assume: a > 0
    claim: integral(1 / t, t = 1..a) = log(a)
  - id: integrals-7
    claim: integral(log(t), t = 0..1) = -1
  - id: integrals-8
    claim: integral(t log(t), t = 1..2) = 2 log(2) - 3/4
  - id: integrals-9
    claim: integral(1 / sqrt(t), t = 0..1) = 2
  - id: integrals-10
    claim: integral(sin(t), t = 0..pi) = 2
  - id: integrals-11
    claim: integral(sin(t)^2, t = 0..2 pi) = pi
  - id: integrals-12
    claim: integral(t sin(t), t = 0..pi) = pi
  - id: integrals-13
    claim: integral(cos(n t), t = 0..2 pi) = 0
  - id: integrals-14
    claim: integral(t exp(t), t = 0..1) = 1
  - id: integrals-15
    claim: integral(1 / (1 + t^2), t = 0..1) = pi / 4
  - id: integrals-16
    claim: integral(1 / (1 + t^2), t = -inf..inf) = pi
  - id: integrals-17
    assume: s > 0
    claim: integral(1 / (pi s (1 + ((t - mu) / s)^2)), t = -inf..inf) = 1
  - id: integrals-18
    claim: integral(sqrt(1 - t^2), t = -1..1) = pi / 2
  - id: integrals-19
    claim: integral(1 / sqrt(1 - t^2), t = 0..1) = pi / 2
  - id: integrals-20
    assume: r > 0
    claim: integral(sqrt(r^2 - t^2), t = 0..r) = pi r^2 / 4
  - id: integrals-21
    claim: integral(1 / t^2, t = 1..inf) = 1
  - id: integrals-22
    claim: integral(1 / (t (t + 1)), t = 1..inf) = log(2)
  - id: integrals-23
    assume: r > 0
    claim: integral(r exp(-r t), t = 0..inf) = 1
  - id: integrals-24
    claim: integral(r exp(-r t), t = 0..a) = 1 - exp(-r a)
  - id: integrals-25
    assume: r > 0
    claim: integral(r exp(-r t), t = a..inf) = exp(-r a)
  - id: integrals-26
    assume: r > 0
    claim: integral(t^2 r exp(-r t), t = 0..inf) = 2 / r^2
  - id: integrals-27
    claim: integral(t^n exp(-t), t = 0..inf) = factorial(n)
  - id: integrals-28
    assume: r > s
    claim: integral(exp(s t) r exp(-r t), t = 0..inf) = r / (r - s)
  - id: integrals-29
    assume: r > 0
    claim: integral(-r exp(-r t) log(r exp(-r t)), t = 0..inf) = 1 - log(r)
  - id: integrals-30
    assume: s > 0
    claim: integral(exp(-s t) sin(t), t = 0..inf) = 1 / (1 + s^2)
  - id: integrals-31
    claim: integral(t exp(-t^2), t = 0..inf) = 1/2
  - id: integrals-32
    claim: integral(exp(-t^2), t = -inf..inf) = sqrt(pi)
  - id: integrals-33
    claim: integral(exp(-t^2), t = 0..inf) = sqrt(pi) / 2
  - id: integrals-34
    assume: a > 0
    claim: integral(exp(-a t^2 + b t), t = -inf..inf) = sqrt(pi / a) exp(b^2 / (4 a))
  - id: integrals-35
    claim: integral(t^4 exp(-t^2 / 2) / sqrt(2 pi), t = -inf..inf) = 3
  - id: integrals-36
    assume: s > 0
    claim: integral(t^2 exp(-(t - mu)^2 / (2 s^2)) / (s sqrt(2 pi)), t = -inf..inf) = mu^2 + s^2
  - id: integrals-37
    assume: s > 0
    claim: integral(exp(c t) exp(-(t - mu)^2 / (2 s^2)) / sqrt(2 pi s^2), t = -inf..inf) = exp(mu c + s^2 c^2 / 2)
  - id: integrals-38
    claim: integral(abs(t) exp(-t^2 / 2) / sqrt(2 pi), t = -inf..inf) = sqrt(2 / pi)
  - id: integrals-39
    claim: integral(exp(-t^2 / 2) / sqrt(2 pi), t = -inf..a) = (1 + erf(a / sqrt(2))) / 2
  - id: integrals-40
    claim: integral(exp(-t^2), t = 0..a) = sqrt(pi) erf(a) / 2
  - id: integrals-41
    assume:
      - r > 0
      - s > 0
    claim: integral(exp(-(t - a)^2 / (2 r)) exp(-t^2 / (2 s)), t = -inf..inf) = sqrt(2 pi r s / (r + s)) exp(-a^2 / (2 (r + s)))
  - id: integrals-42
    assume:
      - a > 0
      - b > 0
    claim: integral(t (b^a / gamma(a)) t^(a - 1) exp(-b t), t = 0..inf) = a / b
  - id: integrals-43
    assume:
      - a > 0
      - b > 0
    claim: integral((t - a / b)^2 (b^a / gamma(a)) t^(a - 1) exp(-b t), t = 0..inf) = a / b^2
  - id: integrals-44
    assume: a > 0
    claim: integral(log(t) t^(a - 1) exp(-t), t = 0..inf) = gamma(a) digamma(a)
  - id: integrals-45
    claim: integral(t^(n / 2 - 1) exp(-t / 2), t = 0..inf) = 2^(n / 2) gamma(n / 2)
  - id: integrals-46
    assume:
      - a > 0
      - b > 0
    claim: integral(t^(-a - 1) exp(-b / t), t = 0..inf) = gamma(a) / b^a
  - id: integrals-47
    assume:
      - a > 0
      - b > 0
    claim: integral(t (a / b) (t / b)^(a - 1) exp(-(t / b)^a), t = 0..inf) = b gamma(1 + 1 / a)
  - id: integrals-48
    assume:
      - a > 0
      - b > 0
    claim: integral(t^(a - 1) (1 - t)^(b - 1), t = 0..1) = beta(a, b)
  - id: integrals-49
    assume:
      - a > 0
      - b > 0
    claim: integral(t^a (1 - t)^(b - 1) / beta(a, b), t = 0..1) = a / (a + b)
  - id: integrals-50
    claim: integral(t^n (1 - t)^m, t = 0..1) = factorial(n) factorial(m) / factorial(n + m + 1)
  - id: integrals-51
    assume:
      - a > 0
      - b > 0
    claim: integral(t^(a - 1) / (1 + t)^(a + b), t = 0..inf) = beta(a, b)
  - id: integrals-52
    claim: integral((1 + t^2 / n)^(-(n + 1) / 2), t = -inf..inf) = sqrt(n pi) gamma(n / 2) / gamma((n + 1) / 2)
  - id: integrals-53
    assume: b > 0
    claim: integral(exp(-abs(t - mu) / b) / (2 b), t = -inf..inf) = 1
  - id: integrals-54
    claim: integral(t^2 exp(-abs(t)), t = -inf..inf) = 4
  - id: integrals-55
    assume:
      - a > 1
      - b > 0
    claim: integral(t a b^a / t^(a + 1), t = b..inf) = a b / (a - 1)
  - id: integrals-56
    assume: s > 0
    claim: integral(exp(-(log(t) - mu)^2 / (2 s^2)) / (s sqrt(2 pi)), t = 0..inf) = exp(mu + s^2 / 2)
  - id: integrals-57
    claim: integral(exp(-t) / (1 + exp(-t))^2, t = -inf..inf) = 1
  - id: integrals-58
    assume: s > 0
    claim: integral((t^2 / s^2) exp(-t^2 / (2 s^2)), t = 0..inf) = s sqrt(pi / 2)
  - id: integrals-59
    claim: integral(abs(t), t = -1..2) = 5/2
  - id: integrals-60
    claim: integral(integral(t u, u = 0..t), t = 0..1) = 1/8
  - id: integrals-61
    claim: integral(integral(exp(-t^2 - u^2), u = -inf..inf), t = -inf..inf) = pi
  - id: integrals-62
    claim: integral(2 t / (1 + t^2), t = 0..a) = log(1 + a^2)
  - id: integrals-63
    claim: integral(tan(t), t = 0..pi / 4) = log(2) / 2
  - id: integrals-64
    claim: integral(cosh(t), t = -a..a) = 2 sinh(a)
  - id: integrals-65
    assume: a > 0
    claim: integral(1 / (t^2 + a^2), t = 0..inf) = pi / (2 a)
  - id: integrals-66
    assume: abs(r) < 1
    claim: sum(r^i, i = 0..inf) = 1 / (1 - r)
  - id: integrals-67
    assume: -1 < r < 1
    claim: sum(r^i, i = 1..inf) = r / (1 - r)
  - id: integrals-68
    claim: sum(1 / 2^i, i = 1..inf) = 1
  - id: integrals-69
    assume: abs(r) < 1
    claim: sum(i r^(i - 1), i = 1..inf) = 1 / (1 - r)^2
  - id: integrals-70
    assume: 0 < r < 1
    claim: sum(i (1 - r)^(i - 1) r, i = 1..inf) = 1 / r
  - id: integrals-71
    assume: 0 < r < 1
    claim: sum(i^2 (1 - r)^(i - 1) r, i = 1..inf) = (2 - r) / r^2
  - id: integrals-72
    assume: 0 < r < 1
    claim: sum((1 - r)^(i - 1) r, i = n + 1..inf) = (1 - r)^n
  - id: integrals-73
    claim: sum(a^i / factorial(i), i = 0..inf) = exp(a)
  - id: integrals-74
    assume: a > 0
    claim: sum(i a^i exp(-a) / factorial(i), i = 0..inf) = a
  - id: integrals-75
    assume: a > 0
    claim: sum((i - a)^2 a^i exp(-a) / factorial(i), i = 0..inf) = a
  - id: integrals-76
    assume: a > 0
    claim: sum(exp(t i) a^i exp(-a) / factorial(i), i = 0..inf) = exp(a (exp(t) - 1))
  - id: integrals-77
    claim: sum(1 / factorial(i), i = 1..inf) = exp(1) - 1
  - id: integrals-78
    claim: sum(1 / (i (i + 1)), i = 1..inf) = 1
  - id: integrals-79
    claim: sum(1 / (4 i^2 - 1), i = 1..inf) = 1/2
  - id: integrals-80
    assume: abs(r) < 1
    claim: sum(r^i / i, i = 1..inf) = -log(1 - r)
  - id: integrals-81
    claim: sum((-1)^(i + 1) / i, i = 1..inf) = log(2)
  - id: integrals-82
    claim: sum((-1)^i a^(2 i + 1) / factorial(2 i + 1), i = 0..inf) = sin(a)
  - id: integrals-83
    claim: sum((-1)^i a^(2 i) / factorial(2 i), i = 0..inf) = cos(a)
  - id: integrals-84
    assume: 0 < r < 1
    claim: sum(binomial(i + n - 1, i) r^i, i = 0..inf) = 1 / (1 - r)^n
  - id: integrals-85
    assume: a > 0
    claim: sum(exp(-a i), i = 0..inf) = 1 / (1 - exp(-a))
  - id: integrals-86
    assume: r > 0
    claim: sum(c / (1 + r)^i, i = 1..inf) = c / r
  - id: integrals-87
    assume: abs(r) < 1
    claim: sum(r^(2 i), i = 0..inf) = 1 / (1 - r^2)
  - id: integrals-88
    claim: integral(t (1 - t), t = 0..1) = 1/6
  - id: integrals-89
    assume: a > -1
    claim: integral(t^a, t = 0..1) = 1 / (a + 1)
  - id: integrals-90
    assume: a > 1
    claim: integral(t^-a, t = 1..inf) = 1 / (a - 1)
  - id: integrals-91
    assume:
      - a < b
      - s != 0
    claim: integral(exp(s t) / (b - a), t = a..b) = (exp(s b) - exp(s a)) / (s (b - a))
  - id: integrals-92
    claim: integral(t^n log(t), t = 0..1) = -1 / (n + 1)^2
  - id: integrals-93
    assume: a >= 1
    claim: integral(log(t), t = 1..a) = a log(a) - a + 1
  - id: integrals-94
    claim: integral(log(t)^2, t = 0..1) = 2
  - id: integrals-95
    claim: integral(sin(t) cos(t), t = 0..pi / 2) = 1/2
  - id: integrals-96
    claim: integral(sin(n t)^2, t = 0..pi) = pi / 2
  - id: integrals-97
    claim: integral(t^2 cos(t), t = 0..pi) = -2 pi
  - id: integrals-98
    claim: integral(t / sqrt(1 + t^2), t = 0..a) = sqrt(1 + a^2) - 1
  - id: integrals-99
    claim: integral(arctan(t), t = 0..1) = pi / 4 - log(2) / 2
  - id: integrals-100
    claim: integral(1 / sqrt(t (1 - t)), t = 0..1) = pi
  - id: integrals-101
    assume: a > 0
    claim: integral(n t^n / a^n, t = 0..a) = n a / (n + 1)
  - id: integrals-102
    claim: integral(n (1 - t)^(n - 1) t, t = 0..1) = 1 / (n + 1)
  - id: integrals-103
    claim: integral(r exp(-r u) r exp(-r (t - u)), u = 0..t) = r^2 t exp(-r t)
  - id: integrals-104
    assume: r > 0
    claim: integral((t - 1 / r)^2 r exp(-r t), t = 0..inf) = 1 / r^2
  - id: integrals-105
    claim: integral(t^3 exp(-t^2), t = -inf..inf) = 0
  - id: integrals-106
    claim: integral(t exp(-t^2 / 2), t = a..inf) = exp(-a^2 / 2)
  - id: integrals-107
    assume: s > 0
    claim: integral(exp(-s t) cos(a t), t = 0..inf) = s / (s^2 + a^2)
  - id: integrals-108
    claim: integral(exp(-t) / sqrt(t), t = 0..inf) = sqrt(pi)
  - id: integrals-109
    claim: integral(1 / (1 + t^2)^2, t = -inf..inf) = pi / 2
  - id: integrals-110
    claim: integral(1 / (1 + t)^2, t = 0..inf) = 1
  - id: integrals-111
    assume: b > 0
    claim: integral((exp(-r) r^n / factorial(n)) b exp(-b r), r = 0..inf) = b / (1 + b)^(n + 1)
  - id: integrals-112
    assume:
      - a > 0
      - b > 0
      - r >= 0
    claim: integral(exp(-r t) t^(a - 1) exp(-b t), t = 0..inf) = gamma(a) (r + b)^-a
  - id: integrals-113
    claim: sum(i (i - 1) r^i / factorial(i), i = 2..inf) = r^2 exp(r)
  - id: integrals-114
    claim: sum(r^(i - 1) / factorial(i - 1), i = 1..inf) = exp(r)
  - id: integrals-115
    claim: sum(i / 2^i, i = 1..inf) = 2
  - id: integrals-116
    assume:
      - 0 < r < 1
      - 0 <= t <= 1
    claim: sum(t^i r (1 - r)^i, i = 0..inf) = r / (1 - t (1 - r))
  - id: integrals-117
    claim: sum(1 / (i (i + 2)), i = 1..inf) = 3/4
  - id: integrals-118
    claim: sum((-1 / 3)^i, i = 0..inf) = 3/4
  - id: integrals-119
    claim: integral(sum(x[i] t^i, i = 1..n), t = 0..1) = sum(x[i] / (i + 1), i = 1..n)
  - id: integrals-120
    claim: integral(exp(t^2), t = a..b) = -integral(exp(t^2), t = b..a)
  - id: integrals-121
    claim: integral(exp(t^2), t = 0..a) + integral(exp(t^2), t = a..b) = integral(exp(t^2), t = 0..b)
  - id: integrals-122
    claim: integral(t^(2 n) exp(-t^2), t = -inf..inf) = gamma(n + 1/2)
  - id: integrals-123
    claim: integral(sin(m t) cos(n t), t = -pi..pi) = 0
  - id: integrals-124
    claim: integral(exp(-t^2 / 2), t = -a..a) = 2 integral(exp(-t^2 / 2), t = 0..a)
  - id: integrals-125
    claim: integral(t^3, t = -a..a) = 0
  - id: integrals-126
    claim: integral(1 / (t log(t)^2), t = exp(1)..inf) = 1
  - id: integrals-127
    assume: s > 0
    claim: integral(exp(-(t - mu)^2 / (2 s)) (t - mu)^2 / (2 s), t = -inf..inf) = sqrt(2 pi s) / 2
