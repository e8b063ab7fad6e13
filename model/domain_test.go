package model_test

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hexagram-cp/hexagram/model"
)

// A mask is the reference for a Domain: bit i stands for the value i-8.
type mask uint16

func (m mask) values() []int64 {
	var values []int64
	for i := range int64(16) {
		if m>>i&1 == 1 {
			values = append(values, i-8)
		}
	}
	return values
}

func (m mask) check(t *testing.T, what string, d model.Domain) {
	t.Helper()
	want := m.values()
	ok := slices.Equal(slices.Collect(d.All()), want) && d.Equal(model.Values(want...)) &&
		d.Size() == uint64(bits.OnesCount16(uint16(m))) && d.IsEmpty() == (m == 0) &&
		(m == 0 || d.Min() == want[0] && d.Max() == want[len(want)-1])
	for v := int64(-10); v < 10; v++ {
		ok = ok && d.Contains(v) == slices.Contains(want, v)
	}
	if !ok {
		t.Fatalf("%s = %v, want %v", what, d, want)
	}
}

func TestDomainsAreSets(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		a, b, i := mask(rng.Uint32()&rng.Uint32()), mask(rng.Uint32()|rng.Uint32()), rng.Int64N(16)
		repeated := slices.Repeat(a.values(), 2)
		slices.Reverse(repeated)
		d, e := model.Values(repeated...), model.Values(b.values()...)
		a.check(t, "Values", d)
		(a | b).check(t, "Union", model.Union(d, e))
		(a & b).check(t, "Intersect", d.Intersect(e))
		(a & (1<<i - 1)).check(t, "Intersect a range", d.Intersect(model.Range(math.MinInt64, i-9)))
		(b &^ (1 << i)).check(t, "Without", e.Without(i-8))
		if d.Equal(e) != (a == b) {
			t.Fatalf("Equal is wrong for %v and %v", d, e)
		}
	}
}

func TestWidestDomain(t *testing.T) {
	d := model.Range(-model.MaxValue, model.MaxValue)
	if got := d.Size(); got != 1<<63+1 {
		t.Errorf("Size = %d, want 2^63+1", got)
	}
	if got, want := d.Without(0).String(), "{-4611686018427387904..-1, 1..4611686018427387904}"; got != want {
		t.Errorf("Without(0) = %s, want %s", got, want)
	}
}
