# Continuous distributions of one number `x`. The format is described in docs/documents.md.
# Entries that share a name are rival readings of it, likeliest first.
distributions:
  - title: normal distribution (mean, variance)
    names: [N, Normal, Norm, Gauss, Gaussian]
    called: [normal, normally distributed, Gaussian]
    parameters: {mu: mean, v: variance}
    assume: v > 0
    support: [-inf, inf]
    density: exp(-(x - mu)^2 / (2 v)) / sqrt(2 pi v)
    mean: mu
    variance: v
    median: mu
    mode: mu
    cdf: (1 + erf((x - mu) / sqrt(2 v))) / 2
    mgf: exp(mu t + v t^2 / 2)
    example: {mu: 1/2, v: 3}

  - title: normal distribution (mean, standard deviation)
    names: [N, Normal, Norm, Gauss, Gaussian]
    called: [normal, normally distributed, Gaussian]
    parameters: {mu: mean, s: standard deviation}
    assume: s > 0
    support: [-inf, inf]
    density: exp(-(x - mu)^2 / (2 s^2)) / (s sqrt(2 pi))
    mean: mu
    variance: s^2
    median: mu
    mode: mu
    cdf: (1 + erf((x - mu) / (s sqrt(2)))) / 2
    mgf: exp(mu t + s^2 t^2 / 2)
    example: {mu: 1/2, s: 3/2}

  - title: normal distribution (mean, precision)
    names: [N, Normal, Norm, Gauss, Gaussian]
    called: [normal, normally distributed, Gaussian]
    if_said: precision
    parameters: {mu: mean, r: precision}
    assume: r > 0
    support: [-inf, inf]
    density: sqrt(r / (2 pi)) exp(-r (x - mu)^2 / 2)
    mean: mu
    variance: 1 / r
    median: mu
    mode: mu
    cdf: (1 + erf((x - mu) sqrt(r / 2))) / 2
    mgf: exp(mu t + t^2 / (2 r))
    example: {mu: 1/2, r: 3/2}

  - title: standard normal distribution
    called: [standard normal, standard Gaussian, unit normal]
    support: [-inf, inf]
    density: exp(-x^2 / 2) / sqrt(2 pi)
    mean: 0
    variance: 1
    median: 0
    cdf: (1 + erf(x / sqrt(2))) / 2
    mgf: exp(t^2 / 2)

  - title: continuous uniform distribution
    names: [U, Unif, Uniform, Uni]
    called: [continuous uniform, uniform, uniformly distributed]
    parameters: {a: minimum, b: maximum}
    assume: a < b
    support: [a, b]
    density: 1 / (b - a)
    mean: (a + b) / 2
    variance: (b - a)^2 / 12
    median: (a + b) / 2
    cdf: (x - a) / (b - a)
    mgf: (exp(t b) - exp(t a)) / (t (b - a))
    example: {a: -1/2, b: 3}

  - title: exponential distribution (rate)
    names: [Exp, Expo, Expon, Exponential, E]
    called: [exponential, exponentially distributed]
    parameters: {r: rate}
    assume: r > 0
    support: [0, inf]
    density: r exp(-r x)
    mean: 1 / r
    variance: 1 / r^2
    median: log(2) / r
    cdf: 1 - exp(-r x)
    mgf: r / (r - t)
    example: {r: 3/2}

  - title: exponential distribution (mean)
    names: [Exp, Expo, Expon, Exponential, E]
    called: [exponential, exponentially distributed]
    parameters: {s: scale or mean}
    assume: s > 0
    support: [0, inf]
    density: exp(-x / s) / s
    mean: s
    variance: s^2
    median: s log(2)
    cdf: 1 - exp(-x / s)
    mgf: 1 / (1 - s t)
    example: {s: 3/2}

  - title: gamma distribution (shape, rate)
    names: [Gam, Gamma, Ga, G]
    called: [gamma, Erlang]
    parameters: {a: shape, b: rate}
    assume: [a > 0, b > 0]
    support: [0, inf]
    density: b^a x^(a - 1) exp(-b x) / gamma(a)
    mean: a / b
    variance: a / b^2
    mode: {value: (a - 1) / b, if: a >= 1}
    mgf: (1 - t / b)^(-a)
    example: {a: 3, b: 5/2}

  - title: gamma distribution (shape, scale)
    names: [Gam, Gamma, Ga, G]
    called: [gamma, Erlang]
    parameters: {a: shape, s: scale}
    assume: [a > 0, s > 0]
    support: [0, inf]
    density: x^(a - 1) exp(-x / s) / (gamma(a) s^a)
    mean: a s
    variance: a s^2
    mode: {value: (a - 1) s, if: a >= 1}
    mgf: (1 - s t)^(-a)
    example: {a: 3, s: 2/3}

  - title: inverse gamma distribution (shape, scale)
    names: [IG, InvGamma, InvGam, InverseGamma, IGamma]
    called: [inverse gamma, inverted gamma]
    parameters: {a: shape, b: scale}
    assume: [a > 0, b > 0]
    support: [0, inf]
    density: b^a x^(-a - 1) exp(-b / x) / gamma(a)
    mean: {value: b / (a - 1), if: a > 1}
    variance: {value: b^2 / ((a - 1)^2 (a - 2)), if: a > 2}
    mode: b / (a + 1)
    example: {a: 6, b: 3/2}

  - title: chi-squared distribution
    names: [chi2, ChiSq, ChiSquare, ChiSquared]
    called: [chi-squared, chi-square]
    parameters: {k: degrees of freedom}
    assume: k > 0
    support: [0, inf]
    density: x^(k / 2 - 1) exp(-x / 2) / (2^(k / 2) gamma(k / 2))
    mean: k
    variance: 2 k
    mode: {value: k - 2, if: k >= 2}
    mgf: (1 - 2 t)^(-k / 2)
    example: {k: 6}

  - title: beta distribution
    names: [Bet, Beta, Be, B]
    called: [beta]
    parameters: {a: shape, b: shape}
    assume: [a > 0, b > 0]
    support: [0, 1]
    density: gamma(a + b) x^(a - 1) (1 - x)^(b - 1) / (gamma(a) gamma(b))
    mean: a / (a + b)
    variance: a b / ((a + b)^2 (a + b + 1))
    mode: {value: (a - 1) / (a + b - 2), if: a > 1 and b > 1}
    example: {a: 3, b: 5}

  - title: t-distribution
    names: [t, T, Student, St, Studentt]
    called: [t, Student's t, Student]
    parameters: {nu: degrees of freedom}
    assume: nu > 0
    support: [-inf, inf]
    density: gamma((nu + 1) / 2) (1 + x^2 / nu)^(-(nu + 1) / 2) / (gamma(nu / 2) sqrt(nu pi))
    mean: {value: 0, if: nu > 1}
    variance: {value: nu / (nu - 2), if: nu > 2}
    median: 0
    mode: 0
    example: {nu: 7}

  - title: t-distribution (location, squared scale, degrees of freedom)
    names: [t, T, nst, Student, St, Studentt]
    called: [non-standardized t, location-scale t]
    parameters: {mu: location, v: squared scale, nu: degrees of freedom}
    assume: [v > 0, nu > 0]
    support: [-inf, inf]
    density: gamma((nu + 1) / 2) (1 + (x - mu)^2 / (nu v))^(-(nu + 1) / 2) / (gamma(nu / 2) sqrt(nu pi v))
    mean: {value: mu, if: nu > 1}
    variance: {value: v nu / (nu - 2), if: nu > 2}
    median: mu
    example: {mu: 1/2, v: 2, nu: 7}

  - title: t-distribution (location, precision, degrees of freedom)
    names: [St, Student, Studentt]
    parameters: {mu: location, r: precision, nu: degrees of freedom}
    assume: [r > 0, nu > 0]
    support: [-inf, inf]
    density: gamma((nu + 1) / 2) sqrt(r / (nu pi)) (1 + r (x - mu)^2 / nu)^(-(nu + 1) / 2) / gamma(nu / 2)
    mean: {value: mu, if: nu > 1}
    variance: {value: nu / (r (nu - 2)), if: nu > 2}
    median: mu
    example: {mu: 1/2, r: 2, nu: 7}

  - title: t-distribution (degrees of freedom, location, squared scale)
    names: [t, T, Student, Studentt]
    parameters: {nu: degrees of freedom, mu: location, v: squared scale}
    assume: [v > 0, nu > 0]
    support: [-inf, inf]
    density: gamma((nu + 1) / 2) (1 + (x - mu)^2 / (nu v))^(-(nu + 1) / 2) / (gamma(nu / 2) sqrt(nu pi v))
    mean: {value: mu, if: nu > 1}
    variance: {value: v nu / (nu - 2), if: nu > 2}
    median: mu
    example: {mu: 1/2, v: 2, nu: 7}

  - title: F-distribution
    names: [F]
    called: [F]
    parameters: {u: degrees of freedom, v: degrees of freedom}
    assume: [u > 0, v > 0]
    support: [0, inf]
    density: gamma((u + v) / 2) (u / v)^(u / 2) x^(u / 2 - 1) (1 + u x / v)^(-(u + v) / 2) / (gamma(u / 2) gamma(v / 2))
    mean: {value: v / (v - 2), if: v > 2}
    variance: {value: 2 v^2 (u + v - 2) / (u (v - 2)^2 (v - 4)), if: v > 4}
    example: {u: 6, v: 14}

  - title: log-normal distribution (mean and variance of the logarithm)
    names: [lnN, logN, LN, LogNormal, LogNorm]
    called: [log-normal, lognormal, log-normally distributed]
    parameters: {mu: location, v: squared scale}
    assume: v > 0
    support: [0, inf]
    density: exp(-(log(x) - mu)^2 / (2 v)) / (x sqrt(2 pi v))
    mean: exp(mu + v / 2)
    variance: exp(2 mu + 2 v) - exp(2 mu + v)
    median: exp(mu)
    mode: exp(mu - v)
    cdf: (1 + erf((log(x) - mu) / sqrt(2 v))) / 2
    example: {mu: 1/2, v: 1/3}

  - title: log-normal distribution (mean and standard deviation of the logarithm)
    names: [lnN, logN, LN, LogNormal, LogNorm]
    called: [log-normal, lognormal, log-normally distributed]
    parameters: {mu: location, s: scale}
    assume: s > 0
    support: [0, inf]
    density: exp(-(log(x) - mu)^2 / (2 s^2)) / (x s sqrt(2 pi))
    mean: exp(mu + s^2 / 2)
    variance: exp(2 mu + 2 s^2) - exp(2 mu + s^2)
    median: exp(mu)
    cdf: (1 + erf((log(x) - mu) / (s sqrt(2)))) / 2
    example: {mu: 1/2, s: 2/3}

  - title: Laplace distribution (location, scale)
    names: [Laplace, Lap, DE]
    called: [Laplace, double exponential]
    parameters: {mu: location, b: scale}
    assume: b > 0
    support: [-inf, inf]
    density: exp(-abs(x - mu) / b) / (2 b)
    mean: mu
    variance: 2 b^2
    median: mu
    mode: mu
    mgf: exp(mu t) / (1 - b^2 t^2)
    example: {mu: 1/2, b: 3/2}

  - title: Cauchy distribution
    names: [Cauchy]
    called: [Cauchy]
    parameters: {mu: location, s: scale}
    assume: s > 0
    support: [-inf, inf]
    density: s / (pi (s^2 + (x - mu)^2))
    median: mu
    mode: mu
    cdf: 1/2 + arctan((x - mu) / s) / pi
    example: {mu: 1/2, s: 3/2}

  - title: logistic distribution
    names: [Logistic]
    called: [logistic]
    parameters: {mu: location, s: scale}
    assume: s > 0
    support: [-inf, inf]
    density: exp(-(x - mu) / s) / (s (1 + exp(-(x - mu) / s))^2)
    mean: mu
    variance: s^2 pi^2 / 3
    median: mu
    cdf: 1 / (1 + exp(-(x - mu) / s))
    example: {mu: 1/2, s: 3/2}

  - title: Weibull distribution (shape, scale)
    names: [Weibull, Weib, Wei]
    called: [Weibull]
    parameters: {k: shape, s: scale}
    assume: [k > 0, s > 0]
    support: [0, inf]
    density: (k / s) (x / s)^(k - 1) exp(-(x / s)^k)
    mean: s gamma(1 + 1 / k)
    variance: s^2 (gamma(1 + 2 / k) - gamma(1 + 1 / k)^2)
    median: s log(2)^(1 / k)
    cdf: 1 - exp(-(x / s)^k)
    example: {k: 3, s: 3/2}

  - title: Weibull distribution (scale, shape)
    names: [Weibull, Weib, Wei]
    called: [Weibull]
    parameters: {s: scale, k: shape}
    assume: [k > 0, s > 0]
    support: [0, inf]
    density: (k / s) (x / s)^(k - 1) exp(-(x / s)^k)
    mean: s gamma(1 + 1 / k)
    variance: s^2 (gamma(1 + 2 / k) - gamma(1 + 1 / k)^2)
    median: s log(2)^(1 / k)
    cdf: 1 - exp(-(x / s)^k)
    example: {k: 3, s: 3/2}

  - title: Pareto distribution (minimum, shape)
    names: [Pareto, Par]
    called: [Pareto]
    parameters: {m: minimum, a: shape}
    assume: [m > 0, a > 0]
    support: [m, inf]
    density: a m^a / x^(a + 1)
    mean: {value: a m / (a - 1), if: a > 1}
    variance: {value: a m^2 / ((a - 1)^2 (a - 2)), if: a > 2}
    median: m 2^(1 / a)
    cdf: 1 - (m / x)^a
    example: {m: 3/2, a: 6}

  - title: Pareto distribution (shape, minimum)
    names: [Pareto, Par]
    called: [Pareto]
    parameters: {a: shape, m: minimum}
    assume: [m > 0, a > 0]
    support: [m, inf]
    density: a m^a / x^(a + 1)
    mean: {value: a m / (a - 1), if: a > 1}
    variance: {value: a m^2 / ((a - 1)^2 (a - 2)), if: a > 2}
    median: m 2^(1 / a)
    cdf: 1 - (m / x)^a
    example: {m: 3/2, a: 6}

  - title: Rayleigh distribution
    names: [Rayleigh]
    called: [Rayleigh]
    parameters: {s: scale}
    assume: s > 0
    support: [0, inf]
    density: x exp(-x^2 / (2 s^2)) / s^2
    mean: s sqrt(pi / 2)
    variance: (4 - pi) s^2 / 2
    median: s sqrt(2 log(2))
    cdf: 1 - exp(-x^2 / (2 s^2))
    example: {s: 3/2}

  - title: Wald distribution (drift rate, threshold)
    names: [Wald]
    called: [Wald]
    parameters: {g: drift rate, a: threshold}
    assume: [g > 0, a > 0]
    support: [0, inf]
    density: a exp(-(a - g x)^2 / (2 x)) / sqrt(2 pi x^3)
    mean: a / g
    variance: a / g^3
    mgf: exp(a g - sqrt(a^2 (g^2 - 2 t)))
    example: {g: 3/2, a: 2}

  - title: inverse Gaussian distribution (mean, shape)
    names: [IG, Wald, InvGauss, InverseGaussian]
    called: [inverse Gaussian, Wald]
    parameters: {mu: mean, k: shape}
    assume: [mu > 0, k > 0]
    support: [0, inf]
    density: sqrt(k / (2 pi x^3)) exp(-k (x - mu)^2 / (2 mu^2 x))
    mean: mu
    variance: mu^3 / k
    mgf: exp((k / mu) (1 - sqrt(1 - 2 mu^2 t / k)))
    example: {mu: 3/2, k: 4}
