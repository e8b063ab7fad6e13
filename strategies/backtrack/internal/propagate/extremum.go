package propagate

// An extremum keeps r = max(a, b) bounds consistent, or r = min(a, b), which is
// the same with every value negated.
type extremum struct {
	r, a, b view
	least   bool
}

func (p *extremum) oriented(v span) span {
	if p.least {
		return v.negated()
	}
	return v
}

func (p *extremum) clip(s *store, x view, lo, hi int64) bool {
	v := p.oriented(span{lo, hi})
	return s.clip(x, v.lo, v.hi)
}

func (p *extremum) propagate(s *store) outcome {
	r, a, b := p.oriented(p.r.bounds()), p.oriented(p.a.bounds()), p.oriented(p.b.bounds())
	switch {
	case a.hi <= b.lo || a.hi < r.lo:
		return s.equate(p.r, p.b)
	case b.hi <= a.lo || b.hi < r.lo:
		return s.equate(p.r, p.a)
	}
	ok := p.clip(s, p.r, max(a.lo, b.lo), max(a.hi, b.hi)) && p.clip(s, p.a, -beyond, r.hi) && p.clip(s, p.b, -beyond, r.hi)
	return provided(ok, unstable)
}

// addExtremum leaves out an argument that always loses, as x-1 does to x. Bounds
// would find that out one value at a time.
func (b *builder) addExtremum(p *extremum) {
	loses := func(x, y view) bool { return x.x == y.x && x.off != y.off && x.off > y.off == p.least }
	switch {
	case loses(p.a, p.r) || loses(p.a, p.b) || p.a == p.b:
		b.addTask(&sameness{p.r, p.b, b.always()}, cheap, boundsChange, scopeOf(p.r, p.b))
	case loses(p.b, p.r) || loses(p.b, p.a):
		b.addTask(&sameness{p.r, p.a, b.always()}, cheap, boundsChange, scopeOf(p.r, p.a))
	default:
		b.addTask(p, cheap, boundsChange, scopeOf(p.r, p.a, p.b))
	}
}
