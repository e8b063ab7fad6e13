package propagate

import "math/bits"

// solvePair makes a + b = k domain consistent, for terms on word variables.
func (s *store) solvePair(a, b *term, k int64) outcome {
	x, y := a.x, b.x
	var xs, ys uint64
	switch {
	case abs(a.coef) != 1 || abs(b.coef) != 1:
		if x.size() > y.size() {
			a, b, x, y = b, a, y, x
		}
		for w := x.bits; w != 0; w &= w - 1 {
			rest := k - a.coef*(x.base+int64(bits.TrailingZeros64(w)))
			if v := rest / b.coef; v*b.coef == rest && y.has(v) {
				xs, ys = xs|w&-w, ys|1<<uint64(v-y.base)
			}
		}
	case a.coef == b.coef:
		// Bit i of x pairs with bit n-i of y, so one word mirrors the other.
		n := k*a.coef - x.base - y.base
		xs = x.bits & shift(bits.Reverse64(y.bits), n-63)
		ys = shift(bits.Reverse64(xs), n-63)
	default:
		n := k*a.coef - x.base + y.base
		xs = x.bits & shift(y.bits, n)
		ys = shift(xs, -n)
	}
	switch {
	case !s.setBits(x, xs) || !s.setBits(y, ys):
		return failed
	case x.fixed():
		return entailed
	}
	return stable
}

// maxCreep is the greatest coefficient for which the bounds of two terms are left
// to creep to a solution, which takes up to that many rounds.
const maxCreep = 16

// align moves the bounds of t to where it rises from its least value by rise, less
// a multiple of step. The common divisor of the two coefficients must divide rise.
func (s *store) align(t *term, step, rise int64) bool {
	g := gcd(t.coef, step)
	m := abs(step) / g
	hi, lo := bits.Mul64(uint64(rise/g), uint64(inverse(abs(t.coef)/g, m)))
	first := bits.Rem64(hi, lo, uint64(m))
	x := t.x
	if first > x.width() {
		return false
	}
	near, far := int64(first), int64((x.width()-first)%uint64(m))
	if t.coef < 0 {
		near, far = far, near
	}
	return s.clip(view{x: x}, x.lo+near, x.hi-far)
}
