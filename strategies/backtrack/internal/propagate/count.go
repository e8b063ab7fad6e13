package propagate

import (
	"context"
	"math/big"
	"math/bits"

	"github.com/hexagram-cp/hexagram/strategies"
)

// A factor is the size of a free variable on the path.
type factor struct {
	size    uint64
	product uint64 // of the sizes up to this one; 0 if that overflows
}

// Count returns the number of solutions. A variable that no constraint restricts
// any longer multiplies the count, and is not searched.
func (s *Solver) Count(ctx context.Context, r strategies.Request) (*big.Int, error) {
	defer s.end()
	total := new(big.Int)
	if !s.begin(ctx, r, nil) {
		return total, s.err
	}
	s.counting = true
	var small uint64 // the part of the count that is not yet in total
	for more := true; more && s.descend(forever) == solved; more = s.backtrack() {
		weight := uint64(1)
		if n := len(s.factors); n > 0 {
			weight = s.factors[n-1].product
		}
		var carry uint64
		small, carry = bits.Add64(small, weight, 0)
		switch {
		case r.Limit != 0 && (weight == 0 || carry != 0 || small >= r.Limit):
			return total.SetUint64(r.Limit), nil
		case weight == 0:
			total.Add(total, s.multiply(s.factors))
		case carry != 0:
			total.Add(total, new(big.Int).Lsh(big.NewInt(1), 64))
		}
	}
	if s.err != nil {
		return nil, s.err
	}
	return total.Add(total, new(big.Int).SetUint64(small)), nil
}

// multiply returns the product of the sizes, by halves so that long numbers meet
// only near the end.
func (s *search) multiply(factors []factor) *big.Int {
	if len(factors) == 1 {
		return new(big.Int).SetUint64(factors[0].size)
	}
	half := len(factors) / 2
	a, b := s.multiply(factors[:half]), s.multiply(factors[half:])
	if !s.spend(len(factors)) {
		return a
	}
	return a.Mul(a, b)
}

// sample reports whether x is free. If so it fixes x, and notes its size.
func (s *search) sample(x *variable) bool {
	if !x.free() {
		return false
	}
	f := factor{size: x.exactSize(), product: 1}
	if n := len(s.factors); n > 0 {
		f.product = s.factors[n-1].product
	}
	over, product := bits.Mul64(f.product, f.size)
	if f.product = product; over != 0 {
		f.product = 0
	}
	c := condition{x, x.lo, atMost}
	s.factors, s.path = append(s.factors, f), append(s.path, step{c, s.level, sampled})
	return s.enter(c)
}

// A partlyIdle propagator can be done with one variable before it is entailed.
type partlyIdle interface {
	idleFor(x *variable) bool
}

// free reports whether, at a fixpoint, each value of x extends to the same
// solutions of the other variables.
func (x *variable) free() bool {
	for _, t := range x.watchers {
		if t.status != retired {
			if p, ok := t.propagator.(partlyIdle); !ok || !p.idleFor(x) {
				return false
			}
		}
	}
	for _, m := range x.groups {
		if !m.idle() {
			return false
		}
	}
	return x.hooks == nil || x.hooks.idle()
}
