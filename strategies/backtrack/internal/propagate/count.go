package propagate

import (
	"context"
	"math/big"
	"math/bits"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

// A factor is the size of a free variable on the path.
type factor struct {
	size    uint64
	product uint64 // of the sizes up to this one; 0 if that overflows
}

// Count returns the number of solutions. It multiplies the counts of independent
// parts, and the sizes of variables that no constraint restricts any longer.
func (s *Solver) Count(ctx context.Context, r strategies.Request) (*big.Int, error) {
	if r.Limit == 1 || r.Limit == 2 {
		return s.countFew(ctx, r)
	}
	defer s.end()
	if s.resume(ctx) && s.parts == nil && !s.refuted {
		s.parts = s.independentParts(s.constraints)
	}
	n := new(big.Int)
	if s.begin(ctx, r, nil) {
		if s.counting = true; len(s.parts) <= 2 {
			n = s.count(r.Limit)
		} else if s.countParts(1).Sign() > 0 { // no part is counted in vain
			n = s.countParts(r.Limit)
		}
	}
	if s.err != nil {
		return nil, s.err
	}
	return n, nil
}

// countFew answers a test of existence or uniqueness by enumerating. All its
// difficulty is in finding a solution, and only that search restarts.
func (s *Solver) countFew(ctx context.Context, r strategies.Request) (*big.Int, error) {
	var n uint64
	err := s.Enumerate(ctx, r, func(model.Solution) bool {
		n++
		return n < r.Limit
	})
	if err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(n), nil
}

// countParts returns the product of the counts of the parts.
func (s *Solver) countParts(limit uint64) *big.Int {
	s.reset(s.vars)
	counts := make([]*big.Int, len(s.parts))
	for i, part := range s.parts {
		s.order = order{slots: s.slots[:0], stages: s.stages[:0]}
		for _, x := range part {
			s.add(x)
		}
		s.endStage(ownStage)
		if counts[i] = s.count(limit); counts[i].Sign() == 0 {
			return counts[i]
		}
	}
	return s.multiply(0, len(counts), func(i int) *big.Int { return counts[i] })
}

// count returns the number of ways to fix the variables in the order, but no more
// than a limit that is not 0.
func (s *search) count(limit uint64) *big.Int {
	s.openSearch()
	defer s.closeSearch()
	total := new(big.Int)
	var small uint64 // the part of the count that is not yet in total
	for more := true; more && s.descend(forever) == solved; more = s.backtrack() {
		weight := s.weight()
		var carry uint64
		small, carry = bits.Add64(small, weight, 0)
		switch {
		case limit != 0 && (weight == 0 || carry != 0 || small >= limit):
			return total.SetUint64(limit)
		case weight == 0:
			size := func(i int) *big.Int { return new(big.Int).SetUint64(s.factors[i].size) }
			total.Add(total, s.multiply(0, len(s.factors), size))
		case carry != 0:
			total.Add(total, new(big.Int).Lsh(big.NewInt(1), 64))
		}
	}
	return total.Add(total, new(big.Int).SetUint64(small))
}

// weight returns how many nodes the present one stands for, or 0 if that overflows.
func (s *search) weight() uint64 {
	if n := len(s.factors); n > 0 {
		return s.factors[n-1].product
	}
	return 1
}

// multiply returns the product of number(i) for i in from..to-1, by halves so that
// long numbers meet only near the end.
func (s *search) multiply(from, to int, number func(int) *big.Int) *big.Int {
	if to-from == 1 || !s.spend(to-from) {
		return number(from)
	}
	a, b := s.multiply(from, (from+to)/2, number), s.multiply((from+to)/2, to, number)
	return s.times(a, b)
}

// maxProductWords is the longest that two numbers may be for their product to be
// taken in one go, which cannot be stopped.
const maxProductWords = 1 << 14

// times returns a*b, unless the context ends.
func (s *search) times(a, b *big.Int) *big.Int {
	if len(a.Bits()) < len(b.Bits()) {
		a, b = b, a
	}
	words := a.Bits()
	switch {
	case !s.spend(len(words)):
		return a
	case len(words) <= maxProductWords:
		return new(big.Int).Mul(a, b)
	}
	half := len(words) / 2
	high := s.times(new(big.Int).SetBits(words[half:]), b)
	low := s.times(new(big.Int).SetBits(words[:half:half]), b)
	return new(big.Int).Add(low, new(big.Int).Lsh(high, uint(half*bits.UintSize)))
}

// sample fixes the free variable x and notes its size. It reports whether
// propagation accepts that.
func (s *search) sample(x *variable) bool {
	f := factor{size: x.exactSize()}
	over, product := bits.Mul64(s.weight(), f.size)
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
