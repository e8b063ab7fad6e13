package encode

import (
	"math/bits"

	"github.com/hexagram-cp/hexagram/strategies/sat/internal/cnf"
)

// A number is a natural number in binary. The width of a sum's range always fits
// a uint64.
type number struct {
	digits []cnf.Lit // least significant first, and as many as max has
	max    uint64
}

func (n number) digit(place int) cnf.Lit {
	if place < len(n.digits) {
		return n.digits[place]
	}
	return cnf.False
}

// shifted returns n times 2 to the power of places.
func (n number) shifted(places int) number {
	digits := make([]cnf.Lit, places, places+len(n.digits))
	for i := range digits {
		digits[i] = cnf.False
	}
	return number{append(digits, n.digits...), n.max << places}
}

// asAdder encodes s as a binary circuit, whose size grows with the number of
// digits in the sum and not with its number of values. It adds up how far each
// term is above its least value, in a balanced tree.
func (e *encoder) asAdder(s sum) {
	var queue []number
	for _, t := range s.terms {
		if !e.Live() {
			return
		}
		n := e.excess(term{coef: t.coef / magnitude(t.coef), variable: t.variable})
		for rest := uint64(magnitude(t.coef)); rest != 0; rest &= rest - 1 {
			queue = append(queue, n.shifted(bits.TrailingZeros64(rest)))
		}
	}
	for len(queue) > 1 && e.Live() {
		queue = append(queue[2:], e.addNumbers(queue[0], queue[1]))
	}
	total, k := queue[0], uint64(s.k)-uint64(s.min)
	if !s.equality {
		e.requireAtMost(s.holds, total, k)
		e.requireAtMost(s.holds.Not(), total.complement(), ^(k + 1))
		return
	}
	differs := make([]cnf.Lit, len(total.digits))
	for place, digit := range total.digits {
		differs[place] = digit.NotIf(k>>place&1 == 1)
	}
	e.EquateOr(s.holds.Not(), differs...)
}

// complement returns n with its digits negated, so that a greater n gives a smaller result.
func (n number) complement() number {
	digits := make([]cnf.Lit, len(n.digits))
	for place, digit := range n.digits {
		digits[place] = digit.Not()
	}
	return number{digits, 1<<len(digits) - 1}
}

// addNumbers returns a + b. Its bound follows from theirs, but is stated because
// resolution would be slow to find it.
func (e *encoder) addNumbers(a, b number) number {
	n := number{max: a.max + b.max}
	carry := cnf.False
	for place := range bits.Len64(n.max) {
		var digit cnf.Lit
		digit, carry = e.FullAdder(a.digit(place), b.digit(place), carry)
		n.digits = append(n.digits, digit)
	}
	e.Add(carry.Not())
	e.requireAtMost(cnf.True, n, n.max)
	return n
}

// requireAtMost makes the condition imply n ≤ k, where k is cut to n's number of
// digits. Wherever k has a 0, either n has too, or it has a 0 further up where k
// has a 1.
func (e *encoder) requireAtMost(condition cnf.Lit, n number, k uint64) {
	clause := []cnf.Lit{condition.Not()}
	for place := len(n.digits) - 1; place >= 0; place-- {
		if longer := append(clause, n.digits[place].Not()); k>>place&1 == 1 {
			clause = longer
		} else {
			e.Add(longer...)
		}
	}
}

// excess returns how far t, whose coefficient is 1 or -1, is above its least
// value. Each run of values that agree on a digit takes one clause.
func (e *encoder) excess(t term) number {
	if n, ok := e.numbers[t]; ok {
		return n
	}
	x := e.vars[t.variable].times(t.coef)
	above := func(i int) uint64 { return uint64(x.Value(i)) - uint64(x.min()) }
	n := number{max: above(x.Len() - 1)}
	for place := range bits.Len64(n.max) {
		digit, start := e.NewLit(), 0
		for i := 0; i < x.Len() && e.Live(); i++ {
			if bit := above(i) >> place & 1; i+1 == x.Len() || bit != above(i+1)>>place&1 {
				e.Add(x.UpTo(start-1), x.From(i+1), digit.NotIf(bit == 0))
				start = i + 1
			}
		}
		n.digits = append(n.digits, digit)
	}
	e.requireAtMost(cnf.True, n, n.max)
	if e.numbers == nil {
		e.numbers = map[term]number{}
	}
	e.numbers[t] = n
	return n
}
