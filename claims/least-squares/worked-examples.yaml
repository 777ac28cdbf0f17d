# The three examples of the least-squares notes, number by number.
title: Worked examples of least squares
source: least-squares notes

claims:
  - id: one-coefficient
    title: A single column of ones
    source: least-squares notes:13-15
    let:
      b: real
    define:
      X: [1, 1, 1]
      y: [1, 2, 4]
      f(b): norm(y - X b)^2
    steps:
      - step: X'X = 3 and X'y = 7
        source: least-squares notes:14
      - step: X'X b = X'y <-> b = 7/3
        source: least-squares notes:14
      - step: y - X (7/3) = [-4/3, -1/3, 5/3]
        source: least-squares notes:15
      - step: f(7/3) = (16 + 1 + 25) / 9 = 14/3
        source: least-squares notes:15
      - step: f(7/3) ~= 4.667
        source: least-squares notes:15
      - step: X'(y - X (7/3)) = 0
        source: least-squares notes:15
      - step: f(b) >= f(7/3)
        source: least-squares notes:13

  - id: two-coefficients
    title: A line through three points
    source: least-squares notes:17-19
    let:
      b: vector(2)
    define:
      X: [[1, 0], [1, 1], [1, 2]]
      y: [1, 2, 2]
      best: [7/6, 1/2]
    steps:
      - step: X'X = [[3, 3], [3, 5]]
        source: least-squares notes:18
      - step: X'y = [5, 6]
        source: least-squares notes:18
      - step: X'X b = X'y <-> b = best
        source: least-squares notes:18
      - step: X best = [7/6, 5/3, 13/6]
        source: least-squares notes:19
      - step: y - X best = [-1/6, 1/3, -1/6]
        source: least-squares notes:19
      - step: norm(y - X best)^2 = 1/36 + 1/9 + 1/36 = 1/6
        source: least-squares notes:19
      - step: X'(y - X best) = 0
        source: least-squares notes:19

  - id: equal-columns-first-attempt
    title: Two equal columns, as first worked
    note: The fit depends only on g, the sum of the two coefficients.
    source: least-squares notes:22
    let:
      g: real
    define:
      f(g): (1 - g)^2 + (2 - 2 g)^2 + (2 - 3 g)^2
    steps:
      - id: wrong-expansion
        step: f(g) = 9 g^2 - 22 g + 9
        expect: refuted
      - id: wrong-derivative
        step: diff(f(g), g) = 18 g - 22
        expect: refuted
      - id: wrong-minimiser
        step: diff(f(g), g) = 0 -> g = 11/9
        expect: refuted

  - id: equal-columns
    title: Two equal columns, as the notes then correct it
    source: least-squares notes:21-23
    let:
      g: real
      b, h: vector(2)
    define:
      X: [[1, 1], [2, 2], [3, 3]]
      y: [1, 2, 2]
      column: [1, 2, 3]
      loss(b): norm(y - X b)^2
      f(g): (1 - g)^2 + (2 - 2 g)^2 + (2 - 3 g)^2
    steps:
      - step: rank(X) < 2
        source: least-squares notes:21
      - step: loss(b) = f(b[1] + b[2])
        source: least-squares notes:22
      - step: column'column g = column'y <-> 14 g = 11
        source: least-squares notes:22
      - step: f(g) = 14 g^2 - 22 g + 9
        source: least-squares notes:23
      - step: diff(f(g), g) = 28 g - 22
        source: least-squares notes:23
      - step: diff(f(g), g) = 0 <-> g = 11/14
        source: least-squares notes:23
      - step: f(11/14) = 121/14 - 121/7 + 9 = 5/14
        source: least-squares notes:23
      - step: b[1] + b[2] = 11/14 -> (forall h, loss(h) >= loss(b))
        source: least-squares notes:23
      - step: loss([11/14, 0]) = loss([0, 11/14]) = 5/14
        source: least-squares notes:23
