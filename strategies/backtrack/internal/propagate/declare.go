package propagate

import "github.com/hexagram-cp/hexagram/model"

const (
	// maxBitsetSpan is the widest domain that can record holes.
	maxBitsetSpan = 1 << 16
	// maxBitsetWords limits the memory of all bitsets together. Variables that
	// come after it is spent are intervals.
	maxBitsetWords = 1 << 22
)

// confineIndices narrows the domain of each element's index to its items.
func (b *builder) confineIndices(m *model.Model, domains []model.Domain) {
	for _, c := range m.Constraints() {
		if e, ok := c.(model.ElementConstraint); ok && !e.Index.IsConst() && b.spend(16) {
			b.view(e.Index).x.indexes = true
			d, items := &domains[e.Index.Index()], e.Index.In(model.Range(0, int64(len(e.Items))-1)).Domain
			if d.Min() < items.Min() || d.Max() > items.Max() {
				*d = d.Intersect(items)
			}
		}
	}
}

// needsHoles reports, by variable, whether a constraint on it could remove values
// from inside its bounds. The others lose nothing by being intervals.
func (b *builder) needsHoles(m *model.Model) []bool {
	needs := make([]bool, len(m.Variables())+1)
	mark := func(operands ...model.Operand) {
		for _, x := range operands {
			needs[x.Index()+1] = true
		}
		b.steps -= len(operands)
	}
	for _, c := range m.Constraints() {
		if !b.spend(4) {
			break
		}
		switch c := c.(type) {
		case model.LinearConstraint:
			if c.Relation == model.Ne || c.Relation == model.Eq && (c.Reified || len(c.Terms) <= 2) {
				for _, t := range c.Terms {
					mark(t.Operand)
				}
			}
		case model.FunctionConstraint:
			if c.Func != model.FuncMin && c.Func != model.FuncMax {
				mark(c.Result, c.A, c.B)
			}
		default:
			mark(c.Scope()...)
		}
	}
	return needs[1:]
}

// declare makes the variables, each in the shape that suits it.
func (b *builder) declare(m *model.Model, domains []model.Domain) {
	b.vars = make([]variable, len(domains)+1)
	*b.zero() = variable{state: state{bits: 1}, id: int32(len(domains))}
	b.confineIndices(m, domains)
	var needs []bool
	room := uint64(maxBitsetWords)
	for i, d := range domains {
		if b.refuted = d.IsEmpty(); b.refuted || !b.spend(4) {
			return
		}
		x := &b.vars[i]
		x.id, x.lo, x.hi, x.base = int32(i), d.Min(), d.Max(), d.Min()
		if x.width() < 64 {
			x.initWord(d)
			continue
		}
		if needs == nil {
			needs = b.needsHoles(m)
		}
		if words := x.width()/64 + 2; needs[i] && x.width() < maxBitsetSpan && words <= room {
			room -= words
			b.steps -= int(words)
			x.initBitset(d, words)
		} else {
			x.shape, x.wide = interval, new(wide)
			if d.Size() <= x.width() {
				x.wide.runs = runsOf(d, nil)
			}
		}
	}
}

// initWord starts the word at 0 where it can, so that small variables line up
// with each other and a Boolean's bits are its values.
func (x *variable) initWord(d model.Domain) {
	if x.lo >= 0 && x.hi < 64 {
		x.base = 0
	}
	x.bits = wordOf(d, x.base)
}

// wordOf returns the values of d in base..base+63 as a word.
func wordOf(d model.Domain, base int64) uint64 {
	var w uint64
	for lo, hi := range d.Intervals() {
		w |= bitRange(lo-base, hi-base)
	}
	return w
}

// bitRange returns the bits lo..hi, less those that lie outside a word.
func bitRange(lo, hi int64) uint64 { return (2<<uint64(hi) - 1) &^ (1<<uint64(max(lo, 0)) - 1) }

func (x *variable) initBitset(d model.Domain, words uint64) {
	x.shape, x.bits, x.wide = bitset, d.Size(), &wide{words: make([]uint64, words)}
	for lo, hi := range d.Intervals() {
		lo, hi = lo-x.base, hi-x.base
		for i := lo >> 6; i <= hi>>6; i++ {
			x.wide.words[i] |= bitRange(lo-i<<6, hi-i<<6)
		}
	}
}

func runsOf(d model.Domain, runs []span) []span {
	for lo, hi := range d.Intervals() {
		runs = append(runs, span{lo, hi})
	}
	return runs
}

// confine keeps the values of x that lie in the sorted runs, but makes no hole in
// an interval.
func (s *store) confine(x *variable, runs []span) bool {
	if len(runs) == 0 || !s.setMin(x, runs[0].lo) || !s.setMax(x, runs[len(runs)-1].hi) {
		return false
	}
	for i := 1; i < len(runs) && x.shape != interval; i++ {
		for v := max(runs[i-1].hi+1, x.lo); v < runs[i].lo && v <= x.hi; v++ {
			if !s.remove(x, v) || !s.spend(1) {
				return false
			}
		}
	}
	return true
}

// narrowedDomains returns the domains that propagation has left, if a second
// compilation over them would give some variable a better shape. Otherwise it
// returns nil.
func (b *builder) narrowedDomains(domains []model.Domain) []model.Domain {
	worthwhile := false
	for i, d := range domains {
		x := &b.vars[i]
		worthwhile = worthwhile || !x.fixed() && x.shape != word &&
			(x.width() < 64 || x.width() < maxBitsetSpan && uint64(d.Max()-d.Min()) >= maxBitsetSpan)
		domains[i] = d.Intersect(model.Range(x.lo, x.hi))
	}
	if !worthwhile {
		return nil
	}
	return domains
}
