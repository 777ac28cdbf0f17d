Not equivalent, but it only moves a limit on work by one step.:
- 'side: size > MAX_MATRIX_SIDE => size >= MAX_MATRIX_SIDE'
A rational matrix without an inverse has the determinant 0; the test only spares computing it.:
- 'inverse: type(value) is not fmpq_mat and (not ball(determinant(value)).is_zero()) => not ball(determinant(value)).is_zero()'
