package encode

import "github.com/hexagram-cp/hexagram/model"

// argumentPairs returns the number of pairs that eachResult tries.
func (e *encoder) argumentPairs(c model.FunctionConstraint) uint64 {
	if c.A.Index() == c.B.Index() {
		return e.domain(c.A).Size()
	}
	return times(e.domain(c.A).Size(), e.domain(c.B).Size())
}

// eachResult visits each pair of arguments that has a result in the legal range.
func (e *encoder) eachResult(c model.FunctionConstraint, visit func(result, a, b int64)) {
	second := e.domain(c.B)
	for v := range e.domain(c.A).All() {
		if c.A.Index() == c.B.Index() {
			second = model.Range(v, v)
		}
		for w := range second.All() {
			if !e.step(1) {
				return
			}
			a, b := v+c.A.Offset(), w+c.B.Offset()
			if result, ok := apply(c.Func, a, b); ok {
				visit(result, a, b)
			}
		}
	}
}

// apply returns f(a, b), unless it is undefined or outside the legal range.
func apply(f model.Func, a, b int64) (int64, bool) {
	switch {
	case f == model.FuncTimes:
		return product(a, b)
	case f == model.FuncDiv && b != 0:
		return a / b, true
	case f == model.FuncMod && b != 0:
		return a % b, true
	case f == model.FuncPow:
		return power(a, b)
	case f == model.FuncMin:
		return min(a, b), true
	case f == model.FuncMax:
		return max(a, b), true
	case f == model.FuncAbs:
		return abs(a), true
	}
	return 0, false
}

func abs(v int64) int64 { return max(v, -v) }

func product(a, b int64) (int64, bool) {
	return a * b, times(uint64(abs(a)), uint64(abs(b))) <= uint64(model.MaxValue)
}

func power(base, exponent int64) (int64, bool) {
	switch {
	case exponent == 0 || base == 1 || base == -1 && exponent%2 == 0:
		return 1, true
	case base == -1:
		return -1, true
	case base == 0:
		return 0, exponent > 0
	case exponent < 0:
		return 0, true
	}
	result, ok := int64(1), true
	for ; ok && exponent > 0; exponent-- { // |base| ≥ 2, so this ends within 63 rounds
		result, ok = product(result, base)
	}
	return result, ok
}
