# The formulas of "Econometric Theory/Normal Equations Proof", by Wikibooks contributors, under CC BY-SA:
# https://en.wikibooks.org/wiki/Econometric_Theory/Normal_Equations_Proof
# They are given as printed, with a and b for the estimates of alpha and beta. Lines are those of a plain-text copy
# of the page, which may since have been edited. The engines find the wrong steps; `expect` only records them.
title: The normal equations, as Wikibooks derives them
source: https://en.wikibooks.org/wiki/Econometric_Theory/Normal_Equations_Proof
let:
  n: dim
  X, Y: vector(n)
  a, b: real
define:
  fit[i]: a + b X[i]
  e[i]: Y[i] - fit[i]
  RSS: sum(e[i]^2, i = 1..n)
  Sx: sum(X[i], i = 1..n)
  Sy: sum(Y[i], i = 1..n)
  Sxx: sum(X[i]^2, i = 1..n)
  Sxy: sum(Y[i] X[i], i = 1..n)

claims:
  - id: residual-without-hats
    note: Line 13 prints alpha and beta with no hats. Line 19 has them, so that is a slip of notation, and it is read with them.
    let: {k: int}
    assume: 1 <= k <= n
    claim: e[k] = Y[k] - fit[k] = Y[k] - a - b X[k]
    source: Wikibooks, Normal Equations Proof, line 13

  - id: rss-in-three-forms
    claim: RSS = sum((Y[i] - fit[i])^2, i = 1..n) = sum((Y[i] - a - b X[i])^2, i = 1..n)
    source: Wikibooks, Normal Equations Proof, lines 15-19

  - id: minimum-equals-derivative-by-a
    note: What is meant is "to minimise, differentiate".
    claim: diff(RSS, a) = min(RSS, a)
    expect: refuted
    source: Wikibooks, Normal Equations Proof, line 23

  - id: minimum-equals-derivative-by-b
    note: What is meant is "to minimise, differentiate".
    claim: diff(RSS, b) = min(RSS, b)
    expect: refuted
    source: Wikibooks, Normal Equations Proof, line 28

  - id: derivative-by-b
    title: The chain rule, by the slope
    source: Wikibooks, Normal Equations Proof, line 30
    steps:
      - id: chain-rule-by-the-wrong-name
        step: diff(RSS, b) = sum(2 e[i] diff(e[i], a), i = 1..n)
        expect: refuted
      - id: after-the-wrong-name
        note: The same slip breaks the link on its other side.
        step: sum(2 e[i] diff(e[i], a), i = 1..n) = 2 sum(e[i] (-X[i]), i = 1..n)
        expect: refuted
      - 2 sum(e[i] (-X[i]), i = 1..n) = 2 sum((Y[i] - a - b X[i]) (-X[i]), i = 1..n)
      - id: ends-of-the-chain-agree
        step: diff(RSS, b) = 2 sum((Y[i] - a - b X[i]) (-X[i]), i = 1..n)

  - id: derivative-by-a
    title: The chain rule, by the intercept, and the first equation
    source: Wikibooks, Normal Equations Proof, line 25
    steps:
      - diff(RSS, a) = sum(2 e[i] diff(e[i], a), i = 1..n)
      - sum(2 e[i] diff(e[i], a), i = 1..n) = 2 sum(e[i] (-1), i = 1..n)
      - id: n-inside-the-sum
        note: The factor n appears only once the sum has been carried out.
        step: 2 sum(e[i] (-1), i = 1..n) = 2 sum((Y[i] - n a - b X[i]) (-1), i = 1..n)
        expect: refuted
      - id: first-equation-with-that-n
        step: diff(RSS, a) = 0 -> sum((Y[i] - n a - b X[i]) (-1), i = 1..n) = 0
        expect: refuted
        source: Wikibooks, Normal Equations Proof, line 34

  - id: normal-equation-from-the-printed-one
    note: Line 44 is true of the estimates, but it does not follow from line 34 as that is printed.
    assume: sum((Y[i] - n a - b X[i]) (-1), i = 1..n) = 0
    claim: Sy = n a + b Sx
    expect: refuted
    source: Wikibooks, Normal Equations Proof, lines 34-44

  - id: solving
    title: From the two derivatives to the estimates
    source: Wikibooks, Normal Equations Proof, lines 38-68
    assume:
      - diff(RSS, a) = 0
      - diff(RSS, b) = 0
    steps:
      - id: second-equation
        step: sum((Y[i] - a - b X[i]) (-X[i]), i = 1..n) = 0
        source: Wikibooks, Normal Equations Proof, line 38
      - id: first-normal-equation
        step: Sy = n a + b Sx
        source: Wikibooks, Normal Equations Proof, line 44
      - id: second-normal-equation
        step: Sxy = a Sx + b Sxx
        source: Wikibooks, Normal Equations Proof, line 48
      - step: (1 / n) Sy = a + (1 / n) b Sx
        source: Wikibooks, Normal Equations Proof, line 55
      - step: sum(X[i] (1 / n), i = 1..n) = mean(X)
        source: Wikibooks, Normal Equations Proof, line 57
      - step: mean(Y) = a + b mean(X)
        source: Wikibooks, Normal Equations Proof, line 59
      - id: intercept
        step: a = mean(Y) - b mean(X)
        source: Wikibooks, Normal Equations Proof, line 59
      - step: Sxy = a Sx + b Sxx = (mean(Y) - b mean(X)) Sx + b Sxx
        source: Wikibooks, Normal Equations Proof, line 64
      - id: wrong-bracket
        step: (mean(Y) - b mean(X)) Sx + b Sxx = (Sx Sy) / n + b (Sx - Sxx / n)
        expect: refuted
        source: Wikibooks, Normal Equations Proof, line 64
      - id: wrong-denominator
        note: It does not follow from line 64 as printed, so it is a second mistake.
        step: b = (Sxy - (Sx Sy) / n) / (Sxx - Sxx / n)
        expect: refuted
        source: Wikibooks, Normal Equations Proof, line 68
      - id: after-the-wrong-denominator
        note: The same slip breaks the link on its other side.
        step: (Sxy - (Sx Sy) / n) / (Sxx - Sxx / n) = (Sxy - n mean(X) mean(Y)) / (Sxx - n mean(X)^2)
        expect: refuted
        source: Wikibooks, Normal Equations Proof, line 68
      - id: slope
        note: The page does not say that X must not be constant.
        step: b = (Sxy - n mean(X) mean(Y)) / (Sxx - n mean(X)^2)
        expect: conditional
        source: Wikibooks, Normal Equations Proof, line 68

  - id: two-equations-determine-two-unknowns
    note: Here (a, b) and (a2, b2) both solve the two normal equations.
    let:
      a2, b2: real
    assume:
      - Sy = n a + b Sx and Sxy = a Sx + b Sxx
      - Sy = n a2 + b2 Sx and Sxy = a2 Sx + b2 Sxx
    claim: a = a2 and b = b2
    expect: refuted
    source: Wikibooks, Normal Equations Proof, line 73
