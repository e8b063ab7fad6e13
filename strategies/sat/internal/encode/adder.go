package encode

import (
	"math/big"
	"math/bits"

	"github.com/hexagram-cp/hexagram/strategies/sat/internal/cnf"
)

// asAdder encodes s as a binary circuit, whose size grows with the number of
// digits in the sum and not with its number of values.
//
// Each variable is its least value plus some powers of two. A negative weight w
// on a digit d becomes positive through w·d = w + |w|·¬d, and all the constants
// move over to k.
func (e *encoder) asAdder(s sum) {
	var columns [2 * 64][]cnf.Lit // by power of two: the digits to be added
	k := big.NewInt(s.k)
	for _, t := range s.terms {
		if !e.Live() {
			return
		}
		k.Sub(k, big.NewInt(t.coef*e.vars[t.variable].min()))
		for place, digit := range e.binary(t.variable) {
			if t.coef < 0 {
				k.Sub(k, new(big.Int).Lsh(big.NewInt(t.coef), uint(place)))
			}
			for rest := uint64(magnitude(t.coef)); rest != 0; rest &= rest - 1 {
				column := &columns[place+bits.TrailingZeros64(rest)]
				*column = append(*column, digit.NotIf(t.coef < 0))
			}
		}
	}
	// The total lies between 0 and some bound that is at least k.
	total := e.addColumns(columns[:])
	for len(total) > k.BitLen() && total[len(total)-1] == cnf.False {
		total = total[:len(total)-1]
	}
	if s.equality {
		for place := range total {
			total[place] = total[place].NotIf(k.Bit(place) == 1)
		}
		e.EquateOr(s.holds.Not(), total...)
		return
	}
	above := cnf.False // whether the total exceeds k in the places so far
	for place, digit := range total {
		if k.Bit(place) == 0 {
			above = e.Or(digit, above)
		} else {
			above = e.Or(digit.Not(), above.Not()).Not()
		}
	}
	e.Equate(s.holds, above.Not())
}

// addColumns returns the digits of the total, least significant first. The last
// column must be one that no carry reaches.
func (e *encoder) addColumns(columns [][]cnf.Lit) []cnf.Lit {
	total := make([]cnf.Lit, len(columns))
	for place := range columns {
		column := columns[place]
		if len(column)%2 == 0 {
			column = append(column, cnf.False)
		}
		for len(column) > 1 && e.Live() {
			digit, carry := e.FullAdder(column[0], column[1], column[2])
			column = append(column[3:], digit)
			columns[place+1] = append(columns[place+1], carry)
		}
		total[place] = column[0]
	}
	return total
}

// binary returns the digits of a variable's excess over its least value, least
// significant first. Each run of values that agree on a digit takes one clause.
func (e *encoder) binary(variable int) []cnf.Lit {
	x := &e.vars[variable]
	if digits, ok := e.digits[variable]; ok {
		return digits
	}
	excess := func(i int) uint64 { return uint64(x.Value(i)) - uint64(x.min()) }
	digits := e.NewLits(bits.Len64(excess(x.Len() - 1)))
	for place, digit := range digits {
		start := 0
		for i := 0; i < x.Len() && e.Live(); i++ {
			if bit := excess(i) >> place & 1; i+1 == x.Len() || bit != excess(i+1)>>place&1 {
				e.Add(x.UpTo(start-1), x.From(i+1), digit.NotIf(bit == 0))
				start = i + 1
			}
		}
	}
	if e.digits == nil {
		e.digits = map[int][]cnf.Lit{}
	}
	e.digits[variable] = digits
	return digits
}
