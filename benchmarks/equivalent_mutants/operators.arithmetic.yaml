The square of a root or a norm may be taken first for any exponent; it gives the same number.:
- '_is_even_number: term.op == ''num'' and is_natural(term) and (term.data.p % 2 == 0) => term.op == ''num'' and term.data.p % 2 == 0'
The case of 0 has returned before.:
- '_power_condition: exponent.data > 0 => exponent.data >= 0'
- 'power: sign(base) < 0 => sign(base) <= 0'
- '_d_power: exponent.data > 0 => exponent.data >= 0'
Not equivalent, but it only moves a limit on work by one step.:
- 'power: exponent.q <= 64 => exponent.q < 64'
- '_whole_power: times > MAX_EXPONENT => times >= MAX_EXPONENT'
- '_whole_power: times * sum((e.height_bits() for e in entries_of(base))) > MAX_NUMBER_BITS => times * sum((e.height_bits() for e in entries_of(base))) >= MAX_NUMBER_BITS'
- '_whole_power: times > _MAX_SYMBOLIC_POWER => times >= _MAX_SYMBOLIC_POWER'
- '_whole_power: len(base) ** times > 10 ** 9 => len(base) ** times >= 10 ** 9'
- '_d_power: abs(exponent.data) > _MAX_SYMBOLIC_POWER => abs(exponent.data) >= _MAX_SYMBOLIC_POWER'
