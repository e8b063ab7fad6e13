package plan

import (
	"context"
	"math"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

// A search polls its context each time it has spent pollCost, which takes about as
// long as the work between two polls of the other searches. The unit is one op on
// one state in a 32-bit block.
const (
	pollCost   = 400_000
	stepCost   = 96   // of a node in a walk
	wideCost   = 8    // of one op on one state in a 64-bit block
	scanCost   = 256  // of comparing a solution with the smallest so far
	narrowCost = 2048 // of narrowing and planning, for each equation
	callCost   = 24   // of setting an op up, in states
)

// A search holds what one run of a plan is asked, and what it has found.
type search struct {
	ctx       context.Context
	domains   [maxVariables]uint64
	visit     func(model.Solution) bool // nil when only counting
	visitCost int                       // what to charge for each visit
	limit     uint64                    // the search is over once it has counted this many

	values   [maxVariables]uint8 // of the variables placed
	bases    []int64
	solution model.Solution
	count    uint64
	err      error

	nodes  uint64 // a running total over all searches
	credit int    // what may be spent before the next poll
}

// begin readies s for a run. A limit of 0 is none.
func (s *search) begin(limit uint64, visit func(model.Solution) bool) {
	if limit == 0 {
		limit = math.MaxUint64
	}
	s.limit, s.visit, s.count = limit, visit, 0
}

// spend charges for some work, and reports whether the search may go on.
func (s *search) spend(cost int) bool {
	s.credit -= cost
	return s.credit >= 0 || s.poll()
}

// poll reports whether the search may go on, and sets err if not.
func (s *search) poll() bool {
	s.credit = pollCost
	s.err = strategies.Stopped(s.ctx)
	return s.err == nil
}

// tally counts n solutions, and reports whether the search goes on.
func (s *search) tally(n uint64) bool {
	s.count += n
	return s.count < s.limit
}

// emit takes values as a solution, and reports whether the search goes on.
func (s *search) emit() bool {
	if s.visit == nil {
		return s.tally(1)
	}
	for i, base := range s.bases {
		s.solution[i] = base + int64(s.values[i&63])
	}
	s.count++
	return s.visit(s.solution) && s.spend(s.visitCost)
}
