The evaluator always sets the term; the fallback is for the type checker.:
- 'judge: error.term or obligation.statement => error.term'
Judging a case without doubts again gives the same judgement.:
- 'judge: point.doubts and (not careful) => not careful'
The left side of a false implication is true.:
- '_refutation: part.op == ''and'' and point.value(left) is Truth.FALSE => point.value(left) is Truth.FALSE'
