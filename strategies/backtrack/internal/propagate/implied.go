package propagate

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// A total says that some small variables add up to k.
type total struct {
	cells []*variable // distinct words that start at 0
	k     int64
}

// asTotal returns p as a total, if it is one.
func (p *sum) asTotal() (total, bool) {
	if p.is != equal || !p.truth.isTrue() || !p.unit || len(p.terms) < 2 {
		return total{}, false
	}
	sign := p.terms[0].coef
	if slices.ContainsFunc(p.terms, func(t term) bool { return t.coef != sign || t.x.shape != word || t.x.base != 0 }) {
		return total{}, false
	}
	t := total{make([]*variable, len(p.terms)), sign * p.k}
	for i := range p.terms {
		t.cells[i] = p.terms[i].x
	}
	return t, true
}

// open returns t with its fixed cells taken out.
func (t total) open() total {
	rest := total{make([]*variable, 0, len(t.cells)), t.k}
	for _, x := range t.cells {
		if x.fixed() {
			rest.k -= x.lo
		} else {
			rest.cells = append(rest.cells, x)
		}
	}
	return rest
}

// A house is a group that must use every one of its values, so that its total is
// known. Its cells are sorted into the parts, which are disjoint stated totals.
type house struct {
	total
	pieces []piece
	// These are sets of houses, by bit.
	overlaps   uint64 // those that share a cell with it
	neighbours uint64 // those that share a part with it
}

// A piece is the cells that a house has in one part.
type piece struct {
	part  int32
	cells int
}

// An effort says which implied sums to look for.
type effort struct {
	houses       int // the most in a region
	cells        int // the most in a sum
	cellsOfHouse int // the same, for a sum inside one house, whose cells differ
	mixedCells   int // the same, for a sum with both signs, which says little
}

// efforts lists the rounds of inference. Each costs more than the last, and is
// spared if that has solved the model.
var efforts = [...]effort{
	{houses: 1, cells: 4, cellsOfHouse: 4, mixedCells: 3},
	{houses: 4, cells: 6, cellsOfHouse: 8, mixedCells: 3},
}

// maxRegions is the number of regions after which only single houses are tried.
const maxRegions = 5000

// A region is a union of disjoint houses. Taking from its total the parts that
// lie wholly inside leaves the total of the few cells that remain; taking a part
// that crosses its edge too trades the cells inside for those outside. Solvers of
// killer sudoku call these cells innies and outies.
type region struct {
	*builder
	effort effort
	houses []house
	parts  []total // parts[0] stands for no part, and is never complete
	partOf []int32 // by variable

	members []int // the houses in the region
	inside  []int // by part: its cells in the region
	// The number of cells left if the crossing parts are kept, if they are taken,
	// and if each is whichever leaves fewer.
	innies, outies, fewest int
	key                    []byte
	tries                  int
}

// addImpliedSums adds the short sums that follow from houses and stated totals.
func (b *builder) addImpliedSums(e effort) {
	r := region{builder: b, parts: []total{{}}, partOf: make([]int32, len(b.vars)), effort: e}
	for _, t := range b.totals {
		if t = t.open(); len(t.cells) > 0 && !slices.ContainsFunc(t.cells, func(x *variable) bool { return r.partOf[x.id] != 0 }) {
			for _, x := range t.cells {
				r.partOf[x.id] = int32(len(r.parts))
			}
			r.parts = append(r.parts, t)
		}
	}
	r.inside = make([]int, len(r.parts))
	for _, g := range b.groups {
		r.addHouse(g)
	}
	if e.houses > 1 && len(r.houses) <= 64 {
		r.relateHouses()
	}
	for i := range r.houses {
		r.grow(i, 0, 2<<i-1)
	}
}

func (r *region) addHouse(g *group) {
	var values uint64
	for _, x := range g.scope {
		values |= x.bits
	}
	if !g.plain || bits.OnesCount64(values) != len(g.scope) {
		return
	}
	h := house{total: total{cells: g.scope}, pieces: make([]piece, 0, len(g.scope))}
	h.k, _ = extremeTotals(values, len(g.scope))
	for _, x := range g.scope {
		if part := r.partOf[x.id]; !x.fixed() {
			if i := slices.IndexFunc(h.pieces, func(p piece) bool { return p.part == part }); i >= 0 {
				h.pieces[i].cells++
			} else {
				h.pieces = append(h.pieces, piece{part, 1})
			}
		}
	}
	r.houses = append(r.houses, h)
}

func (r *region) relateHouses() {
	byCell, byPart := make([]uint64, len(r.vars)), make([]uint64, len(r.parts))
	for i, h := range r.houses {
		for _, x := range h.cells {
			byCell[x.id] |= 1 << i
			byPart[r.partOf[x.id]] |= 1 << i
		}
	}
	byPart[0] = 0
	for i := range r.houses {
		h := &r.houses[i]
		for _, x := range h.cells {
			h.overlaps |= byCell[x.id]
			h.neighbours |= byPart[r.partOf[x.id]]
		}
	}
}

// grow adds a house to the region, and goes on to each connected region that adds
// candidates or their neighbours but none of the barred houses, once each.
func (r *region) grow(i int, candidates, barred uint64) {
	if !r.spend(64) {
		return
	}
	h := &r.houses[i]
	r.members = append(r.members, i)
	r.shiftBy(h, 1)
	r.derive()
	barred |= h.overlaps
	candidates = (candidates | h.neighbours) &^ barred
	for r.tries++; candidates != 0 && len(r.members) < r.effort.houses && r.tries < maxRegions; candidates &= candidates - 1 {
		barred |= candidates & -candidates
		r.grow(bits.TrailingZeros64(candidates), candidates, barred)
	}
	r.shiftBy(h, -1)
	r.members = r.members[:len(r.members)-1]
}

// shiftBy counts the cells of h in, for a sign of 1, or out again, for -1.
func (r *region) shiftBy(h *house, sign int) {
	for _, p := range h.pieces {
		r.tally(p.part, -1)
		r.inside[p.part] += sign * p.cells
		r.tally(p.part, 1)
	}
}

// tally adds or removes the cells that one part leaves.
func (r *region) tally(part int32, sign int) {
	in := r.inside[part]
	out := len(r.parts[part].cells) - in
	if part == 0 {
		out = in
	}
	if in > 0 && out > 0 {
		r.innies += sign * in
		r.outies += sign * out
		r.fewest += sign * min(in, out)
	}
}

// derive adds those sums of the region that are short enough to be of use.
func (r *region) derive() {
	e := r.effort
	if r.innies <= e.cells || len(r.members) == 1 && r.innies <= e.cellsOfHouse {
		r.emit(func(in, out int) bool { return out == 0 })
	}
	if r.outies <= e.cells && r.inside[0] == 0 {
		r.emit(func(in, out int) bool { return true })
	}
	if r.fewest <= e.mixedCells && (r.fewest < r.outies || r.inside[0] > 0) && r.fewest < r.innies {
		r.emit(func(in, out int) bool { return out < in })
	}
}

// emit adds the total of the region, less those of the parts that take picks by
// their numbers of cells inside and outside.
func (r *region) emit(take func(in, out int) bool) {
	p := sum{is: equal, truth: r.always(), terms: make([]term, 0, 8)}
	taken := make([]int32, 0, 32)
	for _, i := range r.members {
		p.k += r.houses[i].k
		for _, x := range r.houses[i].cells {
			part := r.partOf[x.id]
			switch in := r.inside[part]; {
			case x.fixed():
				p.k -= x.lo
			case part == 0 || !take(in, len(r.parts[part].cells)-in):
				p.terms = append(p.terms, term{x: x, coef: 1})
			case !slices.Contains(taken, part):
				taken = append(taken, part)
			}
			r.places[x.id] = 1
		}
	}
	for _, part := range taken {
		p.k -= r.parts[part].k
		for _, x := range r.parts[part].cells {
			if r.places[x.id] == 0 {
				p.terms = append(p.terms, term{x: x, coef: -1})
			}
		}
	}
	for _, i := range r.members {
		for _, x := range r.houses[i].cells {
			r.places[x.id] = 0
		}
	}
	if r.reduce(&p); len(taken) > 0 && r.isNew(p) {
		r.addNormal(p)
	}
}

// isNew reports whether no sum over the same variables has been derived before.
func (r *region) isNew(p sum) bool {
	r.key = r.key[:0]
	for _, t := range p.terms {
		r.key = binary.AppendUvarint(r.key, uint64(t.x.id))
	}
	if r.derived[string(r.key)] && len(p.terms) > 0 {
		return false
	}
	r.derived[string(r.key)] = true
	return true
}
