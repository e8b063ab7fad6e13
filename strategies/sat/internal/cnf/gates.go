package cnf

import (
	"math"
	"slices"
)

// pairwiseLimit is the longest list on which AtMostOne spends a clause per pair.
const pairwiseLimit = 20

// Equate requires p and q to be equal.
func (b *Builder) Equate(p, q Lit) {
	b.Add(p.Not(), q)
	b.Add(p, q.Not())
}

// EquateOr requires out to be true exactly when one of the inputs is.
func (b *Builder) EquateOr(out Lit, inputs ...Lit) {
	for _, in := range inputs {
		b.Add(in.Not(), out)
	}
	b.Add(append(slices.Clip(inputs), out.Not())...)
}

// FullAdder returns the two binary digits of the number of true inputs.
func (b *Builder) FullAdder(x, y, z Lit) (sum, carry Lit) {
	switch {
	case x == False && y == False:
		return z, False
	case z == False && x == False:
		return y, False
	case z == False && y == False:
		return x, False
	}
	sum, carry = b.NewLit(), b.NewLit()
	for _, negate := range []bool{false, true} { // negating the inputs negates the outputs
		x, y, z, sum, carry := x.NotIf(negate), y.NotIf(negate), z.NotIf(negate), sum.NotIf(negate), carry.NotIf(negate)
		b.Add(x, y, z, sum.Not())
		for range 3 {
			b.Add(x, y, carry.Not())
			b.Add(x.Not(), y, z, sum)
			b.Add(x.Not(), sum, carry) // implied, but it lets the outputs decide the inputs
			x, y, z = y, z, x
		}
	}
	return sum, carry
}

// AtMostOne lets at most one entry of lits be true, so a repeated literal is
// false. A long list is laid out in a square, of which at most one row and one
// column may be in use: Chen's product encoding, of about 2n clauses.
func (b *Builder) AtMostOne(lits []Lit) {
	if len(lits) <= pairwiseLimit {
		for i, p := range lits {
			for _, q := range lits[:i] {
				b.Add(p.Not(), q.Not())
			}
		}
		return
	}
	width := int(math.Ceil(math.Sqrt(float64(len(lits)))))
	rows, columns := b.NewLits((len(lits)+width-1)/width), b.NewLits(width)
	for i, l := range lits {
		b.Add(l.Not(), rows[i/width])
		b.Add(l.Not(), columns[i%width])
	}
	b.AtMostOne(rows)
	b.AtMostOne(columns)
}

// NewLits returns n new variables.
func (b *Builder) NewLits(n int) []Lit {
	lits := make([]Lit, n)
	for i := range lits {
		lits[i] = b.NewLit()
	}
	return lits
}
