Not equivalent, but it only moves a limit on work by one step.:
- '_terms: count * point.repeats > MAX_SUM_TERMS => count * point.repeats >= MAX_SUM_TERMS'
- '_bounded: total.height_bits() > MAX_NUMBER_BITS // 10 => total.height_bits() >= MAX_NUMBER_BITS // 10'
