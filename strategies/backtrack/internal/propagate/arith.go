package propagate

import (
	"math"
	"math/bits"

	"github.com/hexagram-cp/hexagram/model"
)

// beyond is the first magnitude that no operand can have. Products and powers
// saturate at it.
const beyond = model.MaxValue + 1

// noValues is the empty span that is neutral for hull.
var noValues = span{math.MaxInt64, -math.MaxInt64}

func (a span) empty() bool           { return a.lo > a.hi }
func (a span) contains(v int64) bool { return a.lo <= v && v <= a.hi }
func (a span) negated() span         { return span{-a.hi, -a.lo} }
func (a span) hull(b span) span      { return span{min(a.lo, b.lo), max(a.hi, b.hi)} }

// within returns the part of a that lies in lo..hi.
func (a span) within(lo, hi int64) span {
	if a = (span{max(a.lo, lo), min(a.hi, hi)}); a.empty() {
		return noValues
	}
	return a
}

// magnitudes returns the absolute values of a non-empty span.
func (a span) magnitudes() span { return span{max(a.lo, -a.hi, 0), max(a.hi, -a.lo)} }

// corners returns the hull of f over a and b, for an f that is monotone in each
// argument when the other is held.
func corners(a, b span, f func(a, b int64) int64) span {
	if a.empty() || b.empty() {
		return noValues
	}
	p, q, r, s := f(a.lo, b.lo), f(a.lo, b.hi), f(a.hi, b.lo), f(a.hi, b.hi)
	return span{min(p, q, r, s), max(p, q, r, s)}
}

func abs(v int64) int64 { return max(v, -v) }

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return abs(a)
}

// inverse returns the v in 0..m-1 for which a·v is 1 modulo m, given a and m that
// are positive and have no common divisor.
func inverse(a, m int64) int64 {
	v, next := int64(1), int64(0)
	for b := m; b != 0; a, b = b, a%b {
		v, next = next, v-a/b*next
	}
	if v %= m; v < 0 {
		v += m
	}
	return v
}

// floorDiv and ceilDiv need b > 0.
func floorDiv(a, b int64) int64 { return a/b + (a%b)>>63 }
func ceilDiv(a, b int64) int64  { return -floorDiv(-a, b) }

// product returns a*b, saturated.
func product(a, b int64) int64 {
	over, size := bits.Mul64(uint64(abs(a)), uint64(abs(b)))
	if over != 0 || size > uint64(beyond) {
		size = uint64(beyond)
	}
	if a^b < 0 {
		return -int64(size)
	}
	return int64(size)
}

// power returns a to the b as the model defines it, saturated, and whether it is
// defined.
func power(a, b int64) (int64, bool) {
	switch {
	case b == 0:
		return 1, true
	case a == 0:
		return 0, b > 0
	case b < 0 && abs(a) > 1:
		return 0, true
	}
	size := int64(1)
	for n := b; n > 0 && abs(a) > 1 && size < beyond; n-- {
		size = product(size, abs(a))
	}
	if a < 0 && b&1 != 0 {
		return -size, true
	}
	return size, true
}
