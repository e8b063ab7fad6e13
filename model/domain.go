package model

import (
	"cmp"
	"iter"
	"slices"
)

// MaxValue bounds every value in a model: variables, operands and table cells all
// lie in -MaxValue..MaxValue. A [LinearConstraint] has its own bound. The
// difference of two values can reach 2⁶³, which fits a uint64 but not an int64.
const MaxValue int64 = 1 << 62

// A Domain is an immutable set of integers. It is kept as intervals, so a wide
// one costs no more than a narrow one. The zero Domain is empty.
//
// Every value beyond ±[MaxValue] is kept as the first one beyond, so a domain
// that has any is still refused for a variable, and still serves in a clue.
type Domain struct {
	_       [0]func() // == would compare the pointer; use Equal
	lo, end int64     // the values lie in lo..end-1; both are 0 when there are none
	// runs is nil without holes; otherwise sorted, with gaps between them. A pointer
	// keeps a Domain small enough to live in registers.
	runs *[]run
}

// A run is the non-empty interval lo..hi.
type run struct{ lo, hi int64 }

// clamp pulls v to just outside the legal range. It stays illegal, so that a
// model refuses it, but adding 1 to it is safe.
func clamp(v int64) int64 { return min(max(v, -MaxValue-1), MaxValue+1) }

// Range returns the integers from lo to hi inclusive: none if lo > hi.
func Range(lo, hi int64) Domain {
	if lo > hi {
		return Domain{}
	}
	return Domain{lo: clamp(lo), end: clamp(hi) + 1}
}

// Values returns the set of the given values, which may repeat or be unsorted.
func Values(values ...int64) Domain {
	runs := make([]run, len(values))
	for i, v := range values {
		runs[i] = run{clamp(v), clamp(v)}
	}
	return merge(runs)
}

// Union returns the values that are in any of the domains.
func Union(domains ...Domain) Domain {
	var runs []run
	for _, d := range domains {
		for lo, hi := range d.Intervals() {
			runs = append(runs, run{lo, hi})
		}
	}
	return merge(runs)
}

// merge makes a domain of runs in any order, reusing their storage.
func merge(runs []run) Domain {
	slices.SortFunc(runs, func(a, b run) int { return cmp.Compare(a.lo, b.lo) })
	out := runs[:0]
	for _, r := range runs {
		if n := len(out); n > 0 && r.lo <= out[n-1].hi+1 {
			out[n-1].hi = max(out[n-1].hi, r.hi)
		} else {
			out = append(out, r)
		}
	}
	switch len(out) {
	case 0:
		return Domain{}
	case 1:
		return Range(out[0].lo, out[0].hi)
	}
	return Domain{lo: out[0].lo, end: out[len(out)-1].hi + 1, runs: new(out)}
}

// IsEmpty reports whether d has no values.
func (d Domain) IsEmpty() bool { return d.lo == d.end }

// Min returns the smallest value, or 0 if d is empty.
func (d Domain) Min() int64 { return d.lo }

// Max returns the largest value, or -1 if d is empty.
func (d Domain) Max() int64 { return d.end - 1 }

// Size returns the number of values.
func (d Domain) Size() uint64 {
	var n uint64
	for lo, hi := range d.Intervals() {
		n += uint64(hi) - uint64(lo) + 1
	}
	return n
}

// Contains reports whether v is in d.
func (d Domain) Contains(v int64) bool {
	return d.lo <= v && v < d.end && (d.runs == nil || d.inRun(v))
}

func (d Domain) inRun(v int64) bool {
	i, _ := slices.BinarySearchFunc(*d.runs, v, func(r run, v int64) int { return cmp.Compare(r.hi, v) })
	return (*d.runs)[i].lo <= v
}

// Intervals yields the inclusive ends of each maximal interval of d, in
// increasing order.
func (d Domain) Intervals() iter.Seq2[int64, int64] {
	return func(yield func(lo, hi int64) bool) {
		for i := range d.numRuns() {
			if r := d.run(i); !yield(r.lo, r.hi) {
				return
			}
		}
	}
}

// All yields the values of d in increasing order.
func (d Domain) All() iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for lo, hi := range d.Intervals() {
			for v := lo; v <= hi; v++ {
				if !yield(v) {
					return
				}
			}
		}
	}
}

func (d Domain) numRuns() int {
	switch {
	case d.runs != nil:
		return len(*d.runs)
	case d.IsEmpty():
		return 0
	}
	return 1
}

func (d Domain) run(i int) run {
	if d.runs == nil {
		return run{d.lo, d.end - 1}
	}
	return (*d.runs)[i]
}

// Intersect returns the values that are in both d and e.
func (d Domain) Intersect(e Domain) Domain {
	if d.runs == nil && e.runs == nil {
		return Range(max(d.Min(), e.Min()), min(d.Max(), e.Max()))
	}
	var out []run
	for i, j := 0, 0; i < d.numRuns() && j < e.numRuns(); {
		a, b := d.run(i), e.run(j)
		if r := (run{max(a.lo, b.lo), min(a.hi, b.hi)}); r.lo <= r.hi {
			out = append(out, r)
		}
		if a.hi < b.hi {
			i++
		} else {
			j++
		}
	}
	return merge(out)
}

// Without returns d less the value v.
func (d Domain) Without(v int64) Domain {
	if !d.Contains(v) {
		return d
	}
	around := Union(Range(d.Min(), v-1), Range(v+1, d.Max()))
	if d.runs == nil {
		return around
	}
	return d.Intersect(around)
}

// Equal reports whether d and e hold the same values.
func (d Domain) Equal(e Domain) bool {
	if d.runs == nil || e.runs == nil {
		return d.lo == e.lo && d.end == e.end && d.runs == e.runs
	}
	return slices.Equal(*d.runs, *e.runs)
}

// legal reports whether every value lies within ±MaxValue.
func (d Domain) legal() bool { return -MaxValue <= d.Min() && d.Max() <= MaxValue }

// shift adds k to every value, clamping any that leave the legal range.
func (d Domain) shift(k int64) Domain {
	switch {
	case k == 0 || d.IsEmpty():
		return d
	case d.runs == nil:
		return Range(saturatingAdd(d.Min(), k), saturatingAdd(d.Max(), k))
	}
	runs := make([]run, 0, d.numRuns())
	for lo, hi := range d.Intervals() {
		runs = append(runs, run{clamp(saturatingAdd(lo, k)), clamp(saturatingAdd(hi, k))})
	}
	return merge(runs)
}
