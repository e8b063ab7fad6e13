package plan

import "math/bits"

// maxCachedVariables bounds the cache of plans, by the variables that they place
// between them. It comes to a few megabytes.
const maxCachedVariables = 1 << 15

// solutionNodes is how many nodes take as long as reading one solution off.
const solutionNodes = 16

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
	cost    float64 // of visiting every solution, estimated in nodes
}

// planFor returns the plan for a pattern, from the cache if it is there.
func (s *Solver) planFor(key pattern) (*plan, error) {
	if p := s.plans[key]; p != nil {
		return p, nil
	}
	p, err := s.newPlan(key)
	if err != nil {
		return nil, err
	}
	if len(s.plans)*len(s.bases) >= maxCachedVariables {
		clear(s.plans)
	}
	s.plans[key] = p
	return p, nil
}

func (s *Solver) newPlan(key pattern) (*plan, error) {
	choose := s.greedy
	if key.goal == toFindSmallest {
		choose = bits.TrailingZeros64
	}
	order, err := s.schedule(s.tableau, key.fixed, choose)
	if err != nil {
		return nil, err
	}
	if key.goal == toFindSmallest {
		return &plan{route: s.newRoute(order)}, nil
	}
	nodes, solutions := s.estimate(order, key.fixed)
	p := &plan{cost: nodes + float64(solutionNodes*solutions)}
	if nodes < s.tuning.walkNodes {
		p.route = s.newRoute(order)
	} else {
		p.program = s.newProgram(order, key.goal == toVisit)
	}
	return p, nil
}
