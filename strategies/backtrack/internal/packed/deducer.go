package packed

import "slices"

// A deducer is the propagator for hard searches. To the walker's singles it adds
// overlaps and Hall sets, and it picks the lanes that have caused most failures.
// It examines only the groups that have changed since the state was last settled,
// so it may miss what another propagator left, until settle is called by itself.
type deducer[L lane] struct {
	*walker[L]
	seen     []L      // each group's lanes as they were last examined
	changing bool     // seen belongs to the state being changed
	weight   []uint64 // by required lane: 1 + the failures that it caused
	matching matching
}

func newDeducer[L lane](w *walker[L]) *deducer[L] {
	return &deducer[L]{walker: w, seen: make([]L, w.lanes), weight: make([]uint64, w.required)}
}

// forget drops what earlier failures taught.
func (d *deducer[L]) forget() {
	for lane := range d.weight {
		d.weight[lane] = 1
	}
}

func (d *deducer[L]) choose(state []L, o option) {
	d.remember(state)
	d.walker.choose(state, o)
}

func (d *deducer[L]) exclude(state []L, o option) {
	d.remember(state)
	d.walker.exclude(state, o)
}

func (d *deducer[L]) remember(state []L) {
	if !d.changing {
		copy(d.seen, state)
		d.changing = true
	}
}

// settle examines every group if no change came before it.
func (d *deducer[L]) settle(state []L) bool {
	if !d.changing {
		clear(d.seen)
	}
	d.changing = false
	if !d.singles(state) {
		return false
	}
	for i, quiet := 0, 0; quiet < len(d.groups); i = (i + 1) % len(d.groups) {
		g := &d.groups[i]
		lanes, seen := state[g.first:][:len(g.values)], d.seen[g.first:][:len(g.values)]
		if slices.Equal(lanes, seen) {
			quiet++
			continue
		}
		quiet = 0
		if !d.examine(state, g, lanes, seen) || !d.singles(state) {
			return false
		}
	}
	return true
}

// singles is the walker's settle, with the blame for a failure.
func (d *deducer[L]) singles(state []L) bool {
	if d.walker.settle(state) {
		return true
	}
	d.weight[d.emptied]++
	return false
}

// examine prunes by one group, whose lanes in state are given, and reports false
// if its operands cannot all have values.
func (d *deducer[L]) examine(state []L, g *group, lanes, seen []L) bool {
	for i, x := range lanes {
		if x != seen[i] && isPlural(x) && g.isPermutation() {
			d.pruneOverlaps(state, g.first+i)
		}
		seen[i] = x
	}
	m := &d.matching
	m.takers = m.takers[:0]
	for _, x := range lanes {
		m.takers = append(m.takers, uint64(x))
	}
	if !m.prune(len(g.operands)) {
		for _, x := range g.operands {
			if isPlural(state[x.Index()]) {
				d.weight[x.Index()]++
			}
		}
		d.n = 0
		return false
	}
	for i, viable := range m.takers {
		d.keepOnly(state, g.first+i, L(viable))
	}
	return true
}

// keepOnly removes the options of a lane that are not in keep.
func (d *deducer[L]) keepOnly(state []L, lane int, keep L) {
	for drop := state[lane] &^ keep; drop != 0; drop &= drop - 1 {
		d.walker.exclude(state, d.optionAt(lane, lowest(drop)))
	}
}

// pruneOverlaps looks for other lanes that hold every option of a required lane.
// One of those options will be chosen, so the other lane's remaining ones go.
func (d *deducer[L]) pruneOverlaps(state []L, lane int) {
	live := state[lane]
	for _, s := range d.slotsOf(d.optionAt(lane, lowest(live))) {
		if other := s.lane(); other != lane && size(state[other]) > size(live) {
			if inside := d.within(lane, live, other); inside != 0 {
				d.keepOnly(state, other, inside)
			}
		}
	}
}

// within returns the bits in the other lane of the live options of a lane, or 0 if
// any of them is not in it.
func (d *deducer[L]) within(lane int, live L, other int) L {
	var inside L
	for ; live != 0; live &= live - 1 {
		before := inside
		for _, s := range d.slotsOf(d.optionAt(lane, lowest(live))) {
			if s.lane() == other {
				inside |= 1 << s.bit()
			}
		}
		if inside == before {
			return 0
		}
	}
	return inside
}

// pick returns the first of the lanes with the fewest options for their weight.
func (d *deducer[L]) pick(state []L) int {
	best, options, weight := -1, uint64(1), uint64(0)
	for lane, x := range state[:d.required] {
		if n := uint64(size(x)); n > 1 && n*weight < options*d.weight[lane] {
			best, options, weight = lane, n, d.weight[lane]
		}
	}
	return best
}
