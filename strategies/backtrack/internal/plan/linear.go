package plan

import (
	"math/bits"

	"github.com/hexagram-cp/hexagram/model"
)

// maxCoefficient limits a stated constraint, so that elimination has room to
// multiply.
const maxCoefficient = 1 << 20

// addLinear adds c as an equation, a link or a narrower domain, and reports
// whether it is any of those.
func (p *problem) addLinear(c model.LinearConstraint) bool {
	r := p.difference(c)
	if c.Reified || !r.modest() {
		return false
	}
	support := r.support()
	i, j := bits.TrailingZeros64(support), bits.Len64(support)-1
	switch n := bits.OnesCount64(support); {
	case n == 0:
		p.refuted = p.refuted || !holds(*r.constant(), c.Relation)
	case n == 1:
		for v := range members(p.domains[i]) {
			if !holds(r[i]*int64(v)+*r.constant(), c.Relation) {
				p.domains[i] &^= 1 << v
			}
		}
	case c.Relation == model.Eq:
		p.addEquation(r)
	case n == 2 && r[i] == -r[j]:
		p.addComparison(i, j, r, c.Relation)
	default:
		return false
	}
	return true
}

// difference returns the left side of c less the right, with each variable once.
// The model bounds c for values in the domains, and a base is within maxSpan of
// those. So with modest coefficients the constant can wrap only from one huge
// number to another, and a row with that is not modest either.
func (p *problem) difference(c model.LinearConstraint) row {
	r := newRow(len(p.bases))
	*r.constant() = -c.Constant
	for _, t := range c.Terms {
		*r.constant() += t.Coef * p.origin(t.Operand)
		if !t.Operand.IsConst() {
			r[t.Operand.Index()] += t.Coef
		}
	}
	return r
}

// holds reports whether v stands in the relation to 0.
func holds(v int64, relation model.Relation) bool {
	switch relation {
	case model.Eq:
		return v == 0
	case model.Ne:
		return v != 0
	case model.Lt:
		return v < 0
	case model.Le:
		return v <= 0
	case model.Gt:
		return v > 0
	default:
		return v >= 0
	}
}

// addEquation adds r = 0.
func (p *problem) addEquation(r row) {
	var reach int64
	for i, a := range r.coefficients() {
		reach += abs(a) * p.top(i)
	}
	if abs(*r.constant()) > reach {
		p.refuted = true
		return
	}
	r.normalize()
	p.equations = append(p.equations, r)
}

// modest reports whether r is within the limits on a stated constraint.
func (r row) modest() bool {
	for _, a := range r.coefficients() {
		if abs(a) > maxCoefficient {
			return false
		}
	}
	return -model.MaxValue <= *r.constant() && *r.constant() <= model.MaxValue
}

// addComparison links xᵢ and xⱼ, whose coefficients in r are opposite. The
// differences that break the relation are always consecutive.
func (p *problem) addComparison(i, j int, r row, relation model.Relation) {
	from, to := int64(far), int64(-far)
	for d := int64(-maxSpan); d <= maxSpan; d++ {
		if !holds(r[i]*d+*r.constant(), relation) {
			from, to = min(from, d), d+1
		}
	}
	if from < to {
		p.addLink(i, j, from, to)
	}
}
