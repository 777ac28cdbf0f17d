Not equivalent, but it only moves a limit on work by one step.:
- '_power: times * max((c.height_bits() for c in poly.terms.values()), default=0) > MAX_NUMBER_BITS => times * max((c.height_bits() for c in poly.terms.values()), default=0) >= MAX_NUMBER_BITS'
- '_ones: size <= MAX_MATRIX_SIDE => size < MAX_MATRIX_SIDE'
- '_injections: total > MAX_MATRIX_SIDE => total >= MAX_MATRIX_SIDE'
The power 0 is the identity, whatever the base.:
- '_power: times < 0 => times <= 0'
The two are equal only for a symmetric matrix, which is its own transpose.:
- '_unmoved_by_transposing: (_transposes(other), other.key()) < (_transposes(base), base.key()) => (_transposes(other), other.key()) <= (_transposes(base), base.key())'
Not equivalent, but it only lifts a limit on work.:
- '_injections: not isinstance(total, int) or total > MAX_MATRIX_SIDE => not isinstance(total, int)'
