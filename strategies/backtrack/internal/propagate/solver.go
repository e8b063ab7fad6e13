// Package propagate is the backtracker's general search. It accepts every model.
//
// Each variable keeps the set of values still open to it, and each constraint
// removes those that it rules out, until none can remove more. Then the search
// divides one variable's values in two, and tries each part. For x, y in 1..4
// with x + y = 6 and x ≠ y:
//
//	root    the sum removes 1 from both       x, y in {2,3,4}
//	x ≤ 2   the sum leaves y = 4              a solution
//	x > 2   the sum removes 4 from y          x in {3,4}, y in {2,3}
//	x ≤ 3   the sum leaves y = 3              x ≠ y fails
//	x > 3   the sum leaves y = 2              a solution
//
// A builder turns the model into a store of variables and propagators, and a
// search drives the store, undoing its changes from a trail.
package propagate

import (
	"context"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

// A Solver answers requests about one model. It implements [strategies.Solver]
// and each of its optional interfaces.
type Solver struct {
	search
	refuted   bool // the model has no solution, whatever the clues
	degrees   []float64
	objective *variable
	maximize  bool

	constraints []model.Constraint
	parts       [][]*variable // found by the first count

	solution model.Solution
	replaced []replacedRuns // by the clues of the present request
	runs     []span         // scratch space
}

// replacedRuns remembers the holes that an interval had before a clue.
type replacedRuns struct {
	x    *variable
	runs []span
}

// Compile prepares a solver for m.
func Compile(ctx context.Context, m *model.Model) (*Solver, error) {
	if err := m.Err(); err != nil {
		return nil, err
	}
	if err := strategies.Stopped(ctx); err != nil {
		return nil, err
	}
	domains := make([]model.Domain, len(m.Variables()))
	for i, x := range m.Variables() {
		domains[i] = x.Domain()
	}
	b, err := build(ctx, m, domains)
	if err == nil && !b.refuted {
		if domains = b.narrowedDomains(domains); domains != nil {
			b, err = build(ctx, m, domains)
		}
	}
	if err != nil {
		return nil, err
	}
	b.ctx, b.trail = nil, trail{}
	s := &Solver{
		refuted:     b.refuted,
		degrees:     b.degrees,
		constraints: m.Constraints(),
		solution:    make(model.Solution, len(m.Variables())),
	}
	s.store, s.missed, s.firstRun = b.store, make([]bool, len(b.vars)), firstRun
	if o, ok := m.Objective(); ok {
		s.objective, s.maximize = &s.vars[o.Var.Index()], o.Maximize
	}
	return s, nil
}

// Meter returns the number of constraints, and the nodes searched so far.
func (s *Solver) Meter() strategies.Meter {
	return strategies.Meter{Size: uint64(len(s.constraints)), SizeUnit: "constraints", Work: s.nodes, WorkUnit: "nodes", Method: "propagation"}
}

// begin forgets earlier requests, imposes the clues of r and plans the order of
// branching, in which the preferred variables follow the hinted ones. It reports
// whether there is anything to search.
func (s *Solver) begin(ctx context.Context, r strategies.Request, preferred []model.Operand) bool {
	if !s.resume(ctx) || s.refuted {
		return false
	}
	s.brancher = brancher{increment: 1, missed: s.missed, hints: r.Hints, hinted: len(r.Hints) > 0, preferred: preferred}
	s.bound, s.counting, s.failures = condition{}, false, 0
	s.rewatch()
	s.openSearch()
	s.nodes++
	for _, clue := range r.Clues {
		if !s.imposeClue(&s.vars[clue.Var.Index()], clue.Domain) {
			s.abandon()
			return false
		}
	}
	if !s.settle() {
		return false
	}
	clear(s.missed)
	for i := range s.vars {
		s.vars[i].weight = s.degrees[i]
	}
	s.arrange()
	return true
}

// resume undoes the last request's search, and reports whether ctx is live. The
// undoing can be long, so it is not left to a request that has to stop on time.
func (s *Solver) resume(ctx context.Context) bool {
	s.popTo(0)
	return s.listen(ctx)
}

// end lets go of the request.
func (s *Solver) end() {
	for _, r := range s.replaced {
		r.x.wide.runs = r.runs
	}
	s.ctx, s.hints, s.preferred, s.replaced = nil, nil, nil, s.replaced[:0]
}

func (s *Solver) imposeClue(x *variable, d model.Domain) bool {
	if x.shape == word && x.base == 0 && d.Min() >= 0 {
		return s.setBits(x, x.bits&wordOf(d, 0))
	}
	s.runs = runsOf(d, s.runs[:0])
	if x.shape != interval || len(s.runs) == 1 {
		return s.confine(x, s.runs)
	}
	// The clue is a part of the declared domain, so its holes include the old ones.
	if d = d.Intersect(model.Range(x.lo, x.hi)); d.IsEmpty() {
		return false
	}
	s.replaced = append(s.replaced, replacedRuns{x, x.wide.runs})
	s.note(x)
	x.lo, x.hi, x.wide.runs = d.Min(), d.Max(), runsOf(d, nil)
	return true
}

// record copies the values of the variables, which are all fixed.
func (s *Solver) record() model.Solution {
	for i := range s.solution {
		s.solution[i] = s.vars[i].lo
	}
	return s.solution
}
