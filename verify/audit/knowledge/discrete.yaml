# Distributions of one whole number `x`. The format is described in docs/documents.md.
# Entries that share a name are rival readings of it, likeliest first.
distributions:
  - title: Bernoulli distribution
    names: [Bern, Ber, Bernoulli, Be, B]
    called: [Bernoulli]
    let: {x: int}
    parameters: {p: success probability or probability}
    assume: [0 <= p, p <= 1]
    support: [0, 1]
    density: p^x (1 - p)^(1 - x)
    mean: p
    variance: p (1 - p)
    mgf: 1 - p + p exp(t)
    example: {p: 2/7}

  - title: binomial distribution
    names: [Bin, Binom, Binomial, Bi, B]
    called: [binomial, binomially distributed]
    let: {x: int, n: int}
    parameters: {n: number of trials, p: success probability or probability}
    assume: [n >= 0, 0 <= p, p <= 1]
    support: [0, n]
    density: binomial(n, x) p^x (1 - p)^(n - x)
    mean: n p
    variance: n p (1 - p)
    mgf: (1 - p + p exp(t))^n
    example: {n: 5, p: 2/7}

  - title: beta-binomial distribution
    names: [BetBin, BetaBin, BetaBinomial, BB]
    called: [beta-binomial]
    let: {x: int, n: int}
    parameters: {n: number of trials, a: shape, b: shape}
    assume: [n >= 0, a > 0, b > 0]
    support: [0, n]
    density: binomial(n, x) beta(a + x, b + n - x) / beta(a, b)
    mean: n a / (a + b)
    variance: n a b (a + b + n) / ((a + b)^2 (a + b + 1))
    example: {n: 5, a: 3, b: 4}

  - title: Poisson distribution
    names: [Poiss, Pois, Poi, Po, Poisson, P]
    called: [Poisson]
    let: {x: int}
    parameters: {r: rate or mean}
    assume: r > 0
    support: [0, inf]
    density: r^x exp(-r) / factorial(x)
    mean: r
    variance: r
    mgf: exp(r (exp(t) - 1))
    example: {r: 5/2}

  - title: geometric distribution (trials until a success)
    names: [Geo, Geom, Geometric, FS]
    called: [geometric, geometrically distributed]
    let: {x: int}
    parameters: {p: success probability or probability}
    assume: [0 < p, p <= 1]
    support: [1, inf]
    density: (1 - p)^(x - 1) p
    mean: 1 / p
    variance: (1 - p) / p^2
    cdf: 1 - (1 - p)^x
    mgf: p exp(t) / (1 - (1 - p) exp(t))
    example: {p: 5/7}

  - title: geometric distribution (failures before a success)
    names: [Geo, Geom, Geometric]
    called: [geometric, geometrically distributed]
    let: {x: int}
    parameters: {p: success probability or probability}
    assume: [0 < p, p <= 1]
    support: [0, inf]
    density: (1 - p)^x p
    mean: (1 - p) / p
    variance: (1 - p) / p^2
    cdf: 1 - (1 - p)^(x + 1)
    mgf: p / (1 - (1 - p) exp(t))
    example: {p: 5/7}

  - title: negative binomial distribution (failures before r successes)
    names: [NB, NBin, NegBin, NegBinom, NegativeBinomial]
    called: [negative binomial]
    let: {x: int}
    parameters: {r: number of successes, p: success probability or probability}
    assume: [r > 0, 0 < p, p <= 1]
    support: [0, inf]
    density: binomial(x + r - 1, x) p^r (1 - p)^x
    mean: r (1 - p) / p
    variance: r (1 - p) / p^2
    mgf: (p / (1 - (1 - p) exp(t)))^r
    example: {r: 3, p: 5/7}

  - title: negative binomial distribution (trials until r successes)
    names: [NB, NBin, NegBin, NegBinom, NegativeBinomial, Pascal]
    called: [negative binomial]
    let: {x: int, r: int}
    parameters: {r: number of successes, p: success probability or probability}
    assume: [r >= 1, 0 < p, p <= 1]
    support: [r, inf]
    density: binomial(x - 1, r - 1) p^r (1 - p)^(x - r)
    mean: r / p
    variance: r (1 - p) / p^2
    mgf: (p exp(t) / (1 - (1 - p) exp(t)))^r
    example: {r: 3, p: 5/7}

  - title: negative binomial distribution (successes before r failures)
    names: [NB, NBin, NegBin, NegBinom, NegativeBinomial]
    called: [negative binomial]
    let: {x: int}
    parameters: {r: number of failures, p: success probability or probability}
    assume: [r > 0, 0 <= p, p < 1]
    support: [0, inf]
    density: binomial(x + r - 1, x) (1 - p)^r p^x
    mean: r p / (1 - p)
    variance: r p / (1 - p)^2
    mgf: ((1 - p) / (1 - p exp(t)))^r
    example: {r: 3, p: 2/7}

  - title: hypergeometric distribution (population, successes in it, draws)
    names: [Hyp, Hyper, Hypergeom, Hypergeometric, HG]
    called: [hypergeometric]
    let: {x: int, N: int, K: int, n: int}
    parameters: {N: population size, K: number of successes, n: number of draws}
    assume: [0 <= K, K <= N, 0 <= n, n <= N]
    support: [0, n]
    density: binomial(K, x) binomial(N - K, n - x) / binomial(N, n)
    mean: {value: n K / N, if: N >= 1}
    variance: {value: n K (N - K) (N - n) / (N^2 (N - 1)), if: N >= 2}
    example: {N: 11, K: 6, n: 4}

  - title: hypergeometric distribution (successes, failures, draws)
    names: [HGeom, Hyp, Hyper, Hypergeom, Hypergeometric, HG]
    called: [hypergeometric]
    let: {x: int, w: int, b: int, n: int}
    parameters: {w: number of successes, b: number of failures, n: number of draws}
    assume: [w >= 0, b >= 0, 0 <= n, n <= w + b]
    support: [0, n]
    density: binomial(w, x) binomial(b, n - x) / binomial(w + b, n)
    mean: {value: n w / (w + b), if: w + b >= 1}
    variance: {value: n w b (w + b - n) / ((w + b)^2 (w + b - 1)), if: w + b >= 2}
    example: {w: 6, b: 5, n: 4}

  - title: discrete uniform distribution
    names: [DUnif, DU, U, Unif, Uniform]
    called: [discrete uniform]
    let: {x: int, a: int, b: int}
    parameters: {a: minimum, b: maximum}
    assume: a <= b
    support: [a, b]
    density: 1 / (b - a + 1)
    mean: (a + b) / 2
    variance: ((b - a + 1)^2 - 1) / 12
    cdf: (x - a + 1) / (b - a + 1)
    example: {a: -1, b: 5}
