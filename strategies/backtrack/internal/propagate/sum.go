package propagate

import "math"

// A term is a variable times a coefficient that is not 0.
type term struct {
	x     *variable
	coef  int64
	reach uint64 // the width of its range when it was compiled
}

// bounds returns the least and the greatest value of t.
func (t *term) bounds() (lo, hi int64) {
	lo, hi = t.coef*t.x.lo, t.coef*t.x.hi
	return min(lo, hi), max(lo, hi)
}

// A sum keeps truth equivalent to a comparison of Σ terms with k. It is bounds
// consistent, and an equation with two small variables open is domain consistent.
// The model ensures that k minus any partial sum fits an int64.
type sum struct {
	terms []term // on distinct variables, by falling reach
	is    comparison
	k     int64
	truth literal
	unit  bool // every coefficient is ±1
}

// unbounded is the slack on a side of a sum that has no limit.
const unbounded = math.MaxUint64

func (p *sum) propagate(s *store) outcome {
	var lo, hi int64
	var last, previous *term // the last two that are open
	var open int
	var widest uint64
	for i := range p.terms {
		t := &p.terms[i]
		a, b := t.bounds()
		lo, hi = lo+a, hi+b
		if a != b {
			open, last, previous = open+1, t, last
			widest = max(widest, uint64(b-a))
		}
	}
	is, result := p.decide(s, lo, hi)
	if result != unstable {
		return result
	}
	switch {
	case is == unequal && open == 1:
		return s.avoid(last, p.k-lo)
	case is == equal && open == 2 && last.x.shape == word && previous.x.shape == word:
		a, _ := last.bounds()
		b, _ := previous.bounds()
		return s.solvePair(last, previous, p.k-(lo-a-b))
	case is == equal && !p.unit && !divisible(p.terms, p.k-lo):
		return failed
	case is == equal && open == 2 && min(abs(last.coef), abs(previous.coef)) > maxCreep:
		if !s.align(last, previous.coef, p.k-lo) {
			return failed
		}
		if s.firstChange != nil {
			return unstable
		}
	}
	rise, fall := slacks(is, p.k, lo, hi)
	if widest <= min(rise, fall) {
		return stable
	}
	return s.squeeze(p.terms, rise, fall)
}

// decide settles what the bounds of the sum can settle. If there is narrowing
// still to do, it returns the comparison to enforce and unstable.
func (p *sum) decide(s *store, lo, hi int64) (comparison, outcome) {
	var holds, broken bool
	if p.is == equal {
		holds, broken = lo == p.k && hi == p.k, lo > p.k || hi < p.k
	} else {
		holds, broken = hi <= p.k, lo > p.k
	}
	switch {
	case holds:
		return p.is, provided(s.assert(p.truth), entailed)
	case broken:
		return p.is, provided(s.assert(p.truth.not()), entailed)
	case p.truth.isTrue():
		return p.is, unstable
	case p.truth.isFalse():
		return p.is.opposite(), unstable
	}
	return p.is, stable
}

// slacks returns how far a sum may rise from lo, and fall from hi.
func slacks(is comparison, k, lo, hi int64) (rise, fall uint64) {
	switch is {
	case equal:
		return uint64(k - lo), uint64(hi - k)
	case atMost:
		return uint64(k - lo), unbounded
	case above:
		return unbounded, uint64(hi - k - 1)
	}
	return unbounded, unbounded
}

// squeeze lets no term rise from its least value by more than rise, or fall from
// its greatest by more than fall.
func (s *store) squeeze(terms []term, rise, fall uint64) outcome {
	slack := min(rise, fall)
	for i := range terms {
		t := &terms[i]
		if t.reach <= slack {
			break
		}
		s.steps--
		x, scale, up, down := t.x, uint64(abs(t.coef)), rise, fall
		if scale*x.width() <= slack {
			continue
		}
		if t.coef < 0 {
			up, down = down, up
		}
		if scale != 1 {
			up, down = up/scale, down/scale
		}
		lo, hi, width := x.lo, x.hi, x.width()
		if up < width && !s.lower(x, lo+int64(up)) || down < width && !s.setMin(x, hi-int64(down)) {
			return failed
		}
	}
	return unstable
}

// divisible reports whether the open terms can rise from their least values by
// a total of rise, going by the common divisor of their coefficients.
func divisible(terms []term, rise int64) bool {
	var g int64
	for i := len(terms) - 1; i >= 0; i-- {
		if t := &terms[i]; !t.x.fixed() {
			if g = gcd(t.coef, g); g == 1 {
				return true
			}
		}
	}
	return g == 0 || rise%g == 0
}

// avoid keeps t from rising above its least value by exactly rise.
func (s *store) avoid(t *term, rise int64) outcome {
	least, _ := t.bounds()
	v := (least + rise) / t.coef
	switch {
	case v*t.coef != least+rise:
		return entailed
	case !s.remove(t.x, v):
		return failed
	case t.x.has(v):
		return stable
	}
	return entailed
}
