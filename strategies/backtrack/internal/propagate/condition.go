package propagate

// A comparison relates a variable or a sum to a constant. Flipping the lowest
// bit gives the opposite one.
type comparison uint8

const (
	equal comparison = iota
	unequal
	atMost
	above
)

func (c comparison) opposite() comparison { return c ^ 1 }

// A condition compares a variable with a value. Decisions, the literals of
// clauses and the consequences of Booleans are all conditions.
type condition struct {
	x     *variable
	value int64
	is    comparison
}

func (c condition) not() condition { return condition{c.x, c.value, c.is.opposite()} }

// holds reports whether every value of the variable meets c.
func (c condition) holds() bool {
	switch c.is {
	case atMost:
		return c.x.hi <= c.value
	case above:
		return c.x.lo > c.value
	case equal:
		return c.x.lo == c.value && c.x.hi == c.value
	}
	return !c.x.has(c.value)
}

// impose narrows the variable to meet c, and reports whether a value is left.
// An unequal condition must not be on an interval.
func (s *store) impose(c condition) bool {
	switch c.is {
	case atMost:
		return s.setMax(c.x, c.value)
	case above:
		return s.setMin(c.x, c.value+1)
	case equal:
		return s.fix(c.x, c.value)
	}
	return s.remove(c.x, c.value)
}

// A literal says that a 0/1 variable has the given value.
type literal struct {
	x     *variable
	value int64
}

func (l literal) not() literal  { return literal{l.x, 1 - l.value} }
func (l literal) isTrue() bool  { return l.x.bits == 1<<(l.value&1) }
func (l literal) isFalse() bool { return l.x.bits == 2>>(l.value&1) }

func (l literal) condition() condition { return condition{l.x, l.value, equal} }

// assert makes l true, and reports false if it is false already.
func (s *store) assert(l literal) bool {
	return l.isTrue() || s.setBits(l.x, l.x.bits&(1<<(l.value&1)))
}
