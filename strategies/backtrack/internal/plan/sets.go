package plan

import (
	"iter"
	"math/bits"
)

// Sets of variables and sets of values are words, with bit i standing for i.

func has(set uint64, i int) bool { return set>>(i&63)&1 != 0 }

// members yields the members of a set in increasing order.
func members(set uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := set; rest != 0; rest &= rest - 1 {
			if !yield(bits.TrailingZeros64(rest)) {
				return
			}
		}
	}
}

// below returns the set of 0 to n-1.
func below(n int) uint64 { return 1<<uint(n) - 1 }

// singles returns the variables that have at most one value.
func singles(domains []uint64) (set uint64) {
	for x, d := range domains {
		set |= (1 - min(d&(d-1), 1)) << (x & 63)
	}
	return set
}

// lowered returns the set with k subtracted from each member. A negative count
// converts to a huge one, so at most one of the shifts leaves anything, or k is 0.
func lowered(set uint64, k int64) uint64 { return set>>uint64(k) | set<<uint64(-k) }

// subtracted returns the set with each member subtracted from k.
func subtracted(set uint64, k int64) uint64 { return lowered(bits.Reverse64(set), 63-k) }
