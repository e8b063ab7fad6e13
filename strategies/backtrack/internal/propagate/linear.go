package propagate

import (
	"cmp"
	"slices"

	"github.com/hexagram-cp/hexagram/model"
)

// maxShortSum is the most terms that are added up afresh on each run.
const maxShortSum = 12

// normalize restates c as an equal or atMost comparison over distinct open
// variables, with coefficients that have no common divisor. It reports false if
// that shows an equation to have no solution.
func (b *builder) normalize(c model.LinearConstraint) (sum, bool) {
	p := sum{is: atMost, k: c.Constant, truth: b.always(), terms: make([]term, 0, len(c.Terms))}
	if c.Reified {
		p.truth = literal{b.view(c.Truth).x, 1}
	}
	switch c.Relation {
	case model.Eq, model.Ne:
		p.is = equal
	case model.Lt, model.Ge:
		p.k--
	}
	if c.Relation == model.Ne || c.Relation == model.Ge || c.Relation == model.Gt {
		p.truth = p.truth.not()
	}
	for _, t := range c.Terms {
		if !b.spend(1) {
			return p, false
		}
		a := b.view(t.Operand)
		if a.fixed() {
			p.k -= t.Coef * a.lo()
			continue
		}
		p.k -= t.Coef * a.off
		if at := &b.places[a.x.id]; *at == 0 {
			p.terms = append(p.terms, term{x: a.x, coef: t.Coef})
			*at = int32(len(p.terms))
		} else {
			p.terms[*at-1].coef += t.Coef
		}
	}
	for _, t := range p.terms {
		b.places[t.x.id] = 0
	}
	p.terms = slices.DeleteFunc(p.terms, func(t term) bool { return t.coef == 0 })
	return p, b.reduce(&p)
}

// reduce divides p by the common divisor of its coefficients and sorts its terms.
// It reports false if p is an equation whose constant does not divide.
func (b *builder) reduce(p *sum) bool {
	var g int64
	for _, t := range p.terms {
		if g != 1 {
			g = gcd(t.coef, g)
		}
	}
	if g > 1 {
		if p.is == equal && p.k%g != 0 {
			return false
		}
		p.k = floorDiv(p.k, g)
		for i := range p.terms {
			p.terms[i].coef /= g
		}
	}
	p.unit = true
	for i := range p.terms {
		t := &p.terms[i]
		t.reach = uint64(abs(t.coef)) * t.x.width()
		p.unit = p.unit && abs(t.coef) == 1
	}
	p.terms = b.byReach(p.terms)
	return b.err == nil
}

// byReach sorts terms by falling reach.
func (b *builder) byReach(terms []term) []term {
	if len(terms) < pollSteps {
		slices.SortFunc(terms, func(a, b term) int {
			return cmp.Or(cmp.Compare(b.reach, a.reach), cmp.Compare(a.x.id, b.x.id))
		})
		return terms
	}
	sorted := make([]term, 0, len(terms))
	for _, k := range slices.Backward(b.sortedBy(len(terms), func(i int) uint64 { return terms[i].reach })) {
		sorted = append(sorted, terms[k.index])
	}
	return sorted
}

func (p *sum) bounds() (lo, hi int64) {
	for i := range p.terms {
		a, b := p.terms[i].bounds()
		lo, hi = lo+a, hi+b
	}
	return lo, hi
}

func (b *builder) addLinear(c model.LinearConstraint) {
	p, possible := b.normalize(c)
	if !possible {
		b.addFact(p.truth.not())
		return
	}
	if t, ok := p.asTotal(); ok {
		b.totals = append(b.totals, t)
	}
	b.addNormal(p)
}

// addNormal picks the cheapest form that a normalized sum can take.
func (b *builder) addNormal(p sum) {
	lo, hi := p.bounds()
	switch {
	case lo > p.k || p.is == equal && hi < p.k:
		b.addFact(p.truth.not())
	case lo == hi || p.is == atMost && hi <= p.k:
		b.addFact(p.truth)
	case slices.ContainsFunc(p.terms, func(t term) bool { return t.x == p.truth.x }):
		b.addSum(p)
	case len(p.terms) == 1 && b.addUnary(p):
	case b.addBoolean(p, lo, hi):
	case len(p.terms) == 2 && b.addBinary(p):
	default:
		b.addSum(p)
	}
}

func (b *builder) addFact(l literal) { b.facts = append(b.facts, l.condition()) }

// addUnary adds a comparison of one variable, unless it may need a hole in an
// interval. It reports whether it did.
func (b *builder) addUnary(p sum) bool {
	t := p.terms[0]
	c := condition{t.x, p.k * t.coef, p.is}
	if p.is == atMost && t.coef < 0 {
		c = condition{t.x, -p.k - 1, above}
	}
	switch {
	case p.truth.isTrue():
		b.facts = append(b.facts, c)
	case c.not().holds():
		b.addFact(p.truth.not())
	case p.is == equal && t.x.shape == interval:
		return false
	case p.truth.isFalse():
		b.facts = append(b.facts, c.not())
	default:
		b.addFlag(p.truth, c)
	}
	return true
}

// addBoolean adds p as clauses if it says that all of some literals are true, or
// that not all are. It reports whether it did.
func (b *builder) addBoolean(p sum, lo, hi int64) bool {
	if slices.ContainsFunc(p.terms, func(t term) bool { return t.x.lo != 0 || t.x.hi != 1 }) {
		return false
	}
	step := abs(p.terms[len(p.terms)-1].coef)
	// all is true exactly when every term is at its greatest, or its least.
	all, greatest := p.truth, false
	switch {
	case p.is == atMost && p.k >= hi-step:
		all, greatest = p.truth.not(), true
	case p.is == equal && p.k == hi:
		greatest = true
	case p.is == atMost && p.k < lo+step, p.is == equal && p.k == lo:
	default:
		return false
	}
	some := make([]literal, 0, len(p.terms)+1)
	for _, t := range p.terms {
		if !b.spend(4) {
			return true
		}
		l := literal{t.x, 0}
		if t.coef > 0 == greatest {
			l.value = 1
		}
		some = append(some, l.not())
		if all.isTrue() {
			b.addFact(l)
		} else if !all.isFalse() {
			b.addClause(all.not(), l)
		}
	}
	if all.isFalse() {
		b.addClause(some...)
	} else if !all.isTrue() {
		b.addClause(append(some, all)...)
	}
	return true
}

// addBinary adds p if it compares a difference, and reports whether it did.
func (b *builder) addBinary(p sum) bool {
	x, y := p.terms[0].x, p.terms[1].x
	if !p.unit || p.terms[0].coef == p.terms[1].coef {
		return false
	}
	if p.terms[0].coef < 0 {
		x, y = y, x
	}
	scope := []*variable{x, y, p.truth.x}
	switch {
	case p.is == atMost:
		b.addTask(&precedence{x, y, p.k, p.truth}, cheap, boundsChange, scope)
	case abs(y.lo+p.k) >= beyond || abs(y.hi+p.k) >= beyond || abs(p.k) >= beyond:
		return false
	case p.truth.isFalse() && x.shape != interval && y.shape != interval:
		x.hook().differs = append(x.hook().differs, view{y, p.k})
		y.hook().differs = append(y.hook().differs, view{x, -p.k})
		b.degrees[x.id]++
		b.degrees[y.id]++
	default:
		b.addTask(&sameness{view{x, 0}, view{y, p.k}, p.truth}, cheap, anyChange, scope)
	}
	return true
}

func (b *builder) addSum(p sum) {
	if t, ok := p.asTotal(); ok && b.addDistinctTotal(t) {
		return
	}
	scope := make([]*variable, 0, len(p.terms)+1)
	words := true
	for _, t := range p.terms {
		scope = append(scope, t.x)
		words = words && t.x.shape == word
	}
	if !p.truth.x.fixed() {
		scope = append(scope, p.truth.x)
	}
	switch {
	case len(p.terms) > maxShortSum:
		b.addLongSum(p, scope)
	case p.is == equal && words && p.truth.isFalse():
		b.addTask(&p, cheap, fixing, scope)
	case b.addAddress(p, scope):
	case p.is == equal && words && p.truth.isTrue():
		b.addTask(&p, cheap, anyChange, scope)
	default:
		b.addTask(&p, cheap, boundsChange, scope)
	}
}
