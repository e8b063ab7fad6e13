package packed

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// viableTakers tries every assignment, and returns the takers that occur in one.
func viableTakers(takers []uint64, operands int) (viable []uint64, ok bool) {
	viable = make([]uint64, len(takers))
	var assign func(p int, used uint64) bool
	assign = func(p int, used uint64) bool {
		complete := p == operands
		for v := range takers {
			if takers[v]>>p&1 != 0 && used>>v&1 == 0 && assign(p+1, used|1<<v) {
				viable[v] |= 1 << p
				complete = true
			}
		}
		return complete
	}
	return viable, assign(0, 0)
}

func TestMatchingPrunesExactly(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var m matching
	for range 5000 {
		operands := 1 + rng.IntN(7)
		takers := make([]uint64, operands+rng.IntN(3))
		for v := range takers {
			takers[v] = rng.Uint64N(1<<operands)&rng.Uint64() | 1<<rng.IntN(operands)
		}
		want, wantOK := viableTakers(takers, operands)
		m.takers = slices.Clone(takers)
		if ok := m.prune(operands); ok != wantOK || ok && !slices.Equal(m.takers, want) {
			t.Fatalf("prune(%b) = %b, %v; want %b, %v", takers, m.takers, ok, want, wantOK)
		}
	}
}
