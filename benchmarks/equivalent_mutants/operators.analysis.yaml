'The slope is multiplied by 0: it is there only for its conditions.':
- '_d_integral: num(1) => num(2)'
- '_d_integral: make(''add'', height, make(''mul'', num(0), slope)) => make(''sub'', height, make(''mul'', num(0), slope))'
Swapping finite limits and the sign gives the same integral.:
- '_integral: directions[0] > directions[1] => directions[0] >= directions[1]'
