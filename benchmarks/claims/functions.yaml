title: Functions and their derivatives
# True claims of the kinds that textbooks make. The prover does not reach them all.
let:
  n, p: dim
  x, y: vector(n)
  a, b, c, r, s, t, u, mu: real
  k: int
claims:
  - id: functions-1
    assume:
      - a > 0
      - b > 0
    claim: log(a b) = log(a) + log(b)
  - id: functions-2
    assume:
      - a > 0
      - b > 0
    claim: log(a / b) = log(a) - log(b)
  - id: functions-3
    assume: a > 0
    claim: log(a^c) = c log(a)
  - id: functions-4
    assume: a != 0
    claim: log(a^2) = 2 log(abs(a))
  - id: functions-5
    assume: s > 0
    claim: log(sqrt(2 pi s^2)) = log(2 pi) / 2 + log(s)
  - id: functions-6
    claim: exp(a - b) = exp(a) / exp(b)
  - id: functions-7
    claim: exp(a / 2)^2 = exp(a)
  - id: functions-8
    assume: a > 0
    claim: exp(c log(a)) = a^c
  - id: functions-9
    assume: a > 0
    claim: a^b a^c = a^(b + c)
  - id: functions-10
    assume:
      - a > 0
      - b > 0
    claim: (a b)^c = a^c b^c
  - id: functions-11
    assume: a > 0
    claim: (a^b)^c = a^(b c)
  - id: functions-12
    assume: b != 0
    claim: (a / b)^n = a^n / b^n
  - id: functions-13
    assume:
      - a > 0
      - b > 0
    claim: a^log(b) = b^log(a)
  - id: functions-14
    claim: log(8) / log(2) = 3
  - id: functions-15
    assume:
      - a >= 0
      - b >= 0
    claim: sqrt(a b) = sqrt(a) sqrt(b)
  - id: functions-16
    claim: sqrt(a^2) = abs(a)
  - id: functions-17
    claim: sqrt(8) = 2 sqrt(2)
  - id: functions-18
    assume:
      - a > b
      - b > 0
    claim: 1 / (sqrt(a) + sqrt(b)) = (sqrt(a) - sqrt(b)) / (a - b)
  - id: functions-19
    assume:
      - a >= 0
      - b >= 0
    claim: sqrt(a b) <= (a + b) / 2
  - id: functions-20
    assume:
      - a >= 0
      - b >= 0
    claim: sqrt(a + b) <= sqrt(a) + sqrt(b)
  - id: functions-21
    claim: abs(a b) = abs(a) abs(b)
  - id: functions-22
    assume: a >= 0
    claim: (a^(1/3))^3 = a
  - id: functions-23
    claim: sin(2 a) = 2 sin(a) cos(a)
  - id: functions-24
    claim: cos(2 a) = 1 - 2 sin(a)^2
  - id: functions-25
    claim: sin(3 a) = 3 sin(a) - 4 sin(a)^3
  - id: functions-26
    claim: sin(a) + sin(b) = 2 sin((a + b) / 2) cos((a - b) / 2)
  - id: functions-27
    claim: sin(a / 2)^2 = (1 - cos(a)) / 2
  - id: functions-28
    assume: cos(a) != 0
    claim: 1 + tan(a)^2 = 1 / cos(a)^2
  - id: functions-29
    assume:
      - cos(a) != 0
      - cos(b) != 0
      - cos(a + b) != 0
    claim: tan(a + b) = (tan(a) + tan(b)) / (1 - tan(a) tan(b))
  - id: functions-30
    claim: sin(pi - a) = sin(a)
  - id: functions-31
    claim: cos(a + 2 pi k) = cos(a)
  - id: functions-32
    claim: sin(pi / 2 - a) = cos(a)
  - id: functions-33
    claim: cos(2 pi / 3) = -1/2
  - id: functions-34
    claim: abs(sin(a)) <= 1
  - id: functions-35
    claim: abs(sin(a) + cos(a)) <= sqrt(2)
  - id: functions-36
    claim: cosh(a)^2 - sinh(a)^2 = 1
  - id: functions-37
    claim: sinh(a + b) = sinh(a) cosh(b) + cosh(a) sinh(b)
  - id: functions-38
    claim: tanh(a) = 2 / (1 + exp(-2 a)) - 1
  - id: functions-39
    claim: cosh(a) >= 1
  - id: functions-40
    claim: sinh(log(a + sqrt(a^2 + 1))) = a
  - id: functions-41
    claim: log((1 / (1 + exp(-a))) / (1 - 1 / (1 + exp(-a)))) = a
  - id: functions-42
    claim: log(1 + exp(a)) - log(1 + exp(-a)) = a
  - id: functions-43
    claim: 0 < 1 / (1 + exp(-a)) < 1
  - id: functions-44
    assume: 0 < a < 1
    claim: b = log(a / (1 - a)) <-> a = 1 / (1 + exp(-b))
  - id: functions-45
    claim: exp(a) >= 1 + a
  - id: functions-46
    assume: a > 0
    claim: log(a) <= a - 1
  - id: functions-47
    assume: a > -1
    claim: log(1 + a) >= a / (1 + a)
  - id: functions-48
    assume: a >= 0
    claim: exp(a) >= 1 + a + a^2 / 2
  - id: functions-49
    assume: a >= 0
    claim: sin(a) <= a
  - id: functions-50
    claim: cos(a) >= 1 - a^2 / 2
  - id: functions-51
    assume:
      - a > 0
      - b > 0
    claim: log((a + b) / 2) >= (log(a) + log(b)) / 2
  - id: functions-52
    claim: exp((a + b) / 2) <= (exp(a) + exp(b)) / 2
  - id: functions-53
    assume: 0 < a < b
    claim: log(a) < log(b)
  - id: functions-54
    assume: exp(a) = exp(b)
    claim: a = b
  - id: functions-55
    assume:
      - 0 < a < b
      - c > 0
    claim: a^c < b^c
  - id: functions-56
    assume: a > 0
    claim: a log(a) >= a - 1
  - id: functions-57
    assume: 0 < a < 1
    claim: -a log(a) - (1 - a) log(1 - a) >= 0
  - id: functions-58
    assume:
      - s > 0
      - t > 0
    claim: log(s / t) + t^2 / (2 s^2) - 1/2 >= 0
  - id: functions-59
    assume: a > 0
    claim: gamma(a + 1) = a gamma(a)
  - id: functions-60
    assume: a > 0
    claim: gamma(a + 2) / gamma(a) = a (a + 1)
  - id: functions-61
    claim: gamma(n) = factorial(n - 1)
  - id: functions-62
    claim: gamma(5/2) = 3 sqrt(pi) / 4
  - id: functions-63
    assume:
      - a > 0
      - b > 0
    claim: beta(a, b) = beta(b, a)
  - id: functions-64
    assume:
      - a > 0
      - b > 0
    claim: beta(a + 1, b) = beta(a, b) a / (a + b)
  - id: functions-65
    assume: a > 0
    claim: beta(a, 1) = 1 / a
  - id: functions-66
    assume: a > 0
    claim: digamma(a + 1) = digamma(a) + 1 / a
  - id: functions-67
    claim: factorial(n + 1) = (n + 1) factorial(n)
  - id: functions-68
    claim: binomial(n, 2) = n (n - 1) / 2
  - id: functions-69
    claim: erf(-a) = -erf(a)
  - id: functions-70
    assume: t > 0
    claim: diff(t^t, t) = t^t (log(t) + 1)
  - id: functions-71
    assume: a > 0
    claim: diff(a^t, t) = a^t log(a)
  - id: functions-72
    claim: diff(t^n, t) = n t^(n - 1)
  - id: functions-73
    assume: t > 0
    claim: diff(t^a, t) = a t^(a - 1)
  - id: functions-74
    claim: diff(sqrt(1 + t^2), t) = t / sqrt(1 + t^2)
  - id: functions-75
    claim: diff(tanh(t), t) = 1 - tanh(t)^2
  - id: functions-76
    assume: cos(t) != 0
    claim: diff(tan(t), t) = 1 + tan(t)^2
  - id: functions-77
    claim: diff(log(t + sqrt(t^2 + 1)), t) = 1 / sqrt(t^2 + 1)
  - id: functions-78
    assume: -1 < t < 1
    claim: diff(arcsin(t), t) = 1 / sqrt(1 - t^2)
  - id: functions-79
    assume: t > 0
    claim: diff(log(gamma(t)), t) = digamma(t)
  - id: functions-80
    assume:
      - a > 0
      - b > 0
    claim: diff(log(beta(a, b)), a) = digamma(a) - digamma(a + b)
  - id: functions-81
    assume: s > 0
    claim: diff((1 + erf((t - mu) / (s sqrt(2)))) / 2, t) = exp(-(t - mu)^2 / (2 s^2)) / (s sqrt(2 pi))
  - id: functions-82
    claim: diff(diff(exp(a t) sin(b t), t), t) = exp(a t) ((a^2 - b^2) sin(b t) + 2 a b cos(b t))
  - id: functions-83
    assume: t > 0
    claim: diff(exp(-a^2 / (4 t)) / sqrt(t), t) = diff(diff(exp(-a^2 / (4 t)) / sqrt(t), a), a)
  - id: functions-84
    assume: t != 0
    claim: diff(log(abs(t)), t) = 1 / t
  - id: functions-85
    claim: diff(diff(log(1 + exp(t)), t), t) > 0
  - id: functions-86
    assume:
      - t > 0
      - a > 0
      - b > 0
    claim: diff(1 - exp(-(t / b)^a), t) = (a / b) (t / b)^(a - 1) exp(-(t / b)^a)
  - id: functions-87
    assume: t > 0
    claim: arctan(t) + arctan(1 / t) = pi / 2
  - id: functions-88
    assume: -1 <= t <= 1
    claim: arcsin(t) + arccos(t) = pi / 2
  - id: functions-89
    assume:
      - r > 0
      - s > 0
    claim: exp(-(t - a)^2 / (2 r)) exp(-(t - b)^2 / (2 s)) = exp(-(t - (a s + b r) / (r + s))^2 (r + s) / (2 r s)) exp(-(a - b)^2 / (2 (r + s)))
  - id: functions-90
    claim: diff(integral(exp(-u^2), u = 0..t), t) = exp(-t^2)
  - id: functions-91
    claim: diff(t exp(-t), t) = (1 - t) exp(-t)
  - id: functions-92
    assume: 0 < t < 1
    claim: diff(log(t / (1 - t)), t) = 1 / (t (1 - t))
  - id: functions-93
    claim: diff(log(cosh(t)), t) = tanh(t)
  - id: functions-94
    assume: a != 0
    claim: diff(arctan(t / a), t) = a / (a^2 + t^2)
  - id: functions-95
    assume: t > 1
    claim: diff(log(log(t)), t) = 1 / (t log(t))
  - id: functions-96
    claim: diff(sin(t)^2, t) = sin(2 t)
  - id: functions-97
    assume:
      - t > 0
      - a != 0
    claim: diff((t^a - 1) / a, a) = (a t^a log(t) - t^a + 1) / a^2
  - id: functions-98
    assume: 0 < t < 1
    claim: diff(-t log(t) - (1 - t) log(1 - t), t) = log((1 - t) / t)
  - id: functions-99
    claim: diff(diff(exp(mu t + s^2 t^2 / 2), t), t) = (s^2 + (mu + s^2 t)^2) exp(mu t + s^2 t^2 / 2)
  - id: functions-100
    claim: diff((1 - r + r exp(t))^n, t) = n r exp(t) (1 - r + r exp(t))^(n - 1)
  - id: functions-101
    assume: t > 0
    claim: diff(t^(1/3), t) = 1 / (3 t^(2/3))
  - id: functions-102
    assume: t != 0
    claim: diff(t abs(t), t) = 2 abs(t)
  - id: functions-103
    assume:
      - t > 0
      - u > 0
    claim: diff(c t^a u^(1 - a), t) t + diff(c t^a u^(1 - a), u) u = c t^a u^(1 - a)
  - id: functions-104
    assume: t^2 + u^2 > 0
    claim: diff(diff(log(t^2 + u^2), t), t) + diff(diff(log(t^2 + u^2), u), u) = 0
  - id: functions-105
    claim: grad(exp(-x'x / 2), x) = -exp(-x'x / 2) x
  - id: functions-106
    claim: grad(log(1 + exp(y'x)), x) = y / (1 + exp(-y'x))
  - id: functions-107
    claim: hessian(log(1 + exp(y'x)), x) = (exp(y'x) / (1 + exp(y'x))^2) y y'
  - id: functions-108
    claim: t exp(-t) <= exp(-1)
  - id: functions-109
    claim: 1 - a <= exp(-a)
  - id: functions-110
    claim: tanh(a)^2 < 1
  - id: functions-111
    assume: a > 0
    claim: log(a) <= 2 sqrt(a) - 2
  - id: functions-112
    assume:
      - a > 0
      - 0 < r < 1
    claim: a^r <= r a + 1 - r
  - id: functions-113
    assume: a > -1
    claim: log(1 + a) <= a
  - id: functions-114
    claim: log(1 + exp(a)) > a
  - id: functions-115
    assume: a + b > 0
    claim: exp(a) exp(b) > 1
  - id: functions-116
    assume: a > 0
    claim: log(a) = b <-> a = exp(b)
  - id: functions-117
    assume:
      - u = 1 - exp(-r t)
      - r > 0
    claim: t = -log(1 - u) / r
  - id: functions-118
    claim: exp(-r (s + t)) / exp(-r s) = exp(-r t)
  - id: functions-119
    assume: a > 0
    claim: 2^(log(a) / log(2)) = a
  - id: functions-120
    claim: sqrt(a^2 + b^2) <= abs(a) + abs(b)
  - id: functions-121
    assume: s > 0
    claim: sqrt(s^2 / n) = s / sqrt(n)
  - id: functions-122
    claim: cos(a)^4 - sin(a)^4 = cos(2 a)
  - id: functions-123
    claim: cos(a - b) - cos(a + b) = 2 sin(a) sin(b)
  - id: functions-124
    assume: 0 < a < pi
    claim: tan(a / 2) = sin(a) / (1 + cos(a))
  - id: functions-125
    claim: cosh(2 a) = 2 cosh(a)^2 - 1
  - id: functions-126
    assume: -1 < r < 1
    claim: tanh(log((1 + r) / (1 - r)) / 2) = r
  - id: functions-127
    claim: gamma(n + 1/2) > 0
  - id: functions-128
    assume:
      - a > 0
      - b > 0
    claim: gamma(a) gamma(b) = beta(a, b) gamma(a + b)
  - id: functions-129
    assume:
      - a > 0
      - b > 0
    claim: beta(a + 1, b) + beta(a, b + 1) = beta(a, b)
  - id: functions-130
    assume: k >= 1
    claim: factorial(k + 1) / factorial(k - 1) = k (k + 1)
