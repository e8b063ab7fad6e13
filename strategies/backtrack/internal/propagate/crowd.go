package propagate

import "math/bits"

// crowdSize is the number of members from which a group is a crowd. Fixing n
// members removes about n²/2 values, so for a crowd the trail keeps one bit for
// each removal, and not a state and a word.
const crowdSize = 256

// A claim records which of 64 members of a crowd have lost a value.
//
// Invariant: the trail had saved nothing of those members at the claim's level.
// So a level is undone by restoring what was saved, and then returning its claims.
type claim struct {
	members []view
	value   int64
	losers  uint64 // by index in members
}

// claimInCrowd removes the value of a fixed member from the others.
func (s *store) claimInCrowd(m membership) bool {
	owner := m.members[m.at]
	for from := 0; from < len(m.members); from += 64 {
		c := claim{members: m.members[from:min(from+64, len(m.members))], value: owner.lo()}
		var clashing *variable
		for i, y := range c.members {
			switch {
			case !y.has(c.value) || from+i == m.at:
			case y.x.level != s.level && y.x.shape != word && y.x.hooks == nil && !y.fixed():
				s.removeUnsaved(y.x, c.value-y.off)
				c.losers |= 1 << i
			case !s.exclude(y, c.value):
				clashing = y.x
			}
		}
		if c.losers != 0 {
			s.claims = append(s.claims, c)
		}
		if clashing != nil {
			return s.clash(owner.x, clashing)
		}
	}
	return true
}

// removeUnsaved is remove without the trail, for a value of an open bitset or
// interval that has no hooks.
func (s *store) removeUnsaved(x *variable, v int64) {
	if x.shape == interval && v != x.lo && v != x.hi {
		return
	}
	s.list(x)
	if x.shape == bitset {
		x.bits--
		x.wide.words[(v-x.base)>>6] &^= 1 << ((v - x.base) & 63)
	}
	switch v {
	case x.lo:
		x.lo = x.atLeast(v + 1)
	case x.hi:
		x.hi = x.atMost(v - 1)
	}
}

// undo gives the value back to the members that lost it.
func (c *claim) undo() {
	for w := c.losers; w != 0; w &= w - 1 {
		y := c.members[bits.TrailingZeros64(w)]
		x, v := y.x, c.value-y.off
		if x.shape == bitset {
			x.bits++
			x.wide.words[(v-x.base)>>6] |= 1 << ((v - x.base) & 63)
		}
		x.lo, x.hi = min(x.lo, v), max(x.hi, v)
		if x.ranking != nil {
			x.ranking.touch(x)
		}
	}
}
