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
		for s.descendWithRestarts() == solved && s.report(visit) && s.backtrack() {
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
	for s.descendWithRestarts() == solved && s.report(visit) {
		s.retrace(over, shown)
		if !s.backtrack() {
			break
		}
	}
	return s.err
}

// report visits the present solution, and returns whether more are wanted. A run
// that finds solutions is doing well, so it is extended.
func (s *Solver) report(visit func(model.Solution) bool) bool {
	s.startRun()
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
