package propagate

// A clause needs one of three or more literals, on distinct variables, to be
// true. It watches two of them, and sleeps until one of those turns false.
type clause struct {
	watches  [2]watch
	literals []literal
	scope    []*variable
}

// A watch is a link in the list of the clauses that watch one literal. The links
// live in the clauses, so moving a watch allocates nothing.
type watch struct {
	next    *watch
	partner *watch
	literal
	at     int // the index of the literal
	clause *clause
}

// attach makes w watch the literal at an index.
func (w *watch) attach(at int) {
	w.at, w.literal = at, w.clause.literals[at]
	head := &w.x.hooks.watches[1-w.value]
	w.next, *head = *head, w
}

// rewatch puts the watches in a standard place, so that one query cannot affect
// the order of propagation in the next. The store must be at a fixpoint.
func (s *store) rewatch() {
	for _, c := range s.clauses {
		for i := range c.watches {
			c.watches[i].x.hooks.watches = [2]*watch{}
		}
	}
	for _, c := range s.clauses {
		c.watch()
	}
}

// watch attaches c to two literals that are not false, unless one is true.
func (c *clause) watch() {
	for i := range c.watches {
		c.watches[i] = watch{partner: &c.watches[1-i], literal: c.literals[i], clause: c}
	}
	found := 0
	for at, l := range c.literals {
		if l.isTrue() {
			return
		}
		if found < 2 && !l.isFalse() {
			c.watches[found].at = at
			found++
		}
	}
	for i := range c.watches {
		c.watches[i].attach(c.watches[i].at)
	}
}

// visitClauses goes through a list of watches whose literal has turned false.
func (s *store) visitClauses(link **watch) bool {
	for w := *link; w != nil; w = *link {
		s.steps--
		if !w.partner.isTrue() {
			if at := w.replacement(); at >= 0 {
				*link = w.next
				w.attach(at)
				continue
			}
			if !s.assert(w.partner.literal) {
				s.culprits = w.clause.scope
				return false
			}
		}
		link = &w.next
	}
	return true
}

// replacement returns the index of an unwatched literal that is not false, or -1.
// It goes round from the present one, so a long clause is read once per descent.
func (w *watch) replacement() int {
	literals := w.clause.literals
	for at := w.at + 1; at != w.at; at++ {
		if at == len(literals) {
			at = -1
		} else if !literals[at].isFalse() && at != w.partner.at {
			return at
		}
	}
	return -1
}

// addClause requires one of the literals, which are open and on distinct
// variables, to be true.
func (b *builder) addClause(literals ...literal) {
	switch len(literals) {
	case 0:
		b.refuted = true
	case 1:
		b.facts = append(b.facts, literals[0].condition())
	case 2:
		b.addImplication(literals[0].not(), literals[1].condition())
		b.addImplication(literals[1].not(), literals[0].condition())
	default:
		c := &clause{literals: literals, scope: make([]*variable, len(literals))}
		for i, l := range literals {
			if !b.spend(4) {
				return
			}
			c.scope[i] = l.x
			l.x.hook().clauses = append(l.x.hook().clauses, c)
			b.degrees[l.x.id]++
		}
		c.watch()
		b.clauses = append(b.clauses, c)
	}
}

func (b *builder) addImplication(l literal, c condition) {
	h := l.x.hook()
	h.implies[l.value] = append(h.implies[l.value], c)
	b.degrees[c.x.id]++
}

// addFlag makes the open literal l true exactly when c, which is undecided and
// on another variable, holds.
func (b *builder) addFlag(l literal, c condition) {
	if c.is == unequal || c.is == above {
		l, c = l.not(), c.not()
	}
	b.addImplication(l, c)
	b.addImplication(l.not(), c.not())
	b.degrees[l.x.id]++
	if h := c.x.hook(); c.is == equal {
		h.equals = append(h.equals, flag{c.value, l})
	} else {
		h.atMosts = append(h.atMosts, flag{c.value, l})
	}
}
