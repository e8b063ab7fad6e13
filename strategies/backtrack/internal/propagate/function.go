package propagate

import (
	"math/bits"

	"github.com/hexagram-cp/hexagram/model"
)

// maxPairs is the most pairs of arguments that a function tries one by one.
const maxPairs = 64

// maxExponent is the greatest to which 2 can be raised.
const maxExponent = 62

// A function keeps r = f(a, b) for times, div, mod, pow and abs. It is domain
// consistent once the arguments have few values, and until then narrows bounds.
type function struct {
	f       model.Func
	r, a, b view
	settled outcome // after trying pairs
}

func (p *function) propagate(s *store) outcome {
	if p.a.fixed() && p.b.fixed() {
		v, defined := evaluate(p.f, p.a.lo(), p.b.lo())
		return provided(defined && s.clip(p.r, v, v), entailed)
	}
	if m, n := p.a.x.size(), p.b.x.size(); m <= maxPairs && n <= maxPairs && m*n <= maxPairs {
		return provided(p.tryPairs(s), p.settled)
	}
	if v := image(p.f, p.a.bounds(), p.b.bounds()); !s.clip(p.r, v.lo, v.hi) {
		return failed
	}
	switch p.f {
	case model.FuncTimes:
		if p.r.bounds() == (span{}) && (p.a.bounds() == span{} || p.b.bounds() == span{}) {
			return entailed
		}
		return provided(s.divide(p.r, p.a, p.b) && s.divide(p.r, p.b, p.a), unstable)
	case model.FuncDiv, model.FuncMod:
		if !s.exclude(p.b, 0) {
			return failed
		}
	}
	okA := s.shave(p.a, func(a span) bool { return p.reaches(a, p.b.bounds()) })
	return provided(okA && s.shave(p.b, func(b span) bool { return p.reaches(p.a.bounds(), b) }), unstable)
}

func (p *function) tryPairs(s *store) bool {
	rs, as, bs := &s.supports[0], &s.supports[1], &s.supports[2]
	rs.reset(p.r)
	as.reset(p.a)
	bs.reset(p.b)
	seconds := make([]int64, 0, maxPairs)
	for b := range p.b.values() {
		seconds = append(seconds, b)
	}
	var used uint64 // by index in seconds
	for a := range p.a.values() {
		var partners uint64
		for i, b := range seconds {
			if v, defined := evaluate(p.f, a, b); defined && p.r.has(v) {
				rs.add(v)
				partners |= 1 << i
			}
		}
		if used |= partners; partners != 0 {
			as.add(a)
		}
	}
	for ; used != 0; used &= used - 1 {
		bs.add(seconds[bits.TrailingZeros64(used)])
	}
	s.steps -= maxPairs
	return s.retain(rs) && s.retain(as) && s.retain(bs)
}

// reaches reports whether arguments from a and b might give a value of r.
func (p *function) reaches(a, b span) bool {
	meets := func(a, b span) bool { return !image(p.f, a, b).within(p.r.lo(), p.r.hi()).empty() }
	if p.f != model.FuncPow || b.hi <= maxExponent && b.lo >= -maxExponent {
		return meets(a, b)
	}
	// The powers of a negative base jump about, so their hull would hide that a
	// long stretch of exponents is useless.
	short := b.within(-maxExponent, maxExponent)
	return meets(a, short) || meets(a.within(0, 1), b) ||
		b.lo < 0 && p.r.has(0) && a.magnitudes().hi > 1 || a.contains(-1) && meetsSign(p.r, b)
}

// meetsSign reports whether r can be -1 to a power in b.
func meetsSign(r view, b span) bool {
	return r.has(1-2*(b.lo&1)) || b.lo < b.hi && r.has(2*(b.lo&1)-1)
}

// shave cuts from each end of a the longest stretch that possible rejects, which
// it finds by bisection.
func (s *store) shave(a view, possible func(span) bool) bool {
	lo, hi := a.lo(), a.hi()
	if !possible(span{lo, hi}) {
		return false
	}
	if !possible(span{lo, lo}) {
		lo = bisect(lo, hi, func(v int64) bool { return possible(span{lo, v}) })
	}
	if !possible(span{hi, hi}) {
		hi = -bisect(-hi, -lo, func(v int64) bool { return possible(span{-v, hi}) })
	}
	return s.clip(a, lo, hi)
}

// bisect returns a value in bad+1..good that follows one that ok rejects, given
// that it rejects bad. If bad is good, it returns that.
func bisect(bad, good int64, ok func(int64) bool) int64 {
	for uint64(good-bad) > 1 {
		if mid := midpoint(bad, good); ok(mid) {
			good = mid
		} else {
			bad = mid
		}
	}
	return good
}

// midpoint returns the mean of lo and hi, rounded down.
func midpoint(lo, hi int64) int64 { return lo + int64(uint64(hi-lo)/2) }

// divide narrows the factor a of r = a*b.
func (s *store) divide(r, a, b view) bool {
	if r.has(0) {
		if b.has(0) {
			return true
		}
	} else if !s.exclude(a, 0) {
		return false
	}
	q := quotients(r.bounds(), b.bounds()).hull(quotients(r.bounds().negated(), b.bounds().negated()))
	return s.clip(a, q.lo, q.hi)
}

// quotients bounds the whole numbers r/b for the positive part of b.
func quotients(r, b span) span {
	if b.hi < 1 {
		return noValues
	}
	b.lo = max(b.lo, 1)
	q := span{min(ceilDiv(r.lo, b.lo), ceilDiv(r.lo, b.hi)), max(floorDiv(r.hi, b.lo), floorDiv(r.hi, b.hi))}
	return q.within(-beyond, beyond)
}

func (b *builder) addFunction(c model.FunctionConstraint) {
	r, x, y := b.view(c.Result), b.view(c.A), b.view(c.B)
	constant := func(v int64) view { return view{b.zero(), v} }
	switch {
	case c.Func == model.FuncMin || c.Func == model.FuncMax:
		b.addExtremum(&extremum{r, x, y, c.Func == model.FuncMin})
		return
	case x != y:
	case c.Func == model.FuncTimes:
		c.Func, y = model.FuncPow, constant(2)
	case c.Func == model.FuncDiv || c.Func == model.FuncMod:
		// The result is known, and all that is left to say is that y is not 0.
		v, _ := evaluate(c.Func, 1, 1)
		b.facts = append(b.facts, condition{r.x, v - r.off, equal})
		r, x = constant(0), constant(0)
	}
	scope := scopeOf(r, x, y)
	b.addTask(&function{c.Func, r, x, y, b.settled(scope, scope)}, costly, anyChange, scope)
}
