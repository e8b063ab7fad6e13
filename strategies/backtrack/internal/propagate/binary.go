package propagate

// equate narrows a and b to the values that they share, or to the same bounds if
// one is an interval.
func (s *store) equate(a, b view) outcome {
	if a.x == b.x {
		return provided(a == b, entailed)
	}
	if !s.clip(a, b.lo(), b.hi()) || !s.clip(b, a.lo(), a.hi()) {
		return failed
	}
	if a.x.shape != interval && b.x.shape != interval {
		for from := min(a.lo(), b.lo()); from <= max(a.hi(), b.hi()); from += 64 {
			shared := a.window(from) & b.window(from)
			if !s.keep(a, from, shared) || !s.keep(b, from, shared) {
				return failed
			}
		}
	}
	switch {
	case a.bounds() != b.bounds():
		return unstable
	case a.fixed():
		return entailed
	}
	return stable
}

// separate keeps a and b different.
func (s *store) separate(a, b view) outcome {
	if b.fixed() {
		a, b = b, a
	}
	switch {
	case !a.fixed():
		return stable
	case !s.exclude(b, a.lo()):
		return failed
	case b.has(a.lo()):
		return stable
	}
	return entailed
}

// A sameness keeps truth equivalent to a = b, for three distinct variables. It
// is domain consistent.
type sameness struct {
	a, b  view
	truth literal
}

func (p *sameness) propagate(s *store) outcome {
	switch {
	case p.truth.isTrue():
		return s.equate(p.a, p.b)
	case !p.a.meets(p.b):
		return provided(s.assert(p.truth.not()), entailed)
	case p.truth.isFalse():
		return s.separate(p.a, p.b)
	case p.a.fixed() && p.b.fixed():
		return provided(s.assert(p.truth), entailed)
	}
	return stable
}

// A precedence keeps truth equivalent to x-y ≤ gap, for three distinct
// variables. It is bounds consistent.
type precedence struct {
	x, y  *variable
	gap   int64
	truth literal
}

func (p *precedence) propagate(s *store) outcome {
	switch {
	case p.x.hi-p.gap <= p.y.lo:
		return provided(s.assert(p.truth), entailed)
	case p.x.lo-p.gap > p.y.hi:
		return provided(s.assert(p.truth.not()), entailed)
	case p.truth.isTrue():
		return s.precede(p.x, p.y, p.gap)
	case p.truth.isFalse():
		return s.precede(p.y, p.x, -p.gap-1)
	}
	return stable
}

// precede enforces x-y ≤ gap. One pass is enough, because the two bounds that it
// moves are not the two that it reads.
func (s *store) precede(x, y *variable, gap int64) outcome {
	switch {
	case !s.setMax(x, y.hi+gap) || !s.setMin(y, x.lo-gap):
		return failed
	case x.hi-gap <= y.lo:
		return entailed
	}
	return stable
}
