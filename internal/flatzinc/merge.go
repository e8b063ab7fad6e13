package flatzinc

import (
	"slices"

	"github.com/hexagram-cp/hexagram/model"
)

// maxGap limits the constant between two merged variables, so that no chain of
// them takes an offset near overflow.
const maxGap = 1 << 31

// merge takes out the equations that make one variable another plus a constant,
// and the comparisons of one variable, which only narrow its domain. A solver
// then has fewer variables, and sees through each hole in a domain.
func (d *draft) merge() {
	for i := range len(d.statements) {
		d.origin = d.statements[i].origin
		if l, ok := d.statements[i].rule.(*linear); ok && l.normalize(d) && l.required() && d.absorb(l) {
			d.statements[i].rule = nil
		}
	}
	d.statements = slices.DeleteFunc(d.statements, func(s statement) bool { return s.rule == nil })
	d.settle()
}

// absorb states a normalized comparison through the variables alone, and reports
// whether it could.
func (d *draft) absorb(l *linear) bool {
	switch a := l.addends; {
	case len(a) == 1 && abs(l.constant) < model.MaxValue:
		d.restrict(a[0].term, satisfying(a[0].coef, l.relation, l.constant))
		return true
	case len(a) == 2 && l.relation == model.Eq && abs(a[0].coef) == 1 && a[1].coef == -a[0].coef && abs(l.constant) <= maxGap:
		return d.join(a[0].id, a[1].id, l.constant*a[0].coef)
	}
	return false
}

// join makes the root x equal to the root y plus k, unless a domain is so near
// the edge that moving it could lose values. The smaller tree goes under the
// larger, which keeps them shallow.
func (d *draft) join(x, y varID, k int64) bool {
	if k != 0 && (nearEdge(d.vars[x].domain) || nearEdge(d.vars[y].domain)) {
		return false
	}
	if d.vars[x].size > d.vars[y].size {
		x, y, k = y, x, -k
	}
	child := &d.vars[x]
	child.equals = term{id: y, offset: k}
	d.vars[y].size += child.size
	for _, limit := range append(child.pending, child.domain) {
		d.restrict(term{id: x}, limit)
	}
	child.pending = nil
	return true
}

func nearEdge(d model.Domain) bool {
	near := func(v int64) bool { return finite(v) && abs(v) > model.MaxValue/2 }
	return near(d.Min()) || near(d.Max())
}
