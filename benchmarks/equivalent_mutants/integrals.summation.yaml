? Not equivalent, but it only moves a threshold for when to stop or what to try; a bound stays a bound, and an estimate is doubted.
: - 'sum_series: arb(0) => arb(1) (2)'
  - 'sum_series: (has_settled or summand.point.careful) and last > 1 => last > 1'
  - 'sum_series: enclosure.rel_accuracy_bits() > 60 => enclosure.rel_accuracy_bits() >= 60'
  - 'sum_series: enclosure.rad() < 1e-26 => enclosure.rad() <= 1e-26'
  - 'sum_series: enclosure.rel_accuracy_bits() > 60 or enclosure.rad() < 1e-26 => enclosure.rel_accuracy_bits() > 60'
  - 'sum_series: count == _QUICK_COUNTS[0] and (not has_settled) => not has_settled'
  - 'sum_series: count == _QUICK_COUNTS[0] and (not has_settled) => count == _QUICK_COUNTS[0]'
  - 'sum_series: count == _QUICK_COUNTS[0] => count != _QUICK_COUNTS[0]'
  - 'sum_series: 10 * abs(terms[-1]) > 9 * abs(terms[-2]) => 10 * abs(terms[-1]) >= 9 * abs(terms[-2])'
  - 'sum_series: enclosure.rel_accuracy_bits() > 60 or enclosure.rad() < 1e-26 => enclosure.rad() < 1e-26'
Not equivalent, but it only lets through a ball that is not finite, which decides nothing.:
- 'sum_series: remainder is not None and remainder.is_finite() => remainder is not None'
The ball is centred on 0.:
- 'sum_series: total + arb(0, ''1e-40'') => total - arb(0, ''1e-40'')'
Where the base of a real power is negative, the series has no value either way.:
- '_size: term.op == ''pow'' and term.args[1].type.is_whole => term.op == ''pow'''
Not equivalent, but a bound from 1 on is still a bound, or is not finite.:
- 'sum_series: last > 1 => last >= 1'
