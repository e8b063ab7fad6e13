package propagate

import (
	"context"
	"slices"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

// Enumerate visits every solution.
func (s *Solver) Enumerate(ctx context.Context, r strategies.Request, visit func(model.Solution) bool) error {
	defer s.end()
	if s.begin(ctx, r, nil) {
		for v := s.firstSolution(r); v == solved && s.report(visit) && s.backtrack(); {
			v = s.descend(forever)
		}
	}
	return s.err
}

// EnumerateOver visits one solution for each assignment to the variables in over.
func (s *Solver) EnumerateOver(ctx context.Context, r strategies.Request, over []model.Operand, visit func(model.Solution) bool) error {
	defer s.end()
	if !s.begin(ctx, r, over) {
		return s.err
	}
	shown := make([]bool, len(s.vars))
	for _, x := range over {
		shown[x.Index()] = true
	}
	for v := s.firstSolution(r); v == solved && s.report(visit); v = s.descend(forever) {
		s.retrace(over, shown)
		if !s.backtrack() {
			break
		}
	}
	return s.err
}

// firstSolution restarts only if few solutions are wanted, since a search for all
// must cover the whole tree anyway.
func (s *Solver) firstSolution(r strategies.Request) verdict {
	if r.Limit == 0 {
		return s.descend(forever)
	}
	return s.descendWithRestarts()
}

func (s *Solver) report(visit func(model.Solution) bool) bool {
	return visit(s.record()) && s.poll()
}

// retrace rewrites the path to the recorded solution so that it decides only the
// variables in over. Backtracking then never meets their values again.
func (s *Solver) retrace(over []model.Operand, shown []bool) {
	at := slices.IndexFunc(s.path, func(st step) bool { return st.kind == trying && !shown[st.x.id] })
	if at < 0 {
		return
	}
	s.popTo(s.path[at].level)
	s.path = s.path[:at]
	for _, operand := range over {
		x := &s.vars[operand.Index()]
		for !x.fixed() {
			if !s.try(towards(x, s.solution[x.id])) {
				return // the context has ended
			}
		}
	}
}
