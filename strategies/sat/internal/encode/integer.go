package encode

import (
	"slices"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies/sat/internal/cnf"
)

// clausesPerValue is what a variable of the model costs for each of its values,
// the two ends aside.
const clausesPerValue = 4

// An Integer is a set of values, of which literals choose one. A value's rank is
// its position in increasing order, from 0.
//
// It is a view, scale*x + offset, of the stored integer x, so that operands and
// terms share their variable's literals.
type Integer struct {
	values        []int64   // of x, increasing
	le            []cnf.Lit // le[i] is x ≤ values[i], for all but the last
	eq            []cnf.Lit // eq[i] is x = values[i]; nil in a partial sum
	scale, offset int64
}

// zero is the constant 0.
func zero() Integer { return Integer{values: []int64{0}, eq: []cnf.Lit{cnf.True}, scale: 1} }

// newLadder returns an integer with order literals alone.
func newLadder(b *cnf.Builder, values []int64) Integer {
	x := Integer{values: values, le: b.NewLits(len(values) - 1), scale: 1}
	for i := 1; i < len(x.le); i++ {
		b.Add(x.le[i-1].Not(), x.le[i])
	}
	return x
}

// newVariable returns an integer with both kinds of literal. The least and the
// greatest value need no literal of their own, so a Boolean costs just one.
func newVariable(b *cnf.Builder, d model.Domain) Integer {
	x := newLadder(b, slices.AppendSeq(make([]int64, 0, d.Size()), d.All()))
	x.eq = make([]cnf.Lit, x.Len())
	for i := range x.eq {
		switch from, upTo := x.From(i), x.UpTo(i); i {
		case 0:
			x.eq[i] = upTo
		case x.Len() - 1:
			x.eq[i] = from
		default:
			x.eq[i] = b.NewLit()
			b.Add(x.eq[i].Not(), from)
			b.Add(x.eq[i].Not(), upTo)
			b.Add(x.eq[i], from.Not(), upTo.Not())
		}
	}
	return x
}

// plus returns x + k.
func (x Integer) plus(k int64) *Integer {
	x.offset += k
	return &x
}

// times returns k * x, for k other than 0.
func (x Integer) times(k int64) *Integer {
	x.scale *= k
	x.offset *= k
	return &x
}

// Len returns the number of values.
func (x *Integer) Len() int { return len(x.values) }

// stored returns the position in x.values of the value of rank i.
func (x *Integer) stored(i int) int {
	if x.scale < 0 {
		return len(x.values) - 1 - i
	}
	return i
}

// Value returns the value of rank i.
func (x *Integer) Value(i int) int64 { return x.scale*x.values[x.stored(i)] + x.offset }

func (x *Integer) min() int64 { return x.Value(0) }

func (x *Integer) max() int64 { return x.Value(x.Len() - 1) }

// Is returns the literal for x having rank i.
func (x *Integer) Is(i int) cnf.Lit { return x.eq[x.stored(i)] }

// UpTo returns the literal for x having rank i or less, for any i.
func (x *Integer) UpTo(i int) cnf.Lit {
	switch {
	case i < 0:
		return cnf.False
	case i >= len(x.le):
		return cnf.True
	case x.scale < 0:
		return x.le[len(x.le)-1-i].Not()
	}
	return x.le[i]
}

// From returns the literal for x having rank i or more, for any i.
func (x *Integer) From(i int) cnf.Lit { return x.UpTo(i - 1).Not() }

// Floor returns the rank of the greatest value that is at most v, or -1.
func (x *Integer) Floor(v int64) int {
	lo, hi := 0, x.Len()
	for lo < hi {
		if mid := (lo + hi) / 2; x.Value(mid) <= v {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo - 1
}

// rank returns the rank of v, and whether v is a value of x.
func (x *Integer) rank(v int64) (int, bool) {
	i := x.Floor(v)
	return i, i >= 0 && x.Value(i) == v
}

// atMost returns the literal for x ≤ v.
func (x *Integer) atMost(v int64) cnf.Lit { return x.UpTo(x.Floor(v)) }

// atLeast returns the literal for x ≥ v.
func (x *Integer) atLeast(v int64) cnf.Lit { return x.atMost(v - 1).Not() }

// equals returns the literal for x = v.
func (x *Integer) equals(v int64) cnf.Lit {
	if i, ok := x.rank(v); ok {
		return x.Is(i)
	}
	return cnf.False
}

// appendNot appends literals of which one is true exactly when x does not have
// rank i.
func (x *Integer) appendNot(clause []cnf.Lit, i int) []cnf.Lit {
	if x.eq == nil {
		return append(clause, x.UpTo(i-1), x.From(i+1))
	}
	return append(clause, x.Is(i).Not())
}
