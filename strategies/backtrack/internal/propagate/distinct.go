package propagate

import (
	"math/bits"
	"slices"

	"github.com/hexagram-cp/hexagram/model"
)

// A group is the operands of an all-different. When one is fixed, its value
// is removed from the others.
type group struct {
	members []view
	scope   []*variable // parallel to members
	// aligned says that the members are words in which each bit stands for the
	// same value.
	aligned bool
	// plain says moreover that bit i stands for the value i, with no offset.
	plain bool
}

// A membership is the place of a variable in a group.
type membership struct {
	*group
	at int
}

// claimValue removes the value of the fixed variable x from its groups.
func (s *store) claimValue(x *variable) bool {
	for _, m := range x.groups {
		if s.steps -= len(m.scope); s.steps < 0 && !s.poll() {
			return false
		}
		if m.aligned {
			bit := x.bits
			for i, y := range m.scope {
				if y.bits&bit != 0 && i != m.at && !s.setBits(y, y.bits&^bit) {
					return s.clash(x, y)
				}
			}
			continue
		}
		if len(m.members) >= s.crowdSize {
			if !s.claimInCrowd(m) {
				return false
			}
			continue
		}
		v := m.members[m.at].lo()
		for i, y := range m.members {
			if y.has(v) && i != m.at && !s.exclude(y, v) {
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

// addGroups adds the all-differents among the constraints.
func (b *builder) addGroups(constraints []model.Constraint) {
	var all []model.AllDifferentConstraint
	total := 0
	for _, c := range constraints {
		if c, ok := c.(model.AllDifferentConstraint); ok && b.spend(len(c.Operands)) {
			all, total = append(all, c), total+len(c.Operands)
			for _, x := range c.Operands {
				b.places[b.view(x).x.id]++
			}
		}
	}
	room := make([]membership, total)
	for i := 0; len(room) > 0; i++ {
		n := b.places[i]
		b.vars[i].groups, room, b.places[i] = room[:0:n], room[n:], 0
	}
	for _, c := range all {
		if !b.refuted && b.spend(64) {
			b.addAllDifferent(c)
		}
	}
}

func (b *builder) addAllDifferent(c model.AllDifferentConstraint) {
	members := b.views(c.Operands)
	g := &group{members: members, scope: scopeOf(members...), aligned: true, plain: true}
	reach := noValues
	if b.refuted = b.hasRepeat(g); b.refuted || len(members) < 2 {
		return
	}
	for at, a := range members {
		g.aligned = g.aligned && a.x.shape == word && a.x.base+a.off == members[0].x.base+members[0].off
		g.plain = g.plain && g.aligned && a.x.base == 0 && a.off == 0
		reach = reach.hull(a.bounds())
		a.x.groups = append(a.x.groups, membership{g, at})
		b.degrees[a.x.id]++
	}
	b.groups = append(b.groups, g)
	switch width := uint64(reach.hi - reach.lo); {
	case width < uint64(len(members)-1):
		b.refuted = true
	case slices.ContainsFunc(g.scope, (*variable).isInterval):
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

// hasRepeat reports whether some open view is listed twice.
func (b *builder) hasRepeat(g *group) bool {
	if !b.repeats(g.scope) {
		return false
	}
	seen := map[view]bool{}
	for _, a := range g.members {
		if seen[a] || !b.spend(16) {
			return true
		}
		seen[a] = true
	}
	return false
}
