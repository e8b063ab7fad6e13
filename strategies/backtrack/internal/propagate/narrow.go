package propagate

import "math/bits"

// The methods in this file narrow a domain. Each reports false, and leaves the
// domain as it was, if no value would be left.

// setBits gives a word variable a subset of its values.
func (s *store) setBits(x *variable, w uint64) bool {
	if w == x.bits {
		return true
	}
	if w == 0 {
		return false
	}
	s.note(x)
	x.bits = w
	x.lo = x.base + int64(bits.TrailingZeros64(w))
	x.hi = x.base + int64(bits.Len64(w)) - 1
	return true
}

func (s *store) setMin(x *variable, v int64) bool { return v <= x.lo || s.raise(x, v) }
func (s *store) setMax(x *variable, v int64) bool { return v >= x.hi || s.lower(x, v) }

// raise is setMin for a v above the lower bound.
func (s *store) raise(x *variable, v int64) bool {
	if v > x.hi {
		return false
	}
	s.note(x)
	switch x.shape {
	case word:
		x.bits &= ^uint64(0) << ((v - x.base) & 63)
		x.lo = x.base + int64(bits.TrailingZeros64(x.bits))
		return true
	case bitset:
		x.bits -= x.countBetween(x.lo, v-1)
	}
	x.lo = x.atLeast(v)
	return true
}

// lower is setMax for a v below the upper bound.
func (s *store) lower(x *variable, v int64) bool {
	if v < x.lo {
		return false
	}
	s.note(x)
	switch x.shape {
	case word:
		x.bits &= 2<<((v-x.base)&63) - 1
		x.hi = x.base + int64(bits.Len64(x.bits)) - 1
		return true
	case bitset:
		x.bits -= x.countBetween(v+1, x.hi)
	}
	x.hi = x.atMost(v)
	return true
}

func (s *store) fix(x *variable, v int64) bool {
	if !x.has(v) {
		return false
	}
	if !x.fixed() {
		s.note(x)
		x.state = state{lo: v, hi: v, bits: 1}
		if x.shape == word {
			x.bits <<= (v - x.base) & 63
		}
	}
	return true
}

// remove takes v from x. It does nothing strictly inside an interval, so a
// caller that needs v gone must check, and try again when the bounds move.
func (s *store) remove(x *variable, v int64) bool {
	switch {
	case x.shape == word:
		return s.setBits(x, x.bits&^(1<<uint64(v-x.base)))
	case v == x.lo:
		return s.raise(x, v+1)
	case v == x.hi:
		return s.lower(x, v-1)
	case x.shape == bitset && x.wideHas(v):
		s.note(x)
		x.bits--
		w := &x.wide.words[(v-x.base)>>6]
		s.setWord(w, *w&^(1<<((v-x.base)&63)))
		if x.hooks != nil && x.hooks.equals != nil {
			s.holes = append(s.holes, hole{x, v})
		}
	}
	return true
}

// clip keeps the values of a that lie in lo..hi.
func (s *store) clip(a view, lo, hi int64) bool {
	if lo > a.hi() || hi < a.lo() {
		return false
	}
	return (lo <= a.lo() || s.raise(a.x, lo-a.off)) && (hi >= a.hi() || s.lower(a.x, hi-a.off))
}

// exclude is remove for a view.
func (s *store) exclude(a view, v int64) bool { return s.remove(a.x, v-a.off) }

// keep removes from a each value from+i for which bit i of w is clear.
func (s *store) keep(a view, from int64, w uint64) bool {
	gone := a.window(from) &^ w
	if gone != 0 && a.x.shape == word {
		return s.setBits(a.x, a.x.bits&^shift(gone, from-a.off-a.x.base))
	}
	for ; gone != 0; gone &= gone - 1 {
		if !s.exclude(a, from+int64(bits.TrailingZeros64(gone))) {
			return false
		}
	}
	return true
}

// A support collects the values of a view that a propagator has found a use for,
// so that the others can be removed. Of an interval it keeps only the extremes.
type support struct {
	view
	seen  span
	from  int64    // the value of the first bit
	words []uint64 // empty for an interval
}

// reset starts an empty collection for a.
func (p *support) reset(a view) {
	p.view, p.seen, p.from, p.words = a, noValues, a.lo(), p.words[:0]
	if a.x.shape != interval {
		for range a.x.width()>>6 + 1 {
			p.words = append(p.words, 0)
		}
	}
}

// add notes a value that lies within the bounds of the view.
func (p *support) add(v int64) {
	p.seen = p.seen.hull(span{v, v})
	if len(p.words) > 0 {
		p.words[(v-p.from)>>6] |= 1 << ((v - p.from) & 63)
	}
}

// addAll notes every value of b.
func (p *support) addAll(b view) {
	p.seen = p.seen.hull(b.bounds())
	for i := range p.words {
		p.words[i] |= b.window(p.from + int64(i)<<6)
	}
}

// retain removes the values that p has not collected.
func (s *store) retain(p *support) bool {
	if p.x.shape == word {
		return s.setBits(p.x, p.x.bits&(p.words[0]<<((p.from-p.off-p.x.base)&63)))
	}
	if !s.clip(p.view, p.seen.lo, p.seen.hi) {
		return false
	}
	for i, w := range p.words {
		if !s.keep(p.view, p.from+int64(i)<<6, w) {
			return false
		}
	}
	return true
}
