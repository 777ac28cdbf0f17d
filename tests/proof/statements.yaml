# For each axiom: the terms that it is given, parted by `;`, and the statement that it then makes.
# `0 = 0` and `0 = 1` stand for a condition that the types settle. The printer leaves "in every outcome" unsaid.

# Logic and arithmetic
uniqueness:
  exists! a, a^3 = b: (exists! a, a^3 = b) <-> (exists a, a^3 = b and (forall a_2, a_2^3 = b -> a_2 = a))
  exists! U, E(U^2) = 0: (exists! U, E(U^2) = 0) <-> (exists U, E(U^2) = 0 and (forall U_2, E(U_2^2) = 0 -> U_2 = U))
termwise:
  sum(a^i, i = k..l); b: (forall i, k <= i and i <= l -> a^i = b) -> sum(a^i, i = k..l) = sum(b, i = k..l)
  sum(a^i, i = k..inf); b: (forall i, k <= i -> a^i = b) -> sum(a^i, i = k..inf) = sum(b, i = k..inf)
  integral(t^c, t = a..b); r: (forall t, t^c = r) -> integral(t^c, t = a..b) = integral(r, t = a..b)
  forall a, a > b; a > c: (forall a, b < a <-> c < a) -> ((forall a, b < a) <-> (forall a, c < a))
evaluation:
  1 < 2: 1 < 2
trichotomy:
  a; b: a = b <-> a <= b and b <= a
product_sign:
  a; b: (a >= 0 and b >= 0 -> a b >= 0) and (a > 0 and b > 0 -> a b > 0)
square_sign:
  X: tr(X'X) >= 0
square_zero:
  X: tr(X'X) <= 0 <-> X = 0
reciprocal:
  a: a != 0 -> a (1 / a) = 1
size_sign:
  n: n >= 1
discreteness:
  i; j: i + 1 <= j or j <= i
absolute_value:
  a: (a >= 0 -> abs(a) = a) and (a <= 0 -> abs(a) = -a)
square_root:
  a: a >= 0 -> sqrt(a) >= 0 and sqrt(a) sqrt(a) = a
rounding:
  a ~= 0.5: a ~= 0.5 <-> a - 1/2 <= 1/20 and 1/2 - a <= 1/20

# Matrices
definition:
  symmetric(A): symmetric(A) <-> A' = A
  orthogonal(A): orthogonal(A) <-> A'A = I(n)
  psd(A): psd(A) <-> A' = A and (forall v, v'A v >= 0)
  pd(A): pd(A) <-> A' = A and (forall v, v != 0 -> v'A v > 0)
  invertible(A): invertible(A) <-> det(A) != 0
extensionality:
  X: (forall v, X v = 0) -> X = 0
inverse:
  A: invertible(A) -> A inv(A) = I(n) and inv(A) A = I(n)
penrose:
  X: X pinv(X) X = X and pinv(X) X pinv(X) = pinv(X) and (X pinv(X))' = X pinv(X) and (pinv(X) X)' = pinv(X) X
rank_trace:
  X: rank(X) = tr(X pinv(X))
norm_square:
  X: norm(X) >= 0 and norm(X) norm(X) = tr(X'X)
psd_root:
  A: psd(A) -> (exists R, psd(R) and R R = A)
det_product:
  A; B: det(A B) = det(A) det(B)
det_scalar:
  c; n: det(c I(n)) = c^n
det_identity:
  n: det(I(n)) = 1
det_triangular:
  C; X; A: det([[C, X], [0, A]]) = det(C) det(A)
det_cofactors:
  M: det(M) = M[1, 1] det([M[2, 2]]) + -(M[1, 2] det([M[2, 1]]))
entries:
  M: M = [[M[1, 1], M[1, 2]], [M[2, 1], M[2, 2]]]
bands:
  "[u, w]": >-
    [I(n), 0]' [I(n), 0] = I(n) and [I(n), 0]' [0, I(m)] = 0 and [0, I(m)]' [0, I(m)] = I(m) and [I(n), 0] [I(n), 0]' +
    [0, I(m)] [0, I(m)]' = I(n + m)
unit_vectors:
  n; i; j: >-
    i >= 1 and i <= n and (j >= 1 and j <= n) -> (i = j -> unit(n, i)'unit(n, j) = 1) and (i != j -> unit(n, i)'unit(n,
    j) = 0) and unit(n, i)'ones(n) = 1
matrix_power:
  A; j; k: j >= 0 and k >= 0 -> A^(j + k) = A^j A^k
linearity:
  vec(X); X; c; X; Y: vec(c X + Y) = c vec(X) + vec(Y)
kron_product:
  X; C; A; w: kron(X, C) kron(A, w) = kron(X A, C w)
kron_blocks:
  A; C: kron(A, C)' = kron(A', C') and tr(kron(A, C)) = tr(A) tr(C)
  u; w': kron(u, w')' = kron(u', w) and kron(u, w') = u w'
  a; X: kron(a, X)' = kron(a, X') and kron(a, X) = a X
  X; a: kron(X, a)' = kron(X', a) and kron(X, a) = X a
  I(n); I(m): >-
    kron(I(n), I(m))' = kron(I(n)', I(m)') and tr(kron(I(n), I(m))) = tr(I(n)) tr(I(m)) and kron(I(n), I(m)) = I(m n)
  I(n); X: kron(I(n), X)' = kron(I(n)', X')
  u; kron(v, w): kron(u, kron(v, w))' = kron(u', kron(v, w)') and kron(u, kron(v, w)) = kron(kron(u, v), w)
kron_det:
  A; m: det(kron(I(m), A)) = det(A)^m and det(kron(A, I(m))) = det(A)^m
vec_product:
  C; X; A: vec(C X A) = kron(A', C) vec(X)
vec_entries:
  X; Y: vec(X)'vec(Y) = tr(X'Y)
  u; v: vec(u)'vec(v) = u'v and vec(u) = u
diagonal:
  u; v: >-
    diag(u) v = diag(v) u and diag(diag(u) v) = diag(u) diag(v) and diag(u) ones(n) = u and diag(u)' = diag(u) and
    tr(diag(u)) = ones(n)'u and diag(ones(n)) = I(n)
membership:
  u in null(X): u in null(X) <-> X u = 0
  w in range(X): w in range(X) <-> (exists w_2, X w_2 = w)
  w in perp(range(X)): w in perp(range(X)) <-> (forall w_2, w_2 in range(X) -> w_2'w = 0)
  u in 0: u in 0 <-> u = 0
inclusion:
  null(X) <= null(A): null(X) <= null(A) <-> (forall v, v in null(X) -> v in null(A))
  null(X) = null(A): null(X) = null(A) <-> null(X) <= null(A) and null(A) <= null(X)
derivative:
  diff(log(a), a): a > 0 and a != 0 -> diff(log(a), a) = (1 / a) * 1
  grad(u'A u, u); v: >-
    (forall i, i >= 1 and i <= n -> i >= 1) and (forall i, i >= 1 and i <= n -> i <= n) -> v'grad(u'A u, u) = v'A u +
    u'A v

# Sums and products
induction:
  i^2 >= a; i; k: a <= k^2 and (forall i, k <= i and a <= i^2 -> a <= (i + 1)^2) -> (forall i, k <= i -> a <= i^2)
empty_range:
  sum(a^i, i = k..l): l < k -> sum(a^i, i = k..l) = 0
  prod(a + i, i = k..l): l < k -> prod(a + i, i = k..l) = 1
split_range:
  sum(a^i, i = k..l); o: k - 1 <= o and o <= l -> sum(a^i, i = k..l) = sum(a^i, i = k..o) + sum(a^i, i = o + 1..l)
shift_index:
  sum(a^i, i = k..l); o: sum(a^i, i = k..l) = sum(a^(i + o), i = k - o..l - o)
reverse_order:
  sum(a^i, i = k..l): sum(a^i, i = k..l) = sum(a^(k + l - i), i = k..l)
exchange_sums:
  sum(sum(i j, j = 1..o), i = k..l): sum(sum(i j, j = 1..o), i = k..l) = sum(sum(i j, i = k..l), j = 1..o)
  sum(sum(i j, j = k..i), i = k..l): sum(sum(i j, j = k..i), i = k..l) = sum(sum(i j, i = j..l), j = k..l)
  sum(sum(i j, j = i..l), i = k..l): sum(sum(i j, j = i..l), i = k..l) = sum(sum(i j, i = k..j), j = k..l)
telescoping:
  sum(a^i, i = k..l); b^i: >-
    k <= l + 1 and (forall i, k <= i and i <= l -> a^i = b^(i + 1) - b^i) -> sum(a^i, i = k..l) = b^(l + 1) - b^k
sum_sign:
  sum(a^i, i = k..l): >-
    (forall i, k <= i and i <= l -> a^i >= 0) -> sum(a^i, i = k..l) >= 0 and (forall i, k <= i and i <= l -> a^i <=
    sum(a^i, i = k..l))
single_term:
  sum(a^i, i = k..l); o: >-
    k <= o and o <= l and (forall i, k <= i and i <= l -> i != o -> a^i = 0) -> sum(a^i, i = k..l) = a^o
sum_inside:
  b h; h; sum(a^i, i = k..l): b sum(a^i, i = k..l) = sum(b a^i, i = k..l)
diagonal_sum:
  u: diag(u) = sum(u[i] unit(n, i) unit(n, i)', i = 1..n) and det(diag(u)) = prod(u[i], i = 1..n)
entrywise:
  u: (forall i, i >= 1 and i <= n -> u[i] = 0) -> u = 0
  X: (forall i, i >= 1 and i <= m -> (forall j, j >= 1 and j <= n -> X[i, j] = 0)) -> X = 0
product_of_factors:
  prod(a, i = k..l): k <= l + 1 -> prod(a, i = k..l) = a^(l - k + 1)
  prod(exp(i), i = k..l): prod(exp(i), i = k..l) = exp(sum(i, i = k..l))
  prod(a i, i = k..l): prod(a i, i = k..l) = prod(a, i = k..l) prod(i, i = k..l)
  prod(a / i, i = k..l): prod(a / i, i = k..l) = prod(a, i = k..l) / prod(i, i = k..l)
product_signs:
  prod(a + i, i = k..l): >-
    ((forall i, k <= i and i <= l -> a + i > 0) -> prod(a + i, i = k..l) > 0) and ((forall i, k <= i and i <= l -> a + i
    >= 0) -> prod(a + i, i = k..l) >= 0) and ((forall i, k <= i and i <= l -> 0 != a + i) -> 0 != prod(a + i, i = k..l))
    and (0 != prod(a + i, i = k..l) -> (forall i, k <= i and i <= l -> 0 != a + i))
discriminant:
  a; b; c: (forall t, a t t + (b + b) t + c >= 0) -> b b <= a c

# Functions
exp_sum:
  a; b: exp(a + b) = exp(a) exp(b)
exp_power:
  a; b: exp(a)^b = exp(b a)
exp_inverse:
  a: log(exp(a)) = a and (a > 0 -> exp(log(a)) = a)
log_product:
  a; b: a > 0 and b > 0 -> log(a b) = log(a) + log(b)
real_power:
  a; b: (a > 0 -> a^b = exp(b log(a)) and log(a^b) = b log(a)) and (a = 0 and b > 0 -> a^b = 0)
power_sum:
  a; b; c: a > 0 or 0 = 1 and a != 0 or (0 = 1 or a >= 0) and (b >= 0 and c >= 0) -> a^(b + c) = a^b a^c
  a; k; l: a > 0 or 0 = 0 and a != 0 or (0 = 0 or a >= 0) and (k >= 0 and l >= 0) -> a^(k + l) = a^k a^l
power_product:
  a; b; k: >-
    a > 0 and b > 0 or 0 = 0 and (k >= 0 or a != 0 and b != 0) or a >= 0 and b >= 0 and k >= 0 -> (a b)^k = a^k b^k
power_power:
  a; k; l: a > 0 or 0 = 0 and a != 0 or (0 = 0 or a >= 0) and (k >= 0 and l >= 0) -> (a^k)^l = a^(k l)
root_laws:
  a; b: >-
    (a >= 0 and b >= 0 -> sqrt(a b) = sqrt(a) sqrt(b)) and (a >= 0 -> sqrt(1 / a) = 1 / sqrt(a)) and sqrt(a a) = abs(a)
power_sign:
  a; k: (a > 0 -> a^k > 0) and (a >= 0 and k >= 0 -> a^k >= 0) and (0 = 0 and a != 0 -> a^k != 0)
function_definition:
  sinh(a): 0 = 0 -> sinh(a) = (exp(a) - exp(-a)) / 2
  cosh(a): 0 = 0 -> cosh(a) = (exp(a) + exp(-a)) / 2
  tanh(a): 0 = 0 -> tanh(a) = (exp(a) - exp(-a)) / (exp(a) + exp(-a))
  tan(a): cos(a) != 0 -> tan(a) = sin(a) / cos(a)
  sqrt(a): a >= 0 -> sqrt(a) = a^(1/2)
  arccos(a): a a <= 1 -> arccos(a) = pi / 2 - arcsin(a)
  factorial(a): a + 1 > 0 or not integer(a + 1) -> factorial(a) = gamma(a + 1)
  beta(a, b): a > 0 and b > 0 -> beta(a, b) = gamma(a) gamma(b) / gamma(a + b)
function_range:
  exp(a): exp(a) > 0 and 1 + a <= exp(a) and (a = 0 or 1 + a < exp(a))
  sin(a): 0 = 0 -> -1 <= sin(a) and sin(a) <= 1
  erf(a): 0 = 0 -> -1 < erf(a) and erf(a) < 1
  arctan(a): 0 = 0 -> -(pi / 2) < arctan(a) and arctan(a) < pi / 2
  arcsin(a): a a <= 1 -> -(pi / 2) <= arcsin(a) and arcsin(a) <= pi / 2
  gamma(a): (a > 0 -> gamma(a) > 0) and (a > 0 or not integer(a) -> gamma(a) != 0)
increasing:
  exp(a); b: 0 = 0 -> (a < b <-> exp(a) < exp(b)) and (b < a <-> exp(b) < exp(a))
  log(a); b: a > 0 and b > 0 -> (a < b <-> log(a) < log(b)) and (b < a <-> log(b) < log(a))
  sqrt(a); b: a >= 0 and b >= 0 -> (a < b <-> sqrt(a) < sqrt(b)) and (b < a <-> sqrt(b) < sqrt(a))
angle_sum:
  a; b: sin(a + b) = sin(a) cos(b) + cos(a) sin(b) and cos(a + b) = cos(a) cos(b) - sin(a) sin(b)
unit_circle:
  a: sin(a)^2 + cos(a)^2 = 1 and (a > 0 and a < pi -> sin(a) > 0) and (-pi < 2 a and 2 a < pi -> cos(a) > 0)
reflection:
  cos(a): 0 = 0 -> cos(a) = cos(-a)
  arcsin(a): a a <= 1 -> arcsin(a) = -arcsin(-a)
half_turns:
  k: sin(k pi) = 0 and cos(k pi) = (-1)^k
known_value:
  gamma(0.5): gamma(1/2) = sqrt(pi)
inverse_angle:
  arcsin(a): a a <= 1 -> sin(arcsin(a)) = a and cos(arcsin(a)) = sqrt(1 - a a)
  arctan(a): sin(arctan(a)) = a / sqrt(1 + a a) and cos(arctan(a)) = 1 / sqrt(1 + a a)
gamma_step:
  a: a > 0 or not integer(a) -> gamma(a + 1) = a gamma(a) and digamma(a + 1) = digamma(a) + 1 / a and a != 0
binomial_definition:
  l; k: >-
    (k >= 0 and l - k + 1 > 0 -> binomial(l, k) = gamma(l + 1) / (gamma(k + 1) gamma(l - k + 1))) and (l >= 0 and (k < 0
    or 0 = 0 and l < k) -> binomial(l, k) = 0) and (k >= 0 -> (k + 1) binomial(l, k + 1) = (l - k) binomial(l, k)) and
    binomial(l, 0) = 1
whole_number:
  k: integer(k)

# Limits
nearby:
  tends(s, a s, b); c; r: r > 0 and (forall s, s > 0 and s < r -> a s = c) and tends(s, c, b) -> tends(s, a s, b)
vanishing:
  s; r; a; b; k: r > 0 and a > 0 or r = 0 and b > 0 -> tends(s, s^b log(s)^k exp(-(r / s^a)), 0)
bounded_factor:
  tends(s, a s, 0); sin(1 / s): tends(s, a s, 0) -> tends(s, a s sin(1 / s), 0)
saturation:
  s; arctan(a / s); r: r > 0 and tends(s, s (a / s), r) -> tends(s, arctan(a / s), pi / 2)
  s; erf(a / s); r: r > 0 and tends(s, s (a / s), r) -> tends(s, erf(a / s), 1)
mean_value:
  log(t); t; a; b: >-
    (forall t, a <= t and t <= b -> t > 0) and (forall t, a < t and t < b -> t > 0 and t != 0) -> (a <= b and (forall t,
    a < t and t < b -> (1 / t) * 1 >= 0) -> log(a) <= log(b)) and (a < b and (forall t, a < t and t < b -> (1 / t) * 1 >
    0) -> log(a) < log(b))

# Integrals and series
same_body:
  integral(t^c, t = a..b); r: >-
    (forall t, a < t and t < b or b < t and t < a -> t^c = r) -> integral_converges(t, r, a, b) -> integral_converges(t,
    t^c, a, b) and integral(t^c, t = a..b) = integral(r, t = a..b)
  sum(a^i, i = k..inf); r: >-
    (forall i, k <= i -> a^i = r) -> series_converges(i, r, k) -> series_converges(i, a^i, k) and sum(a^i, i = k..inf) =
    sum(r, i = k..inf)
linear_body:
  sum(a^i, i = k..inf); c; b^i: >-
    series_converges(i, a^i, k) and series_converges(i, b^i, k) -> series_converges(i, c a^i + b^i, k) and sum(c a^i +
    b^i, i = k..inf) = c sum(a^i, i = k..inf) + sum(b^i, i = k..inf)
zero_body:
  integral(t^c, t = a..b): integral_converges(t, 0, a, b) and integral(0, t = a..b) = 0
body_sign:
  integral(t^c, t = a..b): >-
    a <= b and integral_converges(t, t^c, a, b) and (forall t, a < t and t < b or b < t and t < a -> t^c >= 0) ->
    integral(t^c, t = a..b) >= 0
  integral(exp(-t), t = a..inf): >-
    0 = 0 and integral_converges(t, exp(-t), a, inf) and (forall t, a < t -> exp(-t) >= 0) -> integral(exp(-t), t =
    a..inf) >= 0
  sum(a^i, i = k..inf): >-
    0 = 0 and series_converges(i, a^i, k) and (forall i, k <= i -> a^i >= 0) -> sum(a^i, i = k..inf) >= 0
split_integral:
  integral(t^c, t = a..b); r: >-
    integral_converges(t, t^c, a, r) and integral_converges(t, t^c, r, b) -> integral_converges(t, t^c, a, b) and
    integral(t^c, t = a..b) = integral(t^c, t = a..r) + integral(t^c, t = r..b)
swap_limits:
  integral(t^c, t = a..b): >-
    integral_converges(t, t^c, b, a) -> integral_converges(t, t^c, a, b) and integral(t^c, t = a..b) = -1 integral(t^c,
    t = b..a)
antiderivative:
  integral(t^c, t = a..b); log(t); s; g; h: >-
    (forall t, a < t and t < b or b < t and t < a -> t > 0 and t != 0) and (forall t, a < t and t < b or b < t and t < a
    -> t^c = (1 / t) * 1) and tends(s, log(a + s (b - a)), g) and tends(s, log(b + s (a - b)), h) ->
    integral_converges(t, t^c, a, b) and integral(t^c, t = a..b) = h - g
  integral(exp(-t), t = a..inf); exp(t); s; g; h: >-
    (forall t, a < t -> 0 = 0) and (forall t, a < t -> exp(-t) = exp(t) * 1) and tends(s, exp(a + s * 1), g) and
    tends(s, exp(1 / s), h) -> integral_converges(t, exp(-t), a, inf) and integral(exp(-t), t = a..inf) = h - g
proper_integral:
  integral(1 / t, t = a..b): >-
    (forall t, a < t and t < b or b < t and t < a -> t != 0) and a != 0 and b != 0 -> integral_converges(t, 1 / t, a, b)
linear_substitution:
  integral(exp(-t), t = a..inf); c; r: >-
    r > 0 -> integral_converges(t, exp(-(c + r t)), (a - c) / r, inf) -> integral_converges(t, exp(-t), a, inf) and
    integral(exp(-t), t = a..inf) = r integral(exp(-(c + r t)), t = (a - c) / r..inf)
  integral(exp(-t), t = a..inf); c; -1: >-
    0 = 0 -> integral_converges(t, exp(-(c + -1 t)), (a - c) / (-1), -inf) -> integral_converges(t, exp(-t), a, inf) and
    integral(exp(-t), t = a..inf) = -1 integral(exp(-(c + -1 t)), t = (a - c) / (-1)..-inf)
exp_substitution:
  integral(t^c, t = 0..inf): >-
    (integral_converges(t, t^c, 0, inf) <-> integral_converges(t, exp(t)^c exp(t), -inf, inf)) and
    (integral_converges(t, exp(t)^c exp(t), -inf, inf) -> integral_converges(t, t^c, 0, inf) and integral(t^c, t =
    0..inf) = integral(exp(t)^c exp(t), t = -inf..inf))
gamma_integral:
  t; a; r; c: >-
    c != 0 and (r > 0 and a / c > 0) -> integral_converges(t, t^(a - 1) exp(-(r t^c)), 0, inf) and integral(t^(a - 1)
    exp(-(r t^c)), t = 0..inf) = gamma(a / c) / (abs(c) r^(a / c)) and (integral_converges(t, t^(a - 1) exp(-(r t^c))
    log(t), 0, inf) and integral(t^(a - 1) exp(-(r t^c)) log(t), t = 0..inf) = (gamma(a / c) / (abs(c) r^(a / c)))
    (digamma(a / c) - log(r)) / c)
gaussian_integral:
  t; k; r: >-
    k >= 0 and r > 0 -> integral_converges(t, t^k exp(-(r t^2)), -inf, inf) and integral(t^k exp(-(r t^2)), t =
    -inf..inf) = (1/2) (1 + (-1)^k) gamma((k + 1) / 2) / r^((k + 1) / 2)
beta_integral:
  t; a; b: >-
    a > 0 and b > 0 -> integral_converges(t, t^(a - 1) (1 - t)^(b - 1), 0, 1) and integral(t^(a - 1) (1 - t)^(b - 1), t
    = 0..1) = beta(a, b) and (integral_converges(t, t^(a - 1) (1 - t)^(b - 1) log(t), 0, 1) and integral(t^(a - 1) (1 -
    t)^(b - 1) log(t), t = 0..1) = beta(a, b) (digamma(a) - digamma(a + b))) and (integral_converges(t, t^(a - 1) (1 -
    t)^(b - 1) log(1 - t), 0, 1) and integral(t^(a - 1) (1 - t)^(b - 1) log(1 - t), t = 0..1) = beta(a, b) (digamma(b) -
    digamma(a + b)))
beta_prime_integral:
  t; a; c; r; b: >-
    a > 0 and c > 0 and r > 0 and a / r < b -> integral_converges(t, t^(a - 1) (1 + c t^r)^(-b), 0, inf) and
    integral(t^(a - 1) (1 + c t^r)^(-b), t = 0..inf) = beta(a / r, b - a / r) / (r c^(a / r))
later_start:
  sum(a^i, i = k..inf); l: >-
    k <= l -> (series_converges(i, a^i, l) -> series_converges(i, a^i, k) and sum(a^i, i = k..inf) = sum(a^i, i = k..l -
    1) + sum(a^i, i = l..inf)) and (series_converges(i, a^i, k) -> series_converges(i, a^i, l) and sum(a^i, i = l..inf)
    = sum(a^i, i = k..inf) - sum(a^i, i = k..l - 1))
telescoping_series:
  sum(a^i, i = k..inf); b^t; t; s; c: >-
    (forall i, k <= i -> a^i = b^(i + 1) - b^i) and tends(s, b^(1 / s), c) -> series_converges(i, a^i, k) and sum(a^i, i
    = k..inf) = c - b^k
exponential_series:
  k; j; a: >-
    j >= 0 -> series_converges(k, binomial(k, j) a^k / factorial(k), 0) and sum(binomial(k, j) a^k / factorial(k), k =
    0..inf) = a^j exp(a) / factorial(j)
geometric_series:
  k; j; r; a: >-
    j >= 0 and -1 < r and r < 1 -> series_converges(k, binomial(k, j) binomial(k + a - 1, k) r^k, 0) and sum(binomial(k,
    j) binomial(k + a - 1, k) r^k, k = 0..inf) = binomial(j + a - 1, j) r^j / (1 - r)^(a + j)
power_series:
  k; a: >-
    series_converges(k, (-1)^k a^(2 k + 1) / factorial(2 k + 1), 0) and sum((-1)^k a^(2 k + 1) / factorial(2 k + 1), k =
    0..inf) = sin(a) and (series_converges(k, (-1)^k a^(2 k) / factorial(2 k), 0) and sum((-1)^k a^(2 k) / factorial(2
    k), k = 0..inf) = cos(a)) and (-1 <= a and a < 1 -> series_converges(k, a^k / k, 1) and sum(a^k / k, k = 1..inf) =
    -log(1 - a))
binomial_sum:
  k; j; a; b; l: >-
    j >= 0 and l >= 0 -> sum(binomial(k, j) binomial(l, k) a^k b^(l - k), k = 0..l) = binomial(l, j) a^j (a + b)^(l - j)

# Expectations
this_outcome:
  E(U) > 0: E(U) > 0 -> E(U) > 0
same_expectation:
  U; V: U = V -> E(U) = E(V) and (integrable(U) <-> integrable(V))
expected_sum:
  sum(i U, i = k..l): E(sum(i U, i = k..l)) = sum(E(i U), i = k..l)
expectation_sign:
  log(U): integrable(log(U)) and log(U) >= 0 -> E(log(U)) >= 0
dominated:
  U; exp(V): integrable(exp(V)) and norm(U) <= exp(V) -> integrable(U)
independent_functions:
  independent(U, V); exp(g); log(h); g; h: independent(U, V) -> independent(exp(U), log(V))
independent_product:
  exp(U); V: independent(exp(U), V) and integrable(exp(U)) -> E(exp(U) V) = E(exp(U)) E(V) and integrable(exp(U) V)
sample_pair:
  R; i; j: iid(R) and (i >= 1 and i <= n) and (j >= 1 and j <= n) and i != j -> independent(R[i], R[j])
sample_law:
  R; i; exp(h); h: >-
    iid(R) and (i >= 1 and i <= n) and integrable(exp(R[1])) -> E(exp(R[i])) = E(exp(R[1])) and integrable(exp(R[i]))
sample_moments:
  R: iid(R) -> E(R) = E(R[1]) ones(n) and Var(R) = Var(R[1]) I(n)
