package propagate

import (
	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

const (
	// growth makes each failure weigh more than the last, so that old ones fade.
	growth = 1.003
	// maxBlamed is the longest constraint whose variables share the blame for its
	// failure. A longer one says little about any of them.
	maxBlamed = 256
	// ownSplitSize and hintedSplitSize are the domain sizes above which a
	// variable is halved and not tried value by value.
	ownSplitSize    = 3
	hintedSplitSize = 1 << 12
)

// ownStage is the order where no hint gives one.
var ownStage = stage{vars: strategies.MostConflicts, own: true}

// A brancher holds what one query has learnt about where to search.
type brancher struct {
	hints     []strategies.Hint
	hinted    bool            // the present run follows the hints
	preferred []model.Operand // to branch on before the other unhinted variables

	increment float64   // the weight of the next failure
	missed    []bool    // by variable: a decision on it has been exhausted
	guide     []int64   // if not nil: by variable, the value to try first
	greedy    *variable // an objective to maximize, whose greatest value goes first
	flipped   bool      // the present run tries the greatest values first
	inOrder   bool      // take the first open variable and its least value, whatever the stage

	runLength, restartAt uint64 // in failures
}

// arrange lays out the order of branching. The path must be empty.
func (s *search) arrange() {
	s.reset(s.vars)
	for i := 0; s.hinted && i < len(s.hints); i++ {
		h := s.hints[i]
		for _, x := range h.Vars {
			s.add(&s.vars[x.Index()])
		}
		s.endStage(stage{vars: h.VarOrder, values: h.ValueOrder})
	}
	for _, x := range s.preferred {
		s.add(&s.vars[x.Index()])
	}
	s.endStage(ownStage)
	for i := range s.vars {
		s.add(&s.vars[i])
	}
	s.endStage(ownStage)
}

// choose returns the variable to branch on and its stage, or nil at a solution.
func (s *search) choose() (*variable, *stage) {
	x, st := s.advance(&s.trail)
	if x == nil || s.inOrder {
		return x, st
	}
	return s.pick(st), st
}

// decision returns a condition that divides the values of the open variable x.
func (s *search) decision(x *variable, st *stage) condition {
	values, splitSize := st.values, uint64(hintedSplitSize)
	if st.own {
		splitSize = ownSplitSize
		if x == s.greedy || s.flipped {
			values = strategies.Descending
		}
		if s.guide != nil {
			if v := s.guide[x.id]; x.has(v) {
				return towards(x, v)
			}
		}
	}
	// An end of a domain is often right, and is worth one try however wide it is.
	split := x.size() > splitSize && s.missed[x.id]
	switch {
	case values == strategies.MiddleValue && x.shape != interval && !split:
		return condition{x, median(x), equal}
	case values == strategies.UpperHalf, values == strategies.Descending && split:
		return condition{x, midpoint(x.lo, x.hi), above}
	case values == strategies.Descending:
		return condition{x, x.hi - 1, above}
	case values == strategies.Ascending && !split:
		return condition{x, x.lo, atMost}
	}
	return condition{x, midpoint(x.lo, x.hi), atMost}
}

// towards returns a decision that the value v of the open variable x meets.
func towards(x *variable, v int64) condition {
	switch {
	case x.shape != interval:
		return condition{x, v, equal}
	case v < x.hi:
		return condition{x, v, atMost}
	}
	return condition{x, v - 1, above}
}

// median returns the lower median of a domain that is not an interval.
func median(x *variable) int64 {
	skip := (x.size() - 1) / 2
	for v := range (view{x: x}).values() {
		if skip == 0 {
			return v
		}
		skip--
	}
	return x.lo
}

// blame adds weight to the variables of a failure that followed a decision on x.
func (s *search) blame(x *variable, culprits []*variable) {
	x.addWeight(s.increment)
	if len(culprits) <= maxBlamed {
		for _, y := range culprits {
			y.addWeight(s.increment)
		}
	}
	if s.increment *= growth; s.increment > 1e200 {
		for _, y := range s.slots {
			y.weight /= s.increment
			y.addWeight(0)
		}
		s.increment = 1
	}
}

func (x *variable) addWeight(w float64) {
	x.weight += w
	if x.ranking != nil {
		x.ranking.touch(x)
	}
}
