Not equivalent, but it only moves a limit on work by one step.:
- 'simpler: len(places) > _MOST_UNROLLED => len(places) >= _MOST_UNROLLED'
'The second term is 0: it is there only for its conditions.':
- 'simpler: make(''add'', expand_derivative(node), make(''mul'', num(0), self._undifferentiated(node))) => make(''sub'', expand_derivative(node), make(''mul'', num(0), self._undifferentiated(node)))'
Not equivalent, but it only adds landmarks, on which nothing rests.:
- 'landmarks: node.args[1].data > 0 => node.args[1].data >= 0'
A constant has no landmarks.:
- 'landmarks: self.is_constant(node) or node.op in _SMOOTH or (not node.args) => node.op in _SMOOTH or not node.args'
Not equivalent, but the function is analytic at the added places too, or is not finite there.:
- 'lambda: z.real > 0 => z.real >= 0'
- 'lambda: abs(z.imag) < 1 => abs(z.imag) <= 1'
- '_real_power: base.real > 0 => base.real >= 0'
Nothing else that comes this far is found to be a polynomial; the test spares trying.:
- 'simpler: has_matrix_argument(node) and (coefficients := self.polynomial(node)) is not None => (coefficients := self.polynomial(node)) is not None'
- '_roots: node.op in (''add'', ''sub'') and node.type.is_scalar => node.op in (''add'', ''sub'')'
