package propagate

import "math"

// A search is a depth-first search with two-way branching: a decision, and once
// that is exhausted, its opposite. It keeps its own stack, so any depth will do.
type search struct {
	*store
	order
	brancher
	path    []step
	floor   int32 // the level of the trail at which the path is empty
	nogoods []nogood

	bound    condition // if on a variable: holds everywhere from now on
	counting bool      // free variables become factors
	factors  []factor

	firstRun uint64 // its length in failures
	nodes    uint64 // over all queries
	failures uint64 // in this query
}

// A step is a decision on the path from the root to the present node.
type step struct {
	condition
	level int32 // that of the trail before it
	kind  stepKind
}

type stepKind uint8

const (
	trying  stepKind = iota // its opposite is still to come
	refuted                 // it is exhausted, and its opposite holds
	sampled                 // one value stands for all those of a free variable
)

// A verdict says why a search came to a halt.
type verdict uint8

const (
	solved    verdict = iota // every variable is fixed
	exhausted                // there is nothing more below the floor, or the context has ended
	gaveUp                   // the allowance of failures is spent
)

// nodeSteps is what a node costs beside its propagation.
const nodeSteps = pollSteps / 32

// forever is an allowance of failures that is never spent.
const forever = math.MaxUint64

// descend searches on from a node that is at a fixpoint, until the count of
// failures reaches limit.
func (s *search) descend(limit uint64) verdict {
	for s.failures < limit {
		x, st := s.choose()
		var accepted bool
		switch {
		case x == nil:
			return solved
		case s.counting && x.free():
			accepted = s.sample(x)
		default:
			accepted = s.try(s.decision(x, st))
		}
		if !accepted && !s.backtrack() {
			return exhausted
		}
	}
	return gaveUp
}

// try takes a decision, and reports whether propagation accepts it.
func (s *search) try(c condition) bool {
	s.path = append(s.path, step{c, s.level, trying})
	s.push()
	return s.enter(c)
}

// enter makes a node by imposing c.
func (s *search) enter(c condition) bool {
	s.nodes++
	s.culprits = nil
	if s.spend(nodeSteps) && s.impose(c) && (s.bound.x == nil || s.impose(s.bound)) && s.settleWithNogoods() {
		return true
	}
	s.abandon()
	s.failures++
	s.blame(c.x, s.culprits)
	return false
}

// backtrack leaves the present node for the next one that propagation accepts,
// and reports whether there is one.
func (s *search) backtrack() bool {
	for len(s.path) > 0 && s.err == nil {
		switch last := &s.path[len(s.path)-1]; last.kind {
		case trying:
			s.popTo(last.level)
			s.missed[last.x.id] = true
			if last.kind = refuted; s.enter(last.not()) {
				return true
			}
		case sampled:
			s.factors = s.factors[:len(s.factors)-1]
		}
		s.path = s.path[:len(s.path)-1]
	}
	return false
}

// openSearch starts a search of its own on a new level, with an empty path.
func (s *search) openSearch() {
	s.push()
	s.floor, s.path, s.factors, s.nogoods = s.level, s.path[:0], s.factors[:0], s.nogoods[:0]
	s.runLength, s.flipped = s.firstRun, false
	s.startRun()
}

// closeSearch undoes all since openSearch, unless the context has ended.
func (s *search) closeSearch() {
	if s.err == nil {
		s.popTo(s.floor - 1)
	}
	s.path, s.nogoods = s.path[:0], s.nogoods[:0]
}
