# Sample statistics of data `x` and `y`, each a vector(n). The format is described in docs/documents.md.
# In `written`, x and y stand for the page's own letters. Entries that share a notation are rival readings of it.
statistics:
  - title: sample mean
    written: ['\bar{x}', '\bar{x}_n']
    value: sum(x[i], i = 1..n) / n
    equals: mean(x)

  - title: sample standard deviation (divisor n - 1)
    written: [s_x, S_x, '\hat{\sigma}_x']
    value: sqrt(sum((x[i] - mean(x))^2, i = 1..n) / (n - 1))
    equals: sqrt((x'x - n mean(x)^2) / (n - 1))

  - title: sample standard deviation (divisor n)
    written: [s_x, S_x, '\hat{\sigma}_x']
    value: sqrt(sum((x[i] - mean(x))^2, i = 1..n) / n)
    equals: sqrt(x'x / n - mean(x)^2)

  - title: sample covariance (divisor n - 1)
    written: ['s_{xy}', '\hat{\sigma}_{xy}']
    value: sum((x[i] - mean(x)) (y[i] - mean(y)), i = 1..n) / (n - 1)
    equals: (x'y - n mean(x) mean(y)) / (n - 1)

  - title: centred sum of products
    written: ['S_{xy}', 's_{xy}']
    value: sum((x[i] - mean(x)) (y[i] - mean(y)), i = 1..n)
    equals: x'y - n mean(x) mean(y)

  - title: sample covariance (divisor n)
    written: ['s_{xy}', 'S_{xy}', '\hat{\sigma}_{xy}']
    value: sum((x[i] - mean(x)) (y[i] - mean(y)), i = 1..n) / n
    equals: x'y / n - mean(x) mean(y)

  - title: sample covariance (divisor n - 1)
    written: ['S_{xy}']
    value: sum((x[i] - mean(x)) (y[i] - mean(y)), i = 1..n) / (n - 1)
    equals: (x'y - n mean(x) mean(y)) / (n - 1)

  - title: sample correlation
    written: ['r_{xy}', '\hat{\rho}_{xy}']
    value: >-
      sum((x[i] - mean(x)) (y[i] - mean(y)), i = 1..n)
      / sqrt(sum((x[i] - mean(x))^2, i = 1..n) sum((y[i] - mean(y))^2, i = 1..n))
    equals: (x'y - n mean(x) mean(y)) / (norm(x - mean(x) ones(n)) norm(y - mean(y) ones(n)))
