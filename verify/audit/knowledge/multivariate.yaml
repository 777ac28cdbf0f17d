# Distributions of a vector or a matrix `x`. The format is described in docs/documents.md.
# `variance` is the covariance matrix. `over` lists the example's outcomes through a few numbers.
distributions:
  - title: multivariate normal distribution (mean, covariance)
    names: [N, MVN, Normal, Norm, Gauss, Gaussian]
    called: [multivariate normal, multivariate Gaussian, bivariate normal, jointly normal]
    let: {n: dim, x: vector(n), t: vector(n), mu: vector(n), S: "matrix(n, n)"}
    parameters: {mu: mean, S: covariance or covariance matrix}
    assume: pd(S)
    density: exp(-(x - mu)' inv(S) (x - mu) / 2) / sqrt((2 pi)^n det(S))
    mean: mu
    variance: S
    mode: mu
    mgf: exp(t' mu + t' S t / 2)
    example: {mu: 1/2, S: 3}
    over: {x: u, u: [-inf, inf]}

  - title: multivariate t-distribution (location, scale matrix, degrees of freedom)
    names: [t, T, MVT, Student]
    called: [multivariate t]
    let: {n: dim, x: vector(n), mu: vector(n), S: "matrix(n, n)"}
    parameters: {mu: location, S: scale, nu: degrees of freedom}
    assume: [pd(S), nu > 0]
    density: >-
      gamma((nu + n) / 2) (1 + (x - mu)' inv(S) (x - mu) / nu)^(-(nu + n) / 2)
      / (gamma(nu / 2) sqrt((nu pi)^n det(S)))
    mean: {value: mu, if: nu > 1}
    variance: {value: (nu / (nu - 2)) S, if: nu > 2}
    mode: mu
    example: {mu: 1/2, S: 3, nu: 12}
    over: {x: u, u: [-inf, inf]}

  - title: matrix-normal distribution (mean, covariance across rows, across columns)
    names: [MN, MatN, MatrixNormal]
    called: [matrix-normal]
    let: {n: dim, p: dim, x: "matrix(n, p)", M: "matrix(n, p)", U: "matrix(n, n)", V: "matrix(p, p)"}
    parameters: {M: mean, U: row covariance, V: column covariance}
    assume: [pd(U), pd(V)]
    density: exp(-tr(inv(V) (x - M)' inv(U) (x - M)) / 2) / sqrt((2 pi)^(n p) det(V)^n det(U)^p)
    mean: M
    mode: M
    example: {M: 1/2, U: 3, V: 3/4}
    over: {x: u, u: [-inf, inf]}

  - title: Wishart distribution (scale matrix, degrees of freedom)
    names: [W, Wishart, Wi]
    called: [Wishart]
    let: {p: dim, x: "matrix(p, p)", V: "matrix(p, p)"}
    parameters: {V: scale, nu: degrees of freedom}
    assume: [pd(V), nu > p - 1]
    where: pd(x)
    density: >-
      det(x)^((nu - p - 1) / 2) exp(-tr(inv(V) x) / 2)
      / (sqrt(2^(nu p) det(V)^nu) pi^(p (p - 1) / 4) prod(gamma((nu + 1 - j) / 2), j = 1..p))
    mean: nu V
    example: {V: 2/3, nu: 6}
    over: {x: u, u: [0, inf]}

  - title: Wishart distribution (degrees of freedom, scale matrix)
    names: [W, Wishart, Wi]
    called: [Wishart]
    let: {p: dim, x: "matrix(p, p)", V: "matrix(p, p)"}
    parameters: {nu: degrees of freedom, V: scale}
    assume: [pd(V), nu > p - 1]
    where: pd(x)
    density: >-
      det(x)^((nu - p - 1) / 2) exp(-tr(inv(V) x) / 2)
      / (sqrt(2^(nu p) det(V)^nu) pi^(p (p - 1) / 4) prod(gamma((nu + 1 - j) / 2), j = 1..p))
    mean: nu V
    example: {V: 2/3, nu: 6}
    over: {x: u, u: [0, inf]}

  - title: inverse Wishart distribution (scale matrix, degrees of freedom)
    names: [IW, InvWishart, InverseWishart]
    called: [inverse Wishart]
    let: {p: dim, x: "matrix(p, p)", V: "matrix(p, p)"}
    parameters: {V: scale, nu: degrees of freedom}
    assume: [pd(V), nu > p - 1]
    where: pd(x)
    density: >-
      det(V)^(nu / 2) det(x)^(-(nu + p + 1) / 2) exp(-tr(V inv(x)) / 2)
      / (2^(nu p / 2) pi^(p (p - 1) / 4) prod(gamma((nu + 1 - j) / 2), j = 1..p))
    mean: {value: V / (nu - p - 1), if: nu > p + 1}
    example: {V: 2/3, nu: 10}
    over: {x: u, u: [0, inf]}

  - title: Dirichlet distribution
    names: [Dir, Dirichlet]
    called: [Dirichlet]
    let: {k: dim, x: vector(k), a: vector(k)}
    parameters: {a: concentration}
    assume: forall i, (1 <= i and i <= k) -> a[i] > 0
    where: sum(x[i], i = 1..k) = 1 and (forall i, (1 <= i and i <= k) -> x[i] > 0)
    density: gamma(sum(a[i], i = 1..k)) prod(x[i]^(a[i] - 1), i = 1..k) / prod(gamma(a[i]), i = 1..k)
    mean: a / sum(a[i], i = 1..k)
    variance: (sum(a[i], i = 1..k) diag(a) - a a') / (sum(a[i], i = 1..k)^2 (sum(a[i], i = 1..k) + 1))
    example: {a: "[3, 5]"}
    over: {x: "[u, 1 - u]", u: [0, 1]}

  - title: multinomial distribution
    names: [Mult, Multi, Multinom, Multinomial, Mu]
    called: [multinomial]
    let: {k: dim, n: int, x: vector(k), t: vector(k), p: vector(k)}
    discrete: true
    parameters: {n: number of trials, p: category probabilities}
    assume:
      - n >= 0
      - sum(p[i], i = 1..k) = 1
      - forall i, (1 <= i and i <= k) -> p[i] >= 0
    where: sum(x[i], i = 1..k) = n and (forall i, (1 <= i and i <= k) -> x[i] >= 0)
    density: factorial(n) prod(p[i]^x[i], i = 1..k) / prod(factorial(x[i]), i = 1..k)
    mean: n p
    variance: n (diag(p) - p p')
    mgf: sum(p[i] exp(t[i]), i = 1..k)^n
    example: {n: 4, p: "[1/7, 2/7, 4/7]"}
    over: {x: "[u, v, 4 - u - v]", u: [0, 4], v: [0, 4 - u]}

  - title: categorical distribution (an outcome is a vector with a single 1)
    names: [Cat, Categorical]
    called: [categorical]
    let: {k: dim, x: vector(k), t: vector(k), p: vector(k)}
    discrete: true
    parameters: {p: category probabilities}
    assume:
      - sum(p[i], i = 1..k) = 1
      - forall i, (1 <= i and i <= k) -> p[i] >= 0
    where: sum(x[i], i = 1..k) = 1 and (forall i, (1 <= i and i <= k) -> x[i] (1 - x[i]) = 0)
    density: prod(p[i]^x[i], i = 1..k)
    mean: p
    variance: diag(p) - p p'
    mgf: sum(p[i] exp(t[i]), i = 1..k)
    example: {p: "[1/7, 2/7, 4/7]"}
    over: {x: "[u, v, 1 - u - v]", u: [0, 1], v: [0, 1 - u]}

  - title: normal-gamma distribution (mean, precision, shape, rate)
    names: [NG, NormalGamma]
    called: [normal-gamma]
    let: {n: dim, x: vector(n), y: real, mu: vector(n), L: "matrix(n, n)"}
    outcome: [x, y]
    parameters: {mu: mean, L: precision, a: shape, b: rate}
    assume: [pd(L), a > 0, b > 0]
    where: y > 0
    density: sqrt(det(y L) / (2 pi)^n) exp(-y (x - mu)' L (x - mu) / 2) b^a y^(a - 1) exp(-b y) / gamma(a)
    example: {mu: 1/2, L: 3/2, a: 7, b: 5}
    over: {x: u, y: v, v: [0, inf], u: [-inf, inf]}
