package propagate

import "slices"

// maxAddresses is the most cells of an array that an address tries one by one.
const maxAddresses = 1 << 10

// An address is an equation that gives the index of an element from one or two
// other variables, as i = 9·row + column does. An element makes holes all through
// its index, which bounds would not pass on, so this is domain consistent.
type address struct {
	sum
	index       term // its coefficient is ±1
	row, column term
}

func (p *address) propagate(s *store) outcome {
	index, row, column := view{x: p.index.x}, view{x: p.row.x}, view{x: p.column.x}
	cells := row.x.size() * column.x.size()
	if cells > maxAddresses {
		return p.sum.propagate(s)
	}
	s.steps -= int(cells)
	indices, rows, columns := &s.supports[0], &s.supports[1], &s.supports[2]
	indices.reset(index)
	rows.reset(row)
	columns.reset(column)
	for r := range row.values() {
		used := false
		for c := range column.values() {
			if i := (p.k - p.row.coef*r - p.column.coef*c) * p.index.coef; index.has(i) {
				indices.add(i)
				columns.add(c)
				used = true
			}
		}
		if used {
			rows.add(r)
		}
	}
	return provided(s.retain(indices) && s.retain(rows) && s.retain(columns), stable)
}

// addAddress adds p as an address if it is one, and reports whether it did.
func (b *builder) addAddress(p sum, scope []*variable) bool {
	if p.is != equal || !p.truth.isTrue() || len(p.terms) < 2 || len(p.terms) > 3 || slices.ContainsFunc(scope, (*variable).isInterval) {
		return false
	}
	at := slices.IndexFunc(p.terms, func(t term) bool { return t.x.indexes && abs(t.coef) == 1 })
	if at < 0 {
		return false
	}
	others := append(slices.Delete(slices.Clone(p.terms), at, at+1), term{x: b.zero()})
	b.addTask(&address{p, p.terms[at], others[0], others[1]}, costly, anyChange, scope)
	return true
}
