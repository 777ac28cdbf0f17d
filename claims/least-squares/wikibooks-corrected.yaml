# The derivation of wikibooks.yaml with its slips mended, and with two things that the page leaves out: the condition
# that X is not constant, and the proof that the stationary point is a minimum. It is adapted from "Econometric
# Theory/Normal Equations Proof", by Wikibooks contributors, under CC BY-SA:
# https://en.wikibooks.org/wiki/Econometric_Theory/Normal_Equations_Proof
title: The normal equations, derived correctly
source: https://en.wikibooks.org/wiki/Econometric_Theory/Normal_Equations_Proof
let:
  n: dim
  X, Y: vector(n)
  a, b, a2, b2: real
define:
  e[i]: Y[i] - a - b X[i]
  RSS(a, b): sum((Y[i] - a - b X[i])^2, i = 1..n)
  Sx: sum(X[i], i = 1..n)
  Sy: sum(Y[i], i = 1..n)
  Sxx: sum(X[i]^2, i = 1..n)
  Sxy: sum(Y[i] X[i], i = 1..n)

claims:
  - id: corrected-derivatives
    source: Wikibooks, Normal Equations Proof, lines 25-30, corrected
    steps:
      - diff(RSS(a, b), a) = sum(2 e[i] diff(e[i], a), i = 1..n) = 2 sum((Y[i] - a - b X[i]) (-1), i = 1..n)
      - diff(RSS(a, b), b) = sum(2 e[i] diff(e[i], b), i = 1..n) = 2 sum((Y[i] - a - b X[i]) (-X[i]), i = 1..n)

  - id: corrected-normal-equations
    source: Wikibooks, Normal Equations Proof, lines 34-64, corrected
    assume:
      - diff(RSS(a, b), a) = 0
      - diff(RSS(a, b), b) = 0
    steps:
      - sum((Y[i] - a - b X[i]) (-1), i = 1..n) = 0
      - Sy = n a + b Sx
      - Sxy = a Sx + b Sxx
      - a = mean(Y) - b mean(X)
      - Sxy = (Sx Sy) / n + b (Sxx - Sx^2 / n)

  - id: denominator-is-the-spread-of-x
    note: So it is 0 exactly when X is constant.
    source: Wikibooks, Normal Equations Proof, line 68, corrected
    claim: Sxx - Sx^2 / n = Sxx - n mean(X)^2 = sum((X[i] - mean(X))^2, i = 1..n)

  - id: corrected-slope
    source: Wikibooks, Normal Equations Proof, line 68, corrected
    assume:
      - Sy = n a + b Sx
      - Sxy = a Sx + b Sxx
      - Sxx - n mean(X)^2 != 0
    claim: b = (Sxy - (Sx Sy) / n) / (Sxx - Sx^2 / n) = (Sxy - n mean(X) mean(Y)) / (Sxx - n mean(X)^2)

  - id: corrected-uniqueness
    source: Wikibooks, Normal Equations Proof, line 73, corrected
    assume:
      - Sy = n a + b Sx and Sxy = a Sx + b Sxx
      - Sy = n a2 + b2 Sx and Sxy = a2 Sx + b2 Sxx
      - Sxx - n mean(X)^2 != 0
    claim: a = a2 and b = b2

  - id: the-stationary-point-is-a-minimum
    note: The page never shows this. Any other line (a2, b2) adds a sum of squares to the RSS.
    assume:
      - Sy = n a + b Sx
      - Sxy = a Sx + b Sxx
    steps:
      - RSS(a2, b2) - RSS(a, b) = sum((a2 - a + (b2 - b) X[i])^2, i = 1..n)
      - sum((a2 - a + (b2 - b) X[i])^2, i = 1..n) >= 0
      - RSS(a2, b2) >= RSS(a, b)
