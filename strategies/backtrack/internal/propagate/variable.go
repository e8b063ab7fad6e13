package propagate

import (
	"iter"
	"math/bits"
	"sort"
)

// A shape says how a variable keeps its values.
type shape uint8

const (
	word     shape = iota // one bit per value, in state.bits
	bitset                // one bit per value, in wide.words
	interval              // bounds only: the search can make no hole in it
)

// A state is the part of a domain that the trail copies. Both bounds are values
// of the domain.
type state struct {
	lo, hi int64
	bits   uint64 // word: bit i stands for base+i; bitset: the number of values
}

// A variable is a domain, and whatever must hear of its changes.
type variable struct {
	state
	base    int64
	level   int32 // the latest level at which the trail saved the state
	shape   shape
	pending bool // it waits in the store's list of changes
	indexes bool // it is the index of an element

	before state     // while pending: the state that its listeners last saw
	cause  *task     // while pending: the one task that changed it, or nil
	next   *variable // while pending: the next in the list

	watchers []*task  // those of any change, then of bounds, then of fixing
	heard    [2]int32 // how many watchers hear anyChange, and boundsChange
	groups   []membership
	hooks    *hooks
	wide     *wide

	weight  float64  // grows with the failures that it had a part in
	ranking *ranking // to be told of changes, or nil
	slot    int32    // its place in the branching order
	id      int32    // its place in the model
}

// wide holds what does not fit a word. Values outside the bounds are stale.
type wide struct {
	words []uint64 // of a bitset, with one spare at the end
	runs  []span   // of an interval with given holes; otherwise nil
}

// A span is the integers lo..hi: none if lo > hi.
type span struct{ lo, hi int64 }

func (x *variable) fixed() bool { return x.lo == x.hi }

func (x *variable) isInterval() bool { return x.shape == interval }

// width returns hi-lo, which may not fit an int64.
func (x *variable) width() uint64 { return uint64(x.hi - x.lo) }

// size returns the number of values, but overlooks the holes of an interval.
func (x *variable) size() uint64 {
	switch x.shape {
	case word:
		return uint64(bits.OnesCount64(x.bits))
	case bitset:
		return x.bits
	}
	return x.width() + 1
}

// exactSize returns the number of values.
func (x *variable) exactSize() uint64 {
	if x.shape != interval || x.wide.runs == nil {
		return x.size()
	}
	var n uint64
	for _, r := range x.wide.runs[x.runFrom(x.lo) : x.runFrom(x.hi)+1] {
		n += uint64(min(r.hi, x.hi)-max(r.lo, x.lo)) + 1
	}
	return n
}

func (x *variable) has(v int64) bool {
	if x.shape == word {
		return x.bits>>uint64(v-x.base)&1 != 0
	}
	return x.wideHas(v)
}

func (x *variable) wideHas(v int64) bool {
	switch {
	case v < x.lo || v > x.hi:
		return false
	case x.shape == bitset:
		return x.wide.words[(v-x.base)>>6]>>((v-x.base)&63)&1 != 0
	}
	return x.wide.runs == nil || x.wide.runs[x.runFrom(v)].lo <= v
}

// runFrom returns the index of the first run that does not end before v.
func (x *variable) runFrom(v int64) int {
	runs := x.wide.runs
	return sort.Search(len(runs), func(i int) bool { return runs[i].hi >= v })
}

// atLeast returns the least value that is v or more, for v within the bounds.
func (x *variable) atLeast(v int64) int64 {
	switch {
	case x.shape == word:
		return v + int64(bits.TrailingZeros64(x.bits>>((v-x.base)&63)))
	case x.shape == bitset:
		for i := v - x.base; ; i = (i | 63) + 1 {
			if w := x.wide.words[i>>6] >> (i & 63); w != 0 {
				return x.base + i + int64(bits.TrailingZeros64(w))
			}
		}
	case x.wide.runs != nil:
		return max(v, x.wide.runs[x.runFrom(v)].lo)
	}
	return v
}

// atMost returns the greatest value that is v or less, for v within the bounds.
func (x *variable) atMost(v int64) int64 {
	switch {
	case x.shape == word:
		return v - int64(bits.LeadingZeros64(x.bits<<(^(v-x.base)&63)))
	case x.shape == bitset:
		for i := v - x.base; ; i = i&^63 - 1 {
			if w := x.wide.words[i>>6] << (^i & 63); w != 0 {
				return x.base + i - int64(bits.LeadingZeros64(w))
			}
		}
	case x.wide.runs != nil:
		if i := x.runFrom(v); x.wide.runs[i].lo > v {
			return x.wide.runs[i-1].hi
		}
	}
	return v
}

// countBetween returns the number of bits that a bitset has set for lo..hi.
func (x *variable) countBetween(lo, hi int64) uint64 {
	i, j := lo-x.base, hi-x.base
	words := x.wide.words[i>>6 : j>>6+1]
	n := -bits.OnesCount64(words[0]&(1<<(i&63)-1)) - bits.OnesCount64(words[len(words)-1]>>(j&63)>>1)
	for _, w := range words {
		n += bits.OnesCount64(w)
	}
	return uint64(n)
}

// A view is a variable plus a constant. The model keeps its values within
// ±2^62, so its methods compare with the bounds before they subtract the offset.
type view struct {
	x   *variable
	off int64
}

func (a view) lo() int64    { return a.x.lo + a.off }
func (a view) hi() int64    { return a.x.hi + a.off }
func (a view) fixed() bool  { return a.x.fixed() }
func (a view) bounds() span { return span{a.lo(), a.hi()} }

// has needs no comparison: a difference that wraps is far outside any domain.
func (a view) has(v int64) bool { return a.x.has(v - a.off) }

// window returns a word whose bit i says whether a has the value from+i. It
// overlooks the holes of an interval.
func (a view) window(from int64) uint64 {
	lo, hi := a.lo(), a.hi()
	if from > hi || from+63 < lo {
		return 0
	}
	at := from - a.off - a.x.base
	if a.x.shape == word {
		return shift(a.x.bits, -at)
	}
	inside := ^uint64(0)
	if lo > from {
		inside <<= (lo - from) & 63
	}
	if hi < from+63 {
		inside &= 2<<((hi-from)&63) - 1
	}
	if a.x.shape == interval {
		return inside
	}
	words := a.x.wide.words
	if at < 0 {
		return inside & (words[0] << (-at & 63))
	}
	return inside & (words[at>>6]>>(at&63) | words[at>>6+1]<<1<<(^at&63))
}

// values yields the values of a view that is not a wide interval, in increasing
// order. The caller may remove the value that it is given.
func (a view) values() iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for from := a.lo(); from <= a.hi(); from += 64 {
			for w := a.window(from); w != 0; w &= w - 1 {
				if !yield(from + int64(bits.TrailingZeros64(w))) {
					return
				}
			}
		}
	}
}

// meets reports whether a and b may share a value. It is exact if one is fixed.
func (a view) meets(b view) bool {
	lo, hi := max(a.lo(), b.lo()), min(a.hi(), b.hi())
	switch {
	case a.x == b.x:
		return a == b
	case lo >= hi:
		return lo == hi && a.has(lo) && b.has(lo)
	case a.x.shape == interval || b.x.shape == interval:
		return true
	}
	for ; lo <= hi; lo += 64 {
		if a.window(lo)&b.window(lo) != 0 {
			return true
		}
	}
	return false
}

// shift moves w up by n bits, or down if n is negative.
func shift(w uint64, n int64) uint64 {
	if n >= 0 {
		return w << uint64(n)
	}
	return w >> uint64(-n)
}
