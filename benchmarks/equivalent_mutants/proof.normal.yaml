A gap of 0 has returned before.:
- '_spelt: number > 0 => number >= 0'
Any name that is not taken will do.:
- 'bound_name: count(1) => count(2)'
A factor with one term is a single letter, as it is monic and irreducible.:
- '_reciprocal_of_factor: code in self.divisors and factor == self.scalar(code) => code in self.divisors'
