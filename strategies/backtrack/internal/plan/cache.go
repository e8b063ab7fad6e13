package plan

import "math/bits"

// maxCachedVariables bounds the cache of plans, by the variables that they place
// between them. It comes to a few megabytes.
const maxCachedVariables = 1 << 15

// A goal is what a plan is made for.
type goal uint8

const (
	toCount goal = iota
	toVisit
	toFindSmallest
)

// A pattern is all that a plan depends on.
type pattern struct {
	fixed uint64 // the variables with one value
	goal  goal
}

// A plan is a schedule in the form that runs it faster: either route or program.
type plan struct {
	route   route
	program *program
	nodes   float64 // estimated
}

// planFor returns the plan for a pattern, from the cache if it is there.
func (s *Solver) planFor(key pattern) (*plan, error) {
	if p := s.plans[key]; p != nil {
		return p, nil
	}
	choose := chooser(bits.TrailingZeros64)
	if key.goal != toFindSmallest {
		choose = s.greedy
	}
	order, err := s.schedule(s.tableau, key.fixed, choose)
	if err != nil {
		return nil, err
	}
	p := &plan{nodes: s.estimate(order, key.fixed)}
	if key.goal == toFindSmallest || p.nodes < s.tuning.walkNodes {
		p.route = s.newRoute(order)
	} else {
		p.program = s.newProgram(order, key.goal == toVisit)
	}
	if len(s.plans)*len(s.bases) >= maxCachedVariables {
		clear(s.plans)
	}
	s.plans[key] = p
	return p, nil
}
