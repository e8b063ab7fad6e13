package propagate

import (
	"math/bits"
	"slices"
)

// The hooks of a variable are constraints too small to be worth a task. They act
// as soon as a change is announced, and touch only what that change affects.
type hooks struct {
	implies [2][]condition // of a Boolean, by value: what follows from it
	watches [2]*watch      // of a Boolean, by value: the clauses that it hurts
	clauses []*clause      // of a Boolean: all that mention it
	differs []view         // each must differ from the variable; none is an interval
	equals  []flag         // true when the variable is the value; sorted
	atMosts []flag         // true when the variable is at most the value; sorted
	shares  []share        // its terms in long sums
}

// A flag is a literal that stands for a comparison with a value.
type flag struct {
	value int64
	literal
}

// A hole is a value removed from the inside of a bitset that has equals flags.
type hole struct {
	x     *variable
	value int64
}

// hook returns the hooks of x, for adding to.
func (x *variable) hook() *hooks {
	if x.hooks == nil {
		x.hooks = new(hooks)
	}
	return x.hooks
}

// runHooks acts on the change from x.before. No hook narrows its own variable
// without failing.
func (s *store) runHooks(x *variable) bool {
	h := x.hooks
	if len(h.shares) > 0 {
		s.updateTallies(x)
	}
	if len(h.equals) > 0 && !s.updateEquals(x) || len(h.atMosts) > 0 && !s.updateAtMosts(x) {
		return false
	}
	if !x.fixed() {
		return true
	}
	for _, y := range h.differs {
		if y.has(x.lo) && !s.exclude(y, x.lo) {
			return s.clash(x, y.x)
		}
	}
	implied := h.implies[x.lo&1]
	for _, c := range implied {
		if !s.impose(c) {
			return s.clash(x, c.x)
		}
	}
	s.steps -= len(h.differs) + len(implied)
	return h.watches[x.lo&1] == nil || s.visitClauses(&h.watches[x.lo&1])
}

// flagsFrom returns the flags whose value is v or more.
func flagsFrom(flags []flag, v int64) []flag {
	// Flags usually cover a range with no gap, which saves the search.
	if v <= flags[0].value {
		return flags
	}
	if i := uint64(v - flags[0].value); i < uint64(len(flags)) && flags[i].value == v && flags[i-1].value < v {
		return flags[i:]
	}
	i, _ := slices.BinarySearchFunc(flags, v, flag.compareTo)
	return flags[i:]
}

func (f flag) compareTo(v int64) int {
	if f.value < v {
		return -1
	}
	return 1
}

// setFlags gives a truth value to those flags of x whose values lie in lo..hi.
func (s *store) setFlags(x *variable, flags []flag, lo, hi int64, truth bool) bool {
	if lo > hi {
		return true
	}
	for _, f := range flagsFrom(flags, lo) {
		if f.value > hi {
			break
		}
		l := f.literal
		if !truth {
			l = l.not()
		}
		if !s.assert(l) {
			return s.clash(x, l.x)
		}
	}
	return true
}

func (s *store) updateAtMosts(x *variable) bool {
	flags := x.hooks.atMosts
	return s.setFlags(x, flags, x.before.lo, x.lo-1, false) && s.setFlags(x, flags, x.hi, x.before.hi-1, true)
}

func (s *store) updateEquals(x *variable) bool {
	flags := x.hooks.equals
	if x.fixed() && !s.setFlags(x, flags, x.lo, x.lo, true) {
		return false
	}
	if x.shape == word {
		for gone := x.before.bits &^ x.bits; gone != 0; {
			// Adding its lowest bit to gone carries across one run of values.
			carried := gone + gone&-gone
			lo, end := bits.TrailingZeros64(gone), bits.TrailingZeros64(carried)
			if !s.setFlags(x, flags, x.base+int64(lo), x.base+int64(end)-1, false) {
				return false
			}
			gone &= carried
		}
		return true
	}
	for _, h := range s.holes {
		if !s.setFlags(h.x, h.x.hooks.equals, h.value, h.value, false) {
			return false
		}
	}
	s.holes = s.holes[:0]
	return s.setFlags(x, flags, x.before.lo, x.lo-1, false) && s.setFlags(x, flags, x.hi+1, x.before.hi, false)
}

// idle reports whether, at a fixpoint, the hooks of the open variable x neither
// restrict it nor depend on it.
func (h *hooks) idle() bool {
	open := func(f flag) bool { return !f.x.fixed() }
	undecided := func(c condition) bool { return !c.holds() }
	return !slices.ContainsFunc(h.differs, func(y view) bool { return !y.fixed() }) &&
		!slices.ContainsFunc(h.implies[0], undecided) && !slices.ContainsFunc(h.implies[1], undecided) &&
		!slices.ContainsFunc(h.equals, open) && !slices.ContainsFunc(h.atMosts, open) &&
		!slices.ContainsFunc(h.shares, func(p share) bool { return p.task.status != retired }) &&
		!slices.ContainsFunc(h.clauses, func(c *clause) bool { return !slices.ContainsFunc(c.literals, literal.isTrue) })
}
