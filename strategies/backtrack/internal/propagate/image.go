package propagate

import "github.com/hexagram-cp/hexagram/model"

// evaluate returns f(a, b), saturated, and whether it is defined.
func evaluate(f model.Func, a, b int64) (int64, bool) {
	switch {
	case f == model.FuncTimes:
		return product(a, b), true
	case f == model.FuncAbs:
		return abs(a), true
	case f == model.FuncPow:
		return power(a, b)
	case b == 0:
		return 0, false
	case f == model.FuncDiv:
		return a / b, true
	}
	return a % b, true
}

// image returns a span that holds f(a, b) for all arguments from a and b.
func image(f model.Func, a, b span) span {
	switch f {
	case model.FuncTimes:
		return corners(a, b, product)
	case model.FuncAbs:
		return a.magnitudes()
	case model.FuncDiv:
		quotient := func(a, b int64) int64 { return a / b }
		return corners(a, b.within(1, beyond), quotient).hull(corners(a, b.within(-beyond, -1), quotient))
	case model.FuncMod:
		b = b.magnitudes().within(1, beyond)
		return remainders(a.within(0, beyond), b).hull(remainders(a.negated().within(1, beyond), b).negated())
	}
	return powers(a, b)
}

// remainders bounds a%b for a ≥ 0 and b > 0.
func remainders(a, b span) span {
	if a.empty() || b.empty() {
		return noValues
	}
	if q := a.lo / b.hi; q == a.hi/b.lo {
		return span{a.lo - q*b.hi, a.hi - q*b.lo}
	}
	return span{0, min(a.hi, b.hi-1)}
}

// powers bounds a to the b. Each extreme has its base at an end or next to 0, and
// its exponent at an end or, for the other parity, next to one; or it is a⁰.
func powers(a, b span) span {
	all := noValues
	for _, x := range [...]int64{a.lo, a.hi, -1, 0, 1} {
		for _, y := range [...]int64{b.lo, b.lo + 1, b.hi - 1, b.hi, 0} {
			if !a.contains(x) || !b.contains(y) {
				continue
			}
			if v, defined := power(x, y); defined {
				all = all.hull(span{v, v})
			}
		}
	}
	return all
}
