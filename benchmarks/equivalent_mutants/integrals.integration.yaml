? Not equivalent, but it only moves a threshold for when to stop or what to try; a bound stays a bound, and an estimate is doubted.
: - '_piece: value.rel_accuracy_bits() > 60 => value.rel_accuracy_bits() >= 60'
  - '_piece: value.rad() < 1e-26 => value.rad() <= 1e-26'
  - '_enclosure: arb(2) => arb(3)'
  - '_trimmed: abs(remainder) < _SMALL_TAIL => abs(remainder) <= _SMALL_TAIL'
There is one tail.:
- '_piece: any((tail.diverges() for tail, _ in _tails(integrand, end, outwards, _TAIL_STARTS[-1:]))) => all((tail.diverges() for tail, _ in _tails(integrand, end, outwards, _TAIL_STARTS[-1:])))'
The ball is centred on 0.:
- '_refuse_if_undefined: arb(place) + arb(0, ''1e-40'') => arb(place) - arb(0, ''1e-40'')'
? 'Not equivalent, but it only spends a quadrature that is rigorous and then fails: where the body is not analytic, it is not finite.'
: - '_enclosure: not integrand.is_analytic or not all((function(end).is_finite() for end in ends)) => not all((function(end).is_finite() for end in ends))'
  - '_enclosure: not integrand.is_analytic or not all((function(end).is_finite() for end in ends)) => not integrand.is_analytic'
  - '_enclosure: all((function(end).is_finite() for end in ends)) => any((function(end).is_finite() for end in ends))'
Not equivalent, but it only lets through a ball that is not finite, which decides nothing.:
- '_trimmed: (remainder := tail.remainder()) is not None and remainder.is_finite() => (remainder := tail.remainder()) is not None'
