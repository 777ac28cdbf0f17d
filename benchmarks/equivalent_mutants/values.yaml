Not equivalent, but it only moves a limit on work by one step.:
- 'from_ball: abs(exponent) < 4096 => abs(exponent) <= 4096'
Not equivalent, but it differs only for a ball whose upper end is exactly 0.:
- 'at_most: gap < 0 => gap <= 0'
Not equivalent, but it only turns agreement into `undecided` for one radius.:
- 'at_most: gap.rad() <= _NARROW_ABSOLUTE => gap.rad() < _NARROW_ABSOLUTE'
- 'at_most: gap.rad() <= _NARROW_RELATIVE * abs(arb(left)) => gap.rad() < _NARROW_RELATIVE * abs(arb(left))'
