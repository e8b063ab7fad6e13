package propagate

// A longSum is a sum whose bounds are kept up to date by its variables' hooks,
// so that a run costs nothing for the terms that it has no need to narrow.
type longSum struct {
	sum
	task   *task
	lo, hi cell
	first  cell // the terms before this one are fixed
	widest cell // as a uint64: no term has a wider range
	coarse bool // wide enough that the test for a common divisor pays for its scan
}

// A share is the coefficient of a variable in a long sum.
type share struct {
	*longSum
	coef int64
}

// updateTallies adds the change from x.before to the long sums of x. A product
// here may wrap, but the total that it leads to fits.
func (s *store) updateTallies(x *variable) {
	raised, lowered := x.lo-x.before.lo, x.hi-x.before.hi
	if raised == 0 && lowered == 0 {
		return
	}
	s.steps -= len(x.hooks.shares)
	for _, p := range x.hooks.shares {
		if p.task.status == retired {
			continue
		}
		up, down := p.coef*raised, p.coef*lowered
		if p.coef < 0 {
			up, down = down, up
		}
		if up != 0 {
			s.setCell(&p.lo, p.lo.value+up)
		}
		if down != 0 {
			s.setCell(&p.hi, p.hi.value+down)
		}
		if p.task.status == idle {
			s.schedule(p.task)
		}
	}
}

func (p *longSum) propagate(s *store) outcome {
	lo, hi := p.lo.value, p.hi.value
	is, result := p.decide(s, lo, hi)
	if result != unstable {
		return result
	}
	rise, fall := slacks(is, p.k, lo, hi)
	terms := p.terms[p.first.value:]
	if is == equal && p.coarse {
		if s.steps -= len(terms); !divisible(terms, p.k-lo) {
			return failed
		}
	}
	slack := min(rise, fall)
	if uint64(p.widest.value) <= slack {
		return stable
	}
	s.setCell(&p.widest, int64(slack))
	for terms[0].x.fixed() {
		terms = terms[1:]
	}
	s.setCell(&p.first, int64(len(p.terms)-len(terms)))
	return s.squeeze(terms, rise, fall)
}

func (b *builder) addLongSum(plain sum, scope []*variable) {
	p := &longSum{sum: plain, widest: cell{value: int64(plain.terms[0].reach)}}
	for i := 0; i < len(p.terms) && b.spend(4); i++ {
		t := &p.terms[i]
		lo, hi := t.bounds()
		p.lo.value, p.hi.value = p.lo.value+lo, p.hi.value+hi
		p.coarse = p.coarse || !p.unit && t.x.width() > maxBitsetSpan
		t.x.hook().shares = append(t.x.hook().shares, share{p, t.coef})
	}
	p.task = b.addTask(p, cheap, fixing, scope)
	p.task.cost = 1
}
