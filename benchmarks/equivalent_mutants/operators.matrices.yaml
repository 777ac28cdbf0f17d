Not equivalent, but it only moves a limit on work by one step.:
- 'side: size > MAX_MATRIX_SIDE => size >= MAX_MATRIX_SIDE'
