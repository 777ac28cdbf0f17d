Not equivalent, but it only moves a limit on work by one step.:
- '_gamma: value > MAX_EXPONENT => value >= MAX_EXPONENT'
- '_binomial: 0 <= top <= MAX_EXPONENT => 0 <= top < MAX_EXPONENT'
- '_binomial: count > MAX_EXPONENT // 100 => count >= MAX_EXPONENT // 100'
The product gives the same number as the shortcut.:
- '_binomial: 0 <= top <= MAX_EXPONENT => 0 < top <= MAX_EXPONENT'
