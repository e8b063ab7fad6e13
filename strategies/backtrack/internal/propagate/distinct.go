package propagate

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/hexagram-cp/hexagram/model"
)

// A group is the open operands of an all-different. When one is fixed, its value
// is removed from the others.
type group struct {
	members []view
	scope   []*variable // parallel to members
	// aligned says that the members are words in which each bit stands for the
	// same value.
	aligned bool
}

// A membership is the place of a variable in a group.
type membership struct {
	*group
	at int
}

// claimValue removes the value of the fixed variable x from its groups.
func (s *store) claimValue(x *variable) bool {
	for _, m := range x.groups {
		s.steps -= len(m.scope)
		if m.aligned {
			bit := x.bits
			for _, y := range m.scope {
				if y.bits&bit != 0 && y != x && !s.setBits(y, y.bits&^bit) {
					return s.clash(x, y)
				}
			}
			continue
		}
		v := m.members[m.at].lo()
		for _, y := range m.members {
			if y.has(v) && y.x != x && !s.exclude(y, v) {
				return s.clash(x, y.x)
			}
		}
	}
	return true
}

// idle reports whether the member no longer affects the rest of its group.
func (m membership) idle() bool {
	me := m.members[m.at]
	return !slices.ContainsFunc(m.members, func(y view) bool { return y.x != me.x && y.meets(me) })
}

// A pigeonhole counts the values left to an all-different whose values all fit
// one window. With too few it fails. With just enough each must be used, so a
// value that only one member can take goes to that member: a hidden single.
type pigeonhole struct {
	*group
	from int64 // the start of the window
}

func (p *pigeonhole) propagate(s *store) outcome {
	var once, twice, taken uint64
	for _, a := range p.members {
		w := p.valuesOf(a)
		twice |= once & w
		once |= w
		if w&(w-1) == 0 {
			taken |= w
		}
	}
	switch spare := bits.OnesCount64(once) - len(p.members); {
	case spare < 0:
		return failed
	case once == taken:
		return entailed
	case spare > 0 || once&^twice&^taken == 0:
		return stable
	}
	singles := once &^ twice &^ taken
	for _, a := range p.members {
		if w := p.valuesOf(a) & singles; w != 0 {
			if w&(w-1) != 0 || !s.fix(a.x, p.from+int64(bits.TrailingZeros64(w))-a.off) {
				return failed
			}
		}
	}
	return unstable
}

func (p *pigeonhole) valuesOf(a view) uint64 {
	if p.aligned {
		return a.x.bits
	}
	return a.window(p.from)
}

// A wideDistinct keeps the bounds of the intervals in an all-different off the
// values of the fixed members, since an interval cannot remember their removal.
type wideDistinct struct {
	members []view
	taken   []int64 // scratch space
}

func (p *wideDistinct) propagate(s *store) outcome {
	taken := p.taken[:0]
	for _, a := range p.members {
		if a.fixed() {
			taken = append(taken, a.lo())
		}
	}
	slices.Sort(taken)
	if n := len(taken); len(slices.Compact(taken)) < n {
		return failed
	}
	for _, a := range p.members {
		if a.fixed() || a.x.shape != interval {
			continue
		}
		lo, hi := a.lo(), a.hi()
		for i, _ := slices.BinarySearch(taken, lo); i < len(taken) && taken[i] == lo; i++ {
			lo++
		}
		for i, _ := slices.BinarySearch(taken, hi+1); i > 0 && taken[i-1] == hi; i-- {
			hi--
		}
		if !s.clip(a, lo, hi) {
			return failed
		}
	}
	return unstable
}

// idleFor reports whether no other member can meet x.
func (p *wideDistinct) idleFor(x *variable) bool {
	for at, a := range p.members {
		if a.x == x && !(membership{&group{members: p.members}, at}).idle() {
			return false
		}
	}
	return true
}

func (b *builder) addAllDifferent(c model.AllDifferentConstraint) {
	members := b.views(c.Operands)
	if hasRepeat(members) {
		b.refuted = true
		return
	}
	if len(members) < 2 {
		return
	}
	g := &group{members: members, scope: scopeOf(members...), aligned: true}
	reach := noValues
	for at, a := range members {
		g.aligned = g.aligned && a.x.shape == word && a.x.base+a.off == members[0].x.base+members[0].off
		reach = reach.hull(a.bounds())
		a.x.groups = append(a.x.groups, membership{g, at})
		b.degrees[a.x.id]++
	}
	b.groups = append(b.groups, g)
	switch width := uint64(reach.hi - reach.lo); {
	case width < uint64(len(members)-1):
		b.refuted = true
	case slices.ContainsFunc(g.scope, func(x *variable) bool { return x.shape == interval }):
		b.addTask(&wideDistinct{members, make([]int64, len(members))}, costly, boundsChange, g.scope)
	case width < 64 && len(members) > 2:
		b.addPigeonhole(g, reach.lo)
	}
}

// addPigeonhole adds a pigeonhole where values are scarce enough for it to pay.
func (b *builder) addPigeonhole(g *group, from int64) {
	if g.aligned {
		from = g.members[0].x.base + g.members[0].off
	}
	var values uint64
	for _, a := range g.members {
		values |= a.window(from)
	}
	if bits.OnesCount64(values) <= len(g.members)+1 {
		b.addTask(&pigeonhole{g, from}, costly, anyChange, g.scope)
	}
}

// hasRepeat reports whether some view is listed twice.
func hasRepeat(views []view) bool {
	order := func(a, b view) int { return cmp.Or(cmp.Compare(a.x.id, b.x.id), cmp.Compare(a.off, b.off)) }
	slices.SortFunc(views, order)
	for i := 1; i < len(views); i++ {
		if views[i] == views[i-1] {
			return true
		}
	}
	return false
}
