The direction is 1 or -1.:
- '_one_side: (near - origin) * direction => (near - origin) / direction'
- '_one_side: (far - origin) * direction => (far - origin) / direction'
A limit that cannot be told from the origin is refused on the origin's other side too.:
- '_one_side: start > 0 => start >= 0'
- '_one_side: raise NoFormError => pass'
- '_one_side: raise NoFormError => pass (2)'
- '_one_side: stop > 0 => stop >= 0'
Not equivalent, but it differs only for a ball that reaches 0, where the result is not finite or a sign is refused.:
- 'merged: slope > 0 => slope >= 0'
- 'merged: self.stop is not None and slope < 0 and (slope * power(self.stop, degree) >= -1) => self.stop is not None and slope * power(self.stop, degree) >= -1'
- 'merged: slope < 0 => slope <= 0'
- '_integral: exponent[0].scale < 0 => exponent[0].scale <= 0'
- '_integral: rates[0] < 0 => rates[0] <= 0'
- '_integral: rates[1] < 0 => rates[1] <= 0'
- '_beta: binomial.slope > 0 => binomial.slope >= 0'
It is not 0 here.:
- '_integral: order < 0 => order <= 0'
- '_integral: order > 0 => order >= 0'
- '_substituted: degree > 0 => degree >= 0'
Not equivalent, but it only moves a limit on work by one step.:
- '_gaussian: moment > _HIGHEST_MOMENT => moment >= _HIGHEST_MOMENT'
- '_derivative: order > _MOST_LOGS => order >= _MOST_LOGS'
Mirroring gives the same integral, and here it loses no digits.:
- '_gaussian: low is None or high < 0 => high < 0'
- '_gaussian: high < 0 => high <= 0'
