package flatzinc

import "github.com/hexagram-cp/hexagram/model"

// A function is the rule result = f(a, b).
type function struct {
	f            model.Func
	a, b, result term
}

func (f *function) terms() []term { return []term{f.a, f.b, f.result} }

func (f *function) build(b *builder) {
	b.add(model.FunctionConstraint{Func: f.f, Result: b.operand(f.result), A: b.operand(f.a), B: b.operand(f.b)})
}

func (f *function) infer(b *bounder) {
	aLo, aHi := b.of(f.a)
	bLo, bHi := b.of(f.b)
	rLo, rHi := b.of(f.result)
	aSize, bSize, rSize := max(-aLo, aHi), max(-bLo, bHi), max(-rLo, rHi)
	// signed offers the range -size..size, less the negative half if it can.
	signed := func(x term, size int64, natural bool) {
		if natural {
			b.offer(x, 0, size)
		} else {
			b.offer(x, -size, size)
		}
	}
	switch f.f {
	case model.FuncTimes:
		p, q, r, s := scaled(aLo, bLo), scaled(aLo, bHi), scaled(aHi, bLo), scaled(aHi, bHi)
		b.offer(f.result, min(p, q, r, s), max(p, q, r, s))
		square := b.root(f.a) == b.root(f.b)
		if square {
			b.offer(f.result, 0, infinity)
		}
		// A factor is no larger than the product, unless only the other is 0.
		always := rLo > 0 || rHi < 0 || square
		if always || bLo > 0 || bHi < 0 {
			signed(f.a, rSize, false)
		}
		if always || aLo > 0 || aHi < 0 {
			signed(f.b, rSize, false)
		}
	case model.FuncDiv:
		signed(f.result, aSize, aLo >= 0 && bLo >= 0)
		signed(f.a, scaled(moved(rSize, 1), bSize), false)
	case model.FuncMod:
		signed(f.result, min(aSize, bSize), aLo >= 0)
	case model.FuncPow:
		signed(f.result, powerBound(aSize, bHi), aLo >= 0)
	case model.FuncMin:
		b.offer(f.result, min(aLo, bLo), min(aHi, bHi))
		b.offer(f.a, rLo, infinity)
		b.offer(f.b, rLo, infinity)
	case model.FuncMax:
		b.offer(f.result, max(aLo, bLo), max(aHi, bHi))
		b.offer(f.a, -infinity, rHi)
		b.offer(f.b, -infinity, rHi)
	case model.FuncAbs:
		signed(f.result, aSize, true)
		signed(f.a, rHi, false)
	}
}

// powerBound returns a bound on |aᵇ| for |a| <= base and b <= exponent.
func powerBound(base, exponent int64) int64 {
	bound := int64(1)
	for ; exponent > 0 && base > 1 && finite(bound); exponent-- {
		bound = scaled(bound, base)
	}
	return bound
}
